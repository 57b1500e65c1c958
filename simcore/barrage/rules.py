"""The rules record: every number of the game, as the kernel reads it. `data/packing.py` fills it."""

from typing import Annotated

from ..jit.records import F64, I8, I16, I32, Flag, Mask, Record
from .automa.records import AutomaRules
from .limits import (
    CONTRACTS_PER_KIND,
    MAX_AMOUNT,
    MAX_BASIN,
    MAX_BUILDING_SPACES,
    MAX_BUILDINGS,
    MAX_COMPANIES,
    MAX_HEADSTREAMS,
    MAX_OFFICERS,
    MAX_PIECES,
    MAX_PLAYERS,
    MAX_PRIVATE_SPACES,
    MAX_ROUNDS,
    MAX_SETUP_TILES,
    MAX_SITES,
    MAX_SPACE_CREDITS,
    MAX_SPACES,
    MAX_TABLED,
    MAX_TILE_LEVEL,
    MAX_TILES,
    MAX_TRACK,
    MAX_TRACK_STEPS,
    MAX_TRIGGERS,
    MAX_WORKS,
)
from .terms import Area, ContractKind, Count, Office, Structure, WorkPile


class Reward(Record):
    """The parts of a reward, in the order in which they are resolved (B9.2)."""

    vp: I16
    credits: I16
    excavators: I16
    mixers: I16
    energy: I16
    machines: I16
    extra_elevations: I16
    """The number of free elevations after the first."""
    free_sites: Annotated[list[Mask], Structure]
    """For each structure, the sites on which the reward allows a free one."""
    rotate: I16
    drops_wait: I16
    drops_flow: I16
    size: F64
    """Its rough worth in VP, so that a network need not be told each of its parts."""


class Resources(Record):
    vp: I16
    credits: I16
    excavators: I16
    mixers: I16
    engineers: I16


class Basin(Record):
    area: I8
    river_to: I8
    inlets: Mask
    """The conduit sites that lead to this basin."""
    river: Mask
    """The sites in this basin, and in those that its water goes on to."""
    upriver: Mask
    """The sites in the basins whose water comes to this one."""
    feeders: Mask
    """The conduit sites that lead to this basin or to one of those."""


class Site(Record):
    fee: I16
    machines: I16
    """The listed cost; 0 for a powerhouse, whose cost does not depend on its site."""
    alike: Mask
    """The sites with the same fee, listed cost and conduit value, which cost the same to any player."""


class Conduit(Record):
    value: I8
    to: I8


class PrivateSpace(Record):
    engineers: I16
    fee: I16


class Space(Record):
    """A shared action space. It produces, takes contracts, takes a patent or gives a reward."""

    office: I8
    min_players: I8
    engineers: I16
    credits: I16
    """The space's fee and the action's price together."""
    produces: Flag
    modifier: I8
    take_contracts: I8
    take_patent: I8
    """The offer slot whose tile the space takes, counted from 1; 0 if it takes none."""
    reward: Reward
    dominated_by: Mask
    """The spaces that do as much for less. While one is free, a bot need not weigh this one."""


class Contract(Record):
    need: I16
    reward: Reward


class Technology(Record):
    builds: I8
    """The mask of the structures that the tile builds. `Leeghwater.building_tiles` has those that build a building."""
    effect: I8
    amount: I16


class Trigger(Record):
    event: I8
    whats: Mask
    wheres: Mask
    tiles: Mask
    """These three hold the facts that the event may have; see `events.Fact`."""
    tested: Mask
    least: Annotated[list[I32], Count]
    most: Annotated[list[I32], Count]
    counts: I8
    per: I8
    """The gain comes once for so many of what it `counts`, or with 0 just once."""
    per_round: I8
    has_cost: Flag
    cost: Resources
    gain: Reward
    engineers: I16


class Company(Record):
    triggers: Mask
    ability: I8
    amount: I16
    cost_modifiers: Annotated[list[I8], Structure]
    round_reward: Reward
    income: Annotated[list[Annotated[list[Reward], MAX_PIECES + 1]], Structure]
    """The incomes, by row and by the number of the piece that uncovers each."""


