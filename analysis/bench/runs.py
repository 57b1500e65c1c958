"""Times what needs processes of its own: whole commands, two cores at once, and the first compile."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from evenkeel.simcore.errors import EvenkeelError
from evenkeel.simcore.jit.cache import CACHE_VARIABLE
from evenkeel.simcore.runner import worker
from evenkeel.simcore.runner.executors import usable_cores
from evenkeel.simcore.store.drafts import ROW_GROUP_GAMES, SHARD_GAMES, Draft
from evenkeel.simcore.store.writer import open_store
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

START_GAMES = 100
STARTS = 5
SCALING_ROUNDS = 5
SCALING_SHARE = 1 / 40
SHORT_RUN_SHARE = 1 / 8
"""The kernel runs for these shares of `seconds` in each thread's turn, and in the shorter of the two runs."""
LONGER = 10
THREADS = 2
_PROBE = [sys.executable, "-P", str(Path(__file__).with_name("probe.py"))]
_LAUNCHER = [sys.executable, "-S", "-c", "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"]
"""A process inherits the peak memory of the one that started it, so a small one stands between."""

Figures = dict[str, float | None]


def _probe(*arguments: object, cache: str | None = None) -> dict[str, float]:
    command, start = [*_LAUNCHER, *_PROBE, *map(str, arguments)], time.perf_counter()
    environment = os.environ | ({CACHE_VARIABLE: cache} if cache else {})
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=environment)
    if done.returncode:
        raise EvenkeelError(f"A timed run failed: {done.stderr.strip()}")
    return {"seconds": time.perf_counter() - start, **json.loads(done.stdout.splitlines()[-1])}


def _run(game: str, games: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        found = _probe("run", game, "--games", games, "--workers", THREADS, "--out", folder, "--no-report")
        return found | {"bytes": sum(file.stat().st_size for file in Path(folder).glob("*/*.parquet"))}


def _gains(game: str, games: int) -> Figures:
    """Measure the speed-up over one thread of two threads, and of two processes with one each."""
    with ExitStack() as exits:
        command, pipe = [*_PROBE, "serve", game], subprocess.PIPE
        probes = [exits.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe)) for _ in range(THREADS)]

        def rate(processes: int, threads: int) -> float:
            start = time.perf_counter()
            for server in probes[:processes]:
                assert server.stdin
                server.stdin.write(f"{threads} {games * threads}\n".encode())
                server.stdin.flush()
            if not all(server.stdout and server.stdout.readline() for server in probes[:processes]):
                raise EvenkeelError(f"A timed run of {game} failed.")
            return games * threads * processes / (time.perf_counter() - start)

        rate(THREADS, 1), rate(1, THREADS)  # to load the kernel
        rounds = [(rate(1, 1), rate(1, THREADS), rate(THREADS, 1)) for _ in range(SCALING_ROUNDS)]
    return {
        "gain_two_threads": statistics.median(threads / one for one, threads, _ in rounds),
        "gain_two_processes": statistics.median(processes / one for one, _, processes in rounds),
    }


def _stored_per_second(game: str, games: int) -> int:
    study = resolve(Study(game))
    packed = worker.play(worker.pack_study(study), 0, range(games))[0].games
    assert not isinstance(packed, Draft)
    firsts = range(0, SHARD_GAMES - games + 1, games)[: LONGER * LONGER]
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder), study, SHARD_GAMES, "") as store:
        store.begin()
        start = time.process_time()
        for first in firsts:
            store.add(0, first, worker.unpack_tables(packed))
        store.commit()
        return round(len(firsts) * games / (time.process_time() - start))


def _cores_sharing_a_folder(game: str, games_per_second: float) -> Figures:
    """Each core brings a shard every few seconds, and the starting process has a second of CPU in each second."""
    if not find_spec("distributed"):
        return {}
    from evenkeel.simcore.runner.cluster import DRAFT_GAMES, DRAFT_SECONDS

    cpu, shard_seconds = _probe("commit", game)["cpu_per_shard"], min(DRAFT_SECONDS, DRAFT_GAMES / games_per_second)
    return {"commit_ms": 1000 * cpu, "cores_sharing_a_folder": round(shard_seconds / cpu)}


def time_runs(game: str, games_per_second: float, seconds: float) -> Figures:
    games = max(1, round(games_per_second * seconds * SHORT_RUN_SHARE))
    starts = [_run(game, START_GAMES) for _ in range(STARTS)]
    short, long = _run(game, games), _run(game, LONGER * games)
    return {
        "start_seconds": statistics.median(start["seconds"] for start in starts),
        "short_run_games": games,
        "short_run_seconds": short["seconds"],
        "short_run_peak_mb": short["peak_mb"],
        "long_run_games": LONGER * games,
        "long_run_seconds": long["seconds"],
        "long_run_peak_mb": long["peak_mb"],
        "outside_kernel": 1 - long["kernel"] / long["cpu"],
        "outside_kernel_once_started": 1 - long["kernel_once_started"] / long["cpu_once_started"],
        **_gains(game, max(1, round(games_per_second * seconds * SCALING_SHARE))),
        "bytes_per_game": round(long["bytes"] / (LONGER * games)),
        "stored_per_second": (stored := _stored_per_second(game, min(games, ROW_GROUP_GAMES))),
        "cores_sending_rows": round(stored / games_per_second),
        **_cores_sharing_a_folder(game, games_per_second),
    }


def compile_seconds(games: list[str]) -> dict[str, float]:
    """Measure the CPU time that each game takes to compile into an empty cache, on a core each if there are enough."""
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(usable_cores()) as pool:
        return dict(zip(games, pool.map(lambda game: _probe("compile", game, cache=cache)["cpu"], games), strict=True))
