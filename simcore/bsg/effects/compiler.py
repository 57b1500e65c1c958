"""Compiles one card's text into the program, and notes in its face where the abilities are."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ...errors import InputError
from ..limits import MAX_CARD_ABILITIES, MAX_SLOTS
from ..rules import Face
from ..terms import Tag, Zone
from .code import ANYWHERE, EVERYTHING, PHASE, Hook, Mark, Measure, Op, Side, Source
from .descriptions import SELF, Names
from .parser import NotationError, Term, Text, parse_effect, parse_requirement
from .program import NOTHING, Description, Line, Program
from .statements import Statements
from .words import TIMINGS, arguments_of, constant

SETTLEMENTS = {Hook.PLAY: Op.PAY_FOR_CARD, Hook.RESOLVE: Op.MEET_REQUIREMENT}
AIDS = {Hook.PAYING: Op.GENERATE, Hook.FULFILLING: Op.FULFIL}
UNIT_HOOKS = (Hook.ON_ENTERS, Hook.ON_CHALLENGES, Hook.ON_UNDEFENDED, Hook.ON_WINS)


@contextmanager
def located(path: str, text: str) -> Iterator[None]:
    """Show a mistake in a piece of notation at its column."""
    try:
        yield
    except NotationError as error:
        message = str(error) if str(error)[-1] in ".?" else f"{error}."
        shown = "".join(" " if character.isspace() else character for character in text)
        raise InputError(
            f"{path}, column {error.column + 1}: {message}\n    {shown}\n    {' ' * error.column}^"
        ) from None


@dataclass
class _Draft:
    """An ability, before it has a place in the program."""

    hook: Hook
    subject: Description = NOTHING
    conditions: list[Line] = field(default_factory=list)
    needs: list[Line] = field(default_factory=list)
    targets: list[Line] = field(default_factory=list)
    costs: list[Line] = field(default_factory=list)
    steps: list[Line] = field(default_factory=list)
    optional: bool = False
    once: bool = False
    execution_only: bool = False

    @property
    def from_hand(self) -> bool:
        in_hand = replace(SELF, zone=Zone.HAND)
        return any(line.subject == in_hand and not line.marks & Mark.NEGATED for line in self.conditions)

    def _index(self) -> dict[str, int]:
        """Return the masks that spare the kernel from matching the ability's descriptions."""
        own = barred = tags = zones = 0
        for line in self.conditions + self.needs:
            is_own = line.subject.source == Source.SELF and not line.subject.owners
            if line.op == Op.EXISTS and is_own and not line.marks & Mark.NEGATED:
                own, barred = own | line.subject.present, barred | line.subject.absent
        for line in self.conditions + self.steps:
            for described in (line.subject, line.value.argument):
                more_tags, more_zones = described.reads() if isinstance(described, Description) else (0, 0)
                tags, zones = tags | more_tags, zones | more_zones
            tags |= {Measure.SUPPLIES: Tag.BARE, Measure.MARGIN: EVERYTHING}.get(line.value.measure, 0)
            zones |= 1 << PHASE if line.op == Op.DURING else 0
        return {"own_tags": own, "barred_tags": barred, "read_tags": tags, "read_zones": zones}

    def add_to(self, program: Program) -> int:
        """Add the ability to the program. Payment or a requirement comes between its targets and its costs (G7.1)."""
        settlement = [Line(SETTLEMENTS[self.hook])] if self.hook in SETTLEMENTS else []
        parts = {
            "conditions": program.add_lines(self.conditions),
            "needs": program.add_lines(self.needs),
            "targets": program.add_lines(self.targets),
            "costs": program.add_lines(settlement + self.costs),
            "steps": program.add_lines([*self.steps, Line(Op.END)]),
        }
        declined = program.add_lines([*settlement, Line(Op.END)]) if settlement and self.optional else 0
        return program.add_ability(
            hook=self.hook,
            subject=program.place_of(self.subject),
            optional=self.optional,
            once=self.once,
            from_hand=self.from_hand,
            execution_only=self.execution_only,
            declined=declined,
            **parts,
            **self._index(),
        )


