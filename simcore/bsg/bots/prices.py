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
from ..table import is_standing_by, owner_of, power_of, tagged
from ..terms import Destination, Phase, Tag, Zone
from .appraisal import card_worth, fade, habits_of, unit_worth
from .changes import change_price, removed_threat_price
from .fights import defence_worth, fight_worth, strike_worth
from .funds import NO_STACK, funds_of, held_worth, is_resolvable, mission_worth, place_of, plan_worth
from .notes import Notes
from .survey import FIGHTING, alert_worth, attack_chance, influence_worth, threat_worth
from .weights import Weights


@jit
def _stack_worth(state: State, rules: Rules, weights: Weights, notes: Notes, stack: int) -> float:
    """What it is worth to its player that a resource stack is face up."""
    seat = owner_of(stack)
    if state.phase != Phase.EXECUTION or count_of(state.zones[Zone.HAND], seat) == 0:
        return weights.trifle
    if seat != notes.seat:
        return weights.denial * yield_of(state, stack)
    funds = funds_of(state, rules, weights, notes)
    place, spent = place_of(funds, stack), notes.spent | funds.exhausted
    if place == NO_STACK:
        return weights.idle_stack
    worth = plan_worth(state, rules, funds, spent & ~bit(place), NO_CARD, 0)
    if worth > 0.0:
        worth -= plan_worth(state, rules, funds, spent | bit(place), NO_CARD, 0)
    return weights.idle_stack + weights.tempo * max(0.0, worth)


