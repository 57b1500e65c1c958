"""Predicts each seat's share of the win in a real game, from a simulation."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ..stats.intervals import Floats
from ..stats.logit import Contests, chances, fit_logit
from ..tables.counted_seats import BOT, automas
from .arms import Arm

MODEL_GAMES = 20
"""In the shrinkage, the model of strengths weighs as much as this many of a lineup's own simulated games."""
IS_AUTOMA = "is_automa"
_JOIN = "\x1f"


def _places(factors: Sequence[str], order: Sequence[str]) -> pl.Expr:
    """Write a seat as text: its entrant, and then its value in each of the columns that give the order of play."""
    entrant = pl.concat_str(pl.col(*factors, IS_AUTOMA).cast(pl.String).fill_null(""), separator="\n")
    return pl.concat_str(entrant, *(pl.format(f"{column}={{}}", column) for column in order), separator=_JOIN)


class Expectation:
    """Shrinks a seat's simulated win rate, in the very lineup and order of play, towards a model's prediction.

    The model is a conditional logit in which each lineup weighs as much as it is shrunk. So over the simulation's own
    games, every entrant is expected to win just what it won.
    """

    def __init__(self, arm: Arm, order: Sequence[str]) -> None:
        self._places, cells = _places(arm.game.factors, order), list[pl.DataFrame]()
        for frame in arm.seats([*arm.game.factors, *order, BOT, "win_share"]):
            seats = frame.drop_nulls("win_share").with_columns(pl.col(BOT).is_in(automas(arm.study)).alias(IS_AUTOMA))
            seats = seats.select("game", "win_share", place=self._places).sort("game", "place")
            seats = seats.with_columns(
                lineup=pl.col("place").str.join("\0").over("game"), at=pl.int_range(pl.len()).over("game")
            )
            cells = [
                pl.concat([*cells, seats.drop("game")])
                .group_by("lineup", "at", "place")
                .sum()
                .select(seats.drop("game").columns)
            ]
        table = cells[0].sort("lineup", "at")
        self._wins = {
            (lineup, place): won
            for lineup, place, won in table.group_by("lineup", "place").agg(pl.mean("win_share")).rows()
        }
        self._games = dict(table.group_by("lineup").agg(pl.sum("win_share")).rows())
        terms = [place.split(_JOIN) for place in table["place"]]
        self._terms = {term: number for number, term in enumerate(sorted({term for own in terms for term in own}))}
        if terms:
            wins = table["win_share"].to_numpy().reshape(-1, arm.study.players)
            codes = np.array([[self._terms[term] for term in own] for own in terms]).reshape(*wins.shape, -1)
            shrinkage = MODEL_GAMES / (MODEL_GAMES + wins.sum(axis=1, keepdims=True))
            contests = Contests(codes, shrinkage * wins, np.arange(len(wins)))
            self._strengths = fit_logit(lambda: iter([contests]), len(self._terms)).strengths

    def of(self, game: pl.DataFrame) -> Floats | None:
        """Return each seat's expected share of the win, or None if the simulation never had one of the entrants."""
        places = game.select(self._places).to_series().to_list()
        terms = [[self._terms.get(term, -1) for term in place.split(_JOIN)] for place in places]
        if min(map(min, terms)) < 0:
            return None
        lineup, (modelled,) = "\0".join(sorted(places)), chances(self._strengths, np.array([terms]))
        wins = np.array([self._wins.get((lineup, place), 0) for place in places])
        return np.asarray((wins + MODEL_GAMES * modelled) / (self._games.get(lineup, 0) + MODEL_GAMES))
