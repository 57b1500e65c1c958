"""The one training loop. Games are played on the session's workers while the last batch of them is learned from."""

import os
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from evenkeel.simcore.jit.records import Packed, concatenated
from evenkeel.simcore.network.records import GAME_OVER
from evenkeel.simcore.study.networks import Layers, packed_network
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.session import Session
from . import gradients
from .experience import Experience, experience_of

E = lambda k, v: float(os.environ.get(k, v))
CHUNKS = 16
CHUNK_SAMPLES = int(E("CS", 1500))
"""A batch is so many chunks of games, each from one table and with about so many samples."""
STRIDE = 7919 * 5040
"""Chunks start this many games apart, so that a batch has lineups from all over a table's plan."""
BATCH = int(E("B", 1024))
TRACES = E("LP", 0.85), E("LV", 0.92)
RATE, ENTROPY = E("LR", 2e-3), E("ENT", 0.02)
LAST_SHARE = 0.1
"""The learning rate and the entropy bonus fall in a line to this share of what they start at."""
WARM_UP_STEPS = 30
MEMORY = 0.995


class SelfPlay:
    def __init__(self, session: Session, tables: Sequence[ResolvedStudy], start: Layers, seed: int) -> None:
        self._jobs, self._rng = [session.job(table) for table in tables], np.random.default_rng(seed)
        self._widths = len(start["hidden_weights"]), len(start["move_weights"])
        self._samples_a_game = [float(CHUNK_SAMPLES)] * len(tables)
        self._pending: list[tuple[int, int, Future[Packed]]] = []
        self.games = self.steps = self.chunks = 0
        for _ in range(2):  # the first batch only finds how long the games are
            self._start_batch(start)
            samples = self._finish_batch()
        self.learner = gradients.new_learner(start, samples, self._rng)

    def _start_batch(self, layers: Layers) -> None:
        network = packed_network(layers)
        for _ in range(CHUNKS):
            table, self.chunks = self.chunks % len(self._jobs), self.chunks + 1
            count = max(1, round(CHUNK_SAMPLES / self._samples_a_game[table]))
            first = self.chunks * CHUNK_SAMPLES + int(self._rng.integers(STRIDE))
            self._pending.append((table, count, self._jobs[table].sample(range(first, first + count), network)))

    def _finish_batch(self) -> Packed:
        pending, self._pending = self._pending, []
        parts = [future.result() for _, _, future in pending]
        samples, lengths = concatenated(parts), [len(part) for part in parts]
        samples["game"] += np.repeat(np.arange(len(parts)) * CHUNK_SAMPLES, lengths)
        for (table, count, _), length in zip(pending, lengths, strict=True):
            self.games += count
            self._samples_a_game[table] = max(1.0, (self._samples_a_game[table] + 3 * length / count) / 4)
        return samples

    def layers(self) -> Layers:
        """Return the network that has been learned so far."""
        return gradients.layers_of(self.learner.average, self.learner.scales)

    def improve(self, share_used: float) -> None:
        """Learn from one batch of games."""
        latest = gradients.layers_of(self.learner.weights, self.learner.scales)
        if not self._pending:
            self._start_batch(latest)
        samples = self._finish_batch()
        self._start_batch(latest)
        left, stats = 1 - (1 - LAST_SHARE) * min(1.0, share_used), []
        for step in zip(*experience_of(samples, self._widths, TRACES, BATCH, self._rng), strict=True):
            self.steps += 1
            rate, memory = RATE * left * min(1.0, self.steps / WARM_UP_STEPS), min(MEMORY, self.steps / (self.steps + 9))
            self.learner, st = gradients.improved(self.learner, Experience(*step), rate, ENTROPY * left, memory)
            stats.append(st)
        self.stats = np.mean(stats, axis=0), len(stats)

    def close(self) -> None:
        for _, _, future in self._pending:
            future.cancel()
