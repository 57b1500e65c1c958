"""Compiled kernels are kept as files in the user's cache folder, named by the keys of `cache_key.py`."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from .cache_key import KEY_DIGITS

CACHE_VARIABLE = "EVENKEEL_CACHE"
MAX_CACHE_BYTES = 256 * 2**20
CHECKSUM_BYTES = hashlib.sha256().digest_size
_OWN_FILE = re.compile(rf".+_[0-9a-f]{{{KEY_DIGITS}}}\.(nbc|lock)")


def _evict(folder: Path) -> None:
    """Delete the least recently used kernels beyond `MAX_CACHE_BYTES`, with their locks, unless they are held."""
    files = [(path, path.stat()) for path in folder.iterdir() if _OWN_FILE.fullmatch(path.name)]
    kept, total = set(), 0
    for path, status in sorted(files, key=lambda file: -file[1].st_mtime_ns):
        total += status.st_size
        if total <= MAX_CACHE_BYTES:
            kept.add(path.stem)
        elif path.suffix == ".nbc" or path.stem not in kept:
            lock = path.with_suffix(".lock")
            with suppress(OSError, NotImplementedError):  # `Timeout` is an `OSError`.
                with FileLock(lock, timeout=0):
                    path.with_suffix(".nbc").unlink(missing_ok=True)
                lock.unlink()


class CacheFile:
    """A kernel's file starts with a checksum: damaged machine code would load, and play wrongly without a sign."""

    def __init__(self, label: str, home: Path | None = None) -> None:
        folder = home or os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("evenkeel")
        self._path = Path(os.path.expanduser(folder), f"{label}.nbc")  # noqa: PTH111 (pathlib's may raise)

    def read(self) -> bytes | None:
        """Return None if the file is missing or damaged. Its time of change records this use."""
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(self._path)
        checksum, content = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        return content if hashlib.sha256(content).digest() == checksum else None

    def write(self, content: bytes) -> None:
        """A failure, as on a full disk, costs only another compile."""
        with suppress(OSError):
            self._path.write_bytes(hashlib.sha256(content).digest() + content)
            _evict(self._path.parent)

    @contextmanager
    def turn_to_write(self, waiting: Callable[[], None]) -> Iterator[None]:
        """Wait until no other process is compiling this kernel. Where files cannot be locked, nobody waits."""
        lock = FileLock(self._path.with_suffix(".lock"))
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    held.enter_context(lock.acquire(timeout=0))
                except Timeout:
                    waiting()
                    held.enter_context(lock.acquire())
            yield
