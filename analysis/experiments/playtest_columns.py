"""Finds what each column of a playtest log holds, by its heading and its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from evenkeel.simcore.errors import InputError, folded, quoted
from evenkeel.simcore.files.sheets import Row, Sheet
from evenkeel.simcore.files.text import plain
from evenkeel.simcore.files.values import flag_in

GAME, SEAT, SCORE, RANK, WENT_FIRST = "game", "seat", "score", "rank", "went_first"
WINNER = "winner"
BOT_NAME = "bot_name"
"""A row with anything here is a bot's, and no person's."""
SCENARIO = "scenario"
AIDS = ("undos", "hints", "taken_over")
"""A number above 0 in one of these marks a game in which a player had help."""
_OTHER_HEADINGS = {
    SEAT: ("seat no", "seat number", "seat order", "turn order", "order", "start position", "starting position"),
    SCORE: ("final score", "points", "vp", "victory points", "influence", "player score", "total score"),
    RANK: ("place", "placing", "placement", "finish", "final rank", "player rank"),
    WENT_FIRST: ("first", "first player", "started", "start player", "starting player"),
    WINNER: ("win", "won", "wins", "is winner", "player win", "w l", "win loss", "winning deck", "victor"),
    "company": ("nation", "country"),
    "officer": ("executive officer", "xo"),
}
PLAYS = (
    "game",
    "game id",
    "game no",
    "game number",
    "match",
    "match id",
    "match no",
    "play",
    "play id",
    "play no",
    "play number",
    "game name",
    "game title",
    "title",
)
"""Together, such columns tell one play from another. Any of them may hold the game's title instead."""
OCCASIONS = ("id", "uuid", "session", "date", "play date", "time", "round", "table")
"""These tell plays apart where the others do not."""
_OUTCOMES = ("result", "outcome", "status")
PLAYERS = ("player", "player name", "name", "username")
ABANDONED = (
    "incomplete",
    "is incomplete",
    "abandoned",
    "unfinished",
    "aborted",
    "ignored",
    "ignore",
    "no win stats",
    "ignore for stats",
    "cancelled",
    "canceled",
    "not finished",
)
_NOT_FINISHED = re.compile(
    r"(?:(?:the |this )?(?:game|play|we) )?(?:was )?"
    r"(?:abandoned|aborted|unfinished|incomplete|cancell?ed|dnf|(?:did not|didn t|not|never) finish(?:ed)?)"
    r"(?: (?:after|in|at|during|before|early|because|due|as|midway|halfway|round|turn|game|play|the game)\b.*)?"
)
_WINNING = re.compile(
    r"(?:is |did |has |game )?(?:win|won|winner|victory|victorious|champion)(?: flag| (?:the )?game)?"
)
FINISHED = ("complete", "completed", "is complete", "finished")
_RESULTS = dict.fromkeys(("w", "win", "won", "winner", "victory", "d", "draw", "tie", "tied", "shared"), True)
_RESULTS |= dict.fromkeys(("l", "loss", "lost", "lose", "loser", "defeat"), False)


@lru_cache(maxsize=1024)
def words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(plain(text))))


def _key(heading: str) -> str:
    return words_of(heading).replace(" ", "")


def says_abandoned(cell: str) -> bool:
    """Whether a cell, or a clause of it, says that the play was not finished, as "abandoned after round 2" does."""
    clauses = map(words_of, re.split(r"[,;:.(–—]| - ", cell))
    return words_of(cell) in ABANDONED or any(map(_NOT_FINISHED.fullmatch, clauses))


def has_won(cell: str) -> bool | None:
    """What a winner flag says. None if the cell holds something else, such as a name."""
    return _RESULTS.get(words_of(cell), flag_in(cell))


@dataclass
class Table:
    """A row of headings, and the rows below it."""

    path: Path
    sheet: Sheet
    header: Row
    columns: dict[str, int]
    rows: list[Row]

    def place(self, row: Row, column: int | None = None) -> str:
        """The file and the line, for a message. A workbook's columns have their letters."""
        if column is not None and self.sheet.name:
            return f"{self.path}, {self.sheet.cell_place(row, column)}"
        return f"{self.path}, {self.sheet.place(row)}{'' if column is None else f', column {column + 1}'}"

    def headed(self, headings: Sequence[str]) -> list[int]:
        """The columns with one of these headings, in the order of the headings."""
        cells = [_key(cell) for cell in self.header.cells]
        return [column for heading in headings for column, cell in enumerate(cells) if cell == _key(heading)]


def _table_at(path: Path, sheet: Sheet, row: Row, wanted: Sequence[str], factors: Sequence[str]) -> Table | None:
    """An empty table, if the row is one of headings. A column's proper heading wins over another word for it."""
    table = Table(path, sheet, row, {}, [])
    if not table.headed(PLAYS):
        return None
    found = {name: table.headed((name, *_OTHER_HEADINGS.get(name, ()))) for name in wanted}
    if not any(found[name] for name in factors):
        return None
    for name, (first, *others) in ((name, columns) for name, columns in found.items() if columns):
        if any(_key(row.cell(other)) == _key(row.cell(first)) for other in others):
            heading = quoted(words_of(row.cell(first)))
            raise InputError(f"{table.place(row)}: two columns are headed {heading}. Rename or remove one.")
        table.columns[name] = first
    return table


def _checked(table: Table, factors: Sequence[str]) -> Table:
    """A column such as Result is the winner flag if it holds W and L or the like, and Victory if it holds ticks."""
    for column in table.headed(_OUTCOMES):
        cells = {words_of(row.cell(column)) for row in table.rows if not says_abandoned(row.cell(column))} - {""}
        if cells and cells <= _RESULTS.keys():
            table.columns.setdefault(WINNER, column)
    for column, heading in enumerate(table.header.cells):
        if _WINNING.fullmatch(words_of(heading)) and {has_won(row.cell(column)) for row in table.rows} == {True, False}:
            table.columns.setdefault(WINNER, column)
    missing = [name for name in factors if name not in table.columns]
    if {SCORE, RANK, WINNER}.isdisjoint(table.columns):
        missing.append("score, rank or winner")
    if missing:
        raise InputError(f"{table.place(table.header)}: there is no column for the {missing[0]}. Add one.")
    return table


def _is_seat(table: Table, row: Row) -> bool:
    """Not a remark, a rule or a row of totals."""
    is_total = words_of(row.cells[row.start]) in ("total", "totals", "sum", "average", "mean")
    return not is_total and any(row.cell(column).strip("-: ") for column in table.columns.values())


def tables_in(path: Path, sheet: Sheet, named: Sequence[str], factors: Sequence[str]) -> Iterator[Table]:
    """The sheet's tables. `named` are the columns that hold names, and a log must have the `factors`."""
    wanted, tables = [SEAT, WENT_FIRST, SCORE, RANK, WINNER, *named], list[Table]()
    for row in sheet.rows:
        if table := _table_at(path, sheet, row, wanted, factors):
            if not tables or table.header.cells != tables[-1].header.cells:
                tables.append(table)
        elif tables and _is_seat(tables[-1], row):
            tables[-1].rows.append(row)
    return (_checked(table, factors) for table in tables)
