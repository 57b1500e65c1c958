"""What the game offers the bots that look ahead. These numbers are data: a change needs no recompile."""

from pathlib import Path

from ...model.search_support import Effort, Evaluation, Foresight, read_coefficients
from .traits import Trait, clock, describe

_COEFFICIENTS = read_coefficients(Path(__file__).with_name("evaluation.toml"), Trait)
_PRIOR = {"merges_ties": True, "keeps_notes": True, "slope": 0.015, "doubt": 0.0015}

FORESIGHT = Foresight(
    clock=clock,
    describe=describe,
    traits=Trait,
    evaluation=Evaluation(coefficients=_COEFFICIENTS, point=0.1, lead=0.02),
    lookahead=Effort(
        **_PRIOR, simulations=12, breadth=3, window=4.0, horizon=2, noise=0.04, sureness=1.5, tolerance=0.005
    ),
    search=Effort(
        **_PRIOR,
        simulations=200,
        breadth=6,
        window=6.0,
        horizon=3,
        noise=0.05,
        sureness=3.0,
        tolerance=0.003,
        patience=12,
        exploration=0.2,
    ),
)
