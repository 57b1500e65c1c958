"""The tables of components that a scenario can add to, remove from and replace in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from .. import limits
from ..terms import FIRST_ADVANCED_TILE, ContractKind
from .components import Components, Replaceable
from .triggers import Trigger

NO_ABILITY = {"kind": "none"}
_INCOME_ROW: list[dict[str, int]] = [{}] * 5


@dataclass(frozen=True)
class Table:
    path: str
    noun: str
    limit: int
    blank: Mapping[str, Any]
    """The keys that a new component must be given, each with a value to start from."""
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def entries(self, components: Components) -> dict[str, Replaceable]:
        found: Any = components
        for key in self.path.split("."):
            found = found[key] if isinstance(found, dict) else getattr(found, key)
        return dict(found)

    def within(self, data: dict[str, Any]) -> dict[str, Any]:
        """The table itself, in dumped components."""
        return reduce(lambda node, key: node[key], self.path.split("."), data)

    def places(self, components: Components) -> list[str]:
        """The id that first had each of the kernel's numbers. It may since have been removed or replaced."""
        return components.places.get(self.path) or list(self.entries(components))

    def replacements(self, components: Components) -> dict[str, str]:
        return {name: entry.replaces for name, entry in self.entries(components).items() if entry.replaces}


COMPANIES = Table(
    "companies",
    "company",
    limits.MAX_COMPANIES,
    {"name": "?", "ability": NO_ABILITY, "income": dict.fromkeys(("base", "elevation", "conduit"), _INCOME_ROW)},
)
OFFICERS = Table("officers", "officer", limits.MAX_OFFICERS, {"name": "?", "ability": NO_ABILITY})
CONTRACTS = {
    kind: Table(
        f"contracts.{kind.name.lower()}",
        f"{kind.name.lower()} contract",
        limits.CONTRACTS_PER_KIND,
        {"need": 0, "reward": {}},
    )
    for kind in ContractKind
}
STARTING_CONTRACTS = CONTRACTS[ContractKind.STARTING]
ADVANCED_TILES = Table(
    "tiles.advanced",
    "advanced tile",
    limits.MAX_TILES - FIRST_ADVANCED_TILE,
    {"level": 1, "builds": "any", "effect": NO_ABILITY},
)
BONUS_TILES = Table(
    "tiles.bonus", "bonus tile", limits.MAX_SETUP_TILES, {"counts": "bases", "vp": 0}, {"introductory": True}
)
OBJECTIVES = Table("tiles.objective", "objective tile", limits.MAX_SETUP_TILES, {"counts": "red_sites"})
HEADSTREAM_TILES = Table(
    "setup.headstream_tiles", "headstream tile", limits.MAX_SETUP_TILES, {"drops": [0] * limits.MAX_ROUNDS}
)
NEUTRAL_TILES = Table("setup.neutral_dam_tiles", "neutral dam tile", limits.MAX_SETUP_TILES, {"level": 1, "drops": 0})
_NO_MACHINES = {"excavators": 0, "mixers": 0}
BUILDINGS = Table(
    "buildings",
    "private building",
    limits.MAX_BUILDINGS,
    {"name": "?", "cost": _NO_MACHINES, "vp": 0, "action": NO_ABILITY},
    {"first_space": {"engineers": 1, "fee": 0}, "other_spaces": {"engineers": 1, "fee": 3, "count": 3}, "price": 0},
)
EXTERNAL_WORKS = Table(
    "external_works", "external work", limits.MAX_WORKS, {"pile": "A", "cost": _NO_MACHINES, "reward": {}}
)

TRIGGERING = (COMPANIES, OFFICERS, ADVANCED_TILES)
LINEUP = {"company": COMPANIES, "officer": OFFICERS, "contract": STARTING_CONTRACTS}
"""What each seat is dealt, by its key in `setup.introductory`."""
TABLES = (
    COMPANIES,
    OFFICERS,
    *CONTRACTS.values(),
    ADVANCED_TILES,
    BONUS_TILES,
    OBJECTIVES,
    HEADSTREAM_TILES,
    NEUTRAL_TILES,
    BUILDINGS,
    EXTERNAL_WORKS,
)


def triggers_in(components: Components) -> list[tuple[Table, str, int, Trigger]]:
    """List each trigger in the kernel's order, with its holder's table and id, and its place there from 1."""
    return [
        (table, name, place, trigger)
        for table in TRIGGERING
        for name, holder in table.entries(components).items()
        for place, trigger in enumerate(getattr(holder, "triggers", ()), 1)
    ]
