"""The state of one game (B1)."""

from typing import Annotated

from ..jit.records import I8, I16, I32, I64, Flag, Mask, Record
from .automa.records import Deck
from .limits import (
    MAX_BASIN,
    MAX_BUILDINGS,
    MAX_CONTRACTS_TAKEN,
    MAX_FACE_UP,
    MAX_HAND_LIMIT,
    MAX_HEADSTREAMS,
    MAX_PATENT_OFFERS,
    MAX_PENDING,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SITES,
    MAX_TRIGGERS,
    MAX_WHEEL_SEGMENTS,
    MAX_WORK_SLOTS,
)
from .rules import FixedSeat, Reward
from .terms import Ability, Area, ContractKind, Office, Source, Structure


class Dam(Record):
    """A dam site. It is empty while its level is 0."""

    owner: I8
    level: I8
    drops: I8


class Segment(Record):
    tiles: Mask
    excavators: I16
    mixers: I16


class PlayerStats(Record):
    """What a player has done so far. It is recorded for the result set; no rule reads it."""

    starting_contract: I16
    vp_from: Annotated[list[I32], Source]
    energy_in_round: Annotated[list[I32], MAX_ROUNDS]
    vp_after_round: Annotated[list[I32], MAX_ROUNDS]
    order_in_round: Annotated[list[I8], MAX_ROUNDS]
    actions: Annotated[list[I16], Office]
    productions: I16
    free_structures: I16
    company_ability_uses: I32
    officer_ability_uses: I32
    objective_count: I16
    opening_tile: I8
    """The advanced tile that the opening bought, or 0."""
    opening: I64
    tiles_used: Mask
    contracts_taken: Annotated[list[Mask], ContractKind]

    activated_in_round: Annotated[list[I8], MAX_BUILDINGS]
    building_uses: Annotated[list[I8], MAX_BUILDINGS]
    building_actions: I16
    work_actions: I16
    excavators_spent: I16
    """The excavators lost for good to external works. `mixers_spent` counts the mixers."""
    mixers_spent: I16


class Player(Record):
    company: I8
    officer: I8
    acting_officer: I8
    """The officer whose ability applies now: the player's own, or the one that Mahiri has copied."""
    is_automa: Flag
    level: I8
    missing_features: I8
    """The mask of the features that an Automa's level lacks (A2)."""
    officer_ability: I8
    abilities: I32
    ability_amounts: Annotated[list[I16], Ability]
    """The acting officer's ability, the mask of all that apply, and their numbers, as `update_abilities` noted them."""

    vp: I32
    credits: I32
    excavators: I32
    mixers: I32
    energy: I32
    engineers: I16
    all_engineers: I16
    constructions: I8
    """The number of construction spaces used this round."""
    copies: I8
    """The number of Mahiri's spaces used this round."""
    passed: Flag
    has_acted: Flag
    """Whether the player has had a turn this round. It is kept only at a table with an Automa."""
    officer_uses: I8
    """The number of Margot's spaces, or of Architects' extra turns, used this round."""
    contracts_kept: I8
    """The hand that Mahiri may keep after acting as Simone (L7.5)."""

    tiles: Mask
    """The technology tiles in the supply."""
    advanced_tiles: Mask
    """The advanced tiles that the player owns, in the supply or on the wheel."""
    wheel: Annotated[list[Segment], MAX_WHEEL_SEGMENTS]

    hand_size: I8
    hand: Annotated[list[I16], MAX_HAND_LIMIT + MAX_CONTRACTS_TAKEN]
    fulfilled: Annotated[list[Mask], ContractKind]

    built: Annotated[list[I8], Structure]
    sites: Annotated[list[Mask], Structure]
    """The sites of the player's pieces of each structure. Elevations are on dam sites."""
    barred: Annotated[list[Mask], Structure]
    """The sites ruled out by the limit of one base and one powerhouse to a basin."""
    inlets: Mask
    """The conduit sites that lead to one of the player's powerhouses."""
    pieces_in: Annotated[list[I8], MAX_BASIN + 1]

    buildings: I16
    """The mask of the private buildings activated."""
    buildings_used: I16
    """The mask of the private buildings on whose action spaces the player has placed this round."""
    works: Mask
    """The external works completed."""

    stats: PlayerStats


