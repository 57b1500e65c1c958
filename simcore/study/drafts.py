"""Writes a file so that it is whole or as it was, whatever stops the program."""

import os
import tempfile
from pathlib import Path


def move_into_place(draft: Path, path: Path) -> None:
    """Rename a finished file, once its bytes are on the disk, so that `path` is whole or as it was."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def write_whole(path: Path, text: str) -> None:
    """As UTF-8, making the folder if need be. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as drafts:
        draft = Path(drafts) / path.name
        draft.write_bytes(text.encode())
        move_into_place(draft, path)
