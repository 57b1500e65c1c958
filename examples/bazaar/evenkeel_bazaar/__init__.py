"""Bazaar, a deck-building game. One of the cards in data/cards.csv is too good: see whether Evenkeel finds it.

On your turn you play your whole hand, and each card that a card lets you draw. For each scrap that they give, you may
take a played card out of the game. You then spend their coins on one card from the supply, and one more for each buy.
What you played and bought is discarded, and you draw a new hand. After the last round, the most points in cards wins.
"""

from enum import IntEnum
from pathlib import Path
from typing import Annotated

from evenkeel.simcore.kit import (
    I32,
    BySeat,
    Moves,
    Part,
    Pile,
    Record,
    Says,
    Seat,
    SeenBy,
    Stream,
    Table,
    count,
    define_game,
    discard_all,
    draw,
    draw_or_reshuffle,
    jit,
    kind_of,
    move_of,
    offer,
    parameter,
    put,
    put_copies,
    remove,
    shuffle,
    table,
    target_of,
)

DATA = Path(__file__).parent / "data"
CARDS = table(DATA, "cards")


class Card(Part):
    name: str
    cost: int = parameter("The coins that it costs", ge=0, le=30)
    supply: int = parameter("The copies that can be bought", ge=0, le=30)
    start: int = parameter("The copies in each starting deck", ge=0, le=10)
    coins: int = parameter("The coins that it gives", ge=0, le=10)
    draw: int = parameter("The cards that it draws", ge=0, le=5)
    buys: int = parameter("The further buys that it gives", ge=0, le=3)
    scraps: int = parameter("The played cards that it may take out of the game", ge=0, le=3)
    points: int = parameter("Its points at the end", ge=-5, le=30)


class Rules(Part):
    rounds: int = parameter("The turns that each player has", ge=1, le=25)
    hand: int = parameter("The cards in a new hand", ge=1, le=10)
    cards: Table[Card]


class Player(Record):
    deck: Annotated[Pile, CARDS, SeenBy.NOBODY, Says("")]
    hand: Annotated[Pile, CARDS, SeenBy.OWNER, Says("")]
    table: Annotated[Pile, CARDS, Says("{seat} lays out {}.")]
    discards: Annotated[Pile, CARDS, Says("")]
    points: Annotated[list[I32], CARDS, Says("")]


class State(Record):
    players: Annotated[I32, Says("")]
    seat: Seat
    round: Annotated[I32, Says("Round {} begins.")]
    coins: Annotated[I32, Says("Coins to spend: {}.")]
    buys: Annotated[I32, Says("")]
    scraps: Annotated[I32, Says("")]
    supply: Annotated[list[I32], CARDS, Says("")]
    player: BySeat[Player]


class Move(IntEnum):
    PLAY = 0
    SCRAP = 1
    BUY = 2
    END = 3


@jit
def draw_cards(player: Player, cards: int, chance: Stream) -> None:
    for _ in range(cards):
        draw_or_reshuffle(player.deck, player.discards, player.hand, chance)


@jit
def count_points(player: Player, rules: Rules) -> None:
    for card in CARDS:
        player.points[card] = 0
    for pile in (player.deck, player.hand, player.table, player.discards):
        for place in range(pile.size):
            player.points[pile.cards[place]] += rules.cards[pile.cards[place]].points


@jit
def set_up(state: State, rules: Rules, players: int, chance: Stream) -> None:
    state.players, state.round, state.buys = players, 1, 1
    for card in CARDS:
        state.supply[card] = rules.cards[card].supply
    for seat in range(players):
        player = state.player[seat]
        for card in CARDS:
            put_copies(player.deck, card, rules.cards[card].start)
        shuffle(player.deck, chance)
        draw_cards(player, rules.hand, chance)
        count_points(player, rules)


@jit
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    player = state.player[state.seat]
    if state.round > rules.rounds:
        return state.seat
    if player.hand.size > 0:
        offer(moves, Move.PLAY)
        return state.seat
    for card in CARDS:
        if state.scraps > 0 and count(player.table, card) > 0:
            offer(moves, move_of(Move.SCRAP, card))
        if state.buys > 0 and state.supply[card] > 0 and rules.cards[card].cost <= state.coins:
            offer(moves, move_of(Move.BUY, card))
    offer(moves, Move.END)
    return state.seat


@jit
def apply(state: State, rules: Rules, move: int, chance: Stream) -> None:
    player, kind, card = state.player[state.seat], kind_of(move), target_of(move)
    if kind == Move.PLAY:
        while player.hand.size > 0:
            played = rules.cards[draw(player.hand, player.table)]
            state.coins += played.coins
            state.buys += played.buys
            state.scraps += played.scraps
            draw_cards(player, played.draw, chance)
    elif kind == Move.SCRAP:
        remove(player.table, card)
        state.scraps -= 1
    elif kind == Move.BUY:
        put(player.discards, card)
        state.supply[card] -= 1
        state.coins -= rules.cards[card].cost
        state.buys -= 1
    else:
        discard_all(player.table, player.discards)
        draw_cards(player, rules.hand, chance)
        state.coins, state.buys, state.scraps = 0, 1, 0
        state.seat = (state.seat + 1) % state.players
        state.round += state.seat == 0
    count_points(player, rules)


@jit
def score(state: State, rules: Rules, seat: int) -> int:
    points = 0
    for card in CARDS:
        points += state.player[seat].points[card]
    return points


BAZAAR = define_game(
    name="bazaar",
    title="Bazaar",
    players=range(2, 4),
    components=Rules,
    data=DATA,
    set_up=set_up,
    list_moves=list_moves,
    apply=apply,
    score=score,
    moves={
        Move.PLAY: "plays the hand",
        Move.SCRAP: ("scraps {}", CARDS),
        Move.BUY: ("buys {}", CARDS),
        Move.END: "ends the turn",
    },
    columns={"points": "A player's points from a card"},
    score_sources=["points"],
)
