import numpy as np

from evenkeel.analysis.balancing.pairings import even_offsets

PAIRINGS, REACH = 12, np.tile([-20, 20], (12, 1))


def games(edges, count=30_000):
    random = np.random.default_rng(4)
    pairings = random.random((count, PAIRINGS)).argsort(axis=1)[:, :4]
    return random.normal(100, 15, pairings.shape).round() + edges[pairings], pairings


def test_planted_edges_are_taken_back_to_within_a_point():
    edges = np.array([8, -5, 3, *[0] * 9])
    assert np.ptp(even_offsets(*games(edges), REACH, 0.25) + edges) <= 1


def test_an_even_game_gets_next_to_no_handicap():
    assert np.abs(even_offsets(*games(np.zeros(PAIRINGS)), REACH, 0.25)).sum() <= 1


def test_a_handicap_stays_within_its_reach():
    assert even_offsets(*games(np.array([30, *[0] * 11])), REACH // 10, 0.25)[0] == -2
