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
from ..model.choices import best_move, mistaken_move, slips
from ..model.forward_model import Ending, Machine, Moves, Outcome
from ..model.search_support import Effort, Evaluation, Traits
from ..search.sequential_halving import begin_search, begin_simulation, end_simulation
from ..search.state import Node, Search
from ..search.tree import imagined_move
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


class Pilot(Record):
    """A bot, but for its weights."""

    policy: I8
    mistakes: F64
    forbidden: Mask
    """Of `Machine.actions`."""
    effort: Effort


class Start(Record):
    """How the games of a batch start, if they go on from a position and are not set up."""

    is_given: Flag
    viewer: I8
    """All that this seat cannot know is drawn anew for each game, unless it is `NOBODY`."""
    has_opening: Flag
    opening: I64


class Table(Record):
    """One worker's place to play. After a batch, `log` holds every move of its last game."""

    seed: I64
    pilots: Annotated[list[Pilot], MAX_SEATS]
    """By the bot's place in the study's list."""
    evaluation: Evaluation
    start: Start
    most_moves: I32
    last_clock: I32
    """If it is not 0, a game stops when its clock comes to this, and leaves its traits in `search`."""

    fuel: I32
    """The simulations that may be played before the kernel returns, to be called again."""
    finished: I32
    under_way: Flag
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
def _begin_game(table: Table, game: int) -> None:
    for seat in range(MAX_SEATS):
        table.streams[seat].key = derive(derive(derive(derive(0, table.seed), Chance.BOTS), game), seat)
        table.streams[seat].drawn = 0
    table.under_way, table.logged, table.annotator, table.moves.overflowed = True, 0, NOBODY, False
    table.search.has_order, table.search.order = table.start.has_opening, table.start.opening


@jit
def _choose(table: Table, nodes: list[Node], pilot: Pilot) -> int:
    """A bot's move in the game itself. If this begins a search, the search will order the move instead."""
    moves, stream = table.moves, table.streams[table.moves.seat]
    if pilot.policy == Policy.RANDOM:
        return moves.items[below(stream, moves.count)]
    if slips(stream, pilot.mistakes):
        return mistaken_move(moves, stream, table.search.shortlist)
    if pilot.policy == Policy.HEURISTIC:
        return best_move(moves, stream)
    return begin_search(table.search, nodes, pilot.effort, moves, stream)


