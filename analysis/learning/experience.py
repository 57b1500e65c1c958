"""Turns the samples that games leave into what the network should learn from them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from evenkeel.simcore.jit.records import MAX_SEATS, Packed
from evenkeel.simcore.network.records import GAME_OVER

SURE = 0.995
"""A move that was this likely says nothing about the policy."""
DECISIONS_PER_POSITION = 4
"""For so many decisions, the value is also fitted to one other position."""


class Experience(NamedTuple):
    """Every array has a row for each step of the optimiser. The positions are the decisions', and then some others."""

    observations: NDArray[np.int16]
    gains: NDArray[np.float32]
    """The seat went on to get about this much more than its standing."""
    moves: NDArray[np.int16]
    chances: NDArray[np.float32]
    advantages: NDArray[np.float32]


def advantages_of(samples: Packed, trace: float) -> NDArray[np.float64]:
    """Generalised advantage estimation (Schulman and others, 2016) along each seat's samples, with λ as `trace`."""
    order = np.argsort(samples["game"].astype(np.int64) * MAX_SEATS + samples["seat"], kind="stable")
    values, is_over = samples["value"][order], samples["move_count"][order] == GAME_OVER
    running = lfilter([1.0], [1.0, -trace], np.diff(values, append=0.0)[::-1])[::-1]
    places, ends = np.arange(len(order)), np.flatnonzero(is_over)
    end = ends[np.searchsorted(ends, places)]
    advantages = np.empty(len(order))
    advantages[order] = running - trace ** (end - places) * running[end]
    return advantages


def shape_rewards(samples: Packed, weight: float) -> None:
    """Add to each final reward for the seat's standardised lead in points, or take away if low scores win."""
    is_over = samples["move_count"] == GAME_OVER
    leads = samples["standing"][is_over] - samples["standing"][is_over].mean()
    do_low_scores_win = np.ptp(rewards := samples["value"][is_over]) > 0 and leads @ rewards < 0
    samples["value"][is_over] += (-weight if do_low_scores_win else weight) * leads / (leads.std() or 1.0)


def experience_of(
    samples: Packed, widths: tuple[int, int], traces: tuple[float, float], batch: int, rng: np.random.Generator
) -> Experience:
    """Shuffle the samples into steps of `batch` decisions. `traces` are for the policy and for the value."""
    advantages, errors = (advantages_of(samples, trace) for trace in traces)
    is_open = (samples["move_count"] > 0) & (samples["chances"][:, 0] < SURE)
    is_position = samples["move_count"] != GAME_OVER
    decisions, others = np.flatnonzero(is_open), np.flatnonzero(is_position & ~is_open)
    steps = round(len(decisions) / batch) or min(1, len(decisions))

    def drawn(rows: NDArray[Any], count: int) -> NDArray[Any]:
        return np.resize(rng.permutation(rows), (steps, count))

    decisions = drawn(decisions, batch)
    positions = np.hstack(
        [decisions, drawn(others if len(others) else decisions.ravel(), batch // DECISIONS_PER_POSITION)]
    )
    spread = advantages[decisions].std() if steps else 0.0
    return Experience(
        samples["observation"][:, : widths[0]][positions],
        (samples["value"] + errors - samples["standing"])[positions].astype(np.float32),
        samples["moves"][:, :, : widths[1]][decisions],
        samples["chances"][decisions].astype(np.float32),
        (advantages[decisions] / (spread or 1.0)).astype(np.float32),
    )
