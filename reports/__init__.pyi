from .balance.writing import write_balance, write_handicaps
from .experiments.writing import write_experiment
from .run.page import write_report
from .run.replay import write_replay

__all__ = ["write_balance", "write_experiment", "write_handicaps", "write_replay", "write_report"]
