"""The analysis of a position that comes before the moves are scored: prices, rivers, sites, contracts and energy."""

from ...jit.primitives import copy_into, jit
from ..board import legal_sites
from ..pending import Step
from ..production import linked_conduits
from ..rules import Rules
from ..state import State
from ..terms import STRUCTURES
from .contracts import analyse_goals
from .energy import analyse_energy, powers_through
from .forecast import update_forecast
from .leeghwater.position_analysis import analyse_expansion
from .records import Analysis
from .resources import analyse_prices, prospects
from .rivers import analyse_rivers
from .sites import analyse_sites, piece_worth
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
def store_bias(state: State, rules: Rules, all_weights: Weights, view: Analysis) -> None:
    """Store what the seat's company and officer add to the usual worths."""
    player = state.players[view.seat]
    company, officer = rules.companies[player.company].ability, rules.officers[player.officer].ability
    copy_into(view.bias, all_weights.abilities[company])
    add_bias(view.bias, all_weights.abilities[officer])
    if rules.has_leeghwater:
        of_company, of_officer = all_weights.leeghwater.abilities[company], all_weights.leeghwater.abilities[officer]
        add_bias(view.bias, of_company.shift)
        add_bias(view.bias, of_officer.shift)
        view.bias.unlock += of_company.shift.unlock
        view.building_bias = of_company.building + of_officer.building
        view.work_bias = of_company.work + of_officer.work
        view.taking_bias = of_company.taking + of_officer.taking


@jit
def analyse_position(state: State, rules: Rules, all_weights: Weights, view: Analysis, seat: int, step: int) -> None:
    """Analyse as much of the position as this kind of decision needs."""
    player, weights = state.players[seat], all_weights.stages[stage_of(state, rules)]
    is_new_seat = seat != view.seat or view.forecast.pieces_key == 0
    view.seat, view.rounds_left = seat, rules.rounds - state.round
    if is_new_seat:
        store_bias(state, rules, all_weights, view)
    analyse_prices(state, rules, weights, view)
    for structure in range(STRUCTURES):
        view.open_sites[structure] = legal_sites(state, rules, seat, structure)
        view.pieces[structure] = piece_worth(state, rules, weights, view, structure)
    if rules.has_leeghwater:
        copy_into(view.expansion, all_weights.leeghwater.stages[stage_of(state, rules)])
        analyse_expansion(state, rules, weights, view)
    if step == Step.FULFIL or step == Step.GAIN_MACHINES:
        return
    has_new_pieces, has_new_water = update_forecast(state, rules, weights, view.forecast)
    has_new_routes = has_new_pieces or view.rivers_seat != seat
    if has_new_routes or has_new_water:  # most choices within a turn find the map as the turn did
        view.rivers_seat = seat
        for structure in range(STRUCTURES):
            view.analysed_sites[structure] = 0
        analyse_rivers(state, rules, weights, view, has_new_routes)
        view.power_now, view.power_soon = powers_through(rules, view, linked_conduits(state, seat))
    if step == Step.PAY or step == Step.ACTION or step == Step.BUILD_FREE or step >= Step.PAY_FOR_BUILDING:
        analyse_sites(state, rules, weights, view)
        view.prospects = prospects(view, player.tiles, player.excavators, player.mixers)
    if step != Step.PAY and step != Step.DROPS_WAIT:
        analyse_energy(state, rules, weights, view)
        analyse_goals(state, rules, weights, view)
