"""The worth of energy, of productions, and of the drops that make them."""

from ...jit.primitives import bit, has, jit, members
from ..abilities import ability_amount, has_ability, officer_has
from ..board import basin_of, dams_in
from ..limits import MAX_AMOUNT
from ..production import MIN_PRODUCTION, linked_conduits, production_amount, usable_drops
from ..rules import Rules
from ..scoring import bonus_vp, track_credits
from ..state import State
from ..terms import NEUTRAL, NO_CONTRACT, OFF_MAP, Ability
from ..water import room_in
from .leeghwater.abilities import extra_drops_worth, several_goals_worth
from .records import MAX_CACHED_ENERGY, MAX_PRODUCTIONS, Analysis
from .resources import credits_worth
from .rivers import drop_worth, passing_worth, rival_link
from .sites import NO_WORTH
from .weights import StageWeights

ENGINEERS_TO_PRODUCE = 2
"""A turbine space takes about this many. With fewer left, the bot does not count on producing this round."""


@jit
def chance_to_beat(weights: StageWeights, energy: int, rival: float) -> float:
    return min(1.0, max(0.0, 0.5 + weights.rank_spread * (energy - rival)))


@jit
def track_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, energy: int) -> float:
    """The worth of standing here on the energy track, with the rest of the round to play."""
    if energy == 0:
        return weights.leaves_zero * rules.zero_energy_vp + weights.track_credits * track_credits(rules, 0)
    first = chance_to_beat(weights, energy, view.rival_energies[0])
    second = chance_to_beat(weights, energy, view.rival_energies[1])
    target = max(1, rules.section_starts[state.round - 1])
    return (
        view.energy * energy
        + weights.track_credits * track_credits(rules, energy)
        + weights.ranking * (first * (rules.first_vp - rules.second_vp) + second * rules.second_vp)
        + weights.bonus_threshold * bonus_vp(rules, state.round, energy, view.full_bonus)
        + weights.bonus_progress * view.full_bonus * min(energy, target) / target
    )


@jit
def energy_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, gain: int) -> float:
    return track_worth(state, rules, weights, view, state.players[view.seat].energy + gain) - view.track_now


@jit
def usual_amount(state: State, rules: Rules, view: Analysis, power: int) -> int:
    """The production that drops times value would give on the best free turbine space."""
    return max(0, production_amount(state.players[view.seat], rules, power, view.modifier, False)) if power else 0


@jit
def best_modifier(state: State, rules: Rules) -> int:
    """The best modifier among the turbine spaces that are free and have no fee, or 0 if there is none."""
    modifier = -MAX_AMOUNT
    for number in members(rules.turbine_spaces & rules.spaces_for_credits[0]):
        modifier = max(modifier, rules.spaces[number].modifier if has(state.free_spaces, number) else -MAX_AMOUNT)
    return 0 if modifier == -MAX_AMOUNT else modifier


@jit
def analyse_energy(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    player = state.players[view.seat]
    highest, second = 0.0, 0.0
    for seat in range(state.player_count):
        rival = state.players[seat]
        if seat != view.seat:
            expected = rival.energy + weights.rival_energy * rival.engineers
            highest, second = max(highest, expected), max(second, min(highest, expected))
    view.rival_energies[0], view.rival_energies[1] = highest, second
    view.track_now = track_worth(state, rules, weights, view, player.energy)
    view.yields_known, view.productions_known = 0, False

    view.modifier = best_modifier(state, rules)
    view.amount_now = usual_amount(state, rules, view, view.power_now)
    view.amount_soon = usual_amount(state, rules, view, view.power_soon)


@jit
def powers_through(rules: Rules, view: Analysis, conduits: int) -> tuple[int, int]:
    """The most drops times value that the bot could send through these conduits: now, and once dams have filled."""
    now, soon = 0, 0
    for conduit in members(conduits):
        here, value = view.basins[basin_of(conduit)], rules.conduits[conduit].value
        now, soon = max(now, here.drops_now * value), max(soon, here.drops_soon * value)
    return now, soon


@jit
def goal_worth(view: Analysis, energy: int) -> float:
    """The worth of the best contract that this contract energy fulfils."""
    best = 0.0
    for index in range(view.goal_count):
        best = max(best, view.goals[index].worth * (view.goals[index].need <= energy))
    return best


@jit
def fresh_yield_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, amount: int) -> float:
    player = state.players[view.seat]
    track = amount + ability_amount(player, Ability.ENERGY_AFTER_PRODUCTION)
    worth = energy_worth(state, rules, weights, view, track)
    energy = amount + ability_amount(player, Ability.CONTRACT_DISCOUNT)
    if officer_has(player, Ability.SEVERAL_CONTRACTS):
        return worth + several_goals_worth(view, energy, NO_CONTRACT)
    return worth + goal_worth(view, energy)


@jit
def yield_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, amount: int) -> float:
    """The worth of a production's energy and of its contract."""
    if amount < MIN_PRODUCTION:
        return 0.0
    if amount > MAX_CACHED_ENERGY:
        return fresh_yield_worth(state, rules, weights, view, amount)
    if not has(view.yields_known, amount):
        view.yields_known |= bit(amount)
        view.yields[amount] = fresh_yield_worth(state, rules, weights, view, amount)
    return view.yields[amount]


