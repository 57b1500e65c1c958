"""Draws the dot-and-interval chart, which has a row for each name, and its three commonest forms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from .labels import Labels, label_of, short_labels, shortened, text_width
from .numbers import POINTS, RATE, Unit, ends_of
from .style import COOL, GREY, INK, MARKS, PALE, PLAIN_MARK, WIDTH_INCHES, Chart, Mark, chart

TICKS_INCHES, LINE_INCHES, GAP_INCHES = 0.3, 0.25, 0.3
LETTER_INCHES = 0.0082
"""An average letter is this wide for each point of its size."""


@dataclass(frozen=True)
class Series:
    """A series draws one column of a table with its interval. A column `row` places the marks, if there is one."""

    table: pl.DataFrame
    value: str
    label: str = ""
    """A series with a label is in the legend."""
    mark: Mark | Mapping[str, Mark] = (INK, "o")
    """A mapping gives each row the mark of its `verdict`."""
    is_reference: bool = False
    """A reference is a hollow mark with no interval, against which the other series is read."""


@dataclass(frozen=True)
class Plot:
    """A plot is one horizontal scale, with the series that are drawn on it."""

    series: Sequence[Series]
    unit: Unit
    caption: str
    centre: float | None = None
    """An upright line stands here, and `band` is shaded on either side of it."""
    band: float = 0
    figures: Sequence[str] = ()
    """These are written at the right of the rows."""
    limits: tuple[float, float] | None = None
    """Without limits, the scale covers every interval and the band."""
    has_bars: bool = False


def _draw_series(axes: Axes, series: Series, shift: float, has_bars: bool, is_fine: bool) -> Line2D:
    """Draw a series `shift` rows below its place, and return its marks for the legend."""
    table = series.table if "row" in series.table.columns else series.table.with_row_index("row")
    if isinstance(series.mark, Mapping):
        by_verdict = table.partition_by("verdict")
        groups = [(rows, series.mark.get(rows["verdict"][0], PLAIN_MARK)) for rows in by_verdict]
    else:
        groups = [(table, series.mark)]
    marks = Line2D([], [])
    for rows, (colour, marker) in groups:
        places, values = rows["row"].to_numpy() + shift, rows[series.value].cast(pl.Float64).to_numpy()
        if not series.is_reference:
            low, high = (rows[end].cast(pl.Float64).to_numpy() for end in ends_of(series.value, rows.columns))
            axes.hlines(places, low, high, color=colour, linewidth=1.2 if is_fine else 2)
        if has_bars:
            axes.hlines(places, 0, values, color=COOL, alpha=0.55, linewidth=8, zorder=1)
        else:
            (marks,) = axes.plot(values, places, linestyle="", marker=marker, color=colour, ms=4.5 if is_fine else 6)
        if series.is_reference:
            marks.set(fillstyle="none", markersize=14 if marker == "|" else 8, mew=2.5 if marker == "|" else 0.9)
    return marks


def _draw_plot(axes: Axes, plot: Plot, is_fine: bool, most_ticks: int) -> list[Line2D]:
    """Series with intervals share the height of each row. This returns the marks of those that have labels."""
    if plot.centre is not None:
        axes.axvspan(plot.centre - plot.band, plot.centre + plot.band, color=PALE, linewidth=0, zorder=0)
        axes.axvline(plot.centre, color=GREY, linewidth=1, zorder=1)
    count, keys = sum(not series.is_reference for series in plot.series), []
    for place, series in enumerate(plot.series):
        shift = 0 if series.is_reference else 0.75 * ((place + 0.5) / count - 0.5)
        marks = _draw_series(axes, series, shift, plot.has_bars, is_fine)
        if series.label:
            keys.append(marks)
    axes.use_sticky_edges = False
    least, most = plot.limits or axes.get_xlim()
    least = 0 if plot.has_bars else least
    ticks = np.array(MaxNLocator(most_ticks, steps=[1, 2, 5, 10]).tick_values(least, most)).round(9)
    if plot.unit == RATE:
        least, most, ticks = max(least, -0.02), min(most, 1.02), ticks[(ticks >= 0) & (ticks <= 1)]
    axes.set(xticks=ticks, xlim=(least, most))
    axes.xaxis.set_major_formatter(plot.unit.tick)
    return keys


def _write_column(axes: Axes, texts: Sequence[str], edge: int, inches: float, size: float) -> None:
    """Write a text in each row, ending so many inches from the plot's left edge (0) or right edge (1)."""
    shift = axes.get_yaxis_transform() + ScaledTranslation(inches, 0, axes.figure.dpi_scale_trans)
    for place, text in enumerate(texts):
        axes.text(edge, place, text, transform=shift, ha="right", va="center", size=size)


