"""Applies a scenario's changes to decks, and notes whose place in the shuffle each new copy takes."""

from collections import defaultdict
from collections.abc import Sequence

from ...errors import InputError, advice, quoted
from ...files.text import plain
from ...files.values import whole_number
from ...game.parameters import WILDCARD, Change
from ..data.components import BASE_KEY, Components, DeckTable
from ..decks.model import base_of, cards_of
from ..decks.names import Names
from ..limits import MAX_DECK_SIZE
from .blanks import blank_id, card_or_blank, with_blank
from .card_changes import by_id
from .paths import BASES, DECKS, MODELS, REPLACED_BY, REPLACES, face_and_field, find_face, is_deck_change, table_of


class _Deck:
    """A deck as it is being changed. A later change never moves a card that an earlier one placed."""

    def __init__(self, table: DeckTable) -> None:
        self.table = dict(table)
        self.swaps = defaultdict[str, list[str]](list)
        self._vacant: list[str] = []
        """The cards whose places are free."""
        self._unplaced: list[str] = []

    def set_copies(self, key: str, copies: int) -> None:
        held = int(self.table.get(key, 0))
        for _ in range(held - copies):
            if key in self._unplaced:
                self._unplaced.remove(key)
            else:
                self._vacant.append(self.swaps[key].pop() if self.swaps[key] else key)
        for _ in range(copies - held):
            if key in self._vacant:
                self._vacant.remove(key)
            else:
                self._unplaced.append(key)
        while self._vacant and self._unplaced:
            self.swaps[self._unplaced.pop(0)].append(self._vacant.pop(0))
        if copies or held:
            self.table[key] = copies

    def swap(self, old: str, new: str) -> None:
        """Replace every copy of a card, or the base, with another."""
        if base_of(self.table) == old:
            self.table[BASE_KEY] = new
        elif old != new and (copies := int(self.table.get(old, 0))):
            places = self.swaps.pop(old, [])
            self.swaps[new] += places + [old] * (copies - len(places) - self._unplaced.count(old))
            self._unplaced = [new if key == old else key for key in self._unplaced]
            self.table |= {old: 0, new: int(self.table.get(new, 0)) + copies}


def decks_meant(decks: Sequence[str], change: Change) -> tuple[list[str], str]:
    """The decks that a change names, if any, and the rest of its path. A deck's name may hold dots."""
    keys = table_of(change)[1].split(".")
    for end in range(len(keys), 0, -1):
        typed = ".".join(keys[:end]).strip()
        exact = [name for name in decks if typed in (plain(name), WILDCARD)]
        if found := exact or [name for name in decks if plain(name).casefold() == typed.casefold()][:1]:
            return found, ".".join(keys[end:]).strip(" \"'")
    return [], keys[0]


def _copies(change: Change) -> int | None:
    """The number of copies that a change sets, or None if its value names a card to swap in."""
    try:
        copies = whole_number(change.value)
    except ValueError:
        if isinstance(change.value, str) and any(map(str.isalpha, change.value)):
            return None
        copies = -1
    if not 0 <= copies <= MAX_DECK_SIZE:
        raise InputError(
            f"{change.origin}: {change.path} must be a number of copies from 0 to {MAX_DECK_SIZE}, "
            f"or the card to swap it for, not {quoted(change.value)}."
        )
    return copies


def _change_decks(decks: Sequence[_Deck], names: Sequence[Names], entry: str, change: Change) -> None:
    value = str(change.value).strip()
    if not entry:
        raise InputError(f"{change.origin}: {change.path} is a whole deck. Write {change.path}.CARD = COPIES.")
    if entry.casefold() == BASE_KEY:
        for deck in decks:
            deck.table[BASE_KEY] = find_face(names, BASES, value, change.origin)
        return
    named = [] if entry == WILDCARD else [card_or_blank(names, entry, change.origin)]
    copies = _copies(change)
    if copies is None and named and not any(deck.table.get(named[0]) for deck in decks):
        raise InputError(f"{change.origin}: {change.path}: there is no copy of {quoted(entry)} to swap.")
    for deck in decks:
        for key in named or cards_of(deck.table):
            if copies is None:
                deck.swap(key, card_or_blank(names, value, change.origin, key))
            else:
                deck.set_copies(key, copies)


def _replacement(components: Components, table: str, key: str, origin: str) -> str:
    """What takes a card's or base's place in the end, since its replacement may have one too."""
    faces, chain = getattr(components, table), [key]
    while other := faces[chain[-1]].replaced_by:
        if other in chain:
            raise InputError(f"{origin}: {faces[other].name} would be replaced by itself. Name another replacement.")
        chain.append(other)
    return chain[-1]


def _replaced_by(names: Sequence[Names], change: Change) -> list[tuple[str, str]]:
    """The table and id of each card or base that a change replaces."""
    table, rest = table_of(change)
    if table not in MODELS or face_and_field(table, rest)[1] not in (REPLACES, REPLACED_BY):
        return []
    return [(table, one.path.split(".")[1]) for one in by_id(names, change) if one.value]


def with_deck_changes(
    baseline: Components, components: Components, changes: Sequence[Change], played: Sequence[str]
) -> Components:
    """The components with the changes to decks, in order. A `*` and a replacement reach the `played` decks.

    A renamed card answers to its name in the baseline too.
    """
    if not changes:
        return components
    decks, names = {name: _Deck(deck) for name, deck in components.decks.items()}, [Names(components), Names(baseline)]
    for change in changes:
        for table, key in _replaced_by(names, change):
            other = _replacement(components, table, key, change.origin)
            for name in played:
                decks[name].swap(key, other)
        if not is_deck_change(change):
            continue
        meant, entry = decks_meant(played if table_of(change)[1].strip().startswith(WILDCARD) else list(decks), change)
        if not meant:
            raise InputError(
                f"{change.origin}: there is no deck {quoted(entry)}. {advice(entry, decks)} "
                "A deck of your own is given with `decks=`, and then has a path."
            )
        _change_decks([decks[name] for name in meant], names, entry, change)
        for key in dict.fromkeys(key for name in meant for key in cards_of(decks[name].table)):
            if key.removeprefix(blank_id("")) in components.cards:
                components = with_blank(components, key, change.origin)
    swaps = {name: {key: old for key, old in deck.swaps.items() if old} for name, deck in decks.items()}
    return components.model_copy(
        update={
            DECKS: {name: deck.table for name, deck in decks.items()},
            "swaps": {name: places for name, places in swaps.items() if places},
        }
    )
