"""The one rule for writing: Evenkeel replaces or deletes only a file that it wrote and that nobody has changed since.

Anything else is refused, unless `force` is given. A command checks its files before it starts work, and each is checked
again when it is written. A file that people open carries a seal, and a shard has its checksum in the manifest.
"""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import InputError
from .atomic_write import GO_ON, move_into_place, os_errors, write_whole
from .confinement import confined
from .seals import is_sealed, sealed
from .text import typed_path

LOCK = ".lock"
ANOTHER_FOLDER = "Give `out=` another folder."
_folder_checks: ContextVar[tuple[Callable[[Path], None], ...]] = ContextVar("folder_checks", default=())

Out = str | os.PathLike[str] | None


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path as a user gave it, which may start with a `~` that no shell has expanded."""
    return typed_path(os.fspath(path), Path())


def refusal(path: Path) -> InputError:
    return InputError(
        f"{path} exists, and Evenkeel cannot tell that it wrote it and that nobody has changed it since. "
        "Move it, write somewhere else, or add `force=True` to replace it."
    )


def content_of(path: Path) -> bytes:
    """What writing to this path would replace. Raises `InputError` if no file can be written there."""
    with os_errors(f"write {path}", "Name another file.", InputError):
        try:
            mode = confined(path, to_write=True).stat().st_mode
        except FileNotFoundError:
            return b""
        if not stat.S_ISREG(mode):
            raise InputError(f"{path} is {'a folder' if stat.S_ISDIR(mode) else 'a device'}. Name a file.")
        return path.read_bytes()


def check_files(paths: Iterable[Path], force: bool) -> None:
    """Refuse any of these files that may not be replaced. An empty one holds nothing to lose."""
    for path in paths:
        if (content := content_of(path)) and not force and not is_sealed(content):
            raise refusal(path)


def write_file(path: Path, content: str | bytes, force: bool, *, is_markup: bool = False) -> Path:
    """Write a sealed file, whole or not at all. Text is UTF-8, and a link is followed."""
    check_files([path], force)
    content = content.encode() if isinstance(content, str) else content
    write_whole(path.resolve() if path.is_symlink() else path, sealed(content, is_markup=is_markup))
    return path


def move_file(source: Path, path: Path, force: bool) -> Path:
    check_files([source, path], force)
    with os_errors(f"write {path}", GO_ON):
        move_into_place(source, path)
    return path


def discard_file(path: Path) -> None:
    """Delete a file that is out of date, if it is as Evenkeel wrote it. Any other stays, even with `force`."""
    with os_errors(f"delete {path}", GO_ON):
        if path.is_file() and is_sealed(path.read_bytes()):
            path.unlink()


@contextmanager
def checking_folder(check: Callable[[Path], None]) -> Iterator[None]:
    """Have `check` see a command's folder before the work starts, for a caller that will write there afterwards.

    A default folder is named after all that is played, so only the function that does the work can tell which it is.
    """
    token = _folder_checks.set((*_folder_checks.get(), check))
    try:
        yield
    finally:
        _folder_checks.reset(token)


def output_folder(out: Out, default: Path, marker: str, force: bool) -> Path:
    """The folder that a command works in. It must be new or empty, or hold the `marker` file of such a folder."""
    folder = confined(default if out is None else user_path(out), to_write=True)
    with os_errors(f"write to {folder}", ANOTHER_FOLDER, InputError):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give `out=` a new folder.")
        is_foreign = folder.is_dir() and not force and not (folder / marker).exists()
        if is_foreign and (names := sorted(path.name for path in folder.iterdir() if path.name[0] != ".")):
            raise InputError(
                f"{folder} holds other files, such as {names[0]}. "
                "Give `out=` a new or empty folder, or add `force=True` to write among them."
            )
    for check in _folder_checks.get():
        check(folder)
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make a folder if need be, and be its only writer."""
    with ExitStack() as held:
        with os_errors(f"write to {folder}", ANOTHER_FOLDER, InputError):
            confined(folder / LOCK, to_write=True).parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(folder / LOCK, timeout=0))
            except Timeout:
                raise InputError(
                    f"Another run is writing to {folder}. Wait for it, or give `out=` another folder."
                ) from None
        yield
