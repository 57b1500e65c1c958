"""Influence, elimination, winning and ties (G13)."""

from ..jit.primitives import bit, has, jit, members, size
from ..jit.sets import count_all, each, each_of, exclude, include
from .effects.code import Hook
from .pending import Step, announce, pop, push, stop
from .removal import detach
from .rules import Rules
from .state import NO_CARD, State, Task
from .table import base_of, marker_of, note_text, owner_of, tagged
from .terms import Result, Tag, Zone
from .zones import relocate

WINNERS_STANDING = 1 << 30


@jit
def gain(state: State, seat: int, amount: int) -> None:
    """Give a player influence. Call `check_winners` once all the gains of an instruction are made (G13.2)."""
    if amount > 0 and not tagged(state, marker_of(seat), Tag.NO_INFLUENCE_GAIN):
        state.players[seat].influence += amount


@jit
def check_winners(state: State, rules: Rules) -> None:
    for seat in members(state.live):
        if state.players[seat].influence >= rules.winning_influence:
            state.winners |= bit(seat)
    if state.winners != 0:
        stop(state, Result.INFLUENCE)


@jit
def add_loss(task: Task, seat: int, amount: int) -> None:
    include(task.cards, marker_of(seat))
    task.amounts[seat] = amount


@jit
def lose(state: State, seat: int, amount: int) -> None:
    add_loss(push(state, Step.WOULD_LOSE, seat, NO_CARD), seat, amount)


@jit
def _eliminate(state: State, rules: Rules, seat: int) -> None:
    """Take a player and all their cards out of the game (G13.5, G13.6)."""
    state.live &= ~bit(seat)
    note_text(state, base_of(seat), 0)
    for zone in range(Zone.PLAYER, Zone.ASIDE + 1):
        for card in each_of(state.zones[zone], seat):
            if zone == Zone.PLAY or zone == Zone.THREAT:
                detach(state, rules, card)
    for zone in range(Zone.PLAYER, Zone.ASIDE + 1):
        for card in each_of(state.zones[zone], seat):
            relocate(state, rules, card, Zone.GONE)
    if state.challenge.under_way and seat == state.challenge.challenged:
        state.challenge.broken = True


@jit
def _check_eliminations(state: State, rules: Rules) -> None:
    fallen = 0
    for seat in members(state.live):
        player = state.players[seat]
        if player.influence <= 0:
            fallen |= bit(seat)
            player.outlasted, player.stats.eliminated_turn = state.player_count - size(state.live), state.turn
    if fallen == 0:
        return
    left = state.live & ~fallen
    if size(left) <= 1:  # The game is over, so the table is left as it stands.
        state.winners = left if left != 0 else fallen
        stop(state, Result.ELIMINATION)
    else:
        for seat in members(fallen):
            _eliminate(state, rules, seat)


@jit
def run_loss(state: State, rules: Rules, task: Task) -> None:
    """All the players' losses are reduced, then made, then checked (G13.2, G13.4)."""
    for marker in each(task.cards):
        seat = owner_of(marker)
        if task.amounts[seat] <= 0 or not has(state.live, seat) or tagged(state, marker, Tag.NO_INFLUENCE_LOSS):
            exclude(task.cards, marker)
        elif task.step == Step.WOULD_LOSE:
            announce(state, Hook.WOULD_LOSES, marker)
        else:
            state.players[seat].influence -= task.amounts[seat]
            announce(state, Hook.ON_LOSES, marker)
    if task.step == Step.WOULD_LOSE and count_all(task.cards) > 0:
        task.step = Step.LOSE
    else:
        pop(state)
        _check_eliminations(state, rules)


@jit
def _standing(state: State, seat: int) -> int:
    """A number that ranks winners first, then live players by influence, then the others by how long they lasted."""
    player = state.players[seat]
    if has(state.winners, seat):
        return WINNERS_STANDING
    return state.player_count + player.influence if player.influence > 0 else player.outlasted


@jit
def rank_of(state: State, seat: int) -> int:
    rank = 1
    for other in range(state.player_count):
        rank += _standing(state, other) > _standing(state, seat)
    return rank
