"""Finds the starting points that even out each factor and seat, for each number of players."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.notices import counted
from evenkeel.simcore.files.writing import Out, check_files
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.game.parameters import parameters_of
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import EXPERT
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.study import Study

from ..answers import Answer
from ..experiments.ranges import player_counts
from ..experiments.second_opinion import check_options, checked_games
from ..session.budget import Budget
from ..session.folders import claim, experiment_folder
from ..session.session import Entry, Session, open_session
from ..tables.counted_seats import counted_seats
from ..tables.group_sums import Grouping
from ..tables.rates import DEFAULT_BAND, checked_band
from .balance import start_entry
from .pairings import PAIRING
from .parameters import Parameter, Point, with_settings
from .proposal import scenario_files, write_scenario
from .result import PROPOSED, BalanceAnswer
from .solving import Question, checking_study, least_budget, proposal_files, solve

DEFAULT_GAMES = 300_000
"""Each number of players gets this many games."""
REACH = 20
"""The search may move each handicap by this many steps, either way."""
DEVIATIONS_REACHED, DEVIATION_A_POINT = 3, 40
"""Handicaps stay within 3 standard deviations of the score, in steps of a fortieth of one or at least a point."""
FIRST_GAMES = 24
"""These games show the scale of the scores, and which columns differ between players."""

Paths = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class HandicapTable:
    players: int
    paths: Paths
    starts: Mapping[str, int]
    answer: BalanceAnswer
    scenario: Path

    @property
    def rows(self) -> pl.DataFrame:
        values = {**self.starts, **(self.answer.settings if self.answer.outcome == PROPOSED else {})}
        tables = []
        for grouping, (column, paths) in zip(self.answer.groupings, self.paths.items(), strict=True):
            rates = self.answer.rates_by(grouping).rename({column: "id"}).cast({"id": pl.String})
            handicap = pl.col("id").replace_strict({key: values[path] for key, path in paths.items()}, default=None)
            first = {"players": pl.lit(self.players, pl.Int64), "by": pl.lit(column), "id": pl.col("id")}
            tables.append(rates.select(**first, handicap=handicap.cast(pl.Int64)).hstack(rates.drop("id")))
        return pl.concat(tables)


@dataclass(frozen=True, repr=False)
class HandicapsAnswer(Answer):
    tables: Sequence[HandicapTable]
    folder: Path
    command: str

    @property
    def rows(self) -> pl.DataFrame:
        """Each row has `players`, a column (`by`), an `id`, its `handicap`, and the win rate without and with it."""
        return pl.concat(table.rows for table in self.tables)

    @property
    def scenarios(self) -> list[Path]:
        return [table.scenario for table in self.tables]

    @property
    def warnings(self) -> list[str]:
        return [f"{table.players} players: {text}" for table in self.tables for text in table.answer.warnings]


def _paths(start: Entry) -> Paths:
    return start.study.seated_game().handicap_paths(start.study.components(0), start.study.players)


def _offsets(scores: pl.Series) -> range:
    """A handicap far beyond the scores' spread decides every game, and tells the search nothing."""
    deviation = float(scores.to_numpy().std())
    reach = min(REACH, max(1, math.ceil(DEVIATIONS_REACHED * deviation)))
    step = max(1, int(deviation / DEVIATION_A_POINT))
    return range(-reach * step, reach * step + 1, step)


def _tunables(start: Entry, paths: Paths, offsets: Sequence[int]) -> list[Parameter]:
    if not paths:
        title = start.study.seated_game().title
        raise InputError(f"{title} has no handicaps. `evenkeel balance` searches any numbers that you name.")
    values = {one.path: one.value for one in parameters_of(start.study.components(0))}
    return [
        Parameter.of(path, values[path], [values[path] + offset for offset in offsets])
        for own in paths.values()
        for path in own.values()
    ]


def _varied(start: Entry, seats: pl.DataFrame) -> Paths:
    players = counted_seats(start.study).of(seats)
    return {column: own for column, own in _paths(start).items() if players[column].n_unique() > 1}


