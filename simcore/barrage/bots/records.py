"""The bot's notes on a position."""

from typing import Annotated

from ...jit.primitives import clear, jit
from ...jit.records import F64, I8, I16, I32, I64, Flag, Mask, Record
from ...model.forward_model import Moves
from ...model.search_support import Features
from ..limits import (
    MAX_BASIN,
    MAX_BUILDINGS,
    MAX_CONTRACTS_TAKEN,
    MAX_FACE_UP,
    MAX_HAND_LIMIT,
    MAX_HEADSTREAMS,
    MAX_OFFICERS,
    MAX_PLAYERS,
    MAX_SITES,
    MAX_SPACES,
    MAX_WORK_SLOTS,
)
from ..state import Dam, State
from ..terms import Area, Bonus, Structure
from .inputs import MoveInputs, Observation
from .leeghwater.weights import ExpansionWeights
from .student.records import StudentNotes
from .weights import AbilityWeights

MAX_PLANNED_MACHINES = 11
"""Dearer constructions than this are not planned for, though they are still weighed once affordable."""
MAX_CACHED_ENERGY = 62
MAX_PRODUCTIONS = 32
FORECAST_WEIGHTS = 9


class Inflow(Record):
    """The water that is expected to reach a place."""

    waiting: F64
    """The drops that arrive in this round's phase 3."""
    later: F64
    """The drops that arrive in each later round."""
    turbined: F64
    """All the drops that productions upriver will send."""
    exposure: F64
    """This is 1 if a drop put on a headstream would get here, and less for each dam in its way."""


class BasinForecast(Record):
    inflow: Inflow
    links: Annotated[list[I8], MAX_PLAYERS]
    """For each seat, the value of the best built conduit from here to one of its powerhouses."""
    link_to: I8
    """The basin to which the best of those conduits leads."""


class DamForecast(Record):
    inflow: Inflow
    water: F64
    """The drops that the dam, or a new base on an empty site, will supply in the rest of the game."""
    filled: I32
    """The drops that the dam could hold by next round."""
    level: I8
    drops: I8


class Forecast(Record):
    """Where the water will go. Only the weights depend on the seat, and it stores the inputs that it was made from."""

    pieces_key: I64
    waiting: Annotated[list[I32], MAX_HEADSTREAMS]
    weights: Annotated[list[F64], FORECAST_WEIGHTS]
    basins: Annotated[list[BasinForecast], MAX_BASIN + 1]
    dams: Annotated[list[DamForecast], MAX_SITES]


class BasinAnalysis(Record):
    link: I8
    """The bot's own entry of `BasinForecast.links`. `rival_link` is the best of the others."""
    rival_link: I8
    drops_now: I32
    """The most drops in a dam here that the bot may produce from. `drops_soon` is that once the dams have filled."""
    drops_soon: I32
    outlet: F64
    """The worth of a drop held here, by the best route that is built or could be."""
    with_conduit: F64
    """`outlet` among the routes whose conduit is built; `with_powerhouse`, among those whose powerhouse is."""
    with_powerhouse: F64
    supply: F64
    """The drops that the bot expects to draw from here in the rest of the game."""
    own_below: F64
    """The worth to the bot of a drop that reaches this basin's dams."""
    rival_below: F64


class Route(Record):
    """A conduit site, built on or not."""

    worth: F64
    """The worth of a drop sent through the conduit, once it and its powerhouse are built."""
    conduit_chance: F64
    powerhouse_chance: F64


class BareRoute(Record):
    """The values of a conduit site that do not depend on what is built."""

    worth: F64
    """The worth of a drop sent through the conduit, before its fee and what the drop does further down."""
    conduit_chance: F64
    """The chance that the conduit gets built, as long as its site is open."""


class Production(Record):
    power: I32
    """The drops times the conduit's value."""
    fee: I32
    powerhouse_basin: I8
    side_worth: F64


class Row(Record):
    """The worth of the next piece of a row on the company board, as of this round and number built."""

    round: I8
    built: I8
    worth: F64


class Goal(Record):
    """A contract that the bot could fulfil."""

    contract: I16
    need: I16
    full_worth: F64
    worth: F64
    """What fulfilling it now adds, given that it might be fulfilled later."""


class BuildingPlan(Record):
    """A private building that the bot could activate."""

    excavators: I16
    mixers: I16
    use: F64
    """The worth of one use in a later turn, before its engineers."""
    worth: F64
    """The worth of a piece there, before its costs."""
    prospect: F64
    """The worth after those costs, as it counts in `Analysis.prospects`."""


class WorkPlan(Record):
    """An external work on show, as it counts in `Analysis.prospects`."""

    excavators: I16
    mixers: I16
    prospect: F64
    on_wheel: F64
    """The work's `prospect` if Leslie's tile puts its machines on the wheel."""


