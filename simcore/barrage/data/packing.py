"""Packs checked components into the kernel's rules record."""

from ...jit.primitives import bit
from ..automa.packing import pack_automa
from ..board import basin_of, sites_in
from ..construction import ANY_STRUCTURE
from ..contracts import kind_and_place
from ..costs import is_engineer_free, tile_changes_cost
from ..leeghwater.packing import pack_leeghwater
from ..limits import MAX_AMOUNT, MAX_SPACE_CREDITS, MAX_TABLED
from ..rules import (
    Company,
    Contract,
    CountingTile,
    NeutralDam,
    Officer,
    PrivateSpace,
    Resources,
    Reward,
    Rules,
    Site,
    Space,
    Technology,
)
from ..terms import OFF_MAP, Ability, Area, Bonus, Effect, Objective, Office, Structure, Tile
from .checks import check_components
from .components import ActionSpace, BasinsTile, Components, Handicapped
from .ids import Ids
from .powers import Gain, Power, Produce
from .rewards import pack_gain, pack_reward
from .trigger_packing import pack_triggers


def _handicap(*owners: Handicapped) -> Resources:
    handicaps = [dict(owner.handicap) for owner in owners]
    return Resources(**{key: sum(handicap[key] for handicap in handicaps) for key in handicaps[0]})


def pack_space(space: ActionSpace) -> Space:
    effect = space.effect
    if isinstance(effect, Gain):
        action: dict[str, object] = {"reward": pack_gain(effect)}
    else:
        action = {"produces": True, "modifier": effect.produce} if isinstance(effect, Produce) else dict(effect)
    return Space(
        office=Office[space.office.upper()],
        min_players=space.min_players,
        engineers=space.engineers,
        credits=space.fee + space.price,
        **action,
    )


def _dominates(space: ActionSpace, other: ActionSpace) -> bool:
    """Whether a space gives the same for less, or a larger production for no more."""
    engineers, credits = other.engineers - space.engineers, other.fee + other.price - space.fee - space.price
    if isinstance(space.effect, Produce) and isinstance(other.effect, Produce):
        margins = (engineers, credits, space.effect.produce - other.effect.produce)
        return min(margins) >= 0 and any(margins)
    return min(engineers, credits) >= 0 and engineers + credits > 0 and space.effect == other.effect


def _pack_general(rules: Rules, components: Components, ids: Ids) -> None:
    game, start = components.game, components.start
    rules.rounds, rules.wheel_segments, rules.max_dam_level = game.rounds, game.wheel_segments, game.max_dam_level
    rules.hand_limit, rules.face_up_per_colour = game.contract_hand_limit, game.contracts_face_up_per_colour
    rules.patent_offers = game.patent_offers
    for players, count in game.national_contracts_by_players.items():
        rules.national_contracts[int(players)] = count
    for option, value in components.options:
        setattr(rules, option, value)
    rules.start = Resources(**{key: getattr(start, key) for key in vars(rules.start)})
    for structure, count in start.pieces.items():
        rules.pieces[Structure[structure.upper()]] = count
    rules.standard_tiles = ids.tiles.mask(start.tiles_standard)
    rules.introductory_tiles = ids.tiles.mask(start.tiles_introductory)
    rules.seat_handicaps = [_handicap(seat) for seat in components.seats.values()]


def _pack_map(rules: Rules, components: Components, ids: Ids) -> None:
    costs = components.construction
    rules.headstream_count = len(components.map.headstreams)
    rules.headstreams = [ids.basin(headstream.river_to) for headstream in components.map.headstreams.values()]
    rules.last_basin = len(components.map.basins)
    for structure, sites in ids.sites.items():
        rules.sites_for[structure] = sites.full_mask
    for name, basin in components.map.basins.items():
        number, area = ids.basins.number(name), Area[basin.area.upper()]
        rules.basins[number].area, rules.basins[number].river_to = area, ids.basin(basin.river_to)
        for name, dam in basin.dams.items():
            site = ids.sites[Structure.BASE].number(name)
            rules.sites[Structure.BASE][site] = Site(fee=dam.fee, machines=costs.base_excavators[basin.area])
            rules.sites[Structure.ELEVATION][site].machines = costs.elevation_mixers[basin.area]
        for name, conduit in basin.conduits.items():
            site = ids.sites[Structure.CONDUIT].number(name)
            rules.sites[Structure.CONDUIT][site].machines = conduit.value * costs.conduit_excavators_per_value
            rules.conduits[site].value, rules.conduits[site].to = conduit.value, ids.basin(conduit.to)
            rules.basins[ids.basin(conduit.to)].inlets |= bit(site)
        for name, powerhouse in basin.powerhouses.items():
            rules.sites[Structure.POWERHOUSE][ids.sites[Structure.POWERHOUSE].number(name)].fee = powerhouse.fee
    for number in range(rules.last_basin, 0, -1):
        rules.basins[number].river = sites_in(number) | rules.basins[rules.basins[number].river_to].river
    for number in range(1, rules.last_basin + 1):
        here = rules.basins[number]
        here.feeders |= here.inlets
        if here.river_to != OFF_MAP:
            rules.basins[here.river_to].upriver |= here.upriver | sites_in(number)
            rules.basins[here.river_to].feeders |= here.feeders


