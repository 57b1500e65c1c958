"""Scores an instruction that changes power, traits or bans, or that alters something under way."""

from ...jit.primitives import bit, jit, members
from ...jit.sets import count_all, each_of
from ..challenge import can_challenge, threat_reward
from ..effects.code import Hook, Instruction, Op
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from ..table import is_available, owner_of, power_of, tagged
from ..terms import NO_SEAT, Phase, Tag, Zone
from .card_value import unit_value
from .challenge_value import best_challenge_value, fight_value, swing_value
from .notes import KINDS, Notes
from .odds import likely_mystic
from .resource_plan import plan_of, plan_value, played_value
from .table_summary import (
    FIGHTING,
    alert_value,
    attack_chance,
    attack_value,
    guard_value,
    influence_value,
    threat_level_value,
)
from .weights import Weights

CHALLENGE_KEYWORDS = Tag.SNIPER | Tag.STRAFE | Tag.MANIPULATE
TARGETING_BANS = Tag.NO_TARGETING | Tag.NO_POWER_TARGETING


@jit
def _challengers_stake(state: State, notes: Notes) -> float:
    """How much the bot has at stake in the players who can still challenge a threat."""
    stake = 0.0
    for seat in members(state.live):
        stake += notes.players[seat].stake if notes.players[seat].challengers > 0 else 0.0
    return stake


@jit
def removed_threat_score(state: State, rules: Rules, weights: Weights, notes: Notes, threat: int) -> float:
    score = -fight_value(state, rules, weights, notes, 0, 0) if tagged(state, threat, Tag.DEFENDING) else 0.0
    if count_all(state.zones[Zone.THREAT]) == 1:
        for seat in members(state.live):
            if seat != state.challenge.seat and notes.players[seat].challengers == 0:
                loss = influence_value(state, rules, weights, notes, seat, -rules.cylon_pass_loss)
                score -= notes.players[seat].stake * loss
    return score


@jit
def _power_score(state: State, rules: Rules, weights: Weights, notes: Notes, card: int, amount: int) -> float:
    if tagged(state, card, FIGHTING):
        return swing_value(state, rules, weights, notes, card, amount)
    change = max(amount, -power_of(state, card))
    if state.cards[card].zone == Zone.THREAT:
        return -weights.threat_point * change * _challengers_stake(state, notes)
    return notes.players[owner_of(card)].stake * weights.boost * change if is_available(state, card, Tag.UNIT) else 0.0


@jit
def _player_ban_score(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, ban: int) -> float:
    summary, challenge, score = notes.players[seat], state.challenge, 0.0
    if ban == Tag.NO_DECLARE_CHALLENGE:
        return -summary.stake * weights.ban * (summary.total_attack[0] + summary.total_attack[1])
    if ban == Tag.NO_INFLUENCE_GAIN:
        if notes.fighting and challenge.seat == seat and challenge.challenged == NO_SEAT:
            score = influence_value(state, rules, weights, notes, seat, threat_reward(state, rules))
        cards = summary.gainers if state.phase == Phase.EXECUTION else summary.challengers
        return -summary.stake * weights.ban * (score + cards)
    if notes.stage == Step.EFFECT_ROUND and challenge.challenged == seat and challenge.defender == NO_CARD:
        score = -influence_value(state, rules, weights, notes, seat, -power_of(state, challenge.challenger))
    if state.phase == Phase.CYLON:
        loss = influence_value(state, rules, weights, notes, seat, -rules.cylon_pass_loss)
        score -= weights.ban * loss * (summary.challengers == 0)
    else:
        for other in members(state.live & ~bit(seat)):
            score += weights.ban * (notes.players[other].total_attack[0] + notes.players[other].total_attack[1])
    return summary.stake * score


@jit
def _is_asked_for(state: State, rules: Rules, unit: int, trait: int) -> bool:
    """Whether the alert missions of a unit's player ask for a trait more often than the other alert units have it."""
    asked = held = 0
    for card in each_of(state.zones[Zone.PLAY], owner_of(unit)):
        if is_available(state, card, Tag.MISSION):
            face = rules.faces[state.cards[card].face]
            for slot in range(face.slot_count):
                asked += rules.queries[face.slots[slot]].present & trait != 0
        elif card != unit and is_available(state, card, Tag.UNIT):
            held += tagged(state, card, trait)
    return asked > held


@jit
def _tag_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, tag: int) -> float:
    """What having a keyword, trait or ban is worth to a unit's player."""
    tags, seat = state.cards[unit].tags, owner_of(unit)
    if tag & TARGETING_BANS:
        return weights.shield if tags & FIGHTING and notes.fighting else 0.0
    if not is_available(state, unit, Tag.UNIT) or tags & FIGHTING or state.phase != Phase.EXECUTION:
        return 0.0
    if tag & CHALLENGE_KEYWORDS:
        if seat != notes.seat or not can_challenge(state, unit):
            return 0.0
        gain = best_challenge_value(state, rules, weights, notes, unit, tags | tag)
        return weights.keyword * (gain - best_challenge_value(state, rules, weights, notes, unit, tags & ~tag))
    kind = int(tags & Tag.SHIP != 0)
    if tag == Tag.SCRAMBLE:
        return weights.cover * guard_value(state, rules, weights, notes, unit, KINDS - 1 - kind)
    if tag == Tag.NO_DEFEND:
        return -weights.cover * guard_value(state, rules, weights, notes, unit, kind)
    if tag == Tag.NO_DECLARE_CHALLENGE or tag == Tag.VISION:
        return -alert_value(state, rules, weights, notes, unit)
    return weights.trait if _is_asked_for(state, rules, unit, tag) else weights.trifle


