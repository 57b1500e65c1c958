"""Reads the limits that a user puts on a deck: the cards that are locked or owned, and the bases to choose from."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, read_collection
from evenkeel.simcore.bsg.decks.builder import built_size
from evenkeel.simcore.bsg.decks.draft import MAX_ENTRY_LENGTH
from evenkeel.simcore.bsg.decks.lines import meanings
from evenkeel.simcore.bsg.decks.model import Collection
from evenkeel.simcore.bsg.decks.names import Names
from evenkeel.simcore.errors import MAX_LISTED, InputError, advice, folded, quoted

from .setting import Setting

ANY_BASE = "any"
Owned = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Limits:
    stock: Mapping[str, int]
    """It has the most copies that a deck may be given of each card, and leaves out those that it may not have."""
    bases: Sequence[str] = ()
    locked: Mapping[str, int] = field(default_factory=dict)
    """It has the fewest copies that a deck may hold of some cards."""
    swaps: int | None = None
    notes: Sequence[str] = ()

    @property
    def identity(self) -> dict[str, object]:
        return {"locked cards": self.locked, "cards allowed": self.stock, "bases": self.bases, "swaps": self.swaps}


def _stock(setting: Setting, collection: Collection | None) -> dict[str, int]:
    most = setting.components.general.max_copies
    copies = {key: min(most, collection.cards.get(key, 0)) if collection else most for key in setting.pool}
    return {key: count for key, count in copies.items() if count}


def _base(names: Names, text: str) -> str:
    bases = names.components.bases
    found = [key for key in names.find(text.strip()) if key in bases]
    if not found:
        hint = advice(text, [ANY_BASE, *(base.name for base in bases.values())])
        raise InputError(f"`base=`: there is no base {quoted(text)}. {hint}")
    if names.components.is_banned(found[0]):
        raise InputError(f"`base=`: {names.listed(found)} is banned. Name another base.")
    return found[0]


def _bases(components: Components, typed: Sequence[str], collection: Collection | None) -> list[str]:
    """A base that is named counts as owned. `any` is those of the collection, or all if it lists none."""
    names = Names(components)
    found = {_base(names, text) for text in typed if folded(text) != ANY_BASE}
    if ANY_BASE in map(folded, typed):
        found |= {key for key in (collection and collection.bases) or components.bases if not components.is_banned(key)}
    return sorted(found)


def _no_base_owned(typed: Sequence[str], collection: Collection | None, owned: Owned) -> list[str]:
    is_open = collection and not collection.bases and ANY_BASE in map(folded, typed)
    return [f"{owned} lists no base, so any base may be chosen. List yours there to keep to them."] if is_open else []


def _locks(components: Components, typed: Sequence[str]) -> dict[str, int | None]:
    """Read `CARD` or `COPIES CARD`, as a line of a deck file is read."""
    names, locks = Names(components), dict[str, int | None]()
    for text in map(str.strip, typed):
        found: Sequence[tuple[str, int | None]] = [(key, None) for key in names.find(text)]
        found = found or list(meanings(names, text[:MAX_ENTRY_LENGTH]))
        if len(found) != 1:
            count, _, name = text.partition(" ")
            raise InputError(f"`lock=`: {names.why_not_found(name if name and count.isdigit() else text)}")
        if found[0][1] is not None and found[0][1] < 1:
            raise InputError(f"`lock=`: {quoted(text)} locks no copy. Give 1 or more, or drop the lock.")
        locks.update(found)
    return dict(sorted(locks.items()))


def _unowned(components: Components, held: Mapping[str, int], collection: Collection, owned: Owned) -> list[str]:
    names = [components.cards[key].name for key, copies in held.items() if copies > collection.cards.get(key, 0)]
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    text = f"The deck has more copies than {owned} of {'; '.join(names[:MAX_LISTED])}{more}. They are taken as owned."
    return [text] if names else []


def _one_base(names: Names, locked: Sequence[str], typed: Sequence[str]) -> None:
    if len(locked) > 1:
        raise InputError(f"`lock=`: a deck has one base. Lock {names.listed(list(locked))}, or give each to `base=`.")
    if locked and typed:
        raise InputError(f"`lock=` keeps the base {names.listed(list(locked))}. Drop that lock, or `base=`.")


def limits_to_improve(
    setting: Setting, named: NamedDeck, lock: Sequence[str], owned: Owned, base: Sequence[str], swaps: int | None
) -> Limits:
    """A lock without a number keeps all the deck's copies. The base stays unless `base` gives others."""
    components, held = setting.components, cards_of(named.deck)
    names, locks = Names(components), _locks(components, lock)
    for key, copies in locks.items():
        if key not in (base_of(named.deck), *held):
            raise InputError(
                f"`lock=`: {names.listed([key])} is not in deck {named.name}. Put it in, or drop the lock."
            )
        if (copies or 0) > (count := held.get(key, 1)):
            raise InputError(f"`lock=`: deck {named.name} has only {count} of {names.listed([key])}. Lock fewer.")
    _one_base(names, [key for key in locks if key not in held], base)
    collection = None if owned is None else read_collection(components, owned)
    notes = _unowned(components, held, collection, owned) if collection else []
    locked = {key: copies or held[key] for key, copies in locks.items() if key in held}
    bases = _bases(components, base, collection)
    return Limits(_stock(setting, collection), bases, locked, swaps, notes + _no_base_owned(base, collection, owned))


def _locked_copies(names: Names, key: str, copies: int | None, stock: Mapping[str, int], owned: Owned) -> int:
    card, most = names.listed([key]), names.components.general.max_copies
    if names.components.is_banned(key):
        raise InputError(f"`lock=`: {card} is banned. Drop the lock.")
    if copies and copies > most:
        raise InputError(f"`lock=`: a deck may hold {most} copies of {card}, not {copies}. Lock fewer.")
    if (copies or 1) > (count := stock.get(key, 0)):
        if owned is None:
            raise InputError(f"`lock=`: {card} can never be played. Drop the lock.")
        raise InputError(f"`lock=`: {owned} lists {count or 'none'} of {card}. Add it there, or change the lock.")
    return copies or count


def limits_to_build(
    setting: Setting, lock: Sequence[str] = (), owned: Owned = None, base: Sequence[str] = ()
) -> Limits:
    """A lock without a number puts in as many copies as the rules and the collection allow."""
    components, size = setting.components, built_size(setting.components)
    names, locks = Names(components), _locks(components, lock)
    collection = None if owned is None else read_collection(components, owned)
    stock, locked_bases = _stock(setting, collection), [key for key in locks if key in components.bases]
    _one_base(names, locked_bases, base)
    typed = locked_bases or base or [ANY_BASE]
    locked = {key: _locked_copies(names, key, n, stock, owned) for key, n in locks.items() if key in components.cards}
    if (count := sum(locked.values())) > size:
        raise InputError(f'`lock=` names {count} copies, and the deck has {size} cards. Lock fewer, as in "2 Stims".')
    if (count := sum(stock.values())) < (least := components.general.min_deck_size):
        source, fix = (f"{owned} has", "Add cards to it") if collection else ("There are", "Ban fewer")
        raise InputError(
            f"{source} only {count} cards that one deck may hold, and a deck needs {least}. "
            f"{fix}, or lower general.min_deck_size."
        )
    if not (bases := _bases(components, typed, collection)):
        raise InputError(f"Every base{f' of {owned}' if collection else ''} is banned, and a deck needs one.")
    return Limits(stock, bases, locked, notes=_no_base_owned(typed, collection, owned))
