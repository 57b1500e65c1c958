"""Puts a card's effect into English, from its notation. These are our own words, and not the printed text."""

from collections.abc import Sequence
from functools import lru_cache

from ...files.notices import joined
from .nouns import Nouns
from .parser import Statement, Term, Text, parse_effect, parse_requirement

_STEPS = {
    "commit": "commit {}",
    "ready": "ready {}",
    "exhaust": "exhaust {}",
    "commit_exhaust": "commit and exhaust {}",
    "restore": "restore {}",
    "defeat": "defeat {}",
    "sacrifice": "sacrifice {}",
    "show": "reveal {}",
    "look": "look at {}",
    "set": "make it {}",
    "cancel": "that does not happen",
    "end_challenge": "end the challenge",
    "discount": "pay {} less",
}
_CHANGES = {"power": "power", "threat_value": "Cylon threat"}
_FOR_PLAYERS = ("draw", "discard", "gain", "lose")
_PLACES = {
    "hand": "put {} into its owner's hand",
    "discard_pile": "put {} into the discard pile",
    "deck": "shuffle {} into the deck",
    "deck_top": "put {} on top of the deck",
    "deck_bottom": "put {} under the deck",
    "supply": "make {} a supply card",
}
_BANS = {
    "declare_challenge": "challenge",
    "defend": "defend",
    "targeting": "be targeted",
    "power_targeting": "be targeted by a change of power",
    "influence_gain": "gain influence",
    "influence_loss": "lose influence",
}
_EVENTS = {
    "enters": ("enter", "play"),
    "leaves": ("leave", "play"),
    "defeated": ("be", "defeated"),
    "challenges": ("challenge", ""),
    "challenged": ("be", "challenged"),
    "undefended": ("be", "not defended against"),
    "wins": ("win", "a challenge"),
    "flipped": ("be", "revealed for a mystic value"),
    "challenge_flip": ("reveal", "a mystic value in a challenge"),
    "loses": ("lose", "influence"),
    "draws": ("draw", "a card"),
    "plays_event": ("play", "an event"),
    "spends": ("spend", "a resource stack"),
    "resolves": ("be", "resolved"),
}
_ROUTINES = {
    "challenge_toll": "challenging you costs {} of any resource",
    "not_singular": "{} does not stack",
    "two_slots": "this card can count as both {} and {} for a mission",
    "swap_equal_power": "exchange {} and {}, if their power is equal",
    "unstack": "take a Cylon personnel from the stack of {} into the reserve",
    "red_shield": "the red text of {} leaves out {}",
    "convert_logistics": "{} or more logistics may become {} of any one resource",
    "first_in_cylon_phase": "{} goes first in the Cylon phase",
    "extra_phases": "end this phase, and play another Execution and Cylon phase after the Cylon phase",
    "surprise_defender": "play this card, which may defend from the reserve",
}
_DURATIONS = {"next_action": "in your next action"}


def _verb(subject: str, verb: str) -> str:
    if verb == "be":
        return f"{subject} {'are' if subject == 'you' else 'is'}"
    return f"{subject} {verb}{'' if subject == 'you' or subject.startswith('those ') else 's'}"


def _is_plain(amount: Term) -> bool:
    return amount.number is not None and not amount.arguments


def _phase(term: Term) -> str:
    return f"the {term.word.removesuffix('_phase').capitalize()} phase"


