"""The worth of abilities. Those that only scenarios have were never tuned, so they are priced from their numbers."""

from ...jit.primitives import jit
from ..costs import takes_excavators
from ..rules import Reward, Rules
from ..terms import STRUCTURES, Ability
from .weights import STAGES, StageWeights, Weights

ABILITIES = len(Ability)
BUILT_A_ROUND = 0.6
"""About how many pieces of one structure a player builds in a round."""
COMPANY_ABILITY_SHARE = 0.3
"""About how much of the game a company's ability is on for."""


@jit
def aids_production(ability: int) -> bool:
    return (
        ability == Ability.PRODUCTION_FLOOR
        or ability == Ability.SECOND_PRODUCTION
        or ability == Ability.ENERGY_AFTER_PRODUCTION
        or ability == Ability.CONTRACT_DISCOUNT
        or ability == Ability.ENERGY_PER_DROP_PASSING
    )


@jit
def round_worth(weights: StageWeights, reward: Reward) -> float:
    """The worth of a reward that comes each round, for one round and whatever the position."""
    return (
        reward.vp
        + reward.credits * weights.credit
        + (reward.excavators + reward.mixers + reward.machines) * weights.income_machine
        + reward.energy * weights.energy
        + reward.rotate * weights.income_step
        + (reward.drops_wait + reward.drops_flow) * weights.reward_drop
    )


@jit
def modifier_worth(weights: StageWeights, structure: int, machines: int) -> float:
    """The worth, for one round, of having this many machines added to a structure's cost."""
    return -machines * BUILT_A_ROUND * max(0.0, weights.excavator if takes_excavators(structure) else weights.mixer)


@jit
def is_untuned(ability: int) -> bool:
    return ability == Ability.COST_MODIFIER or ability == Ability.ROUND_REWARD


@jit
def kind_worth(rules: Rules, all_weights: Weights, ability: int) -> float:
    """The lead in VP that a kind of ability has proved to give. An untuned kind starts from the weakest's."""
    least = 0.0
    for tuned in range(Ability.NONE + 1, ABILITIES if rules.has_leeghwater else Ability.COST_MODIFIER):
        lead = all_weights.abilities[tuned].draft
        lead += rules.has_leeghwater * all_weights.leeghwater.abilities[tuned].shift.draft
        if not is_untuned(tuned):
            if tuned == ability:
                return lead
            least = min(least, lead)
    return least


@jit
def company_worth(rules: Rules, all_weights: Weights, number: int) -> float:
    company, weights = rules.companies[number], all_weights.stages[STAGES - 2]
    worth = round_worth(weights, company.round_reward)
    for structure in range(STRUCTURES):
        worth += modifier_worth(weights, structure, company.cost_modifiers[structure])
    return kind_worth(rules, all_weights, company.ability) + worth * rules.rounds * COMPANY_ABILITY_SHARE


@jit
def officer_worth(rules: Rules, all_weights: Weights, number: int) -> float:
    officer, weights = rules.officers[number], all_weights.stages[STAGES // 2]
    worth = round_worth(weights, officer.round_reward)
    for structure in range(STRUCTURES):
        worth += modifier_worth(weights, structure, officer.cost_modifiers[structure])
    return kind_worth(rules, all_weights, officer.ability) + worth * rules.rounds
