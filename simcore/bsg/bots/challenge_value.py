"""What a challenge is worth: one that might be declared, and the one under way.

A result is a pair: what it is worth to the challenging player, and to the challenged one.
"""

from ...jit.primitives import bit, jit, members
from ...jit.sets import each_of
from ..challenge import can_defend, threat_reward
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import next_player, owner_of, power_of, tagged
from ..terms import NO_SEAT, Tag, Zone
from .card_value import profile_of, unit_value
from .notes import KINDS, Notes
from .odds import win_chance
from .table_summary import alert_value, influence_value, kind_tag
from .weights import Weights

UNBOUNDED = 1e9


@jit
def _undefended(
    state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, rival: int, power: int, tags: int
) -> tuple[float, float]:
    """The result of an undefended challenge (G10.5, G15.4)."""
    loss = influence_value(state, rules, weights, notes, rival, -max(0, power))
    if tags & Tag.MANIPULATE:
        gain = influence_value(state, rules, weights, notes, seat, max(0, power))
        if gain > -loss * weights.rivalry or (gain > 0 and state.live != bit(seat) | bit(rival)):
            return gain, 0.0
    return 0.0, loss


@jit
def _defended(
    state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, defender: int, lead: int
) -> tuple[float, float]:
    seat, rival = owner_of(unit), owner_of(defender)
    chance = win_chance(
        state, rules, notes, seat, rival, lead + notes.players[seat].mystic_bonus - notes.players[rival].mystic_bonus
    )
    risk = 0.0 if profile_of(state, rules, notes, unit).is_one_shot else weights.risk * (1.0 - chance)
    own = -risk * unit_value(state, rules, weights, notes, unit)
    return own, -chance * unit_value(state, rules, weights, notes, defender)


@jit
def _defence(
    state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, power: int, defender: int
) -> tuple[float, float]:
    """The result of a challenge if this unit, which has yet to be named, defends."""
    lead = power - power_of(state, defender) - profile_of(state, rules, notes, defender).defence
    own, other = _defended(state, rules, weights, notes, unit, defender, lead)
    return own, other + weights.defend - weights.tired * alert_value(state, rules, weights, notes, defender)


@jit
def _to_bot(notes: Notes, seat: int, rival: int, result: tuple[float, float]) -> float:
    return notes.players[seat].stake * result[0] + notes.players[rival].stake * result[1]


@jit
def undefended_value(state: State, rules: Rules, weights: Weights, notes: Notes, change: int) -> float:
    """The value to the bot of the challenge under way, if it is undefended and the challenger's power changes."""
    unit, seat, rival = state.challenge.challenger, state.challenge.seat, state.challenge.challenged
    power, tags = state.cards[unit].power + change, state.cards[unit].tags
    return _to_bot(notes, seat, rival, _undefended(state, rules, weights, notes, seat, rival, power, tags))


@jit
def defence_value(state: State, rules: Rules, weights: Weights, notes: Notes, defender: int) -> float:
    """The value to the bot of the challenge under way, if this unit is named to defend."""
    unit = state.challenge.challenger
    result = _defence(state, rules, weights, notes, unit, power_of(state, unit), defender)
    return _to_bot(notes, owner_of(unit), owner_of(defender), result)


@jit
def typed_challenge_value(
    state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, rival: int, power: int, tags: int
) -> float:
    """The value to the bot of a challenge that gets the best answer. `tags` are the unit's, with the type chosen."""
    seat, kind = owner_of(unit), tags & (Tag.PERSONNEL | Tag.SHIP)
    unopposed = _undefended(state, rules, weights, notes, seat, rival, power, tags)
    side = -1.0 if tags & Tag.SNIPER else 1.0
    best, answer = -UNBOUNDED, unopposed
    for defender in each_of(state.zones[Zone.PLAY], rival):
        if can_defend(state, defender, unit, kind):
            result = _defence(state, rules, weights, notes, unit, power, defender)
            appeal = side * (result[1] - weights.rivalry * result[0])
            if appeal > best:
                best, answer = appeal, result
    if answer[1] - weights.rivalry * answer[0] < unopposed[1] - weights.rivalry * unopposed[0]:
        answer = unopposed
    value = _to_bot(notes, seat, rival, answer)
    return value + weights.hope * (_to_bot(notes, seat, rival, unopposed) - value)


