"""Real Dask schedulers, workers and clients on loopback, and the ways in which they fail."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from polars.testing import assert_frame_equal

from evenkeel.simcore import EvenkeelError, ResultSet, Study, run
from evenkeel.simcore.runner.schedulers import open_crew
from evenkeel.simcore.store.writer import Store
from evenkeel.simcore.study.resolved import resolve
from tests.cli.test_faults import ENDLESS, stored, wait_for_a_shard

from ..playing import played_seats

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")]

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
DASK = "from dask.__main__ import main; main()"
WITHOUT_EVENKEEL = "import sys; sys.modules['evenkeel'] = None\n"
ANOTHER_VERSION = "from evenkeel.simcore.game.game import find_game; find_game('barrage').version = 0\n"
DIES_IN_ITS_THIRD_CHUNK = """
import itertools, os, signal
from evenkeel.simcore.runner import worker
play, calls = worker.play, itertools.count(1)
worker.play = lambda *chunk: os.kill(os.getpid(), signal.SIGKILL) if next(calls) == 3 else play(*chunk)
"""
ANOTHER_PYTHON = """
from distributed import versions
info = versions.get_system_info
versions.get_system_info = lambda: info() | {"python": "3.7.2.final.0"}
"""
COMPILES_FOR_EVER = """
import threading
from evenkeel.simcore.runner import worker
worker._engine = lambda *order: threading.Event().wait()
"""
DIES_COMPILING = "import os; from evenkeel.simcore.runner import worker; worker._engine = lambda *order: os._exit(1)\n"
DIES_IN_MID_WRITE = """
import os, signal
from evenkeel.simcore.store import drafts
def die(path):
    os.truncate(path, path.stat().st_size // 2)
    os.kill(os.getpid(), signal.SIGKILL)
drafts.sync = die
"""
SEES_NO_FOLDER = """
from evenkeel.simcore.runner import worker
play = worker.play
worker.play = lambda study, scenario, games, marker="": play(study, scenario, games, marker + "-elsewhere")
"""
CANNOT_WRITE = """
from evenkeel.simcore.store import drafts
def refuse(path):
    raise OSError(30, "Read-only file system")
drafts.sync = refuse
"""
SEES_A_COPY = """
from pathlib import Path
from evenkeel.simcore.runner import worker
play, copy = worker.play, Path("marker").absolute()
copy.touch()
worker.play = lambda study, scenario, games, marker="": play(study, scenario, games, marker and str(copy))
"""
FREEZES_IN_ITS_THIRD_CHUNK = DIES_IN_ITS_THIRD_CHUNK.replace("SIGKILL", "SIGSTOP")
# It has no `if __name__ == "__main__"`, as users' scripts seldom do.
CLIENT = """
import signal, sys
from evenkeel.simcore import EvenkeelError, Study, run
from evenkeel.simcore.runner import cluster
from evenkeel.simcore.store import writer
writer.SHARD_SECONDS, cluster.DRAFT_GAMES, cluster.SILENCE_SECONDS = 0.1, 600, float(sys.argv[3])
signal.signal(signal.SIGINT, signal.default_int_handler)
study, workers = Study("barrage", games={games}, bots="random"), 1 if sys.argv[2] == "local" else None
try:
    run(study, out=sys.argv[1], workers=workers, scheduler=sys.argv[2], progress=True)
except EvenkeelError as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(130)
"""


class Processes(ExitStack):
    """A scheduler that has no Evenkeel, and whatever else a test starts. Each works in a folder of its own."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.count = folder, 0

    def start(self, *arguments, stderr=subprocess.DEVNULL):
        self.count += 1
        (home := self.folder / f"process-{self.count}").mkdir()
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)}
        options = {"cwd": home, "env": environment, "stderr": stderr, "text": True, "start_new_session": True}
        process = self.enter_context(subprocess.Popen([sys.executable, *map(str, arguments)], **options))
        self.callback(process.kill)
        return process

    def start_scheduler(self, *flags, preamble=""):
        file = self.folder / "scheduler.json"
        arguments = ["scheduler", "--port", 0, "--scheduler-file", file, *ON_LOOPBACK, *flags]
        self.scheduler = self.start("-c", WITHOUT_EVENKEEL + preamble + DASK, *arguments)
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, preamble=""):
        arguments = ["worker", self.address, "--nthreads", 1, "--no-nanny", *ON_LOOPBACK]
        process = self.start("-c", preamble + DASK, *arguments, stderr=subprocess.PIPE)
        assert any("Registered to" in line for line in process.stderr)
        return process

    def start_client(self, address, silence=60):
        (self.folder / "client.py").write_text(CLIENT.format(games=ENDLESS))
        process = self.start(self.folder / "client.py", self.folder / "out", address, silence, stderr=subprocess.PIPE)
        wait_for_a_shard(process, self.folder / "out")
        return process


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


