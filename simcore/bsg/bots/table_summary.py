"""Summarises the table once a decision: each player's weight and alert units, and how near a Cylon attack is."""

from ...jit.primitives import bit, clear, copy_into, has, is_same, jit, members, size
from ...jit.sets import contains, each, each_of, include
from ..challenge import threat_reward
from ..cylon import fleet_defense, threat_level
from ..effects.code import Hook, TextGroup
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import marker_of, next_player, owner_of, power_of, tagged
from ..terms import Phase, Tag, Zone
from .card_value import decay, profile_of, unit_value
from .notes import KEPT_UTILITIES, KINDS, Notes, SeatSummary
from .odds import deck_notes, usual_chance
from .weights import Weights

CANNOT_CHALLENGE = Tag.VISION | Tag.NO_DECLARE_CHALLENGE
CANNOT_DEFEND = Tag.VISION | Tag.NO_DEFEND
FIGHTING = Tag.CHALLENGING | Tag.DEFENDING
MAX_EDGE = 2
MIN_INTEREST = 0.2


@jit
def kind_tag(kind: int) -> int:
    return Tag.SHIP if kind else Tag.PERSONNEL


@jit
def _utility(rules: Rules, weights: Weights, influence: int) -> float:
    goal = rules.winning_influence
    held = max(0, min(influence, goal))
    value = held - weights.danger / (held + 1) + weights.ambition / (goal - held + 1)
    if held == goal:
        return value + weights.decisive
    return value - weights.decisive if held == 0 else value


@jit
def take_seat(rules: Rules, weights: Weights, notes: Notes, seat: int) -> None:
    """Think for this seat from now on. What was worked out for it in earlier games stands if its weights do."""
    notes.seat, tastes = seat, notes.tastes[seat]
    if has(notes.tasted, seat):
        return
    notes.tasted |= bit(seat)
    if not (tastes.is_known and is_same(tastes.weights, weights)):
        clear(tastes)
        copy_into(tastes.weights, weights)
        tastes.is_known = True
        for influence in range(KEPT_UTILITIES):
            tastes.utilities[influence] = _utility(rules, weights, influence)


@jit
def influence_value(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, change: int) -> float:
    """What a change of influence is worth to the player who gains or loses it."""
    if tagged(state, marker_of(seat), Tag.NO_INFLUENCE_GAIN if change > 0 else Tag.NO_INFLUENCE_LOSS):
        return 0.0
    before, after = max(0, state.players[seat].influence), max(0, state.players[seat].influence + change)
    if max(before, after) >= KEPT_UTILITIES:
        return _utility(rules, weights, after) - _utility(rules, weights, before)
    return notes.tastes[notes.seat].utilities[after] - notes.tastes[notes.seat].utilities[before]


@jit
def _count_units(state: State, summary: SeatSummary, seat: int) -> None:
    is_banned = tagged(state, marker_of(seat), Tag.NO_DECLARE_CHALLENGE)
    for card in each_of(state.zones[Zone.PLAY], seat):
        tags, power = state.cards[card].tags, power_of(state, card)
        if tags & (Tag.ALERT | Tag.EXHAUSTED | Tag.RESOLVED | FIGHTING) != Tag.ALERT:
            continue
        summary.gainers += tags & (Tag.MISSION | Tag.MANIPULATE) != 0
        if not tags & Tag.UNIT:
            continue
        if not tags & CANNOT_CHALLENGE and not is_banned:
            kind = int(tags & Tag.SHIP != 0)
            summary.best_attack[kind] = max(summary.best_attack[kind], power)
            summary.total_attack[kind] += power
            summary.challengers += 1
            if summary.best_challenger == NO_CARD or power > power_of(state, summary.best_challenger):
                summary.best_challenger = card
        for kind in range(KINDS):
            if not tags & CANNOT_DEFEND and tags & (kind_tag(kind) | Tag.SCRAMBLE):
                summary.defenders[kind] += 1
                summary.best_defence[kind] = max(summary.best_defence[kind], power)


@jit
def _set_stakes(state: State, weights: Weights, notes: Notes) -> None:
    opponents, total = state.live & ~bit(notes.seat), 0
    for seat in members(opponents):
        total += state.players[seat].influence
    count = max(1, size(opponents))
    share = weights.rivalry / (1.0 + max(0.0, weights.crowd) * (count - 1))
    for seat in members(opponents):
        interest = 1.0 + weights.leader * (state.players[seat].influence - total / count)
        notes.players[seat].stake = -share * max(MIN_INTEREST, interest)
    notes.players[notes.seat].stake = 1.0


@jit
def _summarise_threat(state: State, rules: Rules, notes: Notes) -> None:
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
def summarise_table(state: State, rules: Rules, weights: Weights, notes: Notes) -> None:
    clear(notes.valued)
    notes.has_attack_value, notes.stage = False, 0
    for seat in range(state.player_count):
        clear(notes.players[seat])
        deck_notes(state, rules, notes, seat)
        _count_units(state, notes.players[seat], seat)
    if has(state.hooks, Hook.ON_FLIPPED):
        for card in each(state.active[TextGroup.TRIGGERED]):
            notes.players[owner_of(card)].mystic_bonus += profile_of(state, rules, notes, card).mystic_bonus
    _set_stakes(state, weights, notes)
    _summarise_threat(state, rules, notes)
    if state.challenge.under_way and not state.challenge.over and not state.challenge.broken:
        for depth in range(state.depth):
            if Step.STRAFE <= state.pending[depth].step <= Step.CLEAR_CHALLENGE:
                notes.stage = state.pending[depth].step
    notes.fighting, notes.is_delayed = 0 < notes.stage <= Step.EFFECT_ROUND, False


