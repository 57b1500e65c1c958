"""What Barrage's stored columns mean to analyses that know no game."""

import polars as pl

from ...study.measures import COMMON_MEASURES, Measure, numbered, stored
from ..terms import Structure

_SETUP_PREFIXES = ("bonus_", "headstream_", "neutral_", "private_buildings", "tiles_removed")
_EXPANSION_MEASURES = (
    stored("buildings", "Buildings that a player builds"),
    Measure("building_uses", "Times that a player uses a private building", pl.col("buildings_used").list.len()),
    stored("works", "External works that a player completes"),
)


def measures(columns: list[str]) -> list[Measure]:
    structures = [structure.name.lower() + "s" for structure in Structure]
    return [
        *COMMON_MEASURES,
        Measure("energy", "Energy that a player makes in a game", pl.sum_horizontal(numbered(columns, "energy"))),
        stored("productions", "Times that a player produces"),
        stored("contracts", "Contracts that a player fulfils"),
        Measure("patents", "Advanced tiles that a player buys", pl.col("tiles_bought").list.len()),
        *(stored(column, f"{column.capitalize()} that a player builds") for column in structures),
        *(_EXPANSION_MEASURES if "works" in columns else ()),
    ]


def standings(columns: list[str]) -> pl.Expr:
    return pl.concat_list(numbered(columns, "score")).list.drop_nulls()


def setup_columns(columns: list[str]) -> list[str]:
    return ["objective", *(column for column in columns if column.startswith(_SETUP_PREFIXES)), "starting_contract"]
