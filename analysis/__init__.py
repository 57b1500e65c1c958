"""Estimates with intervals, from result sets. The names below are the public ones."""

from .bench import bench
from .rates import win_rates

__all__ = ["bench", "win_rates"]
