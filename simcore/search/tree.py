"""Within a simulation, the tree decides while it lasts, and then the prior does.

This is information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012). A node stands for a history of
moves, each with the prior score that its player gave it. The score depends only on what that player knows, so worlds
that look the same to the players share their nodes.
"""

from math import sqrt

from ..jit.primitives import clear, jit
from ..jit.streams import derive
from ..model.choices import best_move, list_best
from ..model.forward_model import Moves
from .state import MAX_DEPTH, Node, Search

SCORE_GRAIN = 1024
NOISE_GRAIN = 1024
MAX_SCORE = 1e12
SLOTS_PER_NODE = 2
MIN_PRIOR_WEIGHT = 0.05
"""A move at the edge of the window still gets this share of the best move's exploration."""


def slots_for(simulations: int) -> int:
    """A simulation adds at most one node, so a table of this size stays half empty."""
    return SLOTS_PER_NODE << simulations.bit_length()


@jit
def clear_tree(search: Search, nodes: list[Node]) -> None:
    search.slots = 1
    while search.slots <= SLOTS_PER_NODE * search.config.simulations:
        search.slots <<= 1
    for slot in range(search.slots):
        clear(nodes[slot])


@jit
def _key_of(search: Search, seat: int, place: int) -> int:
    score = max(-MAX_SCORE, min(search.shortlist.scores[place], MAX_SCORE))
    return derive(derive(search.history ^ seat, search.shortlist.items[place]), round(score * SCORE_GRAIN))


@jit
def _slot_of(search: Search, nodes: list[Node], key: int) -> int:
    """Return the slot where the node is, or would go, by linear probing."""
    slot = key & search.slots - 1
    while nodes[slot].visits > 0 and nodes[slot].key != key:
        slot = slot + 1 & search.slots - 1
    return slot


@jit
def _select(search: Search, nodes: list[Node], seat: int) -> int:
    """Return the place in the shortlist with the highest upper bound, by a variant of PUCT (Rosin, 2011)."""
    listed, config, visits, total = search.shortlist, search.config, 0, 0.0
    for place in range(listed.count):
        node = nodes[_slot_of(search, nodes, _key_of(search, seat, place))]
        visits += node.visits
        total += node.total
    if visits < config.expand_after_visits:
        return 0
    best, highest = 0, 0.0
    for place in range(listed.count):
        node = nodes[_slot_of(search, nodes, _key_of(search, seat, place))]
        prior_gap = listed.scores[0] - listed.scores[place]
        nearness = 1.0 - prior_gap / config.window
        mean = (node.total + total / visits - config.prior_slope * prior_gap) / (node.visits + 1)
        bonus = config.exploration * max(MIN_PRIOR_WEIGHT, nearness * nearness) * sqrt(visits / listed.count)
        bound = mean + bonus / (node.visits + 1)
        if place == 0 or bound > highest:
            best, highest = place, bound
    return best


@jit
def simulated_move(search: Search, nodes: list[Node], moves: Moves) -> int:
    """Return the move that a simulation makes from among these, which are scored."""
    if not search.in_tree:
        if search.config.opponent_noise > 0.0 and moves.seat != search.seat:
            for index in range(moves.count):
                share = derive(search.stream.key, moves.items[index]) % NOISE_GRAIN / NOISE_GRAIN
                moves.scores[index] += search.config.opponent_noise * share
        return best_move(moves, search.stream)
    listed, config = search.shortlist, search.config
    list_best(moves, search.stream, config.max_candidates, config.window, config.merges_ties, listed)
    place = _select(search, nodes, moves.seat) if listed.count > 1 else 0
    search.history = _key_of(search, moves.seat, place)
    if listed.count > 1:
        slot = _slot_of(search, nodes, search.history)
        nodes[slot].key = search.history
        search.path[search.depth], search.movers[search.depth] = slot, moves.seat
        search.depth += 1
        search.in_tree = nodes[slot].visits > 0 and search.depth < MAX_DEPTH
    return listed.items[place]


@jit
def back_up(search: Search, nodes: list[Node]) -> None:
    for depth in range(search.depth):
        node = nodes[search.path[depth]]
        node.visits += 1
        node.total += search.values[search.movers[depth]]
