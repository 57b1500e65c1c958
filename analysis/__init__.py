"""Estimates with intervals from result sets, and experiments that play studies. The names below are the public ones."""

from typing import TYPE_CHECKING

from evenkeel.simcore.lazy import lazy_names

from .bench import bench

if TYPE_CHECKING:
    from .adjusted import adjusted_effects
    from .experiments.compare import compare
    from .experiments.playtests import compare_playtests
    from .experiments.sweep import sweep
    from .experiments.until import run_until
    from .experiments.whatif import whatif
    from .measured import means
    from .meetings import head_to_head
    from .moves import move_rates
    from .race import closeness
    from .ranking import ranked_findings
    from .rates import win_rates
    from .robustness.panel import across_bots
    from .robustness.verdicts import bot_verdicts
    from .sources import result_sources
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "across_bots": "robustness.panel",
            "adjusted_effects": "adjusted",
            "bot_verdicts": "robustness.verdicts",
            "closeness": "race",
            "compare": "experiments.compare",
            "compare_playtests": "experiments.playtests",
            "head_to_head": "meetings",
            "means": "measured",
            "move_rates": "moves",
            "ranked_findings": "ranking",
            "result_sources": "sources",
            "run_until": "experiments.until",
            "sweep": "experiments.sweep",
            "whatif": "experiments.whatif",
            "win_rates": "rates",
        },
    )

__all__ = [
    "across_bots",
    "adjusted_effects",
    "bench",
    "bot_verdicts",
    "closeness",
    "compare",
    "compare_playtests",
    "head_to_head",
    "means",
    "move_rates",
    "ranked_findings",
    "result_sources",
    "run_until",
    "sweep",
    "whatif",
    "win_rates",
]
