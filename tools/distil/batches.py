"""Lays recorded decisions out for the optimiser: their options in blocks, each of one kind."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evenkeel.simcore.barrage.bots.student.options import IS_COPIED
from evenkeel.simcore.barrage.bots.student.records import Gate
from evenkeel.simcore.jit.records import Packed
from evenkeel.simcore.jit.vectors import NUMBER_SCALE
from evenkeel.simcore.network.student import GATES, MAX_KINDS

OPTIONS, DECISIONS, BLOCK = 12288, 2048, 64
"""A batch has at most so many options and decisions."""
BLOCKS = OPTIONS // BLOCK + MAX_KINDS


class Batch(NamedTuple):
    """The padding among the options belongs to a last decision and a last move, which do not count."""

    # For each decision
    inputs: NDArray[np.int16]
    is_real: NDArray[np.bool_]
    has_gate: NDArray[np.bool_]
    advantages: NDArray[np.float32]
    chances: NDArray[np.float32]
    # For each move
    targets: NDArray[np.float32]
    move_decisions: NDArray[np.int32]
    # For each block, and then for each option
    kinds: NDArray[np.int32]
    options: NDArray[np.int16]
    tags: NDArray[np.int16]
    gates: NDArray[np.int32]
    opened_by: NDArray[np.int32]
    biases: NDArray[np.float32]
    moves: NDArray[np.int32]
    decisions: NDArray[np.int32]


def _spread(values: NDArray[Any], places: Any, length: int, blank: int = 0) -> NDArray[Any]:
    spread = np.full((length, *values.shape[1:]), blank, values.dtype)
    spread[places] = values
    return spread


def batches(
    rows: Packed, labelled: Packed, advantages: NDArray[Any] | None, passes: float, rng: np.random.Generator
) -> Iterator[Batch]:
    """With no `advantages` the targets are `expert`'s chances. Otherwise each is the move that was drawn."""
    counts = rows["move_count"].astype(np.int64)
    starts, inputs = np.cumsum(counts) - counts, np.hstack([rows["setting"], rows["position"]])
    options, kinds, tags, gates, indices = (
        np.ascontiguousarray(labelled["option"][name]) for name in ("inputs", "kind", "tag", "gate", "index")
    )
    opened_by = np.where(options[:, IS_COPIED], np.int32(Gate.COPIES), gates)
    biases = labelled["option"]["bias"].astype(np.float32) / NUMBER_SCALE
    is_first = np.diff(indices, prepend=-1) != 0
    is_first[starts] = True
    if advantages is None:
        odds = np.exp(labelled["logit"] - np.repeat(np.maximum.reduceat(labelled["logit"], starts), counts)) * is_first
        targets, advantages = odds / np.repeat(np.add.reduceat(odds, starts), counts), np.zeros(len(rows))
    else:
        targets = indices == np.repeat(rows["chosen"], counts)
    left = np.resize(rng.permutation(len(rows)), int(passes * len(rows)))
    while len(left) > DECISIONS:
        taken = left[:DECISIONS][np.cumsum(counts[left[:DECISIONS]]) <= OPTIONS]
        left, sizes, real = left[len(taken) :], counts[taken], slice(len(taken))
        decisions = np.repeat(np.arange(len(taken), dtype=np.int32), sizes)
        own = np.repeat(starts[taken] - np.cumsum(sizes) + sizes, sizes) + np.arange(len(decisions))
        of_kind, firsts = np.bincount(kinds[own], minlength=MAX_KINDS), is_first[own]
        blocks, places = -(-of_kind // BLOCK), np.empty(len(own), np.int64)
        gaps = (np.cumsum(blocks) - blocks) * BLOCK - np.cumsum(of_kind) + of_kind
        places[np.argsort(kinds[own].astype(np.int8), kind="stable")] = np.arange(len(own)) + np.repeat(gaps, of_kind)
        yield Batch(
            _spread(inputs[taken], real, DECISIONS + 1),
            np.arange(DECISIONS + 1) < len(taken),
            np.bincount(decisions * GATES + opened_by[own], minlength=(DECISIONS + 1) * GATES).reshape(-1, GATES) > 0,
            _spread(advantages[taken].astype(np.float32), real, DECISIONS + 1),
            _spread(rows["chance"][taken].astype(np.float32), real, DECISIONS + 1, 1),
            _spread(targets[own[firsts]].astype(np.float32), slice(firsts.sum()), OPTIONS + 1),
            _spread(decisions[firsts], slice(firsts.sum()), OPTIONS + 1, DECISIONS),
            _spread(np.repeat(np.arange(MAX_KINDS, dtype=np.int32), blocks), slice(blocks.sum()), BLOCKS),
            _spread(options[own], places, BLOCKS * BLOCK),
            _spread(tags[own], places, BLOCKS * BLOCK),
            _spread(gates[own], places, BLOCKS * BLOCK),
            _spread(opened_by[own], places, BLOCKS * BLOCK),
            _spread(biases[own], places, BLOCKS * BLOCK),
            _spread(np.cumsum(firsts, dtype=np.int32) - 1, places, BLOCKS * BLOCK, OPTIONS),
            _spread(decisions, places, BLOCKS * BLOCK, DECISIONS),
        )