class Task(Record):
    """One pending step. `pending.Step` says what `amount` and `detail` mean for each."""

    step: I8
    seat: I8
    amount: I32
    detail: I64


class ExpansionBoard(Record):
    """The expansion's board. A private building goes by its number in the rules, not by its row."""

    buildings: I16
    """The mask of the private buildings in play."""
    rows: Annotated[list[I8], MAX_BUILDINGS]
    """The private buildings in play, from the top row down."""
    taken_spaces: Annotated[list[I8], MAX_BUILDINGS]
    """For each private building, the mask of the building spaces that hold a piece."""
    first_spaces_taken: I16
    """The mask of the private buildings whose cheap action space is taken this round, or closed."""
    first_spaces_closed: I16
    """The mask of those whose cheap action space an Automa's piece has closed for the rest of the game (L9.3)."""
    other_spaces_taken: Annotated[list[I8], MAX_BUILDINGS]
    works: Annotated[list[I8], MAX_WORK_SLOTS]
    """The external work on show in each slot."""
    work_pile: Mask
    works_shown: Mask
    removed_patents: Mask


class Triggered(Record):
    """What one player's triggers have done."""

    drops_arrived: I16
    """These have come to its dams, and their event is still to be resolved."""
    excavators_paid: I16
    mixers_paid: I16
    in_round: Annotated[list[I8], MAX_TRIGGERS]
    """Only the triggers that have a limit are counted here."""
    in_game: Annotated[list[I16], MAX_TRIGGERS]


class State(Record):
    player_count: I8
    automa_count: I8
    """The number of Automas, which have the first seats (A1.5)."""
    introductory: Flag
    round: I8
    """Rounds count from 1, and this is 0 during the draft."""
    order: Annotated[list[I8], MAX_PLAYERS]
    turn: I8
    """The place in `order` of the player who is next."""
    players: Annotated[list[Player], MAX_PLAYERS]

    waiting: Annotated[list[I32], MAX_HEADSTREAMS]
    dams: Annotated[list[Dam], MAX_SITES]
    conduit_owners: Annotated[list[I8], MAX_SITES]
    taken: Annotated[list[Mask], Structure]
    free_spaces: Mask
    open_spaces: Mask

    headstream_tiles: Annotated[list[I8], MAX_HEADSTREAMS]
    neutral_tiles: Annotated[list[I8], Area]
    bonus_tiles: Annotated[list[I8], MAX_ROUNDS]
    objective: I8
    copyable_officers: Mask
    """The officers that Mahiri may copy (B2.9)."""
    draft: Annotated[list[FixedSeat], MAX_PLAYERS]
    pairs_left: Mask
    starting_contracts_left: Mask

    face_up: Annotated[list[Annotated[list[I16], MAX_FACE_UP]], ContractKind]
    piles: Annotated[list[Mask], ContractKind]
    discards: Annotated[list[Mask], ContractKind]
    """The contracts that an Automa has cleared and that will make a new pile (A5.3)."""
    reshuffles: Annotated[list[I32], ContractKind]
    patents: Annotated[list[I8], MAX_PATENT_OFFERS]
    patent_pile: Mask
    shuffle_key: I64
    """This orders the face-down piles and the Automa's deck. It is the game's only hidden information (B1.7)."""
    deck: Deck
    is_steered: Flag
    """Whether an Automa's Mahiri makes the player follow the tiles for this action and its place (A11.7)."""

    depth: I8
    pending: Annotated[list[Task], MAX_PENDING]
    faulted: Flag
    income: Reward
    """Scratch space in which one player's incomes are added up."""
    flowing: Annotated[list[I32], MAX_BASIN + 1]
    """Scratch space for the Automa's simulated flows, which leave it empty."""

    contracts_shown: Annotated[list[Mask], ContractKind]
    drops_entered: Annotated[list[I32], MAX_BASIN + 1]
    expansion_board: ExpansionBoard
    triggered: Annotated[list[Triggered], MAX_PLAYERS]
