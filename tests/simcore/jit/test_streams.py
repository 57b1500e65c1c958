from collections import Counter

import numpy as np
from scipy import stats

from evenkeel.simcore.jit.streams import Stream, below, derive, nth_of

FOUR_SIGMA = 6e-5


def shuffled(key, items):
    return tuple(nth_of(key, sum(1 << item for item in items), depth) for depth in range(len(items)))


def test_draws_are_uniform_and_independent_of_the_last():
    stream = Stream(key=derive(0, 1))
    pairs = Counter((below(stream, 6), below(stream, 6)) for _ in range(7200))
    assert len(pairs) == 36
    assert stats.chisquare(list(pairs.values())).pvalue > FOUR_SIGMA


def test_neighbouring_keys_give_unrelated_streams():
    firsts = [below(Stream(key=derive(5, number)), 1000) for number in range(4001)]
    assert abs(np.corrcoef(firsts[:-1], firsts[1:])[0, 1]) < 4 / 4000**0.5


def test_every_order_of_a_pile_is_equally_likely():
    orders = Counter(shuffled(derive(7, number), [0, 1, 2, 3]) for number in range(2400))
    assert len(orders) == 24
    assert stats.chisquare(list(orders.values())).pvalue > FOUR_SIGMA


def test_removing_an_item_leaves_the_others_in_their_order():
    full = shuffled(derive(3, 3), range(15))
    assert shuffled(derive(3, 3), set(range(15)) - {4}) == tuple(item for item in full if item != 4)
