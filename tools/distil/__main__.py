"""Trains the student by which Barrage's `heuristic` plays, and writes it to FILE as it goes.

    .venv/bin/python -m tools.distil FILE IMITATING_MINUTES PRACTISING_MINUTES

First the student imitates `expert` in the positions that its own play reaches (DAgger; Ross, Gordon and Bagnell, 2011).
Then it practises, with `expert`'s value as the critic. Half of its games are at varied tables.
"""

import sys
import time
from collections import deque
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from evenkeel.analysis.learning.experience import advantages_of
from evenkeel.simcore.barrage.bots.action_kinds import Action
from evenkeel.simcore.barrage.bots.search_support import NETWORK_SUPPORT
from evenkeel.simcore.barrage.bots.student.records import Gate
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.files.atomic_write import write_whole
from evenkeel.simcore.jit.compiler import compile_entry
from evenkeel.simcore.jit.records import Packed, blanks, concatenated, pack
from evenkeel.simcore.network.student import GATES, Student
from evenkeel.simcore.study.bots import EXPERT, find_bot, kernel_bot, kernel_network
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.students import packed_student, student_file
from evenkeel.simcore.study.study import Study

from .batches import batches
from .learning import OPTIMISER, improved, layers_of, new_student
from .playing import GAME_OPTIONS, GAME_ROWS, Labelled, Row, Table, play

VARIED_TABLES = 100
LARGE_CHANGES: dict[str, tuple[Any, ...]] = {
    "start.engineers": (9, 16),
    "start.credits": (0, 16),
    "contracts.green.*.reward.vp": (6, 10),
    "contracts.yellow.*.reward.vp": (0, 12),
    "contracts.red.*.reward.vp": (0, 16),
    "contracts.green.*.reward.credits": (5,),
    "contracts.yellow.*.reward.machines": (2,),
    "actions.spaces.*.fee": (0, 2),
    "actions.spaces.shop_both_L.effect.excavators": (3,),
    "construction.elevation_mixers.*": (1, 5),
    "game.wheel_segments": (5, 7),
    "tiles.bonus.*.vp": (1, 7),
    "final_scoring.objective_vp": ([30, 20, 10],),
}
"""Two thirds of the varied tables have one of these as well."""
CHUNKS, CHUNK_ROWS, ROW_OPTIONS = 12, 5000, 24
"""Each round plays so many chunks, each at one table."""
FIRST_CHUNKS = 120
"""The inputs' means and spreads are those of so many chunks."""
IMITATED_ROUNDS, TEACHER_SHARE = 4, 0.2
"""The student imitates the decisions of this many rounds, in which `expert` made this share of the moves."""
RATES, PASSES = {True: 6e-3, False: 2e-3}, {True: 0.75, False: 1.5}
WARM_UP_STEPS, LAST_RATE, TRACE = 30, 0.02, 0.85
MARGINS = np.full(GATES, 0.2)
MARGINS[[Action.PATENTS, Action.CONDUITS, Action.POWERHOUSES, Gate.COPIES]] = 0.6, 1.0, 1.5, 1.1
"""A gate opens within this of the highest. The worth of these four depends most on what is on offer."""
WIDENINGS = 0.2, 1.4
"""In training the margins are wider by an amount in this range, so that a shut gate may prove itself."""


def _widely_varied(draw: Random) -> dict[str, Any]:
    settings = BARRAGE.variation(draw)
    settings["set"] |= {
        path: draw.choice(LARGE_CHANGES[path]) for path in draw.sample(list(LARGE_CHANGES), draw.choice((0, 1, 1)))
    }
    return settings


class Trainer:
    def __init__(self) -> None:
        self._play, self._rng = compile_entry(play, "distil", False, lambda done, total: None), np.random.default_rng(1)
        expert, draw = find_bot(BARRAGE, EXPERT), Random(1)
        network = kernel_network(BARRAGE, expert)
        assert network is not None
        self._teacher = pack(kernel_bot(BARRAGE, expert)[1])[0], network[0]
        self._tables = [self._table({})] * VARIED_TABLES + [
            self._table(_widely_varied(draw)) for _ in range(VARIED_TABLES)
        ]
        chunks = [self._chunk(blanks(Student, 1), True, 1.0) for _ in range(FIRST_CHUNKS)]
        self._recent = deque(chunks, IMITATED_ROUNDS * CHUNKS)
        rows, labelled, _ = zip(*chunks, strict=True)
        self.weights, self.scales = new_student(concatenated(list(rows)), concatenated(list(labelled)), self._rng)

    def _table(self, settings: dict[str, Any]) -> tuple[np.void, np.void]:
        study = resolve(Study(BARRAGE.name, **settings))
        game, components = study.seated_game(), study.components(0)
        plan = game.plan(components, study.players, study.setup, study.fix)
        return pack(game.pack_rules(components))[0], pack(plan)[0]

    def _chunk(self, student: Packed, imitates: bool, teacher_share: float) -> tuple[Packed, Packed, Any]:
        """Return the decisions of some games, their options, and their advantages, standardised for that table."""
        table = blanks(Table, 1)[0]
        table["objective"], table["stream"]["key"] = pack(NETWORK_SUPPORT.objective)[0], self._rng.integers(1 << 62)
        table["imitates"], table["teacher_share"] = imitates, teacher_share
        rows, labelled = blanks(Row, CHUNK_ROWS + GAME_ROWS), blanks(Labelled, CHUNK_ROWS * ROW_OPTIONS + GAME_OPTIONS)
        self._play(
            table, *self._tables[self._rng.integers(len(self._tables))], *self._teacher, student[0], rows, labelled
        )
        rows, is_decision = rows[: table["rows"]], rows["move_count"][: table["rows"]] > 0
        gains = advantages_of(rows, TRACE)[is_decision]
        return rows[is_decision], labelled[: table["options"]], (gains - gains.mean()) / (gains.std() or 1)

    def train(self, imitates: bool, minutes: float, out: Path) -> None:
        state, start, steps = OPTIMISER.init(self.weights), time.process_time(), 0
        while (used := (time.process_time() - start) / 60) < minutes:
            margins = MARGINS + self._rng.uniform(*WIDENINGS)
            student = packed_student(layers_of(self.weights, self.scales, margins))
            chunks = [self._chunk(student, imitates, TEACHER_SHARE) for _ in range(CHUNKS)]
            self._recent.extend(chunks)
            rows, labelled, gains = map(list, zip(*(self._recent if imitates else chunks), strict=True))
            standard = None if imitates else np.concatenate(gains)
            for batch in batches(concatenated(rows), concatenated(labelled), standard, PASSES[imitates], self._rng):
                steps += 1
                rate = RATES[imitates] * max(LAST_RATE, 1 - used / minutes) * min(1.0, steps / WARM_UP_STEPS)
                self.weights, state, loss = improved(self.weights, state, self.scales, batch, rate, imitates)
            write_whole(out, student_file(layers_of(self.weights, self.scales, MARGINS)))
            stage = "Imitating" if imitates else "Practising"
            print(f"\r{stage}: {used:.1f} minutes, loss {loss:.3f}", end="", flush=True)
        print()


def main(out: str, imitating: str, practising: str) -> None:
    trainer = Trainer()
    trainer.train(True, float(imitating), Path(out))
    trainer.train(False, float(practising), Path(out))


if __name__ == "__main__":
    main(*sys.argv[1:])
