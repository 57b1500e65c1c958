"""Each shipped style keeps its character, and stays a respectable player."""

import polars as pl
import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.runner.schedulers import open_crew

from ...playing import played_seats

STANDARD_ERRORS = 4
STRUCTURES = pl.sum_horizontal("bases", "elevations", "conduits", "powerhouses")
ENERGY = pl.sum_horizontal(f"energy_{number}" for number in range(1, 6))


def played(game, bots, games):
    with open_crew(workers=1) as executor:
        return played_seats(executor, Study(game, bots=bots, seed=77), range(games))


def mean_and_error(seats, bot, measure):
    values = seats.filter(bot=bot).select(measure.cast(pl.Float64)).to_series().drop_nulls()
    return values.mean(), values.std() / len(values) ** 0.5


def assert_more(seats, bot, other, measure):
    (mine, my_error), (theirs, their_error) = (mean_and_error(seats, one, measure) for one in (bot, other))
    assert mine - theirs > STANDARD_ERRORS * (my_error**2 + their_error**2) ** 0.5, (bot, other, mine, theirs)


def assert_wins(seats, bot, least):
    rate, error = mean_and_error(seats, bot, pl.col("win_share"))
    assert rate - STANDARD_ERRORS * error > least
    assert seats["win_share"].null_count() == 0


@pytest.fixture(scope="module")
def barrage():
    return played("barrage", "heuristic:priced,heuristic:builder,heuristic:producer,heuristic:contractor", 1344)


@pytest.mark.parametrize(
    ("style", "measures"),
    [
        ("heuristic:builder", [STRUCTURES, pl.col("vp_income")]),
        ("heuristic:producer", [ENERGY, pl.col("vp_energy_track")]),
        ("heuristic:contractor", [pl.col("contracts"), pl.col("vp_contracts")]),
    ],
)
def test_a_barrage_style_leads_the_table_in_its_own_way(barrage, style, measures):
    for other in set(barrage["bot"]) - {style}:
        for measure in measures:
            assert_more(barrage, style, other, measure)
    assert_wins(barrage, style, 0.14)


@pytest.mark.parametrize(
    ("style", "measures"),
    [
        ("heuristic:rush", [pl.col("challenges") / pl.col("turns"), -pl.col("defences")]),
        ("heuristic:control", [pl.col("defences"), pl.col("win_share") * (pl.col("ending") == "influence")]),
        ("heuristic:missions", [pl.col("missions_resolved")]),
    ],
)
def test_a_bsg_style_differs_from_the_default_in_its_own_way(style, measures):
    seats = played("bsg", [style, "heuristic"], 1440)
    for measure in measures:
        assert_more(seats, style, "heuristic", measure)
    assert_wins(seats, style, 0.36)
