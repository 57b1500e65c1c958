"""A position as `expert`'s network sees it. All of it is on the table: the order of the piles is never read."""

from ...jit.primitives import clear, has, jit, members, size
from ...model.search_support import MAX_FEATURES
from ..abilities import ability_amount, is_copier
from ..board import basin_of, legal_sites, sites_in
from ..contracts import count_fulfilled
from ..costs import affordable_sites
from ..limits import MAX_FACE_UP
from ..pending import Step
from ..production import production_amount
from ..rules import Rules
from ..scoring import bonus_count, bonus_vp, ranking_vp
from ..state import Player, State
from ..terms import NEUTRAL, NO_CONTRACT, STRUCTURES, Ability, ContractKind, Structure
from .features import extract_features
from .forecast import update_forecast
from .inputs import MANY_ENGINEERS, Contracts, Observation, Outlook, Reach, Side
from .position_analysis import stage_of
from .records import Forecast, Notes
from .resources import HALF_WORTH_CREDITS
from .traits import Feature
from .weights import Weights

NEARLY = 3
"""A contract is nearly in reach if it needs up to this much more energy."""


@jit
def _add_supply(state: State, rules: Rules, player: Player, side: Side, share: float) -> None:
    row, tile = side.outlook, rules.bonus_tiles[state.bonus_tiles[state.round - 1]]
    company, full = rules.companies[player.company], tile.amount * bonus_count(player, tile.counts)
    row[Outlook.ENGINEERS] += share * player.engineers
    row[Outlook.ENERGY] += share * player.energy
    row[Outlook.RANKING_VP] += share * ranking_vp(state, rules, player.energy)
    row[Outlook.ROUND_BONUS] += share * full
    row[Outlook.ROUND_BONUS_REACHED] += share * bonus_vp(rules, state.round, player.energy, full)
    row[Outlook.PRODUCTION_BONUS] += share * rules.production_bonus[player.built[Structure.POWERHOUSE]]
    row[Outlook.FULFILLED] += share * count_fulfilled(player)
    row[Outlook.IS_AUTOMA] += share * player.is_automa
    row[Outlook.WORKS] += share * size(player.works)
    vp, credits, machines, steps = 0, 0, 0, 0
    for structure in range(Structure.POWERHOUSE):
        for piece in range(1, player.built[structure] + 1):
            income = company.income[structure][piece]
            vp, credits, steps = vp + income.vp, credits + income.credits, steps + income.rotate
            machines += income.excavators + income.mixers + income.machines
    row[Outlook.INCOME_VP] += share * vp
    row[Outlook.INCOME_CREDITS] += share * credits
    row[Outlook.INCOME_MACHINES] += share * machines
    row[Outlook.INCOME_STEPS] += share * steps
    side.abilities[company.ability] += share
    side.abilities[rules.officers[player.officer].ability] += share


@jit
def _add_water(state: State, forecast: Forecast, seat: int, side: Side, share: float) -> None:
    row, largest = side.outlook, 0
    for site in members(state.taken[Structure.BASE]):
        owner, ahead, link = state.dams[site].owner, forecast.dams[site], forecast.basins[basin_of(site)].links[seat]
        largest = max(largest, link * ahead.filled * ((owner == seat) | (owner == NEUTRAL)))
        row[Outlook.NEUTRAL_WATER] += share * link * ahead.water * (owner == NEUTRAL)
    for site in members(state.players[seat].sites[Structure.BASE]):
        ahead, link = forecast.dams[site], forecast.basins[basin_of(site)].links[seat]
        row[Outlook.LINKED_WATER] += share * link * ahead.water
        row[Outlook.WAITING_POWER] += share * link * min(ahead.inflow.waiting, ahead.level)
        row[Outlook.LATER_POWER] += share * link * min(ahead.inflow.later, ahead.level)
        row[Outlook.TURBINED_POWER] += share * link * min(ahead.inflow.turbined, ahead.level)
        row[Outlook.IDLE_WATER] += share * ahead.water * (link == 0)
    row[Outlook.LARGEST_FILLED] += share * largest


