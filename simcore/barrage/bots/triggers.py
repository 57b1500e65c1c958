"""Prices a scenario's triggers, in VP. No bot has trained with them, so this is added to what each makes of a move."""

import numpy as np

from ...jit.primitives import has, jit, members
from ...model.forward_model import Moves
from ..abilities import ability_amount
from ..board import basin_of
from ..contracts import hand_limit, kind_and_place
from ..events import BUILDING, NOWHERE, facts_of
from ..limits import MAX_FACE_UP
from ..moves import Move, parts_of
from ..pending import Step
from ..production import largest_productions, production_amount
from ..rewards import built_amount
from ..rules import Rules, Space, Trigger
from ..state import Player, State
from ..terms import AREAS, NO_CONTRACT, NO_TILE, STRUCTURES, Ability, ContractKind, Count, Event, Office, Structure
from ..triggers import count_of, fits, times_gained, triggers_of
from .abilities import round_worth
from .records import Analysis
from .resources import credits_worth, plain_worth
from .sites import NO_WORTH
from .weights import StageWeights

_A_ROUND = {
    Event.BUILT: 0.7,
    Event.PRODUCED: 1.5,
    Event.CONTRACT_FULFILLED: 1.1,
    Event.CONTRACT_TAKEN: 1.2,
    Event.TILE_BOUGHT: 0.3,
    Event.WATER_ARRIVED: 1.5,
    Event.SPACE_USED: 1.0,
    Event.ROUND_START: 1.0,
    Event.ROUND_END: 1.0,
}
A_ROUND = np.array([_A_ROUND.get(event, 0.4) for event in Event])
"""A trigger that waits for each event fires about this often in a round."""
PIECE_WORTH = 6.0
USUAL_COUNT = 3
"""A count that is still to come is taken to be this."""
UNLOCK_SHARE = 0.5
"""Each of the things that a trigger still lacks gets this share of its part of the trigger's worth."""
PASSING_SHARE = 0.5
"""Something that is spent again, such as a credit, is still there this often when a trigger counts it."""
FULFIL_CHANCE, LAST_FULFIL_CHANCE = 0.75, 0.35
"""A contract that is taken is fulfilled this often, before the last round and in it."""
CHANCE_PER_ENERGY, ENERGY_TO_COME = 0.15, 2
"""That falls by so much for each unit that it needs beyond the best production so far and a little more."""
MACHINES_A_PIECE, CATCH_CHANCE = 4.0, 0.5


@jit
def _extras_worth(weights: StageWeights, trigger: Trigger) -> float:
    """Return the worth of the engineers and the free pieces, which no income gives."""
    worth = trigger.engineers * weights.engineer
    for structure in range(STRUCTURES):
        worth += PIECE_WORTH * (trigger.gain.free_sites[structure] != 0)
    return worth


@jit
def _gain_worth(weights: StageWeights, trigger: Trigger) -> float:
    return round_worth(weights, trigger.gain) + _extras_worth(weights, trigger)


@jit
def trigger_cost_worth(player: Player, weights: StageWeights, view: Analysis, trigger: Trigger, times: int) -> float:
    """Return the worth of paying a trigger's cost now, at the prices that the player's supply sets."""
    gain, cost = trigger.gain, trigger.cost
    gained = plain_worth(weights, view, gain) - gain.credits * view.credit + _extras_worth(weights, trigger)
    paid = cost.vp + cost.excavators * view.excavator + cost.mixers * view.mixer + cost.engineers * weights.engineer
    return times * gained - paid + credits_worth(player, weights, view, times * gain.credits - cost.credits)


@jit
def _net_worth(weights: StageWeights, trigger: Trigger, times: int) -> float:
    cost = trigger.cost
    machines = cost.excavators * weights.excavator + cost.mixers * weights.mixer
    paid = cost.vp + cost.credits * weights.credit + machines + cost.engineers * weights.engineer
    return times * _gain_worth(weights, trigger) - paid


