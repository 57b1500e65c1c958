"""The network in floats, and one step of proximal policy optimisation (Schulman and others, 2017). Only this needs JAX.

It mirrors `simcore/network/inference.py`. The optimiser sees each input standardised, and the kernel sees the
standardisation folded into the first layers.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.jit.records import Packed
from evenkeel.simcore.jit.vectors import LARGEST, NUMBER_SCALE, WEIGHT_SCALE
from evenkeel.simcore.network.records import GAME_OVER
from evenkeel.simcore.study.networks import Layers

from .checkpoint import Leaves
from .experience import Experience

CLIP, LARGEST_LOG_RATIO = 0.25, 2.0
VALUE_WEIGHT = 2.0
LEAST_SPREAD = 0.4
"""An input that varies less than this, such as a rare flag, is not magnified further."""
GAP = 0
"""`Prior.gap` is the first of a move's inputs."""
ILLEGAL = -1e9
FIRST_SIZES = {"hidden": 1.0, "move": 3.0, "context": 0.5, "critic": 1.4, "gate": 0.02}
"""Layers are first drawn at these sizes. With a small gate, play starts as the heuristic's."""

Weights = dict[str, Any]


class Scales(NamedTuple):
    means: Any
    spreads: Any
    move_spreads: Any


class Learner(NamedTuple):
    """This is all that training needs in order to go on."""

    weights: Weights
    average: Weights
    """A moving average of the weights is what gets played."""
    optimiser: Any
    scales: Scales


def _scale_of(name: str) -> int:
    return WEIGHT_SCALE if name.endswith("weights") else NUMBER_SCALE


def _optimiser() -> Any:
    """Muon (Jordan and others, 2024) gains about twice as fast as Adam here. `improved` applies the learning rate."""
    return optax.chain(
        optax.clip_by_global_norm(1.0), optax.contrib.muon(1.0, ns_steps=4, beta=0.9, consistent_rms=0.2)
    )


def _folded(weights: Weights, scales: Scales) -> Weights:
    hidden = weights["hidden_weights"] / scales.spreads[:, None]
    return weights | {
        "hidden_weights": hidden,
        "hidden_bias": weights["hidden_bias"] - scales.means @ hidden,
        "move_weights": weights["move_weights"] / scales.move_spreads[:, None],
    }


def _scales_of(samples: Packed, inputs: int, move_inputs: int) -> Scales:
    seen = samples["observation"][samples["move_count"] != GAME_OVER, :inputs].astype(np.float32) / NUMBER_SCALE
    moves = samples["moves"][:, :, :move_inputs].reshape(-1, move_inputs).astype(np.float32) / NUMBER_SCALE
    sizes = np.sqrt(np.square(moves).sum(axis=0) / np.count_nonzero(moves, axis=0).clip(min=1), dtype=np.float32)
    spreads = np.where(seen.any(axis=0), seen.std(axis=0).clip(min=LEAST_SPREAD), 1.0)
    return Scales(seen.mean(axis=0), spreads, sizes.clip(min=1.0))


def new_learner(layers: Layers, samples: Packed, rng: np.random.Generator) -> Learner:
    """Take up a network, with its inputs standardised by these samples. Layers that are blank are drawn at random."""
    weights = {name: layer.astype(np.float32) / _scale_of(name) for name, layer in layers.items()}
    scales = _scales_of(samples, len(weights["hidden_weights"]), len(weights["move_weights"]))
    weights["hidden_bias"] += scales.means @ weights["hidden_weights"]
    weights["hidden_weights"] *= scales.spreads[:, None]
    weights["move_weights"] *= scales.move_spreads[:, None]
    if not layers["hidden_weights"].any():
        for name, size in FIRST_SIZES.items():
            shape = weights[f"{name}_weights"].shape
            weights[f"{name}_weights"] = rng.normal(0, size / np.sqrt(shape[0]), shape).astype(np.float32)
        # An input that never varies then keeps no weight, and so does no harm at a table where it has another value.
        seen = samples["observation"][samples["move_count"] != GAME_OVER, : len(scales.means)]
        weights["hidden_weights"] *= np.ptp(seen, axis=0)[:, None] > 0
    return Learner(weights, weights, _optimiser().init(weights), scales)


