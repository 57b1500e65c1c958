"""A game with what the examples lack: teams, simultaneous moves, a shared deck, a secret and a bot's own inputs.

All seats bid a card at once, and the team with the higher sum scores. A secret bonus is added to team 1's last bid.
"""

from enum import IntEnum
from pathlib import Path
from typing import Annotated

from evenkeel.simcore.kit import (
    EVERYONE,
    F64,
    I32,
    BySeat,
    Chosen,
    Moves,
    Part,
    Pile,
    Record,
    SeenBy,
    Stream,
    below,
    count,
    define_game,
    discard,
    draw,
    jit,
    move_of,
    offer,
    parameter,
    put_copies,
    shuffle,
    target_of,
)


class Rank(IntEnum):
    LOW = 0
    MIDDLE = 1
    HIGH = 2


class Move(IntEnum):
    BID = 0


class Rules(Part):
    rounds: int = parameter("The cards in a hand", ge=1, le=4)


class State(Record):
    players: I32
    round: I32
    bonus: Annotated[I32, SeenBy.NOBODY]
    deck: Annotated[Pile, Rank, SeenBy.NOBODY]
    hand: BySeat[Annotated[Pile, Rank, SeenBy.OWNER]]
    played: Annotated[Pile, Rank]
    tricks: Annotated[list[I32], 2]


class Inputs(Record):
    highs: F64


@jit
def set_up(state: State, rules: Rules, players: int, chance: Stream) -> None:
    state.players, state.bonus = players, below(chance, 2)
    for rank in Rank:
        put_copies(state.deck, rank, 8)
    shuffle(state.deck, chance)
    for seat in range(players):
        for _ in range(rules.rounds):
            draw(state.deck, state.hand[seat])


@jit
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    return EVERYONE


@jit
def list_choices(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    for rank in Rank:
        if count(state.hand[seat], rank) > 0:
            offer(moves, move_of(Move.BID, rank))


@jit
def apply_choices(state: State, rules: Rules, chosen: Chosen, chance: Stream) -> None:
    state.round += 1
    lead = state.bonus if state.round == rules.rounds else 0
    for seat in range(state.players):
        discard(state.hand[seat], state.played, target_of(chosen.moves[seat]))
        lead += target_of(chosen.moves[seat]) * (1 if seat % 2 == 0 else -1)
    if lead != 0:
        state.tricks[0 if lead > 0 else 1] += 1


@jit
def score(state: State, rules: Rules, seat: int) -> int:
    return state.tricks[seat % 2]


@jit
def redeal(state: State, seat: int, chance: Stream) -> None:
    state.bonus = below(chance, 2)


@jit
def inputs(state: State, rules: Rules, seat: int, own: Inputs) -> None:
    own.highs = count(state.hand[seat], Rank.HIGH)


GAME = define_game(
    name="bids",
    title="Bids",
    players=range(2, 5, 2),
    components=Rules,
    data=Path(__file__).parent / "bids-data",
    set_up=set_up,
    list_moves=list_moves,
    list_choices=list_choices,
    apply_choices=apply_choices,
    score=score,
    teams=2,
    redeal=redeal,
    inputs=inputs,
    moves={Move.BID: ("bids {}", Rank)},
    columns={"played": "The cards that were bid"},
)
