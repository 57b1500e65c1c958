"""Rates bots on the Elo scale, from a round robin."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import polars as pl

from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import DEFAULT_BOT, LOOKAHEAD, Bot
from evenkeel.simcore.study.study import Study

from ..session.budget import Budget
from ..stats.ratings import DuelResult, duel_ratings
from .duels import Duel, sums_of
from .entrants import PAIR_COLUMNS, Entrants, open_entrants, pair_row

FAST_GAMES, LOOKAHEAD_GAMES, MIN_GAMES = 4000, 400, 24
SIMULATION_GAMES = 20_000
"""By default a pair with `search:N` plays this many games over N."""


@dataclass(frozen=True)
class Ladder:
    ratings: pl.DataFrame
    """It has the columns `bot`, `rating`, `low`, `high`, `n` and `games_per_second`, with the best bot first."""
    pairs: pl.DataFrame
    """It has `bot`, `opponent`, `n`, `win_rate`, `low`, `high` and the share of the games left `unfinished`."""
    anchor: str


def _usual_games(bot: Bot) -> int:
    if bot.manner.simulations:
        return min(LOOKAHEAD_GAMES, max(MIN_GAMES, SIMULATION_GAMES // bot.manner.simulations))
    return LOOKAHEAD_GAMES if bot.manner.policy == LOOKAHEAD else FAST_GAMES


def _play_evenly(entrants: Entrants, goals: dict[Duel, int], limit: Budget) -> None:
    """The pair that is furthest from its goal plays next, so a limit on time cuts them all alike."""
    used, total = limit.stopwatch(entrants.session.executor), sum(goals.values())
    while (duel := min(goals, key=lambda duel: duel.games / goals[duel])).games < goals[duel]:
        if duel.games and used(0) >= 1:
            entrants.session.note("The time ran out before all the games were played.")
            return
        duel.step(goals[duel])
        entrants.session.display.playing(min(total, sum(duel.games for duel in goals)), total)


def _rated(entrants: Entrants, duels: Sequence[Duel]) -> Ladder:
    names, results, pairs = [bot.name for bot in entrants.bots], [], []
    for duel in duels:
        sums = sums_of(deals := duel.deals(whole=False))
        (low,), (high,) = sums.interval()
        pairs.append(pair_row(duel, deals, low, high))
        places = names.index(duel.bot.name), names.index(duel.rival.name)
        results.append(DuelResult(*places, sums.mean[0], sums.effective_size[0]))
    anchor = DEFAULT_BOT if DEFAULT_BOT in names else names[0]
    rows = [
        (bot.name, *rating, sum(row[2] for row in pairs if bot.name in row[:2]), entrants.speed(bot))
        for bot, rating in zip(entrants.bots, duel_ratings(len(names), results, names.index(anchor)), strict=True)
    ]
    points = dict.fromkeys(("rating", "low", "high"), pl.Float64)
    ratings = pl.DataFrame(
        rows, {"bot": pl.String, **points, "n": pl.Int64, "games_per_second": pl.Float64}, orient="row"
    )
    ratings = ratings.sort("rating", descending=True, maintain_order=True)
    return Ladder(ratings, pl.DataFrame(pairs, PAIR_COLUMNS, orient="row"), anchor)


def ladder(
    study: Study,
    *,
    games: int | None = None,
    minutes: float | None = None,
    cpu_minutes: float | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
) -> Ladder:
    """Each of the study's bots meets every other, by default in two-player games. Without bots they are the rungs.

    `games` is for each pair; by default the slower a pair, the fewer it plays. `study.games` is not used.
    """
    limit = Budget(None, minutes, cpu_minutes)
    games = None if games is None else bounded(games, "games", 1, MAX_GAMES)
    with open_entrants(study, workers, scheduler, progress) as entrants:
        goals = {
            entrants.duel(bot, rival): games or min(_usual_games(bot), _usual_games(rival))
            for rival, bot in combinations(entrants.bots, 2)
        }
        _play_evenly(entrants, goals, limit)
        return _rated(entrants, list(goals))
