"""A position at the start of a round, as the numbers from which it is evaluated."""

from ...jit.primitives import jit, members, size
from ...model.search_support import MAX_STAGES, Features
from ..board import basin_of, dams_in
from ..final_scoring import objective_count, objective_vp
from ..limits import MAX_WHEEL_SEGMENTS
from ..pending import Step
from ..production import linked_conduits
from ..rules import Rules
from ..scoring import bonus_count
from ..state import State
from ..terms import NEUTRAL, STRUCTURES, Structure
from .records import Notes
from .traits import Feature
from .weights import Weights

FULL_ROW = 4


@jit
def clock(state: State) -> int:
    """The latest round that has begun, which it has once its incomes are paid."""
    for depth in range(state.depth):
        if state.pending[depth].step == Step.FILL_HEADSTREAMS:
            return state.round - 1
    return state.round


@jit
def _supply_features(state: State, rules: Rules, seat: int, features: Features) -> None:
    player, row = state.players[seat], features.rows[seat]
    row[Feature.VP], row[Feature.CREDITS] = player.vp, player.credits
    for number in members(player.buildings):
        row[Feature.VP] += rules.leeghwater.buildings[number].vp
        row[Feature.BUILDINGS] += 1
    row[Feature.EXCAVATORS], row[Feature.MIXERS] = player.excavators, player.mixers
    for place in range(MAX_WHEEL_SEGMENTS):
        segment = player.wheel[place]
        row[Feature.WHEEL_EXCAVATORS] += segment.excavators
        row[Feature.WHEEL_MIXERS] += segment.mixers
        row[Feature.MACHINE_DELAY] += place * (segment.excavators + segment.mixers)
    row[Feature.TILES], row[Feature.ADVANCED_TILES] = size(player.tiles), size(player.advanced_tiles)
    row[Feature.CONTRACTS] = player.hand_size
    for place in range(player.hand_size):
        row[Feature.CONTRACT_NEEDS] += rules.contracts[player.hand[place]].need
    for structure in range(STRUCTURES):
        row[structure] = player.built[structure]
        row[Feature.FULL_ROWS] += player.built[structure] >= FULL_ROW
    row[Feature.COMPANY_ABILITY] = player.built[Structure.POWERHOUSE] >= rules.ability_from
    for number in range(max(0, state.round - 1), rules.rounds):
        tile = rules.bonus_tiles[state.bonus_tiles[number]]
        row[Feature.BONUS_VP] += tile.amount * bonus_count(player, tile.counts)
    row[Feature.OBJECTIVE_COUNT] = objective_count(player, rules, rules.objectives[state.objective])


@jit
def _system_features(state: State, rules: Rules, seat: int, features: Features) -> None:
    player, row, linked = state.players[seat], features.rows[seat], linked_conduits(state, seat)
    for conduit in members(player.sites[Structure.CONDUIT]):
        row[Feature.CONDUIT_VALUE] += rules.conduits[conduit].value
        row[Feature.LINKED_VALUE] += rules.conduits[conduit].value * (linked >> conduit & 1)
    for basin in range(1, rules.last_basin + 1):
        value = 0
        for conduit in members(linked):
            value = max(value, rules.conduits[conduit].value * (basin_of(conduit) == basin))
        for site in members(dams_in(state, basin)):
            dam = state.dams[site]
            if dam.owner == seat:
                row[Feature.DROPS] += dam.drops
                row[Feature.OWN_POWER] += dam.drops * value
                row[Feature.OWN_CAPACITY] += dam.level * value
                row[Feature.OWN_SYSTEMS] += value > 0
                row[Feature.CAUGHT_POWER] += state.drops_entered[basin] * value
            elif dam.owner == NEUTRAL:
                row[Feature.NEUTRAL_POWER] += dam.drops * value
            if dam.owner == seat or dam.owner == NEUTRAL:
                row[Feature.LARGEST_PRODUCTION] = max(row[Feature.LARGEST_PRODUCTION], dam.drops * value)
                row[Feature.LARGEST_CAPACITY] = max(row[Feature.LARGEST_CAPACITY], dam.level * value)


@jit
def extract_features(state: State, rules: Rules, weights: Weights, notes: Notes, features: Features) -> None:
    """Write each seat's features. The stage is the number of rounds after this one."""
    seats, rows = state.player_count, features.rows
    features.seats, features.stage = seats, min(rules.rounds - state.round, MAX_STAGES - 1)
    for seat in range(seats):
        _supply_features(state, rules, seat, features)
        _system_features(state, rules, seat, features)
        rows[state.order[seat]][Feature.TURN_ORDER] = seat
    for seat in range(seats):
        ahead, level = 0, 0
        for other in range(seats):
            ahead += rows[other][Feature.OBJECTIVE_COUNT] > rows[seat][Feature.OBJECTIVE_COUNT]
            level += rows[other][Feature.OBJECTIVE_COUNT] == rows[seat][Feature.OBJECTIVE_COUNT]
        rows[seat][Feature.OBJECTIVE_VP] = objective_vp(rules, ahead, level)
