import polars as pl
import pytest
from polars.testing import assert_frame_equal

from evenkeel.analysis import ranked_findings, win_rates
from evenkeel.simcore import InputError, Study, run


@pytest.mark.parametrize("by", [["officer"], ["company", "objective"], ["seat"], ["score"], ["went_first", "bases"]])
def test_rates_are_the_mean_win_shares_of_the_stored_rows(barrage_results, by):
    seats = barrage_results.seats().join(barrage_results.games(), on="game")
    direct = seats.group_by(by).agg(n=pl.len(), win_rate=pl.mean("win_share")).sort(by).collect()
    rates = win_rates(barrage_results, by=",".join(by))
    assert rates.columns == ["scenario", *by, "n", "win_rate", "low", "high", "fair", "verdict", "unfinished", "ties"]
    assert_frame_equal(rates.select(direct.columns), direct, check_dtypes=False)
    assert (rates["low"] <= rates["win_rate"]).all()
    assert (rates["win_rate"] <= rates["high"]).all()


def test_the_interval_is_that_of_the_deals_and_not_of_the_seats(barrage_results):
    deals = barrage_results.seats().filter(company="italy").group_by("deal").agg(pl.mean("win_share")).collect()
    row = win_rates(barrage_results, by="company").filter(company="italy").row(0, named=True)
    assert row["high"] - row["low"] == pytest.approx(
        2 * 1.964 * deals["win_share"].std() / len(deals) ** 0.5, rel=0.005
    )


def test_a_deal_split_between_shards_counts_once(tmp_path):
    for games in (1, 6, 7, 101, 200):
        run(Study("barrage", games=games, bots="random"), out=tmp_path / "pieces")
    whole = run(Study("barrage", games=200, bots="random"), out=tmp_path / "whole")
    assert_frame_equal(win_rates(tmp_path / "pieces", by="company"), win_rates(whole, by="company"))


def test_scenarios_are_never_pooled_and_a_planted_imbalance_is_flagged(tmp_path):
    (tmp_path / "gift.toml").write_text("companies.france.handicap.vp = 200")
    study = Study("barrage", games=408, players=2, bots="random", scenarios=["baseline", tmp_path / "gift.toml"])
    france = win_rates(run(study, out=tmp_path / "results"), by="company").filter(company="france")
    assert france.select("scenario", "n", "fair", "verdict").rows() == [
        ("baseline", 204, 0.5, "undecided"),
        ("gift", 204, 0.5, "too strong"),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"by": "oficer"}, "Did you mean officer"),
        ({"by": "base_sites,tiles_used"}, "hold lists"),
        ({"band": -1}, "from 0 to 100"),
    ],
)
def test_a_bad_question_is_refused(barrage_results, arguments, message):
    with pytest.raises(InputError, match=message):
        win_rates(barrage_results, **arguments)


def test_against_an_automa_a_rate_is_judged_by_the_players_own_mean(tmp_path):
    results = run(Study("barrage", games=280, players=1), out=tmp_path / "solo")
    bots = win_rates(results, by="bot")
    assert set(bots["fair"]) == {0.5}
    par = bots.filter(bot="heuristic")["win_rate"].item()
    for by in ("officer", "company"):
        rates = win_rates(results, by=by)
        assert rates["n"].sum() == 280
        assert rates["fair"].to_list() == pytest.approx([par] * len(rates))
    assert par > 0.8
    assert not ranked_findings(results).filter(columns="officer", verdict="too strong").height
    assert set(win_rates(results, by="company", where="bot=automa:medium")["fair"]) == {0.5}
