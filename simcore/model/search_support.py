"""A game can offer the bots that look ahead an evaluation of its positions, and settings that suit it."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any

from ..jit.records import F64, I8, I16, I32, MAX_SEATS, Flag, Record

MAX_FEATURES = 32
MAX_STAGES = 6
MIN_CANDIDATES = 2

FeatureRow = Annotated[list[F64], MAX_FEATURES]


class Features(Record):
    """A position is evaluated from a few numbers for each seat."""

    seats: I8
    stage: I8
    """This says which of the evaluation's sets of coefficients applies."""
    rows: Annotated[list[FeatureRow], MAX_SEATS]


class Evaluation(Record):
    """A seat's strength is its features times the coefficients. Its odds of winning grow as e to that power."""

    coefficients: Annotated[list[FeatureRow], MAX_STAGES]
    strength_per_point: F64
    """At the end of a game, a seat's strength is its score times this."""
    lead_weight: F64
    """A position's value is the chance of winning, plus this much of the lead in strength over the best rival."""


class SearchConfig(Record):
    """These settings decide how one bot searches. The prior is the heuristic's score for each move."""

    simulations: I32
    """One decision takes at most this many."""
    max_candidates: I16
    """At most this many moves are tried at one decision."""
    window: F64
    """A move whose prior score is further than this below the best is not tried."""
    merges_ties: Flag
    """Moves with the same prior score are taken to be alike, and only one is tried."""
    horizon: I16
    """A simulation is evaluated once the game's clock has moved on by this much. With 0 it is played out."""
    turns: I16
    """If this is not 0, a network values the simulation once the move has passed to another seat this many times."""
    opponent_noise: F64
    """In each world, a rival likes each move better by up to this much prior score, so no plan counts on its reply."""
    keeps_notes: Flag
    """The heuristic's notes hold for any position of one game, so simulations can share them."""

    prior_slope: F64
    """Each point of prior score is expected to bring this much value."""
    prior_variance: F64
    """A move's true value has this variance about that expectation."""
    noise_variance: F64
    """This is a first guess at the variance of one simulation's value."""
    prior_gap_penalty: F64
    """An evaluated simulation loses this for each point of prior score given up: no sample mends a blind spot."""
    prune_z: F64
    """A move is dropped once it is this many standard errors short of leading by `tolerance`. With 0, none is."""
    tolerance: F64

    expand_after_visits: I32
    """A later decision is visited this often before a second move is tried there. With 0 no tree is grown."""
    exploration: F64


@dataclass(frozen=True)
class SearchSupport:
    """This is a game's evaluation, and the settings that suit its prior, which is `ForwardModel.score_moves`."""

    clock: Callable[[Any], int]
    """(state): count the rounds or turns begun. A position is evaluated at the first choice after the count moves."""
    extract_features: Callable[[Any, Any, Any, Any, Features], None]
    """(state, rules, weights, notes, features): fill in blank features. The state is a guess, so it hides nothing."""
    features: type[IntEnum]
    evaluation: Evaluation
    lookahead: SearchConfig
    search: SearchConfig
    """These are the settings of `search:200`. `search/configs.py` scales them for other numbers."""


def read_coefficients(file: Path, features: type[IntEnum]) -> list[list[float]]:
    """Read a row for each stage, from a file that has a list for each feature with a number for each stage."""
    table = tomllib.loads(file.read_text(encoding="utf-8"))
    return [
        [table.get(feature.name.lower(), [0.0] * MAX_STAGES)[stage] for feature in features]
        for stage in range(MAX_STAGES)
    ]
