"""Finds the mix of decks that players would settle on if they kept rebuilding, before and after a scenario."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import comb
from pathlib import Path

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, deck_text
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.files.writing import check_files, discard_file, write_file
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import EXPERT
from evenkeel.simcore.study.study import Study

from ...answers import Answer
from ...experiments.second_opinion import check_options, checked_games
from ...session.budget import Budget
from ...session.session import Session
from .deck_trials import Version
from .judges import FRESH, Judges, second_judge
from .meta_setting import meta_setting
from .metagame import ANSWER, MIN_PAIR_DEALS, Metagame
from .races import deals_for, learn_speed
from .setting import Setting

DEFAULT_GAMES = 3_000_000
"""It is the budget for each metagame, so a scenario and its baseline have twice as many."""
ROUND_GAMES, MIN_ROUND_GAMES = 350_000, 1000
MIN_ROUNDS, USUAL_MAX_ROUNDS, MAX_ROUNDS = 2, 12, 30
CONFIRM_SHARE, SECOND_SHARE = 0.015, 0.035
"""These shares of a metagame's games check its mix, with the study's own bots and with the other bot."""
NEARLY_ALL = 0.9
STAPLE, SOME, UNPLAYED = "nearly all", "some", "none"
DECKS_FOLDER, BASELINE_FOLDER = "decks", "baseline"
MENDED = "mended"


@dataclass(frozen=True)
class Settled:
    """Holds what one scenario's metagame came to. `MetaAnswer` explains the tables."""

    setting: Setting
    decks: list[NamedDeck]
    mix: pl.DataFrame
    cards: pl.DataFrame
    rounds: pl.DataFrame
    matchups: pl.DataFrame
    rates: pl.DataFrame

    @property
    def name(self) -> str:
        return self.setting.study.scenarios[0].name


@dataclass(frozen=True, repr=False)
class MetaAnswer(Answer):
    settled: list[Settled]
    """The baseline's comes first, if a scenario changed it. Each table has them all, with a column `scenario`."""
    games: int
    warnings: list[str]
    command: str
    folder: Path

    def _table(self, name: str) -> pl.DataFrame:
        tables: list[tuple[str, pl.DataFrame]] = [(one.name, getattr(one, name)) for one in self.settled]
        return pl.concat(table.select(pl.lit(scenario).alias("scenario"), pl.all()) for scenario, table in tables)

    @property
    def setting(self) -> Setting:
        return self.settled[-1].setting

    @property
    def mix(self) -> pl.DataFrame:
        """Each deck's `share` of the last mix, as `BsgTables.equilibrium` gives it, and its `file` if it is new."""
        return self._table("mix")

    @property
    def cards(self) -> pl.DataFrame:
        """For each card and base, the `share` of the mix that holds it, and its mean `copies` in the mix."""
        return self._table("cards")

    @property
    def rounds(self) -> pl.DataFrame:
        """Each round's answer, with its win rate on fresh deals against the mix that it was built to beat."""
        return self._table("rounds")

    @property
    def matchups(self) -> pl.DataFrame:
        return self._table("matchups")

    @property
    def rates(self) -> pl.DataFrame:
        """For each bot, the last mix's win rate on fresh deals against each starting deck."""
        return self._table("rates")


def _cards(setting: Setting, field: Sequence[tuple[NamedDeck, float]]) -> pl.DataFrame:
    components, shares = setting.components, np.array([share for _, share in field])
    held = [cards_of(named.deck) | {base_of(named.deck): 1} for named, _ in field]
    faces = [(key, components.cards[key].name, str(components.cards[key].type)) for key in setting.pool]
    faces += [(key, base.name, "base") for key, base in components.bases.items() if not components.is_banned(key)]
    copies = np.array([[cards.get(key, 0) for cards in held] for key, _, _ in faces])
    table = pl.DataFrame(faces, ["id", "card", "type"], orient="row").with_columns(
        share=((copies > 0) @ shares).round(6), copies=(copies @ shares).round(6)
    )
    held_by = pl.when(pl.col("share") >= NEARLY_ALL).then(pl.lit(STAPLE)).when(share=0).then(pl.lit(UNPLAYED))
    table = table.with_columns(decks=held_by.otherwise(pl.lit(SOME)))
    return table.sort("share", "copies", "card", descending=[True, True, False])


def _earlier_files(home: Path) -> list[Path]:
    return sorted(file for kind in (ANSWER, MENDED) for file in home.glob(f"{kind}-[0-9]*.txt"))


def _write_decks(setting: Setting, decks: Sequence[NamedDeck], home: Path, force: bool) -> dict[str, str]:
    """Write the decks that exist nowhere else, and return each one's file by its name."""
    mended = [named for named in setting.decks if named.name not in setting.components.decks]
    files = {named.name: home / f"{MENDED}-{number}.txt" for number, named in enumerate(mended, 1)}
    files |= {named.name: home / f"{named.name}.txt" for named in decks[len(setting.decks) :]}
    for named in decks:
        if named.name in files:
            write_file(files[named.name], deck_text(setting.components, named), force)
    for file in set(_earlier_files(home)) - set(files.values()):
        discard_file(file)
    return {name: f"{home.name}/{file.name}" for name, file in files.items()}


