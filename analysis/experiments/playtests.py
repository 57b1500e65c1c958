"""Sets what happened in real games beside what the simulation expects of those very lineups."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.files.writing import user_path
from evenkeel.simcore.store.results import Results, opened, scenario_number
from evenkeel.simcore.study.command_line import command_line

from ..answers import Answer
from ..stats.intervals import Floats, error_rate
from ..tables.counted_seats import BOT, automas
from ..tables.group_sums import Grouping
from ..tables.means import means_by
from ..tables.rates import rates_of
from ..tables.selection import values_of
from .arms import Arm, By, by_text, groupings_for
from .compare import whole_arm
from .expectation import IS_AUTOMA, Expectation
from .names import component_names
from .playtest_columns import BOT_NAME, GAME, SCENARIO, SCORE, SEAT, WENT_FIRST
from .playtest_logs import read_log

ABOVE, BELOW, AS_EXPECTED, TOO_FEW = "above expected", "below expected", "as expected", "too few games"
TELLING_REACH = 0.1
"""A playtest rate tells something once it is known to this much either way."""


def _with_automas(log: pl.DataFrame, arm: Arm, path: Path) -> pl.DataFrame:
    """The log with a column that marks the Automas, which have the first seats (A1.5)."""
    if not (count := len(automas(arm.study))):
        return log.with_columns(pl.lit(False).alias(IS_AUTOMA))
    if SEAT not in log.columns or log[SEAT].has_nulls():
        raise InputError(
            f"{path} does not say which rows are the Automa's. Give every row a seat; the Automa has seat 1."
        )
    return log.with_columns((pl.col(SEAT) <= count).alias(IS_AUTOMA))


def _order_in(game: pl.DataFrame) -> tuple[str, ...]:
    """The columns in which a game's order of play was recorded."""
    is_known = {
        SEAT: SEAT in game.columns and not game[SEAT].has_nulls(),
        WENT_FIRST: WENT_FIRST in game.columns and game[WENT_FIRST].sum() == 1,
    }
    return tuple(filter(is_known.get, is_known))


def _with_expected(log: pl.DataFrame, arm: Arm) -> tuple[pl.DataFrame, int]:
    """The players' seats with their `expected` share, and how many games the simulation cannot speak of."""
    games, kept = log.partition_by(GAME), [log.clear().with_columns(expected=pl.lit(0.0))]
    stored = [tuple(column for column in _order_in(game) if column in arm.schema) for game in games]
    models = {order: Expectation(arm, order) for order in set(stored)}
    for game, order in zip(games, stored, strict=True):
        if (expected := models[order].of(game)) is not None:
            kept.append(game.with_columns(expected=expected))
    return pl.concat(kept).filter(~pl.col(IS_AUTOMA)), len(games) - len(kept) + 1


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
    expected, differs = pl.col("chances").list.sum() / pl.col("n"), pl.Series(surprise) < error_rate(comparisons)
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


@dataclass(frozen=True, repr=False)
class PlaytestAnswer(Answer):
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
        return int(float(f"{self.arm.even * (1 - self.arm.even) * (1.96 / TELLING_REACH) ** 2 / rarest:.2g}"))


def _known(arm: Arm) -> dict[str, dict[str, str]]:
    """An empty id stands for what an Automa may lack."""
    names = component_names([arm])
    lacking = {"": ""} if automas(arm.study) else {}
    return {
        factor: {key: names.get(key) or key for key in values_of(arm.results, factor, arm.number)} | lacking
        for factor in arm.game.factors
    }


def _scores(log: pl.DataFrame, arm: Arm) -> dict[str, float] | None:
    if SCORE not in log.columns:
        return None
    seats = (frame.drop_nulls() for frame in arm.seats([SCORE, BOT, "win_share"]))
    players = (frame.filter(~pl.col(BOT).is_in(automas(arm.study))) for frame in seats)
    observed, expected = (
        means_by(frames, [], SCORE).drop_nulls() for frames in ([log.with_columns(deal=GAME)], players)
    )
    if observed.is_empty() or expected.is_empty():
        return None
    return observed.select(observed="mean", low="low", high="high").row(0, named=True) | {
        "expected": expected["mean"][0]
    }


def compare_playtests(
    results: Results, log: str | os.PathLike[str], *, by: By = None, scenario: str | None = None
) -> PlaytestAnswer:
    """Set a CSV or xlsx log of real games beside a result set's scenario: its first, unless another is named."""
    results, path = opened(results), user_path(log)
    results.game.require_rivals("A playtest log")
    arm = whole_arm(results, scenario_number(results, scenario))
    game, players, warnings = arm.game, arm.study.players, []
    logged = read_log(path, _known(arm), game.factors or [SEAT], game.player_counts[-1], game.title)
    seats, total = logged.filter(players=players), logged[GAME].n_unique()
    if seats.is_empty():
        counts = " or ".join(map(str, sorted(set(logged["players"]))))
        raise InputError(f"{path} has no game of {players} players. Compare it with a run of `players=` {counts}.")
    if others := total - seats[GAME].n_unique():
        warnings.append(
            f"Left out {others} of the {total} games, as they did not have the simulation's {players} players."
        )
    seats, unknown = _with_expected(_with_automas(seats, arm, path), arm)
    if seats.is_empty():
        raise InputError(f"Each game in {path} has a player that {results.folder} lacks. Simulate more lineups.")
    if unknown:
        warnings.append(f"Left out {unknown} of the {total} games, as the simulation lacks one of their players.")
    if others_played := sorted(
        set(seats[SCENARIO].drop_nulls()) - {arm.scenario.name} if SCENARIO in seats.columns else ()
    ):
        warnings.append(
            f"The log has games of scenario {joined(others_played)}, and the simulation is of {arm.scenario.name}."
        )
    if BOT_NAME in seats.columns and seats[BOT_NAME].count():
        warnings.append(
            "Only the people's seats count, and not those of the bots that they met. What is expected of them assumes "
            "that all at the table play equally well."
        )
        if (seats := seats.filter(pl.col(BOT_NAME).is_null())).is_empty():
            raise InputError(f"Every row of {path} has a {BOT_NAME}. Leave that empty in the rows of people.")
    offered = {name: kind for name, kind in seats.schema.items() if name in (*game.factors, SEAT, WENT_FIRST)}
    usual = [Grouping((column,)) for column in game.factors or [SEAT]]
    groupings = groupings_for(game, offered, by) if by else usual
    comparisons = sum(seats.n_unique(one.columns) for one in groupings)
    tables = [_rates(seats, one, arm.even, comparisons) for one in groupings]
    command = command_line("compare", results.folder, path, baseline=scenario, by=by_text(by))
    return PlaytestAnswer(arm, groupings, tables, seats[GAME].n_unique(), _scores(seats, arm), command, warnings)
