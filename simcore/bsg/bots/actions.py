"""The value of each action, and of each play in an effect round, compared with a pass."""

from ...jit.primitives import has, jit
from ...jit.sets import count_of, each_of
from ..effects.code import Hook, Source
from ..effects.guards import can_carry_out
from ..moves import Move
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import is_standing_by, owner_of, power_of, tagged
from ..terms import Phase, Tag, Zone
from .appraisal import card_worth, fade, habits_of
from .fights import challenge_worth, defence_worth, swing_worth, threat_fight_worth
from .funds import UNPAYABLE, after_paying, funds_of, is_resolvable, namesake_of, plan_worth, played_worth
from .notes import Notes
from .survey import FIGHTING, duty_worth, threat_worth
from .walk import running_worth, start_scope
from .weights import Weights

LONG_GAME = 12
"""After this many turns the bot grows keener to challenge."""
LONG_PHASE = 12
"""After this many actions for each player in one phase, the bot grows keener to pass."""


@jit
def text_worth(state: State, rules: Rules, weights: Weights, notes: Notes, card: int, ability: int) -> float:
    """The value of carrying out an ability now. Optional text that cannot be carried out has none."""
    scope, optional = start_scope(state, rules, notes, card, ability), rules.abilities[ability].optional
    if optional and rules.abilities[ability].hook <= Hook.RESOLVE and not can_carry_out(state, rules, scope, ability):
        return 0.0
    return running_worth(state, rules, weights, notes, scope)


@jit
def _thrift(state: State, weights: Weights, notes: Notes) -> float:
    """A factor for what playing a card must gain. It falls from 1 as the hand fills."""
    return fade(weights.plenty, max(0, count_of(state.zones[Zone.HAND], notes.seat) - 1))


@jit
def _plan_after(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The value of the other units that could be played once this card is paid for."""
    funds = funds_of(state, rules, weights, notes)
    spent = after_paying(funds, funds.exhausted, rules.faces[state.cards[card].face].cost, 0)
    return 0.0 if spent == UNPAYABLE else plan_worth(state, rules, funds, spent, card, 0)


@jit
def _payment_cost(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The value that is lost on the units that would have to wait, if this card were paid for."""
    if state.phase != Phase.EXECUTION:
        return 0.0
    funds = funds_of(state, rules, weights, notes)
    if not funds.has_plan:
        funds.has_plan, funds.plan = True, plan_worth(state, rules, funds, funds.exhausted, NO_CARD, 0)
    return weights.tempo * max(0.0, funds.plan - _plan_after(state, rules, weights, notes, card))


@jit
def _event_worth(state: State, rules: Rules, weights: Weights, notes: Notes, card: int, prepaid: bool) -> float:
    worth = text_worth(state, rules, weights, notes, card, rules.faces[state.cards[card].face].main_ability)
    worth -= (
        max(0.0, weights.hold_event) * _thrift(state, weights, notes) * card_worth(state, rules, weights, notes, card)
    )
    return worth if prepaid or worth <= 0.0 else worth - _payment_cost(state, rules, weights, notes, card)


@jit
def _entry_worth(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The value of playing a unit or mission from the hand."""
    face, namesake = rules.faces[state.cards[card].face], namesake_of(state, rules, card)
    threat = face.threat - (state.cards[namesake].threat if namesake != NO_CARD else 0)
    threat -= habits_of(state, rules, notes, card).fleet if face.tags & Tag.UNIT else 0
    worth = played_worth(state, rules, weights, notes, card) + threat_worth(state, rules, weights, notes, threat)
    if face.tags & Tag.UNIT and has(face.hooks, Hook.ON_ENTERS):
        for index in range(face.first_ability, face.end_ability):
            ability = rules.abilities[index]
            if ability.hook == Hook.ON_ENTERS and rules.queries[ability.subject].source == Source.SELF:
                entering = text_worth(state, rules, weights, notes, card, index)
                worth += max(0.0, entering) if ability.optional else entering
    return worth - weights.fodder * _thrift(state, weights, notes)


@jit
def _resolution_worth(state: State, rules: Rules, weights: Weights, notes: Notes, mission: int) -> float:
    usual = card_worth(state, rules, weights, notes, mission)
    worth = text_worth(state, rules, weights, notes, mission, rules.faces[state.cards[mission].face].main_ability)
    threat = -habits_of(state, rules, notes, mission).fleet
    if not tagged(state, mission, Tag.LINK):
        threat -= state.cards[mission].threat
    worth += (
        threat_worth(state, rules, weights, notes, threat)
        - weights.hold_mission * _thrift(state, weights, notes) * usual
    )
    return worth + usual if tagged(state, mission, Tag.PERSISTENT) else worth


@jit
def _declaring_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, rival: int) -> float:
    if power_of(state, unit) + habits_of(state, rules, notes, unit).attack <= 0:
        return -weights.trifle
    worth = challenge_worth(state, rules, weights, notes, unit, rival, state.cards[unit].tags)
    worth += weights.challenge + weights.impatience * max(0, state.turn - LONG_GAME)
    return worth - duty_worth(state, rules, weights, notes, unit)


@jit
def _in_order(worth: float, priority: float) -> float:
    return worth + max(0.0, priority) if worth > 0.0 else worth


@jit
def action_worth(
    state: State, rules: Rules, weights: Weights, notes: Notes, kind: int, card: int, second: int
) -> float:
    if kind == Move.CHALLENGE:
        return _declaring_worth(state, rules, weights, notes, card, owner_of(second))
    if kind == Move.RESOLVE:
        return _in_order(_resolution_worth(state, rules, weights, notes, card), weights.resolve_first)
    if kind == Move.SHED:
        unit, power = state.cards[card].attached, rules.stack_sacrifice_power
        gain = swing_worth(state, rules, weights, notes, unit, power) if tagged(state, unit, FIGHTING) else 0.0
        return gain - max(weights.trifle, weights.covered)
    if kind == Move.USE:
        worth = text_worth(state, rules, weights, notes, card, second) - max(weights.trifle, weights.effort)
    elif tagged(state, card, Tag.EVENT):
        worth = _event_worth(state, rules, weights, notes, card, kind == Move.EXPEDITE)
    else:
        priority = weights.mission_first
        if tagged(state, card, Tag.UNIT):
            priority = weights.unit_first + weights.follow_up * _plan_after(state, rules, weights, notes, card)
        return _in_order(_entry_worth(state, rules, weights, notes, card), priority)
    return _in_order(worth, weights.effect_first)


@jit
def weariness(state: State, weights: Weights) -> float:
    """A penalty on acting that grows in a long phase, so that no loop of actions stays worth taking."""
    return weights.fatigue * max(0, state.actions - LONG_PHASE * state.player_count)


@jit
def threat_challenge_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, threat: int) -> float:
    power = power_of(state, unit) + habits_of(state, rules, notes, unit).attack
    worth = threat_fight_worth(state, rules, weights, notes, unit, power - power_of(state, threat))
    return worth + weights.face_threat - weights.spare_power * power


@jit
def defender_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """The value of naming a defender, less that of a mission which needs the unit to stay alert."""
    worth, seat, needed = defence_worth(state, rules, weights, notes, unit), owner_of(unit), 0.0
    for mission in each_of(state.zones[Zone.PLAY], seat):
        if is_standing_by(state, mission, Tag.MISSION) and is_resolvable(state, rules, mission, NO_CARD):
            if not is_resolvable(state, rules, mission, unit):
                needed = max(needed, card_worth(state, rules, weights, notes, mission))
    return worth - notes.forces[seat].stake * weights.witness * needed
