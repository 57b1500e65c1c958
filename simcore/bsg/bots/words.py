"""The words of BSG's strategies, and an opening hand in those words."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...errors import InputError
from ...game.strategy_words import StrategyWords
from ...jit.sets import each_of
from ..data.components import Components
from ..data.ids import ids_of
from ..decks.names import Names
from ..rules import Rules
from ..terms import Phase, Zone
from .action_kinds import Action
from .strategy import CHEAP_COST, Count, Family, is_counted

_OF_THE_HAND = [count for count in Count if Count.CARDS_IN_HAND < count < Count.TURN]


def _find(components: Components, family: Family, name: str) -> int:
    names = Names(components)
    if len(found := names.find(name)) != 1:
        raise InputError(names.why_not_found(name))
    return ids_of(components).faces[found[0]]


def hand_reader(components: Components, rules: Rules) -> Callable[[Any, int], list[tuple[str, str]]]:
    names = ids_of(components).names

    @cache
    def counts_of(face: int) -> list[bool]:
        return [is_counted(rules.faces[face], count) for count in _OF_THE_HAND]

    def read(state: Any, seat: int) -> list[tuple[str, str]]:
        if state.phase != Phase.SET_UP:
            return []
        faces = [state.cards[card].face for card in each_of(state.zones[Zone.HAND], seat)]
        totals = sum(map(np.array, map(counts_of, faces)), np.zeros(len(_OF_THE_HAND), int))
        counted = [(count.name.lower(), str(total)) for count, total in zip(_OF_THE_HAND, totals, strict=True)]
        return counted + [(Family.CARD.name.lower(), name) for name in sorted({names[face] for face in faces})]

    return read


STRATEGY_WORDS = StrategyWords(
    kinds={
        Action.MULLIGANS: "Taking a new opening hand",
        Action.ASSETS: "Placing a card as an asset",
        Action.SUPPLIES: "Placing a card as a supply card",
        Action.PERSONNEL: "Playing a personnel card",
        Action.SHIPS: "Playing a ship",
        Action.EVENTS: "Playing an event",
        Action.MISSIONS: "Playing or resolving a mission",
        Action.ABILITIES: "Using an activated ability",
        Action.CHALLENGES: "Challenging a player",
        Action.THREATS: "Challenging a Cylon threat",
        Action.DEFENDING: "Defending against a challenge",
    },
    counts={
        Count.CARDS_IN_HAND: "Cards in the hand",
        Count.UNITS_IN_HAND: "Units in the hand",
        Count.CHEAP_UNITS_IN_HAND: f"Units in the hand that cost at most {CHEAP_COST} in all",
        Count.PERSONNEL_IN_HAND: "Personnel in the hand",
        Count.SHIPS_IN_HAND: "Ships in the hand",
        Count.EVENTS_IN_HAND: "Events in the hand",
        Count.MISSIONS_IN_HAND: "Missions in the hand",
        Count.TURN: "The turn's number, which is 0 at the mulligan",
        Count.INFLUENCE: "The player's influence",
        Count.STACKS: "Resource stacks, the base among them",
        Count.UNITS: "Units in play",
        Count.ALERT_UNITS: "Units that are alert and face up",
        Count.THREAT_LEVEL: "The Cylon threat of all the cards in play",
        Count.FLEET_DEFENCE: "The power of all the bases",
        Count.RIVAL_INFLUENCE: "The most influence that a rival has",
        Count.RIVAL_ALERT_UNITS: "The most alert units that a rival has",
        Count.LEAD: "The player's influence less rival_influence",
    },
    in_moves={Family.CARD: "It plays, places, uses, chooses, or challenges or defends with this card, by name or id"},
    held={Family.CARD: "This card is in the player's hand", Family.IN_PLAY: "The player has this card in play"},
    find=_find,
)
