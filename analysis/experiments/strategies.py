"""Measures a strategy: how often each rule fired, and what changes when its bot plays the same deals without them.

The games played for that are result sets of their own, in a folder of the one that has the rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.measures import Measure
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.store.manifest import MANIFEST
from evenkeel.simcore.store.results import Results, ResultSet, opened
from evenkeel.simcore.store.rows import RULES_FIRED
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..answers import Answer
from ..session.session import Entry, open_session
from ..stats.blocks import BLOCKS, BlockSums, block_of
from ..stats.paired import differences
from ..stats.verdicts import CARD_VALUE, MEAN_CHANGE, direction_verdicts
from ..tables.columns import (
    beside,
    counts,
    difference_columns,
    figure,
    mean_columns,
    numbers,
    share_columns,
    verdict_column,
)
from ..tables.counted_seats import BOT
from ..tables.rates import DEFAULT_BAND, checked_band
from ..tables.selection import by_scenario, played
from .arms import Arm

FOLDER = "strategies"
_WINS = Measure("win_rate", "", pl.col("win_share"))


@dataclass(frozen=True, repr=False)
class StrategyAnswer(Answer):
    rules: pl.DataFrame
    """Each `rule` of each `bot` fired in the `share` of its seats, and `per_game` times in a game on average."""
    worth: pl.DataFrame
    """Each bot wins `changed` with its rules, and `baseline` without them on the same deals."""
    measures: pl.DataFrame
    """It has the same for the mean of each `measure` of the game."""
    command: str

    @property
    def warnings(self) -> list[str]:
        return [
            f"Rule {row['rule']} of {row['bot']} never fired: it never applied where it had a choice to narrow."
            for row in self.rules.filter(per_game=0).to_dicts()
        ]


def fills_table(study: ResolvedStudy) -> bool:
    """If rivals all follow one strategy they win their share whatever it is worth, so it is tried in one seat."""
    return len(study.bot_weights) == 1 and study.target is None


def _trial(study: ResolvedStudy, name: str) -> tuple[ResolvedStudy, ResolvedStudy]:
    """Return the table at which a bot's rules are judged, and that table with them taken away."""
    bot = study.bot(name)
    plain = bot.manner.model_copy(update={"rules": ()})
    if fills_table(study):
        rival = replace(bot, name=f"{name} without rules", manner=plain)
        study = study.with_bots([bot, *[rival] * (study.players - 1)])
    return study, study.model_copy(update={"bot_manners": study.bot_manners | {name: plain}})


def _homes(results: ResultSet, name: str) -> Iterator[tuple[ResolvedStudy, ResultSet | None]]:
    for study in _trial(results.study, name):
        folder = results.folder / FOLDER / study.digest()
        yield study, results if study == results.study else ResultSet(folder) if (folder / MANIFEST).exists() else None


def _sums(arm: Arm, bot: str, values: list[pl.Expr]) -> BlockSums:
    """Add up each value over a bot's seats in finished games."""
    sums = BlockSums.zeros(BLOCKS, len(values))
    needed = [BOT, "win_share", *(column for value in values for column in value.meta.root_names())]
    for seats in arm.seats(list(dict.fromkeys(needed))):
        own = seats.filter(pl.col(BOT) == bot).drop_nulls("win_share")
        for cell, value in enumerate(values):
            rows = own.select("deal", value=value.cast(pl.Float64)).drop_nulls()
            sums.add(sums.place(block_of(rows["deal"].to_numpy()), cell), rows["value"].to_numpy())
    return sums


def _fired(results: ResultSet, scenario: int) -> Iterator[pl.DataFrame]:
    arm = Arm(results, scenario, results.manifest.games)
    for bot, rules in results.study.rules.items():
        times = [pl.col(RULES_FIRED).list.eval(pl.element() == pl.lit(rule.name)).list.sum() for rule in rules]
        sums = _sums(arm, bot, [*times, *(count > 0 for count in times)])
        names = {BOT: bot, "rule": [rule.name for rule in rules], "says": [rule.text for rule in rules]}
        shares = beside(share_columns(sums[len(rules) :].clustered(), "share"))
        yield pl.DataFrame(names | mean_columns(sums[: len(rules)].clustered(), "per_game") | shares)


def _changes(results: ResultSet, scenario: int, band: float) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    for bot in results.study.rules:
        sides = [stored for _, stored in _homes(results, bot) if stored]
        if len(sides) < 2 or not (games := min(one.manifest.games_stored(scenario) for one in sides)):
            continue
        arms = [Arm(one, scenario, games) for one in sides]
        measures = arms[0].measures
        after, before = (_sums(arm, bot, [one.value for one in (_WINS, *measures)]) for arm in arms)
        means = {"n": counts(after.sizes), "baseline": numbers(before.means), "changed": numbers(after.means)}
        won, moved = differences(before[:1], after[:1], is_rate=True), differences(before[1:], after[1:])
        worth = {name: column[:1] for name, column in means.items()} | difference_columns(won)
        others = {name: column[1:] for name, column in means.items()}
        others |= figure("difference", moved.values, *moved.interval())
        verdicts = pl.Series(direction_verdicts(*moved.interval(len(measures)), MEAN_CHANGE), dtype=pl.String)
        names = {BOT: bot, "measure": [one.name for one in measures]}
        yield (
            pl.DataFrame({BOT: bot} | worth | {"verdict": verdict_column(won, band, CARD_VALUE)}),
            pl.DataFrame(names | others | {"verdict": verdicts}),
        )


def stored_strategies(results: ResultSet, scenario: int, band: float) -> StrategyAnswer:
    """Return one scenario's tables. `worth` and `measures` have only the bots whose trials have been played."""
    changes = list(zip(*_changes(results, scenario, band), strict=True))
    worth, measures = map(pl.concat, changes) if changes else (pl.DataFrame(), pl.DataFrame())
    return StrategyAnswer(pl.concat(_fired(results, scenario)), worth, measures, results.command)


def strategies(
    results: Results,
    *,
    band: float = DEFAULT_BAND,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> StrategyAnswer:
    """Count how often each bot's rules fired, and play the result set's deals again without them to find their worth.

    Where one bot fills the table, its rules are given to one seat against rivals that have none.
    """
    results, band = opened(results), checked_band(band)
    if not results.study.rules:
        raise InputError(f"No bot in {results.folder} has rules. Run a study with +prefer=KIND or a file of rules.")
    tables = [study for name in results.study.rules for study in _trial(results.study, name) if study != results.study]
    homes = [(Entry(study, results.manifest.flags), results.folder / FOLDER / study.digest()) for study in tables]
    with open_session(results.study.game, workers, scheduler, progress, force) as session:
        how = "with the rules in one seat, and in none" if fills_table(results.study) else "without each bot's rules"
        session.begin_stage(f"Playing the same deals {how}.")
        session.store(homes, results.manifest.games)
    found = {name: stored_strategies(results, number, band) for number, name in played(results)}
    parts = ({name: getattr(one, part) for name, one in found.items()} for part in ("rules", "worth", "measures"))
    rules, worth, measures = map(by_scenario, parts)
    return StrategyAnswer(rules, worth, measures, results.command)
