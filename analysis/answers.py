"""What the experiments and searches return: a few promised attributes, in front of workings that may change."""

import inspect
from operator import attrgetter
from typing import Generic, TypeVar

W = TypeVar("W")


class Answer(Generic[W]):
    """Each attribute that a subclass annotates is a read-only view of the workings' attribute of that name."""

    def __init__(self, workings: W) -> None:
        self._workings = workings

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in inspect.get_annotations(cls):
            setattr(cls, name, property(attrgetter(f"_workings.{name}")))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {', '.join(inspect.get_annotations(type(self)))}>"


def workings_of(answer: Answer[W]) -> W:
    """Everything behind an answer, for its report and its command."""
    return answer._workings
