"""The worth of putting drops on the headstreams."""

from ...jit.primitives import jit, members
from ..board import dams_in
from ..rules import Rules
from ..state import State
from ..terms import OFF_MAP
from ..water import room_in
from .energy import ENGINEERS_TO_PRODUCE, flow_worth
from .records import Analysis
from .rivers import drop_worth, passing_worth
from .sites import NO_WORTH
from .weights import StageWeights


@jit
def waiting_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, basin: int, drops: int, engineers: int
) -> float:
    """The worth of drops that follow the water already waiting above a basin."""
    worth = 0.0
    while drops > 0 and basin != OFF_MAP:
        for site in members(dams_in(state, basin)):
            dam = state.dams[site]
            held = min(drops, max(0, room_in(state, rules, dam) - int(view.forecast.dams[site].inflow.waiting)))
            drops -= held
            refilled = 0
            if dam.owner == view.seat and engineers >= ENGINEERS_TO_PRODUCE and view.basins[basin].link:
                refilled = min(drops, dam.drops)  # the room that a production this round would make
            if held or refilled:
                worth += drop_worth(state, rules, weights, view, site) * (held + weights.refill * refilled)
        basin = rules.basins[basin].river_to
        worth += drops * passing_worth(state, view, basin)
    return weights.waiting_drop * worth


@jit
def headstream_worth(
    state: State,
    rules: Rules,
    weights: StageWeights,
    view: Analysis,
    headstream: int,
    drops: int,
    waits: bool,
    engineers: int,
) -> float:
    basin = rules.headstreams[headstream]
    if waits:
        return waiting_worth(state, rules, weights, view, basin, drops, engineers)
    return flow_worth(state, rules, weights, view, basin, drops, engineers)


@jit
def placement_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, drops: int, waits: bool, engineers: int
) -> float:
    """The worth of placing drops in the better way: all on the best headstream, or one each on the best two."""
    best, second, chosen = NO_WORTH, 0.0, 0
    for headstream in range(rules.headstream_count):
        single = headstream_worth(state, rules, weights, view, headstream, 1, waits, engineers)
        chosen = headstream if single > best else chosen
        best, second = max(best, single), max(second, min(best, single))
    if drops == 1:
        return best
    return max(best + second, headstream_worth(state, rules, weights, view, chosen, drops, waits, engineers))
