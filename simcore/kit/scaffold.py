"""Writes a new game's package from the templates beside this file."""

import re
from pathlib import Path

from ..errors import InputError, quoted
from ..files.atomic_write import os_errors, write_whole
from ..files.limits import MAX_NAME_LENGTH
from ..files.writing import ANOTHER_FOLDER, Out, user_path
from ..game.plugins import game_names

FILES = {
    "README.md": "README.md",
    "pyproject.toml": "pyproject.toml",
    "test.py": "test_{module}.py",
    "game.py": "evenkeel_{module}/__init__.py",
    "rules.toml": "evenkeel_{module}/data/rules.toml",
    "cards.csv": "evenkeel_{module}/data/cards.csv",
}


def new_game(name: str, *, out: Out = None) -> Path:
    """Write a small working game into a new or empty folder, by default one with its name, and return the folder."""
    import jinja2

    if not re.fullmatch("[a-z]([a-z0-9_-]*[a-z0-9])?", name) or len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A game's name is lower-case letters, digits, _ and -, as in river-run, not {quoted(name)}.")
    if name in game_names():
        raise InputError(f"There is a game called {name} already. Choose another name.")
    folder, module = user_path(name if out is None else out), name.replace("-", "_")
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("template"))
    templates = jinja2.Environment(loader=loader, keep_trailing_newline=True)
    with os_errors(f"write to {folder}", ANOTHER_FOLDER, InputError):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} is not an empty folder. {ANOTHER_FOLDER}")
        (folder / f"evenkeel_{module}" / "data" / "bots").mkdir(parents=True)
    for template, path in FILES.items():
        text = templates.get_template(f"{template}.jinja").render(
            name=name, module=module, title=module.replace("_", " ").title()
        )
        write_whole(folder / path.format(module=module), text.encode())
    return folder
