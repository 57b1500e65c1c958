"""Effects that outlive the ability that made them (G14.4, G3.8)."""

from ...jit.primitives import bit, copy_into, first_numbers, jit, lowest, members
from ...jit.sets import contains, exclude, include
from ..limits import MAX_COMPUTED, MAX_DELAYED, MAX_LASTING, MAX_REGISTERS
from ..pending import stop
from ..state import NO_CARD, Scope, State
from ..terms import Duration, Result
from .code import Op


@jit
def add_lasting(state: State, card: int, op: int, amount: int, duration: int) -> None:
    if duration == Duration.CHALLENGE and not state.challenge.under_way:
        return
    state.stale = True
    if op != Op.GRANT and op != Op.STRIP:  # whose order matters (G14.8)
        for index in range(state.lasting_count):
            row = state.lasting[index]
            if row.card == card and row.op == op and row.duration == duration:
                row.amount += amount
                if abs(row.amount) > MAX_COMPUTED:
                    stop(state, Result.FAULT)
                return
    if state.lasting_count == MAX_LASTING:
        stop(state, Result.FAULT)
        return
    row = state.lasting[state.lasting_count]
    row.card, row.op, row.amount, row.duration = card, op, amount, duration
    state.lasting_count += 1


@jit
def note_start(state: State, card: int) -> None:
    """A card's continuous grants begin now, so they beat the strips that are already in force (G14.8)."""
    if state.lasting_count > 0:
        add_lasting(state, card, Op.DELAY, 0, Duration.TURN)


@jit
def is_stripped_since(state: State, origin: int, card: int, tag: int) -> bool:
    """Whether a card has lost a tag since the continuous text of `origin` began."""
    for index in range(state.lasting_count - 1, -1, -1):
        row = state.lasting[index]
        if row.op == Op.DELAY and row.card == origin:
            return False
        if row.card == card and row.amount == tag and (row.op == Op.GRANT or row.op == Op.STRIP):
            return row.op == Op.STRIP
    return False


@jit
def delay(state: State, scope: Scope, ability: int, duration: int) -> None:
    """Keep an ability, with all that its words refer to now, until it is triggered or expires."""
    if duration == Duration.CHALLENGE and not state.challenge.under_way:
        return
    free = first_numbers(MAX_DELAYED) & ~state.delayed_rows
    if free == 0:
        stop(state, Result.FAULT)
        return
    row = state.delayed[lowest(free)]
    copy_into(row.scope, scope)
    row.scope.ability, row.duration = ability, duration
    state.delayed_rows |= bit(lowest(free))
    state.stale = True


@jit
def release(state: State, row: int) -> None:
    state.delayed_rows &= ~bit(row)
    state.delayed_fired &= ~bit(row)
    state.stale = True


@jit
def expire(state: State, duration: int) -> None:
    """End the effects of this duration, and the shorter ones."""
    if state.lasting_count == 0 and state.delayed_rows == 0:
        return
    kept = 0
    for index in range(state.lasting_count):
        row = state.lasting[index]
        if row.duration > duration and row.card != NO_CARD:
            copy_into(state.lasting[kept], row)
            kept += 1
    state.lasting_count = kept
    for index in members(state.delayed_rows):
        if state.delayed[index].duration <= duration:
            release(state, index)
    state.stale = True


@jit
def pass_effects(state: State, old: int, new: int) -> None:
    """Effects on one card now bear on another (G8.2), or on no card once it has left play (G3.8)."""
    for index in range(state.lasting_count):
        if state.lasting[index].card == old:
            state.lasting[index].card = new
    for index in members(state.delayed_rows):
        scope = state.delayed[index].scope
        if scope.source == old:
            scope.source = new
        if scope.host == old:
            scope.host = new
        if scope.that == old:
            scope.that = new
        for register in range(MAX_REGISTERS):
            if contains(scope.registers[register], old):
                exclude(scope.registers[register], old)
                if new != NO_CARD:
                    include(scope.registers[register], new)
