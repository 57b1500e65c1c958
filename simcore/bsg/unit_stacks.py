"""Unit stacks (G8). A stack is known by the number of its top card."""

from ..jit.primitives import jit
from ..jit.sets import each, each_of
from ..model.forward_model import Moves
from .effects.code import Op
from .effects.lasting import add_lasting, pass_effects
from .moves import Move, allow
from .rules import Rules
from .state import State
from .table import is_first_copy, owner_of, retag, tagged
from .terms import STATUS, Duration, Tag, Zone
from .zones import relocate, set_beneath


@jit
def take_out(state: State, rules: Rules, card: int, zone: int) -> None:
    """Take a covered card out of its stack."""
    top, height = state.cards[card].attached, state.cards[card].beneath
    relocate(state, rules, card, zone)
    for other in each_of(state.zones[Zone.COVERED], owner_of(card)):
        if state.cards[other].attached == top and state.cards[other].beneath > height:
            state.cards[other].beneath -= 1
    set_beneath(state, top, state.cards[top].beneath - 1)


@jit
def cover(state: State, rules: Rules, top: int, card: int) -> None:
    """Put a card that is in play on top of a unit. It takes over all that bore on the unit (G8.2)."""
    height, status = state.cards[top].beneath, state.cards[top].tags & STATUS
    relocate(state, rules, top, Zone.COVERED)
    state.cards[top].attached, state.cards[top].beneath = top, height
    for other in each_of(state.zones[Zone.COVERED], owner_of(top)):
        if state.cards[other].attached == top:
            state.cards[other].attached = card
    for mission in each(state.zones[Zone.PLAY]):
        if state.cards[mission].attached == top:
            state.cards[mission].attached = card
    retag(state, card, STATUS, status)
    set_beneath(state, card, height + 1)
    pass_effects(state, top, card)
    if state.challenge.challenger == top:
        state.challenge.challenger = card
    if state.challenge.defender == top:
        state.challenge.defender = card


@jit
def raise_card(state: State, rules: Rules, card: int) -> None:
    """Bring a covered card to the top of its stack (G5.5)."""
    top = state.cards[card].attached
    take_out(state, rules, card, Zone.PLAY)
    cover(state, rules, top, card)


@jit
def list_stacks_to_join(state: State, rules: Rules, card: int, moves: Moves) -> None:
    """List the singular units of its title that a singular unit can be played onto (G8.1, G8.6)."""
    if not tagged(state, card, Tag.SINGULAR):
        return
    title = rules.faces[state.cards[card].face].title
    for unit in each_of(state.zones[Zone.PLAY], owner_of(card)):
        if unit != card and tagged(state, unit, Tag.SINGULAR):
            if rules.faces[state.cards[unit].face].title == title:
                allow(moves, Move.ONTO, unit, 0)


@jit
def list_sheds(state: State, seat: int, moves: Moves) -> None:
    """List the covered cards that a player can sacrifice to give their unit more power (G8.5)."""
    covered = state.zones[Zone.COVERED]
    for card in each_of(covered, seat):
        if not tagged(state, state.cards[card].attached, Tag.EXHAUSTED) and is_first_copy(state, covered, card):
            allow(moves, Move.SHED, card, 0)


@jit
def shed(state: State, rules: Rules, card: int) -> None:
    add_lasting(state, state.cards[card].attached, Op.POWER, rules.stack_sacrifice_power, Duration.PHASE)
    take_out(state, rules, card, Zone.DISCARD_PILE)
