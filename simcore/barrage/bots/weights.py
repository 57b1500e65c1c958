"""The heuristic bot's weights. Every worth is in VP; a weight that scales a worth has no unit.

No weight names a component: the bot reads each cost, reward and ability from the rules record.
"""

from typing import Annotated

from ...jit.records import F64, Record
from ..terms import Ability, Area, Effect, Objective, Office, Structure
from .leeghwater.weights import ExpansionWeights

STAGES = 5
"""The weights change through the game: one set for each round of five."""


class StageWeights(Record):
    # Resources
    engineer: F64
    last_engineers: F64
    """The worth of keeping enough engineers to produce, while there is water to use."""
    credit: F64
    first_credits: F64
    """The further worth of holding credits, most of which is in the first few."""
    leftover: F64
    """The share that counts of what a credit or machine would score at the end."""
    excavator: F64
    mixer: F64
    machine_glut: F64
    """How quickly a machine's worth falls with the number owned."""
    excavator_use: F64
    mixer_use: F64
    first_site: F64
    more_sites: F64
    office: Annotated[list[F64], Office]
    ceiling: Annotated[list[F64], Office]
    """An office is not looked at once some move is worth this much."""

    # The wheel
    step: F64
    step_per_machine: F64
    returned_machine: F64
    returned_tile: F64
    construction_step: F64
    unlock: F64
    """The share that counts of the construction that new machines or tiles allow, if engineers are left for it."""
    follow_up: F64
    """The share that counts of the constructions that are still affordable after this one."""

    # The water forecast
    held_water: F64
    waiting_water: F64
    later_water: F64
    turbined_water: F64
    placed_water: F64
    shadow: F64
    """How much of the chance to place water survives each dam upriver."""
    used_dam: F64
    idle_dam: F64
    recycled: F64

    # Systems of dam, conduit and powerhouse
    drop: F64
    drop_energy: F64
    conduit_fee: F64
    cascade: F64
    floor: F64
    lacks_conduit: F64
    dear_conduit: F64
    lacks_powerhouse: F64
    lacks_dam: F64
    neutral_share: F64
    contested_share: F64

    # Sites
    piece: Annotated[list[F64], Structure]
    first_piece: Annotated[list[F64], Structure]
    system: Annotated[list[F64], Structure]
    base_area: Annotated[list[F64], Area]
    base_water: F64
    upper_site: F64
    blocks_own: F64
    blocks_rival: F64
    elevation_link: F64
    conduit_value: F64
    toll: F64
    other_inlets: F64
    feeds_own: F64
    feeds_rival: F64
    passing_water: F64
    production_bonus: F64
    ability_progress: F64
    site_margin: F64
    """A site this far below the best in the analysis gets no closer look."""
    ready: F64
    """The share that counts of a production that a new piece allows this round."""
    reach: F64
    """The share that counts of the larger production that a new piece allows once the dam is full."""

    # Incomes, bonus tiles and the objective
    income_now: F64
    income_later: F64
    income_progress: F64
    income_machine: F64
    income_step: F64
    bonus_now: F64
    bonus_reached: F64
    bonus_later: F64
    objective: Annotated[list[F64], Objective]
    objective_progress: F64

    # Energy and production
    energy: F64
    track_credits: F64
    ranking: F64
    rank_spread: F64
    rival_energy: F64
    leaves_zero: F64
    bonus_threshold: F64
    bonus_progress: F64
    own_drop_used: F64
    neutral_drop_used: F64
    spill: F64
    """The share of a used drop's cost that is saved because the coming water would replace it."""
    denial: F64
    rival_vp: F64
    second_production: F64

    # Drops
    own_drop: F64
    final_drop: F64
    neutral_drop: F64
    rival_drop: F64
    displaced_drop: F64
    refill: F64
    ready_drop: F64
    waiting_drop: F64
    reward_drop: F64

    # Contracts
    contract: F64
    reward_credit: F64
    fulfil: F64
    national: F64
    national_reach: F64
    """A national contract counts if it needs no more than this above the production in sight."""
    harder_first: F64
    free_structure: F64
    free_site: Annotated[list[F64], Structure]
    free_conduit_value: F64
    take_now: F64
    take_soon: F64
    take_far: F64
    take_gap: F64
    take_reach: F64
    take_crowd: F64
    take_better: F64
    take_second: F64
    take_futile: F64
    """The cost of taking contracts in the last round when no production is left that could fulfil one more."""

    # Advanced tiles
    tile_effect: F64
    wild_use: F64
    idle_effect: F64
    """The cost of building with a tile whose effect would give nothing now, but might later."""
    patent_effect: F64
    patent_for: Annotated[list[F64], Structure]
    patent_wild: F64
    patent: Annotated[list[F64], Effect]


class AbilityWeights(Record):
    """What a player with this ability adds to the usual worths."""

    piece: Annotated[list[F64], Structure]
    credit: F64
    excavator: F64
    mixer: F64
    energy: F64
    drop: F64
    patent: F64
    unlock: F64
    """The worth of having a company's ability on, for each round left."""
    copy: F64
    """This is added when Mahiri weighs copying an officer with the ability."""
    draft: F64


class ExpansionAbilityWeights(Record):
    """What a player with this ability adds with the expansion."""

    shift: AbilityWeights
    """These are added to the ability's usual weights."""
    building: F64
    work: F64
    taking: F64
    """This is added to the worth of taking contracts."""


class LeeghwaterWeights(Record):
    stages: Annotated[list[ExpansionWeights], STAGES]
    abilities: Annotated[list[ExpansionAbilityWeights], Ability]


class Weights(Record):
    stages: Annotated[list[StageWeights], STAGES]
    abilities: Annotated[list[AbilityWeights], Ability]
    leeghwater: LeeghwaterWeights
