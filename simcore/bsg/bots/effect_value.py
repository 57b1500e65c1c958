"""Values an ability by a dry run: it steps through the code with a scope of its own, and adds up each step's score.

A choice takes the cards that the later steps score best, or worst if an opponent makes it. Where that
cannot tell the options apart, the first choice of an ability is tried out in full, one option at a time.
"""

from ...jit.primitives import bit, clear, copy_into, has, jit
from ...jit.sets import contains, count_all, each, each_of, exclude, include
from ..effects.code import NO_QUERY, Hook, Instruction, Mark, Op, Source
from ..effects.interpreter import next_as
from ..effects.queries import fits, tags_fit
from ..pending import point_at
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from ..table import first_card, marker_of, next_player, owner_of, tagged
from ..terms import NO_SEAT, Tag, Zone
from .challenge_value import UNBOUNDED, challenger_chance
from .modifier_score import event_score, fighter_of
from .notes import MAX_FRAMES, Frame, Notes
from .odds import likely_mystic
from .operation_score import operation_score
from .resource_plan import NO_STACK, place_of, plan_of
from .table_summary import FIGHTING
from .visible_info import gather_seen, likely_amount, might_fit
from .weights import Weights

BOTH_BRANCHES = 0b11
SCORED_BY_SUBJECT = (1 << Op.ADJUST) - (1 << Op.COMMIT) | 1 << Op.SWAP | 1 << Op.RED_SHIELD


@jit
def _reads(rules: Rules, query: int, register: int) -> bool:
    return rules.queries[query].source == Source.REGISTER and rules.queries[query].register == register


@jit
def _query_on(rules: Rules, instruction: Instruction, register: int) -> int:
    """The query by which an operation works on what a register holds."""
    if not has(SCORED_BY_SUBJECT, instruction.op):
        return NO_QUERY
    if _reads(rules, instruction.subject, register):
        return instruction.subject
    return instruction.second if _reads(rules, instruction.second, register) else NO_QUERY


@jit
def _option_score(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, card: int) -> float:
    """Score the later steps that work on a card, supposing that the choice under way takes it."""
    register, address, score = rules.code[scope.address].register, scope.address + 1, 0.0
    include(scope.registers[register], card)
    while rules.code[address].op != Op.END:
        instruction = rules.code[address]
        index = _query_on(rules, instruction, register)
        if index != NO_QUERY:
            subject = marker_of(owner_of(card)) if rules.queries[index].owners else card
            if might_fit(state, rules, notes, scope, rules.queries[index], subject):
                amount = likely_amount(state, rules, notes, scope, instruction.amount)
                score += operation_score(state, rules, weights, notes, scope, instruction, subject, amount)
        address += 1
    exclude(scope.registers[register], card)
    return score


@jit
def _choose(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope) -> float:
    """Fill the register of a choice, and return any value that the choice itself has."""
    choice, candidates = rules.code[scope.address], notes.candidates
    register, query = scope.registers[choice.register], rules.queries[choice.subject]
    if scope.chosen == 0:
        clear(register)
    count = gather_seen(state, rules, notes, scope, choice.subject, candidates)
    wanted, scope.chosen = count if choice.op == Op.SOME else choice.amount.factor - scope.chosen, 0
    if count == 0:
        is_entering = state.cards[scope.source].zone == Zone.HAND and tagged(state, scope.source, Tag.UNIT)
        if is_entering and query.zone == Zone.PLAY and tags_fit(query, state.cards[scope.source].tags):
            include(register, scope.source)
        return 0.0
    if choice.marks & Mark.SEARCH:
        include(register, first_card(candidates))
        return notes.players[scope.you].stake * weights.search
    side = 1.0 if scope.you == notes.seat else -1.0
    for card in each(candidates):
        if contains(register, card):
            exclude(candidates, card)
        else:
            notes.card_scores[card] = (
                side * _option_score(state, rules, weights, notes, scope, card) if count > 1 else 0.0
            )
    for taken in range(wanted):
        best = NO_CARD
        for card in each(candidates):
            if best == NO_CARD or notes.card_scores[card] > notes.card_scores[best]:
                best = card
        if best == NO_CARD or (choice.op == Op.SOME and taken > 0 and notes.card_scores[best] < -weights.some):
            break
        include(register, best)
        exclude(candidates, best)
    return 0.0


@jit
def _name_winner(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, op: int) -> int:
    """The player who is assumed to hold the best hand, or to win a contest of mystic values."""
    if op == Op.FLIP_CONTEST:
        return marker_of(notes.seat)
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        if card != scope.origin and rules.faces[state.cards[card].face].mystic >= weights.high_mystic:
            return marker_of(notes.seat)
    return marker_of(next_player(state, notes.seat))


