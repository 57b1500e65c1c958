"""What the bot's hand is worth, and how much of it the resource stacks can pay for."""

from ...jit.primitives import bit, first_numbers, has, jit, members
from ...jit.sets import WideSet, each_of
from ..effects.queries import tags_fit
from ..knowledge import is_hidden
from ..limits import MAX_DECK_SIZE
from ..payment import resource_of, yield_of
from ..rules import Price, Rules
from ..state import NO_CARD, State
from ..table import is_available, owner_of, tagged
from ..terms import RESOURCE_TYPES, Tag, Zone
from .card_value import card_value, decay
from .notes import MAX_PLANNED, MAX_STACKS, Notes, ResourcePlan
from .weights import Weights

UNPAYABLE = -1
NO_STACK = -1
PLACE_BITS = MAX_STACKS.bit_length()
TOO_SMALL = 2 * MAX_DECK_SIZE + 4
"""A stack that does not cover what is owed ranks as this less its size, after all those that do."""


@jit
def _fill_slots(
    state: State, rules: Rules, mission: int, units: WideSet, filled: int, alert: bool, without: int
) -> int:
    """Fill a mission's slots greedily. Each unit takes the narrowest slot that it fits, which is nearly always best."""
    face = rules.faces[state.cards[mission].face]
    for unit in each_of(units, owner_of(mission)):
        if unit == without or not tagged(state, unit, Tag.UNIT) or (alert and not is_available(state, unit, Tag.UNIT)):
            continue
        taken, narrowest = 0, 0
        for slot in range(face.slot_count):
            query = rules.queries[face.slots[slot]]
            if not has(filled, slot) and query.present >= narrowest and tags_fit(query, state.cards[unit].tags):
                taken, narrowest = bit(slot), query.present
        filled |= taken
    return filled


@jit
def _unfilled(state: State, rules: Rules, mission: int, filled: int) -> int:
    count = 0
    for slot in range(rules.faces[state.cards[mission].face].slot_count):
        count += not has(filled, slot)
    return count


@jit
def is_resolvable(state: State, rules: Rules, mission: int, without: int) -> bool:
    """Whether the alert units, but for one, meet a mission's requirement, and its player may still resolve one."""
    if state.players[owner_of(mission)].missions_resolved >= rules.missions_resolved:
        return False
    filled = _fill_slots(state, rules, mission, state.zones[Zone.PLAY], 0, True, without)
    return _unfilled(state, rules, mission, filled) == 0


@jit
def mission_value(state: State, rules: Rules, weights: Weights, notes: Notes, mission: int) -> float:
    """The value of an unresolved mission. A unit that it lacks counts half if it is in the bot's hand."""
    filled = _fill_slots(state, rules, mission, state.zones[Zone.PLAY], 0, False, NO_CARD)
    lacking = unseen = _unfilled(state, rules, mission, filled)
    if lacking > 0 and owner_of(mission) == notes.seat:
        filled = _fill_slots(state, rules, mission, state.zones[Zone.HAND], filled, False, NO_CARD)
        unseen = _unfilled(state, rules, mission, filled)
    return card_value(state, rules, weights, notes, mission) * decay(weights.missing, lacking + unseen)


@jit
def namesake_of(state: State, rules: Rules, card: int) -> int:
    """The unit that a card would be played onto (G8.1)."""
    if tagged(state, card, Tag.SINGULAR):
        title = rules.faces[state.cards[card].face].title
        for unit in each_of(state.zones[Zone.PLAY], owner_of(card)):
            if tagged(state, unit, Tag.SINGULAR) and rules.faces[state.cards[unit].face].title == title:
                return unit
    return NO_CARD


@jit
def played_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """What a card that is out of play would add to its player's side of the table."""
    if tagged(state, card, Tag.MISSION):
        return mission_value(state, rules, weights, notes, card)
    value, namesake = card_value(state, rules, weights, notes, card), namesake_of(state, rules, card)
    if namesake == NO_CARD or namesake == card:
        return value
    return max(0.0, value - card_value(state, rules, weights, notes, namesake)) + weights.covered


