"""Reads a log of real games: a CSV or xlsx sheet with a row for each player of each game."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl

from evenkeel.simcore.errors import MAX_LISTED, InputError, advice, folded, quoted
from evenkeel.simcore.files.notices import counted, tell
from evenkeel.simcore.files.sheets import Row, read_sheets, whole_number_in
from evenkeel.simcore.files.text import plain
from evenkeel.simcore.files.values import flag_in

from .playtest_columns import (
    ABANDONED,
    AIDS,
    BOT_NAME,
    FINISHED,
    GAME,
    OCCASIONS,
    PLAYERS,
    PLAYS,
    RANK,
    SCENARIO,
    SCORE,
    SEAT,
    WENT_FIRST,
    WINNER,
    Table,
    has_won,
    says_abandoned,
    tables_in,
    words_of,
)

_PLACE = re.compile(r"(?:#|=|t-?|p|seat ?)?(\d{1,3})(?:st|nd|rd|th|\.|=)?")
_BLANKS = ("", "-", "?", "n/a", "na", "none", "null")
MAX_SCORE = 1_000_000
_IS_ABANDONED = "left out {games} marked as abandoned or not to be counted"
_IS_OTHER = "left out {games} with another title"
_IS_UNKNOWN = "left out {games} with a deck or player that the simulation lacks"
_HAS_NO_WINNER = "left out {games} with no winner"
_AIDED = "a player had undo or hints, or took over from a bot, in {games}, which count like the others"
_OVERRULED = "the winner flag decides {games} in which the ranks or scores give another winner"

Known = Mapping[str, Mapping[str, str]]
"""By column: each stored id, and its name."""


@dataclass(frozen=True)
class _Seat:
    place: str
    """The file and the line, for a message."""
    values: dict[str, Any]

    def has(self, column: str) -> bool:
        return self.values.get(column) is not None


def _identify(typed: str, column: str, names: Mapping[str, str]) -> str:
    """The id that is meant by itself, by its full name, or by words that only its name has."""
    if typed in names:
        return typed
    for text in dict.fromkeys((typed, typed.removeprefix("'"))):
        words = words_of(text)
        exact = [key for key in names if folded(text) == folded(key)]
        whole = [key for key, name in names.items() if words and words in (words_of(key), words_of(name))]
        partly = [key for key, name in names.items() if words and set(words.split()) <= set(words_of(name).split())]
        if len(found := exact or whole or partly) == 1:
            return found[0]
    raise ValueError(f"the simulation has no {column} {quoted(typed)}. {advice(typed, names)}")


def _value(column: str, cell: str, known: Known) -> Any:
    text = folded(plain(cell))
    if column in known:
        if text in _BLANKS and "" in known[column]:
            return None
        if not text:
            raise ValueError(f"the {column} is missing. Fill it in, or remove the game.")
        return _identify(cell, column, known[column])
    if column == WENT_FIRST:
        if flag_in(text) is None and text not in _BLANKS:
            raise ValueError(f"write yes or no, not {quoted(cell)}.")
        return bool(flag_in(text))
    if text in _BLANKS:
        return None
    number = whole_number_in(text)
    if number is None and column != SCORE and (place := _PLACE.fullmatch(text)):
        number = int(place[1])
    if number is None or abs(number) > MAX_SCORE:
        limits = f" from {-MAX_SCORE:,} to {MAX_SCORE:,}" if column == SCORE else ""
        raise ValueError(f"write the {column} as a whole number{limits}, not {quoted(cell)}.")
    return number


def _leaders(game: str, seats: Sequence[_Seat]) -> list[bool]:
    """By rank if the winner has one, else by score. Nobody leads if neither was recorded."""
    ranks, scores = ([seat.values.get(column) for seat in seats] for column in (RANK, SCORE))
    if any(rank is not None for rank in ranks):
        if 1 not in ranks or not all(rank is None or 1 <= rank <= len(seats) for rank in ranks):
            raise InputError(f"{seats[0].place}: rank the players of game {game} from 1, the winner, to {len(seats)}.")
        return [rank == 1 for rank in ranks]
    if all(score is None for score in scores):
        return [False] * len(seats)
    if None in scores:
        raise InputError(f"{seats[scores.index(None)].place}: give a score or a rank, or remove game {game}.")
    return [score == max(seat.values[SCORE] for seat in seats) for score in scores]


def _is_overruled(seats: Sequence[_Seat], won: Sequence[bool]) -> bool:
    """Whether a flagged winner is behind another player, by rank or else by score. A tie-break is not that."""
    for column, sign in ((RANK, -1), (SCORE, 1)):
        marks = [(sign * one.values[column], flag) for one, flag in zip(seats, won, strict=True) if one.has(column)]
        if marks:
            return any(flag and mark < max(marks)[0] for mark, flag in marks)
    return False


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


class _Plays:
    """Reads the games of one table, and adds those that its user should hear of to `remarks`."""

    def __init__(self, table: Table, known: Known, title: str, remarks: dict[str, list[str]]) -> None:
        self._table, self._known, self._remarks = table, known, remarks
        self._title = " ".join(words_of(title).split()[:2])
        """Its start, as programs differ in the rest."""
        self._aids = table.headed(AIDS)
        self._bots = table.headed([BOT_NAME])
        self._scenarios, dates = (table.headed([name] if self._bots else []) for name in (SCENARIO, "date"))
        self._used = {*table.columns.values(), *self._aids, *self._bots, *self._scenarios, *dates}
        self._abandoned = self._flags(ABANDONED)
        self._finished = [column for column in self._flags(FINISHED) if self._is_ticked(table.rows, column)]
        winner = table.columns.get(WINNER)
        self._has_winners = any(has_won(row.cell(winner)) is not False for row in table.rows)

    @property
    def unused(self) -> list[str]:
        return [cell for column, cell in enumerate(self._table.header.cells) if cell and column not in self._used]

    def _flags(self, headings: Sequence[str]) -> list[int]:
        """A column called Finished may as well hold times, and is then no flag."""
        rows, columns = self._table.rows, self._table.headed(headings)
        if headings is FINISHED:
            columns = [one for one in columns if all(flag_in(row.cell(one)) is not None for row in rows)]
        self._used.update(columns)
        return columns

    def _is_ticked(self, rows: Sequence[Row], column: int) -> bool:
        return any(flag_in(row.cell(column)) is not False for row in rows)

    def _filled_down(self, column: int) -> list[str]:
        """An empty cell, as merged cells give, is the one above."""
        texts = [""]
        for cell in (row.cell(column) for row in self._table.rows):
            texts.append(str(number) if (number := whole_number_in(cell)) is not None else folded(cell) or texts[-1])
        return texts[1:]

    def _is_title(self, text: str) -> bool:
        return words_of(text).startswith(self._title) and not any(map(str.isdigit, text.partition("(")[0]))

    def _grouped(self, most_players: int) -> dict[tuple[str, ...], list[Row]]:
        """The rows of each play, by what numbers it and then by its title, which is empty for this game."""
        table = self._table
        cells = {column: self._filled_down(column) for column in table.headed(PLAYS)}
        titles = [column for column, texts in cells.items() if any(map(self._is_title, set(texts)))]
        if len(cells) == 1 and titles and len(set(filter(self._is_title, cells[titles[0]]))) > 1:
            titles = []  # the plays have names, such as Barrage A and Barrage B
        numbers = [texts for column, texts in cells.items() if column not in titles and any(texts)]
        numbers = [texts for texts in numbers if len(set(texts)) > 1] or numbers[-1:]
        others = [
            "" if all(self._is_title(cells[one][at]) for one in titles) else cells[titles[0]][at]
            for at in range(len(table.rows))
        ]
        self._used.update(cells)

        def sizes(*columns: list[str]) -> list[int]:
            return [rows for key, rows in Counter(zip(*columns, others, strict=True)).items() if not key[-1]]

        for column in table.headed(OCCASIONS):
            texts = self._filled_down(column)
            is_needed = not numbers or max(sizes(*numbers), default=0) > most_players or self._repeats(numbers)
            if is_needed and any(texts) and min(sizes(*numbers, texts), default=0) > 1:
                numbers.append(texts)
                self._used.add(column)
        if titles and not numbers:
            raise InputError(
                f"{table.place(table.header, titles[0])}: this column holds the game's title, and none tells one play "
                "from another. Add a column called Play, with a number for each."
            )
        plays = defaultdict(list)
        for row, key in zip(table.rows, zip(*numbers, others, strict=True), strict=True):
            if not any(key):
                raise InputError(f"{table.place(row)}: the game is missing. Give each game a number or a name.")
            plays[key].append(row)
        return plays

    def _repeats(self, numbers: list[list[str]]) -> bool:
        """Whether a play's number comes back further down, as when each evening counts from 1."""
        keys = list(zip(*numbers, strict=True))
        return len(list(groupby(keys))) > len(set(keys))

    def _is_abandoned(self, rows: Sequence[Row]) -> bool:
        """By a flag, or by a cell that says so, as under Status or Notes."""
        said = {at for row in rows for at, cell in enumerate(row.cells) if says_abandoned(cell)}
        self._used.update(said)
        return (
            bool(said)
            or any(self._is_ticked(rows, column) for column in self._abandoned)
            or not all(self._is_ticked(rows, column) for column in self._finished)
        )

    def _is_unknown(self, rows: Sequence[Row]) -> bool:
        """In a log that `log_playtest` wrote, a strange name is no slip of typing."""
        columns = [(names, self._table.columns.get(name)) for name, names in self._known.items() if self._bots]
        return any(not {(cell := row.cell(at)), cell[1:]} & {*names} for names, at in columns for row in rows)

    def _seats(self, rows: Sequence[Row]) -> list[_Seat]:
        seats = [_Seat(self._table.place(row), {}) for row in rows]
        columns = {name: column for name, column in self._table.columns.items() if name != WINNER}
        for row, seat in zip(rows, seats, strict=True):
            seat.values.update((BOT_NAME, row.cell(column) or None) for column in self._bots)
            seat.values.update((SCENARIO, row.cell(column) or None) for column in self._scenarios)
            for name, column in columns.items():
                try:
                    seat.values[name] = _value(name, row.cell(column), self._known)
                except ValueError as error:
                    raise InputError(f"{self._table.place(row, column)}: {error}") from None
        for name in columns.keys() & {SEAT, SCORE, RANK}:
            if not any(seat.values[name] for seat in seats):  # programs write 0 for what was not recorded
                for seat in seats:
                    seat.values[name] = None
        return seats

    def _named(self, name: str, rows: Sequence[Row], seats: Sequence[_Seat]) -> list[int]:
        """The seats that a name in the Winner column means: by the player, or by what they played."""
        for column in self._table.headed(PLAYERS):
            if found := [at for at, row in enumerate(rows) if words_of(row.cell(column)) == words_of(name)]:
                self._used.add(column)
                return found
        for factor, names in self._known.items():
            with suppress(ValueError):
                key = _identify(name, factor, names)
                return [at for at, seat in enumerate(seats) if seat.values.get(factor) == key]
        return []

    def _flagged(self, rows: Sequence[Row], seats: Sequence[_Seat]) -> list[bool]:
        column = self._table.columns.get(WINNER)
        won = [bool(has_won(row.cell(column))) for row in rows]
        for row in (row for row in rows if has_won(cell := row.cell(column)) is None and cell not in _BLANKS):
            if len(found := self._named(row.cell(column), rows, seats)) != 1:
                raise InputError(
                    f"{self._table.place(row, column)}: {quoted(row.cell(column))} does not say which one player won. "
                    "Write yes in the winner's row, and no in the others."
                )
            won[found[0]] = True
        return won

    def _winners(self, game: str, rows: Sequence[Row], seats: Sequence[_Seat]) -> list[bool]:
        """The flag decides. Where other games have one, scores alone do not show that a game was finished."""
        if any(won := self._flagged(rows, seats)):
            if _is_overruled(seats, won):
                self._remarks[_OVERRULED].append(game)
            return won
        return won if self._has_winners and not any(seat.has(RANK) for seat in seats) else _leaders(game, seats)

    def read(self, most_players: int) -> Iterator[list[dict[str, Any]]]:
        """The seats of each game that has a result."""
        plays = {}
        for (*numbers, other_title), rows in self._grouped(most_players).items():
            game = "/".join(filter(None, numbers))
            if other_title or self._is_abandoned(rows):
                self._remarks[_IS_OTHER if other_title else _IS_ABANDONED].append(game)
            elif self._is_unknown(rows):
                self._remarks[_IS_UNKNOWN].append(game)
            elif 1 < len(rows) <= most_players:
                plays[game] = rows
            else:
                raise InputError(
                    f"{self._table.place(rows[0])}: game {game} has {counted(len(rows), 'row')}. "
                    "Give every player one row, and each game its own number."
                )
        for game, rows in plays.items():
            _check_seats(game, seats := self._seats(rows))
            if any(won := self._winners(game, rows, seats)):
                if any(whole_number_in(row.cell(column)) for row in rows for column in self._aids):
                    self._remarks[_AIDED].append(game)
                shares = zip(seats, won, strict=True)
                yield [{"players": len(seats), "win_share": flag / sum(won)} | seat.values for seat, flag in shares]
            else:
                self._remarks[_HAS_NO_WINNER].append(game)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:MAX_LISTED]) + (", ..." if len(names) > MAX_LISTED else "")


