"""The loop that plays whole games, written once for every game.

A search has no loop of its own: this one plays its simulations too, on a copy of the state. `advance`, `apply` and each
step have one call site, where LLVM inlines them. A second would add seconds to the compile.
"""

from enum import IntEnum
from types import GenericAlias
from typing import Any

from ..jit.primitives import clear, copy_into, jit
from ..jit.records import MAX_SEATS
from ..jit.streams import below, derive
from ..jit.templates import bind
from ..model.choices import best_move, makes_mistake, mistaken_move
from ..model.forward_model import Ending, ForwardModel, Moves, Outcome
from ..model.search_support import Features
from ..search.sequential_halving import begin_search, begin_simulation, end_simulation
from ..search.state import Node
from ..search.tree import simulated_move
from ..search.values import value_ending, value_position
from .context import MAX_GAME_MOVES, NOBODY, PlayContext, Policy


class NotesFor(IntEnum):
    """The heuristic has two records of notes, so that a simulation leaves the game's own alone."""

    GAME = 0
    SIMULATION = 1


class StreamFamily(IntEnum):
    """Each use of chance has its own streams below a study's seed."""

    RULES = 0
    BOTS = 1
    GUESSES = 2


@jit
def _play_games(
    context: PlayContext,
    nodes: list[Node],
    rules: Any,
    plan: Any,
    bot_weights: Any,
    notes: Any,
    simulated_state: Any,
    first: int,
    states: Any,
    outcomes: list[Outcome],
) -> None:
    """Play games `first` onward, one for each of the `states`, until all are over or no simulations are left.

    Each pass comes to the next choice, in the game or in a simulation, and moves there or ends that line of play.
    """
    search = context.search
    while context.finished < len(states):
        state, outcome = states[context.finished], outcomes[context.finished]
        if not context.in_game:
            _start_game(context, state, rules, plan, notes[NotesFor.GAME], first + context.finished, outcome)
        if search.needs_simulation:
            if context.simulations_left == 0:
                return
            _start_simulation(context, state, simulated_state, notes[NotesFor.SIMULATION])
        position = simulated_state if search.in_simulation else state
        scratch = notes[NotesFor.SIMULATION if search.in_simulation else NotesFor.GAME]

        advance(position, rules, context.moves)
        if not search.in_simulation:
            check(state, rules)
        at_horizon = _is_at_horizon(context, position)
        if at_horizon:
            clear(search.features)
            extract_features(position, rules, bot_weights[search.bot], scratch, search.features)

        if not at_horizon and _can_move(context):
            move = _choose_move(context, nodes, position, rules, bot_weights, scratch, outcome)
            if not search.needs_simulation:  # Otherwise a search has begun, and will force its move when it ends.
                _record_move(context, move)
                apply(position, rules, move)
        elif search.in_simulation:
            _finish_simulation(context, nodes, simulated_state, rules, at_horizon)
        else:
            _finish_game(context, state, rules, outcome)


@jit
def _family_key(seed: int, family: int) -> int:
    return derive(derive(0, seed), family)


@jit
def rules_key(seed: int) -> int:
    """Return the key below which a game draws its set-up and its piles."""
    return _family_key(seed, StreamFamily.RULES)


@jit
def _start_game(
    context: PlayContext, state: Any, rules: Any, plan: Any, scratch: Any, game: int, outcome: Outcome
) -> None:
    """Set up a blank state, or take up a given one, and give each seat's bot its stream."""
    start = context.start
    forget(scratch)
    if not start.is_given:
        set_up(state, rules, plan, rules_key(context.seed), game, outcome)
    elif start.viewer != NOBODY:
        determinize(state, start.viewer, derive(_family_key(context.seed, StreamFamily.GUESSES), game))
    draws = outcome.deal if outcome.shares_draws and not start.is_given else game
    key = derive(_family_key(context.seed, StreamFamily.BOTS), draws)
    for seat in range(MAX_SEATS):
        context.streams[seat].key, context.streams[seat].drawn = derive(key, seat), 0
    context.in_game, context.logged, context.notes_owner, context.moves.overflowed = True, 0, NOBODY, False
    context.search.has_forced_move, context.search.forced_move = start.has_opening, start.opening


@jit
def _start_simulation(context: PlayContext, state: Any, simulated_state: Any, scratch: Any) -> None:
    """Copy the game, and draw anew all that the searching seat cannot know."""
    search = context.search
    context.simulations_left -= 1
    copy_into(simulated_state, state)
    determinize(simulated_state, search.seat, begin_simulation(search))
    if context.notes_owner != search.bot or not search.config.keeps_notes:
        context.notes_owner = search.bot
        forget(scratch)


@jit
def _is_over(moves: Moves) -> bool:
    return moves.count == 0 or moves.overflowed


@jit
def _is_at_horizon(context: PlayContext, position: Any) -> bool:
    """Tell whether play is cut short here, to be judged by the position's features."""
    horizon = context.search.horizon if context.search.in_simulation else context.stop_clock
    return horizon > 0 and not _is_over(context.moves) and clock(position) >= horizon


@jit
def _can_move(context: PlayContext) -> bool:
    """Tell whether there is a legal move, and the cap on moves allows one more."""
    search = context.search
    is_capped = search.steps == MAX_GAME_MOVES if search.in_simulation else context.logged == context.max_moves
    return not is_capped and not _is_over(context.moves)


