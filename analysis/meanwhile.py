"""Runs a pass over a result set beside another. polars and numpy release the GIL, and one pass leaves cores idle."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def meanwhile(work: Callable[[], T]) -> Callable[[], T]:
    """Start the work on a thread of its own. The function returned waits for its result, and Ctrl-C does not."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    return future.result
