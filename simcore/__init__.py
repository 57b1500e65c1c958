"""Plays studies and stores their games. The names below are the public ones.

from evenkeel.simcore import Study, run

results = run(Study("barrage", games=10_000), "results/first")
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import EvenkeelError, InputError

if TYPE_CHECKING:
    from .study.listing import rules
    from .study.replay import replay
    from .study.results import ResultSet
    from .study.runner import run
    from .study.study import Study

__all__ = ["EvenkeelError", "InputError", "ResultSet", "Study", "replay", "rules", "run"]

# Imported when first used, so that `evenkeel --help` does not wait for numpy and polars.
_MODULES = {"ResultSet": "results", "Study": "study", "replay": "replay", "rules": "listing", "run": "runner"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".study.{_MODULES[name]}", __name__), name)
