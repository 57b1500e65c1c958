"""Every comparison that a report makes between things which ought to be fair, judged together."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import polars as pl

from evenkeel.simcore.store.deals import Accumulator, one_pass
from evenkeel.simcore.store.results import ResultSet

from .adjusted import Adjusted
from .expert_check import beside_expert, check_for
from .head_to_head import AGAINST, MAX_VALUES, HeadToHead
from .rates import WinSums, selected_rates
from .selection import Selection, played, stored_columns
from .win_model import WinModel

Columns = tuple[str, ...]
NO_EFFECTS = pl.DataFrame(schema={"term": pl.String, "value": pl.String, "effect": pl.Float64, "verdict": pl.String})
"""The model of who wins has each seat play for itself, so it is not fitted to teams."""


@dataclass(frozen=True)
class BalanceTables:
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


def _win_sums(model: WinModel) -> dict[Columns, WinSums]:
    """By each factor, the factors together, the headline table's other columns, and all that the model adjusts for."""
    game = model.results.game
    varied = [(column,) for column, values in model.values.items() if len(values) > 1]
    others = [(column,) for column in game.headline if column not in game.factors]
    together = [game.factors] if sum((factor,) in varied for factor in game.factors) > 1 else []
    if model.results.study.target is not None:  # All seats fare alike, and what chance lays out matters to them all.
        others += [(column,) for column in game.setup_columns(list(stored_columns(model.results)))]
        together, varied = [], [columns for columns in varied if columns != ("seat",)]
    return {columns: WinSums(Selection(model.results, columns)) for columns in [*together, *varied, *others]}


def balance_tables(
    results: ResultSet, band: float, others: Mapping[int, Accumulator] | None = None
) -> list[BalanceTables]:
    """One for each scenario that has games. `band` is a fraction. `others` share each scenario's pass."""
    estimates, has_rivals = [], not results.study.teams
    for number, _ in played(results):
        model = WinModel(results, number)
        factors = [factor for factor in model.factors if has_rivals and 1 < len(model.values[factor]) <= MAX_VALUES]
        meetings = {factor: HeadToHead(results, number, factor, model.values[factor]) for factor in factors}
        rates = _win_sums(model)
        accumulators: list[Accumulator] = [*([others[number]] if others else []), *meetings.values(), *rates.values()]
        with ThreadPoolExecutor(1) as pool:  # Newton's method takes passes of its own.
            adding = pool.submit(one_pass, results, number, accumulators)
            estimates.append((model, rates, Adjusted(model) if has_rivals else None, meetings))
        adding.result()
    setup = results.game.setup_columns(list(stored_columns(results)))
    count = len(estimates) * ("went_first" in setup)  # the game's own section judges that, and may flag it
    count += sum(
        sum(map(len, rates.values())) + len(adjusted or ()) + sum(map(len, meetings.values()))
        for _, rates, adjusted, meetings in estimates
    )
    return [
        _beside_expert(
            BalanceTables(
                model,
                band,
                count,
                {
                    columns: selected_rates(Selection(results, columns), model.scenario, band, count, sums.total)
                    for columns, sums in rates.items()
                },
                NO_EFFECTS if adjusted is None else adjusted.table(band, count),
                {factor: found.table(band, count) for factor, found in meetings.items()},
            )
        )
        for model, rates, adjusted, meetings in estimates
    ]


def _beside_expert(own: BalanceTables) -> BalanceTables:
    """The win rates have `expert`'s beside them already."""
    if own.results.study.teams or not (check := check_for(own.results, own.scenario)):
        return own
    band, count, model = own.band, own.comparisons, WinModel(check, own.scenario)
    experts = {factor: HeadToHead(check, own.scenario, factor, own.model.values[factor]) for factor in own.meetings}
    one_pass(check, own.scenario, list(experts.values()))
    meetings = {
        factor: beside_expert(table, experts[factor].table(band, count), [factor, AGAINST], band)
        for factor, table in own.meetings.items()
    }
    adjusted = beside_expert(own.adjusted, Adjusted(model).table(band, count), ["term", "value"], band, "effect")
    return replace(own, adjusted=adjusted, meetings=meetings)
