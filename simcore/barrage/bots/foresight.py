"""What the game offers the bots that look ahead. These numbers are data: a change needs no recompile."""

from pathlib import Path

from ...model.search_support import Effort, Evaluation, Foresight, read_coefficients
from .traits import Trait, clock, describe

_COEFFICIENTS = read_coefficients(Path(__file__).with_name("evaluation.toml"), Trait)
_PRIOR = {"merges_ties": True, "slope": 0.02, "doubt": 0.003}

FORESIGHT = Foresight(
    clock=clock,
    describe=describe,
    traits=Trait,
    evaluation=Evaluation(coefficients=_COEFFICIENTS, point=0.15, lead=0.1),
    lookahead=Effort(
        **_PRIOR, simulations=16, breadth=4, window=4.0, horizon=1, noise=0.01, sureness=1.5, tolerance=0.005
    ),
    search=Effort(
        **_PRIOR,
        simulations=200,
        breadth=6,
        window=6.0,
        horizon=2,
        whim=2.0,
        noise=0.02,
        sureness=2.5,
        tolerance=0.003,
        patience=12,
        exploration=0.2,
    ),
)
