"""Says who sits at the table, in a game whose players bring decks."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict

ROLE, CONTENDER, FIELD = "role", "contender", "field"


@dataclass(frozen=True)
class DeckRequest:
    decks: Sequence[str]
    against: Sequence[str]
    pilots: Sequence[tuple[str, str]]
    """Each pair is a deck as typed, and a bot's proper name."""
    allow_illegal: bool
    folder: Path
    """Files are found relative to it."""


class Lineup(BaseModel):
    model_config = ConfigDict(frozen=True)

    contenders: list[str]
    """They meet each other, or each meets the field."""
    field: list[tuple[str, float]] = []
    """Each deck of the field comes with its weight."""
    pilots: dict[str, str] = {}
    lists: dict[str, dict[str, int | str]]
    """It holds each deck before any scenario changes it."""
    allow_illegal: bool = False
    notes: list[str] = []
    """They say how the files were read, in result sets that stored that."""

    @property
    def seated(self) -> list[str]:
        """The kernel numbers the decks in this order."""
        return [*self.contenders, *(name for name, _ in self.field)]

    def roster(self, bots: Sequence[str]) -> list[str]:
        """List each of the seats' bots and the pilots once, in the order in which the kernel numbers them."""
        return list(dict.fromkeys([*bots, *self.pilots.values()]))


def seen_from(source: str, folder: Path, built_in: Collection[str] = ()) -> str:
    """Put the folder before the file in `[NAME=]FILE[:WEIGHT]`. A source that names no file is left alone."""
    for start in (0, source.find("=") + 1):
        for end in (len(source), source.rfind(":")):
            file = source[start:end].strip() if end > start else ""
            if file and file.casefold() not in built_in and os.path.isfile(folder / file):  # noqa: PTH113 (never raises)
                return f"{source[:start]}{folder / file if folder.parts else file}{source[end:]}"
    return source
