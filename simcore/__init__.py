"""Plays studies and stores their games. The names below are the public ones.

from evenkeel.simcore import Study, run

results = run(Study("barrage", games=10_000), out="results/first")
"""

from typing import TYPE_CHECKING

from .errors import EvenkeelError, InputError
from .lazy import lazy_names

if TYPE_CHECKING:
    from .study.listing import rules
    from .study.replay import replay
    from .study.results import ResultSet
    from .study.runner import run
    from .study.schedulers import open_crew
    from .study.study import Study
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "ResultSet": "study.results",
            "Study": "study.study",
            "open_crew": "study.schedulers",
            "replay": "study.replay",
            "rules": "study.listing",
            "run": "study.runner",
        },
    )

__all__ = ["EvenkeelError", "InputError", "ResultSet", "Study", "open_crew", "replay", "rules", "run"]
