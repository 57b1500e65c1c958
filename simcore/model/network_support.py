"""A game can offer a network its positions and moves as numbers, and say what it should play for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..jit.records import F64, Record
from .search_support import SearchConfig


class Prior(Record):
    """These inputs say what the heuristic makes of a move, in the game's `prior_unit`. Large numbers are squashed."""

    gap: F64
    """The move's score is this far below the best."""
    is_best: F64
    is_unscored: F64
    score: F64
    best_score: F64


class Objective(Record):
    """A finished game rewards a seat for its share of the win, and for each point of lead over its rivals' mean."""

    win: F64
    point: F64
    prior_unit: F64
    """The heuristic's scores must differ by about this much to matter."""


@dataclass(frozen=True)
class NetworkSupport:
    """The inputs are two records of floats in the game's notes, `observation` and `move_inputs`.

    The first has a field `lead`, the seat's score less its rivals' mean, and the second has a field `prior`. A network
    file knows each input by its field's name. Inputs must hold nothing that the seat cannot know.
    """

    prepare_moves: Callable[[Any, Any, Any, Any, Any], bool]
    """(state, rules, weights, notes, moves): after `score_moves`, price the moves that it passed over. Return False to
    leave the decision to the heuristic."""
    observe: Callable[[Any, Any, Any, Any, int], None]
    """(state, rules, weights, notes, seat): fill in the blank `observation`, whoever is to move."""
    describe_move: Callable[[Any, Any, Any, Any, int], None]
    """(state, rules, weights, notes, move): after `observe` for the mover, fill in the blank `move_inputs`."""
    objective: Objective
    slowness: int
    """A game of `expert` takes no longer than this many of the heuristic."""
    expert: SearchConfig
    """With no simulations, `expert` plays the move that the network scores best."""
    search: SearchConfig
    """These take the place of `SearchSupport.search`."""
    has_prior: bool = True
    """Without one, the network learns from the rules alone, and the heuristic's scores are not among its inputs."""
    temperature: float = 0.0
    """Above 0, `expert` draws its move by the logits divided by this, so that it is not wholly predictable."""
