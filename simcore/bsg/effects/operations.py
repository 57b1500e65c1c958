"""The instructions that change the game. Each does as much as it can (G14.6)."""

from ...jit.primitives import jit
from ...jit.sets import WideSet, count_of, each, exclude, include
from ..influence import add_loss, check_winners, gain
from ..limits import MAX_PHASE_ACTIONS
from ..missions import after_fulfil, link
from ..mystic import replace_value
from ..payment import receive
from ..pending import Step, push
from ..playing import play_card
from ..removal import can_be_lost, can_be_moved, stop_challenge
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from ..table import commit, exhaust, first_card, owner_of, ready, restore, seats_of
from ..terms import EVERYBODY, Phase, Tag, Zone
from ..zones import draw, look_at, shuffle, turn_up
from .code import Instruction, Op
from .continuous import takes_effects
from .lasting import add_lasting
from .queries import gather
from .specials import best_hands, start_contest, swap


@jit
def _operate_on(state: State, rules: Rules, scope: Scope, op: int, card: int, amount: int) -> None:
    seat = owner_of(card)
    if op == Op.COMMIT:
        commit(state, card)
    elif op == Op.READY:
        ready(state, card)
    elif op == Op.EXHAUST:
        exhaust(state, card)
    elif op == Op.COMMIT_EXHAUST:
        commit(state, card)
        exhaust(state, card)
    elif op == Op.RESTORE:
        restore(state, card)
    elif op == Op.SHOW:
        state.cards[card].seen = EVERYBODY
    elif op == Op.LOOK:
        look_at(state, card, scope.you, count_of(state.found, seat))
    elif op == Op.DRAW:
        draw(state, rules, seat, amount, card)
    elif op == Op.MILL:
        for _ in range(amount):
            turn_up(state, rules, seat, Zone.DISCARD_PILE)
    elif op == Op.SHUFFLE:
        shuffle(state, seat)
    elif op == Op.GAIN:
        gain(state, seat, amount)
    elif op == Op.LINK:
        link(state, scope.source, card)
    elif op == Op.FIRST_IN_CYLON_PHASE:
        state.named_first = card
    else:
        push(state, Step.UNSTACK, scope.you, card)


@jit
def _start_removal(state: State, scope: Scope, instruction: Instruction, cards: WideSet) -> None:
    """Start to defeat, sacrifice or move those of the cards that can go (G3.5)."""
    op = instruction.op
    task = push(state, Step.WOULD_DEFEAT if op == Op.DEFEAT else Step.LEAVE, scope.you, NO_CARD)
    task.detail = instruction.detail
    for card in each(cards):
        if can_be_moved(state, card) if op == Op.MOVE else can_be_lost(state, card):
            include(task.cards, card)


@jit
def _alter_event(state: State, scope: Scope, op: int, amount: int) -> None:
    event, seat = state.pending[scope.event], owner_of(scope.that)
    if op == Op.CANCEL:
        exclude(event.cards, scope.that)
        return
    event.amounts[seat] = max(0, amount if op == Op.SET else event.amounts[seat] + amount)
    if event.step == Step.LOSE:
        if event.amounts[seat] == 0:  # G13.4: a loss of 0 is no loss
            exclude(event.cards, scope.that)
    elif op == Op.SET:
        replace_value(event)


@jit
def _alter_action(state: State, rules: Rules, scope: Scope, instruction: Instruction, amount: int) -> None:
    op, bonus = instruction.op, state.players[scope.you].next_bonus
    if op == Op.GENERATE:
        receive(state.payment, instruction.detail, amount)
    elif op == Op.FULFIL:
        requirement = state.pending[scope.event]
        mission = rules.faces[state.cards[requirement.card].face]
        requirement.detail = after_fulfil(rules, mission, requirement.detail, instruction)
    elif op == Op.DISCOUNT:
        bonus.discount += max(0, amount)
    elif op == Op.CONVERT_LOGISTICS:
        bonus.convert_from, bonus.convert_to = instruction.detail, amount
    elif op == Op.EXTRA_ACTION:
        state.extra_actions = min(state.extra_actions + max(0, amount), MAX_PHASE_ACTIONS)
    else:
        state.challenge.broken = False  # G10.11: units move only as the card says
        stop_challenge(state)


@jit
def _run_routine(state: State, rules: Rules, scope: Scope, instruction: Instruction, subject: int) -> None:
    op = instruction.op
    gather(state, rules, scope, instruction.second, state.scratch)
    if op == Op.BEST_HANDS:
        best_hands(state, rules, scope.registers[instruction.register])
    elif op == Op.FLIP_CONTEST:
        start_contest(state, instruction.register)
    elif op == Op.SWAP:
        swap(state, rules, subject, first_card(state.scratch))
    elif op == Op.RED_SHIELD:
        if subject != NO_CARD:
            state.players[owner_of(subject)].spared |= seats_of(state.scratch)
    elif op == Op.EXTRA_PHASES:  # G12.14
        state.extra_phases += 1
        state.phase_cut_short = state.phase == Phase.EXECUTION
    elif state.cards[scope.source].zone == Zone.HAND:
        play_card(state, rules, scope.you, scope.source, False, Tag.SURPRISE if state.challenge.under_way else 0)


@jit
def operate(state: State, rules: Rules, scope: Scope, instruction: Instruction, amount: int) -> None:
    """Carry out an operation on the cards or players in `state.found`."""
    op, subjects = instruction.op, state.found
    if op < Op.POWER:
        for card in each(subjects):
            _operate_on(state, rules, scope, op, card, amount)
        if op == Op.GAIN:
            check_winners(state, rules)
    elif op < Op.DEFEAT:
        for card in each(subjects):
            if takes_effects(state, card):
                add_lasting(state, card, op, amount, instruction.duration)
    elif op < Op.LOSE:
        _start_removal(state, scope, instruction, subjects)
    elif op == Op.LOSE:
        loss = push(state, Step.WOULD_LOSE, scope.you, NO_CARD)
        for marker in each(subjects):
            add_loss(loss, owner_of(marker), amount)
    elif op <= Op.CANCEL:
        _alter_event(state, scope, op, amount)
    elif op <= Op.END_CHALLENGE:
        _alter_action(state, rules, scope, instruction, amount)
    else:
        _run_routine(state, rules, scope, instruction, first_card(subjects))
