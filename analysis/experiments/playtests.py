"""Sets what happened in real games beside what the simulation expects of those very lineups."""

import os
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.study.results import Results, opened, scenario_number

from ..answers import Answer
from ..intervals import CONFIDENCE, Floats
from ..rates import rates_of
from ..shares import mean_of
from .arms import Arm, By, groupings_for
from .compare import whole_arm
from .names import component_names
from .playtest_logs import GAME, SCORE, SEAT, WENT_FIRST, read_log
from .tallies import Grouping

ABOVE, BELOW, AS_EXPECTED, TOO_FEW = "above expected", "below expected", "as expected", "too few games"
TELLING_REACH = 0.1
"""A playtest rate tells something once it is known to this much either way."""
MODEL_GAMES = 20
"""A lineup's own simulated games count against this many games' worth of the model of strengths."""
_FITTING_ROUNDS = 100
_JOIN = "\x1f"

Lineup = tuple[str, ...]


def _entrant(factors: Sequence[str]) -> pl.Expr:
    return pl.concat_str([pl.col(column).fill_null("") for column in factors] or [pl.lit("")], separator=_JOIN)


class _Expectation:
    """Each entrant's chance in a lineup: its simulated rate there, or in a rare lineup its share of the strengths."""

    def __init__(self, arm: Arm) -> None:
        self._games, self._wins = Counter[Lineup](), dict[tuple[Lineup, str], float]()
        for frame in arm.seats([*arm.game.factors, "win_share"]):
            seats = frame.drop_nulls("win_share").with_columns(entrant=_entrant(arm.game.factors))
            lineups = seats.group_by(GAME).agg(lineup=pl.col("entrant").sort())
            self._games.update({tuple(one): count for one, count in lineups["lineup"].value_counts().iter_rows()})
            wins = seats.join(lineups, on=GAME).group_by("lineup", "entrant").agg(pl.sum("win_share"))
            for lineup, entrant, won in wins.iter_rows():
                self._wins[tuple(lineup), entrant] = self._wins.get((tuple(lineup), entrant), 0) + won
        self._strengths = self._fit() if self._games else {}

    def _fit(self) -> dict[str, float]:
        """Luce's model by minorisation, with one won and one lost game against an average entrant as a prior."""
        places = {name: place for place, name in enumerate(sorted({one for _, one in self._wins}))}
        seated = np.array([[places[name] for name in lineup] for lineup in self._games])
        games, strengths = np.array(list(self._games.values())), np.ones(len(places))
        wins = 1 + np.bincount([places[name] for _, name in self._wins], list(self._wins.values()))
        for _ in range(_FITTING_ROUNDS):
            exposure = np.repeat(games / strengths[seated].sum(axis=1), seated.shape[1])
            strengths = wins / (np.bincount(seated.ravel(), exposure) + 2 / (strengths + 1))
        return dict(zip(places, strengths.tolist(), strict=True))

    def knows(self, entrant: str) -> bool:
        return entrant in self._strengths

    def chances(self, entrants: Sequence[str]) -> Floats:
        lineup, strengths = tuple(sorted(entrants)), np.array([self._strengths[name] for name in entrants])
        wins = np.array([self._wins.get((lineup, name), 0) / entrants.count(name) for name in entrants])
        chances: Floats = (wins + MODEL_GAMES * strengths / strengths.sum()) / (self._games[lineup] + MODEL_GAMES)
        return chances


def _with_expected(log: pl.DataFrame, arm: Arm) -> tuple[pl.DataFrame, int]:
    """The games that the simulation can speak of, with each seat's `expected` share, and how many it cannot."""
    model, games = _Expectation(arm), log.with_columns(entrant=_entrant(arm.game.factors)).partition_by(GAME)
    order = next((column for column in (WENT_FIRST, SEAT) if column in log.columns), None)
    edges: dict[Any, float] = {}
    if order:
        rates = arm.tally([Grouping((order,))]).rates(Grouping((order,)))
        edges = {key: (rate + 1e-6) / arm.fair for (key,), rate in zip(rates.keys, rates.means, strict=True)}
    kept = [log.clear().with_columns(entrant=pl.lit(""), expected=pl.lit(0.0))]
    for game in games:
        if all(map(model.knows, game["entrant"])):
            chances = model.chances(game["entrant"].to_list())
            chances = chances * [edges.get(value, 1) for value in game[order]] if order else chances
            kept.append(game.with_columns(expected=chances / chances.sum()))
    return pl.concat(kept), len(games) - len(kept) + 1


def _surprise(wins: float, chances: Floats) -> float:
    """The exact two-sided p-value of so many wins in games with these chances."""
    spread = np.ones(1)
    for chance in chances:
        spread = np.convolve(spread, [1 - chance, chance])
    return float(min(1, 2 * spread[: int(np.ceil(wins - 1e-9)) + 1].sum(), 2 * spread[int(wins + 1e-9) :].sum()))


