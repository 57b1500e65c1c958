"""These are the settings of the bots that look ahead. They are data, so a change needs no recompile."""

from pathlib import Path

from ...model.network_support import NetworkSupport, Objective
from ...model.search_support import Evaluation, SearchConfig, SearchSupport, read_coefficients
from .features import clock, extract_features
from .move_inputs import describe_move, prepare_moves
from .observation import observe
from .traits import Feature

_COEFFICIENTS = read_coefficients(Path(__file__).with_name("evaluation.toml"), Feature)
_PRIOR = {"merges_ties": True, "prior_slope": 0.02, "prior_variance": 0.003}

SEARCH_SUPPORT = SearchSupport(
    clock=clock,
    extract_features=extract_features,
    features=Feature,
    evaluation=Evaluation(coefficients=_COEFFICIENTS, strength_per_point=0.15, lead_weight=0.1),
    lookahead=SearchConfig(
        **_PRIOR,
        simulations=16,
        max_candidates=4,
        window=4.0,
        horizon=1,
        noise_variance=0.01,
        prune_z=1.5,
        tolerance=0.005,
    ),
    search=SearchConfig(
        **_PRIOR,
        simulations=200,
        max_candidates=6,
        window=6.0,
        horizon=2,
        opponent_noise=2.0,
        noise_variance=0.02,
        prune_z=2.5,
        tolerance=0.003,
        expand_after_visits=12,
        exploration=0.2,
    ),
)

NETWORK_SUPPORT = NetworkSupport(
    prepare_moves=prepare_moves,
    observe=observe,
    describe_move=describe_move,
    objective=Objective(point=0.05, prior_unit=1.0),
    slowness=15,
    expert=SearchConfig(
        simulations=3,
        max_candidates=3,
        window=2.5,
        turns=1,
        prior_variance=1.0,
        prior_gap_penalty=0.04,
    ),
    search=SearchConfig(
        simulations=200,
        max_candidates=5,
        window=6.0,
        turns=8,
        prior_slope=0.01,
        prior_variance=0.002,
        noise_variance=0.02,
        prune_z=2.5,
        tolerance=0.003,
    ),
)
