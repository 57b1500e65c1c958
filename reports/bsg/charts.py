"""Draws the charts of BSG's sections."""

from math import ceil

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from evenkeel.analysis.bsg.play import OTHERS, WINNERS

from ..core.dot_chart import Plot, Series, dot_chart
from ..core.labels import short_labels
from ..core.numbers import RATE, ends_of
from ..core.style import COOL, GREY, INK, PALE, SERIES, WARM, WIDTH_INCHES, Chart, chart

ACROSS = 3
"""A row has this many small charts."""
SMALL_WIDTH, SMALL_HEIGHT = 0.84, 0.6
"""A small chart takes these shares of its cell."""
_CARD_RATES = {
    "in_deck": ("In deck", (INK, "|")),
    "opening_hand": ("Opening hand", (SERIES[2], "s")),
    "drawn": ("Drawn", (WARM, "o")),
    "not_drawn": ("Not drawn", (COOL, "X")),
}


def card_rates_chart(cards: pl.DataFrame) -> Chart:
    series = [Series(cards, name, label, mark) for name, (label, mark) in _CARD_RATES.items()]
    return dot_chart(cards["card"], Plot(series, RATE, "Win rate"))


def equilibrium_chart(mix: pl.DataFrame) -> Chart:
    shares, rates = ([RATE.text(value) for value in mix[name]] for name in ("share", "against_mix"))
    limits = min(0.45, *mix["against_mix_low"]) - 0.02, 0.53
    return dot_chart(
        mix["deck"],
        Plot([Series(mix, "share")], RATE, "Share of the mix", figures=shares, has_bars=True),
        Plot([Series(mix, "against_mix")], RATE, "Win rate against it", 0.5, figures=rates, limits=limits),
    )


def _line(axes: Axes, rows: pl.DataFrame, name: str, label: str, colour: str, marker: str) -> None:
    low, high = rows.select(ends_of(name, rows.columns))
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


def _small_chart(axes: Axes, corner: tuple[float, float], rows: pl.DataFrame, last: int, top: int) -> None:
    """`corner` is its lower left. `rows` has one deck's influence, and the `mean` of all."""
    left, floor = corner
    turns = left + SMALL_WIDTH * (rows["turn"] - 1) / (last - 1)
    mean, low, own, high = (floor - SMALL_HEIGHT * rows[name] / top for name in ("mean", "low", "influence", "high"))
    axes.add_artist(Rectangle(corner, SMALL_WIDTH, -SMALL_HEIGHT, color=PALE, alpha=0.5, linewidth=0))
    axes.plot(turns, mean, color=GREY, linewidth=1, linestyle="--")
    axes.fill_between(turns, low, high, color=COOL, alpha=0.25, linewidth=0)
    axes.plot(turns, own, color=COOL, linewidth=1.6, marker=".", markersize=3)
    axes.text(left, floor - SMALL_HEIGHT - 0.06, short_labels(rows["deck"][:1], {})[0], fontsize=8)
    for x, y, text, across, up in (
        (left - 0.015, floor, "0", "right", "bottom"),
        (left - 0.015, floor - SMALL_HEIGHT, str(top), "right", "top"),
        (left, floor + 0.03, "turn 1", "left", "top"),
        (left + SMALL_WIDTH, floor + 0.03, str(last), "right", "top"),
    ):
        axes.text(x, y, text, ha=across, va=up, fontsize=7.5, color=GREY)


@chart
def deck_influence_chart(influence: pl.DataFrame) -> Figure:
    """Chart each deck over the mean of all. The small charts share one set of axes, which is far quicker to draw."""
    mean = ((pl.col("influence") * pl.col("n")).sum() / pl.sum("n")).over("turn")
    decks = influence.with_columns(mean=mean).partition_by("deck")
    across = min(ACROSS, len(decks))
    down, last, top = ceil(len(decks) / across), max(2, *influence["turn"]), max(1, ceil(max(influence["high"])))
    figure = Figure(figsize=(WIDTH_INCHES, down * (1.45 if down <= ACROSS else 1.1)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, across), ylim=(down, 0))
    axes.set_axis_off()
    for place, rows in enumerate(decks):
        _small_chart(axes, (place % across + 0.11, place // across + 0.83), rows, last, top)
    return figure
