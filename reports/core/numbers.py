"""Writes numbers and their intervals as text, for sentences, tables and charts."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from typing import Any

Row = Mapping[str, Any]


def ends_of(name: str, columns: Container[str]) -> tuple[str, str]:
    """Return the columns that hold the interval of the estimate in the column `name`."""
    return (f"{name}_low", f"{name}_high") if f"{name}_low" in columns else ("low", "high")


@dataclass(frozen=True)
class Unit:
    """A unit says how one kind of number is written."""

    scale: float
    spec: str
    """This is a format specification. If it has no precision, a number gets about three figures."""
    suffix: str = ""
    minus: str = "-"
    """Only a unit that stays out of the terminal may have a true minus sign, which some consoles cannot show."""

    def number(self, value: float) -> str:
        value, spec = self.scale * value, self.spec
        if "." not in spec:
            spec += ".1f" if abs(value) >= 10 else ".2f" if abs(value) >= 0.1 or not value else ".3f"
        return format(value, spec).replace("-", self.minus)

    def text(self, value: float | None) -> str:
        return "-" if value is None else self.number(value) + self.suffix

    def interval(self, low: float | None, high: float | None) -> str:
        return "-" if low is None or high is None else f"{self.number(low)} to {self.number(high)}"

    def estimate(self, row: Row, name: str = "win_rate") -> str:
        """Write a column's value with its interval, as in "31.0% (29.5 to 32.5)"."""
        low, high = (row[end] for end in ends_of(name, row))
        if row[name] is None or low is None:
            return self.text(row[name])
        return f"{self.text(row[name])} ({self.interval(low, high)})"

    def cell(self, name: str) -> Callable[[Row], str]:
        return lambda row: self.estimate(row, name)

    def tick(self, value: float, _place: float | None = None) -> str:
        """Write a label for an axis, with no more digits than it needs."""
        value = round(self.scale * value, 6)
        return format(value, "+g" if value and "+" in self.spec else "zg").replace("-", "−") + self.suffix


RATE = Unit(100, ".1f", "%")
POINTS = Unit(100, "+z.1f", minus="−")
ELO = Unit(1, "+z.0f", minus="−")
MEAN = Unit(1, ".2f", minus="−")

# Experiments print these in the terminal too. A change, a gap and a card's value are points of win rate.
CHANGE, GAP, CARD_POINTS = Unit(100, "+z.1f"), Unit(100, "z.1f"), Unit(100, "+z.2f")
AMOUNT, AMOUNT_CHANGE = Unit(1, ","), Unit(1, "+,")


def mean_and_margin(row: Row, name: str = "mean") -> str:
    """Write "12.3 ± 0.4", with a second decimal only if the margin needs it. A margin is never rounded to 0."""
    value, high = row[name], row[ends_of(name, row)[1]]
    if high is None:
        return "-" if value is None else f"{value:.1f}"
    margin = high - value
    decimals = 1 if margin >= 0.1 else 2
    return f"{value:z.{decimals}f} ± {max(margin, 0.01) if margin > 1e-9 else 0:.{decimals}f}"
