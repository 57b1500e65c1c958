"""Reads the list in the deck editor, and changes it a card at a time."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from evenkeel.reports.bsg.curve import curve_chart
from evenkeel.simcore.bsg import decks
from evenkeel.simcore.bsg.data.components import Base, Components
from evenkeel.simcore.bsg.decks.catalogue import text_in_english
from evenkeel.simcore.bsg.decks.files import parse_deck
from evenkeel.simcore.bsg.decks.names import Names
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.notices import listening

from ..deck import bsg_decks
from .records import Records

PASTED = Path("The list")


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
            return Reading(deck, decks.reasons_illegal(self.components, deck) if deck else [])
        with listening() as remarks:
            named = parse_deck(self._names, text.encode(errors="replace"), PASTED)
        facts = decks.deck_summary(self.components, named)
        kinds = ", ".join(f"{facts[kind]} {kind}" for kind in ("personnel", "ships", "events", "missions"))
        icons = ", ".join(
            f"{count} {key.removesuffix('_icons')}" for key, count in facts.items() if key.endswith("_icons")
        )
        summary = f"{facts['cards']} cards on {facts['base']}: {kinds}. Icons: {icons}."
        return Reading(
            named.deck, decks.reasons_illegal(self.components, named.deck), remarks, summary, curve_chart(facts).svg()
        )

    def with_card(self, deck: decks.Deck, key: str, more: int) -> str:
        """A base takes the old one's place. A deck that has none yet gets the first."""
        base, cards = decks.base_of(deck) or next(iter(self.components.bases)), decks.cards_of(deck)
        if key in self.components.bases:
            return self.text_of(decks.make_deck(key if more > 0 else base, cards))
        return self.text_of(decks.make_deck(base, cards | {key: max(0, cards.get(key, 0) + more)}))

    def opened(self, source: str, name: str) -> tuple[str, str, list[str]]:
        """Return a deck's name, its list, and any remarks on how its file was read."""
        with listening() as remarks:
            _, found = bsg_decks([source], self._scenario, [])
        if len(found) > 1:
            raise InputError(f"That is {len(found)} decks. Name one.")
        name = name or found[0].name.replace(":", " ")
        return f"my {name}" if name in self.components.decks else name, self.text_of(found[0].deck), remarks

    def uploaded(self, name: str, raw: bytes) -> tuple[str, str, list[str]]:
        with listening() as remarks:
            named = parse_deck(self._names, raw, Path(Path(name).name))
        return named.name, self.text_of(named.deck), remarks