@jit
def modifier_score(
    state: State, rules: Rules, weights: Weights, notes: Notes, instruction: Instruction, card: int, amount: int
) -> float:
    """Score an operation that lasts, on one of its subjects."""
    op, zone = instruction.op, state.cards[card].zone
    if zone != Zone.PLAY and zone != Zone.THREAT and zone != Zone.PLAYER:
        return 0.0
    if op == Op.POWER:
        return _power_score(state, rules, weights, notes, card, amount)
    if op == Op.THREAT_VALUE:
        counts = not tagged(state, card, Tag.EXHAUSTED | Tag.RESOLVED)
        change = max(amount, -state.cards[card].threat)
        return threat_level_value(state, rules, weights, notes, change) if counts else 0.0
    if op == Op.FLEET_DEFENSE:
        return threat_level_value(state, rules, weights, notes, -amount)
    if op == Op.CHALLENGE_TOLL or tagged(state, card, instruction.detail) == (op == Op.GRANT):
        return 0.0
    if zone == Zone.PLAYER:
        return _player_ban_score(state, rules, weights, notes, owner_of(card), instruction.detail)
    score = notes.players[owner_of(card)].stake * _tag_value(state, rules, weights, notes, card, instruction.detail)
    return score if op == Op.GRANT else -score


@jit
def fighter_of(state: State, seat: int) -> int:
    """A player's unit in the challenge under way, if it has an opposing unit or threat."""
    challenge = state.challenge
    if challenge.defender == NO_CARD or (seat != challenge.seat and seat != challenge.challenged):
        return NO_CARD
    return challenge.challenger if seat == challenge.seat else challenge.defender


@jit
def _coming_flip_score(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, op: int, amount: int
) -> float:
    seat = owner_of(scope.that)
    if op == Op.SET:
        amount = 1 if seat == scope.you else -1
    elif op == Op.CANCEL:
        amount = -likely_mystic(state, rules, notes, seat)
    swing = swing_value(state, rules, weights, notes, fighter_of(state, seat), amount)
    return swing * weights.reroll if op == Op.SET else swing


@jit
def _altering_score(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, op: int, amount: int
) -> float:
    """Score an `adjust`, `set` or `cancel`."""
    hook, seat = rules.abilities[scope.ability].hook, owner_of(scope.that)
    stake = notes.players[seat].stake
    if scope.that == NO_CARD:
        return weights.text[op]
    if hook == Hook.WOULD_DEFEATED:
        return stake * unit_value(state, rules, weights, notes, scope.that)
    if notes.is_delayed:
        return _coming_flip_score(state, rules, weights, notes, scope, op, amount)
    before = state.pending[scope.event].amounts[seat]
    if hook == Hook.WOULD_CHALLENGE_FLIP:
        before = likely_mystic(state, rules, notes, seat)
    after = 0 if op == Op.CANCEL else max(0, amount if op == Op.SET else before + amount)
    if hook == Hook.WOULD_LOSES:
        loss = influence_value(state, rules, weights, notes, seat, -after)
        return stake * (loss - influence_value(state, rules, weights, notes, seat, -before))
    return stake * weights.mystic_point * (after - before)


@jit
def _discount_score(state: State, rules: Rules, weights: Weights, notes: Notes, discount: int) -> float:
    if state.phase != Phase.EXECUTION or state.players[notes.seat].bonus.discount > 0:
        return 0.0
    plan = plan_of(state, rules, weights, notes)
    spent = notes.spent | plan.exhausted
    gain = plan_value(state, rules, plan, spent, NO_CARD, discount) - plan_value(state, rules, plan, spent, NO_CARD, 0)
    return weights.tempo * gain


@jit
def event_score(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, instruction: Instruction, amount: int
) -> float:
    """Score an operation on the event, action or challenge that is under way."""
    op = instruction.op
    if op <= Op.CANCEL:
        return _altering_score(state, rules, weights, notes, scope, op, amount)
    if op == Op.DISCOUNT or op == Op.CONVERT_LOGISTICS:
        return _discount_score(state, rules, weights, notes, amount - instruction.detail)
    if op == Op.EXTRA_ACTION:
        return weights.text[op] * min(amount, notes.players[scope.you].challengers - 1) if amount > 1 else 0.0
    if op == Op.END_CHALLENGE:
        return -fight_value(state, rules, weights, notes, 0, 0)
    if op == Op.EXTRA_PHASES:
        return attack_chance(weights, notes.threat_gap) * attack_value(state, rules, weights, notes)
    if op == Op.SURPRISE_DEFENDER:
        return weights.tempo * played_value(state, rules, weights, notes, scope.source)
    return 0.0
