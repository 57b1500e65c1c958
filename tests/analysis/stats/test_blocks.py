import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.proportion import proportion_confint

from evenkeel.analysis.stats.blocks import FEW_BLOCKS, BlockSums, block_of
from evenkeel.analysis.stats.paired import stratified_differences
from evenkeel.analysis.stats.verdicts import GAP, HIGHER, LOWER
from evenkeel.analysis.tables.columns import difference_columns, mean_columns, share_columns, verdict_column


def blocks(deals):
    return block_of(deals, FEW_BLOCKS)


def differences(given, rest, groups, name, band):
    found = stratified_differences(given, rest, groups)
    return difference_columns(found, name) | {"verdict": verdict_column(found, band, GAP)}


def summed(block, cell, values, cells):
    sums = BlockSums.zeros(FEW_BLOCKS, cells)
    sums.add(sums.place(block, cell), values)
    return sums


def test_blocks_are_even_and_do_not_follow_a_cycle_of_the_plan():
    block = blocks(np.arange(FEW_BLOCKS * 2000))
    assert (np.bincount(block) == 2000).all()
    for cycle in (2, 6, 64, 72):
        assert len(set(block[::cycle])) == FEW_BLOCKS


def test_a_mean_agrees_with_statsmodels():
    rng = np.random.default_rng(1)
    block = blocks(np.arange(700).repeat(3))
    values = rng.normal(size=700).repeat(3) + rng.normal(size=2100)
    found = mean_columns(summed(block, 0, values, 1).clustered())
    fit = sm.OLS(values, np.ones(2100)).fit(cov_type="cluster", cov_kwds={"groups": block}, use_t=True)
    assert [found[end][0] for end in ("low", "high")] == pytest.approx(fit.conf_int()[0])


def test_what_never_happens_is_bounded_by_the_deals_and_not_by_the_blocks():
    found = share_columns(summed(blocks(np.arange(5000).repeat(2)), 0, np.zeros(10_000), 2).clustered(2), "share")
    assert found["high"][0] == pytest.approx(proportion_confint(0, 5000, method="wilson")[1], rel=0.01)
    assert [found[column][1] for column in found] == [0, None, None, None]


def test_a_difference_agrees_with_a_regression_in_statsmodels():
    rng = np.random.default_rng(2)
    block, cell = blocks(np.arange(3000).repeat(2)), rng.integers(5, size=6000)
    given = rng.random(6000) < 0.2 + 0.1 * cell
    won = rng.random(6000) < 0.2 + 0.1 * cell + 0.1 * given
    sides = [summed(block[side], cell[side], won[side], 5) for side in (given, ~given)]
    found = differences(*sides, np.zeros(5, int), "gain", 0.02)
    design = np.column_stack([given, np.eye(5)[cell]])
    fit = sm.OLS(won.astype(float), design).fit(cov_type="cluster", cov_kwds={"groups": block}, use_t=True)
    assert found["gain"][0] == pytest.approx(fit.params[0])
    assert [found["low"][0], found["high"][0]] == pytest.approx(fit.conf_int()[0], abs=1e-4)


@pytest.mark.parametrize(("cells", "rows"), [(1, 200), (150, 500)])
def test_differences_cover_the_truth_even_in_tiny_cells_and_are_not_flagged_at_the_bands_edge(cells, rows):
    rng, groups = np.random.default_rng(3), 400
    group, block = np.arange(groups).repeat(rows), np.tile(blocks(np.arange(rows)), groups)
    cell = group * cells + rng.integers(cells, size=len(group))
    given = rng.random(len(group)) < 0.3
    won = rng.random(len(group)) < rng.uniform(0.2, 0.8, groups * cells)[cell] + 0.02 * given
    sides = [summed(block[side], cell[side], won[side], groups * cells) for side in (given, ~given)]
    found = differences(*sides, np.arange(groups).repeat(cells), "gain", 0.02)
    covered = ((found["low"] <= 0.02) & (found["high"] >= 0.02)).mean()
    assert covered == pytest.approx(0.95, abs=4 * np.sqrt(0.95 * 0.05 / groups))
    assert not found["verdict"].is_in([HIGHER, LOWER]).any()


def test_a_handful_of_games_gives_no_difference():
    block = blocks(np.arange(8))
    found = differences(summed(block, 0, np.ones(8), 1), summed(block, 0, np.zeros(8), 1), np.zeros(1, int), "gain", 0)
    assert [column[0] for column in found.values()] == [None, None, None, "undecided"]
