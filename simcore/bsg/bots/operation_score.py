"""Scores an instruction that commits, readies, exhausts, moves or pays one card or player."""

from ...jit.primitives import bit, jit
from ...jit.sets import count_of, each_of
from ..challenge import can_defend
from ..effects.code import NO_ABILITY, Instruction, Op
from ..knowledge import is_hidden
from ..payment import yield_of
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from ..table import is_available, owner_of, power_of, tagged
from ..terms import Destination, Phase, Tag, Zone
from .card_value import card_value, decay, profile_of, unit_value
from .challenge_value import defence_value, fight_value, undefended_value
from .modifier_score import modifier_score, removed_threat_score
from .notes import Notes
from .resource_plan import NO_STACK, held_value, is_resolvable, mission_value, place_of, plan_of, plan_value
from .table_summary import FIGHTING, alert_value, attack_chance, influence_value, threat_level_value
from .weights import Weights


@jit
def _stack_value(state: State, rules: Rules, weights: Weights, notes: Notes, stack: int) -> float:
    """What it is worth to its player that a resource stack is face up."""
    seat = owner_of(stack)
    if state.phase != Phase.EXECUTION or count_of(state.zones[Zone.HAND], seat) == 0:
        return weights.trifle
    if seat != notes.seat:
        return weights.denial * yield_of(state, stack)
    plan = plan_of(state, rules, weights, notes)
    place, spent = place_of(plan, stack), notes.spent | plan.exhausted
    if place == NO_STACK:
        return weights.idle_stack
    value = plan_value(state, rules, plan, spent & ~bit(place), NO_CARD, 0)
    if value > 0.0:
        value -= plan_value(state, rules, plan, spent | bit(place), NO_CARD, 0)
    return weights.idle_stack + weights.tempo * max(0.0, value)


@jit
def _use_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """What it is worth to its player that a unit or mission can be used in the rest of this turn."""
    if tagged(state, card, Tag.UNIT):
        return alert_value(state, rules, weights, notes, card)
    if state.phase == Phase.EXECUTION and (
        tagged(state, card, Tag.RESOLVED) or is_resolvable(state, rules, card, NO_CARD)
    ):
        return weights.delay * card_value(state, rules, weights, notes, card)
    return 0.0


@jit
def _next_turn_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """What it is worth to its player that a unit or mission will be alert in the next turn."""
    if tagged(state, card, Tag.UNIT):
        return weights.rest * card_value(state, rules, weights, notes, card)
    if tagged(state, card, Tag.RESOLVED):
        return 0.0
    return weights.delay * mission_value(state, rules, weights, notes, card)


