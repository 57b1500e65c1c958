"""Win rates by deck, opponent, base and turn order. They are the ones that `win_rates` gives for the same seats."""

from collections.abc import Iterable, Iterator
from itertools import permutations

import polars as pl

from evenkeel.simcore.bsg.output.columns import CONTENDER
from evenkeel.simcore.bsg.seating import PAIR
from evenkeel.simcore.study.results import whole_deals

from ..intervals import TOO_STRONG
from ..rates import rated_seats, rates_of, strongest_first
from .source import Source

ALL_GAMES, BY_LOT = "all games", "chosen by lot"


def _rates(source: Source, frames: Iterable[pl.DataFrame], *columns: str) -> pl.DataFrame:
    return rates_of(frames, list(columns), 1 / source.players, source.band)


def contender_rates(source: Source, *columns: str) -> pl.DataFrame:
    seats = rated_seats(source.results, source.scenario, columns, ("role", CONTENDER))
    return strongest_first(_rates(source, seats, *columns))


def _meetings(source: Source) -> Iterator[pl.DataFrame]:
    """A contender's seat once for each other deck at its table."""
    for seats in rated_seats(source.results, source.scenario, ["game", "deck", "role"]):
        others = seats.select("game", opponent="deck").unique()
        yield seats.filter(role=CONTENDER).join(others, on="game").filter(pl.col("deck") != pl.col("opponent"))


def matchup_rates(source: Source) -> pl.DataFrame:
    if source.players == PAIR and len(source.decks) > 1:
        return contender_rates(source, "deck", "opponent")
    return strongest_first(_rates(source, _meetings(source), "deck", "opponent"))


def cycles(matchups: pl.DataFrame) -> pl.DataFrame:
    """Three decks that are each clearly ahead of the next, in order of the closest of their three matchups."""
    ahead: dict[str, dict[str, float]] = {}
    for deck, opponent, rate in matchups.filter(verdict=TOO_STRONG).select("deck", "opponent", "win_rate").iter_rows():
        ahead.setdefault(deck, {})[opponent] = rate
    rows = [
        (first, second, third, min(ahead[first][second], ahead[second][third], ahead[third][first]))
        for first, second in permutations(sorted(ahead), 2)
        if first < second and second in ahead[first]
        for third in ahead[second]
        if first < third and first in ahead.get(third, ())
    ]
    schema = pl.Schema({"first": pl.String(), "second": pl.String(), "third": pl.String(), "closest": pl.Float64()})
    return pl.DataFrame(rows, schema, orient="row").sort("closest", descending=True, maintain_order=True)


def _first_players(source: Source) -> Iterator[pl.DataFrame]:
    """The first player's seat, and again if every base started with the same influence, so that a lot chose it."""
    influences = {deck: base.starting_influence for deck, base in source.bases.items()}
    for seats in whole_deals(source.results, source.scenario, ["game", "deck", "went_first", "win_share"]):
        influence = pl.col("deck").replace_strict(influences, return_dtype=pl.Int16)
        seats = seats.with_columns(influence=influence).with_columns(most=pl.max("influence").over("game"))
        first = seats.filter("went_first")
        yield first.with_columns(games=pl.lit(ALL_GAMES))
        if len(set(influences.values())) > 1:
            yield first.filter(pl.col("influence") == pl.col("most")).with_columns(games=pl.lit(BY_LOT))


def going_first_rates(source: Source) -> pl.DataFrame:
    rates = _rates(source, _first_players(source), "games")
    is_level = len({base.starting_influence for base in source.bases.values()}) == 1
    return rates.with_columns(games=pl.lit(BY_LOT)) if is_level else rates
