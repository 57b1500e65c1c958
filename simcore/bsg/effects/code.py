"""The tables that effects are compiled to.

An ability is a run of instructions in five parts: its conditions, what its costs need, its targets,
its costs and its steps. The first two are only tested, never run. Jumps go forward, except the one that
closes an `as` block, and every choice is one instruction that fills a register. So a bot can walk the
code with a `Scope` of its own, filling the registers as it likes, and change nothing in the game.
"""

from enum import IntEnum
from typing import Annotated

from ...jit.records import I8, I16, I64, Flag, Mask, Record
from ..limits import MAX_ALTERNATIVES, MAX_TESTS
from ..terms import Zone

NO_ABILITY = 0
NO_QUERY = 0
ANYWHERE = -1


class Hook(IntEnum):
    """The timing of an ability: the moment at which the rules look at it."""

    PLAY = 0
    RESOLVE = 1
    RED = 2
    ACT = 3
    # Continuous text, in the order in which it is worked out.
    STATIC_TRAITS = 4
    STATIC_POWER = 5
    STATIC_BANS = 6
    # Text that makes a move legal, so the rules look for it themselves.
    PAYING = 7
    FULFILLING = 8
    TWO_SLOTS = 9
    # Triggers whose text can alter the event.
    WOULD_DEFEATED = 10
    WOULD_LOSES = 11
    WOULD_CHALLENGE_FLIP = 12
    ON_CHALLENGE_FLIP = 13
    ON_FLIPPED = 14
    # Other triggers.
    ON_ENTERS = 15
    ON_LEAVES = 16
    ON_DEFEATED = 17
    ON_CHALLENGES = 18
    ON_CHALLENGED = 19
    ON_UNDEFENDED = 20
    ON_WINS = 21
    ON_LOSES = 22
    ON_DRAWS = 23
    ON_PLAYS_EVENT = 24
    ON_RESOLVES = 25
    ON_BEGINS = 26
    ON_THREATS_REVEALED = 27
    AT_END = 28


class TextGroup(IntEnum):
    """The kinds of text by which the cards in force are indexed."""

    ACTIVATED = 0
    CONTINUOUS = 1
    AID = 2
    TRIGGERED = 3


CONTINUOUS_HOOKS = 1 << Hook.STATIC_TRAITS | 1 << Hook.STATIC_POWER | 1 << Hook.STATIC_BANS
AID_HOOKS = 1 << Hook.PAYING | 1 << Hook.FULFILLING | 1 << Hook.TWO_SLOTS
EVERYTHING = -1
"""As a mask, this has every tag or zone."""
PHASE = len(Zone)
"""Text that depends on the phase watches this as if it were a zone."""


class Source(IntEnum):
    """Where a query's candidates come from."""

    NOTHING = 0
    ZONE = 1
    REGISTER = 2
    SELF = 3
    HOST = 4
    THAT = 5
    YOU = 6


class Side(IntEnum):
    ANYONE = 0
    MINE = 1
    OTHERS = 2


class Check(IntEnum):
    """A filter that tags cannot settle, with the meaning of its argument."""

    OF = 0  # a query of players
    IS = 1  # a query
    VS = 2  # a query
    TITLE = 3  # a title
    TITLE_OF = 4  # a register
    MAX_POWER = 5  # a number
    POWER_OF = 6  # a register


class Test(Record):
    check: I8
    negated: Flag
    argument: I16


class Alternatives(Record):
    """A filter that holds if the card has one of the `present` tags, or lacks one of the `absent` ones."""

    present: Mask
    absent: Mask


class Query(Record):
    """A description of cards or players, such as `unit[mine,Pilot]` or `A[challenging]`."""

    present: Mask
    absent: Mask
    source: I8
    register: I8
    zone: I8
    side: I8
    owners: Flag
    """Whether the query stands for the players who own the source's cards."""
    alternative_count: I8
    test_count: I8
    alternatives: Annotated[list[Alternatives], MAX_ALTERNATIVES]
    tests: Annotated[list[Test], MAX_TESTS]


class Measure(IntEnum):
    """What an amount multiplies its factor by, with the meaning of its argument."""

    ONE = 0
    NUMBER = 1  # one of the scope's numbers
    COUNT = 2  # a query
    MYSTIC = 3  # a query
    SUPPLIES = 4  # a query
    HAND_SIZE = 5
    MARGIN = 6


