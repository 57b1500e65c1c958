"""Values of cards, where the truth is known."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from evenkeel.analysis.bsg.worth.blanking import Blanking, covering_decks, with_blanks
from evenkeel.analysis.bsg.worth.card_sums import CardUsage, Pairs, blocks_of
from evenkeel.analysis.bsg.worth.deck_trials import Played
from evenkeel.analysis.bsg.worth.values import value_table
from evenkeel.simcore.bsg.decks import NamedDeck, cards_of, reasons_illegal

from .synthetic import COMPONENTS, POOL, RUSH, SyntheticTrials

STIMS, GAETA = "BSG1-046", "BSG2-119"
SMALL_POOL = POOL[::8]


def values(worths, games, decks, keys, seed=0):
    trials, (components, blanks) = SyntheticTrials(worths, games, seed), with_blanks(COMPONENTS, keys)
    measured = Blanking(trials, components, blanks)
    measured.of_decks(decks) if decks else measured.of_pool(seed)
    assert 0.85 * games < trials.spent <= games
    return value_table(SimpleNamespace(components=components, decks=decks), measured, 0.005)


def test_a_value_is_what_one_copy_adds():
    table = values({STIMS: 0.04, GAETA: -0.03}, 100_000, [NamedDeck("rush", RUSH)], list(cards_of(RUSH)))
    best, worst = table.row(0, named=True), table.row(-1, named=True)
    assert (best["id"], best["copies"], best["verdict"]) == (STIMS, 4, "helps")
    assert (worst["id"], worst["copies"], worst["verdict"]) == (GAETA, 3, "hurts")
    assert abs(best["value"] - 0.04) < best["high"] - best["low"]
    assert best["all_copies"] == pytest.approx(4 * best["value"])
    assert set(table["verdict"][1:-1]) <= {"undecided", "little effect"}


@pytest.mark.slow
def test_intervals_hold_the_truth_as_often_as_they_claim():
    keys = list(cards_of(RUSH))
    tables = [values(dict.fromkeys(keys, 0.003), 4000, [NamedDeck("rush", RUSH)], keys, seed) for seed in range(20)]
    held = pl.concat(tables).select((pl.col("low") <= 0.003) & (pl.col("high") >= 0.003)).to_series()
    assert abs(held.mean() - 0.95) < 4 * (0.95 * 0.05 / len(held)) ** 0.5


def test_the_pool_has_a_planted_card_at_either_end():
    strong, weak = SMALL_POOL[20], SMALL_POOL[30]
    table = values({strong: 0.12, weak: -0.05}, 60_000, [], SMALL_POOL)
    assert table.filter(verdict="too cheap")["id"].to_list() == [table["id"][0]] == [strong]
    assert table["id"][-1] == weak
    assert set(table.filter(verdict="too dear")["id"]) <= {weak}
    assert table["n"].n_unique() == table["decks"].n_unique() == 1


def test_a_lap_measures_every_card_once_in_a_legal_deck():
    samples = covering_decks(COMPONENTS, SMALL_POOL, np.random.default_rng(1))
    assert sorted(key for _, keys in samples for key in keys) == SMALL_POOL
    for named, keys in samples:
        assert set(keys) <= set(cards_of(named.deck)) <= set(SMALL_POOL)
        assert reasons_illegal(COMPONENTS, named.deck) == []


def test_every_card_has_a_blank_with_its_icon_mystic_value_and_threat():
    components, blanks = with_blanks(COMPONENTS, POOL)
    for key in POOL:
        card, blank = components.cards[key], components.cards[blanks[key]]
        assert (blank.resource, blank.mystic, blank.cylon_threat) == (card.resource, card.mystic, card.cylon_threat)
        assert (blank.type, blank.power, blank.red_effect) == ("event", 0, "")


def test_a_deal_with_an_unfinished_game_is_left_out():
    pairs = Pairs(["a"])
    pairs.add("a", blocks_of(range(4)), np.array([0, np.nan, 0, 1]), np.array([1, 1, np.nan, 1]), copies=2)
    assert (pairs.deals[0], pairs.gains.values[0]) == (2, 0.25)


def test_fates_are_shares_of_the_finished_games_in_which_a_card_was_drawn():
    usage, drawn = CardUsage(["a", "b"]), np.array([[1, 1, 1, 0, 1]], bool)
    played = np.array([[1, 0, 0, 1, 1]], bool)
    usage.add(["a"], blocks_of(range(5)), Played(np.array([1, 0.5, 0, 0, np.nan]), drawn, played, ~played))
    table = usage.table().select("drawn", "when_drawn", "deck_win_rate", "played", "made_resource")
    assert table.rows() == [(3, 0.5, 0.375, 1 / 3, 2 / 3), (0, None, None, None, None)]
