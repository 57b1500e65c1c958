"""Scores the moves of a turn: constructions, shared spaces, the bank and Mahiri's copies."""

from ...jit.primitives import bit, copy_into, first_numbers, has, jit, members
from ...model.forward_model import Moves, offer
from ..abilities import ability_amount, is_copier
from ..actions import copy_officer, list_actions, list_spaces
from ..construction import ANY_STRUCTURE, ANY_TILE, list_constructions_among
from ..costs import machines_needed, mixers_instead, usable_machines
from ..leeghwater.choices import list_expansion_actions
from ..moves import FIRST_EXPANSION_MOVE, Move, parts_of
from ..rules import Rules, Space
from ..state import Player, State
from ..terms import FIRST_ADVANCED_TILE, Ability, Effect, Office, Structure
from .abilities import aids_production
from .construction import engineers_cost, score_constructions
from .contracts import taking_worth
from .drops import placement_worth
from .energy import ENGINEERS_TO_PRODUCE, best_production, gather_productions
from .leeghwater.abilities import expansion_ability_affects
from .leeghwater.choices import score_expansion_actions
from .leeghwater.patents import any_patent_worth
from .position_analysis import stage_of
from .records import Analysis, Notes
from .resources import credits_worth, gain_worth
from .sites import NO_WORTH
from .triggers import has_stake, move_worth
from .weights import StageWeights, Weights

UNSCORED = NO_WORTH / 2
"""A score below this is `NO_WORTH`, whatever has been added to it."""
AFFECT_SPACES = 1 << Ability.SEVERAL_CONTRACTS | 1 << Ability.ARCHITECT | 1 << Ability.DROP_ON_OTHER_OWN_DAM
"""These abilities can improve a shared space, as those for water can."""


@jit
def effect_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, space: Space) -> float:
    """The worth of what a shared space gives, other than credits."""
    player, reward = state.players[view.seat], space.reward
    engineers = player.engineers - space.engineers
    if space.produces:
        return best_production(state, rules, weights, view, space.modifier, player.credits - space.credits)
    if space.take_contracts:
        return taking_worth(state, rules, weights, view, space.take_contracts)
    if space.take_patent:
        return any_patent_worth(state, rules, weights, view, state.patents[space.take_patent - 1], engineers)
    worth = gain_worth(player, rules, weights, view, reward, engineers)
    if reward.drops_wait:
        worth += placement_worth(state, rules, weights, view, reward.drops_wait, True, engineers)
    if reward.drops_flow:
        worth += placement_worth(state, rules, weights, view, reward.drops_flow, False, engineers)
    return worth


@jit
def space_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, space: Space) -> float:
    worth = effect_worth(state, rules, weights, view, space) + weights.office[space.office]
    worth += view.expansion.office[space.office]
    worth += credits_worth(state.players[view.seat], weights, view, space.reward.credits - space.credits)
    if space.produces:
        return worth - weights.engineer * space.engineers
    return worth - engineers_cost(state, weights, view, space.engineers)


@jit
def engineers_to_bank(player: Player, rules: Rules) -> int:
    """A few engineers at a time keep options open; the last few would only follow one another."""
    return player.engineers if player.engineers <= ENGINEERS_TO_PRODUCE else rules.bank_min_engineers


@jit
def score_actions(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, payments: Moves, moves: Moves
) -> float:
    """Score every move of a turn but Mahiri's copies, and return the best score.

    Like a person, the bot does not weigh a minor action when it already sees something clearly better. So it
    takes the turbines first, and then the other spaces from the last to the first, which leaves water to the end.
    """
    player = state.players[view.seat]
    to_bank = engineers_to_bank(player, rules)
    constructions, best = score_constructions(state, rules, weights, view, payments, moves)
    minor = 0
    for index in range(constructions, moves.count):
        kind, number, _, _ = parts_of(moves.items[index])
        worth = NO_WORTH
        if kind == Move.USE_SPACE:
            space = rules.spaces[number]
            is_candidate = state.free_spaces & space.dominated_by == 0
            view.minor_moves[minor] = index
            minor += is_candidate & (not space.produces)
            if is_candidate and space.produces:
                worth = space_worth(state, rules, weights, view, space)
        elif kind == Move.BANK and number == to_bank:
            worth = credits_worth(player, weights, view, rules.bank_credits) + weights.office[Office.BANK]
            worth -= engineers_cost(state, weights, view, 1)
        elif kind == Move.PASS:
            worth = 0.0
        moves.scores[index] = worth
        best = max(best, worth)
    is_staked = has_stake(state, rules, view.seat)
    for place in range(minor - 1, -1, -1):
        index = view.minor_moves[place]
        space = rules.spaces[parts_of(moves.items[index])[1]]
        extra = move_worth(state, rules, weights, view.seat, moves.items[index]) if is_staked else 0.0
        if best < weights.ceiling[space.office] + extra:
            moves.scores[index] = space_worth(state, rules, weights, view, space)
            best = max(best, moves.scores[index])
    if rules.has_leeghwater:
        return score_expansion_actions(state, rules, weights, view, payments, moves, best)
    return best


