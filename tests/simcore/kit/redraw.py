"""A game with what Pig lacks: clans, hidden cards and a tie-break. Each seat keeps its card or draws another."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from evenkeel.simcore.kit import F64, I32, Moves, Part, Record, Stream, below, define_game, jit, offer, parameter

CARDS, CLANS, SEATS = 6, 3, 3
KEEP, DRAW = 0, 1


class Clan(Part):
    name: str
    bonus: int = parameter("Added to the card", ge=-100, le=10**12)


class Components(Part):
    clans: dict[str, Clan]


class Rules(Record):
    bonuses: Annotated[list[I32], CLANS]


class State(Record):
    players: I32
    turn: I32
    clan: Annotated[list[I32], SEATS]
    card: Annotated[list[I32], SEATS]


class Weights(Record):
    keep: F64


@jit
def set_up(state: State, rules: Rules, players: int, chance: Stream) -> None:
    state.players = players
    for seat in range(players):
        state.clan[seat], state.card[seat] = below(chance, CLANS), below(chance, CARDS)


@jit
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    if state.turn < state.players:
        offer(moves, KEEP)
        offer(moves, DRAW)
    return state.turn


@jit
def apply(state: State, rules: Rules, move: int, chance: Stream) -> None:
    if move == DRAW:
        state.card[state.turn] = below(chance, CARDS)
    state.turn += 1


@jit
def score(state: State, rules: Rules, seat: int) -> int:
    return state.card[seat] + rules.bonuses[state.clan[seat]]


@jit
def rank_by(state: State, rules: Rules, seat: int) -> int:
    return score(state, rules, seat) * SEATS + seat


@jit
def redeal(state: State, seat: int, chance: Stream) -> None:
    for other in range(state.players):
        if other != seat:
            state.card[other] = below(chance, CARDS)


@jit
def check(state: State, rules: Rules) -> None:
    assert state.card[0] < CARDS, "no such card"


@jit
def heuristic(state: State, rules: Rules, weights: Weights, move: int) -> float:
    return 1.0 if (state.card[state.turn] >= weights.keep) == (move == KEEP) else 0.0


GAME = define_game(
    name="redraw",
    title="Redraw",
    players=range(2, SEATS + 1),
    components=Components,
    data=Path(__file__).parent / "redraw-data",
    pack_rules=lambda components: Rules(bonuses=[clan.bonus for clan in components.clans.values()]),
    set_up=set_up,
    list_moves=list_moves,
    apply=apply,
    score=score,
    rank_by=rank_by,
    redeal=redeal,
    check=check,
    heuristic=heuristic,
    bots={"keep": "Keeps a card that is at least this high."},
    columns={"card": "A player's last card", "turn": "Turns"},
    factors={"clan": "clans"},
    handicaps={"clan": "clans.*.bonus"},
)
