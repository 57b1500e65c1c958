"""Packs the expansion's components into the rules record."""

from ...jit.primitives import bit
from ..data import components as models
from ..data import powers
from ..data.ids import Ids
from ..data.rewards import pack_expansion_reward
from ..rules import Building, BuildingSpace, PrivateSpace, Rules, Work
from ..terms import BuildingAction, Tile, WorkPile


def _building(rules: Rules, building: models.Building) -> Building:
    full_reward, others = getattr(building.action, "reward", powers.ExpansionReward()), building.other_spaces
    return Building(
        **dict(building.cost),
        vp=building.vp,
        first_space=PrivateSpace(**dict(building.first_space)),
        other_space=PrivateSpace(engineers=others.engineers, fee=others.fee),
        other_space_count=others.count,
        price=building.price,
        action=BuildingAction[building.action.kind.upper()],
        amount=building.action.amount,
        only_fulfils=full_reward.fulfil_max > 0
        and full_reward == powers.ExpansionReward(fulfil_max=full_reward.fulfil_max),
        reward=pack_expansion_reward(rules, full_reward),
    )


def pack_leeghwater(rules: Rules, components: models.Components, ids: Ids) -> None:
    """Pack the expansion, if it is in play. The map and the starting tiles must be packed already."""
    board, packed = components.leeghwater, rules.leeghwater
    if board is None:
        return
    rules.has_leeghwater = True
    rules.standard_tiles |= bit(Tile.BUILDING) if board.basic_building_tile else 0
    builders = [name for name, tile in components.tiles.advanced.items() if tile.builds in ("building", "any")]
    packed.building_tiles = bit(Tile.BUILDING) | bit(Tile.WILD) | ids.tiles.mask(builders)
    packed.tiles_removed_per_level = board.tiles_removed_per_level

    packed.buildings_in_play, packed.building_pieces = board.buildings_in_play, board.building_pieces
    packed.building_space_count = len(board.building_spaces)
    packed.building_spaces = [BuildingSpace(**dict(space)) for space in board.building_spaces]
    packed.building_pile = ids.buildings.full_mask
    for number, name in ids.buildings.items():
        packed.buildings[number] = _building(rules, components.buildings[name])

    packed.work_slots, packed.work_engineers = board.work_slots, board.work_engineers
    for number, name in ids.works.items():
        work = components.external_works[name]
        packed.work_piles[WorkPile[work.pile]] |= bit(number)
        packed.works[number] = Work(**dict(work.cost), reward=pack_expansion_reward(rules, work.reward))
