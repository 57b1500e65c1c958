from .balancing.balance import balance
from .balancing.handicaps import HandicapsAnswer, handicaps
from .balancing.result import BalanceAnswer
from .bots.claims import check_claim
from .bots.ladder import Ladder, ladder
from .bots.listing import list_bots
from .bots.tuning import Tuning, tune
from .experiments.compare import compare
from .experiments.comparison import ComparisonAnswer
from .experiments.component_values import component_values
from .experiments.difficulty import DifficultyAnswer, difficulty
from .experiments.openings import OpeningsAnswer, openings
from .experiments.playtest_writing import log_playtest
from .experiments.playtests import PlaytestAnswer, compare_playtests
from .experiments.strategies import StrategyAnswer, strategies
from .experiments.sweep import SweepAnswer, sweep
from .experiments.until import run_until
from .experiments.whatif import whatif
from .learning.exploit import ExploitAnswer, exploit
from .learning.training import Training, train
from .robustness.expert import check_with_expert
from .robustness.panel import across_bots
from .robustness.verdicts import bot_verdicts
from .tables.adjusted import adjusted_effects
from .tables.closeness import closeness
from .tables.head_to_head import head_to_head
from .tables.means import means
from .tables.moves import move_rates, win_chances
from .tables.ranking import ranked_findings
from .tables.rates import win_rates
from .tables.variance_shares import result_sources

__all__ = [
    "BalanceAnswer",
    "ComparisonAnswer",
    "DifficultyAnswer",
    "ExploitAnswer",
    "HandicapsAnswer",
    "Ladder",
    "OpeningsAnswer",
    "PlaytestAnswer",
    "StrategyAnswer",
    "SweepAnswer",
    "Training",
    "Tuning",
    "across_bots",
    "adjusted_effects",
    "balance",
    "bot_verdicts",
    "check_claim",
    "check_with_expert",
    "closeness",
    "compare",
    "compare_playtests",
    "component_values",
    "difficulty",
    "exploit",
    "handicaps",
    "head_to_head",
    "ladder",
    "list_bots",
    "log_playtest",
    "means",
    "move_rates",
    "openings",
    "ranked_findings",
    "result_sources",
    "run_until",
    "strategies",
    "sweep",
    "train",
    "tune",
    "whatif",
    "win_chances",
    "win_rates",
]
