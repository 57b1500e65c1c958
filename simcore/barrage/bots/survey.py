"""The survey that comes before the moves are scored: prices, rivers, sites, contracts and energy."""

from ...kernel.primitives import copy_into, jit, members
from ...kernel.streams import fold
from ..board import legal_sites
from ..limits import MAX_DAM_LEVEL
from ..pending import Step
from ..production import linked_conduits
from ..rules import Rules
from ..state import State
from ..terms import STRUCTURES, Structure
from .contracts import survey_goals
from .energy import (
    powers_through,
    survey_energy,
)
from .forecast import update_forecast
from .goods import prospects, survey_prices
from .leeghwater.survey import survey_expansion
from .outlook import Notes, Outlook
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
def note_bias(state: State, rules: Rules, all_weights: Weights, view: Outlook) -> None:
    """What the seat's company and officer add to the usual worths."""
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
def pieces_key(state: State) -> int:
    """A hash of the round and the pieces that make routes between basins."""
    key = fold(fold(state.taken[Structure.BASE], 0), state.round)
    return fold(fold(key, state.taken[Structure.CONDUIT]), state.taken[Structure.POWERHOUSE])


@jit
def water_key(state: State, rules: Rules) -> int:
    """A hash of the rest that bears on the worth of rivers and sites."""
    waiting, held = 1, 1
    for headstream in range(rules.headstream_count):
        waiting = fold(waiting, state.waiting[headstream])
    for site in members(state.taken[Structure.BASE]):
        held = fold(held, state.dams[site].drops * (MAX_DAM_LEVEL + 1) + state.dams[site].level)
    return fold(fold(waiting, 0), fold(held, 0))


@jit
def survey(state: State, rules: Rules, all_weights: Weights, notes: Notes, seat: int, step: int) -> None:
    """Take as much of the survey as this kind of decision needs."""
    player, view, weights = state.players[seat], notes.outlooks[seat], all_weights.stages[stage_of(state, rules)]
    view.seat, view.rounds_left = seat, rules.rounds - state.round
    if view.pieces_key == 0:  # the seat's first survey
        note_bias(state, rules, all_weights, view)
    survey_prices(state, rules, weights, view)
    for structure in range(STRUCTURES):
        view.open_sites[structure] = legal_sites(state, rules, seat, structure)
        view.pieces[structure] = piece_worth(state, rules, weights, view, structure)
    if rules.has_leeghwater:
        copy_into(view.expansion, all_weights.leeghwater.stages[stage_of(state, rules)])
        survey_expansion(state, rules, weights, view)
    if step == Step.FULFIL or step == Step.GAIN_MACHINES:
        return
    pieces, water = pieces_key(state), water_key(state, rules)
    own_pieces = fold(pieces, player.acting_officer)
    has_new_pieces = own_pieces != view.pieces_key
    if has_new_pieces or water != view.water_key:  # most choices within a turn find the map as the turn did
        view.pieces_key, view.water_key = own_pieces, water
        update_forecast(state, rules, weights, notes.forecast, pieces, water)
        copy_into(view.forecast, notes.forecast)
        for structure in range(STRUCTURES):
            view.surveyed_sites[structure] = 0
        survey_rivers(state, rules, weights, view, has_new_pieces)
        view.power_now, view.power_soon = powers_through(rules, view, linked_conduits(state, seat))
    if step == Step.PAY or step == Step.ACTION or step == Step.BUILD_FREE or step >= Step.PAY_FOR_BUILDING:
        survey_sites(state, rules, weights, view)
        view.prospects = prospects(view, player.tiles, player.excavators, player.mixers)
    if step != Step.PAY and step != Step.DROPS_WAIT:
        survey_energy(state, rules, weights, view)
        survey_goals(state, rules, weights, view)
