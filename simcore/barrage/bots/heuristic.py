"""The heuristic bot analyses the position once, and then gives each legal move a worth in VP."""

from ...jit.primitives import jit
from ...model.forward_model import Moves
from ..abilities import has_ability
from ..moves import Move, parts_of
from ..pending import FIRST_EXPANSION_STEP, Step
from ..production import production_amount
from ..rules import Rules
from ..state import State
from ..terms import Ability
from .construction import payment_worth, placing_worth
from .contracts import contract_worth, holding_worth, is_lone_contract
from .draft import draft_worth
from .drops import headstream_worth
from .energy import gather_productions, second_production_worth, side_worth, yield_worth
from .leeghwater.choices import expansion_choice_worth
from .position_analysis import analyse_position, stage_of
from .records import Analysis, Notes
from .resources import choice_of_machines_worth, credits_worth
from .triggers import add_trigger_worths, has_stake, trigger_cost_worth
from .turn import extra_turn_worth, score_turn
from .weights import StageWeights, Weights


@jit
def choice_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, move: int) -> float:
    """The worth of a choice within a turn or a reward. Declining is worth nothing."""
    player, task = state.players[view.seat], state.pending[state.depth - 1]
    kind, first, second, third = parts_of(move)
    if task.step == Step.PAY:
        return payment_worth(state, rules, weights, view, task.detail, move)
    if kind == Move.PRODUCE:
        is_second = task.step == Step.SECOND_PRODUCTION
        amount = production_amount(player, rules, third * rules.conduits[second].value, task.amount, is_second)
        worth = yield_worth(state, rules, weights, view, amount)
        worth += side_worth(state, rules, weights, view, first, second, third)
        return (
            worth
            if is_second
            else worth + second_production_worth(state, rules, weights, view, rules.conduits[second].to)
        )
    if kind == Move.FULFIL:
        # Of two, the harder one should go first; the other can wait for a smaller production.
        worth = contract_worth(rules, weights, view, first)
        return worth + weights.harder_first * rules.contracts[first].need
    if kind == Move.GAIN_MACHINES:
        return choice_of_machines_worth(player, rules, weights, view, first, second)
    if kind == Move.BUILD_FREE:
        worth = placing_worth(state, rules, weights, view, first, second, player.engineers)
        return worth + credits_worth(player, weights, view, -rules.sites[first][second].fee)
    if kind == Move.DROP:
        waits = task.step == Step.DROPS_WAIT
        single = headstream_worth(state, rules, weights, view, first, 1, waits, player.engineers)
        if task.amount == 1:
            return single
        together = headstream_worth(state, rules, weights, view, first, task.amount, waits, player.engineers)
        return max(single, together / task.amount)
    if kind == Move.TAKE_CONTRACT or kind == Move.DISCARD:
        worth = holding_worth(state, rules, weights, view, first, contract_worth(rules, weights, view, first))
        return worth if kind == Move.TAKE_CONTRACT else -worth
    return 0.0


@jit
def _price_moves(state: State, rules: Rules, all_weights: Weights, notes: Notes, moves: Moves) -> None:
    if state.round == 0:
        for index in range(moves.count):
            moves.scores[index] = draft_worth(state, rules, all_weights, moves.items[index])
        return
    step = state.pending[state.depth - 1].step
    if is_lone_contract(step, moves):
        moves.scores[0], moves.scores[1] = 1.0, 0.0
        return
    if step == Step.PAY_FOR_TRIGGER:
        task, weights = state.pending[state.depth - 1], all_weights.stages[stage_of(state, rules)]
        analyse_position(state, rules, all_weights, notes.analysis, moves.seat, Step.GAIN_MACHINES)
        worth = trigger_cost_worth(
            state.players[moves.seat], weights, notes.analysis, rules.triggers[task.detail], task.amount
        )
        for index in range(moves.count):
            moves.scores[index] = worth if parts_of(moves.items[index])[0] == Move.PAY_FOR_TRIGGER else 0.0
        return
    view = notes.analysis
    analyse_position(state, rules, all_weights, view, moves.seat, step)
    if step == Step.ACTION:
        score_turn(state, rules, all_weights, notes, moves)
        return
    weights = all_weights.stages[stage_of(state, rules)]
    if step == Step.EXTRA_TURN:
        moves.scores[0], moves.scores[1] = extra_turn_worth(state, rules, weights, notes, moves.seat), 0.0
        return
    if step >= FIRST_EXPANSION_STEP:
        for index in range(moves.count):
            moves.scores[index] = expansion_choice_worth(
                state, rules, weights, view, notes.payments, moves.items[index]
            )
        return
    may_follow = has_ability(state.players[moves.seat], Ability.SECOND_PRODUCTION)
    if may_follow and (step == Step.PRODUCE or step == Step.MAY_PRODUCE):
        gather_productions(state, rules, weights, view)
    for index in range(moves.count):
        moves.scores[index] = choice_worth(state, rules, weights, view, moves.items[index])


@jit
def score_moves(state: State, rules: Rules, all_weights: Weights, notes: Notes, moves: Moves) -> None:
    _price_moves(state, rules, all_weights, notes, moves)
    if has_stake(state, rules, moves.seat) and state.round > 0:
        add_trigger_worths(state, rules, all_weights.stages[stage_of(state, rules)], moves, 1.0)
