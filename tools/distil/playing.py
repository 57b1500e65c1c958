"""Plays Barrage with a student, and records each decision with what `expert` makes of it."""

from evenkeel.simcore.barrage.bots.heuristic import score_moves
from evenkeel.simcore.barrage.bots.records import Notes, forget
from evenkeel.simcore.barrage.bots.search_support import NETWORK_SUPPORT
from evenkeel.simcore.barrage.bots.student.decisions import score_by_student
from evenkeel.simcore.barrage.bots.weights import Weights
from evenkeel.simcore.barrage.machine import advance, apply, conclude
from evenkeel.simcore.barrage.moves import Move, parts_of
from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.rules import Rules
from evenkeel.simcore.barrage.seating import Plan
from evenkeel.simcore.barrage.setup import set_up
from evenkeel.simcore.barrage.state import State
from evenkeel.simcore.jit.primitives import clear, copy_into, jit
from evenkeel.simcore.jit.records import F64, I32, Flag, Record
from evenkeel.simcore.jit.streams import Stream, below
from evenkeel.simcore.model.choices import CHANCE_GRAIN, best_move, drawn_index, to_odds
from evenkeel.simcore.model.forward_model import Moves, Outcome
from evenkeel.simcore.model.network_support import Objective
from evenkeel.simcore.network.inference import bound_to, reward_of, value_of
from evenkeel.simcore.network.records import GAME_OVER, Network, Workspace
from evenkeel.simcore.network.student import INPUTS, Inputs, Option, Student
from evenkeel.simcore.play.context import NOBODY

_TEACHER = bound_to(NETWORK_SUPPORT, {"position": State, "rules": Rules, "weights": Weights, "scratch": Notes})
look, rescore = _TEACHER["look"], _TEACHER["rescore"]
GAME_ROWS, GAME_OPTIONS = 1500, 50_000
"""A game is begun only while there is room for this many."""


class Row(Record):
    """This is a decision, or with no options just a position's value. The last four fields are as in a `Sample`."""

    setting: Inputs
    position: Inputs
    chosen: I32
    chance: F64
    value: F64
    game: I32
    seat: I32
    move_count: I32


class Labelled(Record):
    option: Option
    logit: F64


class Table(Record):
    notes: Notes
    teacher_notes: Notes
    state: State
    outcome: Outcome
    moves: Moves
    taught: Moves
    work: Workspace
    objective: Objective
    stream: Stream
    imitates: Flag
    """If set, every option gets `expert`'s logit. Otherwise the moves are drawn, and every row gets its value."""
    teacher_share: F64
    games: I32
    rows: I32
    options: I32


@jit
def _add_row(table: Table, rows: list[Row], seat: int, value: float, count: int) -> Row:
    row = rows[table.rows]
    row.game, row.seat, row.value, row.move_count = table.games, seat, value, count
    table.rows += 1
    return row


@jit
def _value(table: Table, rules: Rules, weights: Weights, teacher: Network, seat: int) -> float:
    look(table.state, rules, weights, table.teacher_notes, seat, table.objective, teacher, table.work)
    return value_of(teacher, table.work)


@jit
def _record(table: Table, rows: list[Row], options: list[Labelled], value: float) -> Row:
    own, taught, seat = table.notes.student, table.taught, table.moves.seat
    row, is_turn = (
        _add_row(table, rows, seat, value, own.decision.count),
        table.state.pending[table.state.depth - 1].step == Step.ACTION,
    )
    for place in range(INPUTS):
        row.setting[place], row.position[place] = (
            own.settings[seat].inputs[place],
            own.decision.position[place] * is_turn,
        )
    for place in range(own.decision.count):
        labelled = options[table.options + place]
        copy_into(labelled.option, own.decision.options[place])
        labelled.logit = taught.scores[labelled.option.index]
        for index in range(taught.count):  # The one sum for the bank stands for them all.
            if parts_of(taught.items[index])[0] == Move.BANK == parts_of(taught.items[labelled.option.index])[0]:
                labelled.logit = max(labelled.logit, taught.scores[index])
    table.options += own.decision.count
    return row


@jit
def _teachers_move(table: Table, rules: Rules, weights: Weights, teacher: Network) -> int:
    taught = table.taught
    taught.count, taught.seat = table.moves.count, table.moves.seat
    for index in range(taught.count):
        taught.items[index] = table.moves.items[index]
    score_moves(table.state, rules, weights, table.teacher_notes, taught)
    rescore(table.state, rules, weights, table.teacher_notes, taught, table.objective, teacher, table.work)
    return best_move(taught, table.stream)


@jit
def _choose(
    table: Table,
    rules: Rules,
    weights: Weights,
    teacher: Network,
    student: Student,
    rows: list[Row],
    options: list[Labelled],
) -> int:
    moves = table.moves
    if not score_by_student(table.state, rules, weights, table.notes, student, False, moves):
        score_moves(table.state, rules, weights, table.notes, moves)
        return best_move(moves, table.stream)
    if table.imitates:
        move, taught = best_move(moves, table.stream), _teachers_move(table, rules, weights, teacher)
        score_by_student(table.state, rules, weights, table.notes, student, True, moves)
        _record(table, rows, options, 0.0)
        return taught if below(table.stream, CHANCE_GRAIN) < table.teacher_share * CHANCE_GRAIN else move
    total = to_odds(moves)
    drawn = drawn_index(moves, table.stream, total)
    if moves.scores[drawn] < total:
        row = _record(table, rows, options, _value(table, rules, weights, teacher, moves.seat))
        row.chosen, row.chance = drawn, moves.scores[drawn] / total
    return moves.items[drawn]


@jit
def play(
    table: Table,
    rules: Rules,
    plan: Plan,
    weights: Weights,
    teacher: Network,
    student: Student,
    rows: list[Row],
    options: list[Labelled],
) -> None:
    """Play whole games until the rows or the options are nearly full."""
    state, moves = table.state, table.moves
    while table.rows + GAME_ROWS < len(rows) and table.options + GAME_OPTIONS < len(options):
        clear(state)
        forget(table.notes)
        forget(table.teacher_notes)
        set_up(state, rules, plan, table.stream.key, below(table.stream, CHANCE_GRAIN), table.outcome)
        advance(state, rules, moves)
        learner = NOBODY
        while moves.count > 0:
            if learner != NOBODY and learner != moves.seat and not table.imitates:
                _add_row(table, rows, learner, _value(table, rules, weights, teacher, learner), 0)
                learner = NOBODY
            recorded = table.rows
            move = (
                _choose(table, rules, weights, teacher, student, rows, options) if moves.count > 1 else moves.items[0]
            )
            learner = moves.seat if table.rows > recorded else learner
            apply(state, rules, move)
            advance(state, rules, moves)
        conclude(state, rules, table.outcome)
        for seat in range(state.player_count):
            _add_row(table, rows, seat, reward_of(table.objective, table.outcome, seat, True), GAME_OVER)
        table.games += 1
