"""The things that happen in a game which a scenario's triggers can wait for. `triggers.py` resolves them."""

from enum import IntEnum

from ..jit.primitives import has, jit
from .pending import Step, push
from .rules import Rules
from .state import State
from .terms import Event

FACT_BITS = 8
FACT_MASK = (1 << FACT_BITS) - 1
NOWHERE = 61
"""This stands for no area, no action space and no tile. It fits a mask, and is none of those."""
BUILDING = 4
"""A building counts as a fifth structure."""


class Fact(IntEnum):
    """An event's facts are one number, with a byte for each of these."""

    EVENT = 0
    WHAT = 1
    """It is the structure, the contract's kind or the office."""
    WHERE = 2
    """It is the area or the action space."""
    TILE = 3
    NEXT_TRIGGER = 4
    """The players' triggers before this one have had their turn."""
    NEXT_PLAYER = 5


@jit
def facts_of(event: int, what: int, where: int, tile: int) -> int:
    return event | what << FACT_BITS * Fact.WHAT | where << FACT_BITS * Fact.WHERE | tile << FACT_BITS * Fact.TILE


@jit
def fact(facts: int, which: int) -> int:
    return facts >> FACT_BITS * which & FACT_MASK


@jit
def announce(state: State, rules: Rules, seat: int, amount: int, facts: int) -> None:
    """Have the triggers resolved after whatever is pushed later, which is the rest of the action."""
    if has(rules.awaited, fact(facts, Fact.EVENT)):
        push(state, Step.EVENT, seat, amount, facts)


@jit
def announce_plain(state: State, rules: Rules, seat: int, amount: int, event: int) -> None:
    announce(state, rules, seat, amount, facts_of(event, 0, NOWHERE, NOWHERE))


@jit
def announce_to_all(state: State, rules: Rules, event: int) -> None:
    """The players resolve it in turn order."""
    for place in range(state.player_count if has(rules.awaited, event) else 0):
        announce_plain(state, rules, state.order[state.player_count - 1 - place], 0, event)


@jit
def announce_water(state: State, rules: Rules, seat: int, drops: int) -> None:
    """All the drops that come to a player's dams in one flow are one event."""
    if state.triggered[seat].drops_arrived == 0:
        announce_plain(state, rules, seat, 0, Event.WATER_ARRIVED)
    state.triggered[seat].drops_arrived += drops