@jit
def challenge_value(
    state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, rival: int, tags: int
) -> float:
    """The value of a challenge that one of the bot's own units, with these tags, might declare."""
    profile = profile_of(state, rules, notes, unit)
    power, best = power_of(state, unit) + profile.attack, -UNBOUNDED
    for kind in range(KINDS):
        if tags & (kind_tag(kind) | Tag.STRAFE):
            typed = tags & ~(Tag.PERSONNEL | Tag.SHIP) | kind_tag(kind)
            best = max(best, typed_challenge_value(state, rules, weights, notes, unit, rival, power, typed))
    return best - unit_value(state, rules, weights, notes, unit) if profile.is_one_shot else best


@jit
def best_challenge_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, tags: int) -> float:
    """The value of the best challenge that one of the bot's units could declare, or 0 if none is worth it."""
    best = 0.0
    for rival in members(state.live & ~bit(notes.seat)):
        best = max(best, challenge_value(state, rules, weights, notes, unit, rival, tags))
    return best


@jit
def threat_fight_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, lead: int) -> float:
    """The value to a unit's player of challenging a threat with this lead in power (G12.9 to G12.11)."""
    seat = owner_of(unit)
    chance = win_chance(state, rules, notes, seat, next_player(state, seat), lead + notes.players[seat].mystic_bonus)
    loss = weights.threat_risk * unit_value(state, rules, weights, notes, unit)
    setback = influence_value(state, rules, weights, notes, seat, -rules.cylon_pass_loss)
    prize = influence_value(state, rules, weights, notes, seat, threat_reward(state, rules))
    if profile_of(state, rules, notes, unit).is_one_shot:
        prize -= loss
    return chance * prize + (1.0 - chance) * (setback - loss)


@jit
def challenger_chance(state: State, rules: Rules, notes: Notes) -> float:
    """The chance that the challenger beats the defender in the challenge under way."""
    challenge = state.challenge
    rival = next_player(state, challenge.seat) if challenge.challenged == NO_SEAT else challenge.challenged
    lead = power_of(state, challenge.challenger) - power_of(state, challenge.defender)
    return win_chance(state, rules, notes, challenge.seat, rival, lead)


@jit
def fight_value(state: State, rules: Rules, weights: Weights, notes: Notes, attack: int, defence: int) -> float:
    """The value to the bot of the challenge under way, with these changes to the power of its two sides."""
    if not notes.fighting:
        return 0.0
    challenge = state.challenge
    unit, defender = challenge.challenger, challenge.defender
    power = max(0, state.cards[unit].power + attack)
    if defender == NO_CARD:
        if notes.stage == Step.EFFECT_ROUND:
            return undefended_value(state, rules, weights, notes, attack)
        tags = state.cards[unit].tags & ~(Tag.PERSONNEL | Tag.SHIP) | challenge.kind
        return typed_challenge_value(state, rules, weights, notes, unit, challenge.challenged, power, tags)
    lead = power - max(0, state.cards[defender].power + defence)
    if challenge.challenged == NO_SEAT:
        return notes.players[challenge.seat].stake * threat_fight_value(state, rules, weights, notes, unit, lead)
    result = _defended(state, rules, weights, notes, unit, defender, lead)
    return _to_bot(notes, challenge.seat, challenge.challenged, result)


@jit
def swing_value(state: State, rules: Rules, weights: Weights, notes: Notes, fighter: int, change: int) -> float:
    """The value to the bot of a change to the total of one side of the challenge under way."""
    attack, defence = (change, 0) if tagged(state, fighter, Tag.CHALLENGING) else (0, change)
    before = fight_value(state, rules, weights, notes, 0, 0)
    return fight_value(state, rules, weights, notes, attack, defence) - before
