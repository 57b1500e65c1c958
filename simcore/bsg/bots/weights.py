"""The heuristic bot's weights. Every value is in influence; a weight that scales a value has no unit.

No weight names a card: the bot reads each number and each instruction from the rules record.
"""

from typing import Annotated

from ...jit.records import F64, Record
from ..effects.code import Hook, Op


class Weights(Record):
    # Influence and rivals
    decisive: F64
    """The extra value of reaching the winning influence, and the extra cost of being eliminated."""
    danger: F64
    """How much dearer influence gets as it runs out."""
    ambition: F64
    """How much dearer influence gets near the winning amount."""
    rivalry: F64
    """What a sole opponent's loss is worth, as a share of the same gain."""
    crowd: F64
    """How quickly `rivalry` falls with each further opponent."""
    leader: F64
    """How much `rivalry` rises for each point of influence that an opponent has above the opponents' mean."""

    # A card, wherever it is
    body: F64
    power: F64
    power_squared: F64
    ship: F64
    threat: F64
    """What each point of Cylon threat adds to a unit's value."""
    passive: F64
    """The share of a unit's value that is lost if it cannot challenge."""
    scramble: F64
    sniper: F64
    strafe: F64
    manipulate: F64
    vulnerable: F64
    text: Annotated[list[F64], Op]
    """The usual value of an instruction, for each point of its amount."""
    timing: Annotated[list[F64], Hook]
    """The usual value of an ability is multiplied by 1 plus the entry for its timing."""
    sweep: F64
    """The factor for an instruction that works on all of a kind, or whose amount is worked out."""
    text_cost: F64
    """The factor for an instruction that harms its own player."""
    covered: F64
    """The value of a card under the top of a unit stack."""

    # A card in the hand
    draw: F64
    """The value of a card in hand that the bot has not seen."""
    held: F64
    """The share of its value that a card has before it is played."""
    shortfall: F64
    """How quickly a held card's value falls with each resource that is lacking."""
    missing: F64
    """How quickly a mission's value falls with each unit that is lacking."""

    # Being alert
    alert: F64
    strike: F64
    """The value of each point of an alert unit's power, if an opponent has no defender."""
    contest: F64
    """The value of each point by which an alert unit matches the best defender."""
    guard: F64
    """A defender's value, as a share of the loss that the opponents' alert units threaten."""
    guard_edge: F64
    ability: F64
    cylon_duty: F64
    """The share of what it could win from a Cylon threat that an alert unit is kept for."""
    cylon_share: F64
    """How many of a player's units are expected to challenge a threat."""

    # Challenges
    challenge: F64
    """The bonus for each challenge against a player."""
    impatience: F64
    """The further bonus for each turn of a game that drags on."""
    hope: F64
    """How far a challenge is valued as if the opponent will fail to defend, from 0 to 1."""
    risk: F64
    """The factor for the loss of a challenger."""
    tired: F64
    """The factor for the value of being alert that a defender gives up."""
    defend: F64
    witness: F64
    """The share of a mission's value that is lost if a unit that it needs defends."""
    mystic_point: F64
    """The value of one point of a mystic value that has been revealed."""
    reroll: F64
    """The value of choosing between two mystic values, as a share of one point."""

    # The Cylons
    near_attack: F64
    """How quickly the chance of an attack falls with each point of threat that is lacking."""
    attack: F64
    """The factor for what a Cylon attack would bring each player."""
    face_threat: F64
    """The bonus for each challenge against a threat."""
    threat_risk: F64
    """The factor for the loss of a unit to a threat."""
    spare_power: F64
    """The value of each point of power that is kept for another threat."""
    threat_point: F64
    """The value of a point of a threat's power, outside a challenge."""

    # Resources
    mulligan: F64
    """The share of an average hand's early units below which a hand goes back."""
    new_stack: F64
    """This is added for an asset, as more stacks pay for more cards in one turn."""
    build: F64
    """The bonus for placing a resource."""
    keep: F64
    """The share of a card's value that is lost by making it a resource, besides `soon`."""
    now: F64
    """The weight of the units that the stacks would pay for this turn."""
    soon: F64
    """The weight of the cards in hand that the stacks would come near to paying for."""
    reach: F64
    """The weight of the share of the deck that all the stacks together would pay for."""
    width: F64
    """The weight of the share of the deck that each stack would pay for alone."""
    tempo: F64
    """The share of a unit's value that is lost if it must wait a turn."""
    idle_stack: F64
    """The value of a face-up stack with no unit to spend it on."""
    denial: F64
    """The value of each resource that an opponent cannot spend this turn."""
    resource: F64
    """The value of a first asset or supply card."""
    glut: F64
    """How quickly `resource` falls with the number of resource cards owned."""
    misfit: F64
    """The cost of each resource by which a stack pays too much."""
    split_payment: F64
    """The factor on `misfit` for a stack that pays too little."""

    # Actions
    hold_event: F64
    """The share of its usual value that an event must gain to be played."""
    hold_mission: F64
    """The share of its usual value that a mission must gain to be resolved."""
    fodder: F64
    """What a card must gain to be played, since it could be made a resource instead."""
    plenty: F64
    """How quickly `hold_event`, `hold_mission` and `fodder` fall with each further card in the hand."""
    effort: F64
    """What an activated ability must gain to be used."""
    fatigue: F64
    """How much more any action must gain, for each action of a phase that drags on."""
    unit_first: F64
    """This and the next three are added to actions worth taking, and so settle their order."""
    mission_first: F64
    resolve_first: F64
    effect_first: F64
    follow_up: F64
    """The priority of a unit rises by this share of the value of the units that could be paid for after it."""

    # Effects
    rest: F64
    """The share of a unit's value that is lost if it misses the next turn."""
    delay: F64
    """The share of a mission's value that is lost if it misses a turn."""
    boost: F64
    """The value of a point of power on an alert unit outside the challenge."""
    keyword: F64
    """The weight of what a granted keyword would add to a unit's best challenge."""
    cover: F64
    """The weight of an alert unit's gaining or losing a type that it can defend against."""
    trait: F64
    """The value of a trait that one of the player's missions asks for."""
    shield: F64
    """The value of a ban on targeting a unit in the challenge."""
    ban: F64
    """The factor for what a ban on a player prevents."""
    look: F64
    """The value of seeing one hidden card."""
    scry: F64
    """The weight of the difference that the top card makes to the next draw."""
    search: F64
    """The value of choosing a card from the deck, compared with drawing one."""
    some: F64
    """What each further card of a `some` choice is assumed to gain."""
    someday: F64
    """The assumed chance that the event which delayed text waits for will happen."""
    spent: F64
    """The share of its value that a card with no power loses by paying for its own ability."""
    host_power: F64
    """How much better a Link mission is for each point of its unit's power."""
    lock: F64
    """The share of a unit's value that a harmful Link mission takes."""
    high_mystic: F64
    """The mystic value at which a hand expects to be the best."""
    trifle: F64
    """The value of a change that has no other use that the bot can see."""
