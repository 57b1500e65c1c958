"""Plays one study until its win rates are as precise as was asked."""

from pathlib import Path

import polars as pl

from evenkeel.simcore.study.results import ResultSet
from evenkeel.simcore.study.runner import default_folder, notes_on
from evenkeel.simcore.study.schedulers import Scheduler
from evenkeel.simcore.study.study import Study

from ..rates import rated_seats, rates_of
from .arms import Arm, By
from .playing import Entry, Out, open_player
from .precision import Goal, Look


def run_until(
    study: Study,
    precision: float,
    *,
    by: By = None,
    out: Out = None,
    max_games: int | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
) -> ResultSet:
    """`run`, but until every win rate by the columns `by` is known to `precision` points either way, or `max_games`.

    By default the rates are those that `evenkeel run` prints.
    """
    goal, entry = Goal.of(study, precision, max_games), Entry.of(study)
    folder = default_folder(entry.study) if out is None else Path(out)

    def widest(arm: Arm) -> float:
        seats = rated_seats(arm.results, arm.number, [*grouping.columns, "game"], None if by else game.headline_seats)
        counted = (frame.filter(pl.col("game") < arm.games) for frame in seats)
        rates = rates_of(counted, list(grouping.columns), arm.fair, 0).filter(pl.col("n") > 0)
        return float(((rates["high"] - rates["low"]) / 2).to_numpy().max(initial=0))

    def look(games: int) -> Look:
        results = player.extend(entry, folder, games)
        arms = [Arm(results, number, games) for number in range(len(results.scenarios))]
        return Look(max(map(widest, arms)), arms[0].games_a_deal)

    with open_player(folder, entry.study, workers, scheduler, progress) as player:
        game = entry.study.seated_game()
        (grouping,) = player.groupings(entry.study, by or game.headline)
        for note in notes_on(study, entry.study):
            player.display.note(note)
        goal.reach(look, player.display.note)
    return ResultSet(folder)
