"""What becomes of the cards that are drawn, and the decks that hold them."""

from evenkeel.analysis.shares import overlaps
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import base_of, cards_of
from evenkeel.simcore.study.lineup import Lineup
from evenkeel.simcore.study.results import whole_deals

from ..charts import interval_text, percent, share_chart
from ..sections import MOST_NAMED, TOO_FEW_GAMES, Section, Subject, Table
from .shape import share_text

CHARTED = 10
"""Cards at each end of the ranking."""
ENOUGH_DRAWS = 30
_FATES = ("cards_played", "cards_made_resource")


def cards_section(subject: Subject, components: Components) -> Section:
    title, names = "Cards played", list(dict.fromkeys(card.name for card in components.cards.values()))
    seats = whole_deals(subject.results, subject.scenario, ["cards_drawn", *_FATES])
    played, spent = overlaps(seats, "cards_drawn", _FATES, names).values()
    cards = played.join(spent, on="name", suffix="_spent").drop_nulls("share").sort("share", "name")
    rows = [
        [
            row["name"],
            f"{row['n']:,}",
            percent(row["share"]),
            interval_text(row["low"], row["high"]),
            percent(row["share_spent"]),
            interval_text(row["low_spent"], row["high_spent"]),
        ]
        for row in cards.iter_rows(named=True)
    ]
    headings = ["Card", "Drawn", "Played", "95% interval", "Made a resource", "95% interval"]
    tables = [Table("Every card that was drawn", headings, rows, range(1, len(headings)))]
    known = cards.filter(cards["n"] >= ENOUGH_DRAWS)
    if known.is_empty():
        return Section(title, TOO_FEW_GAMES, tables=tables, findings=[TOO_FEW_GAMES])
    least = [f"{row['name']}, {share_text(row)}" for row in known.head(MOST_NAMED).iter_rows(named=True)]
    never = known.filter(share=0).height
    ends = known if len(known) <= 2 * CHARTED else known.head(CHARTED).vstack(known.tail(CHARTED))
    return Section(
        title=title,
        reading="Of the games in which a player drew a card, the share in which they played a copy, and its 95% "
        f"interval. The chart has up to {CHARTED} cards from each end, of those drawn at least {ENOUGH_DRAWS} times. A "
        "card that is seldom played may be weak or dear, or may be one that the bots do not understand.",
        chart=share_chart(ends.reverse(), "name", {}, "Played when drawn"),
        tables=tables,
        findings=[
            f"Least played when drawn: {'; '.join(least)}.",
            f"Never played: {never} of the {len(known)} cards that were drawn at least {ENOUGH_DRAWS} times.",
        ],
    )


def lists_section(components: Components, lineup: Lineup) -> Section:
    """So that a reader can see what was played, whatever has become of the deck files."""
    total, tables = sum(weight for _, weight in lineup.field), []
    for name in lineup.lists:
        deck = components.decks[name]
        rows = [[key, components.cards[key].name, str(copies)] for key, copies in cards_of(deck).items()]
        title = f"{name}: {components.bases[base_of(deck)].name} and {sum(cards_of(deck).values())} cards"
        tables.append(Table(title, ["Id", "Card", "Copies"], rows, range(2, 3)))
    count = len(lineup.contenders)
    if lineup.field:
        field = "; ".join(f"{name} ({percent(weight / total)})" for name, weight in lineup.field)
        findings = [f"{'One deck meets' if count == 1 else f'{count} decks meet'} this field: {field}."]
    else:
        findings = [f"A mirror match of {lineup.contenders[0]}." if count == 1 else f"A round robin of {count} decks."]
    findings += [f"The {bot} bot always plays {name}." for name, bot in lineup.pilots.items()]
    return Section("Deck lists", "The decks as they were played in this scenario.", tables=tables, findings=findings)
