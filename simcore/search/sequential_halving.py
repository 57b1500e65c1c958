"""The move at the root is chosen by sequential halving (Karnin, Koren and Somekh, 2013).

The candidates are the moves that the prior likes. Each is tried in the same worlds, or determinizations, so luck
cancels. They are halved as the simulations are used up, and one that cannot catch up is dropped at once. The prior
counts as some worlds' worth of evidence: many when the values are noisy, and few when they are not.
"""

from math import sqrt

from ..jit.primitives import copy_into, jit
from ..jit.streams import Stream, derive
from ..model.choices import list_best
from ..model.forward_model import MAX_MOVES, Moves
from ..model.search_support import MIN_CANDIDATES, SearchConfig
from .state import Node, Search
from .tree import back_up, clear_tree

NOISE_GUESS_DF = 2
"""The first guess at the noise counts as this many degrees of freedom."""
POLICY_STREAM, HIDDEN_STREAM = 0, 1
"""Below a world's key, one stream serves the simulated players, and the other draws what is hidden."""
SPARE = MAX_MOVES - 1
"""While the candidates are sorted, the one that is being moved is held in this place."""


@jit
def begin_search(search: Search, nodes: list[Node], config: SearchConfig, moves: Moves, stream: Stream) -> int:
    """Start a search among scored moves, unless the prior is sure. Return the move that the prior likes best."""
    listed, limit = search.shortlist, min(config.max_candidates, config.simulations, SPARE)
    list_best(moves, stream, limit, config.window, config.merges_ties, listed)
    if listed.count > 1:
        copy_into(search.config, config)
        stream.drawn += 1
        search.in_simulation, search.needs_simulation, search.seat = True, True, moves.seat
        search.key = derive(stream.key, stream.drawn)
        search.candidate_count, search.survivors, search.current = listed.count, listed.count, 0
        search.worlds, search.simulations_done, search.residual_squares, search.residual_df = 0, 0, 0.0, 0
        for place in range(listed.count):
            candidate = search.candidates[place]
            candidate.move, candidate.total = listed.items[place], 0.0
            candidate.prior_gap = listed.scores[0] - listed.scores[place]
        clear_tree(search, nodes)
    return listed.items[0]


@jit
def begin_simulation(search: Search) -> int:
    """Force the current candidate as the first move, and return the key from which all that is hidden is drawn."""
    world = derive(search.key, search.worlds)
    search.needs_simulation, search.steps, search.depth = False, 0, 0
    search.mover, search.turns = search.seat, 0
    search.has_forced_move, search.forced_move = True, search.candidates[search.current].move
    search.stream.key, search.stream.drawn = derive(world, POLICY_STREAM), 0
    search.in_tree, search.history = search.config.expand_after_visits > 0, derive(0, search.forced_move)
    return derive(world, HIDDEN_STREAM)


@jit
def _add_world(search: Search) -> None:
    """Add a complete world to the sums by Welford's (1962) update, with each value relative to its world's mean."""
    worlds, total, squares = search.worlds, 0.0, 0.0
    for place in range(search.survivors):
        candidate = search.candidates[place]
        deviation = candidate.latest - candidate.total / max(1, worlds)
        total += deviation
        squares += deviation * deviation
        candidate.total += candidate.latest
    if worlds > 0:
        search.residual_squares += max(0.0, squares - total * total / search.survivors) * worlds / (worlds + 1)
        search.residual_df += search.survivors - 1
    search.worlds += 1


@jit
def _rank(search: Search, prior_worlds: float) -> None:
    """Sort the survivors by their estimates, which shrink each mean value towards what the prior expects."""
    candidates, evidence = search.candidates, search.worlds + prior_worlds
    for sorted_count in range(search.survivors):
        moved, place = candidates[SPARE], sorted_count
        copy_into(moved, candidates[place])
        moved.estimate = (moved.total - prior_worlds * search.config.prior_slope * moved.prior_gap) / evidence
        while place > 0 and candidates[place - 1].estimate < moved.estimate:
            copy_into(candidates[place], candidates[place - 1])
            place -= 1
        copy_into(candidates[place], moved)


@jit
def _max_survivors(search: Search) -> int:
    """Return how many candidates may go on. Each round of halving has an equal share of the simulations."""
    rounds = 1
    while 1 << rounds < search.candidate_count:
        rounds += 1
    halvings = rounds * search.simulations_done // search.config.simulations
    return max(MIN_CANDIDATES, (search.candidate_count - 1 >> halvings) + 1)


@jit
def _eliminate(search: Search) -> None:
    """Drop the candidates that the halving has no room for, and those that cannot catch up with the leader."""
    config, candidates = search.config, search.candidates
    noise_variance = (search.residual_squares + NOISE_GUESS_DF * config.noise_variance) / (
        search.residual_df + NOISE_GUESS_DF
    )
    prior_worlds = noise_variance / config.prior_variance
    _rank(search, prior_worlds)
    search.survivors = min(search.survivors, _max_survivors(search))
    if config.prune_z > 0.0:
        variance = noise_variance / (search.worlds + prior_worlds)
        margin = config.prune_z * sqrt(variance + variance) - config.tolerance  # Both estimates have that variance.
        while search.survivors > 1 and candidates[0].estimate - candidates[search.survivors - 1].estimate > margin:
            search.survivors -= 1


@jit
def end_simulation(search: Search, nodes: list[Node], is_evaluated: bool) -> None:
    """Take in `search.values`. Then either another simulation is needed, or the chosen move is forced."""
    back_up(search, nodes)
    candidate = search.candidates[search.current]
    candidate.latest = search.values[search.seat]
    if is_evaluated:
        candidate.latest -= search.config.prior_gap_penalty * candidate.prior_gap
    search.simulations_done += 1
    search.current += 1
    if search.current == search.survivors:
        search.current = 0
        _add_world(search)
        _eliminate(search)
        if search.survivors == 1 or search.simulations_done + search.survivors > search.config.simulations:
            search.in_simulation, search.has_forced_move, search.forced_move = False, True, search.candidates[0].move
    search.needs_simulation = search.in_simulation
