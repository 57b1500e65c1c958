"""Answers a balance question in steps: is the game unfair, what is the best change, and does it hold?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

import numpy as np

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import move_file
from evenkeel.simcore.game.game import PLAYERS
from evenkeel.simcore.study.bots import EXPERT, LOOKAHEAD, SEARCH, seat_bots_of
from evenkeel.simcore.study.resolved import ResolvedStudy
from evenkeel.simcore.study.study import Study

from ..experiments.arms import Arm, play_arms
from ..experiments.comparison import ComparisonAnswer, contrasts_of, warnings_of
from ..experiments.second_opinion import checking_bot, slowness
from ..session.budget import Budget
from ..session.journal import Arrays
from ..session.session import Entry, Session, seed_for
from ..stats.verdicts import OUTSIDE_BAND, WITHIN_BAND
from ..tables.group_sums import Grouping, GroupSums
from ..tables.names import name_of
from . import result as outcomes
from .constraints import Constraint
from .pairings import MAX_RESCORED, pairing_settings
from .parameters import Parameter, Point, start_of, with_settings
from .proposal import scenario_files, write_scenario
from .result import BalanceAnswer, spreads
from .search import least_games, search
from .surrogate import Targets
from .trials import Rows, Trials

PROPOSAL = "proposal"
MAX_GROUPS = 120
PILOT_GAMES = 240
"""These games are played first, to learn the speed."""
INTERIM_SHARES = (0.03, 0.06, 0.12)
"""The start is tested at these shares of the budget, until it is clearly fair or clearly not."""
SEARCH_UNTIL, CHECK_SHARE = 0.65, 0.1
"""These are shares of the budget. The rest of it confirms the best change."""
PAIRINGS_FROM = 0.4
"""If single pairings have handicaps, the search stops at this share of the budget, to leave games for them."""
FAIR_RANGE = (0.001, 0.999)
"""Players may never beat an Automa, or always, and the model works in log odds."""
CHECK_COST = 50
"""A game of `lookahead` bots counts as this many in the budget."""
TIMED_GAMES = 16
MIN_GAMES = 120
"""The confirmation and the check play at least this many games of each scenario."""


@dataclass(frozen=True)
class Question:
    study: Study
    start: Entry
    tunables: Sequence[Parameter]
    groupings: Sequence[Grouping]
    band: float
    margin: float
    """The search tries to bring every win rate this close to fair."""
    budget: Budget
    constraints: Sequence[Constraint] = ()
    check_with: str | None = EXPERT
    check_games: int | None = None
    """The check plays this many games of each scenario, or by default what the budget allows."""
    tidy: Callable[[Point], Point] = lambda point: point
    pairings: Mapping[str, Parameter] = field(default_factory=dict)
    """It holds each pairing's own handicap, if there are any. The last of the `groupings` is then by pairing."""


