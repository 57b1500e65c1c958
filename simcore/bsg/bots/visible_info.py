"""Descriptions and amounts as the bot can work them out, with no look at a hidden card."""

from ...jit.primitives import clear, copy_into, jit
from ...jit.sets import WideSet, each, include
from ..effects.code import Amount, Check, Measure, Query, Source
from ..effects.queries import amount_of, fits, gather
from ..knowledge import is_hidden
from ..rules import Rules
from ..state import Scope, State
from ..table import owner_of
from ..terms import Zone
from .notes import Notes

SECRET_ZONES = 1 << Zone.DECK | 1 << Zone.HAND | 1 << Zone.SUPPLY | 1 << Zone.ASIDE


@jit
def might_fit(state: State, rules: Rules, notes: Notes, scope: Scope, query: Query, card: int) -> bool:
    """A hidden card is taken to fit whatever a description says of its face."""
    if not is_hidden(state.cards[card], notes.seat):
        return fits(state, rules, scope, query, card)
    relaxed = notes.relaxed
    copy_into(relaxed, query)
    relaxed.present = relaxed.absent = relaxed.alternative_count = relaxed.test_count = 0
    for index in range(query.test_count):
        if query.tests[index].check <= Check.IS:
            copy_into(relaxed.tests[relaxed.test_count], query.tests[index])
            relaxed.test_count += 1
    return fits(state, rules, scope, relaxed, card)


@jit
def gather_seen(state: State, rules: Rules, notes: Notes, scope: Scope, index: int, found: WideSet) -> int:
    """Fill `found` with all that might match a query, and return how many that is."""
    query, count = rules.queries[index], 0
    is_secret = query.source == Source.ZONE and SECRET_ZONES >> query.zone & 1 != 0
    if query.owners or not (is_secret or query.source == Source.REGISTER):
        return gather(state, rules, scope, index, found)
    clear(found)
    for card in each(state.zones[query.zone] if is_secret else scope.registers[query.register]):
        if might_fit(state, rules, notes, scope, query, card):
            include(found, card)
            count += 1
    return count


@jit
def likely_amount(state: State, rules: Rules, notes: Notes, scope: Scope, amount: Amount) -> int:
    if amount.measure == Measure.ONE:
        return amount.factor
    if amount.measure != Measure.COUNT and amount.measure != Measure.MYSTIC:
        return amount_of(state, rules, scope, amount)
    total = gather_seen(state, rules, notes, scope, amount.argument, notes.counted)
    if amount.measure == Measure.MYSTIC:
        total = 0
        for card in each(notes.counted):
            if is_hidden(state.cards[card], notes.seat):
                total += notes.decks[owner_of(card)].mean_mystic
            else:
                total += rules.faces[state.cards[card].face].mystic
    return amount.factor * total
