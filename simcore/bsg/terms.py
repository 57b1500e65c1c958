"""The rulebook's words, as numbers."""

from enum import IntEnum

from .limits import MAX_PLAYERS

NO_SEAT = -1
EVERYBODY = (1 << MAX_PLAYERS) - 1


class Resource(IntEnum):
    PERSUASION = 0
    LOGISTICS = 1
    SECURITY = 2
    ANY = 3
    """This stands in a cost that any resource pays (G7.9)."""


RESOURCE_TYPES = 3


class Phase(IntEnum):
    SET_UP = 0
    READY = 1
    EXECUTION = 2
    CYLON = 3


class Zone(IntEnum):
    """Where a card is (G3.1)."""

    GONE = 0
    """The card is not in the game."""
    PLAYER = 1
    """The marker that stands for a live player, so that effects treat players as they do cards."""
    DECK = 2
    HAND = 3
    DISCARD_PILE = 4
    PLAY = 5
    """A unit or mission in play. Its tags say in which area."""
    COVERED = 6
    """The card lies under the top card of a unit stack."""
    STACK = 7
    """The base or asset that heads a resource stack."""
    SUPPLY = 8
    THREAT = 9
    ASIDE = 10
    """The card is being played, or is on its way out of play."""


class Destination(IntEnum):
    """Where an effect can move a card. From `DECK_TOP` on, somebody chooses the exact place."""

    DISCARD_PILE = 0
    HAND = 1
    DECK = 2
    DECK_TOP = 3
    DECK_BOTTOM = 4
    SUPPLY = 5


class Tag(IntEnum):
    """What is true of a card, one bit each. The bits above `CYLON` are the other traits."""

    # Its state
    ALERT = 1 << 0
    RESERVE = 1 << 1
    EXHAUSTED = 1 << 2
    RESOLVED = 1 << 3
    LINKED = 1 << 4
    BARE = 1 << 5
    # Its part in the challenge under way
    CHALLENGING = 1 << 6
    DEFENDING = 1 << 7
    BEATEN = 1 << 8
    SURPRISE = 1 << 9
    """The unit may defend from reserve."""
    # Its type
    UNIT = 1 << 10
    PERSONNEL = 1 << 11
    SHIP = 1 << 12
    EVENT = 1 << 13
    MISSION = 1 << 14
    BASE = 1 << 15
    SINGULAR = 1 << 16
    # Keywords (G15)
    EXPEDITE = 1 << 17
    LINK = 1 << 18
    MANIPULATE = 1 << 19
    PERSISTENT = 1 << 20
    SCRAMBLE = 1 << 21
    SNIPER = 1 << 22
    STRAFE = 1 << 23
    VISION = 1 << 24
    VULNERABLE = 1 << 25
    # Bans
    NO_DECLARE_CHALLENGE = 1 << 26
    NO_DEFEND = 1 << 27
    NO_INFLUENCE_GAIN = 1 << 28
    NO_INFLUENCE_LOSS = 1 << 29
    NO_TARGETING = 1 << 30
    NO_POWER_TARGETING = 1 << 31
    # Traits
    CYLON = 1 << 32


AREAS = Tag.ALERT | Tag.RESERVE
ROLES = Tag.CHALLENGING | Tag.DEFENDING | Tag.BEATEN | Tag.SURPRISE
UNIT_KEYWORDS = Tag.MANIPULATE | Tag.SCRAMBLE | Tag.SNIPER | Tag.STRAFE | Tag.VISION | Tag.VULNERABLE
STATUS = AREAS | ROLES | Tag.EXHAUSTED | Tag.RESOLVED | Tag.LINKED | Tag.BARE
"""The tags that the rules set. The others come from the card's face and from effects."""


class Duration(IntEnum):
    """How long an effect lasts, shortest first (G14.4)."""

    CHALLENGE = 0
    PHASE = 1
    TURN = 2


class Result(IntEnum):
    """How a game ended (G13). Several winners are a tie."""

    UNDER_WAY = 0
    INFLUENCE = 1
    ELIMINATION = 2
    UNFINISHED = 3
    FAULT = 4


class History(IntEnum):
    """What has happened to a card so far, one bit each."""

    OPENING_HAND = 1 << 0
    """The card was in the hand that its player kept."""
    DRAWN = 1 << 1
    """The card has been in its player's hand, not counting a hand given up in a mulligan."""
    PLAYED = 1 << 2
    RESOURCE = 1 << 3
    """The card was made an asset or a supply card."""
    USED = 1 << 4
    """Its text was carried out, or its continuous text applied to something. Red text does not count."""
    RESOLVED = 1 << 5
