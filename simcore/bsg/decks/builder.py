"""Builds a sensible, legal deck from a seed.

Each deck is built round one card, and seeds take the cards in turn, so a run of as many seeds as there are
cards uses them all. Only whole numbers and the kernel's streams decide, so a seed gives one deck everywhere.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import accumulate, combinations

from ...errors import InputError
from ...jit.streams import Stream, below, derive
from ..data.components import Card, Components, DeckTable
from .model import RESOURCES, make_deck, resources_paid
from .needs import Need, needs_of

MIN_CARDS = 20
"""A deck gets at least this many cards, however few the rules allow."""
# Shares of the deck, in sixtieths
WHOLE = 60
MIN_ICONS = 10
"""A deck gets at least this share of icons of each resource that it pays in."""
MIN_OF_UNIT_TYPE = 12
UNITS = range(36, 43)
MISSIONS = range(5, 10)

COPIES = (2, 2, 3, 3, 4)
WEIGHT_BY_COST = (4, 4, 6, 4, 3, 2, 1)
"""How likely a unit of each cost is to be drawn; the last also serves for dearer ones. It keeps the curve low."""
THEME_WEIGHT = 3
"""How much likelier a card is whose text or requirement builds on traits that the deck has."""
STREAM_KEY = 0xDEC


class _Builder:
    def __init__(
        self, components: Components, stream: Stream, resources: frozenset[str], stock: Mapping[str, int] | None = None
    ) -> None:
        self._components, self._stream, self._resources = components, stream, resources
        self._stock = dict.fromkeys(components.cards, components.general.max_copies) if stock is None else stock
        self._pool = {key: card for key, card in _payable(components, resources).items() if self._stock.get(key)}
        self._needs = {key: needs_of(card) for key, card in components.cards.items()}
        self._size = built_size(components)
        self._met: set[Need] = set()
        self._by_name = Counter[str]()
        self.cards = Counter[str]()

    def build(self, base: str, core: Mapping[str, int]) -> None:
        held = [key for key, copies in core.items() if self._add(key, copies)]
        self._support([*(need for key in held for need in self._needs[key]), *needs_of(self._components.bases[base])])
        for resource in sorted(self._resources):
            self._fill(MIN_ICONS, _has_icon(resource))
        self._fill(MIN_OF_UNIT_TYPE, lambda card: card.type == "personnel")
        self._fill(MIN_OF_UNIT_TYPE, lambda card: card.type == "ship")
        self._fill(self._any_of(UNITS), lambda card: card.is_unit)
        self._fill(self._any_of(MISSIONS), lambda card: card.type == "mission")
        self._fill(WHOLE, lambda card: card.type == "event")
        self._fill(WHOLE, lambda card: True)
        for key in sorted(self._components.cards, key=lambda key: (key not in self._pool, key)):
            self._add(key, self._size)  # adds nothing, unless a scenario left too few suitable cards
        if self.cards.total() < self._components.general.min_deck_size:
            raise InputError("There are too few cards to build a legal deck. Lower general.min_deck_size.")

    def _any_of(self, numbers: Sequence[int]) -> int:
        return numbers[below(self._stream, len(numbers))]

    def _room_for(self, key: str) -> int:
        held = self._by_name[self._components.cards[key].name]
        spare = self._stock.get(key, 0) - self.cards[key]
        return min(self._components.general.max_copies - held, spare, self._size - self.cards.total())

    def _add(self, key: str, copies: int) -> bool:
        if (copies := min(copies, self._room_for(key))) > 0:
            self.cards[key] += copies
            self._by_name[self._components.cards[key].name] += copies
        return copies > 0

    def _is_met(self, need: Need) -> bool:
        if need not in self._met and need.is_met(self._components, self.cards):
            self._met.add(need)
        return need in self._met

    def _weight(self, key: str) -> int:
        card = self._components.cards[key]
        weight = WEIGHT_BY_COST[min(card.cost.total, len(WEIGHT_BY_COST) - 1)] if card.is_unit else 1
        return weight * (THEME_WEIGHT if any(need.traits or need.title for need in self._needs[key]) else 1)

    def _usable(self, keys: list[str]) -> list[str]:
        needs = dict.fromkeys(need for key in keys for need in self._needs[key])
        met = {need for need in needs if self._is_met(need)}
        return [key for key in keys if met.issuperset(self._needs[key])]

    def _new(self, suits: Callable[[Card], bool]) -> list[str]:
        return [key for key, card in self._pool.items() if key not in self.cards and suits(card)]

    def _draw(self, keys: list[str]) -> str:
        totals = list(accumulate(map(self._weight, keys)))
        roll = below(self._stream, totals[-1])
        return next(key for key, total in zip(keys, totals, strict=True) if roll < total)

    def _support(self, needs: list[Need]) -> None:
        """Add cards until these needs are met, and with them the needs of the cards added."""
        for need in needs:
            while not self._is_met(need):
                new = self._new(need.is_filled_by)
                held = [key for key in self.cards if need.is_filled_by(self._components.cards[key])]
                keys = self._usable(new) or [key for key in held if self._room_for(key) > 0] or new
                if not keys or not self._add(key := self._draw(keys), self._any_of(COPIES)):
                    break
                needs += self._needs[key]

    def _fill(self, share: int, suits: Callable[[Card], bool]) -> None:
        """Add cards that the deck can already use, until those that suit make up this share of it."""
        held = sum(copies for key, copies in self.cards.items() if suits(self._components.cards[key]))
        goal = min(self._size, self.cards.total() + share * self._size // WHOLE - held)
        while self.cards.total() < goal:
            keys = self._usable(self._new(suits))
            if not keys or not self._add(self._draw(keys), min(self._any_of(COPIES), goal - self.cards.total())):
                break


def built_size(components: Components) -> int:
    return max(components.general.min_deck_size, MIN_CARDS)


def _has_icon(resource: str) -> Callable[[Card], bool]:
    return lambda card: card.resource == resource


def _payable(components: Components, resources: frozenset[str]) -> dict[str, Card]:
    return {key: card for key, card in sorted(components.cards.items()) if resources_paid(card) <= resources}


def _base_choices(components: Components, centrepiece: Card) -> list[tuple[str, frozenset[str]]]:
    """Each base with each choice of one or two resources that can pay for the card and for what both need."""
    found = []
    for resources in (frozenset(chosen) for count in (1, 2) for chosen in combinations(RESOURCES, count)):
        if not resources_paid(centrepiece) <= resources:
            continue
        pool = dict.fromkeys(_payable(components, resources), components.general.max_copies)
        if all(need.is_met(components, pool) for need in needs_of(centrepiece)):
            found += [
                (key, resources)
                for key, base in sorted(components.bases.items())
                if base.resource in resources and all(need.is_met(components, pool) for need in needs_of(base))
            ]
    return found or [
        (key, resources_paid(centrepiece) | {base.resource}) for key, base in sorted(components.bases.items())
    ]


def _without_banned(components: Components) -> Components:
    tables = {table: getattr(components, table).items() for table in ("bases", "cards")}
    return components.model_copy(
        update={
            table: {key: face for key, face in faces if not components.is_banned(key)}
            for table, faces in tables.items()
        }
    )


def random_deck(components: Components, seed: int) -> DeckTable:
    """A legal deck of one or two resources, with the units that its missions and its cards' texts call for."""
    components = _without_banned(components)
    if not components.cards or not components.bases:
        raise InputError("A deck cannot be built without cards and bases.")
    stream = Stream(key=derive(STREAM_KEY, seed))
    centrepiece = sorted(components.cards)[seed % len(components.cards)]
    choices = _base_choices(components, components.cards[centrepiece])
    base, resources = choices[below(stream, len(choices))]
    builder = _Builder(components, stream, resources)
    builder.build(base, {centrepiece: max(COPIES)})
    return make_deck(base, builder.cards)


def deck_around(
    components: Components,
    seed: int,
    base: str,
    core: Mapping[str, int],
    resources: Collection[str],
    stock: Mapping[str, int],
) -> DeckTable:
    """A legal deck that takes the cards of `core` in order while they fit, and then cards paid for in `resources`.

    `stock` has the most copies that it may hold of each card. It holds no other card.
    """
    builder = _Builder(components, Stream(key=derive(STREAM_KEY, seed)), frozenset(resources), stock)
    builder.build(base, {key: copies for key, copies in core.items() if key in stock})
    return make_deck(base, builder.cards)
