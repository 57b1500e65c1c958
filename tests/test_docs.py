"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.study.resolved import resolve

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", text_of(page), re.S)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([\w./-]+\.(?:md|svg))[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(block("studies.md", "python").replace("games=2000", "games=20"), {})
    assert "game 17 of scenario custom" in capsys.readouterr().out
    assert (tmp_path / "results" / "cheap-solomon" / "report.html").exists()


def test_the_study_and_scenario_files_and_every_example_path_load(tmp_path):
    (tmp_path / "study.toml").write_text(block("studies.md", "toml"))
    (tmp_path / "cheap.toml").write_text(block("scenarios.md", "toml"))
    assert len(resolve(Study.from_file(tmp_path / "study.toml")).scenarios) == 2
    assert len(resolve(Study("barrage", scenarios=tmp_path / "cheap.toml")).scenarios[0].changes) == 4
    settings = re.findall(r"^\| `([\w.*]+)=([^`]+)` \|", text_of("scenarios.md"), re.M)
    assert len(settings) == 10
    for path, value in settings:
        assert resolve(Study("barrage", set={path: value})).scenarios[0].changes


@pytest.mark.slow
def test_the_bsg_scenario_and_sheet_load(tmp_path):
    (tmp_path / "ambush.toml").write_text(re.search(r"# ambush.toml\n(.*?)```", text_of("bsg.md"), re.S)[1])
    (tmp_path / "cards.csv").write_text(block("bsg.md", "csv"))
    for scenario in resolve(Study("bsg", scenarios=[tmp_path / "ambush.toml", tmp_path / "cards.csv"])).scenarios:
        assert scenario.changes["cards.BSG1-147.cost.security"] == (3, 4)
        assert scenario.changes["decks.rush.BSG1-046"] == (4, 0)


@pytest.mark.slow
def test_every_bsg_setting_loads():
    settings = re.findall(r"^\| `((?:cards|bases|decks)\.[^=`]+)=([^`]+)` \|", text_of("bsg.md"), re.M)
    assert len(settings) == 12
    for path, value in settings:
        assert resolve(Study("bsg", decks=["rush", "control"], set={path: value})).scenarios[0].changes


def test_every_stored_column_is_documented(barrage_results):
    documented = {
        re.sub(r"_(\d+|h[a-d]|mountain)$", "", name) for name in re.findall(r"`(\w+)`", text_of("result-sets.md"))
    }
    stored = [*barrage_results.games().collect_schema(), *barrage_results.seats().collect_schema()]
    assert {re.sub(r"_(\d+|h[a-d]|mountain|hill|plain)$", "", name) for name in stored} <= documented