def leaves_of(learner: Learner) -> Leaves:
    return [np.asarray(leaf) for leaf in jax.tree.leaves(learner)]


def with_leaves(learner: Learner, leaves: Leaves) -> Learner:
    if [leaf.shape for leaf in leaves] != [leaf.shape for leaf in leaves_of(learner)]:
        raise InputError("The saved progress is from another version of the trainer. Delete its .progress file.")
    restored: Learner = jax.tree.unflatten(jax.tree.structure(learner), leaves)
    return restored


def rounded(name: str, layer: Any) -> Any:
    return np.rint(layer * _scale_of(name)).clip(-LARGEST, LARGEST).astype(np.int16)


def layers_of(weights: Weights, scales: Scales) -> Layers:
    """Round the weights for the kernel. The first layer's bias makes up for what the rounding of its weights shifts."""
    weights, scales = jax.device_get((weights, scales))
    folded = _folded(weights, scales)

    shift = scales.means @ rounded("hidden_weights", folded["hidden_weights"]) / WEIGHT_SCALE
    folded["hidden_bias"] = weights["hidden_bias"] - shift
    return {name: rounded(name, layer) for name, layer in folded.items()}


def outputs(weights: Weights, scales: Scales, observations: Any, moves: Any) -> tuple[Any, Any]:
    """Return each position's gain, and the logits of the moves of the first few."""
    net = _folded(weights, scales)
    hidden = jax.nn.relu(observations.astype(jnp.float32) @ (net["hidden_weights"] / NUMBER_SCALE) + net["hidden_bias"])
    critic = jax.nn.relu(hidden @ net["critic_weights"] + net["critic_bias"])
    context, gate = (
        hidden[: len(moves)] @ net[f"{part}_weights"] + net[f"{part}_bias"] for part in ("context", "gate")
    )
    flat = moves.reshape(-1, moves.shape[-1]).astype(jnp.float32) @ (net["move_weights"] / NUMBER_SCALE)
    own = jax.nn.relu(flat.reshape(*moves.shape[:2], -1) + context[:, None])
    logits = (own * gate[:, None]).sum(axis=-1) - net["prior_weights"] * moves[:, :, GAP] / NUMBER_SCALE
    return critic @ net["value_weights"] + net["value_bias"], logits


def _loss(weights: Weights, scales: Scales, step: Experience, entropy_weight: float) -> Any:
    gains, logits = outputs(weights, scales, step.observations, step.moves)
    log_chances = jax.nn.log_softmax(jnp.where(step.chances > 0, logits, ILLEGAL))
    log_ratio = log_chances[:, 0] - jnp.log(step.chances[:, 0] / step.chances.sum(axis=1))
    ratio = jnp.exp(jnp.minimum(log_ratio, LARGEST_LOG_RATIO))
    reward = jnp.minimum(ratio * step.advantages, ratio.clip(1 - CLIP, 1 + CLIP) * step.advantages).mean()
    entropy, error = -(jnp.exp(log_chances) * log_chances).sum(axis=1).mean(), jnp.square(gains - step.gains).mean()
    return VALUE_WEIGHT * error - reward - entropy_weight * entropy


@jax.jit
def improved(learner: Learner, step: Experience, rate: float, entropy_weight: float, memory: float) -> Learner:
    gradient = jax.grad(_loss)(learner.weights, learner.scales, step, entropy_weight)
    change, optimiser = _optimiser().update(gradient, learner.optimiser, learner.weights)
    weights = jax.tree.map(lambda weight, by: weight + rate * by, learner.weights, change)
    return Learner(weights, optax.incremental_update(weights, learner.average, 1 - memory), optimiser, learner.scales)
