import polars as pl
import pytest

from evenkeel.analysis import check_with_expert, ranked_findings, win_rates
from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.tables.expert_check import beside_expert
from evenkeel.reports import write_report
from evenkeel.simcore import Study, replay, run


def table(rate, reach, verdict):
    return pl.DataFrame(
        {"seat": 1, "win_rate": rate, "low": rate - reach, "high": rate + reach, "fair": 0.25, "verdict": verdict}
    )


@pytest.mark.parametrize(
    ("own", "experts", "verdict"),
    [
        ((0.30, 0.005, "too strong"), (0.26, 0.01, "undecided"), "depends on skill"),
        ((0.30, 0.005, "too strong"), (0.18, 0.01, "too weak"), "depends on skill"),
        ((0.30, 0.005, "too strong"), (0.28, 0.01, "undecided"), "too strong"),
        ((0.30, 0.005, "too strong"), (0.25, 0.08, "undecided"), "too strong"),
        ((0.20, 0.005, "too weak"), (0.245, 0.01, "balanced"), "depends on skill"),
        ((0.20, 0.005, "too weak"), (0.10, 0.01, "too weak"), "too weak"),
        ((0.25, 0.005, "balanced"), (0.31, 0.01, "too strong"), "depends on skill"),
        ((0.25, 0.005, "balanced"), (0.27, 0.03, "undecided"), "balanced"),
    ],
)
def test_a_verdict_stands_unless_the_other_bot_surely_differs(own, experts, verdict):
    (row,) = beside_expert(table(*own), table(*experts), ["seat"], 0.02).to_dicts()
    assert (row["verdict"], row["win_rate"], row["expert"]) == (verdict, own[0], experts[0])


def test_a_few_lost_games_of_expert_contradict_nothing():
    experts = table(0.0, 0.0, "undecided").with_columns(high=0.86)
    assert beside_expert(table(0.464, 0.12, "too strong"), experts, ["seat"], 0.02)["verdict"].item() == "too strong"


def test_a_deck_that_the_bot_misplays_is_not_called_too_weak(tmp_path):
    results = run(Study("bsg", games=1200, decks=["rush", "vipers"], bots="heuristic+forbid=ships"), out=tmp_path / "r")
    before = dict(win_rates(results)["deck", "verdict"].iter_rows())
    checked = check_with_expert(results)
    assert before["vipers"] == "too weak"
    for rates in (win_rates(checked), BsgTables(checked).decks(), BsgTables(checked).matchups()):
        assert set(rates["verdict"]) == {"depends on skill"}
    (row,) = win_rates(checked, where="deck=vipers").to_dicts()
    finding = next(one for one in ranked_findings(checked)["finding"] if one.startswith("Deck vipers depends"))
    assert (f"{row['win_rate']:.1%}" in finding, f"{row['expert']:.1%}" in finding) == (True, True)
    assert "is too weak" not in write_report(checked, path=tmp_path / "r.md").read_text()
    assert "Bots by seat: expert, expert" in replay(checked.check, 299)
    assert checked.check.command == "evenkeel run bsg --seed 1 --deck rush --deck vipers --bots expert --games 300"


def test_against_the_automa_expert_takes_the_players_seat(tmp_path):
    rates = win_rates(check_with_expert(run(Study("barrage", games=400, players=1), out=tmp_path / "r")))
    assert rates["expert"].sum() == pytest.approx(1)
    assert rates.filter(bot="heuristic")["expert"].item() > 0.5


@pytest.mark.parametrize("bots", ["random", "expert", "heuristic,random", "search:2"])
def test_a_study_of_other_bots_is_left_alone(tmp_path, bots):
    assert check_with_expert(run(Study("bsg", games=4, bots=bots), out=tmp_path / "r")).check is None