@jit
def _new_defender_score(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """Score the gain of one more unit that could be named to defend."""
    challenge = state.challenge
    if owner_of(unit) != challenge.challenged or not tagged(state, unit, challenge.kind | Tag.SCRAMBLE):
        return 0.0
    best = undefended_value(state, rules, weights, notes, 0)
    for other in each_of(state.zones[Zone.PLAY], challenge.challenged):
        if can_defend(state, other, challenge.challenger, challenge.kind):
            best = max(best, defence_value(state, rules, weights, notes, other))
    fresh = weights.tired * alert_value(state, rules, weights, notes, unit)
    return max(0.0, defence_value(state, rules, weights, notes, unit) + fresh - best)


@jit
def _turning_score(state: State, rules: Rules, weights: Weights, notes: Notes, op: int, card: int) -> float:
    """Score a commit, ready, exhaust or restore (G3.4). A unit in the challenge counts as committed."""
    tags, stake = state.cards[card].tags, notes.players[owner_of(card)].stake
    was_down = tags & Tag.EXHAUSTED != 0
    is_down = op == Op.EXHAUST or op == Op.COMMIT_EXHAUST or (was_down and op != Op.RESTORE)
    turned_up = int(was_down) - int(is_down)
    if state.cards[card].zone == Zone.STACK and turned_up != 0:
        return stake * turned_up * _stack_value(state, rules, weights, notes, card)
    if state.cards[card].zone != Zone.PLAY:
        return 0.0
    was_out = out = tags & Tag.RESOLVED != 0 or tags & (Tag.ALERT | FIGHTING) == Tag.ALERT
    if op == Op.READY and not was_down and (notes.is_delayed or not tags & FIGHTING):
        if not was_out and notes.stage == Step.SNIPER:
            return _new_defender_score(state, rules, weights, notes, card)
        out = True
    elif (op == Op.COMMIT or op == Op.COMMIT_EXHAUST) and not tags & Tag.RESOLVED:
        out = False
    usable = int(out and not is_down) - int(was_out and not was_down)
    resting = int(is_down and not out) - int(was_down and not was_out)
    value = 0.0
    if usable != 0:
        value += stake * usable * _use_value(state, rules, weights, notes, card)
    if resting != 0:
        value -= stake * resting * _next_turn_value(state, rules, weights, notes, card)
    if turned_up != 0:
        value += threat_level_value(state, rules, weights, notes, state.cards[card].threat * turned_up)
    return value


@jit
def _resource_value(state: State, weights: Weights, seat: int) -> float:
    owned = count_of(state.zones[Zone.STACK], seat) + count_of(state.zones[Zone.SUPPLY], seat)
    return weights.resource * decay(weights.glut, owned - 1)


@jit
def _leaving_play_score(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, card: int) -> float:
    if tagged(state, card, Tag.UNIT | Tag.RESOLVED):
        value = unit_value(state, rules, weights, notes, card)
    else:
        value = mission_value(state, rules, weights, notes, card)
    if card == scope.origin and power_of(state, card) == 0:
        value *= weights.spent
    score = 0.0
    if tagged(state, card, FIGHTING):
        score = 0.0 if notes.is_delayed else -fight_value(state, rules, weights, notes, 0, 0)
    elif is_available(state, card, Tag.UNIT):
        value += alert_value(state, rules, weights, notes, card)
    if not tagged(state, card, Tag.EXHAUSTED | Tag.RESOLVED):
        score += threat_level_value(state, rules, weights, notes, -state.cards[card].threat)
    return score - notes.players[owner_of(card)].stake * value


@jit
def _moving_score(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, card: int, destination: int
) -> float:
    seat, zone = owner_of(card), state.cards[card].zone
    if zone == Zone.THREAT:
        return removed_threat_score(state, rules, weights, notes, card)
    score = value = 0.0
    if zone == Zone.PLAY:
        score = _leaving_play_score(state, rules, weights, notes, scope, card)
    elif zone == Zone.STACK or zone == Zone.SUPPLY:
        value = -_resource_value(state, weights, seat)
    elif zone == Zone.HAND and card != scope.origin:
        value = -held_value(state, rules, weights, notes, card)
    elif zone == Zone.HAND and tagged(state, card, Tag.UNIT):  # it is taken to have entered play
        value = -card_value(state, rules, weights, notes, card)
    elif zone == Zone.DECK and destination != Destination.HAND:
        value = weights.scry * (weights.draw - held_value(state, rules, weights, notes, card))
    if destination == Destination.SUPPLY:
        value += _resource_value(state, weights, seat)
    elif destination == Destination.DECK and zone == Zone.DISCARD_PILE:
        value += weights.trifle
    elif destination == Destination.HAND or destination == Destination.DECK_TOP:
        value += held_value(state, rules, weights, notes, card)
        value -= weights.draw if destination == Destination.DECK_TOP else 0.0
    return score + notes.players[seat].stake * value


@jit
def _link_score(state: State, rules: Rules, weights: Weights, notes: Notes, mission: int, host: int) -> float:
    profile, stake = profile_of(state, rules, notes, mission), notes.players[owner_of(host)].stake
    if profile.harms_host:
        is_harmless = tagged(state, host, Tag.VISION | Tag.NO_DECLARE_CHALLENGE)
        return 0.0 if is_harmless else -stake * weights.lock * card_value(state, rules, weights, notes, host)
    fit = 1.0 + max(0.0, weights.host_power) * power_of(state, host)
    return stake * card_value(state, rules, weights, notes, mission) * (1.0 / fit if profile.uses_host else fit)


@jit
def _special_score(state: State, rules: Rules, weights: Weights, notes: Notes, op: int, card: int) -> float:
    summary, zone, usual = notes.players[owner_of(card)], state.cards[card].zone, weights.text[op]
    if op == Op.FIRST_IN_CYLON_PHASE:
        is_useful = state.phase == Phase.EXECUTION and summary.challengers > 0 and state.named_first != card
        return summary.stake * usual * attack_chance(weights, notes.threat_gap) if is_useful else 0.0
    if op == Op.RED_SHIELD and zone == Zone.THREAT:
        return usual if rules.faces[state.cards[card].face].red_ability != NO_ABILITY else -usual
    if op == Op.SWAP and not is_hidden(state.cards[card], notes.seat):
        gain = (1.0 - weights.held) * card_value(state, rules, weights, notes, card)
        return summary.stake * (gain if zone == Zone.HAND else -gain)
    return summary.stake * usual


@jit
def operation_score(
    state: State,
    rules: Rules,
    weights: Weights,
    notes: Notes,
    scope: Scope,
    instruction: Instruction,
    card: int,
    amount: int,
) -> float:
    """Score an operation on one of its subjects, from the bot's side."""
    op, seat = instruction.op, owner_of(card)
    stake = notes.players[seat].stake
    if op <= Op.RESTORE:
        return _turning_score(state, rules, weights, notes, op, card)
    if Op.POWER <= op <= Op.CHALLENGE_TOLL:
        return modifier_score(state, rules, weights, notes, instruction, card, amount)
    if op == Op.GAIN or op == Op.LOSE:
        return stake * influence_value(state, rules, weights, notes, seat, amount if op == Op.GAIN else -amount)
    if Op.DEFEAT <= op <= Op.MOVE:
        return _moving_score(state, rules, weights, notes, scope, card, instruction.detail)
    if op == Op.SHOW or op == Op.LOOK:
        return weights.look if is_hidden(state.cards[card], notes.seat) else 0.0
    if op == Op.DRAW:
        return stake * weights.draw * amount
    if op == Op.MILL:
        return -stake * weights.trifle * amount
    if op == Op.LINK:
        return _link_score(state, rules, weights, notes, scope.source, card)
    return _special_score(state, rules, weights, notes, op, card)
