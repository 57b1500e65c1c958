"""Starts a cluster on this machine's loopback address. Run as a module, this is one of its workers.

Dask would start the workers with `multiprocessing`, which runs a user's script again in each of them and lets
Ctrl-C reach them all. These are plain processes that end when their standard input closes, as it does at a kill.
"""

import asyncio
import logging
import os
import subprocess
import sys
import threading
from contextlib import ExitStack

from ..errors import EvenkeelError
from ..study.resolved import ResolvedStudy
from .cluster import Cluster, dask
from .executors import Compiling

LOOPBACK = "127.0.0.1"
_HTTP_ADDRESS = f"{LOOPBACK}:0"
"""Even without a dashboard Dask serves a health check, by default to every network."""


class LocalCluster(Cluster):
    def __init__(self, workers: int) -> None:
        with ExitStack() as exits:
            scheduler = dask.LocalCluster(
                n_workers=0,
                host=LOOPBACK,
                protocol="tcp://",
                scheduler_port=0,
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": _HTTP_ADDRESS},
                silence_logs=logging.CRITICAL,
            )
            address = exits.enter_context(scheduler).scheduler_address
            self._processes = []
            for _ in range(workers):
                command = [sys.executable, "-P", "-m", __name__, address]
                process = exits.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
                exits.callback(process.kill)
                self._processes.append(process)
            super().__init__(address)
            self._exits.push(exits.pop_all())

    def threads(self) -> int:
        if all(process.poll() is not None for process in self._processes):
            raise EvenkeelError(
                "Every worker of the local cluster has ended. Try fewer `workers=`, or no `scheduler=`."
            )
        return super().threads()

    def _prepare(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> None:
        study.engine(scenario, compiling=compiling)  # into the cache, or each worker would compile it


async def _serve(address: str) -> None:
    options = {"nthreads": 1, "memory_limit": 0, "dashboard": False, "dashboard_address": _HTTP_ADDRESS}
    async with dask.Worker(address, host=LOOPBACK, **options) as worker:
        await worker.finished()


def _end_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    logging.disable(logging.CRITICAL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    asyncio.run(_serve(sys.argv[1]))
    os._exit(0)
