"""The heuristic bot's weights. Every worth is in influence; a weight that scales a worth has no unit.

No weight names a card: the bot reads each number and each instruction from the rules record.
"""

from typing import Annotated

from ...jit.records import F64, Record
from ..effects.code import Hook, Op


class Weights(Record):
    # Influence and rivals
    decisive: F64
    """Further worth of reaching the goal, and further cost of being eliminated."""
    danger: F64
    """How much dearer influence gets as it runs out."""
    ambition: F64
    """How much dearer it gets near the goal."""
    rivalry: F64
    """What a sole opponent's loss is worth, as a share of the same gain."""
    crowd: F64
    """How quickly that falls with each further opponent."""
    leader: F64
    """How much it rises for each point that an opponent has above the other opponents."""

    # A card, wherever it is
    body: F64
    power: F64
    power_squared: F64
    ship: F64
    threat: F64
    """Of a unit, for each point of threat value."""
    passive: F64
    """Share of a unit's worth that is lost if it cannot challenge."""
    scramble: F64
    sniper: F64
    strafe: F64
    manipulate: F64
    vulnerable: F64
    text: Annotated[list[F64], Op]
    """The usual worth of an instruction, for each point of its amount."""
    timing: Annotated[list[F64], Hook]
    """Added to 1, it scales the usual worth of an ability."""
    sweep: F64
    """Scales an instruction that works on all of a kind, or whose amount is worked out."""
    text_cost: F64
    """Scales an instruction that harms its own player."""
    covered: F64
    """A card under the top of a unit stack."""

    # A card in the hand
    draw: F64
    """One that the bot has not seen."""
    held: F64
    """Share of its worth that a card has before it is played."""
    shortfall: F64
    """How quickly that falls with each resource that is lacking."""
    missing: F64
    """How quickly a mission's worth falls with each unit that is lacking."""

    # Being alert
    alert: F64
    strike: F64
    """For each point of power, if an opponent has no defender."""
    contest: F64
    """For each point by which it matches the best defender."""
    guard: F64
    """Share of the loss that the opponents' alert units threaten."""
    guard_edge: F64
    ability: F64
    cylon_duty: F64
    """Share of what it could win from a threat."""
    cylon_share: F64
    """How many of a player's units get to fight one."""

    # Challenges
    challenge: F64
    """Added to each challenge of a player."""
    impatience: F64
    """And for each turn of a game that drags on."""
    hope: F64
    """Share of what a challenge would gain if the opponent failed to defend."""
    risk: F64
    """Scales the loss of a challenger."""
    tired: F64
    """Scales the alertness that a defender gives up."""
    defend: F64
    witness: F64
    """Share of a mission's worth that is lost if a unit that it needs defends."""
    mystic_point: F64
    """Of a value that has been revealed."""
    reroll: F64
    """The choice of two mystic values, as a share of one point."""

    # The Cylons
    near_attack: F64
    """How quickly the chance of an attack falls with each point of threat that is lacking."""
    attack: F64
    """Scales what an attack would bring each player."""
    face_threat: F64
    """Added to each challenge of a threat."""
    threat_risk: F64
    """Scales the loss of a unit to a threat."""
    spare_power: F64
    """For each point of power that is kept for another threat."""
    threat_point: F64
    """A point of a threat's power, outside a challenge."""

    # Resources
    mulligan: F64
    """The share of an average hand's early units below which a hand goes back."""
    build: F64
    """Added to each placing of a resource."""
    keep: F64
    """Share of the worth of the card given up that is counted as lost, besides `soon`."""
    now: F64
    """Share of the worth of the units that the stacks would pay for this turn."""
    soon: F64
    """Share of the worth of each card of the hand that they would come near to paying for."""
    reach: F64
    """For the share of the deck that all the stacks would pay for."""
    width: F64
    """For the share that each stack would pay for alone."""
    tempo: F64
    """Share of a unit's worth that is lost if it must wait a turn."""
    idle_stack: F64
    """Having a stack face up, with no unit to spend it on."""
    denial: F64
    """Each resource that an opponent cannot spend this turn."""
    resource: F64
    """A first asset or supply card."""
    glut: F64
    """How quickly that falls with the number owned."""
    misfit: F64
    """Each resource by which a stack pays too much."""
    split_payment: F64
    """Scales that for a stack that pays too little."""

    # Actions
    hold_event: F64
    """Share of its usual worth that an event must bring."""
    hold_mission: F64
    """And that a mission must bring to be resolved."""
    fodder: F64
    """What a card must bring to be played, as it could be a resource."""
    plenty: F64
    """How quickly these three fall with each further card in the hand."""
    effort: F64
    """What an ability must bring."""
    fatigue: F64
    """And more for each action of a phase that drags on."""
    unit_first: F64
    """This and the next three are added to actions worth taking, and so settle their order."""
    mission_first: F64
    resolve_first: F64
    effect_first: F64
    follow_up: F64
    """Share of the worth of the units that could still be paid for afterwards."""

    # Effects
    rest: F64
    """Share of a unit's worth that is lost if it misses the next turn."""
    delay: F64
    """Share of a mission's worth that is lost if it misses a turn."""
    boost: F64
    """A point of power on an alert unit outside the challenge."""
    keyword: F64
    """Share of what a granted keyword would add to a unit's best challenge."""
    cover: F64
    """An alert unit that can defend against one type more."""
    trait: F64
    """A trait that one of the player's missions asks for."""
    shield: F64
    """A ban on targeting a unit in the challenge."""
    ban: F64
    """Scales what a ban on a player prevents."""
    look: F64
    """Each hidden card that is seen."""
    scry: F64
    """Share of the difference that the top card makes to the next draw."""
    search: F64
    """The choice of a card from the deck, beside a draw."""
    some: F64
    """What a further card of a `some` is taken to bring."""
    someday: F64
    """The chance that an event which text waits for will happen."""
    spent: F64
    """Share of its worth that a card with no power loses by paying for its own ability."""
    host_power: F64
    """How much better a Link is on a stronger unit."""
    lock: F64
    """Share of a unit's worth that a harmful Link takes."""
    high_mystic: F64
    """The mystic value at which a hand expects to be the best."""
    trifle: F64
    """A change with no other use that the bot can see."""
