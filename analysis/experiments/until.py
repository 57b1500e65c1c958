"""Plays one study until its win rates are as precise as was asked."""

from evenkeel.simcore.files.writing import Out
from evenkeel.simcore.runner.run import notes_on, result_folder
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.study.study import Study

from ..session.session import Entry, open_session
from .arms import Arm, By, groupings_for
from .precision import Goal, Interim, interim_of_rates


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
    force: bool = False,
) -> ResultSet:
    """Play as `run` does, until every win rate `by` some columns is known to `precision` points, or to `max_games`.

    By default the rates are those that `evenkeel run` prints.
    """
    goal, entry = Goal.of(study, precision, max_games), Entry.of(study)
    folder = result_folder(out, entry.study, force)

    def analyse(games: int) -> Interim:
        (results,) = session.store([(entry, folder)], games)
        arms = [Arm(results, number, games) for number in range(len(results.scenarios))]
        return interim_of_rates([arm.accumulate([grouping]).rates(grouping) for arm in arms], arms[0].games_a_deal)

    with open_session(entry.study.game, workers, scheduler, progress, force) as session:
        game = entry.study.seated_game()
        (grouping,) = groupings_for(game, session.sample(entry.study).schema, by or game.headline)
        session.note(*notes_on(study, entry.study))
        goal.reach(analyse, session.note)
    return ResultSet(folder)
