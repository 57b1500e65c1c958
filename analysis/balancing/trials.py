"""Plays a search's trials in the real game, through the journal."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from evenkeel.simcore.study.study import Study

from ..session.journal import Arrays
from ..session.session import Session, seed_for
from ..stats.blocks import BLOCKS
from ..tables.counted_seats import counted_seats
from ..tables.group_sums import GroupAccumulator, Grouping, GroupSums, Key
from .constraints import Constraint
from .parameters import Parameter, Point, settings_at, with_settings
from .search import STAGES, TrialRunner
from .trade_off import Option

PIECE_GAMES = 12_000
"""The journal records a trial in pieces of this many games, so a kill loses no more."""
MAX_SHOWN = 8
DECIMALS = 6
"""Sums of split wins are rounded, as their last digits depend on the order in which games arrive."""


@dataclass(frozen=True)
class Rows:
    """Lists what a trial measures: each grouping's groups, as the start had them, and then the constrained measures."""

    groups: Sequence[tuple[Grouping, Sequence[Key]]]
    constraints: Sequence[Constraint]

    @cached_property
    def count(self) -> int:
        return sum(len(keys) for _, keys in self.groups)

    def accumulator(self, study: ResolvedStudy) -> GroupAccumulator:
        groupings = [grouping for grouping, _ in self.groups]
        return GroupAccumulator(partial(counted_seats, study), groupings, [one.measure for one in self.constraints])

    def of(self, accumulator: GroupAccumulator) -> GroupSums:
        parts = [accumulator.rates(grouping).of(keys) for grouping, keys in self.groups]
        parts.append(accumulator.shape.of([(constraint.measure.name,) for constraint in self.constraints]))
        joined = GroupSums.joined(parts)
        return GroupSums(joined.w.round(DECIMALS), joined.n, self.keys)

    @cached_property
    def keys(self) -> list[Key]:
        return [key for _, keys in self.groups for key in keys] + [(one.measure.name,) for one in self.constraints]


class Trials(TrialRunner):
    def __init__(
        self, session: Session, study: Study, tunables: Sequence[Parameter], rows: Rows, seed: int, share: float
    ) -> None:
        """The search may go on until `share` of the budget is spent."""
        self._session, self._study, self._tunables, self._rows = session, study, tunables, rows
        self._seed, self._share = seed, share
        self._resolved: dict[Point, ResolvedStudy] = {}

    def _study_at(self, point: Point) -> ResolvedStudy:
        if point not in self._resolved:
            self._resolved[point] = resolve(with_settings(self._study, settings_at(self._tunables, point)))
        return self._resolved[point]

    def games_left(self) -> int:
        return max(0, int(self._share * self._session.total) - self._session.spent)

    def is_playable(self, point: Point) -> bool:
        def check() -> Arrays:
            try:
                self._study_at(point)
            except InputError:
                return {"playable": False}
            return {"playable": True}

        return bool(self._session.journal.recall(("playable", point), 0, check)["playable"])

    def _piece(self, point: Point, deals: int, games: range) -> Arrays:
        study = self._study_at(point)
        accumulator = self._rows.accumulator(study)
        for seats in self._session.seats(study.model_copy(update={"seed": seed_for(self._seed, deals)}), games):
            accumulator.add(seats)
        sums = self._rows.of(accumulator)
        return {"blocks": [sums.w, sums.n]}

    def play(self, point: Point, deals: int, games: int) -> GroupSums:
        pieces = [range(first, min(games, first + PIECE_GAMES)) for first in range(0, games, PIECE_GAMES)]
        recall, rows = self._session.journal.recall, json.dumps(self._rows.keys, default=str)
        parts = [
            recall((BLOCKS, point, deals, piece, rows), len(piece), partial(self._piece, point, deals, piece))["blocks"]
            for piece in pieces
        ]
        w, n = np.sum(parts, axis=0)
        return GroupSums(w, n, self._rows.keys)

    def show(self, finished: int, best: Option) -> None:
        moves = [f"{path}={value}" for path, value in settings_at(self._tunables, best.point).items()]
        more = [f"and {len(moves) - MAX_SHOWN} more"] if len(moves) > MAX_SHOWN else []
        self._session.note(
            f"Best after round {finished} of {len(STAGES)}, with a spread of about {100 * best.spread:.1f} points: "
            f"{', '.join([*moves[:MAX_SHOWN], *more]) or 'no change'}"
        )
