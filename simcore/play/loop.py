"""The loop that plays whole games, written once for every game.

A search has no loop of its own: this one plays its simulations too, on a copy of the state. `advance`, `apply` and each
step have one call site, where LLVM inlines them. A second would add seconds to the compile.
"""

from enum import IntEnum
from types import GenericAlias
from typing import Any

from ..jit.primitives import bit, clear, copy_into, has, jit, members
from ..jit.records import MAX_SEATS
from ..jit.streams import below, derive
from ..jit.templates import bind
from ..model.choices import best_move, drawn_move, foresees_mistake, makes_mistake, mistaken_move
from ..model.forward_model import Ending, ForwardModel, Moves, Outcome
from ..model.network_support import Objective
from ..model.search_support import Features
from ..model.strategy import NO_FAMILY, NO_TALLY, Rule, Strategy
from ..network.inference import bound_to, lead_of, reward_of, value_of
from ..network.records import GAME_OVER, Network, Sample, Workspace
from ..network.sampling import add_sample, explore
from ..network.student import Student
from ..search.sequential_halving import begin_search, begin_simulation, end_simulation
from ..search.state import Node
from ..search.tree import simulated_move
from ..search.values import value_ending, value_position
from .context import MAX_GAME_MOVES, NOBODY, PlayContext, Policy


class NotesFor(IntEnum):
    """The heuristic has two records of notes, so that a simulation leaves the game's own alone."""

    GAME = 0
    SIMULATION = 1


class StateFor(IntEnum):
    """Every game is played in one state, which stays in the processor's cache."""

    GAME = 0
    SIMULATION = 1
    START = 2
    """Each game starts as a copy of this one, which is blank unless a position is given."""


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
    states: Any,
    strategies: list[Strategy],
    students: list[Student],
    networks: list[Network],
    work: Workspace,
    samples: list[Sample],
    first: int,
    summaries: Any,
    outcomes: list[Outcome],
) -> None:
    """Play games `first` onward, one for each of the `summaries`, until all are over or simulations or samples run out.

    Each pass comes to the next choice, in the game or in a simulation, and moves there or ends that line of play.
    """
    search, state, simulated_state = context.search, states[StateFor.GAME], states[StateFor.SIMULATION]
    while context.finished < len(summaries) and work.recorded + MAX_SEATS < len(samples):
        outcome = outcomes[context.finished]
        if not context.in_game:
            copy_state(state, states[StateFor.START])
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
            _sample_end_of_turn(context, state, rules, bot_weights, scratch, outcome, networks, work, samples)
        at_horizon = _is_at_horizon(context, position)
        if at_horizon and _counts_turns(context):
            _value_by_network(context, position, rules, bot_weights[search.bot], scratch, networks[search.bot], work)
        elif at_horizon:
            clear(search.features)
            extract_features(position, rules, bot_weights[search.bot], scratch, search.features)

        if not at_horizon and _can_move(context):
            if context.scripted != 0 and _asks_script(context):
                return
            move = _choose_move(
                context,
                nodes,
                position,
                rules,
                bot_weights,
                scratch,
                outcome,
                strategies,
                students,
                networks,
                work,
                samples,
            )
            if not search.needs_simulation:  # Otherwise a search has begun, and will force its move when it ends.
                _record_move(context, move)
                apply(position, rules, move)
        elif search.in_simulation:
            _finish_simulation(context, nodes, simulated_state, rules, at_horizon)
        else:
            _finish_game(context, state, rules, outcome, work, samples)
            summarise(summaries[context.finished - 1], state)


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
    context.learner = NOBODY
    context.scripted = 0 if start.is_given else context.with_script
    context.search.has_forced_move, context.search.forced_move = start.has_opening, start.opening


@jit
def _start_simulation(context: PlayContext, state: Any, simulated_state: Any, scratch: Any) -> None:
    """Copy the game, and draw anew all that the searching seat cannot know."""
    search = context.search
    context.simulations_left -= 1
    copy_state(simulated_state, state)
    determinize(simulated_state, search.seat, begin_simulation(search))
    if context.notes_owner != search.bot or not search.config.keeps_notes:
        context.notes_owner = search.bot
        forget(scratch)


@jit
def _is_over(moves: Moves) -> bool:
    return moves.count == 0 or moves.overflowed


@jit
def _sample_end_of_turn(
    context: PlayContext,
    state: Any,
    rules: Any,
    bot_weights: Any,
    scratch: Any,
    outcome: Outcome,
    networks: list[Network],
    work: Workspace,
    samples: list[Sample],
) -> None:
    """Once the move passes on from a learning seat, record the position that it has left."""
    seat = context.learner
    if seat != NOBODY and seat != context.moves.seat and not _is_over(context.moves):
        number, context.learner = outcome.bots[seat], NOBODY
        look(state, rules, bot_weights[number], scratch, seat, context.objective, networks[number], work)
        add_sample(samples, work, context.finished, seat, value_of(networks[number], work), 0)


