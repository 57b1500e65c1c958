"""Whether an ability can be used, and what it may target (G14.2, G14.5)."""

from ...jit.primitives import clear, has, jit
from ...jit.sets import WideSet, each, exclude, include
from ..payment import can_afford, fill_pool
from ..rules import Rules
from ..state import NO_CARD, Scope, State
from .code import Hook, Mark, Op
from .queries import conditions_hold, gather


@jit
def gather_targets(state: State, rules: Rules, scope: Scope, address: int, found: WideSet) -> int:
    """Fill `found` with the targets that leave the rest of the ability playable, and count them."""
    target = rules.code[address]
    count = gather(state, rules, scope, target.subject, found)
    if target.jump != 0:
        later, register = rules.code[address + target.jump], scope.registers[target.register]
        for card in each(found):
            clear(register)
            include(register, card)
            if gather(state, rules, scope, later.subject, state.scratch) < later.amount.factor:
                exclude(found, card)
                count -= 1
        clear(register)
    if target.marks & Mark.PLEDGES and not scope.prepaid and has(state.hooks, Hook.PAYING):
        for card in each(found):
            fill_pool(state, rules, scope.you, card)
            if not can_afford(state, scope.you, rules.faces[state.cards[scope.source].face].cost):
                exclude(found, card)
                count -= 1
        fill_pool(state, rules, scope.you, NO_CARD)
    return count


@jit
def can_carry_out(state: State, rules: Rules, scope: Scope, index: int) -> bool:
    """Whether an ability's costs can be paid and its targets named. It uses `state.found`."""
    ability = rules.abilities[index]
    if not conditions_hold(state, rules, scope, ability.needs, ability.targets):
        return False
    for address in range(ability.needs, ability.costs):
        instruction = rules.code[address]
        if instruction.op == Op.AFFORDABLE:
            fill_pool(state, rules, scope.you, NO_CARD)
            if not can_afford(state, scope.you, rules.faces[state.cards[scope.source].face].cost):
                return False
        elif instruction.op == Op.TARGET and not instruction.marks & Mark.DEPENDENT:
            if gather_targets(state, rules, scope, address, state.found) < instruction.amount.factor:
                return False
    return True


@jit
def is_usable(state: State, rules: Rules, scope: Scope, index: int) -> bool:
    """An event or mission whose text is optional needs only its conditions, as it can be declined."""
    ability, source = rules.abilities[index], state.cards[scope.source]
    if ability.once and has(source.used, index - rules.faces[source.face].first_ability):
        return False
    if ability.execution_only and state.challenge.under_way:
        return False
    if not conditions_hold(state, rules, scope, ability.conditions, ability.needs):
        return False
    return (ability.optional and ability.hook <= Hook.RESOLVE) or can_carry_out(state, rules, scope, index)
