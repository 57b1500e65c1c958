"""Scores the choices of the draft."""

from ...jit.primitives import jit
from ..abilities import is_copier
from ..moves import Move, parts_of
from ..rules import Resources, Rules
from ..state import State
from .abilities import company_worth, officer_worth
from .triggers import holding_worth
from .weights import StageWeights, Weights


@jit
def resources_worth(weights: StageWeights, rules: Rules, resources: Resources) -> float:
    return (
        resources.vp
        + resources.credits * weights.credit
        + resources.excavators * weights.excavator
        + resources.mixers * weights.mixer
        + resources.engineers * weights.engineer * rules.rounds
    )


@jit
def draft_worth(state: State, rules: Rules, all_weights: Weights, move: int) -> float:
    """A pair is worth what its abilities have proved to be, and its handicap; a contract, its reward."""
    weights = all_weights.stages[0]
    kind, first, company, officer = parts_of(move)
    if kind == Move.DRAFT_PAIR:
        return (
            company_worth(rules, all_weights, company)
            + officer_worth(rules, all_weights, officer)
            + holding_worth(state, rules, weights, rules.companies[company].triggers | rules.officers[officer].triggers)
            + is_copier(rules, officer) * rules.mahiri_extra_credits * weights.credit
            + resources_worth(weights, rules, rules.pairing_handicaps[company][officer])
        )
    reward = rules.contracts[first].reward
    return (
        reward.vp
        + reward.credits * weights.credit
        + reward.energy * weights.energy
        + reward.rotate * weights.step
        + (reward.excavators + reward.mixers + reward.machines) * weights.excavator
        - rules.contracts[first].need * weights.harder_first
    )
