"""Holds what a form asks for, as the flags of a command, and finds the field that an error is about."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from evenkeel.analysis.experiments.arms import groupings_for
from evenkeel.analysis.experiments.ranges import values_in
from evenkeel.analysis.experiments.sweep import planned_points, point_entry
from evenkeel.analysis.experiments.whatif import require_change
from evenkeel.simcore import Study
from evenkeel.simcore.errors import EvenkeelError, InputError
from evenkeel.simcore.store.rows import RowMaker
from evenkeel.simcore.store.writer import as_stored
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve

T = TypeVar("T")
_SUSPECTS = ("games", "seed", "bots", "against", "decks", "setup", "players", "scenario", "baseline")


class Question(BaseModel):
    """Each field is as it was typed. An empty one leaves its flag out."""

    game: str = "barrage"
    kind: Literal["run", "whatif", "sweep"] = "whatif"
    players: str = ""
    setup: str = ""
    bots: list[str] = []
    decks: list[str] = []
    against: list[str] = []
    baseline: str = ""
    scenario: str = ""
    changes: dict[str, str] = {}
    vary: dict[str, str] = {}
    games: str = ""
    seed: str = ""
    by: list[str] = []
    allow_illegal: bool = False

    @property
    def varied(self) -> dict[str, str]:
        return self.vary if self.kind == "sweep" else {}

    def study(self) -> Study:
        names = ("players", "setup", "bots", "decks", "against", "baseline", "games", "seed", "allow_illegal")
        given: dict[str, Any] = {name: value for name in names if (value := getattr(self, name))}
        return Study(self.game, scenarios=[self.scenario] if self.scenario else [], set=self.changes, **given)

    def arguments(self) -> list[str]:
        flags = [
            *((name, getattr(self, name)) for name in ("players", "setup", "baseline", "scenario")),
            ("bots", ",".join(self.bots)),
            *(("deck", deck) for deck in self.decks),
            *(("against", deck) for deck in self.against),
            *(("set", f"{path}={value}") for path, value in self.changes.items()),
            *(("vary", f"{path}={values}") for path, values in self.varied.items()),
            ("by", ",".join(self.by)),
            *((name, getattr(self, name)) for name in ("games", "seed")),
        ]
        words = (word for name, value in flags if value for word in (f"--{name}", value))
        return [self.kind, self.game, *words, *["--allow-illegal"] * self.allow_illegal]

    def without_each(self) -> Iterator[tuple[str, "Question"]]:
        """Yield each field that is filled in, by its name or its path, with the question less that field."""
        for name, table in (("vary", self.varied), ("changes", self.changes)):
            for path in reversed(table):
                yield path, self.model_copy(update={name: {key: text for key, text in table.items() if key != path}})
        for name in _SUSPECTS:
            if getattr(self, name):
                yield name, self.model_copy(update={name: type(getattr(self, name))()})


class FieldError(EvenkeelError):
    def __init__(self, field: str, error: EvenkeelError) -> None:
        super().__init__(str(error))
        self.field = field


def answered(question: Question, work: Callable[[Question], T]) -> T:
    """Raises `FieldError` at the first field without which the work would not be refused in the same words."""
    try:
        return work(question)
    except EvenkeelError as error:
        for field, other in question.without_each():
            try:
                work(other)
            except EvenkeelError as again:
                if str(again) == str(error):
                    continue
            raise FieldError(field, error) from None
        raise FieldError("", error) from None


def resolved(question: Question) -> ResolvedStudy:
    """Make the checks that are quick enough to follow typing. Of a sweep, they take the ends of each range."""
    study, ranges = resolve(question.study()), {path: values_in(text, path) for path, text in question.varied.items()}
    for path, values in ranges.items():
        for end in (values[0], values[-1]):
            point_entry(question.study(), {path: end})
    return study


def ready(question: Question) -> ResolvedStudy:
    study = answered(question, resolved)
    try:
        if question.kind == "whatif":
            require_change(question.study())
        if question.kind == "sweep":
            planned_points(question.study(), question.varied)
    except EvenkeelError as error:
        advice = " Choose a number below, or ask for a study." * (not question.changes and not question.varied)
        raise FieldError("changes", InputError(f"{error}{advice}")) from None
    try:
        if question.by:
            tables = RowMaker(study).tables(0, study.engine(0).set_ups(0, 1)).values()
            groupings_for(
                study.seated_game(),
                {name: kind for one in tables for name, kind in as_stored(one).schema.items()},
                question.by,
            )
    except InputError as error:
        raise FieldError("by", error) from None
    return study
