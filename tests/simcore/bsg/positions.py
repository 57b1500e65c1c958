"""Sets up a position in a few lines, plays moves in the notation, and reads the table back.

    game = Position(
        Seat(alert="Colonial Viper 442", stacks="base+1; S2", hand="Fire Support", deck="Colonial Shuttle"),
        Seat(alert="Colonial Viper 113; exhausted Karl Agathon", deck="Colonial Viper 113"),
    )
    game.play("challenge B with Viper", "defend with Viper", "A: play Fire Support", "choose Viper 442")
    assert game.a.reserve == "Viper 442"
    assert game.b.discard_pile == "2 Viper 113"
    assert (game.power("Viper 442"), game.influence, game.to_act) == (5, (10, 10), "B")

**The position.** Unless it says otherwise the bases are Colonial One, Galactica, Celestra and Agro Ship,
everybody has 10 influence, and A is first player and to act in the Execution phase of turn 1. A deck
lists its top cards, above ten Luxury Liners (mystic value 2, threat 0, no text).

**Cards** are separated by `;`. Each is an id, a full name, or any part of a name that only one card has.
`2 X` is two copies, `exhausted X` is face down, and `X / Y` is a unit stack with X on top. `base+2` is the
base with two supply cards, and `L3` a logistics asset that yields 3. `stacks=RICH` pays for anything.

**Moves** are as `output/notation.py` writes them, and any words after the first may be left out while one
move still matches. `B: ...` says whose move it is. On the way to the move that you name, and after the
last, the players take forced moves, pass in effect rounds, decline whatever is optional, and pay with
the first legal stacks. They never take or pass an action by themselves, nor pick among cards. A `pass`
is made at the first chance, so end a challenge's call of `play` before passing the next action.

The game pauses at the end of the turn, until `next_turn()`. The invariants are checked after every move.
"""

import copy
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from evenkeel.simcore.bsg.cylon import fleet_defense, threat_level
from evenkeel.simcore.bsg.data.components import Components, shipped_components
from evenkeel.simcore.bsg.data.ids import ids_of
from evenkeel.simcore.bsg.data.packing import pack_rules
from evenkeel.simcore.bsg.effects.words import BANS, KEYWORDS
from evenkeel.simcore.bsg.invariants import check
from evenkeel.simcore.bsg.machine import advance, apply
from evenkeel.simcore.bsg.missions import link
from evenkeel.simcore.bsg.moves import Move, parts_of
from evenkeel.simcore.bsg.output.notation import SEAT_LETTERS, card_name, move_text, stack_name, subject_text
from evenkeel.simcore.bsg.pending import Step, push
from evenkeel.simcore.bsg.rules import Rules
from evenkeel.simcore.bsg.setup import add_card, seat_player
from evenkeel.simcore.bsg.state import NO_CARD, State
from evenkeel.simcore.bsg.table import base_of, exhaust, marker_of, power_of, retag, tagged
from evenkeel.simcore.bsg.terms import Phase, Result, Tag, Zone
from evenkeel.simcore.bsg.unit_stacks import cover
from evenkeel.simcore.bsg.zones import make_asset, make_supply, relocate
from evenkeel.simcore.game.parameters import Change, with_changes
from evenkeel.simcore.jit.primitives import has, members
from evenkeel.simcore.jit.sets import each, each_of
from evenkeel.simcore.model.forward_model import Moves

BASES = ("Colonial One", "Galactica", "Celestra", "Agro Ship", "Hangar Bay", "Operations Room")
FILLER = "Luxury Liner"
ASSETS = {"P": FILLER, "L": "Heavy Transport", "S": "Raptor 168"}
RICH = "P6; L6; S6"
FORCE_ATTACK = "3 Squadron 800"
"""In reserve, this much threat forces an attack on the first two bases."""

