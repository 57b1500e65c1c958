"""The Cylon phase (G12)."""

from ..jit.primitives import bit, has, jit, members
from ..jit.sets import count_all, each, each_of, include
from ..model.forward_model import Moves
from .challenge import can_challenge, declare
from .effects.code import NO_ABILITY, Hook
from .effects.lasting import pass_effects
from .effects.queries import conditions_hold
from .influence import lose
from .limits import RECORDED_TURNS
from .moves import Move, allow
from .pending import Step, announce, probe_of, push, start_ability
from .phases import begin_phase
from .rules import Rules
from .state import NO_CARD, State, Task
from .table import base_of, first_in_turn_order, is_first_copy, next_player, tagged
from .terms import EVERYBODY, NO_SEAT, Phase, Tag, Zone
from .zones import relocate, turn_up


@jit
def threat_level(state: State, rules: Rules) -> int:
    """The total Cylon threat of the face-up cards in play (G12.1)."""
    level = 0
    for card in each(state.zones[Zone.PLAY]):
        stays = (
            rules.linked_missions_add_threat
            if tagged(state, card, Tag.LINKED)
            else rules.persistent_missions_add_threat
        )
        level += max(0, state.cards[card].threat) * (
            not tagged(state, card, Tag.EXHAUSTED | Tag.RESOLVED * (not stays))
        )
    return level


@jit
def fleet_defense(state: State) -> int:
    """The total power of the live players' bases, with any bonus from effects (G12.2)."""
    level = 0
    for seat in members(state.live):
        level += state.cards[base_of(seat)].power
    return level + state.fleet_bonus


@jit
def _test_attack(state: State, rules: Rules, task: Task) -> None:
    """If the threat level is high enough the Cylons attack, and each player reveals a threat (G12.3, G12.4)."""
    threat, defense = threat_level(state, rules), fleet_defense(state)
    if state.turn <= RECORDED_TURNS:
        state.stats.threat_level[state.turn - 1], state.stats.fleet_defense[state.turn - 1] = threat, defense
    if threat < defense or (threat == defense and not rules.attack_on_equal):
        task.step = Step.END_CYLON
        return
    state.stats.attacks += 1
    for seat in members(state.live):
        player = state.players[seat]
        player.threat, player.spared = turn_up(state, rules, seat, Zone.THREAT), 0
    announce(state, Hook.ON_THREATS_REVEALED, NO_CARD)
    task.step = Step.RED_TEXT


@jit
def _discard_threat(state: State, rules: Rules, threat: int) -> None:
    pass_effects(state, threat, NO_CARD)
    relocate(state, rules, threat, Zone.DISCARD_PILE)


@jit
def _test_jump(state: State, rules: Rules, task: Task) -> None:
    """The fleet jumps if every threat is a Cylon. Otherwise threats without power are discarded (G12.6, G12.7)."""
    threats = state.zones[Zone.THREAT]
    jumps = count_all(threats) > 0
    for threat in each(threats):
        jumps = jumps and tagged(state, threat, Tag.CYLON)
    task.step, task.seat, task.waiting = Step.JUMP if jumps else Step.FACE_THREATS, state.first, EVERYBODY
    state.stats.jumps += jumps
    if not jumps:
        for threat in each(threats):
            if state.cards[threat].power <= 0:
                _discard_threat(state, rules, threat)


@jit
def _run_red_text(state: State, rules: Rules, task: Task) -> None:
    """Carry out the red text of each threat in turn order (G12.5)."""
    seat = first_in_turn_order(state, task.waiting)
    if seat == NO_SEAT:
        _test_jump(state, rules, task)
        return
    task.waiting &= ~bit(seat)
    threat = state.players[seat].threat
    index = rules.faces[state.cards[threat].face].red_ability
    if state.cards[threat].zone == Zone.THREAT and index != NO_ABILITY:
        red = rules.abilities[index]
        if conditions_hold(state, rules, probe_of(state, threat), red.conditions, red.needs):
            start_ability(state, rules, index, threat, True).spared = state.players[seat].spared


@jit
def _list_jump_losses(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """List the supply cards and assets that the next player could sacrifice to the jump (G12.6)."""
    seat = first_in_turn_order(state, task.waiting)
    if seat == NO_SEAT:
        task.step = Step.END_CYLON
        return
    moves.seat = task.seat = seat
    for card in each_of(state.zones[Zone.SUPPLY], seat):
        if is_first_copy(state, state.zones[Zone.SUPPLY], card):
            allow(moves, Move.SACRIFICE, card, 0)
    for stack in each_of(state.zones[Zone.STACK], seat):
        if stack != base_of(seat) and (rules.jump_takes_supplied_asset or tagged(state, stack, Tag.BARE)):
            allow(moves, Move.SACRIFICE, stack, 0)
    if moves.count == 0:
        task.waiting &= ~bit(seat)


@jit
def _list_threat_challenges(state: State, task: Task, moves: Moves) -> None:
    """List a player's challenges against threats, until none is left or all have passed (G12.8, G12.13)."""
    if task.waiting & state.live == 0 or count_all(state.zones[Zone.THREAT]) == 0:
        task.step = Step.END_CYLON
        return
    if not has(state.live, task.seat):
        task.seat = next_player(state, task.seat)
    moves.seat = task.seat
    for unit in each_of(state.zones[Zone.PLAY], task.seat):
        if can_challenge(state, unit):
            for threat in each(state.zones[Zone.THREAT]):
                allow(moves, Move.CHALLENGE, unit, threat)
    allow(moves, Move.PASS, 0, 0)


@jit
def _end_phase(state: State, rules: Rules, task: Task) -> None:
    """Discard the remaining threats, and go on to an extra Execution phase or the next turn (G12.13, G12.14)."""
    for threat in each(state.zones[Zone.THREAT]):
        _discard_threat(state, rules, threat)
    task.step = Step.BEGIN_EXECUTION if state.extra_phases > 0 else Step.BEGIN_TURN
    state.extra_phases = max(0, state.extra_phases - 1)


@jit
def run_cylon(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    if task.step == Step.BEGIN_CYLON:
        begin_phase(state, rules, task, Phase.CYLON, Step.ATTACK_TEST)
    elif task.step == Step.ATTACK_TEST:
        _test_attack(state, rules, task)
    elif task.step == Step.RED_TEXT:
        _run_red_text(state, rules, task)
    elif task.step == Step.JUMP:
        _list_jump_losses(state, rules, task, moves)
    elif task.step == Step.FACE_THREATS:
        _list_threat_challenges(state, task, moves)
    else:
        _end_phase(state, rules, task)


@jit
def answer_cylon(state: State, rules: Rules, task: Task, kind: int, card: int, threat: int) -> None:
    seat = task.seat
    task.seat = next_player(state, seat)
    if kind == Move.CHALLENGE:
        task.waiting = EVERYBODY
        declare(state, seat, card, threat)
        return
    task.waiting &= ~bit(seat)
    if kind == Move.SACRIFICE:
        include(push(state, Step.LEAVE, seat, NO_CARD).cards, card)
    else:
        state.players[seat].stats.cylon_passes += 1
        lose(state, seat, rules.cylon_pass_loss)
