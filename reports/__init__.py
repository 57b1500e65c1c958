"""Charts and pages. The names below are the public ones."""

from typing import TYPE_CHECKING

from evenkeel.simcore.lazy import lazy_names

if TYPE_CHECKING:
    from .balance.writing import write_balance, write_handicaps
    from .experiments.writing import write_experiment
    from .page import write_report
    from .replay import write_replay
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "write_balance": "balance.writing",
            "write_experiment": "experiments.writing",
            "write_handicaps": "balance.writing",
            "write_replay": "replay",
            "write_report": "page",
        },
    )

__all__ = ["write_balance", "write_experiment", "write_handicaps", "write_replay", "write_report"]
