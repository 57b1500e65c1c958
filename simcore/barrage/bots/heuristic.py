"""The heuristic bot: survey the position once, then give each legal move a worth in VP."""

from ...kernel.machine import Moves, offer
from ...kernel.primitives import copy_into, jit, members
from ...kernel.streams import fold
from ..actions import copy_officer, list_actions
from ..moves import Move, parts_of
from ..pending import Step
from ..production import production_amount
from ..rules import Resources, Rules, Space
from ..state import State
from ..terms import STRUCTURES, Ability, Effect, Office, Structure
from .construction import construction_worth, engineers_cost, patent_worth, payment_worth, placing_worth
from .contracts import fulfilment_worth, goods_worth, holding_worth, survey_goals, taking_worth
from .energy import (
    best_production,
    gather_productions,
    headstream_worth,
    placement_worth,
    sequel_worth,
    side_worth,
    survey_energy,
    yield_worth,
)
from .goods import credits_worth, equipment_worth, prospects, survey_prices
from .outlook import Outlook
from .rivers import survey_rivers
from .sites import NO_WORTH, piece_worth, survey_sites
from .weights import STAGES, AbilityWeights, StageWeights, Weights


@jit
def stage_of(state: State, rules: Rules) -> int:
    """The first round takes the first set of weights, and the last round the last."""
    if state.round == rules.rounds:
        return STAGES - 1
    return (state.round - 1) * (STAGES - 1) // (rules.rounds - 1)


@jit
def add_bias(bias: AbilityWeights, other: AbilityWeights) -> None:
    for structure in range(STRUCTURES):
        bias.piece[structure] += other.piece[structure]
    bias.credit += other.credit
    bias.excavator += other.excavator
    bias.mixer += other.mixer
    bias.energy += other.energy
    bias.drop += other.drop
    bias.patent += other.patent


@jit
def map_key(state: State, rules: Rules, seat: int) -> int:
    """A hash of all that changes during a game and bears on the worth of rivers and sites."""
    key = fold(fold(fold(state.taken[Structure.BASE], seat), state.round), state.players[seat].acting_officer)
    for headstream in range(rules.headstream_count):
        key = fold(key, state.waiting[headstream])
    for site in members(state.taken[Structure.BASE]):
        key = fold(fold(key, state.dams[site].drops), state.dams[site].level)
    return fold(fold(key, state.taken[Structure.CONDUIT]), state.taken[Structure.POWERHOUSE])


@jit
def survey(state: State, rules: Rules, all_weights: Weights, view: Outlook, seat: int) -> None:
    player, weights = state.players[seat], all_weights.stages[stage_of(state, rules)]
    view.seat, view.rounds_left = seat, rules.rounds - state.round
    copy_into(view.bias, all_weights.abilities[rules.companies[player.company].ability])
    add_bias(view.bias, all_weights.abilities[rules.officers[player.officer].ability])
    survey_prices(state, rules, weights, view)
    key = map_key(state, rules, seat)
    if key != view.map_key:  # most choices within a turn find the map as the turn did
        view.map_key = key
        survey_rivers(state, rules, weights, view)
        survey_sites(state, rules, weights, view)
    for structure in range(STRUCTURES):
        view.pieces[structure] = piece_worth(player, rules, weights, view, structure)
    view.prospects = prospects(player, rules, weights, view, player.tiles, player.excavators, player.mixers)
    survey_goals(state, rules, weights, view)
    survey_energy(state, rules, weights, view)


@jit
def effect_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, space: Space) -> float:
    """What a shared space gives, other than credits."""
    player, reward = state.players[view.seat], space.reward
    engineers = player.engineers - space.engineers
    if space.produces:
        return best_production(state, rules, weights, view, space.modifier, player.credits - space.credits)
    if space.take_contracts:
        return taking_worth(state, rules, weights, view, space.take_contracts)
    if space.take_patent:
        return patent_worth(state, rules, weights, view, state.patents[space.take_patent - 1], engineers)
    worth = goods_worth(state, rules, weights, view, reward, engineers)
    if reward.drops_wait:
        worth += placement_worth(state, rules, weights, view, reward.drops_wait, True, engineers)
    if reward.drops_flow:
        worth += placement_worth(state, rules, weights, view, reward.drops_flow, False, engineers)
    return worth


