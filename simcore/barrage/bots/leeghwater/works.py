"""The worth of an external work, and of any reward that a work or a private building gives now."""

from ....jit.primitives import jit, members
from ...rules import ExpansionReward, Reward, Rules
from ...state import Player, State
from ...terms import NO_TILE, STRUCTURES, Bonus, Office, Structure
from ..construction import placing_worth
from ..drops import placement_worth
from ..energy import energy_worth
from ..records import Analysis
from ..resources import credits_worth, equipment_worth
from ..sites import NO_WORTH
from ..weights import StageWeights
from .patents import any_patent_worth


@jit
def free_pieces_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, reward: Reward, credits: int, engineers: int
) -> float:
    """The worth of each free structure on its best site. A further elevation is taken to be like the first."""
    player, expansion, worth = state.players[view.seat], view.expansion, 0.0
    for structure in range(STRUCTURES):
        sites, best, best_site = reward.free_sites[structure] & view.open_sites[structure], NO_WORTH, 0
        for site in members(sites):
            fee = rules.sites[structure][site].fee
            net = view.site_worths[structure][site] - view.credit * fee
            if fee <= credits and net > best:
                best, best_site = net, site
        if best > NO_WORTH:
            placed = placing_worth(state, rules, weights, view, structure, best_site, engineers)
            placed -= view.credit * rules.sites[structure][best_site].fee
            room = 0
            for site in members(sites if structure == Structure.ELEVATION else 0):
                room += rules.max_dam_level - state.dams[site].level
            count = min(1 + reward.extra_elevations, max(1, room), rules.pieces[structure] - player.built[structure])
            worth += count * max(0.0, expansion.free_structure * placed + expansion.free_site[structure])
    return worth


@jit
def fulfilment_worth(player: Player, view: Analysis, most: int) -> float:
    """The worth of fulfilling the best contract in hand that needs no more than `most`."""
    best = 0.0
    for index in range(player.hand_size):
        goal = view.goals[index]
        if goal.need <= most:
            best = max(best, view.expansion.free_fulfilment * goal.worth + view.expansion.spared_energy * goal.need)
    return best


@jit
def expansion_reward_worth(
    state: State,
    rules: Rules,
    weights: StageWeights,
    view: Analysis,
    full_reward: ExpansionReward,
    excavators: int,
    mixers: int,
    credits: int,
    steps: int,
    engineers: int,
) -> float:
    """A reward's worth, less the machines and credits paid, with `steps` more of the wheel and `engineers` left."""
    player, reward, expansion = state.players[view.seat], full_reward.basic, view.expansion
    excavators, mixers, steps = reward.excavators - excavators, reward.mixers - mixers, reward.rotate + steps
    credits, worth = reward.credits - credits, NO_WORTH
    for chosen in range(reward.machines + 1):
        others = reward.machines - chosen
        worth = max(
            worth, equipment_worth(player, rules, weights, view, excavators + chosen, mixers + others, steps, engineers)
        )
    worth += expansion.work_vp * reward.vp + credits_worth(player, weights, view, credits)
    worth += free_pieces_worth(state, rules, weights, view, reward, player.credits + credits, engineers)
    if reward.energy or full_reward.contract_energy:
        energy = energy_worth(state, rules, weights, view, reward.energy + full_reward.contract_energy)
        worth += expansion.track_energy * energy
    for waits in range(2):
        drops = reward.drops_wait if waits else reward.drops_flow
        if drops:
            worth += max(0.0, placement_worth(state, rules, weights, view, drops, waits == 1, engineers))
    if full_reward.contract_energy or full_reward.fulfil_max:
        worth += fulfilment_worth(player, view, max(full_reward.contract_energy, full_reward.fulfil_max))
    best = 0.0
    for slot in range(rules.patent_offers if full_reward.advanced_tiles else 0):
        if state.patents[slot] != NO_TILE:
            patent = any_patent_worth(state, rules, weights, view, state.patents[slot], engineers)
            best = max(best, expansion.free_patent * (patent + weights.office[Office.PATENT]))
    return worth + best * full_reward.advanced_tiles


@jit
def loss_cost(player: Player, rules: Rules, view: Analysis, excavators: int, mixers: int) -> float:
    """What losing machines for good costs beyond their price."""
    excavators_left, mixers_left = player.excavators - excavators, player.mixers - mixers
    for position in range(rules.wheel_segments):
        excavators_left += player.wheel[position].excavators
        mixers_left += player.wheel[position].mixers
    scarcity = excavators / (1 + excavators_left) + mixers / (1 + mixers_left)
    cost = excavators * view.expansion.lost_excavator + mixers * view.expansion.lost_mixer
    return cost + view.expansion.last_machines * scarcity


@jit
def work_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, number: int, on_wheel: bool, engineers: int
) -> float:
    """The worth of completing a work with machines, which are lost or, for Leslie, go on the wheel."""
    work, expansion = rules.leeghwater.works[number], view.expansion
    excavators, mixers = work.excavators, work.mixers
    worth = expansion_reward_worth(
        state, rules, weights, view, work.reward, excavators, mixers, 0, int(on_wheel), engineers
    )
    worth += expansion.work + view.work_bias + view.bonus[Bonus.EXTERNAL_WORKS]
    if not on_wheel:
        return worth - loss_cost(state.players[view.seat], rules, view, excavators, mixers)
    worth += excavators * (view.excavator - expansion.tied_excavator) + mixers * (view.mixer - expansion.tied_mixer)
    return worth + expansion.work_on_wheel
