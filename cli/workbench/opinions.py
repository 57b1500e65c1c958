"""Sets what `expert` thinks of a position's moves beside the one that was made."""

from typing import NamedTuple

from evenkeel.analysis.tables.moves import rates_after
from evenkeel.reports.core.numbers import RATE
from evenkeel.reports.run.position import Choice, PositionView
from evenkeel.simcore import Match

MOST_PLAYED_OUT, ROLLOUTS = 5, 300
READING = (
    "preference is the share that expert's network gives a move, from what the seat can see. A win rate, with its 95% "
    f"interval, is from {ROLLOUTS} games that the game's bots played on. The two can disagree."
)


class Opinion(NamedTuple):
    choice: Choice
    marks: str
    figures: str


def opinions(match: Match, view: PositionView, played: int) -> tuple[list[Opinion], list[Opinion]]:
    """Return the moves that were played out, and the rest. `played` is the index of the move that was made."""
    advice, choices = match.advice(), {choice.index: choice for choice in view.choices}
    unlike = {choices[index].text: index for index in reversed(advice["index"])}.values()
    order = list(dict.fromkeys([*[index for index in advice["index"] if index in unlike][:MOST_PLAYED_OUT], played]))
    rates = dict(zip(order, rates_after(match, order, ROLLOUTS).to_dicts(), strict=True))
    found: tuple[list[Opinion], list[Opinion]] = [], []
    for row in advice.iter_rows(named=True):
        index = row["index"]
        marks = [f"{match.adviser.name}'s choice"] * row["is_choice"] + ["played"] * (index == played)
        figures = [] if row["preference"] is None else [f"preference {row['preference']:.0%}"]
        figures += [f"wins {RATE.estimate(rates[index])}"] if index in rates else []
        found[index not in rates].append(Opinion(choices[index], ", ".join(marks), " · ".join(figures)))
    return found
