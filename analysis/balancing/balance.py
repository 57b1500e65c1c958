"""Proposes the smallest change that makes a game fair."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.files.writing import Out, check_files
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import EXPERT
from evenkeel.simcore.study.command_line import command_line
from evenkeel.simcore.study.study import Study, as_list

from ..experiments.arms import By, by_text, groupings_for
from ..experiments.ranges import Values
from ..experiments.second_opinion import check_options, checked_games
from ..session.budget import Budget
from ..session.folders import claim, experiment_folder
from ..session.session import Entry, Session, open_session
from ..tables.counted_seats import counted_seats
from ..tables.group_sums import Grouping
from ..tables.rates import DEFAULT_BAND, checked_band
from ..tables.selection import listed
from .constraints import constraints_of
from .parameters import tuned_parameters
from .result import BalanceAnswer
from .solving import PILOT_GAMES, Question, checking_study, identity, least_budget, proposal_files, solve

DEFAULT_GAMES = 400_000
MARGIN_SHARE = 0.5
"""The search tries for this share of the band, so that its proposal is inside the band on other seeds too."""


def start_entry(study: Study) -> Entry:
    entry = Entry.of(study)
    if len(entry.study.scenarios) > 1:
        raise InputError(
            f"A search starts from one scenario, not {len(entry.study.scenarios)}. Keep one in `scenarios=`."
        )
    return entry


def _as_typed(values: Values) -> str:
    if isinstance(values, range):
        return f"{values[0]}..{values[-1]}" + ("" if values.step == 1 else f":{values.step}")
    return values if isinstance(values, str) else ",".join(map(str, values))


def _just(session: Session, start: Entry, only: Mapping[str, str | Sequence[str]], by: By) -> Grouping:
    """Group by the columns of `only`, and any of `by`, the seats that have its values."""
    seats, values = session.sample(start.study, PILOT_GAMES), []
    (grouping,) = groupings_for(start.study.seated_game(), seats.schema, [*only, *listed(by)])
    if counted_seats(start.study, grouping.columns).fair is None:
        raise InputError("Here fair is the mean of the seats that count, which `only=` would leave out. Use `by=`.")
    for typed_column, typed in only.items():
        column = choose(typed_column, grouping.columns, "column")
        known = {str(value): value for value in seats[column].drop_nulls().unique().sort()}
        values += [(column, known[choose(one, known, column)]) for one in listed(as_list(typed))]
    return replace(grouping, only=tuple(dict.fromkeys(values)))


def balance(
    study: Study,
    tune: Mapping[str, Values],
    *,
    by: By = None,
    only: Mapping[str, str | Sequence[str]] | None = None,
    keep: str | Sequence[str] = (),
    games: int | None = None,
    minutes: float | None = None,
    check_with: str | None = EXPERT,
    check_games: int | None = None,
    band: float = DEFAULT_BAND,
    out: Out = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> BalanceAnswer:
    """Search the values in `tune` for the smallest change that evens out the win rates `by` some columns.

    With `only`, such as `{"company": "italy"}`, just that group's rate is judged, and brought to fair.
    Each of `keep` is `MEASURE[:TOLERANCE]`. `games` or `minutes` is the budget for everything; the study's own `games`
    is not used. `check_with` is the bot that gives a second opinion, over `check_games` a side if not what the budget
    allows. A change that holds on fresh seeds is written to `proposal.toml` in `out`.

    >>> balance(Study("barrage"), {"officers.*.handicap.vp": range(-10, 11)}, by="officer").changes
    """
    band, start = checked_band(band), start_entry(study)
    check_games = checked_games(check_with, check_games)
    checking_study(study, start.study, check_with)  # so that a wrong bot is refused before any game
    game, tunables = start.study.seated_game(), tuned_parameters(study, start.study.components(0), tune)
    budget = Budget.of(games, minutes, default_games=DEFAULT_GAMES, least_games=least_budget(len(tunables)))
    with open_session(game.name, workers, scheduler, progress, force) as session:
        schema = session.sample(start.study).schema
        constraints = constraints_of(keep, game.measures(list(schema)))
        groupings = [_just(session, start, only, by)] if only else groupings_for(game, schema, by)
        question = Question(
            study, start, tunables, groupings, band, MARGIN_SHARE * band, budget, constraints, check_with, check_games
        )
        folder = experiment_folder(out, "balance", [start.study], identity(question), force)
        check_files(proposal_files(folder), force)
        claim(folder, "balance")
        answer = solve(question, folder, session)
    command = command_line(
        "balance",
        flags=start.flags,
        by=by_text(by),
        only=[f"{column}={value}" for column, value in groupings[0].only],
        tune=[f"{path}={_as_typed(values)}" for path, values in tune.items()],
        keep=constraints,
        band=band != checked_band(DEFAULT_BAND) and 100 * band,
        **check_options(check_with, check_games),
        **vars(budget),
    )
    return replace(answer, command=command)
