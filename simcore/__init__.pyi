from .errors import EvenkeelError, InputError
from .runner.match import Match
from .runner.matches import open_match, start_match
from .runner.replay import replay
from .runner.run import extend, run
from .runner.schedulers import open_crew
from .store.results import ResultSet
from .study.listing import rule_words, rules
from .study.study import Study

__all__ = [
    "EvenkeelError",
    "InputError",
    "Match",
    "ResultSet",
    "Study",
    "extend",
    "open_crew",
    "open_match",
    "replay",
    "rule_words",
    "rules",
    "run",
    "start_match",
]