@jit
def extra_turn_worth(state: State, rules: Rules, weights: StageWeights, notes: Notes, seat: int) -> float:
    """The worth of taking the Architect's extra turn now, against keeping him. Mahiri cannot keep him."""
    player, view, moves = state.players[seat], notes.analysis, notes.simulated_moves
    if player.acting_officer != player.officer:
        return 1.0
    moves.count = 0
    list_actions(state, rules, seat, moves)
    best = max(0.0, score_actions(state, rules, weights, view, notes.payments, moves))
    return view.expansion.extra_turn + best - view.expansion.extra_turn_wait * player.engineers


@jit
def ability_affects(state: State, rules: Rules, seat: int, move: int) -> bool:
    """Whether the ability that Mahiri has copied could make this action cheaper or better."""
    player = state.players[seat]
    ability = rules.officers[player.acting_officer].ability
    kind, first, site, number = parts_of(move)
    if kind >= FIRST_EXPANSION_MOVE or ability > Ability.ROUND_REWARD:
        return expansion_ability_affects(player, rules, ability, move)
    if kind == Move.USE_SPACE:
        space = rules.spaces[first]
        if ability == Ability.TOP_LEVEL_CAPACITY and (space.produces or space.reward.drops_flow > 0):
            for own in members(player.sites[Structure.ELEVATION]):
                if state.dams[own].drops >= rules.max_dam_level - 1 and state.dams[own].level == rules.max_dam_level:
                    return True
        if ability == Ability.ENERGY_PER_DROP_PASSING and space.reward.drops_flow > 0:
            return True
        return aids_production(ability) and space.produces
    if kind != Move.BUILD:
        return kind == Move.BUILD_BY_COPY
    tile = rules.tiles[number]
    if ability == Ability.FLAT_BASE_COST:
        return first == Structure.BASE and ability_amount(player, ability) < rules.sites[first][site].machines
    if ability == Ability.CONDUIT_WITH_MIXERS:
        return mixers_instead(player, rules, first, site) > 0
    if ability == Ability.CREDITS_FOR_MACHINES:
        excavators, mixers = usable_machines(player, first, tile)
        return machines_needed(player, rules, first, site, tile) > excavators + mixers
    if ability == Ability.COST_MODIFIER:
        return rules.officers[player.acting_officer].cost_modifiers[first] < 0
    if aids_production(ability):
        return tile.effect == Effect.PRODUCTION
    return ability == Ability.TOP_LEVEL_CAPACITY and tile.effect == Effect.FILL_RAISED_DAM


@jit
def affected_constructions(player: Player, ability: int) -> tuple[int, int]:
    """Masks of structures and of tiles that hold every construction for which `ability_affects` could be true."""
    if ability == Ability.FLAT_BASE_COST:
        return bit(Structure.BASE), ANY_TILE
    if ability == Ability.CONDUIT_WITH_MIXERS:
        return bit(Structure.CONDUIT), ANY_TILE
    if ability == Ability.COPY_TILE:
        return ANY_STRUCTURE, ANY_TILE & ~player.tiles
    if ability == Ability.CREDITS_FOR_MACHINES or ability == Ability.COST_MODIFIER or ability == Ability.ARCHITECT:
        return ANY_STRUCTURE, ANY_TILE
    return ANY_STRUCTURE, ANY_TILE & ~first_numbers(FIRST_ADVANCED_TILE)


