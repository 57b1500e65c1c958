"""A game's log: each move, and what happened between the moves.

The log is made by running the rules uncompiled, one step at a time, and comparing the position before and
after. So it shows what the engine did, and holds no rule of its own. It shows the hidden cards too, unless it is
told to one seat.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ...game.narrator import Narrator
from ...jit.primitives import has
from ...jit.sets import each_of
from ...model.forward_model import Moves
from ..cylon import fleet_defense, threat_level
from ..data.components import Components
from ..data.ids import ids_of
from ..effects.code import Hook
from ..effects.continuous import refresh
from ..influence import rank_of
from ..knowledge import is_hidden
from ..limits import MAX_IDLE_STEPS
from ..machine import apply, run_step
from ..moves import Move, parts_of
from ..pending import Step
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import base_of, deck_card, owner_of, power_of
from ..terms import Phase, Result, Tag, Zone
from .notation import SEAT_LETTERS, UNSEEN, as_seen, card_name, move_text, stack_name, subject_text

MAX_LINES_BETWEEN_MOVES = 200
"""Only a loop of effects gives more lines than this."""
_MARGIN = " " * 9
_SEATING = re.compile(r"[A-Z] \(seat \d\): (.*), on .*", re.DOTALL)
_ARRIVALS: dict[int, str] = {
    Zone.DECK: "to the deck",
    Zone.HAND: "to the hand",
    Zone.DISCARD_PILE: "to the discard pile",
    Zone.PLAY: "into play",
    Zone.COVERED: "under a unit",
    Zone.STACK: "made an asset",
    Zone.SUPPLY: "made a supply card",
    Zone.THREAT: "revealed as a threat",
}
_TURNS = ((Tag.RESERVE, "committed", "readied"), (Tag.EXHAUSTED, "exhausted", "restored"))
_TOLD_BY_TEXT = (Move.ASSET, Move.SUPPLY, Move.PLAY, Move.EXPEDITE, Move.RAISE)
"""The text of these moves says what becomes of their card."""
_ENDINGS: dict[int, str] = {
    Result.INFLUENCE: "won on influence",
    Result.ELIMINATION: "won by elimination",
    Result.FAULT: "a fault: one of the engine's tables was full",
}


@dataclass(frozen=True)
class _Position:
    cards: list[tuple[int, int, int]]
    influence: list[int]
    reshuffles: list[int]
    live: int
    phases: int
    attacks: int
    jumps: int


class BsgNarrator(Narrator):
    def __init__(
        self, components: Components, rules: Rules, decks: Sequence[str], state: State, viewer: int | None
    ) -> None:
        """`decks` has the names of the plan's decks."""
        self.ids, self.rules, self.state, self.viewer = ids_of(components), rules, state, viewer
        self.players = state.players[: state.player_count]
        self.decks = [decks[player.deck_list] for player in self.players]
        self.numbers = [
            card
            for seat, player in enumerate(self.players)
            for card in (base_of(seat), *(deck_card(seat, place) for place in range(player.card_count)))
        ]
        self.last_played = NO_CARD
        """The card that the last move played or placed."""

    def position(self) -> _Position:
        state = self.state
        return _Position(
            [(card.zone, card.tags, card.power) for card in map(state.cards.__getitem__, self.numbers)],
            [player.influence for player in self.players],
            [player.stats.reshuffles for player in self.players],
            state.live,
            state.phases,
            state.stats.attacks,
            state.stats.jumps,
        )

    def is_unseen(self, card: int) -> bool:
        return self.viewer is not None and is_hidden(self.state.cards[card], self.viewer)

    def name(self, card: int) -> str:
        return card_name(self.ids, self.state, card)

    def names(self, cards: Sequence[int]) -> str:
        unseen = sum(map(self.is_unseen, cards))
        others = [UNSEEN if unseen == 1 else f"{unseen} cards"] if unseen else []
        return "; ".join([*(self.name(card) for card in cards if not self.is_unseen(card)), *others])

    def owned(self, card: int) -> str:
        return f"{SEAT_LETTERS[owner_of(card)]}'s {self.name(card)}"

    def held(self, seat: int, zone: int) -> list[int]:
        return list(each_of(self.state.zones[zone], seat))

    def set_up(self) -> Iterator[str]:
        for seat, player in enumerate(self.players):
            base, hand = self.name(base_of(seat)), self.names(self.held(seat, Zone.HAND))
            yield f"{SEAT_LETTERS[seat]} (seat {seat + 1}): {self.decks[seat]}, on {base}, {player.influence} influence"
            yield f"  Hand: {hand or 'none'}"

    def seat_summary(self, seat: int) -> str:
        state, rules = self.state, self.rules
        stacks = " ".join(stack_name(rules, state, stack) for stack in self.held(seat, Zone.STACK)[1:])
        table = "; ".join(subject_text(self.ids, rules, state, seat, card) for card in self.held(seat, Zone.PLAY))
        return (
            f"  {SEAT_LETTERS[seat]}: {self.players[seat].influence} influence, {len(self.held(seat, Zone.HAND))} in "
            f"hand, stacks: base of {state.cards[base_of(seat)].beneath + 1}{', ' if stacks else ''}{stacks}; "
            f"in play: {table or 'nothing'}"
        )

    def heading(self) -> Iterator[str]:
        state = self.state
        if state.phase == Phase.READY:
            for seat, player in enumerate(self.players if state.turn == 1 and self.viewer is not None else ()):
                if seat != self.viewer:
                    choice = "took a mulligan" if player.stats.mulligan else "kept the hand"
                    yield f"{_MARGIN}{SEAT_LETTERS[seat]} {choice}"
            yield ""
            yield f"Turn {state.turn}"
            yield from (self.seat_summary(seat) for seat in range(state.player_count) if has(state.live, seat))
        yield f"  {Phase(state.phase).name.capitalize()} phase, {SEAT_LETTERS[state.first]} first"

    def card_change(self, card: int, was: tuple[int, int, int], step: int) -> str:
        (zone, tags, power), now = was, self.state.cards[card]
        if now.zone != zone:
            if zone == Zone.DECK and now.zone == Zone.HAND:
                return "drawn"
            if zone == Zone.DECK and step == Step.FLIP:
                return f"mystic value {self.rules.faces[now.face].mystic}"
            if now.zone == Zone.THREAT:
                return f"{_ARRIVALS[now.zone]} of power {power_of(self.state, card)}"
            is_told = card == self.last_played and now.zone not in (Zone.HAND, Zone.DECK)
            is_told = is_told and (zone != Zone.PLAY or now.zone != Zone.DISCARD_PILE)
            is_shuffled = now.zone == Zone.DECK and zone == Zone.DISCARD_PILE and step != Step.REMOVE
            return "" if is_told or is_shuffled else _ARRIVALS.get(now.zone, "")
        if step == Step.READY_CARDS or (zone == Zone.STACK and card == self.last_played):
            return ""
        words = [gained if now.tags & tag else lost for tag, gained, lost in _TURNS if (tags ^ now.tags) & tag]
        if now.power != power and zone in (Zone.PLAY, Zone.THREAT):
            words.append(f"power {power} to {now.power}")
        return ", ".join(words)

    def changes(self, before: _Position, after: _Position, step: int) -> Iterator[str]:
        """Tell what one step or move changed."""
        found: dict[tuple[int, str], list[int]] = {}
        for card, was, now in zip(self.numbers, before.cards, after.cards, strict=True):
            if was != now and (change := self.card_change(card, was, step)):
                found.setdefault((owner_of(card), change), []).append(card)
        for seat, letter in enumerate(SEAT_LETTERS[: len(self.players)]):
            if after.reshuffles[seat] > before.reshuffles[seat]:
                yield f"{letter} shuffles the discard pile into a new deck"
        for (seat, change), cards in found.items():
            letter, listed = SEAT_LETTERS[seat], self.names(cards)
            owned = "card" if listed == UNSEEN else listed
            yield f"{letter} draws {listed}" if change == "drawn" else f"{letter}'s {owned}: {change}"
        for seat, (was_at, now_at) in enumerate(zip(before.influence, after.influence, strict=True)):
            if now_at != was_at:
                verb = "gains" if now_at > was_at else "loses"
                yield f"{SEAT_LETTERS[seat]} {verb} {abs(now_at - was_at)} influence, and has {now_at}"
            if has(before.live & ~after.live, seat):
                yield f"{SEAT_LETTERS[seat]} is eliminated"
        if after.jumps > before.jumps:
            yield "Every threat is a Cylon: the fleet jumps"

    def preview(self, step: int) -> str:
        """The numbers that the next step decides on."""
        state, challenge = self.state, self.state.challenge
        if step == Step.ATTACK_TEST:
            return f"Threat level {threat_level(state, self.rules)} against fleet defence {fleet_defense(state)}"
        if step == Step.COMPARE and not (challenge.broken or challenge.over):
            sides = ((challenge.challenger, challenge.challenger_mystic), (challenge.defender, state.mystic))
            return " against ".join(f"{self.owned(unit)} {power_of(state, unit)}+{value}" for unit, value in sides)
        if step == Step.OFFER_ABILITY:
            scope = state.scopes[state.chain - 1]
            hook = self.rules.abilities[scope.ability].hook
            if hook not in (Hook.ACT, Hook.PLAY, Hook.RESOLVE) and not self.is_unseen(scope.origin):
                return f"{self.owned(scope.origin)}: its {'red text' if hook == Hook.RED else 'text'} is set off"
        return ""

    def steps(self, moves: Moves) -> Iterator[str]:
        state, before, moves.count = self.state, self.position(), 0
        for _ in range(MAX_IDLE_STEPS):
            if moves.count > 0 or state.result != Result.UNDER_WAY:
                return
            task = state.pending[state.depth - 1]
            step = task.step
            preview = self.preview(step)
            run_step(state, self.rules, moves)
            if state.stale:
                refresh(state, self.rules)
            after = self.position()
            if after.phases > before.phases:
                self.last_played = NO_CARD
                yield from self.heading()
            if preview and (task.step != step or (moves.count > 0 and state.pending[state.depth - 1] is task)):
                yield _MARGIN + preview + (": the Cylons attack" if after.attacks > before.attacks else "")
            if after != before and after.phases == before.phases:
                yield from (_MARGIN + line for line in self.changes(before, after, step))
            before = after
        state.result = state.result or Result.UNFINISHED

    def until_choice(self, moves: Moves) -> Iterator[str]:
        if self.state.stale:
            refresh(self.state, self.rules)
        lines = self.steps(moves)
        yield from islice(lines, MAX_LINES_BETWEEN_MOVES)
        if left_out := sum(1 for _ in lines):
            yield f"{_MARGIN}... and {left_out:,} more lines without a move"

    def is_told(self, step: int, move: int, moves: Moves) -> bool:
        """That another player had a choice at all can give away a card in the hand."""
        state, (kind, card, _) = self.state, parts_of(move)
        if self.viewer in (None, moves.seat):
            return not (moves.count == 1 and kind == Move.PASS and step == Step.EFFECT_ROUND)
        if step == Step.MULLIGAN:  # G2.3
            return False
        if step in (Step.OFFER_ABILITY, Step.TRIGGERS):
            return not self.is_unseen(card if step == Step.TRIGGERS else state.scopes[state.chain - 1].origin)
        return kind not in (Move.PASS, Move.DECLINE) or step not in (Step.EFFECT_ROUND, Step.EXPEDITE, Step.REARRANGE)

    def move(self, number: int, move: int, moves: Moves) -> Iterator[str]:
        state, before, (kind, card, _) = self.state, self.position(), parts_of(move)
        step, indent = state.pending[state.depth - 1].step, "  " if state.depth > 1 else ""
        text, is_told = move_text(self.ids, self.rules, state, moves.seat, move), self.is_told(step, move, moves)
        if kind in _TOLD_BY_TEXT:
            self.last_played = card
        apply(state, self.rules, move)
        if state.stale:
            refresh(state, self.rules)
        if is_told:  # A gap in the numbers would show a choice that is not told.
            text = text if self.viewer is None else as_seen(self.ids, state, self.viewer, move, text)
            yield f"{number if self.viewer is None else '':4}  {SEAT_LETTERS[moves.seat]}  {indent}{text}"
        if kind == Move.MULLIGAN and is_told:
            yield _MARGIN + "New hand: " + self.names(self.held(moves.seat, Zone.HAND))
        elif kind not in (Move.MULLIGAN, Move.SPEND):
            yield from (_MARGIN + line for line in self.changes(before, self.position(), step))

    def result(self, moves: Moves) -> Iterator[str]:
        state = self.state
        if moves.overflowed:
            state.result = Result.FAULT
        ending = _ENDINGS.get(state.result, "unfinished: it reached a cap on turns, moves or a loop of effects")
        yield ""
        yield f"Result in turn {state.turn}: {ending}"
        for seat in sorted(range(state.player_count), key=lambda seat: rank_of(state, seat)):
            rank = f"{rank_of(state, seat)}. " if state.winners else ""
            yield f"  {rank}{SEAT_LETTERS[seat]} ({self.decks[seat]}): {self.players[seat].influence} influence"


def decks_in(set_up: Sequence[str]) -> list[str]:
    """The name of each seat's deck, from the first lines of a log."""
    return [found[1] for found in map(_SEATING.fullmatch, set_up) if found]
