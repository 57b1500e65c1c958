"""Ranks one seat's first moves by playing each on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_GAMES, MAX_LISTED
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.files.writing import Out
from evenkeel.simcore.runner.openings import check_opening, check_openings
from evenkeel.simcore.runner.run import notes_on
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.command_line import command_line
from evenkeel.simcore.study.openings import MOVE_MARK, free_seats, moves_in
from evenkeel.simcore.study.resolved import ResolvedStudy
from evenkeel.simcore.study.study import Study, as_list

from ..answers import Answer
from ..session.budget import Budget
from ..session.folders import claim, experiment_folder
from ..session.session import Entry, open_session, seed_for
from ..stats.intervals import MANY_DEALS
from ..stats.paired import differences
from ..stats.verdicts import CARD_VALUE, HELPS, HURTS, UNDECIDED
from ..tables.columns import Columns, counts, difference_columns, numbers, verdict_column
from ..tables.rates import DEFAULT_BAND, checked_band
from .opening_trials import Tally, Trials

KIND = "openings"
DEFAULT_GAMES = 200_000
FINALISTS = 12
"""With more moves than this, half of the budget screens them, and the other half plays the best on fresh deals."""
LEAST_ROUND, FIRST_ROUND, LONGEST_ROUND = 12, 240, 12_000
"""Each move plays so many games in a round, which doubles from the first to the longest."""
FINAL, SCREENING = "final", "screening"


@dataclass(frozen=True, repr=False)
class OpeningsAnswer(Answer):
    moves: pl.DataFrame
    """Where a `move` is `legal`, the seat wins `changed` with it, and `baseline` by the bot's own choice."""
    hands: pl.DataFrame
    """In BSG, it has the `difference` that a mulligan makes, for each `value` of what the `hand` holds.
    Its `verdict` is the better move."""
    seat: int
    games: int
    study: ResolvedStudy
    band: float
    command: str
    folder: Path

    @property
    def warnings(self) -> list[str]:
        return self.study.scenarios[0].cautions


def _compared(tally: Tally, keys: Sequence[Any], band: float, names: Sequence[str]) -> Columns:
    before, after = tally.sides(keys)
    found = differences(before, after, is_rate=True)
    rates = {name: numbers(side.means) for name, side in zip(names, (before, after), strict=True)}
    verdicts = verdict_column(found, band, CARD_VALUE).scatter((found.clusters < MANY_DEALS).nonzero()[0], UNDECIDED)
    return {"n": counts(after.sizes), **rates, **difference_columns(found), "verdict": verdicts}


def _ranking(
    tally: Tally, chosen: dict[str, float | None], moves: Sequence[str], stage: str, band: float
) -> pl.DataFrame:
    figures = _compared(tally, moves, band, ("baseline", "changed"))
    shares = {
        "legal": figures["n"] / max(1, tally.games),
        "whole": (pl.Series([tally.whole[one] for one in moves]) / figures["n"]).fill_nan(None),
        "chosen": pl.Series([chosen[one] for one in moves], dtype=pl.Float64),
    }
    table = pl.DataFrame({"move": list(moves), "stage": stage} | shares | figures)
    return table.sort("difference", descending=True, nulls_last=True, maintain_order=True)


def _hands(tally: Tally | None, moves: Sequence[str], band: float) -> pl.DataFrame:
    if not tally or not tally.sums:
        return pl.DataFrame()
    keys: list[Any] = list(tally.sums)
    names = {"hand": [word for word, _ in keys], "value": [value for _, value in keys]}
    table = pl.DataFrame(names | _compared(tally, keys, band, moves)).filter(pl.col("n") > 0)
    table = table.with_columns(pl.col("verdict").replace({HELPS: moves[1], HURTS: moves[0]}))
    order = pl.col("hand").cast(pl.Enum(list(dict.fromkeys(names["hand"]))))
    return table.sort(order, pl.col("value").cast(pl.Int64, strict=False), "difference", maintain_order=True)


def _play(trials: Trials, moves: Sequence[str], share: float, by_hand: Tally | None = None) -> Tally:
    """Play rounds until this share of the whole budget is spent."""
    session, tally, start, size = trials.session, Tally(), 0, FIRST_ROUND
    while True:
        affordable = int(share * session.total - session.spent) // (len(moves) + 1) // LEAST_ROUND * LEAST_ROUND
        if start and affordable < LEAST_ROUND:
            return tally
        games = range(start, start + max(LEAST_ROUND, min(size, affordable)))
        trials.play(moves, games, tally, by_hand)
        start, size = games.stop, min(2 * size, LONGEST_ROUND)


