"""Using a private building (L4.6 to L4.9), also through Margot's space (L7.2) and straight after building it (L6.2)."""

from ...jit.primitives import bit, has, jit, members
from ...model.forward_model import Moves, offer
from ..abilities import count_use, officer_has
from ..events import announce_plain
from ..moves import Move, move_of
from ..pending import Step, push
from ..production import can_produce
from ..rules import Building, Rules
from ..state import Player, State
from ..supply import gain_machines, place_engineers
from ..terms import Ability, Access, BuildingAction, Event, Source
from ..wheel import tiles_on_wheel
from .dams import dams_with_room
from .rewards import grant_expansion_reward
from .works import works_for_credits


@jit
def can_carry_out(state: State, rules: Rules, seat: int, building: Building, credits: int) -> bool:
    """Whether the action can be carried out, with these credits left after its space and its price (L4.8)."""
    player = state.players[seat]
    if building.action == BuildingAction.PRODUCE:
        return can_produce(state, rules, seat, building.amount, credits)
    if building.action == BuildingAction.DROP_ON_DAM:
        return dams_with_room(state, rules, seat) != 0
    if building.action == BuildingAction.BUY_EXTERNAL_WORK:
        return works_for_credits(state, rules, building.amount, credits) != 0
    if building.action == BuildingAction.RECOVER_TILE:
        return tiles_on_wheel(player, rules) != 0
    if building.action == BuildingAction.RECOVER_MACHINES:
        most = 0
        for position in range(rules.wheel_segments):
            most = max(most, player.wheel[position].excavators + player.wheel[position].mixers)
        return most >= building.amount
    if building.only_fulfils:
        for index in range(player.hand_size):
            if rules.contracts[player.hand[index]].need <= building.reward.fulfil_max:
                return True
        return False
    return building.action == BuildingAction.REWARD


@jit
def has_access(state: State, rules: Rules, seat: int, number: int, access: int) -> bool:
    """Whether this way to an activated private building is open, costs aside (L4.7)."""
    player, board = state.players[seat], state.expansion_board
    if access == Access.TILE:
        return True
    if access == Access.OFFICER_SPACE:
        is_left = player.officer_uses < rules.officers[player.acting_officer].space_count
        return is_left and officer_has(player, Ability.EXTRA_BUILDING_USE)
    if has(player.buildings_used, number):
        return False
    if access == Access.FIRST_SPACE:
        return not has(board.first_spaces_taken, number)
    return board.other_spaces_taken[number] < rules.leeghwater.buildings[number].other_space_count


@jit
def access_cost(player: Player, rules: Rules, building: Building, access: int) -> tuple[int, int]:
    """The engineers and credits that a use takes. The credits include the action's own price."""
    if access == Access.TILE:
        return 0, building.price
    space = building.first_space if access == Access.FIRST_SPACE else building.other_space
    if access == Access.OFFICER_SPACE:
        space = rules.officers[player.acting_officer].spaces[player.officer_uses]
    return space.engineers, space.fee + building.price


@jit
def list_uses(state: State, rules: Rules, seat: int, buildings: int, accesses: int, moves: Moves) -> None:
    """List the uses of these private buildings, in these ways, that can be paid for and carried out."""
    player = state.players[seat]
    for number in members(buildings):
        building = rules.leeghwater.buildings[number]
        for access in members(accesses):
            if has_access(state, rules, seat, number, access):
                engineers, credits = access_cost(player, rules, building, access)
                is_affordable = engineers <= player.engineers and credits <= player.credits
                if is_affordable and can_carry_out(state, rules, seat, building, player.credits - credits):
                    offer(moves, move_of(Move.USE_BUILDING, number, access, 0))


@jit
def occupy(state: State, rules: Rules, seat: int, number: int, access: int) -> None:
    player = state.players[seat]
    player.stats.building_actions += 1
    if access == Access.OFFICER_SPACE:
        player.officer_uses += player.acting_officer == player.officer  # each of Mahiri's copies is a use (L7.5)
        count_use(player, rules, Ability.EXTRA_BUILDING_USE, 1)
        return
    player.buildings_used |= bit(number)
    if access == Access.FIRST_SPACE:
        state.expansion_board.first_spaces_taken |= bit(number)
    else:
        state.expansion_board.other_spaces_taken[number] += 1


@jit
def use_building(state: State, rules: Rules, seat: int, number: int, access: int) -> None:
    player, building = state.players[seat], rules.leeghwater.buildings[number]
    engineers, credits = access_cost(player, rules, building, access)
    place_engineers(player, engineers, credits)
    player.stats.building_uses[number] += 1
    announce_plain(state, rules, seat, 0, Event.BUILDING_USED)
    if access != Access.TILE:
        occupy(state, rules, seat, number, access)
    if building.action == BuildingAction.PRODUCE:
        push(state, Step.PRODUCE, seat, building.amount, 0)
    elif building.action == BuildingAction.DROP_ON_DAM:
        push(state, Step.DROP_ON_DAM, seat, building.amount, 1)
    elif building.action == BuildingAction.BUY_EXTERNAL_WORK:
        push(state, Step.BUY_WORK, seat, building.amount, 0)
    elif building.action == BuildingAction.RECOVER_TILE:
        push(state, Step.RECOVER_TILE, seat, 0, 0)
    elif building.action == BuildingAction.RECOVER_MACHINES:
        push(state, Step.RECOVER_MACHINES, seat, building.amount, 0)
    elif building.only_fulfils:
        push(state, Step.MUST_FULFIL, seat, building.reward.fulfil_max, building.reward.fulfil_max)
    else:
        grant_expansion_reward(state, rules, seat, building.reward, Source.BUILDINGS)


@jit
def recover_tile(player: Player, rules: Rules, tile: int) -> None:
    """Take a tile back from the wheel. The machines of its segment stay where they are."""
    for position in range(rules.wheel_segments):
        player.wheel[position].tiles &= ~bit(tile)
    player.tiles |= bit(tile)


@jit
def list_machines_to_recover(player: Player, rules: Rules, one_in: int, moves: Moves) -> None:
    """List each mix of machines that makes up the share, rounded down, of one segment of the wheel."""
    for position in range(rules.wheel_segments):
        segment = player.wheel[position]
        machines = (segment.excavators + segment.mixers) // one_in
        if machines > 0:
            for mixers in range(max(0, machines - segment.excavators), min(machines, segment.mixers) + 1):
                offer(moves, move_of(Move.RECOVER_MACHINES, position, machines - mixers, mixers))


@jit
def recover_machines(player: Player, position: int, excavators: int, mixers: int) -> None:
    player.wheel[position].excavators -= excavators
    player.wheel[position].mixers -= mixers
    gain_machines(player, excavators, mixers)
