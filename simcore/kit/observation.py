"""Lays out a network's inputs by the state's annotations, and writes the kernel code that fills them in.

The seats come in turn from the one that looks. A number is one input, a named thing has one for each name, and a pile
has its size and a count for each card. docs/reference/methods.md has the reasons.
"""

from collections.abc import Sequence
from itertools import product
from math import prod

from ..jit.records import Number
from .fields import SEATS, Field, SeenBy, ids_of


class Observer:
    """`names` has each input's name, and `lines` the body of the function that `inputs.py` calls `describe`."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.names: list[str] = []
        self.lines: list[str] = []
        self._totals: dict[str, int] = {}

    def _seats(self) -> list[str]:
        return ["me", *(f"me+{step}" for step in range(1, self._most))]

    def _reserve(self, *parts: Sequence[str]) -> int:
        start = len(self.names)
        self.names += map(".".join, product(*parts))
        return start

    def _loops(self, field: Field, seen_by: SeenBy) -> tuple[list[list[str]], list[str], str]:
        """Open a loop for each axis. Return the names along each, the index into each, and the depth of the body."""
        names, place = [], []
        for depth, axis in enumerate(field.axes):
            first, stop, along = (
                0,
                str(axis.length),
                ids_of(axis.keys) if axis.keys else [*map(str, range(axis.length))],
            )
            if axis.keys is SEATS:
                is_owner = depth == field.owner_axis
                is_own = is_owner and seen_by is SeenBy.OWNER
                first, stop = int(is_owner and seen_by is SeenBy.OTHERS), "1" if is_own else "players"
                along = self._seats()[: 1 if is_own else None]
            self.lines.append(f"{'    ' * depth}for step{depth} in range({first}, {stop}):")
            names.append(along)
            place.append(f"(seat + step{depth}) % players" if axis.keys is SEATS else f"step{depth}")
        return names, place, "    " * len(names)

    def _block(self, record: str, field: Field, label: str, seen_by: SeenBy, items: Sequence[str], call: str) -> None:
        """Give each place of a field some inputs, or one if there are no `items`, and fill them in by a `call`."""
        names, place, indent = self._loops(field, seen_by)
        start, width = self._reserve([label], *names, *([items] if items else [])), max(1, len(items))
        strides = [width * prod(map(len, names[depth + 1 :])) for depth in range(len(names))]
        at = " + ".join([str(start), *(f"step{depth} * {stride}" for depth, stride in enumerate(strides))])
        self.lines.append(indent + call.format(at=at, value=field.source(record, place), width=width))

    def _total(self, name: str, *parts: Sequence[str]) -> int:
        if name not in self._totals:
            self._totals[name] = self._reserve([name], *parts)
        return self._totals[name]

    def _add_to_totals(self, field: Field) -> None:
        """Count all the cards that each seat is known to own, and all that the seat which looks cannot place."""
        table, ids, (_, place, indent) = field.keys.__name__, ids_of(field.keys), self._loops(field, SeenBy.ALL)
        pile = field.source("state", place)
        at = unseen = "" if field.seen_by is SeenBy.ALL else str(self._total(f"unseen {table}", ids))
        if field.owner_axis is not None:
            at = f"{self._total(f'owned {table}', self._seats(), ids)} + step{field.owner_axis} * {len(ids)}"
            at += f" if has({pile}.viewers, seat) or not {pile}.is_mixed else {unseen}" if unseen else ""
        self.lines.append(f"{indent}add_cards(seen, {at}, {pile})")

    def _add_pile(self, field: Field) -> None:
        ids, is_open_to_all = ids_of(field.keys), field.seen_by is SeenBy.ALL and field.owner_axis is None
        self._block("state", field, f"{field.name}.size", SeenBy.ALL, (), "add_number(seen, {at}, {value}.size)")
        if field.seen_by is not SeenBy.NOBODY:
            self._block("state", field, field.name, field.seen_by, ids, "add_cards(seen, {at}, {value})")
        if is_open_to_all:
            self._block(
                "state", field, f"{field.name}.top", SeenBy.ALL, ids, "add_one(seen, {at}, top({value}), {width})"
            )
        else:
            self._add_to_totals(field)

    def add(self, record: str, field: Field) -> None:
        label = field.name if record == "state" else f"{record}:{field.name}"
        if not isinstance(field.layout, Number):
            self._add_pile(field)
        elif field.seen_by is SeenBy.NOBODY:
            return
        elif field.keys is SEATS:
            call = "add_one(seen, {at}, ({value} - seat) % players if {value} >= 0 else NONE, {width})"
            self._block(record, field, label, field.seen_by, self._seats(), call)
        elif field.keys:
            self._block(
                record, field, label, field.seen_by, ids_of(field.keys), "add_one(seen, {at}, {value}, {width})"
            )
        else:
            self._block(record, field, label, field.seen_by, (), "add_number(seen, {at}, {value})")

    def add_table(self) -> None:
        """Add what every game has: the number of players, the seat's place among them, and their scores."""
        counts, seats = ids_of(SEATS)[: self._most], self._seats()
        scores = self._reserve(["table:score"], seats)
        self.lines += [
            f"add_one(seen, {self._reserve(['table:players'], counts)}, players - 1, {self._most})",
            f"add_one(seen, {self._reserve(['table:seat'], counts)}, seat, {self._most})",
            "for step in range(players):",
            f"    add_number(seen, {scores} + step, score(state, rules, (seat + step) % players))",
        ]
