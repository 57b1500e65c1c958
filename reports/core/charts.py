"""The charts that every game's report uses."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from evenkeel.analysis.stats.verdicts import BALANCED

from .style import ARROWS, COOL, DIVERGING, GREY, INK, MARKS, PALE, WIDTH_INCHES, chart

LONGEST_LABEL = 30
"""In average letters. The tables give a longer name in full."""
WIDE_CELL, NARROW_CELL, MIN_CELL = 0.9, 0.48, 0.15
"""The inches that a heat map's cell needs for a rate and its interval, for both rounded, and for the rate alone."""

Labels = Mapping[str, str]
"""Display names by stored id. An id that is not there is shown as it is."""


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"


def interval_text(low: float, high: float) -> str:
    return f"{100 * low:.1f} to {100 * high:.1f}"


def label_of(value: object, labels: Labels) -> str:
    return labels.get(str(value), str(value))


def text_width(text: str) -> float:
    """In average letters."""
    return sum(1.8 if unicodedata.east_asian_width(c) in "WF" or c in "MWmw@%" else 1 + 0.2 * c.isupper() for c in text)


def short_labels(values: Iterable[object], labels: Labels) -> list[str]:
    """A long name loses its middle, as names of a family tend to differ at their ends."""
    short = []
    for value in values:
        text = whole = label_of(value, labels)
        kept = min(len(whole), LONGEST_LABEL)
        while text_width(text) > LONGEST_LABEL:
            kept -= 1
            text = f"{whole[: kept - kept // 3]}…{whole[len(whole) - kept // 3 :]}"
        short.append(text)
    return short


@chart
def interval_chart(rates: pl.DataFrame, column: str, labels: Labels, band: float) -> Figure:
    """One row for each group, in the table's order: its win rate and interval, over the band around fair."""
    fair = rates["fair"][0]
    figure = _interval_rows(rates, column, labels, "Win rate", fair, band)
    figure.axes[0].axvspan(fair - band, fair + band, color=PALE, linewidth=0, zorder=0)
    figure.axes[0].axvline(fair, color=GREY, linewidth=1, zorder=1)
    return figure


@chart
def share_chart(shares: pl.DataFrame, column: str, labels: Labels, caption: str) -> Figure:
    """One row for each group: a `share` that has no fair value, and its interval."""
    rates = shares.with_columns(win_rate="share", verdict=pl.lit(BALANCED))
    return _interval_rows(rates, column, labels, caption, 0.5, 0.5)


