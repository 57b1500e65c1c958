"""The value of each action, and of each play in an effect round, compared with a pass."""

from ...jit.primitives import has, jit
from ...jit.sets import count_of, each_of
from ..effects.code import Hook, Source
from ..effects.guards import can_carry_out
from ..moves import Move
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import is_available, owner_of, power_of, tagged
from ..terms import Phase, Tag, Zone
from .card_value import card_value, decay, profile_of
from .challenge_value import challenge_value, defence_value, swing_value, threat_fight_value
from .effect_value import effect_value, start_scope
from .notes import Notes
from .resource_plan import UNPAYABLE, after_paying, is_resolvable, namesake_of, plan_of, plan_value, played_value
from .table_summary import FIGHTING, holding_value, threat_level_value
from .weights import Weights

LONG_GAME = 12
"""After this many turns the bot grows keener to challenge."""
LONG_PHASE = 12
"""After this many actions for each player in one phase, the bot grows keener to pass."""


@jit
def text_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int, ability: int) -> float:
    """The value of carrying out an ability now. Optional text that cannot be carried out has none."""
    scope, optional = start_scope(state, rules, notes, card, ability), rules.abilities[ability].optional
    if optional and rules.abilities[ability].hook <= Hook.RESOLVE and not can_carry_out(state, rules, scope, ability):
        return 0.0
    return effect_value(state, rules, weights, notes, scope)


@jit
def _scarcity(state: State, weights: Weights, notes: Notes) -> float:
    """A factor for what playing a card must gain. It falls from 1 as the hand fills."""
    return decay(weights.plenty, max(0, count_of(state.zones[Zone.HAND], notes.seat) - 1))


@jit
def _plan_after(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The value of the other units that could be played once this card is paid for."""
    plan = plan_of(state, rules, weights, notes)
    spent = after_paying(plan, plan.exhausted, rules.faces[state.cards[card].face].cost, 0)
    return 0.0 if spent == UNPAYABLE else plan_value(state, rules, plan, spent, card, 0)


@jit
def _payment_cost(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The value that is lost on the units that would have to wait, if this card were paid for."""
    if state.phase != Phase.EXECUTION:
        return 0.0
    plan = plan_of(state, rules, weights, notes)
    if not plan.has_value:
        plan.has_value, plan.value = True, plan_value(state, rules, plan, plan.exhausted, NO_CARD, 0)
    return weights.tempo * max(0.0, plan.value - _plan_after(state, rules, weights, notes, card))


@jit
def _event_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int, prepaid: bool) -> float:
    value = text_value(state, rules, weights, notes, card, rules.faces[state.cards[card].face].main_ability)
    share = max(0.0, weights.hold_event) * _scarcity(state, weights, notes)
    value -= share * card_value(state, rules, weights, notes, card)
    return value if prepaid or value <= 0.0 else value - _payment_cost(state, rules, weights, notes, card)


@jit
def _entry_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The value of playing a unit or mission from the hand."""
    face, namesake = rules.faces[state.cards[card].face], namesake_of(state, rules, card)
    threat = face.threat - (state.cards[namesake].threat if namesake != NO_CARD else 0)
    threat -= profile_of(state, rules, notes, card).fleet if face.tags & Tag.UNIT else 0
    value = played_value(state, rules, weights, notes, card) + threat_level_value(state, rules, weights, notes, threat)
    if face.tags & Tag.UNIT and has(face.hooks, Hook.ON_ENTERS):
        for index in range(face.first_ability, face.end_ability):
            ability = rules.abilities[index]
            if ability.hook == Hook.ON_ENTERS and rules.queries[ability.subject].source == Source.SELF:
                entering = text_value(state, rules, weights, notes, card, index)
                value += max(0.0, entering) if ability.optional else entering
    return value - weights.fodder * _scarcity(state, weights, notes)


@jit
def _resolution_value(state: State, rules: Rules, weights: Weights, notes: Notes, mission: int) -> float:
    usual = card_value(state, rules, weights, notes, mission)
    value = text_value(state, rules, weights, notes, mission, rules.faces[state.cards[mission].face].main_ability)
    threat = -profile_of(state, rules, notes, mission).fleet
    if not tagged(state, mission, Tag.LINK):
        threat -= state.cards[mission].threat
    gain = threat_level_value(state, rules, weights, notes, threat)
    value += gain - weights.hold_mission * _scarcity(state, weights, notes) * usual
    return value + usual if tagged(state, mission, Tag.PERSISTENT) else value


@jit
def _declaring_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, rival: int) -> float:
    if power_of(state, unit) + profile_of(state, rules, notes, unit).attack <= 0:
        return -weights.trifle
    value = challenge_value(state, rules, weights, notes, unit, rival, state.cards[unit].tags)
    value += weights.challenge + weights.impatience * max(0, state.turn - LONG_GAME)
    return value - holding_value(state, rules, weights, notes, unit)


@jit
def _in_order(value: float, priority: float) -> float:
    return value + max(0.0, priority) if value > 0.0 else value


@jit
def action_value(
    state: State, rules: Rules, weights: Weights, notes: Notes, kind: int, card: int, second: int
) -> float:
    if kind == Move.CHALLENGE:
        return _declaring_value(state, rules, weights, notes, card, owner_of(second))
    if kind == Move.RESOLVE:
        return _in_order(_resolution_value(state, rules, weights, notes, card), weights.resolve_first)
    if kind == Move.SHED:
        unit, power = state.cards[card].attached, rules.stack_sacrifice_power
        gain = swing_value(state, rules, weights, notes, unit, power) if tagged(state, unit, FIGHTING) else 0.0
        return gain - max(weights.trifle, weights.covered)
    if kind == Move.USE:
        value = text_value(state, rules, weights, notes, card, second) - max(weights.trifle, weights.effort)
    elif tagged(state, card, Tag.EVENT):
        value = _event_value(state, rules, weights, notes, card, kind == Move.EXPEDITE)
    else:
        priority = weights.mission_first
        if tagged(state, card, Tag.UNIT):
            priority = weights.unit_first + weights.follow_up * _plan_after(state, rules, weights, notes, card)
        return _in_order(_entry_value(state, rules, weights, notes, card), priority)
    return _in_order(value, weights.effect_first)


@jit
def stall_penalty(state: State, weights: Weights) -> float:
    """A penalty on acting that grows in a long phase, so that no loop of actions stays worth taking."""
    return weights.fatigue * max(0, state.actions - LONG_PHASE * state.player_count)


@jit
def threat_challenge_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, threat: int) -> float:
    power = power_of(state, unit) + profile_of(state, rules, notes, unit).attack
    value = threat_fight_value(state, rules, weights, notes, unit, power - power_of(state, threat))
    return value + weights.face_threat - weights.spare_power * power


@jit
def defender_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """The value of naming a defender, less that of a mission which needs the unit to stay alert."""
    value, seat, needed = defence_value(state, rules, weights, notes, unit), owner_of(unit), 0.0
    for mission in each_of(state.zones[Zone.PLAY], seat):
        if is_available(state, mission, Tag.MISSION) and is_resolvable(state, rules, mission, NO_CARD):
            if not is_resolvable(state, rules, mission, unit):
                needed = max(needed, card_value(state, rules, weights, notes, mission))
    return value - notes.players[seat].stake * weights.witness * needed
