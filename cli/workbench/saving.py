"""Saves a scenario or a deck under a name that was typed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from nicegui import ui

from evenkeel.simcore.files.writing import check_files

from .folder import named_file
from .widgets import attempt, is_confirmed


async def saved(field: ui.input, folder: Path, suffix: str, write: Callable[[Path], Any], own: str = "") -> Path | None:
    """Ask before replacing any file but the page's `own`. One that somebody has edited is never replaced."""

    def checked() -> Path:
        check_files([path := named_file(folder, field.value, suffix)], force=False)
        return path

    if not (path := await attempt(field, checked)):
        return None
    if path.exists() and str(path) != own and not await is_confirmed(f"{path} exists. Replace it?", "Replace"):
        return None
    return path if await attempt(field, write, path) else None