def _candidates(trials: Trials, named: Sequence[str]) -> dict[str, float | None]:
    """Map each move to try to how often the bot makes it by itself, if that is known."""
    compiling = trials.session.display.compiling
    check_openings(trials.study, compiling)
    for move in named:
        check_opening(trials.forcing(move), 0, trials.seat, compiling)
    if not (found := trials.first_moves()) and not named:
        raise InputError(f"Seat {trials.seat + 1} has no choice to make there. Give `seat=` another, or fewer moves.")
    return {move: found.get(move) for move in named or found}


def _rank(trials: Trials, chosen: dict[str, float | None], band: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    session, moves, screened = trials.session, list(chosen), []
    if len(moves) > FINALISTS:
        session.begin_stage(f"Screening {len(moves)} moves of seat {trials.seat + 1} on the same deals.")
        table = _ranking(_play(trials, moves, 1 / 2), chosen, moves, SCREENING, band)
        moves = table.sort("low", descending=True, nulls_last=True, maintain_order=True)["move"][:FINALISTS].to_list()
        screened = [table.filter(~pl.col("move").is_in(moves))]
        trials = replace(trials, study=trials.study.model_copy(update={"seed": seed_for(trials.study.seed, FINAL)}))
    which = f"the best {len(moves)} on fresh" if screened else f"each of seat {trials.seat + 1}'s moves on the same"
    session.note(f"Playing {which} deals.")
    by_hand = Tally() if trials.hand_reader and len(moves) == len(("keep", "mulligan")) else None
    final = _ranking(_play(trials, moves, 1, by_hand), chosen, moves, FINAL, band)
    return pl.concat([final, *screened]), _hands(by_hand, moves, band)


def openings(
    study: Study,
    *,
    seat: int | None = None,
    moves: str | Sequence[str] = (),
    games: int | None = None,
    minutes: float | None = None,
    band: float = DEFAULT_BAND,
    out: Out = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> OpeningsAnswer:
    """Rank the moves of a seat's first choice, each against the bot's own choice on the same deals.

    `seat` counts from 1, and is by default the first that chooses its moves. If the study fixes its opening, the choice
    after that is ranked. `moves` names the ones to try, and each may be several with semicolons between them. The
    budget is in `games` or in `minutes`; `study.games` is not used. After an interruption the same call goes on.
    """
    entry, fraction = Entry.of(study), checked_band(band)
    budget, resolved = Budget.of(games, minutes, default_games=DEFAULT_GAMES), entry.study
    if len(resolved.scenarios) > 1:
        raise InputError("Openings are ranked under one scenario. Give `scenarios=` just one.")
    seats = free_seats(resolved.seated_game(), resolved.bots)
    seat = bounded(seats.start + 1 if seat is None else seat, "`seat=`", seats.start + 1, seats.stop)
    named = list(dict.fromkeys(MOVE_MARK.join(moves_in([text])) for text in as_list(moves)))
    if len(named) > MAX_LISTED or not all(named):
        raise InputError(f"`moves=` takes at most {MAX_LISTED} moves, and none of them can be empty.")
    search = {"study": resolved.digest(), "seat": seat, "moves": named}
    folder = experiment_folder(out, KIND, [resolved], (seat, named), force)
    with open_session(resolved.game, workers, scheduler, progress, force) as opened:
        opened.note(*notes_on(study, resolved))
        opened.job(resolved)
        chosen = _candidates(Trials(opened, resolved, seat - 1), named)
        if budget.games:
            least = 2 * LEAST_ROUND * (len(chosen) + 1)
            bounded(budget.games, f"With {len(chosen)} moves to try, games", least, MAX_GAMES)
        claim(folder, KIND)
        with opened.journaled(folder, search, budget) as session:
            ranked, hands = _rank(Trials(session, resolved, seat - 1), chosen, fraction)
    options = {"seat": seat, "move": named, "games": budget.games, "minutes": minutes}
    command = command_line(KIND, flags=entry.flags, **options, band=band != DEFAULT_BAND and band)
    return OpeningsAnswer(ranked, hands, seat, session.spent, resolved, fraction, command, folder)
