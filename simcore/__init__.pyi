from .errors import EvenkeelError, InputError
from .runner.replay import replay
from .runner.run import run
from .runner.schedulers import open_crew
from .store.results import ResultSet
from .study.listing import rules
from .study.study import Study

__all__ = ["EvenkeelError", "InputError", "ResultSet", "Study", "open_crew", "replay", "rules", "run"]
