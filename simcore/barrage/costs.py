"""What a construction costs, and the ways to pay for it (B5.1, B5.4)."""

from ..jit.primitives import jit, lowest
from ..model.forward_model import Moves, offer
from .abilities import ability_amount, cost_modifier, has_ability
from .limits import MAX_TABLED
from .moves import Move, move_of
from .rules import Rules, Technology
from .state import Player
from .supply import can_afford
from .terms import Ability, Effect, Structure


@jit
def is_engineer_free(tile: Technology) -> bool:
    """Whether a construction with this tile takes no engineer and no construction space (B13.2)."""
    return tile.effect == Effect.NO_ENGINEERS or tile.effect == Effect.NO_ENGINEERS_NO_MACHINES


@jit
def can_take_construction_space(player: Player, rules: Rules) -> bool:
    if player.constructions == rules.construction_space_count:
        return False
    space = rules.construction_spaces[player.constructions]
    return can_afford(player, space.engineers, space.fee)


@jit
def space_cost(player: Player, rules: Rules, tile: Technology) -> tuple[int, int]:
    """The engineers and credits that the player's next construction takes with this tile."""
    if is_engineer_free(tile):
        return 0, 0
    space = rules.construction_spaces[player.constructions]
    return space.engineers, space.fee


@jit
def site_fee(rules: Rules, structure: int, site: int, tile: Technology) -> int:
    return 0 if tile.effect == Effect.NO_SITE_FEE else rules.sites[structure][site].fee


@jit
def takes_excavators(structure: int) -> bool:
    return structure == Structure.BASE or structure == Structure.CONDUIT


@jit
def machines_needed(player: Player, rules: Rules, structure: int, site: int, tile: Technology) -> int:
    """The listed cost, as Wilhelm, a cost modifier and the tile change it (B5.4 steps 1 and 2)."""
    machines = rules.sites[structure][site].machines
    if structure == Structure.POWERHOUSE:
        machines = rules.powerhouse_mixers[player.built[structure]]
    elif structure == Structure.BASE and has_ability(player, Ability.FLAT_BASE_COST):
        machines = ability_amount(player, Ability.FLAT_BASE_COST)
    machines = max(0, machines + cost_modifier(player, rules, structure))
    if tile.effect == Effect.COST_CAP:
        return min(machines, tile.amount)
    return 0 if tile.effect == Effect.NO_ENGINEERS_NO_MACHINES else machines


@jit
def usable_machines(player: Player, structure: int, tile: Technology) -> tuple[int, int]:
    """The excavators and mixers in the supply that may pay for this structure (B5.4 step 3)."""
    if tile.effect == Effect.MACHINES_INTERCHANGEABLE:
        return player.excavators, player.mixers
    if takes_excavators(structure):
        return player.excavators, 0
    return 0, player.mixers


@jit
def mixers_instead(player: Player, rules: Rules, structure: int, site: int) -> int:
    """Jill's price for a conduit if she can pay it, otherwise 0 (B12.4)."""
    if structure != Structure.CONDUIT:
        return 0
    mixers = ability_amount(player, Ability.CONDUIT_WITH_MIXERS) * rules.conduits[site].value
    return mixers if mixers <= player.mixers else 0


@jit
def tile_changes_cost(tile: Technology) -> bool:
    return (
        tile.effect == Effect.NO_SITE_FEE
        or tile.effect == Effect.COST_CAP
        or tile.effect == Effect.MACHINES_INTERCHANGEABLE
        or tile.effect == Effect.NO_ENGINEERS_NO_MACHINES
    )


@jit
def ability_changes_cost(player: Player, rules: Rules, structure: int) -> bool:
    return (
        has_ability(player, Ability.CREDITS_FOR_MACHINES)
        or (structure == Structure.BASE and has_ability(player, Ability.FLAT_BASE_COST))
        or (structure == Structure.CONDUIT and has_ability(player, Ability.CONDUIT_WITH_MIXERS))
        or cost_modifier(player, rules, structure) != 0
    )


@jit
def affordable_sites(player: Player, rules: Rules, structure: int, sites: int, tile: Technology) -> int:
    """The sites, among these, for which the space's fee, the site fee and the machines can all be paid (B3.6)."""
    _, space_fee = space_cost(player, rules, tile)
    excavators, mixers = usable_machines(player, structure, tile)
    machine_price = ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    machines, spare = excavators + mixers, player.credits - space_fee
    is_listed_cost = not tile_changes_cost(tile) and not ability_changes_cost(player, rules, structure)
    if is_listed_cost and 0 <= spare <= MAX_TABLED and machines <= MAX_TABLED:  # the usual case, from tables
        if structure == Structure.POWERHOUSE and machines < rules.powerhouse_mixers[player.built[structure]]:
            return 0
        return sites & rules.sites_for_machines[structure][machines] & rules.sites_for_credits[structure][spare]
    affordable = 0
    while sites:
        site = lowest(sites)
        alike = sites & rules.sites[structure][site].alike
        credits = spare - site_fee(rules, structure, site, tile)
        short = machines_needed(player, rules, structure, site, tile) - machines
        if credits >= 0 and (
            short <= 0 or 0 < short * machine_price <= credits or mixers_instead(player, rules, structure, site)
        ):
            affordable |= alike
        sites &= ~alike
    return affordable


@jit
def list_payments(player: Player, rules: Rules, structure: int, site: int, tile: Technology, moves: Moves) -> None:
    """List every way to pay for the machines, with Solomon's credits (B12.5) and Jill's mixers among them."""
    _, space_fee = space_cost(player, rules, tile)
    credits = player.credits - space_fee - site_fee(rules, structure, site, tile)
    needed = machines_needed(player, rules, structure, site, tile)
    held_excavators, held_mixers = usable_machines(player, structure, tile)
    machine_price = ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    most_replaced = min(needed, credits // machine_price) if machine_price else 0
    for replaced in range(most_replaced + 1):
        machines = needed - replaced
        for mixers in range(max(0, machines - held_excavators), min(machines, held_mixers) + 1):
            offer(moves, move_of(Move.PAY, machines - mixers, mixers, replaced * machine_price))
    instead = mixers_instead(player, rules, structure, site)
    listed_already = instead == needed and instead <= held_mixers
    if instead and not listed_already:
        offer(moves, move_of(Move.PAY, 0, instead, 0))
