"""The effort of `lookahead` and `search:N` in a given game."""

from math import sqrt

from ..jit.primitives import copy_into
from ..model.forward_model import MAX_MOVES, ForwardModel
from ..model.search_support import SearchConfig

BLIND_LOOKAHEAD = 64
"""Its simulations in a game without foresight."""
PRIOR_SLOPE, PRIOR_DOUBT, WIN_NOISE = 0.03, 0.0003, 0.25
"""`SearchConfig`'s slope, doubt and noise for an uncalibrated prior. With less trust, luck overrules a good one."""


def _blind(model: ForwardModel, simulations: int, expand_after_visits: int) -> SearchConfig:
    """Every move is tried, and played out. A tree is grown only without a prior, whose play its trials would spoil."""
    config = SearchConfig(
        simulations=simulations, max_candidates=min(MAX_MOVES, max(2, simulations // 2)), window=float("inf")
    )
    if model.score_moves:
        config.prior_slope, config.prior_variance, config.noise_variance = PRIOR_SLOPE, PRIOR_DOUBT, WIN_NOISE
    else:
        config.prior_variance, config.expand_after_visits, config.exploration = 1.0, expand_after_visits, 1.5
    return config


def lookahead_config(model: ForwardModel) -> SearchConfig:
    return (
        model.search_support.lookahead
        if model.search_support
        else _blind(model, BLIND_LOOKAHEAD, expand_after_visits=0)
    )


def search_config(model: ForwardModel, simulations: int) -> SearchConfig:
    """More simulations go to more moves, and to smaller differences between them."""
    if model.search_support is None:
        return _blind(model, simulations, expand_after_visits=1)
    usual, config = model.search_support.search, SearchConfig()
    copy_into(config, usual)
    scale = sqrt(simulations / usual.simulations)
    config.simulations, config.tolerance = simulations, usual.tolerance / scale
    config.max_candidates = max(2, round(usual.max_candidates * sqrt(scale)))
    config.window = usual.window * sqrt(sqrt(scale))
    return config
