"""The compiler's output, as it grows: abilities, instructions and queries for the rules record."""

from dataclasses import dataclass, field
from typing import Any

from ..terms import ROLES, Tag, Zone
from .code import (
    ANYWHERE,
    EVERYTHING,
    Ability,
    Alternatives,
    Amount,
    Check,
    Instruction,
    Measure,
    Op,
    Query,
    Side,
    Source,
    Test,
)


@dataclass(frozen=True)
class Description:
    """A query, before it has a place in the table."""

    source: Source = Source.NOTHING
    zone: int = ANYWHERE
    register: int = 0
    side: Side = Side.ANYONE
    owners: bool = False
    present: int = 0
    absent: int = 0
    alternatives: tuple[tuple[int, int], ...] = ()
    tests: tuple[tuple[Check, bool, "int | Description"], ...] = ()
    holds: int = field(default=ANYWHERE, compare=False)
    """The zone that its cards were in when they were named. Only the compiler's checks read it."""

    def registers(self) -> set[int]:
        read = {self.register} if self.source == Source.REGISTER else set()
        for check, _, argument in self.tests:
            if isinstance(argument, Description):
                read |= argument.registers()
            elif check in (Check.TITLE_OF, Check.POWER_OF):
                read.add(argument)
        return read

    def reads(self) -> tuple[int, int]:
        """Return the masks of the tags and of the zones on which it depends which cards this matches."""
        tags, zones = self.present | self.absent, 1 << self.zone if self.source == Source.ZONE else 0
        for present, absent in self.alternatives:
            tags |= present | absent
        for check, _, argument in self.tests:
            inner_tags, inner_zones = argument.reads() if isinstance(argument, Description) else (0, 0)
            tags, zones = tags | inner_tags, zones | inner_zones
            if check == Check.VS:
                tags, zones = tags | ROLES, zones | 1 << Zone.PLAY
        is_bound = self.source in (Source.REGISTER, Source.THAT) or self.registers()
        return tags, EVERYTHING if is_bound else zones


NOTHING = Description()


@dataclass(frozen=True)
class Value:
    factor: int = 0
    measure: Measure = Measure.ONE
    argument: int | Description = 0


@dataclass(eq=False)
class Line:
    """An instruction, before it has an address. Later words can still narrow its subject."""

    op: Op
    subject: Description = NOTHING
    value: Value = field(default_factory=Value)
    register: int = 0
    detail: int = 0
    duration: int = 0
    second: Description = NOTHING
    marks: int = 0
    jump: int = 0


class Program:
    """The tables of all the cards. Row 0 of the abilities and of the queries means none."""

    def __init__(self, traits: list[str], titles: list[str], base_counts_as_asset: bool) -> None:
        self.traits = {name: Tag.CYLON << place for place, name in enumerate(dict.fromkeys(["Cylon", *traits]))}
        self.titles = {title: place for place, title in enumerate(dict.fromkeys(titles), 1)}
        self.base_counts_as_asset = base_counts_as_asset
        self.abilities = [Ability()]
        self.code = [Instruction(op=Op.END)]
        self.queries = [Query(zone=ANYWHERE)]
        self._places = {NOTHING: 0}

    def place_of(self, item: int | Description) -> int:
        """The row of a description's query. A number stands for itself."""
        if not isinstance(item, Description):
            return item
        if item not in self._places:
            query = Query(
                source=item.source,
                zone=item.zone,
                register=item.register,
                side=item.side,
                owners=item.owners,
                present=item.present,
                absent=item.absent,
                alternative_count=len(item.alternatives),
                alternatives=[Alternatives(present=some, absent=lacks) for some, lacks in item.alternatives],
                test_count=len(item.tests),
                tests=[
                    Test(check=check, negated=negated, argument=self.place_of(argument))
                    for check, negated, argument in item.tests
                ],
            )
            self._places[item] = len(self.queries)
            self.queries.append(query)
        return self._places[item]

    def add_lines(self, lines: list[Line]) -> int:
        """Append instructions, and return the address of the first."""
        start = len(self.code)
        for line in lines:
            value = line.value
            self.code.append(
                Instruction(
                    op=line.op,
                    subject=self.place_of(line.subject),
                    second=self.place_of(line.second),
                    amount=Amount(measure=value.measure, factor=value.factor, argument=self.place_of(value.argument)),
                    register=line.register,
                    detail=line.detail,
                    duration=line.duration,
                    marks=line.marks,
                    jump=line.jump,
                )
            )
        return start

    def add_ability(self, **fields: Any) -> int:
        self.abilities.append(Ability(**fields))
        return len(self.abilities) - 1
