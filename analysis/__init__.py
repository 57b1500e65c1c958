"""Estimates with intervals from result sets, and experiments that play studies. The names below are the public ones."""

from .bench import bench
from .experiments.compare import compare
from .experiments.playtests import compare_playtests
from .experiments.sweep import sweep
from .experiments.until import run_until
from .experiments.whatif import whatif
from .rates import win_rates

__all__ = ["bench", "compare", "compare_playtests", "run_until", "sweep", "whatif", "win_rates"]
