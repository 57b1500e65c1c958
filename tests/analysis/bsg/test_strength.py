"""Ratings and the equilibrium mix."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog, minimize

from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.bsg.equilibrium import equilibrium, maximum_entropy_mix
from evenkeel.analysis.stats.ratings import ELO
from evenkeel.simcore.errors import InputError

from .planted import by, is_near, planted, round_robin

DECKS = ["rock=rush", "paper=control", "scissors=fleet", "dud=vipers", "stone=rush"]
RATES = np.array(
    [
        [0.5, 0.3, 0.7, 0.9, 0.5],
        [0.7, 0.5, 0.3, 0.6, 0.7],
        [0.3, 0.7, 0.5, 0.6, 0.3],
        [0.1, 0.4, 0.4, 0.5, 0.1],
        [0.5, 0.3, 0.7, 0.9, 0.5],
    ]
)
"""Rock, paper and scissors; a deck that loses to all; and a copy of rock."""


@pytest.mark.parametrize(
    ("payoff", "mix"),
    [
        (RATES[:3, :3] - 0.5, [1 / 3] * 3),
        (RATES[:4, :4] - 0.5, [1 / 3] * 3 + [0]),
        (RATES - 0.5, [1 / 6, 1 / 3, 1 / 3, 0, 1 / 6]),
        (np.zeros((4, 4)), [1 / 4] * 4),
        ([[0, 0.001], [-0.001, 0]], [1, 0]),
        ([[0, -0.1, 0.2], [0.1, 0, -0.3], [-0.2, 0.3, 0]], [3 / 6, 2 / 6, 1 / 6]),
        ([[0, 0, 0.1], [0, 0, -0.3], [-0.1, 0.3, 0]], [3 / 4, 1 / 4, 0]),
    ],
)
def test_known_games(payoff, mix):
    assert maximum_entropy_mix(np.array(payoff)) == pytest.approx(mix, abs=1e-6)


@pytest.mark.parametrize("size", [2, 5, 30, 62])
def test_the_mix_is_the_one_that_a_linear_programme_finds(size):
    rng = np.random.default_rng(size)
    for _ in range(5):
        upper = np.triu(rng.uniform(-0.4, 0.4, (size, size)), 1)
        solved = linprog(np.zeros(size), upper - upper.T, np.zeros(size), np.ones((1, size)), [1])
        assert maximum_entropy_mix(upper - upper.T) == pytest.approx(solved.x, abs=1e-6)


def test_with_tied_matchups_no_equilibrium_is_more_even():
    rng = np.random.default_rng(5)

    def negative_entropy(mix):
        return mix.clip(1e-12) @ np.log(mix.clip(1e-12))

    for _ in range(12):
        upper = np.triu(rng.choice([-0.1, 0, 0, 0.1], (6, 6)), 1)
        payoff = upper - upper.T
        limits = [
            {"type": "ineq", "fun": lambda mix, a=payoff: -a @ mix},
            {"type": "eq", "fun": lambda mix: mix.sum() - 1},
        ]
        best = minimize(negative_entropy, np.full(6, 1 / 6), bounds=[(0, 1)] * 6, constraints=limits, tol=1e-10)
        mix = maximum_entropy_mix(payoff)
        assert mix.sum() == pytest.approx(1)
        assert (payoff @ mix).max() < 1e-8
        assert not best.success or negative_entropy(mix) <= best.fun + 1e-4


def test_a_circle_a_dominated_deck_and_a_copy_are_recovered(tmp_path):
    tables = BsgTables(planted(tmp_path, DECKS, *round_robin(np.random.default_rng(1), RATES, 10_000)))
    mix = by(tables.equilibrium(), "deck")
    for deck, share in {"rock": 1 / 6, "stone": 1 / 6, "paper": 1 / 3, "scissors": 1 / 3}.items():
        assert is_near(mix[deck], "share", share)
        assert mix[deck]["high"] - mix[deck]["low"] < 0.15
        assert (mix[deck]["in_mix"], mix[deck]["against_mix"]) == (1, 0.5)
    assert mix["rock"]["share"] == mix["stone"]["share"]
    assert (mix["dud"]["high"], mix["dud"]["in_mix"]) == (0, 0)
    assert is_near(mix["dud"], "against_mix", 0.3)
    circles = set(tables.cycles().drop("closest").iter_rows())
    assert circles == {("paper", "rock", "scissors"), ("paper", "stone", "scissors")}
    names = [deck.partition("=")[0] for deck in DECKS]
    for row in tables.matchups().to_dicts():
        assert is_near(row, "win_rate", RATES[names.index(row["deck"]), names.index(row["opponent"])])


def test_level_decks_leave_the_mix_open_and_too_few_games_give_none():
    wins = np.array([[0, 251.0], [249, 0]])
    for row in equilibrium(["a", "b"], wins, np.arange(2)).to_dicts():
        assert (row["low"], row["high"]) == (0, 1)
        assert row["in_mix"] == pytest.approx(0.5, abs=0.15)
    assert equilibrium(["a", "b"], np.array([[0, 9.0], [0, 0]]), np.arange(2)).is_empty()


def test_ratings_agree_with_a_logit_in_statsmodels(tmp_path):
    seated, winner = round_robin(np.random.default_rng(2), RATES, 6000)
    found = by(BsgTables(planted(tmp_path, DECKS, seated, winner)).ratings(), "deck")
    centred = np.vstack([np.eye(4), -np.ones(4)])
    fit = sm.Logit(1 - winner, centred[seated[:, 0]] - centred[seated[:, 1]]).fit(disp=False)
    tests = fit.t_test(centred)
    for row, rating, error in zip(
        (found[deck.partition("=")[0]] for deck in DECKS), tests.effect, tests.sd, strict=True
    ):
        assert row["rating"] == pytest.approx(ELO * rating, abs=0.1)
        assert (row["high"] - row["low"]) / 4 == pytest.approx(ELO * error, rel=0.35)


def test_ratings_recover_strengths_at_a_table_of_four(tmp_path):
    rng, strengths = np.random.default_rng(3), np.array([0.8, 0.3, 0, -0.4, -0.7])
    seated = rng.integers(5, size=(6000, 4))
    tables = BsgTables(planted(tmp_path, DECKS, seated, (strengths[seated] + rng.gumbel(size=seated.shape)).argmax(1)))
    assert tables.ratings()["deck"].to_list() == ["rock", "paper", "scissors", "dud", "stone"]
    assert all(
        is_near(row, "rating", ELO * true) for row, true in zip(tables.ratings().to_dicts(), strengths, strict=True)
    )
    with pytest.raises(InputError, match="needs a round robin of two-player games"):
        tables.equilibrium()


def test_an_unbeaten_deck_has_a_finite_rating_and_a_wide_interval(tmp_path):
    games = round_robin(np.random.default_rng(4), [[0.5, 1], [0, 0.5]], 100)
    best = BsgTables(planted(tmp_path, DECKS, *games)).ratings().row(0, named=True)
    assert best["deck"] == "rock"
    assert 300 < best["rating"] < 1000
    assert best["high"] - best["low"] > 400
