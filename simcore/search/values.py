"""The end of a simulation is worth to each seat its chance of winning, plus a little for its lead."""

from ..jit.primitives import jit
from ..jit.records import MAX_SEATS
from ..model.choices import odds_of
from ..model.forward_model import Ending, share_of
from ..model.search_support import MAX_FEATURES, Evaluation
from .state import Search


@jit
def _add_leads(search: Search, evaluation: Evaluation, seats: int) -> None:
    strengths = search.strengths
    for seat in range(seats):
        rival = strengths[(seat + 1) % seats]
        for other in range(seats):
            if other != seat:
                rival = max(rival, strengths[other])
        search.values[seat] += evaluation.lead_weight * (strengths[seat] - rival)


@jit
def value_ending(search: Search, evaluation: Evaluation, is_finished: bool) -> None:
    """Value `search.outcome`. A game that does not finish is everybody's loss, or a losing bot would stall."""
    outcome, seats = search.outcome, 0
    for seat in range(MAX_SEATS):
        search.values[seat] = 0.0
        seats += outcome.ranks[seat] > 0
    if is_finished and outcome.ending == Ending.FINISHED:
        for seat in range(seats):
            search.values[seat] = share_of(outcome, seat)
            search.strengths[seat] = evaluation.strength_per_point * outcome.scores[seat]
        _add_leads(search, evaluation, seats)


@jit
def value_position(search: Search, evaluation: Evaluation) -> None:
    """Value `search.features`, by a softmax of the seats' strengths."""
    features, highest, total = search.features, 0.0, 0.0
    for seat in range(features.seats):
        strength = 0.0
        for feature in range(MAX_FEATURES):
            strength += evaluation.coefficients[features.stage][feature] * features.rows[seat][feature]
        search.strengths[seat] = strength
        highest = strength if seat == 0 else max(highest, strength)
    for seat in range(features.seats):
        search.values[seat] = odds_of(highest - search.strengths[seat])
        total += search.values[seat]
    for seat in range(features.seats):
        search.values[seat] /= total
    _add_leads(search, evaluation, features.seats)