@jit
def _add_missing_pieces(state: State, rules: Rules, forecast: Forecast, seat: int, side: Side, share: float) -> None:
    player, built = state.players[seat], state.taken[Structure.CONDUIT]
    base, conduit, powerhouse, rival_inlets = 0.0, 0.0, 0.0, 0
    for site in members(legal_sites(state, rules, seat, Structure.BASE)):
        base = max(base, forecast.dams[site].water * forecast.basins[basin_of(site)].links[seat])
    powerhouses = legal_sites(state, rules, seat, Structure.POWERHOUSE)
    for site in members(player.sites[Structure.BASE]):
        link = forecast.basins[basin_of(site)].links[seat]
        for outlet in members(rules.sites_for[Structure.CONDUIT] & sites_in(basin_of(site))):
            gain = forecast.dams[site].water * (rules.conduits[outlet].value - link)
            conduit = max(conduit, gain * has(player.inlets & ~built, outlet))
            is_open = powerhouses & sites_in(rules.conduits[outlet].to) != 0
            powerhouse = max(powerhouse, gain * (has(built, outlet) & is_open))
    for other in range(state.player_count):
        rival_inlets |= state.players[other].inlets * (other != seat)
    side.outlook[Outlook.LACKS_BASE] += share * base
    side.outlook[Outlook.LACKS_CONDUIT] += share * conduit
    side.outlook[Outlook.LACKS_POWERHOUSE] += share * powerhouse
    side.outlook[Outlook.TOLL_CONDUITS] += share * size(player.sites[Structure.CONDUIT] & rival_inlets)


@jit
def _observe_sides(state: State, rules: Rules, notes: Notes, seat: int) -> None:
    seen, rows = notes.observation, notes.features.rows
    best_vp, best_energy = rows[(seat + 1) % state.player_count][Feature.VP], 0
    for other in range(state.player_count):
        side, share = seen.own if other == seat else seen.rivals, 1.0 if other == seat else 1 / (state.player_count - 1)
        for feature in range(MAX_FEATURES):
            side.features[feature] += share * rows[other][feature]
        _add_supply(state, rules, state.players[other], side, share)
        _add_water(state, notes.outlook, other, side, share)
        _add_missing_pieces(state, rules, notes.outlook, other, side, share)
        if other != seat:
            best_vp, best_energy = max(best_vp, rows[other][Feature.VP]), max(best_energy, state.players[other].energy)
    seen.lead = seen.own.features[Feature.VP] - seen.rivals.features[Feature.VP]
    seen.lead_over_best = seen.own.features[Feature.VP] - best_vp
    seen.energy_lead = state.players[seat].energy - best_energy


@jit
def _observe_supply(state: State, rules: Rules, seat: int, seen: Observation) -> None:
    player = state.players[seat]
    space = rules.construction_spaces[min(player.constructions, rules.construction_space_count - 1)]
    seen.next_engineers = (
        space.engineers if player.constructions < rules.construction_space_count else MANY_ENGINEERS + 1
    )
    seen.next_fee, seen.scarcity = space.fee, HALF_WORTH_CREDITS / (HALF_WORTH_CREDITS + player.credits)
    seen.engineers[min(player.engineers, MANY_ENGINEERS)] = 1.0
    seen.energy_short = max(0, rules.section_starts[state.round - 1] - player.energy)
    for wait in range(rules.wheel_segments):
        segment = player.wheel[rules.wheel_segments - 1 - wait]
        seen.returning_excavators[wait], seen.returning_mixers[wait] = segment.excavators, segment.mixers
        seen.returning_tiles[wait] = size(segment.tiles)
    for structure in range(STRUCTURES):
        seen.tiles_for[structure] = size(player.tiles & rules.tiles_for[structure])
        sites = legal_sites(state, rules, seat, structure)
        if sites:
            seen.income_near[structure] = next_income(player, rules, structure)
            if seen.tiles_for[structure] and player.constructions < rules.construction_space_count:
                sites = affordable_sites(player, rules, structure, sites, rules.tiles[structure])
                seen.affordable[structure] = sites != 0
    for officer in members(state.copyable_officers * is_copier(rules, player.officer)):
        seen.copyable[rules.officers[officer].ability] = 1.0
    seen.copies_made = player.copies
    for number in members(player.advanced_tiles):
        seen.effects_owned[rules.tiles[number].effect] += 1
        seen.effects_ready[rules.tiles[number].effect] += has(player.tiles, number)


