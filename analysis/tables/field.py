"""How each contender fares against each deck of the field."""

from collections.abc import Iterator

import polars as pl

from evenkeel.simcore.game.lineup import CONTENDER, FIELD, ROLE
from evenkeel.simcore.store.deals import whole_deals
from evenkeel.simcore.store.results import ResultSet

from .columns import share_columns
from .counted_seats import OPPONENT
from .rates import deal_sums, sum_by_deal

DECK = "deck"


def _meetings(results: ResultSet, scenario: int) -> Iterator[pl.DataFrame]:
    for seats in whole_deals(results, scenario, ["game", DECK, ROLE, "win_share"]):
        rivals = seats.filter(pl.col(ROLE) == FIELD).select("game", pl.col(DECK).alias(OPPONENT)).unique()
        yield seats.filter(pl.col(ROLE) == CONTENDER).join(rivals, "game")


def field_matchups(results: ResultSet, scenario: int) -> pl.DataFrame:
    """Return each contender's `win_rate` in the games that have an `opponent` at the table, the best first."""
    totals = sum_by_deal(_meetings(results, scenario), [DECK, OPPONENT])
    rates = totals.select(DECK, OPPONENT).with_columns(**share_columns(deal_sums(totals)))
    return rates.sort("win_rate", descending=True, nulls_last=True, maintain_order=True)
