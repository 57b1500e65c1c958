"""Reads the first moves that `fix=` gives to a seat, as `opening_1 = "MOVE; MOVE"`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import InputError, folded, quoted
from ..files.limits import MAX_OPENING_MOVES, MAX_PATH_LENGTH
from ..files.text import plain
from ..game.game import Game
from .bots import seat_bots_of

MOVE_MARK = "; "
_COLUMN = re.compile(r"opening(?:[_ -]?(\d{1,3}))?")
_OUTCOME = re.compile(r"\s\[[^\[]*\]$")
"""A replay follows a move with what came of it, in brackets."""


def is_opening(column: str) -> bool:
    return bool(_COLUMN.fullmatch(folded(column)))


def opening_column(seat: int) -> str:
    """Seats are numbered from 0 here."""
    return f"opening_{seat + 1}"


def free_seats(game: Game[Any], bots: Sequence[str]) -> range:
    """A game's own opponents take the first seats, and choose no move."""
    return range(sum(bot in seat_bots_of(game) for bot in bots), len(bots))


def moves_in(texts: Iterable[str]) -> list[str]:
    parts = (" ".join(part.split()) for text in texts for part in re.split(r"[;\n]", plain(text)))
    return [_OUTCOME.sub("", part) for part in parts if part]


def tidy_opening(game: Game[Any], bots: Sequence[str], column: str, texts: Iterable[str]) -> tuple[str, str]:
    """Return the setting as it is stored. Only play can tell whether its moves are legal."""
    seats, moves = free_seats(game, bots), moves_in(texts)
    number = _COLUMN.findall(folded(column))[0]
    if not number or int(number) - 1 not in seats:
        raise InputError(
            f"`fix=` has {quoted(column)}, which names no seat that chooses its moves. "
            f"Choose from: {', '.join(map(opening_column, seats))}."
        )
    if not 0 < len(moves) <= MAX_OPENING_MOVES or max(map(len, moves)) > MAX_PATH_LENGTH:
        raise InputError(
            f"In `fix=`, {column} must have 1 to {MAX_OPENING_MOVES} moves of at most {MAX_PATH_LENGTH} characters, "
            "as `evenkeel replay` writes them, with a semicolon between two."
        )
    return opening_column(int(number) - 1), MOVE_MARK.join(moves)


def openings_in(fix: Iterable[tuple[str, str]]) -> dict[int, list[str]]:
    """Return the moves of each seat that has some, from stored settings."""
    return {int(column.rpartition("_")[2]) - 1: text.split(MOVE_MARK) for column, text in fix if is_opening(column)}


def without_openings(fix: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(column, value) for column, value in fix if not is_opening(column)]
