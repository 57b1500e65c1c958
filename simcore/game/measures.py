"""Defines measures: values that are averaged over a result set's seats to describe a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl


@dataclass(frozen=True)
class Measure:
    name: str
    meaning: str
    value: pl.Expr
    """It is computed for each seat of a finished game, from `seats` or `games`. A null is left out of the mean."""

    @property
    def columns(self) -> list[str]:
        return self.value.meta.root_names()


def stored(column: str, meaning: str) -> Measure:
    return Measure(column, meaning, pl.col(column))


def numbered(columns: list[str], prefix: str) -> list[str]:
    return [column for column in columns if column.removeprefix(f"{prefix}_").isdigit()]


WINNING_SCORE = Measure("winning_score", "The winner's final score", pl.when(pl.col("rank") == 1).then("score"))
COMMON_MEASURES = (
    stored("score", "A player's final score"),
    WINNING_SCORE,
    stored("decisions", "Decisions in a game"),
)


@dataclass(frozen=True)
class Use:
    """A stored column of `seats` lists a component of this table each time that the seat made one kind of move."""

    column: str
    table: str
    kind: str


@dataclass(frozen=True)
class Invention:
    """A scenario adds this component, or gives it new triggers. Each test is of a row of `seats` with its game's."""

    kind: str
    key: str
    name: str
    held: pl.Expr
    uses: pl.Expr
    """It counts how often the seat made use of it."""
    undoing: Mapping[str, Any]
    """These settings take away what is new, and leave the deals as they are."""
    undone: str
    """It says what they do, after "against"."""
    factor: str = ""
    """If the study deals it, it is a value of this column. Otherwise players choose it."""


@dataclass(frozen=True)
class Habit:
    """A stored column that counts something which a player does, or lists the things that it does it with."""

    column: str
    wording: str
    """It follows "It", and has `{amount}`, and for a list `{item}`."""
    among: str = ""
    """This column lists the items that the player had the chance of, if it did not have that of all."""
