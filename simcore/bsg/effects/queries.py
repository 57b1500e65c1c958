"""Which cards a description matches, what an amount comes to, and whether a condition holds.

Nothing here changes the game, so bots may call it with scopes and sets of their own.
"""

from ...jit.primitives import bit, clear, first_numbers, has, jit, members
from ...jit.sets import WideSet, contains, count_all, count_of, each, each_of, include, set_member
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from ..table import base_of, marker_of, owner_of, power_of
from ..terms import EVERYBODY, NO_SEAT, Zone
from .code import ANYWHERE, Amount, Check, Mark, Measure, Op, Query, Side, Source, Test


@jit
def tags_fit(query: Query, tags: int) -> bool:
    is_fit = tags & (query.present | query.absent) == query.present
    for index in range(query.alternative_count):
        group = query.alternatives[index]
        is_fit &= tags & group.present | ~tags & group.absent != 0
    return is_fit


@jit
def _referent(scope: Scope, source: int) -> int:
    if source == Source.SELF:
        return scope.source
    if source == Source.HOST:
        return scope.host
    if source == Source.THAT:
        return scope.that
    return marker_of(scope.you) if source == Source.YOU else NO_CARD


@jit
def _is_from_source(scope: Scope, query: Query, card: int) -> bool:
    if query.source == Source.ZONE:
        return True
    if query.source == Source.REGISTER:
        register = scope.registers[query.register]
        return count_of(register, owner_of(card)) > 0 if query.owners else contains(register, card)
    referent = _referent(scope, query.source)
    return referent != NO_CARD and card == (marker_of(owner_of(referent)) if query.owners else referent)


@jit
def _fits_but_for_tests(state: State, scope: Scope, query: Query, card: int) -> bool:
    zone, owner = state.cards[card].zone, owner_of(card)
    if zone == Zone.GONE or (query.zone != ANYWHERE and zone != query.zone):
        return False
    if query.side != Side.ANYONE and (owner == scope.you) != (query.side == Side.MINE):
        return False
    if has(scope.spared, owner) and zone != Zone.THREAT:
        return False
    return tags_fit(query, state.cards[card].tags) and _is_from_source(scope, query, card)


@jit
def _other_side(state: State, card: int) -> tuple[int, int]:
    """The unit or threat, and the player, that a card or player faces in the challenge."""
    challenge = state.challenge
    if not challenge.under_way or challenge.over:
        return NO_CARD, NO_CARD
    challenged = NO_CARD if challenge.challenged == NO_SEAT else marker_of(challenge.challenged)
    if card == challenge.challenger or card == marker_of(challenge.seat):
        return challenge.defender, challenged
    if card == challenge.defender or card == challenged:
        return challenge.challenger, marker_of(challenge.seat)
    return NO_CARD, NO_CARD


@jit
def _passes(state: State, rules: Rules, scope: Scope, test: Test, card: int) -> bool:
    if test.check <= Check.VS:
        one, another = card, NO_CARD
        if test.check == Check.OF:
            one = marker_of(owner_of(card))
        elif test.check == Check.VS:
            one, another = _other_side(state, card)
        query = rules.queries[test.argument]
        return _fits_but_for_tests(state, scope, query, one) or _fits_but_for_tests(state, scope, query, another)
    if test.check == Check.MAX_POWER:
        return power_of(state, card) <= test.argument
    title = rules.faces[state.cards[card].face].title
    if test.check == Check.TITLE:
        return title == test.argument
    for other in each(scope.registers[test.argument]):
        if test.check == Check.TITLE_OF:
            if rules.faces[state.cards[other].face].title == title:
                return True
        elif power_of(state, other) == power_of(state, card):
            return True
    return False


@jit
def fits(state: State, rules: Rules, scope: Scope, query: Query, card: int) -> bool:
    if not _fits_but_for_tests(state, scope, query, card):
        return False
    for index in range(query.test_count):
        if _passes(state, rules, scope, query.tests[index], card) == query.tests[index].negated:
            return False
    return True


@jit
def gather(state: State, rules: Rules, scope: Scope, query_index: int, found: WideSet) -> int:
    """Fill `found` with all that a query matches, and return how many that is."""
    query, count = rules.queries[query_index], 0
    clear(found)
    if query.source == Source.ZONE and query.test_count | scope.spared == 0:  # the usual case, without a branch
        seats = EVERYBODY if query.side == Side.ANYONE else bit(scope.you) ^ EVERYBODY * (query.side == Side.OTHERS)
        for seat in members(seats & first_numbers(state.player_count)):
            for card in each_of(state.zones[query.zone], seat):
                is_fit = tags_fit(query, state.cards[card].tags) & (state.cards[card].zone == query.zone)
                set_member(found, card, is_fit)
                count += is_fit
        return count
    if query.source == Source.ZONE or query.owners:
        candidates = state.zones[query.zone]
    elif query.source == Source.REGISTER:
        candidates = scope.registers[query.register]
    else:
        card = _referent(scope, query.source)
        if not fits(state, rules, scope, query, card):
            return 0
        include(found, card)
        return 1
    for card in each(candidates):
        if tags_fit(query, state.cards[card].tags) and fits(state, rules, scope, query, card):
            include(found, card)
            count += 1
    return count


@jit
def amount_of(state: State, rules: Rules, scope: Scope, amount: Amount) -> int:
    """Work out an amount. This overwrites `state.scratch`."""
    measure = amount.measure
    if measure == Measure.ONE:
        return amount.factor
    if measure == Measure.NUMBER:
        return amount.factor * scope.numbers[amount.argument]
    if measure == Measure.HAND_SIZE:
        return amount.factor * rules.faces[state.cards[base_of(scope.you)].face].hand_size
    if measure == Measure.MARGIN:
        return amount.factor * state.challenge.margin
    gather(state, rules, scope, amount.argument, state.scratch)
    if measure == Measure.COUNT:
        return amount.factor * count_all(state.scratch)
    total = 0
    for card in each(state.scratch):
        if measure == Measure.MYSTIC:
            total += rules.faces[state.cards[card].face].mystic
        elif state.cards[card].zone == Zone.STACK:
            total += state.cards[card].beneath
    return amount.factor * total


@jit
def conditions_hold(state: State, rules: Rules, scope: Scope, start: int, end: int) -> bool:
    """Whether the `EXISTS` and `DURING` instructions between two addresses hold. It uses `state.scratch`."""
    for address in range(start, end):
        test = rules.code[address]
        holds = True
        if test.op == Op.DURING:
            holds = state.phase == test.detail
        elif test.op == Op.EXISTS:
            holds = gather(state, rules, scope, test.subject, state.scratch) >= test.amount.factor
        if holds == (test.marks & Mark.NEGATED != 0):
            return False
    return True
