import numpy as np
import polars as pl
import pytest
from scipy import stats

from evenkeel.analysis.shares import mean_of


def halves(frame):
    return [frame.filter(pl.col("deal") < 40), frame.clear(), frame.filter(pl.col("deal") >= 40)]


def test_a_mean_counts_each_deal_once():
    values = np.random.default_rng(1).normal(size=80)
    frame = pl.DataFrame({"deal": np.arange(80).repeat(3), "turns": values.repeat(3)})
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert mean_of(halves(frame), pl.col("turns")) == pytest.approx(expected)
    assert mean_of([frame.head(3)], pl.col("turns")) is None