@chart
def histogram(shares: pl.DataFrame, across: str, up: str) -> Figure:
    """The `share` of each whole-numbered `value`, and its interval."""
    figure = Figure(figsize=(WIDTH_INCHES, 2.5), layout="constrained")
    axes, values = figure.subplots(), shares["value"].to_list()
    axes.bar(values, shares["share"], 0.85, color=COOL, alpha=0.55)
    axes.vlines(values, shares["low"], shares["high"], color=INK, linewidth=1.2)
    axes.set(xlabel=across, ylabel=up, xlim=(min(values) - 0.9, max(values) + 0.9))
    axes.xaxis.set_major_locator(MaxNLocator(16, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def _interval_rows(
    rates: pl.DataFrame, column: str, labels: Labels, caption: str, centre: float, reach: float
) -> Figure:
    """The axis covers every interval, and at least `reach` either side of `centre`."""
    figure = Figure(
        figsize=(WIDTH_INCHES, 0.75 + (0.33 if len(rates) <= 12 else 0.25) * len(rates)), layout="constrained"
    )
    axes = figure.subplots()
    for place, row in enumerate(rates.iter_rows(named=True)):
        colour, marker = MARKS[row["verdict"]]
        axes.plot([row["low"], row["high"]], [place, place], color=colour, linewidth=2, solid_capstyle="butt")
        if row["win_rate"] is not None:
            axes.plot(row["win_rate"], place, marker=marker, color=colour, markersize=6)
    least, most = min(*rates["low"], centre - reach), max(*rates["high"], centre + reach)
    axes.set_xlim(max(-0.02, least - 0.06 * (most - least)), most + 0.06 * (most - least))
    axes.set_ylim(len(rates) - 0.4, -0.6)
    axes.set_yticks(range(len(rates)), short_labels(rates[column], labels))
    figures = axes.secondary_yaxis("right")
    figures.set_yticks(range(len(rates)), [percent(rate) for rate in rates["win_rate"]])
    figures.tick_params(length=0)
    figures.spines["right"].set_visible(False)
    ticks = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(*axes.get_xlim())
    axes.set_xticks(
        [tick for tick in ticks if max(0, axes.get_xlim()[0]) <= round(tick, 9) <= min(1, axes.get_xlim()[1])]
    )
    axes.xaxis.set_major_formatter(lambda rate, _: f"{round(100 * rate, 6):zg}%")
    axes.set_xlabel(caption)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    return figure


def _by_mean_rate(rates: pl.DataFrame, column: str) -> list[Any]:
    means = rates.group_by(column).agg(pl.mean("win_rate"))
    return means.sort("win_rate", column, descending=[True, False], nulls_last=True)[column].to_list()


def _write_cell(axes: Axes, x: int, y: int, row: dict[str, Any], width: float, ink: str, signed: bool) -> None:
    """As much of a rate as fits a cell this many inches wide."""
    centred: dict[str, Any] = {"ha": "center", "va": "center", "color": ink, "in_layout": False}
    arrow, rate = ARROWS.get(row["verdict"], ""), row["win_rate"]
    if signed:
        figures = [f"{100 * row[name]:+z.1f}".replace("-", "−") for name in ("win_rate", "low", "high")]
        axes.text(x, y - 0.13, arrow + figures[0], fontsize=min(11, 14 * width), weight="bold", **centred)
        axes.text(x, y + 0.23, " to ".join(figures[1:]), fontsize=min(8, 8 * width), **centred)
    elif width >= WIDE_CELL:
        axes.text(x, y - 0.13, f"{arrow}{rate:.1%}", fontsize=11, weight="bold", **centred)
        axes.text(x, y + 0.23, interval_text(row["low"], row["high"]), fontsize=8, **centred)
    elif width >= NARROW_CELL:
        axes.text(x, y - 0.15, f"{arrow.strip()}{rate:.0%}", fontsize=8.5, weight="bold", **centred)
        axes.text(x, y + 0.23, f"{100 * row['low']:.0f}–{100 * row['high']:.0f}", fontsize=7.5, **centred)
    elif width >= MIN_CELL:
        weight = "bold" if arrow else "normal"
        axes.text(x, y, f"{100 * rate:.0f}", fontsize=min(9, 33 * width), weight=weight, **centred)


@chart
def heat_map(rates: pl.DataFrame, down: str, across: str, labels: Labels, band: float, signed: bool = False) -> Figure:
    """The win rate of each combination of two columns, strongest first, coloured by its distance from fair.

    Two columns that hold the same names, such as decks and their opponents, are put in the same order. If `signed`,
    the rates are differences, and are written in points.
    """
    rows, columns, fair = _by_mean_rate(rates, down), _by_mean_rate(rates, across), rates["fair"][0]
    columns = rows if set(rows) == set(columns) else columns
    side, top = short_labels(rows, labels), short_labels(columns, labels)
    points = min(10, max(5.5, 230 / max(len(rows), len(columns))))
    letter = 0.6 * points / 72
    margin = 0.15 + letter * max(map(text_width, side))
    width = (WIDTH_INCHES - margin - 0.05) / len(columns)
    height = 0.56 if width >= WIDE_CELL else max(min(width, 0.45), 1.15 * points / 72)
    is_upright = letter * (max(map(text_width, top)) + 1) > width
    heading, key = (
        0.15 + (letter * max(map(text_width, top)) if is_upright else 0.2),
        0.75 if width < NARROW_CELL else 0.1,
    )
    tall = heading + height * len(rows) + key
    figure = Figure(figsize=(WIDTH_INCHES, tall))
    left, wide = margin / WIDTH_INCHES, width * len(columns) / WIDTH_INCHES
    axes = figure.add_axes((left, key / tall, wide, height * len(rows) / tall))
    known = rates.drop_nulls("win_rate")
    reach = float(np.abs(known["win_rate"].to_numpy() - fair).max(initial=max(4 * band, 0.01)))
    shade, grid = Normalize(fair - reach, fair + reach), np.full((len(rows), len(columns)), np.nan)
    for row in known.iter_rows(named=True):
        x, y = columns.index(row[across]), rows.index(row[down])
        grid[y, x] = row["win_rate"]
        _write_cell(axes, x, y, row, width, "white" if abs(row["win_rate"] - fair) > 0.75 * reach else INK, signed)
    edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    axes.pcolormesh(*edges, grid, cmap=DIVERGING, norm=shade, edgecolors="white", linewidth=min(1.5, 3 * width))
    axes.set_xticks(range(len(columns)), top, rotation=90 * is_upright)
    axes.set_yticks(range(len(rows)), side)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=points)
    axes.spines[:].set_visible(False)
    if width < NARROW_CELL:
        _colour_key(figure.add_axes((left + wide / 4, 0.35 / tall, wide / 2, 0.14 / tall)), shade, fair, reach)
    return figure


def _colour_key(axes: Axes, shade: Normalize, fair: float, reach: float) -> None:
    edges = np.linspace(max(0, fair - reach), min(1, fair + reach), 21)
    axes.pcolormesh(edges, [0, 1], [(edges[1:] + edges[:-1]) / 2], cmap=DIVERGING, norm=shade)
    axes.set(xticks=[edges[0], fair, edges[-1]], yticks=[])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=8)
