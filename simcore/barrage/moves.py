"""A move is one integer: its kind and up to three numbers."""

from enum import IntEnum

from ..jit.primitives import jit, members, size
from ..model.forward_model import MAX_MOVES, Moves

KIND_BITS = 8
PART_BITS = 18
KIND_MASK = (1 << KIND_BITS) - 1
PART_MASK = (1 << PART_BITS) - 1
FIRST_PART = KIND_BITS
SECOND_PART = KIND_BITS + PART_BITS


class Move(IntEnum):
    """The kinds of move, each with the numbers that it carries."""

    # A turn (B3.4)
    USE_SPACE = 1  # space
    BANK = 2  # engineers
    BUILD = 3  # structure, site, tile
    BUILD_BY_COPY = 4  # structure, site, the tile named on the wheel
    COPY_OFFICER = 5  # officer
    PASS = 6
    # Choices within a turn or a reward
    PAY = 7  # excavators, mixers, credits
    PRODUCE = 8  # dam, conduit, drops
    FULFIL = 9  # contract
    GAIN_MACHINES = 10  # excavators, mixers
    BUILD_FREE = 11  # structure, site
    DROP = 12  # headstream
    TAKE_CONTRACT = 13  # contract
    DISCARD = 14  # contract
    DECLINE = 15
    # The draft (B2.8)
    DRAFT_PAIR = 16  # place on the table, company, officer
    DRAFT_CONTRACT = 17  # contract
    # An action of the Automa's tile (A4.4)
    FOLLOW_TILE = 18  # place on the tile, kind of action, the technology tile, the patent's space or the work
    # A turn with the expansion (L8.1)
    BUILD_BUILDING = 19  # private building, building space, tile
    BUILD_BUILDING_BY_COPY = 20  # private building, building space, the tile named on the wheel
    USE_BUILDING = 21  # private building, access
    COMPLETE_WORK = 22  # external work, 1 if its machines go on the wheel
    # The expansion's choices within a turn or a reward
    BUY_WORK = 23  # external work
    DROP_ON_DAM = 24  # dam
    RECOVER_TILE = 25  # tile
    RECOVER_MACHINES = 26  # position on the wheel, excavators, mixers
    TAKE_PATENT = 27  # tile, slot
    EXTRA_TURN = 28
    # With a scenario's triggers
    PAY_FOR_TRIGGER = 29  # trigger


FIRST_EXPANSION_MOVE = int(Move.BUILD_BUILDING)


@jit
def move_of(kind: int, first: int, second: int, third: int) -> int:
    return kind | (first | (second | third << PART_BITS) << PART_BITS) << KIND_BITS


@jit
def parts_of(move: int) -> tuple[int, int, int, int]:
    """Split a move into its kind and its three numbers."""
    numbers = move >> KIND_BITS
    return move & KIND_MASK, numbers & PART_MASK, numbers >> PART_BITS & PART_MASK, numbers >> 2 * PART_BITS


@jit
def offer_each(moves: Moves, move: int, part: int, numbers: int) -> None:
    """Offer the move once for each number in the mask, as its `FIRST_PART` or `SECOND_PART`, which must be 0."""
    count = moves.count
    if count + size(numbers) > MAX_MOVES:
        moves.overflowed = True
        return
    for number in members(numbers):
        moves.items[count] = move | number << part
        count += 1
    moves.count = count
