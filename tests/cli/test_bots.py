import csv
import json
from pathlib import Path

import pytest

from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.bots import find_bot


@pytest.fixture
def bots(evenkeel):
    return lambda line, code=0: evenkeel(f"bots {line}", code)


def test_every_listed_bot_is_described_and_can_be_named(bots):
    rows = json.loads(bots("list --format json").stdout)
    assert {("barrage", "heuristic:builder"), ("bsg", "heuristic:rush")} <= {(row["game"], row["bot"]) for row in rows}
    for row in rows:
        assert row["description"]
        assert find_bot(find_game(row["game"]), row["bot"]).name == row["bot"]
    assert "builder" not in bots("list BSG").stdout


def test_a_claim_gives_programs_its_figures(bots):
    (row,) = csv.DictReader(bots("ladder barrage --bots random,heuristic --claim 55% --format csv").stdout.splitlines())
    assert (row["bot"], row["opponent"], row["claim"], row["verdict"]) == ("heuristic", "random", "0.55", "holds")


@pytest.mark.slow
def test_the_default_ladder_has_five_rungs_and_ten_pairs(bots):
    ratings, pairs = (part.splitlines()[2:] for part in bots("ladder bsg --games 2").stdout.split("\n\n"))
    assert {line.split()[0] for line in ratings} == {"random", "heuristic", "lookahead", "expert", "search:200"}
    assert len(pairs) == 10


@pytest.mark.slow
def test_a_study_file_gives_the_bots_and_the_games(bots):
    Path("study.toml").write_text('game = "barrage"\ngames = 20\nbots = ["random", "heuristic"]')
    (row,) = json.loads(bots("ladder study.toml --table pairs --format json").stdout)
    assert (row["n"], row["win_rate"]) == (20, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("list chess", "no game 'chess'"),
        ("ladder bsg --bots heuristic", "2 to 16 bots"),
        ("ladder bsg --claim often", "such as 55%"),
        ("ladder bsg --claim 55", "between 0 and 1"),
        ("ladder bsg --claim 55% --table ratings", "no ratings"),
        ("ladder bsg --cpu-minutes 0", "cpu-minutes must be"),
        ("tune barrage --players 2,9", "players in Barrage"),
        ("tune barrage --out .", "names the weights file"),
    ],
)
def test_bad_input_is_explained(bots, line, words):
    assert words in bots(line, 2).stderr
    assert not list(Path().iterdir())


def test_only_a_run_with_a_report_is_checked_by_expert(evenkeel):
    assert "expert" not in evenkeel("run bsg --games 40 --out r --no-report").stdout
    assert not Path("r/expert").exists()
    assert "expert_low" in evenkeel("run bsg --games 40 --out r").stdout
    assert "With expert" in Path("r/report.html").read_text(encoding="utf-8")
