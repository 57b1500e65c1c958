"""The records that the kit keeps round an author's state."""

from typing import Annotated

from ..jit.records import I8, I16, I32, I64, MAX_SEATS, Flag, Mask, Record
from ..jit.streams import Stream
from .moves import Chosen

MAX_FIXED = 12
NOT_FIXED = "no set-up has all that is fixed"


class Trial(Record):
    """One seat, or a whole co-operating table, goes without a component or has another in its place."""

    is_on: Flag
    table: I8
    card: I16
    other: I16
    """It is `NONE` unless the card is swapped."""
    barred_kinds: Mask
    """If the seat is kept from naming the card in these kinds of move, its piles are left alone."""


class Fixed(Record):
    factor: I8
    value: I16


class Plan(Record):
    players: I8
    set_ups: I32
    """A game is set up at most this many times, until it has all that is fixed."""
    fixed_count: I8
    fixed: Annotated[list[Fixed], MAX_FIXED]
    trial: Trial


class World(Record):
    """Each game has a subclass that adds its `state`, and `uses`: each seat's moves, counted as `Kinds` says."""

    players: I8
    mover: I8
    last_mover: I8
    key: I64
    turns: Annotated[list[I32], MAX_SEATS]
    """Each seat has had this many unbroken runs of moves since the key was set."""
    steps: I32
    chance: Stream
    teams: Annotated[list[I8], MAX_SEATS]
    trial: Trial
    tried_seats: I8

    is_together: Flag
    """The mover is one of the seats that choose at the same time."""
    first_chooser: I8
    choosers: I8
    """These seats have chosen. Their moves are kept out of the state until all have, so that nobody can see them."""
    chosen: Chosen
