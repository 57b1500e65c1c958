"""Treats a game's weights as one vector, and says how far tuning may move each."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evenkeel.simcore.errors import InputError, advice, folded, quoted
from evenkeel.simcore.files.text import read_toml
from evenkeel.simcore.game.game import Game
from evenkeel.simcore.jit.records import Layout, Nested, Number, fields_of, pack
from evenkeel.simcore.study.weights import HEURISTIC, locate_weights, read_weights, weights_record

from ..stats.intervals import Floats

SHARED_BY_STAGES = 0.7
"""In a random change, a weight's numbers for the different rounds have this correlation."""
DECIMALS = 3
Places = dict[str, NDArray[np.intp]]


def _places(layout: Layout, first: int, path: tuple[str, ...]) -> Places:
    """Find where each weight lies in the packed record, by its name in a file and in the shape that it has there."""
    if isinstance(layout, Number):
        return {".".join(path): np.array(first)}
    size = np.dtype(np.float64).itemsize
    if isinstance(layout, Nested):
        offsets: Any = layout.dtype.fields
        parts = [(name, field, offsets[name][1] // size) for name, field in fields_of(layout.record).items()]
    else:
        stride = layout.item.dtype.itemsize // size
        if layout.keys is None:
            steps = stride * np.arange(layout.length)
            return {name: np.add.outer(steps, inner) for name, inner in _places(layout.item, first, path).items()}
        parts = [(key.name.lower(), layout.item, key.value * stride) for key in layout.keys]
    return {k: v for name, part, offset in parts for k, v in _places(part, first + offset, (*path, name)).items()}


def _entries(table: dict[str, Any], prefix: str = "") -> Iterable[tuple[str, float]]:
    for key, value in table.items():
        yield from _entries(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


@dataclass(frozen=True)
class Space:
    """Every weight must be a 64-bit float. The game's `bots/tuning/spreads.toml` says how each is tuned."""

    game: Game[Any]

    @cached_property
    def places(self) -> Places:
        return _places(Nested(self.game.forward_model.weights), 0, ())

    @cached_property
    def size(self) -> int:
        return sum(places.size for places in self.places.values())

    @cached_property
    def _settings(self) -> dict[str, Any]:
        if not (file := self.game.data_folder / "bots" / "tuning" / "spreads.toml").exists():
            raise InputError(
                f"{self.game.title} does not say how to tune it. Write {file}, as docs/guide/own-game.md shows."
            )
        return read_toml(file)

    def _matches(self, pattern: str) -> list[str]:
        """A pattern names a weight or a table of them, and `*` stands for anything."""
        return [name for name in self.places if fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}.*")]

    def _filled(self, section: str, default: float) -> Floats:
        vector = np.full(self.size, default)
        for pattern, value in _entries(self._settings.get(section, {})):
            if not (names := self._matches(pattern)):
                raise InputError(f"{self.game.name}'s spreads.toml has {pattern}, which is no weight. Remove it.")
            for name in names:
                vector[self.places[name]] = value
        return vector

    @cached_property
    def spreads(self) -> Floats:
        return self._filled("spreads", 0.0)

    @cached_property
    def floors(self) -> Floats:
        return self._filled("floors", -math.inf)

    @property
    def lead_worth(self) -> float:
        """A point of lead in the score counts for this much, where a win is 1."""
        return float(self._settings.get("lead", 0.0))

    def vector(self, weights: dict[str, Any]) -> Floats:
        return np.array(pack(weights_record(self.game.forward_model.weights, weights)).view(np.float64))

    def weights(self, vector: Floats) -> dict[str, Any]:
        weights: dict[str, Any] = {}
        for name, places in self.places.items():
            *tables, key = name.split(".")
            table = weights
            for part in tables:
                table = table.setdefault(part, {})
            table[key] = vector[places].tolist()
        return weights

    def held_by(self, typed: str) -> list[str]:
        """List the weights that `--lock` names: by a pattern, or where a style or file differs from the default."""
        if names := self._matches(folded(typed)) or self._matches(f"*.{folded(typed)}"):
            return names
        try:
            file = locate_weights(self.game, typed, Path())
        except InputError:
            choices = [*self.places, *self.game.shipped("bots")]
            raise InputError(f"`lock=` {quoted(typed)} is no weight, style or file. {advice(typed, choices)}") from None
        own, usual = (self.vector(read_weights(self.game, one)) for one in (file, self.game.shipped("bots")[HEURISTIC]))
        return [name for name, places in self.places.items() if (own[places] != usual[places]).any()]

    @cached_property
    def _groups(self) -> NDArray[np.intp]:
        groups = np.zeros(self.size, np.intp)
        for number, places in enumerate(self.places.values()):
            groups[places] = number
        return groups

    def changes(self, random: np.random.Generator, count: int) -> Floats:
        """Draw standard normal changes, in which one weight's numbers are correlated."""
        shared = random.standard_normal((count, len(self.places)))[:, self._groups]
        own = random.standard_normal((count, self.size))
        return math.sqrt(SHARED_BY_STAGES) * shared + math.sqrt(1 - SHARED_BY_STAGES) * own

    def text(self, vector: Floats, comments: Sequence[str]) -> str:
        """Write out a weights file that gives every weight, and so stands alone."""
        heading = ["# " + re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", "?", comment) for comment in comments]
        lines = [f"{name} = {vector[places].tolist()}" for name, places in self.places.items()]
        return "\n".join([*heading, "", *lines, ""])
