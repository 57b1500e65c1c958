"""The start of a phase, and its first player (G4)."""

from ..jit.primitives import bit, clear, has, jit, lowest, members, size
from ..jit.streams import below
from .effects.code import PHASE, Hook
from .effects.lasting import expire
from .limits import RECORDED_TURNS
from .pending import announce
from .rules import Rules
from .state import NO_CARD, State, Task
from .table import owner_of
from .terms import EVERYBODY, Duration, Phase


@jit
def _first_player(state: State, rules: Rules) -> int:
    """The live player with the least influence. A tie is kept by the last first player, or drawn (G4.2, G4.3)."""
    tied, least = 0, 0
    for seat in members(state.live):
        influence = state.players[seat].influence
        if tied == 0 or influence < least:
            tied, least = bit(seat), influence
        elif influence == least:
            tied |= bit(seat)
    if rules.first_player_keeps_tie and state.phases > 0 and has(tied, state.first):
        return state.first
    state.stream.drawn = state.phases  # so that a changed game draws the same in the same phase
    for _ in range(below(state.stream, size(tied))):
        tied &= tied - 1
    return lowest(tied)


@jit
def begin_phase(state: State, rules: Rules, task: Task, phase: int, step: int) -> None:
    """End the last phase's effects, and set the turn's task at the new phase's first step."""
    expire(state, Duration.TURN if phase == Phase.READY else Duration.PHASE)
    state.first = _first_player(state, rules)
    if phase == Phase.CYLON and state.named_first != NO_CARD and has(state.live, owner_of(state.named_first)):
        state.first = owner_of(state.named_first)  # G4.4
    if phase != Phase.EXECUTION:
        state.named_first = NO_CARD
    if state.phases == 0:
        state.stats.went_first = state.first
    state.phase, state.phases, state.phase_cut_short = phase, state.phases + 1, False
    state.stale |= has(state.watched_zones, PHASE)
    state.actions = state.extra_actions = 0
    for seat in range(state.player_count):
        player = state.players[seat]
        clear(player.bonus)
        clear(player.next_bonus)
        if phase == Phase.READY or rules.mission_limit_by_phase:  # G9.4
            player.missions_resolved = 0
    task.step, task.seat, task.waiting = step, state.first, EVERYBODY
    announce(state, Hook.ON_BEGINS, NO_CARD)


@jit
def record_influence(state: State) -> None:
    if 0 < state.turn <= RECORDED_TURNS:
        for seat in range(state.player_count):
            state.players[seat].stats.influence[state.turn - 1] = state.players[seat].influence
