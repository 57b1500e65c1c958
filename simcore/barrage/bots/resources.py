"""The worth of credits, machines and wheel steps, which depends on what they would let the bot build."""

from ...jit.primitives import has, jit, members, size
from ..abilities import ability_amount, cost_modifier
from ..costs import takes_excavators
from ..limits import MAX_TABLED
from ..rules import Reward, Rules
from ..scoring import bonus_count, bonus_vp
from ..state import Player, State
from ..terms import STRUCTURES, Ability, Bonus, Structure, Tile
from .records import MAX_PLANNED_MACHINES, Analysis
from .weights import StageWeights

HALF_WORTH_CREDITS = 4
"""A player with this many credits has half of the extra worth that `first_credits` gives."""


@jit
def analyse_prices(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    player = state.players[view.seat]
    excavators, mixers, on_wheel = player.excavators, player.mixers, 0
    for position in range(rules.wheel_segments):
        segment = player.wheel[position]
        excavators += segment.excavators
        mixers += segment.mixers
        on_wheel += segment.excavators + segment.mixers
    view.excavator = (weights.excavator + view.bias.excavator) / (1 + abs(weights.machine_glut) * excavators)
    view.mixer = (weights.mixer + view.bias.mixer) / (1 + abs(weights.machine_glut) * mixers)
    leftover = weights.leftover / rules.resources_per_vp
    view.excavator += leftover
    view.mixer += leftover
    view.credit = weights.credit + view.bias.credit + leftover
    view.credit_need = HALF_WORTH_CREDITS / (HALF_WORTH_CREDITS + player.credits)
    view.energy = weights.energy + view.bias.energy
    view.passing_drop = view.energy * ability_amount(player, Ability.ENERGY_PER_DROP_PASSING)
    view.step = weights.step + weights.step_per_machine * on_wheel

    for counts in range(Bonus.BUILDINGS + 1):
        view.bonus[counts] = 0.0
    tile = rules.bonus_tiles[state.bonus_tiles[state.round - 1]]
    view.full_bonus = tile.amount * bonus_count(player, tile.counts)
    assured = bonus_vp(rules, state.round, player.energy, view.full_bonus + tile.amount) > 0
    view.bonus[tile.counts] = tile.amount * (weights.bonus_reached if assured else weights.bonus_now)
    for index in range(state.round, rules.rounds):
        tile = rules.bonus_tiles[state.bonus_tiles[index]]
        view.bonus[tile.counts] += tile.amount * weights.bonus_later


@jit
def credits_worth(player: Player, weights: StageWeights, view: Analysis, change: int) -> float:
    """The worth of gaining credits, or of paying them if `change` is negative."""
    before, after = player.credits + HALF_WORTH_CREDITS, max(0, player.credits + change) + HALF_WORTH_CREDITS
    return view.credit * change + weights.first_credits * HALF_WORTH_CREDITS * (after - before) / (before * after)


@jit
def plain_worth(weights: StageWeights, view: Analysis, reward: Reward) -> float:
    """The worth of a reward at the current prices, leaving out what it would let the bot build."""
    return (
        reward.vp
        + reward.credits * view.credit
        + reward.excavators * view.excavator
        + reward.mixers * view.mixer
        + reward.machines * max(view.excavator, view.mixer)
        + reward.energy * view.energy
        + reward.rotate * view.step
        + (reward.drops_wait + reward.drops_flow) * weights.reward_drop
    )


@jit
def income_worth(weights: StageWeights, view: Analysis, income: Reward) -> float:
    """The worth of one payment of an income. It comes every round, so the current supply says little about it."""
    return (
        income.vp
        + income.credits * view.credit
        + (income.excavators + income.mixers + income.machines) * weights.income_machine
        + income.energy * view.energy
        + income.rotate * weights.income_step
        + (income.drops_wait + income.drops_flow) * weights.reward_drop
    )


@jit
def best_with(view: Analysis, structure: int, tiles: int, machines: int) -> float:
    worth = view.pieces[structure] + view.best_within[structure][min(machines, MAX_PLANNED_MACHINES)]
    return worth if tiles & view.planned_tiles[structure] else 0.0


@jit
def expansion_prospects(view: Analysis, tiles: int, excavators: int, mixers: int) -> float:
    best = 0.0
    for number in members(view.open_buildings if tiles & view.building_tiles else 0):
        building = view.buildings[number]
        if building.excavators <= excavators and building.mixers <= mixers:
            best = max(best, building.prospect)
    for slot in members(view.open_works):
        work = view.works[slot]
        if work.excavators <= excavators and work.mixers <= mixers:
            best = max(best, work.prospect, work.on_wheel * has(tiles, Tile.WORK))
    return best


@jit
def prospects(view: Analysis, tiles: int, excavators: int, mixers: int) -> float:
    """The worth of the best construction, or external work, that these tiles and machines would allow."""
    tiles |= view.copied_tiles * has(tiles, Tile.COPY)
    return max(
        expansion_prospects(view, tiles, excavators, mixers) if view.building_tiles else 0.0,
        best_with(view, Structure.BASE, tiles, excavators),
        best_with(view, Structure.CONDUIT, tiles, max(excavators, int(mixers * view.excavators_per_mixer))),
        best_with(view, Structure.ELEVATION, tiles, mixers),
        best_with(view, Structure.POWERHOUSE, tiles, mixers),
    )


@jit
def can_build_with(player: Player, rules: Rules, engineers: int) -> bool:
    """Whether this many engineers are enough for another construction this round."""
    if player.constructions < rules.construction_space_count:
        return engineers >= rules.construction_spaces[player.constructions].engineers
    return False


@jit
def unlock_worth(
    player: Player, rules: Rules, view: Analysis, tiles: int, excavators: int, mixers: int, engineers: int
) -> float:
    """How much better or worse the bot's next construction would be with this supply than with its own."""
    if not can_build_with(player, rules, engineers):
        return 0.0
    return prospects(view, tiles, excavators, mixers) - view.prospects


@jit
def equipment_worth(
    player: Player,
    rules: Rules,
    weights: StageWeights,
    view: Analysis,
    excavators: int,
    mixers: int,
    steps: int,
    engineers: int,
) -> float:
    """The worth of new machines and wheel steps, for a player who then has `engineers` left."""
    worth = excavators * view.excavator + mixers * view.mixer + steps * view.step
    tiles = player.tiles
    for position in range(max(1, rules.wheel_segments - steps), rules.wheel_segments):
        segment = player.wheel[position]
        worth += weights.returned_machine * (segment.excavators + segment.mixers)
        worth += weights.returned_tile * size(segment.tiles)
        tiles |= segment.tiles
        excavators += segment.excavators
        mixers += segment.mixers
    excavators, mixers = player.excavators + excavators, player.mixers + mixers
    return worth + weights.unlock * unlock_worth(player, rules, view, tiles, excavators, mixers, engineers)


@jit
def gain_worth(
    player: Player, rules: Rules, weights: StageWeights, view: Analysis, reward: Reward, engineers: int
) -> float:
    """The worth of a reward's VP, energy, machines and wheel steps now, with `engineers` left afterwards."""
    worth = reward.vp + reward.energy * view.energy
    excavators, mixers, either, steps = reward.excavators, reward.mixers, reward.machines, reward.rotate
    if not (excavators or mixers or either or steps):
        return worth
    best = equipment_worth(player, rules, weights, view, excavators + either, mixers, steps, engineers)
    if either:
        best = max(best, equipment_worth(player, rules, weights, view, excavators, mixers + either, steps, engineers))
    return worth + best


@jit
def choice_of_machines_worth(
    player: Player, rules: Rules, weights: StageWeights, view: Analysis, excavators: int, mixers: int
) -> float:
    """The worth of machines at their prices, and by the share of each structure's sites that they would pay for."""
    worth = excavators * view.excavator + mixers * view.mixer
    tiles = player.tiles | player.wheel[rules.wheel_segments - 1].tiles
    for structure in range(STRUCTURES):
        sites = view.open_sites[structure]
        if sites and tiles & rules.tiles_for[structure]:
            machines = player.excavators + excavators if takes_excavators(structure) else player.mixers + mixers
            machines = max(0, machines - cost_modifier(player, rules, structure))
            paid_for = sites & rules.sites_for_machines[structure][min(machines, MAX_TABLED)]
            if structure == Structure.POWERHOUSE and machines < rules.powerhouse_mixers[player.built[structure]]:
                paid_for = 0
            share = weights.first_site * (paid_for != 0) + weights.more_sites * size(paid_for) / size(sites)
            worth += share * (view.pieces[structure] + weights.free_site[structure])
    return worth