@jit
def space_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, space: Space) -> float:
    if state.free_spaces & space.cheaper_twins:
        return NO_WORTH
    worth = effect_worth(state, rules, weights, view, space) + weights.office[space.office]
    worth += credits_worth(state.players[view.seat], weights, view, space.reward.credits - space.credits)
    if space.produces:
        return worth - weights.engineer * space.engineers
    return worth - engineers_cost(state, weights, view, space.engineers)


@jit
def score_actions(state: State, rules: Rules, weights: StageWeights, view: Outlook, moves: Moves) -> float:
    """Score every move of a turn but Mahiri's copies, and return the best score."""
    player, best = state.players[view.seat], NO_WORTH
    gather_productions(state, rules, weights, view)
    turn_of_wheel = equipment_worth(player, rules, weights, view, 0, 0, 1, 0)
    for index in range(moves.count):
        kind, number, _, _ = parts_of(moves.items[index])
        worth = NO_WORTH
        if kind == Move.USE_SPACE:
            worth = space_worth(state, rules, weights, view, rules.spaces[number])
        elif kind == Move.BUILD or kind == Move.BUILD_BY_COPY:
            worth = construction_worth(state, rules, weights, view, moves.items[index])
            worth += weights.construction_step * turn_of_wheel
        elif kind == Move.BANK and number == rules.bank_min_engineers:  # the rest can follow on later turns
            worth = credits_worth(player, weights, view, number * rules.bank_credits) + weights.office[Office.BANK]
            worth -= engineers_cost(state, weights, view, number)
        elif kind == Move.PASS:
            worth = 0.0
        moves.scores[index] = worth
        best = max(best, worth)
    return best


@jit
def bears_on(rules: Rules, ability: int, move: int) -> bool:
    """Whether an officer's ability could change what an action costs or gives."""
    kind, first, _, tile = parts_of(move)
    if kind == Move.USE_SPACE:
        flows = ability == Ability.TOP_LEVEL_CAPACITY and rules.spaces[first].reward.drops_flow > 0
        return flows or rules.spaces[first].produces
    if kind != Move.BUILD:
        return kind == Move.BUILD_BY_COPY
    if ability == Ability.FLAT_BASE_COST:
        return first == Structure.BASE
    if ability == Ability.CONDUIT_WITH_MIXERS:
        return first == Structure.CONDUIT
    return ability == Ability.CREDITS_FOR_MACHINES or rules.tiles[tile].effect != Effect.NONE


@jit
def list_changed_actions(trial: State, rules: Rules, seat: int, ability: int, moves: Moves) -> None:
    if ability != Ability.PRODUCTION_FLOOR and ability != Ability.TOP_LEVEL_CAPACITY:
        trial.free_spaces = 0
    moves.count = 0
    list_actions(trial, rules, seat, moves)
    listed, moves.count = moves.count, 0
    for index in range(listed):
        if bears_on(rules, ability, moves.items[index]):
            offer(moves, moves.items[index])


@jit
def score_turn(state: State, rules: Rules, all_weights: Weights, view: Outlook, moves: Moves) -> None:
    """A copy is worth the best action that follows it, if that beats the best without it."""
    player, weights = state.players[view.seat], all_weights.stages[stage_of(state, rules)]
    best = score_actions(state, rules, weights, view, moves)
    for index in range(moves.count):
        kind, officer, _, _ = parts_of(moves.items[index])
        if kind == Move.COPY_OFFICER:
            copy_into(view.trial, state)
            copier = view.trial.players[view.seat]
            copy_officer(copier, rules, officer)
            list_changed_actions(view.trial, rules, view.seat, rules.officers[officer].ability, view.trial_moves)
            worth = score_actions(view.trial, rules, weights, view, view.trial_moves)
            if worth > best:
                worth += credits_worth(player, weights, view, copier.credits - player.credits)
                worth -= weights.engineer * (player.engineers - copier.engineers)
                moves.scores[index] = worth + all_weights.abilities[rules.officers[officer].ability].copy


