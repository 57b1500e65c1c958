"""Bots' names, and weights files."""

import pytest

from evenkeel.simcore import InputError, Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.bots import Manner, find_bot
from evenkeel.simcore.study.command_line import flags_of
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve

BARRAGE = find_game("barrage")
DEFAULT = find_bot(BARRAGE, "heuristic:priced").weights


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Random ", "random"),
        ("search", "search:200"),
        ("ＳＥＡＲＣＨ : ５０", "search:50"),  # noqa: RUF001
        ("heuristic+mistakes=0", "heuristic"),
        ("lookahead+weights=heuristic", "lookahead"),
        ("heuristic + Forbid=Patents + mistakes: 10%", "heuristic+mistakes=0.1+forbid=patents"),
        ("random+forbid=patents+forbid=bank+forbid=bank", "random+forbid=bank+forbid=patents"),
    ],
)
def test_a_bot_has_one_name_however_it_is_typed(typed, name):
    assert find_bot(BARRAGE, typed) == find_bot(BARRAGE, name)
    assert find_bot(BARRAGE, typed).name == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lokahead", "Did you mean lookahead"),
        ("", "no bot ''"),
        ("missing.toml", "no weights file missing.toml"),
        ("search:0", "from 1 to 100,000"),
        ("search:many", "from 1 to 100,000"),
        ("heuristic+mistakes=10", "share from 0 to 1"),
        ("heuristic+mistakes=nan", "share from 0 to 1"),
        ("heuristic+mistakes=0.1+mistakes=0.2", "twice"),
        ("heuristic+mistake=0.1", "Did you mean mistakes"),
        ("heuristic+", "no modifier"),
        ("heuristic+forbid=patent", "Did you mean patents"),
        ("random+mistakes=0.1", "Leave out"),
        ("heuristic+weights=heuristic", "Only lookahead and search"),
        ("search+weights=nothing", "no style or weights file"),
        ("+" * 5000, "at most 1,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_bot_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        find_bot(BARRAGE, typed)


def test_an_empty_weights_file_is_not_taken_for_the_default_bot(tmp_path):
    (tmp_path / "mine.toml").write_text("")
    with pytest.raises(InputError, match=r"mine\.toml is empty"):
        find_bot(BARRAGE, "mine.toml", tmp_path)


def test_a_weights_file_gives_only_what_differs(tmp_path):
    (tmp_path / "one.toml").write_text("[stages]\nEngineer = 3\noffice.bank = [1, 2, 3, 4, 5]")
    (tmp_path / "a+b.toml").write_text('extends = "one.toml"\nstages.credit = 0.5', encoding="utf-16")
    bot = find_bot(BARRAGE, "a+b.toml+mistakes=0.5", tmp_path)
    office = DEFAULT["stages"]["office"] | {"bank": [1, 2, 3, 4, 5]}
    stages = DEFAULT["stages"] | {"engineer": [3] * 5, "credit": [0.5] * 5, "office": office}
    assert (bot.name, bot.weights) == ("a+b.toml+mistakes=0.5", DEFAULT | {"stages": stages})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stages.enginer = 1", "no weight 'stages.enginer'. Did you mean engineer"),
        ("stages.engineer = [1, 2]", "Give one, or 5"),
        ("stages.engineer = inf", "must be a number"),
        ("stages.engineer = true", "must be a number"),
        ("stages.office = 1", "is a table"),
        ("stages.credit = 1\nstages.Credit = 2", "twice"),
        ("extends = 'mine.toml'", "circle"),
        ("extends = 3", "in quotes"),
    ],
)
def test_a_wrong_weights_file_is_refused(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        find_bot(BARRAGE, "mine.toml", tmp_path)


def test_the_manifest_holds_a_bot_whole(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("stages.credit = 2")
    study = Study("barrage", players=2, bots=f"{file},search:9+weights={file}+forbid=bank")
    resolved = resolve(study)
    assert f"--bots {study.bots}" in flags_of(study, resolved)
    file.unlink()
    bot = ResolvedStudy.model_validate_json(resolved.model_dump_json()).bot("search:9+weights=mine.toml+forbid=bank")
    assert bot.manner == Manner(policy="search", simulations=9, forbidden=("bank",))
    assert bot.weights["stages"]["credit"] == [2] * 5


def test_two_files_of_one_name_are_refused(tmp_path):
    for number in "12":
        (tmp_path / number).mkdir()
        (tmp_path / number / "mine.toml").write_text(f"stages.credit = {number}")
    with pytest.raises(InputError, match="Rename one"):
        resolve(Study("barrage", players=2, bots=f"{tmp_path}/1/mine.toml,{tmp_path}/2/mine.toml"))
