"""Packs the models of rewards into the kernel's records."""

from collections.abc import Callable

from ...jit.primitives import bit, members
from ..board import basin_of
from ..rules import ExpansionReward, Reward, Rules
from ..terms import Area, Structure
from . import powers

MACHINE_SIZE, PIECE_SIZE, SMALL_SIZE = 2.0, 6.0, 0.6


def _sized(reward: Reward) -> Reward:
    total = reward.vp + MACHINE_SIZE * (reward.excavators + reward.mixers + reward.machines) + reward.rotate
    total += PIECE_SIZE * sum(sites != 0 for sites in reward.free_sites)
    reward.size = total + SMALL_SIZE * (reward.credits + reward.energy) + reward.drops_wait + reward.drops_flow
    return reward


def pack_gain(gain: powers.Gain) -> Reward:
    return _sized(Reward(**{part: getattr(gain, part) for part in powers.Gain.model_fields}))


def pack_reward(rules: Rules, reward: powers.Reward) -> Reward:
    """Each free structure becomes the set of sites that it may go on (B9.1). The map must be packed."""
    areas = {Area[area.upper()] for area in reward.build_base}
    allows: dict[Structure, Callable[[int], object]] = {
        Structure.BASE: lambda site: rules.basins[basin_of(site)].area in areas,
        Structure.ELEVATION: lambda site: reward.build_elevation,
        Structure.CONDUIT: lambda site: rules.conduits[site].value <= reward.build_conduit,
        Structure.POWERHOUSE: lambda site: reward.build_powerhouse,
    }
    packed = pack_gain(reward)
    packed.extra_elevations = max(0, reward.build_elevation - 1)
    for structure, allowed in allows.items():
        packed.free_sites[structure] = sum(bit(site) for site in members(rules.sites_for[structure]) if allowed(site))
    return _sized(packed)


def pack_expansion_reward(rules: Rules, full_reward: powers.ExpansionReward) -> ExpansionReward:
    return ExpansionReward(
        basic=pack_reward(rules, full_reward),
        contract_energy=full_reward.contract_energy,
        fulfil_max=full_reward.fulfil_max,
        advanced_tiles=full_reward.advanced_tile,
    )
