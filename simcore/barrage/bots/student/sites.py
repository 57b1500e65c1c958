"""The student's inputs for a piece on a site, and for advanced tiles."""

from ....jit.primitives import first_numbers, has, jit, members, size
from ....jit.vectors import put
from ....network.student import Option
from ...board import basin_of, dams_in, sites_in
from ...costs import takes_excavators
from ...rules import Rules, Technology
from ...state import State
from ...technologies import gives_energy, gives_vp, things_counted
from ...terms import STRUCTURES, Effect, Objective, Structure
from ..objective import bases_linked_by
from ..records import SeatNotes
from .options import DETAILS
from .position import reaches
from .records import StudentNotes, Survey
from .survey import MANY, MOST, SOME, amount_for, dams_above, feeders_of, first_of, size_within

OBJECTIVE_AT, OBJECTIVE_STEPS = DETAILS + 2, 2
"""This input has so many steps for each one that a piece adds to the objective's count."""
SITE_AT = DETAILS + 6
"""A site's inputs follow those of the construction."""


@jit
def _downriver(state: State, survey: Survey, sites: int) -> tuple[int, int]:
    """Return what the seat and its rivals make of the water that goes on to the first two dams among some sites."""
    dams = sites & state.taken[Structure.BASE]
    nearest = dams & ~(dams - 1)
    rest = dams ^ nearest
    both = nearest | rest & ~(rest - 1)
    own = survey.usable | state.players[survey.seat].sites[Structure.BASE]
    return size(own & nearest) + size(survey.usable & both), size(survey.rivals & nearest) + size(survey.rivals & both)


@jit
def _describe_dam(state: State, rules: Rules, notes: StudentNotes, option: Option, site: int) -> None:
    """Describe the site of a base or an elevation."""
    survey, basin, player = notes.survey, basin_of(site), state.players[notes.survey.seat]
    built, reaching, link, level = 0, 0, survey.rivers.basins[basin].link, state.dams[site].level
    for conduit in members(rules.sites_for[Structure.CONDUIT] & sites_in(basin)):
        value, is_built = rules.conduits[conduit].value, has(state.taken[Structure.CONDUIT], conduit)
        built, reaching = (
            max(built, value * is_built),
            max(reaching, value * (has(player.inlets, conduit) & (not is_built))),
        )
    above, amount = dams_above(state, rules, site), amount_for(player, rules, survey, link * (level + 1))
    put(
        option.inputs,
        SITE_AT,
        (
            link,
            built,
            reaching,
            level + (dams_in(state, basin) >> site + 1 != 0) * (level == 0),
            survey.rivers.room[site] - survey.rivers.coming[site],
            min(notes.later[basin], MANY),
            size(above),
            size(above & survey.roomy_later),
            feeders_of(rules, survey, basin),
            max(0, amount - survey.amount_soon),
        )
        + _downriver(state, survey, rules.basins[basin].river & ~first_numbers(site + 1)),
    )


@jit
def _describe_conduit(state: State, rules: Rules, survey: Survey, option: Option, site: int) -> None:
    player, basin, conduit = state.players[survey.seat], basin_of(site), rules.conduits[site]
    here, reaches_seat = survey.rivers.basins[basin], has(player.inlets, site)
    put(
        option.inputs,
        SITE_AT,
        (
            conduit.value,
            reaches_seat,
            survey.open_sites[Structure.POWERHOUSE] & sites_in(conduit.to) != 0,
            here.link,
            min(here.supply, MOST),
            player.sites[Structure.BASE] & sites_in(basin) != 0,
            min(max(0, conduit.value - here.link) * here.supply * reaches_seat >> 2, MOST),
            min(amount_for(player, rules, survey, here.drops * conduit.value * reaches_seat), MOST),
            dams_in(state, basin) & ~survey.rivals & ~player.sites[Structure.BASE] != 0,
            survey.open_sites[Structure.BASE] & sites_in(basin) != 0,
        )
        + _downriver(state, survey, rules.basins[conduit.to].river),
    )


