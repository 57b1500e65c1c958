"""Puts a kit game's state into words, field by field."""

from typing import Any

from ..game.parameters import Part
from .design import Design
from .fields import Field, SeenBy
from .log import Teller, listed, name_in

HIDDEN = "hidden"
Rows = dict[str, list[str]]


def _text(field: Field, components: Part, value: Any, is_seen: bool) -> str:
    if field.is_pile:
        if not is_seen or field.seen_by is SeenBy.NOBODY:
            return f"{len(value)} face down" if value else "empty"
        return listed(name_in(field.keys, components, card) for card in value) if value else "empty"
    if not is_seen:
        return HIDDEN
    if field.keys:
        return name_in(field.keys, components, value)
    return (
        ("yes" if value else "no")
        if isinstance(value, bool)
        else f"{value:g}"
        if isinstance(value, float)
        else str(value)
    )


def named_state(design: Design, components: Part, world: Any, viewer: int | None) -> tuple[Rows, Rows]:
    """Return the shared fields, each with one text, and the seats' fields, each with a text for every seat.

    An array is one text, which leaves out the places whose number is 0.
    """
    teller, parts = Teller(design, components, world.players), dict[tuple[int, int | None], list[str]]()
    hidden = teller.hidden(world.state, viewer)
    for (number, place), value in teller.values(world.state).items():
        field, is_seen = design.fields[number], (number, place) not in hidden
        texts, text = parts.setdefault((number, field.owner(place)), []), _text(field, components, value, is_seen)
        axes = [axis for depth, axis in enumerate(field.axes) if depth != field.owner_axis]
        if text == HIDDEN and not is_seen:
            texts[:] = texts if HIDDEN in texts else [*texts, HIDDEN]
        elif not axes:
            texts.append(text)
        elif value or field.keys:
            texts.append(f"{teller.item(field, place)}: {text}")
    shared, owned = Rows(), Rows()
    for (number, owner), texts in parts.items():
        name = " ".join(design.fields[number].path).replace("_", " ")
        (shared if owner is None else owned).setdefault(name, []).append(", ".join(texts) or "none")
    return shared, owned
