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
from .action_value import action_value, defender_value, stall_penalty, text_value, threat_challenge_value
from .card_value import card_value
from .challenge_value import UNBOUNDED, typed_challenge_value, undefended_value
from .effect_value import effect_value, remaining_value
from .notes import Notes
from .resource_placement import mulligan_value, score_resources
from .resource_plan import UNPAYABLE, after_paying, held_value, place_of, plan_of, plan_value
from .table_summary import alert_value, influence_value, kind_tag, summarise_table, take_seat
from .weights import Weights

SCORE_SCALE = 1 << 20
"""Scores are rounded, so that the order of a sum cannot tell equal moves apart."""
PLAIN_MOVES = 1 << Move.KEEP | 1 << Move.SPEND | 1 << Move.RAISE | 1 << Move.PLACE | 1 << Move.TRIGGER
"""A decision whose first move is one of these needs no summary of the table."""


@jit
def _spending_value(state: State, rules: Rules, weights: Weights, notes: Notes, stack: int) -> float:
    """The stack that leaves most for the hand is spent, then the best fit. The base is kept for its ability."""
    owed = state.payment.owed.amounts
    due = max(owed[resource_of(state, rules, stack)], owed[Resource.ANY], state.payment.to_convert)
    excess = yield_of(state, stack) - due
    misfit = excess if excess >= 0 else -excess * weights.split_payment
    value = -weights.misfit * misfit - (weights.trifle if tagged(state, stack, Tag.BASE) else 0.0)
    plan = plan_of(state, rules, weights, notes)
    spent = plan.exhausted | bit(max(0, place_of(plan, stack)))
    spent = after_paying(plan, spent, state.payment.owed, yield_of(state, stack))
    return value if spent == UNPAYABLE else value + plan_value(state, rules, plan, spent, NO_CARD, 0)


@jit
def _plain_value(state: State, rules: Rules, weights: Weights, notes: Notes, kind: int, card: int) -> float:
    if kind == Move.MULLIGAN:
        return mulligan_value(state, rules, weights, notes.seat)
    if kind == Move.SPEND:
        return _spending_value(state, rules, weights, notes, card)
    if kind == Move.RAISE:
        top = state.cards[card].attached
        gain = card_value(state, rules, weights, notes, card) - card_value(state, rules, weights, notes, top)
        return gain - weights.trifle
    return -held_value(state, rules, weights, notes, card) if kind == Move.PLACE else 0.0


@jit
def _challenge_choice_value(state: State, rules: Rules, weights: Weights, notes: Notes, kind: int, first: int) -> float:
    challenge = state.challenge
    unit, seat, rival = challenge.challenger, challenge.seat, challenge.challenged
    if kind == Move.DEFEND:
        return defender_value(state, rules, weights, notes, first)
    if kind == Move.STRAFE:
        tags = state.cards[unit].tags & ~(Tag.PERSONNEL | Tag.SHIP) | kind_tag(first)
        return typed_challenge_value(state, rules, weights, notes, unit, rival, power_of(state, unit), tags)
    if kind == Move.ACCEPT:  # a Sniper will pick the defender
        worst = UNBOUNDED
        for defender in each_of(state.zones[Zone.PLAY], rival):
            if can_defend(state, defender, unit, challenge.kind):
                worst = min(worst, defender_value(state, rules, weights, notes, defender))
        return worst
    if kind == Move.MANIPULATE:
        return influence_value(state, rules, weights, notes, seat, power_of(state, unit))
    if notes.stage == Step.UNDEFENDED:
        return notes.players[rival].stake * influence_value(state, rules, weights, notes, rival, -power_of(state, unit))
    return undefended_value(state, rules, weights, notes, 0)


@jit
def _ability_choice_value(
    state: State, rules: Rules, weights: Weights, notes: Notes, step: int, kind: int, first: int
) -> float:
    scope = state.scopes[state.chain - 1]
    if step == Step.OFFER_ABILITY:
        return effect_value(state, rules, weights, notes, scope) - weights.trifle if kind == Move.ACCEPT else 0.0
    instruction, address = rules.code[scope.address], scope.address
    if kind != Move.CHOOSE:
        is_skipped = instruction.op > Op.SOME and (kind == Move.DECLINE or first == 1)
        address, first = address + (instruction.jump if is_skipped else 1), NO_CARD
    return remaining_value(state, rules, weights, notes, scope, address, first)


@jit
def _move_value(state: State, rules: Rules, weights: Weights, notes: Notes, step: int, move: int) -> float:
    kind, first, second = parts_of(move)
    if step == Step.FACE_THREATS:
        if kind == Move.PASS:
            return influence_value(state, rules, weights, notes, notes.seat, -rules.cylon_pass_loss)
        return threat_challenge_value(state, rules, weights, notes, first, second) - stall_penalty(state, weights)
    if step == Step.ACTION or step == Step.EFFECT_ROUND or step == Step.EXPEDITE:
        if kind == Move.PASS or kind == Move.DECLINE:
            return stall_penalty(state, weights) + 1 / SCORE_SCALE
        return action_value(state, rules, weights, notes, kind, first, second)
    if Step.STRAFE <= step <= Step.UNDEFENDED:
        return _challenge_choice_value(state, rules, weights, notes, kind, first)
    if step == Step.ABILITY or step == Step.OFFER_ABILITY:
        return _ability_choice_value(state, rules, weights, notes, step, kind, first)
    if kind == Move.USE:  # an aid to a payment or a requirement, which is better saved
        return text_value(state, rules, weights, notes, first, second) - weights.trifle
    if kind == Move.COMMIT:
        return -alert_value(state, rules, weights, notes, first)
    if kind == Move.ONTO:
        return -card_value(state, rules, weights, notes, first)
    return weights.trifle if kind == Move.CONVERT else 0.0


@jit
def score_moves(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves) -> None:
    step, leading = state.pending[state.depth - 1].step, parts_of(moves.items[0])[0]
    take_seat(rules, weights, notes, moves.seat)
    notes.has_plan, notes.spent = False, 0
    if step == Step.PLACE_RESOURCE or step == Step.JUMP or leading == Move.SUPPLY:
        score_resources(state, rules, weights, notes, moves)
    elif has(PLAIN_MOVES, leading):
        for index in range(moves.count):
            kind, first, _ = parts_of(moves.items[index])
            moves.scores[index] = _plain_value(state, rules, weights, notes, kind, first)
    else:
        summarise_table(state, rules, weights, notes)
        for index in range(moves.count):
            moves.scores[index] = _move_value(state, rules, weights, notes, step, moves.items[index])
    for index in range(moves.count):
        moves.scores[index] = round(moves.scores[index] * SCORE_SCALE) / SCORE_SCALE
