"""Opens the executor that `workers` and `scheduler` ask for."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from ..errors import InputError, folded, quoted
from ..files.limits import MAX_WORKERS
from ..files.values import bounded
from .executors import Executor, Threads, usable_cores

LOCAL = "local"
MAX_PORT = 65535
_ADDRESS = re.compile(r"((?:(?:tcp|tls|ws|wss)://)?(?:[a-z\d_.-]+|\[[\da-f:.]+\]):(\d{1,5}))/?")

Scheduler = str | Executor | None
"""It is a Dask scheduler's address, "local" for a cluster on this machine, an open executor, or None for threads."""


def _address(typed: object) -> str:
    text = folded(typed) if isinstance(typed, str) else ""
    if text == LOCAL:
        return text
    match = _ADDRESS.fullmatch(text)
    if not match or not 0 < int(match[2]) <= MAX_PORT:
        raise InputError(
            f"scheduler must be {LOCAL}, or the address that `dask scheduler` printed, such as tcp://HOST:8786, "
            f"not {quoted(typed)}."
        )
    return match[1]


def _new_executor(workers: int | None, scheduler: str | None) -> Executor:
    count = usable_cores() if workers is None else bounded(workers, "workers", 1, MAX_WORKERS)
    if scheduler is None:
        return Threads(count)
    address = _address(scheduler)
    if address != LOCAL and workers is not None:
        raise InputError(f"The cluster at {address} has its own workers, and all of them play. Leave out `workers=`.")
    if find_spec("distributed") is None:
        raise InputError(
            f"`scheduler=` needs the extra evenkeel[dask]. To add it, run: {sys.executable} -m pip install distributed"
        )
    from .cluster import Cluster
    from .local_cluster import LocalCluster

    return LocalCluster(count) if address == LOCAL else Cluster(address)


@contextmanager
def open_crew(*, workers: int | None = None, scheduler: Scheduler = None) -> Iterator[Executor]:
    """Start the threads or reach the cluster once, for any number of runs. An executor that is open already stays so.

    >>> with open_crew(scheduler="local") as executor:
    ...     results = [run(Study("barrage", seed=seed), scheduler=executor) for seed in (1, 2)]
    """
    if isinstance(scheduler, Executor):
        yield scheduler
    else:
        with closing(_new_executor(workers, scheduler)) as executor:
            yield executor
