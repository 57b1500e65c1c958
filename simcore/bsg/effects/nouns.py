"""Puts the cards, players and amounts of the effect notation into English."""

from ...files.notices import joined
from .parser import Term

_NAMES = {"self": "this card", "host": "the linked unit", "that": "it", "you": "you"}
_KINDS = {"stack": "resource stack"}
_PLACES = {"hand": "hand", "deck": "deck", "discard_pile": "discard pile", "supply": "supply cards"}
_AFTER = {
    "reserve": "in reserve",
    "bare": "with nothing under it",
    "vs": "facing {}",
    "of": "of {}",
    "is": "that is {}",
    "title": "with the title of {}",
    "max_power": "of power {} or less",
}
_AMOUNTS = {
    "count": "the number of {}",
    "mystic": "the mystic value of {}",
    "supplies": "the number of supply cards under {}",
    "flip": "a mystic value revealed by {}",
    "hand_size": "your base's hand size",
    "margin": "the winning margin",
}
_WINNERS = {"best_hands": "the players with the best hands", "flip_contest": "the winner of a contest of mystic values"}
_REFERENCES = ("self", "host", "that", "you", "owner", "top")


def _with_article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"{'an' if words[0].lower() in 'aeio' else 'a'} {words}"


class Nouns:
    """`bound` has the words for what each register holds."""

    def __init__(self) -> None:
        self.bound: dict[str, str] = {}

    def _filter(self, term: Term) -> str:
        if term.word == "title" and (title := term.arguments[0].title):
            return f"{'not ' * term.negated}titled {title}"
        if term.word == "is" and term.negated:
            return f"other than {self.phrase(term.arguments[0])}"
        if term.word in _AFTER:
            return "not " * term.negated + _AFTER[term.word].format(*map(self.phrase, term.arguments))
        return "non-" * term.negated + term.word

    def _parts(self, term: Term) -> tuple[list[str], list[str]]:
        """Return the words that the filters put before the noun, and after it."""
        before, after, owner, place = list[str](), list[str](), "", ""
        for choices in term.filters:
            first, words = choices[0], " or ".join(map(self._filter, choices))
            if first.word == "mine":
                owner = "another player's" if first.negated else "your"
            elif first.word in _PLACES:
                place = _PLACES[first.word]
            elif any(one.word in _AFTER for one in choices):
                after.append(words)
            else:
                before.insert(0 if first.word == "other" else len(before), words)
        owner = owner or ("the" if any(one.startswith("of ") for one in after) else "")
        whose = {"your": "of yours", "another player's": "of another player's"}.get(owner, "")
        where = f"{'among' if place == 'supply cards' else 'in'} {owner or 'any'} {place}" if place else whose
        return before, list(filter(None, [where, *after]))

    def bare(self, term: Term, *, is_plural: bool = False) -> str:
        """Write a kind with its filters, and no article."""
        before, after = self._parts(term)
        noun = _KINDS.get(term.word, term.word)
        return " ".join([*before, noun + "s" * (is_plural and noun != "personnel"), *after])

    def is_reference(self, term: Term) -> bool:
        return term.word in _REFERENCES or term.word in self.bound

    def state(self, term: Term) -> str:
        """Say what a reference's filters ask of it."""
        before, after = self._parts(term)
        return joined([*before, *after]).replace("in any hand", "in your hand")

    def reference(self, term: Term) -> str:
        if term.word == "owner":
            return f"the owner of {self.phrase(term.arguments[0])}"
        if term.word == "top":
            whose, count = self.phrase(term.arguments[0]), self.phrase(term.arguments[1]) if term.arguments[1:] else "1"
            deck = "your deck" if whose == "you" else f"the deck of {whose}"
            if not count.isdecimal():
                return f"as many cards from the top of {deck} as {count}"
            return f"the top {'card' if count == '1' else f'{count} cards'} of {deck}"
        return self.bound.get(term.word) or _NAMES[term.word]

    def _selection(self, term: Term) -> str:
        kind, count = term.arguments[0], term.arguments[1].number if term.arguments[1:] else 1
        if self.is_reference(kind):
            share = {"all": "", "some": "any of "}.get(term.word, f"{'one' if count == 1 else count} of ")
            return share + self.phrase(kind)
        if term.word == "all":
            return f"each {self.bare(kind)}"
        words = self.bare(kind, is_plural=term.word == "some" or count != 1)
        if term.word == "some":
            return f"any number of {words}"
        if term.word == "target":
            other, rest = ("other ", words[6:]) if words.startswith("other ") else ("", words)
            words = f"{other}target {rest}"
        return _with_article(words) if count == 1 else f"{count} {words}"

    def phrase(self, term: Term) -> str:
        """Write any cards, players or amount."""
        if term.number is not None:
            times = f" times {self.phrase(term.arguments[0])}" if term.arguments else ""
            return f"{term.number}{times}".removeprefix("1 times ")
        if term.word in ("target", "pick", "some", "all"):
            return self._selection(term)
        if term.word == "special":
            return _WINNERS[term.arguments[0].word]
        if term.word == "count" and not self.is_reference(term.arguments[0]):
            return _AMOUNTS["count"].format(self.bare(term.arguments[0], is_plural=True))
        if term.word in _AMOUNTS:
            return _AMOUNTS[term.word].format(*map(self.phrase, term.arguments))
        if self.is_reference(term):
            return self.reference(term) + (f" (if {self.state(term)})" if term.filters else "")
        return _with_article(self.bare(term))

    def signed(self, term: Term) -> str:
        """Write an amount that is added."""
        if term.number is None or (term.arguments and abs(term.number) == 1):
            inner = term.arguments[0] if term.number else term
            return f"{'minus' if (term.number or 0) < 0 else 'plus'} {self.phrase(inner)}"
        return f"{term.number:+}" + (f" times {self.phrase(term.arguments[0])}" if term.arguments else "")
