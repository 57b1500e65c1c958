"""Rates bots by letting each meet every other, or tests that each beats the one below."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Any

import polars as pl

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.study.bots import DEFAULT_BOT, LOOKAHEAD, Bot, by_name, find_bot
from evenkeel.simcore.study.crew import Crew, Threads
from evenkeel.simcore.study.game import find_game
from evenkeel.simcore.study.limits import MAX_GAMES
from evenkeel.simcore.study.progress import Progress, progress_display
from evenkeel.simcore.study.resolved import ResolvedStudy, bounded
from evenkeel.simcore.study.runner import notes_on
from evenkeel.simcore.study.schedulers import Scheduler, open_crew
from evenkeel.simcore.study.study import Study

from ..intervals import UNDECIDED
from .clock import TimeLimit
from .duels import Duel, fresh_seed, named_bots, open_table, seated, shares_of, sums_of
from .ratings import Result, fit_ratings
from .sequential import anytime_interval, claim_decision

RUNGS = ("random", "heuristic", "lookahead", "search:200")
MOST_BOTS = 16
PLAYERS = 2
FAST_GAMES, LOOKAHEAD_GAMES, FEWEST_GAMES = 4000, 400, 24
SIMULATION_GAMES = 20_000
"""By default a pair with `search:N` plays this many games over N."""
MOST_CLAIM_GAMES = 1_000_000
CLAIM_MINUTES = 5.0
TIMING_SECONDS, TIMING_GAMES = 0.3, 3
HOLDS, FAILS = "holds", "fails"
_PAIR = {"bot": pl.String, "opponent": pl.String, "n": pl.Int64} | dict.fromkeys(
    ("win_rate", "low", "high", "unfinished"), pl.Float64
)


@dataclass(frozen=True)
class Ladder:
    ratings: pl.DataFrame
    """Best first: `bot`, `rating`, `low`, `high`, `n` and `games_per_second`."""
    pairs: pl.DataFrame
    """`bot`, `opponent`, `n`, `win_rate`, `low`, `high` and the share of the games left `unfinished`."""
    anchor: str
    """The bot that is rated 0."""


@dataclass(frozen=True)
class _Arena:
    table: ResolvedStudy
    bots: list[Bot]
    crew: Crew
    display: Progress

    def duel(self, bot: Bot, rival: Bot) -> Duel:
        """A pair's games depend on the seed and on those two, not on who else is on the ladder."""
        seed = fresh_seed(self.table.seed, "ladder", *sorted((bot.name, rival.name)))
        return Duel(self.crew, [self.table], bot, rival, seed, self.display.compiling)

    def speed(self, bot: Bot) -> float:
        """Games against the default bot in a second of one core."""
        table = seated(self.table, [bot, find_bot(find_game(self.table.game), DEFAULT_BOT)], self.table.seed)
        engine = table.engine(0, compiling=self.display.compiling)
        start, games = time.thread_time(), 0
        while (seconds := time.thread_time() - start) < TIMING_SECONDS or games < TIMING_GAMES:
            games += len(engine.play(games, 1 + games // 4).outcomes)
        return games / seconds


@contextmanager
def _open_arena(study: Study, workers: int | None, scheduler: Scheduler, progress: bool) -> Iterator[_Arena]:
    bots = named_bots(replace(study, bots=RUNGS) if study.bots == DEFAULT_BOT else study)
    names = [bot.name for bot in bots]
    if len(by_name(bots)) < len(bots):
        raise InputError(f"--bots names {max(names, key=names.count)} twice. Keep one.")
    if not 2 <= len(bots) <= MOST_BOTS:
        raise InputError(f"A ladder has 2 to {MOST_BOTS} bots, not {len(bots)}. Name them as in random,heuristic.")
    table = open_table(replace(study, players=PLAYERS if study.players is None else study.players))
    with (
        open_crew(workers=workers, scheduler=scheduler) as crew,
        progress_display(find_game(table.game).title, progress) as display,
    ):
        for note in notes_on(study, table):
            display.note(note)
        yield _Arena(table, bots, crew, display)


def _usual_games(bot: Bot) -> int:
    if bot.manner.simulations:
        return min(LOOKAHEAD_GAMES, max(FEWEST_GAMES, SIMULATION_GAMES // bot.manner.simulations))
    return LOOKAHEAD_GAMES if bot.manner.policy == LOOKAHEAD else FAST_GAMES


def _pair_row(duel: Duel, deals: pl.DataFrame, low: float, high: float) -> tuple[Any, ...]:
    games = int(deals["games"].sum())
    won, unfinished = (float(deals[column].sum()) / games if games else None for column in ("won", "unfinished"))
    return duel.bot.name, duel.rival.name, games, won, low, high, unfinished


def _play_evenly(arena: _Arena, goals: dict[Duel, int], limit: TimeLimit) -> None:
    """The pair that is furthest from its goal plays next, so a limit on time cuts them all alike."""
    used, total = limit.start(arena.crew), sum(goals.values())
    while (duel := min(goals, key=lambda duel: duel.games / goals[duel])).games < goals[duel]:
        if duel.games and used() >= 1:
            arena.display.note("The time ran out before all the games were played.")
            return
        duel.step(goals[duel])
        arena.display.playing(min(total, sum(duel.games for duel in goals)), total)


def _rated(arena: _Arena, duels: Sequence[Duel]) -> Ladder:
    names, results, pairs = [bot.name for bot in arena.bots], [], []
    for duel in duels:
        sums = sums_of(deals := duel.deals(whole=False))
        (low,), (high,) = sums.interval()
        pairs.append(_pair_row(duel, deals, low, high))
        places = names.index(duel.bot.name), names.index(duel.rival.name)
        results.append(Result(*places, sums.rate[0], sums.effective_size()[0]))
    anchor = DEFAULT_BOT if DEFAULT_BOT in names else names[0]
    rows = [
        (bot.name, *rating, sum(row[2] for row in pairs if bot.name in row[:2]), arena.speed(bot))
        for bot, rating in zip(arena.bots, fit_ratings(len(names), results, names.index(anchor)), strict=True)
    ]
    points = dict.fromkeys(("rating", "low", "high"), pl.Float64)
    ratings = pl.DataFrame(
        rows, {"bot": pl.String, **points, "n": pl.Int64, "games_per_second": pl.Float64}, orient="row"
    )
    ratings = ratings.sort("rating", descending=True, maintain_order=True)
    return Ladder(ratings, pl.DataFrame(pairs, _PAIR, orient="row"), anchor)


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
    limit = TimeLimit(minutes, cpu_minutes)
    games = None if games is None else bounded(games, "games", 1, MAX_GAMES)
    with _open_arena(study, workers, scheduler, progress) as arena:
        goals = {
            arena.duel(bot, rival): games or min(_usual_games(bot), _usual_games(rival))
            for rival, bot in combinations(arena.bots, 2)
        }
        _play_evenly(arena, goals, limit)
        return _rated(arena, list(goals))


def _tested(arena: _Arena, duel: Duel, rate: float, most: int, limit: TimeLimit, before: int) -> tuple[Any, ...]:
    """`before` is the games of the earlier pairs. The progress shown is toward this pair's limit."""
    used = limit.start(arena.crew)
    while True:
        duel.step(most)
        deals = duel.deals(whole=True)
        if (decision := claim_decision(shares_of(deals), rate)) or duel.games >= most or used() >= 1:
            break
        arena.display.playing(before + duel.games, before + round(duel.games / max(used(), duel.games / most)))
    verdict = UNDECIDED
    if decision:
        deals, verdict = deals.head(decision.deals), HOLDS if decision.is_upheld else FAILS
    arena.display.note(f"{duel.bot.name} against {duel.rival.name}: {verdict} after {deals['games'].sum():,} games.")
    return *_pair_row(duel, deals, *anytime_interval(shares_of(deals))), rate, verdict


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
    limit = TimeLimit(minutes, cpu_minutes)
    most = MOST_CLAIM_GAMES if games is None else bounded(games, "games", 1, MOST_CLAIM_GAMES)
    with _open_arena(study, workers, scheduler, progress) as arena:
        if games is None and limit == TimeLimit():
            limit = (
                TimeLimit(cpu_minutes=CLAIM_MINUTES) if isinstance(arena.crew, Threads) else TimeLimit(CLAIM_MINUTES)
            )
        duels = [arena.duel(bot, rival) for rival, bot in pairwise(arena.bots)]
        rows = [_tested(arena, duel, rate, most, limit, sum(one.games for one in duels)) for duel in duels]
    return pl.DataFrame(rows, _PAIR | {"claim": pl.Float64, "verdict": pl.String}, orient="row")
