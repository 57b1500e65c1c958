"""The search for swaps, where the truth is known."""

import numpy as np
import pytest

from evenkeel.analysis.bsg.worth.checks import check
from evenkeel.analysis.bsg.worth.choices import Choices
from evenkeel.analysis.bsg.worth.search import Search
from evenkeel.simcore.bsg.decks import NamedDeck, cards_of, reasons_illegal

from .synthetic import COMPONENTS, POOL, RUSH, SyntheticTrials, limits_of

STIMS, SLAYER, ZAREK, RAPTOR, GAETA = "BSG1-046", "BSG1-108", "BSG1-139", "BSG1-164", "BSG2-119"
WORTHS = dict.fromkeys(cards_of(RUSH), 0.005) | {STIMS: -0.02, SLAYER: -0.02, ZAREK: 0.03, RAPTOR: 0.02}
FEW = [*cards_of(RUSH), ZAREK, RAPTOR, *POOL[::5]]


def searched(worths, games, seed=1, idle=(), **limits):
    trials, choices = SyntheticTrials(worths, games, seed, idle), Choices.of(COMPONENTS, RUSH, limits_of(FEW, **limits))
    search = Search(trials, choices, "rush", seed, 1.0)
    search.run()
    assert trials.spent <= games
    return trials, search.deck


def test_the_worst_cards_make_way_for_the_best():
    trials, deck = searched(WORTHS, 60_000, swaps=8)
    assert deck == {key: n for key, n in RUSH.items() if key not in (STIMS, SLAYER)} | {ZAREK: 4, RAPTOR: 4}
    assert trials.notes[-1].startswith("Best so far: 8 copies swapped")
    assert all(sum(max(0, n - RUSH.get(key, 0)) for key, n in cards_of(one).items()) <= 8 for one in trials.decks)


def test_cards_that_are_never_played_go_first_unless_they_are_locked_or_better_than_any_other():
    idle = [STIMS, SLAYER]
    _, deck = searched({ZAREK: 0.03, RAPTOR: 0.03}, 10_000, idle=idle, locked=[SLAYER])
    assert (STIMS in deck, deck[SLAYER]) == (False, 4)
    assert searched({STIMS: 0.06}, 10_000, idle=[STIMS])[1][STIMS] == 4


def test_every_deck_tried_is_legal_and_keeps_to_the_locks_and_the_collection():
    owned = {ZAREK: 2, GAETA: 9, "BSG1-172": 1}
    trials, deck = searched(WORTHS, 10_000, locked=[STIMS], owned=owned)
    assert deck[ZAREK] == 2
    for tried in trials.decks:
        assert reasons_illegal(COMPONENTS, tried) == []
        assert (tried["base"], tried[STIMS], sum(cards_of(tried).values())) == (RUSH["base"], 4, 60)
        assert all(copies <= max(owned.get(key, 0), RUSH.get(key, 0)) for key, copies in cards_of(tried).items())


def test_a_deck_that_no_swap_can_help_is_kept():
    worths = dict.fromkeys(POOL, -0.03) | {key: 0.0 if copies == 4 else -0.03 for key, copies in cards_of(RUSH).items()}
    full = [key for key, copies in cards_of(RUSH).items() if copies == 4]
    _, deck = searched(worths | dict.fromkeys(full, 0.02), 10_000, locked=sorted(cards_of(RUSH).keys() - full))
    assert deck == RUSH


@pytest.mark.slow
def test_a_check_confirms_no_more_than_chance_allows_when_the_decks_are_equal():
    other = {key: n for key, n in RUSH.items() if key != STIMS} | {ZAREK: 4}
    start, runs = NamedDeck("rush", RUSH), 100
    found = [check(SyntheticTrials({}, 400, seed), start, other, 200, "", 0)[0].verdict for seed in range(runs)]
    assert found.count("confirmed") <= 0.025 * runs + 4 * (0.025 * 0.975 * runs) ** 0.5
    for worth, verdict in ((0.05, "confirmed"), (-0.05, "contradicted")):
        assert check(SyntheticTrials({ZAREK: worth}, 2000), start, other, 1000, "", 0)[0].verdict == verdict


def test_at_the_limit_an_earlier_swap_can_be_undone():
    choices = Choices.of(COMPONENTS, RUSH, limits_of(FEW, swaps=1))
    copies = choices.start
    for worths in ({SLAYER: -1, RAPTOR: 1}, {STIMS: -2, SLAYER: -1, RAPTOR: 1, ZAREK: 2}):
        copies = choices.best_swaps(copies, np.array([worths.get(key, 0.0) for key in choices.keys]), 5, choices.most)
    assert choices.deck(copies) == RUSH | {STIMS: 3, ZAREK: 1}


@pytest.mark.parametrize("locked", [[], list(cards_of(RUSH))], ids=["with swaps", "alone"])
def test_the_best_of_the_bases_allowed_is_taken(locked):
    worths = {"BSG1-007": 0.2, "BSG2-005": 0.1, RUSH["base"]: 0.03}
    _, deck = searched(worths, 20_000, locked=locked, bases=[key for key in COMPONENTS.bases if key != "BSG1-007"])
    assert deck["base"] == "BSG2-005"


def test_a_base_that_no_other_beats_is_kept():
    assert searched({RUSH["base"]: 0.05}, 10_000, bases=list(COMPONENTS.bases))[1]["base"] == RUSH["base"]
