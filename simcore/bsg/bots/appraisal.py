"""A card's usual value, judged from its numbers and its compiled text alone."""

from ...jit.primitives import bit, has, jit
from ..effects.code import Hook, Instruction, Measure, Op, Side, Source
from ..rules import Face, Rules
from ..state import State
from ..terms import Destination, Phase, Tag, Zone
from .notes import Habits, Notes
from .weights import Weights

LEAST_WORTH = 0.05
BANS = Tag.NO_DECLARE_CHALLENGE | Tag.NO_DEFEND | Tag.NO_INFLUENCE_GAIN | Tag.VISION | Tag.VULNERABLE
HARMFUL_OPS = sum(1 << op for op in (Op.COMMIT, Op.EXHAUST, Op.COMMIT_EXHAUST, Op.DEFEAT, Op.SACRIFICE, Op.LOSE))


@jit
def fade(rate: float, steps: int) -> float:
    """A share that falls from 1 with each step."""
    divisor = 1.0 + max(0.0, rate) * steps
    return 1.0 / (divisor * divisor)


@jit
def _is_harmful(instruction: Instruction) -> bool:
    if instruction.op == Op.POWER:
        return instruction.amount.factor < 0
    if instruction.op == Op.GRANT:
        return instruction.detail & BANS != 0
    if instruction.op == Op.MOVE:
        return instruction.detail != Destination.HAND and instruction.detail != Destination.SUPPLY
    return has(HARMFUL_OPS, instruction.op)


@jit
def _note_own_power(rules: Rules, habits: Habits, index: int) -> None:
    ability = rules.abilities[index]
    instruction, condition = rules.code[ability.steps], rules.code[ability.conditions]
    query, amount = rules.queries[instruction.subject], instruction.amount.factor
    if instruction.op == Op.FLEET_DEFENSE:
        habits.fleet += amount
    elif instruction.op == Op.POWER and query.source == Source.SELF and query.test_count == 0:
        if query.present & Tag.CHALLENGING:
            habits.attack += amount
        elif query.present & Tag.DEFENDING:
            habits.defence += amount
        elif condition.op == Op.DURING and condition.detail == Phase.CYLON:
            habits.cylon += amount


@jit
def _read_habits(rules: Rules, face: Face, habits: Habits) -> None:
    habits.known, habits.passive = True, face.tags & Tag.VISION != 0
    for index in range(face.first_ability, face.end_ability):
        ability = rules.abilities[index]
        step = rules.code[ability.steps]
        source = rules.queries[step.subject].source
        if ability.hook == Hook.STATIC_POWER:
            _note_own_power(rules, habits, index)
        elif ability.hook == Hook.ON_FLIPPED and step.op == Op.ADJUST and not ability.optional:
            habits.luck += step.amount.factor if rules.queries[ability.subject].present == 0 else 0
        elif ability.hook == Hook.ON_CHALLENGES and step.op == Op.DELAY and not ability.optional:
            last = rules.code[rules.abilities[step.detail].steps]
            if (last.op == Op.SACRIFICE or last.op == Op.DEFEAT) and rules.queries[last.subject].source == Source.SELF:
                habits.doomed = True
        if step.op == Op.GRANT and step.detail == Tag.NO_DECLARE_CHALLENGE and source == Source.SELF:
            habits.passive = True
        if source == Source.HOST and _is_harmful(step):
            habits.harms_host = True
        if ability.costs < ability.steps and rules.queries[rules.code[ability.costs].subject].source == Source.HOST:
            habits.uses_host = True


@jit
def habits_of(state: State, rules: Rules, notes: Notes, card: int) -> Habits:
    habits = notes.habits[state.cards[card].face]
    if not habits.known:
        _read_habits(rules, rules.faces[state.cards[card].face], habits)
    return habits


@jit
def _step_worth(rules: Rules, weights: Weights, instruction: Instruction, is_own: bool) -> float:
    query, amount = rules.queries[instruction.subject], instruction.amount
    if instruction.op == Op.MOVE and instruction.detail == Destination.DECK and query.zone == Zone.DISCARD_PILE:
        return weights.text[Op.SHUFFLE]
    worth = weights.text[instruction.op] * max(1, abs(amount.factor))
    if amount.measure != Measure.ONE or (query.source == Source.ZONE and query.side == Side.MINE):
        worth *= weights.sweep
    return -weights.text_cost * worth if is_own and _is_harmful(instruction) else worth


@jit
def _ability_worth(rules: Rules, weights: Weights, index: int) -> float:
    """The usual value of an ability. Delayed text is judged by its first step."""
    ability = rules.abilities[index]
    address, worth, own_registers, is_shared = ability.targets, 0.0, 0, False
    while rules.code[address].op != Op.END:
        instruction = rules.code[address]
        address += 1
        if instruction.op == Op.DELAY:
            worth += weights.text[Op.DELAY]
            instruction = rules.code[rules.abilities[instruction.detail].steps]
        query = rules.queries[instruction.subject]
        is_own = query.side == Side.MINE or query.source == Source.SELF or query.source == Source.YOU
        is_own = is_own or (query.source == Source.REGISTER and has(own_registers, query.register))
        if instruction.op == Op.BEGIN_AS:
            is_shared = True
        elif instruction.op <= Op.SOME and is_own:
            own_registers |= bit(instruction.register)
        elif instruction.op >= Op.COMMIT:
            worth += _step_worth(rules, weights, instruction, address <= ability.steps or (is_own and not is_shared))
    if ability.optional or ability.hook <= Hook.ACT:
        worth = max(LEAST_WORTH, worth)
    return worth * (1.0 + weights.timing[ability.hook])


@jit
def _body_worth(weights: Weights, face: Face, habits: Habits) -> float:
    worth = weights.body + (weights.power + weights.power_squared * face.power) * face.power
    worth += weights.threat * face.threat + (weights.ship if face.tags & Tag.SHIP else 0.0)
    worth += weights.scramble if face.tags & Tag.SCRAMBLE else 0.0
    worth += weights.sniper if face.tags & Tag.SNIPER else 0.0
    worth += weights.strafe if face.tags & Tag.STRAFE else 0.0
    worth += weights.manipulate if face.tags & Tag.MANIPULATE else 0.0
    worth += weights.vulnerable if face.tags & Tag.VULNERABLE else 0.0
    return worth * (1.0 - weights.passive) if habits.passive else worth


@jit
def _appraise(rules: Rules, weights: Weights, face: Face, habits: Habits) -> float:
    worth = _body_worth(weights, face, habits) if face.tags & Tag.UNIT else 0.0
    for index in range(face.first_ability, face.end_ability):
        worth += _ability_worth(rules, weights, index)
    return max(LEAST_WORTH, worth)


@jit
def card_worth(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The usual value of a unit in play, or of an event's or mission's effect. The card must not be hidden."""
    face = state.cards[card].face
    if not has(notes.appraised.seats[face], notes.seat):
        notes.appraised.seats[face] |= bit(notes.seat)
        habits = habits_of(state, rules, notes, card)
        notes.worths[notes.seat][face] = _appraise(rules, weights, rules.faces[face], habits)
    return notes.worths[notes.seat][face]


@jit
def unit_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """The value of a unit together with the cards under it."""
    covered = state.cards[unit].beneath if state.cards[unit].zone == Zone.PLAY else 0
    return card_worth(state, rules, weights, notes, unit) + weights.covered * covered
