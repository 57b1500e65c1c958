"""`evenkeel run bsg`, and scenarios in the deck commands."""

import csv
import io
import json

import pytest

from evenkeel.simcore import ResultSet
from tests.simcore.bsg.test_scenarios import NEW_CARD, SWAP


def test_run_prints_the_decks_and_the_notes_on_their_files(evenkeel, tmp_path):
    (tmp_path / "=1+1.txt").write_text("My starter\n\nColonial One\n31 Colonial Viper 113\n")
    result = evenkeel("run bsg --deck =1+1.txt --deck rush --pilot =1+1=random --allow-illegal --games 6 --format csv")
    assert {row["deck"]: row["n"] for row in csv.DictReader(io.StringIO(result.stdout))} == {"'=1+1": "6", "rush": "6"}
    assert all(part in result.stderr for part in ("taken for a title", "Deck =1+1 is illegal", "report.html"))


def test_flags_join_a_study_file_and_the_stored_command_plays_the_same_study(evenkeel, tmp_path):
    (tmp_path / "sub").mkdir()
    for file, deck in (("sub/my deck.txt", "fleet"), ("sub/rush", "vipers"), ("theirs.txt", "random:4")):
        (tmp_path / file).write_text(evenkeel(f"deck show {deck}").stdout, encoding="utf-8")
    (tmp_path / "sub" / "idea.toml").write_text(NEW_CARD + SWAP)
    (tmp_path / "sub" / "study.toml").write_text(
        'game = "bsg"\ndecks = ["赤=my deck.txt", "rush"]\nscenarios = "idea.toml"\npilots.rush = "random"\n'
        'set."decks.赤.NEW-1" = 5\nallow_illegal = true',
        encoding="utf-8",
    )
    evenkeel("run sub/study.toml --against theirs.txt:2 --against random:1..2 --games 4 --out a --no-report")
    first = ResultSet("a")
    assert first.study.lineup.field == [("theirs", 2), ("random:1", 1), ("random:2", 1)]
    evenkeel(first.command.removeprefix("evenkeel") + " --out b --no-report")
    again = ResultSet("b")
    assert again.manifest.study.digest() == first.study.digest()
    assert again.seats().collect().equals(first.seats().collect())


def test_the_deck_commands_show_a_scenario(evenkeel, tmp_path):
    (tmp_path / "idea.toml").write_text(NEW_CARD + SWAP + "[decks.mine]\nStims = 1")
    (card,) = json.loads(
        evenkeel("cards landslide --scenario idea.toml --set cards.NEW-1.mystic=5 --format json").stdout
    )
    assert (card["id"], card["mystic"]) == ("NEW-1", 5)
    (tmp_path / "mine.txt").write_text(evenkeel("deck show rush --scenario idea.toml").stdout, encoding="utf-8")
    cards = json.loads(evenkeel("deck check mine.txt --scenario idea.toml --format json").stdout)["cards"]
    assert (cards["NEW-1"], cards["BSG1-046"]) == (4, 1)
    assert "no card 'Dr. Landslide'" in evenkeel("deck check mine.txt", code=2).stderr
    assert len(json.loads(evenkeel("deck list random:1..3 --scenario published --format json").stdout)) == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run barrage --deck rush --allow-illegal", "Leave out --deck and --allow-illegal"),
        ("run bsg --deck missing.txt", "no built-in deck or deck file 'missing.txt'"),
        ("run bsg --deck ''", "no built-in deck or deck file ''"),
        ("run bsg --pilot random", "write DECK=BOT"),
        ("run bsg --pilot rush=random --pilot rush=heuristic", "two pilots"),
        ("run bsg --setup draft", "Choose from: standard"),
        ("run bsg --set 'cards.Stims.effect=play: gain(you'", "--set: cards.BSG1-046.effect, column 15"),
        ("cards --set 'cards.Stims.effect=play: gain(you'", "column 15"),
        ("deck show builtin", "is 9 decks"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(evenkeel, tmp_path, line, message):
    result = evenkeel(line, code=2)
    assert result.stdout == ""
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
