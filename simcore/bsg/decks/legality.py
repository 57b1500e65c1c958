"""Whether a deck may be played (G1.1, G1.2)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ...errors import InputError, advice, quoted
from ..data.components import BASE_KEY, Components
from ..limits import MAX_DECK_SIZE
from .model import Deck, NamedDeck, base_of, cards_of


def bullets(reasons: list[str]) -> str:
    return "".join(f"\n  - {reason}" for reason in reasons)


def rules_broken(components: Components, cards: Mapping[str, int]) -> list[str]:
    """How a deck breaks the rules on size and copies, which a designer may waive."""
    general, size = components.general, sum(cards.values())
    reasons = []
    if size < general.min_deck_size:
        reasons.append(
            f"It has {size} card{'' if size == 1 else 's'}, and needs at least {general.min_deck_size} "
            f"besides its base. Add {general.min_deck_size - size}."
        )
    by_name = Counter[str]()
    for key, copies in cards.items():
        if key in components.cards:
            by_name[components.cards[key].name] += copies
    for name, copies in by_name.items():
        if copies > general.max_copies:
            reasons.append(
                f'It has {copies} copies of "{name}", and may have at most {general.max_copies}. '
                f"Remove {copies - general.max_copies}."
            )
    return reasons


def _unplayable(components: Components, deck: Deck) -> Iterator[str]:
    if not (base := base_of(deck)):
        yield "It has no base."
    elif base not in components.bases:
        yield f"There is no base {quoted(base)}. {advice(base, components.bases)}"
    for key, copies in deck.items():
        if key == BASE_KEY:
            continue
        if isinstance(copies, str) or copies < 0:
            yield f"{quoted(copies)} is not a number of copies of {key}."
        elif copies and key in components.bases:
            yield f'"{components.bases[key].name}" is a base, and cannot be among the cards.'
        elif copies and key not in components.cards:
            yield f"There is no card {quoted(key)}. {advice(key, components.cards)}"
    for key in filter(components.is_banned, [base, *cards_of(deck)]):
        table = "bases" if key in components.bases else "cards"
        face = getattr(components, table)[key]
        fix = "Take it out" if face.replaced_by else f'Name its replacement, as in {table}.{key}.replaced_by = "NAME"'
        yield f'"{face.name}" is banned. {fix}.'
    if not (size := sum(cards_of(deck).values())):
        yield "It has no cards."
    elif size > MAX_DECK_SIZE:
        yield f"It has {size} cards, and Evenkeel's limit is {MAX_DECK_SIZE}."


def holds_banned(components: Components, deck: Deck) -> bool:
    return any(map(components.is_banned, [base_of(deck), *cards_of(deck)]))


def reasons_illegal(components: Components, deck: Deck) -> list[str]:
    """Every reason why a deck is not legal; none if it is."""
    return [*_unplayable(components, deck), *rules_broken(components, cards_of(deck))]


def check_deck(components: Components, named: NamedDeck, *, allow_illegal: bool = False) -> list[str]:
    """Refuse an illegal deck, with every reason. Returns the reasons that `allow_illegal` let pass.

    A deck with a banned card, or one that the engine could not hold, such as one without a base, is always refused.
    """
    reasons = reasons_illegal(components, named.deck)
    if any(_unplayable(components, named.deck)):
        raise InputError(f"Deck {named.name} cannot be played:{bullets(reasons)}")
    if reasons and not allow_illegal:
        raise InputError(
            f"Deck {named.name} is not legal:{bullets(reasons)}\nTo use it anyway, add `allow_illegal=True`."
        )
    return reasons
