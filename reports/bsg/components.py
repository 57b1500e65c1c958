"""Reports on cards: the win rates that go with them, what becomes of them, and those that are never used."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.bsg.unused import ENOUGH_CHANCES, IDLE_TEXT, NEVER_PLAYED, NO_DECK
from evenkeel.analysis.stats.verdicts import HIGHER, LOWER, SMALL, UNDECIDED
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import base_of, cards_of
from evenkeel.simcore.game.lineup import Lineup

from ..core.document import Panel, Section, Table
from ..core.dot_chart import Series, effect_chart, share_chart
from ..core.numbers import POINTS, RATE
from ..run.sections import Subject
from .charts import card_rates_chart
from .wording import ASSOCIATION, Columns, listed, named, table, too_few

CHARTED = 10
"""A chart shows this many cards from each end of a ranking."""
MAX_ROWS = 700
"""The table of cards by deck stops here, as it would otherwise be most of the page."""
MAX_UNUSED_NAMED = 6
BIAS = (
    f"{ASSOCIATION}. More cards are drawn in a long game, so the rates when drawn lean towards long games and those "
    "when not drawn towards short ones. To test a card, change it in a scenario."
)
_DIFFERENCES: Columns = {
    "Difference": POINTS.cell("difference"),
    "At equal length": POINTS.cell("adjusted"),
    "Verdict": "verdict",
}


def _ends(cards: pl.DataFrame) -> pl.DataFrame:
    return cards if len(cards) <= 2 * CHARTED else cards.head(CHARTED).vstack(cards.tail(CHARTED))


def _clearest(cards: pl.DataFrame) -> pl.DataFrame:
    """Pick cards by the near end of each interval, as the largest estimates tend to be the least sure."""
    best = pl.col("adjusted_low").rank("ordinal", descending=True) <= CHARTED
    worst = pl.col("adjusted_high").rank("ordinal") <= CHARTED
    return cards if len(cards) <= 2 * CHARTED else cards.filter(best | worst)


def _card_findings(known: pl.DataFrame) -> Iterator[str]:
    for verdict, rows, word in ((HIGHER, known, "more"), (LOWER, known.reverse(), "less")):
        if len(flagged := rows.filter(verdict=verdict)):
            cards = named(flagged, "card", POINTS.cell("adjusted"))
            yield f"Decks win {word} when they draw these, in points at equal game length: {cards}."
    counts = {verdict: (known["verdict"] == verdict).sum() for verdict in (SMALL, UNDECIDED)}
    yield f"Of {len(known)} cards, {counts[SMALL]} are within the band and {counts[UNDECIDED]} undecided."
    yield BIAS


def _card_tables(tables: BsgTables, cards: pl.DataFrame, has_decks: bool) -> Iterator[Table]:
    rates: Columns = {
        "In deck": RATE.cell("in_deck"),
        "Opening hand": RATE.cell("opening_hand"),
        "Drawn": RATE.cell("drawn"),
        "Not drawn": RATE.cell("not_drawn"),
    }
    counts: Columns = {"Card": "card", "Seats": "in_deck_n", "Drew it": "drawn_n"}
    yield table("Every card, with 95% intervals", cards, {**counts, **rates, **_DIFFERENCES})
    if has_decks and len(by_deck := tables.cards(by_deck=True).drop_nulls("difference")):
        title = "Every card in each deck"
        if len(by_deck) > MAX_ROWS:
            title = f"Cards in each deck: the {MAX_ROWS} largest differences of {len(by_deck):,}"
            by_deck = by_deck.filter(pl.col("adjusted").abs().rank("ordinal", descending=True) <= MAX_ROWS)
        columns: Columns = {
            "Deck": "deck",
            "Card": "card",
            "Copies": "copies",
            "Drew it": "drawn_n",
            "Drawn": rates["Drawn"],
        }
        yield table(title, by_deck.sort("deck", maintain_order=True), {**columns, **_DIFFERENCES})


def win_rates_section(subject: Subject, tables: BsgTables, cards: pl.DataFrame, has_decks: bool) -> Section:
    title, known = "Cards and winning", cards.drop_nulls("adjusted")
    if known.is_empty():
        return too_few(title, "A card is judged once some dozens of like games have been played with it drawn and not.")
    shown = _clearest(known)
    raw = Series(shown, "difference", "Before allowing for game length", is_reference=True)
    rates = Panel(
        card_rates_chart(shown),
        "The same cards' win rates, and their 95% intervals. They follow the strength of the decks that hold each "
        "card, so compare along a row and not down the chart. The opening hand is the least touched by game length, "
        "though mulligans shape it.",
        "Win rates",
    )
    return Section(
        title=title,
        reading="Each mark is a deck's win rate when it drew the card, less that when it did not, between games of "
        f"equal length, and its line the 95% interval. The chart has the {CHARTED} clearest at each end. A card is "
        "measured against the rest of its deck, so expect some below 0.",
        chart=effect_chart(shown, "card", "adjusted", "Points of win rate when drawn", subject.band, references=[raw]),
        tables=list(_card_tables(tables, cards, has_decks)),
        findings=list(_card_findings(known)),
        panels=[rates],
    )


def played_section(cards: pl.DataFrame, components: Components) -> Section:
    title, cards = "Cards played", cards.drop_nulls("played").sort("played", "card")
    known = cards.filter(pl.col("drawn_n") >= ENOUGH_CHANCES)
    if known.is_empty():
        return too_few(title)
    with_text = {card.name for card in components.cards.values() if card.effect}
    columns: Columns = {
        "Card": "card",
        "Drawn": "drawn_n",
        "Played": RATE.cell("played"),
        "Made a resource": RATE.cell("made_resource"),
        "Text used": lambda row: RATE.estimate(row, "used") if row["card"] in with_text else "-",
    }
    shares = _ends(known).reverse().select("card", share="played", low="played_low", high="played_high")
    return Section(
        title=title,
        reading="Of the games in which a player drew a card, the share in which they played a copy, and its 95% "
        f"interval. The chart has up to {CHARTED} cards from each end, of those drawn at least {ENOUGH_CHANCES} times. "
        "A card that is seldom played may be weak or dear, or may be one that the bots do not understand.",
        chart=share_chart(shares, "card", {}, "Played when drawn"),
        tables=[table("Every card that was drawn, with 95% intervals", cards, columns)],
        findings=[f"Least played when drawn: {named(known.head(3), 'card', RATE.cell('played'))}."],
    )


def unused_section(tables: BsgTables, components: Components, games: int) -> Section:
    unused, findings = tables.unused(), []
    idle, absent = unused.filter(pl.col("reason") != NO_DECK), unused.filter(reason=NO_DECK)
    for reason, words in (
        (NEVER_PLAYED, "Drawn but never played"),
        (IDLE_TEXT, "In play, but their text never did anything"),
    ):
        if names := idle.filter(reason=reason)["name"].to_list():
            findings.append(f"{words}: {listed(names, MAX_UNUSED_NAMED)}.")
    if not findings and games >= ENOUGH_CHANCES:
        findings.append(f"Every card and base that had {ENOUGH_CHANCES} chances was played, and its text used.")
    cards, bases = (len(absent.filter(kind=kind)) for kind in ("card", "base"))
    findings.append(
        f"In no deck, and so untested: {cards} of the {len(components.cards)} cards, and {bases} of the "
        f"{len(components.bases)} bases."
    )
    columns: Columns = {"Name": "name", "Kind": "kind"}
    bound: Columns = {"Chances": "chances", "True rate, at most": lambda row: f"{100 * row['high']:.2g}%"}
    numbers = [table("Never used", idle, columns | {"How": "reason"} | bound), table("In no deck", absent, columns)]
    return Section(
        title="Content never used",
        reading="The games say nothing of how strong these are. A card that is never played may be useless in its "
        "deck, or the bots may not see its use. Text may wait for something that these decks never do.",
        tables=[found for found in numbers if found.rows],
        findings=findings,
    )


def lists_section(components: Components, lineup: Lineup) -> Section:
    """List the decks, so that a reader can see what was played, whatever has become of their files."""
    total, tables = sum(weight for _, weight in lineup.field), []
    for name in lineup.lists:
        deck = components.decks[name]
        rows = [[key, components.cards[key].name, str(copies)] for key, copies in cards_of(deck).items()]
        title = f"{name}: {components.bases[base_of(deck)].name} and {sum(cards_of(deck).values())} cards"
        tables.append(Table(title, ["Id", "Card", "Copies"], rows, range(2, 3)))
    count = len(lineup.contenders)
    if lineup.field:
        field = "; ".join(f"{name} ({RATE.text(weight / total)})" for name, weight in lineup.field)
        findings = [f"{'One deck meets' if count == 1 else f'{count} decks meet'} this field: {field}."]
    else:
        findings = [f"A mirror match of {lineup.contenders[0]}." if count == 1 else f"A round robin of {count} decks."]
    findings += [f"The {bot} bot always plays {name}." for name, bot in lineup.pilots.items()]
    return Section("Deck lists", "The decks as they were played in this scenario.", tables=tables, findings=findings)
