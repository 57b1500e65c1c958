"""Summarises the table once a decision: each player's weight and alert units, and how near a Cylon attack is."""

from ...jit.primitives import bit, clear, has, jit, members, size
from ...jit.sets import contains, each, each_of, include
from ..challenge import threat_reward
from ..cylon import fleet_defense, threat_level
from ..effects.code import Hook
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import marker_of, next_player, owner_of, power_of, tagged
from ..terms import Phase, Tag, Zone
from .appraisal import fade, habits_of, unit_worth
from .notes import KINDS, Force, Notes
from .odds import deck_notes, usual_chance
from .weights import Weights

CANNOT_CHALLENGE = Tag.VISION | Tag.NO_DECLARE_CHALLENGE
CANNOT_DEFEND = Tag.VISION | Tag.NO_DEFEND
FIGHTING = Tag.CHALLENGING | Tag.DEFENDING
WIDEST_EDGE = 2
LEAST_INTEREST = 0.2


@jit
def kind_tag(kind: int) -> int:
    return Tag.SHIP if kind else Tag.PERSONNEL


@jit
def _standing(rules: Rules, weights: Weights, influence: int) -> float:
    goal = rules.winning_influence
    held = max(0, min(influence, goal))
    worth = held - weights.danger / (held + 1) + weights.ambition / (goal - held + 1)
    if held == goal:
        return worth + weights.decisive
    return worth - weights.decisive if held == 0 else worth


@jit
def influence_worth(state: State, rules: Rules, weights: Weights, seat: int, change: int) -> float:
    """What a change of influence is worth to the player who gains or loses it."""
    if tagged(state, marker_of(seat), Tag.NO_INFLUENCE_GAIN if change > 0 else Tag.NO_INFLUENCE_LOSS):
        return 0.0
    influence = state.players[seat].influence
    return _standing(rules, weights, influence + change) - _standing(rules, weights, influence)


@jit
def _muster(state: State, force: Force, seat: int) -> None:
    is_banned = tagged(state, marker_of(seat), Tag.NO_DECLARE_CHALLENGE)
    for card in each_of(state.zones[Zone.PLAY], seat):
        tags, power = state.cards[card].tags, power_of(state, card)
        if tags & (Tag.ALERT | Tag.EXHAUSTED | Tag.RESOLVED | FIGHTING) != Tag.ALERT:
            continue
        force.gainers += tags & (Tag.MISSION | Tag.MANIPULATE) != 0
        if not tags & Tag.UNIT:
            continue
        if not tags & CANNOT_CHALLENGE and not is_banned:
            kind = int(tags & Tag.SHIP != 0)
            force.best_attack[kind] = max(force.best_attack[kind], power)
            force.total_attack[kind] += power
            force.fighters += 1
            if force.best_fighter == NO_CARD or power > power_of(state, force.best_fighter):
                force.best_fighter = card
        for kind in range(KINDS):
            if not tags & CANNOT_DEFEND and tags & (kind_tag(kind) | Tag.SCRAMBLE):
                force.guards[kind] += 1
                force.best_guard[kind] = max(force.best_guard[kind], power)


@jit
def _set_stakes(state: State, weights: Weights, notes: Notes) -> None:
    opponents, total = state.live & ~bit(notes.seat), 0
    for seat in members(opponents):
        total += state.players[seat].influence
    count = max(1, size(opponents))
    share = weights.rivalry / (1.0 + max(0.0, weights.crowd) * (count - 1))
    for seat in members(opponents):
        interest = 1.0 + weights.leader * (state.players[seat].influence - total / count)
        notes.forces[seat].stake = -share * max(LEAST_INTEREST, interest)
    notes.forces[notes.seat].stake = 1.0


@jit
def _watch_cylons(state: State, rules: Rules, notes: Notes) -> None:
    if state.phase == Phase.CYLON:
        weakest = 0
        for threat in each(state.zones[Zone.THREAT]):
            weakest = power_of(state, threat) if weakest == 0 else min(weakest, power_of(state, threat))
        notes.threat_gap, notes.threat_power = 0, weakest
        return
    total = 0.0
    for seat in members(state.live):
        total += notes.decks[seat].mean_threat
    notes.threat_power = round(total / size(state.live))
    notes.threat_gap = fleet_defense(state) - threat_level(state, rules) + int(not rules.attack_on_equal)


@jit
def survey_table(state: State, rules: Rules, weights: Weights, notes: Notes) -> None:
    clear(notes.weighed)
    notes.has_attack_worth, notes.stage = False, 0
    for seat in range(state.player_count):
        clear(notes.forces[seat])
        deck_notes(state, rules, notes, seat)
        _muster(state, notes.forces[seat], seat)
    if has(state.hooks, Hook.ON_FLIPPED):
        for card in each(state.active):
            notes.forces[owner_of(card)].luck += habits_of(state, rules, notes, card).luck
    _set_stakes(state, weights, notes)
    _watch_cylons(state, rules, notes)
    if state.challenge.under_way and not state.challenge.over and not state.challenge.broken:
        for depth in range(state.depth):
            if Step.STRAFE <= state.pending[depth].step <= Step.CLEAR_CHALLENGE:
                notes.stage = state.pending[depth].step
    notes.fighting, notes.ahead = 0 < notes.stage <= Step.EFFECT_ROUND, False