@jit
def choice_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, move: int) -> float:
    """The worth of a choice within a turn or a reward. Declining is worth nothing."""
    player, task = state.players[view.seat], state.pending[state.depth - 1]
    kind, first, second, third = parts_of(move)
    if kind == Move.PAY:
        return payment_worth(state, rules, weights, view, task.detail, move)
    if kind == Move.PRODUCE:
        is_second = task.step == Step.SECOND_PRODUCTION
        amount = production_amount(player, rules, third * rules.conduits[second].value, task.amount, is_second)
        worth = yield_worth(state, rules, weights, view, amount)
        worth += side_worth(state, rules, weights, view, first, second, third)
        return worth if is_second else worth + sequel_worth(state, rules, weights, view, rules.conduits[second].to)
    if kind == Move.FULFIL:
        # Of two, the harder one should go first; the other can wait for a smaller production.
        worth = fulfilment_worth(state, rules, weights, view, first)
        return worth + weights.harder_first * rules.contracts[first].need
    if kind == Move.GAIN_MACHINES:
        return equipment_worth(player, rules, weights, view, first, second, 0, player.engineers)
    if kind == Move.BUILD_FREE:
        worth = placing_worth(state, rules, weights, view, first, second, player.engineers)
        return worth + credits_worth(player, weights, view, -rules.sites[first][second].fee)
    if kind == Move.DROP:
        waits = task.step == Step.DROPS_WAIT
        single = headstream_worth(state, rules, weights, view, first, 1, waits, player.engineers)
        together = headstream_worth(state, rules, weights, view, first, task.amount, waits, player.engineers)
        return max(single, together / task.amount)
    if kind == Move.TAKE_CONTRACT:
        return holding_worth(state, rules, weights, view, first)
    if kind == Move.DISCARD:
        return -holding_worth(state, rules, weights, view, first)
    return 0.0


@jit
def resources_worth(weights: StageWeights, rules: Rules, resources: Resources) -> float:
    return (
        resources.vp
        + resources.credits * weights.credit
        + resources.excavators * weights.excavator
        + resources.mixers * weights.mixer
        + resources.engineers * weights.engineer * rules.rounds
    )


@jit
def draft_worth(rules: Rules, all_weights: Weights, move: int) -> float:
    """A pair is worth what its abilities have proved to be, and its handicap; a contract, its reward."""
    weights = all_weights.stages[0]
    kind, first, company, officer = parts_of(move)
    if kind == Move.DRAFT_PAIR:
        return (
            all_weights.abilities[rules.companies[company].ability].draft
            + all_weights.abilities[rules.officers[officer].ability].draft
            + resources_worth(weights, rules, rules.pairing_handicaps[company][officer])
        )
    reward = rules.contracts[first].reward
    return (
        reward.vp
        + reward.credits * weights.credit
        + reward.energy * weights.energy
        + reward.rotate * weights.step
        + (reward.excavators + reward.mixers + reward.machines) * weights.excavator
        - rules.contracts[first].need * weights.harder_first
    )


@jit
def score_moves(state: State, rules: Rules, all_weights: Weights, view: Outlook, moves: Moves) -> None:
    if state.round == 0:
        for index in range(moves.count):
            moves.scores[index] = draft_worth(rules, all_weights, moves.items[index])
        return
    step = state.pending[state.depth - 1].step
    if step == Step.FULFIL and moves.count == 2:  # one contract, or none: no need to think
        moves.scores[0], moves.scores[1] = 1.0, 0.0
        return
    survey(state, rules, all_weights, view, moves.seat)
    if step == Step.ACTION:
        score_turn(state, rules, all_weights, view, moves)
        return
    weights = all_weights.stages[stage_of(state, rules)]
    if step == Step.PRODUCE or step == Step.MAY_PRODUCE:
        gather_productions(state, rules, weights, view)
    for index in range(moves.count):
        moves.scores[index] = choice_worth(state, rules, weights, view, moves.items[index])
