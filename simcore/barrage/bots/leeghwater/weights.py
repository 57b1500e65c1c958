"""The weights that count only with the expansion. All the others hold with it too."""

from typing import Annotated

from ....jit.records import F64, Record
from ...terms import BuildingAction, Office, Structure


class ExpansionWeights(Record):
    # Added to the usual prices
    credit: F64
    excavator: F64
    mixer: F64
    energy: F64
    step: F64
    piece: Annotated[list[F64], Structure]
    office: Annotated[list[F64], Office]
    """This is added to the worth of each of an office's shared spaces."""

    # Building a building
    building: F64
    building_vp: F64
    tied_excavator: F64
    tied_mixer: F64
    """The cost of having one excavator, or one mixer, on the wheel."""
    building_prospect: F64
    """How much a building counts among the constructions that a supply would allow."""
    uses: F64
    """How often a private building will be used in the rest of the game."""
    rival_users: F64
    own_buildings: F64
    """`uses` falls with each rival who has activated the building, and with each other building that the bot has."""

    # One use of a private building in some later position
    later_service: Annotated[list[F64], BuildingAction]
    later_engineer: F64
    later_credit: F64
    later_energy: F64
    later_machine: F64
    later_contract_energy: F64
    later_fulfilment: F64
    later_patent: F64

    # One use now
    service: Annotated[list[F64], BuildingAction]
    service_engineer: F64
    officer_space: F64
    dam_drop: F64
    tile_delay: F64
    machine_delay: F64
    """The worth of each wheel step that a tile, or a machine, need not wait for."""
    special_tile: F64
    recovery_unlock: F64

    # External works, and their rewards
    work: F64
    work_vp: F64
    lost_excavator: F64
    lost_mixer: F64
    """The cost of losing one excavator, or one mixer, for good, beyond its price."""
    last_machines: F64
    """The further cost of losing most of one kind of machine."""
    work_on_wheel: F64
    work_prospect: F64
    """How much a work on show counts beside the constructions that a supply would allow."""
    free_structure: F64
    free_site: Annotated[list[F64], Structure]
    free_patent: F64
    track_energy: F64
    free_fulfilment: F64
    spared_energy: F64
    """The worth of each point of energy that a contract fulfilled without a production would have needed."""
    take_free: F64
    """The chance that a contract gets fulfilled, if a private building or a work in sight could do that."""

    # The advanced tiles for buildings
    building_patent: F64
    patent_action: F64
    patent_saving: F64
    patent_vp: F64

    # Abilities
    extra_drop: F64
    shared_production: F64
    """How much less a full hand deters Simone from taking contracts, if her productions are large beside its needs."""
    extra_uses: F64
    """The share that Margot's space adds to a private building's uses."""
    architect: F64
    tempo: F64
    """An action that earns an extra turn gains `architect`, and this share of the best move's worth."""
    extra_turn: F64
    extra_turn_wait: F64
    """The extra turn is taken if `extra_turn` and its best move outweigh this for each engineer left."""