def _up_to(costs: dict[int, int], most: int) -> list[int]:
    """For each amount from 0 to `most`, the mask of the numbers whose cost it covers."""
    return [sum(bit(number) for number, cost in costs.items() if cost <= amount) for amount in range(most + 1)]


def _pack_site_tables(rules: Rules, components: Components, ids: Ids) -> None:
    for structure, sites in ids.sites.items():
        listed = {site: rules.sites[structure][site] for site in sites}
        rules.sites_for_machines[structure] = _up_to({n: site.machines for n, site in listed.items()}, MAX_TABLED)
        rules.sites_for_credits[structure] = _up_to({n: site.fee for n, site in listed.items()}, MAX_TABLED)
        is_conduit = structure == Structure.CONDUIT
        terms = {n: (site.fee, site.machines, is_conduit and rules.conduits[n].value) for n, site in listed.items()}
        for number, site in listed.items():
            site.alike = sum(bit(other) for other in listed if terms[other] == terms[number])


def _pack_setup(rules: Rules, components: Components, ids: Ids) -> None:
    setup, tiles = components.setup, components.tiles
    rules.headstream_pile = ids.headstream_tiles.full_mask
    for number, name in ids.headstream_tiles.items():
        rules.headstream_tiles[number] = setup.headstream_tiles[name].drops
    for number, name in ids.neutral_tiles.items():
        neutral, site = setup.neutral_dam_tiles[name], ids.sites[Structure.BASE].number(name)
        rules.neutral_tiles[number] = NeutralDam(site=site, level=neutral.level, drops=neutral.drops)
        rules.neutral_tiles_in[rules.basins[basin_of(site)].area] |= bit(number)
    rules.bonus_pile, rules.objective_pile = ids.bonus_tiles.full_mask, ids.objectives.full_mask
    for number, name in ids.bonus_tiles.items():
        bonus = tiles.bonus[name]
        rules.bonus_tiles[number] = CountingTile(counts=Bonus[bonus.counts.upper()], amount=bonus.vp)
        rules.introductory_bonus_tiles |= bit(number) if bonus.introductory else 0
    for number, name in ids.objectives.items():
        objective = tiles.objective[name]
        least = objective.min_pieces if isinstance(objective, BasinsTile) else 0
        rules.objectives[number] = CountingTile(counts=Objective[objective.counts.upper()], amount=least)
    for seat, dealt in zip(rules.introductory_seats, setup.introductory, strict=False):
        for key, names in (("company", ids.companies), ("officer", ids.officers), ("contract", ids.contracts)):
            if getattr(dealt, key) in names.values():  # the plan refuses to fill a seat that lacks one
                setattr(seat, key, names.number(getattr(dealt, key)))


def _pack_actions(rules: Rules, components: Components, ids: Ids) -> None:
    actions = components.actions
    rules.construction_space_count = len(components.construction.spaces)
    rules.construction_spaces = [PrivateSpace(**dict(space)) for space in components.construction.spaces]
    rules.conduit_excavators_per_value = components.construction.conduit_excavators_per_value
    rules.powerhouse_mixers = components.construction.powerhouse_mixers
    rules.bank_credits, rules.bank_min_engineers = actions.bank.credits_per_engineer, actions.bank.min_engineers
    rules.space_count = len(actions.spaces)
    rules.spaces = [pack_space(space) for space in actions.spaces.values()]
    for number, space in enumerate(actions.spaces.values()):
        rules.office_spaces[rules.spaces[number].office] |= bit(number)
        rules.turbine_spaces |= bit(number) if isinstance(space.effect, Produce) else 0
        rules.conditional_spaces |= 0 if isinstance(space.effect, Gain) else bit(number)
        better = [name for name, other in actions.spaces.items() if _dominates(other, space)]
        rules.spaces[number].dominated_by = ids.spaces.mask(better)
    rules.spaces_for_engineers = _up_to({n: rules.spaces[n].engineers for n in ids.spaces}, MAX_AMOUNT)
    rules.spaces_for_credits = _up_to({n: rules.spaces[n].credits for n in ids.spaces}, MAX_SPACE_CREDITS)
    rules.conduit_fee_credits = components.foreign_conduit.credits_to_owner
    rules.conduit_fee_vp = components.foreign_conduit.vp_to_owner
    rules.production_bonus = components.powerhouse_row.production_bonus
    rules.ability_from = components.powerhouse_row.ability_from
    for contracts in components.contracts.values():
        for name, contract in contracts.items():
            number = ids.contracts.number(name)
            kind, place = kind_and_place(number)
            rules.contract_piles[kind] |= bit(place)
            rules.contracts[number] = Contract(need=contract.need, reward=pack_reward(rules, contract.reward))


