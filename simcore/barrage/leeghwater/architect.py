"""Tommaso's Architect (L7.4).

He counts among the engineers, and is the last of them to be placed unless the player says otherwise. That is asked
after an action that took one engineer, which comes to the same as asking before it: nothing hidden is shown meanwhile.
"""

from ...jit.primitives import jit
from ..abilities import act_as, count_use, officer_has
from ..contracts import refill_contracts
from ..pending import Step, push
from ..rules import Rules
from ..state import Player, State
from ..terms import Ability


@jit
def has_architect(player: Player, rules: Rules) -> bool:
    """Whether an Architect is in the player's supply, provided that any engineer is."""
    is_left = player.officer_uses < rules.officers[player.acting_officer].amount
    return is_left and officer_has(player, Ability.ARCHITECT)


@jit
def await_architect(state: State, rules: Rules, seat: int) -> None:
    """Store the player's engineers before an action, so that the extra turn can be offered after it."""
    if has_architect(state.players[seat], rules):
        push(state, Step.EXTRA_TURN, seat, state.players[seat].engineers, 0)


@jit
def earns_extra_turn(player: Player, rules: Rules, engineers_before: int) -> bool:
    """Whether the action took exactly one engineer. A turn in which the player could only pass is not offered."""
    return engineers_before - player.engineers == 1 and (player.engineers > 0 or rules.act_with_no_engineers)


@jit
def take_extra_turn(state: State, rules: Rules, seat: int) -> None:
    """Close this turn as `next_turn` would, and begin another of the same player's."""
    player = state.players[seat]
    player.officer_uses += player.acting_officer == player.officer  # each of Mahiri's copies is a use (L7.5)
    count_use(player, rules, Ability.ARCHITECT, 1)
    act_as(player, rules, player.officer)
    state.is_steered = False
    refill_contracts(state, rules)
    push(state, Step.ACTION, seat, 0, 1)
    if player.is_automa:
        push(state, Step.TURN_TILE, seat, 0, 0)  # A11.9