class _Writer(Nouns):
    def _event(self, timing: Term) -> str:
        event = timing.arguments[0]
        if event.word in ("begins", "threats_revealed"):
            return f"{_phase(event.arguments[0])} begins" if event.arguments else "the threats are revealed"
        (verb, rest), subject = _EVENTS[event.word], self.phrase(event.arguments[0])
        return f"{f'{subject} would {verb}' if timing.word == 'would' else _verb(subject, verb)} {rest}".strip()

    def _condition(self, term: Term) -> str:
        about, negation = term.arguments[0], "not " * term.negated
        if term.word == "during":
            return f"it is {negation}{_phase(about)}"
        if self.is_reference(about):
            return f"{_verb(self.reference(about), 'be')} {negation}{self.state(about) if about.filters else 'there'}"
        return f"there is {f'no {self.bare(about)}' if term.negated else self.phrase(about)}"

    def _binding(self, register: str, term: Term) -> str:
        words, kind = self.phrase(term), term.arguments[0] if term.arguments else term
        is_many = term.word in ("all", "some") or (term.arguments[1:] and term.arguments[1].number != 1)
        if term.word in ("target", "pick", "all", "some", "top"):
            noun = "card" if term.word == "top" or self.is_reference(kind) else kind.word
            short = f"{'those' if is_many else 'that'} {noun}{'s' * bool(is_many and noun != 'personnel')}"
            is_second = short in self.bound.values()
            self.bound[register] = (
                short.replace("that", "the second").replace("those", "the second") if is_second else short
            )
            return f"{'take' if term.word in ('all', 'top') else 'choose'} {words}"
        self.bound[register] = "each of those" if term.word == "special" else register
        return f"find {words}" if term.word == "special" else f"{register} is {words}"

    def _operation(self, term: Term) -> str:
        word, given = term.word, term.arguments
        if word in _STEPS:
            return _STEPS[word].format(*map(self.phrase, given))
        if word in _CHANGES:
            joint = "" if _is_plain(given[1]) else "in "
            return f"{_verb(self.phrase(given[0]), 'get')} {self.signed(given[1])} {joint}{_CHANGES[word]}"
        if word in _FOR_PLAYERS:
            noun = "influence" if word in ("gain", "lose") else "card" if given[1].number == 1 else "cards"
            amount = f"{given[1].number} {noun}" if _is_plain(given[1]) else f"{noun} equal to {self.phrase(given[1])}"
            return f"{_verb(self.phrase(given[0]), word)} {amount}"
        match word:
            case "extra_action":
                return f"take {self.phrase(given[0])} more action{'s' * (given[0].number != 1)}"
            case "move":
                return _PLACES[given[1].word].format(self.phrase(given[0]))
            case "grant" | "strip":
                return f"{_verb(self.phrase(given[0]), 'gain' if word == 'grant' else 'lose')} {given[1].word}"
            case "forbid":
                return f"{self.phrase(given[0])} cannot {_BANS[given[1].word]}"
            case "adjust" | "fleet_defense":
                return f"{'it' if word == 'adjust' else 'fleet defence'} changes by {self.signed(given[0])}"
            case "generate":
                return f"add {self.phrase(given[1])} {given[0].word}"
            case "fulfil":
                return f"it needs {self.phrase(given[0])} {self.bare(given[1]) if given[1:] else 'unit'} fewer"
        return _ROUTINES[given[0].word].format(*map(self.phrase, given[1:]))

    def _step(self, step: Statement) -> str:
        term = step.term
        if step.register:
            return self._binding(step.register.word, term)
        lasts = _DURATIONS.get(step.duration.word, f"this {step.duration.word}") if step.duration else ""
        if not step.blocks:
            return f"{self._operation(term)} {lasts}".strip()
        who = self.phrase(term.arguments[0]) if term.word == "as" else ""
        blocks = [self.steps(block) for block in step.blocks]
        match term.word:
            case "as":
                return f"{who} does this: {blocks[0]}"
            case "either":
                return f"either (1) {blocks[0]}, or (2) {blocks[1]}"
            case "next":
                return f"the next time that {self._event(term.arguments[0])} {lasts}, {blocks[0]}"
        lead = {"optional": "if you wish", "at_end": "when the challenge ends"}.get(term.word, f"for {lasts}")
        return f"{lead}, {blocks[0]}"

    def steps(self, steps: Sequence[Statement], joint: str = ", then ") -> str:
        return joint.join(map(self._step, steps))

    def ability(self, text: Text) -> str:
        timing = text.timing
        leads = [f"when {self._event(timing)}"] if timing.word in ("on", "would") else []
        leads += ["once a turn"] * bool(text.once)
        leads += [f"if {joined(map(self._condition, text.conditions))}"] if text.conditions else []
        cost = self.steps(text.costs, " and ")
        leads += [f"you may {cost}" if text.may else cost] if cost else ["if you wish"] * bool(text.may)
        first = ", ".join(leads) + (": " if cost else ", ") * bool(leads)
        words = first + self.steps(text.steps, "; ")
        label = {"act": "Action. ", "red": "As a threat. ", "resolve": "Resolved. "}.get(timing.word, "")
        return f"{label}{words[0].upper()}{words[1:]}."


@lru_cache(1024)
def effect_in_english(notation: str) -> tuple[str, ...]:
    """Return a sentence for each ability of an effect that compiles."""
    return tuple(_Writer().ability(text) for text in parse_effect(notation)) if notation else ()


def requirement_in_english(notation: str) -> str:
    slots = (
        f"{count.number} {Nouns().bare(kind, is_plural=count.number != 1)}"
        for count, kind in parse_requirement(notation)
    )
    return f"Needs {joined(slots)}."
