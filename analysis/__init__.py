"""Estimates with intervals from result sets, and experiments that play studies. The names below are the public ones."""

from typing import TYPE_CHECKING

from evenkeel.simcore.lazy import lazy_names

if TYPE_CHECKING:
    from .adjusted import adjusted_effects
    from .balancing.balance import balance
    from .balancing.handicaps import HandicapsAnswer, handicaps
    from .balancing.remedy import BalanceAnswer
    from .bots.claims import check_claim
    from .bots.ladder import Ladder, ladder
    from .bots.listing import list_bots
    from .bots.tuning import Tuning, tune
    from .experiments.compare import compare
    from .experiments.comparison import ComparisonAnswer
    from .experiments.playtests import PlaytestAnswer, compare_playtests
    from .experiments.sweep import SweepAnswer, sweep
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
            "BalanceAnswer": "balancing.remedy",
            "ComparisonAnswer": "experiments.comparison",
            "HandicapsAnswer": "balancing.handicaps",
            "Ladder": "bots.ladder",
            "PlaytestAnswer": "experiments.playtests",
            "SweepAnswer": "experiments.sweep",
            "Tuning": "bots.tuning",
            "across_bots": "robustness.panel",
            "adjusted_effects": "adjusted",
            "balance": "balancing.balance",
            "bot_verdicts": "robustness.verdicts",
            "check_claim": "bots.claims",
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
    "BalanceAnswer",
    "ComparisonAnswer",
    "HandicapsAnswer",
    "Ladder",
    "PlaytestAnswer",
    "SweepAnswer",
    "Tuning",
    "across_bots",
    "adjusted_effects",
    "balance",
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
