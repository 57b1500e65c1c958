import numpy as np
import pytest

from evenkeel.analysis.stats.ratings import DuelResult, duel_ratings
from evenkeel.analysis.stats.sequential import MISS_RISK, RISK, anytime_interval, claim_decision, ratio_decision

RUNS = 300


def at_most(rate):
    return RUNS * rate + 4 * (RUNS * rate * (1 - rate)) ** 0.5


def deals(seed, rates, count):
    """Of two games each. The rates come in turn, as a seating plan's lineups do."""
    return np.random.default_rng(seed).binomial(2, np.resize(rates, count)) / 2


@pytest.mark.parametrize("rates", [[0.55], [0.85, 0.75, 0.35, 0.25]])
def test_looking_after_every_deal_seldom_settles_a_claim_that_is_just_on_the_line(rates):
    decisions = [claim_decision(deals(seed, rates, 800), 0.55) for seed in range(RUNS)]
    assert sum(decision is not None for decision in decisions) <= at_most(2 * RISK)


def test_the_interval_at_an_early_stop_holds_the_truth_and_agrees_with_the_verdict():
    misses = 0
    for seed in range(RUNS // 4):
        shares = deals(seed, [0.7], 1500)
        is_upheld, count = claim_decision(shares, 0.55)
        low, high = anytime_interval(shares[:count])
        assert is_upheld
        assert anytime_interval(shares[: count - 1])[0] < 0.55 <= low
        misses += not low <= 0.7 <= high
    assert misses <= 5 + 4 * 5**0.5


def test_a_false_claim_fails_and_no_deals_say_nothing():
    assert not claim_decision(deals(1, [0.4], 1000), 0.55).is_upheld
    assert claim_decision(np.array([]), 0.55) is None
    assert anytime_interval(np.array([])) == (0, 1)


@pytest.mark.parametrize(("rate", "wrong", "risk"), [(0.5, True, RISK), (0.54, False, MISS_RISK)])
def test_the_ratio_test_keeps_to_its_risks(rate, wrong, risk):
    decisions = [ratio_decision(deals(seed, [rate], 3000), 0.5, 0.54) for seed in range(RUNS)]
    assert sum(decision.is_upheld == wrong for decision in decisions) <= at_most(risk)


def test_the_ratio_test_rejects_a_change_that_changes_nothing():
    assert not ratio_decision(np.full(1000, 0.5), 0.5, 0.515).is_upheld


def test_ratings_cover_the_true_strengths():
    truth, random, misses = [-150, 0, 100], np.random.default_rng(1), 0
    for _ in range(RUNS):
        chances = {(a, b): 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for a, b in [(1, 0), (2, 0), (2, 1)]}
        results = [DuelResult(*pair, random.binomial(200, chance) / 200, 200) for pair, chance in chances.items()]
        _, anchor, best = duel_ratings(3, results, 1)
        assert anchor == pytest.approx((0, 0, 0), abs=1e-3)
        misses += not best.low <= 100 <= best.high
    assert 0 < misses <= at_most(0.05)


def test_a_bot_that_never_won_or_never_lost_has_an_open_interval():
    worst, _, best = duel_ratings(3, [DuelResult(1, 0, 1, 100), DuelResult(2, 0, 1, 100), DuelResult(2, 1, 1, 100)], 1)
    assert worst.low is None
    assert best.high is None
    assert worst.rating < worst.high < -200
    assert best.rating > best.low > 200
