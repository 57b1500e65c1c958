"""Sets what `expert` thinks of a position's moves beside the one that was made."""

import polars as pl

from evenkeel.analysis.tables.moves import rates_after
from evenkeel.reports.core.document import Table
from evenkeel.reports.core.numbers import RATE
from evenkeel.reports.run.position import PositionView
from evenkeel.simcore import Match

MOST_PLAYED_OUT, ROLLOUTS = 6, 300
READING = (
    "Preference is the share that expert's network gives a move, from what the seat can see. A win rate, with its 95% "
    f"interval, is from {ROLLOUTS} games that the game's bots played on, for the first few moves and the one played."
)


def opinion(match: Match, view: PositionView, played: int) -> Table:
    """`played` is the index of the move that was made."""
    advice, choices = match.advice(), {choice.index: choice for choice in view.choices}
    order = list(dict.fromkeys([*advice["index"][:MOST_PLAYED_OUT], played]))
    rates = dict(zip(order, rates_after(match, order, ROLLOUTS).to_dicts(), strict=True))
    rows = []
    for row in advice.sort(~pl.col("index").is_in(order), maintain_order=True).iter_rows(named=True):
        index, choice = row["index"], choices[row["index"]]
        marks = [f"{match.adviser.name}'s choice"] * row["is_choice"] + ["played"] * (index == played)
        text = choice.text + (f" ({choice.detail.partition('.')[0]})" if choice.detail else "")
        rows.append(
            [
                f"{text} ◂ {', '.join(marks)}" if marks else text,
                RATE.text(row["preference"]),
                RATE.estimate(rates[index]) if index in rates else "",
            ]
        )
    return Table("The legal moves", ["Move", "Preference", "Win rate"], rows, (1, 2))
