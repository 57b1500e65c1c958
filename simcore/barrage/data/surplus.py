"""Works out by how much a scenario's rewards exceed the default ones, in VP, for `bots/student/surplus.py`."""

from ...jit.primitives import is_same
from ..rules import Space, Surplus
from ..terms import Office, Structure
from .components import Components
from .ids import Ids
from .packing import pack_space
from .rewards import SMALL_SIZE, pack_gain

ENGINEER_SIZE, CONTRACT_SIZE, BANKED_ENGINEERS = 2.3, 2.0, 2
NEXT_PIECE_SHARE = 0.5
"""A piece gets this share of the surplus of the piece after it, which it brings nearer."""


def _unseen(space: Space) -> float:
    """Return the worth of the parts of a reward that no default space of its kind gives."""
    reward = space.reward
    if drops := reward.drops_wait + reward.drops_flow:
        return reward.size - drops
    return reward.vp + SMALL_SIZE * (reward.credits + reward.energy)


def _worth(space: Space) -> float:
    gain = space.reward.size + space.modifier + CONTRACT_SIZE * space.take_contracts
    return gain - SMALL_SIZE * space.credits - ENGINEER_SIZE * space.engineers


def _add_spaces(surplus: Surplus, components: Components, usual: Components) -> None:
    """A new space is compared with the first default one of its office."""
    gains: dict[int, list[float]] = {}
    for number, (name, space) in enumerate(components.actions.spaces.items()):
        kin = (other for other in usual.actions.spaces.values() if other.office == space.office)
        own, before = pack_space(space), pack_space(usual.actions.spaces.get(name) or next(kin, space))
        surplus.spaces[number] = _unseen(own)
        gains.setdefault(own.office, []).append(_worth(own) - _worth(before))
    for office, found in gains.items():
        surplus.offices[office] = max(found) if max(found) > 0 else sum(found) / len(found)
    credits = components.actions.bank.credits_per_engineer - usual.actions.bank.credits_per_engineer
    surplus.offices[Office.BANK] = BANKED_ENGINEERS * SMALL_SIZE * credits


def _add_contracts(surplus: Surplus, components: Components, usual: Components, ids: Ids) -> None:
    """The student sees a new contract as it is."""
    before = {name: one for contracts in usual.contracts.values() for name, one in contracts.items()}
    for contracts in components.contracts.values():
        for name, contract in contracts.items():
            more = pack_gain(contract.reward).size - pack_gain(before.get(name, contract).reward).size
            surplus.contracts[ids.contracts.number(name)] = more


def _add_incomes(surplus: Surplus, components: Components, usual: Components, ids: Ids) -> None:
    """The student sees a new company's incomes as they are."""
    for number, name in ids.companies.items():
        for row, incomes in components.companies[name].income.items() if name in usual.companies else ():
            structure, later = Structure[row.upper()], 0.0
            before = [pack_gain(gain).size for gain in usual.companies[name].income.get(row, ())]
            for built in reversed(range(len(incomes))):
                more = pack_gain(incomes[built]).size - (before[built] if built < len(before) else 0)
                surplus.incomes[number][structure][built] = more
                surplus.pieces[number][structure][built] = later = more + NEXT_PIECE_SHARE * later


def surplus_of(components: Components, usual: Components) -> Surplus:
    surplus, ids, final, track = Surplus(), Ids(components), components.final_scoring, components.energy_track
    _add_spaces(surplus, components, usual)
    _add_contracts(surplus, components, usual, ids)
    _add_incomes(surplus, components, usual, ids)
    usual_vp = {tile.counts: tile.vp for tile in usual.tiles.bonus.values()}
    for number, name in ids.bonus_tiles.items():
        tile = components.tiles.bonus[name]
        surplus.bonus_tiles[number] = tile.vp - usual_vp.get(tile.counts, tile.vp)
    for sign, scoring in ((1, final), (-1, usual.final_scoring)):
        for place, vp in enumerate(scoring.objective_vp):
            surplus.objective_vp[place] += sign * vp
    surplus.resource = 1 / final.resources_per_vp - 1 / usual.final_scoring.resources_per_vp
    surplus.drop = final.vp_per_drop - usual.final_scoring.vp_per_drop
    surplus.first_vp = track.first_vp - usual.energy_track.first_vp
    surplus.any_energy = usual.energy_track.zero_energy_vp - track.zero_energy_vp
    surplus.is_any = not is_same(surplus, Surplus())
    return surplus
