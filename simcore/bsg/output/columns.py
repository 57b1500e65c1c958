"""BSG's own stored columns, made from a batch of final states. docs/reference/result-sets.md explains each."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...game.arrays import leading, lists_of, masked, named
from ...game.game import Columns
from ...game.lineup import CONTENDER, FIELD, Lineup
from ...jit.records import Packed
from ..data.components import Components
from ..data.ids import ids_of
from ..limits import RECORDED_TURNS
from ..rules import NO_FACE
from ..seating import PAIR
from ..terms import History, Result

CARD_COLUMNS = {
    "cards_in_opening_hand": History.OPENING_HAND,
    "cards_drawn": History.DRAWN,
    "cards_played": History.PLAYED,
    "cards_made_resource": History.RESOURCE,
    "cards_used": History.USED,
}
_WAYS_TO_WIN = {Result.INFLUENCE.value: "influence", Result.ELIMINATION.value: "elimination"}
_COUNTS = (
    *("challenges", "challenges_undefended", "challenges_won", "defences", "defences_won"),
    *("threat_challenges", "threats_beaten", "cylon_passes", "missions_resolved", "reshuffles"),
)
"""These fields of `PlayerStats` are stored as they are, in columns of the same names."""


def _decks(lineup: Lineup, states: Packed, players: int) -> NDArray[Any]:
    """Each seat's place in `lineup.lists`. A deck that is in its own field is one deck."""
    names = list(lineup.lists)
    return np.take([names.index(name) for name in lineup.seated], states["players"]["deck_list"][:, :players])


def game_columns(lineup: Lineup, states: Packed, players: int) -> Columns:
    stats, decks = states["stats"], _decks(lineup, states, players)
    turns = np.minimum(states["turn"], RECORDED_TURNS)
    last = np.arange(len(states)), turns - 1
    tested = turns - ((stats["threat_level"][last] == 0) & (stats["fleet_defense"][last] == 0))
    return {
        "ending": named(states["result"], _WAYS_TO_WIN),
        "winners": np.bitwise_count(states["winners"]).astype(np.int8),
        "mirror": (decks == decks[:, :1]).all(axis=1),
        "turns": np.ascontiguousarray(states["turn"]),
        "attacks": np.ascontiguousarray(stats["attacks"]),
        "jumps": np.ascontiguousarray(stats["jumps"]),
        "threat_by_turn": leading(stats["threat_level"], tested),
        "fleet_defence_by_turn": leading(stats["fleet_defense"], tested),
    }


def _card_columns(names: Mapping[int, str], states: Packed, players: int) -> Columns:
    """The columns that list cards, each name once. A deck's copies of a card have consecutive numbers."""
    longest = max(1, states["players"]["card_count"].max())
    faces, history = (
        states["players"][field][:, :players, :longest].reshape(-1, longest) for field in ("faces", "histories")
    )
    firsts = np.flatnonzero((np.diff(faces, prepend=NO_FACE) != 0) & (faces != NO_FACE))
    rows, face = firsts // longest, faces.ravel()[firsts]
    happened = np.bitwise_or.reduceat(history.ravel(), firsts)

    def listed(kept: Any) -> Any:
        return lists_of(named(face[kept], names), np.bincount(rows[kept], minlength=len(faces)))

    columns = {"cards_in_deck": listed(slice(None))}
    return columns | {column: listed(happened & flag.value != 0) for column, flag in CARD_COLUMNS.items()}


def seat_columns(components: Components, lineup: Lineup, states: Packed, players: int) -> Columns:
    names, deck_names = dict(enumerate(ids_of(components).names)), dict(enumerate(lineup.lists))
    stats, decks = states["players"]["stats"][:, :players], _decks(lineup, states, players)
    seats = states["players"][:, :players]
    in_field = states["players"]["deck_list"][:, :players] >= len(lineup.contenders)
    columns = {
        "went_first": (states["stats"]["went_first"][:, np.newaxis] == np.arange(players)).ravel(),
        "deck": named(decks.ravel(), deck_names),
        "base": named(seats["base"].ravel(), names),
        "role": named(in_field.ravel().astype(np.int8), {0: CONTENDER, 1: FIELD}),
    }
    if players == PAIR:
        columns["opponent"] = named(decks[:, ::-1].ravel(), deck_names)
        columns["opponent_base"] = named(seats["base"][:, ::-1].ravel(), names)
    eliminated = stats["eliminated_turn"].ravel()
    columns |= {
        "mulligan": stats["mulligan"].ravel().astype(np.bool_),
        "eliminated_turn": masked(eliminated, eliminated > 0),
        "influence_by_turn": leading(stats["influence"].reshape(-1, RECORDED_TURNS), states["turn"].repeat(players)),
        **{column: stats[column].ravel() for column in _COUNTS},
        "base_used": seats["base_history"].ravel() & History.USED.value != 0,
    }
    return columns | _card_columns(names, states, players)
