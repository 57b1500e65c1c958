"""The student's inputs for the setting and the position. Counts are capped where more makes little difference."""

from typing import TYPE_CHECKING

from ....jit.primitives import jit, size
from ....jit.vectors import put
from ....network.student import CONSTANT, INPUTS, Decision, Setting
from ...board import basin_of
from ...limits import MAX_PLAYERS, MAX_ROUNDS, MAX_TABLED
from ...rules import Rules
from ...state import Player, State
from ...terms import Ability, Bonus, Objective, Structure
from .records import Survey
from .survey import FEW, MANY, MOST, SOME, first_of, size_within

ROUNDS_AT = 0
OBJECTIVE_AT = ROUNDS_AT + MAX_ROUNDS
BONUS_AT = OBJECTIVE_AT + len(Objective)
LATER_BONUS_AT = BONUS_AT + len(Bonus)
ABILITIES_AT = LATER_BONUS_AT + len(Bonus)
NUMBERS_AT = ABILITIES_AT + len(Ability)


@jit
def describe_setting(state: State, rules: Rules, seat: int, setting: Setting) -> None:
    player, inputs = state.players[seat], setting.inputs
    for place in range(INPUTS):
        inputs[place] = 0
    inputs[ROUNDS_AT + rules.rounds - state.round] = 1
    inputs[OBJECTIVE_AT + rules.objectives[state.objective].counts] = 1
    for index in range(state.round - 1, rules.rounds):
        tile = state.bonus_tiles[index]
        usual = min(rules.bonus_tiles[tile].amount - int(rules.surplus.bonus_tiles[tile]), SOME)
        inputs[(BONUS_AT if index < state.round else LATER_BONUS_AT) + rules.bonus_tiles[tile].counts] += usual
    inputs[ABILITIES_AT + rules.companies[player.company].ability] = 1
    inputs[ABILITIES_AT + rules.officers[player.officer].ability] = 1
    table = state.player_count, state.automa_count, rules.has_leeghwater
    put(inputs, NUMBERS_AT, (rules.rounds - state.round,) + table + (player.stats.order_in_round[state.round - 1],))


@jit
def reach(player: Player, rules: Rules, survey: Survey, structure: int, tiles: int, machines: int) -> int:
    """Return 1 if these tiles and machines allow a piece at its listed cost, and 2 if they do on a wanted site."""
    sites = rules.sites_for_machines[structure][min(machines, MAX_TABLED)] * (tiles & rules.tiles_for[structure] != 0)
    if structure == Structure.POWERHOUSE:
        sites *= machines >= rules.powerhouse_mixers[player.built[structure]]
    return (sites & survey.open_sites[structure] != 0) + (sites & survey.wanted_sites[structure] != 0)


@jit
def reaches(
    player: Player, rules: Rules, survey: Survey, tiles: int, excavators: int, mixers: int
) -> tuple[int, int, int, int]:
    return (
        reach(player, rules, survey, Structure.BASE, tiles, excavators),
        reach(player, rules, survey, Structure.ELEVATION, tiles, mixers),
        reach(player, rules, survey, Structure.CONDUIT, tiles, excavators),
        reach(player, rules, survey, Structure.POWERHOUSE, tiles, mixers),
    )


if TYPE_CHECKING:
    Supply = tuple[int, ...]
else:
    Supply = tuple[(int,) * 35]  # The compiler must know the length.


