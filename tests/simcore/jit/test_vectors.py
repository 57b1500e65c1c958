"""The network's arithmetic is the same compiled and plain, and its compiled loops use vector instructions."""

import platform
import re
from typing import Annotated

import numba
import numpy as np
import pytest

from evenkeel.simcore.jit import vectors
from evenkeel.simcore.jit.records import F64, I16, I64, Record, blanks, unpack
from evenkeel.simcore.jit.vector_intrinsics import TWINS

INPUTS, WIDTH = 256, 128
quantise, apply_layer, dot = (TWINS[one] for one in (vectors.quantise, vectors.apply_layer, vectors.dot))


class Floats(Record):
    numbers: Annotated[list[F64], 251]


class Layer(Record):
    source: Floats
    inputs: Annotated[list[I16], INPUTS]
    weights: Annotated[list[I16], INPUTS * WIDTH]
    offsets: Annotated[list[I16], WIDTH]
    outputs: Annotated[list[I16], WIDTH]
    product: I64


@numba.njit
def compiled(layer, floor):
    quantise(layer.inputs, layer.source)
    apply_layer(layer.outputs, layer.offsets, layer.weights, layer.inputs, floor)
    layer.product = dot(layer.outputs, layer.offsets)


@pytest.mark.parametrize("floor", [0, -vectors.LARGEST])
@pytest.mark.parametrize("size", [2, 1e4], ids=["usual", "overflowing"])
def test_compiled_and_plain_agree_to_the_last_bit(floor, size):
    rng, packed = np.random.default_rng(1), blanks(Layer, 1)[0]
    packed["source"]["numbers"] = rng.normal(0, size, 251) * (rng.random(251) < 0.4)
    packed["source"]["numbers"][:3] = np.inf, -np.inf, np.nan
    for name in ("weights", "offsets"):
        packed[name] = rng.normal(0, 300 * size, packed[name].shape).clip(-32767, 32767)
    plain = unpack(Layer, packed)
    compiled(packed, floor)
    inputs, outputs = list(plain.inputs), list(plain.outputs)
    vectors.quantise(inputs, plain.source)
    vectors.apply_layer(outputs, plain.offsets, plain.weights, inputs, floor)
    assert (inputs, outputs) == (packed["inputs"].tolist(), packed["outputs"].tolist())
    assert vectors.dot(outputs, plain.offsets) == packed["product"]
    assert len(set(outputs)) > (20 if size == 2 else 4)


put, apply_to_counts = TWINS[vectors.put], TWINS[vectors.apply_to_counts]


@numba.njit
def compiled_counts(layer, number):
    put(layer.inputs, 3, (number, -number, number > 5, 7))
    apply_to_counts(layer.outputs, layer.offsets, layer.weights, layer.inputs, vectors.LINEAR)


@pytest.mark.parametrize("number", [2, 40, 70_000])
def test_counts_are_put_and_weighed_alike_compiled_and_plain(number):
    rng, packed = np.random.default_rng(1), blanks(Layer, 1)[0]
    for name in ("weights", "offsets"):
        packed[name] = rng.normal(0, 600, packed[name].shape)
    plain = unpack(Layer, packed)
    compiled_counts(packed, number)
    inputs, outputs = list(plain.inputs), list(plain.outputs)
    vectors.put(inputs, 3, (number, -number, number > 5, 7))
    vectors.apply_to_counts(outputs, plain.offsets, plain.weights, inputs, vectors.LINEAR)
    assert (inputs, outputs) == (packed["inputs"].tolist(), packed["outputs"].tolist())


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the instruction's name is x86's")
def test_the_products_are_taken_by_vector_instructions():
    compiled(blanks(Layer, 1)[0], 0)
    (code,) = compiled.inspect_asm().values()
    assert len(re.findall("pmaddwd|vpdpwssd", code)) >= 16
