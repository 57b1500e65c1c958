"""The Automa's answer to each choice within a turn or a reward (A8).

It is listed as the only legal move. So the Automa's moves are logged and carried out like anyone's, no bot is ever
asked for one, and a bot that looks ahead plays through them as it does through any forced move.
"""

from ...kernel.machine import Moves, offer
from ...kernel.primitives import has, jit
from ..abilities import has_ability, tile_in_effect
from ..board import legal_sites
from ..moves import Move, move_of, parts_of
from ..pending import Step
from ..production import linked_conduits
from ..rules import Rules
from ..state import Player, State, Task
from ..terms import NO_CONTRACT, STRUCTURES, Ability, Effect
from .actions import list_next_action
from .building import candidates_with, choose_payment, choose_site
from .drops import NO_HEADSTREAM, choose_headstream
from .energy import best_production, choose_contract

NOTHING = int(Move.DECLINE)


@jit
def choose_machines(player: Player, rules: Rules, machines: int) -> int:
    """A3.3: each is of the kind that it has fewer of, or else an excavator. Jill takes mixers (A11.4)."""
    mixers = min(machines, max(0, (machines + player.excavators - player.mixers) // 2))
    if has_ability(player, rules, Ability.CONDUIT_WITH_MIXERS):
        mixers = machines
    return move_of(Move.GAIN_MACHINES, machines - mixers, mixers, 0)


@jit
def choose_structure(state: State, rules: Rules, task: Task, legal: Moves) -> int:
    """The site of a construction, or of a free structure (A8.6)."""
    player, structure, number = state.players[task.seat], task.amount % STRUCTURES, task.amount // STRUCTURES
    if task.step == Step.BUILD_FREE:
        kind, effect = Move.BUILD_FREE, int(Effect.NONE)
        sites = legal_sites(state, rules, task.seat, structure) & task.detail
    else:
        kind = Move.BUILD if has(player.tiles, number) else Move.BUILD_BY_COPY
        effect = rules.tiles[tile_in_effect(player, structure, number)].effect
        sites = candidates_with(state, rules, task.seat, structure, number, legal) & task.detail
    if sites == 0:
        return NOTHING
    return move_of(kind, structure, choose_site(state, rules, task.seat, structure, sites, effect), number)


@jit
def choose_move(state: State, rules: Rules, task: Task) -> int:
    """Any choice but that of an action or a site."""
    step, seat = task.step, task.seat
    player = state.players[seat]
    if step == Step.PAY:
        _, structure, site, number = parts_of(task.detail)
        return choose_payment(player, rules, structure, site, rules.tiles[tile_in_effect(player, structure, number)])
    if step == Step.GAIN_MACHINES:
        return choose_machines(player, rules, task.amount)
    if step == Step.FULFIL or step == Step.FULFIL_PRIVATE:
        contract = choose_contract(state, rules, task.amount, step == Step.FULFIL)
        return NOTHING if contract == NO_CONTRACT else move_of(Move.FULFIL, contract, 0, 0)
    if step == Step.DROPS_WAIT or step == Step.DROPS_FLOW:
        headstream = choose_headstream(state, rules, seat, task.amount, step == Step.DROPS_WAIT)
        return NOTHING if headstream == NO_HEADSTREAM else move_of(Move.DROP, headstream, 0, 0)
    conduits, second = linked_conduits(state, seat), step == Step.SECOND_PRODUCTION
    if second:
        conduits &= ~rules.basins[task.detail].inlets  # B11.3: a different powerhouse
    energy, move = best_production(state, rules, seat, conduits, task.amount, second)
    return move if energy else NOTHING


@jit
def picks_a_place(step: int) -> bool:
    """The choices, after that of its action, which the tiles make for a steered player (A11.7)."""
    return step == Step.CHOOSE_SITE or step == Step.PRODUCE or step == Step.DROPS_WAIT or step == Step.DROPS_FLOW


@jit
def list_by_tiles(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """List the Automa's move, if it has one. For a steered player, narrow the legal moves that are listed already."""
    is_automa = state.players[task.seat].is_automa
    if task.step == Step.ACTION:
        list_next_action(state, rules, task.seat, task.amount, moves)
    elif is_automa or picks_a_place(task.step):
        is_site = task.step == Step.CHOOSE_SITE or task.step == Step.BUILD_FREE
        move = choose_structure(state, rules, task, moves) if is_site else choose_move(state, rules, task)
        is_legal = is_automa and move != NOTHING
        for index in range(moves.count):
            is_legal |= moves.items[index] == move
        if is_legal:
            moves.count = 0
            offer(moves, move)