@jit
def _supply(player: Player, rules: Rules, survey: Survey) -> Supply:
    excavators, mixers, tiles = 0, 0, player.tiles
    for position in range(rules.wheel_segments):
        excavators, mixers = excavators + player.wheel[position].excavators, mixers + player.wheel[position].mixers
    first, second = player.wheel[rules.wheel_segments - 1], player.wheel[max(0, rules.wheel_segments - 2)]
    space = rules.construction_spaces[min(player.constructions, rules.construction_space_count - 1)]
    engineers = space.engineers if player.constructions < rules.construction_space_count else MANY
    return (
        CONSTANT,
        min(player.engineers, MOST),
        min(player.engineers, SOME),
        min(player.engineers, FEW),
        player.engineers <= 1,
        min(player.credits, MOST),
        min(player.credits, SOME),
        min(player.credits, FEW),
        min(player.excavators, MOST),
        min(player.mixers, MOST),
        min(excavators, MOST),
        min(mixers, MOST),
        first.excavators,
        first.mixers,
        size(first.tiles),
        second.excavators,
        second.mixers,
        size(second.tiles),
        min(engineers, SOME),
        player.engineers >= engineers,
        space.fee,
        size(player.advanced_tiles & tiles),
        player.copies,
        player.built[Structure.BASE],
        player.built[Structure.ELEVATION],
        player.built[Structure.CONDUIT],
        player.built[Structure.POWERHOUSE],
        tiles & rules.tiles_for[Structure.BASE] != 0,
        tiles & rules.tiles_for[Structure.ELEVATION] != 0,
        tiles & rules.tiles_for[Structure.CONDUIT] != 0,
        tiles & rules.tiles_for[Structure.POWERHOUSE] != 0,
    ) + reaches(player, rules, survey, tiles, player.excavators, player.mixers)


@jit
def _next_income(player: Player, rules: Rules, structure: int) -> int:
    company, built = player.company, player.built[structure]
    income = rules.companies[company].income[structure][min(built + 1, rules.pieces[structure])]
    return min(
        int(income.size - rules.surplus.incomes[company][structure][max(0, min(built, rules.pieces[structure] - 1))]),
        MOST,
    )


@jit
def _best_catch(rules: Rules, survey: Survey, roomy: int) -> int:
    """Return the best conduit value among the seat's dams that would catch one more drop from a headstream."""
    best = 0
    for headstream in range(rules.headstream_count):
        site = first_of(roomy & rules.basins[rules.headstreams[headstream]].river)
        best = max(best, survey.rivers.basins[basin_of(site)].link * (survey.usable >> site & 1))
    return best


@jit
def describe_position(state: State, rules: Rules, survey: Survey, decision: Decision) -> None:
    player, top, second = state.players[survey.seat], 0, 0
    for seat in range(MAX_PLAYERS):
        energy = state.players[seat].energy * (seat != survey.seat)
        top, second = max(top, energy), max(second, min(top, energy))
    others = (
        min(player.energy, MOST),
        player.energy == 0,
        min(max(0, rules.section_starts[state.round - 1] - player.energy), MANY),
        max(-MANY, min(top - player.energy, MANY)),
        max(-MANY, min(second - player.energy, MANY)),
        min(survey.full_bonus, MOST),
        size(state.free_spaces & rules.turbine_spaces),
        size(state.free_spaces) >> 1,
        survey.modifier,
        min(survey.amount_now, MOST),
        min(survey.amount_soon, MOST),
        min(survey.all_power, MOST),
        size(survey.usable),
        _best_catch(rules, survey, survey.roomy),
        _best_catch(rules, survey, survey.roomy_later),
        player.hand_size,
        size_within(survey.goals, survey.amount_now),
        size_within(survey.goals, survey.amount_soon),
        size_within(survey.offers, survey.amount_now),
        size_within(survey.offers, survey.amount_soon),
        _next_income(player, rules, Structure.BASE),
        _next_income(player, rules, Structure.ELEVATION),
        _next_income(player, rules, Structure.CONDUIT),
        player.built[Structure.POWERHOUSE] + 1 == rules.ability_from,
        player.built[Structure.POWERHOUSE] >= rules.ability_from,
        survey.wanted_sites[Structure.CONDUIT] != 0,
        survey.wanted_sites[Structure.BASE] != 0,
        survey.wanted_sites[Structure.POWERHOUSE] != 0,
        size(player.advanced_tiles),
    )
    put(decision.position, 0, _supply(player, rules, survey) + others)