def _pack_ability(rules: Rules, owner: Company | Officer, ability: Power) -> None:
    owner.ability, owner.amount = Ability[ability.kind.upper()], ability.amount
    owner.round_reward = pack_gain(getattr(ability, "reward", Gain()))
    owner.cost_modifiers = [getattr(ability, structure.name.lower(), 0) for structure in Structure]
    rules.has_cost_modifiers |= any(owner.cost_modifiers)


def _pack_companies(rules: Rules, components: Components, ids: Ids) -> None:
    rules.company_pool, rules.officer_pool = ids.companies.full_mask, ids.officers.full_mask
    for number, name in ids.officers.items():
        ability = components.officers[name].ability
        spaces = [PrivateSpace(**dict(space)) for space in getattr(ability, "spaces", [])]
        rules.officers[number] = Officer(space_count=len(spaces), spaces=spaces)
        _pack_ability(rules, rules.officers[number], ability)
    for number, name in ids.companies.items():
        company, board = components.companies[name], rules.companies[number]
        _pack_ability(rules, board, company.ability)
        for row, incomes in company.income.items():
            board.income[Structure[row.upper()]] = [Reward(), *map(pack_gain, incomes)]
        for place, officer in ids.officers.items():
            owners = company, components.officers[officer], components.pairings[name][officer]
            rules.pairing_handicaps[number][place] = _handicap(*owners)


def _pack_technologies(rules: Rules, components: Components, ids: Ids) -> None:
    for structure in Structure:
        rules.tiles[structure].builds = bit(structure)
    rules.tiles[Tile.WILD].builds = ANY_STRUCTURE
    for name, tile in components.tiles.advanced.items():
        number = ids.tiles.number(name)
        builds = sum(bit(structure) for structure in Structure if tile.builds in ("any", structure.name.lower()))
        effect = Effect[tile.effect.kind.upper()]
        rules.tiles[number] = Technology(builds=builds, effect=effect, amount=tile.effect.amount)
        rules.cost_changing_tiles |= bit(number) if tile_changes_cost(rules.tiles[number]) else 0
        rules.engineer_free_tiles |= bit(number) if is_engineer_free(rules.tiles[number]) else 0
        rules.tiles_of_level[tile.level] |= bit(number)
    for structure in Structure:
        rules.tiles_for[structure] = sum(bit(n) for n in ids.tiles if rules.tiles[n].builds & bit(structure))


def _pack_scoring(rules: Rules, components: Components, ids: Ids) -> None:
    track, final = components.energy_track, components.final_scoring
    rules.first_vp, rules.second_vp, rules.tied_second_vp = track.first_vp, track.second_vp, track.tied_second_vp
    rules.zero_energy_vp, rules.vp_lost_per_section = track.zero_energy_vp, track.vp_lost_per_section_behind
    rules.section_starts = track.section_starts
    for energy, place in enumerate(rules.track):
        place.credits = next((step.credits for step in reversed(track.credits) if step.energy <= energy), 0)
        place.section = sum(start <= energy for start in track.section_starts)
    rules.objective_vp = final.objective_vp
    rules.resources_per_vp, rules.vp_per_drop = final.resources_per_vp, final.vp_per_drop


def pack_rules(components: Components) -> Rules:
    check_components(components)
    rules, ids = Rules(), Ids(components)
    for pack in (
        _pack_general,
        _pack_map,
        _pack_site_tables,
        _pack_setup,
        _pack_actions,
        _pack_companies,
        _pack_technologies,
        _pack_scoring,
        pack_leeghwater,
        pack_triggers,
        pack_automa,
    ):
        pack(rules, components, ids)
    return rules
