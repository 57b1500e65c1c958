"""Shows one position of a match: the table, the cards that a seat knows of, and its moves on those cards."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from evenkeel.simcore.bsg.data.components import Base
from evenkeel.simcore.bsg.data.ids import ids_of
from evenkeel.simcore.bsg.decks.catalogue import face_text
from evenkeel.simcore.bsg.knowledge import is_hidden
from evenkeel.simcore.bsg.moves import Move, parts_of
from evenkeel.simcore.bsg.output.notation import SEAT_LETTERS, UNSEEN, card_name, cards_in, stack_name
from evenkeel.simcore.bsg.output.view import view_of
from evenkeel.simcore.bsg.pending import Step
from evenkeel.simcore.bsg.state import NO_CARD
from evenkeel.simcore.bsg.table import marker_of, owner_of, power_of
from evenkeel.simcore.bsg.terms import NO_SEAT, Phase, Resource, Tag, Zone
from evenkeel.simcore.jit.sets import each_of
from evenkeel.simcore.runner.match import Match

from ..run.position import Choice, Item, PositionView, Shelf, is_to_move, sentence_case
from .board import table_picture
from .scenes import CARDS_KEY

PROMPTS: dict[int, str] = {
    Step.MULLIGAN: "Keep your hand, or draw a new one.",
    Step.PLACE_RESOURCE: "You may play one card as an asset or a supply card.",
    Step.REARRANGE: "You may bring a card to the top of its unit stack.",
    Step.ACTION: "Take an action, or pass.",
    Step.JUMP: "The fleet jumps. Give up an asset or a supply card.",
    Step.FACE_THREATS: "Challenge a threat, or pass and lose influence.",
    Step.STRAFE: "Choose the kind of challenge.",
    Step.SNIPER: "Your Sniper may name the defender.",
    Step.DEFENDER: "Choose a defender, or decline.",
    Step.SNIPED_DEFENDER: "Defend with the unit that the Sniper named, or decline.",
    Step.EFFECT_ROUND: "Play an event or use an ability in this challenge, or pass.",
    Step.UNDEFENDED: "There is no defender. You may manipulate.",
    Step.JOIN_STACK: "Choose the unit that it goes onto.",
    Step.EXPEDITE: "You may expedite a card with the excess.",
    **dict.fromkeys((Step.DISCOUNT, Step.AIDS, Step.CONVERT, Step.SPEND), "Pay {owed}."),
    Step.REQUIREMENT: "You may use help to meet the mission's requirement.",
    Step.COMMIT_UNITS: "Commit a unit for the mission.",
    Step.TRIGGERS: "Choose which text happens next.",
    Step.OFFER_ABILITY: "Use the text of {origin}?",
    Step.ABILITY: "Choose for {origin}.",
    Step.PLACE: "Choose which card goes next, or where it goes.",
}
_GROUPS: dict[int, str] = {
    Move.ASSET: "Make an asset",
    Move.SUPPLY: "Make a supply card",
    Move.PLAY: "Play a card",
    Move.USE: "Use an ability",
    Move.RESOLVE: "Resolve a mission",
    Move.CHALLENGE: "Challenge",
}
_RESOURCES = {resource.name[0]: resource.name.lower() for resource in Resource}
_STACK, _NAME_A_STACK = re.compile(r"\b([PLS])(\d+)$"), (Move.SUPPLY, Move.SPEND, Move.SACRIFICE)
"""A log's `L2` is `2 logistics` on the table."""
_ON_TABLE = (Zone.PLAYER, Zone.PLAY, Zone.STACK, Zone.THREAT)


