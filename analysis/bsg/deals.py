"""One scenario of a BSG result set, read a shard at a time as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from evenkeel.simcore.bsg.data.components import Base, Components
from evenkeel.simcore.bsg.decks import base_of
from evenkeel.simcore.bsg.output.columns import CARD_COLUMNS
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.results import ResultSet, shards_of
from evenkeel.simcore.store.rows import GAMES, SEATS

from ..tables.counted_seats import counted_seats
from .batches import LEFT_OUT, Ints, batch_of

LENGTH_EDGES = (4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19, 23, 30)
"""The turns at which a new class of game length starts."""
LENGTHS = len(LENGTH_EDGES) + 1
_NAMES = ["deck", "role", *(f"{column}.list.element" for column in CARD_COLUMNS)]


def length_class(turns: Ints) -> Ints:
    return np.searchsorted(LENGTH_EDGES, turns, side="right")


def codes_of(column: Any, names: Sequence[str]) -> Ints:
    """The place of each value of an Arrow column among the names."""
    parts = [
        pc.index_in(part.dictionary, pa.array(names, pa.string())).fill_null(0).to_numpy()[part.indices.to_numpy()]
        for part in pc.dictionary_encode(column).chunks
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
    batch: Ints
    """`LEFT_OUT` in an unfinished game."""
    rated: Ints
    """The batch of a seat that counts towards its deck's win rate, and otherwise `LEFT_OUT`."""
    counts: NDArray[np.bool_]
    """Whether it would count, had its game finished."""
    deck: Ints
    won: NDArray[np.float64]
    turns: Ints


class Source:
    def __init__(self, results: ResultSet, scenario: int, band: float, comparisons: int) -> None:
        """`band` is a fraction."""
        study = results.manifest.study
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

    def _row_groups(self, games: Sequence[str], seats: Sequence[str]) -> Iterator[tuple[Any, Any]]:
        for shard in shards_of(self.results, self.scenario):
            with pq.ParquetFile(shard.path(self.results.folder, GAMES)) as file:
                table = file.read(["deal", "turns", *games], use_threads=False)
            with pq.ParquetFile(shard.path(self.results.folder, SEATS), read_dictionary=_NAMES) as file:
                first = 0
                for group in range(file.num_row_groups):
                    rows = file.read_row_group(group, ["deck", "role", "win_share", *seats], use_threads=False)
                    yield table.slice(first, len(rows) // self.players), rows
                    first += len(rows) // self.players

    def chunks(self, games: Sequence[str] = (), seats: Sequence[str] = ()) -> Iterator[Chunk]:
        """With these further columns of each table. A deal is never split."""
        held: tuple[Any, ...] = ()
        for tables in self._row_groups(games, seats):
            own, rows = map(pa.concat_tables, zip(held, tables, strict=True)) if held else tables
            deals = own["deal"].to_numpy()
            whole = int(np.searchsorted(deals, deals[-1]))
            held = own.slice(whole), rows.slice(whole * self.players)
            if whole:
                yield self._chunk(own.slice(0, whole), rows.slice(0, whole * self.players))
        yield self._chunk(*held)

    def _chunk(self, games: Any, seats: Any) -> Chunk:
        won = seats["win_share"].to_numpy()
        batch = np.where(np.isnan(won), LEFT_OUT, batch_of(games["deal"].to_numpy()).repeat(self.players))
        counted = self._counted
        counts = (
            pc.is_in(seats[counted.column], pa.array(counted.values)).to_numpy()
            if counted.column
            else np.full(len(won), True)
        )
        turns = games["turns"].to_numpy().repeat(self.players)
        deck = codes_of(seats["deck"], self.decks)
        return Chunk(games, seats, batch, np.where(counts, batch, LEFT_OUT), counts, deck, np.nan_to_num(won), turns)
