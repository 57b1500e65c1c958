"""Draws the charts of what-ifs, sweeps and playtests."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from evenkeel.analysis.stats.intervals import Floats

from ..core.dot_chart import Plot, Series, dot_chart
from ..core.labels import short_labels
from ..core.numbers import GAP, RATE
from ..core.style import COOL, DIVERGING, GREY, INK, PALE, WARM, WIDTH_INCHES, Chart, chart, series_mark

MAX_TICKS = 16
SMALL_CHARTS_ACROSS = 3


def before_and_after(rows: pl.DataFrame, fair: float, band: float) -> Chart:
    """Chart each `group`'s win rate in the `baseline` and `changed`, joined by a line, with its `text` at the right."""
    moves = Series(rows.with_columns(low="baseline", high="changed"), "changed", "changed", (COOL, "o"))
    series = [moves, Series(rows, "baseline", "baseline", is_reference=True)]
    return dot_chart(rows["group"], Plot(series, RATE, "Win rate", fair, band, rows["text"].to_list()))


def playtest_chart(rows: pl.DataFrame) -> Chart:
    """Chart each `group`'s `observed` win rate with its interval, against its `expected` one."""
    expected = Series(rows, "expected", "simulation", (WARM, "|"), is_reference=True)
    series = [Series(rows, "observed", "playtests", (COOL, "o")), expected]
    return dot_chart(rows["group"], Plot(series, RATE, "Win rate", figures=[f"n = {n:,}" for n in rows["n"]]))


def _places(axes: Axes, values: pl.Series) -> Floats:
    """Numbers stand where they are; other values stand evenly, under their names."""
    if values.dtype.is_numeric():
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        return values.to_numpy().astype(np.float64)
    is_crowded = values.str.len_chars().sum() > 20
    axes.set_xticks(range(len(values)), short_labels(values, {}), rotation=90 * is_crowded)
    return np.arange(len(values), dtype=np.float64)


def _curve(axes: Axes, rows: pl.DataFrame, path: str, value: str, place: int = 0, label: str = "") -> None:
    across, (colour, marker) = _places(axes, rows[path]), series_mark(place)
    low, high = (np.where(rows[value].is_null(), np.nan, rows[edge].to_numpy()) for edge in ("low", "high"))
    if np.isfinite(low).sum() == 1:  # a band needs two points
        axes.vlines(across, low, high, color=colour, alpha=0.4, linewidth=3)
    axes.fill_between(across, low, high, color=colour, alpha=0.18, linewidth=0)
    axes.plot(across, rows[value].to_numpy(), color=colour, marker=marker, ms=4, label=label)
    axes.spines[["top", "right"]].set_visible(False)


@chart
def curves(rates: pl.DataFrame, crossings: pl.DataFrame, path: str, fair: float, band: float) -> Figure:
    """Chart each `group`'s `win_rate` by the path's value, and a ring where it is `fair_at`."""
    groups = rates.partition_by("group")
    figure = Figure(figsize=(WIDTH_INCHES, 4), layout="constrained")
    axes = figure.subplots()
    axes.axhspan(fair - band, fair + band, color=PALE, linewidth=0, zorder=0)
    axes.axhline(fair, color=GREY, linewidth=1, zorder=1)
    for place, rows in enumerate(groups):
        _curve(axes, rows, path, "win_rate", place)
    handles, names = axes.lines[1:], short_labels([rows["group"][0] for rows in groups], {})
    for value in crossings["fair_at"]:
        axes.plot(value, fair, "o", color=INK, markerfacecolor="none", markersize=13, markeredgewidth=1.8, zorder=5)
    axes.set(xlabel=path, ylabel="Win rate")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(handles, names, loc="outside right upper", frameon=False, fontsize=9)
    return figure


@chart
def small_curves(rows: pl.DataFrame, path: str, panel: str, value: str) -> Figure:
    """Draw a small chart for each `panel`: its `value` by the path's value."""
    parts = rows.partition_by(panel)
    across = min(len(parts), SMALL_CHARTS_ACROSS)
    down = math.ceil(len(parts) / across)
    figure = Figure(figsize=(WIDTH_INCHES, 0.5 + (1.7 if down > 1 else 2.3) * down), layout="constrained")
    for axes, part in itertools.zip_longest(figure.subplots(down, across, squeeze=False).ravel(), parts):
        if part is None:
            axes.set_visible(False)
            continue
        _curve(axes, part, path, value)
        axes.set_title(part[panel][0].replace("_", " "), fontsize=10)
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.tick_params(labelsize=8)
    figure.supxlabel(path, fontsize=10)
    return figure


@chart
def grid_chart(rows: pl.DataFrame, paths: Sequence[str], value: str, fair: float | None) -> Figure:
    """Chart a `value` in hundredths over two paths, the first across. A line runs where `fair` is crossed."""
    across, up = (rows[path].unique(maintain_order=True).cast(pl.String).to_list() for path in paths)
    grid = rows[value].to_numpy().reshape(len(across), len(up)).T
    figure = Figure(figsize=(WIDTH_INCHES, 1.1 + min(0.45 * len(up), 4.5)), layout="constrained")
    axes, centre = figure.subplots(), fair or 0.0
    reach = float(np.nan_to_num(np.abs(grid - centre)).max(initial=0.02))
    shade = Normalize(centre - reach, centre + reach)
    edges = np.arange(len(across) + 1) - 0.5, np.arange(len(up) + 1) - 0.5
    axes.pcolormesh(*edges, grid, cmap=DIVERGING, norm=shade, edgecolors="white", linewidth=1)
    for (y, x), cell in np.ndenumerate(grid) if max(grid.shape) <= MAX_TICKS else ():
        ink = "white" if abs(cell - centre) > 0.75 * reach else INK
        axes.text(x, y, "" if np.isnan(cell) else GAP.text(cell), ha="center", va="center", color=ink, fontsize=8.5)
    if fair is not None:
        for y, x in np.argwhere((grid[:, 1:] - fair) * (grid[:, :-1] - fair) <= 0):
            axes.plot([x + 0.5] * 2, [y - 0.5, y + 0.5], color=INK, linewidth=2.5)
        for y, x in np.argwhere((grid[1:] - fair) * (grid[:-1] - fair) <= 0):
            axes.plot([x - 0.5, x + 0.5], [y + 0.5] * 2, color=INK, linewidth=2.5)
    for axis, names in ((axes.xaxis, across), (axes.yaxis, up)):
        step = math.ceil(len(names) / MAX_TICKS)
        axis.set_ticks(range(0, len(names), step), short_labels(names[::step], {}))
    axes.set(xlabel=paths[0], xlim=edges[0][[0, -1]], ylim=edges[1][[0, -1]])
    axes.set_title(f"↑ {paths[1]}", loc="left", fontsize=10)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