def _settled(metagame: Metagame, setting: Setting, rates: pl.DataFrame, files: dict[str, str]) -> Settled:
    rows = [(one.name, setting.components.bases[base_of(one.deck)].name, files.get(one.name)) for one in metagame.decks]
    about = pl.DataFrame(rows, dict.fromkeys(("deck", "base", "file"), pl.String), orient="row")
    mix, cards = metagame.mix().join(about, on="deck", maintain_order="left"), _cards(setting, metagame.field)
    return Settled(setting, metagame.decks, mix, cards, metagame.rounds(), metagame.matchups(), rates)


def _checks(
    judges: Judges, metagame: Metagame, pair: tuple[Setting, Setting | None], part: float, check_games: int | None
) -> Iterator[pl.DataFrame]:
    starts = pair[0].decks
    for judge, share in zip(pair, (CONFIRM_SHARE, SECOND_SHARE), strict=True):
        if judge:
            fresh = judges.trials(judge, FRESH)
            deals = check_games if judge is pair[1] and check_games else deals_for(fresh, share * part, len(starts))
            fresh.note(f"Checking the mix against each starting deck on {deals:,} fresh deals, with {judge.bots} bots.")
            yield metagame.against_mix(fresh, starts, deals).select(pl.lit(judge.bots).alias("bots"), pl.all())


def _rounds_for(session: Session, judges: Judges, setting: Setting, metagames: int) -> int:
    trials, (first, *_) = judges.trials(setting, "speed"), setting.decks
    trials.face([(first, 1.0)])
    learn_speed(trials, Version(first.deck, first.deck))
    return int(np.clip(session.total // (metagames * ROUND_GAMES), MIN_ROUNDS, USUAL_MAX_ROUNDS))


def _pairs(study: Study, check_with: str | None) -> list[tuple[Setting, Setting | None]]:
    """Give the study's setting with its second judge, after the baseline's if the study changes that."""
    settings = [(study, meta_setting(study))]
    if study.scenarios or study.set:
        plain = replace(study, scenarios=(), set={})
        try:
            baseline = meta_setting(plain)
        except InputError as error:
            raise InputError(f"In the baseline: {error}\nTo play the scenario alone, give it as `baseline=`.") from None
        if baseline.components != settings[0][1].components:
            if baseline.study.scenarios[0].name == settings[0][1].study.scenarios[0].name:
                raise InputError("The scenario has the baseline's name. Give it another, as NAME=FILE.")
            settings.insert(0, (plain, baseline))
    return [(setting, second_judge(setting, one, check_with, meta_setting)) for one, setting in settings]


def deck_meta(
    study: Study,
    *,
    rounds: int | None = None,
    check_with: str | None = EXPERT,
    check_games: int | None = None,
    games: int | None = None,
    minutes: float | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> MetaAnswer:
    """Start from the study's decks, and for some `rounds` add the best answer to their equilibrium mix.

    If the study has a scenario or `set`, its baseline's metagame is found too, and they share the budget. That is
    `games` in all or `minutes`, and by default it decides the rounds. `check_with` is the bot that gives a second
    opinion of the mix, over `check_games` a deck if not what the budget allows. The new decks are written to the
    folder `out`, and the same call goes on from the work there.

    >>> deck_meta(Study("bsg", decks=["rush", "vipers", "politics"]), minutes=10).mix
    """
    rounds = None if rounds is None else bounded(rounds, "rounds", 1, MAX_ROUNDS)
    check_games, pairs = checked_games(check_with, check_games), _pairs(study, check_with)
    setting, part, fewest = pairs[-1][0], 1 / len(pairs), rounds or MIN_ROUNDS
    least = len(pairs) * (MIN_ROUND_GAMES * fewest + MIN_PAIR_DEALS * comb(len(setting.decks) + fewest, 2))
    budget = Budget.of(games, minutes, default_games=DEFAULT_GAMES * len(pairs), least_games=least)
    identity = {"baseline": [one.study.scenarios[0].changes for one, _ in pairs[:-1]]}

    with setting.opened("meta", identity, budget, out, workers, scheduler, progress, force) as (folder, session):
        homes = [folder / name for name in (BASELINE_FOLDER, DECKS_FOLDER)][-len(pairs) :]
        check_files([file for home in homes for file in _earlier_files(home)], force)
        judges, settled = Judges(session, setting), list[Settled]()
        usual = _rounds_for(session, judges, setting, len(pairs))
        for number, (pair, home) in enumerate(zip(pairs, homes, strict=True), 1):
            session.note(f"Scenario {pair[0].study.scenarios[0].name}: building {rounds or usual} answers in turn.")
            metagame = Metagame(judges, pair[0])
            metagame.settle(rounds or usual, part * (number - CONFIRM_SHARE - SECOND_SHARE * bool(pair[1])))
            rates = pl.concat(_checks(judges, metagame, pair, part, check_games))
            settled.append(_settled(metagame, pair[0], rates, _write_decks(pair[0], metagame.decks, home, force)))

    warnings = [*dict.fromkeys(text for one, _ in pairs for text in one.warnings), *judges.warnings]
    if (study.scenarios or study.set) and len(pairs) == 1:
        warnings.append("The scenario has every value of the baseline, so there is nothing to compare.")
    command = setting.command("meta", rounds=rounds, **check_options(check_with, check_games), **vars(budget))
    return MetaAnswer(settled, judges.games, warnings, command, folder)
