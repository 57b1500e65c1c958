"""Runs trainings side by side within a budget, each with its learning curve and its checkpoint."""

import hashlib
import math
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from evenkeel.simcore.errors import EvenkeelError
from evenkeel.simcore.files.atomic_write import write_whole
from evenkeel.simcore.files.writing import write_file
from evenkeel.simcore.game.game import Game, find_game
from evenkeel.simcore.kit.checking import check_secrets
from evenkeel.simcore.runner.in_memory import play_seats
from evenkeel.simcore.study.networks import NetworkFile, command_in
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.budget import Budget
from ..session.checkpoints import checkpoint_of, earlier_work
from ..session.session import Session, seed_for
from ..tables.counted_seats import BOT, CountedSeats
from ..tables.group_sums import GroupAccumulator, Grouping, GroupSums
from .checkpoint import Checkpoint, Point
from .tables import in_place_of, network_bot

if TYPE_CHECKING:
    from .self_play import SelfPlay

TRAINED = "trained"
CURVE_POINTS = 8
CURVE_SHARE = 0.02
"""Each point of the curve is measured on this share of the games that the whole training plays, within these limits."""
CURVE_GAMES = 100, 4000
SAVE_SECONDS = 10.0
WINS = [BOT, "win_share"]


def check_extra() -> None:
    if not (find_spec("jax") and find_spec("optax")):
        raise EvenkeelError(
            f"Training needs the extra evenkeel[train]. To add it, run: {sys.executable} -m pip install jax optax"
        )


def wins_in(frames: Iterable[pl.DataFrame], bot: str) -> GroupSums:
    by_bot = Grouping((BOT,))
    accumulator = GroupAccumulator(lambda _: CountedSeats(), [by_bot])
    for seats in frames:
        accumulator.add(seats)
    return accumulator.rates(by_bot).of([(bot,)])


def wins_of(session: Session, table: ResolvedStudy, games: int) -> GroupSums:
    """Play a table, and return the wins of its `TRAINED` seat."""
    return wins_in(play_seats(session.job(table), range(games), WINS), TRAINED)


@dataclass(frozen=True)
class Lesson:
    """One network is trained at some `tables`, and written to `out`."""

    start: NetworkFile
    tables: Sequence[ResolvedStudy]
    home: ResolvedStudy
    seat_of: str
    """The network is measured at the `home` table, in the first seat of the bot with this name."""
    out: Path
    command: str
    explores: bool = False

    @cached_property
    def game(self) -> Game[Any]:
        return find_game(self.home.game)

    def trial(self, network: NetworkFile, *purpose: object) -> ResolvedStudy:
        """Seat a network at the home table, on deals that no training has seen. Players who co-operate all get it."""
        bot = network_bot(self.game, TRAINED, network)
        table = in_place_of(self.home, self.seat_of, bot, only_once=self.home.target is None)
        return table.model_copy(update={"seed": seed_for(self.home.seed, "trial", *purpose)})

    def is_written(self, content: bytes) -> bool:
        """Tell whether a file holds the result of this very command."""
        return command_in(content) == self.command

    def checkpoint(self, budget: Budget, force: bool) -> Checkpoint:
        identity = hashlib.sha256(repr(([table.digest() for table in self.tables], budget)).encode()).hexdigest()
        saved = earlier_work(self.out, identity, Checkpoint.of, self.is_written, force)
        return saved or Checkpoint(identity=identity)


@dataclass(frozen=True)
class Learned:
    network: NetworkFile
    curve: pl.DataFrame
    games: int


def _add_point(session: Session, lesson: Lesson, checkpoint: Checkpoint, play: "SelfPlay", used: float) -> None:
    least, most = CURVE_GAMES
    games = max(least, min(round(CURVE_SHARE * checkpoint.counts.games / used), most))
    sums = wins_of(session, lesson.trial(replace(lesson.start, layers=play.layers()), "curve"), games)
    rate = pl.DataFrame(sums.rate_columns(0)).select("n", "win_rate", "low", "high").row(0, named=True)
    checkpoint.curve.append(
        point := Point(minutes=checkpoint.seconds / 60, after_games=checkpoint.counts.games, **rate)
    )
    session.note(
        f"After {point.after_games:,} games, one seat wins {point.win_rate or 0:.1%} "
        f"({100 * point.low:.1f} to {100 * point.high:.1f})."
    )


def learn(
    session: Session,
    lessons: Sequence[Lesson],
    checkpoints: Sequence[Checkpoint],
    budget: Budget,
    *,
    curves: bool = True,
) -> list[Learned]:
    """The lessons take turns batch by batch, so that each gets the same training. The budget is for them all."""
    from .self_play import SelfPlay  # JAX is slow to import, and bad input should be refused first

    check_secrets(lessons[0].home)
    if played := sum(checkpoint.counts.games for checkpoint in checkpoints):
        session.note(f"Going on from {played:,} games.")
    with ExitStack() as stack:
        plays = [
            stack.enter_context(
                closing(SelfPlay(session, lesson.tables, lesson.start.layers, one.counts, one.leaves, lesson.explores))
            )
            for lesson, one in zip(lessons, checkpoints, strict=True)
        ]
        together = list(zip(lessons, checkpoints, plays, strict=True))
        stopwatch, began = budget.stopwatch(session.executor, checkpoints[0].seconds), time.monotonic()
        began, saved_at, used = began - checkpoints[0].seconds, began, stopwatch(played)
        while used < 1:
            for play in plays:
                play.improve(used)
            played = sum(play.counts.games for play in plays)
            used, now = stopwatch(played), time.monotonic()
            session.display.playing(played, max(played, round(played / used)))
            for lesson, checkpoint, play in together:
                checkpoint.seconds = now - began
                if curves and len(checkpoint.curve) < int(min(1.0, used) * CURVE_POINTS):
                    _add_point(session, lesson, checkpoint, play, used)
                    saved_at = -math.inf
            if now - saved_at > SAVE_SECONDS or used >= 1:
                saved_at = now
                for lesson, checkpoint, play in together:
                    checkpoint.leaves = play.leaves()
                    write_whole(checkpoint_of(lesson.out), checkpoint.content())
    return [
        Learned(
            NetworkFile(play.layers(), lesson.start.weights, lesson.command),
            pl.DataFrame([point.model_dump() for point in checkpoint.curve], list(Point.model_fields)),
            checkpoint.counts.games,
        )
        for lesson, checkpoint, play in together
    ]


def write_network(lesson: Lesson, learned: Learned, force: bool) -> None:
    write_file(lesson.out, learned.network.content(lesson.game), force)
    checkpoint_of(lesson.out).unlink(missing_ok=True)
