"""Barrage's own stored columns, made from a batch of final states. docs/reference/result-sets.md explains each."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...game.arrays import bits_of, lists_of, masked, name_lists, named
from ...game.game import Columns
from ...jit.records import Packed
from ..data.components import Components
from ..data.ids import Ids
from ..data.plans import PAIRING_MARK, bonus_column, headstream_column, neutral_column
from ..limits import CONTRACTS_PER_KIND, MAX_BUILDINGS, MAX_OFFICERS
from ..terms import Area, ContractKind, Office, Source, Structure
from .openings import opening_text

_OFFICER_ROWS = MAX_OFFICERS + 1
"""The last row is that of an Automa without an officer, which has no pairing."""
_EXPANSION_SOURCES = (Source.EXTERNAL_WORKS, Source.BUILDINGS)


def _contracts(masks: Any, names: Mapping[int, str]) -> Any:
    """Lists of ids, from one mask for each kind of contract."""
    return name_lists(bits_of(masks, CONTRACTS_PER_KIND).reshape(len(masks), -1), names)


def _vp_columns(stats: Any, sources: Sequence[Source]) -> Columns:
    return {f"vp_{source.name.lower()}": stats["vp_from"][:, source] for source in sources}


def game_columns(components: Components, study: Sequence[Components], rounds: int, states: Packed) -> Columns:
    """A headstream or basin that only another scenario of the `study` has is null."""
    ids = Ids(components)
    columns = {"objective": named(states["objective"], ids.objectives)}
    for index in range(rounds):
        tiles = ids.bonus_tiles if index < components.game.rounds else {}
        columns[bonus_column(index)] = named(states["bonus_tiles"][:, index], tiles)
    for name in dict.fromkeys(name for one in (*study, components) for name in one.map.headstreams):
        number, tiles = (
            (ids.headstreams.number(name), ids.headstream_tiles) if name in components.map.headstreams else (0, {})
        )
        columns[headstream_column(name)] = named(states["headstream_tiles"][:, number], tiles)
    for area in Area:
        columns[neutral_column(area)] = named(states["neutral_tiles"][:, area], ids.neutral_tiles)
    is_national = np.arange(len(ContractKind)) == ContractKind.NATIONAL
    columns["national_contracts"] = _contracts(states["contracts_shown"] * is_national, ids.contracts)
    columns["contracts_offered"] = _contracts(states["contracts_shown"] * ~is_national, ids.contracts)
    for basin in dict.fromkeys(basin for one in (*study, components) for basin in one.map.basins):
        is_there = np.full(len(states), basin in components.map.basins)
        columns[f"drops_into_{basin}"] = masked(states["drops_entered"][:, ids.basin(int(basin))], is_there)
    return columns


def opening_column(ids: Ids, moves: NDArray[Any], tiles: NDArray[Any] | int) -> Any:
    """Name each first action, by the tile that it bought if that is not 0."""
    openings, places = np.unique(np.where(tiles, -np.asarray(tiles), moves), return_inverse=True)
    numbered = enumerate(openings.tolist())
    return named(places, {n: opening_text(ids, max(one, 0), max(-one, 0)) for n, one in numbered if one})


def seat_columns(components: Components, rounds: int, states: Packed, player_count: int) -> Columns:
    ids = Ids(components)
    players = states["players"][:, :player_count].reshape(-1)
    stats = players["stats"]
    pairings = {
        number * _OFFICER_ROWS + officer_number: f"{company}{PAIRING_MARK}{officer}"
        for number, company in ids.companies.items()
        for officer_number, officer in ids.officers.items()
    }
    columns = {
        "went_first": np.tile(np.arange(player_count) == 0, len(states)),
        "company": named(players["company"], ids.companies),
        "officer": named(players["officer"], ids.officers),
        "pairing": named(players["company"].astype(int) * _OFFICER_ROWS + players["officer"], pairings),
        "starting_contract": named(stats["starting_contract"], ids.contracts),
        "opening": opening_column(ids, stats["opening"], stats["opening_tile"]),
    }
    columns |= _vp_columns(stats, [source for source in Source if source not in (*_EXPANSION_SOURCES, Source.TRIGGERS)])
    for prefix, field in (("energy", "energy_in_round"), ("score", "vp_after_round"), ("order", "order_in_round")):
        for index in range(rounds):
            columns[f"{prefix}_{index + 1}"] = masked(stats[field][:, index], stats["order_in_round"][:, index] > 0)
    for structure in Structure:
        name = structure.name.lower()
        columns[f"{name}s"] = players["built"][:, structure]
        columns[f"{name}_sites"] = name_lists(bits_of(players["sites"][:, structure]), ids.sites[structure])
    columns["contracts"] = np.bitwise_count(players["fulfilled"]).sum(axis=1, dtype=np.int16)
    columns["contracts_fulfilled"] = _contracts(players["fulfilled"], ids.contracts)
    columns["contracts_taken"] = _contracts(stats["contracts_taken"], ids.contracts)
    columns["tiles_bought"] = name_lists(bits_of(players["advanced_tiles"]), ids.advanced_tiles)
    columns["tiles_used"] = name_lists(bits_of(stats["tiles_used"] & players["advanced_tiles"]), ids.advanced_tiles)
    columns |= {f"actions_{office.name.lower()}": stats["actions"][:, office] for office in Office}
    for field in ("productions", "free_structures", "company_ability_uses", "officer_ability_uses", "objective_count"):
        columns[field] = stats[field]
    return columns


def trigger_columns(components: Components, states: Packed, player_count: int) -> Columns:
    stats = states["players"][:, :player_count].reshape(-1)["stats"]
    times = states["triggered"]["in_game"][:, :player_count].reshape(len(stats), -1)
    seats, numbers = np.nonzero(times)
    fired = named(numbers.repeat(times[seats, numbers]), Ids(components).triggers)
    return {"triggers_fired": lists_of(fired, times.sum(axis=1))} | _vp_columns(stats, [Source.TRIGGERS])


def expansion_game_columns(components: Components, states: Packed) -> Columns:
    ids, board = Ids(components), states["expansion_board"]
    return {
        "private_buildings": name_lists(bits_of(board["buildings"], MAX_BUILDINGS), ids.buildings),
        "works_offered": name_lists(bits_of(board["works_shown"]), ids.works),
        "tiles_removed": name_lists(bits_of(board["removed_patents"]), ids.advanced_tiles),
    }


def expansion_seat_columns(components: Components, states: Packed, player_count: int) -> Columns:
    ids = Ids(components)
    players = states["players"][:, :player_count].reshape(-1)
    stats, activated = players["stats"], bits_of(players["buildings"], MAX_BUILDINGS)
    buildings, uses = activated.sum(axis=1, dtype=np.int8), stats["building_uses"]
    used = np.repeat(np.tile(np.arange(MAX_BUILDINGS), len(players)), uses.ravel())
    return {
        "buildings": buildings,
        "buildings_activated": name_lists(activated, ids.buildings),
        "activation_rounds": lists_of(masked(stats["activated_in_round"][activated]), buildings),
        "buildings_used": lists_of(named(used, ids.buildings), uses.sum(axis=1)),
        "works": np.bitwise_count(players["works"]).astype(np.int8),
        "works_completed": name_lists(bits_of(players["works"]), ids.works),
        "machines_spent": stats["excavators_spent"] + stats["mixers_spent"],
        "actions_building": stats["building_actions"],
        "actions_work": stats["work_actions"],
    } | _vp_columns(stats, _EXPANSION_SOURCES)
