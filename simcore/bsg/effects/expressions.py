"""Compiles the expressions that need instructions: choices, amounts and mystic values."""

from dataclasses import dataclass, field, replace

from ..limits import MAX_COMPUTED, MAX_DECK_SIZE, MAX_NUMBERS, MAX_REGISTERS
from ..terms import Tag, Zone
from .code import Mark, Measure, Op, Side, Source
from .descriptions import YOU, Names
from .parser import Term
from .program import Description, Line, Value
from .words import (
    CARD_ZONES,
    KINDS,
    NUMBER_REGISTER,
    PLAYERS,
    SELECTORS,
    arguments_of,
    constant,
    look_up,
    refuse_word,
)

MEASURES = {"count": Measure.COUNT, "mystic": Measure.MYSTIC, "supplies": Measure.SUPPLIES}
BARE_MEASURES = {"hand_size": Measure.HAND_SIZE, "margin": Measure.MARGIN}
CONTESTS = {"best_hands": Op.BEST_HANDS, "flip_contest": Op.FLIP_CONTEST}


@dataclass
class Expressions(Names):
    """Instructions go to the end of `lines`, but for the targets, which are all named first (G7.1)."""

    lines: list[Line] = field(default_factory=list)
    targets: list[Line] = field(default_factory=list)
    choices: dict[int, Line] = field(default_factory=dict)
    """The instruction that fills each register by a choice."""
    hoists_targets: bool = True
    register_count: int = 0
    number_count: int = 0
    number: int | None = None
    """The place of `X` among the scope's numbers."""

    def new_register(self, term: Term) -> int:
        if self.register_count == MAX_REGISTERS:
            term.refuse(f"one ability can make at most {MAX_REGISTERS} choices and `as` blocks")
        self.register_count += 1
        return self.register_count - 1

    def new_number(self, term: Term) -> int:
        if self.number_count == MAX_NUMBERS:
            term.refuse(f"one ability can have at most {MAX_NUMBERS} of `X`, `flip` and `either`")
        self.number_count += 1
        return self.number_count - 1

    def into_register(self, term: Term, line: Line, holds: int) -> Description:
        line.register = self.new_register(term)
        self.lines.append(line)
        return Description(Source.REGISTER, register=line.register, holds=holds)

    def select(self, term: Term, zones: tuple[int, ...], base_is_asset: bool = False) -> Description:
        """The cards or players that an operation works on. They must be in one of the zones."""
        if term.negated:
            term.refuse("`!` goes before a filter or a condition")
        if term.word in KINDS:
            term.refuse(f"say which, with target({term.word}), pick(...), some(...) or all(...)")
        if term.word == "all":
            selected = self.filtered(self.description(arguments_of(term, 1)[0], base_is_asset), term)
        elif term.word in SELECTORS:
            selected = self.filtered(self._choose(term, base_is_asset), term)
        elif term.word == "top":
            players, count = arguments_of(term, 2)
            line = Line(Op.TOP, self.select(players, PLAYERS), self.value(count))
            selected = self.filtered(self.into_register(term, line, Zone.DECK), term)
        elif term.word == "special":
            line = Line(look_up(arguments_of(term, 1)[0], CONTESTS, "a routine that names players"))
            selected = self.filtered(self.into_register(term, line, Zone.PLAYER), term)
        else:
            selected = self.description(term)
        if selected.holds not in zones:
            term.refuse("expected players" if zones == PLAYERS else "this operation does nothing to these")
        return selected

    def _candidates(self, term: Term, base_is_asset: bool) -> Description:
        return self.select(term, CARD_ZONES) if term.word == "top" else self.description(term, base_is_asset)

    def _choose(self, term: Term, base_is_asset: bool) -> Description:
        self.need_you(term)
        op = SELECTORS[term.word]
        described, *count = arguments_of(term, 1, 1 if op == Op.SOME else 2)
        cards = self._candidates(described, base_is_asset)
        line = Line(op, cards, Value(constant(count[0], 1, MAX_DECK_SIZE) if count else 1))
        chosen = self.into_register(term, line, cards.holds)
        self.choices[line.register] = line
        if cards.source == Source.ZONE and cards.zone == Zone.DECK:  # G11.4
            if op == Op.TARGET or cards.side != Side.MINE:
                term.refuse("a search is a `pick` or `some` of your own deck, with the filter `mine`")
            line.marks |= Mark.SEARCH
            self.lines.append(Line(Op.SHUFFLE, YOU))
        if op == Op.TARGET:
            line.subject = replace(cards, absent=cards.absent | Tag.NO_TARGETING)
            if self.hoists_targets:
                self.lines.remove(line)
                self.targets.append(line)
                self.note_dependence(term, line)
        return chosen

    def note_dependence(self, term: Term, target: Line) -> None:
        """A target that refers to an earlier one is tested with it, so that neither leads to a dead end."""
        read = target.subject.registers()
        if not read:
            return
        earlier = [line for line in self.targets if line.register in read and line is not target]
        if len(read) > 1 or not earlier:
            term.refuse("targets are named first, so one can refer only to one earlier target")
        if earlier[0].jump or earlier[0].marks & Mark.DEPENDENT or earlier[0].value.factor > 1:
            term.refuse("a target can depend only on a single target that no other depends on")
        earlier[0].jump = self.targets.index(target) - self.targets.index(earlier[0])
        target.marks |= Mark.DEPENDENT

    def value(self, term: Term) -> Value:
        if term.number is not None:
            if not term.arguments:
                return Value(term.number)
            inner = self.value(term.arguments[0])
            if abs(inner.factor * term.number) > MAX_COMPUTED:
                term.refuse(f"this is more than {MAX_COMPUTED}")
            return replace(inner, factor=inner.factor * term.number)
        if term.word not in (*MEASURES, *BARE_MEASURES, "flip", NUMBER_REGISTER) or term.filters or term.negated:
            refuse_word(term, [*MEASURES, *BARE_MEASURES, "flip"], "a number")
        if term.word == NUMBER_REGISTER:
            if self.number is None:
                term.refuse(f"nothing has been bound to `{NUMBER_REGISTER}` yet")
            return Value(1, Measure.NUMBER, self.number)
        if term.word in BARE_MEASURES:
            if term.word == "hand_size":
                self.need_you(term)
            return Value(1, look_up(term, BARE_MEASURES, "a number"))
        (argument,) = arguments_of(term, 1)
        if term.word == "flip":
            if argument.word in ("all", "some"):
                argument.refuse("one player reveals a mystic value")
            flipper, number = self.select(argument, PLAYERS), self.new_number(term)
            self.lines += [Line(Op.FLIP, flipper), Line(Op.READ_FLIP, register=number)]
            return Value(1, Measure.NUMBER, number)
        anything = (*CARD_ZONES, *PLAYERS)
        cards = self.description(argument) if argument.word in KINDS else self.select(argument, anything)
        if term.word == "supplies" and cards.holds != Zone.STACK:
            argument.refuse("only a resource stack has supply cards")
        if term.word == "mystic" and cards.holds in (Zone.PLAYER, Zone.STACK, Zone.SUPPLY):
            argument.refuse("players, resource stacks and supply cards have no mystic value")
        return Value(1, MEASURES[term.word], cards)
