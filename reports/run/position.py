"""Shows one position of a match as a seat sees it, with each legal move tied to the things that it is about."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points

from evenkeel.simcore.kit.game import KitGame
from evenkeel.simcore.kit.moves import kind_of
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


def _kit_view(match: Match, viewer: int | None) -> PositionView:
    game, seats = match.game, [f"Seat {seat + 1}" for seat in range(match.study.players)]
    assert isinstance(game, KitGame)
    shared, owned = named_state(game.design, match.components, match.state(), viewer)
    kinds, choices = game.design.kinds.each, []
    listed = zip(match.decisions[-1].legal, match.legal_moves, strict=True) if is_to_move(match, viewer) else ()
    for index, (move, text) in enumerate(listed):
        groups = [sentence_case(kinds[kind_of(move)].name.replace("_", " "))] if kind_of(move) < len(kinds) else []
        choices.append(Choice(index, sentence_case(text), groups))
    tables = [
        Table(title, headings, [[sentence_case(name), *values] for name, values in rows.items()], ())
        for title, headings, rows in (("The seats", ["", *seats], owned), ("The table", ["", "Value"], shared))
        if rows
    ]
    return PositionView(game.title, seats, "Choose a move." if choices else "", choices, tables)


@cache
def _viewer_of(game: str) -> Callable[[Match, int | None], PositionView]:
    return next((entry.load() for entry in entry_points(group=POSITIONS_GROUP, name=game)), _kit_view)


def position_view(match: Match, seat: int | None = None) -> PositionView:
    """Show the present position as this seat, numbered from 1, sees it. By default every hand is face up."""
    return _viewer_of(match.game.name)(match, None if seat is None else seat - 1)
