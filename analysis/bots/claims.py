"""Tests that each bot beats the one below it, with a confidence sequence (Waudby-Smith and Ramdas, 2024)."""

from itertools import pairwise
from typing import Any

import polars as pl

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.runner.executors import Threads
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.study import Study

from ..session.budget import Budget
from ..stats.sequential import anytime_interval, claim_decision
from ..stats.verdicts import UNDECIDED
from .duels import Duel, shares_of
from .entrants import PAIR_COLUMNS, Entrants, open_entrants, pair_row

MAX_CLAIM_GAMES = 1_000_000
CLAIM_MINUTES = 5.0
HOLDS, FAILS = "holds", "fails"


def _tested(entrants: Entrants, duel: Duel, rate: float, most: int, limit: Budget, before: int) -> tuple[Any, ...]:
    """`before` is the games of the earlier pairs. The progress shown is toward this pair's limit."""
    used = limit.stopwatch(entrants.session.executor)
    while True:
        duel.step(most)
        deals = duel.deals(whole=True)
        if (decision := claim_decision(shares_of(deals), rate)) or duel.games >= most or used(0) >= 1:
            break
        entrants.session.display.playing(
            before + duel.games, before + round(duel.games / max(used(0), duel.games / most))
        )
    verdict = UNDECIDED
    if decision:
        deals, verdict = deals.head(decision.deals), HOLDS if decision.is_upheld else FAILS
    entrants.session.note(f"{duel.bot.name} against {duel.rival.name}: {verdict} after {deals['games'].sum():,} games.")
    return *pair_row(duel, deals, *anytime_interval(shares_of(deals))), rate, verdict


def check_claim(
    study: Study,
    rate: float,
    *,
    games: int | None = None,
    minutes: float | None = None,
    cpu_minutes: float | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
) -> pl.DataFrame:
    """Test that each of the study's bots wins at least this share of its games against the one listed before it.

    A pair plays until its interval lies to one side of `rate`, or until one of the limits, which are for each pair.
    The intervals allow for that. The columns are those of `Ladder.pairs`, with the `claim` and its `verdict`.
    """
    if not 0 < rate < 1:
        raise InputError(f"A claim is a win rate between 0 and 1, such as 0.55 or 55%, not {quoted(rate)}.")
    limit = Budget(None, minutes, cpu_minutes)
    most = MAX_CLAIM_GAMES if games is None else bounded(games, "games", 1, MAX_CLAIM_GAMES)
    with open_entrants(study, workers, scheduler, progress) as entrants:
        if games is None and limit == Budget():
            limit = (
                Budget(cpu_minutes=CLAIM_MINUTES)
                if isinstance(entrants.session.executor, Threads)
                else Budget(minutes=CLAIM_MINUTES)
            )
        duels = [entrants.duel(bot, rival) for rival, bot in pairwise(entrants.bots)]
        rows = [_tested(entrants, duel, rate, most, limit, sum(one.games for one in duels)) for duel in duels]
    return pl.DataFrame(rows, PAIR_COLUMNS | {"claim": pl.Float64, "verdict": pl.String}, orient="row")
