"""The tables on which `bots train --varied` plays: every player count, random decks and changed numbers."""

from random import Random
from typing import Any

PLAYERS = {2: 24, 3: 2, 4: 2, 5: 1, 6: 1}
"""Each count has a weight."""
BUILT_IN_SHARE = 0.25
RANDOM_DECKS = 30
FIRST_SEED, LAST_SEED = 1000, 100_000
"""Random decks with lower seeds are never trained on, so they can measure the bot."""
CHANGES = (0, 0, 0, 1)
NUMBERS = {
    "general.winning_influence": (17, 24),
    "general.cards_drawn": (3,),
    "general.cylon_pass_loss": (2,),
    "general.threat_reward_two_players": (1, 3),
    "options.attack_on_equal": (False,),
}


def variation(draw: Random) -> dict[str, Any]:
    first = draw.randrange(FIRST_SEED, LAST_SEED)
    return {
        "players": draw.choices(list(PLAYERS), list(PLAYERS.values()))[0],
        "decks": [] if draw.random() < BUILT_IN_SHARE else [f"random:{first}..{first + RANDOM_DECKS - 1}"],
        "set": {path: draw.choice(NUMBERS[path]) for path in draw.sample(list(NUMBERS), draw.choice(CHANGES))},
    }
