"""Defines the parameters that a search may move, and the size of a change to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.parameters import Part, differences
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

from ..experiments.ranges import Values, size_of, values_in

MAX_PARAMETERS = 60
MAX_VALUES = 201
PATH_SIZE = 0.1
"""Moving a parameter at all adds this to the size of a change, so that few changes beat many."""

Point = tuple[int, ...]


@dataclass(frozen=True)
class Parameter:
    path: str
    start: int
    values: tuple[int, ...]
    """They are sorted, and include `start`, as leaving a path alone is always allowed."""

    @classmethod
    def of(cls, path: str, start: int, values: Sequence[int]) -> "Parameter":
        return cls(path, start, tuple(sorted({start, *values})))

    @property
    def width(self) -> int:
        return self.values[-1] - self.values[0]

    def size(self, value: int) -> float:
        return 0.0 if value == self.start else PATH_SIZE + abs(value - self.start) / self.width

    def nearest(self, value: float) -> int:
        return min(self.values, key=lambda one: abs(one - value))


def start_of(tunables: Sequence[Parameter]) -> Point:
    return tuple(tunable.start for tunable in tunables)


def size_at(tunables: Sequence[Parameter], point: Point) -> float:
    return sum(tunable.size(value) for tunable, value in zip(tunables, point, strict=True))


def settings_at(tunables: Sequence[Parameter], point: Point) -> dict[str, int]:
    return {tunable.path: value for tunable, value in zip(tunables, point, strict=True) if value != tunable.start}


def with_settings(study: Study, settings: Mapping[str, Any]) -> Study:
    """The settings go last, so that no `*` of the study's own overrides them."""
    return replace(study, set={path: value for path, value in study.set.items() if path not in settings} | {**settings})


def _leaves(changed: Mapping[str, tuple[Any, Any]]) -> Iterator[tuple[str, Any, Any]]:
    """Yield each changed path with its two values. An item of a list has a path of its own."""
    for path, (old, new) in changed.items():
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            yield from ((f"{path}.{at}", a, b) for at, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b)
        else:
            yield path, old, new


def _whole_numbers(pattern: str, typed: Values) -> Sequence[int]:
    values = values_in(typed, f"`tune=` {pattern}")
    if size_of(values) > MAX_VALUES:
        raise InputError(
            f"`tune=` {pattern} has {size_of(values):,} values, and the limit is {MAX_VALUES}. "
            "Narrow the range, or give it a step, as in 0..20:5."
        )
    if not all(type(value) is int for value in values):
        raise InputError(f"`tune=` {pattern}: give whole numbers, as in -10..10. `evenkeel sweep` tries other values.")
    return values


def _starts(study: Study, before: Part, pattern: str, values: Sequence[int]) -> dict[str, int]:
    """Return the value at each path that a pattern means. The paths are found by trying both ends of the range."""
    starts: dict[str, int] = {}
    for value in (values[0], values[-1]):
        try:
            after = resolve(with_settings(study, {pattern: value})).components(0)
        except InputError as error:
            hint = " A range gives the values to try, not amounts to add." if " cannot be " in str(error) else ""
            raise InputError(f"`tune=` {pattern}={value}: {str(error).removeprefix('`set=`: ')}{hint}") from None
        starts |= {path: old or 0 for path, old, new in _leaves(differences(before, after)) if _are_numbers(old, new)}
    if not starts:
        raise InputError(f"`tune=` {pattern}: this is not a whole number. Try its values with `evenkeel sweep`.")
    return starts


def _are_numbers(old: Any, new: Any) -> bool:
    """A count that is absent is 0."""
    return all(value is None or type(value) is int for value in (old, new))


def tuned_parameters(study: Study, before: Part, tune: Mapping[str, Values]) -> list[Parameter]:
    """Return a parameter for each path that the patterns mean. `before` is the study's components."""
    if not tune:
        raise InputError(
            "Give `tune=` a path that may move and its values, such as officers.*.handicap.vp and -10..10."
        )
    tunables: dict[str, Parameter] = {}
    for pattern, typed in tune.items():
        values = _whole_numbers(pattern, typed)
        for path, start in _starts(study, before, pattern, values).items():
            if path in tunables:
                raise InputError(f"`tune=` gives {path} two ranges. Give it one.")
            tunables[path] = Parameter.of(path, start, values)
        if len(tunables) > MAX_PARAMETERS:
            raise InputError(f"`tune=` moves {len(tunables):,} paths, and the limit is {MAX_PARAMETERS}. Name fewer.")
    return list(tunables.values())
