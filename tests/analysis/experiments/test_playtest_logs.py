"""Playtest logs as people and their apps keep them."""

import pytest

from evenkeel.analysis.experiments.playtest_logs import read_log
from evenkeel.simcore import InputError
from tests.simcore.bsg.decks.reading import workbook

KNOWN = {"officer": {"anton": "Anton Krylov", "jill": "Jill McDowell", "viktor": "Viktor Fiesler"}}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "log.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(tmp_path / "log.csv", KNOWN, ["officer"], 4, "Barrage")

    return read


def log(headings, *cells):
    """Games of Anton against Jill, with these cells before each officer."""
    return f"{headings},officer\n" + "".join(f"{row},{('anton', 'jill')[at % 2]}\n" for at, row in enumerate(cells))


def winners(seats):
    return seats.filter(win_share=1)["officer"].to_list()


@pytest.mark.parametrize(
    ("heading", "won", "lost"),
    [
        ("win", "1", "0"),
        ("Won", "yes", "no"),
        ("Winner", "x", ""),
        ("Winner?", "TRUE", "FALSE"),
        ("Win", "1.0", "0.0"),
        ("isWinner", "✓", "-"),
        ("W/L", "W", "L"),
        ("Result", "Win", "Loss"),
        ("Winner", "Jill", "Jill"),
        ("Winner", "", "McDowell"),
    ],
)
@pytest.mark.parametrize("scores", [("0", "0"), ("", ""), ("70", "70"), ("70", "90")])
def test_the_winner_flag_decides(read, capsys, heading, won, lost, scores):
    assert winners(read(log(f"game,score,{heading}", f"1,{scores[0]},{lost}", f"1,{scores[1]},{won}"))) == ["jill"]
    assert not capsys.readouterr().err


def test_the_winner_may_be_a_players_name(read):
    assert winners(read(log("game,player,winner", "1,Ann,Bo", "1,Bo,"))) == ["jill"]


@pytest.mark.parametrize(("column", "better", "worse"), [("score", 90, 70), ("rank", 1, 2)])
def test_a_flag_that_disagrees_is_followed_and_named(read, capsys, column, better, worse):
    assert winners(read(log(f"game,{column},win", f"7,{better},0", f"7,{worse},1"))) == ["jill"]
    assert "decides 1 game in which the ranks or scores give another winner (7)" in capsys.readouterr().err


def test_flags_share_a_win_and_an_unused_flag_leaves_it_to_the_scores(read):
    assert read(log("game,result", "1,draw", "1,draw"))["win_share"].to_list() == [0.5, 0.5]
    assert winners(read(log("game,score,win", "1,70,0", "1,90,0"))) == ["jill"]


def test_a_row_of_totals_is_no_player(read):
    assert winners(read(log("game,score", "1,70", "1,90") + "Total,160,\n")) == ["jill"]


def test_zeros_are_not_scores_ranks_or_seats(read):
    seats = read(log("game,seat,score,rank,win", "1,0,0,0,1", "1,0,0,0,0"))
    assert seats.columns == ["game", "players", "win_share", "officer"]


@pytest.mark.parametrize(
    ("heading", "finished", "abandoned"),
    [
        ("incomplete", "0", "1"),
        ("Abandoned", "", "x"),
        ("nowinstats", "0", "1"),
        ("Ignored", "FALSE", "TRUE"),
        ("Finished", "yes", "no"),
        ("Status", "done", "Abandoned"),
        ("Notes", "close", "unfinished"),
        ("Status", "done", "DNF"),
        ("Notes", "abandoned the mountain plan", "abandoned after round 2"),
        ("Notes", "not abandoned", "Too late; we didn't finish"),
    ],
)
def test_an_abandoned_game_is_left_out_and_counted(read, capsys, heading, finished, abandoned):
    text = log(f"game,score,{heading}", f"1,70,{finished}", f"1,90,{finished}", f"2,40,{abandoned}", "2,n/k,")
    assert winners(read(text)) == ["jill"]
    assert capsys.readouterr().err.endswith("log.csv: left out 1 game marked as abandoned or not to be counted (2).\n")


@pytest.mark.parametrize("heading", ["Victory", "Won the game?", "Champion"])
def test_ticks_under_any_word_for_winning_decide_the_winner(read, heading):
    assert read(log(f"game,score,{heading}", "1,70,✓", "1,90,"))["win_share"].to_list() == [1, 0]


@pytest.mark.parametrize(
    "text",
    [
        log("game,score,win", "1,70,0", "1,90,1", "2,40,0", "2,20,0"),
        log("game,score", "1,70", "1,90", "2,0", "2,0"),
    ],
)
def test_a_game_without_a_winner_is_left_out_and_counted(read, capsys, text):
    assert read(text)["win_share"].to_list() == [0, 1]
    assert "left out 1 game with no winner (2)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("headings", "first", "second"),
    [
        ("Play ID,Game", "700,Barrage", "701,Barrage"),
        ("Game,Play #", "Barrage (2019),1", "Barrage: The Leeghwater Project,2"),
        ("playid,Game ID,Game Name", "700,251247,Barrage", "701,251247,Barrage"),
        ("Date,Game", "2024-05-01,Barrage", "2024-05-08,Barrage"),
        ("ID,Game", "700,Barrage", "701,Barrage"),
        ("Match,Game", "1,1", "2,1"),
        ("Game", "Barrage A", "Barrage B"),
    ],
)
def test_a_title_is_not_a_games_number(read, headings, first, second):
    seats = read(log(f"{headings},score", f"{first},70", f"{first},90", f"{second},90", f"{second},70"))
    assert (seats["game"].to_list(), winners(seats)) == ([0, 0, 1, 1], ["jill", "anton"])


def test_each_evening_may_count_from_one(read):
    rows = [f"{day},{game},{score}" for day, game in (("Mon", 1), ("Mon", 2), ("Tue", 1)) for score in (70, 90)]
    assert winners(read(log("date,game,score", *rows))) == ["jill"] * 3


def test_plays_of_other_games_are_left_out_and_counted(read, capsys):
    assert winners(read(log("play,game,score", "1,Barrage,70", "1,Barrage,90") + "2,Azul,51,\n")) == ["jill"]
    assert "left out 1 game with another title (2)" in capsys.readouterr().err


def test_the_columns_that_were_not_used_are_named(read, capsys):
    read(log("game,Location,score,VP,Colour", "1,Home,70,1,red", "1,Home,90,2,blue"))
    assert "log.csv: columns not used: Location, VP, Colour.\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (log("Game,score", *["Barrage,70", "Barrage,90"] * 2), "line 1, column 1: this column holds the game's title"),
        (log("game,win", "1,perhaps", "1,0"), "line 2, column 2: 'perhaps' does not say which one player won"),
        (log("game,score", "1,1000001", "1,0"), "line 2, column 2: .* from -1,000,000 to 1,000,000"),
        (log("game,score,incomplete", "1,5,1", "1,0,1"), "no finished game of Barrage"),
        (
            workbook({"Log": [[], [], [None, None, "game", "officer", "score"], *[[None, None, 1, "bob", 5]] * 2]}),
            "sheet Log, row 4, column D: the simulation has no officer 'bob'",
        ),
    ],
    ids=range(5),
)
def test_a_doubtful_log_is_refused_at_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
