"""The student's inputs for productions and drops."""

from ....jit.primitives import has, jit, size
from ....jit.vectors import put
from ....network.student import Option
from ...abilities import ability_amount, has_ability
from ...board import basin_of
from ...limits import MAX_PLAYERS
from ...production import production_amount
from ...rules import Rules
from ...scoring import bonus_vp, track_credits
from ...state import State
from ...terms import Ability, Structure
from .options import DETAILS
from .records import Survey
from .surplus import add_surplus, drops_surplus, production_surplus
from .survey import FEW, MANY, MOST, amount_for, feeders_of, first_of, size_within


@jit
def _link_at(survey: Survey, site: int) -> int:
    """Return the conduit value with which the seat can produce from a dam."""
    return survey.rivers.basins[basin_of(site)].link * has(survey.usable, site)


@jit
def _passing_energy(state: State, rules: Rules, seat: int, basin: int, site: int) -> int:
    """Return what the USA gains from a drop that enters a basin by river, and comes to rest at this site."""
    player = state.players[seat]
    passed = rules.basins[basin].river & ~rules.basins[rules.basins[basin_of(site)].river_to].river
    return ability_amount(player, Ability.ENERGY_PER_DROP_PASSING) * size(passed & player.sites[Structure.POWERHOUSE])


@jit
def describe_production(
    state: State,
    rules: Rules,
    survey: Survey,
    option: Option,
    site: int,
    conduit: int,
    drops: int,
    modifier: int,
    is_second: bool,
) -> None:
    player, to = state.players[survey.seat], rules.conduits[conduit].to
    power = drops * rules.conduits[conduit].value
    amount = production_amount(player, rules, power, modifier, is_second)
    energy, ahead = max(0, player.energy + amount + ability_amount(player, Ability.ENERGY_AFTER_PRODUCTION)), 0
    for seat in range(MAX_PLAYERS):
        ahead += (state.players[seat].energy >= energy) & (seat != survey.seat)
    bonus = bonus_vp(rules, state.round, energy, survey.full_bonus)
    rest = first_of(survey.roomy & rules.basins[to].river)
    caught = min(drops, survey.rivers.room[rest])
    if rules.surplus.is_any:
        kept = drops_surplus(state, rules, player, rest, caught) - drops_surplus(state, rules, player, site, drops)
        add_surplus(option, kept + production_surplus(state, rules, survey, amount))
    put(
        option.inputs,
        DETAILS,
        (
            min(amount, MOST),
            modifier,
            size_within(survey.goals, amount),
            min(bonus - bonus_vp(rules, state.round, player.energy, survey.full_bonus), MOST),
            min(survey.full_bonus - bonus, MOST),
            track_credits(rules, energy) - track_credits(rules, player.energy),
            ahead,
            drops,
            state.dams[site].drops - drops,
            has(survey.roomy_later, site),
            has(survey.neutral, site),
            has(survey.rivals, site) * drops,
            drops * (state.conduit_owners[conduit] != survey.seat) * rules.conduit_fee_credits,
            min(_link_at(survey, rest) * caught, MANY),
            has(survey.rivals, rest) * caught,
            caught * has(player.sites[Structure.BASE], rest),
            min(max(0, survey.all_power - power), MANY)
            * (has_ability(player, Ability.SECOND_PRODUCTION) & (not is_second)),
            _passing_energy(state, rules, survey.seat, rules.basins[to].river_to, rest) * drops,
        ),
    )


@jit
def _resting_place(rules: Rules, survey: Survey, headstream: int, waits: bool) -> int:
    return first_of((survey.roomy_later if waits else survey.roomy) & rules.basins[rules.headstreams[headstream]].river)


@jit
def describe_drop(
    state: State, rules: Rules, survey: Survey, option: Option, headstream: int, drops: int, waits: bool
) -> None:
    player, basin, rest = (
        state.players[survey.seat],
        rules.headstreams[headstream],
        _resting_place(rules, survey, headstream, waits),
    )
    held, own = state.dams[rest].drops, _link_at(survey, rest)
    amount = amount_for(player, rules, survey, (held + 1) * own) * (not waits)
    emptied = first_of((survey.roomy_later | survey.usable) & rules.basins[basin].river)
    room = survey.rivers.room[rest] - waits * survey.rivers.coming[rest]
    if rules.surplus.is_any:
        add_surplus(option, drops_surplus(state, rules, player, rest, min(room, drops)))
    put(
        option.inputs,
        DETAILS,
        (
            waits,
            drops,
            own,
            own * waits,
            own * (min(room, drops) - 1),
            has(survey.rivals, rest),
            has(player.sites[Structure.BASE], rest),
            has(survey.neutral, rest),
            rest == 0,
            held,
            min(room, FEW),
            min(survey.rivers.coming[rest] + feeders_of(rules, survey, basin_of(rest)), FEW),
            _link_at(survey, emptied) * (emptied != rest),
            min(amount, MOST),
            max(0, amount - survey.amount_now),
            max(0, size_within(survey.goals, amount) - size_within(survey.goals, survey.amount_now)),
            _passing_energy(state, rules, survey.seat, basin, rest),
            size(survey.usable & rules.basins[basin].river),
        ),
    )


@jit
def best_headstream(state: State, rules: Rules, survey: Survey, waits: bool) -> int:
    """Return the headstream whose next drop would go furthest toward a production."""
    own_dams, best, chosen = state.players[survey.seat].sites[Structure.BASE], -1, 0
    for headstream in range(rules.headstream_count):
        rest = _resting_place(rules, survey, headstream, waits)
        appeal = _link_at(survey, rest) * (state.dams[rest].drops + FEW) + has(own_dams, rest) * FEW
        appeal += size(survey.usable & rules.basins[rules.headstreams[headstream]].river)
        best, chosen = max(best, appeal), headstream if appeal > best else chosen
    return chosen
