"""Compiles descriptions, such as `unit[mine,Pilot]`, and conditions. Neither makes a choice."""

from dataclasses import dataclass, field, replace

from ...errors import advice
from ..limits import MAX_ALTERNATIVES, MAX_COMPUTED, MAX_TESTS
from ..terms import STATUS, Tag, Zone
from .code import ANYWHERE, Check, Mark, Op, Side, Source
from .parser import Term
from .program import Description, Line, Program, Value
from .words import (
    ARGUMENT_FILTERS,
    KEYWORDS,
    KINDS,
    PHASES,
    REFERENCES,
    SELECTORS,
    SET_REGISTERS,
    STATE_FILTERS,
    ZONE_FILTERS,
    ZONE_STATES,
    arguments_of,
    constant,
    look_up,
    refuse_word,
)

YOU = Description(Source.YOU, holds=Zone.PLAYER)
SELF = Description(Source.SELF)


@dataclass
class Names:
    """What the words of one ability can refer to, at the point that the compiler has reached."""

    program: Program
    has_host: bool = False
    has_you: bool = True
    own_zone: int = ANYWHERE
    """Where `self` is, unless it is a unit or mission."""
    that: int | None = None
    """Where the subject of the enclosing event is, if there is one."""
    registers: dict[str, Description] = field(default_factory=dict)

    def need_you(self, term: Term) -> None:
        if not self.has_you:
            term.refuse("red text belongs to no player, so this must be inside `as(...){...}`")

    def tag_of(self, term: Term) -> int:
        """The tag of a trait or keyword."""
        return look_up(term, self.program.traits | KEYWORDS, "a trait or keyword")

    def description(self, term: Term, base_is_asset: bool = False) -> Description:
        if term.negated:
            term.refuse("`!` goes before a filter or a condition")
        return self.filtered(self._unfiltered(term, base_is_asset), term)

    def _unfiltered(self, term: Term, base_is_asset: bool) -> Description:
        word = term.word
        if word == "owner":
            (owned,) = arguments_of(term, 1)
            cards = self.description(owned)
            if cards.source == Source.ZONE or cards.owners or owned.filters:
                owned.refuse("`owner` takes a register, `self`, `host` or `that`")
            return replace(cards, zone=Zone.PLAYER, holds=Zone.PLAYER, owners=True)
        if word in SET_REGISTERS and word not in self.registers:
            term.refuse(f"nothing has been bound to `{word}` yet")
        if word in (*SELECTORS, "all", "top"):
            term.refuse(f"`{word}` cannot be used here; describe the cards, or bind them to a register first")
        if word not in (*KINDS, *REFERENCES, *self.registers):
            refuse_word(term, [*KINDS, *REFERENCES, *SELECTORS, "all", "top", "owner"], "a card or player")
        arguments_of(term, 0)
        if word in self.registers:
            return self.registers[word]
        if word in ("you", "opponent"):
            self.need_you(term)
        if word in KINDS:
            zone, tag = KINDS[word]
            side = Side.OTHERS if word == "opponent" else Side.ANYONE
            absent = Tag.BASE if word == "asset" and not base_is_asset else 0
            return Description(Source.ZONE, zone, side=side, present=tag, absent=absent, holds=zone)
        if word == "host" and not self.has_host:
            term.refuse("only a Link mission has a `host`")
        if word == "that":
            if self.that is None:
                term.refuse("`that` needs an enclosing `on` or `would` event")
            return Description(Source.THAT, holds=self.that)
        if word == "self":
            return replace(SELF, holds=self.own_zone)
        return YOU if word == "you" else Description(REFERENCES[word])

    def filtered(self, cards: Description, term: Term) -> Description:
        for group in term.filters:
            cards = self._with_filter(cards, group[0]) if len(group) == 1 else self._with_any(cards, group)
        if len(cards.tests) > MAX_TESTS or len(cards.alternatives) > MAX_ALTERNATIVES:
            term.refuse("this has too many filters; bind part of it to a register")
        if cards.present & cards.absent:
            term.refuse("no card can match this")
        named = cards.present | cards.absent
        for present, absent in cards.alternatives:
            named |= present | absent
        is_printed = named & ~STATUS & ~Tag.BASE or any(check >= Check.TITLE for check, _, _ in cards.tests)
        if is_printed and cards.holds in (Zone.STACK, Zone.SUPPLY, Zone.PLAYER):
            term.refuse("players, resource stacks and supply cards have no type, title, power, traits or keywords")
        if never := named & STATUS & ~ZONE_STATES.get(cards.holds, STATUS):
            term.refuse(f"these are never `{Tag(never & -never).name.lower()}`")
        return cards

    def _filter_tag(self, term: Term) -> int:
        tags = STATE_FILTERS | self.program.traits | KEYWORDS
        if term.word not in tags:
            refuse_word(term, [*tags, *ZONE_FILTERS, *ARGUMENT_FILTERS, "mine", "other"], "a filter here")
        return look_up(replace(term, negated=False), tags, "a filter")

    def _with_any(self, cards: Description, group: tuple[Term, ...]) -> Description:
        present = sum({self._filter_tag(term) for term in group if not term.negated})
        absent = sum({self._filter_tag(term) for term in group if term.negated})
        return replace(cards, alternatives=(*cards.alternatives, (present, absent)))

    def _with_filter(self, cards: Description, term: Term) -> Description:
        if term.word == "mine":
            self.need_you(term)
            arguments_of(term, 0)
            return replace(cards, side=Side.OTHERS if term.negated else Side.MINE)
        if term.word in ZONE_FILTERS:
            if cards.holds == Zone.PLAYER or (cards.source == Source.ZONE and cards.zone != Zone.PLAY):
                term.refuse(f"these cannot be in `{term.word}`")
            zone = look_up(term, ZONE_FILTERS, "a zone")
            return replace(cards, zone=zone, holds=zone)
        if term.word == "other":
            arguments_of(term, 0)
            return replace(cards, tests=(*cards.tests, (Check.IS, not term.negated, SELF)))
        if term.word in ARGUMENT_FILTERS:
            check, argument = self._test(term.word, arguments_of(term, 1)[0])
            return replace(cards, tests=(*cards.tests, (check, term.negated, argument)))
        tag = self._filter_tag(term)
        if term.negated:
            return replace(cards, absent=cards.absent | tag)
        return replace(cards, present=cards.present | tag)

    def _test(self, word: str, argument: Term) -> tuple[Check, int | Description]:
        titles = self.program.titles
        if word == "max_power":
            return Check.MAX_POWER, constant(argument, 0, MAX_COMPUTED)
        if word == "title" and argument.title is not None:
            if argument.title not in titles:
                argument.refuse(f"no card has this title. {advice(argument.title, titles)}")
            return Check.TITLE, titles[argument.title]
        others = self.description(argument)
        if word == "title":
            if others.source != Source.REGISTER or argument.filters:
                argument.refuse("`title` takes a quoted title or a register")
            return Check.TITLE_OF, others.register
        if others.tests:
            argument.refuse(f"this is too involved for `{word}`; bind it to a register first")
        if word == "of" and others.holds != Zone.PLAYER:
            argument.refuse("`of` takes players")
        return Check[word.upper()], others

    def condition(self, term: Term) -> Line:
        if term.word not in ("exists", "during") or term.filters:
            refuse_word(term, ["exists", "during"], "a condition")
        (argument,) = arguments_of(term, 1)
        marks = Mark.NEGATED if term.negated else 0
        if term.word == "during":
            return Line(Op.DURING, detail=look_up(argument, PHASES, "a phase"), marks=marks)
        return Line(Op.EXISTS, self.description(argument), Value(1), marks=marks)

    def printed_unit(self, term: Term) -> Description:
        """A description that a unit's type, traits and keywords settle, as in a mission's requirement."""
        units = self.description(term)
        is_unit = units.present & (Tag.UNIT | Tag.PERSONNEL | Tag.SHIP)
        has_state = any(named.word in STATE_FILTERS.keys() - {"singular"} for group in term.filters for named in group)
        if units.zone != Zone.PLAY or not is_unit or units.tests or units.side != Side.ANYONE or has_state:
            term.refuse("expected `unit`, `personnel` or `ship`, with traits or keywords as its only filters")
        return replace(units, present=units.present | Tag.UNIT)

    def imagined_unit(self, term: Term) -> Description:
        """The description of the imagined unit with which an ability fills a slot of a requirement."""
        unit = self.printed_unit(term)
        if unit.absent or unit.alternatives:
            term.refuse("this stands for one unit, so it takes neither `!` nor `/`")
        return unit
