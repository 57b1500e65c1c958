"""Every number of the game, as the kernel reads it. `data/packing.py` fills it in."""

from typing import Annotated

from ..jit.records import I8, I16, Flag, Mask, Record
from .effects.code import Ability, Instruction, Query
from .limits import MAX_ABILITIES, MAX_FACES, MAX_INSTRUCTIONS, MAX_QUERIES, MAX_SLOTS
from .terms import Resource

NO_FACE = 0
NO_RESOURCE = -1


class Price(Record):
    amounts: Annotated[list[I16], Resource]


class Face(Record):
    """What is printed on a card or base (G1.3, G1.4)."""

    tags: Mask
    hooks: Mask
    """The hooks of its abilities that work in play."""
    hand_hooks: Mask
    cost: Price
    title: I16
    resource: I8
    power: I8
    mystic: I8
    threat: I8
    starting_influence: I16
    hand_size: I8
    first_ability: I16
    end_ability: I16
    main_ability: I16
    """The ability that playing the event, or resolving the mission, carries out."""
    red_ability: I16
    slot_count: I8
    slots: Annotated[list[I16], MAX_SLOTS]
    """A query for each unit of the mission's requirement."""


class Rules(Record):
    winning_influence: I16
    cards_drawn: I8
    missions_resolved: I8
    stack_sacrifice_power: I8
    cylon_pass_loss: I8
    threat_reward_two_players: I8
    threat_reward_more_players: I8
    max_turns: I16

    # G17. `base_counts_as_asset` is compiled into the effects.
    attack_on_equal: Flag
    jump_takes_supplied_asset: Flag
    mission_limit_by_phase: Flag
    mission_commits_units: Flag
    sniper_forces_defence: Flag
    cylon_reward_by_live: Flag
    linked_missions_add_threat: Flag
    persistent_missions_add_threat: Flag
    first_player_keeps_tie: Flag

    faces: Annotated[list[Face], MAX_FACES]
    abilities: Annotated[list[Ability], MAX_ABILITIES]
    code: Annotated[list[Instruction], MAX_INSTRUCTIONS]
    queries: Annotated[list[Query], MAX_QUERIES]
