"""Works out each card's tags and power from its face and the effects in force (G14.1, G14.7)."""

from ...jit.primitives import bit, has, jit, lowest, members
from ...jit.sets import each
from ..limits import MAX_COMPUTED
from ..pending import probe_of, stop
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from ..table import base_of, marker_of, note_text
from ..terms import AREAS, STATUS, UNIT_KEYWORDS, History, Result, Tag, Zone
from .code import EVERYTHING, Ability, Hook, Instruction, Op, TextGroup
from .lasting import is_stripped_since
from .queries import amount_of, conditions_hold, gather


@jit
def takes_effects(state: State, card: int) -> bool:
    zone = state.cards[card].zone
    return zone == Zone.PLAY or zone == Zone.THREAT or zone == Zone.PLAYER


@jit
def change_of(state: State, rules: Rules, scope: Scope, instruction: Instruction) -> int:
    """The amount of an operation that lasts: for a grant or a strip, the place of the tag's bit."""
    if instruction.op == Op.GRANT or instruction.op == Op.STRIP:
        return lowest(instruction.detail)
    return amount_of(state, rules, scope, instruction.amount)


@jit
def _modify(state: State, card: int, op: int, amount: int) -> None:
    changed = state.cards[card]
    if op == Op.POWER:
        changed.power += amount
    elif op == Op.GRANT:
        changed.tags |= bit(amount)
    elif op == Op.STRIP:
        changed.tags &= ~bit(amount)
    elif op == Op.THREAT_VALUE:
        changed.threat += amount
    elif op == Op.FLEET_DEFENSE:
        state.fleet_bonus += amount
    if max(abs(amount), abs(changed.power), abs(changed.threat), abs(state.fleet_bonus)) > MAX_COMPUTED:
        stop(state, Result.FAULT)


@jit
def _apply_static(state: State, rules: Rules, scope: Scope, ability: Ability) -> None:
    state.watched_tags |= ability.read_tags
    state.watched_zones |= ability.read_zones
    if not conditions_hold(state, rules, scope, ability.conditions, ability.needs):
        return
    instruction = rules.code[ability.steps]
    if gather(state, rules, scope, instruction.subject, state.found) == 0:
        return
    state.cards[scope.origin].history |= History.USED
    amount = change_of(state, rules, scope, instruction)
    for card in each(state.found):
        if instruction.op == Op.CHALLENGE_TOLL:
            state.players[scope.you].toll += amount
        elif instruction.op == Op.GRANT and is_stripped_since(state, scope.origin, card, amount):
            continue
        elif takes_effects(state, card):
            _modify(state, card, instruction.op, amount)


@jit
def _hooks_in_force(tags: int, hooks: int) -> int:
    return hooks * ((tags & Tag.EXHAUSTED == 0) & (tags & (Tag.UNIT | Tag.BASE | Tag.RESOLVED) != 0))


@jit
def _reset_to_printed(state: State, rules: Rules) -> None:
    state.hooks, state.fleet_bonus = state.hand_hooks, 0
    state.watched_tags = state.watched_zones = 0
    for card in each(state.zones[Zone.PLAY]):
        reset = state.cards[card]
        face, status = rules.faces[reset.face], reset.tags & STATUS
        if status & Tag.LINKED:  # G15.9: it moves with its unit
            status = status & ~AREAS | state.cards[reset.attached].tags & AREAS
            state.watched_tags |= AREAS
        reset.tags, reset.power, reset.threat = status | face.tags, face.power, face.threat
        if status & Tag.EXHAUSTED:  # G3.6: its printed keywords are text
            reset.tags &= ~UNIT_KEYWORDS
        if face.hooks:
            note_text(state, card, _hooks_in_force(reset.tags, face.hooks))
    for seat in members(state.live):
        player = state.players[seat]
        state.cards[marker_of(seat)].tags = player.toll = 0
        note_text(state, base_of(seat), _hooks_in_force(state.cards[base_of(seat)].tags, player.base_hooks))
        threat = state.cards[player.threat]
        if threat.zone == Zone.THREAT:  # G12.4
            face = rules.faces[threat.face]
            threat.tags = threat.tags & STATUS | face.tags & Tag.CYLON
            threat.power = threat.threat = face.threat
    for row in members(state.delayed_rows):
        state.hooks |= bit(rules.abilities[state.delayed[row].scope.ability].hook)


@jit
def refresh(state: State, rules: Rules) -> None:
    """Work out every card again. Continuous text goes in three layers: traits, then power, then bans."""
    state.stale = False
    _reset_to_printed(state, rules)
    for index in range(state.lasting_count):
        change = state.lasting[index]
        if change.card != NO_CARD and (change.op == Op.FLEET_DEFENSE or takes_effects(state, change.card)):
            _modify(state, change.card, change.op, change.amount)
    for layer in range(Hook.STATIC_TRAITS, Hook.STATIC_BANS + 1):
        if not has(state.hooks, layer):
            continue
        for card in each(state.active[TextGroup.CONTINUOUS]):
            face = rules.faces[state.cards[card].face]
            if has(face.hooks, layer):
                for index in range(face.first_ability, face.end_ability):
                    if rules.abilities[index].hook == layer:
                        _apply_static(state, rules, probe_of(state, card), rules.abilities[index])
        for row in members(state.delayed_rows):
            scope = state.delayed[row].scope
            if rules.abilities[scope.ability].hook == layer:
                state.watched_zones = EVERYTHING  # Its card may be anywhere.
                _apply_static(state, rules, scope, rules.abilities[scope.ability])
