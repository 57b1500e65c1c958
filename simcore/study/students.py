"""Reads and writes a student: the small network by which a game's default bot plays, if the game ships one."""

import base64
import io
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import InputError
from ..game.game import Game
from ..jit.records import Packed, blanks
from ..network.student import GATES, HIDDEN, INPUTS, MAX_KINDS, MAX_TAGS, OPTION_INPUTS, UNITS, Student
from .networks import SUFFIX, Layers, arrays_in, by_pairs

STUDENT = f"student{SUFFIX}"
"""This is the shipped file's name, and the key under which a bot's weights hold the file in base 64."""
SHAPES = {
    "setting_weights": (INPUTS, HIDDEN),
    "position_weights": (INPUTS, HIDDEN),
    "context_weights": (HIDDEN, UNITS),
    "gate_weights": (HIDDEN, GATES),
    "option_weights": (MAX_KINDS, OPTION_INPUTS, UNITS),
    "output_weights": (MAX_KINDS, UNITS),
    "tag_weights": (MAX_TAGS, HIDDEN),
    "hidden_bias": (HIDDEN,),
    "context_bias": (UNITS,),
    "gate_bias": (GATES,),
    "margins": (GATES,),
}
_MATRICES = ("setting_weights", "position_weights", "context_weights", "gate_weights", "option_weights")


def student_file(layers: Layers) -> bytes:
    np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **layers)
    return buffer.getvalue()


def shipped_student(game: Game[Any]) -> dict[str, str]:
    """Return what the default bot's weights gain, which is nothing in a game without a student."""
    file = game.data_folder / "bots" / STUDENT
    return {STUDENT: base64.b64encode(file.read_bytes()).decode()} if file.exists() else {}


def packed_student(layers: Layers) -> Packed:
    """Lay the weights out as the kernel reads them."""
    student = blanks(Student, 1)
    for name, layer in layers.items():
        holder = next(part for part in (student, student["kinds"], student["tags"]) if name in (part.dtype.names or ()))
        holder[name][0] = by_pairs(layer) if name in _MATRICES else layer
    return student


@lru_cache(maxsize=2)
def _decoded(text: str) -> Packed:
    try:
        layers = arrays_in(base64.b64decode(text))
    except ValueError:
        layers = {}
    if {name: layer.shape for name, layer in layers.items()} != SHAPES:
        raise InputError(f"The {STUDENT} in the manifest is damaged. Restore the manifest from a copy.")
    return packed_student(layers)


def without_student(weights: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in weights.items() if name != STUDENT}


def student_in(weights: Mapping[str, Any] | None) -> Packed | None:
    return _decoded(str(weights[STUDENT])) if weights and STUDENT in weights else None