@jit
def keep_changed_actions(state: State, rules: Rules, seat: int, moves: Moves, kept: Moves) -> None:
    """Copy to `kept`, which may be `moves` itself, the actions that the copied ability affects."""
    listed, kept.count = moves.count, 0
    for index in range(listed):
        if ability_affects(state, rules, seat, moves.items[index]):
            offer(kept, moves.items[index])


@jit
def _is_for_water(ability: int) -> bool:
    return aids_production(ability) or ability == Ability.TOP_LEVEL_CAPACITY


@jit
def list_after_copy(state: State, rules: Rules, notes: Notes, seat: int, officer: int) -> None:
    """Copy the officer in the notes' simulated state, and list there the actions that this affects."""
    ability, simulated_state, moves = rules.officers[officer].ability, notes.simulated_state, notes.simulated_moves
    copy_into(simulated_state, state)
    copy_officer(simulated_state.players[seat], rules, officer)
    moves.count = 0
    structures, tiles = affected_constructions(simulated_state.players[seat], ability)
    list_constructions_among(simulated_state, rules, seat, structures, tiles, moves)
    if _is_for_water(ability) or has(AFFECT_SPACES, ability):
        list_spaces(simulated_state, rules, seat, moves)
    if rules.has_leeghwater:
        list_expansion_actions(simulated_state, rules, seat, moves)
    keep_changed_actions(simulated_state, rules, seat, moves, moves)


@jit
def copy_worth(state: State, rules: Rules, weights: StageWeights, notes: Notes, seat: int, officer: int) -> float:
    """The worth of the best action that a copy of this officer allows, before the copy's own cost."""
    view = notes.analysis
    ability, simulated_state, moves = rules.officers[officer].ability, notes.simulated_state, notes.simulated_moves
    if _is_for_water(ability) and view.amount_soon == 0:
        return NO_WORTH
    if not view.productions_known:
        gather_productions(state, rules, weights, view)
    list_after_copy(state, rules, notes, seat, officer)
    is_simone = ability == Ability.SEVERAL_CONTRACTS
    if moves.count == 0:
        return NO_WORTH
    if ability == Ability.TOP_LEVEL_CAPACITY or ability == Ability.DROP_ON_OTHER_OWN_DAM:
        gather_productions(simulated_state, rules, weights, view)
    if is_simone:  # with her the same productions and contracts have other worths
        view.yields_known, view.offers_known = 0, False
    worth = score_actions(simulated_state, rules, weights, view, notes.payments, moves)
    if is_simone:
        view.yields_known, view.offers_known = 0, False
    for index in range(moves.count):
        if moves.scores[index] == worth:
            notes.copies[officer].action = moves.items[index]
    return worth


@jit
def score_after_copy(state: State, rules: Rules, weights: StageWeights, notes: Notes, moves: Moves) -> None:
    """After a copy, choose among the actions that it affects, which `notes.simulated_moves` lists."""
    changed, place = notes.simulated_moves, 0
    score_actions(state, rules, weights, notes.analysis, notes.payments, changed)
    for index in range(moves.count):
        moves.scores[index] = 2 * NO_WORTH
        if place < changed.count and changed.items[place] == moves.items[index]:
            moves.scores[index] = changed.scores[place]
            place += 1


@jit
def score_turn(state: State, rules: Rules, all_weights: Weights, notes: Notes, moves: Moves) -> None:
    view = notes.analysis
    player, weights = state.players[view.seat], all_weights.stages[stage_of(state, rules)]
    if player.acting_officer != player.officer:
        keep_changed_actions(state, rules, view.seat, moves, notes.simulated_moves)
        if notes.simulated_moves.count > 0:
            score_after_copy(state, rules, weights, notes, moves)
            return
    best = score_actions(state, rules, weights, view, notes.payments, moves)
    for index in range(moves.count if is_copier(rules, player.officer) else 0):
        kind, officer, _, _ = parts_of(moves.items[index])
        if kind == Move.COPY_OFFICER:
            worth = copy_worth(state, rules, weights, notes, view.seat, officer)
            space, ability = rules.officers[player.officer].spaces[player.copies], rules.officers[officer].ability
            net = worth + (credits_worth(player, weights, view, -space.fee) - weights.engineer * space.engineers)
            net += all_weights.abilities[ability].copy
            net += rules.has_leeghwater * all_weights.leeghwater.abilities[ability].shift.copy
            notes.copies[officer].worth = net if worth > UNSCORED else NO_WORTH
            if worth > best:
                moves.scores[index] = net