class SeatNotes(Record):
    """The results that are cached from one of a seat's turns to the next."""

    rows: Annotated[list[Row], Structure]
    objective_key: I64
    """This stands for the round and the seat's own pieces, for which `objective` was worked out."""
    objective: Annotated[list[F64], MAX_BASIN + 1]
    """What one more piece in each basin does for the objective."""
    routes_key: I64
    """This stands for the round and the production floor, for which `bare_routes` was worked out."""
    bare_routes: Annotated[list[BareRoute], MAX_SITES]


class Analysis(Record):
    """The position as the seat that is to move sees it."""

    seats: Annotated[list[SeatNotes], MAX_PLAYERS]
    rivers_seat: I8
    """The seat for which the rivers and sites were last analysed."""
    analysed_sites: Annotated[list[Mask], Structure]
    seat: I8
    rounds_left: I8
    """The number of rounds after this one."""
    bias: AbilityWeights

    credit: F64
    credit_need: F64
    """This is 1 with no credits, and falls as the bot gains them."""
    excavator: F64
    mixer: F64
    energy: F64
    passing_drop: F64
    step: F64
    bonus: Annotated[list[F64], Bonus]
    """The worth of one more of each thing that bonus tiles count."""
    area_pieces: Annotated[list[I8], Area]

    basins: Annotated[list[BasinAnalysis], MAX_BASIN + 1]
    forecast: Forecast
    open_sites: Annotated[list[Mask], Structure]
    powerhouse_inlets: Mask
    """The conduit sites that lead to where the bot could still build a powerhouse."""
    rival_inlets: Mask
    routes: Annotated[list[Route], MAX_SITES]
    pieces: Annotated[list[F64], Structure]
    """The worth of the next piece of each row, to which its site's worth is added."""
    site_worths: Annotated[list[Annotated[list[F64], MAX_SITES]], Structure]
    site_nets: Annotated[list[Annotated[list[F64], MAX_SITES]], Structure]
    """Each site's worth less its usual costs."""
    best_sites: Annotated[list[I8], Structure]
    best_within: Annotated[list[Annotated[list[F64], MAX_PLANNED_MACHINES + 2]], Structure]
    """The best site's worth less its costs, for each number of machines at hand. Dearer sites go last."""
    planned_tiles: Annotated[list[Mask], Structure]
    """The tiles that build each structure; none if the bot does not expect to build one this round."""
    copied_tiles: Mask
    excavators_per_mixer: F64
    """What a mixer counts as toward a conduit: nothing, but for Jill."""
    prospects: F64
    """The worth of the best construction that the supply allows as it is."""

    rival_energies: Annotated[list[F64], 2]
    full_bonus: I32
    track_now: F64
    modifier: I8
    """The best modifier that is still free at the turbine station."""
    power_now: I32
    power_soon: I32
    amount_now: I32
    """The largest production that the bot could make now. `amount_soon` is that once its dams have filled."""
    amount_soon: I32
    goal_count: I8
    goals: Annotated[list[Goal], MAX_HAND_LIMIT + MAX_CONTRACTS_TAKEN + MAX_FACE_UP]
    yields_known: Mask
    yields: Annotated[list[F64], MAX_CACHED_ENERGY + 1]

    offers_known: Flag
    best_offer: F64
    """The worth of taking the best contract on display; `second_offer`, of taking the next best too."""
    second_offer: F64

    productions_known: Flag
    production_count: I8
    productions: Annotated[list[Production], MAX_PRODUCTIONS]
    minor_moves: Annotated[list[I16], MAX_SPACES + 1]
    raised: Dam

    # These stay blank without the expansion.
    building_tiles: Mask
    open_buildings: Mask
    open_works: Mask
    """The mask of the slots that hold a work."""
    whole_structures: Mask
    """The structures whose every open site is analysed, whatever the bot's supply."""
    recoverable_tiles: Mask
    free_need: I16
    """The most that a contract may need, for a private building or a work within reach to fulfil it."""
    building_bias: F64
    work_bias: F64
    taking_bias: F64
    expansion: ExpansionWeights
    """This round's weights for the expansion."""
    buildings: Annotated[list[BuildingPlan], MAX_BUILDINGS]
    works: Annotated[list[WorkPlan], MAX_WORK_SLOTS]


class Copy(Record):
    """What Mahiri found when she last weighed copying an officer."""

    worth: F64
    action: I64
    """The best move that the copy would allow."""


class Notes(Record):
    student: StudentNotes
    analysis: Analysis
    simulated_state: State
    """The state in which Mahiri tries out a copy."""
    simulated_moves: Moves
    payments: Moves
    copies: Annotated[list[Copy], MAX_OFFICERS]

    # For the network
    outlook: Forecast
    """The network keeps its own forecast, as it also looks at positions that the heuristic does not."""
    features: Features
    observation: Observation
    move_inputs: MoveInputs


@jit
def forget(notes: Notes) -> None:
    clear(notes.analysis)
    notes.outlook.pieces_key = notes.student.later_round = 0
    for seat in range(MAX_PLAYERS):
        notes.student.rounds[seat] = 0