def _check_aid(text: Text, draft: _Draft) -> None:
    """The rules count on these abilities when they list moves, so their form is fixed."""
    is_own = draft.subject.source == Source.YOU or draft.subject.side == Side.MINE
    pays_with_self = draft.costs and all(line.subject == SELF for line in draft.costs)
    is_plain = [line.op for line in draft.steps] == [AIDS[draft.hook]] and not draft.once
    if not (is_own and draft.optional and pays_with_self and is_plain):
        form = "on(spends(you))" if draft.hook == Hook.PAYING else "would(resolves(mission[mine,...]))"
        text.timing.refuse(f"write this as `{form} may pay(...(self)): {AIDS[draft.hook].name.lower()}(...)`")


def _own_zone(face: Face, timing: Term) -> int:
    if timing.word == "red":
        return Zone.THREAT
    return Zone.STACK if face.tags & Tag.BASE else Zone.HAND if face.tags & Tag.EVENT else ANYWHERE


def _draft(program: Program, face: Face, text: Text, link: Term | None) -> list[_Draft]:
    timing = text.timing
    if timing.filters or timing.negated:
        timing.refuse("a timing takes no filters")
    compiler = Statements(program, has_host=bool(face.tags & Tag.LINK), has_you=timing.word != "red")
    compiler.own_zone = _own_zone(face, timing)
    if timing.word == "static":
        arguments_of(timing, 0)
        if text.may or text.once or text.costs:
            timing.refuse("`static` text takes no clause but `if`")
        conditions = [compiler.condition(term) for term in text.conditions]
        layers = compiler.compile_static(text.steps, conditions)
        if conditions and any(layer == Hook.TWO_SLOTS for layer, _ in layers):
            timing.refuse("`two_slots` takes no condition")
        return [_Draft(layer, conditions=conditions, steps=[line]) for layer, line in layers]
    if timing.word in TIMINGS:
        arguments_of(timing, 0)
        draft = _Draft(TIMINGS[timing.word])
    else:
        draft = _Draft(*compiler.trigger(timing))
    if text.may and draft.hook in (Hook.ACT, Hook.RED):
        text.may.refuse(f"`{timing.word}` text cannot be declined")
    if text.once and draft.hook < Hook.ACT:
        text.once.refuse(f"`{timing.word}` text happens once anyway")
    if text.costs and draft.hook == Hook.RED:
        timing.refuse("red text has no cost")
    compiler.hook, draft.optional, draft.once = draft.hook, bool(text.may), bool(text.once)
    draft.conditions += [compiler.condition(term) for term in text.conditions]
    if link and draft.hook == Hook.RESOLVE:  # G15.9
        draft.steps.append(Line(Op.LINK, compiler.select(Term(0, "target", (link,)), (Zone.PLAY,))))
    compiler.is_cost = True
    draft.costs = compiler.compile(text.costs)
    compiler.is_cost = False
    draft.steps += compiler.compile(text.steps)
    draft.needs, draft.targets, draft.execution_only = compiler.needs, compiler.targets, compiler.execution_only
    for line, hook, subject, conditions, steps in compiler.waiting:
        line.detail = _Draft(hook, subject, conditions, steps=steps).add_to(program)
    if draft.hook in AIDS:
        _check_aid(text, draft)
    return [draft]


