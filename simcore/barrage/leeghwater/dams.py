"""Drops that go straight behind a dam: the Netherlands' (L3.3) and the Cofferdam's (L4.9)."""

from ...jit.primitives import bit, jit, members
from ..abilities import count_use
from ..pending import Step, push
from ..rules import Rules
from ..state import State
from ..terms import NEUTRAL, Ability, Structure
from ..water import fill, room_in


@jit
def dams_with_room(state: State, rules: Rules, seat: int) -> int:
    """The player's own dams, and the neutral ones, that have room for a drop."""
    sites = 0
    for site in members(state.taken[Structure.BASE]):
        dam = state.dams[site]
        if (dam.owner == seat or dam.owner == NEUTRAL) and room_in(state, rules, dam) > 0:
            sites |= bit(site)
    return sites


@jit
def other_own_dams(state: State, rules: Rules, seat: int, produced_from: int) -> int:
    """The dams behind which the Netherlands' drop can go."""
    return dams_with_room(state, rules, seat) & state.players[seat].sites[Structure.BASE] & ~bit(produced_from)


@jit
def drop_on_dam(state: State, rules: Rules, seat: int, step: int, drops_left: int, detail: int, site: int) -> None:
    fill(state, rules, state.dams[site], 1)
    is_ability = step == Step.DROP_ON_OTHER_DAM
    count_use(state.players[seat], rules, Ability.DROP_ON_OTHER_OWN_DAM, is_ability)
    if drops_left > 1:
        push(state, step, seat, drops_left - 1, detail if is_ability else 0)
