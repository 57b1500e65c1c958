"""Paying with resource stacks (G7).

A payment is a run of small choices: where a discount goes, which ships add a resource, whether logistics
is converted, then the stacks of each type, largest first. That order makes every payment that can be
reached a legal one, with no needless stack (G7.4), and reaches each of them once. The stacks whose
logistics is converted count as one.
"""

from ..jit.primitives import clear, copy_into, first_numbers, has, jit, members
from ..jit.sets import each_of
from ..model.forward_model import Moves
from .effects.code import NO_ABILITY, Hook, TextGroup
from .effects.queries import conditions_hold
from .limits import MAX_AMOUNT
from .moves import Move, allow
from .pending import Step, point_at, pop, push, start_ability, stop
from .rules import Price, Rules
from .state import CARD_NUMBERS, Payment, State, Task
from .table import exhaust, tagged
from .terms import RESOURCE_TYPES, Resource, Result, Tag, Zone

NO_LIMIT = 10_000
MAX_RANK = NO_LIMIT * CARD_NUMBERS
NOTHING_OWED = -1


@jit
def yield_of(state: State, stack: int) -> int:
    """How many resources a stack yields: one for each of its cards (G7.2)."""
    return 1 + state.cards[stack].beneath


@jit
def resource_of(state: State, rules: Rules, stack: int) -> int:
    return rules.faces[state.cards[stack].face].resource


@jit
def _with_stack(sums: int, amount: int) -> int:
    """The small totals above 0 that some stacks can make, as a mask, given one stack more."""
    if amount > MAX_AMOUNT:
        return sums
    return (sums | (sums | 1) << amount) & first_numbers(MAX_AMOUNT + 1)


@jit
def _reaches(sums: int, low: int, high: int) -> bool:
    """Whether stacks that make these totals, or none of them, can yield an amount in a range."""
    return high >= 0 and ((sums | 1) & first_numbers(high + 1)) >> max(low, 0) != 0


@jit
def _aid_of(state: State, rules: Rules, card: int) -> int:
    """The ability with which a card could add to a payment now (G7.7)."""
    face = rules.faces[state.cards[card].face]
    if has(face.hooks, Hook.PAYING):
        for index in range(face.first_ability, face.end_ability):
            ability = rules.abilities[index]
            if ability.hook == Hook.PAYING:
                point_at(state.aid_probe, state, card)
                if conditions_hold(state, rules, state.aid_probe, ability.conditions, ability.targets):
                    return index
    return NO_ABILITY


@jit
def fill_pool(state: State, rules: Rules, seat: int, pledged: int) -> None:
    """Add up in `state.pool` what a player could pay with, leaving out a card pledged to something else."""
    pool, total, converts = state.pool, 0, state.players[seat].bonus.convert_from > 0
    clear(pool)
    for stack in each_of(state.zones[Zone.STACK], seat):
        resource, amount = (
            resource_of(state, rules, stack),
            yield_of(state, stack) * (not tagged(state, stack, Tag.EXHAUSTED)),
        )
        pool.stacks.amounts[resource] += amount
        total += amount
        if converts and resource == Resource.LOGISTICS and amount:
            pool.logistics_sums = _with_stack(pool.logistics_sums, amount)
    pool.stacks.amounts[Resource.ANY] = total
    if has(state.hooks, Hook.PAYING):
        for card in each_of(state.active[TextGroup.AID], seat):
            index = _aid_of(state, rules, card)
            if index != NO_ABILITY and card != pledged:
                generate = rules.code[rules.abilities[index].steps]
                pool.aids.amounts[generate.detail] += generate.amount.factor
                pool.aids.amounts[Resource.ANY] += generate.amount.factor


@jit
def _is_free(price: Price) -> bool:
    return max(price.amounts[0], price.amounts[1], price.amounts[2], price.amounts[Resource.ANY]) <= 0


@jit
def _first_owed(price: Price) -> int:
    for resource in range(Resource.ANY + 1):
        if price.amounts[resource] > 0:
            return resource
    return NOTHING_OWED