class Officer(Record):
    triggers: Mask
    ability: I8
    amount: I16
    space_count: I8
    spaces: Annotated[list[PrivateSpace], MAX_PRIVATE_SPACES]
    cost_modifiers: Annotated[list[I8], Structure]
    round_reward: Reward


class NeutralDam(Record):
    site: I8
    level: I8
    drops: I8


class CountingTile(Record):
    """A bonus tile, whose amount is its VP, or an objective tile, whose amount is its least pieces."""

    counts: I8
    amount: I16


class TrackStep(Record):
    credits: I8
    section: I8


class FixedSeat(Record):
    company: I8
    officer: I8
    contract: I16


class ExpansionReward(Record):
    """The reward of an external work or a private building, with the parts that only those have (L5.6 to L5.8)."""

    basic: Reward
    contract_energy: I16
    fulfil_max: I16
    advanced_tiles: I8


class Building(Record):
    """A private building (L4.9)."""

    excavators: I16
    mixers: I16
    vp: I16
    first_space: PrivateSpace
    other_space: PrivateSpace
    other_space_count: I8
    price: I16
    action: I8
    amount: I16
    """The action's number: its modifier, its drops, its one in how many machines, or its credits for each machine."""
    only_fulfils: Flag
    """Fulfilling a contract is the whole action, so it needs one and cannot be declined (L4.8)."""
    reward: ExpansionReward


class BuildingSpace(Record):
    fee: I16
    min_players: I8


class Work(Record):
    excavators: I16
    mixers: I16
    reward: ExpansionReward


class Leeghwater(Record):
    building_pile: Mask
    buildings_in_play: I8
    building_pieces: I8
    building_tiles: Mask
    """The technology tiles that can build a building."""
    building_space_count: I8
    building_spaces: Annotated[list[BuildingSpace], MAX_BUILDING_SPACES]
    buildings: Annotated[list[Building], MAX_BUILDINGS]

    work_slots: I8
    work_engineers: I16
    work_piles: Annotated[list[Mask], WorkPile]
    works: Annotated[list[Work], MAX_WORKS]

    tiles_removed_per_level: I8


ByPiece = Annotated[list[Annotated[list[Annotated[list[F64], MAX_PIECES + 1]], Structure]], MAX_COMPANIES]


class Surplus(Record):
    """By how many VP the rewards exceed the default ones. No rule reads this: it is for the student."""

    is_any: Flag
    spaces: Annotated[list[F64], MAX_SPACES]
    """Only the parts of each reward that the student is not shown."""
    offices: Annotated[list[F64], Office]
    incomes: ByPiece
    """By company, structure and the pieces built, that of the next income."""
    pieces: ByPiece
    """Likewise, with a share of those after it."""
    contracts: Annotated[list[F64], len(ContractKind) * CONTRACTS_PER_KIND]
    bonus_tiles: Annotated[list[F64], MAX_SETUP_TILES]
    objective_vp: Annotated[list[F64], MAX_PLAYERS]
    resource: F64
    drop: F64
    first_vp: F64
    any_energy: F64