@jit
def _firings_left(state: State, rules: Rules, trigger: Trigger) -> float:
    if trigger.event == Event.GAME_END or trigger.event == Event.GAME_START:
        return 1.0 if trigger.event == Event.GAME_END or state.round == 0 else 0.0
    rounds = rules.rounds - state.round + (state.round > 0 and trigger.event != Event.ROUND_START)
    return rounds * min(
        A_ROUND[trigger.event], 1.0 * trigger.per_round if trigger.per_round else A_ROUND[trigger.event]
    )


@jit
def holding_worth(state: State, rules: Rules, weights: StageWeights, triggers: int) -> float:
    """Return the worth of having these triggers for the rest of the game."""
    total = 0.0
    for number in members(triggers):
        trigger = rules.triggers[number]
        each = max(0.0, _net_worth(weights, trigger, max(1, USUAL_COUNT // trigger.per) if trigger.per else 1))
        total += each * _firings_left(state, rules, trigger) * (UNLOCK_SHARE if trigger.tested else 1.0)
    return total


@jit
def _event_worth(state: State, rules: Rules, weights: StageWeights, seat: int, amount: int, facts: int) -> float:
    total = 0.0
    for number in members(triggers_of(state.players[seat], rules) & rules.triggers_on_own):
        if fits(rules.triggers[number], facts):
            times = times_gained(state, rules, seat, number, amount)
            total += max(0.0, _net_worth(weights, rules.triggers[number], times))
    return total


@jit
def _plain_worth(state: State, rules: Rules, weights: StageWeights, seat: int, amount: int, event: int) -> float:
    return _event_worth(state, rules, weights, seat, amount, facts_of(event, 0, NOWHERE, NOWHERE))


@jit
def _count_worth(state: State, rules: Rules, weights: StageWeights, seat: int, count: int) -> float:
    """Return the worth of one more of something, to the triggers that count it or need more of it."""
    total = 0.0
    for number in members(triggers_of(state.players[seat], rules)):
        trigger = rules.triggers[number]
        firings, lacking = _firings_left(state, rules, trigger), trigger.least[count] - count_of(state, seat, count, 0)
        if count < Count.ROUND:
            firings = (
                PASSING_SHARE * min(firings, 1.0) * (trigger.event != Event.GAME_END or state.round == rules.rounds)
            )
        if trigger.per > 0 and trigger.counts == count:
            total += firings * _gain_worth(weights, trigger) / trigger.per
        if lacking > 0 and has(trigger.tested, count):
            total += UNLOCK_SHARE * firings * max(0.0, _net_worth(weights, trigger, 1)) / lacking
    return total


@jit
def _piece_worth(
    state: State, rules: Rules, weights: StageWeights, seat: int, structure: int, site: int, tile: int
) -> float:
    facts = facts_of(Event.BUILT, structure, rules.basins[basin_of(site)].area, tile)
    level = state.dams[site].level + 1
    worth = _event_worth(state, rules, weights, seat, built_amount(rules, structure, site, level), facts)
    if rules.sites[structure][site].fee > 0:
        worth += _plain_worth(state, rules, weights, seat, rules.sites[structure][site].fee, Event.SITE_FEE_PAID)
    return worth + _count_worth(state, rules, weights, seat, Count.BASES + structure)


@jit
def _machine_worth(state: State, rules: Rules, weights: StageWeights, seat: int, one: int, other: int) -> float:
    """A machine gets a share of the best piece that it builds, while the seat has those left."""
    best = 0.0
    for structure in (one, other):
        for area in range(AREAS if state.players[seat].built[structure] < rules.pieces[structure] else 0):
            worth = _event_worth(
                state, rules, weights, seat, USUAL_COUNT, facts_of(Event.BUILT, structure, area, NOWHERE)
            )
            best = max(best, worth + _count_worth(state, rules, weights, seat, Count.BASES + structure))
    return best / MACHINES_A_PIECE


@jit
def _machines_worth(
    state: State, rules: Rules, weights: StageWeights, seat: int, excavators: int, mixers: int
) -> float:
    worth = 0.0
    if excavators > 0:
        worth += excavators * _machine_worth(state, rules, weights, seat, Structure.BASE, Structure.CONDUIT)
    if mixers > 0:
        worth += mixers * _machine_worth(state, rules, weights, seat, Structure.ELEVATION, Structure.POWERHOUSE)
    return worth


@jit
def _contract_worth(state: State, rules: Rules, weights: StageWeights, seat: int, contract: int, event: int) -> float:
    facts = facts_of(event, kind_and_place(contract)[0], NOWHERE, NOWHERE)
    count = Count.CONTRACTS if event == Event.CONTRACT_FULFILLED else Count.CONTRACTS_IN_HAND
    worth = _event_worth(state, rules, weights, seat, rules.contracts[contract].need, facts)
    return worth + _count_worth(state, rules, weights, seat, count)


@jit
def _prospect(state: State, rules: Rules, weights: StageWeights, seat: int, contract: int) -> float:
    """Return the worth of having a contract in hand, by the chance of fulfilling it."""
    player = state.players[seat]
    reach = production_amount(player, rules, largest_productions(state, rules, seat)[0], 0, False)
    beyond = max(0, rules.contracts[contract].need - max(reach, state.round + ENERGY_TO_COME) - ENERGY_TO_COME)
    chance = (FULFIL_CHANCE if state.round < rules.rounds else LAST_FULFIL_CHANCE) * max(
        0.0, 1.0 - CHANCE_PER_ENERGY * beyond
    )
    return chance * _contract_worth(state, rules, weights, seat, contract, Event.CONTRACT_FULFILLED)


@jit
def _offers_worth(state: State, rules: Rules, weights: StageWeights, seat: int, taken: int) -> float:
    player, prospect, at_once = state.players[seat], 0.0, 0.0
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        for slot in range(rules.face_up_per_colour):
            contract = state.face_up[colour][slot]
            if contract != NO_CONTRACT:
                prospect = max(prospect, _prospect(state, rules, weights, seat, contract))
                at_once = max(at_once, _contract_worth(state, rules, weights, seat, contract, Event.CONTRACT_TAKEN))
    room = hand_limit(player, rules) - player.hand_size
    return taken * at_once + min(taken, room) * prospect * room / hand_limit(player, rules)


@jit
def _production_worth(state: State, rules: Rules, weights: StageWeights, seat: int, energy: int) -> float:
    """It includes the best contract that this energy would fulfil."""
    player, best = state.players[seat], 0.0
    for place in range(player.hand_size + MAX_FACE_UP):
        national = place - player.hand_size
        contract = player.hand[place] if national < 0 else state.face_up[ContractKind.NATIONAL][national]
        if contract != NO_CONTRACT and rules.contracts[contract].need <= energy + ability_amount(
            player, Ability.CONTRACT_DISCOUNT
        ):
            best = max(best, _contract_worth(state, rules, weights, seat, contract, Event.CONTRACT_FULFILLED))
    counted = _count_worth(state, rules, weights, seat, Count.PRODUCTIONS) + energy * _count_worth(
        state, rules, weights, seat, Count.ENERGY
    )
    return best + counted + _plain_worth(state, rules, weights, seat, energy, Event.PRODUCED)


@jit
def _tile_worth(state: State, rules: Rules, weights: StageWeights, seat: int, tile: int) -> float:
    worth = _plain_worth(state, rules, weights, seat, 0, Event.TILE_BOUGHT)
    return (
        worth
        + _count_worth(state, rules, weights, seat, Count.ADVANCED_TILES)
        + holding_worth(state, rules, weights, rules.tile_triggers[tile])
    )


@jit
def _space_worth(state: State, rules: Rules, weights: StageWeights, seat: int, space: Space, number: int) -> float:
    reward, player = space.reward, state.players[seat]
    worth = _event_worth(
        state, rules, weights, seat, space.engineers, facts_of(Event.SPACE_USED, space.office, number, NOWHERE)
    )
    worth += (reward.credits - space.credits) * _count_worth(state, rules, weights, seat, Count.CREDITS)
    if space.produces:
        energy = production_amount(player, rules, largest_productions(state, rules, seat)[0], space.modifier, False)
        return worth + _production_worth(state, rules, weights, seat, energy)
    if space.take_contracts:
        return worth + _offers_worth(state, rules, weights, seat, space.take_contracts)
    if space.take_patent:
        return worth + _tile_worth(state, rules, weights, seat, state.patents[space.take_patent - 1])
    drops = reward.drops_wait + reward.drops_flow
    if drops > 0 and player.built[Structure.BASE] > 0:
        stored = drops * _count_worth(state, rules, weights, seat, Count.STORED_DROPS)
        worth += CATCH_CHANCE * (stored + _plain_worth(state, rules, weights, seat, drops, Event.WATER_ARRIVED))
    either = reward.machines + (reward.rotate > 0)
    return worth + max(
        _machines_worth(state, rules, weights, seat, reward.excavators + either, reward.mixers),
        _machines_worth(state, rules, weights, seat, reward.excavators, reward.mixers + either),
    )


@jit
def move_worth(state: State, rules: Rules, weights: StageWeights, seat: int, move: int) -> float:
    (kind, first, second, third), task = parts_of(move), state.pending[state.depth - 1]
    if kind == Move.BUILD or kind == Move.BUILD_BY_COPY or kind == Move.BUILD_FREE:
        return _piece_worth(state, rules, weights, seat, first, second, NOWHERE if kind == Move.BUILD_FREE else third)
    if kind == Move.USE_SPACE:
        return _space_worth(state, rules, weights, seat, rules.spaces[first], first)
    if kind == Move.BANK:
        worth = _event_worth(
            state, rules, weights, seat, first, facts_of(Event.SPACE_USED, Office.BANK, NOWHERE, NOWHERE)
        )
        return worth + first * rules.bank_credits * _count_worth(state, rules, weights, seat, Count.CREDITS)
    if kind == Move.PRODUCE:
        power, is_second = third * rules.conduits[second].value, task.step == Step.SECOND_PRODUCTION
        worth = _production_worth(
            state, rules, weights, seat, production_amount(state.players[seat], rules, power, task.amount, is_second)
        )
        if state.conduit_owners[second] != seat:
            worth += _plain_worth(state, rules, weights, seat, third * rules.conduit_fee_credits, Event.FEE_PAID)
        return worth - third * (state.dams[first].owner == seat) * _count_worth(
            state, rules, weights, seat, Count.STORED_DROPS
        )
    if kind == Move.FULFIL or kind == Move.TAKE_CONTRACT:
        event = Event.CONTRACT_FULFILLED if kind == Move.FULFIL else Event.CONTRACT_TAKEN
        worth = _contract_worth(state, rules, weights, seat, first, event)
        return worth + (0.0 if kind == Move.FULFIL else _prospect(state, rules, weights, seat, first))
    if kind == Move.DISCARD:
        return -_prospect(state, rules, weights, seat, first)
    if kind == Move.GAIN_MACHINES:
        return _machines_worth(state, rules, weights, seat, first, second)
    if kind == Move.TAKE_PATENT:
        return _tile_worth(state, rules, weights, seat, first)
    if kind == Move.BUILD_BUILDING or kind == Move.BUILD_BUILDING_BY_COPY:
        worth = _event_worth(state, rules, weights, seat, 1, facts_of(Event.BUILT, BUILDING, NOWHERE, third))
        return worth + _count_worth(state, rules, weights, seat, Count.BUILDINGS)
    if kind == Move.COMPLETE_WORK or kind == Move.BUY_WORK:
        worth = _plain_worth(state, rules, weights, seat, 0, Event.WORK_COMPLETED)
        return worth + _count_worth(state, rules, weights, seat, Count.WORKS)
    return _plain_worth(state, rules, weights, seat, 0, Event.BUILDING_USED) if kind == Move.USE_BUILDING else 0.0


@jit
def has_stake(state: State, rules: Rules, seat: int) -> bool:
    """Tell whether the seat has a trigger, or could buy one."""
    if rules.trigger_count == 0:
        return False
    stakes = triggers_of(state.players[seat], rules)
    for slot in range(rules.patent_offers):
        stakes |= rules.tile_triggers[state.patents[slot]] if state.patents[slot] != NO_TILE else 0
    return stakes != 0


@jit
def add_trigger_worths(state: State, rules: Rules, weights: StageWeights, moves: Moves, per_vp: float) -> None:
    """Add to each move that has a score."""
    for index in range(moves.count):
        if moves.scores[index] > NO_WORTH / 2:
            moves.scores[index] += per_vp * move_worth(state, rules, weights, moves.seat, moves.items[index])
