"""The worth of credits, machines and wheel steps, which depends on what they would let the bot build."""

from ...kernel.primitives import jit, size
from ..abilities import officer_amount
from ..rules import Reward, Rules
from ..scoring import bonus_count, bonus_vp
from ..state import Player, State
from ..terms import Ability, Bonus, Structure
from .outlook import MOST_MACHINES, Outlook
from .weights import StageWeights

HALF_PURSE = 4
"""The number of credits that holds half of a purse's further worth."""


@jit
def survey_prices(state: State, rules: Rules, weights: StageWeights, view: Outlook) -> None:
    player = state.players[view.seat]
    excavators, mixers, on_wheel = player.excavators, player.mixers, 0
    for position in range(rules.wheel_segments):
        segment = player.wheel[position]
        excavators += segment.excavators
        mixers += segment.mixers
        on_wheel += segment.excavators + segment.mixers
    view.excavator = (weights.excavator + view.bias.excavator) / (1 + abs(weights.machine_glut) * excavators)
    view.mixer = (weights.mixer + view.bias.mixer) / (1 + abs(weights.machine_glut) * mixers)
    view.credit = weights.credit + view.bias.credit
    view.energy = weights.energy + view.bias.energy
    view.step = weights.step + weights.step_per_machine * on_wheel

    for counts in range(Bonus.ADVANCED_TILES + 1):
        view.bonus[counts] = 0.0
    tile = rules.bonus_tiles[state.bonus_tiles[state.round - 1]]
    view.full_bonus = tile.amount * bonus_count(player, tile.counts)
    assured = bonus_vp(rules, state.round, player.energy, view.full_bonus + tile.amount) > 0
    view.bonus[tile.counts] = tile.amount * (weights.bonus_reached if assured else weights.bonus_now)
    for index in range(state.round, rules.rounds):
        tile = rules.bonus_tiles[state.bonus_tiles[index]]
        view.bonus[tile.counts] += tile.amount * weights.bonus_later


@jit
def credits_worth(player: Player, weights: StageWeights, view: Outlook, change: int) -> float:
    """The worth of gaining credits, or of paying them if `change` is negative."""
    before, after = player.credits + HALF_PURSE, max(0, player.credits + change) + HALF_PURSE
    return view.credit * change + weights.first_credits * HALF_PURSE * (after - before) / (before * after)


@jit
def plain_worth(weights: StageWeights, view: Outlook, reward: Reward) -> float:
    """A reward at standing prices, as suits one that comes in a later round."""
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
def best_with(rules: Rules, view: Outlook, structure: int, tiles: int, machines: int) -> float:
    worth = view.pieces[structure] + view.best_within[structure][min(machines, MOST_MACHINES)]
    return max(0.0, worth) if tiles & rules.tiles_for[structure] else 0.0


@jit
def prospects(
    player: Player,
    rules: Rules,
    weights: StageWeights,
    view: Outlook,
    tiles: int,
    excavators: int,
    mixers: int,
) -> float:
    """The worth of the constructions that these tiles and machines would allow."""
    for_conduit = excavators
    mixers_per_value = officer_amount(player, rules, Ability.CONDUIT_WITH_MIXERS)
    if mixers_per_value:
        conduit = view.best_sites[Structure.CONDUIT]
        if mixers >= mixers_per_value * rules.conduits[conduit].value:
            for_conduit = MOST_MACHINES
    digging = max(
        best_with(rules, view, Structure.BASE, tiles, excavators),
        best_with(rules, view, Structure.CONDUIT, tiles, for_conduit),
    )
    pouring = max(
        best_with(rules, view, Structure.ELEVATION, tiles, mixers),
        best_with(rules, view, Structure.POWERHOUSE, tiles, mixers),
    )
    return max(digging, pouring) + weights.second_unlock * min(digging, pouring)


@jit
def unlock_share(player: Player, rules: Rules, weights: StageWeights, engineers: int) -> float:
    """How much of a newly affordable construction counts, with this many engineers left to make it."""
    has_space = player.constructions < rules.construction_space_count
    if has_space and engineers >= rules.construction_spaces[player.constructions].engineers:
        return weights.unlock_now
    return weights.unlock_later


@jit
def equipment_worth(
    player: Player,
    rules: Rules,
    weights: StageWeights,
    view: Outlook,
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
    after = prospects(player, rules, weights, view, tiles, player.excavators + excavators, player.mixers + mixers)
    return worth + unlock_share(player, rules, weights, engineers) * (after - view.prospects)
