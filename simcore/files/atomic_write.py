"""Writes a file so that it is whole or as it was, whatever stops the program, and explains what the system refuses."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import EvenkeelError
from .confinement import confined

RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 1.0, 2.0)
"""Windows refuses to replace a file while another program, such as a reader or a virus scanner, has it open."""
GO_ON = "The finished work is safe. Put that right, then run the same command to go on."


@contextmanager
def os_errors(action: str, advice: str = "", kind: type[EvenkeelError] = EvenkeelError) -> Iterator[None]:
    """Turn an `OSError` in the block into "Cannot ACTION: the system's reason. ADVICE", with no traceback."""
    try:
        yield
    except OSError as error:
        raise kind(f"Cannot {action}: {error.strerror or error}. {advice}".rstrip()) from None


def sync(path: Path) -> None:
    """Wait until a file's bytes are on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def move_into_place(draft: Path, path: Path) -> None:
    """Rename a finished file, once its bytes are on the disk, so that `path` is whole or as it was."""
    sync(draft)
    rename(draft, path)


def rename(draft: Path, path: Path) -> None:
    for seconds in RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def write_whole(path: Path, content: bytes) -> None:
    """Write one of Evenkeel's working files, making its folder if need be. Users' files go through `write_file`."""
    # The draft lies beside the file. One from a temporary folder would keep that folder's owner-only access on Windows.
    draft = confined(path, to_write=True).with_name(f".{secrets.token_hex(8)}.draft")
    with os_errors(f"write {path}", GO_ON):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            move_into_place(draft, path)
        finally:
            draft.unlink(missing_ok=True)
