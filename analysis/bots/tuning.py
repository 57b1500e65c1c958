"""Improves a bot's weights by self-play.

A change is kept only if it passes a sequential probability ratio test (Wald, 1945) on fresh games.
"""

import hashlib
import math
import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.files.atomic_write import write_whole
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.writing import user_path, write_file
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner.executors import Threads, usable_cores
from evenkeel.simcore.runner.run import notes_on
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import Bot
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.resolved import ResolvedStudy
from evenkeel.simcore.study.students import without_student
from evenkeel.simcore.study.study import Study
from evenkeel.simcore.study.weights import HEURISTIC

from ..session.budget import Budget
from ..session.checkpoints import checkpoint_of, earlier_work
from ..session.session import Session, open_session, seed_for
from ..stats.intervals import Floats
from ..stats.sequential import anytime_interval, ratio_decision
from ..stats.verdicts import UNDECIDED
from .checkpoint import Checkpoint, Test
from .duels import EVEN, Duel, is_seat_bot, named_bots, open_table, shares_of
from .evolution_strategy import GENERATION_GAMES, Trials
from .space import DECIMALS, Space

DEFAULT_GAMES = 200_000
MIN_GAMES = 6000
"""With fewer, a generation could leave nothing for the last test."""
DEFAULT_STEP, LONGEST_STEP = 0.04, 1.0
SLOWING = 20
"""After this many generations a step is shorter by the square root of two."""
TESTS_AT = (0.35, 0.8)
TEST_SHARE = 0.2
ALTERNATIVE_RATE = 0.515
"""The test sets this win rate against the null hypothesis of an even one."""
ACCEPTED, REJECTED = "accepted", "rejected"


@dataclass(frozen=True)
class Tuning:
    file: Path
    tests: pl.DataFrame
    """Each change has a row: `after_games`, and its `n`, `win_rate`, `low`, `high` and `verdict` against the best."""
    games: int

    @property
    def is_improved(self) -> bool:
        return ACCEPTED in self.tests["verdict"]


