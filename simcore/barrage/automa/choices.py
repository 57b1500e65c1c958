"""The Automa's answer to each choice within a turn or a reward (A8).

It is listed as the only legal move. So the Automa's moves are logged and carried out like anyone's, no bot is ever
asked for one, and a bot that looks ahead plays through them as it does through any forced move.
"""

from ...jit.primitives import has, jit
from ...model.forward_model import Moves, offer
from ..abilities import has_ability, tile_in_effect
from ..board import legal_sites
from ..leeghwater.architect import earns_extra_turn
from ..leeghwater.dams import other_own_dams
from ..moves import Move, move_of, parts_of
from ..pending import FIRST_EXPANSION_STEP, Step
from ..production import linked_conduits
from ..rules import Rules
from ..state import Player, State, Task
from ..terms import NO_CONTRACT, STRUCTURES, Ability, Effect, Structure
from .actions import list_next_action
from .building import candidates_with, choose_payment, choose_site
from .contracts import choose_contract
from .drops import NO_HEADSTREAM, choose_headstream
from .energy import best_production, dams_that_would_yield_most
from .expansion import choose_building_move, choose_building_payment
from .technologies import choose_free_patent
from .terms import IMPOSSIBLE

NOTHING = int(Move.DECLINE)


@jit
def choose_machines(player: Player, machines: int) -> int:
    """Take each machine of the kind that it has fewer of, or else an excavator (A3.3). Jill takes mixers (A11.4)."""
    mixers = min(machines, max(0, (machines + player.excavators - player.mixers) // 2))
    if has_ability(player, Ability.CONDUIT_WITH_MIXERS):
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
def choose_in_expansion(state: State, rules: Rules, task: Task) -> int:
    """The move at one of the expansion's steps. An Automa uses no private building (L9.3), so never meets theirs."""
    step, seat = task.step, task.seat
    player = state.players[seat]
    if step == Step.PAY_FOR_BUILDING:
        return choose_building_payment(player, rules, task.detail)
    if step == Step.TAKE_PATENT:
        slot = choose_free_patent(state, rules)
        return NOTHING if slot == IMPOSSIBLE else move_of(Move.TAKE_PATENT, state.patents[slot], slot, 0)
    if step == Step.EXTRA_TURN:
        is_earned = player.engineers > 0 and earns_extra_turn(player, rules, task.amount)
        return move_of(Move.EXTRA_TURN, 0, 0, 0) if is_earned else NOTHING
    dams = dams_that_would_yield_most(state, rules, seat, other_own_dams(state, rules, seat, task.detail))
    if dams == 0:
        return NOTHING
    return move_of(Move.DROP_ON_DAM, choose_site(state, rules, seat, Structure.ELEVATION, dams, Effect.NONE), 0, 0)


@jit
def choose_move(state: State, rules: Rules, task: Task) -> int:
    """The move for any choice but that of an action, a site or a private building."""
    step, seat = task.step, task.seat
    player = state.players[seat]
    if step == Step.PAY:
        _, structure, site, number = parts_of(task.detail)
        return choose_payment(player, rules, structure, site, rules.tiles[tile_in_effect(player, structure, number)])
    if step == Step.GAIN_MACHINES:
        return choose_machines(player, task.amount)
    if step == Step.FULFIL or step == Step.FULFIL_PRIVATE or step == Step.FULFIL_SEVERAL or step == Step.FULFIL_ANOTHER:
        contract = choose_contract(state, rules, step, task.amount)
        return NOTHING if contract == NO_CONTRACT else move_of(Move.FULFIL, contract, 0, 0)
    if step >= FIRST_EXPANSION_STEP:
        return choose_in_expansion(state, rules, task)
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
    """Whether the tiles make this choice for a steered player, as they did that of the action (A11.7)."""
    is_build = step == Step.CHOOSE_SITE or step == Step.CHOOSE_BUILDING
    return is_build or step == Step.PRODUCE or step == Step.DROPS_WAIT or step == Step.DROPS_FLOW


@jit
def list_by_tiles(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """List the Automa's move, if it has one. For a steered player, narrow the legal moves that are listed already."""
    is_automa = state.players[task.seat].is_automa
    if task.step == Step.ACTION:
        list_next_action(state, rules, task.seat, task.amount, moves)
    elif is_automa or picks_a_place(task.step):
        if task.step == Step.CHOOSE_SITE or task.step == Step.BUILD_FREE:
            move = choose_structure(state, rules, task, moves)
        elif task.step == Step.CHOOSE_BUILDING:
            move = choose_building_move(state, rules, task.seat, task.amount, task.detail == 1, moves)
        else:
            move = choose_move(state, rules, task)
        is_legal = is_automa and move != NOTHING
        for index in range(moves.count):
            is_legal |= moves.items[index] == move
        if is_legal:
            moves.count = 0
            offer(moves, move)
