"""Chooses the folder that an experiment or a search works in. Each belongs to one command."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.atomic_write import os_errors, write_whole
from evenkeel.simcore.files.writing import ANOTHER_FOLDER, Out, output_folder
from evenkeel.simcore.runner.run import DEFAULT_FOLDER
from evenkeel.simcore.study.resolved import ResolvedStudy

MARKER = ".experiment"
"""This file marks a folder as an experiment's, and names the command that it belongs to."""


def slug(name: str) -> str:
    """Return the start of a name's words, as part of a file's or folder's name."""
    return "-".join(re.findall("[a-z0-9]+", name.lower()))[:40]


def experiment_folder(out: Out, kind: str, studies: Sequence[ResolvedStudy], settings: object, force: bool) -> Path:
    """Choose an experiment's folder: `out`, or else one under `results/` that is named after what it plays.

    One that holds other files, or another command's work, is refused. Nothing is written until `claim`.
    """
    digest = hashlib.sha256(repr(([study.digest() for study in studies], settings)).encode()).hexdigest()[:8]
    folder = output_folder(out, DEFAULT_FOLDER / f"{studies[0].game}-{kind}-{digest}", MARKER, force)
    with os_errors(f"write to {folder}", ANOTHER_FOLDER, InputError):
        owner = (folder / MARKER).read_text("ascii", "replace") if (folder / MARKER).exists() else ""
    if owner not in ("", kind) and not force:
        raise InputError(
            f"{folder} holds the work of `evenkeel {owner.replace('-', ' ')}`. "
            "Give `out=` a new or empty folder, or add `force=True` to write among its files."
        )
    return folder


def claim(folder: Path, kind: str) -> None:
    write_whole(folder / MARKER, kind.encode())
