"""What Barrage's stored columns mean to analyses that know no game."""

import re

import polars as pl

from ...game.measures import COMMON_MEASURES, Measure, numbered, stored
from ..terms import Structure

_SETUP_PREFIXES = ("bonus_", "headstream_", "neutral_", "private_buildings", "tiles_removed")
DRAFTED = ("company", "officer", "pairing", "starting_contract")
_KINDS_OF_ACTION = {
    "bases": "bases|base_sites",
    "elevations": "elevations|elevation_sites",
    "conduits": "conduits|conduit_sites",
    "powerhouses": "powerhouses|powerhouse_sites",
    "patents": "tiles_bought|tiles_used|actions_patent",
    "contracts": "contracts(_fulfilled|_taken)?|actions_contracts?",
    "production": "productions|actions_production",
    "buildings": "buildings(_activated|_used)?|actions_building",
    "works": "works(_completed)?|actions_work",
    **{office: f"actions_{office}" for office in ("construction", "water", "bank", "workshop", "shop")},
}
"""Each kind that a bot can be forbidden, and a pattern of the columns that record it."""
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


def cause_command(column: str) -> str | None:
    """The command that tests a column as a cause; None for a column that only a change of the rules can move."""
    if column in DRAFTED:
        return f"evenkeel run barrage --setup assigned --by {column}"
    if column == "opening":
        return "evenkeel openings barrage"
    for kind, pattern in _KINDS_OF_ACTION.items():
        if re.fullmatch(pattern, column):
            expansion = " --scenario leeghwater" if kind in ("buildings", "works") else ""
            return f"evenkeel bots ladder barrage --bots heuristic+forbid={kind},heuristic{expansion}"
    return None


def setup_columns(columns: list[str]) -> list[str]:
    return ["objective", *(column for column in columns if column.startswith(_SETUP_PREFIXES)), "starting_contract"]
