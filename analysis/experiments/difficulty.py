"""Measures how hard a solo or co-operative game is, for each number of players and each setting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.files.writing import Out
from evenkeel.simcore.game.game import PLAYERS, find_game
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.scenarios import BASELINE
from evenkeel.simcore.study.study import Study

from ..answers import Answer
from ..session.folders import claim, experiment_folder
from ..session.session import Entry, open_session
from ..tables.rates import DEFAULT_BAND, checked_band, selected_rates
from ..tables.selection import Selection, by_scenario, played, stored_columns, values_of
from .ranges import player_counts


@dataclass(frozen=True, repr=False)
class DifficultyAnswer(Answer):
    rates: pl.DataFrame
    """Each `scenario` and number of `players` has a row, as in `win_rates`."""
    factors: pl.DataFrame
    """It has the same for the games with each `value` of each `factor`, such as a role."""
    results: Sequence[ResultSet]
    band: float
    command: str
    folder: Path

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(text for one in self.results[0].study.scenarios for text in one.cautions))


def _rates(results: ResultSet, columns: list[str], band: float, comparisons: int) -> pl.DataFrame:
    chosen = Selection(results, [PLAYERS, *columns])
    return by_scenario({name: selected_rates(chosen, number, band, comparisons) for number, name in played(results)})


def difficulty(
    study: Study,
    *,
    players: Sequence[int | str] | None = None,
    band: float = DEFAULT_BAND,
    out: Out = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> DifficultyAnswer:
    """Play a solo or co-operative game with each number of `players`, and judge its win rates against the target.

    The settings are the study's scenarios, or by default the baseline and the game's built-in scenarios.
    """
    game, fraction, games = find_game(study.game), checked_band(band), bounded(study.games, "games", 1, MAX_GAMES)
    if game.target is None:
        raise InputError(f"{game.title} is not solo or co-operative, so it has no difficulty. Use `evenkeel run`.")
    if not (study.scenarios or study.set or study.baseline):
        study = replace(study, scenarios=[BASELINE, *game.shipped("scenarios")])
    counts = player_counts(study, players)
    entries = [Entry.of(replace(study, players=count)) for count in counts]
    folder = experiment_folder(out, "difficulty", [entry.study for entry in entries], None, force)
    with open_session(game.name, workers, scheduler, progress, force) as session:
        claim(folder, "difficulty")
        homes = [(entry, folder / f"{entry.study.players}-players-{entry.study.digest()}") for entry in entries]
        results = session.store(homes, games)
    tables, columns = len(counts) * len(results[0].scenarios), list(stored_columns(results[0]))
    by_factor = [
        _rates(one, [factor], fraction, tables * len(values_of(one, factor)))
        .rename({factor: "value"})
        .select("scenario", PLAYERS, pl.lit(factor).alias("factor"), pl.exclude("scenario", PLAYERS))
        for factor in (*game.factors, *game.setup_columns(columns))
        for one in results
    ]
    flags = flags_of(replace(study, players=counts[0]), entries[0].study, players=",".join(map(str, counts)))
    return DifficultyAnswer(
        pl.concat(_rates(one, [], fraction, tables) for one in results).sort(
            pl.col("scenario").cast(pl.Enum(results[0].scenarios)), PLAYERS
        ),
        pl.concat(by_factor) if by_factor else pl.DataFrame(),
        results,
        fraction,
        command_line("difficulty", flags=flags, games=games, band=band != DEFAULT_BAND and band),
        folder,
    )
