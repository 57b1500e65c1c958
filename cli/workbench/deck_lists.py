"""Reads the list in the deck editor, and changes it a card at a time."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from evenkeel.reports.bsg.curve import curve_chart
from evenkeel.simcore.bsg import decks
from evenkeel.simcore.bsg.data.components import Base, Components
from evenkeel.simcore.bsg.decks.catalogue import text_in_english
from evenkeel.simcore.bsg.decks.draft import MAX_ENTRY_LENGTH
from evenkeel.simcore.bsg.decks.files import parse_deck
from evenkeel.simcore.bsg.decks.lines import meanings, split_comment
from evenkeel.simcore.bsg.decks.model import resources_paid
from evenkeel.simcore.bsg.decks.names import Names
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.notices import counted, listening
from evenkeel.simcore.files.seals import sealed

from ..deck import bsg_decks
from .records import Records

PASTED = Path("The list")
FIRST_LINES = 8
"""A new card is tried at the end of a list, and then after each of so many lines."""


class DeckDraft(BaseModel):
    name: str = "mine"
    text: str = ""
    kept: str = ""
    """This list is also in a file, so replacing it loses nothing."""
    file: str = ""
    """The page saved the list here last."""


DECK_DRAFTS = Records("decks", DeckDraft)


@dataclass(frozen=True)
class Reading:
    deck: decks.Deck
    reasons: list[str] = field(default_factory=list)
    """These say why it is not legal."""
    remarks: list[str] = field(default_factory=list)
    summary: str = ""
    curve: str = ""


class DeckLists:
    """This has the cards as one scenario has them."""

    def __init__(self, scenario: str) -> None:
        self._scenario = scenario or None
        self.components: Components = bsg_decks([], self._scenario, [])[0]
        self._names = Names(self.components)

    def text_of(self, deck: decks.Deck) -> str:
        lines = decks.deck_text(self.components, decks.NamedDeck("", dict(deck))).splitlines()
        return "\n".join(line for line in lines if not line.startswith("#")).strip() + "\n"

    def card_text(self, key: str) -> str:
        face = self._names.faces[key]
        own = (
            [f"Influence {face.starting_influence}, hand {face.hand_size}."]
            if isinstance(face, Base)
            else [f"{one}." for one in face.keywords]
        )
        return " ".join([*(["Banned."] if self.components.is_banned(key) else []), *own, *text_in_english(face)])

    def read(self, text: str) -> Reading:
        """A list with no card yet is a deck to be built, if it is just as `with_card` leaves one."""
        blanks = (
            {self.text_of(deck).strip(): deck for deck in (decks.make_deck(base, {}) for base in self.components.bases)}
            if text.strip().count("\n") == 0
            else {}
        )
        if not text.strip() or text.strip() in blanks:
            deck = blanks.get(text.strip(), {})
            return Reading(deck, decks.reasons_illegal(self.components, deck)[-1:] if deck else [])
        with listening() as remarks:
            named = parse_deck(self._names, text.encode(errors="replace"), PASTED)
        facts = decks.deck_summary(self.components, named)
        kinds = ", ".join(
            [
                f"{facts['personnel']} personnel",
                *(counted(facts[f"{kind}s"], kind) for kind in ("ship", "event", "mission")),
            ]
        )
        icons = ", ".join(
            f"{count} {key.removesuffix('_icons')}" for key, count in facts.items() if key.endswith("_icons")
        )
        summary = f"{counted(facts['cards'], 'card')} on {facts['base']}: {kinds}. Icons: {icons}."
        return Reading(
            named.deck, decks.reasons_illegal(self.components, named.deck), remarks, summary, curve_chart(facts).svg()
        )

    def with_card(self, deck: decks.Deck, key: str, more: int) -> decks.Deck:
        """A base takes the old one's place. A deck that has none yet gets the first that yields what the card costs."""
        bases, cards = self.components.bases, decks.cards_of(deck)
        if key in bases:
            return decks.make_deck(key, cards) if more > 0 else deck
        paid = resources_paid(self.components.cards[key])
        base = decks.base_of(deck) or max(bases, key=lambda one: bases[one].resource in paid)
        return decks.make_deck(base, cards | {key: max(0, cards.get(key, 0) + more)})

    def _reads_as(self, text: str, deck: decks.Deck) -> bool:
        with suppress(InputError), listening():
            return parse_deck(self._names, text.encode(errors="replace"), PASTED).deck == deck
        return False

    def edited(self, text: str, old: decks.Deck, new: decks.Deck, key: str) -> str | None:
        """Change one card's line, so that comments and spare cards stay. None if the list must be written anew."""
        if text.strip() in ("", self.text_of(old).strip() if old else ""):
            return self.text_of(new)
        is_base, lines = key in self.components.bases, text.rstrip().split("\n")
        was, name = decks.base_of(old) if is_base else key, self._names.faces[key].name
        more, tries = decks.cards_of(new).get(key, 0) - decks.cards_of(old).get(key, 0), []
        for at, line in enumerate(lines):
            said, comment = split_comment(line[:MAX_ENTRY_LENGTH])
            for copies in (copies + more for card, copies in meanings(self._names, said) if card == was):
                fresh = f"{'Base:' if is_base else copies} {name}{comment.strip() and f' # {comment.strip()}'}"
                tries.append([*lines[:at], *[fresh] * (copies > 0), *lines[at + 1 :]])
        places = len(lines), *range(1, min(len(lines), FIRST_LINES))
        tries += [[*lines[:at], f"{more} {name}", *lines[at:]] for at in places if more > 0]
        return next((text for text in ("\n".join(one) + "\n" for one in tries) if self._reads_as(text, new)), None)

    def file_text(self, text: str, deck: decks.Deck) -> str:
        """A list is saved as it was typed, unless its form cannot end in a comment, as JSON's cannot."""
        return (
            text
            if self._reads_as(sealed(text.encode(errors="replace"), is_markup=False).decode(), deck)
            else self.text_of(deck)
        )

    def own_name(self, name: str) -> str:
        """A deck cannot meet a built-in one of the same name."""
        return f"my {name}" if name.casefold() in self.components.decks else name

    def opened(self, source: str, name: str) -> tuple[str, str, list[str]]:
        """Return a deck's name, its list, and any remarks on how its file was read."""
        with listening() as remarks:
            _, found = bsg_decks([source], self._scenario, [])
        if len(found) > 1:
            raise InputError(f"That is {len(found)} decks. Name one.")
        name = name or found[0].name.replace(":", " ")
        return self.own_name(name), self.text_of(found[0].deck), remarks

    def uploaded(self, name: str, raw: bytes) -> tuple[str, str, list[str]]:
        with listening() as remarks:
            named = parse_deck(self._names, raw, Path(Path(name).name))
        return self.own_name(named.name), self.text_of(named.deck), remarks
