"""How far each seat got with the opening that a study gave it, and how it fared."""

import polars as pl

from evenkeel.simcore.store.deals import whole_deals
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.store.rows import OPENING_MOVES

from .columns import beside, share_columns
from .rates import deal_sums, sum_by_deal


def forced_moves(results: ResultSet, scenario: int) -> pl.DataFrame:
    """Each `move` was `made`, after all those before it, in this share of games. `win_rate` is of those games."""
    listed = [
        (seat + 1, number, move) for seat, own in results.study.openings.items() for number, move in enumerate(own, 1)
    ]
    moves = pl.DataFrame(listed, {"seat": pl.Int8, "number": pl.Int8, "move": pl.String}, orient="row")
    is_made, totals = pl.col(OPENING_MOVES) >= pl.col("number"), dict[str, pl.DataFrame]()
    for seats in whole_deals(results, scenario, ["seat", "win_share", OPENING_MOVES]):
        rows = seats.join(moves, "seat").with_columns(made=is_made, won=pl.when(is_made).then("win_share"))
        for value in ("made", "won"):
            totals[value] = sum_by_deal([rows], moves.columns, value, totals.get(value))
    made, won = beside(share_columns(deal_sums(totals["made"]), "made")), share_columns(deal_sums(totals["won"]))
    return totals["made"].select(moves.columns).with_columns(**made, **won)
