"""Who sits at the table, in a game whose players bring decks."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict

ROLE, CONTENDER, FIELD = "role", "contender", "field"


@dataclass(frozen=True)
class DeckRequest:
    """A study's deck settings, as they were typed."""

    decks: Sequence[str]
    against: Sequence[str]
    pilots: Sequence[tuple[str, str]]
    """A deck as typed, and a bot's proper name."""
    allow_illegal: bool
    folder: Path
    """Files are found relative to it."""


class Lineup(BaseModel):
    """A study's decks, with every file read."""

    model_config = ConfigDict(frozen=True)

    contenders: list[str]
    """They meet each other, or each meets the field."""
    field: list[tuple[str, float]] = []
    """Each with its weight."""
    pilots: dict[str, str] = {}
    """The bot that always plays a deck."""
    lists: dict[str, dict[str, int | str]]
    """Each deck before any scenario changes it."""
    allow_illegal: bool = False
    notes: list[str] = []
    """How the files were read, in result sets that stored it."""

    @property
    def seated(self) -> list[str]:
        """The contenders, then the field: the order in which the kernel numbers the decks."""
        return [*self.contenders, *(name for name, _ in self.field)]

    def roster(self, bots: Sequence[str]) -> list[str]:
        """Each of the seats' bots and the pilots once, in the order in which the kernel numbers them."""
        return list(dict.fromkeys([*bots, *self.pilots.values()]))


def seen_from(source: str, folder: Path, built_in: Collection[str] = ()) -> str:
    """`[NAME=]FILE[:WEIGHT]` with the folder put before its file. A source that names no file is left alone."""
    for start in (0, source.find("=") + 1):
        for end in (len(source), source.rfind(":")):
            file = source[start:end].strip() if end > start else ""
            if file and file.casefold() not in built_in and os.path.isfile(folder / file):  # noqa: PTH113 (never raises)
                return f"{source[:start]}{folder / file if folder.parts else file}{source[end:]}"
    return source