class _Viewer:
    def __init__(self, match: Match, viewer: int | None) -> None:
        self.components, self.rules, self.state = match.components, match.rules, match.state()
        self.ids, self.viewer = ids_of(match.components), viewer

    def sees(self, card: int) -> bool:
        return self.viewer is None or not is_hidden(self.state.cards[card], self.viewer)

    def key(self, number: int) -> Hashable:
        """The rules list one move for cards that are alike, so those share a key."""
        card = self.state.cards[number]
        if card.zone in _ON_TABLE:
            return number
        return owner_of(number), card.zone, card.attached, card.face if self.sees(number) else None

    def item(self, number: int, copies: int = 1) -> Item:
        if not self.sees(number):
            return Item(self.key(number), "An unseen card")
        key = self.ids.ids[self.state.cards[number].face]
        face = self.components.cards.get(key) or self.components.bases[key]
        is_asset = self.state.cards[number].zone == Zone.STACK and not isinstance(face, Base)
        title = f"{copies} × {face.name}" if copies > 1 else face.name
        return Item(
            self.key(number),
            f"Asset {stack_name(self.rules, self.state, number)}" if is_asset else title,
            [face.name] if is_asset else face_text(face),
        )

    def items(self, cards: Iterable[int]) -> list[Item]:
        """They are in the order of their names, as that of their numbers would tell of the deck."""
        cards = list(cards)
        copies, firsts = Counter(map(self.key, cards)), {self.key(card): card for card in cards}
        return sorted((self.item(card, copies[key]) for key, card in firsts.items()), key=lambda item: item.title)

    def known(self, seat: int, zone: int) -> list[Item]:
        return self.items(filter(self.sees, each_of(self.state.zones[zone], seat)))

    def spots(self, names: list[str], movable: set[int]) -> Iterator[tuple[str, Item]]:
        for seat, name in enumerate(names):
            yield str(marker_of(seat)), Item(marker_of(seat), name)
            cards = [card for zone in _ON_TABLE[1:] for card in each_of(self.state.zones[zone], seat)]
            looks = {card: self._looks(card) for card in cards}
            for card in cards:
                twin = next((one for one in [card, *cards] if one in movable and looks[one] == looks[card]), card)
                item = self.item(card)
                yield str(card), Item(twin, item.title, item.lines)

    def _looks(self, number: int) -> tuple[object, ...]:
        card = self.state.cards[number]
        if card.zone == Zone.STACK:
            return stack_name(self.rules, self.state, number), card.tags & Tag.EXHAUSTED
        return card.zone, card.face, card.tags, card.power, card.beneath

    def name(self, card: int) -> str:
        return card_name(self.ids, self.state, card) if self.sees(card) else UNSEEN

    def _challenge(self) -> str:
        state, challenge = self.state, self.state.challenge
        if not challenge.under_way or challenge.over or challenge.broken:
            return ""
        sides = [
            f"{self.name(one)} (power {power_of(state, one)})"
            for one in (challenge.challenger, challenge.defender)
            if one != NO_CARD
        ]
        target = "a threat" if challenge.challenged == NO_SEAT else SEAT_LETTERS[challenge.challenged]
        return f"{SEAT_LETTERS[challenge.seat]} challenges {target} with {' against '.join(sides)}."

    def prompt(self) -> tuple[str, str]:
        """Return what is asked, and what it is about."""
        state = self.state
        step, amounts = state.pending[state.depth - 1].step, state.payment.owed.amounts
        owed = ", ".join(f"{amounts[one]} {one.name.lower()}" for one in Resource if amounts[one] > 0)
        origin = state.scopes[state.chain - 1].origin if step in (Step.OFFER_ABILITY, Step.ABILITY) else NO_CARD
        text = PROMPTS.get(step, "Choose.").format(owed=owed or "the cost", origin=origin and self.name(origin))
        if Step.DISCOUNT <= step <= Step.SPEND:
            return (
                text,
                f"This is for {self.name(state.payment.card)}. Spend the largest stack that you will use first.",
            )
        return text, " ".join([self._challenge(), *(self.item(origin).lines[1:] if origin else ())]).strip()

    def choice(self, index: int, move: int, text: str) -> Choice:
        kind, cards = parts_of(move)[0], cards_in(move)
        groups = [_GROUPS.get(kind, Move(kind).name.capitalize()), *map(self.name, cards[: len(cards) - 1])]
        text = f"make {self.name(cards[0])} an asset" if kind == Move.ASSET else text
        text = f"take option {parts_of(move)[1] + 1}" if kind == Move.BRANCH else text
        text = _STACK.sub(lambda found: f"{found[2]} {_RESOURCES[found[1]]}", text) if kind in _NAME_A_STACK else text
        assets = [self.name(card) for card in cards if self.state.cards[card].zone == Zone.STACK]
        return Choice(index, sentence_case(text), groups, [self.key(card) for card in cards], ", ".join(assets))


def position_view(match: Match, viewer: int | None) -> PositionView:
    seen, decision, lineup = _Viewer(match, viewer), match.decisions[-1], match.study.lineup
    assert lineup
    state, focus = seen.state, decision.seat if viewer is None else viewer
    decks = [lineup.seated[player.deck_list] for player in state.players[: state.player_count]]
    names = [f"{letter}: {deck}" for letter, deck in zip(SEAT_LETTERS, decks, strict=False)]
    moves = list(enumerate(zip(decision.legal, match.legal_moves, strict=True))) if is_to_move(match, viewer) else []
    moves.sort(key=lambda one: (parts_of(one[1][0])[0], one[1][1]))
    named = {card for _, (move, _) in moves for card in cards_in(move)}

    hand = seen.known(focus, Zone.HAND)
    elsewhere = seen.items(card for card in named if state.cards[card].zone not in _ON_TABLE)
    shelves = [
        Shelf("To choose from", [item for item in elsewhere if item.key not in {one.key for one in hand}]),
        Shelf(f"Hand of {names[focus]}", hand),
    ]
    for seat, name in enumerate(names):
        title = f"{'Hand' if viewer is None else 'Known in the hand'} of {name}"
        shelves += [] if seat == focus else [Shelf(title, seen.known(seat, Zone.HAND))]
    for title, zone in (
        ("Under the units", Zone.COVERED),
        ("Supply cards", Zone.SUPPLY),
        ("Discard pile", Zone.DISCARD_PILE),
    ):
        shelves += [Shelf(f"{title} of {name}", seen.known(seat, zone), False) for seat, name in enumerate(names)]
    phase = f"Turn {state.turn}, {Phase(state.phase).name.capitalize()} phase" if state.turn else "Set-up"
    prompt, context = seen.prompt() if moves else ("", "")
    return PositionView(
        heading=phase,
        seats=names,
        prompt=prompt,
        context=context,
        choices=[seen.choice(index, *move) for index, move in moves],
        pictures=[table_picture(view_of(seen.ids, seen.rules, state), decks)],
        caption=CARDS_KEY,
        spots=dict(seen.spots(names, named)),
        shelves=[shelf for shelf in shelves if shelf.items],
    )
