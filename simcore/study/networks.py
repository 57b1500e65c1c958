"""Reads and writes the `.npz` files that hold a network, in the format that docs/reference/methods.md gives."""

import base64
import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError, quoted
from ..files.limits import MAX_UNPACKED_BYTES
from ..files.text import read_bytes
from ..game.game import Game
from ..game.plugins import built_in_games
from ..jit.records import Layout, Nested, Number, Packed, blanks, fields_of
from ..jit.vectors import PAIR
from ..network.records import HIDDEN, MAX_INPUTS, MAX_MOVE_INPUTS, NARROW, Network
from .weights import checked_weights

NETWORK_FORMAT = 1
SUFFIX = ".npz"
NETWORK = "network.npz"
"""A bot's weights hold its network file under this key, in base 64. No weight can have such a name."""
_NAMED_ROWS = {"hidden_weights": "observation", "move_weights": "move_inputs"}

Layers = dict[str, NDArray[np.int16]]


def _names(layout: Layout, prefix: str) -> Iterator[str]:
    if isinstance(layout, Number):
        yield prefix[1:]
    elif isinstance(layout, Nested):
        for name, field in fields_of(layout.record).items():
            yield from _names(field, f"{prefix}.{name}")
    else:
        for key in [member.name.lower() for member in layout.keys] if layout.keys else range(layout.length):
            yield from _names(layout.item, f"{prefix}.{key}")


def input_names(game: Game[Any], record: str) -> list[str]:
    """Name the inputs of the game's `observation` or `move_inputs`, in order."""
    return list(_names(fields_of(game.forward_model.notes)[record], ""))


def layer_shapes(inputs: int, move_inputs: int) -> dict[str, tuple[int, ...]]:
    matrices = {"hidden_weights": (inputs, HIDDEN), "move_weights": (move_inputs, NARROW)}
    matrices |= dict.fromkeys(("context_weights", "gate_weights", "critic_weights"), (HIDDEN, NARROW))
    return {name: matrices.get(name, field.dtype.shape) for name, field in fields_of(Network).items()}


def by_pairs(matrices: NDArray[np.int16]) -> NDArray[np.int16]:
    """Flatten the last two axes, which are a layer's inputs and outputs, in the order that `apply_layer` reads."""
    *stack, _, width = matrices.shape
    return matrices.reshape(*stack, -1, PAIR, width).swapaxes(-1, -2).reshape(*stack, -1)


def packed_network(layers: Layers) -> Packed:
    """Lay the weights out as the kernel reads them."""
    network = blanks(Network, 1)
    for name, shape in layer_shapes(MAX_INPUTS, MAX_MOVE_INPUTS).items():
        whole = np.zeros(shape, np.int16)
        whole[: len(layers[name])] = layers[name]
        network[name][0] = by_pairs(whole) if len(shape) > 1 else whole
    return network


@dataclass(frozen=True)
class NetworkFile:
    layers: Layers
    weights: dict[str, Any]
    """The network was trained to correct the scores of the heuristic with these."""
    command: str = ""

    def content(self, game: Game[Any]) -> bytes:
        about = {"format": NETWORK_FORMAT, "game": game.name, "command": self.command, "weights": self.weights}
        about |= {record: input_names(game, record) for record in _NAMED_ROWS.values()}
        arrays: dict[str, Any] = {"about": np.frombuffer(json.dumps(about).encode(), np.uint8), **self.layers}
        np.savez_compressed(buffer := io.BytesIO(), **arrays)
        return buffer.getvalue()


def arrays_in(content: bytes) -> dict[str, NDArray[Any]]:
    """Raises `ValueError` for anything but a whole `.npz` file of numbers. Nothing is unpickled."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("it is too large")
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            return {name: np.asarray(arrays[name]) for name in arrays}
    except Exception as error:  # zipfile, zlib and numpy each have their own
        raise ValueError from error


def _parsed(game: Game[Any], content: bytes) -> NetworkFile:
    """An input that the file lacks gets no weight, so a file keeps working when a release adds inputs."""
    arrays = arrays_in(content)
    about = json.loads(arrays["about"].tobytes())
    if about["format"] > NETWORK_FORMAT:
        raise InputError(f"it is in format {about['format']}, which is newer than this Evenkeel. Upgrade Evenkeel.")
    if about["game"] != game.name:
        raise InputError(f"it was trained for {quoted(about['game'])}, not {game.name}. Train one for {game.name}.")
    shapes = layer_shapes(*(len(about[record]) for record in _NAMED_ROWS.values()))
    layers = {name: arrays[name] for name in shapes}
    if any(layers[name].shape != shape or layers[name].dtype != np.int16 for name, shape in shapes.items()):
        raise ValueError
    for name, record in _NAMED_ROWS.items():
        places = {known: place for place, known in enumerate(input_names(game, record))}
        if game.name not in built_in_games() and (other := sorted(places.keys() ^ set(about[record]))):
            raise InputError(
                f"it was trained for another draft of {game.title}, whose state, moves or components differ, as at "
                f"{quoted(other[0].partition('.')[2])}. Train it again, with `evenkeel bots train {game.name} "
                "--force` and that file after --out."
            )
        if unknown := [stored for stored in about[record] if stored not in places]:
            raise InputError(f"this Evenkeel does not know its input {quoted(unknown[0])}. Upgrade Evenkeel.")
        rows = np.zeros((len(places), shapes[name][1]), np.int16)
        rows[[places[stored] for stored in about[record]]] = layers[name]
        layers[name] = rows
    return NetworkFile(layers, checked_weights(game, about["weights"]), str(about["command"]))


def parsed_network(game: Game[Any], content: bytes, source: object) -> NetworkFile:
    try:
        return _parsed(game, content)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{source} is damaged, or is not a network that `evenkeel bots train` wrote. "
            "Restore it from a copy, or train it again."
        ) from None


def command_in(content: bytes) -> str | None:
    """Return the command that wrote a network file, even one for an earlier draft of its game."""
    try:
        return str(json.loads(arrays_in(content)["about"].tobytes())["command"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def weights_with_network(game: Game[Any], content: bytes, source: object) -> dict[str, Any]:
    """Return all that a bot plays by, in the form that a result set stores."""
    return parsed_network(game, content, source).weights | {NETWORK: base64.b64encode(content).decode()}


def read_network(game: Game[Any], path: Path) -> dict[str, Any]:
    return weights_with_network(game, read_bytes(path), path)


def shipped_network(game: Game[Any]) -> Path:
    return game.data_folder / "bots" / f"expert{SUFFIX}"


@lru_cache(maxsize=8)
def _decoded(game: Game[Any], text: str) -> NetworkFile:
    try:
        content = base64.b64decode(text)
    except ValueError:
        content = b""
    return parsed_network(game, content, "The network in the manifest")


def network_in(game: Game[Any], weights: Mapping[str, Any] | None) -> NetworkFile | None:
    return _decoded(game, str(weights[NETWORK])) if weights and NETWORK in weights else None
