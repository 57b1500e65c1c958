"""The page that sets two result sets side by side, or one beside a playtest log."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from nicegui import ui

from evenkeel import analysis
from evenkeel.reports.core.document import Table
from evenkeel.reports.experiments import comparison, sentences, tables
from evenkeel.reports.experiments.playtests import playtests_document
from evenkeel.simcore import ResultSet
from evenkeel.simcore.files.notices import listening
from evenkeel.simcore.files.sheets import SHEET_SUFFIXES

from . import folder
from .frame import open_page, remember_address
from .news import Figure
from .rates import Rates, columns_of
from .widgets import attempt, box, command_line, figure, heading, note, panel, table, waiting, warning


@dataclass(frozen=True)
class Compared:
    sides: list[tuple[str, Figure]]
    differences: list[Figure]
    tables: list[Table]
    sentences: list[str]
    warnings: list[str]
    command: str


def _with_playtests(results: ResultSet, log: str, by: list[str]) -> Compared:
    with listening() as remarks:
        found = analysis.compare_playtests(results, log, by=by)
    figures = [Figure.of(section) for chapter in playtests_document(found).chapters for section in chapter.sections]
    return Compared(
        [], figures, [], list(sentences.playtest_sentences(found)), [*remarks, *found.warnings], found.command
    )


def _compared(first: ResultSet, other: str, by: list[str]) -> Compared:
    if Path(other).suffix.lower() in SHEET_SUFFIXES:
        return _with_playtests(first, other, by)
    found = analysis.compare(first, second := ResultSet(other), by=by)
    sides = [(str(one.folder), Rates.of(one, by, "").figure) for one in (first, second)]
    sections = [
        comparison.rates_section(found, one, grouping) for one in found.contrasts for grouping in found.groupings
    ]
    settings = [tables.studies_table(found), *map(tables.changes_table, found.contrasts)]
    said = [sentence for contrast in found.contrasts for sentence in sentences.balance_sentences(found, contrast)]
    return Compared(
        sides,
        list(map(Figure.of, sections)),
        [one for one in settings if one.rows],
        said,
        list(found.warnings),
        found.command,
    )


def _show(found: Compared) -> None:
    with box("columns even").set_visibility(bool(found.sides)):
        for name, drawn in found.sides:
            with panel(name):
                figure(drawn)
    with panel("From the first to the second" if found.sides else "The playtests and the simulation"):
        for text in found.warnings:
            warning(text)
        for text in found.sentences:
            ui.label(text)
        with box("columns even"):
            with box("stack"):
                for drawn in found.differences:
                    figure(drawn)
            with box("stack"):
                for one in found.tables:
                    heading(one.title, 3)
                    table(one)
        command_line(found.command)


async def page(first: str = "", second: str = "", by: str = "") -> None:
    await open_page("Browse", "Side by side")
    sets, logs = await asyncio.to_thread(lambda: (folder.result_sets(), folder.files_with(*SHEET_SUFFIXES)))
    others = sets | {str(path): str(path) for path in logs}

    def asked() -> tuple[str, str, list[str]]:
        return one.value, other.value, list(grouping.value)

    async def show() -> None:
        before = asked()
        remember_address(first=one.value, second=other.value, by=",".join(grouping.value))
        with holder.clear(), waiting("Reading the games"):
            results = await attempt(one, ResultSet, one.value) if one.value else None
            if results:
                grouping.set_options(list(dict.fromkeys([*columns_of(results), *before[2]])), value=before[2])
            found = await attempt(other, _compared, results, *before[1:]) if results and other.value else None
        if found and before == asked():
            with holder.clear():
                _show(found)

    with box("stack page"):
        with panel():
            heading("Side by side", 1)
            with box("fields three"):
                one = ui.select(sets, label="First result set", value=first if first in sets else None, with_input=True)
                other = ui.select(
                    others,
                    label="Second, or a playtest log",
                    value=second if second in others else None,
                    with_input=True,
                )
                chosen = by.split(",") if by else []
                grouping = ui.select(chosen, label="Group by", value=chosen, multiple=True, with_input=True).props(
                    "use-chips"
                )
            note("" if sets else "This folder holds no result set yet. Run a study first.")
        holder = box("stack")
    for field in (one, other, grouping):
        field.on_value_change(show)
    await show()