def _check_timing(face: Face, text: Text, drafts: list[_Draft]) -> None:
    """Refuse text that could never happen on this type of card."""
    word = text.timing.word
    if word == "red":
        text.timing.refuse("red text goes in `red_effect`")
    if word in ("play", "resolve"):
        if not face.tags & (Tag.EVENT if word == "play" else Tag.MISSION):
            text.timing.refuse(f"only {'an event' if word == 'play' else 'a mission'} has `{word}` text")
    elif any(draft.from_hand for draft in drafts):
        if word == "static" or drafts[0].hook in AIDS or face.tags & Tag.BASE:
            text.timing.refuse("this text cannot work from the hand")
    elif not face.tags & (Tag.UNIT | Tag.BASE | Tag.LINK | Tag.PERSISTENT):
        text.timing.refuse("only a unit, a base, or a Link or Persistent mission stays in play to use this")


def _check_use(face: Face, text: Text, draft: _Draft, earlier: list[_Draft]) -> None:
    """Refuse an ability that the rules would never get to, or never let its player pay for."""
    is_unit, timing = face.tags & Tag.UNIT, text.timing
    if draft.hook in AIDS and any(other.hook == draft.hook for other in earlier):
        timing.refuse("a card has at most one ability of this kind")
    if draft.hook == Hook.PAYING and face.tags & Tag.BASE:
        timing.refuse("a base is spent, so it cannot also add to a payment")
    if draft.subject.source == Source.SELF and not is_unit and draft.hook in UNIT_HOOKS:
        timing.refuse("this happens only to a unit")
    is_resolved = face.tags & Tag.MISSION and draft.hook != Hook.RESOLVE
    for line in draft.costs + draft.steps:
        if is_resolved and line.subject == SELF and line.op in (Op.COMMIT, Op.COMMIT_EXHAUST, Op.READY):
            timing.refuse("a resolved mission is never committed or readied")
        if line.op == Op.SURPRISE_DEFENDER and not (is_unit and draft.from_hand):
            timing.refuse("`surprise_defender` is for a unit's text with `if(exists(self[hand]))`")


def compile_effect(program: Program, face: Face, effect: str, link: Term | None) -> None:
    """Compile a card's text into the program. `link` describes what a Link mission attaches to."""
    texts = list(parse_effect(effect))
    main = "play" if face.tags & Tag.EVENT else "resolve" if face.tags & Tag.MISSION else ""
    mains = [text for text in texts if text.timing.word == main]
    if len(mains) > 1:
        mains[1].timing.refuse(f"a card has one `{main}` text; join the steps with `;`")
    if main and not mains:
        texts.append(Text(Term(0, main)))
    drafts: list[_Draft] = []
    for text in texts:
        drafted = _draft(program, face, text, link)
        _check_timing(face, text, drafted)
        for draft in drafted:
            _check_use(face, text, draft, drafts)
        drafts += drafted
        if len(drafts) > MAX_CARD_ABILITIES:
            text.timing.refuse(f"a card has at most {MAX_CARD_ABILITIES} abilities and continuous steps")
    face.first_ability = len(program.abilities)
    for draft in drafts:
        index = draft.add_to(program)
        if draft.hook in SETTLEMENTS:
            face.main_ability = index
        elif draft.from_hand:
            face.hand_hooks |= 1 << draft.hook
        else:
            face.hooks |= 1 << draft.hook
    face.end_ability = len(program.abilities)


def compile_red_effect(program: Program, face: Face, effect: str) -> None:
    for place, text in enumerate(parse_effect(effect)):
        if place > 0 or text.timing.word != "red":
            text.timing.refuse("expected one ability that starts with `red:`")
        face.red_ability = _draft(program, face, text, None)[0].add_to(program)


def compile_requirement(program: Program, face: Face, requirement: str) -> None:
    for count, description in parse_requirement(requirement):
        if not face.tags & Tag.MISSION:
            count.refuse("only a mission has a requirement")
        query = program.place_of(Names(program).printed_unit(description))
        for _ in range(constant(count, 1, MAX_SLOTS)):
            if face.slot_count == MAX_SLOTS:
                count.refuse(f"a requirement names at most {MAX_SLOTS} units")
            face.slots[face.slot_count] = query
            face.slot_count += 1
