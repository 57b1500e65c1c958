"""Puts a result set's report together as one HTML file."""

import json
import os
from importlib.metadata import entry_points
from pathlib import Path

from evenkeel.analysis.rates import DEFAULT_BAND, checked_band
from evenkeel.analysis.usage import occurrences
from evenkeel.simcore.study.game import find_game
from evenkeel.simcore.study.results import ResultSet
from evenkeel.simcore.study.rows import GAMES

from .document import Chapter, Document, Fact, Section, Table, write_document
from .sections import Subject, rates_section

SECTIONS_GROUP = "evenkeel.report_sections"
REPORT = "report.html"


def _sections(subject: Subject) -> list[Section]:
    study = subject.results.manifest.study
    own = entry_points(group=SECTIONS_GROUP, name=study.game)
    sections = [section for entry in own for section in entry.load()(subject)]
    if len(study.bot_weights) > 1:
        sections.insert(0, rates_section(subject, "Bots", "bot"))
    return sections


def _value_text(value: object) -> str:
    return "-" if value is None else json.dumps(value, ensure_ascii=False)


def _chapter(results: ResultSet, number: int, band: float) -> Chapter:
    scenario, games = results.manifest.study.scenarios[number], results.manifest.games_stored(number)
    endings = occurrences(results, number, "ending", GAMES)
    unfinished, warnings = endings["unfinished"] + endings["fault"], list(scenario.cautions)
    if unfinished:
        warnings.append(f"{unfinished:,} of them stopped at a cap or a full table, and are left out of the win rates.")
    changes = [(path, *map(_value_text, values)) for path, values in scenario.changes.items()]
    return Chapter(
        title=f"Scenario: {scenario.name}",
        sections=_sections(Subject(results, number, band)) if games else [],
        lead=f"{scenario.description} {games:,} games.",
        warnings=warnings,
        tables=[Table("What this scenario changes", ["Path", "Baseline", "Here"], changes, ())] if changes else [],
    )


def study_facts(results: ResultSet, command: str | None = None) -> list[Fact]:
    """The closing facts of any report on these games. `command` reproduces it, if `evenkeel run` does not."""
    study = results.manifest.study
    options = [
        f"{scenario.name}: "
        + ", ".join(f"{name} = {json.dumps(value)}" for name, value in scenario.components.get("options", {}).items())
        for scenario in study.scenarios
    ]
    held = [f"{column} held at {value}" for column, value in study.fix]
    return [
        Fact("Command", command or results.command, is_command=True),
        Fact("Set-up", "; ".join([f"{study.players} players", study.setup, *held, f"seed {study.seed}"])),
        Fact("Bots", ", ".join(study.bots)),
        Fact("Rule options", options),
        Fact("Made with", f"Evenkeel {results.manifest.evenkeel_version}, an unofficial tool"),
    ]


def write_report(results: ResultSet | str | os.PathLike[str], *, band: float = DEFAULT_BAND) -> Path:
    """Write `report.html` in a result set's folder, and return its path. `band` is as for `win_rates`."""
    results = results if isinstance(results, ResultSet) else ResultSet(results)
    document = Document(
        title=f"{find_game(results.manifest.study.game).title} balance report",
        warnings=[] if results.is_complete else ["This run is not finished. The command at the end finishes it."],
        chapters=[_chapter(results, number, checked_band(band)) for number in range(len(results.scenarios))],
        facts=study_facts(results),
    )
    return write_document(document, results.folder / REPORT)