def _inches(texts: Sequence[str], size: float) -> float:
    return 0.15 + LETTER_INCHES * size * max(map(text_width, texts), default=0)


@chart
def dot_chart(names: Iterable[object], *plots: Plot, families: Sequence[object] = ()) -> Figure:
    """Draw plots side by side, with a row for each name and a rule wherever `families` changes.

    The margins are worked out from the texts, as matplotlib's own layout would take longer than the drawing.
    """
    labels, is_split = short_labels(names, {}), len(plots) > 1
    stacked = max(sum(not series.is_reference for series in plot.series) for plot in plots)
    if is_split:
        size, row = (8.5, 0.22) if len(labels) <= 20 else (7.5, 0.15)
    else:
        size, row = 10, max(0.33 if len(labels) <= 12 else 0.25, 0.1 + 0.075 * stacked)
    legend = [shortened(series.label, 40) for plot in plots for series in plot.series if series.label]
    across = int((WIDTH_INCHES - 0.1) / (0.4 + _inches(legend, 9)))
    head = 0.08 + LINE_INCHES * (ceil(len(legend) / across) + is_split)
    foot, body = TICKS_INCHES + (0 if is_split else LINE_INCHES), row * (len(labels) + 0.2)
    tall, left = head + body + foot, 0.1 + _inches(labels, size)
    figure, step, keys = Figure(figsize=(WIDTH_INCHES, tall)), (WIDTH_INCHES - left) / len(plots), []
    rules = [place - 0.5 for place in range(1, len(families)) if families[place] != families[place - 1]]
    for place, plot in enumerate(plots):
        right = _inches(plot.figures, size)
        wide = step - right - (GAP_INCHES if is_split else 0.1)
        axes = figure.add_axes(((left + place * step) / WIDTH_INCHES, foot / tall, wide / WIDTH_INCHES, body / tall))
        keys += _draw_plot(axes, plot, is_split or stacked > 1, 4 if is_split else 7)
        guides = np.arange(1, len(labels)) - 0.5 if stacked > 1 else np.arange(len(labels) if is_split else 0)
        for heights, colour in ((guides, PALE), (rules, GREY)):
            axes.hlines(heights, 0, 1, colour, linewidth=0.7, transform=axes.get_yaxis_transform(), zorder=0.5)
        axes.set(ylim=(len(labels) - 0.4, -0.6), yticks=[])
        axes.spines[["top", "right", "left"]].set_visible(False)
        _write_column(axes, plot.figures, 1, right, size)
        if is_split:
            axes.set_title(plot.caption, size=9, loc="left")
            axes.tick_params(labelsize=8)
        else:
            axes.set_xlabel(plot.caption)
    _write_column(figure.axes[0], labels, 0, -0.08, size)
    if legend:
        figure.legend(
            keys, legend, loc="upper right", ncols=across, frameon=False, fontsize=9, handletextpad=0.2, columnspacing=1
        )
    return figure


def interval_chart(rates: pl.DataFrame, column: str, labels: Labels, band: float) -> Chart:
    """Chart each group's win rate, in the table's order, over the band around fair."""
    figures = [RATE.text(rate) for rate in rates["win_rate"]]
    experts = [Series(rates, "expert", "With expert", (INK, "s"), True)] if "expert" in rates.columns else []
    plot = Plot([Series(rates, "win_rate", mark=MARKS), *experts], RATE, "Win rate", rates["fair"][0], band, figures)
    return dot_chart([label_of(value, labels) for value in rates[column]], plot)


def share_chart(shares: pl.DataFrame, column: str, labels: Labels, caption: str) -> Chart:
    """Chart each group's `share`, which has no fair value, on a scale from none to all."""
    figures = [RATE.text(share) for share in shares["share"]]
    plot = Plot([Series(shares, "share")], RATE, caption, figures=figures, limits=(-0.02, 1.02))
    return dot_chart([label_of(value, labels) for value in shares[column]], plot)


def effect_chart(
    table: pl.DataFrame,
    column: str,
    value: str,
    caption: str,
    band: float = 0,
    *,
    unit: Unit = POINTS,
    marks: Mapping[str, Mark] = MARKS,
    references: Sequence[Series] = (),
) -> Chart:
    """Chart values on either side of 0. A column `text` replaces their figures, and a column `term` groups the rows."""
    series = Series(table, value, mark=marks) if "verdict" in table.columns else Series(table, value)
    figures = table["text"].to_list() if "text" in table.columns else [unit.text(one) for one in table[value]]
    terms = table["term"].to_list() if "term" in table.columns else []
    return dot_chart(table[column], Plot([series, *references], unit, caption, 0, band, figures), families=terms)
