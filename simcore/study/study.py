"""Defines a study as the user gives it: in Python, by flags or in a TOML file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError, advice, quoted
from ..files.text import read_toml
from ..files.values import whole_number
from .bots import DEFAULT_BOT

DEFAULT_GAMES = 20_000
_NUMBERS = ("games", "seed", "players", "target")
_TEXTS = ("game", "setup", "baseline")
_LISTS = ("bots", "scenarios", "decks", "against")
_TABLES = ("set", "fix", "pilots")
_SWITCHES = ("allow_illegal",)
_OTHER_SPELLINGS = {
    "scenario": "scenarios",
    "bot": "bots",
    "deck": "decks",
    "pilot": "pilots",
    "allow-illegal": "allow_illegal",
}

Sources = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class Study:
    """A study says what to play. Each field is the `evenkeel run` flag of the same name.

    >>> study = Study("barrage", games=10_000, set={"start.credits": 8}, fix={"pairing": "germany+viktor"})
    >>> study = Study("bsg", decks="mine.txt", against=["rush:2", "control"], pilots={"rush": "random"})
    """

    game: str
    _: KW_ONLY
    games: int = DEFAULT_GAMES
    """Each scenario plays this many."""
    seed: int = 1
    players: int | None = None
    setup: str | None = None
    bots: str | Sequence[str] = DEFAULT_BOT
    """One name fills the table. With one for each player, the bots take turns in every seat."""
    baseline: str | os.PathLike[str] | None = None
    """`scenarios` and `set` apply on top of this built-in scenario or file, and a what-if is measured from it."""
    scenarios: Sources = ()
    """Each is a built-in name or a file, optionally as `NAME=FILE`."""
    set: Mapping[str, Any] = field(default_factory=dict)
    """These values, by path, apply on top of each scenario."""
    fix: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    """These columns have the same value in every game."""
    decks: Sources = ()
    """Each is `[NAME=]FILE|NAME`. None plays the built-in decks, one a mirror match, and several a round robin."""
    against: Sources = ()
    """Each is `DECK[:WEIGHT]`. They make a field that each of `decks` meets on the same deals."""
    pilots: Mapping[str, str] = field(default_factory=dict)
    """It maps a deck's name to the bot that always plays it."""
    allow_illegal: bool = False
    """It allows decks that break the rules on size or copies."""
    target: float | None = None
    """In a solo or co-operative game, the players ought to win this often, in percent. The game has a default."""
    file: Path | None = None
    """The study came from this file, and scenario and deck files are found relative to it."""

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> "Study":
        path, values = Path(path), dict[str, Any]()
        for typed, value in read_toml(path).items():
            key = _OTHER_SPELLINGS.get(typed.casefold(), typed.casefold())
            if key in values:
                raise InputError(f"{path}: `{key}` is given twice. Keep one.")
            try:
                values[key] = _checked(key, value)
            except ValueError as error:
                raise InputError(f"{path}: `{typed}` {error}, not {quoted(value)}.") from None
            except KeyError:
                hint = advice(typed, _TEXTS + _NUMBERS + _LISTS + _TABLES + _SWITCHES)
                raise InputError(f"{path}: a study has no setting {quoted(typed)}. {hint}") from None
        if "game" not in values:
            raise InputError(f'{path} does not say which game to play. Add a line such as game = "barrage".')
        return cls(**values, file=path)


def _checked(key: str, value: Any) -> Any:
    if key in _NUMBERS:
        return whole_number(value)
    if key in _TABLES:
        if not isinstance(value, dict):
            raise ValueError(f"must be a table, under the heading [{key}]")
    elif key in _SWITCHES:
        if not isinstance(value, bool):
            raise ValueError("must be true or false")
    elif key in _TEXTS + _LISTS:
        items = value if key in _LISTS and isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise ValueError("must be text in quotes")
    else:
        raise KeyError(key)
    return value


def as_list(value: object) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list | tuple) else [value])]


def folder_of(study: Study) -> Path:
    return study.file.parent if study.file else Path()
