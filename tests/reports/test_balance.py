import pytest

from evenkeel.analysis.stats.intervals import Estimate
from evenkeel.reports.balance.sentences import _check_verdict


@pytest.mark.parametrize(
    ("before", "after", "reach", "words"),
    [
        (1.0, 0.0, 0.2, "removes most"),
        (1.1, 0.45, 0.55, "too few to tell"),
        (1.0, 0.5, 0.2, "some of it is left"),
        (0.2, -0.8, 0.3, "goes too far"),
        (0.2, -0.2, 0.5, "does not support"),
        (0.4, 0.1, 0.8, "too small to tell"),
        (-1.0, -2.0, 0.2, "other way round"),
    ],
)
def test_the_check_claims_no_more_than_its_intervals_show(before, after, reach, words):
    assert words in _check_verdict(
        "lookahead", *(Estimate(share, share - reach, share + reach) for share in (before, after))
    )
