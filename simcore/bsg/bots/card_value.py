"""A card's usual value, judged from its numbers and its compiled text alone."""

from ...jit.primitives import bit, has, jit
from ..effects.code import Hook, Instruction, Measure, Op, Side, Source
from ..rules import Face, Rules
from ..state import State
from ..terms import Destination, Phase, Tag, Zone
from .notes import CardProfile, Notes
from .weights import Weights

MIN_VALUE = 0.05
BANS = Tag.NO_DECLARE_CHALLENGE | Tag.NO_DEFEND | Tag.NO_INFLUENCE_GAIN | Tag.VISION | Tag.VULNERABLE
HARMFUL_OPS = sum(1 << op for op in (Op.COMMIT, Op.EXHAUST, Op.COMMIT_EXHAUST, Op.DEFEAT, Op.SACRIFICE, Op.LOSE))


@jit
def decay(rate: float, steps: int) -> float:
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
def _note_own_power(rules: Rules, profile: CardProfile, index: int) -> None:
    ability = rules.abilities[index]
    instruction, condition = rules.code[ability.steps], rules.code[ability.conditions]
    query, amount = rules.queries[instruction.subject], instruction.amount.factor
    if instruction.op == Op.FLEET_DEFENSE:
        profile.fleet += amount
    elif instruction.op == Op.POWER and query.source == Source.SELF and query.test_count == 0:
        if query.present & Tag.CHALLENGING:
            profile.attack += amount
        elif query.present & Tag.DEFENDING:
            profile.defence += amount
        elif condition.op == Op.DURING and condition.detail == Phase.CYLON:
            profile.cylon += amount


@jit
def _read_profile(rules: Rules, face: Face, profile: CardProfile) -> None:
    profile.known, profile.passive = True, face.tags & Tag.VISION != 0
    for index in range(face.first_ability, face.end_ability):
        ability = rules.abilities[index]
        step = rules.code[ability.steps]
        source = rules.queries[step.subject].source
        if ability.hook == Hook.STATIC_POWER:
            _note_own_power(rules, profile, index)
        elif ability.hook == Hook.ON_FLIPPED and step.op == Op.ADJUST and not ability.optional:
            profile.mystic_bonus += step.amount.factor if rules.queries[ability.subject].present == 0 else 0
        elif ability.hook == Hook.ON_CHALLENGES and step.op == Op.DELAY and not ability.optional:
            last = rules.code[rules.abilities[step.detail].steps]
            if (last.op == Op.SACRIFICE or last.op == Op.DEFEAT) and rules.queries[last.subject].source == Source.SELF:
                profile.is_one_shot = True
        if step.op == Op.GRANT and step.detail == Tag.NO_DECLARE_CHALLENGE and source == Source.SELF:
            profile.passive = True
        if source == Source.HOST and _is_harmful(step):
            profile.harms_host = True
        if ability.costs < ability.steps and rules.queries[rules.code[ability.costs].subject].source == Source.HOST:
            profile.uses_host = True


@jit
def profile_of(state: State, rules: Rules, notes: Notes, card: int) -> CardProfile:
    profile = notes.profile[state.cards[card].face]
    if not profile.known:
        _read_profile(rules, rules.faces[state.cards[card].face], profile)
    return profile


@jit
def _step_value(rules: Rules, weights: Weights, instruction: Instruction, is_own: bool) -> float:
    query, amount = rules.queries[instruction.subject], instruction.amount
    if instruction.op == Op.MOVE and instruction.detail == Destination.DECK and query.zone == Zone.DISCARD_PILE:
        return weights.text[Op.SHUFFLE]
    value = weights.text[instruction.op] * max(1, abs(amount.factor))
    if amount.measure != Measure.ONE or (query.source == Source.ZONE and query.side == Side.MINE):
        value *= weights.sweep
    return -weights.text_cost * value if is_own and _is_harmful(instruction) else value


@jit
def _ability_value(rules: Rules, weights: Weights, index: int) -> float:
    """The usual value of an ability. Delayed text is judged by its first step."""
    ability = rules.abilities[index]
    address, value, own_registers, is_shared = ability.targets, 0.0, 0, False
    while rules.code[address].op != Op.END:
        instruction = rules.code[address]
        address += 1
        if instruction.op == Op.DELAY:
            value += weights.text[Op.DELAY]
            instruction = rules.code[rules.abilities[instruction.detail].steps]
        query = rules.queries[instruction.subject]
        is_own = query.side == Side.MINE or query.source == Source.SELF or query.source == Source.YOU
        is_own = is_own or (query.source == Source.REGISTER and has(own_registers, query.register))
        if instruction.op == Op.BEGIN_AS:
            is_shared = True
        elif instruction.op <= Op.SOME and is_own:
            own_registers |= bit(instruction.register)
        elif instruction.op >= Op.COMMIT:
            value += _step_value(rules, weights, instruction, address <= ability.steps or (is_own and not is_shared))
    if ability.optional or ability.hook <= Hook.ACT:
        value = max(MIN_VALUE, value)
    return value * (1.0 + weights.timing[ability.hook])


@jit
def _body_value(weights: Weights, face: Face, profile: CardProfile) -> float:
    value = weights.body + (weights.power + weights.power_squared * face.power) * face.power
    value += weights.threat * face.threat + (weights.ship if face.tags & Tag.SHIP else 0.0)
    value += weights.scramble if face.tags & Tag.SCRAMBLE else 0.0
    value += weights.sniper if face.tags & Tag.SNIPER else 0.0
    value += weights.strafe if face.tags & Tag.STRAFE else 0.0
    value += weights.manipulate if face.tags & Tag.MANIPULATE else 0.0
    value += weights.vulnerable if face.tags & Tag.VULNERABLE else 0.0
    return value * (1.0 - weights.passive) if profile.passive else value


@jit
def _face_value(rules: Rules, weights: Weights, face: Face, profile: CardProfile) -> float:
    value = _body_value(weights, face, profile) if face.tags & Tag.UNIT else 0.0
    for index in range(face.first_ability, face.end_ability):
        value += _ability_value(rules, weights, index)
    return max(MIN_VALUE, value)


@jit
def card_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """The usual value of a unit in play, or of an event's or mission's effect. The card must not be hidden."""
    face, values = state.cards[card].face, notes.tastes[notes.seat].values
    if values[face] == 0.0:
        values[face] = _face_value(rules, weights, rules.faces[face], profile_of(state, rules, notes, card))
    return values[face]


@jit
def unit_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """The value of a unit together with the cards under it."""
    covered = state.cards[unit].beneath if state.cards[unit].zone == Zone.PLAY else 0
    return card_value(state, rules, weights, notes, unit) + weights.covered * covered
