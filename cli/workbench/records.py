"""Keeps the workbench's own working files: its jobs, its games, and what was typed into its forms."""

import logging
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic, TypeVar

from nicegui import app
from pydantic import BaseModel, ValidationError

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.atomic_write import os_errors, write_whole
from evenkeel.simcore.files.confinement import confined

HOME = Path(".workbench")
R = TypeVar("R", bound=BaseModel)


def new_name() -> str:
    """Names sort by age."""
    return f"{datetime.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"


class Records(Generic[R]):
    """Each record is one file, which is whole or as it was."""

    def __init__(self, kind: str, model: type[R]) -> None:
        self._folder, self._model = HOME / kind, model

    def _path(self, name: str) -> Path:
        return confined(self._folder / f"{Path(name).name}.json", to_write=True)

    def read(self, name: str) -> R | None:
        """A damaged file is passed over, and left as it is."""
        try:
            return self._model.model_validate_json(self._path(name).read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValidationError, InputError):
            logging.getLogger(__name__).warning("%s cannot be read, and is left out.", self._folder / name)
            return None

    def draft(self, name: str) -> R | None:
        """Return what this browser tab last kept under the name, or else what any did."""
        own = app.storage.tab.get(str(self._folder / name))
        return self._model.model_validate_json(own) if own else self.read(name)

    def keep_draft(self, name: str, record: R) -> None:
        with suppress(RuntimeError):  # The tab has just closed.
            app.storage.tab[str(self._folder / name)] = record.model_dump_json()
        self.write(name, record)

    def read_all(self) -> dict[str, R]:
        """Return them by name, the oldest first."""
        names = sorted(path.stem for path in self._folder.glob("*.json"))
        return {name: record for name in names if (record := self.read(name))}

    def write(self, name: str, record: R) -> None:
        write_whole(self._path(name), record.model_dump_json().encode())

    def delete(self, name: str) -> None:
        with os_errors(f"delete {self._path(name)}"):
            self._path(name).unlink(missing_ok=True)
