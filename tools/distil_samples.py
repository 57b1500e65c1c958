"""Plays Barrage with a student, and records what `expert` makes of each of its options."""

from evenkeel.simcore.barrage.bots.heuristic import score_moves
from evenkeel.simcore.barrage.bots.records import Notes, forget
from evenkeel.simcore.barrage.bots.search_support import NETWORK_SUPPORT
from evenkeel.simcore.barrage.bots.student.decisions import score_by_student
from evenkeel.simcore.barrage.bots.weights import Weights
from evenkeel.simcore.barrage.machine import advance, apply, conclude
from evenkeel.simcore.barrage.moves import Move, parts_of
from evenkeel.simcore.barrage.rules import Rules
from evenkeel.simcore.barrage.seating import Plan
from evenkeel.simcore.barrage.setup import set_up
from evenkeel.simcore.barrage.state import State
from evenkeel.simcore.jit.primitives import clear, copy_into, jit
from evenkeel.simcore.jit.records import F64, I32, Record
from evenkeel.simcore.jit.streams import Stream, below
from evenkeel.simcore.model.choices import best_move, drawn_index, odds_of
from evenkeel.simcore.model.forward_model import MAX_MOVES, Moves, Outcome
from evenkeel.simcore.model.network_support import Objective
from evenkeel.simcore.network.inference import bound_to, reward_of, value_of
from evenkeel.simcore.network.records import Network, Workspace
from evenkeel.simcore.network.student import INPUTS, Inputs, Option, Student

_BOUND = bound_to(NETWORK_SUPPORT, {"position": State, "rules": Rules, "weights": Weights, "scratch": Notes})
look, rescore = _BOUND["look"], _BOUND["rescore"]


class Position(Record):
    setting: Inputs
    position: Inputs
    count: I32
    game: I32
    seat: I32
    chosen: I32
    chance: F64
    value: F64


class Labelled(Record):
    option: Option
    logit: F64


class Table(Record):
    state: State
    outcome: Outcome
    moves: Moves
    taught: Moves
    notes: Notes
    teacher_notes: Notes
    work: Workspace
    objective: Objective
    stream: Stream
    teacher_share: I32
    games: I32
    positions: I32
    options: I32


@jit
def _record(table: Table, positions: list[Position], options: list[Labelled]) -> None:
    decision, row, taught = table.notes.student.decision, positions[table.positions], table.taught
    is_turn = table.state.pending[table.state.depth - 1].step == 0
    for place in range(INPUTS):
        row.setting[place] = table.notes.student.settings[taught.seat].inputs[place]
        row.position[place] = decision.position[place] * is_turn
    row.count, bank = decision.count, -1e9
    for index in range(taught.count):
        if parts_of(taught.items[index])[0] == Move.BANK:
            bank = max(bank, taught.scores[index])
    for place in range(decision.count):
        option, labelled = decision.options[place], options[table.options + place]
        copy_into(labelled.option, option)
        labelled.logit = bank if parts_of(taught.items[option.index])[0] == Move.BANK else taught.scores[option.index]
    table.positions += 1
    table.options += decision.count


@jit
def collect(
    table: Table,
    rules: Rules,
    plan: Plan,
    weights: Weights,
    teacher: Network,
    student: Student,
    thorough: Student,
    positions: list[Position],
    options: list[Labelled],
) -> None:
    state, moves, taught, work = table.state, table.moves, table.taught, table.work
    while table.positions < len(positions) and table.options + MAX_MOVES < len(options):
        advance(state, rules, moves)
        if moves.count == 0:
            clear(state)
            forget(table.notes)
            forget(table.teacher_notes)
            set_up(state, rules, plan, table.stream.key, below(table.stream, 1 << 30), table.outcome)
            continue
        move = moves.items[0]
        if moves.count > 1:
            taught.count, taught.seat = moves.count, moves.seat
            for index in range(moves.count):
                taught.items[index] = moves.items[index]
            score_moves(state, rules, weights, table.teacher_notes, taught)
            rescore(state, rules, weights, table.teacher_notes, taught, table.objective, teacher, work)
            move = best_move(taught, table.stream)
            if score_by_student(state, rules, weights, table.notes, thorough, moves):
                if table.notes.student.decision.count > 1:
                    _record(table, positions, options)
                if below(table.stream, 100) >= table.teacher_share:
                    score_by_student(state, rules, weights, table.notes, student, moves)
                    move = best_move(moves, table.stream)
        apply(state, rules, move)


@jit
def _add_value(table: Table, positions: list[Position], seat: int, value: float, count: int) -> None:
    row = positions[table.positions]
    row.game, row.seat, row.value, row.count = table.games, seat, value, count
    table.positions += 1


@jit
def practise(
    table: Table,
    rules: Rules,
    plan: Plan,
    weights: Weights,
    teacher: Network,
    student: Student,
    positions: list[Position],
    options: list[Labelled],
) -> None:
    state, moves, work, decision = table.state, table.moves, table.work, table.notes.student.decision
    while table.positions + 1500 < len(positions) and table.options + 20000 < len(options):
        clear(state)
        forget(table.notes)
        set_up(state, rules, plan, table.stream.key, below(table.stream, 1 << 30), table.outcome)
        advance(state, rules, moves)
        last = -1
        while moves.count > 0:
            move, seat = moves.items[0], moves.seat
            if last >= 0 and last != seat:
                look(state, rules, weights, table.notes, last, table.objective, teacher, work)
                _add_value(table, positions, last, value_of(teacher, work), 0)
                last = -1
            if moves.count > 1:
                if not score_by_student(state, rules, weights, table.notes, student, moves):
                    score_moves(state, rules, weights, table.notes, moves)
                    decision.count = 0
                move = best_move(moves, table.stream)
                if decision.count > 1:
                    best, total = -1e9, 0.0
                    for index in range(moves.count):
                        best = max(best, moves.scores[index])
                    for index in range(moves.count):
                        moves.scores[index] = odds_of(best - moves.scores[index])
                        total += moves.scores[index]
                    drawn = drawn_index(moves, table.stream, total)
                    move, row, last = moves.items[drawn], positions[table.positions], seat
                    row.chosen, row.chance = drawn, moves.scores[drawn] / total
                    is_turn = state.pending[state.depth - 1].step == 0
                    for place in range(INPUTS):
                        row.setting[place] = table.notes.student.settings[seat].inputs[place]
                        row.position[place] = decision.position[place] * is_turn
                    for place in range(decision.count):
                        copy_into(options[table.options + place].option, decision.options[place])
                    table.options += decision.count
                    look(state, rules, weights, table.notes, seat, table.objective, teacher, work)
                    _add_value(table, positions, seat, value_of(teacher, work), decision.count)
            apply(state, rules, move)
            advance(state, rules, moves)
        conclude(state, rules, table.outcome)
        for seat in range(state.player_count):
            _add_value(table, positions, seat, reward_of(table.objective, table.outcome, seat, True), -1)
        table.games += 1
