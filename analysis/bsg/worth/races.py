"""Finds the best few of many decks by successive halving (Karnin and others, 2013), and shares out a budget."""

from collections.abc import Sequence
from math import ceil, log2

import numpy as np

from .deck_trials import DeckTrials, Version

MIN_DEALS, FIRST_DEALS = 10, 16
TIMING_SHARE = 0.003


def games_until(trials: DeckTrials, share: float) -> int:
    """Return how many games these trials can play before that share of the whole budget is spent."""
    return max(0, int(share * (trials.spent + trials.left)) - trials.spent) // trials.cost


def deals_for(trials: DeckTrials, share: float, decks: float = 1) -> int:
    """Return how many deals so many decks can each play with that share of the whole budget."""
    return max(MIN_DEALS, int(share * (trials.spent + trials.left) / (decks * trials.cost)))


def share_spent(trials: DeckTrials) -> float:
    return trials.spent / max(1, trials.spent + trials.left)


def learn_speed(trials: DeckTrials, version: Version) -> None:
    """Play a few games in doubling steps, as a budget in minutes cannot be shared out until some have been timed."""
    while not trials.spent or games_until(trials, TIMING_SHARE):
        trials.play([version], trials.new_deals(max(FIRST_DEALS, trials.spent)))


def leaders(trials: DeckTrials, versions: Sequence[Version], games: float, keep: int) -> list[int]:
    """Return the places of the `keep` best versions, after about this many games. Each step drops the worse half."""
    places, wins = list(range(len(versions))), np.zeros(len(versions))
    steps = ceil(log2(max(1, len(versions) / keep)))
    for _ in range(steps):
        deals = trials.new_deals(max(1, int(games / steps / len(places))))
        wins[places] += [np.nansum(played.wins) for played in trials.play([versions[one] for one in places], deals)]
        places = sorted(places, key=lambda place: -wins[place])[: max(keep, ceil(len(places) / 2))]
    return places
