"""Kernel code for all the piles of a state: labelling them, dealing the unseen cards anew, and taking some out."""

from collections.abc import Sequence
from math import prod
from typing import Any

from ..errors import EvenkeelError
from ..jit.primitives import bit, has, jit, members
from ..jit.records import Record
from ..jit.streams import Stream, below
from ..jit.templates import bind, written
from .fields import Field, SeenBy
from .piles import NONE, Pile, count, remove

MAX_HIDDEN_PILES = 62
NO_LABELS = ((0, 0, 0, 0),)


@jit
def label_piles(state: Any) -> None:
    for number in range(PILES):
        pile = pile_at(state, number)
        pile.table, pile.table_size, pile.owner, pile.viewers = LABELS[number]
        pile.links = pile.links | bit(number) if number < HIDDEN_PILES else 0


@jit
def _linked(state: Any, first: int) -> int:
    group, before = bit(first), 0
    while group != before:
        before = group
        for number in members(before):
            group |= pile_at(state, number).links
    return group


@jit
def _shuffle_together(state: Any, piles: int, chance: Stream) -> None:
    """Shuffle by Fisher and Yates's method, as if the piles lay on each other."""
    left = 0
    for number in members(piles):
        left += pile_at(state, number).size
    for number in members(piles):
        pile = pile_at(state, number)
        for place in range(pile.size):
            depth, left = place + below(chance, left), left - 1
            for later in members(piles >> number << number):
                other = pile_at(state, later)
                if depth < other.size:
                    pile.cards[place], other.cards[depth] = other.cards[depth], pile.cards[place]
                    break
                depth -= other.size


@jit
def redeal_piles(state: Any, seat: int, chance: Stream) -> None:
    label_piles(state)  # A pile that was assigned whole has the labels of the one that it came from.
    done = 0
    for first in range(HIDDEN_PILES):
        if not has(done, first):
            group, unseen = _linked(state, first), 0
            done |= group
            for number in members(group):
                unseen |= 0 if has(pile_at(state, number).viewers, seat) else bit(number)
            _shuffle_together(state, unseen, chance)


@jit
def replace_cards(state: Any, owner: int, table: int, card: int, other: int) -> None:
    """Turn each copy of a card into the other, or remove it for `NONE`, in the owner's piles, or in all for `NONE`."""
    for number in range(PILES):
        pile = pile_at(state, number)
        if pile.table == table and (owner == NONE or pile.owner == owner):
            for place in range(pile.size if other != NONE else 0):
                pile.cards[place] = other if pile.cards[place] == card else pile.cards[place]
            for _ in range(count(pile, card) if other == NONE else 0):
                remove(pile, card)


# `pile_functions` binds these to one game's. The hidden piles have the lowest numbers.
PILES = HIDDEN_PILES = 0
LABELS = NO_LABELS
pile_at: Any = None


def _finder(piles: Sequence[Field], most: int) -> list[str]:
    lines, first = [], 0
    for field in piles:
        lengths = field.lengths(most)
        place = [f"(number - {first}) // {prod(lengths[axis + 1 :])} % {size}" for axis, size in enumerate(lengths)]
        first += prod(lengths)
        found = f"return {field.source('state', place)}"
        lines += [found] if field is piles[-1] else [f"if number < {first}:", f"    {found}"]
    return lines


def pile_functions(state: type[Record], fields: Sequence[Field], tables: Sequence[Any], most: int) -> dict[str, Any]:
    """Return the kernel functions above for this state, or none if it has no pile. `tables` numbers the enums."""
    piles = sorted((field for field in fields if field.is_pile), key=lambda field: field.seen_by is SeenBy.ALL)
    if not piles:
        return {}
    places = [(field, place) for field in piles for place in field.places(most)]
    hidden = sum(field.seen_by is not SeenBy.ALL for field, _ in places)
    if hidden > MAX_HIDDEN_PILES:
        raise EvenkeelError(f"{state.__name__} has {hidden} hidden piles, and the limit is {MAX_HIDDEN_PILES}.")
    labels = tuple(
        (
            tables.index(one.keys),
            len(one.keys),
            NONE if one.owner_axis is None else place[one.owner_axis],
            one.viewers(place),
        )
        for one, place in places
    )
    bound = bind(globals(), {}, {"state": state})
    bound |= {"PILES": len(places), "HIDDEN_PILES": hidden, "LABELS": labels}
    bound["pile_at"] = written("pile_at", {"state": state, "number": int, "return": Pile}, _finder(piles, most), bound)
    return {name: bound[name] for name in ("label_piles", "redeal_piles", "replace_cards")}
