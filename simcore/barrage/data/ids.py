"""The number that the kernel uses for each id of the component files."""

from collections.abc import Iterable

from ..contracts import contract_of
from ..limits import SITES_PER_BASIN
from ..terms import FIRST_ADVANCED_TILE, ContractKind, Structure, Tile
from .components import Components


class Names(dict[int, str]):
    """Ids by number."""

    def number(self, name: str) -> int:
        return {known: number for number, known in self.items()}[name]

    def mask(self, names: Iterable[str]) -> int:
        return sum(1 << self.number(name) for name in set(names))


def _in_order(names: Iterable[str], first: int = 0) -> Names:
    return Names(enumerate(names, first))


class Ids:
    def __init__(self, components: Components) -> None:
        self.companies = _in_order(components.companies)
        self.officers = _in_order(components.officers)
        self.spaces = _in_order(components.actions.spaces)
        self.headstreams = _in_order(components.map.headstreams)
        self.headstream_tiles = _in_order(components.setup.headstream_tiles)
        self.neutral_tiles = _in_order(components.setup.neutral_dam_tiles)
        self.bonus_tiles = _in_order(components.tiles.bonus)
        self.objectives = _in_order(components.tiles.objective)
        self.advanced_tiles = _in_order(components.tiles.advanced, FIRST_ADVANCED_TILE)
        self.tiles = Names(_in_order(tile.name.lower() for tile in Tile) | self.advanced_tiles)

        self.contracts = Names()
        for kind, contracts in components.contracts.items():
            self.contracts |= _in_order(contracts, contract_of(ContractKind[kind.upper()], 0))

        dams, conduits, powerhouses = Names(), Names(), Names()
        for number, basin in components.map.basins.items():
            dams |= _in_order(basin.dams, int(number) * SITES_PER_BASIN)
            conduits |= _in_order(basin.conduits, int(number) * SITES_PER_BASIN)
            powerhouses |= _in_order(basin.powerhouses, int(number) * SITES_PER_BASIN)
        self.sites: dict[int, Names] = {
            Structure.BASE: dams,
            Structure.ELEVATION: dams,
            Structure.CONDUIT: conduits,
            Structure.POWERHOUSE: powerhouses,
        }
