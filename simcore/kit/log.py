"""Tells a kit game in sentences: each move, and then what it changed in the state."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..files.notices import joined
from ..game.narrator import Narrator
from ..game.parameters import Part
from ..jit.primitives import has
from ..jit.records import Number, Record, pack, unpack
from ..jit.streams import Stream, derive
from ..model.forward_model import ForwardModel, Moves, Outcome, share_of
from .design import Design, names_of
from .faults import blaming
from .fields import SEATS, Field, SeenBy
from .moves import TARGET, kind_of, target_of

Spot = tuple[int, tuple[int, ...]]
"""It is a field's number, and a place in that field."""
Values = dict[Spot, Any]
INDENT, WIDTH = " " * 6, 110
GUESSES = 32
UNSEEN = -2
"""This stands in a pile for each card that the viewer cannot see."""


def listed(names: Iterable[str]) -> str:
    return joined(name if copies == 1 else f"{copies} × {name}" for name, copies in Counter(names).items())


def name_in(keys: Any, components: Part, number: int) -> str:
    names = names_of(keys, components)
    if number == UNSEEN:
        return "a hidden card"
    return names[number] if 0 <= number < len(names) else "nobody" if keys is SEATS else "none"


def move_words(design: Design, components: Part, rules: Any, state: Any, move: int) -> str:
    if design.move_text:
        with blaming():
            return str(design.move_text(state, rules, move))
    if kind_of(move) >= len(design.kinds.each):
        return f"move {move}"
    kind, target = design.kinds.each[kind_of(move)], target_of(move)
    return kind.words.replace(TARGET, name_in(kind.keys, components, target) if kind.keys else str(target))


class Teller:
    def __init__(self, design: Design, components: Part, players: int) -> None:
        self._fields, self._components, self._players = design.fields, components, players
        self._redeal: Any = design.functions.get("redeal")

    def values(self, state: Any) -> Values:
        values = {}
        for number, field in enumerate(self._fields):
            for place in field.places(self._players):
                value = field.value(state, place)
                values[number, place] = value.cards[: value.size] if field.is_pile else value
        return values

    def hidden(self, state: Any, viewer: int | None) -> set[Spot]:
        """Return what a seat cannot see: what the marks hide, and whatever the game's own `redeal` draws anew."""
        if viewer is None:
            return set()
        values = self.values(state)
        hidden = {spot for spot in values if not has(self._fields[spot[0]].viewers(spot[1]), viewer)}
        for key in range(GUESSES if self._redeal else 0):
            self._redeal(guess := unpack(type(state), pack(state)[0]), viewer, Stream(key=derive(0, key)))
            hidden |= {spot for spot, value in self.values(guess).items() if value != values[spot]}
        return hidden

    def seen(self, values: Values, hidden: set[Spot]) -> Values:
        """Leave out the hidden numbers. Of a hidden pile, only the size is left."""
        return {
            spot: [UNSEEN] * len(value) if spot in hidden else value
            for spot, value in values.items()
            if spot not in hidden or self._fields[spot[0]].is_pile
        }

    def item(self, field: Field, place: Sequence[int]) -> str:
        """Name a place in a field's arrays, but for its owner."""
        indices = [
            (axis.keys, at)
            for depth, (axis, at) in enumerate(zip(field.axes, place, strict=True))
            if depth != field.owner_axis
        ]
        return ", ".join(name_in(keys, self._components, at) if keys else f"place {at}" for keys, at in indices)

    def _subject(self, field: Field, place: Sequence[int]) -> str:
        owner, item = field.owner(place), self.item(field, place)
        whose = "the" if owner is None else f"Seat {owner + 1}'s"
        return f"{whose} {field.path[-1].replace('_', ' ')}{f' for {item}' if item else ''}"

    def _own_words(self, field: Field, place: Sequence[int], text: object, change: float) -> str:
        seat = f"Seat {(field.owner(place) or 0) + 1}"
        return (field.says or "").format(text, seat=seat, item=self.item(field, place), change=change)

    def _of_number(self, field: Field, place: Sequence[int], old: Any, new: Any) -> str:
        """`old` is None at set-up."""
        assert isinstance(field.layout, Number)
        text = name_in(field.keys, self._components, new) if field.keys else f"{new:g}" if type(new) is float else new
        subject, word = self._subject(field, place), field.path[-1]
        if field.says is not None:
            return self._own_words(field, place, text, abs(new - (old or 0)))
        is_plural = word.endswith("s") and not word.endswith(("ss", "us"))
        if field.layout.kind is bool:
            return f"{subject} mark is now {'on' if new else 'off'}."
        if field.keys or old is None:
            return f"{subject} {'are' if is_plural else 'is'} {'' if old is None else 'now '}{text}."
        return f"{subject} {'rise' if new > old else 'fall'}{'' if is_plural else 's'} by {abs(new - old):g} to {text}."

    def _of_piles(self, changed: Sequence[tuple[Field, Sequence[int], list[int], list[int]]]) -> Iterator[str]:
        """A card is told where it arrives. One that leaves a pile is told only if it arrives nowhere."""
        arrived = Counter[tuple[Any, int]]()
        for field, place, old, new in changed:
            gained = Counter(new) - Counter(old)
            names = {card: name_in(field.keys, self._components, card) for card in new}
            arrived.update((field.keys, card) for card in gained.elements())
            if gained and field.says is not None:
                yield self._own_words(field, place, listed(names[card] for card in gained.elements()), gained.total())
            elif gained and (field.seen_by is SeenBy.NOBODY or UNSEEN in gained):
                yield f"{self._subject(field, place)} now has {len(new)} face down."
            elif gained and field.seen_by is not SeenBy.ALL:
                yield f"{self._subject(field, place)} now holds {listed(names[card] for card in sorted(new))}."
            elif gained:
                cards = listed(names[card] for card in gained.elements())
                yield f"{cards} {'goes' if gained.total() == 1 else 'go'} to {self._subject(field, place)}."
        for field, place, old, new in changed:
            lost = Counter((field.keys, card) for card in (Counter(old) - Counter(new)).elements())
            gone, arrived = lost - arrived, arrived - lost
            if gone and field.says != "" and UNSEEN not in old:
                cards = listed(name_in(keys, self._components, card) for keys, card in gone.elements())
                yield f"{cards} {'leaves' if gone.total() == 1 else 'leave'} {self._subject(field, place)}."

    def sentences(self, before: Values, after: Values, mover: int, *, is_set_up: bool = False) -> Iterator[str]:
        """A shared field that only comes to name the next mover goes untold, as the next line shows that."""
        piles, told = [], []
        for (number, place), new in after.items():
            field, old = self._fields[number], before[number, place]
            if field.is_pile:
                piles.append((field, place, old, new))
            elif field.keys is SEATS and field.owner_axis is None and new == mover and not field.says:
                continue
            elif new != old or (is_set_up and field.keys):
                told.append(self._of_number(field, place, None if is_set_up else old, new))
        return (sentence[0].upper() + sentence[1:] for sentence in (*self._of_piles(piles), *told) if sentence)


