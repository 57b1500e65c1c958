"""Every comparison that a report makes between things which ought to be fair, judged together."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from evenkeel.simcore.study.results import ResultSet

from .adjusted import Adjusted
from .meanwhile import meanwhile
from .meetings import MOST_VALUES, Meetings
from .model import WinModel
from .par import fair_rate
from .rates import judged, rated_seats, sum_by_deal
from .selection import played, stored_columns

Columns = tuple[str, ...]


@dataclass(frozen=True)
class Survey:
    """Of one scenario. Its verdicts are corrected for the comparisons of all the scenarios."""

    model: WinModel
    band: float
    comparisons: int
    rates: dict[Columns, pl.DataFrame]
    adjusted: pl.DataFrame
    meetings: dict[str, pl.DataFrame]
    """For each factor."""

    @property
    def results(self) -> ResultSet:
        return self.model.results

    @property
    def scenario(self) -> int:
        return self.model.scenario


def _rate_sums(model: WinModel) -> dict[Columns, pl.DataFrame]:
    """By each factor, the factors together, the headline table's other columns, and all that the model adjusts for."""
    game = model.results.manifest.study.seated_game()
    varied = [(column,) for column, values in model.values.items() if len(values) > 1]
    others = [(column,) for column in game.headline if column not in game.factors]
    together = [game.factors] if sum((factor,) in varied for factor in game.factors) > 1 else []
    found = {}
    for columns in dict.fromkeys([*together, *varied, *others]):
        only = game.headline_seats if columns[0] in game.factors else None
        found[columns] = sum_by_deal(rated_seats(model.results, model.scenario, columns, only), columns)
    return found


def surveys(results: ResultSet, band: float) -> list[Survey]:
    """One for each scenario that has games. `band` is a fraction."""
    estimates = []
    for number, _ in played(results):
        model = WinModel(results, number)
        rate_sums = meanwhile(partial(_rate_sums, model))
        factors = [factor for factor in model.factors if 1 < len(model.values[factor]) <= MOST_VALUES]
        meetings = {factor: Meetings(results, number, factor, model.values[factor]) for factor in factors}
        adjusted = Adjusted(model)
        estimates.append((model, rate_sums(), adjusted, meetings))
    setup = results.manifest.study.seated_game().setup_columns(list(stored_columns(results)))
    count = len(estimates) * ("went_first" in setup)  # the game's own section judges that, and may flag it
    count += sum(
        sum(map(len, rates.values())) + len(adjusted) + sum(map(len, meetings.values()))
        for _, rates, adjusted, meetings in estimates
    )
    return [
        Survey(
            model,
            band,
            count,
            {
                columns: judged(sums, columns, fair_rate(results, model.scenario, columns), band, count)
                for columns, sums in rates.items()
            },
            adjusted.table(band, count),
            {factor: found.table(band, count) for factor, found in meetings.items()},
        )
        for model, rates, adjusted, meetings in estimates
    ]
