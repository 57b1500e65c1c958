"""Measures what each card of some decks, or of the whole pool, is worth: the win rate lost when it is blanked."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.decks import cards_of
from evenkeel.simcore.bsg.decks.catalogue import cost_text
from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.study import Study

from ...answers import Answer
from ...session.budget import Budget
from ...stats.verdicts import CARD_PRICE, CARD_VALUE, UNDECIDED
from ...tables.columns import difference_columns, verdict_column
from .blanking import FIRST_DEALS, MIN_REPLICATES, Blanking, with_blanks
from .deck_trials import DeckTrials
from .setting import Setting

DEFAULT_GAMES, DEFAULT_POOL_GAMES = 200_000, 600_000
DEFAULT_BAND = 0.5
"""The band is in points for one copy, so this is the usual 2 for a set of four."""
FEW_DEALS = 200
LEANS_CHEAP, LEANS_DEAR = "leans cheap", "leans dear"
"""The interval is outside the band, but not once it is widened for the number of cards."""


@dataclass(frozen=True, repr=False)
class DeckValueAnswer(Answer):
    cards: pl.DataFrame
    """Each card has a row, the best first. Its `value` is the win rate that one copy adds, as a fraction."""
    setting: Setting
    decks: int
    games: int
    band: float
    warnings: list[str]
    command: str
    folder: Path

    @property
    def is_pool(self) -> bool:
        return not self.setting.decks


def _leanings(band: float) -> pl.Expr:
    typical, verdict = pl.col("typical"), pl.col("verdict")
    leaning = pl.when(verdict != UNDECIDED).then(verdict).when(pl.col("low") > typical + band).then(pl.lit(LEANS_CHEAP))
    return leaning.when(pl.col("high") < typical - band).then(pl.lit(LEANS_DEAR)).otherwise(verdict)


def value_table(setting: Setting, measured: Blanking, band: float) -> pl.DataFrame:
    """In a deck, a card is judged against its blank. In the pool, it is judged against the median of its type.

    A value is what is left after paying for the card, so cards that were fairly priced would all have about the same.
    """
    usage, gains = measured.usage.table(), measured.pairs.gains
    keys = usage["id"].to_list()
    cards = [setting.components.cards[key] for key in keys]
    table = pl.DataFrame(
        {
            "card": [card.name for card in cards],
            "id": keys,
            "type": [card.type for card in cards],
            "cost": [cost_text(card) for card in cards],
            "total_cost": [card.cost.total for card in cards],
            "decks": [measured.decks[key] for key in keys],
            "copies": np.array([measured.copies[key] / max(1, measured.decks[key]) for key in keys]),
            "n": measured.pairs.deals,
            **difference_columns(gains, "value"),
        }
    ).with_columns(all_copies=pl.col("value") * pl.col("copies"), typical=pl.median("value").over("type"))
    if setting.decks:
        table = table.with_columns(verdict_column(gains, band, CARD_VALUE)).drop("typical")
    else:
        table = table.with_columns(verdict_column(gains, band, CARD_PRICE, table["typical"].to_numpy()))
        table = table.with_columns(verdict=_leanings(band))
    if len(setting.decks) == 1:
        table = table.with_columns(pl.col("copies").cast(pl.Int64))
    table = table.hstack(usage.drop("id"))
    return table.sort("value", descending=True, nulls_last=True, maintain_order=True).with_row_index("rank", 1)


def deck_value(
    study: Study,
    *,
    games: int | None = None,
    minutes: float | None = None,
    band: float = DEFAULT_BAND,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> DeckValueAnswer:
    """Measure each card of the study's decks against its field, or every card in random decks if it names no deck.

    The budget is `games` in all or `minutes`; the study's own number of games is not used. `band` is in points for one
    copy. The work is kept in `out`, and the same call goes on from it.

    >>> deck_value(Study("bsg", decks="mine.txt", against="builtin"), games=100_000).cards
    """
    if not 0 <= band <= 100:
        raise InputError(f"band must be from 0 to 100 points, not {quoted(band)}.")
    setting = Setting.of(study)
    held = [key for named in setting.decks for key in cards_of(named.deck) if key in setting.pool]
    keys = sorted(set(held)) if setting.decks else setting.pool
    if not keys:
        raise InputError("Every card is banned or blank, so there is none to measure.")
    least = FIRST_DEALS * (len(held) + len(setting.decks)) if held else 2 * MIN_REPLICATES * len(keys)
    budget = Budget.of(games, minutes, default_games=DEFAULT_GAMES if held else DEFAULT_POOL_GAMES, least_games=least)
    components, blanks = with_blanks(setting.components, keys)
    with setting.opened("value", {}, budget, out, workers, scheduler, progress, force) as (folder, session):
        trials = DeckTrials(session, setting.study, components)
        measured = Blanking(trials, components, blanks)
        if setting.decks:
            measured.of_decks(setting.decks)
        else:
            measured.of_pool(setting.study.seed)
    warnings = [*setting.warnings, *trials.warnings]
    if (deals := int(np.median(measured.pairs.deals))) < FEW_DEALS:
        warnings.append(f"With {deals} deals for a card, most of this ranking is chance. Give a larger budget.")
    return DeckValueAnswer(
        value_table(setting, measured, band / 100),
        setting,
        measured.deck_count,
        trials.games,
        band,
        warnings,
        setting.command("value", **vars(budget), band=band != DEFAULT_BAND and band),
        folder,
    )
