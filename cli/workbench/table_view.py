"""Draws a position as one piece of HTML, in which opening a card or a group of moves needs no word with the server."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from evenkeel.reports.core.style import Box, Chart
from evenkeel.reports.core.writing import load_template
from evenkeel.reports.run.position import Choice, PositionView

from .frame import ASSETS
from .opinions import Opinion
from .widgets import image_source

MOST_LISTED = 8
"""A longer list of moves is split into groups."""
LONGEST_RUN = 14
LOG_LINES, KEPT_PICTURES = 400, 8


@dataclass(frozen=True)
class Group:
    title: str
    count: int
    parts: Sequence["Group | Choice"]


def _runs(parts: Sequence[Group | Choice]) -> Sequence[Group | Choice]:
    """Cut a long list that has no groups of its own into runs."""
    if len(parts) <= LONGEST_RUN:
        return parts

    def run(some: Sequence[Group | Choice]) -> Group:
        first, last = (one.title if isinstance(one, Group) else one.text for one in (some[0], some[-1]))
        return Group(f"{first} … {last}", sum(one.count if isinstance(one, Group) else 1 for one in some), some)

    return _runs([run(parts[start : start + MOST_LISTED]) for start in range(0, len(parts), MOST_LISTED)])


def grouped(choices: Sequence[Choice], depth: int = 0) -> Sequence[Group | Choice]:
    if len(choices) <= MOST_LISTED:
        return choices
    groups, parts = defaultdict[str | int, list[Choice]](list), list[Group | Choice]()
    for choice in choices:
        groups[choice.groups[depth] if depth < len(choice.groups) else choice.index].append(choice)
    if len(groups) == 1:
        return grouped(choices, depth + 1)
    for title, own in groups.items():
        parts.append(own[0] if len(own) == 1 else Group(str(title), len(own), grouped(own, depth + 1)))
    return _runs(parts)


@cache
def _macros() -> object:
    return load_template(ASSETS, "table.html.jinja").make_module({"grouped": grouped})


def _rendered(macro: str, *arguments: object) -> str:
    return str(getattr(_macros(), macro)(*arguments))


@lru_cache(KEPT_PICTURES)
def _drawn(picture: Chart) -> tuple[str, dict[str, Box]]:
    svg, boxes = picture.with_spots()
    return image_source(svg), boxes


def table_html(view: PositionView, turn: int | None = None, hinted: int | None = None) -> str:
    """Moves can be made only if there is a `turn`, which tells this position from those that the page had before."""
    moves = defaultdict[Hashable, list[Choice]](list)
    for choice in view.choices if turn is not None else ():
        for key in choice.keys:
            moves[key].append(choice)
    layers = list(map(_drawn, view.pictures))
    marked = {key for choice in view.choices if choice.index == hinted for key in choice.keys}
    return _rendered(
        "table",
        view,
        [source for source, _ in layers],
        layers[0][1] if layers else {},
        dict(moves),
        turn,
        hinted,
        marked,
    )


def moves_html(view: PositionView, turn: int, hinted: int | None) -> str:
    return _rendered("moves", view.choices, turn, hinted)


def opinions_html(first: Sequence[Opinion], rest: Sequence[Opinion]) -> str:
    return _rendered("opinions", first, rest)


def log_html(entries: Sequence[Sequence[str]], new: int) -> str:
    """The entries from place `new` on stand out."""
    lines = [(line, place >= new) for place, entry in enumerate(entries) for line in entry if line.strip()]
    return _rendered("log", lines[-LOG_LINES:])
