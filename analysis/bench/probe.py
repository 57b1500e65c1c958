"""Runs as the process that `runs.py` times, and prints what only it can know as a last line of JSON."""

import json
import runpy
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

TIMED_SHARDS = 100


def _peak_mb() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def _run() -> None:
    """Run the command in `sys.argv` as a user would, and time its calls of the kernel."""
    from evenkeel.simcore.play.engine import Engine

    play: Any = Engine.play
    calls: list[tuple[float, float]] = []

    def timed(*arguments: Any, **options: Any) -> Any:
        start = time.thread_time()
        batch = play(*arguments, **options)
        calls.append((time.thread_time() - start, time.process_time()))
        return batch

    Engine.play = timed  # type: ignore[method-assign]
    try:
        runpy.run_module("evenkeel.cli", run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise
    half = len(calls) // 2 - 1
    found = {
        "cpu": time.process_time(),
        "kernel": sum(seconds for seconds, _ in calls),
        "cpu_once_started": calls[-1][1] - calls[half][1],
        "kernel_once_started": sum(seconds for seconds, _ in calls[half + 1 :]),
        "peak_mb": _peak_mb(),
    }
    print(json.dumps(found))


def _serve(game: str) -> None:
    """For each line of threads and games, play those games into rows and say so."""
    from evenkeel.simcore.runner.executors import Job, Threads
    from evenkeel.simcore.study.resolved import resolve
    from evenkeel.simcore.study.study import Study

    @cache
    def job(threads: int) -> Job:
        return Threads(threads).job(resolve(Study(game)), 0, lambda *_: None)

    with suppress(KeyboardInterrupt):
        for line in sys.stdin:
            threads, games = map(int, line.split())
            print(sum(news.played for news in job(threads).play(range(games), threading.Event())), flush=True)


def _commit(game: str) -> None:
    """Have a local cluster's worker write many small shards, and time this process, which is the scheduler too."""
    from evenkeel.simcore import Study, run
    from evenkeel.simcore.runner import cluster, worker
    from evenkeel.simcore.store.writer import Store

    adopt, times = Store.adopt, []

    def timed(*arguments: Any) -> None:
        adopt(*arguments)
        times.append(time.process_time())

    Store.adopt = timed  # type: ignore[method-assign, assignment]
    vars(cluster)["DRAFT_GAMES"] = worker.LEAST_SHARD_GAMES
    with tempfile.TemporaryDirectory() as folder:
        study = Study(game, bots="random", games=TIMED_SHARDS * worker.LEAST_SHARD_GAMES)
        run(study, out=folder, scheduler="local", workers=1)
    print(json.dumps({"cpu_per_shard": (times[-1] - times[0]) / (len(times) - 1)}))


def _compile(game: str) -> None:
    from evenkeel.simcore.study.resolved import resolve
    from evenkeel.simcore.study.study import Study

    study, start = resolve(Study(game)), time.process_time()
    study.engine(0)
    print(json.dumps({"cpu": time.process_time() - start}))


if __name__ == "__main__":
    if sys.argv[1] == "run":
        _run()
    else:
        {"serve": _serve, "commit": _commit, "compile": _compile}[sys.argv[1]](sys.argv[2])
