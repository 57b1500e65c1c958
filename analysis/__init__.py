"""Estimates with intervals from result sets, and experiments that play studies. The names below are the public ones."""

from typing import TYPE_CHECKING

from evenkeel.simcore.lazy import lazy_names

from .bench import bench

if TYPE_CHECKING:
    from .adjusted import adjusted_effects
    from .balancing.balance import balance
    from .balancing.handicaps import handicaps
    from .bots.ladder import check_claim, ladder
    from .bots.listing import list_bots
    from .bots.tuning import tune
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
            "balance": "balancing.balance",
            "bot_verdicts": "robustness.verdicts",
            "check_claim": "bots.ladder",
            "closeness": "race",
            "compare": "experiments.compare",
            "compare_playtests": "experiments.playtests",
            "handicaps": "balancing.handicaps",
            "head_to_head": "meetings",
            "ladder": "bots.ladder",
            "list_bots": "bots.listing",
            "means": "measured",
            "move_rates": "moves",
            "ranked_findings": "ranking",
            "result_sources": "sources",
            "run_until": "experiments.until",
            "sweep": "experiments.sweep",
            "tune": "bots.tuning",
            "whatif": "experiments.whatif",
            "win_rates": "rates",
        },
    )

__all__ = [
    "across_bots",
    "adjusted_effects",
    "balance",
    "bench",
    "bot_verdicts",
    "check_claim",
    "closeness",
    "compare",
    "compare_playtests",
    "handicaps",
    "head_to_head",
    "ladder",
    "list_bots",
    "means",
    "move_rates",
    "ranked_findings",
    "result_sources",
    "run_until",
    "sweep",
    "tune",
    "whatif",
    "win_rates",
]
