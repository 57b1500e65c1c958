"""The survey that comes before the moves are scored: prices, rivers, sites, contracts and energy."""

from ...kernel.primitives import copy_into, jit, members
from ...kernel.streams import fold
from ..board import legal_sites
from ..limits import MAX_DAM_LEVEL
from ..pending import Step
from ..rules import Rules
from ..state import State
from ..terms import STRUCTURES, Structure
from .contracts import survey_goals
from .energy import (
    survey_energy,
)
from .goods import prospects, survey_prices
from .outlook import Outlook
from .rivers import survey_rivers
from .sites import piece_worth, survey_sites
from .weights import STAGES, AbilityWeights, Weights


@jit
def stage_of(state: State, rules: Rules) -> int:
    """The first round takes the first set of weights, and the last round the last."""
    if state.round == rules.rounds:
        return STAGES - 1
    return (state.round - 1) * (STAGES - 1) // (rules.rounds - 1)


@jit
def add_bias(bias: AbilityWeights, other: AbilityWeights) -> None:
    for structure in range(STRUCTURES):
        bias.piece[structure] += other.piece[structure]
    bias.credit += other.credit
    bias.excavator += other.excavator
    bias.mixer += other.mixer
    bias.energy += other.energy
    bias.drop += other.drop
    bias.patent += other.patent


@jit
def map_key(state: State, rules: Rules, seat: int) -> int:
    """A hash of all that changes during a game and bears on the worth of rivers and sites."""
    key = fold(fold(fold(state.taken[Structure.BASE], seat), state.round), state.players[seat].acting_officer)
    for headstream in range(rules.headstream_count):
        key = fold(key, state.waiting[headstream])
    for site in members(state.taken[Structure.BASE]):
        key = fold(key, state.dams[site].drops * (MAX_DAM_LEVEL + 1) + state.dams[site].level)
    return fold(fold(key, state.taken[Structure.CONDUIT]), state.taken[Structure.POWERHOUSE])


@jit
def survey(state: State, rules: Rules, all_weights: Weights, view: Outlook, seat: int, step: int) -> None:
    """Take as much of the survey as this kind of decision needs."""
    player, weights = state.players[seat], all_weights.stages[stage_of(state, rules)]
    view.seat, view.rounds_left = seat, rules.rounds - state.round
    copy_into(view.bias, all_weights.abilities[rules.companies[player.company].ability])
    add_bias(view.bias, all_weights.abilities[rules.officers[player.officer].ability])
    survey_prices(state, rules, weights, view)
    for structure in range(STRUCTURES):
        view.open_sites[structure] = legal_sites(state, rules, seat, structure)
        view.pieces[structure] = piece_worth(player, rules, weights, view, structure)
    if step == Step.FULFIL:
        return
    key = map_key(state, rules, seat)
    if key != view.map_key:  # most choices within a turn find the map as the turn did
        view.map_key, view.objective_known = key, False
        for structure in range(STRUCTURES):
            view.surveyed_sites[structure] = 0
        survey_rivers(state, rules, weights, view)
    only_machines = step == Step.PAY or step == Step.GAIN_MACHINES
    if only_machines or step == Step.ACTION or step == Step.BUILD_FREE:
        survey_sites(state, rules, weights, view)
        view.prospects = prospects(view, player.tiles, player.excavators, player.mixers)
    if not only_machines:
        survey_goals(state, rules, weights, view)
        survey_energy(state, rules, weights, view)
