import numpy as np
import polars as pl
import pytest
from scipy import stats

from evenkeel.analysis.tables.means import means_by


def halves(frame):
    return [frame.filter(pl.col("deal") < 40), frame.clear(), frame.filter(pl.col("deal") >= 40)]


def test_a_mean_counts_each_deal_once():
    values = np.random.default_rng(1).normal(size=80)
    frame = pl.DataFrame({"deal": np.arange(80).repeat(3), "turns": values.repeat(3)})
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert means_by(halves(frame), [], "turns").select("mean", "low", "high").row(0) == pytest.approx(expected)
    assert means_by([frame.head(3)], [], "turns").select("low", "high").row(0) == (None, None)