@jit
def _counts_turns(context: PlayContext) -> bool:
    return context.search.in_simulation and context.search.config.turns > 0


@jit
def _value_by_network(
    context: PlayContext, position: Any, rules: Any, weights: Any, scratch: Any, network: Network, work: Workspace
) -> None:
    """Value a simulation for the searching seat, and for each other that has chosen a move in its tree."""
    search = context.search
    seats = bit(search.seat)
    for depth in range(search.depth):
        seats |= bit(search.movers[depth])
    for seat in members(seats):
        look(position, rules, weights, scratch, seat, context.objective, network, work)
        search.values[seat] = value_of(network, work)


@jit
def _is_at_horizon(context: PlayContext, position: Any) -> bool:
    """Tell whether play is cut short here, to be judged by a network or by the position's features."""
    if _counts_turns(context):
        search = context.search
        search.turns, search.mover = search.turns + (context.moves.seat != search.mover), context.moves.seat
        return search.turns >= search.config.turns and not _is_over(context.moves)
    horizon = context.search.horizon if context.search.in_simulation else context.stop_clock
    return horizon > 0 and not _is_over(context.moves) and clock(position) >= horizon


@jit
def _can_move(context: PlayContext) -> bool:
    """Tell whether there is a legal move, and the cap on moves allows one more."""
    search = context.search
    is_capped = search.steps == MAX_GAME_MOVES if search.in_simulation else context.logged == context.max_moves
    return not is_capped and not _is_over(context.moves)


@jit
def _asks_script(context: PlayContext) -> bool:
    """Tell whether this choice is one to put to the script, which is asked once for each."""
    is_due = has(context.scripted, context.moves.seat) and not (context.is_asking or context.search.in_simulation)
    context.is_asking |= is_due
    return is_due


