"""Filters and groups a result set's win rates, and goes from a row to its games."""

from dataclasses import dataclass
from typing import Any

import polars as pl
from nicegui import ui

from evenkeel.analysis import win_rates
from evenkeel.analysis.tables.counted_seats import whose_seats
from evenkeel.analysis.tables.games import MOST_GAMES, games_behind
from evenkeel.analysis.tables.rates import DEFAULT_BAND, strongest_first
from evenkeel.analysis.tables.selection import Selection, grouping_columns, stored_columns
from evenkeel.reports.experiments.tables import table_of
from evenkeel.reports.run.rates import rates_section
from evenkeel.simcore import ResultSet
from evenkeel.simcore.game.game import Game
from evenkeel.simcore.study.command_line import command_line as command_for

from ..output import played_by
from .frame import address
from .limits import MAX_RATES
from .news import Figure
from .widgets import Problem, attempt, box, command_line, figure, heading, note, quiet_button, table, waiting


@dataclass(frozen=True)
class Rates:
    chosen: Selection
    rows: pl.DataFrame
    figure: Figure
    notes: str
    command: str

    @classmethod
    def of(cls, results: ResultSet, by: list[str], where: str) -> "Rates":
        chosen, study = Selection.of(results, by or None, where or None), results.study
        rows = strongest_first(win_rates(results, by=by or None, where=where or None))
        cut = [f"These are the first {MAX_RATES:,} of {len(rows):,} rows."] if len(rows) > MAX_RATES else []
        drawn = Figure.of(rates_section(results, rows := rows.head(MAX_RATES), by or None, DEFAULT_BAND))
        notes = " ".join([played_by(study), *whose_seats(study, chosen.named), chosen.association_note, *cut])
        return cls(
            chosen,
            rows,
            drawn,
            notes,
            command_for("table", results.folder, by=",".join(by) or None, where=where or None),
        )


def likeliest_columns(game: Game[Any]) -> list[str]:
    return list(dict.fromkeys([*game.headline, *game.factors, *game.lineup_columns, "seat", "bot"]))


def columns_of(results: ResultSet) -> list[str]:
    """List the columns that a table can be grouped by, with the likeliest first."""
    stored = stored_columns(results)
    first = [name for name in likeliest_columns(results.game) if name in stored]
    return list(dict.fromkeys([*first, *sorted(stored.keys() - {"scenario", "game", "deal"})]))


def grouping_fields(columns: list[str], by: list[str], where: str) -> tuple[ui.select, ui.input]:
    grouping = ui.select(
        columns, label="Group by", value=[one for one in by if one in columns], multiple=True, with_input=True
    )
    condition = ui.input("Only where", value=where, placeholder="seat=1 and score>=10")
    return grouping.props("use-chips"), condition.props("clearable debounce=500 maxlength=10000")


async def _show_games(rates: Rates, place: int) -> None:
    row, results = rates.rows.row(place, named=True), rates.chosen.results
    with ui.dialog(value=True) as dialog, ui.card().classes("games"):
        with box("line spread"):
            heading(f"Games of {rates.figure.tables[0].rows[place][0]}")
            quiet_button("Close", dialog.close)
        if (games := await attempt(Problem(), games_behind, rates.chosen, row)) is None:
            return

        def watch(at: int) -> Any:
            ui.navigate.to(address("/watch", path=results.folder, scenario=row["scenario"], game=games["game"][at]))

        table(table_of("Games", games, {}), {"Watch": watch}, rows=10)
        note(
            f"These are the first {MOST_GAMES}. Narrow the conditions to reach others."
            if len(games) == MOST_GAMES
            else ""
        )


async def rates_view(results: ResultSet, by: list[str], where: str, remember: Any) -> None:
    with box("fields"):
        grouping, condition = grouping_fields(columns_of(results), by or list(results.game.headline), where)
    holder = box("stack")

    async def show() -> None:
        asked = list(grouping.value), (condition.value or "").strip()
        remember(by=",".join(asked[0]), where=asked[1])
        with holder, waiting("Reading the games"):
            is_grouped = await attempt(grouping, grouping_columns, results, asked[0]) is not None
            rates = await attempt(condition, Rates.of, results, *asked) if is_grouped else None
        if asked != (grouping.value, (condition.value or "").strip()):
            return
        with holder.clear():
            if rates:
                with box("columns rates"):
                    figure(rates.figure, with_tables=False)
                    table(rates.figure.tables[0], {"Games": lambda row: _show_games(rates, row)})
                note(rates.notes)
                command_line(rates.command)

    grouping.on_value_change(show)
    condition.on_value_change(show)
    await show()