@jit
def _choose_move(
    context: PlayContext, nodes: list[Node], position: Any, rules: Any, bot_weights: Any, scratch: Any, outcome: Outcome
) -> int:
    """Return one of the listed moves. In a simulation, the searching bot chooses for every seat."""
    moves, search = context.moves, context.search
    if search.has_forced_move:
        return search.forced_move
    if moves.count == 1:
        return moves.items[0]
    if not search.in_simulation:
        outcome.decisions += 1
    number = search.bot if search.in_simulation else outcome.bots[moves.seat]
    bot = context.bots[number]
    if bot.forbidden != 0 and (not search.in_simulation or moves.seat == search.seat):
        _drop_forbidden(position, rules, bot.forbidden, moves)
        if moves.count == 1:
            return moves.items[0]
    if bot.policy != Policy.RANDOM:
        score_moves(position, rules, bot_weights[number], scratch, moves)
    if search.in_simulation:
        return simulated_move(search, nodes, moves)
    return _follow_policy(context, nodes, position, number)


@jit
def _drop_forbidden(position: Any, rules: Any, forbidden: int, moves: Moves) -> None:
    """Take the moves of the forbidden kinds off the list, unless that would leave none."""
    allowed = 0
    for index in range(moves.count):
        if actions_of(position, rules, moves.items[index]) & forbidden == 0:
            moves.items[allowed] = moves.items[index]
            allowed += 1
    if allowed > 0:
        moves.count = allowed


@jit
def _follow_policy(context: PlayContext, nodes: list[Node], state: Any, number: int) -> int:
    """Return the move of the bot with this number in the game itself, or begin a search for one."""
    moves, search, bot, stream = (
        context.moves,
        context.search,
        context.bots[number],
        context.streams[context.moves.seat],
    )
    if bot.policy == Policy.RANDOM:
        return moves.items[below(stream, moves.count)]
    if makes_mistake(stream, bot.mistakes):
        return mistaken_move(moves, stream, search.shortlist)
    if bot.policy == Policy.HEURISTIC:
        return best_move(moves, stream)
    move = begin_search(search, nodes, bot.search, moves, stream)
    if search.needs_simulation:
        search.bot = number
        search.horizon = clock(state) + bot.search.horizon if bot.search.horizon > 0 else 0
    return move


@jit
def _record_move(context: PlayContext, move: int) -> None:
    """Log a move of the game. One of a simulation is only counted."""
    context.search.has_forced_move = False
    if context.search.in_simulation:
        context.search.steps += 1
    else:
        context.log[context.logged] = move
        context.logged += 1


@jit
def _finish_simulation(
    context: PlayContext, nodes: list[Node], simulated_state: Any, rules: Any, at_horizon: bool
) -> None:
    """Tell the search what the simulation was worth to each seat, by its features or by its result."""
    search = context.search
    if at_horizon:
        value_position(search, context.evaluation)
    else:
        clear(search.outcome)
        conclude(simulated_state, rules, search.outcome)
        value_ending(search, context.evaluation, context.moves.count == 0)
    context.moves.overflowed = False
    end_simulation(search, nodes, at_horizon)


@jit
def _finish_game(context: PlayContext, state: Any, rules: Any, outcome: Outcome) -> None:
    conclude(state, rules, outcome)
    if context.moves.overflowed:
        outcome.ending = Ending.FAULT
    elif context.moves.count > 0:
        outcome.ending = Ending.UNFINISHED
    context.in_game = False
    context.finished += 1


# `entry_point` binds a game's own functions to the names below. Those with a body stand in if the game has none.
set_up: Any = None
advance: Any = None
apply: Any = None
conclude: Any = None
determinize: Any = None


@jit
def check(state: Any, rules: Any) -> None:
    pass


@jit
def score_moves(state: Any, rules: Any, weights: Any, scratch: Any, moves: Moves) -> None:
    for index in range(moves.count):
        moves.scores[index] = 0.0


@jit
def forget(scratch: Any) -> None:
    clear(scratch)


@jit
def actions_of(state: Any, rules: Any, move: int) -> int:
    return 0


@jit
def clock(state: Any) -> int:
    return 0


@jit
def extract_features(state: Any, rules: Any, weights: Any, scratch: Any, features: Features) -> None:
    pass


def entry_point(model: ForwardModel, checked: bool) -> Any:
    """Return `_play_games` for one game. If `checked`, it asserts the game's invariants after every move."""
    names = ("set_up", "advance", "apply", "conclude", "determinize", "score_moves", "forget", "actions_of")
    functions = {name: getattr(model, name) for name in names} | {"check": model.check if checked else None}
    if support := model.search_support:
        functions |= {"clock": support.clock, "extract_features": support.extract_features}
    types: dict[str, Any] = dict.fromkeys(("state", "simulated_state", "position"), model.state)
    types |= {"rules": model.rules, "plan": model.plan, "weights": model.weights, "scratch": model.notes}
    arrays = {"states": model.state, "bot_weights": model.weights, "notes": model.notes}
    types |= {name: GenericAlias(list, item) for name, item in arrays.items()}
    return bind(globals(), functions, types)["_play_games"]
