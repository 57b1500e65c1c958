"""The text of a move, as `replay` prints it and as the tests write it.

Players are the letters A to F. Another player's card has its owner in front: `B's Colonial Viper 113`.
A resource stack is `base`, or its resource and yield, such as `L3`.
"""

from ..data.ids import Ids
from ..effects.code import Hook
from ..knowledge import is_hidden
from ..moves import Move, parts_of
from ..rules import Rules
from ..state import State
from ..table import base_of, owner_of
from ..terms import Resource, Tag, Zone

SEAT_LETTERS = "ABCDEF"
UNSEEN = "a card"
_NAME_NO_CARD = (
    *(Move.KEEP, Move.MULLIGAN, Move.PASS, Move.ACCEPT, Move.DECLINE, Move.MANIPULATE),
    *(Move.DISCOUNT, Move.CONVERT, Move.STRAFE, Move.BRANCH),
)


def card_name(ids: Ids, state: State, card: int) -> str:
    return ids.names[state.cards[card].face]


def stack_name(rules: Rules, state: State, stack: int) -> str:
    if stack == base_of(owner_of(stack)):
        return "base"
    top = state.cards[stack]
    return f"{Resource(rules.faces[top.face].resource).name[0]}{top.beneath + 1}"


def subject_text(ids: Ids, rules: Rules, state: State, seat: int, card: int) -> str:
    """A card, stack, threat or player, as a seat would name it."""
    named, letter = state.cards[card], SEAT_LETTERS[owner_of(card)]
    if named.zone == Zone.PLAYER:
        return letter
    text = stack_name(rules, state, card) if named.zone == Zone.STACK else card_name(ids, state, card)
    if named.zone == Zone.THREAT:
        text = f"threat {text}"
    elif named.zone == Zone.SUPPLY:
        text = f"{text} from {stack_name(rules, state, named.attached)}"
    elif named.zone == Zone.PLAY:
        states = [tag.name.lower() for tag in (Tag.EXHAUSTED, Tag.RESERVE) if named.tags & tag]
        text += f" ({', '.join(states)})" if states else ""
    return text if owner_of(card) == seat else f"{letter}'s {text}"


def cards_in(move: int) -> list[int]:
    """List the cards, stacks and players that a move names."""
    kind, first, second = parts_of(move)
    return [] if kind in _NAME_NO_CARD else [first, second] if kind in (Move.SUPPLY, Move.CHALLENGE) else [first]


def as_seen(ids: Ids, state: State, viewer: int, move: int, text: str) -> str:
    """A move's text, without the name of a card that the viewer cannot see in this state."""
    for card in cards_in(move):
        if state.cards[card].zone != Zone.PLAYER and is_hidden(state.cards[card], viewer):
            text = text.replace(f" {card_name(ids, state, card)}", f" {UNSEEN}", 1).replace(f"'s {UNSEEN}", "'s card")
    return text


def seen_move_text(ids: Ids, rules: Rules, state: State, seat: int, move: int) -> str:
    """A player may have to move a card unseen, such as the top of the deck."""
    return as_seen(ids, state, seat, move, move_text(ids, rules, state, seat, move))


def move_text(ids: Ids, rules: Rules, state: State, seat: int, move: int) -> str:
    """The text of a move that the seat is about to make in this state."""
    kind, first, second = parts_of(move)
    verb = Move(kind).name.lower()

    def named(card: int) -> str:
        return subject_text(ids, rules, state, seat, card)

    match kind:
        case Move.KEEP | Move.MULLIGAN | Move.PASS | Move.ACCEPT | Move.DECLINE | Move.MANIPULATE:
            return verb
        case Move.DISCOUNT | Move.CONVERT:
            return f"{verb} {Resource(first).name.lower()}"
        case Move.STRAFE:
            return f"strafe as {'ship' if first else 'personnel'}"
        case Move.BRANCH:
            return "second" if first else "first"
        case Move.SUPPLY:
            return f"supply {named(first)} under {named(second)}"
        case Move.CHALLENGE:
            return f"challenge {named(second)} with {named(first)}"
        case Move.DEFEND:
            return f"defend with {named(first)}"
        case Move.TRIGGER:
            that = state.triggers[second].that
            return f"trigger {named(first)}" + (f" for {named(that)}" if that and that != first else "")
        case Move.USE:
            face = rules.faces[state.cards[first].face]
            acts = [at for at in range(face.first_ability, face.end_ability) if rules.abilities[at].hook == Hook.ACT]
            which = f" ability {acts.index(second) + 1}" if len(acts) > 1 and second in acts else ""
            return f"use {named(first)}{which}"
    return f"{verb} {named(first)}"