def read_log(path: Path, known: Known, factors: Sequence[str], most_players: int, title: str) -> pl.DataFrame:
    """A row for each seat: `game` (from 0), `players`, `win_share`, and the columns that the log has values in.

    `title` is the game's. The user is told which plays were left out, and which columns were not used.
    """
    games, remarks, unused = list[list[dict[str, Any]]](), defaultdict[str, list[str]](list), list[str]()
    for sheet in read_sheets(path):
        for table in tables_in(path, sheet, list(known), factors):
            plays = _Plays(table, known, title, remarks)
            games += plays.read(most_players)
            unused += plays.unused
    for remark, names in remarks.items():
        tell(path, f"{path}: {remark.format(games=counted(len(names), 'game'))} ({_listed(names)}).")
    if unused:
        tell(path, f"{path}: columns not used: {', '.join(dict.fromkeys(unused))}.")
    if _IS_UNKNOWN in remarks and not games:
        raise InputError(f"Each game in {path} has a deck or player that the simulation lacks. Simulate those too.")
    if remarks and not games:
        raise InputError(f"{path} has no finished game of {title}. Mark each game's winner, or give ranks or scores.")
    if not games:
        headings = ", ".join(dict.fromkeys([GAME, SEAT, *factors, SCORE, RANK]))
        raise InputError(
            f"{path} has no games. It needs the headings {headings}, then a row for each player of a game."
        )
    rows = [{GAME: number} | seat for number, seats in enumerate(games) for seat in seats]
    log = pl.DataFrame(rows, infer_schema_length=None)
    return log.drop(column.name for column in log if column.dtype == pl.Null and column.name not in factors)
