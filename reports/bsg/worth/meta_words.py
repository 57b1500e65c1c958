"""Presents a metagame as tables and sentences."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg.worth.checks import AHEAD, BEHIND
from evenkeel.analysis.bsg.worth.meta import NEARLY_ALL, STAPLE, UNPLAYED, MetaAnswer, Settled
from evenkeel.analysis.stats.intervals import CONFIDENCE
from evenkeel.simcore.bsg.decks.names import Names

from ...core.document import Table
from ...core.numbers import RATE
from ...experiments.tables import RATES, Formats, table_of
from ..wording import listed, named

MAX_NAMED = 12
MIN_SHIFT = 1.0
"""A card has moved if its mean copies in the mix changed by this many."""
LUCK = (
    "Each metagame is one search, and two searches differ by luck too. Trust a change that comes again with "
    "another seed."
)
_TITLES = {
    "mix": "The last mix",
    "rounds": "Each round's answer, on fresh deals against the mix before it",
    "rates": "The last mix against the starting decks, on fresh deals",
    "cards": "The share of the mix that holds each card, and its mean copies",
    "matchups": "Matchups",
}
_COPIES = "{:.1f}".format
_FORMATS: Formats = {
    **RATES,
    **dict.fromkeys(("share", "against_mix"), RATE.text),
    **dict.fromkeys(("copies", "before", "after"), _COPIES),
    "in_mix": "{:.0%}".format,
    "file": lambda file: file or "",
}


def meta_table(settled: Settled, name: str, *, is_named: bool = False) -> Table:
    rows = getattr(settled, name)
    if name == "mix":
        rows = rows.select("deck", "base", "share", "low", "high", "in_mix", "against_mix", "file")
    title = f"{_TITLES[name]}{f' ({settled.name})' if is_named else ''}"
    return table_of(title, rows.drop("id", strict=False), _FORMATS)


def shifts(found: MetaAnswer) -> pl.DataFrame:
    """List the cards and bases that moved from the baseline's mix to the scenario's, the greatest gain first."""
    before, after = (
        one.cards.select("id", "card", "type", pl.col("copies").alias(name))
        for one, name in zip(found.settled, ("before", "after"), strict=True)
    )
    both = after.join(before, on="id", how="full", coalesce=True).select(
        *(pl.coalesce(name, f"{name}_right") for name in ("card", "type")), pl.col("before", "after").fill_null(0.0)
    )
    change = pl.col("after") - pl.col("before")
    least = pl.when(type="base").then(MIN_SHIFT / 4).otherwise(MIN_SHIFT)
    return both.filter(change.abs() >= least).sort(-change, "card")


def shifts_table(moved: pl.DataFrame) -> Table:
    return table_of("Mean copies in the mix", moved, _FORMATS)


def _mix(settled: Settled) -> str:
    played = settled.mix.filter(pl.col("share") > 0)
    close = settled.mix.filter(pl.col("share") == 0, pl.col("in_mix") > 1 - CONFIDENCE)["deck"].to_list()
    shares = named(played, "deck", RATE.cell("share"), MAX_NAMED)
    text = f"The last mix has {len(played)} of the {len(settled.mix)} decks: {shares}."
    return f"{text} More games could bring in: {listed(close)}." if close else text


def settling(settled: Settled) -> str:
    last = settled.rounds.row(-1, named=True)
    text = f"The last answer, {last['deck']}, won {RATE.estimate(last)} against the mix before it"
    if last["verdict"] == AHEAD:
        return f"{text}, so the metagame was still moving. More rounds may change the mix."
    return f"{text}, so that round found no sure way to beat it. A larger budget may yet find one."


def standing(settled: Settled) -> Iterator[str]:
    for rates in settled.rates.partition_by("bots", maintain_order=True):
        rates, bots = rates.sort("win_rate", maintain_order=True), rates["bots"][0]
        ahead, behind = rates.filter(verdict=AHEAD), rates.filter(verdict=BEHIND)
        count = "every starting deck" if len(ahead) == len(rates) else f"{len(ahead)} of the starting decks"
        worst = rates.row(0, named=True)
        yield (
            f"With {bots} bots the mix surely beats {count}. It does worst against {worst['against']}, where it wins "
            f"{RATE.estimate(worst)}."
        )
        if len(behind) > 1:
            yield f"It loses to: {named(behind, 'against', RATE.cell('win_rate'))}."


def staples(settled: Settled) -> Iterator[str]:
    cards, decks = settled.cards.filter(pl.col("type") != "base"), (settled.mix["share"] > 0).sum()
    names = cards.filter(decks=STAPLE)["card"].to_list()
    opening = f"In {NEARLY_ALL:.0%} or more of the mix" if decks > 1 else "In the mix's one deck"
    yield f"{opening}: {listed(names, MAX_NAMED) or 'no card'}."
    yield f"In none of its decks: {len(cards.filter(decks=UNPLAYED))} of the {len(cards)} cards."


def changed_cards(found: MetaAnswer) -> Iterator[str]:
    """Say what became of each card and base that the scenario itself changed, added or banned."""
    old, new = (Names(one.setting.components).faces for one in found.settled)
    before, after = (dict(one.cards.select("id", "share").rows()) for one in found.settled)
    fates = [
        f"{face.name}, from {f'{before[key]:.0%}' if key in before else 'absent'} to "
        f"{f'{after[key]:.0%}' if key in after else 'banned'}"
        for key, face in new.items()
        if face != old.get(key) and (key in before or key in after)
    ]
    if fates:
        yield f"The share of the mix that holds a changed card: {listed(fates, MAX_NAMED)}."


def shift_sentences(found: MetaAnswer) -> Iterator[str]:
    yield from changed_cards(found)
    moved = shifts(found)
    gained, lost = moved.filter(pl.col("after") > pl.col("before")), moved.filter(pl.col("after") < pl.col("before"))
    for word, rows in (("more", gained), ("less", lost.reverse())):
        if len(rows):
            cards = named(rows, "card", lambda row: f"{_COPIES(row['before'])} to {_COPIES(row['after'])} copies")
            yield f"Played {word} after the change: {cards}."
    yield LUCK if len(moved) else f"No card's mean copies in the mix moved by {MIN_SHIFT:g} or more."


def meta_sentences(found: MetaAnswer) -> Iterator[str]:
    """A comparison leads with what changed, and then gives each scenario a paragraph."""
    if len(found.settled) == 1:
        (settled,) = found.settled
        yield from (_mix(settled), settling(settled), *standing(settled), *staples(settled))
        return
    yield from shift_sentences(found)
    for settled in reversed(found.settled):
        yield " ".join([f"Scenario {settled.name}.", _mix(settled), settling(settled), *standing(settled)])
