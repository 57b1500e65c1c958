"""One scenario of a BSG result set, read a shard at a time as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from evenkeel.simcore.bsg.data.components import Base, Components
from evenkeel.simcore.bsg.decks import base_of
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.deals import add_up, array_of, read_deals
from evenkeel.simcore.store.results import ResultSet

from ..stats.blocks import FEW_BLOCKS, BlockSums, block_of
from ..stats.intervals import Ints
from ..tables.counted_seats import counted_seats

LENGTH_EDGES = (4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19, 23, 30)
"""The turns at which a new class of game length starts."""
LENGTHS = len(LENGTH_EDGES) + 1
GAMES_AT_ONCE = 12_000
LEFT_OUT = FEW_BLOCKS
"""A row that is not to be counted goes into this block, which comes after the others."""


def new_sums(*cells: int) -> BlockSums:
    return BlockSums.zeros(LEFT_OUT + 1, *cells)


def length_class(turns: Ints) -> Ints:
    return np.searchsorted(LENGTH_EDGES, turns, side="right")


def codes_of(column: Any, names: Sequence[str]) -> Ints:
    """The place of each value of an Arrow column among the names."""
    places = {name: place for place, name in enumerate(names)}
    parts = [
        np.array([places.get(name, 0) for name in part.dictionary.to_pylist()], np.int64).take(array_of(part.indices))
        for part in pc.dictionary_encode(column).chunks
        if len(part)
    ]
    return np.concatenate([np.zeros(0, np.int64), *parts])


def lengths_of(lists: Any) -> Ints:
    return np.asarray(pc.list_value_length(lists).to_numpy(), np.int64)


def items_of(lists: Any) -> tuple[Ints, Ints, Ints]:
    """The row, the place in its list, and the value of every item of a column of lists of numbers."""
    lengths = lengths_of(lists)
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return rows, np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows], pc.list_flatten(lists).to_numpy()


@dataclass(frozen=True)
class Chunk:
    """Consecutive games. The arrays have a value for each seat, and a game's seats are next to each other."""

    games: Any
    seats: Any
    block: Ints
    """`LEFT_OUT` in an unfinished game."""
    rated: Ints
    """The block of a seat that counts towards its deck's win rate, and otherwise `LEFT_OUT`."""
    counts: NDArray[np.bool_]
    """Whether it would count, had its game finished."""
    deck: Ints
    won: NDArray[np.float64]
    turns: Ints


class Accumulator(Protocol):
    columns: Sequence[str]
    """It needs these further columns, of either table."""

    def add(self, chunk: Chunk) -> None: ...


class Source:
    def __init__(self, results: ResultSet, scenario: int, band: float, comparisons: int) -> None:
        """`band` is a fraction."""
        study = results.study
        components = study.components(scenario)
        if not isinstance(components, Components) or study.lineup is None:
            raise InputError(f"{results.folder} holds games of {study.game}. These tables need a run of bsg.")
        if not results.manifest.games_stored(scenario):
            raise InputError(
                f"{results.folder} holds no games of scenario {results.scenarios[scenario]} yet. "
                f"Run `{results.command}` into it to play them."
            )
        self.results, self.scenario, self.band, self.comparisons = results, scenario, band, comparisons
        self.components, self.lineup, self.players = components, study.lineup, study.players
        self.decks, self._counted = list(study.lineup.lists), counted_seats(study, ["deck"])
        self.games_in_deal = len(study.lineup.contenders) if study.lineup.field else 1
        self.rated_in_deal = self.games_in_deal if study.lineup.field else self.players
        """The most seats of one deal that count towards the decks' rates."""

    @cached_property
    def bases(self) -> dict[str, Base]:
        """By the name of the deck."""
        return {deck: self.components.bases[base_of(self.components.decks[deck])] for deck in self.decks}

    def one_pass(self, *accumulators: Accumulator) -> None:
        wanted = ["deck", "role", "turns", "win_share", *(column for one in accumulators for column in one.columns)]
        chunks = starmap(self._chunk, read_deals(self.results, self.scenario, wanted, GAMES_AT_ONCE))
        add_up(chunks, [accumulator.add for accumulator in accumulators])

    def _chunk(self, games: Any, seats: Any) -> Chunk:
        won = seats["win_share"].to_numpy()
        block = np.where(np.isnan(won), LEFT_OUT, block_of(games["deal"].to_numpy(), FEW_BLOCKS).repeat(self.players))
        counted = self._counted
        counts = (
            pc.is_in(seats[counted.column], pa.array(counted.values)).to_numpy()
            if counted.column
            else np.full(len(won), True)
        )
        turns = games["turns"].to_numpy().repeat(self.players)
        deck = codes_of(seats["deck"], self.decks)
        return Chunk(games, seats, block, np.where(counts, block, LEFT_OUT), counts, deck, np.nan_to_num(won), turns)
