"""Runs the top ability, one instruction a step, and asks for its choices."""

from ...jit.primitives import bit, clear, copy_into, has, jit, members
from ...jit.sets import contains, each, exclude, include
from ...model.forward_model import Moves
from ..limits import MAX_COMPUTED
from ..missions import meet_requirement
from ..moves import Move, allow
from ..mystic import flip
from ..payment import pay_for_card
from ..pending import Step, pop, stop
from ..rules import Rules
from ..state import NO_CARD, Scope, State, Task
from ..table import first_card, first_in_turn_order, is_first_copy, marker_of, owner_of, seats_of
from ..terms import NO_SEAT, History, Result, Tag
from ..zones import top_card
from .code import Hook, Instruction, Mark, Op
from .continuous import change_of
from .guards import can_carry_out, gather_targets
from .lasting import delay, note_start
from .operations import operate
from .queries import gather


@jit
def _accept(state: State, rules: Rules, task: Task, scope: Scope) -> None:
    ability, origin = rules.abilities[scope.ability], state.cards[scope.origin]
    if ability.once:
        origin.used |= bit(scope.ability - rules.faces[origin.face].first_ability)
    only_stays_in_play = ability.hook == Hook.RESOLVE and origin.tags & (Tag.LINK | Tag.PERSISTENT) != 0
    if ability.hook != Hook.RED and not only_stays_in_play:
        origin.history |= History.USED
    task.step = Step.ABILITY


@jit
def _offer(state: State, rules: Rules, task: Task, scope: Scope, moves: Moves) -> None:
    if task.detail != 0 or not rules.abilities[scope.ability].optional:
        _accept(state, rules, task, scope)
        return
    if can_carry_out(state, rules, scope, scope.ability):
        allow(moves, Move.ACCEPT, 0, 0)
    allow(moves, Move.DECLINE, 0, 0)


@jit
def _end_choice(scope: Scope) -> None:
    scope.chosen = 0
    scope.address += 1


@jit
def _list_cards(state: State, rules: Rules, scope: Scope, instruction: Instruction, moves: Moves) -> None:
    """Cards are chosen one at a time. Whoever chooses among cards sees them."""
    register, found = scope.registers[instruction.register], state.found
    if scope.chosen == 0:
        clear(register)
    count = gather_targets(state, rules, scope, scope.address, found)
    may_stop = instruction.op == Op.SOME or instruction.marks & Mark.SEARCH != 0
    if not has(state.live, scope.you):
        _end_choice(scope)
        return
    if instruction.op == Op.PICK and not may_stop and count <= instruction.amount.factor:
        copy_into(register, found)
        _end_choice(scope)
        return
    for card in each(found):
        if contains(register, card):
            exclude(found, card)
    for card in each(found):
        state.cards[card].seen |= bit(scope.you)
        if is_first_copy(state, found, card):
            allow(moves, Move.CHOOSE, card, 0)
    if moves.count == 0:
        _end_choice(scope)
    elif may_stop:
        allow(moves, Move.DECLINE, 0, 0)


@jit
def _list_branches(state: State, scope: Scope, instruction: Instruction, moves: Moves) -> None:
    if not has(state.live, scope.you):
        scope.address += instruction.jump
    elif instruction.op == Op.OPTIONAL:
        allow(moves, Move.ACCEPT, 0, 0)
        allow(moves, Move.DECLINE, 0, 0)
    elif scope.numbers[instruction.register] == 0:  # G14.6: neither would do anything
        scope.address += 1
    else:
        for branch in members(scope.numbers[instruction.register]):
            allow(moves, Move.BRANCH, branch, 0)


@jit
def next_as(state: State, scope: Scope, instruction: Instruction) -> None:
    """Make the next player of an `as` block `you`, in turn order, or leave the block after the last."""
    players = scope.registers[instruction.register]
    seat = first_in_turn_order(state, seats_of(players))
    if seat == NO_SEAT:
        scope.you = scope.outer[instruction.register]
        scope.address += instruction.jump - 1
    else:
        exclude(players, marker_of(seat))
        scope.you = seat


