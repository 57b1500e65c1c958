"""The report's charts, as inline SVG whose text stays text."""

import io
import re
import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
import polars as pl
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from evenkeel.analysis.intervals import BALANCED, TOO_STRONG, TOO_WEAK, UNDECIDED

# From Okabe and Ito's palette, which colour-blind readers can tell apart. Markers differ too, for print.
WARM, COOL, INK, GREY, PALE = "#D55E00", "#0072B2", "#1F2933", "#7B8794", "#E9EDF1"
MARKS = {TOO_STRONG: (WARM, "^"), TOO_WEAK: (COOL, "v"), BALANCED: (INK, "o"), UNDECIDED: (GREY, "D")}
ARROWS = {TOO_STRONG: "▲ ", TOO_WEAK: "▼ "}
DIVERGING = LinearSegmentedColormap.from_list("fairness", [COOL, "#F7F7F7", WARM])
WIDTH_INCHES = 7.2
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "evenkeel",
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans"],
    "text.color": INK,
    "axes.edgecolor": GREY,
    "xtick.color": INK,
    "ytick.color": INK,
}

Labels = Mapping[str, str]
"""Display names by stored id. An id that is not there is shown as it is."""

_P = ParamSpec("_P")


def _as_svg(draw: Callable[_P, Figure]) -> Callable[_P, str]:
    @wraps(draw)
    def chart(*args: _P.args, **kwargs: _P.kwargs) -> str:
        text = io.StringIO()
        with mpl.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser supplies the font
            draw(*args, **kwargs).savefig(
                text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"])
            )
        svg = text.getvalue()
        svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])  # ids would repeat from chart to chart
        return svg.replace("</defs>", '</defs><rect width="100%" height="100%" fill="#fff"/>', 1)

    return chart


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"


def interval_text(low: float, high: float) -> str:
    return f"{100 * low:.1f} to {100 * high:.1f}"


def label_of(value: object, labels: Labels) -> str:
    return labels.get(str(value), str(value))


@_as_svg
def interval_chart(rates: pl.DataFrame, column: str, labels: Labels, band: float) -> Figure:
    """One row for each group, in the table's order: its win rate and interval, over the band around fair."""
    figure = Figure(figsize=(WIDTH_INCHES, 0.75 + 0.33 * len(rates)), layout="constrained")
    axes, fair = figure.subplots(), rates["fair"][0]
    axes.axvspan(fair - band, fair + band, color=PALE, linewidth=0)
    axes.axvline(fair, color=GREY, linewidth=1)
    for place, row in enumerate(rates.iter_rows(named=True)):
        colour, marker = MARKS[row["verdict"]]
        axes.plot([row["low"], row["high"]], [place, place], color=colour, linewidth=2, solid_capstyle="butt")
        if row["win_rate"] is not None:
            axes.plot(row["win_rate"], place, marker=marker, color=colour, markersize=6)
    least, most = min(*rates["low"], fair - band), max(*rates["high"], fair + band)
    axes.set_xlim(max(-0.01, least - 0.06 * (most - least)), most + 0.06 * (most - least))
    axes.set_ylim(len(rates) - 0.4, -0.6)
    axes.set_yticks(range(len(rates)), [label_of(value, labels) for value in rates[column]])
    figures = axes.secondary_yaxis("right")
    figures.set_yticks(range(len(rates)), [percent(rate) for rate in rates["win_rate"]])
    figures.tick_params(length=0)
    figures.spines["right"].set_visible(False)
    ticks = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(*axes.get_xlim())
    axes.set_xticks([tick for tick in ticks if max(0, axes.get_xlim()[0]) <= tick <= min(1, axes.get_xlim()[1])])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("Win rate")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    return figure


def _by_mean_rate(rates: pl.DataFrame, column: str) -> list[Any]:
    means = rates.group_by(column).agg(pl.mean("win_rate"))
    return means.sort("win_rate", column, descending=[True, False], nulls_last=True)[column].to_list()


@_as_svg
def heat_map(rates: pl.DataFrame, down: str, across: str, labels: Labels, band: float) -> Figure:
    """The win rate of each combination of two columns, strongest first, coloured by its distance from fair."""
    rows, columns, fair = _by_mean_rate(rates, down), _by_mean_rate(rates, across), rates["fair"][0]
    figure = Figure(figsize=(WIDTH_INCHES, 0.5 + 0.56 * len(rows)), layout="constrained")
    axes = figure.subplots()
    known = rates.drop_nulls("win_rate")
    reach = float(np.abs(known["win_rate"].to_numpy() - fair).max(initial=max(4 * band, 0.01)))
    shade = Normalize(fair - reach, fair + reach)
    for row in known.iter_rows(named=True):
        x, y, rate = columns.index(row[across]), rows.index(row[down]), row["win_rate"]
        axes.bar(x, 0.94, 0.98, y - 0.47, color=DIVERGING(shade(rate)))
        ink = "white" if abs(rate - fair) > 0.75 * reach else INK
        centred: dict[str, Any] = {"ha": "center", "va": "center", "color": ink}
        axes.text(x, y - 0.13, f"{ARROWS.get(row['verdict'], '')}{rate:.1%}", fontsize=11, weight="bold", **centred)
        axes.text(x, y + 0.23, interval_text(row["low"], row["high"]), fontsize=8, **centred)
    axes.set_xticks(range(len(columns)), [label_of(value, labels) for value in columns])
    axes.set_yticks(range(len(rows)), [label_of(value, labels) for value in rows])
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    return figure
