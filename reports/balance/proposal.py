"""The report of `balance`."""

from dataclasses import replace

from evenkeel.analysis.balancing.parameters import PATH_SIZE
from evenkeel.analysis.balancing.result import PROPOSED, BalanceAnswer, spreads
from evenkeel.analysis.experiments.names import component_names

from ..core.charts import interval_chart
from ..core.document import Chapter, Document, Fact, Section
from ..experiments.comparison import comparison_document
from ..experiments.facts import experiment_facts, lead_for
from ..experiments.sentences import SPREAD
from ..experiments.tables import named
from . import tables
from .charts import trade_off_chart
from .sentences import check_sentences, outcome_sentences, side_effect_sentences

METHOD = (
    "The search plays rounds of trials on shared deals, and fits a response to them that need not be straight. Its "
    f"best change is proposed only if the spread clearly falls on seeds that the search never saw. {SPREAD}"
)


def _rates_sections(remedy: BalanceAnswer) -> list[Section]:
    names, sections = component_names([remedy.start]), []
    for grouping, table in zip(remedy.groupings, tables.rates_tables(remedy), strict=True):
        rates = named(remedy.rates_by(grouping), grouping, names).sort("win_rate", descending=True, maintain_order=True)
        reading = (
            "Each mark is a win rate, and its line the 95% interval. The grey band around fair counts as balanced."
        )
        chart = interval_chart(rates, "group", {}, remedy.band)
        sections.append(Section(table.title, reading, chart, [replace(table, title="The numbers", is_open=False)]))
    return sections


def _trade_off_section(remedy: BalanceAnswer) -> Section:
    measured = spreads(remedy.fresh) if remedy.fresh else None
    return Section(
        "The size of the change against the imbalance left",
        "Each point is the fairest change of its size that the search found, as its model estimates it. The estimates "
        "are a little hopeful, as they are the best of many. For each path that moves, the size is the share of its "
        f"range that it moves, plus {PATH_SIZE:g}.",
        trade_off_chart(remedy.trade_off, measured and measured[1]),
        [tables.trade_off_table(remedy)],
    )


def _chapters(remedy: BalanceAnswer) -> list[Chapter]:
    is_proposed, kept = remedy.outcome == PROPOSED, [tables.kept_table(remedy)] * (not remedy.kept.is_empty())
    sections = [*_rates_sections(remedy), *([_trade_off_section(remedy)] if len(remedy.trade_off) > 1 else [])]
    if is_proposed:
        changes = replace(tables.changes_table(remedy), title="What changes")
        chapters = [Chapter("The proposal", sections, tables=[changes, *kept])]
    else:
        chapters = [Chapter("The game as it is", sections)]
    if remedy.fresh:
        (fresh,) = comparison_document(remedy.fresh).chapters
        title = (
            "Before and after on fresh seeds, with side effects" if is_proposed else "The change that was turned down"
        )
        chapters.append(replace(fresh, title=title, tables=() if is_proposed else [*fresh.tables, *kept]))
    if remedy.check:
        (check,) = comparison_document(remedy.check).chapters
        asked, lead = check.sections[1 : 1 + len(remedy.groupings)], " ".join(check_sentences(remedy))
        chapters.append(Chapter(f"The check with {remedy.check_with}", asked, lead))
    return chapters


def remedy_document(remedy: BalanceAnswer) -> Document:
    summary = [" ".join(outcome_sentences(remedy))]
    if remedy.outcome == PROPOSED and remedy.fresh:
        summary += [" ".join(side_effect_sentences(remedy.fresh)), check_sentences(remedy)[0]]
    trials = f", with {remedy.found.trials:,} trials" if remedy.found else ""
    ranges = [f"{dial.path}: {dial.values[0]} to {dial.values[-1]}, from {dial.start}" for dial in remedy.dials]
    command, *facts = experiment_facts(remedy.command, remedy.start, METHOD)
    return Document(
        title=f"{remedy.start.game.title}: {'a proposal' if remedy.outcome == PROPOSED else 'nothing is proposed'}",
        lead=lead_for(
            remedy.start, f"From scenario {remedy.start.scenario.name}, over {remedy.games:,} games{trials}. A game has"
        ),
        warnings=remedy.warnings,
        summary=summary,
        chapters=_chapters(remedy),
        facts=[command, Fact("What could move", ranges), *facts],
    )