_STARTS = {"ready": Step.BEGIN_TURN, "execution": Step.BEGIN_EXECUTION, "cylon": Step.BEGIN_CYLON}
_ACTION_STEPS = (Step.MULLIGAN, Step.PLACE_RESOURCE, Step.REARRANGE, Step.ACTION, Step.FACE_THREATS)
_ANY_WILL_DO = (Move.SPEND, Move.DISCOUNT, Move.CONVERT, Move.TRIGGER, Move.PLACE)


@dataclass(frozen=True)
class Seat:
    alert: str = ""
    reserve: str = ""
    persistent: str = ""
    """The Persistent missions that are resolved."""
    linked: str = ""
    """The Link missions that are resolved, such as `Blackmail on B's Tigh`."""
    hand: str = ""
    deck: str = ""
    discard_pile: str = ""
    stacks: str = ""
    base: str = ""
    influence: int = 10
    filler: int = 10
    """How many cards lie under those of `deck`."""


@cache
def rules_with(changes: tuple[tuple[str, Any], ...] = ()) -> tuple[Components, Rules]:
    components = with_changes(shipped_components(), [Change(path, value, "test") for path, value in changes])
    return components, pack_rules(components)


def _entries(text: str) -> Iterator[tuple[bool, str]]:
    """Whether each card is exhausted, and its name."""
    for entry in filter(None, map(str.strip, text.split(";"))):
        match = re.fullmatch(r"(?:(\d+) )?(exhausted )?(.+)", entry)
        assert match
        yield from [(bool(match[2]), match[3])] * int(match[1] or 1)


def _named(typed: str, names: Iterable[str]) -> str:
    names = set(names)
    found = {name for name in names if name.casefold() == typed.casefold()}
    found = found or {name for name in names if typed.casefold() in name.casefold()}
    assert len(found) == 1, f"{typed!r} matches {sorted(found)[:8]}"
    return found.pop()


@cache
def _key_of(typed: str, table: str, changes: tuple[tuple[str, Any], ...]) -> str:
    """The id of one of the `cards` or `bases`."""
    cards = getattr(rules_with(changes)[0], table)
    keys = {card.name: key for key, card in cards.items()}
    return typed if typed in cards else keys[_named(typed, keys)]


def _matches(typed: str, text: str) -> bool:
    wanted, words = (re.findall(r"[\w'+-]+", line.casefold()) for line in (typed, text))
    rest = iter(words[1:])
    return wanted[0] == words[0] and all(word in rest for word in wanted[1:])


class Cards(list[str]):
    """A list of cards that compares equal to the text that would set it up. Only a deck's order matters."""

    def __init__(self, entries: Iterable[str], ordered: bool = False) -> None:
        super().__init__(entries)
        self._ordered = ordered

    def _spelt_out(self, text: str) -> list[str]:
        names = [name for entry in self for name in entry.removeprefix("exhausted ").split(" / ")]

        def spelt(typed: str) -> str:
            known = any(typed.casefold() in name.casefold() for name in names)
            return _named(typed, names) if known and typed != "base" else typed

        entries = ((down, " / ".join(map(spelt, entry.split(" / ")))) for down, entry in _entries(text))
        return [f"exhausted {entry}" if down else entry for down, entry in entries]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return list(self) == other
        expected = self._spelt_out(other)
        return list(self) == expected if self._ordered else sorted(self) == sorted(expected)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __contains__(self, text: object) -> bool:
        return all(list.__contains__(self, entry) for entry in self._spelt_out(str(text)))


