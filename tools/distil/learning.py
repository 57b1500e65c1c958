"""The student in floats, as `simcore/network/student.py` has it in integers, and a step of the optimiser."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from evenkeel.analysis.learning.gradients import CLIP, ILLEGAL, Weights, rounded
from evenkeel.simcore.jit.records import Packed
from evenkeel.simcore.network.student import CONSTANT, INPUTS, MAX_KINDS
from evenkeel.simcore.study.networks import Layers
from evenkeel.simcore.study.students import SHAPES

from .batches import BLOCK, BLOCKS, DECISIONS, OPTIONS, Batch

FIRST_SIZES = {"setting": 0.1, "position": 0.1, "context": 0.12, "gate": 0.05, "option": 0.25, "output": 0.15}
LEAST_SPREAD, TINY, LARGEST_RATIO = 0.5, 1e-20, 7.0
GATE_WEIGHTS, ENTROPY_WEIGHT = {True: 0.5, False: 0.08}, 0.02
"""The gates are fitted to the chances of their moves with this weight: when imitating, and afterwards."""
OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(1.0, b2=0.99))


def new_student(rows: Packed, labelled: Packed, rng: np.random.Generator) -> tuple[Weights, Weights]:
    """Return random weights, and each input's mean and spread. An input that never varies never gets a weight."""
    options, turns = labelled["option"], rows[rows["position"][:, 0] == CONSTANT]
    by_kind = [options["inputs"][options["kind"] == kind] for kind in range(MAX_KINDS)]
    seen = {
        "setting": [turns["setting"]],
        "position": [turns["position"]],
        "option": [inputs if len(inputs) else np.zeros_like(options["inputs"][:1]) for inputs in by_kind],
    }
    weights = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items() if name != "margins"}
    for name, size in FIRST_SIZES.items():
        weights[f"{name}_weights"] += rng.normal(0, size, SHAPES[f"{name}_weights"])
    scales = {}
    for name, groups in seen.items():
        means, spreads = (np.squeeze([figure(group, axis=0) for group in groups]) for figure in (np.mean, np.std))
        if name != "setting":
            means[..., 0], spreads[..., 0] = 0, CONSTANT
        scales[name] = np.float32(means), np.float32(np.where(spreads > 0, spreads.clip(min=LEAST_SPREAD), np.inf))
    return weights, scales


def _folded(weights: Weights, scales: Weights) -> Weights:
    """The optimiser sees each input standardised, and the kernel sees that folded into the layers."""
    net = dict(weights)
    for name, (means, spreads) in scales.items():
        layer = jnp.asarray(weights[f"{name}_weights"] / spreads[..., None])
        shift = jnp.einsum("...i,...iu->...u", means, layer)
        net[f"{name}_weights"] = layer if name == "setting" else layer.at[..., 0, :].add(-shift / CONSTANT)
        net["hidden_bias"] -= shift if name == "setting" else 0
    return net


def layers_of(weights: Weights, scales: Weights, margins: Any) -> Layers:
    net = jax.device_get(_folded(jax.tree.map(jnp.asarray, weights), scales)) | {"margins": margins}
    return {name: rounded(name, layer) for name, layer in net.items()}


def outputs(weights: Weights, scales: Weights, batch: Batch) -> tuple[Any, Any]:
    """Return the logits of each decision's gates, and of each option."""
    net, inputs = _folded(weights, scales), batch.inputs.astype(jnp.float32)
    hidden = inputs[:, :INPUTS] @ net["setting_weights"] + inputs[:, INPUTS:] @ net["position_weights"]
    hidden = jax.nn.relu(hidden + net["hidden_bias"])
    context, gates = (hidden @ net[f"{part}_weights"] + net[f"{part}_bias"] for part in ("context", "gate"))
    units = batch.options.astype(jnp.float32).reshape(BLOCKS, BLOCK, -1) @ net["option_weights"][batch.kinds]
    units = jax.nn.relu(units + context[batch.decisions].reshape(units.shape))
    logits = (units * net["output_weights"][batch.kinds][:, None]).sum(axis=-1).ravel()
    by_tag = hidden @ net["tag_weights"].T
    return gates, logits + batch.biases + gates[batch.decisions, batch.gates] + by_tag[batch.decisions, batch.tags]


def _loss(weights: Weights, scales: Weights, batch: Batch, imitates: bool) -> Any:
    """This is the cross-entropy to `expert`, or else the objective of proximal policy optimisation."""
    gates, logits = outputs(weights, scales, batch)
    highest = jax.lax.stop_gradient(jax.ops.segment_max(logits, batch.decisions, DECISIONS + 1))
    odds = jnp.exp(logits - highest[batch.decisions])
    chances = odds / jax.ops.segment_sum(odds, batch.decisions, DECISIONS + 1)[batch.decisions]
    of_moves = jax.ops.segment_sum(chances, batch.moves, OPTIONS + 1)
    if imitates:
        gain = (batch.targets * jnp.log(of_moves + TINY)).sum()
        chances *= (batch.targets / (of_moves + TINY))[batch.moves]
    else:
        ratio = jax.ops.segment_sum(of_moves * batch.targets, batch.move_decisions, DECISIONS + 1) / batch.chances
        ratio = jnp.minimum(ratio, LARGEST_RATIO)
        gain = jnp.minimum(ratio * batch.advantages, ratio.clip(1 - CLIP, 1 + CLIP) * batch.advantages).sum()
        gain -= ENTROPY_WEIGHT * (chances * jnp.log(chances + TINY) * batch.is_real[batch.decisions]).sum()
    shares = jax.lax.stop_gradient(jnp.zeros_like(gates).at[batch.decisions, batch.opened_by].add(chances))
    fit = (shares * batch.is_real[:, None] * jax.nn.log_softmax(jnp.where(batch.has_gate, gates, ILLEGAL))).sum()
    return -(gain + GATE_WEIGHTS[imitates] * fit) / batch.is_real.sum()


@partial(jax.jit, static_argnames="imitates")
def improved(weights: Weights, state: Any, scales: Weights, batch: Batch, rate: float, imitates: bool) -> Any:
    """Return the weights and the optimiser's state after one step, and the loss before it."""
    loss, gradient = jax.value_and_grad(_loss)(weights, scales, batch, imitates)
    change, state = OPTIMISER.update(gradient, state, weights)
    return jax.tree.map(lambda weight, by: weight + rate * by, weights, change), state, loss
