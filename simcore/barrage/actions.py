"""A player's turn (B3.4 to B3.7): the shared action spaces (B6), and Mahiri's copy step (B12.7)."""

from ..jit.primitives import bit, jit, members
from ..model.forward_model import Moves, offer
from .abilities import act_as, is_copier
from .construction import list_constructions
from .contracts import count_on_offer
from .events import NOWHERE, announce, facts_of
from .leeghwater.architect import await_architect
from .leeghwater.choices import list_expansion_actions
from .limits import MAX_AMOUNT, MAX_SPACE_CREDITS
from .moves import FIRST_EXPANSION_MOVE, FIRST_PART, Move, move_of, offer_each, parts_of
from .pending import Step, push
from .production import MIN_PRODUCTION, can_produce, largest_productions, production_amount
from .rewards import grant
from .rules import Rules
from .state import Player, State
from .supply import can_afford, gain_credits, place_engineers
from .technologies import take_patent
from .terms import NO_TILE, Event, Office, Source


@jit
def affordable_spaces(player: Player, rules: Rules) -> int:
    for_engineers = rules.spaces_for_engineers[min(player.engineers, MAX_AMOUNT)]
    return for_engineers & rules.spaces_for_credits[min(player.credits, MAX_SPACE_CREDITS)]


@jit
def usable_turbines(state: State, rules: Rules, seat: int, turbines: int) -> int:
    """The turbine spaces, among those given, on which the player could produce (B6.2)."""
    player, usable = state.players[seat], 0
    largest, largest_without_fee, top_fee = largest_productions(state, rules, seat)
    most = production_amount(player, rules, largest, 0, False)
    for number in members(turbines if largest else 0):
        modifier, credits = rules.spaces[number].modifier, player.credits - rules.spaces[number].credits
        is_usable = most + modifier >= MIN_PRODUCTION
        if credits < top_fee and is_usable:
            is_sure = largest_without_fee > 0 and largest_without_fee + modifier >= MIN_PRODUCTION
            is_usable = is_sure or can_produce(state, rules, seat, modifier, credits)
        usable |= is_usable * bit(number)
    return usable


@jit
def list_spaces(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """List the free spaces that the player can pay for, and whose action can be carried out (B3.6)."""
    on_offer = count_on_offer(state, rules)
    spaces = state.free_spaces & affordable_spaces(state.players[seat], rules)
    spaces = spaces & ~rules.turbine_spaces | usable_turbines(state, rules, seat, spaces & rules.turbine_spaces)
    for number in members(spaces & rules.conditional_spaces & ~rules.turbine_spaces):
        space = rules.spaces[number]
        is_sold = space.take_patent > 0 and state.patents[space.take_patent - 1] == NO_TILE
        spaces ^= (is_sold | (on_offer < space.take_contracts)) * bit(number)
    offer_each(moves, move_of(Move.USE_SPACE, 0, 0, 0), FIRST_PART, spaces)


@jit
def list_actions(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    list_constructions(state, rules, seat, moves)
    if state.free_spaces:
        list_spaces(state, rules, seat, moves)
    for engineers in range(rules.bank_min_engineers, state.players[seat].engineers + 1):
        offer(moves, move_of(Move.BANK, engineers, 0, 0))
    if rules.has_leeghwater:
        list_expansion_actions(state, rules, seat, moves)


@jit
def can_copy(player: Player, rules: Rules) -> bool:
    officer = rules.officers[player.officer]
    if not is_copier(rules, player.officer) or player.copies == officer.space_count:
        return False
    return can_afford(player, officer.spaces[player.copies].engineers, officer.spaces[player.copies].fee)


@jit
def copy_officer(player: Player, rules: Rules, officer: int) -> None:
    """Take Mahiri's next space, and have the officer's ability until the turn ends."""
    space = rules.officers[player.officer].spaces[player.copies]
    place_engineers(player, space.engineers, space.fee)
    player.copies += 1
    act_as(player, rules, officer)


@jit
def can_act_after_copying(state: State, rules: Rules, seat: int, officer: int, moves: Moves) -> bool:
    """Whether an action is left after the copy step, which is tried and then taken back.

    The spare end of the move list serves as scratch space.
    """
    player = state.players[seat]
    engineers, credits, listed = player.engineers, player.credits, moves.count
    copy_officer(player, rules, officer)
    can_act = player.engineers >= rules.bank_min_engineers
    if not can_act:
        list_actions(state, rules, seat, moves)
        can_act = moves.count > listed
    player.engineers, player.credits, moves.count = engineers, credits, listed
    player.copies -= 1
    act_as(player, rules, player.officer)
    return can_act


@jit
def list_turn(state: State, rules: Rules, seat: int, has_copied: bool, is_extra: bool, moves: Moves) -> None:
    """List a turn's moves. Only a player with no engineer, or nothing that can be done, may pass (B3.7, B17)."""
    player = state.players[seat]
    may_act = has_copied or player.engineers > 0 or rules.act_with_no_engineers
    if may_act:
        list_actions(state, rules, seat, moves)
    if has_copied:
        return
    if may_act and not is_extra and can_copy(player, rules):  # L7.5
        for officer in members(state.copyable_officers):
            if can_act_after_copying(state, rules, seat, officer, moves):
                offer(moves, move_of(Move.COPY_OFFICER, officer, 0, 0))
    if player.engineers == 0 or moves.count == 0:
        offer(moves, move_of(Move.PASS, 0, 0, 0))


@jit
def use_space(state: State, rules: Rules, seat: int, number: int) -> None:
    player, space = state.players[seat], rules.spaces[number]
    place_engineers(player, space.engineers, space.credits)
    state.free_spaces ^= bit(number)
    player.stats.actions[space.office] += 1
    announce(state, rules, seat, space.engineers, facts_of(Event.SPACE_USED, space.office, number, NOWHERE))
    if space.produces:
        push(state, Step.PRODUCE, seat, space.modifier, 0)
    elif space.take_contracts:
        push(state, Step.TAKE_CONTRACTS, seat, space.take_contracts, 0)
    elif space.take_patent:
        take_patent(state, rules, seat, space.take_patent - 1)
    else:
        grant(state, rules, seat, space.reward, Source.ACTIONS)


@jit
def take_turn(state: State, rules: Rules, seat: int, move: int) -> None:
    """Carry out a turn's move. An action of the expansion is only begun here: `apply_expansion_move` ends it."""
    player = state.players[seat]
    kind, number, _, _ = parts_of(move)
    if kind == Move.COPY_OFFICER:
        copy_officer(player, rules, number)
        player.stats.officer_ability_uses += 1
        push(state, Step.ACTION, seat, 1, 0)
        return
    if player.stats.opening == 0 and not player.is_automa:
        player.stats.opening = move
        if kind == Move.USE_SPACE and rules.spaces[number].take_patent:
            player.stats.opening_tile = state.patents[rules.spaces[number].take_patent - 1]
    if rules.has_leeghwater and not player.is_automa:
        await_architect(state, rules, seat)
    if kind == Move.USE_SPACE:
        use_space(state, rules, seat, number)
    elif kind == Move.BANK:
        place_engineers(player, number, 0)
        gain_credits(player, number * rules.bank_credits)
        player.stats.actions[Office.BANK] += 1
        announce(state, rules, seat, number, facts_of(Event.SPACE_USED, Office.BANK, NOWHERE, NOWHERE))
    elif kind == Move.PASS:
        player.passed = True
    elif kind < FIRST_EXPANSION_MOVE:
        push(state, Step.PAY, seat, 0, move)
