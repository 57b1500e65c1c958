"""The same study gives the same rows, however it is run, and a folder is never silently overwritten."""

import json
import shutil
from dataclasses import replace

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from evenkeel.analysis import win_rates
from evenkeel.reports import write_report
from evenkeel.simcore import EvenkeelError, InputError, ResultSet, Study, open_crew, replay, run
from evenkeel.simcore.play.engine import Engine
from evenkeel.simcore.runner import executors as executor
from evenkeel.simcore.store import writer as store
from evenkeel.simcore.study.resolved import resolve

from ...playing import played_seats

STUDY = Study("barrage", games=203, scenarios=["baseline", "published"], bots="heuristic,random,random,random")


def rows(folder):
    """Both tables as a reader without Evenkeel finds them."""
    return [pl.read_parquet(folder / table).rows() for table in ("games", "seats")]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return rows(run(STUDY, out=tmp_path_factory.mktemp("expected"), workers=1).folder)


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(executor, "MAX_CHUNK_GAMES", 7)
    monkeypatch.setattr(executor, "DELIVERY_GAMES", 10)
    monkeypatch.setattr(store, "SHARD_GAMES", 50)


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_the_contract_columns_are_stored_by_name(barrage_results):
    games, seats = (pl.read_parquet(barrage_results.folder / table) for table in ("games", "seats"))
    assert {"scenario", "game", "deal", "ending", "decisions"} <= set(games.columns)
    assert {"scenario", "game", "deal", "seat", "went_first", "bot", "win_share", "rank", "score"} <= set(seats.columns)
    assert seats.select("scenario", "bot", "company", "officer").dtypes == [pl.String] * 4
    assert games["game"].to_list() == list(range(2240))


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_workers_and_shard_sizes_change_no_row(tmp_path, expected, small_shards, workers):
    results = run(STUDY, out=tmp_path, workers=workers)
    assert rows(tmp_path) == expected
    assert len(expected[0]) == 2 * 203
    assert max(shard.count for shard in results.manifest.shards) <= 50


def test_a_larger_games_extends_a_run_even_from_the_middle_of_a_deal(tmp_path, expected):
    run(replace(STUDY, games=10), out=tmp_path)
    run(STUDY, out=tmp_path)
    assert rows(tmp_path) == expected


def test_a_smaller_games_loses_nothing(tmp_path, expected):
    run(STUDY, out=tmp_path)
    assert run(replace(STUDY, games=10), out=tmp_path).is_complete
    assert rows(tmp_path) == expected


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 2}, "seed 1 there, 2 here"),
        ({"bots": "random"}, "bots"),
        ({"scenarios": "baseline"}, "scenarios"),
        ({"set": {"start.credits": 7}}, "in scenario baseline, start.credits"),
        ({"fix": {"objective": "red_sites"}}, "fix"),
    ],
)
def test_a_different_study_is_refused_and_told_why(tmp_path, expected, change, named):
    run(STUDY, out=tmp_path)
    with pytest.raises(InputError, match=f"holds a different study: {named}"):
        run(replace(STUDY, **change), out=tmp_path)
    assert rows(tmp_path) == expected


def test_an_engine_that_plays_differently_can_read_but_not_extend_or_replay(tmp_path, monkeypatch):
    run(STUDY, out=tmp_path)
    play = Engine.play
    monkeypatch.setattr(
        Engine, "play", lambda self, first, count, **_: replace(play(self, first + 8, count), first=first)
    )
    for attempt in (lambda: run(replace(STUDY, games=300), out=tmp_path), lambda: replay(tmp_path, 3)):
        with pytest.raises(InputError, match="plays differently"):
            attempt()
    assert win_rates(tmp_path, by="bot")["n"].sum() == 2 * 203 * 4
    assert ResultSet(tmp_path).is_complete


def test_another_engine_version_is_refused(tmp_path):
    run(STUDY, out=tmp_path)
    edit_manifest(tmp_path, lambda manifest: manifest["study"].update(engine_version=0))
    with pytest.raises(InputError, match="engine version 0 there"):
        run(STUDY, out=tmp_path)
    with pytest.raises(InputError, match="version 0"):
        replay(tmp_path, 0)


def test_a_second_writer_is_refused(tmp_path):
    with store.open_store(tmp_path, resolve(STUDY), 1, ""), pytest.raises(InputError, match="Another run is writing"):
        run(STUDY, out=tmp_path)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        run(STUDY, out=tmp_path)
    with pytest.raises(InputError, match="is a file"):
        run(STUDY, out=tmp_path / "notes.txt")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_without_a_folder_each_study_gets_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = [run(replace(STUDY, games=games, seed=seed)).folder for games, seed in ((1, 1), (2, 1), (1, 2))]
    assert folders[0] == folders[1] != folders[2]


def test_a_damaged_shard_is_refused_by_name_and_played_again_once_deleted(tmp_path, expected, small_shards):
    path = run(STUDY, out=tmp_path).manifest.shards[1].path(tmp_path, "seats")
    content = bytearray(path.read_bytes())
    content[200] ^= 1
    path.write_bytes(content)
    for attempt in (lambda: ResultSet(tmp_path), lambda: run(STUDY, out=tmp_path)):
        with pytest.raises(InputError, match=f"{path.name} is damaged"):
            attempt()
    path.unlink()
    with pytest.raises(InputError, match=f"{path.name} is missing"):
        ResultSet(tmp_path)
    run(STUDY, out=tmp_path)
    assert rows(tmp_path) == expected