@jit
def _is_covered(state: State, seat: int, price: Price, aided: bool, converted: int) -> bool:
    """Whether the pool covers a price, with logistics converted to `converted` unless that is `Resource.ANY`."""
    pool, bonus = state.pool, state.players[seat].bonus
    lost = 0  # the logistics that cannot be spent as logistics
    if bonus.convert_from > 0:
        lost = pool.stacks.amounts[Resource.LOGISTICS]
        if converted == Resource.ANY:
            for kept in members(pool.logistics_sums & first_numbers(bonus.convert_from)):
                lost = pool.stacks.amounts[Resource.LOGISTICS] - kept
        elif lost < bonus.convert_from:
            return False
    for resource in range(Resource.ANY + 1):
        available = pool.stacks.amounts[resource] + (pool.aids.amounts[resource] if aided else 0)
        if resource == Resource.LOGISTICS or resource == Resource.ANY:
            available -= lost
        if converted != Resource.ANY and (resource == converted or resource == Resource.ANY):
            available += bonus.convert_to
        if price.amounts[resource] > available:
            return False
    return True


@jit
def is_payable(state: State, seat: int, price: Price, aided: bool) -> bool:
    """Whether the pool can pay a price, with or without the ships that add to a payment."""
    if _is_free(price):
        return True
    if state.pool.stacks.amounts[Resource.ANY] == 0:
        return False
    first = 0 if state.players[seat].bonus.convert_from > 0 else Resource.ANY
    for converted in range(first, Resource.ANY + 1):
        if _is_covered(state, seat, price, aided, converted):
            return True
    return False


@jit
def _is_payable_with_discount(state: State, seat: int, cost: Price, resource: int) -> bool:
    copy_into(state.probe_cost, cost)
    state.probe_cost.amounts[resource] -= state.players[seat].bonus.discount
    return cost.amounts[resource] > 0 and is_payable(state, seat, state.probe_cost, True)


@jit
def _can_afford_with_bonus(state: State, seat: int, cost: Price) -> bool:
    if state.players[seat].bonus.discount > 0:
        for resource in range(RESOURCE_TYPES):
            if _is_payable_with_discount(state, seat, cost, resource):
                return True
    return is_payable(state, seat, cost, True)


@jit
def can_afford(state: State, seat: int, cost: Price) -> bool:
    """Whether the pool can pay for a card (G7.1, G7.9)."""
    pool, bonus = state.pool, state.players[seat].bonus
    if bonus.discount | bonus.convert_from:
        return _can_afford_with_bonus(state, seat, cost)
    total, spare = 0, pool.stacks.amounts[Resource.ANY] - 1
    for resource in range(RESOURCE_TYPES):
        total += cost.amounts[resource]
        spare = min(spare, pool.stacks.amounts[resource] + pool.aids.amounts[resource] - cost.amounts[resource])
    return (total == 0) | (spare >= 0)


@jit
def _start_payment(state: State, step: int, seat: int, card: int, pledged: int) -> None:
    payment = state.payment
    clear(payment)
    payment.card, payment.pledged, payment.last_rank = card, pledged, MAX_RANK
    for resource in range(Resource.ANY + 1):
        payment.room.amounts[resource] = NO_LIMIT
    push(state, step, seat, card)


@jit
def pay_for_card(state: State, rules: Rules, seat: int, card: int, pledged: int) -> None:
    cost = rules.faces[state.cards[card].face].cost
    if not _is_free(cost):
        _start_payment(state, Step.DISCOUNT, seat, card, pledged)
        copy_into(state.payment.owed, cost)


@jit
def pay_toll(state: State, seat: int, challenger: int, toll: int) -> None:
    _start_payment(state, Step.AIDS, seat, challenger, challenger)
    state.payment.owed.amounts[Resource.ANY] = toll


