"""The one training loop. Games are played on the session's workers while the last batch of them is learned from."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.jit.records import Packed, concatenated
from evenkeel.simcore.study.networks import Layers, packed_network
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.session import Session, seed_for
from . import gradients
from .checkpoint import Counts, Leaves
from .experience import Experience, experience_of, shape_rewards
from .tables import has_prior

CHUNKS, CHUNK_SAMPLES = 16, 1500
"""A batch is so many chunks of games, each from one table and with about so many samples."""
STRIDE = 10**9
"""A chunk starts at a random game below this, so that a batch has lineups from all over a table's plan."""
SHAPING_UNTIL = 0.6
STEP_DECISIONS = 1024
WARM_UP_STEPS = 30
MEMORY, MEMORY_STEPS = 0.997, 9
"""The average of the weights keeps this share of itself at each step, and less in the first few."""


@dataclass(frozen=True)
class Schedule:
    """The learning rate and the weight of the entropy bonus each fall in a line, from one figure to the other."""

    rates: tuple[float, float]
    entropies: tuple[float, float]
    traces: tuple[float, float] = 0.85, 0.92
    """These are λ for the policy's advantages and for the value's targets."""
    shaping: float = 0.0
    """A standard deviation of lead in points is at first worth this much reward, and from `SHAPING_UNTIL` on none."""


FROM_SCRATCH = Schedule((2.5e-3, 1e-4), (0.13, 0.02))
UNAIDED = Schedule((2.5e-3, 5e-5), (0.12, 0.005), shaping=0.5)
"""With no heuristic to start from, wins alone may be too rare to learn from, so points count too for a while."""
FURTHER = Schedule((8e-4, 1e-4), (0.06, 0.02))
"""Longer steps would make a trained network forget more than a short training can teach it."""
EXPLORING = Schedule((1.5e-3, 2e-4), (0.25, 0.02), (0.94, 0.95))
"""To find a loophole, a seat must try the moves that it thinks bad, and credit them with what happens much later."""
POLISH = Schedule((4e-4, 3e-5), (0.03, 0.008), (0.94, 0.95))
"""A trained network at varied tables has nothing new to find, and gains most from less noise and less bias."""


def _schedule_for(tables: Sequence[ResolvedStudy], start: Layers, explores: bool) -> Schedule:
    is_aided = has_prior(tables[0].seated_game())
    if not start["hidden_weights"].any():
        return FROM_SCRATCH if is_aided else UNAIDED
    return EXPLORING if explores else POLISH if is_aided and len(tables) > 1 else FURTHER


class SelfPlay:
    def __init__(
        self,
        session: Session,
        tables: Sequence[ResolvedStudy],
        start: Layers,
        counts: Counts,
        saved: Leaves,
        explores: bool,
    ) -> None:
        """`saved` are the `leaves` of an earlier run with these `counts`, if there was one."""
        self._jobs, self.counts = [session.job(table) for table in tables], counts
        self._rng = np.random.default_rng(seed_for(tables[0].seed, "learning", counts.chunks))
        self._widths = len(start["hidden_weights"]), len(start["move_weights"])
        self._schedule = _schedule_for(tables, start, explores)
        self._samples_a_game = [0.0] * len(tables)
        self._pending: list[tuple[int, int, Future[Packed]]] = []
        parts = []
        for _ in range(1 + -(-len(tables) // CHUNKS)):  # A table's first chunk is one game, to find its length.
            self._start_batch(start)
            parts.append(self._finish_batch())
        if not ((samples := concatenated(parts))["move_count"] > 0).any():
            raise InputError(
                "No seat had a choice of moves in the first games, so there is nothing for a bot to learn."
            )
        learner = gradients.new_learner(start, samples, self._rng)
        self._learner = gradients.with_leaves(learner, saved) if saved else learner

    def _start_batch(self, layers: Layers) -> None:
        network = packed_network(layers)
        for _ in range(CHUNKS):
            table, first = self.counts.chunks % len(self._jobs), int(self._rng.integers(STRIDE))
            count = max(1, round(CHUNK_SAMPLES / (self._samples_a_game[table] or CHUNK_SAMPLES)))
            self._pending.append((table, count, self._jobs[table].sample(range(first, first + count), network)))
            self.counts.chunks += 1

    def _finish_batch(self) -> Packed:
        parts = [future.result() for _, _, future in self._pending]
        samples, lengths = concatenated(parts), [len(part) for part in parts]
        samples["game"] += np.repeat(np.arange(len(parts)) * CHUNK_SAMPLES, lengths)
        for (table, count, _), length in zip(self._pending, lengths, strict=True):
            self.counts.games += count
            self._samples_a_game[table] = length / count
        self._pending = []
        return samples

    def layers(self) -> Layers:
        """Return the network that has been learned so far."""
        return gradients.layers_of(self._learner.average, self._learner.scales)

    def leaves(self) -> Leaves:
        return gradients.leaves_of(self._learner)

    def improve(self, share_used: float) -> None:
        """Learn from one batch of games."""
        latest, counts = gradients.layers_of(self._learner.weights, self._learner.scales), self.counts
        if not self._pending:
            self._start_batch(latest)
        samples = self._finish_batch()
        self._start_batch(latest)
        schedule = self._schedule
        rate, entropy = (float(np.interp(share_used, (0, 1), ends)) for ends in (schedule.rates, schedule.entropies))
        if schedule.shaping:
            shape_rewards(samples, schedule.shaping * max(0.0, 1 - share_used / SHAPING_UNTIL))
        for step in zip(*experience_of(samples, self._widths, schedule.traces, STEP_DECISIONS, self._rng), strict=True):
            counts.steps += 1
            warmth, memory = min(1.0, counts.steps / WARM_UP_STEPS), counts.steps / (counts.steps + MEMORY_STEPS)
            self._learner = gradients.improved(
                self._learner, Experience(*step), rate * warmth, entropy, min(MEMORY, memory)
            )

    def close(self) -> None:
        for _, _, future in self._pending:
            future.cancel()
