"""Reads a log of real games: a CSV or xlsx sheet with a row for each player of each game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from evenkeel.simcore.errors import InputError, advice, folded, quoted
from evenkeel.simcore.study.sheets import Row, Sheet, read_sheets, whole_number_in
from evenkeel.simcore.study.textfiles import plain

GAME, SEAT, SCORE, RANK, WENT_FIRST = "game", "seat", "score", "rank", "went_first"
_OTHER_HEADINGS = {
    GAME: ("game id", "game no", "game number", "match", "play", "play id"),
    SEAT: ("seat no", "seat number", "turn order", "order"),
    SCORE: ("final score", "points", "vp", "victory points", "influence"),
    RANK: ("place", "placing", "finish", "final rank"),
    WENT_FIRST: ("first", "first player", "started"),
    "company": ("nation", "country"),
    "officer": ("executive officer", "xo"),
}
_PLACE = re.compile(r"(?:#|=|t-?|p|seat ?)?(\d{1,3})(?:st|nd|rd|th|\.|=)?")
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_BLANKS = ("", "-", "?", "n/a", "na", "none", "null")
MOST_SCORE = 1_000_000

Known = Mapping[str, Mapping[str, str]]
"""By column: each stored id, and its name."""


@dataclass(frozen=True)
class _Seat:
    place: str
    """The file and the line, for a message."""
    values: dict[str, Any]


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(plain(text))))


def _headings(row: Row, wanted: Sequence[str], where: str) -> dict[str, int]:
    """A column's proper heading wins over another word for it."""
    cells, found = [_words(cell) for cell in row.cells], {}
    for name in wanted:
        if heading := next((one for one in (_words(name), *_OTHER_HEADINGS.get(name, ())) if one in cells), None):
            if cells.count(heading) > 1:
                raise InputError(f"{where}: two columns are headed {quoted(heading)}. Rename or remove one.")
            found[name] = cells.index(heading)
    return found


def _identify(typed: str, column: str, names: Mapping[str, str]) -> str:
    """The id that is meant by itself, by its full name, or by words that only its name has."""
    if typed in names:
        return typed
    for text in dict.fromkeys((typed, typed.removeprefix("'"))):
        words = _words(text)
        exact = [key for key in names if folded(text) == folded(key)]
        whole = [key for key, name in names.items() if words and words in (_words(key), _words(name))]
        partly = [key for key, name in names.items() if words and set(words.split()) <= set(_words(name).split())]
        if len(found := exact or whole or partly) == 1:
            return found[0]
    raise ValueError(f"the simulation has no {column} {quoted(typed)}. {advice(typed, names)}")


def _value(column: str, cell: str, known: Known) -> Any:
    text = folded(plain(cell))
    if column in known:
        if not text:
            raise ValueError(f"the {column} is missing. Fill it in, or remove the game.")
        return _identify(cell, column, known[column])
    if column == WENT_FIRST:
        if text not in (*_TRUTHS, *_BLANKS):
            raise ValueError(f"write yes or no, not {quoted(cell)}.")
        return _TRUTHS.get(text, False)
    if text in _BLANKS:
        return None
    number = whole_number_in(text)
    if number is None and column != SCORE and (place := _PLACE.fullmatch(text)):
        number = int(place[1])
    if number is None or abs(number) > MOST_SCORE:
        raise ValueError(f"write the {column} as a whole number, not {quoted(cell)}.")
    return number


def _seats(sheet: Sheet, path: Path, known: Known, factors: Sequence[str]) -> Iterator[tuple[str, _Seat]]:
    """Each row after the headings, with its game. An empty game cell, as merged cells give, is the one above."""
    wanted, game = [GAME, SEAT, WENT_FIRST, SCORE, RANK, *known], ""
    columns: dict[str, int] = {}
    for row in sheet.rows:
        where = f"{path}, {sheet.place(row)}"
        found = _headings(row, wanted, where)
        if GAME in found and not set(factors).isdisjoint(found):
            missing = [name for name in factors if name not in found]
            if missing := missing + ["score or rank"] * {SCORE, RANK}.isdisjoint(found):
                raise InputError(f"{where}: there is no column for the {missing[0]}. Add one.")
            columns = found
        elif columns and any(row.cell(place).strip("-: ") for name, place in columns.items() if name != GAME):
            typed = row.cell(columns[GAME])
            game = str(number) if (number := whole_number_in(typed)) is not None else folded(typed) or game
            if not game:
                raise InputError(f"{where}: the game is missing. Give each game a number or a name.")
            values = {}
            for name in [name for name in columns if name != GAME]:
                try:
                    values[name] = _value(name, row.cell(columns[name]), known)
                except ValueError as error:
                    raise InputError(f"{where}, column {columns[name] + 1}: {error}") from None
            yield game, _Seat(where, values)


def _win_shares(game: str, seats: Sequence[_Seat]) -> list[float]:
    """By rank if the winner has one, else by score."""
    ranks, scores = ([seat.values.get(column) for seat in seats] for column in (RANK, SCORE))
    if any(rank is not None for rank in ranks):
        if 1 not in ranks or not all(rank is None or 1 <= rank <= len(seats) for rank in ranks):
            raise InputError(f"{seats[0].place}: rank the players of game {game} from 1, the winner, to {len(seats)}.")
        won = [rank == 1 for rank in ranks]
    elif None in scores:
        raise InputError(f"{seats[scores.index(None)].place}: give a score or a rank, or remove game {game}.")
    else:
        won = [score == max(seat.values[SCORE] for seat in seats) for score in scores]
    return [has_won / sum(won) for has_won in won]


def _check_seats(game: str, seats: Sequence[_Seat]) -> None:
    numbers = [seat.values.get(SEAT) for seat in seats]
    for place, (seat, number) in enumerate(zip(seats, numbers, strict=True)):
        if number is not None and number in numbers[:place]:
            raise InputError(f"{seat.place}: game {game} has seat {number} twice. Give each game its own number.")
    for seat, number in zip(seats, numbers, strict=True):
        if number is not None and not 1 <= number <= len(seats):
            raise InputError(
                f"{seat.place}: game {game} has {len(seats)} rows, so its seats are 1 to {len(seats)}, not {number}. "
                "Give every player a row."
            )


def read_log(path: Path, known: Known, factors: Sequence[str], most_players: int) -> pl.DataFrame:
    """A row for each seat: `game` (from 0), `players`, `win_share`, and the columns that the log has."""
    games: dict[tuple[str, str], list[_Seat]] = {}
    for sheet in read_sheets(path):
        for game, seat in _seats(sheet, path, known, factors):
            games.setdefault((sheet.name, game), []).append(seat)
    if not games:
        headings = ", ".join(dict.fromkeys([GAME, SEAT, *factors, SCORE, RANK]))
        raise InputError(
            f"{path} has no games. It needs the headings {headings}, then a row for each player of a game."
        )
    for (_, game), seats in games.items():
        if not 1 < len(seats) <= most_players:
            raise InputError(
                f"{seats[0].place}: game {game} has {len(seats)} row{'s' * (len(seats) > 1)}. "
                "Give every player one row, and each game its own number."
            )
    rows = []
    for number, ((_, game), seats) in enumerate(games.items()):
        _check_seats(game, seats)
        for seat, share in zip(seats, _win_shares(game, seats), strict=True):
            rows.append({GAME: number, "players": len(seats), "win_share": share} | seat.values)
    return pl.DataFrame(rows, infer_schema_length=None)