@jit
def next_income(player: Player, rules: Rules, structure: int) -> float:
    return rules.companies[player.company].income[structure][player.built[structure] + 1].size


@jit
def reach_of(player: Player, rules: Rules, seen: Observation, need: int) -> int:
    now, filled = int(seen.own.features[Feature.LARGEST_PRODUCTION]), int(seen.own.outlook[Outlook.LARGEST_FILLED])
    need -= ability_amount(player, Ability.CONTRACT_DISCOUNT)
    if now and production_amount(player, rules, now, int(seen.best_modifier), False) >= need:
        return Reach.NOW
    most = production_amount(player, rules, filled, 1, False) if filled else 0
    return Reach.WHEN_FILLED + (most < need) + (most + NEARLY < need)


@jit
def _add_contract(player: Player, rules: Rules, seen: Observation, contracts: Contracts, number: int) -> None:
    if number != NO_CONTRACT:
        reach = reach_of(player, rules, seen, rules.contracts[number].need)
        contracts.counts[reach] += 1
        contracts.best[reach] = max(contracts.best[reach], rules.contracts[number].reward.size)


@jit
def _observe_board(state: State, rules: Rules, player: Player, seen: Observation) -> None:
    seen.rounds_left[rules.rounds - state.round], seen.players[state.player_count] = 1.0, 1.0
    seen.has_expansion, seen.objective[rules.objectives[state.objective].counts] = rules.has_leeghwater, 1.0
    tile = rules.bonus_tiles[state.bonus_tiles[state.round - 1]]
    seen.bonus_now[tile.counts] = tile.amount
    for later in range(state.round, rules.rounds):
        tile = rules.bonus_tiles[state.bonus_tiles[later]]
        seen.bonus_later[tile.counts] += tile.amount
    for number in members(state.free_spaces):
        seen.free_spaces[rules.spaces[number].office] += 1
    seen.best_modifier = -NEARLY
    for number in members(state.free_spaces & rules.turbine_spaces):
        seen.best_modifier = max(seen.best_modifier, rules.spaces[number].modifier)
    for headstream in range(rules.headstream_count):
        seen.waiting_drops += state.waiting[headstream]
    for place in range(player.hand_size):
        _add_contract(player, rules, seen, seen.hand, player.hand[place])
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        for slot in range(rules.face_up_per_colour):
            _add_contract(player, rules, seen, seen.offers, state.face_up[colour][slot])
    for slot in range(MAX_FACE_UP):
        _add_contract(player, rules, seen, seen.national, state.face_up[ContractKind.NATIONAL][slot])


@jit
def observe(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int) -> None:
    seen, task = notes.observation, state.pending[state.depth - 1]
    clear(notes.features)
    extract_features(state, rules, weights, notes, notes.features)
    update_forecast(state, rules, weights.stages[stage_of(state, rules)], notes.outlook)
    _observe_sides(state, rules, notes, seat)
    _observe_supply(state, rules, seat, seen)
    _observe_board(state, rules, state.players[seat], seen)
    if task.seat == seat:
        seen.is_to_move, seen.step_amount = 1.0, task.amount
        if task.step < Step.PAY_FOR_TRIGGER:
            seen.step[task.step] = 1.0
