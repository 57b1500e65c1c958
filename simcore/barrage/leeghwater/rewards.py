"""The rewards of external works and private buildings (L5.5 to L5.8)."""

from ...jit.primitives import jit
from ...model.forward_model import Moves, offer
from ..moves import Move, move_of
from ..pending import Step, push
from ..rewards import grant
from ..rules import ExpansionReward, Rules
from ..state import State
from ..supply import gain_energy
from ..terms import NO_TILE


@jit
def grant_expansion_reward(state: State, rules: Rules, seat: int, full_reward: ExpansionReward, source: int) -> None:
    """Resolve the reward of a work or a private building. The parts that a contract could give come first."""
    if full_reward.advanced_tiles > 0:
        push(state, Step.TAKE_PATENT, seat, full_reward.advanced_tiles, 0)
    if full_reward.fulfil_max > 0:
        push(state, Step.FULFIL_PRIVATE, seat, full_reward.fulfil_max, full_reward.fulfil_max)
    if full_reward.contract_energy > 0:
        gain_energy(state.players[seat], full_reward.contract_energy)
        push(state, Step.FULFIL_PRIVATE, seat, full_reward.contract_energy, full_reward.contract_energy)
    grant(state, rules, seat, full_reward.basic, source)


@jit
def list_patents(state: State, rules: Rules, moves: Moves) -> None:
    for slot in range(rules.patent_offers):
        if state.patents[slot] != NO_TILE:
            offer(moves, move_of(Move.TAKE_PATENT, state.patents[slot], slot, 0))
