"""Draws the histograms and heat maps that every game's report uses."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .labels import Labels, short_labels, text_width
from .numbers import POINTS, RATE
from .style import ARROWS, COOL, DIVERGING, INK, WIDTH_INCHES, chart

WIDE_CELL, NARROW_CELL, MIN_CELL = 0.9, 0.48, 0.15
"""A heat map's cell needs this many inches for a rate and its interval, for both rounded, and for the rate alone."""


@chart
def histogram(shares: pl.DataFrame, across: str, up: str) -> Figure:
    """Chart the `share` of each whole-numbered `value`, and its interval."""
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


def _by_mean_rate(rates: pl.DataFrame, column: str) -> list[Any]:
    means = rates.group_by(column).agg(pl.mean("win_rate"))
    return means.sort("win_rate", column, descending=[True, False], nulls_last=True)[column].to_list()


def _write_cell(axes: Axes, x: int, y: int, row: dict[str, Any], width: float, ink: str, signed: bool) -> None:
    """Write as much of a rate as fits a cell this many inches wide."""
    centred: dict[str, Any] = {"ha": "center", "va": "center", "color": ink, "in_layout": False}
    arrow, rate = ARROWS.get(row["verdict"], ""), row["win_rate"]
    if signed:
        axes.text(x, y - 0.13, arrow + POINTS.text(rate), fontsize=min(11, 14 * width), weight="bold", **centred)
        axes.text(x, y + 0.23, POINTS.interval(row["low"], row["high"]), fontsize=min(8, 8 * width), **centred)
    elif width >= WIDE_CELL:
        axes.text(x, y - 0.13, arrow + RATE.text(rate), fontsize=11, weight="bold", **centred)
        axes.text(x, y + 0.23, RATE.interval(row["low"], row["high"]), fontsize=8, **centred)
    elif width >= NARROW_CELL:
        axes.text(x, y - 0.15, f"{arrow.strip()}{rate:.0%}", fontsize=8.5, weight="bold", **centred)
        axes.text(x, y + 0.23, f"{100 * row['low']:.0f}–{100 * row['high']:.0f}", fontsize=7.5, **centred)
    elif width >= MIN_CELL:
        weight = "bold" if arrow else "normal"
        axes.text(x, y, f"{100 * rate:.0f}", fontsize=min(9, 33 * width), weight=weight, **centred)


@chart
def heat_map(rates: pl.DataFrame, down: str, across: str, labels: Labels, band: float, signed: bool = False) -> Figure:
    """Chart the win rate of each combination of two columns, strongest first, coloured by its distance from fair.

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