@pytest.fixture
def cluster(processes):
    processes.start_scheduler()
    return processes


@pytest.fixture(scope="module", autouse=True)
def warm_cache():
    for game in ("barrage", "bsg"):
        resolve(Study(game)).engine(0)


def assert_same_as_on_threads(results, study):
    whole = run(study, out=results.folder.with_name(f"{results.folder.name}-threads"), workers=1)
    assert_frame_equal(results.games().collect(), whole.games().collect())
    assert_frame_equal(results.seats().collect(), whole.seats().collect())


def assert_it_can_be_finished(folder, scheduler=None):
    study = Study("barrage", games=stored(folder) + 501, bots="random")
    assert_same_as_on_threads(run(study, out=folder, scheduler=scheduler), study)


def test_two_workers_give_the_rows_of_a_local_run_even_if_one_is_killed(cluster, tmp_path):
    doomed, _ = cluster.start_worker(DIES_IN_ITS_THIRD_CHUNK), cluster.start_worker()
    barrage = Study("barrage", games=1001, bots="heuristic,random,random,random", scenarios=["baseline", "published"])
    bsg = Study("bsg", games=301, decks=["rush", "random:5"], against="builtin", players=3)
    with open_crew(scheduler=cluster.address) as executor:
        played_seats(executor, bsg, range(1))
        results = run(barrage, out=tmp_path / "barrage", scheduler=executor)
        assert doomed.wait(10) == -signal.SIGKILL
        assert_same_as_on_threads(results, barrage)
        results = run(bsg, out=tmp_path / "bsg", scheduler=executor)
        assert_same_as_on_threads(results, bsg)
        stored = results.seats().collect()
        assert_frame_equal(played_seats(executor, bsg, range(301))[stored.columns], stored)


@pytest.mark.parametrize(
    ("workers", "do_workers_write"),
    [
        ([""], True),
        ([DIES_IN_MID_WRITE, ""], True),
        ([SEES_NO_FOLDER], False),
        ([CANNOT_WRITE], False),
        ([SEES_A_COPY], False),
    ],
    ids=["shared", "dies", "unshared", "read-only", "copy"],
)
def test_the_rows_are_the_same_whoever_writes_the_shards(
    cluster, tmp_path, monkeypatch, capsys, workers, do_workers_write
):
    adopted, adopt = [], Store.adopt
    monkeypatch.setattr(Store, "adopt", lambda store, draft: (adopted.append(draft.shard.count), adopt(store, draft)))
    monkeypatch.setattr("evenkeel.simcore.runner.cluster.DRAFT_GAMES", 700)
    first, study = cluster.start_worker(workers[0]), Study("barrage", games=9001, bots="random")
    with ThreadPoolExecutor(1) as pool:
        pool.map(lambda preamble: (first.wait(120), cluster.start_worker(preamble)), workers[1:])
        results = run(study, out=tmp_path / "out", scheduler=cluster.address, progress=True)
    assert capsys.readouterr().err.count("The workers share the folder") == do_workers_write
    assert first.poll() == (-signal.SIGKILL if workers[1:] else None)
    assert sum(adopted) > study.games / 3 if do_workers_write else not adopted
    assert set(results.folder.glob("*/*")) == set(results.manifest.files(results.folder)), "no draft is left"
    assert_same_as_on_threads(results, study)


