"""The heuristic bot's scratch space."""

from ...kernel.records import I8, Record


class Notes(Record):
    seat: I8