def _rates(log: pl.DataFrame, grouping: Grouping, fair: float, comparisons: int) -> pl.DataFrame:
    columns = list(grouping.columns)
    found = rates_of([log.with_columns(deal=GAME)], columns, fair, 0).select(*columns, "n", "win_rate", "low", "high")
    by_game = log.group_by(*columns, GAME).agg(pl.sum("win_share", "expected"))
    chances = by_game.group_by(columns).agg(wins=pl.sum("win_share"), chances="expected")
    found = found.join(chances, on=columns, nulls_equal=True, maintain_order="left")
    surprise = [_surprise(wins, np.clip(each, 0, 1)) for wins, each in found.select("wins", "chances").iter_rows()]
    expected, differs = pl.col("chances").list.sum() / pl.col("n"), pl.Series(surprise) < (1 - CONFIDENCE) / comparisons
    verdict = pl.when(differs & (pl.col("win_rate") > expected)).then(pl.lit(ABOVE)).when(differs).then(pl.lit(BELOW))
    verdict = verdict.when(pl.col("high") - pl.col("low") > 2 * TELLING_REACH).then(pl.lit(TOO_FEW))
    return found.select(
        *columns,
        "n",
        pl.col("win_rate").alias("observed"),
        "low",
        "high",
        expected=expected,
        verdict=verdict.otherwise(pl.lit(AS_EXPECTED)),
    )


@dataclass(frozen=True)
class Playtests:
    """The answer of `compare_playtests`."""

    arm: Arm
    groupings: Sequence[Grouping]
    tables: Sequence[pl.DataFrame]
    games: int
    scores: Mapping[str, float] | None
    """The mean `observed` score from `low` to `high`, and the simulation's `expected`, if the log has scores."""
    command: str
    warnings: Sequence[str]

    @property
    def rates(self) -> pl.DataFrame:
        """Each group's `observed` win rate from `low` to `high`, and the rate `expected` in the same lineups."""
        columns = [column for grouping in self.groupings for column in grouping.columns]
        return pl.concat(self.tables, how="diagonal").select(*columns, pl.exclude(columns))

    @property
    def games_needed(self) -> int:
        """About how many games would make every group's rate tell something."""
        rarest = self.rates["n"].to_numpy().min() / self.games
        return int(float(f"{self.arm.fair * (1 - self.arm.fair) * (1.96 / TELLING_REACH) ** 2 / rarest:.2g}"))


class PlaytestAnswer(Answer[Playtests]):
    """What `compare_playtests` found."""

    rates: pl.DataFrame
    games: int
    warnings: Sequence[str]
    command: str


def _known(arm: Arm) -> dict[str, dict[str, str]]:
    groupings, names = [Grouping((column,)) for column in arm.game.factors], component_names([arm])
    tallier = arm.tally(groupings)
    return {
        one.columns[0]: {key: names.get(key) or key for (key,) in tallier.rates(one).keys if key is not None}
        for one in groupings
    }


def _scores(log: pl.DataFrame, arm: Arm) -> dict[str, float] | None:
    if SCORE not in log.columns:
        return None
    observed = mean_of([log.drop_nulls(SCORE).with_columns(deal=GAME)], pl.col(SCORE))
    expected = mean_of((frame.drop_nulls() for frame in arm.seats([SCORE, "win_share"])), pl.col(SCORE))
    if observed is None or expected is None:
        return None
    return {"observed": observed.value, "low": observed.low, "high": observed.high, "expected": expected.value}


def compare_playtests(
    results: Results, log: str | os.PathLike[str], *, by: By = None, scenario: str | None = None
) -> PlaytestAnswer:
    """Set a CSV or xlsx log of real games beside a result set's scenario: its first, unless another is named."""
    results, path = opened(results), Path(log)
    arm = whole_arm(results, scenario_number(results, scenario))
    game, players, warnings = arm.game, arm.study.players, []
    logged = read_log(path, _known(arm), game.factors or [SEAT], game.player_counts[-1])
    seats, total = logged.filter(players=players), logged[GAME].n_unique()
    if seats.is_empty():
        counts = " or ".join(map(str, sorted(set(logged["players"]))))
        raise InputError(f"{path} has no game of {players} players. Compare it with a run of --players {counts}.")
    if others := total - seats[GAME].n_unique():
        warnings.append(
            f"Left out {others} of the {total} games, as they did not have the simulation's {players} players."
        )
    seats, unknown = _with_expected(seats, arm)
    if seats.is_empty():
        raise InputError(f"Each game in {path} has a player that {results.folder} lacks. Simulate more lineups.")
    if unknown:
        warnings.append(f"Left out {unknown} of the {total} games, as the simulation lacks one of their players.")
    offered = {name: kind for name, kind in seats.schema.items() if name in (*game.factors, SEAT, WENT_FIRST)}
    usual = [Grouping((column,)) for column in game.factors or [SEAT]]
    groupings = groupings_for(game, offered, by) if by else usual
    comparisons = sum(seats.n_unique(one.columns) for one in groupings)
    tables = [_rates(seats, one, arm.fair, comparisons) for one in groupings]
    words = [str(results.folder), str(path), *(["--baseline", scenario] if scenario else [])]
    command = f"evenkeel compare {shlex.join(words + (['--by', ','.join(groupings[0].columns)] if by else []))}"
    return PlaytestAnswer(
        Playtests(arm, groupings, tables, seats[GAME].n_unique(), _scores(seats, arm), command, warnings)
    )