@jit
def _use_worth(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """What it is worth to its player that a unit or mission can be used in the rest of this turn."""
    if tagged(state, card, Tag.UNIT):
        return alert_worth(state, rules, weights, notes, card)
    if state.phase == Phase.EXECUTION and (
        tagged(state, card, Tag.RESOLVED) or is_resolvable(state, rules, card, NO_CARD)
    ):
        return weights.delay * card_worth(state, rules, weights, notes, card)
    return 0.0


@jit
def _rest_worth(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """What it is worth to its player that a unit or mission will be alert in the next turn."""
    if tagged(state, card, Tag.UNIT):
        return weights.rest * card_worth(state, rules, weights, notes, card)
    if tagged(state, card, Tag.RESOLVED):
        return 0.0
    return weights.delay * mission_worth(state, rules, weights, notes, card)


@jit
def _new_defender_price(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """Score the gain of one more unit that could be named to defend."""
    challenge = state.challenge
    if owner_of(unit) != challenge.challenged or not tagged(state, unit, challenge.kind | Tag.SCRAMBLE):
        return 0.0
    best = strike_worth(state, rules, weights, notes, 0)
    for other in each_of(state.zones[Zone.PLAY], challenge.challenged):
        if can_defend(state, other, challenge.challenger, challenge.kind):
            best = max(best, defence_worth(state, rules, weights, notes, other))
    fresh = weights.tired * alert_worth(state, rules, weights, notes, unit)
    return max(0.0, defence_worth(state, rules, weights, notes, unit) + fresh - best)


@jit
def _turning_price(state: State, rules: Rules, weights: Weights, notes: Notes, op: int, card: int) -> float:
    """Score a commit, ready, exhaust or restore (G3.4). A unit in the challenge counts as committed."""
    tags, stake = state.cards[card].tags, notes.forces[owner_of(card)].stake
    was_down = tags & Tag.EXHAUSTED != 0
    is_down = op == Op.EXHAUST or op == Op.COMMIT_EXHAUST or (was_down and op != Op.RESTORE)
    turned_up = int(was_down) - int(is_down)
    if state.cards[card].zone == Zone.STACK and turned_up != 0:
        return stake * turned_up * _stack_worth(state, rules, weights, notes, card)
    if state.cards[card].zone != Zone.PLAY:
        return 0.0
    was_out = out = tags & Tag.RESOLVED != 0 or tags & (Tag.ALERT | FIGHTING) == Tag.ALERT
    if op == Op.READY and not was_down and (notes.ahead or not tags & FIGHTING):
        if not was_out and notes.stage == Step.SNIPER:
            return _new_defender_price(state, rules, weights, notes, card)
        out = True
    elif (op == Op.COMMIT or op == Op.COMMIT_EXHAUST) and not tags & Tag.RESOLVED:
        out = False
    usable = int(out and not is_down) - int(was_out and not was_down)
    resting = int(is_down and not out) - int(was_down and not was_out)
    worth = 0.0
    if usable != 0:
        worth += stake * usable * _use_worth(state, rules, weights, notes, card)
    if resting != 0:
        worth -= stake * resting * _rest_worth(state, rules, weights, notes, card)
    if turned_up != 0:
        worth += threat_worth(state, rules, weights, notes, state.cards[card].threat * turned_up)
    return worth


@jit
def _resource_worth(state: State, weights: Weights, seat: int) -> float:
    owned = count_of(state.zones[Zone.STACK], seat) + count_of(state.zones[Zone.SUPPLY], seat)
    return weights.resource * fade(weights.glut, owned - 1)


@jit
def _leaving_play_price(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, card: int) -> float:
    if tagged(state, card, Tag.UNIT | Tag.RESOLVED):
        worth = unit_worth(state, rules, weights, notes, card)
    else:
        worth = mission_worth(state, rules, weights, notes, card)
    if card == scope.origin and power_of(state, card) == 0:
        worth *= weights.spent
    price = 0.0
    if tagged(state, card, FIGHTING):
        price = 0.0 if notes.ahead else -fight_worth(state, rules, weights, notes, 0, 0)
    elif is_standing_by(state, card, Tag.UNIT):
        worth += alert_worth(state, rules, weights, notes, card)
    if not tagged(state, card, Tag.EXHAUSTED | Tag.RESOLVED):
        price += threat_worth(state, rules, weights, notes, -state.cards[card].threat)
    return price - notes.forces[owner_of(card)].stake * worth


@jit
def _moving_price(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, card: int, destination: int
) -> float:
    seat, zone = owner_of(card), state.cards[card].zone
    if zone == Zone.THREAT:
        return removed_threat_price(state, rules, weights, notes, card)
    price = worth = 0.0
    if zone == Zone.PLAY:
        price = _leaving_play_price(state, rules, weights, notes, scope, card)
    elif zone == Zone.STACK or zone == Zone.SUPPLY:
        worth = -_resource_worth(state, weights, seat)
    elif zone == Zone.HAND and card != scope.origin:
        worth = -held_worth(state, rules, weights, notes, card)
    elif zone == Zone.HAND and tagged(state, card, Tag.UNIT):  # it is taken to have entered play
        worth = -card_worth(state, rules, weights, notes, card)
    elif zone == Zone.DECK and destination != Destination.HAND:
        worth = weights.scry * (weights.draw - held_worth(state, rules, weights, notes, card))
    if destination == Destination.SUPPLY:
        worth += _resource_worth(state, weights, seat)
    elif destination == Destination.DECK and zone == Zone.DISCARD_PILE:
        worth += weights.trifle
    elif destination == Destination.HAND or destination == Destination.DECK_TOP:
        worth += held_worth(state, rules, weights, notes, card)
        worth -= weights.draw if destination == Destination.DECK_TOP else 0.0
    return price + notes.forces[seat].stake * worth


@jit
def _link_price(state: State, rules: Rules, weights: Weights, notes: Notes, mission: int, host: int) -> float:
    habits, stake = habits_of(state, rules, notes, mission), notes.forces[owner_of(host)].stake
    if habits.harms_host:
        is_harmless = tagged(state, host, Tag.VISION | Tag.NO_DECLARE_CHALLENGE)
        return 0.0 if is_harmless else -stake * weights.lock * card_worth(state, rules, weights, notes, host)
    fit = 1.0 + max(0.0, weights.host_power) * power_of(state, host)
    return stake * card_worth(state, rules, weights, notes, mission) * (1.0 / fit if habits.uses_host else fit)


@jit
def _routine_price(state: State, rules: Rules, weights: Weights, notes: Notes, op: int, card: int) -> float:
    force, zone, usual = notes.forces[owner_of(card)], state.cards[card].zone, weights.text[op]
    if op == Op.FIRST_IN_CYLON_PHASE:
        is_useful = state.phase == Phase.EXECUTION and force.fighters > 0 and state.named_first != card
        return force.stake * usual * attack_chance(weights, notes.threat_gap) if is_useful else 0.0
    if op == Op.RED_SHIELD and zone == Zone.THREAT:
        return usual if rules.faces[state.cards[card].face].red_ability != NO_ABILITY else -usual
    if op == Op.SWAP and not is_hidden(state.cards[card], notes.seat):
        gain = (1.0 - weights.held) * card_worth(state, rules, weights, notes, card)
        return force.stake * (gain if zone == Zone.HAND else -gain)
    return force.stake * usual


@jit
def price_of(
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
    stake = notes.forces[seat].stake
    if op <= Op.RESTORE:
        return _turning_price(state, rules, weights, notes, op, card)
    if Op.POWER <= op <= Op.CHALLENGE_TOLL:
        return change_price(state, rules, weights, notes, instruction, card, amount)
    if op == Op.GAIN or op == Op.LOSE:
        return stake * influence_worth(state, rules, weights, seat, amount if op == Op.GAIN else -amount)
    if Op.DEFEAT <= op <= Op.MOVE:
        return _moving_price(state, rules, weights, notes, scope, card, instruction.detail)
    if op == Op.SHOW or op == Op.LOOK:
        return weights.look if is_hidden(state.cards[card], notes.seat) else 0.0
    if op == Op.DRAW:
        return stake * weights.draw * amount
    if op == Op.MILL:
        return -stake * weights.trifle * amount
    if op == Op.LINK:
        return _link_price(state, rules, weights, notes, scope.source, card)
    return _routine_price(state, rules, weights, notes, op, card)