def test_force_plays_a_changed_shard_again(tmp_path, expected, small_shards):
    run(STUDY, out=tmp_path).manifest.shards[1].path(tmp_path, "seats").write_text("mine")
    with pytest.raises(InputError, match="`force=True`"):
        run(STUDY, out=tmp_path)
    run(STUDY, out=tmp_path, force=True)
    assert rows(tmp_path) == expected


@pytest.mark.parametrize("name", ["seats copy/000-00000000000.parquet", "seats/000-00000009999.parquet", ".drafts/a"])
def test_going_on_deletes_no_file_of_the_user(tmp_path, name):
    run(replace(STUDY, games=10), out=tmp_path)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert run(STUDY, out=tmp_path, force=True).is_complete
    assert (tmp_path / name).read_text() == "mine"


def test_a_file_where_a_shard_may_go_is_refused(tmp_path, expected):
    run(replace(STUDY, games=10), out=tmp_path)
    (mine := tmp_path / "seats" / "001-00000000010.parquet").write_text("mine")
    with pytest.raises(InputError, match=f"{mine.name} exists.*`force=True`"):
        run(STUDY, out=tmp_path)
    assert (mine.read_text(), ResultSet(tmp_path).manifest.games) == ("mine", 10)
    run(STUDY, out=tmp_path, force=True)
    assert rows(tmp_path) == expected


@pytest.mark.parametrize("last_move", range(2, 7))
def test_what_a_kill_leaves_of_a_commit_is_cleared_without_force(
    tmp_path, expected, small_shards, monkeypatch, last_move
):
    moves, move = [], type(tmp_path).replace

    def move_and_copy(draft, path):
        move(draft, path)
        moves.append(path)
        if len(moves) == last_move:
            shutil.copytree(tmp_path / "whole", tmp_path / "killed")

    monkeypatch.setattr(type(tmp_path), "replace", move_and_copy)
    run(STUDY, out=tmp_path / "whole")
    results = run(STUDY, out=tmp_path / "killed")
    assert rows(results.folder) == expected
    assert set(results.folder.glob("*/*")) == set(results.manifest.files(results.folder))


@pytest.mark.parametrize("failing_move", range(1, 8))
def test_a_full_disk_at_any_step_of_a_commit_keeps_whole_shards(
    tmp_path, expected, small_shards, monkeypatch, failing_move
):
    moves, replace_file = [], type(tmp_path).replace

    def move_until_full(draft, path):
        moves.append(path)
        if len(moves) == failing_move + 1:
            raise OSError(28, "No space left on device")
        return replace_file(draft, path)

    monkeypatch.setattr(type(tmp_path), "replace", move_until_full)
    with pytest.raises(EvenkeelError, match=r"No space left on device\. The finished work is safe"):
        run(STUDY, out=tmp_path)
    shards = ResultSet(tmp_path).manifest.shards
    assert len(shards) == (failing_move - 1) // 3
    assert len(list(tmp_path.glob("*/*.parquet"))) == 2 * len(shards)
    run(STUDY, out=tmp_path)
    assert rows(tmp_path) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [(lambda manifest: manifest.update(format_version=2), "Upgrade Evenkeel"), (dict.clear, "is damaged")],
)
def test_a_newer_or_damaged_manifest_is_refused(tmp_path, change, message):
    run(replace(STUDY, games=1), out=tmp_path)
    edit_manifest(tmp_path, change)
    with pytest.raises(InputError, match=message):
        ResultSet(tmp_path)


def test_a_result_set_stands_alone_without_its_scenario_file(tmp_path):
    (tmp_path / "rich.toml").write_text("start.credits = 20")
    run(Study("barrage", games=2, scenarios=tmp_path / "rich.toml"), out=tmp_path / "first")
    (tmp_path / "rich.toml").unlink()
    assert "20 credits" in replay((tmp_path / "first").rename(tmp_path / "moved [1]"), 1, scenario="rich")


def test_a_game_that_fills_a_table_is_stored_as_a_fault_and_left_out_of_the_rates(tmp_path):
    crowded = {f"start.{key}": 99 for key in ("credits", "excavators", "mixers")}
    crowded |= {"construction.base_excavators.*": 60, "officers.solomon.ability.credits_per_machine": 1}
    study = Study(
        "barrage",
        games=400,
        bots="random",
        fix={"officer": "solomon"},
        set=crowded | {"tiles.advanced.wild_2.level": 1},
    )
    results = run(study, out=tmp_path)
    faults = results.games().filter(ending="fault").collect()["game"].to_list()
    assert 0 < len(faults) < 400
    assert results.seats().filter(pl.col("win_share").is_null()).collect()["game"].unique().sort().to_list() == faults
    assert win_rates(results, by="seat").select("n", "unfinished").row(0) == (
        400 - len(faults),
        pytest.approx(len(faults) / 400),
    )
    assert f"{len(faults)} of 400 games" in write_report(results).read_text(encoding="utf-8")
    assert "Result" not in replay(results, faults[0])


@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_one_crew_serves_runs_and_hands_over_the_rows_that_they_store(tmp_path, small_shards, game):
    study = Study(game, games=40, bots="random", scenarios=["baseline", "published"])
    with open_crew(workers=2) as threads:
        results = run(study, out=tmp_path, scheduler=threads)
        played = played_seats(threads, study, range(5, 40), scenario=1)
    wanted = (pl.col("scenario") == "published") & (pl.col("game") >= 5)
    games, seats = (table.filter(wanted).collect() for table in (results.games(), results.seats()))
    assert_frame_equal(played[seats.columns], seats)
    own = [column for column in games.columns if column not in seats.columns]
    assert_frame_equal(played.filter(seat=seats["seat"].min())[own], games[own])