@jit
def _bind_top(state: State, rules: Rules, scope: Scope, instruction: Instruction, count: int) -> None:
    """Fill a register with the top cards of the chosen players' decks (G11.4)."""
    register = scope.registers[instruction.register]
    clear(register)
    for marker in each(state.found):
        player = state.players[owner_of(marker)]
        if count > 0 and top_card(state, rules, owner_of(marker)) != NO_CARD:
            for place in range(max(0, player.deck_size - count), player.deck_size):
                include(register, player.deck[place])


@jit
def _control(state: State, rules: Rules, scope: Scope, instruction: Instruction, amount: int) -> None:
    op, register, subject = instruction.op, instruction.register, first_card(state.found)
    if op == Op.JUMP:
        scope.address += instruction.jump - 1
    elif op == Op.BIND or op == Op.BEGIN_AS:
        copy_into(scope.registers[register], state.found)
        scope.outer[register] = scope.you
    elif op == Op.NEXT_AS:
        next_as(state, scope, instruction)
    elif op == Op.POSSIBLE:
        if subject != NO_CARD:
            scope.numbers[register] |= bit(instruction.detail)
    elif op == Op.STORE:
        scope.numbers[register] = amount
    elif op == Op.FLIP:
        state.mystic = 0
        if subject != NO_CARD:
            flip(state, owner_of(subject), False)
    elif op == Op.READ_FLIP:
        scope.numbers[register] = state.mystic
    elif op == Op.TOP:
        _bind_top(state, rules, scope, instruction, amount)
    elif op == Op.PAY_FOR_CARD:
        if not scope.prepaid:
            pay_for_card(state, rules, scope.you, scope.source, scope.pledged)
    elif op == Op.MEET_REQUIREMENT:
        meet_requirement(state, scope.you, scope.source)
    else:
        if rules.abilities[instruction.detail].hook == Hook.STATIC_TRAITS:
            note_start(state, scope.origin)
        delay(state, scope, instruction.detail, instruction.duration)


@jit
def run_ability(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    scope = state.scopes[state.chain - 1]
    instruction = rules.code[scope.address]
    moves.seat = scope.you
    if task.step == Step.OFFER_ABILITY:
        _offer(state, rules, task, scope, moves)
    elif instruction.op == Op.END:
        state.chain -= 1
        pop(state)
    elif instruction.op <= Op.SOME:
        _list_cards(state, rules, scope, instruction, moves)
    elif instruction.op <= Op.EITHER:
        _list_branches(state, scope, instruction, moves)
    else:
        scope.address += 1
        amount = change_of(state, rules, scope, instruction)
        gather(state, rules, scope, instruction.subject, state.found)
        if abs(amount) > MAX_COMPUTED:
            stop(state, Result.FAULT)
        elif instruction.op <= Op.DELAY:
            _control(state, rules, scope, instruction, amount)
        else:
            operate(state, rules, scope, instruction, amount)


@jit
def answer_ability(state: State, rules: Rules, task: Task, kind: int, first: int) -> None:
    scope = state.scopes[state.chain - 1]
    instruction = rules.code[scope.address]
    if task.step == Step.OFFER_ABILITY:
        if kind == Move.ACCEPT:
            _accept(state, rules, task, scope)
        else:
            scope.address, task.step = rules.abilities[scope.ability].declined, Step.ABILITY
    elif kind == Move.CHOOSE:
        include(scope.registers[instruction.register], first)
        scope.chosen += 1
        if instruction.marks & Mark.PLEDGES:
            scope.pledged = first
        if instruction.op != Op.SOME and scope.chosen == instruction.amount.factor:
            _end_choice(scope)
    elif instruction.op <= Op.SOME:
        _end_choice(scope)
    elif kind == Move.DECLINE or (kind == Move.BRANCH and first == 1):
        scope.address += instruction.jump
    else:
        scope.address += 1
