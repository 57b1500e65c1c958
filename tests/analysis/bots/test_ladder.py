import polars as pl
import pytest

from evenkeel.analysis.bots import duels
from evenkeel.analysis.bots.claims import check_claim
from evenkeel.analysis.bots.duels import Duel, named_bots, open_table, shares_of
from evenkeel.analysis.bots.ladder import ladder
from evenkeel.analysis.session.session import open_session
from evenkeel.simcore import InputError, Study


@pytest.fixture
def twin(tmp_path):
    """The default weights under another name."""
    (tmp_path / "twin.toml").write_text('extends = "heuristic"')
    return str(tmp_path / "twin.toml")


@pytest.mark.parametrize(
    "settings",
    [
        {"game": "barrage", "players": 3, "set": {"companies.usa.handicap.vp": 90, "seats.1.handicap.vp": 40}},
        {"game": "bsg", "decks": ["cylon_swarm"], "against": ["fleet"]},
    ],
)
def test_seats_companies_and_decks_cancel_in_every_deal(settings, twin):
    study = Study(**settings, bots=["heuristic:priced" if settings["game"] == "barrage" else "heuristic", twin])
    with open_session(study.game, 1, None, False) as session:
        duel = Duel(session, [open_table(study)], *named_bots(study), 1)
        while duel.games < 60:
            duel.step(60)
    assert duel.deals(whole=False)["games"].sum() == 60
    assert set(shares_of(duel.deals(whole=True))) == {0.5}


def test_a_ladder_ranks_the_bots():
    found = ladder(Study("bsg", bots="heuristic,random"), games=200, workers=1)
    assert found.ratings.select("bot", "n").rows() == [("heuristic", 200), ("random", 200)]
    assert found.ratings["rating"][0] == 0
    assert found.ratings["high"][1] < -400
    assert (found.ratings["games_per_second"] > 0).all()
    bot, opponent, games, rate, low, high, unfinished = found.pairs.row(0)
    assert (bot, opponent, games, unfinished) == ("random", "heuristic", 200, 0)
    assert low <= rate < high < 0.1


def test_a_claim_holds_fails_or_is_left_open(twin):
    claims = check_claim(Study("barrage", bots=["random", "heuristic", twin]), 0.7, games=400, workers=1)
    assert claims["verdict"].to_list() == ["holds", "fails"]
    assert claims["high"][1] <= 0.7 <= claims["low"][0]
    assert claims["n"].max() < 400


@pytest.mark.slow
def test_a_claim_does_not_depend_on_steps_workers_or_the_other_bots(monkeypatch):
    first = check_claim(Study("bsg", bots="heuristic:rush,random,heuristic"), 0.9, workers=1).tail(1)
    monkeypatch.setattr(duels, "FIRST_STEP", 37)
    assert check_claim(Study("bsg", bots="random,heuristic"), 0.9, workers=2).equals(first)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [{"games": 2}, {"cpu_minutes": 1e-9}, {"minutes": 1e-9}])
def test_a_limit_stops_a_claim_and_a_ladder(limit):
    study = Study("barrage", bots="random,heuristic")
    assert check_claim(study, 0.55, **limit).select("verdict", "low", "high").row(0) == ("undecided", 0, 1)
    assert ladder(study, **limit).pairs.select(pl.col("n").is_between(2, 4)).item()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"bots": "random"}, "2 to 16 bots"),
        ({"bots": "random,heuristic,Random"}, "random twice"),
        ({"bots": "random,heuristic", "pilots": {"rush": "random"}}, "Leave out `pilots=`"),
    ],
)
def test_a_ladder_refuses_what_it_cannot_measure(settings, words):
    with pytest.raises(InputError, match=words):
        ladder(Study("bsg", **settings))
