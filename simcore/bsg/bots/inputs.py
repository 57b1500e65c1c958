"""The numbers from which `expert`'s network judges a position and its moves. A network file knows them by name."""

from enum import IntEnum
from typing import Annotated

from ...jit.records import F64, Record
from ...model.network_support import Prior
from ..moves import Move
from ..terms import Phase, Zone
from .traits import Feature

COSTS = 7
"""Cards in the hand are counted by their cost, and the last count is of this much or more."""


class Outlook(IntEnum):
    """What the network knows of each seat, beside the evaluation's features."""

    # Each pair is for personnel and ships.
    PERSONNEL_DEFENDERS = 0
    SHIP_DEFENDERS = 1
    PERSONNEL_DEFENCE = 2
    SHIP_DEFENCE = 3
    PERSONNEL_ATTACK = 4
    SHIP_ATTACK = 5
    ALERT_PERSONNEL_POWER = 6
    ALERT_SHIP_POWER = 7

    CHALLENGERS = 8
    GAINERS = 9
    MYSTIC = 10
    """The mean over the deck list, with any bonus."""
    DECK = 11
    READY_RESOURCES = 12
    READY_STACKS = 13
    IS_BASE_READY = 14
    RESERVE_POWER = 15
    EXHAUSTED_UNITS = 16
    THREAT = 17
    MISSIONS_RESOLVED = 18
    HAS_PASSED = 19
    DECK_UNITS = 20
    """The share of the deck list that is units; `DECK_POWER` and `DECK_COST` are means over it."""
    DECK_POWER = 21
    DECK_COST = 22
    ABILITIES = 23
    OPEN_POWER = 24
    """The power of the alert units that the weakest opponent would have no defender left for."""
    OPEN_SHARE = 25
    """That as a share of the opponent's influence, up to 1. The next two are the same with every unit ready."""
    NEXT_OPEN_POWER = 26
    NEXT_OPEN_SHARE = 27
    KEYWORDS = 28
    CONTINUOUS = 29
    CANNOT_LOSE = 30
    CANNOT_GAIN = 31
    CANNOT_CHALLENGE = 32
    TOLL = 33


class Text(IntEnum):
    """What a card's text does."""

    COMMITS = 0
    READIES = 1
    EXHAUSTS = 2
    DRAWS = 3
    GAINS = 4
    CHANGES_POWER = 5
    GRANTS = 6
    REMOVES = 7
    SACRIFICES = 8
    MOVES = 9
    COSTS_INFLUENCE = 10
    ALTERS = 11
    PAYS = 12
    ADDS_ACTIONS = 13


class Decision(IntEnum):
    MULLIGAN = 0
    RESOURCE = 1
    ACTION = 2
    THREATS = 3
    DEFENDER = 4
    EFFECT_ROUND = 5
    PAYMENT = 6
    ABILITY = 7
    OTHER = 8


class Side(Record):
    features: Annotated[list[F64], Feature]
    outlook: Annotated[list[F64], Outlook]
    texts: Annotated[list[F64], Text]
    """What its cards in play do."""


class Fight(Record):
    """The challenge under way."""

    is_challenger: F64
    is_challenged: F64
    is_against_threat: F64
    is_defended: F64
    power: F64
    lead: F64
    chance: F64
    """The chance that the seat's side wins."""
    own_unit: F64
    other_unit: F64
    is_lethal: F64


class Observation(Record):
    own: Side
    rivals: Side
    """This is the mean over those still in the game."""
    lead: F64
    weakest_rival: F64
    strongest_rival: F64
    rivals_left: F64
    is_duel: F64
    turn: F64
    earliness: F64
    phase: Annotated[list[F64], Phase]
    threat_gap: F64
    attack_chance: F64
    threat_power: F64
    threats: F64
    known_mystic: F64
    """The mystic value on top of the seat's deck is this far above the usual, if the seat has seen it."""
    fight: Fight

    units_by_cost: Annotated[list[F64], COSTS]
    units_by_shortfall: Annotated[list[F64], COSTS]
    """The value of the units in the hand, by how many resources the seat lacks for them."""
    events_by_shortfall: Annotated[list[F64], COSTS]
    missions_held: F64
    ready_texts: Annotated[list[F64], Text]
    """What the events do that the seat could pay for now."""
    resource_types: F64
    is_to_move: F64
    decision: Annotated[list[F64], Decision]


class CardInputs(Record):
    zone: Annotated[list[F64], Zone]
    is_own: F64
    is_hidden: F64
    is_personnel: F64
    is_ship: F64
    is_event: F64
    is_mission: F64
    is_alert: F64
    is_fighting: F64
    power: F64
    threat: F64
    value: F64
    played_value: F64
    holding_value: F64
    cost: F64
    shortfall: F64
    spare: F64
    """This much of the seat's ready resources would be left after paying for the card."""
    has_namesake: F64
    mystic: F64
    has_ability: F64
    has_scramble: F64
    has_sniper: F64
    has_strafe: F64
    is_vulnerable: F64
    is_passive: F64
    is_one_shot: F64
    fight_bonus: F64
    is_continuous: F64
    is_triggered: F64
    requirement: F64
    copies_held: F64
    of_its_type: F64
    """For a unit, the seat has this many more of its type in play than its rivals have."""
    text: Annotated[list[F64], Text]


class Target(Record):
    """The player or unit that a challenge or a defence would be against."""

    influence: F64
    stake: F64
    defenders: F64
    is_open: F64
    lead: F64
    chance: F64
    is_lethal: F64
    hand: F64
    ready_resources: F64
    counter_attack: F64
    defenders_left: F64
    exposure: F64
    """The rival's open power once the unit is committed. `exposure_share` is that over the seat's influence."""
    exposure_share: F64
    is_strongest: F64
    value: F64


class Stack(Record):
    size: F64
    of_type: F64
    """The seat has this much of the stack's resource."""
    unlocked: F64
    """The value of the cards in the hand that one more of that resource would pay for."""
    wanted: F64
    """The value of those that it would bring nearer."""
    demand: F64
    is_base: F64
    playable_now: F64
    """The value of the units that the stacks would then pay for this turn."""
    playable_soon: F64
    largest: F64


class MoveInputs(Record):
    prior: Prior
    branch: F64
    kind: Annotated[list[F64], len(Move) + 1]
    card: CardInputs
    target: Target
    stack: Stack
