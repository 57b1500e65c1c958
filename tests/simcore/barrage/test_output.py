"""The stored columns, and the log of a game."""

import polars as pl
import pytest

from evenkeel.simcore import Study, replay, run


def holds_everywhere(frame, condition):
    return frame.select(condition.all()).collect().item()


@pytest.mark.parametrize(
    "condition",
    [
        pl.sum_horizontal("^vp_.*$") == pl.col("score"),
        pl.col("score_5") + pl.col("vp_objective") + pl.col("vp_leftovers") + pl.col("vp_water") == pl.col("score"),
        pl.col("win_share").sum().over("game") == 1,
        (pl.col("win_share") > 0) == (pl.col("rank") == 1),
        (pl.col("rank") > 1) | (pl.col("score") == pl.col("score").max().over("game")),
        pl.col("went_first") == (pl.col("seat") == 1),
        pl.col("order_1") == pl.col("seat"),
        pl.col("energy_1").sort_by("order_2").diff().over("game").fill_null(0) >= 0,
        pl.col("pairing") == pl.col("company") + "+" + pl.col("officer"),
        pl.col("base_sites").list.len() == pl.col("bases"),
        pl.col("powerhouse_sites").list.len() == pl.col("powerhouses"),
        pl.col("elevation_sites").list.set_difference("base_sites").list.len() == 0,
        pl.sum_horizontal("bases", "elevations", "conduits", "powerhouses")
        == pl.col("actions_construction") + pl.col("free_structures"),
        pl.col("contracts_fulfilled").list.len() == pl.col("contracts"),
        pl.col("contracts_taken").list.contains(pl.col("starting_contract")),
        pl.col("tiles_bought").list.len() == pl.col("actions_patent"),
        pl.col("productions") >= pl.col("actions_turbine"),
    ],
    ids=lambda condition: condition.meta.root_names()[0] if condition.meta.root_names() else "vp",
)
def test_the_columns_agree_with_each_other(barrage_results, condition):
    assert holds_everywhere(barrage_results.seats(), condition)


def test_scenarios_of_different_lengths_share_their_columns(tmp_path):
    (tmp_path / "short.toml").write_text("game.rounds = 3")
    (tmp_path / "long.toml").write_text("game.rounds = 6\nenergy_track.section_starts = [6, 12, 18, 24, 30, 36]")
    results = run(
        Study("barrage", games=4, scenarios=[tmp_path / "short.toml", tmp_path / "long.toml"]), out=tmp_path / "r"
    )
    seats, games = pl.scan_parquet(results.folder / "seats"), pl.scan_parquet(results.folder / "games")
    is_short = pl.col("scenario") == "short"
    assert holds_everywhere(seats, (pl.col("energy_6").is_null() == is_short) & pl.col("energy_3").is_not_null())
    assert holds_everywhere(games, pl.col("bonus_4").is_null() == is_short)


def test_a_log_ends_with_the_stored_result(barrage_results):
    stored = barrage_results.seats().filter(game=11).sort("rank", "seat").collect()
    lines = [f"  {row['rank']}. {row['company']} ({row['officer']}): {row['score']} VP" for row in stored.to_dicts()]
    assert replay(barrage_results, 11).splitlines()[-4:] == lines
