"""Production (B7), with the company abilities that follow one (B11.3 to B11.5)."""

from ..jit.primitives import has, jit, members
from ..model.forward_model import Moves, offer
from .abilities import ability_amount, count_use, has_ability, officer_has
from .automa.terms import LevelFeature
from .board import basin_of, dams_in
from .contracts import refill_contracts
from .events import announce_plain
from .moves import Move, move_of
from .pending import Step, push
from .rules import Rules
from .state import Player, State
from .supply import gain_credits, gain_energy, gain_vp, pay_credits
from .terms import NEUTRAL, Ability, Event, Source, Structure
from .water import flow

MIN_PRODUCTION = 1


@jit
def linked_conduits(state: State, seat: int) -> int:
    """The built conduits, of any owner, that lead to one of the player's powerhouses (B7.2)."""
    return state.taken[Structure.CONDUIT] & state.players[seat].inlets


@jit
def usable_drops(state: State, rules: Rules, seat: int, site: int, conduit: int, credits: int) -> int:
    """The most drops that the player may send from a dam through a conduit, with these credits (B7.4)."""
    dam = state.dams[site]
    if dam.owner != seat and dam.owner != NEUTRAL:
        return 0
    if state.conduit_owners[conduit] != seat and dam.drops * rules.conduit_fee_credits > credits:
        return credits // rules.conduit_fee_credits
    return dam.drops


@jit
def production_floor(player: Player, rules: Rules, second: bool) -> int:
    """The least that drops times value counts as, which is 0 for all but Viktor (B12.3)."""
    if second and not rules.viktor_floor_on_second_production:
        return 0
    return ability_amount(player, Ability.PRODUCTION_FLOOR)


@jit
def production_amount(player: Player, rules: Rules, water_power: int, modifier: int, second: bool) -> int:
    """The energy from drops times value (B7.3). Germany's second production has no modifier or bonus (B11.3)."""
    amount = max(water_power, production_floor(player, rules, second))
    if second:
        return amount
    if has(player.missing_features, LevelFeature.POWERHOUSE_BONUS):
        return amount + modifier
    return amount + modifier + rules.production_bonus[player.built[Structure.POWERHOUSE]]


@jit
def largest_productions(state: State, rules: Rules, seat: int) -> tuple[int, int, int]:
    """The most drops times value at the player's command, through any conduit and through its own, and the top fee."""
    largest, through_own, paid_drops = 0, 0, 0
    for conduit in members(linked_conduits(state, seat)):
        for site in members(dams_in(state, basin_of(conduit))):
            dam = state.dams[site]
            drops = dam.drops * ((dam.owner == seat) | (dam.owner == NEUTRAL))
            power, is_own = drops * rules.conduits[conduit].value, state.conduit_owners[conduit] == seat
            largest = max(largest, power)
            through_own = max(through_own, power * is_own)
            paid_drops = max(paid_drops, drops * (not is_own))
    return largest, through_own, paid_drops * rules.conduit_fee_credits


@jit
def can_produce(state: State, rules: Rules, seat: int, modifier: int, credits: int) -> bool:
    """Whether a legal production exists with these credits to spend (B6.2)."""
    for conduit in members(linked_conduits(state, seat)):
        for site in members(dams_in(state, basin_of(conduit))):
            power = usable_drops(state, rules, seat, site, conduit, credits) * rules.conduits[conduit].value
            if power and production_amount(state.players[seat], rules, power, modifier, False) >= MIN_PRODUCTION:
                return True
    return False


@jit
def list_productions(
    state: State, rules: Rules, seat: int, conduits: int, modifier: int, second: bool, moves: Moves
) -> None:
    player = state.players[seat]
    for conduit in members(conduits):
        for site in members(dams_in(state, basin_of(conduit))):
            for drops in range(1, usable_drops(state, rules, seat, site, conduit, player.credits) + 1):
                power = drops * rules.conduits[conduit].value
                if production_amount(player, rules, power, modifier, second) >= MIN_PRODUCTION:
                    offer(moves, move_of(Move.PRODUCE, site, conduit, drops))


@jit
def pay_conduit_fee(state: State, rules: Rules, seat: int, conduit: int, drops: int) -> None:
    """Another player's conduit earns its owner the producer's credits and the bank's VP (B7.4)."""
    if state.conduit_owners[conduit] != seat:
        owner = state.players[state.conduit_owners[conduit]]
        pay_credits(state.players[seat], drops * rules.conduit_fee_credits)
        gain_credits(owner, drops * rules.conduit_fee_credits)
        gain_vp(owner, drops * rules.conduit_fee_vp, Source.CONDUIT_FEES)
        announce_plain(
            state, rules, state.conduit_owners[conduit], drops * rules.conduit_fee_credits, Event.FEE_RECEIVED
        )
        announce_plain(state, rules, seat, drops * rules.conduit_fee_credits, Event.FEE_PAID)


@jit
def produce(
    state: State, rules: Rules, seat: int, site: int, conduit: int, drops: int, modifier: int, second: bool
) -> None:
    """Make a production, in the sequence of B7.5."""
    player = state.players[seat]
    power, powerhouse_basin = drops * rules.conduits[conduit].value, rules.conduits[conduit].to
    amount = production_amount(player, rules, power, modifier, second)
    state.dams[site].drops -= drops
    pay_conduit_fee(state, rules, seat, conduit, drops)
    announce_plain(state, rules, seat, amount, Event.PRODUCED)
    gain_energy(player, amount)
    flow(state, rules, powerhouse_basin, drops, False)
    gain_energy(player, ability_amount(player, Ability.ENERGY_AFTER_PRODUCTION))
    if not second and has_ability(player, Ability.SECOND_PRODUCTION):
        push(state, Step.SECOND_PRODUCTION, seat, 0, powerhouse_basin)
    fulfilling = int(Step.FULFIL)
    if rules.has_leeghwater:
        extra_drops = ability_amount(player, Ability.DROP_ON_OTHER_OWN_DAM)
        if extra_drops > 0:
            push(state, Step.DROP_ON_OTHER_DAM, seat, extra_drops, site)  # L3.4
        if officer_has(player, Ability.SEVERAL_CONTRACTS):
            fulfilling = Step.FULFIL_SEVERAL  # L7.3
            if player.is_automa and second:
                refill_contracts(state, rules)  # what the first production's set took (A11.8)
    push(state, fulfilling, seat, amount + ability_amount(player, Ability.CONTRACT_DISCOUNT), amount)

    player.stats.productions += 1
    count_use(player, rules, Ability.ENERGY_AFTER_PRODUCTION, 1)
    if second:
        count_use(player, rules, Ability.SECOND_PRODUCTION, 1)
    if power < production_floor(player, rules, second):
        count_use(player, rules, Ability.PRODUCTION_FLOOR, 1)
