"""Parses the constraints of a search: measures of the game whose means must stay within a tolerance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evenkeel.simcore.errors import InputError, choose, quoted
from evenkeel.simcore.files.text import plain
from evenkeel.simcore.game.measures import Measure

DEFAULT_TOLERANCE = "2%"


@dataclass(frozen=True)
class Constraint:
    measure: Measure
    amount: float
    is_share: bool
    """If true, `amount` is a share of the mean, and not in the measure's own units."""

    def __str__(self) -> str:
        return f"{self.measure.name}:{f'{100 * self.amount:g}%' if self.is_share else f'{self.amount:g}'}"

    def tolerance(self, mean: float) -> float:
        tolerance = self.amount * abs(mean) if self.is_share else self.amount
        if math.isnan(mean) or not tolerance:
            raise InputError(
                f"`keep=` {self}: its mean is {'unknown' if math.isnan(mean) else 0} at the start, so no share of it "
                f"can be allowed. Give an amount, as in {self.measure.name}:0.1, and a new `out=`."
            )
        return tolerance


def _parse(typed: str, measures: Sequence[Measure]) -> Constraint:
    name, colon, limit = plain(typed).partition(":")
    by_name = {measure.name: measure for measure in measures}
    measure = by_name[choose("_".join(name.replace("-", " ").split()), by_name, "measure")]
    limit = limit.strip().removeprefix("±") if colon else DEFAULT_TOLERANCE
    try:
        amount = float(limit.removesuffix("%"))
    except ValueError:
        amount = math.nan
    if not 0 < amount < math.inf:
        raise InputError(
            f"`keep=` {quoted(typed)}: no change holds a mean exactly, so the tolerance must be a number above 0, "
            f"as in {measure.name}:1.5 or {measure.name}:5%."
        )
    return Constraint(measure, amount / 100 if limit.endswith("%") else amount, limit.endswith("%"))


def constraints_of(typed: str | Sequence[str], measures: Sequence[Measure]) -> list[Constraint]:
    """Parse constraints that are written `MEASURE[:TOLERANCE]`."""
    constraints = [_parse(text, measures) for text in ([typed] if isinstance(typed, str) else typed)]
    names = [constraint.measure.name for constraint in constraints]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"`keep=` gives {twice[0]} twice. Give it once.")
    return constraints
