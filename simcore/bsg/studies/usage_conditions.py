"""Conditions on the stored rows that tell whether a seat used what a scenario changed."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from ..data.components import Card, Components
from ..decks.model import base_of, cards_of
from .blanks import NEVER_PLAYED

_FROM_THE_DECK = {"mystic", "cylon_threat", "red_effect"}
"""These values count when the card is turned up, which no column records."""
_FROM_THE_HAND = {"cost", "resource", "type"}
"""These values decide whether the card is played at all."""


def _listed(card: Card, *columns: str) -> pl.Expr:
    return pl.any_horizontal(pl.col(column).list.contains(pl.lit(card.name)) for column in columns)


def _usage_condition(old: Card | None, card: Card) -> pl.Expr:
    changed = {field for field, value in card if old and value != getattr(old, field)}
    if changed & _FROM_THE_DECK:
        return _listed(card, "cards_in_deck")
    if changed & _FROM_THE_HAND or card.effect == NEVER_PLAYED:
        return _listed(card, "cards_drawn")
    return _listed(card, "cards_played", "cards_used")


def usage_conditions(before: Components, after: Components) -> dict[str, pl.Expr]:
    """For each base or card that is new, changed, or newly in a deck: whether a seat of `after` brought it into play.

    What is banned has no entry, but its replacement has.
    """
    brought_in = {
        key
        for name, deck in after.decks.items()
        for key in {base_of(deck), *cards_of(deck)}
        if key not in (base_of(old := before.decks.get(name, deck)), *cards_of(old))
    }
    found = {
        base.name: pl.col("base") == pl.lit(base.name)
        for key, base in after.bases.items()
        if (key in brought_in or base != before.bases.get(key)) and not after.is_banned(key)
    }
    return found | {
        card.name: _usage_condition(before.cards.get(key), card)
        for key, card in after.cards.items()
        if (key in brought_in or card != before.cards.get(key)) and not after.is_banned(key)
    }


def replacements(baseline: Components, components: Components, played: Sequence[str]) -> dict[str, dict[str, str]]:
    """Pair each base with the one that had exactly its decks in the baseline, as a renamed base does."""

    def by_decks(source: Components) -> dict[tuple[str, ...], str]:
        decks = defaultdict[str, list[str]](list)
        for name in played:
            if base := source.bases.get(base_of(source.decks[name])):
                decks[base.name].append(name)
        return {tuple(names): base for base, names in decks.items()}

    before = by_decks(baseline)
    bases = {base: before[decks] for decks, base in by_decks(components).items() if before.get(decks, base) != base}
    return {"base": bases, "opponent_base": bases} if bases else {}
