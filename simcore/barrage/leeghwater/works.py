"""External works (L5), with Leslie's way to pay for one (L7.1) and the Loan Agency's (L4.9)."""

from ...jit.primitives import bit, has, jit, members
from ...model.forward_model import Moves, offer
from ..abilities import count_use, officer_has
from ..events import announce_plain
from ..moves import Move, move_of
from ..rules import Rules, Work
from ..state import Player, State
from ..supply import gain_machines
from ..terms import NO_WORK, Ability, Event, Source, Tile
from ..wheel import load_wheel, rotate
from .rewards import grant_expansion_reward


@jit
def works_on_show(state: State, rules: Rules) -> int:
    works = 0
    for slot in range(rules.leeghwater.work_slots):
        if state.expansion_board.works[slot] != NO_WORK:
            works |= bit(state.expansion_board.works[slot])
    return works


@jit
def has_machines_for(player: Player, work: Work) -> bool:
    return player.excavators >= work.excavators and player.mixers >= work.mixers


@jit
def can_use_wheel(player: Player) -> bool:
    """Leslie needs her tile in the supply, and Mahiri acting as Leslie needs none (L7.5)."""
    return officer_has(player, Ability.WORK_MACHINES_ON_WHEEL) and (
        player.acting_officer != player.officer or has(player.tiles, Tile.WORK)
    )


@jit
def list_works(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    player = state.players[seat]
    if player.engineers >= rules.leeghwater.work_engineers:
        for number in members(works_on_show(state, rules)):
            if has_machines_for(player, rules.leeghwater.works[number]):
                for on_wheel in range(1 + can_use_wheel(player)):
                    offer(moves, move_of(Move.COMPLETE_WORK, number, on_wheel, 0))


@jit
def work_price(work: Work, credits_per_machine: int) -> int:
    return (work.excavators + work.mixers) * credits_per_machine


@jit
def works_for_credits(state: State, rules: Rules, credits_per_machine: int, credits: int) -> int:
    """The works on show that these credits would buy."""
    works = works_on_show(state, rules)
    for number in members(works):
        if work_price(rules.leeghwater.works[number], credits_per_machine) > credits:
            works ^= bit(number)
    return works


@jit
def gain_work(state: State, rules: Rules, seat: int, number: int) -> None:
    """Keep a work that has been paid for, and take its reward (L5.3)."""
    for slot in range(rules.leeghwater.work_slots):
        if state.expansion_board.works[slot] == number:
            state.expansion_board.works[slot] = NO_WORK
    state.players[seat].works |= bit(number)
    announce_plain(state, rules, seat, 0, Event.WORK_COMPLETED)
    grant_expansion_reward(state, rules, seat, rules.leeghwater.works[number].reward, Source.EXTERNAL_WORKS)


@jit
def complete_work(state: State, rules: Rules, seat: int, number: int, on_wheel: bool) -> None:
    """Pay a work's machines and gain the work, once the engineers are placed (L5.2)."""
    player, work = state.players[seat], rules.leeghwater.works[number]
    player.stats.work_actions += 1
    if on_wheel:
        load_wheel(player, player.tiles & bit(Tile.WORK), work.excavators, work.mixers)
        rotate(player, rules, 1)
        count_use(player, rules, Ability.WORK_MACHINES_ON_WHEEL, 1)
    else:
        gain_machines(player, -work.excavators, -work.mixers)
        player.stats.excavators_spent += work.excavators
        player.stats.mixers_spent += work.mixers
    gain_work(state, rules, seat, number)
