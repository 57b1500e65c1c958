import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

from evenkeel.analysis.rates import rates_of
from evenkeel.analysis.shares import mean_of, overlaps, shares_of


def halves(frame):
    return [frame.filter(pl.col("deal") < 40), frame.clear(), frame.filter(pl.col("deal") >= 40)]


def as_win_rate(frame, happened):
    rates = rates_of([frame.select("deal", win_share=happened.cast(pl.Float64))], [], 0.5, 0)
    return rates.select(share="win_rate", low="low", high="high")


@pytest.fixture
def clustered():
    chance = np.random.default_rng(1)
    deals = chance.integers(100, size=500)
    lists = {
        name: [[card for card in "abc" if chance.random() < 0.2 + deal % 2 / 2] for deal in deals]
        for name in ("drawn", "played")
    }
    return pl.DataFrame({"deal": deals, "turns": deals % 3 + chance.integers(2, size=500), **lists})


def test_a_mean_counts_each_deal_once():
    values = np.random.default_rng(1).normal(size=80)
    frame = pl.DataFrame({"deal": np.arange(80).repeat(3), "turns": values.repeat(3)})
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert mean_of(halves(frame), pl.col("turns")) == pytest.approx(expected)
    assert mean_of([frame.head(3)], pl.col("turns")) is None


def test_shares_have_the_intervals_of_win_rates(clustered):
    expected = pl.concat(as_win_rate(clustered, pl.col("turns") == turns) for turns in range(4))
    assert_frame_equal(shares_of(halves(clustered), pl.col("turns")).select(expected.columns), expected)


def test_an_overlap_is_a_share_of_the_rows_that_hold_the_name(clustered):
    found = overlaps(halves(clustered), "drawn", ["played"], list("abcd"))["played"]
    expected = pl.concat(
        as_win_rate(clustered.filter(pl.col("drawn").list.contains(card)), pl.col("played").list.contains(card))
        for card in "abc"
    )
    assert_frame_equal(found.head(3).select(expected.columns), expected)
    assert found.row(3) == ("d", 0, None, 0, 1)