class SeatView:
    """One player's side of the table as it is now."""

    def __init__(self, game: "Position", seat: int) -> None:
        self._game, self._state, self._seat = game, game.state, seat
        self.player = game.state.players[seat]
        self.influence = self.player.influence
        self.alert = self._cards(Zone.PLAY, Tag.ALERT, Tag.RESOLVED)
        self.reserve = self._cards(Zone.PLAY, Tag.RESERVE, Tag.RESOLVED)
        self.persistent = self._cards(Zone.PLAY, Tag.RESOLVED, Tag.LINKED)
        self.linked = self._cards(Zone.PLAY, Tag.LINKED)
        self.hand, self.discard_pile = self._cards(Zone.HAND), self._cards(Zone.DISCARD_PILE)
        self.stacks, self.supplies = self._cards(Zone.STACK), self._cards(Zone.SUPPLY)
        self.threat = self._cards(Zone.THREAT)
        self.deck = Cards(map(self._text, reversed(self.player.deck[: self.player.deck_size])), ordered=True)

    def top(self, count: int) -> Cards:
        return Cards(self.deck[:count], ordered=True)

    def bottom(self, count: int) -> Cards:
        """The lowest cards of the deck, from the highest of them to the very bottom."""
        return Cards(self.deck[-count:], ordered=True)

    def _cards(self, zone: Zone, present: int = 0, absent: int = 0) -> Cards:
        cards = each_of(self._state.zones[zone], self._seat)
        return Cards(self._text(card) for card in cards if self._state.cards[card].tags & (present | absent) == present)

    def _text(self, card: int) -> str:
        state, top = self._state, self._state.cards[card]
        if top.zone == Zone.STACK:
            text = stack_name(self._game.rules, state, card)
            text += f"+{top.beneath}" if text == "base" and top.beneath else ""
        else:
            lower = [other for other in each(state.zones[Zone.COVERED]) if state.cards[other].attached == card]
            lower.sort(key=lambda other: -state.cards[other].beneath)
            text = " / ".join(card_name(self._game.ids, state, each_card) for each_card in (card, *lower))
        return f"exhausted {text}" if tagged(state, card, Tag.EXHAUSTED) else text


