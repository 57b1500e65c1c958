"""The Automa's productions, and the contracts that they fulfil (A5.1)."""

from ...kernel.primitives import jit, members
from ..abilities import ability_amount
from ..board import basin_of, dams_in
from ..limits import MAX_FACE_UP, MAX_SITES
from ..moves import Move, move_of
from ..production import LEAST_PRODUCTION, linked_conduits, production_amount, production_floor
from ..rules import Rules
from ..state import State
from ..terms import NEUTRAL, NO_CONTRACT, Ability, ContractKind, Structure
from .records import Entry


@jit
def best_production(
    state: State, rules: Rules, seat: int, conduits: int, modifier: int, second: bool
) -> tuple[int, int]:
    """The greatest energy of a system through one of these conduits, and the move that makes it; 0 if none has any."""
    player, start = state.players[seat], rules.automa.tiles[state.deck.criteria].criteria[Structure.CONDUIT].start
    is_viktor = player.is_automa and production_floor(player, rules, second) > 0
    energy, move, best = 0, 0, 0
    for conduit in members(conduits):
        value = rules.conduits[conduit].value
        for site in members(dams_in(state, basin_of(conduit))):
            dam = state.dams[site]
            if dam.drops > 0 and (dam.owner == seat or dam.owner == NEUTRAL):
                drops = 1 if is_viktor and value <= rules.automa.single_drop_value else dam.drops  # A11.3
                amount = production_amount(player, rules, drops * value, modifier, second)
                merit = (2 * amount + (dam.owner == NEUTRAL)) * MAX_SITES + (start - 1 - conduit) % MAX_SITES
                if amount >= LEAST_PRODUCTION and merit > best:
                    energy, move, best = amount, move_of(Move.PRODUCE, site, conduit, drops), merit
    return energy, move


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
def wants_energy(state: State, rules: Rules, seat: int) -> bool:
    """Until it has the round's mark and is alone in first place."""
    energy = state.players[seat].energy
    for rival in range(state.player_count):
        if rival != seat and state.players[rival].energy >= energy:
            return True
    return energy < rules.automa.energy_per_round * state.round


@jit
def will_produce(state: State, rules: Rules, seat: int, entry: Entry) -> bool:
    """The three conditions of A5.1."""
    energy, _ = best_production(state, rules, seat, linked_conduits(state, seat), entry.modifier, False)
    if energy == 0 or not wants_energy(state, rules, seat):
        return False
    energy += ability_amount(state.players[seat], rules, Ability.CONTRACT_DISCOUNT)
    return best_contract(state, rules, energy, entry.colour, entry.colour) != NO_CONTRACT


@jit
def choose_contract(state: State, rules: Rules, energy: int, national: bool) -> int:
    return best_contract(
        state, rules, energy, ContractKind.GREEN, ContractKind.NATIONAL if national else ContractKind.RED
    )
