"""Which seats a table counts and how it groups them, from what a user typed. No typed text is ever evaluated."""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl
import pyarrow as pa

from evenkeel.simcore.errors import InputError, choose, folded, quoted
from evenkeel.simcore.files.limits import MAX_LISTED, MAX_TYPED_LENGTH
from evenkeel.simcore.store.deals import FRAME_GAMES, read_deals, whole_deals
from evenkeel.simcore.store.results import Results, ResultSet, opened

from .columns import stacked
from .counted_seats import CountedSeats, association_note, counted_seats, unassigned

Names = str | Sequence[str] | None

_CONDITION = re.compile(r"\s*(\w+)\s*([<>!=\uff1c\uff1e\uff01\uff1d]?[=\uff1d]|<>|[<>\uff1c\uff1e≠≤≥])(.*)", re.DOTALL)
"""The escapes are the full-width forms of the signs."""
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_AND = re.compile(r"\sand\s", re.IGNORECASE)
_ROWS_EXPLODED = 20_000


def played(results: ResultSet) -> list[tuple[int, str]]:
    """The number and name of each scenario that has games. Raises `InputError` if none has."""
    results.games()
    return [(number, name) for number, name in enumerate(results.scenarios) if results.manifest.games_stored(number)]


def stored_columns(results: ResultSet) -> dict[str, pl.DataType]:
    return {**results.seats().collect_schema(), **results.games().collect_schema()}


def listed(typed: Names) -> list[str]:
    """Names given one by one, or with commas between them."""
    parts = (re.split(r"[,\uff0c、]", names) for names in ([typed] if isinstance(typed, str) else typed or []))
    return [name for names in parts for name in names if name.strip() or len(names) == 1]


def grouping_columns(results: ResultSet, by: Names) -> list[str]:
    schema = stored_columns(results)
    by = results.game.headline if by is None else by
    columns = list(dict.fromkeys(choose(name, schema, "column") for name in listed(by)))
    if len(lists := [column for column in columns if schema[column] == pl.List]) > 1:
        raise InputError(f"{' and '.join(lists)} hold lists. Group by one of them, and put the others in `where=`.")
    seat = ["seat"] if "seat" not in columns and set(columns) & set(results.game.within_seats) else []
    return [column for column in (*seat, *columns) if column != "scenario"]


def values_in(results: ResultSet, columns: Sequence[str], scenario: int | None = None) -> dict[str, list[Any]]:
    """The distinct values stored in each column, or in its lists, in order."""
    found: dict[str, set[Any]] = {column: set() for column in columns}
    for number, _ in played(results):
        for games, seats in read_deals(results, number, columns, FRAME_GAMES) if scenario in (None, number) else ():
            for column, values in found.items():
                for chunk in (seats if column in seats.column_names else games)[column].chunks:
                    items = chunk.flatten() if isinstance(chunk, pa.ListArray | pa.LargeListArray) else chunk
                    values.update(items.unique().to_pylist())
    return {column: sorted(values - {None}) for column, values in found.items()}


def values_of(results: ResultSet, column: str, scenario: int | None = None) -> list[Any]:
    return values_in(results, [column], scenario)[column]


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] in "\"'“‘" and text[-1] in "\"'”’" else text


def _number(column: str, text: str) -> float:
    try:
        number = float(folded(_unquoted(text)).replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"`{column}` holds numbers, and {quoted(text.strip())} is not one.")
    return number


def _stored_names(results: ResultSet, column: str) -> list[str]:
    return results.scenarios if column == "scenario" else values_of(results, column)


def _names(results: ResultSet, column: str, text: str) -> list[str]:
    """A stored name as it is, even if it holds a comma or quotation marks; otherwise a list of them."""
    names = _stored_names(results, column)
    if text.strip() in names:
        return [text.strip()]
    is_one = folded(_unquoted(text)) in map(folded, names)
    return [choose(_unquoted(part), names, column.replace("_", " ")) for part in ([text] if is_one else listed(text))]


def has_value(cell: pl.Expr, kind: pl.DataType, value: object) -> pl.Expr:
    """Test whether the cell is this value or, in a column of lists, holds it."""
    if kind == pl.List:
        return cell.list.eval(pl.element() == pl.lit(value)).list.any()
    return cell.eq_missing(pl.lit(value))


def _condition(results: ResultSet, text: str) -> pl.Expr:
    if not (match := _CONDITION.fullmatch(text)) or not listed(match[3]) or not match[3].strip():
        raise InputError(f"Cannot read the condition {quoted(text)}. Write one like officer=viktor or score>=100.")
    schema = stored_columns(results)
    column, sign, value = (
        choose(match[1], schema, "column"),
        _SPELLINGS.get(folded(match[2]), folded(match[2])),
        match[3],
    )
    kind, cell = schema[column], pl.col(column)
    if sign in _ORDERINGS:
        if not kind.is_numeric():
            raise InputError(f"`{column}` does not hold a number, so compare it with = or !=, not {sign}.")
        compared: pl.Expr = _ORDERINGS[sign](cell, _number(column, value))
        return compared
    item = kind.inner if isinstance(kind, pl.List) else kind
    wanted: Sequence[object]
    if item == pl.Boolean:
        wanted = [_TRUTHS[choose(_unquoted(value), _TRUTHS, f"value of {column}")]]
    elif item.is_numeric():
        if re.fullmatch(r"\s*\d{1,3}(,0\d\d)+\s*", value):
            raise InputError(f"Commas part alternatives, so write {value.strip()} as {value.strip().replace(',', '')}.")
        wanted = [_number(column, part) for part in listed(value)]
    else:
        starts_a_name = match[2] == "==" and f"={value.strip()}" in _stored_names(results, column)
        wanted = _names(results, column, f"={value}" if starts_a_name else value)
    holds = pl.any_horizontal(has_value(cell, kind, one) for one in wanted)
    return holds if sign == "=" else ~holds


