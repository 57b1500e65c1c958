"""The state of one game (G3).

A card is known by its number, an index into `State.cards`. Each seat has a run of numbers: the marker
that stands for the player, the base, then the deck list in order.
"""

from typing import Annotated

from ..jit.records import I8, I16, I32, I64, Flag, Mask, Record
from ..jit.sets import SEAT_SPAN, WideSet
from ..jit.streams import Stream
from .effects.code import TextGroup
from .limits import (
    MAX_ANNOUNCED,
    MAX_CHAIN,
    MAX_DECK_SIZE,
    MAX_DELAYED,
    MAX_LASTING,
    MAX_NUMBERS,
    MAX_PENDING,
    MAX_PLAYERS,
    MAX_REGISTERS,
    MAX_TRIGGERS,
    RECORDED_TURNS,
)
from .rules import Price
from .terms import Zone

NO_CARD = 0
CARD_NUMBERS = MAX_PLAYERS * SEAT_SPAN
BUCKET_BITS = 7
BUCKETS = 1 << BUCKET_BITS


class Card(Record):
    tags: Mask
    face: I16
    attached: I16
    """The top card of the stack that it lies under, or the unit that it is linked to."""
    power: I16
    """Its power with all modifiers, which can be below 0."""
    threat: I16
    shuffle_id: I16
    """A number that decides its place in a shuffle, and that a changed deck list leaves as it is."""
    zone: I8
    beneath: I8
    """How many cards of its unit stack or resource stack lie under it."""
    seen: I8
    """The seats that know which card this is."""
    epoch: I8
    """A hidden card can be mistaken only for one that has been through the same reshuffles."""
    used: I8
    """Its once-a-turn abilities that have been used."""
    history: I8


class ActionBonus(Record):
    """The discount and the conversion of logistics that a player has for one action (G6.5)."""

    discount: I16
    convert_from: I16
    convert_to: I16


class PlayerStats(Record):
    """What a player has done so far. It is recorded for the result set; no rule reads it."""

    mulligan: Flag
    challenges: I16
    """How many challenges the player declared against players."""
    challenges_undefended: I16
    """How many of those had no defender."""
    challenges_won: I16
    """How many of those beat a defender."""
    defences: I16
    defences_won: I16
    threat_challenges: I16
    threats_beaten: I16
    cylon_passes: I16
    missions_resolved: I16
    reshuffles: I16
    eliminated_turn: I16
    influence: Annotated[list[I16], RECORDED_TURNS]
    """The influence at the end of each turn, or at the end of the game in its last turn."""


class Player(Record):
    deck_list: I8
    """The place of the player's deck in the plan."""
    card_count: I8
    base_hooks: Mask
    influence: I16
    outlasted: I8
    """How many players had been eliminated before this one was."""
    missions_resolved: I8
    toll: I16
    """What an opponent pays to challenge this player."""
    threat: I16
    """The card that the player revealed in this Cylon attack."""
    spared: I8
    """The seats that the red text of that threat leaves out."""
    bonus: ActionBonus
    next_bonus: ActionBonus
    shuffle_key: I64
    shuffles: I32
    epoch: I8
    deck_size: I8
    deck: Annotated[list[I16], MAX_DECK_SIZE]
    """The cards of the deck, from the bottom up."""
    stats: PlayerStats


class Challenge(Record):
    under_way: Flag
    broken: Flag
    """Whether a unit or player has left the challenge (G10.9)."""
    over: Flag
    seat: I8
    challenged: I8
    """The seat that is challenged, or `NO_SEAT` in a challenge against a threat."""
    challenger: I16
    defender: I16
    """The defending unit or the threat."""
    kind: Mask
    """The tag of the type that may defend."""
    challenger_mystic: I16
    margin: I16


class Payment(Record):
    """The payment under way (G7)."""

    card: I16
    """The card paid for, or the challenger if it is a toll."""
    pledged: I16
    owed: Price
    """What is still to be paid. An amount below 0 is excess."""
    room: Price
    """The most that the stacks still to be spent may yield."""
    to_convert: I16
    spent: I8
    last_rank: I32


class ResourcePool(Record):
    """What one player could pay with. The amounts of `Resource.ANY` are the totals."""

    stacks: Price
    aids: Price
    logistics_sums: Mask
    """The totals that some of the logistics stacks make."""


