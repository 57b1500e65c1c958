"""The numbers from which `expert`'s network judges a position and its moves. A network file knows them by name."""

from enum import IntEnum
from typing import Annotated

from ...jit.records import F64, Record
from ...model.network_support import Prior
from ..limits import MAX_PLAYERS, MAX_ROUNDS, MAX_WHEEL_SEGMENTS
from ..pending import Step
from ..terms import Ability, Area, Bonus, BuildingAction, Effect, Objective, Office, Structure
from .action_kinds import Action
from .traits import Feature

MANY_ENGINEERS = 5


class Outlook(IntEnum):
    """What the network knows of each seat, beside the evaluation's features."""

    ENGINEERS = 0
    ENERGY = 1
    RANKING_VP = 2
    ROUND_BONUS = 3
    """The VP of this round's bonus tile in full. `ROUND_BONUS_REACHED` is what the seat's energy has earned of it."""
    ROUND_BONUS_REACHED = 4
    PRODUCTION_BONUS = 5
    INCOME_VP = 6
    INCOME_CREDITS = 7
    INCOME_MACHINES = 8
    INCOME_STEPS = 9
    FULFILLED = 10
    LINKED_WATER = 11
    """The drops that own linked dams will supply, times value. The next three are parts of that forecast."""
    WAITING_POWER = 12
    LATER_POWER = 13
    TURBINED_POWER = 14
    NEUTRAL_WATER = 15
    IDLE_WATER = 16
    """The drops that own dams with no link will catch."""
    LARGEST_FILLED = 17
    LACKS_BASE = 18
    """The best water times value that one more base would open up; the next two are for a conduit and a powerhouse."""
    LACKS_CONDUIT = 19
    LACKS_POWERHOUSE = 20
    TOLL_CONDUITS = 21
    IS_AUTOMA = 22
    WORKS = 23


class Reach(IntEnum):
    """When the seat's largest production would meet a contract's need."""

    NOW = 0
    WHEN_FILLED = 1
    NEARLY = 2
    FAR = 3


class Side(Record):
    features: Annotated[list[F64], Feature]
    outlook: Annotated[list[F64], Outlook]
    abilities: Annotated[list[F64], Ability]


class Contracts(Record):
    counts: Annotated[list[F64], Reach]
    best: Annotated[list[F64], Reach]
    """The size of the largest reward."""


class Observation(Record):
    own: Side
    rivals: Side
    """This is their mean."""
    lead: F64
    lead_over_best: F64
    energy_lead: F64
    energy_short: F64
    """The seat needs this much more energy for the round's bonus in full."""
    rounds_left: Annotated[list[F64], MAX_ROUNDS]
    players: Annotated[list[F64], MAX_PLAYERS + 1]
    has_expansion: F64

    next_engineers: F64
    """The seat's next construction takes this many, and `next_fee` in credits."""
    next_fee: F64
    scarcity: F64
    """This is 1 with no credits, and falls as the seat gains them."""
    engineers: Annotated[list[F64], MANY_ENGINEERS + 1]
    """The input for the number of engineers left is set. The last stands for any more."""
    returning_excavators: Annotated[list[F64], MAX_WHEEL_SEGMENTS]
    """The wheel's inputs are in the order in which its segments come back."""
    returning_mixers: Annotated[list[F64], MAX_WHEEL_SEGMENTS]
    returning_tiles: Annotated[list[F64], MAX_WHEEL_SEGMENTS]
    tiles_for: Annotated[list[F64], Structure]
    affordable: Annotated[list[F64], Structure]
    """The supply has a tile and the machines for some site."""
    income_near: Annotated[list[F64], Structure]
    """The size of the income that the next piece uncovers."""
    copyable: Annotated[list[F64], Ability]
    """The abilities that the seat could copy, if it is Mahiri's."""
    copies_made: F64
    effects_owned: Annotated[list[F64], Effect]
    effects_ready: Annotated[list[F64], Effect]

    hand: Contracts
    offers: Contracts
    national: Contracts
    bonus_now: Annotated[list[F64], Bonus]
    bonus_later: Annotated[list[F64], Bonus]
    objective: Annotated[list[F64], Objective]
    free_spaces: Annotated[list[F64], Office]
    best_modifier: F64
    waiting_drops: F64

    is_to_move: F64
    step: Annotated[list[F64], int(Step.PAY_FOR_TRIGGER)]
    """No network has trained with triggers, so it takes that step for none."""
    step_amount: F64


class Cost(Record):
    engineers: F64
    engineers_left: F64
    credits: F64
    credits_left: F64
    excavators: F64
    excavators_left: F64
    mixers: F64
    mixers_left: F64


class Gain(Record):
    vp: F64
    credits: F64
    excavators: F64
    mixers: F64
    machines: F64
    energy: F64
    drops_wait: F64
    drops_flow: F64
    steps: F64
    returned_machines: F64
    returned_tiles: F64
    free_structures: F64
    contracts: F64
    contracts_worth: F64


class SiteInputs(Record):
    worth: F64
    piece_worth: F64
    bonus: F64
    objective: F64
    water: F64
    waiting: F64
    later: F64
    turbined: F64
    outlet: F64
    supply: F64
    link: F64
    rival_link: F64
    own_below: F64
    rival_below: F64
    value: F64
    level: F64
    power_now: F64
    power_soon: F64
    built: F64
    has_fee: F64
    income: F64
    area: Annotated[list[F64], Area]


class Yield(Record):
    amount: F64
    modifier: F64
    contract_worth: F64
    bonus_vp: F64
    ranking_vp: F64
    drops: F64
    drops_left: F64
    is_neutral: F64


class Catch(Record):
    """Where a drop comes to rest."""

    own: F64
    own_link: F64
    neutral_link: F64
    rival_link: F64


class MoveInputs(Record):
    prior: Prior
    declines: F64
    action: Annotated[list[F64], Action]
    cost: Cost
    gain: Gain
    site: SiteInputs
    production: Yield
    catch: Catch
    need: F64
    reach: Annotated[list[F64], Reach]
    is_national: F64
    copies: F64
    """The move uses Anton's or Leslie's tile."""
    copies_officer: F64
    is_wild: F64
    effect_worth: F64
    effect: Annotated[list[F64], Effect]
    building_action: Annotated[list[F64], BuildingAction]