class Position:
    def __init__(
        self,
        *seats: Seat,
        phase: str = "execution",
        to_act: str = "A",
        first: str = "",
        changes: dict[str, Any] | None = None,
        seed: int = 0,
        **options: Any,
    ) -> None:
        """With `first`, or a `phase` of `ready` or `cylon`, the phase is just beginning, and `first` (or A)
        was first player in the one before. `changes` are scenario paths, and `options` those of G17.
        """
        changes = (changes or {}) | {f"options.{name}": value for name, value in options.items()}
        self._changes = tuple(changes.items())
        self.components, rules = rules_with(self._changes)
        self.rules, self.ids = copy.copy(rules), ids_of(self.components)
        self.state, self.listed, self.log = State(), Moves(), list[str]()
        state, all_seats = self.state, [*seats, *[Seat()] * (2 - len(seats))]
        for seat, described in enumerate(all_seats):
            self._lay_out(seat, described, seed)
        for seat, described in enumerate(all_seats):
            for exhausted, entry in _entries(described.linked):
                mission, _, host = entry.rpartition(" on ")
                unit = self.card(host if "'s " in host else f"{SEAT_LETTERS[seat]}'s {host}")
                link(state, self._put(seat, mission, Zone.PLAY, Tag.EXHAUSTED * exhausted), unit)
        state.first, state.phases, state.stream.key = SEAT_LETTERS.index(first or "A"), 1, seed
        state.turn, self.rules.max_turns = int(phase != "ready"), 1
        if phase == "execution" and not first:
            state.phase = Phase.EXECUTION
            push(state, Step.ACTION, SEAT_LETTERS.index(to_act), NO_CARD)
        else:
            push(state, _STARTS[phase], 0, NO_CARD)
        self.begin()

    def _face(self, typed: str, table: str) -> int:
        return self.ids.faces[_key_of(typed, table, self._changes)]

    def _put(self, seat: int, name: str, zone: Zone, tags: int = 0) -> int:
        shuffle_id = self.state.players[seat].card_count
        card = add_card(self.state, self.rules, seat, self._face(name, "cards"), shuffle_id)
        if zone != Zone.DECK:
            relocate(self.state, self.rules, card, zone)
            retag(self.state, card, 0, tags)
        return card

    def _lay_out(self, seat: int, described: Seat, seed: int) -> None:
        state, rules = self.state, self.rules
        seat_player(state, rules, seat, self._face(described.base or BASES[seat], "bases"), seed)
        state.players[seat].influence = described.influence
        areas = {Tag.ALERT: described.alert, Tag.RESERVE: described.reserve, Tag.RESOLVED: described.persistent}
        for area, text in areas.items():
            for exhausted, entry in _entries(text):
                *upper, lowest = entry.split(" / ")
                top = self._put(seat, lowest, Zone.PLAY, area | Tag.EXHAUSTED * exhausted)
                for name in reversed(upper):
                    cover(state, rules, top, top := self._put(seat, name, Zone.PLAY))
        for exhausted, entry in _entries(described.stacks):
            if match := re.fullmatch(r"base(?:\+(\d+))?", entry):
                stack, supplies = base_of(seat), int(match[1] or 0)
            else:
                match = re.fullmatch(r"([PLS])(\d+)", entry)
                stack = self._put(seat, ASSETS[match[1]] if match else entry, Zone.HAND)
                make_asset(state, rules, stack)
                supplies = int(match[2]) - 1 if match else 0
            for _ in range(supplies):
                make_supply(state, rules, self._put(seat, FILLER, Zone.HAND), stack)
            if exhausted:
                exhaust(state, stack)
        for zone, text in ((Zone.HAND, described.hand), (Zone.DISCARD_PILE, described.discard_pile)):
            for _, name in _entries(text):
                self._put(seat, name, zone)
        for name in [FILLER] * described.filler + [name for _, name in _entries(described.deck)][::-1]:
            self._put(seat, name, Zone.DECK)

    # Playing

    def begin(self) -> None:
        """Run on to the next decision; for a test that has changed `state` itself."""
        advance(self.state, self.rules, self.listed)
        assert self.state.result != Result.FAULT, "the game ended in a fault"
        check(self.state, self.rules)

    def _texts(self) -> dict[str, int]:
        moves = self.listed.items[: self.listed.count]
        return {move_text(self.ids, self.rules, self.state, self.listed.seat, move): move for move in moves[::-1]}

    def _make(self, move: int) -> None:
        self.log.append(f"{self.to_act}: {move_text(self.ids, self.rules, self.state, self.listed.seat, move)}")
        apply(self.state, self.rules, move)
        self.begin()

    def _default(self) -> int | None:
        if self.listed.count == 0 or self.state.pending[self.state.depth - 1].step in _ACTION_STEPS:
            return None
        first, last = self.listed.items[0], self.listed.items[self.listed.count - 1]
        if parts_of(last)[0] in (Move.PASS, Move.DECLINE):
            return last
        return first if len(self._texts()) == 1 or parts_of(first)[0] in _ANY_WILL_DO else None

    def _find(self, typed: str) -> int | None:
        letter, text = (typed[0], typed[3:]) if typed[1:3] == ": " else (self.to_act, typed)
        texts = self._texts() if letter == self.to_act else {}
        found = [text] if text in texts else [listed for listed in texts if _matches(text, listed)]
        assert len(found) <= 1, f"{typed!r} could be any of {found}"
        return texts[found[0]] if found else None

    def reach(self, typed: str) -> int:
        """Go on until a move is on offer, and stop there."""
        while (move := self._find(typed)) is None:
            default = self._default()
            assert default is not None, f"no {typed!r} after {self.log}; {self.to_act} has {self.moves()}"
            self._make(default)
        return move

    def start(self, *moves: str) -> "Position":
        """Make moves, and stop at the very next decision, to look at the table or at `moves()`."""
        for typed in moves:
            self._make(self.reach(typed))
        return self

    def play(self, *moves: str) -> "Position":
        """Make moves, and go on to the next action, or to a choice that has no default."""
        self.start(*moves)
        while (default := self._default()) is not None:
            self._make(default)
        return self

    def end_phase(self) -> "Position":
        """Everybody passes or declines until the phase is over."""
        phases = self.play().state.phases
        while self.state.phases == phases and self.listed.count > 0:
            self.play("decline" if self.state.phase == Phase.READY else "pass")
        return self

    def next_turn(self) -> "Position":
        """Everybody passes until the turn is over. The next runs up to its first decision."""
        while self.listed.count > 0:
            self.end_phase()
        assert self.phase == "turn over"
        self.state.result, self.rules.max_turns = Result.UNDER_WAY, self.state.turn + 1
        self.begin()
        return self

    # Looking

    def moves(self, verb: str = "") -> set[str]:
        """The legal moves now, or those that start in a certain way."""
        return {text for text in self._texts() if text.startswith(verb)}

    def can(self, typed: str) -> bool:
        """Whether a move that matches is legal right now."""
        return any(_matches(typed, text) for text in self._texts())

    def card(self, typed: str) -> int:
        """The number of a player (`B`), or of a card: `Tigh`, `B's Tigh`. Cards in play are looked at first."""
        if typed in tuple(SEAT_LETTERS):
            return marker_of(SEAT_LETTERS.index(typed))
        seats = range(self.state.player_count)
        if typed[1:4] == "'s ":
            seats, typed = range(at := SEAT_LETTERS.index(typed[0]), at + 1), typed[4:]
        for zone in (Zone.PLAY, Zone.THREAT, Zone.HAND, Zone.DECK, Zone.DISCARD_PILE, Zone.SUPPLY, Zone.STACK):
            cards = [card for seat in seats for card in each_of(self.state.zones[zone], seat)]
            texts = {subject_text(self.ids, self.rules, self.state, -1, card): card for card in cards[::-1]}
            if any(typed.casefold() in text.casefold() for text in texts):
                return texts[_named(typed, texts)]
        raise AssertionError(f"there is no {typed!r}")

    def power(self, typed: str) -> int:
        return power_of(self.state, self.card(typed))

    def has(self, typed: str, word: str) -> bool:
        """Whether a card or player has a trait, keyword or ban now."""
        traits = dict.fromkeys(["Cylon", *(name for card in self.components.cards.values() for name in card.traits)])
        tags = KEYWORDS | BANS | {name: Tag.CYLON << place for place, name in enumerate(traits)}
        return tagged(self.state, self.card(typed), tags[word])

    def seen_by(self, typed: str) -> str:
        """The letters of the players who know a card."""
        seen = self.state.cards[self.card(typed)].seen
        return "".join(SEAT_LETTERS[seat] for seat in range(self.state.player_count) if has(seen, seat))

    def __getitem__(self, letter: str) -> SeatView:
        return SeatView(self, SEAT_LETTERS.index(letter))

    a = property(lambda self: self["A"])
    b = property(lambda self: self["B"])
    c = property(lambda self: self["C"])
    d = property(lambda self: self["D"])

    @property
    def influence(self) -> tuple[int, ...]:
        return tuple(player.influence for player in self.state.players[: self.state.player_count])

    @property
    def to_act(self) -> str:
        return SEAT_LETTERS[self.listed.seat] if self.listed.count > 0 else ""

    @property
    def first(self) -> str:
        return SEAT_LETTERS[self.state.first]

    @property
    def winners(self) -> str:
        return "".join(SEAT_LETTERS[seat] for seat in members(self.state.winners))

    @property
    def phase(self) -> str:
        """The phase, which is `ready`, `execution`, `cylon`, `turn over` or `game over`."""
        if self.state.result == Result.UNDER_WAY:
            return Phase(self.state.phase).name.lower()
        return "turn over" if self.state.pending[0].step == Step.BEGIN_TURN else "game over"

    @property
    def threat_level(self) -> int:
        return threat_level(self.state, self.rules)

    @property
    def fleet_defense(self) -> int:
        return fleet_defense(self.state)
