"""The phases of a round (B3), and its end (B15)."""

from ..jit.primitives import jit
from .abilities import act_as, has_ability
from .contracts import refill_contracts
from .events import announce_to_all
from .leeghwater.expansion_board import reset_expansion_board
from .pending import Step, push, push_phase
from .rules import Rules
from .state import State
from .technologies import deal_patents
from .terms import Ability, Event
from .triggers import reset_limits


@jit
def start_round(state: State, rules: Rules) -> None:
    """Begin a round: incomes come in reverse turn order, then the headstreams, then the first turn (B3.2, B10.3)."""
    state.round += 1
    state.turn = 0
    push_phase(state, Step.NEXT_TURN)
    push_phase(state, Step.FILL_HEADSTREAMS)
    reset_limits(state, rules)
    announce_to_all(state, rules, Event.ROUND_START)
    for place in range(state.player_count):
        state.players[state.order[place]].stats.order_in_round[state.round - 1] = place + 1
        if state.round > 1 or has_ability(state.players[state.order[place]], Ability.ROUND_REWARD):
            push(state, Step.INCOME, state.order[place], 0, 0)
    if state.round == 1:
        announce_to_all(state, rules, Event.GAME_START)


@jit
def next_turn(state: State, rules: Rules) -> None:
    """Close the last turn, and begin that of the next player who has not passed (B3.3)."""
    refill_contracts(state, rules)
    state.is_steered = False
    for seat in range(state.player_count):
        act_as(state.players[seat], rules, state.players[seat].officer)
    for _ in range(state.player_count):
        seat = state.order[state.turn]
        state.turn = 0 if state.turn + 1 == state.player_count else state.turn + 1
        if not state.players[seat].passed:
            push_phase(state, Step.NEXT_TURN)
            push(state, Step.ACTION, seat, 0, 0)
            if state.automa_count > 0:
                push(state, Step.TURN_TILE, seat, 0, 0)
            return
    push_phase(state, Step.SCORE_GAME if state.round == rules.rounds else Step.END_ROUND)
    if state.round == rules.rounds:
        announce_to_all(state, rules, Event.GAME_END)
    announce_to_all(state, rules, Event.ROUND_END)
    push_phase(state, Step.SCORE_ROUND)
    push_phase(state, Step.WATER_FLOW)


@jit
def reorder_players(state: State) -> None:
    """Order the players from the least energy to the most. Equals reverse their order (B15.1)."""
    for placed in range(1, state.player_count):
        seat, place = state.order[placed], placed
        while place > 0 and state.players[state.order[place - 1]].energy >= state.players[seat].energy:
            state.order[place] = state.order[place - 1]
            place -= 1
        state.order[place] = seat


@jit
def end_round(state: State, rules: Rules) -> None:
    """Set the new turn order, bring the engineers home and deal new patents (phase 5, B15)."""
    reorder_players(state)
    for seat in range(state.player_count):
        player = state.players[seat]
        player.energy = 0
        player.engineers = player.all_engineers
        player.constructions = 0
        player.copies = 0
        player.passed, player.has_acted = False, False
    state.free_spaces = state.open_spaces
    deal_patents(state, rules)
    if rules.has_leeghwater:
        reset_expansion_board(state, rules)
    push_phase(state, Step.START_ROUND)
