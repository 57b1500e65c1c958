"""Trains a network under a study's rules and lineup, and says on fresh games whether it is stronger."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import user_path
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner.run import notes_on
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import DEFAULT_BOT, EXPERT, RANDOM
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.networks import SUFFIX
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from evenkeel.simcore.study.study import Study

from ..answers import Answer
from ..session.budget import Budget
from ..session.session import Session, open_session
from ..stats.paired import differences
from ..stats.verdicts import RATE_CHANGE, STRONGER, UNDECIDED, direction_verdicts
from .lessons import Learned, Lesson, check_extra, learn, wins_of, write_network
from .tables import (
    blank_network,
    can_go_on,
    in_place_of,
    learner_of,
    network_bot,
    usual_tables,
    varied_tables,
    with_experts,
)

DEFAULT_MINUTES = 10.0
MIN_GAMES = 1000
TRAINING_SHARE = 0.88
"""The rest of a budget in minutes is left for the games that judge the result."""
TEST_SHARE, TEST_GAMES = 0.25, (400, 20_000)
"""The result is judged on this share of the games that it was trained on, within these limits."""


@dataclass(frozen=True, repr=False)
class Training(Answer):
    file: Path
    curve: pl.DataFrame
    """Each row has the `minutes` and `after_games` so far, and one seat's `n`, `win_rate`, `low` and `high`."""
    test: pl.DataFrame
    """Its one row has a seat's win rate on fresh games `before` and `after`, their `difference` and the `verdict`."""
    games: int
    start: str
    """Training started from this bot."""
    command: str

    @property
    def is_improved(self) -> bool:
        return STRONGER in self.test["verdict"]


def budget_of(games: int | None, minutes: float | None) -> Budget:
    minutes = DEFAULT_MINUTES if games is None and minutes is None else minutes
    return Budget.of(games, minutes, default_games=MIN_GAMES, least_games=MIN_GAMES)


def for_training(budget: Budget) -> Budget:
    return replace(budget, minutes=budget.minutes and TRAINING_SHARE * budget.minutes)


def games_to_judge(learned: Learned) -> int:
    return max(TEST_GAMES[0], min(round(TEST_SHARE * learned.games), TEST_GAMES[1]))


def one_scenario(study: Study) -> ResolvedStudy:
    if len((table := resolve(study)).scenarios) > 1:
        raise InputError("A bot is trained under one scenario at a time. Give `scenarios=` one.")
    return table


def _tested(session: Session, lesson: Lesson, learned: Learned) -> pl.DataFrame:
    """Among copies of itself the starting bot wins just its share, so that needs no games."""
    games, home = games_to_judge(learned), lesson.home
    session.note(f"Judging the result on {games:,} fresh games.")
    after = wins_of(session, lesson.trial(learned.network, "test"), games)
    if len(home.bot_weights) == 1 and home.target is None and not home.teams:
        before = home.fair
        low, high = (end - before for end in after.clustered().interval())
    else:
        earlier = wins_of(session, lesson.trial(lesson.start, "test"), games)
        before, (low, high) = earlier.means[0], differences(earlier, after, is_rate=True).interval()
    verdict = direction_verdicts(low, high, RATE_CHANGE._replace(within=UNDECIDED))
    rates = {"before": before, "after": after.means, "difference": after.means - before, "low": low, "high": high}
    return pl.DataFrame({"n": after.sizes.astype(int), **rates, "verdict": verdict})


def train(
    study: Study,
    out: str | os.PathLike[str],
    *,
    minutes: float | None = None,
    games: int | None = None,
    from_scratch: bool = False,
    varied: bool = False,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> Training:
    """Train `expert`, or the network file among the study's bots, under its scenario and lineup, into the file `out`.

    The budget is in `minutes` or in `games`; `study.games` is not used. Every seat of that bot learns, and other bots
    stay as they are. `from_scratch` starts from a blank network, as a game with no `expert` does anyway.
    `varied` trains on many player counts, lineups and
    changed numbers in place of the study's own. After an interruption the same call goes on.

    >>> train(Study("barrage", set={"start.credits": 12}), "rich.npz", minutes=5).test
    """
    budget, game = budget_of(games, minutes), find_game(study.game)
    if (out := user_path(out)).suffix.lower() != SUFFIX:
        raise InputError(f"`out=` names the network file to write, and must end in {SUFFIX}, as in trained{SUFFIX}.")
    options = {"from_scratch": from_scratch, "varied": varied, "games": budget.games, "minutes": budget.minutes}
    bots = {"bots": None} if study.bots == DEFAULT_BOT else {}  # The command is the same before there is an expert.
    if can_go_on(study):
        asked, home = one_scenario(study), resolve(with_experts(study))
        name, start = learner_of(home)
    else:
        study, bots = replace(study, bots=RANDOM), {"bots": None}
        asked = home = one_scenario(study)
        name, from_scratch = RANDOM, True
    if from_scratch:
        start = blank_network(game)
        home = in_place_of(home, name, network_bot(game, name := EXPERT if name == RANDOM else name, start))
    if varied and asked.digest() != resolve(Study(game.name, seed=study.seed, bots=asked.bots[0])).digest():
        raise InputError("`varied=True` chooses its own tables. Leave it out, or the scenario and the lineup.")
    check_extra()
    learner = network_bot(game, name, start, is_learning=True)
    tables = list(varied_tables(game, home.seed, learner) if varied else usual_tables(study, home, name, learner))
    command = command_line("bots train", flags=flags_of(study, asked, **bots), **options, out=out.name)
    lesson = Lesson(start, tables, home, name, out, command)
    checkpoint = lesson.checkpoint(budget, force)
    with open_session(game.name, workers, scheduler, progress, force) as session:
        session.note(*notes_on(study, asked))
        (learned,) = learn(session, [lesson], [checkpoint], for_training(budget))
        test = _tested(session, lesson, learned)
        write_network(lesson, learned, force)
    return Training(out, learned.curve, test, learned.games, "a blank network" if from_scratch else name, command)