@jit
def _describe_powerhouse(state: State, rules: Rules, survey: Survey, option: Option, site: int) -> None:
    player, basin, built = state.players[survey.seat], rules.basins[basin_of(site)], state.taken[Structure.CONDUIT]
    linked, unbuilt, power, built_value = 0, 0, 0, 0
    for conduit in members(basin.inlets):
        source, value, is_built = (
            survey.rivers.basins[basin_of(conduit)],
            rules.conduits[conduit].value,
            has(built, conduit),
        )
        gain = (value - source.link) * source.supply
        linked, unbuilt = max(linked, gain * is_built), max(unbuilt, gain * (not is_built))
        power, built_value = max(power, source.drops * value * is_built), max(built_value, value * is_built)
    count = player.built[Structure.POWERHOUSE]
    put(
        option.inputs,
        SITE_AT,
        (
            min(linked >> 2, MOST),
            min(unbuilt >> 2, MOST),
            min(amount_for(player, rules, survey, power), MOST),
            built_value,
            size(basin.inlets & player.sites[Structure.CONDUIT]),
            size(basin.inlets & ~built),
            size(basin.inlets & player.barred[Structure.BASE]),
            size(basin.river & rules.sites_for[Structure.BASE]),
            size(basin.upriver & rules.sites_for[Structure.BASE]),
            rules.production_bonus[count + 1] - rules.production_bonus[count],
        )
        + _downriver(state, survey, basin.river),
    )


@jit
def _effect_of(state: State, rules: Rules, survey: Survey, tile: Technology, site: int) -> tuple[int, int]:
    """Return the VP or the contract that a tile would earn on a site, and how much else it would give."""
    player = state.players[survey.seat]
    amount = tile.amount * things_counted(player, rules, tile.effect, site)
    if gives_vp(tile.effect):
        return amount, 0
    if gives_energy(tile.effect):
        return size_within(survey.goals, amount), amount
    if tile.effect == Effect.PRODUCTION:
        return size_within(survey.goals, survey.amount_now), survey.amount_now
    if tile.effect == Effect.FILL_RAISED_DAM:
        return 0, survey.rivers.room[site] * (1 + has(survey.usable, site))
    if tile.effect == Effect.DROP_IN_EACH_EMPTY_DAM:
        empty = 0
        for own in members(player.sites[Structure.BASE]):
            empty += state.dams[own].drops == 0
        return 0, amount * empty
    return 0, amount * (tile.effect != Effect.COST_CAP)


@jit
def describe_piece(
    state: State,
    rules: Rules,
    notes: StudentNotes,
    kept: SeatNotes,
    option: Option,
    structure: int,
    site: int,
    tile: Technology,
    machines: int,
    is_wild: bool,
) -> None:
    survey = notes.survey
    player, counts = state.players[survey.seat], rules.objectives[state.objective].counts
    if counts == Objective.RED_SITES:
        objective = OBJECTIVE_STEPS * (rules.sites[structure][site].fee > 0)
    elif counts == Objective.LINKED_BASES:
        objective = OBJECTIVE_STEPS * bases_linked_by(player, rules, structure, site)
    else:
        objective = (kept.objective[basin_of(site)] > 0.0) + (kept.objective[basin_of(site)] >= 1.0)
    left = (player.excavators if takes_excavators(structure) else player.mixers) - machines
    earned, other = _effect_of(state, rules, survey, tile, site) if tile.effect != Effect.NONE else (0, 0)
    put(option.inputs, DETAILS, (machines, min(left, SOME), objective, is_wild, min(earned, MOST), min(other, MANY)))
    if structure == Structure.CONDUIT:
        _describe_conduit(state, rules, survey, option, site)
    elif structure == Structure.POWERHOUSE:
        _describe_powerhouse(state, rules, survey, option, site)
    else:
        _describe_dam(state, rules, notes, option, site)


@jit
def describe_patent(state: State, rules: Rules, survey: Survey, option: Option, number: int) -> None:
    player, tile, usable = state.players[survey.seat], rules.tiles[number], 0
    for structure in range(STRUCTURES):
        usable |= (survey.open_sites[structure] != 0) << structure
    usable &= tile.builds
    site = first_of(survey.wanted_sites[Structure.CONDUIT] | survey.open_sites[Structure.CONDUIT])
    earned, other = _effect_of(state, rules, survey, tile, site)
    put(
        option.inputs,
        DETAILS,
        (
            min(earned, MOST),
            min(other, MANY),
            min(tile.amount, MANY),
            size(usable),
            has(usable, Structure.BASE),
            has(usable, Structure.ELEVATION),
            has(usable, Structure.CONDUIT),
            has(usable, Structure.POWERHOUSE),
            tile.effect == Effect.PRODUCTION,
            has(rules.cost_changing_tiles, number),
            has(rules.engineer_free_tiles, number),
            gives_energy(tile.effect),
        )
        + reaches(player, rules, survey, 1 << number, player.excavators, player.mixers),
    )
