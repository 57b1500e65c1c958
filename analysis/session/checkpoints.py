"""Finds the checkpoint that an interrupted command left beside the file that it writes."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import check_files, content_of


class _Saved(Protocol):
    identity: str


C = TypeVar("C", bound=_Saved)


def checkpoint_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.progress")


def earlier_work(
    out: Path, identity: str, read: Callable[[bytes], C], is_own: Callable[[bytes], bool], force: bool
) -> C | None:
    """Return an interrupted command's checkpoint. Raises `InputError` if going on would overwrite anything else.

    `read` raises `ValueError` for a damaged one, and `is_own` tells whether the same command wrote what is at `out`.
    """
    check_files([out], force)
    file, afresh = checkpoint_of(out), "choose another `out=`, or add `force=True` to start again"
    if not (saved := content_of(file)):
        if (content := content_of(out)) and not force and not is_own(content):
            raise InputError(f"{out} is already there, from another command. Move it, {afresh}.")
        return None
    try:
        checkpoint = read(saved)
    except ValueError:
        problem = f"{file} is damaged. Delete it, {afresh}."
    else:
        if checkpoint.identity == identity:
            return checkpoint
        problem = f"{out} belongs to an unfinished command with other settings. Run that one to finish it, {afresh}."
    if not force:
        raise InputError(problem)
    return None
