"""Pig. Roll a die as often as you dare and hold to bank the total, but a 1 loses it. The first to bank 100 wins."""

from enum import IntEnum
from pathlib import Path
from typing import Annotated

from evenkeel.simcore.kit import (
    F64,
    I32,
    BySeat,
    Moves,
    Part,
    Record,
    Says,
    Seat,
    Stream,
    Table,
    below,
    define_game,
    jit,
    offer,
    parameter,
)


class Die(Part):
    sides: int = parameter("The die's sides, numbered from 1", ge=2, le=100)
    bust: int = parameter("A roll of this or less loses the turn's total", ge=0, le=99)


class Place(Part):
    handicap: int = parameter("The points that this seat starts with", ge=-100, le=100)


class Rules(Part):
    """What data/rules.toml holds, and scenarios change."""

    goal: int = parameter("The points that win", ge=1, le=1000)
    die: Die
    seats: Table[Place]


class State(Record):
    players: Annotated[I32, Says("")]
    seat: Seat
    total: Annotated[I32, Says("The turn's total is {}.")]
    banked: Annotated[BySeat[I32], Says("{seat} has banked {}.")]
    turns: Annotated[I32, Says("")]
    busts: Annotated[BySeat[I32], Says("{seat} goes bust.")]


class Weights(Record):
    hold: F64


class Move(IntEnum):
    ROLL = 0
    HOLD = 1


def check_rules(rules: Rules) -> None:
    if rules.die.bust >= rules.die.sides:
        raise ValueError("die.bust must be less than die.sides")
    if any(seat.handicap >= rules.goal for seat in rules.seats):
        raise ValueError("every handicap must be less than the goal")


@jit
def set_up(state: State, rules: Rules, players: int, chance: Stream) -> None:
    state.players = players
    for seat in range(players):
        state.banked[seat] = rules.seats[seat].handicap


@jit
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    if state.banked[state.seat] < rules.goal:
        offer(moves, Move.ROLL)
        if state.total > 0:
            offer(moves, Move.HOLD)
    return state.seat


@jit
def end_turn(state: State, rules: Rules) -> None:
    state.total = 0
    state.turns += 1
    if state.banked[state.seat] < rules.goal:  # the winner keeps the die, and has no move
        state.seat = (state.seat + 1) % state.players


@jit
def apply(state: State, rules: Rules, move: int, chance: Stream) -> None:
    if move == Move.HOLD:
        state.banked[state.seat] += state.total
        end_turn(state, rules)
        return
    roll = 1 + below(chance, rules.die.sides)
    if roll > rules.die.bust:
        state.total += roll
    else:
        state.busts[state.seat] += 1
        end_turn(state, rules)


@jit
def score(state: State, rules: Rules, seat: int) -> int:
    return state.banked[seat]


@jit
def check(state: State, rules: Rules) -> None:
    for seat in range(state.players):
        assert seat == state.seat or state.banked[seat] < rules.goal, "play went on after a win"


@jit
def heuristic(state: State, rules: Rules, weights: Weights, move: int) -> float:
    has_enough = state.total >= weights.hold or state.banked[state.seat] + state.total >= rules.goal
    return 1.0 if has_enough == (move == Move.HOLD) else 0.0


PIG = define_game(
    name="pig",
    title="Pig",
    players=range(2, 5),
    components=Rules,
    data=Path(__file__).parent / "data",
    check_rules=check_rules,
    set_up=set_up,
    list_moves=list_moves,
    apply=apply,
    score=score,
    check=check,
    heuristic=heuristic,
    moves={Move.ROLL: "rolls", Move.HOLD: "holds"},
    bots={"hold": "Holds once the turn's total is at least that, or wins the game."},
    columns={"turns": "Turns in a game", "busts": "Turns that a player lost to a low roll"},
    length="turns",
    handicaps={"seat": "seats.*.handicap"},
)
