import json
import shutil

import pytest
from click.testing import CliRunner

from evenkeel.cli import main
from evenkeel.simcore import Study, run


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return run(Study("barrage", games=1, players=2, bots="random"), out=tmp_path_factory.mktemp("one")).folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "results")


def report(*words):
    return CliRunner().invoke(main, ["report", *map(str, words)])


def change_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


@pytest.mark.slow
def test_markdown_of_a_partial_run_says_what_it_cannot_conclude(folder):
    change_manifest(folder, games=500)
    assert "report-charts" in report(folder, "--format", "md", "--charts", "svg").stderr
    text = (folder / "report.md").read_text(encoding="utf-8")
    assert "it has 1 of 500 games" in text
    assert "cannot conclude either way about 2 of 2 pairings" in text
    assert text.count("](report-charts/") == len(list(folder.glob("report-charts/*.svg"))) > 0


def test_a_run_that_stored_nothing_still_gets_a_report(folder):
    change_manifest(folder, shards=[])
    assert report(folder).exit_code == 0
    assert "There are no games to conclude from." in (folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: change_manifest(folder, format_version=99), "Upgrade Evenkeel"),
        (lambda folder: next(folder.glob("seats/*")).write_text("x"), "000-00000000000.parquet is damaged"),
        (lambda folder: (folder / "manifest.json").unlink(), "is not a result set"),
        (lambda folder: (folder / "mine.md").write_text("notes"), "add --force"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(folder, spoil, message):
    spoil(folder)
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    result = report(folder, "--out", folder / "mine.md")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()} == before