@pytest.fixture
def patient_cluster(processes, monkeypatch):
    """Its scheduler never gives a silent worker up, so a run that waited for one would not end."""
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL", "1 day")
    monkeypatch.setattr("evenkeel.simcore.runner.cluster_workers.FROZEN_SECONDS", 2)
    monkeypatch.setattr("evenkeel.simcore.runner.cluster.MAX_CHUNK_GAMES", 20)
    monkeypatch.setattr("evenkeel.simcore.runner.cluster.DRAFT_GAMES", 20)
    processes.start_scheduler()
    return processes


@pytest.mark.parametrize("fault", ["cold", "frozen"])
@pytest.mark.parametrize("joins_late", [False, True])
def test_a_cold_or_frozen_worker_holds_up_no_other(patient_cluster, tmp_path, fault, joins_late):
    study = Study("barrage", games=2000, bots="random")
    patient_cluster.start_worker()
    with open_crew(scheduler=patient_cluster.address) as executor:
        if joins_late:
            played_seats(executor, study, range(1))
        slow = patient_cluster.start_worker(COMPILES_FOR_EVER if fault == "cold" else FREEZES_IN_ITS_THIRD_CHUNK)
        while fault == "frozen" and not os.waitpid(slow.pid, os.WUNTRACED | os.WNOHANG)[0]:
            played_seats(executor, study, range(400))
        assert_same_as_on_threads(run(study, out=tmp_path / "out", scheduler=executor), study)


def test_a_worker_that_is_frozen_from_the_start_holds_up_no_other(patient_cluster, tmp_path):
    patient_cluster.start_worker()
    patient_cluster.start_worker().send_signal(signal.SIGSTOP)
    assert run(Study("barrage", games=200), out=tmp_path / "out", scheduler=patient_cluster.address).is_complete


def test_games_pass_to_a_new_worker_when_the_only_one_has_ended(patient_cluster, tmp_path):
    doomed = patient_cluster.start_worker(DIES_IN_ITS_THIRD_CHUNK)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: (doomed.wait(120), patient_cluster.start_worker()))
        assert run(Study("barrage", games=200), out=tmp_path / "out", scheduler=patient_cluster.address).is_complete


