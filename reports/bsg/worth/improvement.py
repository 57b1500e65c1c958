"""Presents an improved deck as tables, sentences and a report."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg.worth.checks import CONFIRMED, CONTRADICTED, Check
from evenkeel.analysis.bsg.worth.improve import ImprovementAnswer
from evenkeel.simcore.bsg.decks import deck_list

from ...core.document import Chapter, Document, Section, Table
from ...core.dot_chart import effect_chart
from ...core.numbers import AMOUNT, CHANGE, RATE
from ...experiments.tables import RATE_CHANGES, Formats, table_of
from .charts import CARD_MARKS
from .facts import deck_table, lead_for, worth_facts

SELDOM = 0.25
"""A card is seldom played if that happens in under this share of the games in which it is drawn."""
SWAPS = (
    "The gain is that of all the swaps together; which cut stands beside which addition does not matter. The last "
    "columns are the games in which the old deck drew the cut card, and in how many of those the bot played it or made "
    "it a resource."
)
_USAGE: Formats = {
    "drawn": lambda games: "-" if games is None else f"{games:,}",
    **dict.fromkeys(("played", "resource"), RATE.text),
}
METHOD = (
    "The search tried many swaps at once on shared deals, and took those that won a race against the best deck so far. "
    "The gain comes only from deals that it never saw, each played with the old deck and the new."
)


def swaps_table(found: ImprovementAnswer) -> Table:
    rows = found.swaps.select("copies", "add", "cut", "drawn", "played", resource="made_resource")
    return table_of("Swaps", rows, _USAGE, is_open=True)


def gains_table(found: ImprovementAnswer) -> Table:
    title = "Win rates on fresh deals, with the gain in points"
    return table_of(title, found.gains.drop("seed"), RATE_CHANGES, is_open=True)


def _gain(check: Check) -> str:
    return (
        f"{CHANGE.text(check.difference)} points (interval {CHANGE.interval(check.low, check.high)}), "
        f"from {RATE.text(check.baseline)} to {RATE.text(check.changed)} in {check.n:,} fresh deals"
    )


def _second_opinion(check: Check) -> str:
    if check.verdict == CONFIRMED:
        return f"With {check.bots} bots it gains too: {_gain(check)}."
    if check.verdict == CONTRADICTED:
        return f"With {check.bots} bots it does worse: {_gain(check)}. So the starting deck is kept."
    return (
        f"With {check.bots} bots the change is {_gain(check)}. That cannot tell a gain from a loss, so the gain is not "
        "confirmed for those bots. A larger budget gives them more deals."
    )


def _changes(found: ImprovementAnswer) -> str:
    is_base = pl.col("add_id").is_in(list(found.setting.components.bases))
    copies = int(found.swaps.filter(~is_base)["copies"].sum())
    parts = [f"taking {base} as the base" for base in found.swaps.filter(is_base)["add"]]
    parts += [f"swapping {copies} {'copy' if copies == 1 else 'copies'}"] if copies else []
    text = " and ".join(parts) or "the search's best deck"
    return text[0].upper() + text[1:]


def improvement_sentences(found: ImprovementAnswer) -> Iterator[str]:
    kept = "Nothing was shown to help, so the deck is kept as it is."
    if not found.checks:
        yield f"{kept} No swap beat it in {found.games:,} games; a larger budget can find smaller gains."
        return
    first, *others = found.checks
    if first.verdict != CONFIRMED:
        yield f"{kept} The search's best deck changed the win rate by {_gain(first)}."
        return
    yield f"{_changes(found)} gains {_gain(first)}, with {first.bots} bots."
    yield _second_opinion(others[0]) if others else "No other bot checked the gain."
    if len(seldom := found.swaps.filter(pl.col("played") < SELDOM)["cut"].unique(maintain_order=True)):
        yield (
            f"The bot played these cut cards in under {SELDOM:.0%} of the games in which it drew them: "
            f"{'; '.join(seldom)}. If you get more out of one, keep it with --lock."
        )


def _make_up(found: ImprovementAnswer) -> Table:
    both = deck_list(found.setting.components, [found.setting.decks[0], found.deck]).drop("deck", "base", "legal")
    rows = [
        [column.name.replace("_", " "), *(AMOUNT.text(one) if isinstance(one, float) else str(one) for one in column)]
        for column in both
    ]
    return Table("Make-up", ["measure", "old", "new"], rows, (1, 2))


def improvement_document(found: ImprovementAnswer) -> Document:
    components, sections = found.setting.components, []
    lists = [deck_table("The starting deck", components, found.setting.decks[0])]
    if len(found.swaps):
        sections.append(Section("The swaps", SWAPS, tables=[swaps_table(found)]))
        lists = [deck_table("The new deck", components, found.deck, is_open=True), _make_up(found), *lists]
    if found.checks:
        chart = effect_chart(found.gains, "bots", "difference", "Points of win rate gained", marks=CARD_MARKS)
        reading = f"Each line is a 95% interval. The fresh deals are those of seed {found.checks[0].seed}."
        sections.append(Section("The gain", reading, chart, [gains_table(found)]))
    locked = "; ".join(components.cards[key].name for key in found.locked) or "none"
    limits = f"It could add {found.candidates} different cards. Locked: {locked}."
    return Document(
        title=f"Improving deck {found.deck.name}",
        lead=lead_for(found.setting, found.games),
        warnings=found.warnings,
        summary=list(improvement_sentences(found)),
        chapters=[*([Chapter("The evidence", sections)] if sections else []), Chapter("Deck lists", tables=lists)],
        facts=worth_facts(found.setting, found.command, f"{METHOD} {limits}"),
    )
