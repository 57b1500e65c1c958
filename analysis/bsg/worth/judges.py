"""Gives a command its trials, with the study's bots or the bot of the second opinion, and adds up what they played."""

from collections.abc import Callable
from dataclasses import replace

from evenkeel.simcore.study.study import Study

from ...experiments.second_opinion import slowness
from ...session.session import Session, seed_for
from .deck_trials import DeckTrials
from .setting import Setting

FRESH = "fresh"
"""The deals of this purpose confirm an answer, and no search may see them."""
LOOKAHEAD_COST = 100
"""A game of lookahead takes about as long as this many of the heuristic bot."""


def second_judge(
    setting: Setting, study: Study, check_with: str | None, make: Callable[[Study], Setting] = Setting.of
) -> Setting | None:
    """Return the setting with that bot at every seat, unless it is the setting's own."""
    second = make(replace(study, bots=check_with, pilots={})) if check_with else None
    return None if second and second.study.bot_weights == setting.study.bot_weights else second


class Judges:
    """A game of the `setting`'s own bots counts as one of the budget."""

    def __init__(self, session: Session, setting: Setting) -> None:
        self._session, self._setting, self._trials = session, setting, list[DeckTrials]()

    def trials(self, judge: Setting, purpose: str = "") -> DeckTrials:
        """Each purpose has a seed of its own."""
        cost = max(1, slowness(judge.study, LOOKAHEAD_COST) // slowness(self._setting.study, LOOKAHEAD_COST))
        study = judge.study.model_copy(update={"seed": seed_for(judge.study.seed, purpose)} if purpose else {})
        self._trials.append(DeckTrials(self._session, study, judge.components, cost))
        return self._trials[-1]

    @property
    def games(self) -> int:
        return sum(trials.games for trials in self._trials)

    @property
    def warnings(self) -> list[str]:
        return [warning for trials in self._trials for warning in trials.warnings]
