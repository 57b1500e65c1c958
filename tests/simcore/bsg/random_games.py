"""Uncompiled games between random players with random decks from the whole pool."""

import random
from collections import Counter
from collections.abc import Iterator

from evenkeel.simcore.bsg.data.components import BASE_KEY, Components
from evenkeel.simcore.bsg.data.plans import Entry, make_plan
from evenkeel.simcore.bsg.machine import advance, apply
from evenkeel.simcore.bsg.rules import Rules
from evenkeel.simcore.bsg.setup import set_up
from evenkeel.simcore.bsg.state import State
from evenkeel.simcore.model.forward_model import Moves, Outcome


def random_deck(components: Components, chance: random.Random, size: int = 60) -> Entry:
    """A deck of any cards that the base's resource pays for, legal or not."""
    base = chance.choice(list(components.bases))
    resource = components.bases[base].resource
    pool = [key for key, card in components.cards.items() if card.cost.total == getattr(card.cost, resource)]
    return Entry("random", {BASE_KEY: base, **Counter(chance.choices(pool, k=size))})


def decisions(
    components: Components, rules: Rules, players: int, seed: int, size: int = 60
) -> Iterator[tuple[State, Moves]]:
    """The state and its moves at each decision, and at the end."""
    chance, state, moves = random.Random(seed), State(), Moves()
    decks = [random_deck(components, chance, size) for _ in range(players)]
    set_up(state, rules, make_plan(components, players, decks), seed, 0, Outcome())
    while True:
        advance(state, rules, moves)
        yield state, moves
        if moves.count == 0:
            return
        apply(state, rules, moves.items[chance.randrange(moves.count)])
