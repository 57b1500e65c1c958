"""What a game can offer the bots that look ahead."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any

from ..jit.records import F64, I8, I16, I32, MAX_SEATS, Flag, Record

MAX_FEATURES = 32
MAX_STAGES = 6

FeatureRow = Annotated[list[F64], MAX_FEATURES]


class Features(Record):
    """A position, as a few numbers for each seat."""

    seats: I8
    stage: I8
    """Which of the evaluation's sets of coefficients applies."""
    rows: Annotated[list[FeatureRow], MAX_SEATS]


class Evaluation(Record):
    """A seat's strength is its traits times the coefficients. Its odds of winning grow as e to that power."""

    coefficients: Annotated[list[FeatureRow], MAX_STAGES]
    strength_per_point: F64
    """The strength of one point of the final score."""
    lead_weight: F64
    """A position's value is the chance of winning, plus this much of the lead in strength over the best rival."""


class SearchConfig(Record):
    """How one bot searches."""

    simulations: I32
    """The most for one decision."""
    max_candidates: I16
    """The most moves that are tried."""
    window: F64
    """A move whose prior score is further than this below the best is not tried."""
    merges_ties: Flag
    """Moves with the same prior score are taken to be alike, and only one is tried."""
    horizon: I16
    """A simulation is evaluated once the game's clock has moved on by this much. With 0 it is played out."""
    opponent_noise: F64
    """In each world, a rival likes each move better by up to this much prior score, so no plan counts on its reply."""
    keeps_notes: Flag
    """The heuristic's notes hold for any position of one game, so simulations can share them."""

    prior_slope: F64
    """The value that a point of prior score is expected to bring."""
    prior_variance: F64
    """The variance of a move's value about that expectation."""
    noise_variance: F64
    """A first guess at the variance of one simulation's value."""
    prior_gap_penalty: F64
    """What an evaluated simulation loses for each point of prior score given up: no sample mends a blind spot."""
    prune_z: F64
    """A move is dropped once it is this many standard errors short of leading by `tolerance`. With 0, none is."""
    tolerance: F64

    expand_after_visits: I32
    """The visits to a later decision before a second move is tried there. With 0 no tree is grown."""
    exploration: F64


@dataclass(frozen=True)
class SearchSupport:
    """A game's evaluation, and the effort that suits its prior, which is `ForwardModel.score_moves`."""

    clock: Callable[[Any], int]
    """(state): the rounds or turns that have begun. A position is evaluated at the first choice after it moves."""
    extract_features: Callable[[Any, Any, Any, Any, Features], None]
    """(state, rules, weights, notes, traits): fill in blank traits. The state is a guess, so it hides nothing."""
    features: type[IntEnum]
    evaluation: Evaluation
    lookahead: SearchConfig
    search: SearchConfig
    """For `search:200`. `efforts.py` scales it for other numbers."""


def read_coefficients(file: Path, features: type[IntEnum]) -> list[list[float]]:
    """From a file that has a list for each trait, with a number for each stage."""
    table = tomllib.loads(file.read_text(encoding="utf-8"))
    return [
        [table.get(feature.name.lower(), [0.0] * MAX_STAGES)[stage] for feature in features]
        for stage in range(MAX_STAGES)
    ]
