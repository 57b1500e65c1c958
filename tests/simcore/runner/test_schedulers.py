"""What `scheduler` accepts, and a worker's part of a cluster run. Real clusters are in tests/cli/test_cluster.py."""

import sys

import pytest
from polars.testing import assert_frame_equal

from evenkeel.simcore import InputError, Study, run
from evenkeel.simcore.runner import schedulers, worker
from evenkeel.simcore.store.writer import as_stored
from evenkeel.simcore.study.resolved import resolve


@pytest.fixture(autouse=True)
def without_dask(monkeypatch):
    """So that no address here is ever tried."""
    monkeypatch.setitem(sys.modules, "distributed", None)


@pytest.mark.parametrize(
    "typed", ["", "locall", "8786", "tcp://head", "head:0", "head:99999", "http://head:8787/status", "a b:1", 8786]
)
def test_what_is_no_address_is_refused_before_a_folder_is_made(tmp_path, typed):
    with pytest.raises(InputError, match="scheduler must be local, or the address"):
        run(Study("barrage"), out=tmp_path / "out", scheduler=typed)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Local\n", "local"),
        ("TCP://Head:8786/", "tcp://head:8786"),
        ("head\uff1a8786", "head:8786"),
        ("tls://[::1]:8786", "tls://[::1]:8786"),
    ],
)
def test_an_address_may_be_pasted(typed, address):
    assert schedulers._address(typed) == address


def test_without_dask_the_message_names_the_extra(tmp_path):
    with pytest.raises(InputError, match=r"evenkeel\[dask\]"):
        run(Study("barrage"), out=tmp_path, scheduler="local")


def test_workers_is_not_ignored_beside_an_address(tmp_path):
    with pytest.raises(InputError, match="Leave out `workers=`"):
        run(Study("barrage"), out=tmp_path, workers=2, scheduler="head:8786")


def test_a_worker_needs_none_of_the_files_of_a_study(tmp_path, monkeypatch):
    (tmp_path / "rich.toml").write_text("start.credits = 20")
    study = Study("barrage", games=30, scenarios=["baseline", tmp_path / "rich.toml"])
    results, packed = run(study, out=tmp_path / "out", workers=1), worker.pack_study(resolve(study))
    (tmp_path / "rich.toml").unlink()
    monkeypatch.setattr(worker, "MAX_CHUNK_BYTES", 25_000)
    tables = worker.unpack_tables(worker.play(packed, 1, range(30))[0].games)
    assert_frame_equal(as_stored(tables["games"]), results.games().filter(scenario="rich").collect())
    assert_frame_equal(as_stored(tables["seats"]), results.seats().filter(scenario="rich").collect())


def test_the_identity_follows_the_sources_but_not_their_line_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "_SIMCORE", tmp_path)

    def identity(source):
        (tmp_path / "rules.py").write_bytes(source)
        return worker.identity.__wrapped__("barrage")

    assert identity(b"STEP = 1\n") == identity(b"STEP = 1\r\n") != identity(b"STEP = 2\n")
