"""The Automa's productions (A5.1)."""

from ...jit.primitives import jit, members
from ..abilities import ability_amount
from ..board import basin_of, dams_in, sites_in
from ..limits import MAX_SITES
from ..moves import Move, move_of
from ..production import MIN_PRODUCTION, linked_conduits, production_amount, production_floor
from ..rules import Rules
from ..state import Player, State
from ..terms import NEUTRAL, NO_CONTRACT, Ability, Structure
from .contracts import best_contract
from .records import Entry


@jit
def drops_sent(player: Player, rules: Rules, drops: int, value: int, second: bool) -> int:
    """The drops that it sends: all of the dam's, but only one for Viktor through a small conduit (A11.3)."""
    is_viktor = player.is_automa and production_floor(player, rules, second) > 0
    return 1 if is_viktor and value <= rules.automa.single_drop_value else drops


@jit
def best_production(
    state: State, rules: Rules, seat: int, conduits: int, modifier: int, second: bool
) -> tuple[int, int]:
    """The greatest energy of a system through one of these conduits, and the move that makes it; 0 if none has any."""
    player, start = state.players[seat], rules.automa.tiles[state.deck.criteria].criteria[Structure.CONDUIT].start
    energy, move, best = 0, 0, 0
    for conduit in members(conduits):
        value = rules.conduits[conduit].value
        for site in members(dams_in(state, basin_of(conduit))):
            dam = state.dams[site]
            if dam.drops > 0 and (dam.owner == seat or dam.owner == NEUTRAL):
                drops = drops_sent(player, rules, dam.drops, value, second)
                amount = production_amount(player, rules, drops * value, modifier, second)
                priority = (2 * amount + (dam.owner == NEUTRAL)) * MAX_SITES + (start - 1 - conduit) % MAX_SITES
                if amount >= MIN_PRODUCTION and priority > best:
                    energy, move, best = amount, move_of(Move.PRODUCE, site, conduit, drops), priority
    return energy, move


@jit
def wants_energy(state: State, rules: Rules, seat: int) -> bool:
    """Whether it still wants energy, as it does until it has the round's target and is alone in first place."""
    energy = state.players[seat].energy
    for rival in range(state.player_count):
        if rival != seat and state.players[rival].energy >= energy:
            return True
    return energy < rules.automa.energy_per_round * state.round


@jit
def will_produce(state: State, rules: Rules, seat: int, entry: Entry) -> bool:
    """Whether it can produce, wants the energy, and could then fulfil a contract of the entry's colour (A5.1)."""
    energy, _ = best_production(state, rules, seat, linked_conduits(state, seat), entry.modifier, False)
    if energy == 0 or not wants_energy(state, rules, seat):
        return False
    energy += ability_amount(state.players[seat], Ability.CONTRACT_DISCOUNT)
    return best_contract(state, rules, energy, entry.colour, entry.colour) != NO_CONTRACT


@jit
def dams_that_would_yield_most(state: State, rules: Rules, seat: int, dams: int) -> int:
    """The dams, among these, whose system would be best with one more drop; all, if none is in a system (A10.1)."""
    player, kept, best = state.players[seat], 0, 0
    for site in members(dams):
        energy = 0
        for conduit in members(linked_conduits(state, seat) & sites_in(basin_of(site))):
            value = rules.conduits[conduit].value
            power = drops_sent(player, rules, state.dams[site].drops + 1, value, False) * value
            energy = max(energy, production_amount(player, rules, power, 0, False))
        if energy > best:
            kept, best = 0, energy
        kept |= (energy == best) << site
    return kept
