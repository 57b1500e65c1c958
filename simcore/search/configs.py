"""A game's own settings for `lookahead` and `search:N` are scaled here, or made up if it has none."""

from math import sqrt

from ..jit.primitives import copy_into
from ..model.forward_model import MAX_MOVES, ForwardModel
from ..model.search_support import MIN_CANDIDATES, SearchConfig

DEFAULT_LOOKAHEAD = 64
"""`lookahead` plays this many simulations in a game that has no `SearchSupport`."""
PRIOR_SLOPE, PRIOR_VARIANCE, WIN_VARIANCE = 0.03, 0.0003, 0.25
"""These suit a prior that nobody has calibrated. With less trust in it, luck would overrule a good one."""
FLAT_VARIANCE, EXPLORATION = 1.0, 1.5
"""These suit a game with no prior, in which the simulations alone decide."""


def _default_config(model: ForwardModel, simulations: int, expand_after_visits: int) -> SearchConfig:
    """Try every move, and play it out. A tree is grown only without a prior, whose play its exploring would spoil."""
    candidates = min(MAX_MOVES, max(MIN_CANDIDATES, simulations // 2))
    config = SearchConfig(simulations=simulations, max_candidates=candidates, window=float("inf"))
    if model.score_moves:
        config.prior_slope, config.prior_variance, config.noise_variance = PRIOR_SLOPE, PRIOR_VARIANCE, WIN_VARIANCE
    else:
        config.prior_variance, config.exploration = FLAT_VARIANCE, EXPLORATION
        config.expand_after_visits = expand_after_visits
    return config


def lookahead_config(model: ForwardModel) -> SearchConfig:
    if model.search_support is None:
        return _default_config(model, DEFAULT_LOOKAHEAD, expand_after_visits=0)
    return model.search_support.lookahead


def search_config(model: ForwardModel, simulations: int, has_network: bool = False) -> SearchConfig:
    """More simulations go to more moves, and to smaller differences between them."""
    support = model.network_support if has_network else model.search_support
    if support is None:
        return _default_config(model, simulations, expand_after_visits=1)
    usual, config = support.search, SearchConfig()
    copy_into(config, usual)
    scale = sqrt(simulations / usual.simulations)
    config.simulations, config.tolerance = simulations, usual.tolerance / scale
    config.max_candidates = max(MIN_CANDIDATES, round(usual.max_candidates * sqrt(scale)))
    config.window = usual.window * sqrt(sqrt(scale))
    return config
