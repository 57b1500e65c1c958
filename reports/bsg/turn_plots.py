"""Charts of what happens turn by turn."""

from math import ceil

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from evenkeel.analysis.bsg.course import OTHERS, WINNERS

from ..charts import _short_labels
from ..style import COOL, GREY, INK, PALE, WARM, WIDTH_INCHES, chart

ACROSS = 3
"""Small charts in a row."""


def _line(axes: Axes, rows: pl.DataFrame, name: str, label: str, colour: str, marker: str) -> None:
    low, high = (rows[f"{name}_{end}" if f"{name}_{end}" in rows.columns else end] for end in ("low", "high"))
    axes.fill_between(rows["turn"], low, high, color=colour, alpha=0.2, linewidth=0)
    axes.plot(rows["turn"], rows[name], color=colour, marker=marker, markersize=4.5, label=label)


def _finish(axes: Axes, up: str, turns: pl.Series) -> None:
    axes.set(ylabel=up, ylim=(0, 1.05 * axes.get_ylim()[1]), xlim=(0.5, max(turns) + 0.5))
    axes.xaxis.set_major_locator(MaxNLocator(16, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.spines[["top", "right"]].set_visible(False)


@chart
def influence_chart(influence: pl.DataFrame) -> Figure:
    figure = Figure(figsize=(WIDTH_INCHES, 3.1), layout="constrained")
    axes = figure.subplots()
    _line(axes, influence.filter(players=WINNERS), "influence", "Went on to win", WARM, "o")
    _line(axes, influence.filter(players=OTHERS), "influence", "Went on to lose", COOL, "s")
    _finish(axes, "Influence", influence["turn"])
    axes.set_xlabel("End of turn")
    figure.legend(loc="outside upper right", ncols=2, frameon=False, fontsize=9)
    return figure


@chart
def threat_chart(threat: pl.DataFrame) -> Figure:
    figure = Figure(figsize=(WIDTH_INCHES, 4.4), layout="constrained")
    upper, lower = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    _line(upper, threat, "threat", "Cylon threat", WARM, "o")
    _line(upper, threat, "defence", "Fleet defence", COOL, "s")
    _finish(upper, "Level", threat["turn"])
    lower.bar(threat["turn"], threat["attack"], 0.7, color=WARM, alpha=0.55)
    lower.vlines(threat["turn"], threat["attack_low"], threat["attack_high"], color=INK, linewidth=1.2)
    _finish(lower, "Cylons attack", threat["turn"])
    lower.set(xlabel="Turn", ylim=(0, 1.02), yticks=[0, 0.5, 1])
    lower.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper right", ncols=2, frameon=False, fontsize=9)
    figure.align_ylabels()
    return figure


@chart
def deck_influence_chart(influence: pl.DataFrame) -> Figure:
    """A small chart for each deck, over the mean of all. They share one set of axes, which is far quicker to draw."""
    decks = influence.partition_by("deck")
    across = min(ACROSS, len(decks))
    down, last, top = ceil(len(decks) / across), max(2, *influence["turn"]), max(1, ceil(max(influence["high"])))
    mean = influence.group_by("turn").agg((pl.col("influence") * pl.col("n")).sum() / pl.sum("n")).sort("turn")
    figure = Figure(figsize=(WIDTH_INCHES, down * (1.45 if down <= ACROSS else 1.1)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, across), ylim=(down, 0))
    axes.set_axis_off()
    small = {"fontsize": 7.5, "color": GREY}
    for place, (rows, name) in enumerate(zip(decks, _short_labels([rows["deck"][0] for rows in decks], {}), strict=True)):
        left, floor = place % across + 0.11, place // across + 0.83

        def x(turn: pl.Series, left: float = left) -> np.ndarray:
            return left + 0.84 * (turn.to_numpy() - 1) / (last - 1)

        def y(value: pl.Series, floor: float = floor) -> np.ndarray:
            return floor - 0.62 * value.to_numpy() / top

        axes.fill_between([left, left + 0.84], floor, floor - 0.62, color=PALE, alpha=0.5, linewidth=0)
        axes.plot(x(mean["turn"]), y(mean["influence"]), color=GREY, linewidth=1, linestyle="--")
        axes.fill_between(x(rows["turn"]), y(rows["low"]), y(rows["high"]), color=COOL, alpha=0.25, linewidth=0)
        axes.plot(x(rows["turn"]), y(rows["influence"]), color=COOL, linewidth=1.6, marker=".", markersize=3)
        axes.text(left, floor - 0.66, name, fontsize=8.5)
        for value, height in ((0, floor), (top, floor - 0.62)):
            axes.text(left - 0.015, height, str(value), ha="right", va="center", **small)
        axes.text(left, floor + 0.03, "turn 1", va="top", **small)
        axes.text(left + 0.84, floor + 0.03, str(last), ha="right", va="top", **small)
    return figure
