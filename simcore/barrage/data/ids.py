"""The number that the kernel uses for each id of the component files."""

from collections.abc import Iterable

from ..contracts import contract_of
from ..limits import SITES_PER_BASIN
from ..terms import FIRST_ADVANCED_TILE, OFF_MAP, Structure, Tile
from . import tables
from .components import Components


class Names(dict[int, str]):
    """The ids of one kind of component, by the kernel's number for each."""

    def number(self, name: str) -> int:
        return {known: number for number, known in self.items()}[name]

    def mask(self, names: Iterable[str]) -> int:
        return sum(1 << self.number(name) for name in set(names))

    @property
    def full_mask(self) -> int:
        return self.mask(self.values())


def _in_order(names: Iterable[str], first: int = 0) -> Names:
    return Names(enumerate(names, first))


def _in_place(table: tables.Table, components: Components, first: int = 0) -> Names:
    """Number a table's ids. A removal leaves the others their numbers, and a replacement takes the old one's."""
    places = table.places(components)
    numbers = {places.index(entry.replaces or name): name for name, entry in table.entries(components).items()}
    return Names((first + number, name) for number, name in sorted(numbers.items()))


class Ids:
    def __init__(self, components: Components) -> None:
        self.companies = _in_place(tables.COMPANIES, components)
        self.officers = _in_place(tables.OFFICERS, components)
        self.spaces = _in_order(components.actions.spaces)
        self.basins = _in_order(map(str, components.map.downhill()), 1)
        self.triggers = _in_order(f"{name}.{place}" for _, name, place, _ in tables.triggers_in(components))
        self.headstreams = _in_order(components.map.headstreams)
        self.headstream_tiles = _in_place(tables.HEADSTREAM_TILES, components)
        self.neutral_tiles = _in_place(tables.NEUTRAL_TILES, components)
        self.bonus_tiles = _in_place(tables.BONUS_TILES, components)
        self.objectives = _in_place(tables.OBJECTIVES, components)
        self.advanced_tiles = _in_place(tables.ADVANCED_TILES, components, FIRST_ADVANCED_TILE)
        self.tiles = Names(_in_order(tile.name.lower() for tile in Tile) | self.advanced_tiles)
        self.buildings = _in_place(tables.BUILDINGS, components)
        self.works = _in_place(tables.EXTERNAL_WORKS, components)

        self.automa_tiles = _in_order(components.automa.tiles)
        self.automa_levels = _in_order(components.automa.levels)

        self.contracts = Names()
        for kind, table in tables.CONTRACTS.items():
            self.contracts |= _in_place(table, components, contract_of(kind, 0))

        dams, conduits, powerhouses = Names(), Names(), Names()
        for number, name in self.basins.items():
            basin = components.map.basins[name]
            dams |= _in_order(basin.dams, number * SITES_PER_BASIN)
            conduits |= _in_order(basin.conduits, number * SITES_PER_BASIN)
            powerhouses |= _in_order(basin.powerhouses, number * SITES_PER_BASIN)
        self.sites: dict[int, Names] = {
            Structure.BASE: dams,
            Structure.ELEVATION: dams,
            Structure.CONDUIT: conduits,
            Structure.POWERHOUSE: powerhouses,
        }

    def basin(self, key: int) -> int:
        """Return the kernel's number for the basin with this id, or if that is gone for the one with the next id."""
        ids = sorted(map(int, self.basins.values()))
        return OFF_MAP if key == OFF_MAP else self.basins.number(str(next((one for one in ids if one >= key), ids[0])))
