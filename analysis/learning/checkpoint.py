"""Saves what a training has done so far, so that it can go on after an interruption."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from evenkeel.simcore.study.networks import arrays_in

Leaves = list[NDArray[Any]]


class Counts(BaseModel):
    games: int = 0
    chunks: int = 0
    steps: int = 0


class Point(BaseModel):
    """On the learning curve, the network so far takes one seat for `n` games."""

    minutes: float
    after_games: int
    n: int
    win_rate: float | None
    low: float
    high: float


class Checkpoint(BaseModel):
    identity: str
    seconds: float = 0.0
    counts: Counts = Counts()
    curve: list[Point] = []
    leaves: list[Any] = []
    """These arrays hold the weights in floats, and the state of the optimiser."""

    def content(self) -> bytes:
        about = np.frombuffer(self.model_dump_json(exclude={"leaves"}).encode(), np.uint8)
        np.savez(buffer := io.BytesIO(), about, *self.leaves)
        return buffer.getvalue()

    @classmethod
    def of(cls, content: bytes) -> "Checkpoint":
        """Raises `ValueError` if it is damaged."""
        about, *leaves = arrays_in(content).values()
        return cls.model_validate_json(about.tobytes()).model_copy(update={"leaves": leaves})
