"""Real processes that are interrupted, killed or refused disk space."""

import os
import signal
import subprocess
import sys
import time

import pytest
from polars.testing import assert_frame_equal

from evenkeel.simcore import InputError, ResultSet, Study, run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals and limits")

ENDLESS, MORE_GAMES = 10**8, 5003
SCRIPT = """
import resource, signal, sys
from evenkeel.cli import main
from evenkeel.simcore.store import writer
writer.SHARD_SECONDS = {shard_seconds}
signal.signal(signal.SIGINT, signal.default_int_handler)
resource.setrlimit(resource.RLIMIT_FSIZE, ({most_bytes}, {most_bytes}))
main()
"""


def start(folder, games=ENDLESS, shard_seconds=0.1, most_bytes=2**40, **environment):
    script = SCRIPT.format(shard_seconds=shard_seconds, most_bytes=most_bytes)
    command = [sys.executable, "-c", script, "run", "barrage", "--bots", "random", "--games", str(games)]
    command += ["--out", str(folder), "--no-report"]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    )


def stored(folder):
    try:
        return ResultSet(folder).manifest.games_stored(0)
    except InputError:
        return 0


def wait_for_a_shard(process, folder):
    while not stored(folder):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def assert_a_second_run_completes_it(folder):
    """How far the first run got depends on the machine, so the second asks for a few more games than that."""
    saved = stored(folder)
    games = saved + MORE_GAMES
    process = start(folder, games)
    assert f"Going on from the {saved:,} games" in process.communicate()[1]
    assert process.returncode == 0
    resumed, whole = ResultSet(folder), run(Study("barrage", games=games, bots="random"), out=folder.with_name("whole"))
    assert_frame_equal(resumed.games().collect(), whole.games().collect())
    assert_frame_equal(resumed.seats().collect(), whole.seats().collect())
    assert len(list(folder.rglob("*.parquet"))) == 2 * len(resumed.manifest.shards)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "results"


def test_after_a_kill(folder):
    with start(folder) as process:
        wait_for_a_shard(process, folder)
        process.kill()
    assert_a_second_run_completes_it(folder)


def test_after_ctrl_c(folder):
    process = start(folder)
    wait_for_a_shard(process, folder)
    process.send_signal(signal.SIGINT)
    message = process.communicate()[1]
    assert process.returncode == 130
    assert message == f"Stopped with {stored(folder):,} games saved in {folder}. Run the same command to go on.\n"
    assert_a_second_run_completes_it(folder)


def test_after_a_write_fails(folder):
    run(Study("barrage", games=100, bots="random"), out=folder)
    process = start(folder, shard_seconds=10, most_bytes=200_000)
    message = process.communicate()[1]
    assert (process.returncode, "The finished work is safe" in message, "Traceback" in message) == (1, True, False)
    assert_a_second_run_completes_it(folder)


def test_a_first_run_says_that_it_compiles_a_second_that_it_waits_and_ctrl_c_stops_each(tmp_path):
    process = start(tmp_path / "results", EVENKEEL_CACHE=str(tmp_path / "cache"))
    assert process.stderr.readline().startswith("Compiling Barrage")
    second = start(tmp_path / "other", EVENKEEL_CACHE=str(tmp_path / "cache"))
    assert second.stderr.readline().startswith("Waiting for another process that is compiling Barrage")
    second.send_signal(signal.SIGINT)
    assert ("Run the same command" in second.communicate()[1], second.returncode) == (True, 130)
    process.send_signal(signal.SIGINT)
    message = process.communicate()[1]
    assert (process.returncode, "Run the same command" in message) == (130, True)
    assert not list((tmp_path / "cache").rglob("*.nbc"))
