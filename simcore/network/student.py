"""A student is a small network, distilled from `expert`, that scores moves without the heuristic's prices.

A game describes a decision in small whole numbers. The setting and the position give the hidden layer, and from that
come a gate for each kind of action, and a context. Only the moves behind the best few gates are described, as options.
Each kind of option has a layer of its own, which the context offsets. `tools/distil/` has the network in floats.
"""

from typing import Annotated

from ..jit.primitives import clear, has, jit, members
from ..jit.records import I16, I32, Record
from ..jit.vectors import LARGEST, LINEAR, NUMBER_SCALE, RECTIFIED, WEIGHT_SCALE, apply_layer, apply_to_counts, dot
from ..model.forward_model import MAX_MOVES, Moves

INPUTS = 64
OPTION_INPUTS = 24
HIDDEN = 32
UNITS = 16
GATES = 16
MAX_KINDS = 24
MAX_TAGS = 48
CONSTANT = 8
"""A game makes this the first input of a position and of an option, so that its weights are biases."""

Inputs = Annotated[list[I16], INPUTS]
Hidden = Annotated[list[I16], HIDDEN]
Units = Annotated[list[I16], UNITS]
Gates = Annotated[list[I16], GATES]


class KindLayers(Record):
    option_weights: Annotated[list[I16], OPTION_INPUTS * UNITS]
    output_weights: Units


class TagLayer(Record):
    tag_weights: Hidden


class Student(Record):
    setting_weights: Annotated[list[I16], INPUTS * HIDDEN]
    position_weights: Annotated[list[I16], INPUTS * HIDDEN]
    context_weights: Annotated[list[I16], HIDDEN * UNITS]
    gate_weights: Annotated[list[I16], HIDDEN * GATES]
    kinds: Annotated[list[KindLayers], MAX_KINDS]
    tags: Annotated[list[TagLayer], MAX_TAGS]
    hidden_bias: Hidden
    context_bias: Units
    gate_bias: Gates
    margins: Gates
    """A gate opens if its logit is within its margin of the highest."""


class Setting(Record):
    """These inputs of a seat seldom change, so their part of the hidden layer is kept."""

    inputs: Inputs
    offsets: Hidden


class Option(Record):
    inputs: Annotated[list[I16], OPTION_INPUTS]
    kind: I16
    tag: I16
    """This tells options of one kind apart where no number would."""
    gate: I32
    bias: I32
    """The game adds this to the logit, on the scale of a gate."""
    index: I32
    """This is the place of its move in the list. A move that has several options gets the best one's score."""


class Decision(Record):
    position: Inputs
    hidden: Hidden
    context: Units
    gates: Gates
    leanings: Gates
    """The game finds each gate's moves so much better or worse than usual. Either way, more gates open."""
    units: Units
    options: Annotated[list[Option], MAX_MOVES]
    count: I32


@jit
def take_in_setting(student: Student, setting: Setting) -> None:
    apply_to_counts(setting.offsets, student.hidden_bias, student.setting_weights, setting.inputs, LINEAR)


@jit
def take_in_position(student: Student, setting: Setting, decision: Decision, is_described: bool) -> None:
    """Work out the gates. A position that is not described counts as an average one."""
    if is_described:
        apply_to_counts(decision.hidden, setting.offsets, student.position_weights, decision.position, RECTIFIED)
    else:
        for unit in range(HIDDEN):
            decision.hidden[unit] = max(RECTIFIED, setting.offsets[unit])
    apply_layer(decision.gates, student.gate_bias, student.gate_weights, decision.hidden, LINEAR)
    decision.count = 0


@jit
def open_gates(student: Student, decision: Decision, gates: int, sure: int) -> int:
    """Return the mask of the gates that are near enough to the highest of those that are `sure` to have an option."""
    highest, opened = -2 * LARGEST, 0
    for gate in members(gates):
        least = int(decision.gates[gate]) + min(0, int(decision.leanings[gate]))
        highest = max(highest, least if has(sure, gate) else highest)
    for gate in members(gates):
        reach = int(decision.gates[gate]) + max(0, int(decision.leanings[gate])) + int(student.margins[gate])
        opened |= (reach >= highest) << gate
    return opened


@jit
def add_option(decision: Decision, kind: int, gate: int, index: int) -> Option:
    """Return a blank option. Past the most that fit, the last is used again."""
    decision.count = min(decision.count + 1, MAX_MOVES)
    option = decision.options[decision.count - 1]
    clear(option)
    option.kind, option.gate, option.index = kind, gate, index
    return option


@jit
def score_options(student: Student, decision: Decision, moves: Moves) -> None:
    """Raise each move's score to the logit of its option. An only option needs none."""
    if decision.count == 1:
        moves.scores[decision.options[0].index] = 0.0
        return
    apply_layer(decision.context, student.context_bias, student.context_weights, decision.hidden, LINEAR)
    for place in range(decision.count):
        option = decision.options[place]
        layers = student.kinds[option.kind]
        apply_to_counts(decision.units, decision.context, layers.option_weights, option.inputs, RECTIFIED)
        logit = dot(decision.units, layers.output_weights) + dot(decision.hidden, student.tags[option.tag].tag_weights)
        logit += (int(decision.gates[option.gate]) + option.bias) * WEIGHT_SCALE
        moves.scores[option.index] = max(moves.scores[option.index], logit / (NUMBER_SCALE * WEIGHT_SCALE))
