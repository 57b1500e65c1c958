"""The choice at the root: a race between the moves that the prior likes.

Each candidate is tried in the same worlds, so luck cancels. The field is halved as the simulations are used up, and a
move that cannot catch up is dropped at once. The prior counts as some worlds' worth of evidence: many when the values
are noisy, and few when they are not.
"""

from math import sqrt

from ..jit.primitives import copy_into, jit
from ..jit.streams import Stream, derive
from ..model.choices import list_best
from ..model.forward_model import MAX_MOVES, Moves
from ..model.search_support import SearchConfig
from .state import Node, Search
from .tree import back_up, clear_tree

FIRST_FREEDOM = 2
"""The first guess at the noise counts as this many residuals."""
SPARE = MAX_MOVES - 1
"""The place of a candidate that is being moved."""


@jit
def begin_search(search: Search, nodes: list[Node], config: SearchConfig, moves: Moves, stream: Stream) -> int:
    """Start a search among scored moves, unless the prior is sure. Return the move that the prior likes best."""
    listed, max_candidates = search.shortlist, min(config.max_candidates, config.simulations, SPARE)
    list_best(moves, stream, max_candidates, config.window, config.merges_ties, listed)
    if listed.count > 1:
        copy_into(search.config, config)
        stream.drawn += 1
        search.in_simulation, search.needs_simulation, search.seat = True, True, moves.seat
        search.key = derive(stream.key, stream.drawn)
        search.candidate_count, search.survivors, search.place = listed.count, listed.count, 0
        search.worlds, search.simulations_done, search.squares, search.freedom = 0, 0, 0.0, 0
        for place in range(listed.count):
            candidate = search.candidates[place]
            candidate.move, candidate.total = listed.items[place], 0.0
            candidate.gap = listed.scores[0] - listed.scores[place]
        clear_tree(search, nodes)
    return listed.items[0]


@jit
def begin_simulation(search: Search) -> int:
    """Return the key of its world."""
    world = derive(search.key, search.worlds)
    search.needs_simulation, search.steps, search.depth = False, 0, 0
    search.has_forced_move, search.forced_move = True, search.candidates[search.place].move
    search.stream.key, search.stream.drawn = derive(world, 0), 0
    search.in_tree, search.history = search.config.expand_after_visits > 0, derive(0, search.forced_move)
    return derive(world, 1)


@jit
def _add_world(search: Search) -> None:
    """Welford's update, with each value taken relative to its world's mean."""
    worlds, total, squares = search.worlds, 0.0, 0.0
    for place in range(search.survivors):
        candidate = search.candidates[place]
        surprise = candidate.latest - candidate.total / max(1, worlds)
        total += surprise
        squares += surprise * surprise
        candidate.total += candidate.latest
    if worlds > 0:
        search.squares += max(0.0, squares - total * total / search.survivors) * worlds / (worlds + 1)
        search.freedom += search.survivors - 1
    search.worlds += 1


@jit
def _rank(search: Search, prior_worlds: float) -> None:
    """Put the candidates in order of their expected value, which is their merit."""
    candidates = search.candidates
    for sorted_count in range(search.survivors):
        moved, place = candidates[SPARE], sorted_count
        copy_into(moved, candidates[place])
        moved.estimate = (moved.total - prior_worlds * search.config.prior_slope * moved.gap) / (
            search.worlds + prior_worlds
        )
        while place > 0 and candidates[place - 1].estimate < moved.estimate:
            copy_into(candidates[place], candidates[place - 1])
            place -= 1
        copy_into(candidates[place], moved)


@jit
def _places_left(search: Search) -> int:
    """Sequential halving: each halving of the field has an equal share of the simulations."""
    heats = 1
    while 1 << heats < search.candidate_count:
        heats += 1
    halvings = heats * search.simulations_done // search.config.simulations
    return max(2, (search.candidate_count - 1 >> halvings) + 1)


@jit
def _thin_field(search: Search) -> None:
    config, candidates = search.config, search.candidates
    noise_variance = (search.squares + FIRST_FREEDOM * config.noise_variance) / (search.freedom + FIRST_FREEDOM)
    prior_worlds = noise_variance / config.prior_variance
    _rank(search, prior_worlds)
    search.survivors = min(search.survivors, _places_left(search))
    if config.prune_z > 0.0:
        reach = config.prune_z * sqrt(2.0 * noise_variance / (search.worlds + prior_worlds)) - config.tolerance
        while search.survivors > 1 and candidates[0].estimate - candidates[search.survivors - 1].estimate > reach:
            search.survivors -= 1


@jit
def end_simulation(search: Search, nodes: list[Node], is_evaluated: bool) -> None:
    """Take in `search.values`. Then another simulation is due, or the chosen move is ordered."""
    back_up(search, nodes)
    candidate = search.candidates[search.place]
    candidate.latest = search.values[search.seat] - (
        search.config.prior_gap_penalty * candidate.gap if is_evaluated else 0.0
    )
    search.simulations_done += 1
    search.place += 1
    if search.place == search.survivors:
        search.place = 0
        _add_world(search)
        _thin_field(search)
        if search.survivors == 1 or search.simulations_done + search.survivors > search.config.simulations:
            search.in_simulation, search.has_forced_move, search.forced_move = False, True, search.candidates[0].move
    search.needs_simulation = search.in_simulation
