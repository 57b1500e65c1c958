"""Plays one seat's candidate moves on the same deals as the bot's own choice, and adds up what each gave."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.runner.openings import SIGHTED_GAMES, sightings
from evenkeel.simcore.store.rows import OPENING_MOVES
from evenkeel.simcore.study.openings import moves_in, opening_column, tidy_opening
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.journal import Arrays
from ..session.session import Session
from ..stats.blocks import BLOCKS, BlockSums, block_of
from ..stats.intervals import Floats, Ints
from ..tables.counted_seats import counted_seats

OWN_CHOICE = ""
"""This stands for no forced move."""


def _cells() -> BlockSums:
    return BlockSums.zeros(BLOCKS, 2)


@dataclass
class Tally:
    """Each item's sums have a cell for the wins that are compared against, and one for the wins that are judged."""

    sums: dict[object, BlockSums] = field(default_factory=lambda: defaultdict(_cells))
    whole: Counter[str] = field(default_factory=Counter)
    """A series of moves was made to its end in so many of its games."""
    games: int = 0
    """The seat counted in so many games, whether or not a move was legal in them."""

    def add(self, key: object, blocks: Ints, before: Floats, after: Floats) -> None:
        both, sums = np.isfinite(before + after), self.sums[key]
        for cell, wins in enumerate((before, after)):
            sums.add(sums.place(blocks[both], cell), wins[both])

    def sides(self, keys: Sequence[object]) -> Iterator[BlockSums]:
        for cell in range(2):
            parts = [self.sums[key][cell] for key in keys]
            yield BlockSums(np.column_stack([one.w for one in parts]), np.column_stack([one.n for one in parts]))


@dataclass(frozen=True)
class Trials:
    session: Session
    study: ResolvedStudy
    seat: int
    """Seats are numbered from 0 here."""

    @cached_property
    def hand_reader(self) -> Callable[[Any, int], list[tuple[str, str]]] | None:
        game, components = self.study.seated_game(), self.study.components(0)
        return game.hand_reader(components, game.pack_rules(components))

    def forcing(self, move: str) -> ResolvedStudy:
        """Return the study with this move after any that it already gives the seat."""
        study, column = self.study, opening_column(self.seat)
        if not (moves := [*study.openings.get(self.seat, ()), *moves_in([move])]):
            return study
        own = tidy_opening(study.seated_game(), study.bots, column, moves)
        return study.model_copy(update={"fix": sorted([*(one for one in study.fix if one[0] != column), own])})

    def first_moves(self) -> dict[str, float]:
        """Map each move that is legal at the seat's first free choice to how often the bot makes it."""
        legal, chosen = Counter[str](), Counter[str | None]()
        games: Iterable[int] = range(SIGHTED_GAMES)
        if self.study.has_field:
            seats = self.session.sample(self.study, SIGHTED_GAMES).filter(seat=self.seat + 1)
            games = counted_seats(self.study).of(seats)["game"].to_list()
        seen = sightings(self.study, 0, self.seat, games, self.session.display.compiling, lets_choose=True)
        for sighting, move in seen:
            legal.update(list(dict.fromkeys(sighting.legal.values())))
            chosen[move] += move is not None
        return {move: chosen[move] / chosen.total() for move in legal}

    def _play(self, move: str, games: range) -> Arrays:
        study = self.forcing(move)
        seats = pl.concat(one.filter(seat=self.seat + 1) for one in self._seats(study, games))
        given, moves = (len(one.openings.get(self.seat, ())) for one in (self.study, study))
        made = pl.col(OPENING_MOVES) if moves else pl.lit(0)
        # Whether a series can be finished depends on how it went, so its first move alone decides what counts.
        wins = pl.when(counted_seats(study).test, made >= min(moves, given + 1)).then("win_share").cast(pl.Float32)
        found = seats.select(deals="deal", wins=wins, whole=wins.is_not_null() & (made == moves))
        return {column.name: column.to_numpy() for column in found}

    def _seats(self, study: ResolvedStudy, games: range) -> Iterator[pl.DataFrame]:
        kept = ["deal", "seat", "win_share", OPENING_MOVES, *counted_seats(study).columns]
        return (seats.select(one for one in kept if one in seats) for seats in self.session.seats(study, games))

    def _wins(self, move: str, games: range) -> Arrays:
        """A game has no number if the move was not legal, the seat does not count, or it was not finished."""
        key = self.study.seed, move, games.start, games.stop
        return self.session.journal.recall(key, len(games), partial(self._play, move, games))

    def _read_hands(self, games: range) -> Arrays:
        read, held = self.hand_reader, defaultdict(list)
        seen = sightings(self.study, 0, self.seat, games, self.session.display.compiling)
        for row, (sighting, _) in enumerate(seen):
            for trait in read(sighting.state, self.seat) if read and sighting.legal else ():
                held[trait].append(row)
        return {
            "words": [word for word, _ in held],
            "values": [value for _, value in held],
            "sizes": np.array([len(rows) for rows in held.values()], np.int64),
            "rows": np.array([row for rows in held.values() for row in rows], np.int64),
        }

    def play(self, moves: Sequence[str], games: range, tally: Tally, by_hand: Tally | None) -> None:
        """`by_hand` sets the second of two moves against the first, for each thing that a hand can hold."""
        own = self._wins(OWN_CHOICE, games)
        blocks, played = block_of(own["deals"]), [self._wins(move, games) for move in moves]
        tally.games += int(np.isfinite(own["wins"]).sum())
        for move, forced in zip(moves, played, strict=True):
            tally.add(move, blocks, own["wins"], forced["wins"])
            tally.whole[move] += int((forced["whole"] & np.isfinite(own["wins"])).sum())
        if by_hand is not None:
            key = self.study.seed, None, games.start, games.stop
            hands = self.session.journal.recall(key, 0, partial(self._read_hands, games))
            groups = np.split(hands["rows"], np.cumsum(hands["sizes"]))
            for word, value, rows in zip(hands["words"].tolist(), hands["values"].tolist(), groups, strict=False):
                by_hand.add((word, value), blocks[rows], *(one["wins"][rows] for one in played))
