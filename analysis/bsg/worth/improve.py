"""Searches for swaps that make a deck win more, and keeps them only if the gain holds on fresh deals."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.data.components import Components, DeckTable
from evenkeel.simcore.bsg.decks import NamedDeck, base_of, deck_text
from evenkeel.simcore.bsg.limits import MAX_DECK_SIZE
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.files.writing import write_file
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import EXPERT
from evenkeel.simcore.study.study import Study, as_list

from ...answers import Answer
from ...experiments.second_opinion import check_options, checked_games
from ...session.budget import Budget
from ...stats.intervals import Floats, Ints
from .checks import CONFIRMED, CONTRADICTED, Check, check
from .choices import Choices, payable
from .judges import FRESH, Judges, second_judge
from .limits import Owned, limits_to_improve
from .races import deals_for
from .search import Search
from .setting import Setting

DECK_FILE = "deck.txt"
DEFAULT_GAMES, MIN_GAMES = 500_000, 1000
CONFIRM_SHARE, SECOND_SHARE = 0.08, 0.2
"""These shares of the budget check the best deck on fresh deals, with the study's own bots and with the other bot."""
_SWAP_COLUMNS = {"copies": pl.Int64, **dict.fromkeys(("cut", "add", "cut_id", "add_id"), pl.String)}
_USAGE_SCHEMA = {"drawn": pl.Int64, "played": pl.Float64, "made_resource": pl.Float64}


@dataclass(frozen=True, repr=False)
class ImprovementAnswer(Answer):
    deck: NamedDeck
    """It is the starting deck, if nothing helped."""
    swaps: pl.DataFrame
    """Each row also says in how many games the starting deck drew the cut card, and in what share it played it."""
    checks: list[Check]
    """They test the search's best deck, if it found one, with the study's bots and then with the other bot."""
    setting: Setting
    locked: list[str]
    candidates: int
    games: int
    warnings: list[str]
    command: str
    folder: Path

    @property
    def file(self) -> Path:
        return self.folder / DECK_FILE

    @property
    def gains(self) -> pl.DataFrame:
        rates = dict.fromkeys(("baseline", "changed", "difference", "low", "high"), pl.Float64)
        schema = {"bots": pl.String, "seed": pl.Int64, "n": pl.Int64, **rates, "verdict": pl.String}
        return pl.DataFrame([asdict(one) | {"verdict": one.verdict} for one in self.checks], schema)


def _swap_rows(choices: Choices, copies: Ints, worths: Floats) -> Iterator[tuple[object, ...]]:
    """Pair the cut of least estimated worth with the addition of most, and so on."""
    order, change = np.argsort(worths, kind="stable"), copies - choices.start
    cuts = [choices.keys[place] for place in order for _ in range(-change[place])]
    adds = [choices.keys[place] for place in order[::-1] for _ in range(change[place])]
    for pair, alike in groupby(zip(cuts, adds, strict=True)):
        yield len(list(alike)), *(choices.components.cards[key].name for key in pair), *pair


def _base_rows(components: Components, old: DeckTable, new: DeckTable) -> list[tuple[object, ...]]:
    pair = base_of(old), base_of(new)
    return [(1, *(components.bases[key].name for key in pair), *pair)] if pair[0] != pair[1] else []


def _refuse_no_choice(choices: Choices, owned: Owned) -> None:
    if choices.can_swap or len(choices.bases) > 1:
        return
    if (choices.start == choices.least).all():
        raise InputError("Every card of the deck is locked, so none can be swapped out. Name fewer in `lock=`.")
    spare = "There is no spare card" if owned is None else "`owned=` lists no spare card"
    paid = " and ".join(sorted(payable(choices.components, choices.deck(choices.start))))
    raise InputError(
        f"{spare} that the deck could take. It pays in {paid}, "
        f"and may hold {choices.components.general.max_copies} copies of a card."
    )


def improve_deck(
    study: Study,
    *,
    lock: str | Sequence[str] = (),
    owned: str | os.PathLike[str] | None = None,
    base: str | Sequence[str] = (),
    swaps: int | None = None,
    check_with: str | None = EXPERT,
    check_games: int | None = None,
    games: int | None = None,
    minutes: float | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> ImprovementAnswer:
    """Improve the study's one deck against its field, and write the result to `deck.txt` in the folder `out`.

    `lock` names the cards to keep, `owned` is a file of the cards that may be used, and `swaps` is the most copies to
    change. `base` names other bases that it may take, or is "any". `check_with` is the bot that gives a second opinion,
    over `check_games` a side if not what the budget allows. The budget is `games` in all or `minutes`; the study's own
    number of games is not used. The same call goes on from the work in `out`.

    >>> improve_deck(Study("bsg", decks="mine.txt"), lock="Stims", swaps=8, minutes=2).swaps
    """
    budget = Budget.of(games, minutes, default_games=DEFAULT_GAMES, least_games=MIN_GAMES)
    swaps = None if swaps is None else bounded(swaps, "swaps", 1, MAX_DECK_SIZE)
    check_games, setting = checked_games(check_with, check_games), Setting.of(study)
    if len(setting.decks) != 1:
        raise InputError(f"Give one deck to improve, not {len(setting.decks)}.")
    (start,), components = setting.decks, setting.components
    limits = limits_to_improve(setting, start, as_list(lock), owned, as_list(base), swaps)
    choices = Choices.of(components, start.deck, limits)
    _refuse_no_choice(choices, owned)
    second = second_judge(setting, study, check_with)

    opened = setting.opened("improve", limits.identity, budget, out, workers, scheduler, progress, force, [DECK_FILE])
    with opened as (folder, session):
        judges, later = Judges(session, setting), SECOND_SHARE if second else 0.0
        session.note(*limits.notes)
        search = Search(judges.trials(setting), choices, start.name, setting.study.seed, 1 - CONFIRM_SHARE - later)
        search.run()
        checks, usage = list[Check](), pl.DataFrame(schema={"id": pl.String, **_USAGE_SCHEMA})
        for judge, share in ((setting, CONFIRM_SHARE), (second, SECOND_SHARE)):
            if not judge or search.deck == start.deck or (checks and checks[0].verdict != CONFIRMED):
                break
            fresh = judges.trials(judge, FRESH)
            deals = check_games if judge is second and check_games else deals_for(fresh, share, 2)
            session.note(f"Checking the best deck on {deals:,} fresh deals, with {judge.bots} bots.")
            checked, seen = check(fresh, start, search.deck, deals, judge.bots, fresh.seed)
            checks, usage = [*checks, checked], usage if checks else seen
        holds = bool(checks) and checks[0].verdict == CONFIRMED and checks[-1].verdict != CONTRADICTED
        copies, deck = (search.best, NamedDeck(start.name, search.deck)) if holds else (choices.start, start)
        write_file(folder / DECK_FILE, deck_text(components, deck), force)

    changes = [*_base_rows(components, start.deck, deck.deck), *_swap_rows(choices, copies, search.worths)]
    rows = pl.DataFrame(changes, _SWAP_COLUMNS, orient="row")
    options = {"lock": as_list(lock), "owned": owned, "base": as_list(base), "swaps": swaps}
    return ImprovementAnswer(
        deck,
        rows.join(usage.select(*_USAGE_SCHEMA, cut_id="id"), on="cut_id", how="left", maintain_order="left"),
        checks,
        setting,
        list(limits.locked),
        int((choices.most > choices.start).sum()),
        judges.games,
        [*setting.warnings, *judges.warnings],
        setting.command("improve", **options, **check_options(check_with, check_games), **vars(budget)),
        folder,
    )
