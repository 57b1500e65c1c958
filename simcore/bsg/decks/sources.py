"""Turns what follows `--deck` into a named deck."""

import os
import re
from dataclasses import replace
from pathlib import Path

from ...errors import InputError, advice, quoted
from ...files.confinement import confined
from ...files.limits import MAX_NAME_LENGTH, MAX_SEED
from ...files.notices import tell
from ...files.text import plain, typed_path
from ..data.components import Components
from .builder import random_deck
from .files import read_deck
from .model import NamedDeck

_RANDOM = re.compile(r"random(?::(.*))?", re.IGNORECASE)
DECK_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".dck", ".dek", ".cod", ".o8d")


def _located(source: str, folder: Path) -> Path | None:
    """The file of that name, if there is one. A pipe will do."""
    try:
        path = typed_path(source, folder)
        return path if path.exists() and not path.is_dir() else None
    except OSError:  # a name too long for the file system
        return None


def _nearby(source: str, folder: Path) -> list[str]:
    parent = Path(source).parent
    try:
        return [
            str(parent / file.name)
            for file in confined(folder / parent).iterdir()
            if file.suffix.lower() in DECK_SUFFIXES
        ]
    except (OSError, ValueError, InputError):
        return []


def _random(components: Components, typed: str) -> NamedDeck:
    digits = plain(typed).strip()
    if not re.fullmatch("[0-9]{1,16}", digits) or int(digits) > MAX_SEED:
        raise InputError(f"A random deck needs a seed from 0 to {MAX_SEED}, as in random:7, not {quoted(typed)}.")
    return NamedDeck(f"random:{int(digits)}", random_deck(components, int(digits)))


def _find(components: Components, source: str, folder: Path) -> NamedDeck:
    path = _located(source, folder)
    for name, deck in components.decks.items():
        if name.casefold() == source.casefold():
            if path:
                tell(path, f"{source} is the built-in deck. For the file of that name, write ./{source}.")
            return NamedDeck(name, dict(deck))
    if path:
        return read_deck(components, path)
    if seeded := _RANDOM.fullmatch(source):
        return _random(components, seeded[1] or "")
    hint = advice(source, [*components.decks, *_nearby(source, folder)])
    raise InputError(f"There is no built-in deck or deck file {quoted(source)}. {hint}")


def load_deck(components: Components, source: str | os.PathLike[str], folder: Path = Path()) -> NamedDeck:
    """The deck that `[NAME=]FILE|NAME` means, where the last NAME is a built-in deck or `random:SEED`.

    Files are found relative to `folder`. Legality is left to `check_deck`.
    """
    source = os.fspath(source)
    name, named, rest = source.partition("=")
    if not named or _located(source, folder):
        name, rest = "", source
    found = _find(components, rest.strip(), folder)
    name = name.strip() or found.name
    if len(name) > MAX_NAME_LENGTH or not plain(name).isprintable():
        raise InputError(
            f"A deck's name must be one line of at most {MAX_NAME_LENGTH} characters: {quoted(name)}. "
            "Give it another with NAME=FILE."
        )
    return replace(found, name=name)
