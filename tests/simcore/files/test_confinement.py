"""A confined process reads and writes only inside its folder."""

import shutil
from pathlib import Path

import pytest

from evenkeel.simcore import InputError, ResultSet, Study, run
from evenkeel.simcore.files.confinement import confine_to
from evenkeel.simcore.files.writing import write_file
from evenkeel.simcore.study.resolved import resolve
from tests.manual import ROOT

STORED = next((ROOT / "tests/stored").rglob("manifest.json")).parent


@pytest.fixture
def outside(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (tmp_path / "secret.toml").write_text("start.credits = 8\n")
    shutil.copytree(STORED, tmp_path / "set")
    shutil.copytree(STORED, home / "hollow", ignore=shutil.ignore_patterns("seats"))
    for name, target in {"link.toml": "secret.toml", "results": ".", "hollow/seats": "set/seats"}.items():
        (home / name).symlink_to(tmp_path / target)
    (home / "extends.toml").write_text('extends = "../secret.toml"\n')
    (home / "sheets.toml").write_text('sheets = "../cards.csv"\n')
    (home / "own.toml").write_text('extends = "leeghwater"\nstart.credits = 8\n')
    monkeypatch.chdir(home)
    monkeypatch.setenv("HOME", str(tmp_path))
    confine_to(home)
    yield tmp_path
    confine_to(None)


@pytest.mark.parametrize(
    "reach",
    [
        *(
            lambda up, name=name: resolve(Study("barrage", scenarios=name))
            for name in (
                "../secret.toml",
                "../absent.toml",
                "~/secret.toml",
                "link.toml",
                "extends.toml",
                "x=link.toml",
            )
        ),
        lambda up: resolve(Study("barrage", baseline=up / "secret.toml")),
        lambda up: resolve(Study("bsg", scenarios="sheets.toml")),
        lambda up: resolve(Study("bsg", decks="../mine.txt")),
        lambda up: resolve(Study("barrage", bots="../secret.toml")),
        lambda up: resolve(Study("barrage", bots="heuristic+rules=../secret.toml")),
        lambda up: Study.from_file("link.toml"),
        lambda up: ResultSet("../set"),
        lambda up: ResultSet("hollow"),
        lambda up: run(Study("barrage", games=1)),
        lambda up: write_file(Path("link.toml"), "", force=True),
        lambda up: write_file(ROOT / "simcore/bsg/data/new.toml", "", force=True),
    ],
)
def test_no_name_or_link_leads_out(outside, reach):
    before = sorted(outside.iterdir())
    with pytest.raises(InputError, match="leads outside the workbench's folder"):
        reach(outside)
    assert sorted(outside.iterdir()) == before


def test_its_own_files_and_the_games_are_read_and_no_hint_names_a_file_outside(outside):
    assert resolve(Study("barrage", scenarios="own.toml", bots="expert")).scenarios[0].changes["start.credits"] == (
        6,
        8,
    )
    with pytest.raises(InputError) as refused:
        resolve(Study("barrage", scenarios="../home"))
    assert "secret" not in str(refused.value)
