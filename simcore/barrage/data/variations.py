"""The tables of `bots train --varied`: every player count, the expansion, the Automa and changed numbers."""

from random import Random
from typing import Any

PLAYERS = {4: 12, 3: 3, 2: 4, 1: 1}
"""Each count has a weight. One player meets the Automa."""
EXPANSION_SHARE = 0.25
CHANGES = (0, 0, 1, 2, 3, 4)
NUMBERS = {
    "start.credits": (3, 4, 8, 10),
    "start.excavators": (5, 7),
    "start.mixers": (3, 5),
    "start.engineers": (11, 13),
    "game.contract_hand_limit": (2, 4),
    "options.mahiri_extra_credits": (3,),
    "construction.base_excavators.mountain": (4, 6),
    "construction.base_excavators.plain": (2, 4),
    "construction.elevation_mixers.hill": (2, 4),
    "foreign_conduit.vp_to_owner": (0, 2),
    "energy_track.first_vp": (4, 9),
    "energy_track.zero_energy_vp": (0, -5),
    "energy_track.vp_lost_per_section_behind": (2, 6),
    "final_scoring.vp_per_drop": (0, 2),
    "final_scoring.resources_per_vp": (3, 7),
    "actions.spaces.shop_both_L.price": (3, 7),
    "actions.spaces.workshop_3_L.price": (3, 7),
    "actions.spaces.patent_1.price": (3, 7),
}


def variation(draw: Random) -> dict[str, Any]:
    return {
        "players": draw.choices(list(PLAYERS), list(PLAYERS.values()))[0],
        "scenarios": ["leeghwater"] if draw.random() < EXPANSION_SHARE else [],
        "set": {path: draw.choice(NUMBERS[path]) for path in draw.sample(list(NUMBERS), draw.choice(CHANGES))},
    }
