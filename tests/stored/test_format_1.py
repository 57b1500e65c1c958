"""What the first release read and wrote, every later one must open. See README.md here."""

import json
import re
import shutil
from pathlib import Path

import pytest

from evenkeel.analysis import compare_playtests, means, win_rates
from evenkeel.reports import write_report
from evenkeel.simcore import InputError, ResultSet, Study, replay, run
from evenkeel.simcore.bsg.data import components as bsg_data
from evenkeel.simcore.bsg.game import Bsg
from evenkeel.simcore.game.game import Game, find_game
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve

STORED = Path(__file__).parent / "format-1"
INPUTS = STORED / "inputs"
every_set = pytest.mark.parametrize("name", ["bsg", "barrage", "leeghwater"])


def recorded(name):
    return json.loads((STORED / f"{name}.json").read_text(encoding="utf-8"))


def copied(name, tmp_path, change=lambda manifest: None):
    file = shutil.copytree(STORED / name, tmp_path / name) / "manifest.json"
    change(manifest := json.loads(file.read_bytes()))
    file.write_text(json.dumps(manifest), encoding="utf-8")
    return file.parent


@pytest.fixture
def another_engine(monkeypatch, tmp_path):
    """Each game has a new version, and neither its kernel nor its built-in data, scenarios or weights can be used."""

    def fail(*_, **__):
        pytest.fail("a stored result set must stand alone")

    for game in map(find_game, ("barrage", "bsg")):
        monkeypatch.setattr(type(game), "version", game.version + 1)
    for owner in (Game, Bsg):
        monkeypatch.setattr(owner, "baseline", property(fail))
    monkeypatch.setattr(Game, "shipped", fail)
    monkeypatch.setattr(ResolvedStudy, "engine", fail)
    monkeypatch.setattr(bsg_data, "DATA_FOLDER", tmp_path / "nothing")
    bsg_data.shipped_components.cache_clear()


@every_set
def test_a_result_set_opens_whole(name, another_engine):
    results, expected = ResultSet(STORED / name), recorded(name)
    assert results.is_complete
    for table, rows in (("games", results.games().collect()), ("seats", results.seats().collect())):
        assert len(rows) == expected["rows"][table]
        assert rows.row(-1, named=True).items() >= expected[f"last_of_{table}"].items()