def conditions(results: ResultSet, where: Names) -> list[pl.Expr]:
    """Each is `COLUMN=VALUE[,VALUE...]`, or uses `!=`, `<`, `<=`, `>` or `>=`. For a list, `=` means "holds"."""
    texts, found = [where] if isinstance(where, str) else where or [], []
    if sum(map(len, texts)) > MAX_TYPED_LENGTH:
        raise InputError(f"The conditions take more than the limit of {MAX_TYPED_LENGTH:,} characters.")
    if (count := sum(len(_AND.split(text)) for text in texts)) > MAX_LISTED:
        raise InputError(f"There are {count:,} conditions, and the limit is {MAX_LISTED}.")
    for text in texts:
        try:
            found.append(_condition(results, text))
        except InputError:
            parts = _AND.split(text)
            if len(parts) == 1 or not all(map(_CONDITION.fullmatch, parts)):
                raise
            found += [_condition(results, part) for part in parts]
    return found


@dataclass(frozen=True)
class Selection:
    """The seats that count towards a table, and the columns that group them."""

    results: ResultSet
    columns: Sequence[str]
    tests: Sequence[pl.Expr] = ()
    """The user's own conditions."""

    @classmethod
    def of(cls, results: Results, by: Names, where: Names) -> "Selection":
        results = opened(results)
        return cls(results, grouping_columns(results, by), conditions(results, where))

    @cached_property
    def named(self) -> list[str]:
        """The columns that it groups by or sets a condition on."""
        return list(dict.fromkeys([*self.columns, *(name for test in self.tests for name in test.meta.root_names())]))

    @cached_property
    def counted(self) -> CountedSeats:
        return counted_seats(self.results.study, self.named)

    def fair(self, scenario: int) -> float:
        """The rule's own rate, or else the mean of the seats that count, whatever the conditions."""
        if self.counted.fair is not None:
            return self.counted.fair
        wins = seats = 0.0
        for frame in whole_deals(self.results, scenario, ["win_share", *self.counted.columns]):
            shares = self.counted.of(frame)["win_share"]
            wins, seats = wins + float(shares.sum()), seats + shares.count()
        return wins / seats if seats else 1 / self.results.study.players

    @property
    def is_within_seats(self) -> bool:
        """Whether each row is one seat's, and is to be set against that seat's own rate."""
        return "seat" in self.columns and not set(self.columns).isdisjoint(self.results.game.within_seats)

    def is_assigned(self, scenario: int) -> bool:
        return not unassigned(self.results.study, scenario, self.named)

    @property
    def association_note(self) -> str:
        study = self.results.study
        return max(association_note(study, number, self.named) for number in range(len(study.scenarios)))

    def needs(self, values: Mapping[str, pl.Expr]) -> list[str]:
        expressions = self.counted.test, *self.tests, *values.values()
        return [*self.columns, *(name for expression in expressions for name in expression.meta.root_names())]

    def parts(self, seats: pl.DataFrame, values: Mapping[str, pl.Expr]) -> Iterator[pl.DataFrame]:
        """Whole deals, with `values` worked out. A seat comes once for each item in a list that groups it."""
        kept = list(dict.fromkeys(["deal", *self.columns, *values]))
        seats = seats.lazy().filter(self.counted.test, *self.tests).with_columns(**values).select(kept).collect()
        lists = [column for column in self.columns if seats.schema[column] == pl.List]
        parts = len(seats) // _ROWS_EXPLODED + 1
        for part in range(parts if lists else 0):
            some = seats.filter(pl.col("deal") % parts == part)
            yield some.with_columns(pl.col(lists).list.unique()).explode(lists, empty_as_null=True)
        if not lists:
            yield seats

    def frames(self, scenario: int, values: Mapping[str, pl.Expr]) -> Iterator[pl.DataFrame]:
        for seats in whole_deals(self.results, scenario, self.needs(values)):
            yield from self.parts(seats, values)


def by_scenario(tables: dict[str, pl.DataFrame], where: Names = None) -> pl.DataFrame:
    """One table from each scenario's. Raises `InputError` if the conditions left nothing."""
    table = stacked(
        rows.select(pl.repeat(name, len(rows), dtype=pl.String).alias("scenario"), pl.all())
        for name, rows in tables.items()
    )
    if where and table.is_empty():
        typed = " and ".join(map(quoted, [where] if isinstance(where, str) else where))
        raise InputError(f"No seat that this table counts meets {typed}. Loosen the conditions, or play more games.")
    return table
