"""The inputs that every option starts with, and those of the options that gain or pay supplies or contracts."""

from ....jit.primitives import first_numbers, jit, lowest, size
from ....jit.vectors import put
from ....network.student import CONSTANT, Option
from ...contracts import hand_limit, kind_and_place
from ...rules import Reward, Rules
from ...state import Player
from ...terms import STRUCTURES, ContractKind, Structure
from .position import reaches
from .records import MAX_NEED, Survey
from .survey import FEW, MANY, MOST, SOME, need_of, size_within

ENGINEERS, CREDITS, IS_COPIED, DETAILS = 1, 2, 5, 6
"""These are places among an option's inputs. Its kind's own start at `DETAILS`."""


@jit
def describe_cost(player: Player, option: Option, engineers: int, credits: int) -> None:
    left = min(player.engineers - engineers, FEW), min(player.credits - credits, SOME)
    put(option.inputs, 0, (CONSTANT, engineers, min(credits, MOST)) + left)


@jit
def describe_supplies(
    player: Player, rules: Rules, survey: Survey, option: Option, excavators: int, mixers: int, steps: int
) -> None:
    """Describe the supply after a gain of machines and wheel steps, and what it would let the seat build."""
    tiles, back_excavators, back_mixers = player.tiles, 0, 0
    for position in range(max(1, rules.wheel_segments - steps), rules.wheel_segments):
        segment = player.wheel[position]
        tiles, back_excavators, back_mixers = (
            tiles | segment.tiles,
            back_excavators + segment.excavators,
            back_mixers + segment.mixers,
        )
    held, mixing = player.excavators + excavators + back_excavators, player.mixers + mixers + back_mixers
    gains = (
        excavators,
        mixers,
        steps,
        back_excavators,
        back_mixers,
        size(tiles ^ player.tiles),
        size((tiles ^ player.tiles) & player.advanced_tiles),
    )
    put(
        option.inputs,
        DETAILS,
        gains + (min(held, MANY), min(mixing, MANY)) + reaches(player, rules, survey, tiles, held, mixing),
    )


SUPPLY_INPUTS = 13


@jit
def describe_reward(player: Player, rules: Rules, survey: Survey, option: Option, reward: Reward) -> None:
    excavators, mixers = reward.excavators + reward.machines, reward.mixers + reward.machines
    describe_supplies(player, rules, survey, option, excavators, mixers, reward.rotate)
    option.inputs[DETAILS + SUPPLY_INPUTS] = reward.machines


@jit
def describe_contract(player: Player, rules: Rules, survey: Survey, option: Option, number: int) -> None:
    reward, free = rules.contracts[number].reward, 0
    need = need_of(player, rules, number)
    for structure in range(STRUCTURES):
        free += reward.free_sites[structure] & survey.open_sites[structure] != 0
    put(
        option.inputs,
        DETAILS,
        (
            need,
            max(-FEW, min(need - survey.amount_now, SOME)),
            max(-FEW, min(need - survey.amount_soon, SOME)),
            need <= survey.amount_now,
            need <= survey.amount_soon,
            size_within(survey.goals, need),
            kind_and_place(number)[0] == ContractKind.NATIONAL,
            reward.vp,
            reward.credits,
            reward.excavators + reward.machines,
            reward.mixers + reward.machines,
            reward.machines,
            reward.energy,
            reward.rotate,
            reward.drops_wait + reward.drops_flow,
            free,
            size(reward.free_sites[Structure.CONDUIT] & survey.wanted_sites[Structure.CONDUIT]),
            reward.free_sites[Structure.ELEVATION] & survey.open_sites[Structure.ELEVATION] != 0,
        ),
    )


@jit
def describe_offers(player: Player, rules: Rules, survey: Survey, option: Option, count: int) -> None:
    """Describe a space that takes contracts, by the rewards on offer within each reach."""
    now, soon, near = (
        size_within(survey.offers, survey.amount_now),
        size_within(survey.offers, survey.amount_soon),
        size_within(survey.offers, survey.amount_soon + FEW),
    )
    within, room = (
        first_numbers(min(survey.amount_soon, MAX_NEED) + 1) & ~1,
        hand_limit(player, rules) - player.hand_size,
    )
    gains = (
        max(0, now - size_within(survey.goals, survey.amount_now)),
        max(0, soon - size_within(survey.goals, survey.amount_soon)),
    )
    counts = min(size(survey.offers.amounts & within), count), size(survey.goals.amounts & within)
    least = lowest(survey.offers.amounts & ~1 | 1 << MANY)
    put(option.inputs, DETAILS, (count, min(count, room), room, now, soon, near, least) + gains + counts)
