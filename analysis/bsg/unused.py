"""Content that the games never used: a blind spot of the study, of the bots, or of the design."""

from collections.abc import Iterator

import polars as pl

from ..stats.intervals import MANY_DEALS, RULE_OF_THREE
from .deals import Source

NEVER_PLAYED, IDLE_TEXT, NO_DECK = "never played", "text never used", "in no deck"
ENOUGH_CHANCES = MANY_DEALS
_SCHEMA = pl.Schema({"kind": pl.String(), "name": pl.String(), "reason": pl.String(), "chances": pl.Int64()})


def _rows(source: Source, cards: pl.DataFrame, bases: pl.DataFrame) -> Iterator[tuple[str, str, str, int]]:
    components = source.components
    with_text = {card.name for card in components.cards.values() if card.effect}
    for row in cards.iter_rows(named=True):
        if not row["played"] and not row["used"] and row["drawn"] >= ENOUGH_CHANCES:
            yield "card", row["card"], NEVER_PLAYED, row["drawn"]
        elif not row["used"] and row["card"] in with_text and row["played"] >= ENOUGH_CHANCES:
            yield "card", row["card"], IDLE_TEXT, row["played"]
    with_text = {base.name for base in components.bases.values() if base.effect}
    for row in bases.filter(pl.col("n") >= ENOUGH_CHANCES, used=0).iter_rows(named=True):
        if row["base"] in with_text:
            yield "base", row["base"], IDLE_TEXT, row["n"]
    for kind, pool, played in (("base", components.bases, bases["base"]), ("card", components.cards, cards["card"])):
        for name in sorted({face.name for face in pool.values()} - set(played)):
            yield kind, name, NO_DECK, 0


def unused(source: Source, cards: pl.DataFrame, bases: pl.DataFrame) -> pl.DataFrame:
    """From `Cards.counts` and `Play.base_use`. `high` bounds the rate of use, if the chances were independent."""
    table = pl.DataFrame(list(_rows(source, cards, bases)), _SCHEMA, orient="row")
    table = table.with_columns(high=pl.when(pl.col("chances") > 0).then(RULE_OF_THREE / pl.col("chances")))
    return table.sort("chances", descending=True, maintain_order=True)
