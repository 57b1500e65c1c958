"""Prints tables on standard output, and notes on standard error."""

import csv
import json
import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from evenkeel.reports.core.markdown import markdown_text
from evenkeel.reports.core.numbers import RATE

if TYPE_CHECKING:
    import polars as pl

    from evenkeel.analysis.tables.selection import Selection
    from evenkeel.simcore import ResultSet
    from evenkeel.simcore.study.resolved import ResolvedStudy

RATE_COLUMNS = {"win_rate", "low", "high", "fair", "unfinished", "ties", "expert", "expert_low", "expert_high"}


def _readable(column: str, value: Any, specs: Mapping[str, str]) -> str:
    if value is None:
        return "-"
    if column in specs:
        return format(value, specs[column])
    if column in RATE_COLUMNS:
        return f"{value:.3%}" if 0 < value < 0.001 else RATE.text(value)
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if type(value) is int else str(value)


def _markdown_table(rows: Sequence[Sequence[str]], numeric: Collection[int]) -> str:
    """Pad the cells, so that the table can be read before it is rendered too."""
    from rich.cells import cell_len

    columns = []
    for place, column in enumerate(zip(*rows, strict=True)):
        cells = list(map(markdown_text, column))
        width, pad = max(3, *map(cell_len, cells)), str.rjust if place in numeric else str.ljust
        heading, *body = (pad(cell, width + len(cell) - cell_len(cell)) for cell in cells)
        columns.append([heading, (":" if place in numeric else "").rjust(width, "-"), *body])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def table_text(rows: Sequence[Sequence[str]], numeric: Collection[int], form: str = "text") -> str:
    """Lay out a table whose first row is its headings, with the `numeric` columns set to the right.

    It is as wide as its cells, whatever the terminal's width, so that no name or number is cut off or wrapped.
    """
    if form == "md":
        return _markdown_table(rows, numeric)
    from rich.console import Console, Group
    from rich.rule import Rule
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=False, padding=(0, 2, 0, 0), pad_edge=False)
    cells = []
    for place, column in enumerate(zip(*rows, strict=True)):
        heading, *body = (re.sub(r"[\t-\r]", " ", cell) for cell in column)
        table.add_column(justify="right" if place in numeric else "left", min_width=3, no_wrap=True)
        # One cell holds the whole column, which rich lays out several times as fast as a cell for each row.
        cells.append(Group(Text(heading), Rule(characters="-"), *([Text("\n".join(body))] if body else [])))
    table.add_row(*cells)
    lines = Console(width=sys.maxsize, height=1).render_lines(table, pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def is_for_people(form: str) -> bool:
    return form in ("text", "md")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(table: "pl.DataFrame", form: str, specs: Mapping[str, str] | None = None) -> None:
    """`specs` has the format in which people read a column, if not the usual one."""
    if form == "json":
        print_json(table.to_dicts())
    elif form == "csv":
        from evenkeel.simcore.files.sheets import inert

        rows = ([inert(value) for value in row] for row in (table.columns, *table.iter_rows()))
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
    else:
        cells = [[_readable(*cell, specs or {}) for cell in row.items()] for row in table.iter_rows(named=True)]
        numeric = [place for place, series in enumerate(table) if series.dtype.is_numeric()]
        click.echo(table_text([table.columns, *cells], numeric, form))


def note(message: str) -> None:
    click.echo(message, err=True)


def note_limits(limits: str, warnings: Iterable[str]) -> None:
    """Note what a reader must know to trust an answer."""
    note(f"\n{limits}")
    for warning in warnings:
        note(f"Warning: {warning}")


def played_by(study: "ResolvedStudy") -> str:
    """Return the sentence that closes every table: who played, and by which rules."""
    return f"Played by {study.played_by} bots, under {study.editions}."


def print_win_rates(
    chosen: "Selection", rates: "pl.DataFrame", band: float, form: str, beneath: Callable[[], None] = lambda: None
) -> None:
    """Print a table of win rates, whatever goes `beneath` it, and what a reader must know to trust it."""
    from evenkeel.analysis.tables.counted_seats import whose_seats

    print_table(rates, form)
    beneath()
    verdicts = chosen.association_note or (
        f"A verdict needs the whole interval outside or inside {band:g} points of fair, with a margin for flukes that "
        "grows with the number of rows."
    )
    study = chosen.results.study
    if chosen.is_within_seats:
        note("\nEach row is one seat's, and fair is that seat's own win rate.")
    note(
        " ".join([f"\n{played_by(study)} Other players may rank these differently.", *whose_seats(study, chosen.named)])
    )
    note(f"Intervals are 95%. {verdicts}")
    if chosen.results.check and "expert" in rates.columns:
        note(
            f"The stronger bot expert played the first {chosen.results.check.manifest.games:,} games again. "
            "Where it disagrees, the verdict depends on skill."
        )
    note_if_unfinished(chosen.results)


def note_if_unfinished(results: "ResultSet") -> None:
    if not results.is_complete:
        note(f"This run is not finished. To finish it: {results.command} --out {results.folder}")