@jit
def attack_chance(weights: Weights, gap: int) -> float:
    return fade(weights.near_attack, max(0, gap))


@jit
def hunt_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """What a unit would gain its player by challenging the likely threat, compared with a pass."""
    seat, habits = owner_of(unit), habits_of(state, rules, notes, unit)
    power = power_of(state, unit) + habits.attack + (habits.cylon if state.phase != Phase.CYLON else 0)
    chance = usual_chance(notes, seat, next_player(state, seat), power + notes.forces[seat].luck - notes.threat_power)
    prize = influence_worth(state, rules, weights, seat, threat_reward(state, rules))
    prize -= influence_worth(state, rules, weights, seat, -rules.cylon_pass_loss)
    risk = 1.0 if habits.doomed else 1.0 - chance
    return max(0.0, chance * prize - risk * weights.threat_risk * unit_worth(state, rules, weights, notes, unit))


@jit
def attack_worth(state: State, rules: Rules, weights: Weights, notes: Notes) -> float:
    """What a Cylon attack this turn is worth to the bot."""
    if not notes.has_attack_worth:
        notes.has_attack_worth, notes.attack_worth = True, 0.0
        for seat in members(state.live):
            force = notes.forces[seat]
            worth = influence_worth(state, rules, weights, seat, -rules.cylon_pass_loss)
            if force.best_fighter != NO_CARD:
                worth += hunt_worth(state, rules, weights, notes, force.best_fighter)
            notes.attack_worth += weights.attack * force.stake * worth
    return notes.attack_worth


@jit
def threat_worth(state: State, rules: Rules, weights: Weights, notes: Notes, change: int) -> float:
    """What a change of the threat level is worth to the bot."""
    likelier = attack_chance(weights, notes.threat_gap - change) - attack_chance(weights, notes.threat_gap)
    if likelier == 0.0 or state.phase != Phase.EXECUTION:
        return 0.0
    return likelier * attack_worth(state, rules, weights, notes)


@jit
def _strike_worth(state: State, weights: Weights, notes: Notes, unit: int) -> float:
    best, power, kind = 0.0, power_of(state, unit), int(tagged(state, unit, Tag.SHIP))
    for seat in members(state.live & ~bit(owner_of(unit))):
        force = notes.forces[seat]
        if force.guards[kind] == 0:
            best = max(best, weights.strike * power)
        else:
            best = max(best, weights.contest * (power - force.best_guard[kind] + 1))
    return best


@jit
def guard_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, kind: int) -> float:
    """What a unit is worth to its player as a defender against one type of challenge."""
    seat, total, best = owner_of(unit), 0, 0
    for other in members(state.live & ~bit(seat)):
        total = max(total, notes.forces[other].total_attack[kind])
        best = max(best, notes.forces[other].best_attack[kind])
    if total == 0:
        return 0.0
    edge = max(-WIDEST_EDGE, min(power_of(state, unit) - best, WIDEST_EDGE))
    share = max(0.0, weights.guard + weights.guard_edge * edge) / max(1, notes.forces[seat].guards[kind])
    return -share * influence_worth(state, rules, weights, seat, -total)


@jit
def _weigh(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> None:
    tags, seat, strike, duty = state.cards[unit].tags, owner_of(unit), 0.0, 0.0
    if not tags & CANNOT_CHALLENGE and not tagged(state, marker_of(seat), Tag.NO_DECLARE_CHALLENGE):
        share = min(1.0, weights.cylon_share / max(1, notes.forces[seat].fighters))
        share *= weights.cylon_duty * attack_chance(weights, notes.threat_gap)
        duty = share * hunt_worth(state, rules, weights, notes, unit)
        if state.phase == Phase.EXECUTION:
            strike = _strike_worth(state, weights, notes, unit)
    if state.phase == Phase.EXECUTION:
        duty += weights.alert + (weights.ability if has(rules.faces[state.cards[unit].face].hooks, Hook.ACT) else 0.0)
        for kind in range(KINDS):
            if not tags & CANNOT_DEFEND and tags & (kind_tag(kind) | Tag.SCRAMBLE):
                duty += guard_worth(state, rules, weights, notes, unit, kind)
    include(notes.weighed, unit)
    notes.strikes[unit], notes.duties[unit] = strike, max(0.0, duty)


@jit
def duty_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """What a unit's player gives up by challenging with it: a defender, its ability, and a fighter against Cylons."""
    if not contains(notes.weighed, unit):
        _weigh(state, rules, weights, notes, unit)
    return notes.duties[unit]


@jit
def alert_worth(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """What it is worth to a unit's player that it is alert and face up for the rest of the turn."""
    duty = duty_worth(state, rules, weights, notes, unit)
    return max(duty, notes.strikes[unit])
