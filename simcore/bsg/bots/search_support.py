"""These are the settings of the bots that look ahead. They are data, so a change needs no recompile."""

from pathlib import Path

from ...model.network_support import NetworkSupport, Objective
from ...model.search_support import Evaluation, SearchConfig, SearchSupport, read_coefficients
from .features import clock, extract_features
from .move_inputs import describe_move, prepare_moves
from .observation import observe
from .traits import Feature

_COEFFICIENTS = read_coefficients(Path(__file__).with_name("evaluation.toml"), Feature)
_PRIOR = {"merges_ties": True, "keeps_notes": True, "prior_slope": 0.015, "prior_variance": 0.0015}

SEARCH_SUPPORT = SearchSupport(
    clock=clock,
    extract_features=extract_features,
    features=Feature,
    evaluation=Evaluation(coefficients=_COEFFICIENTS, strength_per_point=0.1, lead_weight=0.02),
    lookahead=SearchConfig(
        **_PRIOR,
        simulations=12,
        max_candidates=3,
        window=4.0,
        horizon=2,
        noise_variance=0.04,
        prune_z=1.5,
        tolerance=0.005,
    ),
    search=SearchConfig(
        **_PRIOR,
        simulations=200,
        max_candidates=6,
        window=6.0,
        horizon=3,
        noise_variance=0.05,
        prune_z=3.0,
        tolerance=0.003,
        expand_after_visits=12,
        exploration=0.2,
    ),
)

NETWORK_SUPPORT = NetworkSupport(
    prepare_moves=prepare_moves,
    observe=observe,
    describe_move=describe_move,
    objective=Objective(win=2.0, prior_unit=0.5),
    slowness=4,
    expert=SearchConfig(),
    search=SearchConfig(
        simulations=200,
        max_candidates=5,
        window=6.0,
        turns=24,
        keeps_notes=True,
        prior_slope=0.01,
        prior_variance=0.002,
        noise_variance=0.02,
        prune_z=2.5,
        tolerance=0.003,
    ),
)
