"""Puts a result set's report together as one HTML file."""

import json
import os
import tempfile
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import jinja2

from evenkeel.analysis.rates import DEFAULT_BAND, checked_band
from evenkeel.analysis.usage import occurrences
from evenkeel.simcore.errors import EvenkeelError
from evenkeel.simcore.study.game import find_game
from evenkeel.simcore.study.results import ResultSet
from evenkeel.simcore.study.rows import GAMES

from .sections import Section, Subject, rates_section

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


def _chapter(results: ResultSet, number: int, band: float) -> dict[str, Any]:
    scenario, games = results.manifest.study.scenarios[number], results.manifest.games_stored(number)
    endings = occurrences(results, number, "ending", GAMES)
    return {
        "name": scenario.name,
        "description": scenario.description,
        "changes": [(path, *map(_value_text, values)) for path, values in scenario.changes.items()],
        "cautions": scenario.cautions,
        "options": [(name, json.dumps(value)) for name, value in scenario.components.get("options", {}).items()],
        "games": games,
        "unfinished": endings["unfinished"] + endings["fault"],
        "sections": _sections(Subject(results, number, band)) if games else [],
    }


def write_report(results: ResultSet | str | os.PathLike[str], *, band: float = DEFAULT_BAND) -> Path:
    """Write `report.html` in a result set's folder, and return its path. `band` is as for `win_rates`."""
    results = results if isinstance(results, ResultSet) else ResultSet(results)
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["thousands"] = "{:,}".format
    page = templates.get_template("report.html.jinja").render(
        title=find_game(results.manifest.study.game).title,
        results=results,
        study=results.manifest.study,
        band=band,
        chapters=[_chapter(results, number, checked_band(band)) for number in range(len(results.scenarios))],
    )
    path = results.folder / REPORT
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=results.folder) as drafts:
            (Path(drafts) / REPORT).write_text(page, encoding="utf-8")
            (Path(drafts) / REPORT).replace(path)
    except OSError as error:
        raise EvenkeelError(
            f"Cannot write {path}: {error.strerror}. The games are safe; `evenkeel report` writes it again."
        ) from None
    return path
