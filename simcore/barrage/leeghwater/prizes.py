"""The rewards of external works and private buildings (L5.5 to L5.8)."""

from ...jit.primitives import jit
from ...model.forward_model import Moves, offer
from ..moves import Move, move_of
from ..pending import Step, push
from ..rewards import grant
from ..rules import Prize, Rules
from ..state import State
from ..supply import gain_energy
from ..terms import NO_TILE


@jit
def grant_prize(state: State, rules: Rules, seat: int, prize: Prize, source: int) -> None:
    """Resolve the reward of a work or a private building. The parts that a contract could give come first."""
    if prize.advanced_tiles > 0:
        push(state, Step.TAKE_PATENT, seat, prize.advanced_tiles, 0)
    if prize.fulfil_max > 0:
        push(state, Step.FULFIL_PRIVATE, seat, prize.fulfil_max, prize.fulfil_max)
    if prize.contract_energy > 0:
        gain_energy(state.players[seat], prize.contract_energy)
        push(state, Step.FULFIL_PRIVATE, seat, prize.contract_energy, prize.contract_energy)
    grant(state, rules, seat, prize.reward, source)


@jit
def list_patents(state: State, rules: Rules, moves: Moves) -> None:
    for slot in range(rules.patent_offers):
        if state.patents[slot] != NO_TILE:
            offer(moves, move_of(Move.TAKE_PATENT, state.patents[slot], slot, 0))
