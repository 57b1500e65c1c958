"""The heuristic bot. It summarises the table once, then gives each legal move a value in influence."""

from ...jit.primitives import bit, has, jit
from ...jit.sets import each_of
from ...model.forward_model import Moves
from ..challenge import can_defend
from ..effects.code import Op
from ..moves import Move, parts_of
from ..payment import resource_of, yield_of
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import power_of, tagged
from ..terms import Resource, Tag, Zone
from .actions import action_worth, defender_worth, text_worth, threat_challenge_worth, weariness
from .appraisal import card_worth
from .fights import UNBOUNDED, strike_worth, typed_challenge_worth
from .funds import UNPAYABLE, after_paying, funds_of, held_worth, place_of, plan_worth
from .notes import Notes
from .resources import mulligan_worth, score_resources
from .survey import alert_worth, influence_worth, kind_tag, survey_table
from .walk import rest_worth, running_worth
from .weights import Weights

GRAIN = 1 << 20
"""Scores are rounded, so that the order of a sum cannot tell equal moves apart."""
PLAIN_MOVES = 1 << Move.KEEP | 1 << Move.SPEND | 1 << Move.RAISE | 1 << Move.PLACE | 1 << Move.TRIGGER
"""A decision whose first move is one of these needs no summary of the table."""


@jit
def _spending_worth(state: State, rules: Rules, weights: Weights, notes: Notes, stack: int) -> float:
    """The stack that leaves most for the hand is spent, then the best fit. The base is kept for its ability."""
    owed = state.payment.owed.amounts
    due = max(owed[resource_of(state, rules, stack)], owed[Resource.ANY], state.payment.to_convert)
    excess = yield_of(state, stack) - due
    misfit = excess if excess >= 0 else -excess * weights.split_payment
    worth = -weights.misfit * misfit - (weights.trifle if tagged(state, stack, Tag.BASE) else 0.0)
    funds = funds_of(state, rules, weights, notes)
    spent = funds.exhausted | bit(max(0, place_of(funds, stack)))
    spent = after_paying(funds, spent, state.payment.owed, yield_of(state, stack))
    return worth if spent == UNPAYABLE else worth + plan_worth(state, rules, funds, spent, NO_CARD, 0)


@jit
def _plain_worth(state: State, rules: Rules, weights: Weights, notes: Notes, kind: int, card: int) -> float:
    if kind == Move.MULLIGAN:
        return mulligan_worth(state, rules, weights, notes.seat)
    if kind == Move.SPEND:
        return _spending_worth(state, rules, weights, notes, card)
    if kind == Move.RAISE:
        top = state.cards[card].attached
        gain = card_worth(state, rules, weights, notes, card) - card_worth(state, rules, weights, notes, top)
        return gain - weights.trifle
    return -held_worth(state, rules, weights, notes, card) if kind == Move.PLACE else 0.0


@jit
def _challenge_choice_worth(state: State, rules: Rules, weights: Weights, notes: Notes, kind: int, first: int) -> float:
    challenge = state.challenge
    unit, seat, rival = challenge.challenger, challenge.seat, challenge.challenged
    if kind == Move.DEFEND:
        return defender_worth(state, rules, weights, notes, first)
    if kind == Move.STRAFE:
        tags = state.cards[unit].tags & ~(Tag.PERSONNEL | Tag.SHIP) | kind_tag(first)
        return typed_challenge_worth(state, rules, weights, notes, unit, rival, power_of(state, unit), tags)
    if kind == Move.ACCEPT:  # a Sniper will pick the defender
        worst = UNBOUNDED
        for defender in each_of(state.zones[Zone.PLAY], rival):
            if can_defend(state, defender, unit, challenge.kind):
                worst = min(worst, defender_worth(state, rules, weights, notes, defender))
        return worst
    if kind == Move.MANIPULATE:
        return influence_worth(state, rules, weights, seat, power_of(state, unit))
    if notes.stage == Step.UNDEFENDED:
        return notes.forces[rival].stake * influence_worth(state, rules, weights, rival, -power_of(state, unit))
    return strike_worth(state, rules, weights, notes, 0)


@jit
def _ability_choice_worth(
    state: State, rules: Rules, weights: Weights, notes: Notes, step: int, kind: int, first: int
) -> float:
    scope = state.scopes[state.chain - 1]
    if step == Step.OFFER_ABILITY:
        return running_worth(state, rules, weights, notes, scope) - weights.trifle if kind == Move.ACCEPT else 0.0
    instruction, address = rules.code[scope.address], scope.address
    if kind != Move.CHOOSE:
        is_skipped = instruction.op > Op.SOME and (kind == Move.DECLINE or first == 1)
        address, first = address + (instruction.jump if is_skipped else 1), NO_CARD
    return rest_worth(state, rules, weights, notes, scope, address, first)


@jit
def _move_worth(state: State, rules: Rules, weights: Weights, notes: Notes, step: int, move: int) -> float:
    kind, first, second = parts_of(move)
    if step == Step.FACE_THREATS:
        if kind == Move.PASS:
            return influence_worth(state, rules, weights, notes.seat, -rules.cylon_pass_loss)
        return threat_challenge_worth(state, rules, weights, notes, first, second) - weariness(state, weights)
    if step == Step.ACTION or step == Step.EFFECT_ROUND or step == Step.EXPEDITE:
        if kind == Move.PASS or kind == Move.DECLINE:
            return weariness(state, weights) + 1 / GRAIN
        return action_worth(state, rules, weights, notes, kind, first, second)
    if Step.STRAFE <= step <= Step.UNDEFENDED:
        return _challenge_choice_worth(state, rules, weights, notes, kind, first)
    if step == Step.ABILITY or step == Step.OFFER_ABILITY:
        return _ability_choice_worth(state, rules, weights, notes, step, kind, first)
    if kind == Move.USE:  # an aid to a payment or a requirement, which is better saved
        return text_worth(state, rules, weights, notes, first, second) - weights.trifle
    if kind == Move.COMMIT:
        return -alert_worth(state, rules, weights, notes, first)
    if kind == Move.ONTO:
        return -card_worth(state, rules, weights, notes, first)
    return weights.trifle if kind == Move.CONVERT else 0.0


@jit
def score_moves(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves) -> None:
    step, leading = state.pending[state.depth - 1].step, parts_of(moves.items[0])[0]
    notes.seat, notes.has_funds, notes.spent = moves.seat, False, 0
    if step == Step.PLACE_RESOURCE or step == Step.JUMP or leading == Move.SUPPLY:
        score_resources(state, rules, weights, notes, moves)
    elif has(PLAIN_MOVES, leading):
        for index in range(moves.count):
            kind, first, _ = parts_of(moves.items[index])
            moves.scores[index] = _plain_worth(state, rules, weights, notes, kind, first)
    else:
        survey_table(state, rules, weights, notes)
        for index in range(moves.count):
            moves.scores[index] = _move_worth(state, rules, weights, notes, step, moves.items[index])
    for index in range(moves.count):
        moves.scores[index] = round(moves.scores[index] * GRAIN) / GRAIN