@jit
def filling_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, site: int, drops: int, engineers: int
) -> float:
    """The worth of drops that land in a dam now, where they may allow a larger production this round."""
    dam, link = state.dams[site], view.basins[basin_of(site)].link
    spare_room = max(0.0, room_in(state, rules, dam) - view.forecast.dams[site].inflow.waiting)
    extra = min(drops, spare_room)
    worth = drop_worth(state, rules, weights, view, site) * (extra + weights.displaced_drop * (drops - extra))
    if link and engineers >= ENGINEERS_TO_PRODUCE and (dam.owner == view.seat or dam.owner == NEUTRAL):
        before = yield_worth(state, rules, weights, view, usual_amount(state, rules, view, dam.drops * link))
        after = yield_worth(state, rules, weights, view, usual_amount(state, rules, view, (dam.drops + drops) * link))
        worth += weights.ready_drop * (after - before)
    return worth


@jit
def flow_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, basin: int, drops: int, engineers: int
) -> float:
    """The worth of drops that flow at once from just above a basin's dams."""
    worth = 0.0
    while drops > 0 and basin != OFF_MAP:
        for site in members(dams_in(state, basin)):
            held = min(drops, room_in(state, rules, state.dams[site]))
            if held > 0:
                worth += filling_worth(state, rules, weights, view, site, held, engineers)
                drops -= held
        basin = rules.basins[basin].river_to
        worth += drops * passing_worth(state, view, basin)
    return worth


@jit
def side_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, site: int, conduit: int, drops: int
) -> float:
    """A production's worth apart from its yield: the drops used up, the fee, and where the drops go."""
    player, dam, here = state.players[view.seat], state.dams[site], view.basins[basin_of(site)]
    replaced = min(drops, max(0.0, view.forecast.dams[site].inflow.waiting - room_in(state, rules, dam)))
    lost = drops - weights.spill * replaced
    if dam.owner == NEUTRAL:
        worth = (
            weights.denial * drops * rival_link(view, basin_of(site), dam)
            - weights.neutral_drop_used * here.outlet * lost
        )
    else:
        worth = -lost * (weights.own_drop_used * here.outlet + weights.final_drop * rules.vp_per_drop)
    if state.conduit_owners[conduit] != view.seat:
        worth += credits_worth(player, weights, view, -drops * rules.conduit_fee_credits)
        as_vp = rules.conduit_fee_credits * state.players[state.conduit_owners[conduit]].is_automa  # A3.2
        worth -= weights.rival_vp * drops * (rules.conduit_fee_vp + as_vp)
    if rules.has_leeghwater:
        worth += extra_drops_worth(state, rules, weights, view, site)
    to = rules.conduits[conduit].to
    return worth + flow_worth(state, rules, weights, view, to, drops, player.engineers - ENGINEERS_TO_PRODUCE)


@jit
def gather_productions(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """List the productions that the bot could make, so that each turbine space need only add its modifier."""
    view.production_count, view.productions_known = 0, True
    for conduit in members(linked_conduits(state, view.seat)):
        fee = 0 if state.conduit_owners[conduit] == view.seat else rules.conduit_fee_credits
        for site in members(dams_in(state, basin_of(conduit))):
            most = usable_drops(state, rules, view.seat, site, conduit, state.players[view.seat].credits)
            for drops in range(most, 0, -1):
                if view.production_count < MAX_PRODUCTIONS:
                    production = view.productions[view.production_count]
                    production.power, production.fee = drops * rules.conduits[conduit].value, drops * fee
                    production.powerhouse_basin = rules.conduits[conduit].to
                    production.side_worth = side_worth(state, rules, weights, view, site, conduit, drops)
                    view.production_count += 1


@jit
def second_production_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, first_basin: int
) -> float:
    """What Germany's second production would add, after a first through the powerhouse in this basin."""
    player, best = state.players[view.seat], 0.0
    if has_ability(player, Ability.SECOND_PRODUCTION):
        for index in range(view.production_count):
            production = view.productions[index]
            if production.powerhouse_basin != first_basin:
                amount = production_amount(player, rules, production.power, 0, True)
                best = max(best, yield_worth(state, rules, weights, view, amount) + production.side_worth)
    return weights.second_production * best


@jit
def best_production(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, modifier: int, credits: int
) -> float:
    """The worth of the best production with this modifier; `NO_WORTH` if there is none."""
    if not view.productions_known:
        gather_productions(state, rules, weights, view)
    best, may_follow = NO_WORTH, has_ability(state.players[view.seat], Ability.SECOND_PRODUCTION)
    for index in range(view.production_count):
        production = view.productions[index]
        amount = production_amount(state.players[view.seat], rules, production.power, modifier, False)
        if amount >= MIN_PRODUCTION and production.fee <= credits:
            worth = yield_worth(state, rules, weights, view, amount) + production.side_worth
            if may_follow:
                worth += second_production_worth(state, rules, weights, view, production.powerhouse_basin)
            best = max(best, worth)
    return best
