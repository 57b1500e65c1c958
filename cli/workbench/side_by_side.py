"""The page that sets two result sets side by side, or one beside a playtest log."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from nicegui import ui

from evenkeel import analysis
from evenkeel.analysis.tables.rates import DEFAULT_BAND
from evenkeel.reports.core.document import Table
from evenkeel.reports.experiments import comparison, sentences, tables
from evenkeel.reports.experiments.playtests import playtests_document
from evenkeel.reports.run.rates import both_rates
from evenkeel.simcore import EvenkeelError, ResultSet
from evenkeel.simcore.files.notices import listening
from evenkeel.simcore.files.sheets import SHEET_SUFFIXES
from evenkeel.simcore.store.manifest import read_manifest

from . import folder
from .frame import open_page, remember_address
from .news import Figure
from .rates import Rates, columns_of
from .sittings import sitting_called
from .widgets import attempt, box, command_line, figure, heading, note, off_page, panel, table, waiting, warning


@dataclass(frozen=True)
class Compared:
    sides: list[tuple[str, Table]]
    differences: list[Figure]
    tables: list[Table]
    sentences: list[str]
    warnings: list[str]
    command: str
    both: Figure | None = None


def _with_playtests(results: ResultSet, log: str, by: list[str]) -> Compared:
    with listening() as remarks:
        found = analysis.compare_playtests(results, log, by=by)
    figures = [
        Figure.of(section, has_marks=False)
        for chapter in playtests_document(found).chapters
        for section in chapter.sections
    ]
    return Compared(
        [], figures, [], list(sentences.playtest_sentences(found)), [*remarks, *found.warnings], found.command
    )


def _compared(first: ResultSet, other: str, by: list[str]) -> Compared:
    if Path(other).suffix.lower() in SHEET_SUFFIXES:
        return _with_playtests(first, other, by)
    found = analysis.compare(first, second := ResultSet(other), by=by)
    rates = {str(one.folder): Rates.of(one, by, "") for one in (first, second)}
    both = both_rates([(name, one.chosen.results, one.rows) for name, one in rates.items()], by or None, DEFAULT_BAND)
    figures, settings, said = [], [tables.studies_table(found)], []
    if len(first.scenarios) > 1:
        said.append(f"Of the first result set, only scenario {found.baseline.scenario.name} is compared here.")
    for contrast in found.contrasts:
        name, changes = contrast.name if len(found.contrasts) > 1 else "", tables.changes_table(contrast)
        figures += [Figure.of(comparison.rates_section(found, contrast, one), name) for one in found.groupings]
        settings.append(replace(changes, title=f"{changes.title} in {name}") if name else changes)
        said += [f"{name and f'In {name}: '}{text}" for text in sentences.balance_sentences(found, contrast)]
    sides = [(name, one.figure.tables[0]) for name, one in rates.items()]
    settings = [one for one in settings if one.rows]
    return Compared(sides, figures, settings, said, list(found.warnings), found.command, Figure.of(both))


def _fitting(played: str, sets: list[str]) -> str:
    """Return the first result set that has the rules, the number of players and the decks of a saved game."""
    with suppress(EvenkeelError):
        match = sitting_called(played).match
        own, decks = match.study, set(match.seats()["deck"]) if match.study.lineup else set()
        for path in sets:
            study = read_manifest(Path(path)).study
            tables = ((one.game, one.players, one.setup) for one in (own, study))
            if len(set(tables)) == 1 and decks <= set(study.lineup.seated if study.lineup else ()):
                changes = (
                    one.model_dump_json(include={"changes"})
                    for one in (own.scenarios[match.scenario], study.scenarios[0])
                )
                if len(set(changes)) == 1:
                    return path
    return ""


def _show(found: Compared) -> None:
    if found.both:
        with panel(), box("columns rates"):
            figure(found.both)
            with box("stack"):
                for name, rates in found.sides:
                    heading(name, 3)
                    table(rates, rows=10)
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


async def page(first: str = "", second: str = "", by: str = "", played: str = "") -> None:
    await open_page("Browse", "Side by side")
    sets, logs = await off_page(lambda: (folder.result_sets(), folder.files_with(*SHEET_SUFFIXES)))
    first = first or (await off_page(_fitting, played, list(sets)) if played else "")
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
            note(
                "A playtest log needs a result set with the same rules, decks and number of players."
                + ("" if first or (sets and not played) else " There is none yet, so run that study under Ask.")
            )
        holder = box("stack")
    for field in (one, other, grouping):
        field.on_value_change(show)
    await show()
