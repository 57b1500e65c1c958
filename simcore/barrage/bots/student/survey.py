"""A quick look at the rivers and the seat's systems, in whole numbers. Masks stand in for most loops and branches."""

from ....jit.primitives import bit, clear, first_numbers, has, highest, jit, lowest, members, size
from ...abilities import ability_amount, has_ability
from ...board import basin_of, basins_with, legal_sites, sites_in
from ...limits import MAX_BASIN, MAX_PLAYERS
from ...production import linked_conduits, production_amount
from ...rules import Rules
from ...scoring import bonus_count
from ...state import Player, State
from ...terms import NO_CONTRACT, OFF_MAP, STRUCTURES, Ability, ContractKind, Structure
from ...water import room_in
from ..energy import best_modifier
from .records import MAX_NEED, Needs, StudentNotes, Survey

FEW, SOME, MANY, MOST = 3, 6, 12, 24
"""A count is capped at one of these where more would make little difference."""
NOWHERE = OFF_MAP
"""No dam has this site."""


@jit
def first_of(sites: int) -> int:
    """Return the site that water meets first."""
    return lowest(sites) if sites else NOWHERE


@jit
def dams_above(state: State, rules: Rules, site: int) -> int:
    basin = basin_of(site)
    return state.taken[Structure.BASE] & (rules.basins[basin].upriver | sites_in(basin) & first_numbers(site))


@jit
def _note_later_drops(state: State, rules: Rules, notes: StudentNotes) -> None:
    notes.later_round = state.round
    for basin in range(MAX_BASIN + 1):
        notes.later[basin] = 0
    for headstream in range(rules.headstream_count):
        basin, drops = rules.headstreams[headstream], 0
        for index in range(state.round, rules.rounds - 1):
            drops += rules.headstream_tiles[state.headstream_tiles[headstream]][index]
        while basin != OFF_MAP:
            notes.later[basin] += drops
            basin = rules.basins[basin].river_to


@jit
def _sort_dams(state: State, survey: Survey) -> None:
    owned, rivals, rival_inlets, working = 0, 0, 0, 0
    for seat in range(MAX_PLAYERS):
        dams, linked, is_rival = (
            state.players[seat].sites[Structure.BASE],
            linked_conduits(state, seat),
            seat != survey.seat,
        )
        owned, working = owned | dams, working | linked & state.players[seat].barred[Structure.BASE]
        rivals |= dams & basins_with(linked) * is_rival
        rival_inlets |= linked * is_rival
    own, neutral = state.players[survey.seat].sites[Structure.BASE], state.taken[Structure.BASE] & ~owned
    linked = linked_conduits(state, survey.seat)
    survey.usable, survey.rivals = (own | neutral) & basins_with(linked), rivals | neutral & basins_with(rival_inlets)
    survey.neutral, survey.working = neutral, working | (linked | rival_inlets) & basins_with(neutral)


@jit
def _follow_water(state: State, rules: Rules, survey: Survey) -> None:
    """Find the dams with room. A headstream's waiting drops are followed only as far as the first of them."""
    rivers, roomy, deeper = survey.rivers, 0, 0
    for site in members(state.taken[Structure.BASE]):
        room = max(0, state.dams[site].level - state.dams[site].drops)
        rivers.room[site], roomy = room, roomy | (room > 0) << site
    for seat in range(MAX_PLAYERS):
        player = state.players[seat]
        deeper |= player.sites[Structure.ELEVATION] * has_ability(player, Ability.TOP_LEVEL_CAPACITY)
    for site in members(deeper):
        room = room_in(state, rules, state.dams[site])
        rivers.room[site], roomy = room, roomy | (room > 0) << site
    filled = 0
    for headstream in range(rules.headstream_count):
        site = first_of(roomy & rules.basins[rules.headstreams[headstream]].river)
        coming = min(rivers.coming[site] + state.waiting[headstream], rivers.room[site])
        rivers.coming[site], filled = coming, filled | (coming == rivers.room[site]) << site
    survey.roomy, survey.roomy_later = roomy, roomy & ~filled


@jit
def feeders_of(rules: Rules, survey: Survey, basin: int) -> int:
    """Count the working conduits that lead to a basin, or to one upriver."""
    return size(survey.working & rules.basins[basin].feeders)


@jit
def _survey_basins(state: State, rules: Rules, notes: StudentNotes) -> None:
    survey, rivers = notes.survey, notes.survey.rivers
    own = state.players[survey.seat].sites[Structure.BASE]
    for site in members(own | survey.neutral):
        here, drops, feeders = (
            rivers.basins[basin_of(site)],
            state.dams[site].drops,
            feeders_of(rules, survey, basin_of(site)),
        )
        later = max(0, notes.later[basin_of(site)] - 2 * size(dams_above(state, rules, site))) + feeders
        here.supply += (drops + rivers.coming[site] + min(later, SOME)) << has(own, site)
        here.dam = site if drops >= here.drops else here.dam
        here.drops = max(here.drops, drops)
        here.filled = max(here.filled, drops + min(rivers.room[site], rivers.coming[site] + feeders + 1))


