"""The Royal Game of Ur, by Irving Finkel's rules.

Two players race their pieces along a path of 14 squares, of which the middle eight are shared. A roll is the number of
marked corners on four binary dice, and one piece must move that far if any can. A piece that lands on a rival sends it
back to the start. A rosette gives another roll, and a piece on the middle one is safe. A piece needs an exact roll to
bear off, and the first to bear off all seven wins.
"""

from enum import IntEnum
from pathlib import Path
from typing import Annotated

from evenkeel.simcore.kit import (
    I32,
    BySeat,
    Moves,
    Part,
    Record,
    Says,
    Seat,
    Stream,
    below,
    define_game,
    jit,
    kind_of,
    move_of,
    offer,
    parameter,
    target_of,
)

START, HOME = 0, 15
"""Pieces wait at the start, cross the squares 1 to 14, and are borne off to home."""
FIRST_SHARED, LAST_SHARED = 5, 12
ROSETTES = (4, 8, 14)


class Rules(Part):
    pieces: int = parameter("The pieces that each player races", ge=1, le=15)
    dice: int = parameter("The binary dice in a roll", ge=1, le=8)
    safe_rosette: bool = parameter("Whether a piece on the middle rosette is safe")
    exact_bearing_off: bool = parameter("Whether a piece needs an exact roll to bear off")


class State(Record):
    seat: Seat
    roll: Annotated[I32, Says("The dice now show {}.")]
    pieces: Annotated[BySeat[Annotated[list[I32], HOME + 1]], Says("")]
    """Each seat has so many pieces at each place."""
    captures: Annotated[BySeat[I32], Says("{seat} sends a rival piece back to the start.")]
    rolls: Annotated[I32, Says("")]


class Move(IntEnum):
    ENTER = 0
    ADVANCE = 1
    BEAR_OFF = 2
    PASS = 3


@jit
def roll(state: State, rules: Rules, chance: Stream) -> None:
    state.roll = 0
    state.rolls += 1
    for _ in range(rules.dice):
        state.roll += below(chance, 2)


@jit
def set_up(state: State, rules: Rules, players: int, chance: Stream) -> None:
    for seat in range(players):
        state.pieces[seat][START] = rules.pieces
    roll(state, rules, chance)


@jit
def has_rival(state: State, square: int) -> bool:
    return FIRST_SHARED <= square <= LAST_SHARED and state.pieces[1 - state.seat][square] > 0


@jit
def can_land(state: State, rules: Rules, square: int) -> bool:
    if square >= HOME:
        return square == HOME or not rules.exact_bearing_off
    is_safe = rules.safe_rosette and square in ROSETTES and has_rival(state, square)
    return state.pieces[state.seat][square] == 0 and not is_safe


@jit
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    if max(state.pieces[0][HOME], state.pieces[1][HOME]) == rules.pieces:
        return state.seat
    is_stuck = True
    for square in range(HOME if state.roll > 0 else 0):
        if state.pieces[state.seat][square] > 0 and can_land(state, rules, square + state.roll):
            kind = Move.ENTER if square == START else Move.BEAR_OFF if square + state.roll >= HOME else Move.ADVANCE
            offer(moves, move_of(kind, square))
            is_stuck = False
    if is_stuck:
        offer(moves, Move.PASS)
    return state.seat


@jit
def apply(state: State, rules: Rules, move: int, chance: Stream) -> None:
    own, rivals, square = state.pieces[state.seat], state.pieces[1 - state.seat], START
    if kind_of(move) != Move.PASS:
        square = min(target_of(move) + state.roll, HOME)
        own[target_of(move)] -= 1
        own[square] += 1
    if has_rival(state, square):
        rivals[square], rivals[START] = 0, rivals[START] + 1
        state.captures[state.seat] += 1
    if own[HOME] < rules.pieces:
        state.seat = state.seat if square in ROSETTES else 1 - state.seat
        roll(state, rules, chance)


@jit
def score(state: State, rules: Rules, seat: int) -> int:
    return state.pieces[seat][HOME]


@jit
def check(state: State, rules: Rules) -> None:
    for square in range(FIRST_SHARED, LAST_SHARED + 1):
        assert state.pieces[0][square] + state.pieces[1][square] <= 1, "two pieces share a square"


UR = define_game(
    name="ur",
    title="The Royal Game of Ur",
    players=range(2, 3),
    components=Rules,
    data=Path(__file__).parent / "data",
    set_up=set_up,
    list_moves=list_moves,
    apply=apply,
    score=score,
    check=check,
    moves={
        Move.ENTER: "enters a piece",
        Move.ADVANCE: "moves the piece on square {}",
        Move.BEAR_OFF: "bears off from square {}",
        Move.PASS: "cannot move",
    },
    columns={"rolls": "Rolls in a game", "captures": "Rival pieces that a player sent back"},
    length="rolls",
)
