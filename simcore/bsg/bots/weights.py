"""The heuristic bot's weights. Every worth is in influence."""

from ...kernel.records import F64, Record


class Weights(Record):
    play: F64
    challenge: F64
