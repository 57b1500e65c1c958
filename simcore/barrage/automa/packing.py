"""Checks the Automa's components, and packs them into the rules record."""

from collections.abc import Iterable

from ...errors import InputError, advice
from ...jit.primitives import bit
from ..board import basin_of, sites_in
from ..data.components import Components
from ..data.ids import Ids, Names
from ..data.powers import Gain
from ..limits import SITES_PER_BASIN
from ..rules import Resources, Rules
from ..terms import NO_OFFICER, OFF_MAP, ContractKind, Office, Structure
from . import model
from .records import AutomaTile, Criteria, Entry, WorkOrder
from .terms import AutomaAction, Criterion, LevelFeature

_OFFICES = {"produce": Office.TURBINE, "clear_contracts": Office.CONTRACT}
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


def _check_build(path: str, action: model.Build) -> None:
    is_building = action.structure == "building"
    limits = {
        "min_value": ("conduits", action.structure == "conduit"),
        "area": ("structures on the map", not is_building),
        "scan": ("buildings", is_building),
    }
    for key, (purpose, applies) in limits.items():
        unlimited = model.Build.model_fields[key].default
        if not applies and getattr(action, key) != unlimited:
            raise InputError(
                f"{path}.{key} is for {purpose}, and this action's structure is {action.structure}. "
                f"Set it to {unlimited}."
            )


def _sites(action: model.Build, rules: Rules, components: Components, ids: Ids) -> int:
    structure = Structure[action.structure.upper()]
    return sum(
        bit(site)
        for site in ids.sites[structure]
        if action.area in ("any", components.map.basins[ids.basins[basin_of(site)]].area)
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


def _work_order(path: str, action: model.ExternalWork, rules: Rules) -> WorkOrder:
    """The action's order of the works' slots. The slots in play that it leaves out come last."""
    if len(set(action.order)) < len(action.order):
        raise InputError(f"{path}.order may name each slot only once.")
    slots = range(rules.leeghwater.work_slots)
    return WorkOrder(slots=list(dict.fromkeys([*(slot - 1 for slot in action.order if slot - 1 in slots), *slots])))


def _is_of_the_expansion(action: model.AnyAction) -> bool:
    return isinstance(action, model.ExternalWork) or getattr(action, "structure", None) == "building"


def _pack_entry(
    entry: Entry, path: str, action: model.AnyAction, rules: Rules, components: Components, ids: Ids
) -> None:
    values = dict(action)
    for key in values.keys() & _COPIED:
        setattr(entry, key, values[key])
    entry.vp = values.get("vp", 0) - values.get("vp_cost", 0)
    if "contract" in values:
        entry.colour = ContractKind[values["contract"].upper()]
    if isinstance(action, model.Build):
        _check_build(path, action)
        entry.action, entry.scans_up = AutomaAction[f"build_{action.structure}".upper()], action.scan == "up"
        if entry.action != AutomaAction.BUILD_BUILDING:
            entry.sites = _sites(action, rules, components, ids)
    elif isinstance(action, model.ExternalWork):
        entry.action, entry.work_order = AutomaAction.EXTERNAL_WORK, _work_order(path, action, rules)
    else:
        office = _OFFICES[action.do] if action.do in _OFFICES else Office[action.do.upper()]
        entry.action, entry.office = AutomaAction[action.do.upper()], office
        entry.spaces = ids.spaces.mask(_spaces(action, office, components))
    if isinstance(action, model.Patent) and action.structure == "building":
        entry.technologies = rules.leeghwater.building_tiles
    elif isinstance(action, model.Patent):
        entry.technologies = rules.tiles_for[Structure[action.structure.upper()]]


def _pack_front(
    tile: AutomaTile, path: str, actions: list[model.AnyAction], rules: Rules, components: Components, ids: Ids
) -> None:
    if actions[-1].do != "bank":
        raise InputError(f"{path} must end with the bank, so that the Automa can always act.")
    for place, (entry, action) in enumerate(zip(tile.entries, actions, strict=False)):
        _pack_entry(entry, f"{path}.{place + 1}", action, rules, components, ids)
        if rules.has_leeghwater or not _is_of_the_expansion(action):
            tile.places |= bit(place)
            if entry.action == AutomaAction.EXTERNAL_WORK and not tile.has_work_order:
                tile.has_work_order, tile.work_order = True, entry.work_order


def _criteria(kind: str, names: Iterable[str], start: int) -> Criteria:
    filters = [Criterion[f"{kind}_{name}".upper()] for name in names]
    return Criteria(count=len(filters), filters=filters, start=start)


def _pack_tiles(rules: Rules, components: Components, ids: Ids) -> None:
    rules.automa.tile_count = len(components.automa.tiles)
    for tile, (name, sides) in zip(rules.automa.tiles, components.automa.tiles.items(), strict=False):
        path, back = f"automa.tiles.{name}", sides.criteria
        _pack_front(tile, f"{path}.actions", sides.actions, rules, components, ids)
        (start,) = _numbers(f"{path}.criteria.conduit_start", [back.conduit_start], ids.sites[Structure.CONDUIT])
        tile.scans_up = back.conduit_start.endswith("L")
        dams = _criteria("dam", back.dam, ids.basin(back.dam_start) * SITES_PER_BASIN)
        powerhouses = _criteria("powerhouse", back.powerhouse, ids.basin(back.powerhouse_start) * SITES_PER_BASIN)
        tile.criteria = [dams, dams, _criteria("conduit", back.conduit, start), powerhouses]
        wanted = _numbers(f"{path}.criteria.headstreams", back.headstreams, ids.headstreams)
        tile.headstreams = list(dict.fromkeys([*wanted, *ids.headstreams]))


def pack_automa(rules: Rules, components: Components, ids: Ids) -> None:
    """Pack the Automa, after all else. Raises `InputError` for a tile or order that names what the game lacks."""
    automa, packed = components.automa, rules.automa
    for key, value in automa:
        if isinstance(value, int):
            setattr(packed, key, value)
    rules.automa_start = Resources(**dict(automa.start))
    for number, name in ids.companies.items():
        rules.pairing_handicaps[number][NO_OFFICER] = Resources(**dict(components.companies[name].handicap))
    packed.missing_features = [
        sum(bit(LevelFeature[feature.upper()]) for feature, is_granted in level if not is_granted)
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
