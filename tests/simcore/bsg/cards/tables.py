"""A crowded table around one card, which reports everything that has changed on it.

    @effect("BSG1-012 Bingo Fuel")
    def test_bingo_fuel(card: str) -> None:
        game = Table(card)
        assert game.ask("play self") == "all ship alert"
        assert game.act("choose Viper 442").changes == "Viper 442: hand"

`effect` and `red` name the cards that a test covers; `test_coverage.py` takes each text away, and expects one to fail.

**The table.** The card starts where its text works: an event in A's hand with enough to pay for it, a unit or
one-time mission in alert, a Persistent mission resolved, a Link mission on `host`. `MINE` and `THEIRS` stand
around it, with a card of each kind for a restriction to leave out, and enough threat for an attack. Under the cards
that a test lists, each deck is all `spare` cards, of mystic value 2 and threat 2, so that power decides a challenge.

**Cards** are named as in `positions.py`, or `self`, `spare`, `2 B's spare`, or `all ship/mission mine !exhausted`.
`all` goes by the printed type, traits and keywords, and by where the cards were at the start.

**Changes** are `cards: change, change; ...`. A change is a new place, `exhausted` or `restored`, or a difference
from the printed card: `+2` power, `+Sniper`, `-Cylon`, `no defend`, `threat -1`. A player's number is influence.
These go without saying: paying with the stacks provided, discarding the event or mission under test after use,
turning up spare cards, and the loss of an exhausted card's keywords.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

import pytest

from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.effects.words import BANS, KEYWORDS
from evenkeel.simcore.bsg.moves import Move, parts_of
from evenkeel.simcore.bsg.output.notation import SEAT_LETTERS, card_name, stack_name
from evenkeel.simcore.bsg.pending import Step
from evenkeel.simcore.bsg.table import marker_of, owner_of, tagged
from evenkeel.simcore.bsg.terms import Tag, Zone
from evenkeel.simcore.jit.sets import each

from ..positions import RICH, Position, Seat

PRINTED = shipped_components().cards | shipped_components().bases
SPARE = "Raptor 227"
MINE = Seat(
    alert="Karl Agathon; Buccaneer; Council Member; Ace Pilot; Overseer; Viper 113; Cruising Heavy Raider;"
    "exhausted Raptor 101; Press Junket",
    reserve="Centurion Assassin; exhausted Refugee; Viper 229; Raptor 168; Overtime",
)
"""Each unit has power 2, but for the Overseer's 3, and 1 for the Refugee and the Raptors."""
THEIRS = Seat(
    alert="Colonial Colonel; Society Player; Sagittaron; Husker; Cylon Scientist; The Chief; exhausted Quartararo;"
    "Viper 442; Pursuing Raider; Suspicions",
    reserve="Centurion Guardian; Hell Of A Pilot; Viper 516; Raptor 203; exhausted Raptor 563; exhausted Investigation",
    persistent="Cylon Betrayal",
    linked="Plan B on The Chief",
)
"""In alert the Husker has power 4; the Colonel and the ships 3; Sagittaron and the Scientist 2; the rest 1."""

_BY_NAME = {card.name: card for card in shipped_components().cards.values()}
_PLACES = {Tag.LINKED: "linked", Tag.RESOLVED: "persistent", Tag.ALERT: "alert", Tag.RESERVE: "reserve"}
_TAG_NAMES = {"Cylon": Tag.CYLON, **KEYWORDS} | {
    trait: Tag.CYLON << place
    for place, trait in enumerate(
        dict.fromkeys(["Cylon", *(trait for card in shipped_components().cards.values() for trait in card.traits)])
    )
}


def _covering(field: str) -> Callable[..., Callable[[Any], Any]]:
    def covering(*rows: str | tuple[Any, ...]) -> Callable[[Any], Any]:
        """Each row is a card's id and part of its name, and then the test's other arguments."""
        cases = []
        for row in rows:
            label, *arguments = (row,) if isinstance(row, str) else row
            key, name = label.split(" ", 1)
            assert name in PRINTED[key].name, f"{key} is {PRINTED[key].name}"
            cases.append(pytest.param(key, *arguments, id=label))

        def decorate(test: Any) -> Any:
            test.covers = [(field, case.values) for case in cases]
            return pytest.mark.parametrize(list(inspect.signature(test).parameters), cases)(test)

        return decorate

    return covering


effect, red = _covering("effect"), _covering("red_effect")


