"""Builds the report of `balance`."""

from dataclasses import replace

from evenkeel.analysis.balancing.parameters import PATH_SIZE
from evenkeel.analysis.balancing.result import PROPOSED, BalanceAnswer, spreads
from evenkeel.analysis.experiments.names import component_names

from ..core.document import Chapter, Document, Fact, Section
from ..core.dot_chart import interval_chart
from ..experiments.comparison import comparison_document
from ..experiments.facts import experiment_facts, lead_for
from ..experiments.sentences import SPREAD
from ..experiments.tables import named
from . import tables
from .charts import trade_off_chart
from .sentences import check_sentences, outcome_sentences, side_effect_sentences

METHOD = (
    "The search plays rounds of trials on shared deals, and fits a curve to their results. Its best change is "
    "proposed only if the game is clearly fairer with it on seeds that the search never saw."
)


def _rates_sections(answer: BalanceAnswer) -> list[Section]:
    names, sections = component_names([answer.start]), []
    for grouping, table in zip(answer.groupings, tables.rates_tables(answer), strict=True):
        rates = named(answer.rates_by(grouping), grouping, names).sort("win_rate", descending=True, maintain_order=True)
        reading = (
            "Each mark is a win rate, and its line the 95% interval. The grey band around fair counts as balanced."
        )
        chart = interval_chart(rates, "group", {}, answer.band)
        sections.append(Section(table.title, reading, chart, [replace(table, title="The numbers", is_open=False)]))
    return sections


def _trade_off_section(answer: BalanceAnswer) -> Section:
    measured = spreads(answer.fresh) if answer.fresh else None
    return Section(
        "The size of the change against the imbalance left",
        "Each point is the fairest change of its size that the search found, as its model estimates it. The estimates "
        "are a little hopeful, as they are the best of many. For each path that moves, the size is the share of its "
        f"range that it moves, plus {PATH_SIZE:g}.",
        trade_off_chart(answer.trade_off, measured and measured[1]),
        [tables.trade_off_table(answer)],
    )


def _chapters(answer: BalanceAnswer) -> list[Chapter]:
    is_proposed, kept = answer.outcome == PROPOSED, [] if answer.kept.is_empty() else [tables.kept_table(answer)]
    sections = [*_rates_sections(answer), *([_trade_off_section(answer)] if len(answer.trade_off) > 1 else [])]
    if is_proposed:
        changes = replace(tables.changes_table(answer), title="What changes")
        chapters = [Chapter("The proposal", sections, tables=[changes, *kept])]
    else:
        chapters = [Chapter("The game as it is", sections)]
    if answer.fresh:
        (fresh,) = comparison_document(answer.fresh).chapters
        title = (
            "Before and after on fresh seeds, with side effects" if is_proposed else "The change that was turned down"
        )
        chapters.append(replace(fresh, title=title, tables=() if is_proposed else [*fresh.tables, *kept]))
    if answer.check:
        (check,) = comparison_document(answer.check).chapters
        asked, lead = check.sections[1 : 1 + len(answer.groupings)], " ".join(check_sentences(answer))
        chapters.append(Chapter(f"The check with {answer.check_with}", asked, lead))
    return chapters


def proposal_document(answer: BalanceAnswer) -> Document:
    summary = [" ".join(outcome_sentences(answer))]
    if answer.outcome == PROPOSED and answer.fresh:
        summary += [" ".join(side_effect_sentences(answer.fresh)), check_sentences(answer)[0]]
    if answer.fresh:
        summary.append(SPREAD)
    trials = f", with {answer.found.trials:,} trials" if answer.found else ""
    ranges = [
        f"{tunable.path}: {tunable.values[0]} to {tunable.values[-1]}, from {tunable.start}"
        for tunable in answer.tunables
    ]
    command, *facts = experiment_facts(answer.command, answer.start, METHOD)
    return Document(
        title=f"{answer.start.game.title}: {'a proposal' if answer.outcome == PROPOSED else 'nothing is proposed'}",
        lead=lead_for(
            answer.start, f"From scenario {answer.start.scenario.name}, over {answer.games:,} games{trials}. A game has"
        ),
        warnings=answer.warnings,
        summary=summary,
        chapters=_chapters(answer),
        facts=[command, Fact("What could move", ranges), *facts],
    )
