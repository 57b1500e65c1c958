"""Puts a result set's balance report together."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path

from evenkeel.analysis.experiments.comparison import value_text
from evenkeel.analysis.robustness.panel import read_panel
from evenkeel.analysis.robustness.verdicts import robustness_of
from evenkeel.analysis.stats.verdicts import TOO_STRONG, TOO_WEAK
from evenkeel.analysis.tables.balance_tables import BalanceTables, balance_tables
from evenkeel.analysis.tables.closeness import ClosenessSums
from evenkeel.analysis.tables.findings import Finding, ranked
from evenkeel.analysis.tables.names import display_names
from evenkeel.analysis.tables.ranking import findings_of
from evenkeel.analysis.tables.rates import DEFAULT_BAND, checked_band, strongest_first
from evenkeel.analysis.tables.selection import stored_columns
from evenkeel.analysis.tables.unfinished import stopped_games
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.game.game import WITHOUT, find_game
from evenkeel.simcore.store.results import Results, ResultSet, opened

from ..core.document import Chapter, Document, Fact, Section, Table
from ..core.facts import study_facts
from ..core.numbers import RATE
from ..core.writing import check_report, write_document
from . import opening
from .closeness import closeness_section, unfinished_section, variance_section
from .declared import declared_sections
from .fairness import adjusted_section, head_to_head_section, seats_section
from .matchups import contenders
from .robustness import marked, panel_caveats, robustness_sections
from .sections import Subject, rates_section
from .strategies import FORCED, STRATEGIES, forced_section, strategies_section

SECTIONS_GROUP = "evenkeel.report_sections"
REPORT = "report.html"
MAX_CHANGES_SHOWN = 8
MAX_CONTENDERS_TOLD = 5


def _leading_sections(subject: Subject) -> list[Section]:
    """A study that mixes bots, or steers them, is first of all about that."""
    study = subject.results.study
    return [
        *([rates_section(subject, "Bots", "bot")] if len(study.bot_weights) > 1 else []),
        *([strategies_section(subject)] if study.rules else []),
        *([forced_section(subject)] if study.openings else []),
    ]


def _shared_sections(subject: Subject, balance: BalanceTables, closeness: ClosenessSums) -> list[Section]:
    study = subject.results.study
    if study.teams:
        return [seats_section(subject)] if study.target is None else []
    return [
        seats_section(subject),
        adjusted_section(balance, subject),
        *([head_to_head_section(balance, subject)] if any(map(len, balance.meetings.values())) else []),
        closeness_section(subject, closeness.tables()),
        variance_section(balance),
    ]


def _sections(balance: BalanceTables, closeness: ClosenessSums, stopped: dict[str, int]) -> list[Section]:
    """List the game's own sections, with the shared ones after the last that rates a lineup or seat.

    A game's section takes the place of a shared one with the same title. A game with none gets those that it declares.
    """
    results, study = balance.results, balance.results.study
    subject = Subject(results, balance.scenario, balance.band, comparisons=balance.comparisons, balance=balance)
    makers = [entry.load() for entry in entry_points(group=SECTIONS_GROUP, name=study.game)] or [declared_sections]
    pool = ThreadPoolExecutor()
    making = [pool.submit(make, subject) for make in makers]
    pool.shutdown(wait=False)
    leading = _leading_sections(subject)
    subject = replace(subject, labels=display_names(results, balance.scenario))
    shared = _shared_sections(subject, balance, closeness)
    shared += [unfinished_section(subject, stopped)] if any(stopped.values()) else []
    own: list[Section] = [section for made in making for section in made.result()]
    place = max((place for place, section in enumerate(own, 1) if section.is_on_balance), default=0)
    titles = {section.title for section in own}
    return [
        *(one for one in leading if one.title not in titles),
        *own[:place],
        *(one for one in shared if one.title not in titles),
        *own[place:],
    ]


def _own_findings(results: ResultSet, sections: list[Section]) -> list[Finding]:
    """Return the findings that a game's own sections flag about stored columns, or about going without one thing."""
    found = (one for section in sections for one in section.findings if isinstance(one, Finding))
    flagged = (one for one in found if one.verdict in (TOO_STRONG, TOO_WEAK) and one.key)
    return [one for one in flagged if dict(one.key).keys() <= {*stored_columns(results), WITHOUT}]


