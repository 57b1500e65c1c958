"""Writes the report of a metagame."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from evenkeel.analysis.bsg.worth.meta import UNPLAYED, MetaAnswer, Settled
from evenkeel.analysis.bsg.worth.metagame import EVEN

from ...core.charts import heat_map
from ...core.document import Chapter, Document, Section
from ...core.dot_chart import Plot, Series, dot_chart
from ...core.numbers import AMOUNT, RATE
from ...core.style import COOL, INK, Chart
from ...experiments.tables import table_of
from ..ratings import mix_section
from .charts import opponents_chart, rates_chart
from .facts import deck_table, lead_for, worth_facts
from .meta_words import meta_sentences, meta_table, settling, shifts, shifts_table, standing, staples

MAX_ROWS = 40
METHOD = (
    "Each round built the best answer to the equilibrium mix so far, and added it to the matchup table. The search, "
    "the table and the checks played different deals. The intervals allow for the luck of the games, but not for "
    "better decks that the search missed."
)


def _exact(table: pl.DataFrame, value: str) -> pl.DataFrame:
    """These figures are counted from deck lists, so they are drawn without an interval."""
    return table.with_columns(low=pl.col(value), high=pl.col(value))


def _cards_section(settled: Settled) -> Section:
    played, unplayed = settled.cards.filter(pl.col("decks") != UNPLAYED), settled.cards.filter(decks=UNPLAYED)
    shown = played.head(MAX_ROWS)
    plots = (
        Plot([Series(_exact(shown, name), name)], unit, caption, figures=list(map(text, shown[name])), has_bars=True)
        for name, unit, caption, text in (
            ("share", RATE, "Share of the mix", "{:.0%}".format),
            ("copies", AMOUNT, "Mean copies", "{:.1f}".format),
        )
    )
    return Section(
        "Cards",
        "The bars are the share of the mix that holds a card or base, and its mean copies. A card in no deck need not "
        "be weak: it may need resources that the mix lacks."
        + (
            f" These are the first {len(shown)}, and the table has all {len(played)}." if len(played) > MAX_ROWS else ""
        ),
        dot_chart(shown["card"], *plots),
        [
            meta_table(replace(settled, cards=played), "cards"),
            table_of("In none of the mix's decks", unplayed.select("card", "type"), {}),
        ],
        list(staples(settled)),
    )


def _sections(settled: Settled) -> Iterator[Section]:
    if len(settled.mix) > 1:
        yield mix_section(settled.mix)
    names = [f"{number}: {deck}" for number, deck in settled.rounds.select("round", "deck").rows()]
    yield Section(
        "Has it settled?",
        "Each mark is a round's answer against the mix that it was built to beat, with its 95% interval. They fall "
        "to an even chance, or below it, as the metagame settles.",
        rates_chart(names, settled.rounds, "Win rate against the mix before it", EVEN),
        [meta_table(settled, "rounds")],
        [settling(settled)],
    )
    yield _cards_section(settled)
    yield Section(
        "Against the starting decks",
        "Each mark is the last mix's win rate on fresh deals, with its 95% interval.",
        opponents_chart(settled.rates, "The mix's win rate", EVEN),
        [meta_table(settled, "rates")],
        list(standing(settled)),
    )
    if len(settled.matchups):
        yield Section(
            "Matchups",
            "Each cell is the win rate of the row's deck against the column's. Orange is above an even chance, and "
            "blue below. The table has the intervals.",
            heat_map(settled.matchups.with_columns(fair=EVEN), "deck", "opponent", {}, 0),
            [meta_table(settled, "matchups")],
        )


def _shift_chart(moved: pl.DataFrame) -> Chart:
    ends = moved if len(moved) <= MAX_ROWS else pl.concat([moved.head(MAX_ROWS // 2), moved.tail(MAX_ROWS // 2)])
    series = [
        Series(_exact(ends, "after"), "after", "With the scenario", (COOL, "o")),
        Series(ends, "before", "Baseline", (INK, "o"), is_reference=True),
    ]
    return dot_chart(ends["card"], Plot(series, AMOUNT, "Mean copies in the mix"))


def _chapters(found: MetaAnswer) -> Iterator[Chapter]:
    is_comparison = len(found.settled) > 1
    if is_comparison and len(moved := shifts(found)):
        reading = (
            "These are the cards and bases that moved most. A deck has one base, so a base's copies are its share."
        )
        section = Section("Cards that moved", reading, _shift_chart(moved), [shifts_table(moved)])
        yield Chapter("After players rebuild", [section])
    for settled in reversed(found.settled):
        yield Chapter(f"Scenario {settled.name}" if is_comparison else "The evidence", list(_sections(settled)))
    lists = [
        deck_table(f"{named.name} ({one.name})" if is_comparison else named.name, one.setting.components, named)
        for one in reversed(found.settled)
        for named in one.decks
        if named.name in one.mix.filter(pl.col("share") > 0)["deck"]
    ]
    yield Chapter("The decks of the mix", tables=lists)


def meta_document(found: MetaAnswer) -> Document:
    return Document(
        title="What the metagame settles to",
        lead=lead_for(found.setting, found.games),
        warnings=found.warnings,
        summary=list(meta_sentences(found)),
        chapters=list(_chapters(found)),
        facts=worth_facts(found.setting, found.command, METHOD),
    )