@jit
def receive(payment: Payment, resource: int, amount: int) -> None:
    towards_toll = min(amount, payment.owed.amounts[Resource.ANY])
    payment.owed.amounts[Resource.ANY] -= towards_toll
    payment.owed.amounts[resource] -= amount - towards_toll


@jit
def _rank_of(state: State, stack: int) -> int:
    return yield_of(state, stack) * CARD_NUMBERS - stack


@jit
def _is_spendable(state: State, rules: Rules, stack: int, resource: int, below_rank: int) -> bool:
    if tagged(state, stack, Tag.EXHAUSTED) or _rank_of(state, stack) >= below_rank:
        return False
    return resource == Resource.ANY or resource == resource_of(state, rules, stack)


@jit
def _can_yield(
    state: State, rules: Rules, seat: int, resource: int, rank: int, low: int, high: int, logistics: int
) -> bool:
    """Whether the stacks of a type below a rank can yield an amount in a range, with at most so much logistics."""
    if logistics < 0 or low <= 0 <= high:
        return logistics >= 0
    total = sums = limited_sums = 0
    for stack in each_of(state.zones[Zone.STACK], seat):
        if _is_spendable(state, rules, stack, resource, rank):
            if logistics <= MAX_AMOUNT and resource_of(state, rules, stack) == Resource.LOGISTICS:
                limited_sums = _with_stack(limited_sums, yield_of(state, stack))
            else:
                total += yield_of(state, stack)
                sums = _with_stack(sums, yield_of(state, stack))
    for part in members(limited_sums | 1):
        in_range = total + part >= low if high > MAX_AMOUNT else _reaches(sums, low - part, high - part)
        if in_range and part <= logistics:
            return True
    return False


@jit
def _takes_any(payment: Payment) -> bool:
    """Whether any resource will do: for a toll, or for the one stack that ships need (G7.7, G7.9)."""
    return payment.owed.amounts[Resource.ANY] > 0 or _is_free(payment.owed)


