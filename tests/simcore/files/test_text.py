"""Scenario and study files, as people type and save them."""

import pytest

from evenkeel.simcore import InputError, Study
from evenkeel.simcore.files.limits import MAX_FILE_BYTES
from evenkeel.simcore.study.resolved import resolve

CLEAN = 'description = "Café rules"\n\n[start]\ncredits = 8\n\n[options]\nmahiri_extra_credits = 3\n'
CHANGES = {"options.mahiri_extra_credits": (0, 3), "start.credits": (6, 8)}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


def scenarios(*sources, **settings):
    return resolve(Study("barrage", scenarios=sources, set=settings)).scenarios


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("8", '"8"'),
        'description = "Café rules"\nstart.credits = 8\n"options.mahiri_extra_credits" = 3',
        'description = "Café rules"\n[set]\nstart.credits = 8\noptions.mahiri_extra_credits = 3',
    ],
    ids=range(11),
)
def test_a_scenario_reads_the_same_however_it_was_saved(write, content):
    (scenario,) = scenarios(write("rich.toml", content))
    assert (scenario.name, scenario.description, scenario.changes) == ("rich", "Café rules", CHANGES)


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (CLEAN.replace('"Café rules"', "\u201cCafé rules\u201d"), 1),
        (CLEAN.replace("8", "\uff18"), 4),
        (CLEAN.replace("= 8", "= 8\noptions.x = True"), 5),
        (f"```toml\n{CLEAN}```\n", 1),
    ],
    ids=range(4),
)
def test_invalid_toml_is_refused_at_its_line_and_never_repaired(write, content, line):
    with pytest.raises(InputError, match=f"a.toml is not valid TOML: .*line {line},"):
        scenarios(write("a.toml", content))


def test_a_file_that_is_not_unicode_has_its_encoding_named_once(write, capsys):
    write("a.toml", 'description = "Мой флот"\nstart.credits = 8'.encode("cp1251"))
    assert [scenarios("a.toml")[0].description for _ in range(2)] == ["Мой флот"] * 2
    assert capsys.readouterr().err.count("a.toml is not Unicode, and was read as Windows-1251") == 1


@pytest.mark.parametrize("content", [CLEAN.encode(), CLEAN.encode("utf-16"), b"start.credits = 8"], ids=range(3))
def test_nothing_is_said_of_unicode_or_ascii(write, capsys, content):
    assert scenarios(write("a.toml", content))[0].changes["start.credits"] == (6, 8)
    assert not capsys.readouterr().err


def test_a_scenario_in_shift_jis(write):
    (scenario,) = scenarios(write("a.toml", 'description = "クレジットを増やす"\nstart.credits = 8'.encode("cp932")))
    assert scenario.description == "クレジットを増やす"


def test_a_scenario_extends_another_beside_it_and_set_comes_last(write):
    write("sub/base.toml", 'extends = "published"\nstart.credits = 7\nstart.mixers = 5')
    (scenario,) = scenarios(
        "Mine=" + write("sub/top.toml", 'extends = "base.toml"\nstart.credits = 8'), **{"start.mixers": 4}
    )
    assert scenario.name == "Mine"
    assert scenario.changes == scenarios("published")[0].changes | CHANGES


def test_the_scenarios_played_are_just_those_given():
    assert [scenario.name for scenario in scenarios()] == ["baseline"]
    assert [scenario.name for scenario in scenarios(**{"start.credits": 8})] == ["custom"]
    assert [scenario.name for scenario in scenarios("\uff30ublished", "baseline")] == ["published", "baseline"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("start.credits = 8\nstart.mixers: 5\n", r"a.toml is not valid TOML: .*line 2.*'start.mixers: 5'"),
        ("start.credits = 8\nstart.credits = 9\n", "a.toml is not valid TOML: .*line 2"),
        ("start.credit = 8", "a.toml: there is no path 'start.credit'. Did you mean start.credits"),
        ('extends = "a.toml"', "a.toml: `extends` goes round in a circle"),
        ('extends = "publishd"', "a.toml: extends: .* Did you mean published"),
        ('extends = "~\\u0000"', "a.toml: extends: There is no scenario"),
        ('name = "x"', "a.toml: remove `name`"),
        ("description = 3", "a.toml: `description` and `extends` must be text"),
        ("x = " + "[" * 5000, "a.toml is nested more than 12 deep"),
        (".".join("x" * 50) + " = 1", "a.toml is nested more than 12 deep"),
        ("start.credits = " + "9" * 5000, "a.toml is not valid TOML"),
        ("#" * (MAX_FILE_BYTES + 1), "a.toml is larger than the limit"),
        (b"PK\x03\x04\x81\x8d\xff", "a.toml is not a text file"),
    ],
    ids=range(13),
)
def test_a_bad_scenario_file_is_named_with_its_fault(write, content, message):
    with pytest.raises(InputError, match=message):
        scenarios(write("a.toml", content))


def test_a_missing_file_or_a_repeated_name_is_refused(write):
    write("cheap.toml", "")
    with pytest.raises(InputError, match=r"Did you mean cheap\.toml"):
        scenarios("cheep.toml")
    with pytest.raises(InputError, match="Two scenarios are called 'cheap'"):
        scenarios("cheap.toml", write("sub/cheap.toml", ""))


def test_a_study_file_gives_the_same_study_as_arguments(write):
    write("sub/rich.toml", CLEAN)
    file = write(
        "sub/study.toml",
        'game = "Barrage"\ngames = "1,000"\nseed = 9\nplayers = 2\nsetup = "draft"\nbots = ["heuristic", "random"]\n'
        'scenario = "rich.toml"\n[set]\nstart.mixers = 5\n[fix]\npairing = "usa+jill"\n',
    )
    same = Study(
        "barrage",
        seed=9,
        players=2,
        setup="draft",
        bots="heuristic, random",
        scenarios="sub/rich.toml",
        set={"start.mixers": 5},
        fix={"pairing": "usa+jill"},
    )
    assert Study.from_file(file).games == 1000
    assert resolve(Study.from_file(file)) == resolve(same)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("games = 5", "does not say which game"),
        ('game = "barage"', "Did you mean barrage"),
        ('game = "barrage"\nplayer = 3', "no setting 'player'. Did you mean players"),
        ('game = "barrage"\nplayers = 5', "players in Barrage must be a whole number from 2 to 4, not 5"),
        ('game = "barrage"\ngames = 0', "games must be a whole number from 1"),
        ('game = "barrage"\ngames = "many"', "`games` must be a whole number"),
        ('game = "barrage"\nseed = -1', "seed must be a whole number from 0"),
        ('game = "barrage"\nbots = ["random", "random"]', "2 bots for 4 players"),
        ('game = "barrage"\nbots = "heuristc"', "Did you mean heuristic"),
        ('game = "barrage"\nsetup = "intro"', "Did you mean introductory"),
        ('game = "barrage"\nset = "start.credits=3"', r"must be a table, under the heading \[set\]"),
        ('game = "barrage"\n[set]\nstart.credits = -1', "start.credits cannot be -1"),
    ],
)
def test_a_bad_study_file_is_named_with_its_fault(write, content, message):
    with pytest.raises(InputError, match=rf"^study\.toml.*{message}"):
        resolve(Study.from_file(write("study.toml", content)))