@dataclass(frozen=True)
class _Task:
    tables: list[ResolvedStudy]
    bot: Bot
    space: Space
    spreads: Floats
    step: float
    budget: Budget
    command: str
    out: Path

    @property
    def identity(self) -> str:
        tables = [table.digest() for table in self.tables]
        parts = (
            tables,
            self.bot.manner,
            self.bot.weights,
            self.spreads.tolist(),
            self.step,
            self.budget,
            *self.bot.manner.rules,
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()


class _Tuner:
    def __init__(self, task: _Task, checkpoint: Checkpoint, session: Session, pool: ThreadPoolExecutor) -> None:
        self._task, self._checkpoint, self._session, self._pool = task, checkpoint, session, pool
        self._trials = Trials(task.space, task.spreads, task.tables, task.bot, session.display.compiling)
        self._start = task.space.vector(task.bot.weights or {})
        self._floors = np.minimum(task.space.floors, self._start)
        self._began = time.monotonic() - checkpoint.seconds
        self._stopwatch = task.budget.stopwatch(session.executor, checkpoint.seconds)

    def _used(self, testing: int = 0) -> float:
        """Show and return the share of the budget that is used, with the games of a test under way."""
        games = self._checkpoint.games + testing
        used = self._stopwatch(games)
        if games:
            self._session.display.playing(games, max(games, round(games / used)))
        return used

    def _save(self) -> None:
        self._checkpoint.seconds = time.monotonic() - self._began
        write_whole(checkpoint_of(self._task.out), self._checkpoint.model_dump_json().encode())

    def _write_weights(self, state: str) -> None:
        accepted = [test for test in self._checkpoint.tests if test.verdict == ACCEPTED]
        comments = [self._task.command, state]
        comments += [f"Accepted: a change that won {test.win_rate:.1%} of {test.n:,} games." for test in accepted]
        comments += [] if accepted else ["No change was accepted, so these are the weights that it started from."]
        write_file(
            self._task.out, self._task.space.text(np.array(self._checkpoint.best), comments), self._session.force
        )

    def _evolve(self) -> None:
        checkpoint, centre = self._checkpoint, np.array(self._checkpoint.centre)
        step = self._task.step / math.sqrt(1 + checkpoint.generations / SLOWING)
        centre = np.maximum(
            centre + step * self._trials.gradient_estimate(self._pool, centre, checkpoint.generations), self._floors
        )
        average = checkpoint.average + (centre - checkpoint.average) * 4 / (checkpoint.generations + 4)
        checkpoint.centre, checkpoint.average = centre.tolist(), average.tolist()
        checkpoint.generations, checkpoint.games = checkpoint.generations + 1, checkpoint.games + GENERATION_GAMES

    def _test(self) -> None:
        task, checkpoint = self._task, self._checkpoint
        change = np.where(task.spreads > 0, np.round(checkpoint.average, DECIMALS) + 0.0, self._start)
        bot, rival = (
            replace(task.bot, name=name, weights=task.space.weights(vector))
            for name, vector in (("change", change), ("best", np.array(checkpoint.best)))
        )
        seed = seed_for(task.tables[0].seed, "test", len(checkpoint.tests), change.tolist())
        duel = Duel(self._session, task.tables, bot, rival, seed)
        end = min(1.0, self._used() + TEST_SHARE)
        most = max(1, int(end * task.budget.games) - checkpoint.games) if task.budget.games else MAX_GAMES
        while True:
            duel.step(most)
            decision = ratio_decision(shares_of(deals := duel.deals(whole=True)), EVEN, ALTERNATIVE_RATE)
            is_late = self._used(duel.games) >= end and not task.budget.games
            if decision or is_late or duel.games >= most:
                break
        verdict = UNDECIDED
        if decision:
            deals, verdict = deals.head(decision.deals), ACCEPTED if decision.is_upheld else REJECTED
        shares, games = shares_of(deals), int(deals["games"].sum())
        (low, high), rate = anytime_interval(shares), float(shares.mean()) if games else None
        checkpoint.tests.append(
            Test(after_games=checkpoint.games, n=games, win_rate=rate, low=low, high=high, verdict=verdict)
        )
        checkpoint.games += games
        if verdict == ACCEPTED:
            checkpoint.best = change.tolist()
        self._session.note(f"Test {len(checkpoint.tests)} of {len(TESTS_AT)}: {verdict} after {games:,} games.")

    def run(self) -> None:
        self._save()
        for share in TESTS_AT[len(self._checkpoint.tests) :]:
            self._write_weights("It is not finished. Run that command to go on.")
            while self._used() < share:
                self._evolve()
                self._save()
            self._test()
            self._save()
        self._write_weights(f"It played {self._checkpoint.games:,} games.")
        checkpoint_of(self._task.out).unlink()


def _starting_bot(study: Study, tables: Sequence[ResolvedStudy]) -> Bot:
    bot, *others = named_bots(study)
    if any(is_seat_bot(study.game, name) for name in (bot.name, *(name for one in tables for name in one.bots))):
        raise InputError("The game's own opponent is a yardstick, and takes no part in tuning. Tune without it.")
    if others:
        raise InputError("A bot is tuned by playing itself. Give `bots=` one name.")
    if bot.manner.policy != HEURISTIC:
        raise InputError(f"Only heuristic, a style or a weights file can be tuned, not {bot.name}.")
    return replace(bot, weights=without_student(bot.weights or {}))


def _spreads(space: Space, bot: Bot, lock: Sequence[str], idle: Sequence[str] = ()) -> Floats:
    spreads, kind = space.spreads.copy(), bot.name.partition("+")[0]
    for typed in [*idle, *(lock or ([kind] if kind.startswith(f"{HEURISTIC}:") else []))]:
        for name in space.held_by(typed):
            spreads[space.places[name]] = 0
    if not spreads.any():
        raise InputError("`lock=` leaves no weight to tune. Lock fewer.")
    return spreads


def tune(
    study: Study,
    out: str | os.PathLike[str],
    *,
    games: int | None = None,
    minutes: float | None = None,
    players: Sequence[int] | None = None,
    lock: str | Sequence[str] = (),
    step: float = DEFAULT_STEP,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> Tuning:
    """Tune the study's bot under its scenario and lineup, and write the best weights to the file `out`.

    The budget is in `games` or in `minutes`, tests included; `study.games` is not used. `players` are table sizes to
    play in turn. `lock` names weights to leave alone; by default a style keeps those that make it one. After an
    interruption the same call goes on. Only the tests are played on a `scheduler`'s cluster.
    """
    budget = Budget.of(games, minutes, default_games=DEFAULT_GAMES, least_games=MIN_GAMES)
    if not 0 < step <= LONGEST_STEP:
        raise InputError(f"`step=` must be above 0 and at most {LONGEST_STEP:g}, not {quoted(step)}.")
    if not (out := user_path(out)).name:
        raise InputError("`out=` names the weights file to write, such as tuned.toml.")
    lock, space = [lock] if isinstance(lock, str) else lock, Space(find_game(study.game))
    counts: Sequence[int | None] = players or [study.players]
    opened = [open_table(replace(study, players=count)) for count in dict.fromkeys(counts)]
    tables = list({table.players: table for table in opened}.values())
    bot = _starting_bot(study, tables)
    flags = flags_of(replace(study, players=None), tables[0], players=",".join(str(one.players) for one in tables))
    command = command_line("bots tune", flags=flags, lock=list(lock), step=step, **vars(budget), out=out)
    idle = space.game.idle_weights(tables[0].components(0), tables[0].setup)
    task = _Task(tables, bot, space, _spreads(space, bot, lock, idle), step, budget, command, out)
    start = space.vector(bot.weights or {}).tolist()
    heading = f"# {command}\n".encode()
    checkpoint = earlier_work(
        out, task.identity, Checkpoint.model_validate_json, lambda old: old.startswith(heading), force
    )
    checkpoint = checkpoint or Checkpoint(identity=task.identity, best=start, centre=start, average=start)
    with open_session(study.game, workers, scheduler, progress, force) as session:
        session.note(*notes_on(study, tables[0]))
        if checkpoint.games:
            session.note(f"Going on from {checkpoint.games:,} games.")
        pool = ThreadPoolExecutor(
            session.executor.workers if isinstance(session.executor, Threads) else workers or usable_cores()
        )
        try:
            _Tuner(task, checkpoint, session, pool).run()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    tests = pl.DataFrame([test.model_dump() for test in checkpoint.tests], schema_overrides={"win_rate": pl.Float64})
    return Tuning(out, tests, checkpoint.games)