@jit
def _make_plan(state: State, rules: Rules, weights: Weights, notes: Notes) -> None:
    plan = notes.plan
    plan.count = plan.exhausted = plan.unit_count = 0
    plan.has_value = False
    for resource in range(RESOURCE_TYPES):
        plan.totals[resource] = plan.of_kind[resource] = 0
    for stack in each_of(state.zones[Zone.STACK], notes.seat):
        if plan.count < MAX_STACKS:
            place, resource = plan.count, resource_of(state, rules, stack)
            plan.stacks[place], plan.sizes[place], plan.kinds[place] = stack, yield_of(state, stack), resource
            plan.totals[resource] += yield_of(state, stack)
            plan.of_kind[resource] |= bit(place)
            plan.exhausted |= bit(place) if tagged(state, stack, Tag.EXHAUSTED) else 0
            plan.count += 1
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        if tagged(state, card, Tag.UNIT):
            value, place = played_value(state, rules, weights, notes, card), plan.unit_count
            while place > 0 and plan.values[place - 1] < value:
                plan.units[place], plan.values[place] = plan.units[place - 1], plan.values[place - 1]
                place -= 1
            plan.units[place], plan.values[place] = card, value
            plan.unit_count = min(plan.unit_count + 1, MAX_PLANNED)


@jit
def plan_of(state: State, rules: Rules, weights: Weights, notes: Notes) -> ResourcePlan:
    if not notes.has_plan:
        notes.has_plan = True
        _make_plan(state, rules, weights, notes)
    return notes.plan


@jit
def place_of(plan: ResourcePlan, stack: int) -> int:
    for place in range(plan.count):
        if plan.stacks[place] == stack:
            return place
    return NO_STACK


@jit
def shortfall_of(plan: ResourcePlan, cost: Price) -> int:
    short = 0
    for resource in range(RESOURCE_TYPES):
        short += max(0, cost.amounts[resource] - plan.totals[resource])
    return short


@jit
def held_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    """What a card is worth to its player in the hand."""
    if is_hidden(state.cards[card], notes.seat):
        return weights.draw
    value = weights.held * played_value(state, rules, weights, notes, card)
    if owner_of(card) != notes.seat:
        return value
    cost = rules.faces[state.cards[card].face].cost
    return value * decay(weights.shortfall, shortfall_of(plan_of(state, rules, weights, notes), cost))


@jit
def _best_stack(plan: ResourcePlan, places: int, owed: int) -> int:
    """The place of the smallest stack that covers what is owed, or else of the largest stack."""
    best = TOO_SMALL + 1 << PLACE_BITS
    for place in members(places):
        size = plan.sizes[place]
        best = min(best, (size if size >= owed else TOO_SMALL - size) << PLACE_BITS | place)
    return best & first_numbers(PLACE_BITS)


@jit
def after_paying(plan: ResourcePlan, spent: int, cost: Price, discount: int) -> int:
    """The stacks that are exhausted once a cost is paid, or `UNPAYABLE`."""
    wanted = 0
    for resource in range(RESOURCE_TYPES):
        wanted |= (cost.amounts[resource] > 0) << resource
    for resource in members(wanted):
        owed, discount = cost.amounts[resource] - discount, 0
        while owed > 0:
            places = plan.of_kind[resource] & ~spent
            if places == 0 or owed > plan.totals[resource]:
                return UNPAYABLE
            place = _best_stack(plan, places, owed)
            spent, owed = spent | bit(place), owed - plan.sizes[place]
    return spent


@jit
def planned_units(
    state: State, rules: Rules, plan: ResourcePlan, spent: int, without: int, discount: int
) -> tuple[float, int]:
    """The value of the units that the stacks left would pay for, the best first, and the mask of their places."""
    value, places = 0.0, 0
    for index in range(plan.unit_count):
        card = plan.units[index]
        if card != without:
            after = after_paying(plan, spent, rules.faces[state.cards[card].face].cost, discount)
            if after != UNPAYABLE:
                value, places, spent, discount = value + plan.values[index], places | bit(index), after, 0
    return value, places


@jit
def plan_value(state: State, rules: Rules, plan: ResourcePlan, spent: int, without: int, discount: int) -> float:
    return planned_units(state, rules, plan, spent, without, discount)[0]