def least_budget(tunables: int) -> int:
    """Return the fewest games that a search needs, rounded up to a thousand."""
    return -(-round(least_games(tunables) / (SEARCH_UNTIL - INTERIM_SHARES[-1])) // 1000) * 1000


def _proposed(study: Study) -> Entry:
    entry = Entry.of(study)
    scenario = entry.study.scenarios[0].model_copy(update={"name": PROPOSAL, "description": ""})
    return replace(entry, study=entry.study.model_copy(update={"scenarios": [scenario]}))


def checking_study(study: Study, start: ResolvedStudy, bot: str | None) -> Study | None:
    """Return the study with `bot` in every seat but an Automa's, or None if that is no second opinion."""
    game = start.seated_game()
    own = seat_bots_of(game)
    bot = checking_bot(game, bot)
    no_weaker = {LOOKAHEAD: (LOOKAHEAD, EXPERT, SEARCH), EXPERT: (EXPERT, SEARCH)}.get(bot or "", ())
    if bot is None or all(name in own or start.bot(name).manner.policy in no_weaker for name in start.bots):
        return None
    bots = [name if name in own else bot for name in start.bots]
    changed = replace(study, bots=bots, pilots={}, seed=seed_for(start.seed, "check"))
    return None if Entry.of(changed).study.bot_weights == start.bot_weights else changed


class _Solver:
    def __init__(self, question: Question, folder: Path, session: Session) -> None:
        self._asked, self._folder, self._session = question, folder, session
        self._seed = question.start.study.seed

    def _play(self, entries: Sequence[Entry], games: int, earlier: int = 0, cost: int = 1) -> list[Arm]:
        """These games are stored, and the journal only counts them. `earlier` of them were counted before."""

        def play() -> Arrays:
            play_arms(self._session, self._folder, entries, games, cost)
            return {}

        key = [entry.folder_name for entry in entries], earlier, games
        self._session.journal.recall(key, (games - earlier) * len(entries) * cost, play)
        return play_arms(self._session, self._folder, entries, games, cost)

    def _assess_start(self) -> tuple[BalanceAnswer, Rows]:
        """Play the start. The answer's outcome is `PROPOSED` if there is something to search for."""
        asked, (arm,) = self._asked, self._play([self._asked.start], PILOT_GAMES)
        for share in INTERIM_SHARES:
            games = max(arm.games, int(share * self._session.total))
            (arm,) = self._play([asked.start], games, arm.games)
            accumulator = arm.accumulate(asked.groupings, [constraint.measure for constraint in asked.constraints])
            rates = [accumulator.rates(grouping) for grouping in asked.groupings]
            searched = asked.groupings[:-1] if asked.pairings else asked.groupings
            rows = Rows([(one, accumulator.rates(one).keys) for one in searched], asked.constraints)
            if (
                not all(
                    len(sums.keys) > (arm.study.target is None and not one.only)
                    for one, sums in zip(asked.groupings, rates, strict=True)
                )
                or rows.count > MAX_GROUPS
            ):
                raise InputError(
                    f"By {' and by '.join(one.title for one in asked.groupings)} there are {rows.count:,} win rates, "
                    f"and a search evens out from 2 to {MAX_GROUPS}. Give another `by=`, and a new `out=`."
                )
            found = {verdict for sums in rates for verdict in sums.rate_columns(asked.band)["verdict"]}
            if found <= set(WITHIN_BAND) or found & set(OUTSIDE_BAND):
                break
        means = rows.of(accumulator).means[rows.count :]
        constraints = [(one, one.tolerance(float(mean))) for one, mean in zip(asked.constraints, means, strict=True)]
        outcome = outcomes.SEEMS_FAIR if self._is_within_band(rates) else outcomes.PROPOSED
        outcome = outcomes.FAIR if found <= set(WITHIN_BAND) else outcome
        return BalanceAnswer(
            outcome, asked.tunables, asked.groupings, constraints, asked.band, arm, accumulator, self._folder
        ), rows

    def _is_within_band(self, rates: Sequence[GroupSums]) -> bool:
        return all((np.abs(sums.means - sums.fair) <= self._asked.band).all() for sums in rates)

    def _search(self, answer: BalanceAnswer, rows: Rows) -> BalanceAnswer:
        asked, first = self._asked, rows.of(answer.first)
        rates, tolerances = answer.first.rates(asked.groupings[0]), np.array([one for _, one in answer.constraints])
        targets = Targets(
            rows.count,
            float(np.clip(rates.fair, *FAIR_RANGE)),
            first.means[rows.count :],
            tolerances,
            rates.even is None,
        )
        until = PAIRINGS_FROM if asked.pairings else SEARCH_UNTIL
        trials = Trials(self._session, asked.study, asked.tunables, rows, self._seed, until)
        found = search(trials, asked.tunables, targets, asked.margin, first, self._seed)
        if found.best.point == start_of(asked.tunables):
            outcome = outcomes.IDLE if found.is_idle else outcomes.BARRED if found.barred else outcomes.NO_HELP
            return replace(answer, found=found, outcome=outcome)
        return replace(answer, found=replace(found, best=replace(found.best, point=asked.tidy(found.best.point))))

    def _even_pairings(self, answer: BalanceAnswer) -> BalanceAnswer:
        """Add handicaps for the pairings that the search's change leaves uneven."""
        asked, session = self._asked, self._session
        games = max(MIN_GAMES, int(SEARCH_UNTIL * session.total) - session.spent)
        games = min(games, MAX_RESCORED)
        session.note(f"Evening out the pairings, on {games:,} games.")
        study = replace(with_settings(asked.study, answer.settings), seed=seed_for(self._seed, "pairings"))
        settings = pairing_settings(session, Entry.of(study).study, asked.pairings, games)
        try:
            Entry.of(with_settings(study, settings))
        except InputError:  # a player would start below zero, and the same points for all change no winner
            tunables = asked.pairings.values()
            lift = max(tunable.start - settings.get(tunable.path, tunable.start) for tunable in tunables)
            settings = {tunable.path: settings.get(tunable.path, tunable.start) + lift for tunable in tunables}
        return replace(answer, pairing_settings=settings, outcome=outcomes.PROPOSED if settings else answer.outcome)

    def _compared(self, answer: BalanceAnswer, study: Study, games: int, cost: int = 1) -> ComparisonAnswer:
        entries = [Entry.of(study), _proposed(with_settings(study, answer.settings))]
        before, after = self._play(entries, games, cost=cost)
        groupings = self._asked.groupings
        return ComparisonAnswer(contrasts_of(before, [(PROPOSAL, after)], groupings), groupings, self._asked.band, "")

    def _objections(self, answer: BalanceAnswer, fresh: ComparisonAnswer) -> Iterator[str]:
        """Yield the reasons not to propose the best change, now that it has been played on fresh seeds."""
        contrast, measured = fresh.contrasts[0], spreads(fresh)
        if self._is_within_band([contrast.earlier.rates(one) for one in fresh.groupings]):
            yield outcomes.SEEMS_FAIR
        if measured is None or measured[2].high >= 0:
            yield outcomes.UNCONFIRMED
        if any(abs(row["difference"] or 0) > row["tolerance"] for row in answer.kept.iter_rows(named=True)):
            yield outcomes.NOT_KEPT

    def _confirm(self, answer: BalanceAnswer) -> BalanceAnswer:
        left = self._session.left
        share = 1 if self._asked.check_with is None else 1 - CHECK_SHARE / (1 - SEARCH_UNTIL)
        self._session.note("Playing the best change against the start, on fresh seeds.")
        study = replace(self._asked.study, seed=seed_for(self._seed, "fresh"))
        fresh = self._compared(answer, study, max(MIN_GAMES, int(left * share / 2)))
        answer = replace(answer, fresh=fresh, warnings=warnings_of(fresh.contrasts[0]))
        return replace(answer, outcome=next(self._objections(answer, fresh), outcomes.PROPOSED))

    def _affordable(self, study: ResolvedStudy, cost: int) -> int:
        """Return the check's games for each scenario. For a budget in minutes a few are timed, as their cost varies."""
        budget, journal = self._asked.budget, self._session.journal
        games = self._session.left // (2 * cost)
        if games < MIN_GAMES:
            return 0
        if budget.minutes is None:
            return games
        before = journal.seconds
        job = self._session.job(study)
        journal.recall(
            "timing", 0, lambda: {"played": sum(lot.played for lot in job.play(range(TIMED_GAMES), Event()))}
        )
        each = (journal.seconds - before) / TIMED_GAMES
        return max(MIN_GAMES, int((60 * budget.minutes - journal.seconds) / (2 * each)))

    def _check(self, answer: BalanceAnswer) -> BalanceAnswer:
        asked = self._asked
        if (study := checking_study(asked.study, asked.start.study, asked.check_with)) is None:
            return answer
        resolved = Entry.of(study).study
        cost = slowness(resolved, CHECK_COST)
        if not (games := asked.check_games or self._affordable(resolved, cost)):
            return answer
        bot = checking_bot(resolved.seated_game(), asked.check_with)
        self._session.note(f"Checking with {bot} bots: {games:,} games with the proposal, as many without.")
        return replace(answer, check=self._compared(answer, study, games, cost), check_with=bot)

    def _write(self, answer: BalanceAnswer) -> BalanceAnswer:
        path = self._folder / f"{PROPOSAL}.toml"
        if answer.outcome != outcomes.PROPOSED:
            if path.exists():
                old = move_file(path, path.with_suffix(".old"), self._session.force)
                self._session.note(f"An earlier run's proposal is now {old}.")
            return answer
        study = with_settings(self._asked.study, answer.settings)
        by = " and by ".join(grouping.title for grouping in answer.groupings)
        start = answer.start.study
        aim = f"Evens out the win rates by {by}" if start.target is None else f"Aims at a win rate of {start.target:g}%"
        description = f"{aim}, for {name_of(PLAYERS, start.players, {})}."
        return replace(
            answer, proposal=write_scenario(path, study, Entry.of(study).study, description, self._session.force)
        )

    def solve(self) -> BalanceAnswer:
        answer, rows = self._assess_start()
        if answer.outcome == outcomes.PROPOSED:
            answer = self._search(answer, rows)
        if self._asked.pairings and answer.outcome in (outcomes.PROPOSED, outcomes.NO_HELP):
            answer = self._even_pairings(answer)
        if answer.outcome == outcomes.PROPOSED:
            answer = self._confirm(answer)
        warnings = [f"At the start: {text}" for text in answer.start.scenario.cautions]
        warnings += answer.start.association_notes(answer.groupings)
        answer = self._write(replace(answer, games=self._session.spent, warnings=[*warnings, *answer.warnings]))
        return self._check(answer) if answer.outcome == outcomes.PROPOSED else answer


def identity(question: Question) -> dict[str, object]:
    """Return what makes two searches the same one, whatever their budgets."""
    return {
        "the game, seed, bots or starting scenario": question.start.study.digest(),
        "what may move": [(tunable.path, tunable.values) for tunable in question.tunables],
        "`by=`": [(*grouping.columns, *grouping.only) for grouping in question.groupings],
        "`keep=`": [str(constraint) for constraint in question.constraints],
        "`band=`": question.band,
    }


def proposal_files(folder: Path) -> list[Path]:
    path = folder / f"{PROPOSAL}.toml"
    return [*scenario_files(path), *([path.with_suffix(".old")] if path.exists() else [])]


def solve(question: Question, folder: Path, session: Session) -> BalanceAnswer:
    with session.journaled(folder, identity(question), question.budget) as journaled:
        return _Solver(question, folder, journaled).solve()
