"""Revealing a mystic value (G11.1). The value is left in `state.mystic` for the task below."""

from ..jit.primitives import clear, jit
from ..jit.sets import contains, include
from .effects.code import Hook
from .pending import Step, announce, pop, push
from .rules import Rules
from .state import NO_CARD, State, Task
from .table import marker_of
from .terms import Zone
from .zones import turn_up


@jit
def flip(state: State, seat: int, for_threat: bool) -> None:
    """Reveal a mystic value. One for a threat is nobody's own, so text about `mine` leaves it alone (G12.9)."""
    push(state, Step.FLIP, seat, NO_CARD).detail = int(for_threat)


@jit
def flip_in_challenge(state: State, seat: int) -> None:
    """Reveal a player's mystic value for a challenge, which text may cancel or change (G10.6)."""
    push(state, Step.CHALLENGE_FLIP, seat, NO_CARD)


@jit
def run_mystic(state: State, rules: Rules, task: Task) -> None:
    seat, marker = task.seat, marker_of(task.seat)
    if task.step == Step.CHALLENGE_FLIP:
        include(task.cards, marker)
        announce(state, Hook.WOULD_CHALLENGE_FLIP, marker)
        task.step = Step.OWN_FLIP
    elif task.step == Step.OWN_FLIP:
        if contains(task.cards, marker):
            task.step = Step.AFTER_OWN_FLIP
            flip(state, seat, False)
        else:
            task.step = Step.REVEALED
    elif task.step == Step.AFTER_OWN_FLIP:
        task.amounts[seat], task.step = state.mystic, Step.REVEALED
        announce(state, Hook.ON_CHALLENGE_FLIP, marker)
    elif task.step == Step.FLIP:
        task.card, task.step = turn_up(state, rules, seat, Zone.DISCARD_PILE), Step.REVEALED
        if task.card != NO_CARD:
            task.amounts[seat] = rules.faces[state.cards[task.card].face].mystic
            include(task.cards, task.card)
            announce(state, Hook.ON_FLIPPED, task.card)
    else:
        state.mystic = task.amounts[seat]
        pop(state)


@jit
def replace_value(task: Task) -> None:
    """A turned-up card's value is replaced, so the bonuses to that card that are still to come are lost."""
    if task.card != NO_CARD:
        clear(task.cards)