@jit
def _control(state: State, rules: Rules, notes: Notes, scope: Scope, instruction: Instruction) -> None:
    """Run a control instruction as the interpreter does, with likely values for those that chance decides."""
    op, register, found = instruction.op, instruction.register, notes.found
    if op == Op.JUMP:
        scope.address += instruction.jump - 1
    elif op == Op.NEXT_AS:
        next_as(state, scope, instruction)
    elif op == Op.STORE:
        scope.numbers[register] = likely_amount(state, rules, notes, scope, instruction.amount)
    elif op <= Op.TOP and op != Op.READ_FLIP:
        count = gather_seen(state, rules, notes, scope, instruction.subject, found)
        if op == Op.POSSIBLE:
            scope.numbers[register] |= bit(instruction.detail) if count > 0 else 0
        elif op == Op.FLIP:
            mystic = likely_mystic(state, rules, notes, owner_of(first_card(found)))
            scope.numbers[rules.code[scope.address].register] = mystic
        elif op == Op.TOP:
            clear(scope.registers[register])
            depth = likely_amount(state, rules, notes, scope, instruction.amount)
            for marker in each(found):
                player = state.players[owner_of(marker)]
                for place in range(max(0, player.deck_size - depth), player.deck_size):
                    include(scope.registers[register], player.deck[place])
        else:
            copy_into(scope.registers[register], found)
            scope.outer[register] = scope.you


@jit
def _operate(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, instruction: Instruction
) -> float:
    op, amount, score = instruction.op, likely_amount(state, rules, notes, scope, instruction.amount), 0.0
    if op == Op.BEST_HANDS or op == Op.FLIP_CONTEST:
        clear(scope.registers[instruction.register])
        include(scope.registers[instruction.register], _name_winner(state, rules, weights, notes, scope, op))
        return 0.0
    if not has(SCORED_BY_SUBJECT, op):
        return event_score(state, rules, weights, notes, scope, instruction, amount)
    for is_second in range(1 + int(instruction.second != NO_QUERY)):
        gather_seen(state, rules, notes, scope, instruction.second if is_second else instruction.subject, notes.found)
        for card in each(notes.found):
            score += operation_score(state, rules, weights, notes, scope, instruction, card, amount)
            zone = state.cards[card].zone
            if Op.DEFEAT <= op <= Op.MOVE and (zone == Zone.PLAY or zone == Zone.THREAT):
                notes.fighting = notes.fighting and not tagged(state, card, FIGHTING)
            elif op == Op.EXHAUST and zone == Zone.STACK and owner_of(card) == notes.seat:
                place = place_of(plan_of(state, rules, weights, notes), card)
                notes.spent |= bit(place) if place != NO_STACK else 0
    return score


@jit
def _trigger_chance(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope) -> float:
    """Point `that` at what delayed text will answer, and return the chance that the text is triggered."""
    ability, challenge = rules.abilities[scope.ability], state.challenge
    hook, subject = ability.hook, rules.queries[ability.subject]
    if hook <= Hook.STATIC_BANS:
        return 1.0
    if hook == Hook.AT_END:
        return 1.0 if challenge.under_way else 0.0
    scope.that = NO_CARD
    is_flip = Hook.WOULD_CHALLENGE_FLIP <= hook <= Hook.ON_CHALLENGE_FLIP
    if not is_flip and hook != Hook.WOULD_DEFEATED and hook != Hook.ON_WINS:
        return weights.someday
    if not notes.fighting or challenge.defender == NO_CARD:
        return 0.0
    if is_flip:
        for seat in range(state.player_count):
            if fighter_of(state, seat) != NO_CARD and fits(state, rules, scope, subject, marker_of(seat)):
                scope.that = marker_of(seat)
        return 0.0 if scope.that == NO_CARD else 1.0
    chance = challenger_chance(state, rules, notes)
    if hook == Hook.ON_WINS:
        scope.that = (
            challenge.challenger if fits(state, rules, scope, subject, challenge.challenger) else challenge.defender
        )
        return chance if scope.that == challenge.challenger else 1.0 - chance
    scope.that = fighter_of(state, scope.you)
    if scope.that == NO_CARD:
        return 0.0
    loses = 1.0 - chance if scope.that == challenge.challenger else chance
    spares_both = subject.source == Source.ZONE and challenge.challenged != NO_SEAT
    return max(0.0, loses - (1.0 - loses)) if spares_both else loses


@jit
def _open_fork(rules: Rules, scope: Scope, frame: Frame, total: float) -> None:
    instruction = rules.code[scope.address]
    frame.is_fork, frame.chooser, frame.before, frame.possible = True, scope.you, total, BOTH_BRANCHES
    frame.middle = frame.end = scope.address + instruction.jump
    frame.first = 0.0
    if instruction.op == Op.EITHER:
        frame.middle -= 1
        frame.end, frame.possible = frame.middle + rules.code[frame.middle].jump, scope.numbers[instruction.register]


