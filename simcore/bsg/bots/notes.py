"""The heuristic bot's scratch space: what it works out once a game, once a decision, and during a dry run."""

from typing import Annotated

from ...jit.primitives import clear, jit
from ...jit.records import F64, I8, I16, I32, Flag, Mask, Record
from ...jit.sets import WideSet
from ...model.forward_model import MAX_MOVES
from ...model.search_support import Features
from ..effects.code import Query
from ..limits import MAX_FACES, MAX_PLAYERS
from ..rules import Price
from ..state import CARD_NUMBERS, Scope
from ..terms import RESOURCE_TYPES
from .inputs import MoveInputs, Observation
from .weights import Weights

MAX_MYSTIC = 9
"""A higher mystic value is counted as this one."""
MAX_COST = 9
MAX_POWER = 9
KINDS = 2
"""A unit or a challenge is of one of two types: personnel or ship."""
MAX_STACKS = 16
"""The bot ignores any further resource stacks."""
MAX_PLANNED = 8
MAX_FRAMES = 8
KEPT_UTILITIES = 32
LAYOUTS = MAX_STACKS + RESOURCE_TYPES


class CardProfile(Record):
    """What a card's text does for the card itself."""

    known: Flag
    attack: I16
    """The power that it gains as a challenger; `defence` is as a defender, and `cylon` in the Cylon phase."""
    defence: I16
    cylon: I16
    fleet: I16
    mystic_bonus: I16
    """What it adds to every mystic value of its player."""
    is_one_shot: Flag
    """The unit is defeated or sacrificed whenever it challenges."""
    passive: Flag
    """The unit, or the unit that it is linked to, can never challenge."""
    harms_host: Flag
    uses_host: Flag
    has_texts: Flag
    texts: I16
    """The mask of the kinds of `Text` in its abilities."""


class DeckNotes(Record):
    """Totals over an open deck list."""

    known: Flag
    size: I16
    mystics: Annotated[list[I16], MAX_MYSTIC + 1]
    mean_mystic: I16
    mean_threat: F64
    units: I16
    power: I16
    cost: I16
    demand: Annotated[list[Annotated[list[I16], MAX_COST + 1]], RESOURCE_TYPES]
    """How many cards cost each amount of each resource."""
    rivals: Mask
    """The seats for which `odds` is filled in."""
    odds: Annotated[list[Annotated[list[F64], 2 * MAX_MYSTIC + 1]], MAX_PLAYERS]
    """The chance of winning a challenge against each seat, by the lead in power plus `MAX_MYSTIC`."""
    has_reach: Flag
    reach: Annotated[list[Annotated[list[F64], MAX_COST + 1]], RESOURCE_TYPES]
    """The share of the deck that each amount of each resource pays for, or nearly."""


class SeatSummary(Record):
    """Totals over one player's alert, face-up cards. The arrays are indexed by the type of challenge."""

    stake: F64
    """What this player's gain is worth to the bot."""
    defenders: Annotated[list[I16], KINDS]
    best_defence: Annotated[list[I16], KINDS]
    best_attack: Annotated[list[I16], KINDS]
    total_attack: Annotated[list[I16], KINDS]
    challengers: I16
    best_challenger: I16
    gainers: I16
    """How many cards could gain influence: missions, and units with Manipulate."""
    mystic_bonus: I16


class ResourcePlan(Record):
    """The bot's resource stacks, and the units of its hand that it would spend them on, best first."""

    count: I8
    exhausted: Mask
    stacks: Annotated[list[I16], MAX_STACKS + 1]
    sizes: Annotated[list[I16], MAX_STACKS + 1]
    kinds: Annotated[list[I8], MAX_STACKS + 1]
    of_kind: Annotated[list[Mask], RESOURCE_TYPES]
    totals: Annotated[list[I16], RESOURCE_TYPES]
    unit_count: I8
    units: Annotated[list[I16], MAX_PLANNED + 1]
    values: Annotated[list[F64], MAX_PLANNED + 1]
    has_value: Flag
    value: F64
    """The value of the units that the stacks would pay for as they stand."""


class Frame(Record):
    """Two branches that a dry run is comparing, or delayed text that it is reading ahead."""

    is_fork: Flag
    chooser: I8
    possible: I8
    middle: I32
    """Where the second branch starts."""
    end: I32
    """Where the branches meet, or where to go back to."""
    before: F64
    first: F64
    scale: F64
    ability: I16
    that: I16


class Tastes(Record):
    """What follows from a seat's weights alone."""

    weights: Weights
    is_known: Flag
    utilities: Annotated[list[F64], KEPT_UTILITIES]
    """The worth of having each amount of influence."""
    values: Annotated[list[F64], MAX_FACES]
    """The usual value of each face, or 0 until it is asked for."""


class Notes(Record):
    # Once for many games
    profile: Annotated[list[CardProfile], MAX_FACES]

    tastes: Annotated[list[Tastes], MAX_PLAYERS]

    # Once a game
    tasted: Mask
    """The seats whose `tastes` are known to be those of their weights."""
    decks: Annotated[list[DeckNotes], MAX_PLAYERS]

    # Once a decision
    seat: I8
    stage: I8
    """The step that the challenge has reached, or 0."""
    players: Annotated[list[SeatSummary], MAX_PLAYERS]
    threat_gap: I16
    """How much more threat an attack needs."""
    threat_power: I16
    """The power of the threat that a unit would face."""
    has_attack_value: Flag
    attack_value: F64
    has_plan: Flag
    plan: ResourcePlan
    valued: WideSet
    """The units for which `attack_values` and `holding_values` are filled in."""
    attack_values: Annotated[list[F64], CARD_NUMBERS]
    holding_values: Annotated[list[F64], CARD_NUMBERS]
    layouts: Annotated[list[F64], LAYOUTS]
    layout_values: Annotated[list[F64], LAYOUTS]
    layout_units: Annotated[list[Mask], LAYOUTS]
    """For each layout of the stacks, what `planned_units` gives."""

    # During a dry run
    start: Scope
    scope: Scope
    fighting: Flag
    """Whether the result of a challenge is still open."""
    is_delayed: Flag
    """Whether the text being read is delayed, and has yet to be triggered."""
    spent: Mask
    """The stacks of the resource plan that the dry run has exhausted so far."""
    frames: Annotated[list[Frame], MAX_FRAMES]
    relaxed: Query
    options: WideSet
    candidates: WideSet
    found: WideSet
    counted: WideSet
    card_scores: Annotated[list[F64], CARD_NUMBERS]

    # For the network
    is_deciding: Flag
    """The position that is about to be observed is the seat's own decision."""
    described: I16
    """This many of the decision's moves have been described."""
    playable_now: Annotated[list[F64], MAX_MOVES]
    playable_soon: Annotated[list[F64], MAX_MOVES]
    """`score_resources` leaves these two parts of each move's score."""
    usual_soon: F64
    powers: Annotated[list[I16], MAX_POWER + 1]
    owned_resources: Price
    ready_resources: Price
    features: Features
    observation: Observation
    move_inputs: MoveInputs


@jit
def forget(notes: Notes) -> None:
    """Drop all that depends on the decks or the bots."""
    notes.tasted = 0
    for seat in range(MAX_PLAYERS):
        if notes.decks[seat].known:
            clear(notes.decks[seat])
