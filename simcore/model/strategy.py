"""A strategy is a bot's ordered rules as the loop reads them. Each narrows the moves that the bot chooses among."""

from typing import Annotated

from ..jit.records import I8, I16, I32, Flag, Mask, Record

MAX_RULES = 16
MAX_TESTS = 12
MAX_NAMED = 32
"""One rule can name this many components of a move."""
NO_TALLY = -1
NO_FAMILY = -1


class Named(Record):
    """A component is known by its family, such as sites or cards, and its number there. Each game has its own."""

    family: I8
    number: I16


class Test(Record):
    """A number must lie in a range. It is 1 or 0 for holding a component, or with `NO_FAMILY` one of the counts."""

    of: Named
    least: I32
    most: I32


class Rule(Record):
    prefers: Flag
    """It keeps the moves that fit, and otherwise those that do not."""
    tally: I8
    """This is its place in `Outcome.fired`, or `NO_TALLY`."""
    test_count: I8
    named_count: I8
    kinds: Mask
    """A move that fits is of one of these `ForwardModel.actions`, if there are any."""
    families: Mask
    """For each of these, a move that fits involves one of the `named`."""
    tests: Annotated[list[Test], MAX_TESTS]
    named: Annotated[list[Named], MAX_NAMED]


class Strategy(Record):
    count: I8
    rules: Annotated[list[Rule], MAX_RULES + 1]
    """The one more is for the kinds that a bot is forbidden."""
