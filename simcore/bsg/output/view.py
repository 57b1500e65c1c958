"""The table as it lies, copied out of a plain state so that it can be drawn later."""

from dataclasses import dataclass

from ...jit.primitives import has
from ...jit.sets import each_of
from ..cylon import fleet_defense, threat_level
from ..data.ids import Ids
from ..rules import Rules
from ..state import State
from ..table import base_of, marker_of, power_of
from ..terms import Resource, Tag, Zone
from .notation import SEAT_LETTERS, card_name

_KINDS = (Tag.PERSONNEL, Tag.SHIP, Tag.MISSION)


@dataclass(frozen=True)
class CardView:
    number: int
    name: str
    kind: str
    power: int | None
    """A mission has no power."""
    threat: int
    beneath: int
    is_exhausted: bool


@dataclass(frozen=True)
class StackView:
    number: int
    resource: str
    size: int
    is_base: bool
    is_exhausted: bool


@dataclass(frozen=True)
class SeatView:
    number: int
    """Like a card's and a stack's, this is its place in `State.cards`."""
    letter: str
    base: str
    influence: int
    is_out: bool
    has_won: bool
    hand: int
    deck: int
    discards: int
    stacks: list[StackView]
    areas: dict[str, list[CardView]]
    """The cards in each area that holds any."""


@dataclass(frozen=True)
class TableView:
    seats: list[SeatView]
    threat: int
    defence: int
    winning_influence: int


def _area(tags: int, zone: int) -> str:
    if zone == Zone.THREAT:
        return "Threat"
    if tags & (Tag.LINKED | Tag.RESOLVED):
        return "Linked" if tags & Tag.LINKED else "Resolved"
    return "Alert" if tags & Tag.ALERT else "Reserve"


def _areas(ids: Ids, state: State, seat: int) -> dict[str, list[CardView]]:
    areas: dict[str, list[CardView]] = {name: [] for name in ("Alert", "Reserve", "Linked", "Resolved", "Threat")}
    for zone in (Zone.PLAY, Zone.THREAT):
        for number in each_of(state.zones[zone], seat):
            card = state.cards[number]
            kind = next((tag for tag in _KINDS if card.tags & tag), Tag.EVENT).name.lower()
            power = power_of(state, number) if card.tags & Tag.UNIT or zone == Zone.THREAT else None
            view = CardView(
                number,
                card_name(ids, state, number),
                kind,
                power,
                max(0, card.threat),
                card.beneath,
                bool(card.tags & Tag.EXHAUSTED),
            )
            areas[_area(card.tags, zone)].append(view)
    return {name: cards for name, cards in areas.items() if cards}


def _seat(ids: Ids, rules: Rules, state: State, seat: int) -> SeatView:
    player = state.players[seat]
    hand, discards = (len(list(each_of(state.zones[zone], seat))) for zone in (Zone.HAND, Zone.DISCARD_PILE))
    stacks = [
        StackView(
            top,
            Resource(rules.faces[state.cards[top].face].resource).name.lower(),
            state.cards[top].beneath + 1,
            top == base_of(seat),
            bool(state.cards[top].tags & Tag.EXHAUSTED),
        )
        for top in each_of(state.zones[Zone.STACK], seat)
    ]
    return SeatView(
        number=marker_of(seat),
        letter=SEAT_LETTERS[seat],
        base=card_name(ids, state, base_of(seat)),
        influence=player.influence,
        is_out=player.stats.eliminated_turn > 0,
        has_won=has(state.winners, seat),
        hand=hand,
        deck=player.deck_size,
        discards=discards,
        stacks=stacks,
        areas=_areas(ids, state, seat),
    )


def view_of(ids: Ids, rules: Rules, state: State) -> TableView:
    seats = [_seat(ids, rules, state, seat) for seat in range(state.player_count)]
    return TableView(seats, threat_level(state, rules), fleet_defense(state), rules.winning_influence)
