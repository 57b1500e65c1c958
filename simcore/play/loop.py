"""The loop that plays whole games, written once for every game.

A search has no loop of its own: this one plays its simulations too, on a copy of the state. Every function that calls
a game's rules adds seconds to the compile, and so only one does.
"""

from enum import IntEnum
from types import FunctionType
from typing import Annotated, Any

from ..jit.primitives import clear, copy_into, jit
from ..jit.records import F64, I8, I32, I64, MAX_SEATS, Flag, Mask, Record
from ..jit.streams import Stream, below, derive
from ..model.choices import best_move, makes_mistake, mistaken_move
from ..model.forward_model import Ending, ForwardModel, Moves, Outcome
from ..model.search_support import Evaluation, Features, SearchConfig
from ..search.sequential_halving import begin_search, begin_simulation, end_simulation
from ..search.state import Node, Search
from ..search.tree import simulated_move
from ..search.values import value_ending, value_position

MAX_GAME_MOVES = 8192
NOBODY = -1


class Policy(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    SEARCH = 2


class Chance(IntEnum):
    """The families of streams below a study's seed."""

    RULES = 0
    BOTS = 1
    GUESSES = 2


class BotConfig(Record):
    """A bot, but for its weights."""

    policy: I8
    mistakes: F64
    forbidden: Mask
    """Of `ForwardModel.actions`."""
    search: SearchConfig


class Start(Record):
    """How the games of a batch start, if they go on from a position and are not set up."""

    is_given: Flag
    viewer: I8
    """All that this seat cannot know is drawn anew for each game, unless it is `NOBODY`."""
    has_opening: Flag
    opening: I64


class PlayContext(Record):
    """One worker's place to play. After a batch, `log` holds every move of its last game."""

    seed: I64
    bots: Annotated[list[BotConfig], MAX_SEATS]
    """By the bot's place in the study's list."""
    evaluation: Evaluation
    start: Start
    max_moves: I32
    stop_clock: I32
    """If it is not 0, a game stops when its clock comes to this, and leaves its traits in `search`."""

    simulations_left: I32
    """The simulations that may be played before the kernel returns, to be called again."""
    finished: I32
    in_game: Flag
    streams: Annotated[list[Stream], MAX_SEATS]
    moves: Moves
    search: Search
    annotator: I8
    """The bot whose weights made the simulations' notes."""
    logged: I32
    log: Annotated[list[I64], MAX_GAME_MOVES]


@jit
def rules_key(seed: int) -> int:
    """The key below which a game draws its set-up and its piles."""
    return derive(derive(0, seed), Chance.RULES)


@jit
def _begin_game(context: PlayContext, game: int) -> None:
    for seat in range(MAX_SEATS):
        context.streams[seat].key = derive(derive(derive(derive(0, context.seed), Chance.BOTS), game), seat)
        context.streams[seat].drawn = 0
    context.in_game, context.logged, context.annotator, context.moves.overflowed = True, 0, NOBODY, False
    context.search.has_forced_move, context.search.forced_move = context.start.has_opening, context.start.opening


@jit
def _choose(context: PlayContext, nodes: list[Node], bot: BotConfig) -> int:
    """A bot's move in the game itself. If this begins a search, the search will order the move instead."""
    moves, stream = context.moves, context.streams[context.moves.seat]
    if bot.policy == Policy.RANDOM:
        return moves.items[below(stream, moves.count)]
    if makes_mistake(stream, bot.mistakes):
        return mistaken_move(moves, stream, context.search.shortlist)
    if bot.policy == Policy.HEURISTIC:
        return best_move(moves, stream)
    return begin_search(context.search, nodes, bot.search, moves, stream)


def _play_games(
    context: PlayContext,
    nodes: list[Node],
    rules: Any,
    plan: Any,
    weights: Any,
    notes: Any,
    simulated_state: Any,
    first: int,
    states: Any,
    outcomes: Any,
) -> None:
    """Play games `first` onward, one for each of the blank or given `states` and `outcomes`, until the fuel runs out.

    `notes` has one record for the game, and one for the simulations, which are played on `simulated_state`.
    """
    moves, search, start = context.moves, context.search, context.start
    while context.finished < len(states):
        game, state, outcome = first + context.finished, states[context.finished], outcomes[context.finished]
        if not context.in_game:
            forget(notes[0])
            if not start.is_given:
                set_up(state, rules, plan, rules_key(context.seed), game, outcome)
            elif start.viewer != NOBODY:
                determinize(state, start.viewer, derive(derive(derive(0, context.seed), Chance.GUESSES), game))
            _begin_game(context, outcome.deal if outcome.shares_draws and not start.is_given else game)
        while True:
            if search.needs_simulation:
                if context.simulations_left == 0:
                    return
                context.simulations_left -= 1
                copy_into(simulated_state, state)
                determinize(simulated_state, search.seat, begin_simulation(search))
                if context.annotator != search.bot or not search.config.keeps_notes:
                    context.annotator = search.bot
                    forget(notes[1])
            in_simulation = search.in_simulation
            position, scratch = (simulated_state, notes[1]) if in_simulation else (state, notes[0])
            advance(position, rules, moves)
            is_over = moves.count == 0 or moves.overflowed
            horizon = search.horizon if in_simulation else context.stop_clock
            is_cut = horizon > 0 and not is_over and clock(position) >= horizon
            if is_cut:
                clear(search.features)
                extract_features(position, rules, weights[search.bot], scratch, search.features)
            if not in_simulation:
                check(state, rules)
                if is_over or is_cut or context.logged == context.max_moves:
                    break
            elif is_over or is_cut or search.steps == MAX_GAME_MOVES:
                if is_cut:
                    value_position(search, context.evaluation)
                else:
                    clear(search.outcome)
                    conclude(simulated_state, rules, search.outcome)
                    value_ending(search, context.evaluation, moves.count == 0)
                moves.overflowed = False
                end_simulation(search, nodes, is_cut)
                continue

            move = search.forced_move if search.has_forced_move else moves.items[0]
            if moves.count > 1 and not search.has_forced_move:
                outcome.decisions += not in_simulation
                bot = search.bot if in_simulation else outcome.bots[moves.seat]
                config = context.bots[bot]
                if config.forbidden != 0 and (not in_simulation or moves.seat == search.seat):
                    allowed = 0
                    for index in range(moves.count):
                        if actions_of(position, rules, moves.items[index]) & config.forbidden == 0:
                            moves.items[allowed] = moves.items[index]
                            allowed += 1
                    moves.count, move = (allowed if allowed > 0 else moves.count), moves.items[0]
                if moves.count > 1:
                    if config.policy != Policy.RANDOM:
                        score_moves(position, rules, weights[bot], scratch, moves)
                    move = simulated_move(search, nodes, moves) if in_simulation else _choose(context, nodes, config)
                if search.needs_simulation:
                    search.bot = bot
                    search.horizon = clock(state) + config.search.horizon if config.search.horizon > 0 else 0
                    continue
            search.has_forced_move = False
            if in_simulation:
                search.steps += 1
            else:
                context.log[context.logged] = move
                context.logged += 1
            apply(position, rules, move)
        conclude(state, rules, outcome)
        if moves.overflowed:
            outcome.ending = Ending.FAULT
        elif moves.count > 0:
            outcome.ending = Ending.UNFINISHED
        context.in_game = False
        context.finished += 1


# The names that `entry_point` binds for each game.
set_up: Any = None
advance: Any = None
apply: Any = None
conclude: Any = None
determinize: Any = None
check: Any = None
score_moves: Any = None
forget: Any = None
actions_of: Any = None
clock: Any = None
extract_features: Any = None


def _replacements(model: Any) -> dict[str, Any]:
    """For the functions that a game or a build does without."""

    def check(state: model.state, rules: model.rules) -> None:
        pass

    def score_moves(
        state: model.state, rules: model.rules, weights: model.weights, notes: model.notes, moves: Moves
    ) -> None:
        for index in range(moves.count):
            moves.scores[index] = 0.0

    def forget(notes: model.notes) -> None:
        clear(notes)

    def actions_of(state: model.state, rules: model.rules, move: int) -> int:
        return 0

    def clock(state: model.state) -> int:
        return 0

    def extract_features(
        state: model.state, rules: model.rules, weights: model.weights, notes: model.notes, features: Features
    ) -> None:
        pass

    functions: list[Any] = [check, score_moves, forget, actions_of, clock, extract_features]
    return {function.__name__: jit(function) for function in functions}


def entry_point(model: ForwardModel, checked: bool) -> Any:
    """`_play_games` for one game. `checked` asserts the game's invariants after every move.

    The game's functions are bound as globals because numba cannot cache a closure over them.
    """
    names = ("set_up", "advance", "apply", "conclude", "determinize", "score_moves", "forget", "actions_of")
    offered = {name: getattr(model, name) for name in names} | {"check": model.check if checked else None}
    if model.search_support:
        offered |= {"clock": model.search_support.clock, "extract_features": model.search_support.extract_features}
    bound = _replacements(model) | {name: function for name, function in offered.items() if function}
    entry = FunctionType(_play_games.__code__, globals() | bound)
    game: Any = model
    entry.__annotations__ = _play_games.__annotations__ | {
        "rules": game.rules,
        "plan": game.plan,
        "weights": list[game.weights],
        "notes": list[game.notes],
        "simulated_state": game.state,
        "states": list[game.state],
        "outcomes": list[Outcome],
    }
    return jit(entry)
