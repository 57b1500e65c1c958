"""Shows one position of a match as a seat sees it, with each legal move tied to the things that it is about."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from evenkeel.simcore.files.toml import as_typed
from evenkeel.simcore.game.parameters import Part, parameters_of
from evenkeel.simcore.kit.design import names_of
from evenkeel.simcore.kit.fields import ids_of
from evenkeel.simcore.kit.game import KitGame
from evenkeel.simcore.kit.moves import kind_of, target_of
from evenkeel.simcore.kit.named_state import named_state
from evenkeel.simcore.runner.match import Match

from ..core.document import Table
from ..core.style import Chart

POSITIONS_GROUP = "evenkeel.position_views"
"""Each entry is a function from a `Match` and a viewer to its `PositionView`."""


@dataclass(frozen=True)
class Item:
    """This is a card, a tile, a space or a site. Its `key` is for `Choice.keys`, and is never shown."""

    key: Hashable
    title: str
    lines: Sequence[str] = ()
    is_spent: bool = False


@dataclass(frozen=True)
class Shelf:
    """A shelf holds items that the picture does not show."""

    title: str
    items: Sequence[Item]
    is_open: bool = True


@dataclass(frozen=True)
class Choice:
    index: int
    """This is its place in `Match.legal_moves`."""
    text: str
    groups: Sequence[str] = ()
    """A long list is split by the first of these, and a long part of it by the next."""
    keys: Sequence[Hashable] = ()
    detail: str = ""


@dataclass(frozen=True)
class PositionView:
    heading: str
    seats: Sequence[str]
    """These are their names."""
    prompt: str
    choices: Sequence[Choice]
    tables: Sequence[Table] = ()
    row_colours: Sequence[str] = ()
    """The rows of the first table are of seats with these colours."""
    pictures: Sequence[Chart] = ()
    """Each is laid over the one before. A ground that never changes is the same `Chart` each time, to be drawn once."""
    caption: str = ""
    spots: Mapping[str, Item] = field(default_factory=dict)
    """These are the items in the first picture, by the names that it marks them with."""
    shelves: Sequence[Shelf] = ()
    context: str = ""
    """This says what the prompt is about, such as the challenge under way."""


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_to_move(match: Match, viewer: int | None) -> bool:
    """Another seat's legal moves would give its hand away."""
    return not match.is_over and viewer in (None, match.decisions[-1].seat)


def _components(game: KitGame[Any], components: Part) -> Iterator[Shelf]:
    """Show each table of components with its numbers, but for those that are 0 or empty."""
    tables = [*game.design.tables, *(field.keys for field in game.design.fields if field.keys)]
    for keys in dict.fromkeys(tables):
        if isinstance(parts := getattr(components, keys.__name__, None), dict):
            items = []
            for number, (key, name) in enumerate(zip(ids_of(keys), names_of(keys, components), strict=True)):
                values = parameters_of(parts.get(key))
                lines = [
                    f"{one.path.replace('_', ' ')} {as_typed(one.value)}"
                    for one in values
                    if one.value and one.path != "name"
                ]
                items.append(Item((keys, number), sentence_case(name), lines))
            yield Shelf(sentence_case(keys.__name__.replace("_", " ")), items)


def _kit_view(match: Match, viewer: int | None) -> PositionView:
    game, seats = match.game, [f"Seat {seat + 1}" for seat in range(match.study.players)]
    assert isinstance(game, KitGame)
    shared, owned = named_state(game.design, match.components, match.state(), viewer)
    kinds, choices = game.design.kinds.each, []
    shelves = list(_components(game, match.components))
    items = {item.key: item for shelf in shelves for item in shelf.items}
    listed = zip(match.decisions[-1].legal, match.legal_moves, strict=True) if is_to_move(match, viewer) else ()
    for index, (move, text) in enumerate(listed):
        kind = kinds[kind_of(move)] if kind_of(move) < len(kinds) else None
        groups = [sentence_case(kind.name.replace("_", " "))] if kind else []
        item = items.get((kind.keys, target_of(move))) if kind else None
        choices.append(
            Choice(
                index, sentence_case(text), groups, [item.key] if item else [], ", ".join(item.lines if item else ())
            )
        )
    tables = [
        Table(title, headings, [[sentence_case(name), *values] for name, values in rows.items()], ())
        for title, headings, rows in (("The seats", ["", *seats], owned), ("The table", ["", "Value"], shared))
        if rows
    ]
    return PositionView(
        f"{game.title}, move {len(match.moves) + 1}",
        seats,
        "Choose a move." if choices else "",
        choices,
        tables,
        shelves=shelves,
    )


@cache
def _viewer_of(game: str) -> Callable[[Match, int | None], PositionView]:
    return next((entry.load() for entry in entry_points(group=POSITIONS_GROUP, name=game)), _kit_view)


def position_view(match: Match, seat: int | None = None) -> PositionView:
    """Show the present position as this seat, numbered from 1, sees it. By default every hand is face up."""
    return _viewer_of(match.game.name)(match, None if seat is None else seat - 1)