class Scope(Record):
    """What an ability's words refer to while it runs."""

    ability: I16
    address: I16
    you: I8
    origin: I16
    """The card that bears the text, even after it has left play."""
    source: I16
    host: I16
    that: I16
    event: I8
    """The pending task that holds the event which the ability can alter."""
    spared: I8
    prepaid: Flag
    pledged: I16
    chosen: I16
    """How many cards the choice under way has taken."""
    numbers: Annotated[list[I16], MAX_NUMBERS]
    outer: Annotated[list[I8], MAX_REGISTERS]
    """Who `you` was outside the `as` block that uses each register."""
    registers: Annotated[list[WideSet], MAX_REGISTERS]


class Lasting(Record):
    """A change to one card or player that runs out (G14.4)."""

    card: I16
    op: I8
    duration: I8
    amount: I16
    """For a grant or a strip, the place of the tag's bit."""


class Delayed(Record):
    """The steps of `next`, `at_end` or `ongoing`."""

    duration: I8
    scope: Scope


class Announcement(Record):
    hook: I8
    event: I8
    that: I16


class Trigger(Record):
    """Triggered text that is waiting to happen (G14.3)."""

    ability: I16
    source: I16
    host: I16
    that: I16
    seat: I8
    event: I8
    delayed: I8
    """Its row of `State.delayed`, or -1 if it is not delayed text."""
    done: Flag


class Task(Record):
    """Something under way. `pending.Step` gives the meaning of each field."""

    step: I8
    seat: I8
    waiting: I8
    """The seats that have still to act, or to pass."""
    card: I16
    detail: I64
    amounts: Annotated[list[I16], MAX_PLAYERS]
    cards: WideSet


class GameStats(Record):
    """What has happened in the game so far. It is recorded for the result set; no rule reads it."""

    went_first: I8
    attacks: I16
    jumps: I16
    threat_level: Annotated[list[I16], RECORDED_TURNS]
    """The level at each turn's last attack test, or 0 if the game ended before it."""
    fleet_defense: Annotated[list[I16], RECORDED_TURNS]


class Buckets(Record):
    ends: Annotated[list[I8], BUCKETS]


class Shuffling(Record):
    buckets: Buckets
    keys: Annotated[list[I64], MAX_DECK_SIZE]
    places: Annotated[list[I64], MAX_DECK_SIZE]


class State(Record):
    player_count: I8
    live: I8
    winners: I8
    result: I8
    turn: I16
    phase: I8
    phases: I32
    """How many phases have begun."""
    first: I8
    actions: I16
    """How many actions have been taken in this phase."""
    extra_actions: I16
    extra_phases: I16
    phase_cut_short: Flag
    named_first: I16
    """The player who goes first in the next Cylon phase (G4.4)."""
    mystic: I16
    """The mystic value that was just revealed."""
    stream: Stream
    challenge: Challenge
    payment: Payment
    stats: GameStats
    zones: Annotated[list[WideSet], Zone]

    # Worked out by `continuous.refresh` whenever the state is stale.
    stale: Flag
    watched_tags: Mask
    watched_zones: Mask
    """What the continuous text and the links in force depend on. A change to anything else leaves the state fresh."""
    hooks: Mask
    """These include all the hooks that some text in force is waiting on."""
    active: Annotated[list[WideSet], TextGroup]
    """The cards whose text is in force, by each kind of text that they have."""
    fleet_bonus: I16
    hand_hooks: Mask
    """The hooks of any card in the game that works from the hand."""

    depth: I8
    chain: I8
    announced: I16
    trigger_count: I16
    triggers_claimed: I16
    lasting_count: I16
    delayed_rows: Mask
    """The rows of `delayed` that are in use."""
    delayed_fired: Mask

    # Of the tables from here on, `copy_state` copies only the rows in use.
    players: Annotated[list[Player], MAX_PLAYERS]
    pending: Annotated[list[Task], MAX_PENDING]
    scopes: Annotated[list[Scope], MAX_CHAIN]
    announcements: Annotated[list[Announcement], MAX_ANNOUNCED]
    triggers: Annotated[list[Trigger], MAX_TRIGGERS]
    lasting: Annotated[list[Lasting], MAX_LASTING]
    delayed: Annotated[list[Delayed], MAX_DELAYED]
    cards: Annotated[list[Card], CARD_NUMBERS]

    # Scratch space, which means nothing from one step to the next.
    pool: ResourcePool
    probe_cost: Price
    found: WideSet
    scratch: WideSet
    probe: Scope
    aid_probe: Scope
    shuffling: Shuffling
