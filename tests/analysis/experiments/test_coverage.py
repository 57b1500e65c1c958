"""Intervals against known answers, on synthetic deals that are strongly clustered."""

import numpy as np
import polars as pl
import pytest

from evenkeel.analysis.experiments.precision import MIN_DEALS, Interim, play_until
from evenkeel.analysis.stats.blocks import BLOCKS, BlockSums
from evenkeel.analysis.stats.paired import differences, turned_games
from evenkeel.analysis.stats.sums import ClusterSums
from evenkeel.analysis.tables.counted_seats import CountedSeats
from evenkeel.analysis.tables.group_sums import GroupAccumulator, Grouping, GroupSums
from evenkeel.simcore import InputError

REPEATS, GAMES_A_DEAL, RATE = 2000, 4, 0.25


def deals(random, shape, gain, shared=0.8):
    """Wins in each deal, before and after a change. A deal all but decides its games: the design effect is 3."""
    chance = random.beta(0.125, 0.375, shape)[..., None]
    luck = random.random((*shape, GAMES_A_DEAL))
    later = np.where(random.random(luck.shape) < shared, luck, random.random(luck.shape))
    return (luck < chance).sum(-1), (later < chance + (1 - chance) * gain / (1 - RATE)).sum(-1)


def summed(wins):
    wins = np.atleast_2d(wins)
    padding = ((0, 0), (0, -wins.shape[1] % BLOCKS))
    totals, counts = (
        np.pad(part, padding).reshape(len(wins), -1, BLOCKS).sum(axis=1).astype(float)
        for part in (wins, np.full(wins.shape, GAMES_A_DEAL))
    )
    return GroupSums(totals.T, counts.T, [(row,) for row in range(len(wins))], RATE)


def rate_interval(wins):
    w, n = wins.astype(float), np.full(len(wins), float(GAMES_A_DEAL))
    low, high = ClusterSums(*(np.array([part.sum()]) for part in (n > 0, w, n, w * w, w * n, n * n))).interval()
    return low[0], high[0]


def difference_interval(before, after):
    found = differences(summed(before), summed(after), is_rate=True)
    return found.values[0] - found.reach()[0], found.values[0] + found.reach()[0]


@pytest.mark.parametrize(("count", "gain", "shared"), [(150, 0.05, 0.8), (1500, 0.02, 0.8), (400, 0.01, 0.97)])
def test_intervals_cover_the_truth_95_times_in_100(count, gain, shared):
    before, after = map(summed, deals(np.random.default_rng(count), (REPEATS, count), gain, shared))
    low, high = before.clustered().interval()
    assert 0.93 <= np.mean((low <= RATE) & (high >= RATE)) <= 0.97
    found = differences(before, after, is_rate=True)
    assert 0.93 <= np.mean(np.abs(found.values - gain) <= found.reach()) <= 0.97


@pytest.mark.parametrize(("is_paired", "precision", "truth"), [(False, 0.04, RATE), (True, 0.014, 0.03)])
def test_intervals_cover_the_truth_with_early_stopping(is_paired, precision, truth):
    random, covered, stops = np.random.default_rng(7), 0, set()
    for _ in range(REPEATS):
        before, after = deals(random, (1200,), 0.03)

        def interval(games, before=before, after=after):
            count = games // GAMES_A_DEAL
            return difference_interval(before[:count], after[:count]) if is_paired else rate_interval(before[:count])

        def look(games, interval=interval):
            low, high = interval(games)
            return Interim((high - low) / 2, GAMES_A_DEAL)

        games = play_until(precision, look, 1200 * GAMES_A_DEAL, lambda _: None)
        low, high = interval(games)
        covered += low <= truth <= high
        stops.add(games)
    assert len(stops) > 3
    assert 0.93 <= covered / REPEATS <= 0.97