@jit
def _close_fork(notes: Notes, frame: Frame, total: float) -> float:
    second = total - frame.before
    if frame.possible != BOTH_BRANCHES:
        return frame.before + (second if has(frame.possible, 1) else frame.first)
    return frame.before + (max(frame.first, second) if frame.chooser == notes.seat else min(frame.first, second))


@jit
def _dry_run(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope) -> float:
    total, scale, depth = 0.0, 1.0, 0
    while True:
        instruction, frame = rules.code[scope.address], notes.frames[max(0, depth - 1)]
        op, in_fork = instruction.op, depth > 0 and frame.is_fork
        if in_fork and scope.address == frame.middle:
            frame.first, total = total - frame.before, frame.before
            scope.address += int(frame.middle != frame.end)
            frame.middle = -1
        elif in_fork and scope.address == frame.end:
            total, depth = _close_fork(notes, frame, total), depth - 1
        elif op == Op.END:
            if depth == 0:
                return total
            scope.address, scope.ability, scope.that = frame.end, frame.ability, frame.that
            scale, depth, notes.is_delayed = frame.scale, depth - 1, False
        elif op <= Op.SOME:
            total += scale * _choose(state, rules, weights, notes, scope)
            scope.address += 1
        elif op <= Op.EITHER or op == Op.DELAY:
            if depth == MAX_FRAMES:
                return total
            frame, depth = notes.frames[depth], depth + 1
            if op != Op.DELAY:
                _open_fork(rules, scope, frame, total)
                scope.address += 1
                continue
            frame.is_fork, frame.end, frame.scale = False, scope.address + 1, scale
            frame.ability, frame.that = scope.ability, scope.that
            scope.ability, scope.address = instruction.detail, rules.abilities[instruction.detail].targets
            scale, notes.is_delayed = scale * _trigger_chance(state, rules, weights, notes, scope), True
        else:
            scope.address += 1
            if op < Op.DELAY:
                _control(state, rules, notes, scope, instruction)
            elif scale > 0.0:
                total += scale * _operate(state, rules, weights, notes, scope, instruction)


@jit
def remaining_value(
    state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope, address: int, card: int
) -> float:
    """The value of a scope's ability from an address on, once the choice there has taken `card`, if one is given."""
    cursor, fighting, spent = notes.scope, notes.fighting, notes.spent
    copy_into(cursor, scope)
    cursor.address = address
    if card == NO_CARD:
        cursor.chosen = 0
    else:
        choice = rules.code[address]
        if cursor.chosen == 0:
            clear(cursor.registers[choice.register])
        include(cursor.registers[choice.register], card)
        cursor.chosen += 1
        if choice.op == Op.SOME or cursor.chosen >= choice.amount.factor:
            cursor.address, cursor.chosen = address + 1, 0
    value = _dry_run(state, rules, weights, notes, cursor)
    notes.fighting, notes.spent, notes.is_delayed = fighting, spent, False
    return value


@jit
def _is_scored_by_later_steps(rules: Rules, address: int) -> bool:
    choice = rules.code[address]
    if choice.jump != 0 or rules.queries[choice.subject].zone == Zone.PLAYER:
        return False
    while rules.code[address].op != Op.END:
        if _query_on(rules, rules.code[address], choice.register) != NO_QUERY:
            return True
        address += 1
    return False


@jit
def effect_value(state: State, rules: Rules, weights: Weights, notes: Notes, scope: Scope) -> float:
    """The value of an ability that is about to start, if the best choices are made."""
    address = scope.address
    if rules.code[address].op == Op.PAY_FOR_CARD or rules.code[address].op == Op.MEET_REQUIREMENT:
        address += 1
    choice = rules.code[address]
    if choice.op <= Op.PICK and not _is_scored_by_later_steps(rules, address):
        gather_seen(state, rules, notes, scope, choice.subject, notes.options)
        if count_all(notes.options) > 0:
            best = -UNBOUNDED
            for card in each(notes.options):
                best = max(best, remaining_value(state, rules, weights, notes, scope, address, card))
            return best
    return remaining_value(state, rules, weights, notes, scope, address, NO_CARD)


@jit
def start_scope(state: State, rules: Rules, notes: Notes, card: int, ability: int) -> Scope:
    """The bot's own scope, at the start of a card's ability."""
    scope = notes.start
    clear(scope)
    point_at(scope, state, card)
    scope.ability, scope.address = ability, rules.abilities[ability].targets
    return scope
