"""The examples' shipped networks against known answers, and the way from `evenkeel new` to a report."""

import re
import shutil
from pathlib import Path

import pytest

from evenkeel.simcore import ResultSet, replay
from evenkeel.simcore.kit import check_game
from tests.simcore.kit.conftest import EXAMPLES, evenkeel, rows
from tests.simcore.kit.exact_pig import optimal
from tests.simcore.kit.opponents import against_money, against_optimal

pytestmark = pytest.mark.slow
EXPERT = "bots/expert.npz"


@pytest.mark.parametrize("name", ["ur", "bazaar", "levee"])
def test_an_example_conforms_and_has_no_strategy_of_its_own(site, name):
    site.example(name)
    check_game(name)
    assert not re.search("heuristic|inputs", (EXAMPLES / name / f"evenkeel_{name}/__init__.py").read_text("utf-8"))


def test_pigs_bot_is_nearly_as_good_as_the_optimal_player(site):
    assert optimal()[0][0, 0, 0] == pytest.approx(0.5306, abs=0.00005)
    assert 0.485 < against_optimal(site.example("pig") / EXPERT, 100_000) < 0.504


def test_pig_is_learned_with_another_goal_and_die(site):
    site.example("pig")
    evenkeel("bots train pig --from-scratch --players 2 --set goal=40 --set die.sides=8 --games 120000 --out short.npz")
    assert 0.485 < against_optimal("short.npz", 100_000, 40, 8) < 0.504


def test_urs_bot_agrees_with_the_solved_game_and_beats_search(site):
    site.example("ur")
    [first] = [row for row in rows("run ur --games 100000 --no-report") if row["seat"] == 1]
    assert first["win_rate"] == pytest.approx(0.515, abs=0.007)
    best, _ = rows("run ur --bots expert,search:200+weights=heuristic --games 400 --by bot --no-report")
    assert best["bot"] == "expert"
    assert best["low"] > 0.5


def test_bazaars_planted_card_is_found_and_mended(site):
    assert against_money(site.example("bazaar") / EXPERT, 1000) > 0.7
    evenkeel("run bazaar --games 3000 --out first --report first.md")
    page = Path("first.md").read_text("utf-8")
    assert re.search(r"^1\. Caravan is too strong", page, re.M)
    assert all(f"### {title}" in page for title in ("What the cards are worth", "Cards by move: buy", "Length"))
    assert "The largest source is" in page
    assert re.search(r"Fleet .* seldom chosen", page)
    assert "Seat 1 buys " in replay("first", 0)
    fix = "--fix without=caravan --by without --band 10"
    [change] = rows(f"balance bazaar {fix} --tune cards.caravan.cost=3..9 --games 20000 --no-report")
    assert "Train it there: evenkeel bots train bazaar --players 2 --scenario" in evenkeel(
        f"balance bazaar {fix} --tune cards.caravan.cost=3..9 --games 20000 --no-report"
    )
    [value] = [
        row
        for row in rows(f"value bazaar --set cards.caravan.cost={change['proposed']} --games 600")
        if row["id"] == "caravan"
    ]
    assert abs(value["value"]) < 0.1


def test_levees_rain_is_set_for_each_number_of_players(site):
    site.example("levee")
    evenkeel("balance levee --players 1,4 --tune rain=140..220 --games 60000 --out rain --no-report")
    for players in (1, 4):
        [row] = rows(
            f"run levee --players {players} --scenario rain/{players}-players/proposal.toml --seed 9 --no-report"
        )
        assert row["win_rate"] == pytest.approx(0.5, abs=0.03)


def test_the_commands_that_learn_serve_a_kit_game(site):
    site.example("pig")
    [first] = [row for row in rows("run pig --games 2000 --out checked") if row["seat"] == 1]
    assert first["expert_low"] < first["expert"] < first["expert_high"]
    assert "adapted_difference" in rows("whatif pig --set goal=30 --games 300 --adapt 0.02 --no-report")[0]
    printed = evenkeel("exploit pig --bots hold:5 --games 3000")
    assert "roll moves" in printed
    site.example("bazaar")
    assert [row["bot"] for row in rows("exploit bazaar --games 1000")] == ["untrained expert", "exploiter.npz"]


def test_a_new_game_passes_its_checks_and_is_learned_and_reported(site):
    assert "pip install --editable" in evenkeel("new river-run")
    assert "is not an empty folder" in evenkeel("new river-run", 2)
    assert "already" in evenkeel("new barrage", 2)
    package = shutil.copytree("river-run/evenkeel_river_run", site.folder / "evenkeel_river_run")
    site.register(
        "mine", re.search(r"(?m)^river-run = .*", Path("river-run/pyproject.toml").read_text())[0].replace('"', "")
    )
    assert "Every check passed" in evenkeel("check river-run")
    [test] = rows(f"bots train river-run --games 20000 --out {package / 'data' / EXPERT}")
    assert test["verdict"] == "stronger"
    evenkeel("run river-run --games 1000 --out first")
    assert ResultSet("first").study.bots == ["expert", "expert"]
    assert "What the cards are worth" in Path("first/report.html").read_text("utf-8")
    with (package / "data" / "cards.csv").open("a") as sheet:
        sheet.write("Castle,2,6,3,9\n")
    site.forget()
    assert "another draft" in evenkeel("run river-run", 2)
    evenkeel(f"bots train river-run --games 20000 --out {package / 'data' / EXPERT}")
    assert "castle" in evenkeel("value river-run --games 50 --no-report")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("state.supply[card] -= 1", "state.supply[card + 19] -= 1", "an index is past the end of its array"),
        ("remove(player.table, card)", "remove(player.hand, card)", "that card is not in the pile"),
        (
            "state.buys -= 1",
            "state.buys -= 1 / 2",
            "0.5 does not fit a field of type int32. Divide with // to get a whole number",
        ),
        ("state.buys -= 1", "state.buys -= 1 // state.scraps", "integer division or modulo by zero"),
    ],
)
def test_a_fault_in_play_is_shown_at_its_line(site, old, new, message):
    line = (site.example("bazaar", old, new).parent / "__init__.py").read_text("utf-8").partition(new)[0].count(
        "\n"
    ) + 1
    for command in ("run bazaar --bots random", "check bazaar"):
        assert f"__init__.py, line {line}, in apply: {message}.\n    {new}" in evenkeel(command, 1)