def stopped_at_a_precision(random, precision, gained, lost):
    """A what-if in which a change wins a share of the games that were lost, and loses a share of those won."""
    sums, played = np.zeros((3, BLOCKS)), [0]

    def sums_after(games):
        more = np.bincount(np.arange(played[0], games) % BLOCKS, minlength=BLOCKS)
        kept, won, turned, _ = random.multinomial(more, [0.5 - lost, gained, lost, 0.5 - gained]).T
        sums[:], played[0] = sums + np.array([kept + turned, kept + won, more]), games
        return [BlockSums(wins[:, None], sums[2, :, None]) for wins in sums[:2]]

    def look(games):
        both = sums_after(games)
        return Interim(differences(*both, is_rate=True).reach()[0], 1, turned_games(*both)[0])

    found = differences(*sums_after(play_until(precision, look, None, lambda _: None)), is_rate=True)
    return found.values[0], found.reach()[0]


@pytest.mark.parametrize(
    ("precision", "effect", "lost"),
    [(0.5, 0, 0.2), (0.5, 0.1, 0), (0.5, 0.35, 0), (1, 0.35, 0), (0.5, 0.35, 0.2), (1, 1, 0), (1, 5, 0), (2, 5, 3)],
)
def test_stopping_at_a_precision_covers_small_effects_and_does_not_shrink_them(precision, effect, lost):
    random, truth = np.random.default_rng(11), effect / 100
    runs = [stopped_at_a_precision(random, precision / 100, truth + lost / 100, lost / 100) for _ in range(1000)]
    values, reaches = np.array(runs).T
    assert 0.93 <= np.mean(np.abs(values - truth) <= reaches) <= 0.97
    assert abs(values.mean() - truth) <= 0.02 * truth + 4 * values.std() / np.sqrt(len(values))


def test_the_spread_is_corrected_for_noise_and_its_change_is_covered():
    random, gaps = np.random.default_rng(3), np.array([-0.06, -0.02, 0.02, 0.06])
    squares, covered = [], 0
    for _ in range(400):
        luck = random.random((4, 1000, GAMES_A_DEAL))
        fair, before, after = (
            summed((luck < RATE + scale * gaps[:, None, None]).sum(-1)).spread for scale in (0, 1, 0.5)
        )
        squares.append(fair.square)
        change = before.change_to(after)
        covered += change.low <= -np.sqrt(np.mean(gaps**2)) / 2 <= change.high
    noise = RATE * (1 - RATE) / 4000
    assert abs(np.mean(squares)) < 4 * np.std(squares) / 20 < noise / 4
    assert covered / 400 > 0.95 - 4 * np.sqrt(0.95 * 0.05 / 400)


def test_sums_do_not_depend_on_how_their_rows_arrive():
    random = np.random.default_rng(5)
    seats = pl.DataFrame(
        {"deal": np.arange(9000) // 3, "side": random.choice(["a", "b"], 9000), "win_share": random.random(9000)}
    ).with_columns(win_share=pl.when(pl.col("deal") % 50 > 0).then("win_share"))
    by = Grouping(("side",))
    whole, parts = (GroupAccumulator(lambda _: CountedSeats(), [by]) for _ in range(2))
    whole.add(seats)
    for part in seats.reverse().iter_slices(1000):
        parts.add(part)
    assert whole.rates(by).equals(parts.rates(by))
    expected = seats.group_by("side").agg(pl.mean("win_share")).sort("side")["win_share"]
    assert whole.rates(by).means == pytest.approx(expected.to_list())


def test_looks_are_whole_deals_and_the_forecast_comes_first():
    looks, said = [], []

    def look(games):
        looks.append(games)
        return Interim(1 / np.sqrt(games), 7)

    assert play_until(0.005, look, None, said.append) == looks[-1]
    assert all(games % 7 == 0 for games in looks[1:])
    assert 40_000 <= looks[-1] <= 44_100
    assert "takes about 40,000 games" in said[0]


def test_a_narrow_interval_is_not_believed_from_a_few_deals():
    assert play_until(0.1, lambda _: Interim(0, 30), None, print) == MIN_DEALS * 30


def test_a_limit_stops_play_with_a_warning_and_a_vast_precision_is_refused():
    said = []
    assert play_until(1e-5, lambda games: Interim(1 / np.sqrt(games), 1), 1000, said.append) == 1000
    assert said[-1].startswith("Warning: stopped at the limit of 1,000 games")
    with pytest.raises(InputError, match="would take about 10,000,000,000 games"):
        play_until(1e-5, lambda games: Interim(1 / np.sqrt(games), 1), None, print)
