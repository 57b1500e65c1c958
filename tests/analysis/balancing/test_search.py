import numpy as np
import pytest

from evenkeel.analysis.balancing.parameters import Parameter

from .synthetic import Synthetic, tunables

POINT = 0.06
"""What one step of a handicap adds to a strength: about a point of win rate among four."""


def test_one_planted_fault_is_undone_by_one_change_within_the_budget():
    game = Synthetic(lambda x: POINT * (x + np.array([0, 8, 0, 0])))
    found = game.search(tunables(4))
    assert found.best.point in {(0, -8, 0, 0), (0, -7, 0, 0)}
    assert 0 <= game.left < 100
    assert game.shown[-1] == found.best
    assert found.trade_off[0].size == 0
    assert found.trade_off[0].spread == pytest.approx(game.rates((0, 0, 0, 0)).std(), abs=0.01)


def test_many_faults_are_evened_out_and_parameters_that_do_nothing_stay():
    game = Synthetic(lambda x: POINT * (x[:7] + np.array([6, -6, 4, 1, -8, 2, -1])))
    found = game.search(tunables(10))
    assert game.worst(found.best.point) < 0.012
    assert found.best.point[7:] == (0, 0, 0)


def test_ranges_that_are_far_too_wide_still_give_the_answer():
    game = Synthetic(lambda x: POINT * (x + np.array([0, 15, -4, 0])))
    assert game.worst(game.search(tunables(4, range(-100, 101))).best.point) < 0.02


def test_a_response_that_gets_worse_before_it_gets_better_is_followed():
    strength = dict(enumerate([0.5, 0.6, 0.8, 0.9, 0.6, 0.3, 0.0, 0.4, 0.7]))
    game = Synthetic(lambda x: np.array([strength[x[0]], 0, 0]))
    assert game.search([Parameter.of("hump", 0, range(9)), *tunables(1)]).best.point == (6, 0)


def test_two_parameters_that_help_only_together_are_found():
    game = Synthetic(lambda x: np.array([0.6 - 0.15 * x[0] * x[1], 0, 0]))
    assert game.search(tunables(2, range(3))).best.point == (2, 2)


def test_of_two_cures_the_one_that_keeps_the_measure_is_chosen():
    def game():
        return Synthetic(lambda x: POINT * np.array([8 + 2 * x[0] + x[1], 0, 0]), lambda x: 50.0 + x[0])

    assert game().search(tunables(2), tolerance=20).best.point == (-4, 0)
    kept = game()
    point = kept.search(tunables(2), tolerance=0.5).best.point
    assert point[0] == 0
    assert kept.worst(point) < 0.02


def test_a_kept_measure_that_bars_every_cure_is_named():
    found = Synthetic(lambda x: POINT * np.array([8 + 2 * x[0], 0, 0]), lambda x: 50.0 + x[0]).search(tunables(1), 0.5)
    assert found.best.point == (0,)
    assert found.barred.point == (-4,)
    assert found.barred.mean_shifts[0] == pytest.approx(-8, abs=1)


@pytest.mark.parametrize("seed", range(3))
def test_when_nothing_helps_the_search_ends_early_at_the_start(seed):
    game = Synthetic(lambda x: np.array([0.5 + 0.004 * x[0] ** 2, 1e-4 * x[1], 0]), seed=seed)
    found = game.search(tunables(2))
    assert (found.best.point, found.is_idle) == ((0, 0), False)
    assert game.left > 40_000


def test_parameters_that_change_no_game_are_noticed():
    assert Synthetic(lambda x: np.array([0.5, 0, 0])).search(tunables(2)).is_idle


def test_values_that_cannot_be_played_together_are_neither_played_nor_chosen():
    game = Synthetic(lambda x: POINT * np.array([12 + x.sum(), 0, 0]), playable=lambda point: sum(point) >= -9)
    found = game.search(tunables(2))
    assert min(map(sum, [*game.played, *(one.point for one in found.trade_off)])) >= -9
    assert sum(found.best.point) in (-9, -8)
