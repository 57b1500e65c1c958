"""Head to head, closeness, and what decides a game."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

from evenkeel.analysis.tables.closeness import closeness, closeness_of
from evenkeel.analysis.tables.head_to_head import head_to_head
from evenkeel.analysis.tables.variance_shares import result_sources

from ..synthetic import holds, lineups, play, store


@pytest.mark.parametrize(("game", "column"), [("barrage", "officer"), ("barrage", "seat"), ("bsg", "deck")])
def test_head_to_head_is_the_share_of_stored_meetings_finished_ahead(request, game, column):
    results = request.getfixturevalue(f"{game}_results")
    seats = results.seats().select("game", column, "rank").collect()
    pairs = seats.join(seats.rename({column: "against"}), on="game").filter(pl.col(column) != pl.col("against"))
    ahead = 0.5 + (pl.col("rank_right") - pl.col("rank")).sign() / 2
    direct = pairs.group_by(column, "against").agg(n=pl.len(), win_rate=ahead.mean()).sort(column, "against")
    table = head_to_head(results, by=column)
    assert table.select(column, "against", "n").rows() == direct.drop("win_rate").rows()
    assert table["win_rate"].to_list() == pytest.approx(direct["win_rate"].to_list())
    assert table.sort("against", column)["low"].to_list() == pytest.approx((1 - table["high"]).to_list())


def test_margins_changes_of_lead_and_comebacks_of_games_worked_by_hand(tmp_path):
    games = [  # each seat's score after three rounds, and at the end
        [(1, 2, 3, 20), (0, 0, 0, 10), (0, 1, 2, 5)],  # never headed
        [(5, 5, 5, 8), (5, 6, 7, 9), (0, 0, 9, 12)],  # level, then seat 2, then seat 3 from last
        [(3, 3, 3, 7), (1, 3, 1, 7), (0, 0, 0, 0)],  # no leader at halfway, and a shared win
        [(9, 0, 0, 0), (0, 9, 0, 0), (0, 0, 9, 0)],  # unfinished
    ]
    wins = [1, 0, 0, 0, 0, 1, 0.5, 0.5, 0, None, None, None]
    seats = pl.DataFrame(
        [seat for game in games for seat in game], ["score_1", "score_2", "score_3", "score"], orient="row"
    )
    number = pl.int_range(12)
    seats = seats.with_columns(
        game=number // 3,
        deal=number // 3,
        seat=number % 3 + 1,
        objective=0,
        win_share=pl.Series(wins, dtype=pl.Float64),
    )
    results = store(tmp_path, seats, cuts=[1])
    assert {row["measure"]: (row["n"], row["mean"]) for row in closeness(results).to_dicts()} == {
        "margin": (3, 13 / 3),
        "lead_changes": (3, 1 / 3),
        "shared_win": (3, 1 / 3),
        "wire_to_wire": (3, 2 / 3),
        "comeback": (2, 1 / 2),
        "from_last": (3, 1 / 3),
    }
    margin = closeness(results).row(0, named=True)
    assert (margin["low"], margin["high"]) == pytest.approx(stats.ttest_1samp([10, 3, 0], 0).confidence_interval())
    race = closeness_of(results, 0)
    assert race.margins.select("value", "count").rows() == [(0, 1), (3, 1), (10, 1)]
    assert race.leaders.select("value", "count", "share").rows() == [(1, 2, 0.75), (2, 2, 0.5)]


@pytest.mark.parametrize(
    ("lineup", "seat", "suited"),
    [(0.7, 0.3, 1), *(pytest.param(*one, marks=pytest.mark.slow) for one in [(0, 0, 0), (1, 0, 0), (0, 0.6, 0)])],
)
def test_the_shares_of_lineup_and_set_up_are_those_planted(tmp_path, lineup, seat, suited):
    rng = np.random.default_rng(9)
    suits = holds(company="usa") * (holds(objective="a") - holds(objective="b"))
    seats = play(rng, lineups(rng, 3000), lineup * holds(officer="jill") + seat * holds(seat=1) + suited * suits)
    has_jill = (pl.col("officer") == "jill").any().over("game")
    with_usa = ((pl.col("officer") == "jill") & (pl.col("company") == "usa")).any().over("game")
    by_lineup = pl.col("chance").mean().over("company", pl.col("officer") == "jill", has_jill, with_usa)
    of_lineup, of_both = (np.var(seats.select(part).to_numpy()) / (0.25 * 0.75) for part in (by_lineup, "chance"))
    sources = result_sources(store(tmp_path, seats))
    for row, truth in zip(sources.to_dicts(), (of_lineup, of_both - of_lineup, 1 - of_both), strict=True):
        error = max(row["high"] - row["share"], row["share"] - row["low"], 0.001) / 2
        assert abs(row["share"] - truth) < 4 * error < 0.025