class Rules(Record):
    has_leeghwater: Flag
    trigger_count: I8
    awaited: I32
    """The mask of the events that some trigger waits for."""
    rounds: I8
    wheel_segments: I8
    max_dam_level: I8
    hand_limit: I8
    face_up_per_colour: I8
    national_contracts: Annotated[list[I8], MAX_PLAYERS + 1]
    patent_offers: I8

    mahiri_extra_credits: I16
    viktor_floor_on_second_production: Flag
    act_with_no_engineers: Flag
    automa_reshuffles_contracts: Flag

    start: Resources
    pieces: Annotated[list[I8], Structure]
    standard_tiles: Mask
    introductory_tiles: Mask
    pairing_handicaps: Annotated[list[Annotated[list[Resources], MAX_OFFICERS + 1]], MAX_COMPANIES]
    """For each company and officer, the sum of the company's, the officer's and the pairing's own handicaps."""
    seat_handicaps: Annotated[list[Resources], MAX_PLAYERS]

    headstream_count: I8
    headstreams: Annotated[list[I8], MAX_HEADSTREAMS]
    """The basin below each headstream."""
    last_basin: I8
    basins: Annotated[list[Basin], MAX_BASIN + 1]
    sites_for: Annotated[list[Mask], Structure]
    sites: Annotated[list[Annotated[list[Site], MAX_SITES]], Structure]
    sites_for_machines: Annotated[list[Annotated[list[Mask], MAX_TABLED + 1]], Structure]
    """The sites whose listed cost is at most this many machines. `sites_for_credits` does the same for their fees."""
    sites_for_credits: Annotated[list[Annotated[list[Mask], MAX_TABLED + 1]], Structure]
    conduits: Annotated[list[Conduit], MAX_SITES]

    headstream_pile: Mask
    """A pile or a pool is a mask, since a component that a scenario removes leaves its number unused."""
    headstream_tiles: Annotated[list[Annotated[list[I8], MAX_ROUNDS]], MAX_SETUP_TILES]
    neutral_tiles_in: Annotated[list[Mask], Area]
    neutral_tiles: Annotated[list[NeutralDam], MAX_SETUP_TILES]
    bonus_pile: Mask
    introductory_bonus_tiles: Mask
    bonus_tiles: Annotated[list[CountingTile], MAX_SETUP_TILES]
    objective_pile: Mask
    objectives: Annotated[list[CountingTile], MAX_SETUP_TILES]
    introductory_seats: Annotated[list[FixedSeat], MAX_PLAYERS]

    construction_space_count: I8
    construction_spaces: Annotated[list[PrivateSpace], MAX_PRIVATE_SPACES]
    conduit_excavators_per_value: I16
    powerhouse_mixers: Annotated[list[I16], MAX_PIECES + 1]
    """The cost of a powerhouse, by the number already built."""

    bank_credits: I16
    bank_min_engineers: I16
    space_count: I8
    spaces: Annotated[list[Space], MAX_SPACES]
    office_spaces: Annotated[list[Mask], Office]
    turbine_spaces: Mask
    conditional_spaces: Mask
    """The spaces whose action cannot always be carried out: turbines, contracts and patents."""
    spaces_for_engineers: Annotated[list[Mask], MAX_AMOUNT + 1]
    """The spaces that this many engineers are enough for."""
    spaces_for_credits: Annotated[list[Mask], MAX_SPACE_CREDITS + 1]

    conduit_fee_credits: I16
    conduit_fee_vp: I16
    production_bonus: Annotated[list[I16], MAX_PIECES + 1]
    ability_from: I8

    contract_piles: Annotated[list[Mask], ContractKind]
    contracts: Annotated[list[Contract], len(ContractKind) * CONTRACTS_PER_KIND]

    has_cost_modifiers: Flag
    company_pool: Mask
    companies: Annotated[list[Company], MAX_COMPANIES]
    officer_pool: Mask
    officers: Annotated[list[Officer], MAX_OFFICERS + 1]

    tiles_of_level: Annotated[list[Mask], MAX_TILE_LEVEL + 1]
    cost_changing_tiles: Mask
    engineer_free_tiles: Mask
    tiles_for: Annotated[list[Mask], Structure]
    tiles: Annotated[list[Technology], MAX_TILES]

    first_vp: I16
    second_vp: I16
    tied_second_vp: I16
    zero_energy_vp: I16
    track: Annotated[list[TrackStep], MAX_TRACK + 1]
    """The energy track's credits and section, by energy. More than MAX_TRACK counts as MAX_TRACK."""
    section_starts: Annotated[list[I16], MAX_TRACK_STEPS]
    vp_lost_per_section: I16

    objective_vp: Annotated[list[I16], MAX_PLAYERS]
    resources_per_vp: I16
    vp_per_drop: I16

    automa_start: Resources
    automa: AutomaRules
    leeghwater: Leeghwater
    surplus: Surplus

    triggers_on_own: Mask
    triggers_on_rivals: Mask
    tile_triggers: Annotated[list[Mask], MAX_TILES]
    triggers: Annotated[list[Trigger], MAX_TRIGGERS]