@jit
def _list_conversions(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """List the conversions of logistics that are not needless: the other stacks must yield less than is owed."""
    owed, bonus, takes_any = state.payment.owed, state.players[seat].bonus, _takes_any(state.payment)
    for resource in range(RESOURCE_TYPES):
        due = Resource.ANY if takes_any else resource
        amount = max(owed.amounts[due], int(takes_any))
        if amount > 0 and _is_covered(state, seat, owed, False, resource):
            if _can_yield(state, rules, seat, due, MAX_RANK, amount - bonus.convert_to, amount - 1, 0):
                allow(moves, Move.CONVERT, resource, 0)
    if _is_covered(state, seat, owed, False, Resource.ANY):
        if _can_yield(state, rules, seat, Resource.ANY, MAX_RANK, 1, NO_LIMIT, bonus.convert_from - 1):
            allow(moves, Move.DECLINE, 0, 0)


@jit
def _due(payment: Payment) -> tuple[int, int]:
    """The type of stack to spend next, and how much of it is needed."""
    if payment.to_convert > 0:
        return Resource.LOGISTICS, payment.to_convert
    resource = _first_owed(payment.owed)
    if resource == NOTHING_OWED:  # G7.7: ships cover it all, but one stack must be spent
        return Resource.ANY, int(payment.spent == 0)
    return resource, payment.owed.amounts[resource]


@jit
def _list_stacks(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    resource, needed = _due(state.payment)
    room = state.payment.room.amounts[resource]
    for stack in each_of(state.zones[Zone.STACK], seat):
        if _is_spendable(state, rules, stack, resource, state.payment.last_rank):
            amount, rank = yield_of(state, stack), _rank_of(state, stack)
            logistics = state.payment.room.amounts[Resource.LOGISTICS]
            if resource_of(state, rules, stack) == Resource.LOGISTICS:
                logistics -= amount
            if _can_yield(state, rules, seat, resource, rank, needed - amount, room - amount, logistics):
                allow(moves, Move.SPEND, stack, 0)


@jit
def _finish(state: State) -> None:
    """End the payment, and give its excess to the Expedite step that waits under the play (G7.5)."""
    pop(state)
    below = state.depth - 1
    while state.pending[below].step != Step.EXPEDITE:
        below -= 1
    for resource in range(RESOURCE_TYPES):
        state.pending[below].amounts[resource] = -state.payment.owed.amounts[resource]


@jit
def _spend(state: State, rules: Rules, stack: int) -> None:
    payment, amount = state.payment, yield_of(state, stack)
    resource, needed = _due(payment)
    exhaust(state, stack)
    payment.spent += 1
    payment.last_rank = _rank_of(state, stack) if amount < needed else MAX_RANK
    payment.room.amounts[resource] -= amount
    if resource == Resource.ANY and resource_of(state, rules, stack) == Resource.LOGISTICS:
        payment.room.amounts[Resource.LOGISTICS] -= amount
    if payment.to_convert > 0:
        payment.to_convert -= amount
        if payment.to_convert <= 0:  # Any more logistics would be converted with it, and so be needless.
            payment.room.amounts[Resource.LOGISTICS] = 0
    else:
        receive(payment, resource_of(state, rules, stack), amount)
    if payment.to_convert <= 0 and _is_free(payment.owed):
        _finish(state)


@jit
def _list_choices(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    seat, payment, bonus = task.seat, state.payment, state.players[task.seat].bonus
    moves.seat = seat
    if task.step == Step.DISCOUNT and bonus.discount == 0:
        task.step = Step.AIDS
    if task.step == Step.AIDS and has(state.hooks, Hook.PAYING):
        for card in each_of(state.active[TextGroup.AID], seat):
            index = _aid_of(state, rules, card)
            if index != NO_ABILITY and card != payment.pledged:
                allow(moves, Move.USE, card, index)
    if task.step == Step.AIDS and moves.count == 0:
        task.step = Step.CONVERT
    if task.step == Step.CONVERT and bonus.convert_from == 0:
        task.step = Step.SPEND
    if task.step == Step.SPEND:
        _list_stacks(state, rules, seat, moves)
        return
    fill_pool(state, rules, seat, payment.pledged)
    if task.step == Step.DISCOUNT:
        for resource in range(RESOURCE_TYPES):
            if _is_payable_with_discount(state, seat, payment.owed, resource):
                allow(moves, Move.DISCOUNT, resource, 0)
    elif task.step == Step.CONVERT:
        _list_conversions(state, rules, seat, moves)
    elif is_payable(state, seat, payment.owed, False):
        allow(moves, Move.DECLINE, 0, 0)


@jit
def run_payment(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    _list_choices(state, rules, task, moves)
    if moves.count == 0:  # One ship's help has taken away another's, which no printed card does.
        stop(state, Result.FAULT)


@jit
def answer_payment(state: State, rules: Rules, task: Task, kind: int, first: int, second: int) -> None:
    payment, bonus = state.payment, state.players[task.seat].bonus
    if kind == Move.SPEND:
        _spend(state, rules, first)
    elif kind == Move.USE:
        start_ability(state, rules, second, first, True)
    elif kind == Move.DISCOUNT:
        payment.owed.amounts[first] = max(0, payment.owed.amounts[first] - bonus.discount)
        bonus.discount, task.step = 0, Step.AIDS
        if _is_free(payment.owed):
            _finish(state)
    elif kind == Move.CONVERT:
        if _takes_any(payment):
            payment.room.amounts[Resource.ANY] = payment.owed.amounts[Resource.ANY] - 1
        elif first != Resource.LOGISTICS:
            payment.room.amounts[first] = payment.owed.amounts[first] - 1
        receive(payment, first, bonus.convert_to)
        payment.to_convert, bonus.convert_from, task.step = bonus.convert_from, 0, Step.SPEND
    elif task.step == Step.CONVERT:
        payment.room.amounts[Resource.LOGISTICS], task.step = bonus.convert_from - 1, Step.SPEND
    else:
        task.step = Step.CONVERT