def _play_games(
    table: Table,
    nodes: list[Node],
    rules: Any,
    plan: Any,
    weights: Any,
    notes: Any,
    trial: Any,
    first: int,
    states: Any,
    outcomes: Any,
) -> None:
    """Play games `first` onward, one for each of the blank or given `states` and `outcomes`, until the fuel runs out.

    `notes` has one record for the game, and one for the simulations, which are played on `trial`.
    """
    moves, search, start = table.moves, table.search, table.start
    while table.finished < len(states):
        game, state, outcome = first + table.finished, states[table.finished], outcomes[table.finished]
        if not table.under_way:
            forget(notes[0])
            if not start.is_given:
                set_up(state, rules, plan, rules_key(table.seed), game, outcome)
            elif start.viewer != NOBODY:
                determinize(state, start.viewer, derive(derive(derive(0, table.seed), Chance.GUESSES), game))
            _begin_game(table, outcome.deal if outcome.shares_draws and not start.is_given else game)
        while True:
            if search.is_due:
                if table.fuel == 0:
                    return
                table.fuel -= 1
                copy_into(trial, state)
                determinize(trial, search.seat, begin_simulation(search))
                if table.annotator != search.bot or not search.effort.keeps_notes:
                    table.annotator = search.bot
                    forget(notes[1])
            is_imagined = search.under_way
            position, jottings = (trial, notes[1]) if is_imagined else (state, notes[0])
            advance(position, rules, moves)
            is_over = moves.count == 0 or moves.overflowed
            horizon = search.horizon if is_imagined else table.last_clock
            is_cut = horizon > 0 and not is_over and clock(position) >= horizon
            if is_cut:
                clear(search.traits)
                describe(position, rules, weights[search.bot], jottings, search.traits)
            if not is_imagined:
                check(state, rules)
                if is_over or is_cut or table.logged == table.most_moves:
                    break
            elif is_over or is_cut or search.steps == MAX_GAME_MOVES:
                if is_cut:
                    value_position(search, table.evaluation)
                else:
                    clear(search.outcome)
                    conclude(trial, rules, search.outcome)
                    value_ending(search, table.evaluation, moves.count == 0)
                moves.overflowed = False
                end_simulation(search, nodes, is_cut)
                continue

            move = search.order if search.has_order else moves.items[0]
            if moves.count > 1 and not search.has_order:
                outcome.decisions += not is_imagined
                bot = search.bot if is_imagined else outcome.bots[moves.seat]
                pilot = table.pilots[bot]
                if pilot.forbidden != 0 and (not is_imagined or moves.seat == search.seat):
                    allowed = 0
                    for index in range(moves.count):
                        if actions_of(position, rules, moves.items[index]) & pilot.forbidden == 0:
                            moves.items[allowed] = moves.items[index]
                            allowed += 1
                    moves.count, move = (allowed if allowed > 0 else moves.count), moves.items[0]
                if moves.count > 1:
                    if pilot.policy != Policy.RANDOM:
                        score_moves(position, rules, weights[bot], jottings, moves)
                    move = imagined_move(search, nodes, moves) if is_imagined else _choose(table, nodes, pilot)
                if search.is_due:
                    search.bot = bot
                    search.horizon = clock(state) + pilot.effort.horizon if pilot.effort.horizon > 0 else 0
                    continue
            search.has_order = False
            if is_imagined:
                search.steps += 1
            else:
                table.log[table.logged] = move
                table.logged += 1
            apply(position, rules, move)
        conclude(state, rules, outcome)
        if moves.overflowed:
            outcome.ending = Ending.FAULT
        elif moves.count > 0:
            outcome.ending = Ending.UNFINISHED
        table.under_way = False
        table.finished += 1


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
describe: Any = None


def _replacements(machine: Any) -> dict[str, Any]:
    """For the functions that a game or a build does without."""

    def check(state: machine.state, rules: machine.rules) -> None:
        pass

    def score_moves(
        state: machine.state, rules: machine.rules, weights: machine.weights, notes: machine.notes, moves: Moves
    ) -> None:
        for index in range(moves.count):
            moves.scores[index] = 0.0

    def forget(notes: machine.notes) -> None:
        clear(notes)

    def actions_of(state: machine.state, rules: machine.rules, move: int) -> int:
        return 0

    def clock(state: machine.state) -> int:
        return 0

    def describe(
        state: machine.state, rules: machine.rules, weights: machine.weights, notes: machine.notes, traits: Traits
    ) -> None:
        pass

    functions: list[Any] = [check, score_moves, forget, actions_of, clock, describe]
    return {function.__name__: jit(function) for function in functions}


def entry_point(machine: Machine, checked: bool) -> Any:
    """`_play_games` for one game. `checked` asserts the game's invariants after every move.

    The game's functions are bound as globals because numba cannot cache a closure over them.
    """
    names = ("set_up", "advance", "apply", "conclude", "determinize", "score_moves", "forget", "actions_of")
    offered = {name: getattr(machine, name) for name in names} | {"check": machine.check if checked else None}
    if machine.foresight:
        offered |= {"clock": machine.foresight.clock, "describe": machine.foresight.describe}
    bound = _replacements(machine) | {name: function for name, function in offered.items() if function}
    entry = FunctionType(_play_games.__code__, globals() | bound)
    game: Any = machine
    entry.__annotations__ = _play_games.__annotations__ | {
        "rules": game.rules,
        "plan": game.plan,
        "weights": list[game.weights],
        "notes": list[game.notes],
        "trial": game.state,
        "states": list[game.state],
        "outcomes": list[Outcome],
    }
    return jit(entry)