@jit
def amount_for(player: Player, rules: Rules, survey: Survey, power: int) -> int:
    """Return the production that drops times value would give on the best free turbine space."""
    return max(0, production_amount(player, rules, power, survey.modifier, False)) * (power > 0)


@jit
def _survey_productions(state: State, rules: Rules, survey: Survey) -> None:
    player, now, soon, total, best = state.players[survey.seat], 0, 0, 0, 0
    for conduit in members(linked_conduits(state, survey.seat)):
        here, value = survey.rivers.basins[basin_of(conduit)], rules.conduits[conduit].value
        here.link, power = max(here.link, value), here.drops * value
        best = conduit if power > now else best
        now, soon, total = max(now, power), max(soon, here.filled * value), total + power
    survey.best_conduit, survey.all_power, survey.modifier = best, total, best_modifier(state, rules)
    survey.amount_now, survey.amount_soon = (
        amount_for(player, rules, survey, now),
        amount_for(player, rules, survey, soon),
    )


@jit
def need_of(player: Player, rules: Rules, contract: int) -> int:
    return max(1, min(rules.contracts[contract].need - ability_amount(player, Ability.CONTRACT_DISCOUNT), MAX_NEED))


@jit
def _add_need(player: Player, rules: Rules, needs: Needs, contract: int) -> None:
    need = need_of(player, rules, max(0, contract)) * (contract != NO_CONTRACT)
    needs.amounts |= bit(need)
    needs.sizes[need] = min(int(rules.contracts[max(0, contract)].reward.size), MOST) * (need > 0)


@jit
def size_within(needs: Needs, amount: int) -> int:
    """Return the size of the reward of the hardest contract that a production of this amount would fulfil."""
    return needs.sizes[highest(needs.amounts & first_numbers(max(0, min(amount, MAX_NEED)) + 1) | 1)]


@jit
def _survey_goals(state: State, rules: Rules, survey: Survey) -> None:
    player = state.players[survey.seat]
    survey.goals.amounts = 0
    for slot in range(rules.national_contracts[state.player_count]):
        _add_need(player, rules, survey.goals, state.face_up[ContractKind.NATIONAL][slot])
    for place in range(max(rules.hand_limit, player.hand_size)):
        _add_need(player, rules, survey.goals, player.hand[place] if place < player.hand_size else NO_CONTRACT)


@jit
def survey_offers(state: State, rules: Rules, survey: Survey) -> None:
    survey.offers.amounts = 0
    for slot in range(rules.face_up_per_colour):
        for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
            _add_need(state.players[survey.seat], rules, survey.offers, state.face_up[colour][slot])


@jit
def survey_sites(state: State, rules: Rules, survey: Survey) -> None:
    player, open_sites, wanted = state.players[survey.seat], survey.open_sites, survey.wanted_sites
    for structure in range(STRUCTURES):
        open_sites[structure] = legal_sites(state, rules, survey.seat, structure)
    fed, linked = (
        player.barred[Structure.BASE] | basins_with(survey.neutral),
        basins_with(linked_conduits(state, survey.seat)),
    )
    idle = state.taken[Structure.CONDUIT] & fed & ~linked
    outlets = sites_in(rules.conduits[first_of(idle)].to) | sites_in(rules.conduits[highest(idle | 1)].to)
    wanted[Structure.BASE] = open_sites[Structure.BASE] & linked
    wanted[Structure.ELEVATION] = open_sites[Structure.ELEVATION] & linked
    wanted[Structure.CONDUIT] = open_sites[Structure.CONDUIT] & fed & player.inlets
    wanted[Structure.POWERHOUSE] = open_sites[Structure.POWERHOUSE] & outlets


@jit
def survey_position(state: State, rules: Rules, notes: StudentNotes, seat: int) -> None:
    survey, tile = notes.survey, rules.bonus_tiles[state.bonus_tiles[state.round - 1]]
    if notes.later_round != state.round:
        _note_later_drops(state, rules, notes)
    clear(survey.rivers)
    survey.seat, survey.full_bonus = seat, tile.amount * bonus_count(state.players[seat], tile.counts)
    _sort_dams(state, survey)
    _follow_water(state, rules, survey)
    _survey_basins(state, rules, notes)
    _survey_productions(state, rules, survey)
    _survey_goals(state, rules, survey)
