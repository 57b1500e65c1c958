"""Turns a game's stored ids into the names that people know."""

from collections.abc import Iterable, Mapping
from typing import Any

from evenkeel.simcore.game.game import PLAYERS, SWAP, WITHOUT

from ..tables.group_sums import Grouping
from ..tables.names import name_of, names_in
from .arms import Arm
from .comparison import STAND_IN

_SPLIT = STAND_IN.format("", "")


def component_names(arms: Iterable[Arm]) -> dict[str, str]:
    """Map the id of each component to its name. A deck keeps the name that the user gave it."""
    return names_in(table for arm in arms for table in arm.scenario.components.values())


def _value_name(column: str, value: Any, names: Mapping[str, str]) -> str:
    words = column.replace("_", " ")
    if isinstance(value, bool):
        return words if value else f"not {words}"
    if column == PLAYERS:
        return name_of(column, value, {})
    if column in (WITHOUT, SWAP):
        return f"{column} {names.get(value, value)}"
    if not isinstance(value, str):
        return f"no {words}" if value is None else f"{words} {value}"
    sides = [side.split("+") for side in value.split(_SPLIT)]
    if not all(part in names for side in sides for part in side):
        return value
    return _SPLIT.join(" with ".join(names[part] for part in side) for side in sides)


def group_name(grouping: Grouping, row: Mapping[str, Any], names: Mapping[str, str]) -> str:
    """Return a name such as `Germany with Viktor Fiesler`, or `seat 2`."""
    words = [
        (" against " if column == "opponent" else " with ", _value_name(column, row[column], names))
        for column in grouping.columns
    ]
    return "".join(joint * bool(place) + name for place, (joint, name) in enumerate(words))