def _result(design: Design, world: Any, outcome: Outcome, is_over: bool) -> Iterator[str]:
    yield "Result" if is_over else "Stopped before the end"
    if design.is_cooperative and is_over:
        yield f"The game is {'won' if outcome.ranks[0] == 1 else 'lost'}."
    for seat in range(world.players):
        team = f", in team {world.teams[seat] + 1}," if design.teams > 1 else ""
        share = share_of(outcome, seat) if is_over and not design.is_cooperative else 0
        ending = "" if not share else ", and wins" if share == 1 else ", and ties for the win"
        yield f"Seat {seat + 1}{team} scores {outcome.scores[seat]}{ending}."


class KitNarrator(Narrator):
    def __init__(
        self, design: Design, model: ForwardModel, components: Part, rules: Record, world: Any, viewer: int | None
    ) -> None:
        self._design, self._model, self._components, self._rules = design, model, components, rules
        self._world, self._viewer, self._teller = world, viewer, Teller(design, components, world.players)

    def _hidden(self) -> set[Spot]:
        return self._teller.hidden(self._world.state, self._viewer)

    def _sentences(self, before: Values, hidden: set[Spot], mover: int, *, is_set_up: bool = False) -> list[str]:
        old, new = (self._teller.seen(one, hidden) for one in (before, self._teller.values(self._world.state)))
        return list(self._teller.sentences(old, new, mover, is_set_up=is_set_up))

    def set_up(self) -> Iterator[str]:
        self._model.advance(self._world, self._rules, moves := Moves())
        yield from self._sentences(
            self._teller.values(type(self._world.state)()), self._hidden(), moves.seat, is_set_up=True
        )
        yield from (f"Seat {moves.seat + 1} starts.", "", "Moves")

    def until_choice(self, moves: Moves) -> Iterator[str]:
        """What `advance` changes is told with the move before it."""
        self._model.advance(self._world, self._rules, moves)
        return iter(())

    def _is_secret(self, move: int, before: Values, out_of_sight: set[Spot]) -> bool:
        """A game does not say which moves are hidden, so any is that could have put its target out of sight."""
        fields, kinds, after = self._design.fields, self._design.kinds.each, self._teller.values(self._world.state)
        changed = [spot for spot in after if after[spot] != before[spot]]
        hidden = [spot for spot in changed if spot in out_of_sight]
        if any(not fields[number].is_pile for number, _ in hidden):
            return True

        def moved(spots: Iterable[Spot], old: Values, new: Values) -> set[tuple[Any, int]]:
            piles = (spot for spot in spots if fields[spot[0]].is_pile)
            return {
                (fields[spot[0]].keys, card) for spot in piles for card in Counter[int](new[spot]) - Counter(old[spot])
            }

        shown = set(changed) - set(hidden)
        unseen = moved(hidden, before, after) | moved(hidden, after, before)
        unseen -= moved(shown, before, after) | moved(shown, after, before)
        if kind_of(move) < len(kinds) and not self._design.move_text:
            return (kinds[kind_of(move)].keys, target_of(move)) in unseen
        return bool(unseen & moved((spot for spot in hidden if fields[spot[0]].owner_axis is not None), after, before))

    def move(self, number: int, move: int, moves: Moves) -> Iterator[str]:
        design, world, seat, before = self._design, self._world, moves.seat, self._teller.values(self._world.state)
        words, is_together = move_words(design, self._components, self._rules, world.state, move), world.is_together
        has_words, hidden = bool(design.kinds.each) and not design.move_text, self._hidden()
        self._model.apply(world, self._rules, move)
        self._model.advance(world, self._rules, moves)
        hidden |= self._hidden()
        if self._viewer not in (None, seat) and is_together:
            words, has_words = "chooses", True
        elif self._viewer not in (None, seat) and self._is_secret(move, before, hidden):
            words = (
                design.kinds.each[kind_of(move)].words.replace(TARGET, "something hidden") if has_words else "hidden"
            )
        yield f"{number:4}. Seat {seat + 1}{' ' if has_words else ': '}{words}{', in secret' if is_together else ''}."
        if sentences := self._sentences(before, hidden, moves.seat):
            yield from textwrap.wrap(" ".join(sentences), WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)

    def result(self, moves: Moves) -> Iterator[str]:
        self._model.conclude(self._world, self._rules, outcome := Outcome())
        yield ""
        yield from _result(self._design, self._world, outcome, moves.count == 0)
