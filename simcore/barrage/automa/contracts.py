"""Which contracts the Automa fulfils from the display (A5.1, A8.7, A8.8, A11.8)."""

from ...jit.primitives import bit, jit, members, size
from ..limits import MAX_FACE_UP
from ..pending import Step
from ..rules import Rules
from ..state import State
from ..terms import NO_CONTRACT, ContractKind


@jit
def best_contract(state: State, rules: Rules, energy: int, first_kind: int, last_kind: int) -> int:
    """The face-up contract of these kinds with the highest need that the energy meets; the right-hand one of equals."""
    chosen, highest = NO_CONTRACT, 0
    for kind in range(first_kind, last_kind + 1):
        for slot in range(MAX_FACE_UP):
            contract = state.face_up[kind][slot]
            if contract != NO_CONTRACT and highest <= rules.contracts[contract].need <= energy:
                chosen, highest = contract, rules.contracts[contract].need
    return chosen


@jit
def highest_need_of_best_set(state: State, rules: Rules, energy: int) -> int:
    """The highest need in the best set of contracts that the energy meets (A11.8).

    The best set has the most contracts, then the highest total, then the highest need. Simone fulfils a contract of
    that need and then chooses again, which always leads to the rest of the set.
    """
    within_reach = 0
    for place in range(ContractKind.GREEN * MAX_FACE_UP, (ContractKind.NATIONAL + 1) * MAX_FACE_UP):
        contract = state.face_up[place // MAX_FACE_UP][place % MAX_FACE_UP]
        if contract != NO_CONTRACT and rules.contracts[contract].need <= energy:
            within_reach |= bit(place)
    places, chosen, best = within_reach, 0, 0
    while places:
        total, highest = 0, 0
        for place in members(places):
            need = rules.contracts[state.face_up[place // MAX_FACE_UP][place % MAX_FACE_UP]].need
            total, highest = total + need, max(highest, need)
        priority = (size(places) * (energy + 1) + total) * (energy + 1) + highest
        if total <= energy and priority > best:
            chosen, best = highest, priority
        places = (places - 1) & within_reach  # the next subset
    return chosen


@jit
def choose_contract(state: State, rules: Rules, step: int, energy: int) -> int:
    """The contract for one of the steps that fulfil. Simone begins with a national one if she can."""
    if step == Step.FULFIL_SEVERAL:
        national = best_contract(state, rules, energy, ContractKind.NATIONAL, ContractKind.NATIONAL)
        if national != NO_CONTRACT:
            return national
    if step == Step.FULFIL_SEVERAL or step == Step.FULFIL_ANOTHER:
        energy = highest_need_of_best_set(state, rules, energy)
    last_kind = ContractKind.RED if step == Step.FULFIL_PRIVATE else ContractKind.NATIONAL
    return best_contract(state, rules, energy, ContractKind.GREEN, last_kind)