@jit
def _choose_move(
    context: PlayContext,
    nodes: list[Node],
    position: Any,
    rules: Any,
    bot_weights: Any,
    scratch: Any,
    outcome: Outcome,
    strategies: list[Strategy],
    students: list[Student],
    networks: list[Network],
    work: Workspace,
    samples: list[Sample],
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
    if bot.has_strategy and (not search.in_simulation or moves.seat == search.seat):
        _follow_rules(position, rules, strategies[number], moves, outcome, not search.in_simulation)
        if moves.count == 1:
            return moves.items[0]
    is_scored = False
    if bot.has_student:
        wants_runners_up = bot.policy == Policy.SEARCH or foresees_mistake(context.streams[moves.seat], bot.mistakes)
        is_thorough, student = wants_runners_up and not search.in_simulation, students[bot.student]
        is_scored = score_by_student(position, rules, bot_weights[number], scratch, student, is_thorough, moves)
    if not is_scored and bot.policy != Policy.RANDOM:
        score_moves(position, rules, bot_weights[number], scratch, moves)
    if bot.has_network:
        network = networks[number]
        if not rescore(position, rules, bot_weights[number], scratch, moves, context.objective, network, work):
            return best_move(moves, search.stream if search.in_simulation else context.streams[moves.seat])
        if bot.is_learning:
            context.learner = moves.seat
            return explore(samples, work, context.finished, value_of(network, work), moves, context.streams[moves.seat])
    if search.in_simulation:
        return simulated_move(search, nodes, moves)
    return _follow_policy(context, nodes, position, number)


@jit
def _applies(position: Any, rules: Any, seat: int, rule: Rule) -> bool:
    for place in range(rule.test_count):
        test = rule.tests[place]
        if test.of.family == NO_FAMILY:
            value = count_for(position, rules, seat, test.of.number)
        else:
            value = int(holds(position, rules, seat, test.of.family, test.of.number))
        if not test.least <= value <= test.most:
            return False
    return True


@jit
def _fits(position: Any, rules: Any, seat: int, rule: Rule, move: int) -> bool:
    if rule.kinds != 0 and actions_of(position, rules, move) & rule.kinds == 0:
        return False
    families = 0
    for place in range(rule.named_count):
        named = rule.named[place]
        families |= involves(position, rules, seat, move, named.family, named.number) * bit(named.family)
    return families == rule.families


@jit
def _follow_rules(position: Any, rules: Any, strategy: Strategy, moves: Moves, outcome: Outcome, is_real: bool) -> None:
    """Let each rule in turn take moves off the list, unless that would leave none."""
    for place in range(strategy.count):
        rule, kept = strategy.rules[place], 0
        for index in range(moves.count if _applies(position, rules, moves.seat, rule) else 0):
            if _fits(position, rules, moves.seat, rule, moves.items[index]) == rule.prefers:
                moves.items[kept] = moves.items[index]
                kept += 1
        if 0 < kept < moves.count:
            moves.count = kept
            if is_real and rule.tally != NO_TALLY:
                outcome.fired[moves.seat][rule.tally] += 1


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
        return drawn_move(moves, stream, bot.temperature) if bot.temperature > 0.0 else best_move(moves, stream)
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
        context.logged, context.is_asking = context.logged + 1, False


@jit
def _finish_simulation(
    context: PlayContext, nodes: list[Node], simulated_state: Any, rules: Any, at_horizon: bool
) -> None:
    """Tell the search what the simulation was worth to each seat, by its features or by its result."""
    search = context.search
    if not at_horizon:
        clear(search.outcome)
        conclude(simulated_state, rules, search.outcome)
        value_ending(search, context.evaluation, context.moves.count == 0)
        for seat in range(MAX_SEATS if _counts_turns(context) else 0):
            search.values[seat] = reward_of(context.objective, search.outcome, seat, context.moves.count == 0)
    elif not _counts_turns(context):
        value_position(search, context.evaluation)
    context.moves.overflowed = False
    end_simulation(search, nodes, at_horizon)


@jit
def _finish_game(
    context: PlayContext, state: Any, rules: Any, outcome: Outcome, work: Workspace, samples: list[Sample]
) -> None:
    conclude(state, rules, outcome)
    if context.moves.overflowed:
        outcome.ending = Ending.FAULT
    elif context.moves.count > 0:
        outcome.ending = Ending.UNFINISHED
    for seat in range(MAX_SEATS):
        if outcome.ranks[seat] > 0 and context.bots[outcome.bots[seat]].is_learning:
            work.standing = lead_of(outcome, seat)
            add_sample(
                samples, work, context.finished, seat, reward_of(context.objective, outcome, seat, True), GAME_OVER
            )
    context.in_game, context.is_asking = False, False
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
def copy_state(simulated_state: Any, state: Any) -> None:
    copy_into(simulated_state, state)


@jit
def summarise(summary: Any, state: Any) -> None:
    copy_into(summary, state)


@jit
def score_moves(state: Any, rules: Any, weights: Any, scratch: Any, moves: Moves) -> None:
    for index in range(moves.count):
        moves.scores[index] = 0.0


@jit
def score_by_student(
    state: Any, rules: Any, weights: Any, scratch: Any, student: Student, is_thorough: bool, moves: Moves
) -> bool:
    return False


@jit
def forget(scratch: Any) -> None:
    clear(scratch)


@jit
def actions_of(state: Any, rules: Any, move: int) -> int:
    return 0


@jit
def count_for(state: Any, rules: Any, seat: int, count: int) -> int:
    return 0


@jit
def holds(state: Any, rules: Any, seat: int, family: int, number: int) -> bool:
    return False


@jit
def involves(state: Any, rules: Any, seat: int, move: int, family: int, number: int) -> bool:
    return False


@jit
def clock(state: Any) -> int:
    return 0


@jit
def extract_features(state: Any, rules: Any, weights: Any, scratch: Any, features: Features) -> None:
    pass


@jit
def look(
    position: Any,
    rules: Any,
    weights: Any,
    scratch: Any,
    seat: int,
    objective: Objective,
    network: Network,
    work: Workspace,
) -> None:
    pass


@jit
def rescore(
    position: Any,
    rules: Any,
    weights: Any,
    scratch: Any,
    moves: Moves,
    objective: Objective,
    network: Network,
    work: Workspace,
) -> bool:
    return False


def entry_point(model: ForwardModel, checked: bool) -> Any:
    """Return `_play_games` for one game. If `checked`, it asserts the game's invariants after every move."""
    names = (
        "set_up",
        "advance",
        "apply",
        "conclude",
        "determinize",
        "copy_state",
        "summarise",
        "score_moves",
        "score_by_student",
        "forget",
        "actions_of",
        "count_for",
        "holds",
        "involves",
    )
    functions = {name: getattr(model, name) for name in names} | {"check": model.check if checked else None}
    if support := model.search_support:
        functions |= {"clock": support.clock, "extract_features": support.extract_features}
    types: dict[str, Any] = dict.fromkeys(("state", "simulated_state", "position"), model.state)
    types |= {
        "rules": model.rules,
        "plan": model.plan,
        "weights": model.weights,
        "scratch": model.notes,
        "summary": model.stored,
    }
    arrays = {"states": model.state, "summaries": model.stored, "bot_weights": model.weights, "notes": model.notes}
    types |= {name: GenericAlias(list, item) for name, item in arrays.items()}
    if model.network_support:
        functions |= bound_to(model.network_support, types)
    return bind(globals(), functions, types)["_play_games"]
