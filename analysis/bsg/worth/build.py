"""Builds a deck from nothing, and measures it on fresh deals."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, deck_cards, deck_text
from evenkeel.simcore.bsg.studies.lineups import ALL_BUILT_IN
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import write_file
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import EXPERT
from evenkeel.simcore.study.study import Study, as_list

from ...answers import Answer
from ...experiments.second_opinion import check_options, checked_games
from ...session.budget import Budget
from .card_sums import CardUsage, blocks_of
from .checks import win_rates
from .construction import Construction, Stage, family_text
from .deck_trials import DeckTrials, Version
from .improve import DECK_FILE
from .judges import FRESH, Judges, second_judge
from .limits import Limits, limits_to_build
from .races import deals_for
from .setting import Setting

DEFAULT_GAMES, MIN_GAMES = 2_000_000, 2000
TUNING_SHARE = 0.45
STAGES_SHARE, CONFIRM_SHARE, SECOND_SHARE = 0.01, 0.02, 0.05
"""These shares of the budget measure the search's stages, and its deck with the study's bots and with the other bot."""
NAME, WHOLE_FIELD = "built", "the field"


@dataclass(frozen=True, repr=False)
class BuildAnswer(Answer):
    deck: NamedDeck
    cards: pl.DataFrame
    """The base and each card have a row, which says in what share of the games that drew it the card was played."""
    rates: pl.DataFrame
    """For each bot, the win rate on fresh deals against the field, and then against each of its decks."""
    stages: pl.DataFrame
    """It has the win rate on fresh deals of each deck that led on the way."""
    setting: Setting
    limits: Limits
    tuned_with: str | None
    seed: int
    """It is that of the fresh deals."""
    games: int
    warnings: list[str]
    command: str
    folder: Path

    @property
    def file(self) -> Path:
        return self.folder / DECK_FILE


def _stages(trials: DeckTrials, setting: Setting, stages: Sequence[Stage]) -> pl.DataFrame:
    deals = trials.new_deals(deals_for(trials, STAGES_SHARE, len(stages)))
    results = trials.play([Version(stage.deck, stage.deck) for stage in stages], deals)
    rows = [(one.name, family_text(one.family), setting.components.bases[base_of(one.deck)].name) for one in stages]
    rates = win_rates(np.array([played.wins for played in results]), 1 / setting.study.players)
    return pl.DataFrame(rows, ["stage", "resources", "base"], orient="row").hstack(rates.drop("verdict"))


def _rates(
    trials: DeckTrials, judge: Setting, named: NamedDeck, deals: int, usage: CardUsage | None
) -> Iterator[pl.DataFrame]:
    """Play so many deals against the field, and then share as many again among its decks."""
    field = [NamedDeck(name, judge.components.decks[name]) for name, _ in judge.lineup.field]
    version = Version(named.deck, named.deck, watched=list(cards_of(named.deck)) if usage else [])
    for opponent in [None, *field] if len(field) > 1 else field:
        if opponent:
            trials.face([(opponent, 1.0)])
        played_deals = trials.new_deals(max(2, deals // len(field)) if opponent else deals)
        (played,) = trials.play([version], played_deals)
        if usage:
            usage.add(version.watched, blocks_of(played_deals), played)
        names = {"bots": [judge.bots], "against": [opponent.name if opponent else WHOLE_FIELD]}
        yield pl.DataFrame(names).hstack(win_rates(played.wins[np.newaxis], 1 / judge.study.players))


def build_deck(
    study: Study,
    *,
    lock: str | Sequence[str] = (),
    owned: str | os.PathLike[str] | None = None,
    base: str | Sequence[str] = (),
    check_with: str | None = EXPERT,
    check_games: int | None = None,
    games: int | None = None,
    minutes: float | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> BuildAnswer:
    """Build a legal deck against the study's field, and write it to `deck.txt` in the folder `out`.

    `lock` names cards that it must hold, as "Stims" or "2 Stims". `owned` is a file of the cards that may be used, and
    `base` names the bases to choose from. The deck is also tuned and checked with the bot `check_with`, over
    `check_games` if not what the budget allows. The budget is `games` in all or `minutes`; the study's own number of
    games is not used. The same call goes on from the work in `out`.

    >>> build_deck(Study("bsg", against="cylon_swarm"), lock="2 Stims", minutes=5).rates
    """
    budget = Budget.of(games, minutes, default_games=DEFAULT_GAMES, least_games=MIN_GAMES)
    if study.decks:
        raise InputError("A deck is built from nothing, so leave out `decks=`. To start from one, use `improve_deck`.")
    study = replace(study, against=study.against or ALL_BUILT_IN)
    check_games, setting = checked_games(check_with, check_games), Setting.of(study)
    limits, components = limits_to_build(setting, as_list(lock), owned, as_list(base)), setting.components
    second = second_judge(setting, study, check_with)

    opened = setting.opened("build", limits.identity, budget, out, workers, scheduler, progress, force, [DECK_FILE])
    with opened as (folder, session):
        judges, until = Judges(session, setting), 1 - STAGES_SHARE - CONFIRM_SHARE - SECOND_SHARE * bool(second)
        session.note(*limits.notes)
        construction = Construction(judges.trials(setting), components, limits, setting.study.seed)
        construction.run(until - TUNING_SHARE * bool(second))
        if second:
            construction.tune(judges.trials(second, "tuning"), second.bots, until)
        named = NamedDeck(NAME, construction.deck)
        stages = _stages(judges.trials(setting, "stages"), setting, construction.stages)
        rates, usage = list[pl.DataFrame](), CardUsage(list(cards_of(named.deck)))
        for judge, share in [(setting, CONFIRM_SHARE), *([(second, SECOND_SHARE)] if second else [])]:
            fresh, passes = judges.trials(judge, FRESH), min(2, len(judge.lineup.field))
            deals = check_games if judge is second and check_games else deals_for(fresh, share, passes)
            session.note(f"Checking the deck on {deals:,} fresh deals, with {judge.bots} bots.")
            rates += _rates(fresh, judge, named, deals, usage if judge is setting else None)
        write_file(folder / DECK_FILE, deck_text(components, named), force)

    uses = usage.table().select("id", "played", "made_resource")
    options = {"lock": as_list(lock), "owned": owned, "base": as_list(base)}
    return BuildAnswer(
        named,
        deck_cards(components, named.deck).join(uses, on="id", how="left", maintain_order="left"),
        pl.concat(rates),
        stages,
        setting,
        limits,
        second.bots if second and construction.is_tuned else None,
        fresh.seed,
        judges.games,
        [*setting.warnings, *judges.warnings],
        setting.command("build", **options, **check_options(check_with, check_games), **vars(budget)),
        folder,
    )