def _pairing_paths(start: Entry, paths: Paths) -> Paths:
    """A player holds a pairing, so where all its parts differ between players, pairings are evened out too."""
    game = start.study.seated_game()
    own = game.pairing_handicap_paths(start.study.components(0))
    return {PAIRING: own} if own and paths.keys() >= set(game.factors) else {}


def _from_zero(paths: Paths, point: Point) -> Point:
    """Every player has one value of each column, so taking the same from all its values favours none of them."""
    values = iter(point)
    columns = [[next(values) for _ in own] for own in paths.values()]
    return tuple(value - min(column) for column in columns for value in column)


def _table(
    session: Session,
    study: Study,
    start: Entry,
    band: float,
    budget: Budget,
    check: tuple[str | None, int | None],
    folder: Path,
) -> HandicapTable:
    players, seats = int(study.players or 0), session.sample(start.study, FIRST_GAMES)
    session.begin_stage(f"Handicaps for {counted(players, 'player')}.")
    paths, offsets = _varied(start, seats), _offsets(seats["score"])
    tunables, paired = _tunables(start, paths, offsets), _pairing_paths(start, paths)
    pairings = dict(zip(paired[PAIRING], _tunables(start, paired, offsets), strict=True)) if paired else {}
    groupings, tidy = [Grouping((column,)) for column in (*paths, *paired)], partial(_from_zero, paths)
    question = Question(study, start, tunables, groupings, band, 0, budget, (), *check, tidy=tidy, pairings=pairings)
    answer = solve(question, folder / f"{players}-players", session)
    study = with_settings(study, answer.settings if answer.outcome == PROPOSED else {})
    path, description = folder / f"handicaps-{players}.toml", f"Handicaps for {counted(players, 'player')}."
    scenario = write_scenario(path, study, Entry.of(study).study, description, session.force)
    starts = {tunable.path: tunable.start for tunable in (*tunables, *pairings.values())}
    return HandicapTable(players, {**paths, **paired}, starts, answer, scenario)


def handicaps(
    study: Study,
    *,
    players: Sequence[int | str] | None = None,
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
) -> HandicapsAnswer:
    """Find the handicaps for each number of `players`: by default the study's, or else all that the game has.

    The budget is shared equally among the tables. The other arguments are `balance`'s.

    >>> handicaps(Study("barrage"), players=[3, 4], minutes=4).rows
    """
    find_game(study.game).require_rivals("A handicap")
    fraction, counts = checked_band(band), player_counts(study, players)
    studies = [replace(study, players=count) for count in counts]
    starts = [start_entry(one) for one in studies]
    check = check_with, checked_games(check_with, check_games)
    checking_study(studies[0], starts[0].study, check_with)  # so that a wrong bot is refused before any game
    least = len(counts) * least_budget(len(_tunables(starts[-1], _paths(starts[-1]), ())))
    budget = Budget.of(games, minutes, default_games=len(counts) * DEFAULT_GAMES, least_games=least)
    each = Budget(budget.games and budget.games // len(counts), budget.minutes and budget.minutes / len(counts))
    folder = experiment_folder(out, "handicaps", [start.study for start in starts], fraction, force)
    for count in counts:
        check_files(scenario_files(folder / f"handicaps-{count}.toml"), force)
        check_files(proposal_files(folder / f"{count}-players"), force)
    with open_session(study.game, workers, scheduler, progress, force) as session:
        claim(folder, "handicaps")
        tables = [_table(session, *one, fraction, each, check, folder) for one in zip(studies, starts, strict=True)]
    flags = flags_of(studies[0], starts[0].study, players=",".join(map(str, counts)))
    options = {"band": band != DEFAULT_BAND and band, **check_options(*check), **vars(budget)}
    command = command_line("handicaps", flags=flags, **options)
    return HandicapsAnswer(tables, folder, command)