@jit
def attack_chance(weights: Weights, gap: int) -> float:
    return decay(weights.near_attack, max(0, gap))


@jit
def cylon_fight_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """What a unit would gain its player by challenging the likely threat, compared with a pass."""
    seat, profile = owner_of(unit), profile_of(state, rules, notes, unit)
    power = power_of(state, unit) + profile.attack + (profile.cylon if state.phase != Phase.CYLON else 0)
    chance = usual_chance(
        notes, seat, next_player(state, seat), power + notes.players[seat].mystic_bonus - notes.threat_power
    )
    prize = influence_value(state, rules, weights, notes, seat, threat_reward(state, rules))
    prize -= influence_value(state, rules, weights, notes, seat, -rules.cylon_pass_loss)
    risk = 1.0 if profile.is_one_shot else 1.0 - chance
    return max(0.0, chance * prize - risk * weights.threat_risk * unit_value(state, rules, weights, notes, unit))


@jit
def attack_value(state: State, rules: Rules, weights: Weights, notes: Notes) -> float:
    """What a Cylon attack this turn is worth to the bot."""
    if not notes.has_attack_value:
        notes.has_attack_value, notes.attack_value = True, 0.0
        for seat in members(state.live):
            summary = notes.players[seat]
            value = influence_value(state, rules, weights, notes, seat, -rules.cylon_pass_loss)
            if summary.best_challenger != NO_CARD:
                value += cylon_fight_value(state, rules, weights, notes, summary.best_challenger)
            notes.attack_value += weights.attack * summary.stake * value
    return notes.attack_value


@jit
def threat_level_value(state: State, rules: Rules, weights: Weights, notes: Notes, change: int) -> float:
    """What a change of the threat level is worth to the bot."""
    likelier = attack_chance(weights, notes.threat_gap - change) - attack_chance(weights, notes.threat_gap)
    if likelier == 0.0 or state.phase != Phase.EXECUTION:
        return 0.0
    return likelier * attack_value(state, rules, weights, notes)


@jit
def _best_attack_value(state: State, weights: Weights, notes: Notes, unit: int) -> float:
    best, power, kind = 0.0, power_of(state, unit), int(tagged(state, unit, Tag.SHIP))
    for seat in members(state.live & ~bit(owner_of(unit))):
        summary = notes.players[seat]
        if summary.defenders[kind] == 0:
            best = max(best, weights.strike * power)
        else:
            best = max(best, weights.contest * (power - summary.best_defence[kind] + 1))
    return best


@jit
def guard_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, kind: int) -> float:
    """What a unit is worth to its player as a defender against one type of challenge."""
    seat, total, best = owner_of(unit), 0, 0
    for other in members(state.live & ~bit(seat)):
        total = max(total, notes.players[other].total_attack[kind])
        best = max(best, notes.players[other].best_attack[kind])
    if total == 0:
        return 0.0
    edge = max(-MAX_EDGE, min(power_of(state, unit) - best, MAX_EDGE))
    share = max(0.0, weights.guard + weights.guard_edge * edge) / max(1, notes.players[seat].defenders[kind])
    return -share * influence_value(state, rules, weights, notes, seat, -total)


@jit
def _value_alert_unit(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> None:
    tags, seat, strike, holding = state.cards[unit].tags, owner_of(unit), 0.0, 0.0
    if not tags & CANNOT_CHALLENGE and not tagged(state, marker_of(seat), Tag.NO_DECLARE_CHALLENGE):
        share = min(1.0, weights.cylon_share / max(1, notes.players[seat].challengers))
        share *= weights.cylon_duty * attack_chance(weights, notes.threat_gap)
        holding = share * cylon_fight_value(state, rules, weights, notes, unit)
        if state.phase == Phase.EXECUTION:
            strike = _best_attack_value(state, weights, notes, unit)
    if state.phase == Phase.EXECUTION:
        holding += weights.alert + (
            weights.ability if has(rules.faces[state.cards[unit].face].hooks, Hook.ACT) else 0.0
        )
        for kind in range(KINDS):
            if not tags & CANNOT_DEFEND and tags & (kind_tag(kind) | Tag.SCRAMBLE):
                holding += guard_value(state, rules, weights, notes, unit, kind)
    include(notes.valued, unit)
    notes.attack_values[unit], notes.holding_values[unit] = strike, max(0.0, holding)


@jit
def holding_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """What a unit's player gives up by challenging with it: a defender, its ability, and a fighter against Cylons."""
    if not contains(notes.valued, unit):
        _value_alert_unit(state, rules, weights, notes, unit)
    return notes.holding_values[unit]


@jit
def alert_value(state: State, rules: Rules, weights: Weights, notes: Notes, unit: int) -> float:
    """What it is worth to a unit's player that it is alert and face up for the rest of the turn."""
    holding = holding_value(state, rules, weights, notes, unit)
    return max(holding, notes.attack_values[unit])