def _chapter(
    results: ResultSet, number: int, balance: BalanceTables | None, closeness: ClosenessSums | None
) -> Chapter:
    scenario, games = results.study.scenarios[number], results.manifest.games_stored(number)
    stopped, warnings = stopped_games(results, number), list(scenario.cautions)
    if count := sum(stopped.values()):
        warnings.append(
            f"{count:,} of {opening.counted(games, 'game')} ({100 * count / games:.3g}%) stopped at a cap or a full "
            "table. The win rates leave them out."
        )
    ending = ", all played to the end" if games and not count else ""
    description = f"{scenario.description.rstrip('.')}. " if scenario.description else ""
    changes = [(path, *map(value_text, values)) for path, values in scenario.changes.items()]
    headings, is_short = ["Path", "Baseline", "Here"], len(changes) <= MAX_CHANGES_SHOWN
    return Chapter(
        title=f"Scenario: {scenario.name}",
        sections=_sections(balance, closeness, stopped) if balance and closeness else [],
        lead=f"{description}{opening.counted(games, 'game')}{ending}, under {results.study.edition(number)}.",
        warnings=warnings,
        tables=[Table("What this scenario changes", headings, changes, (), is_short)] if changes else [],
    )


def _headlines(balance: BalanceTables, chapter: Chapter) -> Iterator[str]:
    """Yield what the study set out to learn, where that is not the game's balance."""
    results, study = balance.results, balance.results.study
    if len(set(study.bots)) > 1:
        rates = strongest_first(Subject(results, balance.scenario, balance.band, balance=balance).rates("bot"))
        yield joined(f"{row['bot']} wins {RATE.estimate(row)}" for row in rates.to_dicts()) + "."
    for section in chapter.sections:
        if section.title in (STRATEGIES, FORCED):
            yield " ".join(map(str, section.findings))
    if study.has_field:
        for total, matchups in contenders(results, balance.scenario)[:MAX_CONTENDERS_TOLD]:
            yield f"{total}: it {'; '.join(matchups)}."


def balance_document(results: ResultSet, band: float) -> Document:
    """Build the whole report on a result set. `band` is a fraction."""
    closeness = {number: ClosenessSums(results) for number in {shard.scenario for shard in results.manifest.shards}}
    surveyed = {
        balance.scenario: balance
        for balance in (balance_tables(results, band, None if results.study.teams else closeness) if closeness else [])
    }
    chapters, summary, findings, warnings = [], [], [], list(opening.partial_warnings(results))
    undecided: list[str] = []
    panel = read_panel(results)
    checks = {one.own.scenario: one for one in (robustness_of(panel, list(surveyed.values())) if panel else ())}
    for number, name in enumerate(results.scenarios):
        balance, prefix = surveyed.get(number), f"In {name}: " if len(results.scenarios) > 1 else ""
        chapter = _chapter(results, number, balance, closeness.get(number))
        found = findings_of(balance, _own_findings(results, list(chapter.sections))) if balance else []
        if number in checks:
            chapter = replace(chapter, sections=[*robustness_sections(found, checks[number]), *chapter.sections])
            found = marked(found, checks[number])
        findings += [replace(finding, sentence=prefix + finding.sentence) for finding in found]
        summary += [prefix + one for one in (_headlines(balance, chapter) if balance else ())]
        summary.append(
            prefix + (opening.verdict(balance, found) if balance else "There are no games to conclude from.")
        )
        undecided += [prefix + one for one in (opening.undecided_sentences(balance) if balance else ())]
        warnings += [prefix + warning for warning in chapter.warnings]
        chapters.append(replace(chapter, warnings=chapter.warnings if prefix else ()))
    method = next((opening.method(balance.comparisons) for balance in surveyed.values()), None)
    rests_on = panel_caveats(panel) if panel else opening.caveats(results)
    return Document(
        title=f"{find_game(results.study.game).title} balance report",
        lead=opening.lead(results, band),
        warnings=warnings,
        summary=summary,
        findings=ranked(findings),
        caveats=[*([Fact("Undecided", undecided)] if undecided else []), *rests_on],
        chapters=chapters,
        facts=study_facts(results, panel.command if panel else None, method),
    )


def write_report(
    results: Results,
    *,
    path: str | os.PathLike[str] | None = None,
    band: float = DEFAULT_BAND,
    charts: str | None = None,
    force: bool = False,
) -> Path:
    """Write a result set's report, by default as `report.html` in its folder, and return its path.

    A `path` that ends in `.md` gets Markdown, with its charts as PNG files in a folder beside it. `charts` is `png` or
    `svg`, and writes those files for either kind of report. `band` is as for `win_rates`. `force` replaces a file
    that Evenkeel did not write, or that has been changed since.
    """
    results = opened(results)
    path = check_report(results.folder / REPORT if path is None else path, charts, force)
    return write_document(balance_document(results, checked_band(band)), path, charts=charts, force=force)
