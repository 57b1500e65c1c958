import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.special import expit

from evenkeel.analysis import win_rates
from evenkeel.analysis.stats import logit
from evenkeel.analysis.tables.adjusted import adjusted_effects
from evenkeel.analysis.tables.win_model import WinModel
from evenkeel.simcore import InputError

from ..synthetic import COMPANIES, OFFICERS, holds, lineups, play, store

PLANTED = 0.5 * holds(officer="jill") + 0.4 * holds(seat=1) + 0.8 * holds(company="usa", officer="anton")


def rate(strength):
    return expit(strength - np.log(3))


def errors_from(truth, row):
    return abs(row["effect"] - truth) / ((row["high"] - row["low"]) / 2 / 1.96)


@pytest.fixture(scope="module")
def seats():
    rng = np.random.default_rng(1)
    return play(rng, lineups(rng, 5000), PLANTED)


def test_planted_effects_are_recovered_and_come_apart(seats, tmp_path):
    cells = 0.5 * np.outer(COMPANIES != "", OFFICERS == "jill") + 0.8 * np.outer(
        COMPANIES == "usa", OFFICERS == "anton"
    )
    cells -= cells.mean()
    companies, officers = cells.mean(axis=1), cells.mean(axis=0)
    truth = dict(zip([*COMPANIES, *OFFICERS], rate(np.append(companies * 4 / 3, officers * 7 / 6)) - 0.25, strict=True))
    truth |= dict(zip("1234", rate(np.array([3, -1, -1, -1]) * 0.4 / 3) - 0.25, strict=True))
    for (one, other), cell in np.ndenumerate(cells):
        truth[f"{COMPANIES[one]}+{OFFICERS[other]}"] = rate(cell) - rate(companies[one] + officers[other])
    effects = adjusted_effects(store(tmp_path, seats))
    assert len(effects) == 4 + 7 + 28 + 4 + 4
    assert max(errors_from(truth.get(row["value"], 0), row) for row in effects.to_dicts()) < 4
    flagged = set(effects.filter(pl.col("verdict").str.starts_with("too"))["value"])
    assert {"jill", "1", "usa+anton"} <= flagged <= {value for value in truth if abs(truth[value]) > 0.02}


@pytest.mark.slow
def test_an_officer_who_only_gets_the_good_seat_has_no_effect_of_their_own(tmp_path):
    rng = np.random.default_rng(2)
    seats = lineups(rng, 6000)
    is_elsewhere = ((pl.col("officer") == "jill") & (pl.col("seat") > 1)).any().over("game")
    seats = seats.filter(~is_elsewhere | (pl.col("deal") % 10 == 0)).with_columns(game=pl.int_range(pl.len()) // 4)
    results = store(tmp_path, play(rng, seats, holds(seat=1)))
    assert win_rates(results, by="officer").filter(officer="jill")["low"].item() > 0.35
    assert errors_from(0, adjusted_effects(results, by="officer").filter(value="jill").row(0, named=True)) < 4


@pytest.mark.slow
def test_strengths_and_their_errors_agree_with_statsmodels(seats, tmp_path):
    """Its scores for each game, summed by deal, give the clustered covariance."""
    from statsmodels.discrete.conditional_models import ConditionalLogit

    seats = seats.head(16 * 150).with_columns(company=pl.lit("usa"), starting_contract=pl.lit("S1"))
    model = WinModel(store(tmp_path, seats), 0)
    design = seats.select(holds(officer=one).alias(one) for one in OFFICERS[1:])
    design = design.hstack(seats.select(holds(seat=seat).alias(str(seat)) for seat in (2, 3, 4))).to_numpy()
    theirs = ConditionalLogit(seats["win_share"].to_numpy(), design, groups=seats["game"].to_numpy())
    found = theirs.fit(method="newton", disp=False)
    each, first_seat = np.eye(len(model.fit.strengths)), model.places["seat"].start
    contrasts = np.vstack([each[1:7] - each[0], each[first_seat + 1 : first_seat + 4] - each[first_seat]])
    assert contrasts @ model.fit.strengths == pytest.approx(found.params, abs=5e-4)
    assert contrasts @ model.fit.nominal @ contrasts.T == pytest.approx(found.cov_params(), abs=5e-5)
    scores = np.array([theirs.score_grp(game, found.params) for game in range(600)]).reshape(150, 4, -1).sum(axis=1)
    sandwich = found.cov_params() @ scores.T @ scores @ found.cov_params() * 150 / 149
    assert contrasts @ model.fit.clustered @ contrasts.T == pytest.approx(sandwich, abs=5e-5)


@pytest.mark.slow
def test_streaming_the_games_gives_the_exact_fit_within_a_tenth_of_an_error(seats, tmp_path, monkeypatch):
    exact = adjusted_effects(store(tmp_path / "whole", seats))
    pieces = store(tmp_path / "pieces", seats, cuts=[1, 2001, 9999])
    assert_frame_equal(adjusted_effects(pieces), exact)
    monkeypatch.setattr(logit, "HELD_GAMES", 1000)
    streamed = adjusted_effects(pieces).to_dicts()
    assert max(map(errors_from, exact["effect"], streamed)) < 0.1


def test_between_two_players_the_seats_effect_is_its_whole_lead(tmp_path):
    rng = np.random.default_rng(10)
    seats = play(rng, lineups(rng, 2000, players=2), 0.4 * holds(seat=1))
    first = adjusted_effects(store(tmp_path, seats), by="seat").row(0, named=True)
    assert first["effect"] == pytest.approx(seats.filter(seat=1)["win_share"].mean() - 0.5, abs=0.003)


def test_what_always_comes_together_gets_no_figure(seats, tmp_path):
    tied = seats.with_columns(starting_contract=pl.format("S{}", "seat"))
    effects = adjusted_effects(store(tmp_path, tied))
    unknown = effects.filter(pl.col("effect").is_null())
    assert (set(unknown["term"]), set(unknown["verdict"])) == ({"seat", "starting_contract"}, {"undecided"})
    assert len(unknown) == 8


def test_an_officer_who_never_wins_leaves_the_seats_effects_sound(seats, tmp_path):
    results = store(tmp_path, play(np.random.default_rng(3), seats.head(16_000), -50 * holds(officer="jill")))
    effects = adjusted_effects(results)
    jill = effects.filter(value="jill").row(0, named=True)
    assert (jill["verdict"], jill["effect"]) == ("too weak", pytest.approx(-0.25, abs=0.005))
    assert max(errors_from(0, row) for row in effects.filter(term="seat").to_dicts()) < 4


def test_a_few_games_give_no_figures_and_a_wrong_column_is_refused(seats, tmp_path):
    results = store(tmp_path, seats.head(16 * 20))
    assert adjusted_effects(results)["effect"].is_null().all()
    assert set(adjusted_effects(results, by="company,officer")["term"]) == {"company", "officer", "synergy"}
    with pytest.raises(InputError, match="no adjusted effect of `score`"):
        adjusted_effects(results, by="score")
