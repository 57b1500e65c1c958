"""A network values a position and scores its moves. These templates are bound to each game's inputs."""

from typing import Any

from ..jit.primitives import clear, has, jit
from ..jit.records import MAX_SEATS
from ..jit.templates import bind
from ..jit.vectors import LINEAR, NUMBER_SCALE, RECTIFIED, WEIGHT_SCALE, apply_layer, dot, quantise
from ..model.forward_model import Ending, Moves, Outcome, share_of
from ..model.network_support import NetworkSupport, Objective, Prior
from .records import Network, Workspace

SQUASHED = 10.0
"""A squashed number stays within this of zero."""
UNSCORED_GAP = 1e6
STALLED = -0.25
"""A game that does not finish counts as this share of a win, or a losing bot would learn to stall."""


@jit
def _squashed(number: float) -> float:
    return number * SQUASHED / (abs(number) + SQUASHED)


@jit
def _describe_prior(prior: Prior, score: float, best: float) -> None:
    prior.gap, prior.is_best, prior.best_score = _squashed(best - score), score == best, _squashed(best)
    prior.is_unscored = best - score > UNSCORED_GAP
    prior.score = 0.0 if prior.is_unscored else _squashed(score)


@jit
def look(
    position: Any,
    rules: Any,
    weights: Any,
    scratch: Any,
    seat: int,
    objective: Objective,
    network: Network,
    work: Workspace,
) -> None:
    """Work out the hidden layer for a position as one seat sees it."""
    clear(scratch.observation)
    observe(position, rules, weights, scratch, seat)
    quantise(work.observation, scratch.observation)
    apply_layer(work.hidden, network.hidden_bias, network.hidden_weights, work.observation, RECTIFIED)
    work.standing = objective.point * scratch.observation.lead


@jit
def value_of(network: Network, work: Workspace) -> float:
    """Return the reward that the seat can expect in the position that was last looked at."""
    apply_layer(work.critic, network.critic_bias, network.critic_weights, work.hidden, RECTIFIED)
    gain = dot(work.critic, network.value_weights) / WEIGHT_SCALE + int(network.value_bias[0])
    return work.standing + gain / NUMBER_SCALE


@jit
def rescore(
    position: Any,
    rules: Any,
    weights: Any,
    scratch: Any,
    moves: Moves,
    objective: Objective,
    network: Network,
    work: Workspace,
) -> bool:
    """Replace the heuristic's score for each move with the network's logit. Return whether that was done."""
    if not prepare_moves(position, rules, weights, scratch, moves):
        return False
    look(position, rules, weights, scratch, moves.seat, objective, network, work)
    apply_layer(work.context, network.context_bias, network.context_weights, work.hidden, LINEAR)
    apply_layer(work.gate, network.gate_bias, network.gate_weights, work.hidden, LINEAR)
    best, inputs, per_unit = moves.scores[0], scratch.move_inputs, 1.0 / objective.prior_unit
    for index in range(moves.count):
        best = max(best, moves.scores[index])
    for index in range(moves.count):
        clear(inputs)
        _describe_prior(inputs.prior, moves.scores[index] * per_unit, best * per_unit)
        describe_move(position, rules, weights, scratch, moves.items[index])
        quantise(work.moves[index], inputs)
        moves.scores[index] = -inputs.prior.gap * int(network.prior_weights[0]) / WEIGHT_SCALE
    for index in range(moves.count):  # In a loop of its own, no load has to wait for the stores just before it.
        apply_layer(work.move, work.context, network.move_weights, work.moves[index], RECTIFIED)
        moves.scores[index] += dot(work.move, work.gate) / (NUMBER_SCALE * NUMBER_SCALE)
    return True


@jit
def lead_of(outcome: Outcome, seat: int) -> float:
    """Return a seat's score less its rivals' mean, or the whole of it if there is no rival."""
    rivals, points = 0, 0
    for other in range(MAX_SEATS):
        if outcome.ranks[other] > 0 and other != seat and not has(outcome.mates[seat], other):
            rivals += 1
            points += outcome.scores[other]
    return outcome.scores[seat] - points / max(1, rivals)


@jit
def reward_of(objective: Objective, outcome: Outcome, seat: int, is_finished: bool) -> float:
    seats = 0
    for other in range(MAX_SEATS):
        seats += outcome.ranks[other] > 0
    share = share_of(outcome, seat) if is_finished and outcome.ending == Ending.FINISHED else STALLED
    return objective.win * (share - 1 / max(1, seats)) + objective.point * lead_of(outcome, seat)


prepare_moves: Any = None
observe: Any = None
describe_move: Any = None


def bound_to(support: NetworkSupport, types: dict[str, Any]) -> dict[str, Any]:
    """Return `look` and `rescore` for one game."""
    functions = {name: getattr(support, name) for name in ("prepare_moves", "observe", "describe_move")}
    bound = bind(globals(), functions, types)
    return {name: bound[name] for name in ("look", "rescore")}
