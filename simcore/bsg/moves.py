"""A move is one integer: its kind and up to two numbers."""

from enum import IntEnum

from ..jit.primitives import jit
from ..model.forward_model import Moves, offer, offer_if

PART_BITS = 16
PART_MASK = (1 << PART_BITS) - 1


class Move(IntEnum):
    """The kinds of move, each with the numbers that it carries."""

    # Set-up and the Ready phase
    KEEP = 1
    MULLIGAN = 2
    ASSET = 3  # card
    SUPPLY = 4  # card, stack
    RAISE = 5  # the card that comes to the top of its unit stack
    # Actions (G6.1)
    PLAY = 6  # card
    USE = 7  # card, ability
    SHED = 8  # the lower card of a unit stack (G8.5)
    RESOLVE = 9  # mission
    CHALLENGE = 10  # unit, player or threat
    PASS = 11
    # Playing and paying
    DISCOUNT = 12  # resource
    CONVERT = 13  # resource
    SPEND = 14  # stack
    ONTO = 15  # unit
    EXPEDITE = 16  # card
    COMMIT = 17  # a unit that meets a requirement
    # Challenges and attacks
    STRAFE = 18  # 1 for a ship challenge, 0 for personnel
    DEFEND = 19  # unit
    MANIPULATE = 20
    SACRIFICE = 21  # supply card or asset
    # Effects
    ACCEPT = 22
    DECLINE = 23
    CHOOSE = 24  # card or player
    BRANCH = 25  # 0 or 1
    TRIGGER = 26  # source, row of `State.triggers`
    PLACE = 27  # the card that goes to the deck next


@jit
def move_of(kind: int, first: int, second: int) -> int:
    return kind | (first | second << PART_BITS) << PART_BITS


@jit
def parts_of(move: int) -> tuple[int, int, int]:
    return move & PART_MASK, move >> PART_BITS & PART_MASK, move >> 2 * PART_BITS


@jit
def allow(moves: Moves, kind: int, first: int, second: int) -> None:
    offer(moves, move_of(kind, first, second))


@jit
def allow_if(moves: Moves, kind: int, first: int, second: int, is_legal: bool) -> None:
    offer_if(moves, move_of(kind, first, second), is_legal)
