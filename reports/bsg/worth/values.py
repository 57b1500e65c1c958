"""Reports what cards are worth, as tables, sentences and a report."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg.worth.values import LEANS_CHEAP, LEANS_DEAR, DeckValueAnswer
from evenkeel.analysis.stats.verdicts import HELPS, HURTS, TOO_CHEAP, TOO_DEAR, UNDECIDED

from ...core.document import Chapter, Document, Section, Table
from ...core.dot_chart import effect_chart
from ...core.numbers import CARD_POINTS, RATE, Row
from ...experiments.tables import Formats, table_of
from .charts import CARD_MARKS, VALUE_AXIS, value_against_cost, value_against_observed
from .facts import deck_table, lead_for, worth_facts

MAX_ROWS, MAX_NAMED = 40, 5
SELDOM = 0.1
"""A card is seldom played if that happens in under this share of the games in which it is drawn."""
MIN_DRAWN = 20
MEANING = (
    "A card's value is the points of win rate that one copy adds: what its deck loses on the same deals when every "
    "copy is a blank with the same icon, mystic value and threat, divided by the copies."
)
OBSERVED = "A win rate when drawn also reflects the deck, and the long games in which more cards are drawn."


_FORMATS: Formats = {
    **dict.fromkeys(("value", "low", "high", "all"), CARD_POINTS.text),
    **dict.fromkeys(("drawn", "deck", "played"), RATE.text),
    "copies": lambda copies: f"{round(copies, 1):g}",
}
_HEADINGS = {"all_copies": "all", "when_drawn": "drawn", "deck_win_rate": "deck"}
COLUMNS = {
    "all": "the value of all the copies",
    "drawn": "the observed win rate when the card was drawn",
    "deck": "the win rate of the decks that held it",
    "played": "how often it was played when drawn",
}


def values_table(found: DeckValueAnswer, *, is_open: bool = False) -> Table:
    own = ["copies", "value", "low", "high", "all_copies", "when_drawn"]
    shared = ["cost", "value", "low", "high", "when_drawn", "deck_win_rate"]
    rows = found.cards.select("card", *(own if found.decks == 1 else shared), "played", "verdict")
    return table_of("Values, in points for one copy", rows.rename(_HEADINGS, strict=False), _FORMATS, is_open=is_open)


def column_key(table: Table) -> str:
    return f"Columns: {'; '.join(f'{name} is {text}' for name, text in COLUMNS.items() if name in table.headings)}."


def _figure(row: Row) -> str:
    return f"{row['card']} ({CARD_POINTS.text(row['value'])}, interval {CARD_POINTS.interval(row['low'], row['high'])})"


def _named(rows: pl.DataFrame) -> str:
    names = "; ".join(rows["card"].head(MAX_NAMED))
    return f"{names} and {len(rows) - MAX_NAMED} more" if len(rows) > MAX_NAMED else names


def value_sentences(found: DeckValueAnswer) -> Iterator[str]:
    cards = found.cards.drop_nulls("value")
    if cards.is_empty():
        yield "No game finished, so nothing was measured."
        return
    if found.decks == 1:
        rate, deals = cards.select("deck_win_rate", "n").row(0)
        yield f"Deck {found.setting.decks[0].name} wins {RATE.text(rate)}, in {deals:,} deals."
    elif found.is_pool:
        rate = float(cards["deck_win_rate"].to_numpy().mean())
        yield f"The {found.decks:,} random decks win about {rate:.0%}. Far from an even chance, all values are smaller."
    yield f"The highest value is that of {_figure(cards.row(0, named=True))}."
    yield f"The lowest is that of {_figure(cards.row(-1, named=True))}."
    band = f"by more than {found.band:g} points a copy"
    claims = {
        TOO_CHEAP: f"Too cheap, above the median of their type {band}",
        TOO_DEAR: f"Too dear, below the median of their type {band}",
        LEANS_CHEAP: "Perhaps too cheap, though among so many cards chance may have put a few here",
        LEANS_DEAR: "Perhaps too dear, though among so many cards chance may have put a few here",
        HELPS: f"Better than their blanks {band}",
        HURTS: f"Worse than their blanks {band}",
    }
    for verdict, claim in claims.items():
        if len(
            rows := cards.filter(verdict=verdict).sort("value", descending=verdict in (TOO_CHEAP, LEANS_CHEAP, HELPS))
        ):
            yield f"{claim}: {_named(rows)}."
    if len(
        seldom := cards.filter(pl.col("played") < SELDOM, pl.col("drawn") >= MIN_DRAWN).sort(
            "played", maintain_order=True
        )
    ):
        yield (
            f"The bots play these in under {SELDOM:.0%} of the games in which they draw them, so a low value may be "
            f"the bots' fault: {_named(seldom)}."
        )
    if undecided := len(cards.filter(verdict=UNDECIDED)):
        yield (
            f"{undecided} of {len(cards)} verdicts are undecided, as these games cannot tell whether a value is "
            f"more or less than {found.band:g} points from {'the median of its type' if found.is_pool else 'zero'}. "
            "Four times the games would halve the intervals."
        )


def _sections(found: DeckValueAnswer) -> Iterator[Section]:
    cards, reading = found.cards.drop_nulls("value"), "Each line is a 95% interval."
    if cards.is_empty():
        return
    if found.is_pool:
        yield Section(
            "Value against cost",
            "A value is what is left after paying for the card, so fairly priced cards would lie in the grey band "
            "round the median of their type, whatever they cost. A card far above it is too cheap, and one far below "
            "too dear. A dark bar is the mean at that cost. The highest and lowest cards are named.",
            value_against_cost(cards, found.band),
        )
    if len(cards) > MAX_ROWS:
        reading += (
            f" These are the top and bottom {MAX_ROWS // 2}, and the table has all. Chance helps a card to either "
            "end, so on another seed they would lie nearer the middle."
        )
    ends = pl.concat([cards.head(MAX_ROWS // 2), cards.tail(MAX_ROWS // 2)]).unique("id", maintain_order=True)
    table = values_table(found, is_open=len(cards) <= MAX_ROWS)
    yield Section(
        "The ranking",
        f"{reading} {column_key(table)}",
        effect_chart(ends, "card", "value", VALUE_AXIS, marks=CARD_MARKS),
        [table],
    )
    reading = f"{OBSERVED} The named cards are those that the two measures rank most differently."
    yield Section("Value against the win rate when drawn", reading, value_against_observed(cards))


def values_document(found: DeckValueAnswer) -> Document:
    setting = found.setting
    if found.is_pool:
        subject = "the pool"
        method = f"Cards were measured in {found.decks:,} random decks. An interval allows for how those differ."
    else:
        subject = f"deck {setting.decks[0].name}" if found.decks == 1 else f"{found.decks} decks"
        method = "Every version of a deck played the same deals, and an interval holds for these decks alone."
    lists = [deck_table(named.name, setting.components, named) for named in setting.decks]
    return Document(
        title=f"What the cards of {subject} are worth",
        lead=lead_for(setting, found.games),
        warnings=found.warnings,
        summary=[MEANING, *value_sentences(found)],
        chapters=[
            Chapter("The evidence", list(_sections(found))),
            *([Chapter("Deck lists", tables=lists)] if lists else []),
        ],
        facts=worth_facts(setting, found.command, method),
    )
