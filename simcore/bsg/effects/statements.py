"""Compiles the steps of an ability: operations, costs and blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ..limits import MAX_ALTERNATIVES, MAX_AMOUNT, MAX_SLOTS, MAX_TESTS
from ..terms import Destination, Duration, Tag, Zone
from .code import ANYWHERE, Check, Hook, Mark, Op, Side, Source
from .descriptions import YOU
from .expressions import Expressions
from .parser import Statement, Term
from .program import NOTHING, Description, Line, Value
from .words import (
    ADJUSTABLE,
    BANS,
    CANCELLABLE,
    CARD_ZONES,
    COSTS,
    DESTINATIONS,
    DURATIONS,
    EVENT_ZONES,
    LAYERS,
    NUMBER_REGISTER,
    OPERATIONS,
    PLAYER_BANS,
    PLAYER_EVENTS,
    PLAYERS,
    RESOURCES,
    SET_REGISTERS,
    TRIGGERS,
    UNIT_BANS,
    UNIT_EVENTS,
    Operation,
    arguments_of,
    constant,
    look_up,
    refuse_word,
)

Steps = tuple[Statement, ...]
BLOCKS = {"as": 1, "either": 2, "optional": 1, "at_end": 1, "next": 1, "ongoing": 1}
OTHER_WORDS = (
    *("discard", "fleet_defense", "discount", "generate", "extra_action", "end_challenge"),
    *("fulfil", "adjust", "set", "cancel", "special"),
)
ROUTINES = {
    **{"challenge_toll": 1, "not_singular": 1, "two_slots": 2, "swap_equal_power": 2, "red_shield": 2},
    **{"convert_logistics": 2, "unstack": 1, "first_in_cylon_phase": 1},
    **{"extra_phases": 0, "surprise_defender": 0},
}
"""The routines that `special` can name, each with its number of arguments."""
FIXED_DURATIONS = {"discount": "next_action", "convert_logistics": "next_action", "first_in_cylon_phase": "turn"}
COMMITS = (Op.COMMIT, Op.COMMIT_EXHAUST)
ACTIONS = (Hook.PLAY, Hook.RESOLVE, Hook.ACT)


def _affected(cards: Description, operation: Operation) -> Description:
    """Narrow a description to the cards to which an operation would do something (G14.6)."""
    present, absent = cards.present | operation.present, cards.absent | operation.absent
    if operation.op == Op.COMMIT_EXHAUST:
        return replace(cards, alternatives=(*cards.alternatives, (Tag.ALERT, Tag.EXHAUSTED)))
    if operation.op in (Op.DEFEAT, Op.SACRIFICE, Op.MOVE) and cards.holds == Zone.STACK:
        present |= Tag.BARE
    return replace(cards, present=present, absent=absent)


def _fitted(term: Term, cards: Description) -> Description:
    """Refuse a description that has too many filters once the compiler has added its own."""
    if len(cards.tests) > MAX_TESTS or len(cards.alternatives) > MAX_ALTERNATIVES:
        term.refuse("this has too many filters; leave one out")
    return cards


def _may_overlap(one: Description, other: Description) -> bool:
    zones = {Zone.PLAY if cards.holds == ANYWHERE else cards.holds for cards in (one, other)}
    types = (one.present | other.present) & (Tag.PERSONNEL | Tag.SHIP | Tag.MISSION)
    return len(zones) == 1 and types.bit_count() < 2


def _tests_power(cards: Description) -> bool:
    return any(check == Check.MAX_POWER for check, _, _ in cards.tests)


@dataclass
class Statements(Expressions):
    hook: Hook = Hook.PLAY
    is_static: bool = False
    is_cost: bool = False
    execution_only: bool = False
    needs: list[Line] = field(default_factory=list)
    paid: list[tuple[Op, Description, Description]] = field(default_factory=list)
    """For each part of the cost so far: its operation, its subject, and the cards that could be that subject."""
    waiting: list[tuple[Line, Hook, Description, list[Line], list[Line]]] = field(default_factory=list)
    """For each `DELAY`: the hook, the event's subject, the conditions and the steps of its ability."""
    effects: list[Description] | None = None
    """While a branch of `either` is compiled: what each of its steps would do something to."""

    def compile(self, steps: Steps) -> list[Line]:
        outer, self.lines = self.lines, []
        for step in steps:
            self._statement(step)
        inner, self.lines = self.lines, outer
        return inner

    def compile_static(self, steps: Steps, conditions: Sequence[Line] = ()) -> list[tuple[Hook, Line]]:
        """Each step of continuous text is one instruction, in the layer where it is worked out."""
        was_static, self.is_static, layered = self.is_static, True, []
        for step in steps:
            targets, lines = len(self.targets), self.compile((step,))
            if len(lines) != 1 or lines[0].op not in LAYERS or len(self.targets) != targets:
                step.term.refuse("continuous text makes no choices, and changes only numbers, traits and bans")
            if step.term.word == "strip":
                step.term.refuse("continuous text cannot `strip`; do it once, with a duration")
            layer = Hook.STATIC_BANS if step.term.word == "forbid" else LAYERS[lines[0].op]
            read = [lines[0].subject, lines[0].value.argument, *(line.subject for line in conditions)]
            if layer != Hook.STATIC_BANS and any(isinstance(one, Description) and _tests_power(one) for one in read):
                step.term.refuse("in continuous text only a ban can depend on `max_power`")
            layered.append((layer, lines[0]))
        self.is_static = was_static
        return layered

    def trigger(self, timing: Term) -> tuple[Hook, Description, list[Line]]:
        """The hook, subject and condition of `on(...)` or `would(...)`. It gives `that` its meaning."""
        if timing.word not in TRIGGERS:
            refuse_word(timing, [*TRIGGERS, "play", "resolve", "act", "static", "red"], "a timing here")
        (event,) = arguments_of(timing, 1)
        if event.word not in TRIGGERS[timing.word]:
            refuse_word(event, TRIGGERS[timing.word], f"an event that `{timing.word}` can answer")
        hook = TRIGGERS[timing.word][event.word]
        if event.word == "threats_revealed":
            arguments_of(event, 0)
            return hook, NOTHING, []
        (argument,) = arguments_of(event, 1)
        if event.word == "begins":
            return hook, NOTHING, [self.condition(replace(event, word="during"))]
        subject = self.description(argument)
        if (subject.holds == Zone.PLAYER) != (event.word in PLAYER_EVENTS):
            argument.refuse(f"`{event.word}` happens to {'players' if event.word in PLAYER_EVENTS else 'cards'}")
        is_placed = subject.holds in (ANYWHERE, Zone.PLAYER, *EVENT_ZONES.get(event.word, (Zone.PLAY,)))
        wrong_types = Tag.UNIT | Tag.PERSONNEL | Tag.SHIP if event.word == "resolves" else 0
        if not is_placed or subject.present & (Tag.MISSION if event.word in UNIT_EVENTS else wrong_types):
            argument.refuse(f"`{event.word}` never happens to these")
        self.that = Zone.PLAYER if event.word in PLAYER_EVENTS else ANYWHERE
        return hook, replace(subject, zone=ANYWHERE) if event.word == "flipped" else subject, []

    def _statement(self, step: Statement) -> None:
        term = step.term
        if step.register:
            self._bind(step.register, term)
            return
        if term.word not in (*OPERATIONS, *BLOCKS, *OTHER_WORDS) or term.filters or term.negated:
            refuse_word(term, [*OPERATIONS, *BLOCKS, *OTHER_WORDS], "an operation")
        if self.is_cost and term.word not in COSTS:
            term.refuse(f"a cost is one of: {', '.join(COSTS)}")
        if len(step.blocks) != BLOCKS.get(term.word, 0):
            term.refuse(f"`{term.word}` takes {BLOCKS.get(term.word, 'no')} block(s) in braces")
        duration = self._duration(step)
        if term.word in OPERATIONS:
            self._operation(term, duration)
        elif term.word == "discard":
            self._discard(term)
        else:
            self._note_effect(YOU)
            if term.word in BLOCKS:
                self._block(step, duration)
            else:
                self.lines.append(self._routine(term) if term.word == "special" else self._other(term, duration))

    def _note_effect(self, cards: Description) -> None:
        if self.effects is not None:
            self.effects.append(cards)

    def _duration(self, step: Statement) -> int:
        term = step.term
        word = term.arguments[0].word if term.word == "special" and term.arguments else term.word
        if word in FIXED_DURATIONS:
            if not step.duration or step.duration.word != FIXED_DURATIONS[word]:
                (step.duration or term).refuse(f"`{word}` lasts @{FIXED_DURATIONS[word]}")
            return 0
        lasts = word in ("next", "ongoing", "fleet_defense") or (word in OPERATIONS and OPERATIONS[word].lasts)
        if step.duration and (self.is_static or not lasts):
            step.duration.refuse(f"`{word}` takes no duration here")
        if lasts and not self.is_static and not step.duration:
            term.refuse(f"`{word}` needs a duration, such as @phase")
        return look_up(step.duration, DURATIONS, f"a duration of `{word}`") if step.duration else 0

    def _bind(self, register: Term, term: Term) -> None:
        name = register.word
        if name not in (*SET_REGISTERS, NUMBER_REGISTER):
            refuse_word(register, [*SET_REGISTERS, NUMBER_REGISTER], "a register")
        if name in self.registers or (name == NUMBER_REGISTER and self.number is not None):
            register.refuse(f"`{name}` is bound already")
        if name == NUMBER_REGISTER:
            value = self.value(term)
            self.number = self.new_number(term)
            self.lines.append(Line(Op.STORE, value=value, register=self.number))
            return
        cards = self.select(term, (*CARD_ZONES, *PLAYERS))
        if cards != Description(Source.REGISTER, register=cards.register):
            cards = self.into_register(term, Line(Op.BIND, cards), cards.holds)
        self.registers[name] = cards

    def _operation(self, term: Term, duration: int) -> None:
        operation = OPERATIONS[term.word]
        subject, *rest = arguments_of(term, operation.arguments)
        if term.word == "move" and subject.word == "top" and rest[0].word == "discard_pile" and not subject.filters:
            players, count = arguments_of(subject, 2)  # G11.2: one card at a time, as it can need a reshuffle
            self.lines.append(Line(Op.MILL, self.select(players, PLAYERS), self.value(count)))
            self._note_effect(YOU)
            return
        base_is_asset = term.word == "exhaust" and self.program.base_counts_as_asset  # G14.9
        line = Line(operation.op, self.select(subject, operation.zones, base_is_asset), duration=duration)
        choice = self.choices.get(line.subject.register) if line.subject.source == Source.REGISTER else None
        if self.is_cost:
            self._narrow_cost(subject, line, choice, operation)
        elif choice and subject.word == "pick":
            choice.subject = _fitted(subject, _affected(choice.subject, operation))
        if self.effects is not None:
            cards = choice.subject if choice and subject.word in ("pick", "some") else line.subject
            is_narrowed = choice and subject.word == "pick"
            self._note_effect(cards if is_narrowed else _fitted(subject, _affected(cards, operation)))
        if choice and choice.op == Op.TARGET and line.op == Op.POWER:
            choice.subject = replace(choice.subject, absent=choice.subject.absent | Tag.NO_POWER_TARGETING)
        if term.word == "move":
            line.detail = look_up(rest[0], DESTINATIONS, "a place to move cards to")
        elif term.word == "forbid":
            line.detail = look_up(rest[0], BANS, "a ban")
            if not line.detail & (PLAYER_BANS if line.subject.holds == Zone.PLAYER else UNIT_BANS):
                rest[0].refuse("this ban does nothing to these")
        elif term.word in ("grant", "strip"):
            line.detail = self.tag_of(rest[0])
            if line.detail & (Tag.EXPEDITE | Tag.LINK):
                rest[0].refuse(f"{rest[0].word} works only where it is printed")
        elif rest:
            line.value = self.value(rest[0])
            if line.subject.holds == Zone.PLAYER and line.value.factor < 0:
                rest[0].refuse(f"`{term.word}` takes no amount below 0")
        self.lines.append(line)

    def _narrow_cost(self, term: Term, line: Line, choice: Line | None, operation: Operation) -> None:
        """A cost works in full, on the player's own face-up cards, or the ability cannot be used (G14.2)."""
        if term.word == "all" or (line.subject.source == Source.REGISTER and not choice):
            term.refuse("a cost is paid with `self`, `host`, `that`, or cards that you choose")
        cards = choice.subject if choice else line.subject
        cards = _affected(cards, OPERATIONS["commit"] if line.op == Op.COMMIT_EXHAUST else operation)
        cards = replace(cards, side=Side.MINE, absent=cards.absent | Tag.EXHAUSTED)
        cards = self._apart_from_paid(term, line, cards, choice is not None)
        if not choice:
            in_play = line.subject.zone == ANYWHERE and line.op == Op.SACRIFICE
            self.needs.append(Line(Op.EXISTS, replace(cards, zone=Zone.PLAY) if in_play else cards, Value(1)))
            return
        if self.hook == Hook.PLAY and choice.op != Op.SOME:  # The event itself is paid for first (G7.1).
            is_pledged = choice.op == Op.TARGET and choice.value.factor == 1 and line.op in COMMITS
            if cards.holds == Zone.STACK and line.op == Op.EXHAUST:
                term.refuse("paying for the event could spend this stack; raise the event's cost instead")
            if line.op in COMMITS and not is_pledged and not cards.present & (Tag.PERSONNEL | Tag.MISSION):
                term.refuse("a ship could also help to pay for the event, so name it with a single `target`")
        choice.subject = cards
        if choice.op == Op.PICK:
            self.needs.append(Line(Op.EXISTS, cards, choice.value))
        elif choice.op == Op.TARGET and self.hook == Hook.PLAY and line.op in COMMITS:
            choice.marks |= Mark.PLEDGES

    def _apart_from_paid(self, term: Term, line: Line, cards: Description, is_chosen: bool) -> Description:
        """No card pays two parts of a cost, unless the first only commits it and the second does not."""
        for op, subject, earlier in self.paid:
            if (op == Op.COMMIT and line.op not in COMMITS) or not _may_overlap(earlier, cards):
                continue
            if (Check.IS, True, subject) in cards.tests or (Check.IS, True, line.subject) in earlier.tests:
                continue
            if is_chosen and subject.source in (Source.SELF, Source.HOST, Source.THAT):
                cards = _fitted(term, replace(cards, tests=(*cards.tests, (Check.IS, True, subject))))
            elif is_chosen or subject == line.subject or subject.source == Source.REGISTER:
                term.refuse("one card could pay this and an earlier part of the cost; choose them together")
        self.paid.append((line.op, line.subject, cards))
        return cards

    def _discard(self, term: Term) -> None:
        players, count = arguments_of(term, 2)
        hand = Description(Source.ZONE, Zone.HAND, side=Side.MINE, holds=Zone.HAND)

        def discard() -> list[Line]:
            pick = Line(Op.PICK, hand, Value(constant(count, 1, MAX_AMOUNT)), self.new_register(term))
            picked = Description(Source.REGISTER, register=pick.register)
            return [pick, Line(Op.MOVE, picked, detail=Destination.DISCARD_PILE)]

        self._note_effect(hand if players.word == "you" else YOU)
        self._as(players, discard)

    def _as(self, players: Term, compile_body: Callable[[], list[Line]]) -> None:
        register = self.into_register(players, Line(Op.BEGIN_AS, self.select(players, PLAYERS)), 0).register
        outer = self.has_you, self.hoists_targets
        self.has_you, self.hoists_targets = True, False
        body = compile_body()
        self.has_you, self.hoists_targets = outer
        self.lines += [Line(Op.NEXT_AS, register=register, jump=len(body) + 2), *body]
        self.lines.append(Line(Op.JUMP, jump=-len(body) - 1))

    def _either(self, term: Term, blocks: tuple[Steps, ...]) -> None:
        possible, branches = self.new_number(term), []
        self.lines.append(Line(Op.STORE, register=possible))
        for branch, block in enumerate(blocks):
            effects: list[Description] = []
            self.effects, filled = effects, self.register_count
            branches.append(self.compile(block))
            for cards in effects:
                is_known = all(register < filled for register in cards.registers())
                self.lines.append(Line(Op.POSSIBLE, cards if is_known else YOU, register=possible, detail=branch))
        first, second = branches
        self.lines += [Line(Op.EITHER, register=possible, jump=len(first) + 2), *first]
        self.lines += [Line(Op.JUMP, jump=len(second) + 1), *second]

    def _block(self, step: Statement, duration: int) -> None:
        term, block = step.term, step.blocks[0]
        arguments = arguments_of(term, 1 if term.word in ("as", "next") else 0)
        outer, self.effects = (self.effects, self.hook, self.that), None
        if term.word != "as":
            self.need_you(term)
        if term.word == "as":
            self._as(arguments[0], lambda: self.compile(block))
        elif term.word == "either":
            self._either(term, step.blocks)
        elif term.word == "optional":
            body = self.compile(block)
            self.lines += [Line(Op.OPTIONAL, jump=len(body) + 1), *body]
        elif term.word == "ongoing":
            for layer, line in self.compile_static(block):
                self._wait(duration, layer, NOTHING, [], [line])
        elif term.word == "at_end":
            self.hook = Hook.AT_END
            self._wait(Duration.CHALLENGE, Hook.AT_END, NOTHING, [], self.compile(block))
        else:
            self.hook, subject, conditions = self.trigger(arguments[0])
            if self.hook in (Hook.PAYING, Hook.FULFILLING):
                arguments[0].refuse("`next` cannot wait for this event")
            self._wait(duration, self.hook, subject, conditions, self.compile(block))
        self.effects, self.hook, self.that = outer

    def _wait(self, duration: int, hook: Hook, subject: Description, tests: list[Line], body: list[Line]) -> None:
        line = Line(Op.DELAY, duration=duration)
        self.lines.append(line)
        self.waiting.append((line, hook, subject, tests, body))

    def _only_in(self, term: Term, hooks: tuple[Hook, ...], where: str) -> None:
        if self.hook not in hooks:
            term.refuse(f"this works only in {where}")

    def _other(self, term: Term, duration: int) -> Line:
        word = term.word
        if word in ("cancel", "end_challenge"):
            arguments_of(term, 0)
            if word == "cancel":
                self._only_in(term, CANCELLABLE, "would(defeated), would(loses) and would(challenge_flip)")
            return Line(Op[word.upper()])
        if word == "generate":
            self._only_in(term, (Hook.PAYING,), "on(spends(you))")
            resource, amount = arguments_of(term, 2)
            value = Value(constant(amount, 1, MAX_AMOUNT))
            return Line(Op.GENERATE, value=value, detail=look_up(resource, RESOURCES, "a resource"))
        if word == "fulfil":
            self._only_in(term, (Hook.FULFILLING,), "would(resolves(...))")
            amount, *unit = arguments_of(term, 1, 2)
            return Line(
                Op.FULFIL, self.imagined_unit(*unit) if unit else NOTHING, Value(constant(amount, 1, MAX_SLOTS))
            )
        if word in ("adjust", "set"):
            self._only_in(term, ADJUSTABLE, "would(loses), on(flipped) and on(challenge_flip)")
        elif word in ("discount", "extra_action"):
            self._only_in(term, ACTIONS, "`play`, `resolve` and `act`")
            self.execution_only |= word == "extra_action"
        (amount,) = arguments_of(term, 1)
        value = self.value(amount)
        if value.factor < 0 and word in ("discount", "extra_action", "set"):
            amount.refuse(f"`{word}` takes no amount below 0")
        if word == "extra_action" and not self.hoists_targets:
            term.refuse("only the player who is acting can take extra actions, so this cannot be inside `as`")
        return Line(Op[word.upper()], YOU, value, duration=duration)

    def _routine(self, term: Term) -> Line:
        if not term.arguments:
            term.refuse("`special` takes the name of a routine")
        name = term.arguments[0]
        _, *arguments = arguments_of(term, 1 + look_up(name, ROUTINES, "a routine"))
        if name.word in ("challenge_toll", "not_singular", "two_slots") and not self.is_static:
            name.refuse("this works only in `static` text")
        match name.word, arguments:
            case "challenge_toll", [amount]:
                return Line(Op.CHALLENGE_TOLL, YOU, Value(constant(amount, 1, MAX_AMOUNT)))
            case "not_singular", [units]:
                return Line(Op.STRIP, self.description(units), detail=Tag.SINGULAR)
            case "two_slots", [first, second]:
                return Line(Op.TWO_SLOTS, self.imagined_unit(first), second=self.imagined_unit(second))
            case "red_shield", [threat, player]:
                self._only_in(name, (Hook.ON_THREATS_REVEALED,), "on(threats_revealed)")
                return Line(Op.RED_SHIELD, self.select(threat, (Zone.THREAT,)), second=self.select(player, PLAYERS))
            case "convert_logistics", [needed, gained]:
                value = Value(constant(gained, 1, MAX_AMOUNT))
                return Line(Op.CONVERT_LOGISTICS, value=value, detail=constant(needed, 1, MAX_AMOUNT))
            case "first_in_cylon_phase", [player]:
                return Line(Op.FIRST_IN_CYLON_PHASE, self.select(player, PLAYERS))
            case "swap_equal_power", [card, unit]:
                line = Line(Op.SWAP, self._target(card, Zone.HAND), second=self._target(unit, Zone.PLAY))
                equal, test = self.targets[-1], (Check.POWER_OF, False, line.subject.register)
                equal.subject = _fitted(unit, replace(equal.subject, tests=(*equal.subject.tests, test)))
                self.note_dependence(unit, equal)
                return line
            case "unstack", [unit]:
                line = Line(Op.UNSTACK, self._target(unit, Zone.PLAY))
                stack = self.targets[-1]
                stack.subject = replace(stack.subject, absent=stack.subject.absent | Tag.BARE)
                return line
            case "surprise_defender", _:
                self.needs.append(Line(Op.AFFORDABLE))
        return Line(Op[name.word.upper()])

    def _target(self, term: Term, zone: Zone) -> Description:
        if term.word != "target" or len(term.arguments) != 1 or not self.hoists_targets:
            term.refuse("this routine takes a single `target`")
        return self.select(term, (zone,))
