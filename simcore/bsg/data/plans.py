"""Makes the seating plan of a study from its decks."""

import itertools
import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...errors import InputError, advice, quoted
from ..limits import MAX_DECK_SIZE, MAX_DECKS, MAX_PLAYERS, MIN_PLAYERS
from ..seating import NO_PILOT, WEIGHT_SCALE, DeckList, Plan
from .components import BASE_KEY, Components
from .ids import Ids, ids_of

SHUFFLE_IDS = 1 << 15
Copy = tuple[str, int]
"""A card's id, and which of its copies."""


@dataclass(frozen=True)
class Entry:
    """A deck in a study. Its legality is not looked at here."""

    name: str
    deck: Mapping[str, int | str]
    """Its base and the copies of each card, as in the component files."""
    pilot: int | None = None
    """The bot that always plays it, by its place in the study's list."""
    weight: float = 1.0
    """Its share of a field."""
    like: Mapping[str, int | str] | None = None
    """A deck that it is compared with. Its new cards take the places of the missing ones in every shuffle."""
    swaps: Mapping[str, Sequence[str]] | None = None
    """For a new card, the missing ones whose places it takes. Without it they pair off in the order of their ids."""


def copies_of(deck: Mapping[str, int | str]) -> list[Copy]:
    """The cards of a deck in the order of their numbers in a game."""
    return [(key, copy) for key in sorted(deck) if key != BASE_KEY for copy in range(int(deck[key]))]


def _places_taken(copies: list[Copy], like: list[Copy], swaps: Mapping[str, Sequence[str]]) -> dict[Copy, Copy]:
    """For each new copy, the missing one whose place it has, as far as they go."""
    vacated, arrived = sorted(set(like) - set(copies)), sorted(set(copies) - set(like))
    places = {}
    for key, others in swaps.items():
        for other in others:
            new = next((copy for copy in arrived if copy[0] == key), None)
            old = next((copy for copy in reversed(vacated) if copy[0] == other), None)
            if new and old:
                places[new] = old
                arrived.remove(new)
                vacated.remove(old)
    return places | dict(zip(arrived, vacated, strict=False))


def _shuffle_ids(copies: list[Copy], like: list[Copy], swaps: Mapping[str, Sequence[str]]) -> list[int]:
    shuffle_ids: dict[Copy, int] = {}
    taken: set[int] = set()
    places = _places_taken(copies, like, swaps)
    for copy in dict.fromkeys(like + copies):
        if copy in places:
            shuffle_ids[copy] = shuffle_ids[places[copy]]
            continue
        shuffle_id = zlib.crc32(repr(copy).encode()) % SHUFFLE_IDS
        while shuffle_id in taken:
            shuffle_id = (shuffle_id + 1) % SHUFFLE_IDS
        taken.add(shuffle_id)
        shuffle_ids[copy] = shuffle_id
    return [shuffle_ids[copy] for copy in copies]


def _deck_list(components: Components, ids: Ids, entry: Entry, share: int) -> DeckList:
    base = str(entry.deck.get(BASE_KEY, ""))
    if base not in components.bases:
        raise InputError(f"Deck {entry.name}: there is no base {quoted(base)}. {advice(base, components.bases)}")
    counts = {key: count for key, count in entry.deck.items() if key != BASE_KEY}
    for key, count in counts.items():
        if key not in components.cards:
            raise InputError(f"Deck {entry.name}: there is no card {quoted(key)}. {advice(key, components.cards)}")
        if isinstance(count, str) or count < 0:
            raise InputError(f"Deck {entry.name}: {quoted(count)} is not a number of copies of {key}.")
    if (size := sum(map(int, counts.values()))) > MAX_DECK_SIZE:
        raise InputError(f"Deck {entry.name} has {size} cards; the limit is {MAX_DECK_SIZE}.")
    copies = copies_of(entry.deck)
    return DeckList(
        base=ids.faces[base],
        card_count=size,
        pilot=NO_PILOT if entry.pilot is None else entry.pilot,
        share=share,
        faces=[ids.faces[key] for key, _ in copies],
        shuffle_ids=_shuffle_ids(copies, copies_of(entry.like or {}), entry.swaps or {}),
    )


def make_plan(
    components: Components,
    players: int,
    decks: Sequence[Entry],
    field: Sequence[Entry] = (),
    bots: Sequence[int] = (0,),
) -> Plan:
    """Plan who meets whom. One deck is a mirror, and several are a round robin, in pods above two players.

    With a `field`, each deck meets it on the same deals. `bots` fills the seats in turn, by their places
    in the study's list. A state's `deck_list` is a place in `[*decks, *field]`.
    """
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise InputError(f"The game is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
    if not decks or len(decks) + len(field) > MAX_DECKS:
        raise InputError(f"A study has 1 to {MAX_DECKS} decks, not {len(decks) + len(field)}.")
    for entry in field:
        if not 0 < entry.weight < math.inf:
            raise InputError(f"Deck {entry.name}: a weight must be a number above 0, not {entry.weight}.")
    heaviest = max((entry.weight for entry in field), default=1)
    totals = list(itertools.accumulate(entry.weight / heaviest for entry in field))
    shares = [0] * len(decks) + [round(WEIGHT_SCALE * total / totals[-1]) for total in totals]
    ids = ids_of(components)
    return Plan(
        player_count=players,
        contenders=len(decks),
        field_size=len(field),
        bots=[bots[seat % len(bots)] for seat in range(players)],
        decks=[
            _deck_list(components, ids, entry, share) for entry, share in zip([*decks, *field], shares, strict=True)
        ],
    )
