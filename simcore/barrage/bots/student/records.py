"""The gates and the kinds of option, and the student's notes on a position."""

from enum import IntEnum
from typing import Annotated

from ....jit.records import I8, I16, I32, Mask, Record
from ....network.student import Decision, Setting
from ...limits import MAX_BASIN, MAX_PLAYERS, MAX_SITES
from ...terms import Effect, Structure
from ..action_kinds import Action

MAX_NEED = 31
"""A contract that needs more is taken to need this much."""


class Gate(IntEnum):
    """Below these come those of `Action`. Nothing else uses construction's, so a pass and all choices share it."""

    OTHER = int(Action.CONSTRUCTION)
    SERVICES = len(Action)
    """This is for using a private building, and `Action.BUILDINGS` for building one."""
    COPIES = len(Action) + 1


class Kind(IntEnum):
    # In the order of `Structure`
    BASE = 0
    ELEVATION = 1
    CONDUIT = 2
    POWERHOUSE = 3

    TURBINE = 4
    WATER = 5
    SUPPLIES = 6
    BANK = 7
    CONTRACTS = 8
    PATENT = 9
    NOTHING = 10
    # Choices within a turn
    PRODUCTION = 11
    DROP = 12
    FULFIL = 13
    TAKE = 14
    DISCARD = 15
    MACHINES = 16
    PAYMENT = 17
    # The expansion's
    BUILDING = 18
    SERVICE = 19
    WORK = 20


class Tag(IntEnum):
    """A range of tags starts at each of these: one for each effect of a tile, or for each action of a building."""

    TILE_USED = 0
    TILE_BOUGHT = len(Effect)
    BUILDING = 2 * len(Effect)


class BasinSurvey(Record):
    link: I8
    """The value of the best built conduit from here to one of the seat's powerhouses."""
    dam: I8
    """The fuller of the dams here that are the seat's own or neutral. It holds `drops`, and `filled` by next round."""
    drops: I8
    filled: I8
    supply: I32
    """Roughly the drops that those dams will supply, with the seat's own counted twice."""


class Rivers(Record):
    basins: Annotated[list[BasinSurvey], MAX_BASIN + 1]
    room: Annotated[list[I8], MAX_SITES]
    coming: Annotated[list[I8], MAX_SITES]
    """The waiting drops that each dam will catch."""


class Needs(Record):
    """Some contracts, by the production that the seat would need for them."""

    amounts: Mask
    sizes: Annotated[list[I8], MAX_NEED + 1]


class Survey(Record):
    """The position as the seat that is to move sees it."""

    rivers: Rivers
    seat: I32

    # Sets of dams
    neutral: Mask
    usable: Mask
    """The seat's own and the neutral ones, in basins that are linked to its powerhouses."""
    rivals: Mask
    """Those from which a rival can produce."""
    roomy: Mask
    roomy_later: Mask
    """Those that will have room once the waiting drops have come."""

    working: Mask
    """The conduits that lead from a dam to a powerhouse that can produce from it."""

    open_sites: Annotated[list[Mask], Structure]
    wanted_sites: Annotated[list[Mask], Structure]
    """The open sites on which a piece would complete or enlarge a system."""

    best_conduit: I32
    """The seat's largest production would go through this."""
    all_power: I32
    modifier: I32
    amount_now: I32
    amount_soon: I32
    full_bonus: I32
    goals: Needs
    offers: Needs


class MoveIndex(Record):
    """A turn lists its constructions first, by structure; then its spaces, in order; and then all the rest."""

    ends: Annotated[list[I16], Structure]
    """The place after the last construction of each structure, if it has any."""
    spaces_start: I16
    spaces: Mask


class StudentNotes(Record):
    decision: Decision
    settings: Annotated[list[Setting], MAX_PLAYERS]
    survey: Survey
    rounds: Annotated[list[I8], MAX_PLAYERS]
    """Each seat's setting is that of this round."""
    later: Annotated[list[I16], MAX_BASIN + 1]
    """The drops that the tiles of the headstreams above each basin will bring in time for a production."""
    later_round: I8
    index: MoveIndex
