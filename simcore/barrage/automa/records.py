"""The Automa's part of the rules record, which `packing.py` fills, and its part of the state."""

from typing import Annotated

from ...jit.records import I8, I16, I32, Flag, Mask, Record
from ..limits import MAX_BASIN, MAX_HEADSTREAMS, MAX_SPACES, MAX_TILES, MAX_WORK_SLOTS
from ..terms import Office, Structure
from .terms import MAX_AUTOMA_TILES, MAX_ENTRIES, MAX_FILTERS, MAX_LEVELS


class WorkOrder(Record):
    slots: Annotated[list[I8], MAX_WORK_SLOTS]
    """Every slot in play, from 0, the most wanted first."""


class Entry(Record):
    """One action on the front of a tile. The numbers that its kind of action does not use are 0."""

    action: I8
    office: I8
    engineers: I16
    continues: Flag
    vp: I16
    """The VP that the action gains, or costs if negative."""
    energy: I16
    excavators: I16
    mixers: I16
    machines: I16
    rotate: I16
    drops: I16
    immediate: Flag
    modifier: I16
    colour: I8
    scans_up: Flag
    work_order: WorkOrder
    technologies: Mask
    """The tiles that would do as the patent."""
    sites: Mask
    """The sites on which the structure may be built."""
    spaces: Mask
    """The shared spaces on which a player takes such an action (A11.7)."""


class Criteria(Record):
    """The back of a tile, for one structure."""

    count: I8
    filters: Annotated[list[I8], MAX_FILTERS]
    start: I8
    """The site at which the scan begins."""


class AutomaTile(Record):
    places: Mask
    """The mask of the entries that are in play (A4.3)."""
    entries: Annotated[list[Entry], MAX_ENTRIES]
    criteria: Annotated[list[Criteria], Structure]
    headstreams: Annotated[list[I8], MAX_HEADSTREAMS]
    """The headstreams, with the most wanted first."""
    has_work_order: Flag
    work_order: WorkOrder
    """The order that the tile's first external work gives, which Leslie follows (A11.10)."""
    scans_up: Flag
    """Whether Margot goes through the private buildings from the bottom, when this tile gives the criteria (A11.11)."""


class AutomaRules(Record):
    missing_features: Annotated[list[I8], MAX_LEVELS]
    """For each level, the mask of the features that it lacks."""
    energy_per_round: I16
    shop_last_round: I8
    objective_extra_vp: I16
    capped_conduit_value: I8
    single_drop_value: I8
    machines_bought: I16
    officer_engineers: I16

    block_counts: Annotated[list[I8], Office]
    block_orders: Annotated[list[Annotated[list[I8], MAX_SPACES]], Office]
    technology_levels: Annotated[list[I8], MAX_TILES]
    rivers: Annotated[list[Mask], MAX_BASIN + 1]
    """The sites of each basin, and of all the basins downriver of it."""

    tile_count: I8
    tiles: Annotated[list[AutomaTile], MAX_AUTOMA_TILES]


class Deck(Record):
    """The tiles that all Automas share (A4.1)."""

    criteria: I8
    """The tile on top of the discard pile, whose back gives the criteria."""
    actions: I8
    """The top of the deck, whose front everyone can see."""
    pile: Mask
    """The tiles under the top of the deck. The state's `shuffle_key` orders them."""
    shuffles: I32
    work_order: WorkOrder
    """The order of works on the latest discard that has one (A11.10)."""
