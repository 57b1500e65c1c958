"""Memoises a search's evaluations on disk, so that it can be stopped at any moment and go on.

A search keeps no state of its own. It is written as a pure function of its seed, its budget and what `Journal.recall`
gives it. Run again, it asks for the same evaluations in the same order, gets the finished ones at once, and so reaches
the point where it stopped and, in the end, the same answer.
"""

import hashlib
import io
import json
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.atomic_write import os_errors, write_whole
from evenkeel.simcore.files.writing import locked

FOLDER = "journal"
_SEARCH, _SECONDS = "search.json", "_seconds"

Arrays = dict[str, Any]
"""The values are numpy arrays, or lists of numbers or of text, which come back as arrays."""


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True, default=repr)


class Journal:
    """Without a folder, it remembers nothing beyond this process."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._seen: dict[str, Arrays] = {}
        self.games = 0
        """It counts the games of each evaluation asked for so far once, whether they were played now or before."""
        self.seconds = 0.0
        self.stored = len(list(folder.glob("*.npz"))) if folder else 0

    def recall(self, key: object, games: int, evaluate: Callable[[], Arrays]) -> Arrays:
        """Return what `evaluate` returns, calling it only if this key is new. `games` is what it costs of the budget.

        The key is plain data that names all that decides the result, such as the changes, bots, seed and games.
        Compile before the first call, or that time counts as play.
        """
        name = hashlib.sha256(_text(key).encode()).hexdigest()[:24]
        if name not in self._seen:
            arrays = self._read(name)
            if arrays is None:
                start = time.perf_counter()
                made = {**evaluate(), _SECONDS: time.perf_counter() - start}
                arrays = {label: np.asarray(values) for label, values in made.items()}
                self._write(name, arrays)
            self.games += games
            self.seconds += float(arrays.pop(_SECONDS))
            self._seen[name] = arrays
        return self._seen[name]

    def _read(self, name: str) -> Arrays | None:
        """A damaged entry is played again."""
        if self._folder is None:
            return None
        try:
            with (self._folder / f"{name}.npz").open("rb") as file, np.load(file) as stored:
                return dict(stored) if _SECONDS in stored else None
        except (OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error):
            return None

    def _write(self, name: str, arrays: Arrays) -> None:
        if self._folder is None:
            return
        np.savez_compressed(content := io.BytesIO(), allow_pickle=False, **arrays)
        write_whole(self._folder / f"{name}.npz", content.getvalue())


def _begin(home: Path, search: Mapping[str, object]) -> None:
    path, wanted = home / _SEARCH, json.loads(_text(search))
    if not path.exists():
        write_whole(path, _text(search).encode())
    try:
        with os_errors(f"read {path}", kind=InputError):
            stored = dict(json.loads(path.read_text(encoding="utf-8")))
    except (ValueError, TypeError):
        raise InputError(f"{path} is damaged. Delete it, then run the same command to go on.") from None
    if different := [name for name in wanted | stored if stored.get(name) != wanted.get(name)]:
        raise InputError(
            f"{home.parent} holds another search, which differs in: {', '.join(different)}. "
            "Give `out=` a new folder, or delete that one."
        )


@contextmanager
def open_journal(folder: Path, search: Mapping[str, object]) -> Iterator[Journal]:
    """Keep `folder` for one search and one writer.

    `search` says which search this is, in plain data under names that a user would know. Leave the budget out of it,
    so that a larger one can be given to the same folder.
    """
    with locked(folder):
        _begin(folder / FOLDER, search)
        yield Journal(folder / FOLDER)