def holds(whole, part):
    """Whether all of `part` is in `whole`, which may have further keys at any depth."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@every_set
def test_no_value_of_the_manifest_is_lost(name, another_engine):
    stored, manifest = json.loads((STORED / name / "manifest.json").read_bytes()), ResultSet(STORED / name).manifest
    assert holds(manifest.model_dump(mode="json"), stored)
    for place, scenario in enumerate(stored["study"]["scenarios"]):
        assert holds(manifest.study.components(place).model_dump(mode="json", by_alias=True), scenario["components"])


@every_set
def test_a_result_set_gives_its_tables(name, another_engine):
    expected = recorded(name)
    rates = win_rates(STORED / name, by=expected["by"]).select("scenario", expected["by"], "n", "win_rate")
    assert sorted([*row[:3], round(row[3], 9)] for row in rates.rows()) == expected["win_rates"]
    assert means(STORED / name)["mean"].is_not_null().any()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bsg", "Ambush"),
        ("leeghwater", "Netherlands"),
        pytest.param("barrage", "Solomon pays 2 credits a machine", marks=pytest.mark.slow),
    ],
)
def test_a_result_set_gives_its_report(name, text, another_engine, tmp_path):
    page = write_report(STORED / name, path=tmp_path / "report.html").read_text(encoding="utf-8")
    assert text in page
    assert page.count("<svg") + page.count("<img") >= 5


@every_set
def test_another_engine_does_not_replay_a_result_set(name, another_engine):
    with pytest.raises(InputError, match="plays differently from this one"):
        replay(STORED / name, 0)


def test_another_engine_does_not_extend_a_result_set(tmp_path, monkeypatch):
    monkeypatch.setattr(Bsg, "version", Bsg.version + 1)
    folder = copied("bsg", tmp_path)
    with pytest.raises(InputError, match="engine version 1 there"):
        run(Study.from_file(INPUTS / "bsg.toml"), out=folder)
    assert ResultSet(folder).is_complete


@pytest.mark.parametrize("game", ["bsg", "barrage"])
def test_a_new_run_has_every_column_of_the_format(game, request):
    old, new = ResultSet(STORED / game), request.getfixturevalue(f"{game}_results")
    for table in (ResultSet.games, ResultSet.seats):
        assert table(new).collect_schema().items() >= table(old).collect_schema().items()


def test_the_study_of_bsg_reads_as_it_did():
    study = Study.from_file(INPUTS / "bsg.toml")
    now, then = resolve(study), ResultSet(STORED / "bsg").study
    assert (study.games, now.seed, now.bot_manners) == (48, 5, then.bot_manners)
    assert now.lineup.model_dump(exclude={"lists"}) == then.lineup.model_dump(exclude={"lists"})
    assert now.lineup.lists["mine"] == then.lineup.lists["mine"]
    cards = now.components(0).cards
    assert cards["NEW-1"] == then.components(0).cards["NEW-1"]
    assert (cards["BSG1-046"].replaced_by, cards["BSG1-138"].power, cards["BSG1-147"].cost.security) == ("NEW-1", 5, 4)


def test_the_studies_of_barrage_read_as_they_did():
    now, then = resolve(Study.from_file(INPUTS / "barrage.toml")), ResultSet(STORED / "barrage").study
    settings = {"seed", "players", "setup", "fix", "bots"}
    assert now.model_dump(include=settings) == then.model_dump(include=settings)
    assert now.bot_weights["thrifty.toml"]["stages"]["credit"] == [0.9] * 5
    baseline, cheap = now.components(0), now.components(1)
    assert (baseline.start.credits, cheap.start.credits, cheap.companies["germany"].handicap.vp) == (8, 8, 5)
    assert (cheap.officers["solomon"].ability.credits_per_machine, cheap.options.mahiri_extra_credits) == (2, 3)
    assert cheap.officers["ada"] == then.components(1).officers["ada"]
    assert "netherlands" in resolve(Study.from_file(INPUTS / "leeghwater.toml")).components(0).companies


def test_a_playtest_log_is_set_beside_a_result_set(another_engine):
    rates = compare_playtests(STORED / "barrage", INPUTS / "playtests.csv", by="company").rates
    assert dict(rates.select("company", "observed").rows()) == {"france": 0, "germany": 0, "italy": 1}


def test_fields_that_a_later_version_adds_are_passed_over(tmp_path):
    def add(manifest):
        for part in (manifest, manifest["shards"][0], manifest["study"], manifest["study"]["scenarios"][0]):
            part["later"] = 1

    assert ResultSet(copied("bsg", tmp_path, add)).manifest == ResultSet(STORED / "bsg").manifest


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format_version=99, study=None), "format 99.*Upgrade"),
        (lambda manifest: manifest["study"]["scenarios"][0]["components"].update(later=1), "at later. Upgrade"),
        (lambda manifest: manifest.update(format_version=float("inf")), "damaged"),
        (lambda manifest: manifest["study"].update(scenarios=[]), "damaged"),
        (lambda manifest: manifest["study"].update(players=0), "damaged"),
        (lambda manifest: manifest["study"].update(bot_weights={}), "damaged"),
        (lambda manifest: manifest["shards"][0].update(tables={}), "damaged"),
    ],
    ids=range(7),
)
def test_a_newer_or_damaged_manifest_is_refused(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        write_report(copied("bsg", tmp_path, change))


def test_the_manual_names_every_field_of_the_manifest():
    page = (STORED.parents[2] / "docs" / "reference" / "result-sets.md").read_text(encoding="utf-8")
    schema = ResultSet(STORED / "bsg").manifest.model_json_schema()
    fields = {field for model in (schema, *schema["$defs"].values()) for field in model["properties"]}
    assert fields - set(re.findall(r"`(\w+)`", page)) == set()
