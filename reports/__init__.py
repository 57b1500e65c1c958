"""Charts and pages. The names below are the public ones."""

from .experiments.writing import write_experiment
from .page import write_report

__all__ = ["write_experiment", "write_report"]
