import numpy as np
import pytest
from scipy import stats

from evenkeel.analysis.stats.sums import ClusterSums
from evenkeel.analysis.stats.verdicts import verdicts

REPEATS = 2000


def sums_of(wins, seats):
    """One group for each row of an array of wins by deal."""
    seats = np.broadcast_to(seats, wins.shape).astype(float)
    terms = (np.ones(wins.shape), wins, seats, wins * wins, wins * seats, seats * seats)
    return ClusterSums(*(term.sum(axis=1).astype(float) for term in terms))


def clustered_wins(rate, deals, groups, seed):
    """Deals of four seats whose chances differ widely from deal to deal."""
    chance = np.random.default_rng(seed)
    return chance.binomial(4, chance.beta(2 * rate, 2 * (1 - rate), (groups, deals)))


def coverage(sums, rate):
    low, high = sums.interval()
    return np.mean((low <= rate) & (rate <= high))


@pytest.mark.parametrize("deals", [40, 400])
@pytest.mark.parametrize("rate", [0.1, 0.25, 0.5])
def test_intervals_cover_the_true_rate_although_deals_cluster(rate, deals):
    assert coverage(sums_of(clustered_wins(rate, deals, REPEATS, 1), 4), rate) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("deals", [2, 3, 5, 10])
def test_intervals_from_few_deals_are_not_overconfident(deals):
    assert coverage(sums_of(clustered_wins(0.25, deals, REPEATS, 2), 4), 0.25) > 0.93


def test_independent_seats_give_wilsons_interval():
    wins = np.zeros((1, 10_000))
    wins[0, :2600] = 1
    wilson = stats.binomtest(2600, 10_000).proportion_ci(method="wilson")
    assert np.ravel(sums_of(wins, 1).interval()) == pytest.approx(wilson, abs=1e-5)


def test_no_wins_one_deal_and_no_games_still_give_honest_intervals():
    assert np.ravel(sums_of(np.zeros((1, 100)), 4).interval()) == pytest.approx([0, 0.038], abs=1e-3)
    assert np.ravel(sums_of(np.ones((1, 1)), 4).interval()).tolist() == [0, 1]
    assert np.ravel(sums_of(np.zeros((1, 0)), 4).interval()).tolist() == [0, 1]


def test_a_verdict_needs_size_as_well_as_certainty():
    wins = np.vstack([clustered_wins(rate, 100_000, 1, 3) for rate in (0.30, 0.20, 0.26, 0.27)])
    assert verdicts(sums_of(wins, 4), 0.25, 0.02).tolist() == ["too strong", "too weak", "balanced", "undecided"]


def test_a_table_of_rates_at_the_edge_of_the_band_is_seldom_flagged():
    flagged = [
        "too strong" in verdicts(sums_of(clustered_wins(0.27, 300, 28, seed), 4), 0.25, 0.02) for seed in range(400)
    ]
    assert np.mean(flagged) < 0.05
