"""Levee, a co-operative game. One to four players must wall in a town of six districts before the river takes it.

Each player has a role. With each action you walk round the ring of districts, pump water out of yours, or add to its
wall, which you may do only if it is dry. Then storms are drawn, and each pours water into a district. Water above
the brim is a flood, which also tears down that district's wall. You all win when every wall is at full height, and
lose at the last flood.
"""

from enum import IntEnum
from pathlib import Path
from typing import Annotated

from evenkeel.simcore.kit import (
    I32,
    BySeat,
    Id,
    Moves,
    Part,
    Pile,
    Record,
    Says,
    Seat,
    SeenBy,
    Stream,
    Table,
    below,
    define_game,
    draw_or_reshuffle,
    jit,
    kind_of,
    move_of,
    offer,
    parameter,
    put_copies,
    shuffle,
    table,
    target_of,
)

DATA = Path(__file__).parent / "data"
DISTRICTS, ROLES, STORMS = (table(DATA, name) for name in ("districts", "roles", "storms"))
ONE_STORM = 100
LAST_TURN = 100
"""By then the river has won."""


class District(Part):
    name: str


class Role(Part):
    name: str
    actions: int = parameter("Its actions in a turn", ge=1, le=8)
    stride: int = parameter("The districts that it may pass in one walk", ge=1, le=3)
    pump: int = parameter("The water that it pumps in one action", ge=1, le=5)
    build: int = parameter("The wall that it builds in one action", ge=1, le=5)


class Storm(Part):
    name: str
    district: Annotated[Id, DISTRICTS] = parameter("Where it strikes")
    water: int = parameter("The water that it brings", ge=0, le=9)
    copies: int = parameter("Its copies in the deck", ge=1, le=9)


class Rules(Part):
    rain: int = parameter("The storms in 100 turns, which sets the difficulty", ge=10, le=500)
    height: int = parameter("The height of a finished wall", ge=1, le=9)
    brim: int = parameter("The water that a district holds without a flood", ge=1, le=9)
    floods: int = parameter("The floods that lose the game", ge=1, le=20)
    districts: Table[District]
    roles: Table[Role]
    storms: Table[Storm]


class State(Record):
    players: Annotated[I32, Says("")]
    seat: Seat
    actions: Annotated[I32, Says("")]
    turns: Annotated[I32, Says("")]
    clouds: Annotated[I32, Says("")]
    """Each turn adds the rain, and each hundred is a storm."""
    role: BySeat[Annotated[I32, ROLES]]
    place: BySeat[Annotated[I32, DISTRICTS, Says("")]]
    deck: Annotated[Pile, STORMS, SeenBy.NOBODY, Says("")]
    past: Annotated[Pile, STORMS, Says("The weather brings {}.")]
    water: Annotated[list[I32], DISTRICTS, Says("The water in {item} is at {}.")]
    wall: Annotated[list[I32], DISTRICTS, Says("The wall in {item} is {} high.")]
    floods: Annotated[I32, Says("That is flood {}.")]


class Move(IntEnum):
    WALK = 0
    PUMP = 1
    BUILD = 2
    WAIT = 3


@jit
def set_up(state: State, rules: Rules, players: int, chance: Stream) -> None:
    state.players, taken = players, 0
    for seat in range(players):
        role = below(chance, len(ROLES))
        while taken >> role & 1:
            role = below(chance, len(ROLES))
        taken |= 1 << role
        state.role[seat], state.place[seat] = role, seat * len(DISTRICTS) // players
    for storm in STORMS:
        put_copies(state.deck, storm, rules.storms[storm].copies)
    shuffle(state.deck, chance)
    state.actions = rules.roles[state.role[0]].actions


@jit
def score(state: State, rules: Rules, seat: int) -> int:
    built = 0
    for district in DISTRICTS:
        built += state.wall[district]
    return built


@jit
def won(state: State, rules: Rules) -> bool:
    return score(state, rules, 0) == rules.height * len(DISTRICTS)


@jit
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    if won(state, rules) or state.floods >= rules.floods or state.turns == LAST_TURN:
        return state.seat
    here = state.place[state.seat]
    for district in DISTRICTS:
        if (
            0
            < min(abs(district - here), len(DISTRICTS) - abs(district - here))
            <= rules.roles[state.role[state.seat]].stride
        ):
            offer(moves, move_of(Move.WALK, district))
    if state.water[here] > 0:
        offer(moves, Move.PUMP)
    elif state.wall[here] < rules.height:
        offer(moves, Move.BUILD)
    offer(moves, Move.WAIT)
    return state.seat


@jit
def end_turn(state: State, rules: Rules, chance: Stream) -> None:
    state.clouds += rules.rain
    while state.clouds >= ONE_STORM:
        state.clouds -= ONE_STORM
        storm = rules.storms[draw_or_reshuffle(state.deck, state.past, state.past, chance)]
        state.water[storm.district] += storm.water
        if state.water[storm.district] > rules.brim:
            state.water[storm.district], state.wall[storm.district] = rules.brim, 0
            state.floods += 1
    state.turns += 1
    state.seat = (state.seat + 1) % state.players
    state.actions = rules.roles[state.role[state.seat]].actions


@jit
def apply(state: State, rules: Rules, move: int, chance: Stream) -> None:
    role, here = rules.roles[state.role[state.seat]], state.place[state.seat]
    if kind_of(move) == Move.WALK:
        state.place[state.seat] = target_of(move)
    elif move == Move.PUMP:
        state.water[here] = max(0, state.water[here] - role.pump)
    elif move == Move.BUILD:
        state.wall[here] = min(rules.height, state.wall[here] + role.build)
    state.actions -= 1
    if state.actions == 0 and not won(state, rules):
        end_turn(state, rules, chance)


LEVEE = define_game(
    name="levee",
    title="Levee",
    players=range(1, 5),
    components=Rules,
    data=DATA,
    set_up=set_up,
    list_moves=list_moves,
    apply=apply,
    score=score,
    won=won,
    target=50,
    moves={
        Move.WALK: ("walks to {}", DISTRICTS),
        Move.PUMP: "pumps",
        Move.BUILD: "builds",
        Move.WAIT: "waits",
    },
    factors={"role": "roles"},
    columns={"turns": "Turns in a game", "floods": "Floods in a game"},
    length="turns",
)