class Facts(list[str]):
    """A list of facts that compares equal to the text that describes it."""

    def __init__(self, facts: Iterable[str], read: Callable[[str], Iterable[str]]) -> None:
        super().__init__(sorted(facts))
        self._read, self._difference = read, ""

    def __eq__(self, text: object) -> bool:
        expected = sorted(self._read(str(text)))
        self._difference = f"extra {sorted(set(self) - set(expected))}, missing {sorted(set(expected) - set(self))}: "
        return list(self) == expected

    def __repr__(self) -> str:
        return self._difference + super().__repr__()


def _joined(seat: Seat, crowd: Seat, without: str) -> Seat:
    """A seat with the crowd added, less the card under test."""
    added = {
        field: ";".join([getattr(seat, field), *(entry for entry in text.split(";") if not _is(entry, without))])
        for field, text in asdict(crowd).items()
        if isinstance(text, str) and text
    }
    return replace(seat, **added)


def _is(entry: str, name: str) -> bool:
    return any(part in name for part in entry.strip().removeprefix("exhausted ").split(" on "))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


class Table(Position):
    def __init__(
        self,
        card: str,
        where: str = "",
        *,
        host: str = "",
        exhausted: bool = False,
        crowd: bool = True,
        b: Seat | None = None,
        c: Seat | None = None,
        phase: str = "execution",
        to_act: str = "A",
        options: dict[str, Any] | None = None,
        **a: Any,
    ) -> None:
        """`where` is a field of `Seat`, and so are the other keywords, which add to A's side."""
        self.printed, self._phase, self._start = PRINTED[card], phase, dict[int, tuple[str, bool]]()
        self._kind = getattr(self.printed, "type", "base")
        self._stays = any(word.startswith(("Link", "Persistent")) for word in getattr(self.printed, "keywords", []))
        where = where or self._home(host)
        if where == "base":
            a |= {"base": card, "stacks": ("exhausted base;" if exhausted else "") + a.get("stacks", "")}
        else:
            entry = f"exhausted {card}" if exhausted else card
            a[where] = (f"{entry} on {host}" if host else entry) + ";" + a.get(where, "")
        if where == "hand":
            a.setdefault("stacks", f"exhausted base; {RICH}")
        seats = [Seat(**a), b or Seat(), *([c] if c else [])]
        if crowd:
            seats[:2] = _joined(seats[0], MINE, self.printed.name), _joined(seats[1], THEIRS, self.printed.name)
        seats = [replace(seat, deck=f"{seat.deck}; {seat.filler} {SPARE}", filler=0) for seat in seats]
        super().__init__(*seats, phase=phase, to_act=to_act, **(options or {}))

    def _home(self, host: str) -> str:
        if self._stays:
            return "linked" if host else "persistent"
        return {"base": "base", "event": "hand"}.get(self._kind, "alert")

    @property
    def own_move(self) -> str:
        """The move that carries out the card's text."""
        if self._kind == "mission" and not self._stays:
            return "resolve self"
        return "play self" if self._kind == "event" else "use self"

    # Playing

    def begin(self) -> None:
        if not self._start:
            self._note_start()
        super().begin()

    def _spelt(self, move: str) -> str:
        return move.replace("self", "base" if self._kind == "base" else self.printed.name).replace("spare", SPARE)

    def _find(self, typed: str) -> int | None:
        return super()._find(self._spelt(typed))

    def can(self, typed: str) -> bool:
        return super().can(self._spelt(typed))

    def _next_default(self) -> int | None:
        in_round = self.listed.count > 0 and self.state.pending[self.state.depth - 1].step == Step.EFFECT_ROUND
        return None if in_round else self._default()

    def act(self, *moves: str) -> "Table":
        """Make moves as `play` does, but also stop at a player's turn in an effect round."""
        self.start(*moves)
        while (default := self._next_default()) is not None:
            self._make(default)
        return self

    def ask(self, *moves: str) -> Facts:
        """Make moves, go on to the next choice among cards or players, and tell what can be chosen."""
        self.start(*moves)
        while not self.moves("choose") and (default := self._next_default()) is not None:
            self._make(default)
        listed = map(parts_of, self.listed.items[: self.listed.count])
        names = {self._names[card] for kind, card, _ in listed if kind == Move.CHOOSE}
        return Facts(names, lambda text: {name for part in _parts(text) for name in self._select(part)})

    def offers(self, *moves: str) -> bool:
        """Make moves, and go on as `act` does, declining. Tell whether there was anything to accept."""
        self.start(*moves)
        offered = False
        while (default := self._next_default()) is not None:
            offered |= self.can("accept")
            self._make(default)
        return offered

    # Looking

    def _place(self, card: int) -> str:
        zone = Zone(self.state.cards[card].zone)
        if zone == Zone.PLAY:
            return next(place for tag, place in _PLACES.items() if tagged(self.state, card, tag))
        return "discarded" if zone == Zone.DISCARD_PILE else zone.name.lower()

    def _note_start(self) -> None:
        state, self._influence = self.state, self.influence
        self._names = {marker_of(seat): SEAT_LETTERS[seat] for seat in range(state.player_count)}
        self._labels = dict[int, set[str]]()
        tops = [player.deck[player.deck_size - 1] for player in state.players[: state.player_count]]
        for card in (card for zone in Zone if zone > Zone.PLAYER for card in each(state.zones[zone])):
            place, is_mine = self._place(card), owner_of(card) == 0
            name = stack_name(self.rules, state, card) if place == "stack" else card_name(self.ids, state, card)
            self._names[card] = f"{SEAT_LETTERS[owner_of(card)]}'s {name}"
            is_self, is_exhausted = is_mine and name == self.printed.name, tagged(state, card, Tag.EXHAUSTED)
            if state.cards[card].zone == Zone.PLAY:
                printed = _BY_NAME[name]
                labels = {"card", place, printed.type, *printed.traits, *printed.keywords}
                facts = {"unit": printed.is_unit, "mine": is_mine, "self": is_self, "exhausted": is_exhausted}
                self._labels[card] = labels | {label for label, holds in facts.items() if holds}
            if self._phase == "cylon" and card in tops:
                place = "threat"
            elif is_self and (self.own_move, place) in (("play self", "hand"), ("resolve self", "alert")):
                place = "discarded"
            self._start[card] = place, is_exhausted

    def _select(self, text: str) -> list[str]:
        if text in (*SEAT_LETTERS, "fleet"):
            return [text]
        if text.startswith("all "):
            terms = [(term.startswith("!"), set(term.lstrip("!").split("/"))) for term in text.split()[1:]]
            cards = [card for card, has in self._labels.items() if all(no != bool(has & any_) for no, any_ in terms)]
            assert cards, f"nothing on the table is {text!r}"
            return [self._names[card] for card in cards]
        match = re.fullmatch(r"(?:(\d+) )?([A-F]'s )?(.+)", self._spelt(text))
        assert match
        names = {name for name in self._names.values() if name.startswith(match[2] or "") and match[3] in name[4:]}
        names = {name for name in names if name[4:] == match[3]} or names
        assert len({name[4:] for name in names}) == 1, f"{text!r} matches {sorted(names)}"
        return [min(names)] * int(match[1] or 1)

    def _read(self, text: str) -> Iterator[str]:
        for part in _parts(text):
            cards, changes = part.split(": ")
            yield from (f"{name}: {change}" for name in self._select(cards) for change in changes.split(", "))

    def _effects(self) -> Iterator[str]:
        if self.state.fleet_bonus:
            yield f"fleet: {self.state.fleet_bonus:+}"
        for card, name in self._names.items():
            now = self.state.cards[card]
            face = self.rules.faces[now.face]
            if now.zone in (Zone.PLAY, Zone.PLAYER):
                yield from (f"{name}: no {ban}" for ban, tag in BANS.items() if now.tags & tag)
            if now.zone == Zone.THREAT and now.power != face.threat:
                yield f"{name}: {now.power - face.threat:+}"
            if now.zone == Zone.PLAY:
                if now.power != face.power:
                    yield f"{name}: {now.power - face.power:+}"
                if now.threat != face.threat:
                    yield f"{name}: threat {now.threat - face.threat:+}"
                for word, tag in _TAG_NAMES.items():
                    if now.tags & ~face.tags & tag:
                        yield f"{name}: +{word}"
                    elif face.tags & ~now.tags & tag and not (word in KEYWORDS and now.tags & Tag.EXHAUSTED):
                        yield f"{name}: -{word}"

    def _movements(self) -> Iterator[str]:
        for letter, before, now in zip(SEAT_LETTERS, self._influence, self.influence, strict=False):
            if now != before:
                yield f"{letter}: {now - before:+}"
        for card, (was, was_exhausted) in self._start.items():
            name, place = self._names[card], self._place(card)
            if place != was and (name[4:], was, place) != (SPARE, "deck", "discarded"):
                yield f"{name}: {place}"
            is_on_table = self.state.cards[card].zone in (Zone.PLAY, Zone.STACK) and name[4:] not in _parts(RICH)
            if is_on_table and tagged(self.state, card, Tag.EXHAUSTED) != was_exhausted:
                yield f"{name}: {'restored' if was_exhausted else 'exhausted'}"

    @property
    def effects(self) -> Facts:
        """The changes to numbers, traits, keywords and bans that are in force."""
        return Facts(self._effects(), self._read)

    @property
    def changes(self) -> Facts:
        return Facts([*self._movements(), *self._effects()], self._read)
