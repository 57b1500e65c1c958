from .errors import EvenkeelError, InputError
from .runner.replay import replay
from .runner.run import extend, run
from .runner.schedulers import open_crew
from .store.results import ResultSet
from .study.listing import rule_words, rules
from .study.study import Study

__all__ = [
    "EvenkeelError",
    "InputError",
    "ResultSet",
    "Study",
    "extend",
    "open_crew",
    "replay",
    "rule_words",
    "rules",
    "run",
]