def test_workers_that_all_die_compiling_end_the_run(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("evenkeel.simcore.runner.cluster_workers.MAX_DEATHS", 1)
    cluster.start_worker(DIES_COMPILING)
    with pytest.raises(EvenkeelError, match="One worker after another died"):
        run(Study("barrage"), out=tmp_path / "out", scheduler=cluster.address)


def test_a_worker_with_another_python_is_refused(cluster, tmp_path):
    cluster.start_worker(ANOTHER_PYTHON)
    with pytest.raises(EvenkeelError, match=r"Worker tcp://127.0.0.1:\d+ has Python 3.7, but this machine has 3"):
        run(Study("barrage"), out=tmp_path / "out", scheduler=cluster.address)


def test_a_scheduler_with_another_python_is_refused(processes, tmp_path):
    processes.start_scheduler(preamble=ANOTHER_PYTHON)
    with pytest.raises(EvenkeelError, match=r"The scheduler at .* has Python 3\.7"):
        run(Study("barrage"), out=tmp_path / "out", scheduler=processes.address)


def certificate(path):
    """One file with a key and the certificate that it signs."""
    options = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={path.stem}", "-keyout", "-"]
    path.write_bytes(subprocess.run(["openssl", "req", *options], capture_output=True, check=True).stdout)
    return str(path)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make certificates")
def test_a_fault_of_tls_is_named(processes, tmp_path, monkeypatch):
    import dask

    monkeypatch.setattr("evenkeel.simcore.runner.cluster.CONNECT_SECONDS", 3)
    ours, other = certificate(tmp_path / "ours.pem"), certificate(tmp_path / "other.pem")
    processes.start_scheduler("--protocol", "tls", "--tls-ca-file", ours, "--tls-cert", ours)

    def connect(authority, client, address=processes.address):
        settings = {"distributed.comm.tls.ca-file": authority, "distributed.comm.tls.client.cert": client}
        with dask.config.set(settings), open_crew(scheduler=address) as executor:
            return executor.threads()

    assert connect(ours, ours) == 1
    for settings, words in [
        ((None, None), "TLS failed.*no certificates are set"),
        ((other, ours), "TLS failed.*certificate verify failed"),
        ((str(tmp_path / "gone.pem"), ours), "TLS failed.*No such file"),
        ((ours, other), "TLS fail.*client.cert"),
        ((None, None, processes.address.replace("tls", "tcp")), "start its address with tls://"),
    ]:
        with pytest.raises(EvenkeelError, match=words):
            connect(*settings)


def test_a_run_goes_on_after_its_client_is_killed_and_after_its_scheduler_is(cluster, tmp_path):
    cluster.start_worker()
    with cluster.start_client(cluster.address) as client:
        client.kill()
    folder = (tmp_path / "out").rename(tmp_path / "killed")
    assert_it_can_be_finished(folder, cluster.address)

    client = cluster.start_client(cluster.address)
    cluster.scheduler.kill()
    message = client.communicate()[1]
    assert (client.returncode, "is lost" in message, "Traceback" in message) == (1, True, False), message
    assert f"Stopped with {stored(tmp_path / 'out'):,} games saved" in message
    assert_it_can_be_finished(tmp_path / "out")


def test_a_scheduler_that_stops_answering_is_given_up(cluster, tmp_path):
    cluster.start_worker()
    client = cluster.start_client(cluster.address, silence=4)
    cluster.scheduler.send_signal(signal.SIGSTOP)
    message = client.communicate()[1]
    assert (client.returncode, "is lost" in message, "Traceback" in message) == (1, True, False), message
    assert_it_can_be_finished(tmp_path / "out")


@pytest.mark.parametrize(
    ("preamble", "has"),
    [(ANOTHER_VERSION, "engine version 0"), (WITHOUT_EVENKEEL, "no Even")],
    ids=["another version", "none"],
)
def test_a_worker_with_another_engine_is_refused_also_if_it_joins_late(cluster, tmp_path, preamble, has):
    study, refusal = Study("barrage", games=9), f"Worker tcp://127.0.0.1:\\d+ has .*{has}.* Install the same Evenkeel"
    with open_crew(scheduler=cluster.address) as executor:
        executor.job(resolve(study), 0, print)
        cluster.start_worker(preamble)
        with pytest.raises(EvenkeelError, match=refusal):
            run(study, out=tmp_path / "out", scheduler=executor)
    with open_crew(scheduler=cluster.address) as executor, pytest.raises(EvenkeelError, match=refusal):
        executor.job(resolve(study), 0, print)
    assert ResultSet(tmp_path / "out").manifest.shards == []


def test_a_cluster_without_workers_is_waited_for_and_then_given_up(cluster, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("evenkeel.simcore.runner.cluster.NOTICE_SECONDS", 0)
    monkeypatch.setattr("evenkeel.simcore.runner.cluster.NO_WORKER_SECONDS", 2)
    with pytest.raises(EvenkeelError, match="The cluster has no worker"):
        run(Study("barrage"), out=tmp_path / "out", scheduler=cluster.address, progress=True)
    assert capsys.readouterr().err.count(f"Start one with `dask worker {cluster.address}`") == 1


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_scheduler_is_named(tmp_path, monkeypatch, listens):
    monkeypatch.setattr("evenkeel.simcore.runner.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        with pytest.raises(EvenkeelError, match=f"No Dask scheduler answers at {address}"):
            run(Study("barrage"), out=tmp_path / "out", scheduler=address)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("ending", ["ctrl-c", "client killed", "workers killed"])
def test_a_local_cluster_listens_only_on_loopback_and_ends_with_its_run(processes, tmp_path, ending):
    import psutil  # it comes with Dask

    client = processes.start_client("local")
    [worker] = psutil.Process(client.pid).children()
    ports = [port for process in (psutil.Process(client.pid), worker) for port in process.net_connections()]
    assert {port.laddr.ip for port in ports} == {"127.0.0.1"}
    if ending == "ctrl-c":
        os.killpg(client.pid, signal.SIGINT)
    else:
        (client if ending == "client killed" else worker).kill()
    message = client.communicate()[1]  # it returns only once the worker, which shares the pipe, has ended too
    status, words = {
        "ctrl-c": (130, "Stopped with"),
        "client killed": (-signal.SIGKILL, ""),
        "workers killed": (1, "Every worker of the local cluster has ended"),
    }[ending]
    assert (client.returncode, words in message, "Traceback" in message) == (status, True, False), message
    assert_it_can_be_finished(tmp_path / "out")