class Amount(Record):
    measure: I8
    factor: I16
    argument: I16


class Op(IntEnum):
    """The instructions. Most work on the cards or players that their `subject` query matches."""

    # Tests
    EXISTS = 0  # at least `amount` match
    DURING = 1  # detail: the phase
    AFFORDABLE = 2  # the card itself can be paid for
    # Choices, into `register`
    TARGET = 3  # jump: to a later target that depends on this one, or 0
    PICK = 4
    SOME = 5
    OPTIONAL = 6  # jump: taken on declining
    EITHER = 7  # jump: to the second branch; register: the number whose bits are the possible branches
    # Control
    END = 8
    JUMP = 9
    BIND = 10  # into `register`
    BEGIN_AS = 11  # the players into `register`
    NEXT_AS = 12  # the next of them acts; jump: taken when none is left
    POSSIBLE = 13  # if anything matches, branch `detail` is possible; register: the number
    STORE = 14  # `amount` into number `register`
    FLIP = 15  # the player reveals a mystic value
    READ_FLIP = 16  # that value into number `register`
    TOP = 17  # the top `amount` cards of the players' decks into `register`
    PAY_FOR_CARD = 18
    MEET_REQUIREMENT = 19
    DELAY = 20  # detail: the ability that waits, or that goes on, for `duration`
    # Operations on each card or player in turn
    COMMIT = 21
    READY = 22
    EXHAUST = 23
    COMMIT_EXHAUST = 24
    RESTORE = 25
    SHOW = 26
    LOOK = 27
    DRAW = 28
    MILL = 29  # the top `amount` cards of the player's deck go to the discard pile
    SHUFFLE = 30
    GAIN = 31
    LINK = 32
    FIRST_IN_CYLON_PHASE = 33
    UNSTACK = 34
    # Operations that last, or are continuous
    POWER = 35
    THREAT_VALUE = 36
    GRANT = 37  # detail: the tag, which may be a ban
    STRIP = 38  # detail: the tag
    FLEET_DEFENSE = 39
    CHALLENGE_TOLL = 40
    # Operations on all the cards or players at once
    DEFEAT = 41
    SACRIFICE = 42
    MOVE = 43  # detail: the destination
    LOSE = 44
    # Operations on what is under way
    ADJUST = 45
    SET = 46
    CANCEL = 47
    GENERATE = 48  # detail: the resource
    FULFIL = 49  # subject: the unit that it stands in for, or no query for any
    DISCOUNT = 50
    CONVERT_LOGISTICS = 51  # detail: the logistics needed
    EXTRA_ACTION = 52
    END_CHALLENGE = 53
    # The routines of single cards
    BEST_HANDS = 54  # into `register`
    FLIP_CONTEST = 55  # into `register`
    SWAP = 56  # subject: the card in hand; second: the unit
    RED_SHIELD = 57  # subject: the threat; second: the player
    EXTRA_PHASES = 58
    SURPRISE_DEFENDER = 59
    TWO_SLOTS = 60  # subject and second: the units that it stands in for


class Mark(IntEnum):
    """Notes on an instruction, one bit each."""

    NEGATED = 1
    DEPENDENT = 2
    """A target that is tested together with the earlier one that it depends on."""
    PLEDGES = 4
    """A target that an event's cost commits, so it cannot also help to pay for the event."""
    SEARCH = 8
    """A pick that may find nothing (G11.4)."""


class Instruction(Record):
    op: I8
    marks: I8
    register: I8
    duration: I8
    subject: I16
    second: I16
    jump: I16
    """How far to jump, counted from this instruction."""
    amount: Amount
    detail: I64


class Ability(Record):
    own_tags: Mask
    """Its card must have these tags, and lack `barred_tags`, for it to be used. They save matching its descriptions."""
    barred_tags: Mask
    read_tags: Mask
    read_zones: Mask
    """Continuous text can come out differently only after a change to one of these."""
    hook: I8
    optional: Flag
    once: Flag
    from_hand: Flag
    execution_only: Flag
    """Whether the ability gives extra actions, and so cannot be used in a challenge (G6.5)."""
    subject: I16
    """The query that a trigger's event must have happened to."""
    # Where each part of its code starts.
    conditions: I16
    needs: I16
    targets: I16
    costs: I16
    steps: I16
    declined: I16
    """The address of the code that runs instead if its player declines."""
