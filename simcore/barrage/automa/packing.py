"""Checks the Automa's components, and packs them into the rules record."""

from collections.abc import Iterable

from ...errors import InputError, advice
from ...kernel.primitives import bit
from ..board import basin_of, sites_in
from ..data.components import Components
from ..data.ids import Ids, Names
from ..data.powers import Gain
from ..limits import SITES_PER_BASIN
from ..rules import Resources, Rules
from ..terms import NO_OFFICER, OFF_MAP, ContractKind, Office, Structure
from . import model
from .records import Criteria, Entry
from .terms import Criterion, Deed, Feature

_OFFICES = {"produce": Office.TURBINE, "clear_contracts": Office.CONTRACT, "build": Office.CONSTRUCTION}
"""Every other action has the name of its office."""
_COPIED = (
    "engineers",
    "continues",
    "energy",
    "excavators",
    "mixers",
    "machines",
    "rotate",
    "drops",
    "immediate",
    "modifier",
)


def _numbers(path: str, chosen: list[str], names: Names) -> list[int]:
    for place, name in enumerate(chosen):
        if name not in names.values():
            raise InputError(f"{path} cannot name {name!r}. {advice(name, names.values())}")
        if name in chosen[:place]:
            raise InputError(f"{path} may name {name} only once.")
    return [names.number(name) for name in chosen]


def _sites(path: str, action: model.Build, rules: Rules, components: Components, ids: Ids) -> int:
    structure = Structure[action.structure.upper()]
    if action.min_value > 1 and structure != Structure.CONDUIT:
        raise InputError(f"{path}.min_value is for conduits, and this action builds a {action.structure}. Set it to 1.")
    return sum(
        bit(site)
        for site in ids.sites[structure]
        if action.area in ("any", components.map.basins[str(basin_of(site))].area)
        and (structure != Structure.CONDUIT or rules.conduits[site].value >= action.min_value)
    )


def _spaces(action: model.AnyAction, office: Office, components: Components) -> Iterable[str]:
    for name, space in components.actions.spaces.items():
        if isinstance(action, model.Water) and isinstance(space.effect, Gain):
            fits = bool(space.effect.drops_flow if action.immediate else space.effect.drops_wait)
        else:
            fits = office != Office.PATENT or hasattr(space.effect, "take_patent")
        if fits and space.office == office.name.lower():
            yield name


def _pack_entry(
    entry: Entry, path: str, action: model.AnyAction, rules: Rules, components: Components, ids: Ids
) -> None:
    values = dict(action)
    office = _OFFICES[action.do] if action.do in _OFFICES else Office[action.do.upper()]
    for key in values.keys() & _COPIED:
        setattr(entry, key, values[key])
    entry.office, entry.spaces = office, ids.spaces.mask(_spaces(action, office, components))
    entry.vp = values.get("vp", 0) - values.get("vp_cost", 0)
    if "contract" in values:
        entry.colour = ContractKind[values["contract"].upper()]
    if isinstance(action, model.Build):
        entry.deed, entry.sites = Structure[action.structure.upper()], _sites(path, action, rules, components, ids)
    else:
        entry.deed = Deed[action.do.upper()]
    if isinstance(action, model.Patent):
        entry.structure = Structure[action.structure.upper()]


def _criteria(kind: str, names: Iterable[str], start: int) -> Criteria:
    filters = [Criterion[f"{kind}_{name}".upper()] for name in names]
    return Criteria(count=len(filters), filters=filters, start=start)


def _pack_tiles(rules: Rules, components: Components, ids: Ids) -> None:
    rules.automa.tile_count = len(components.automa.tiles)
    for tile, (name, sides) in zip(rules.automa.tiles, components.automa.tiles.items(), strict=False):
        path, back = f"automa.tiles.{name}", sides.criteria
        if sides.actions[-1].do != "bank":
            raise InputError(f"{path}.actions must end with the bank, so that the Automa can always act.")
        tile.entry_count = len(sides.actions)
        for place, action in enumerate(sides.actions):
            _pack_entry(tile.entries[place], f"{path}.actions.{place + 1}", action, rules, components, ids)
        (start,) = _numbers(f"{path}.criteria.conduit_start", [back.conduit_start], ids.sites[Structure.CONDUIT])
        dams = _criteria("dam", back.dam, back.dam_start * SITES_PER_BASIN)
        powerhouses = _criteria("powerhouse", back.powerhouse, back.powerhouse_start * SITES_PER_BASIN)
        tile.criteria = [dams, dams, _criteria("conduit", back.conduit, start), powerhouses]
        wanted = _numbers(f"{path}.criteria.headstreams", back.headstreams, ids.headstreams)
        tile.headstreams = list(dict.fromkeys([*wanted, *ids.headstreams]))


def pack_automa(rules: Rules, components: Components, ids: Ids) -> None:
    """The map must be packed. Raises `InputError` for a tile or an order that names what the game does not have."""
    automa, packed = components.automa, rules.automa
    for key, value in automa:
        if isinstance(value, int):
            setattr(packed, key, value)
    rules.automa_start = Resources(**dict(automa.start))
    for number, name in ids.companies.items():
        rules.pairing_handicaps[number][NO_OFFICER] = Resources(**dict(components.companies[name].handicap))
    packed.withheld = [
        sum(bit(Feature[feature.upper()]) for feature, is_granted in level if not is_granted)
        for level in automa.levels.values()
    ]
    for name, order in automa.block_order.items():
        spaces = Names({n: space for n, space in ids.spaces.items() if components.actions.spaces[space].office == name})
        packed.block_counts[Office[name.upper()]] = len(order)
        packed.block_orders[Office[name.upper()]] = _numbers(f"automa.block_order.{name}", order, spaces)
    for name, technology in components.tiles.advanced.items():
        packed.technology_levels[ids.tiles.number(name)] = technology.level
    for basin in range(rules.last_basin, OFF_MAP, -1):
        packed.rivers[basin] = sites_in(basin) | packed.rivers[rules.basins[basin].river_to]
    _pack_tiles(rules, components, ids)
