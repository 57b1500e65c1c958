"""Cards by the measures that 17Lands uses, and by what becomes of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
import pyarrow.compute as pc

from evenkeel.simcore.bsg.decks import cards_of
from evenkeel.simcore.bsg.output.columns import CARD_COLUMNS

from ..stats.blocks import BlockSums
from ..stats.intervals import Ints
from ..stats.paired import stratified_differences
from ..stats.verdicts import GAP
from ..tables.columns import beside, difference_columns, share_columns, verdict_column
from .deals import LENGTHS, Chunk, Source, codes_of, length_class, lengths_of, new_sums

_FATES = {"played": "cards_played", "made_resource": "cards_made_resource", "used": "cards_used"}


class Cards:
    """A slot is one card of one deck. Every sum is by slot, so a card can be compared within each deck that has it."""

    def __init__(self, source: Source) -> None:
        self._source, components = source, source.components
        copies: Counter[tuple[int, str]] = Counter()
        for number, deck in enumerate(source.decks):
            for key, count in cards_of(components.decks[deck]).items():
                copies[number, components.cards[key].name] += count
        self._names = sorted({name for _, name in copies})
        self._copies = list(copies.values())
        self._deck = np.array([deck for deck, _ in copies], np.int64)
        self._card = np.array([self._names.index(name) for _, name in copies], np.int64)
        self._slots = np.zeros((len(source.decks), len(self._names)), np.int64)
        self._slots[self._deck, self._card] = np.arange(len(copies))

        self._seats, self._drawn = new_sums(len(source.decks), LENGTHS), new_sums(len(copies), LENGTHS)
        self._opening = new_sums(len(copies))
        self._fates = {fate: new_sums(len(copies)) for fate in _FATES}
        """`n` counts the seats where a card met this fate, and `w` those of them that had drawn it."""
        self.columns: Sequence[str] = ["eliminated_turn", *CARD_COLUMNS]

    def _listed(self, chunk: Chunk, column: str) -> tuple[Ints, Ints]:
        """The row and the slot of each card in a column's lists."""
        rows = np.repeat(np.arange(len(chunk.deck)), lengths_of(chunk.seats[column]))
        cards = codes_of(pc.list_flatten(chunk.seats[column]), self._names)
        return rows, self._slots.ravel()[(chunk.deck * len(self._names))[rows] + cards]

    def add(self, chunk: Chunk) -> None:
        eliminated = chunk.seats["eliminated_turn"].fill_null(0).to_numpy()
        length = length_class(np.where(eliminated > 0, eliminated, chunk.turns))  # the turns in which it could draw
        self._seats.add(self._seats.place(chunk.rated, chunk.deck, length), chunk.won)
        by_slot = self._opening.place(chunk.rated, 0)
        rows, slots = self._listed(chunk, "cards_in_opening_hand")
        self._opening.add(by_slot[rows] + slots, chunk.won[rows])
        rows, slots = self._listed(chunk, "cards_drawn")
        self._drawn.add(self._drawn.place(chunk.rated, 0, length)[rows] + slots * LENGTHS, chunk.won[rows])

        width = np.bincount(self._deck).max(initial=1)
        starts = np.arange(len(chunk.deck)) * width - np.searchsorted(self._deck, chunk.deck)
        was_drawn = np.zeros(len(chunk.deck) * width, np.bool_)
        was_drawn[starts[rows] + slots] = True
        for fate, column in _FATES.items():
            rows, slots = self._listed(chunk, column)
            self._fates[fate].add(by_slot[rows] + slots, was_drawn[starts[rows] + slots])

    def measures(self, by_deck: bool) -> pl.DataFrame:
        source, groups = self._source, np.arange(len(self._card)) if by_deck else self._card
        columns: dict[str, Any]
        if by_deck:
            decks, cards = [source.decks[deck] for deck in self._deck], [self._names[card] for card in self._card]
            columns = {"deck": decks, "card": cards, "copies": self._copies}
        else:
            is_rated = np.isin(source.decks, source.lineup.contenders)[self._deck]
            columns = {"card": self._names, "decks": np.bincount(self._card, is_rated).astype(np.int64)}
        held, drawn = self._seats.counted()[self._deck], self._drawn.counted()
        missed = held - drawn
        rates = {"in_deck": held.over(1), "opening_hand": self._opening.counted()}
        rates |= {"drawn": drawn.over(1), "not_drawn": missed.over(1)}
        rates |= {fate: BlockSums(sums.counted().w, rates["drawn"].n) for fate, sums in self._fates.items()}
        for name, sums in rates.items():
            columns |= beside(
                share_columns(sums.pooled(groups).clustered(source.rated_in_deal), name), with_n=name not in _FATES
            )
        adjusted = stratified_differences(drawn, missed, groups.repeat(LENGTHS))
        columns |= beside(difference_columns(stratified_differences(rates["drawn"], rates["not_drawn"], groups)))
        columns |= beside(difference_columns(adjusted, "adjusted"))
        table = (
            pl.DataFrame(columns)
            .with_columns(verdict_column(adjusted, source.band, GAP))
            .filter(pl.col("in_deck_n") > 0)
        )
        return table.sort("adjusted", descending=True, nulls_last=True, maintain_order=True)

    def counts(self) -> pl.DataFrame:
        """How many seats drew each card, and gave it each fate. The field and unfinished games count too."""
        totals = {"drawn": self._drawn.over(1), **self._fates}
        counts = {name: np.bincount(self._card, sums.n.sum(axis=0)).astype(np.int64) for name, sums in totals.items()}
        return pl.DataFrame({"card": self._names, **counts})
