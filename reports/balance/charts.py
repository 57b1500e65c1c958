"""Draws the chart of the trade-off between the size of a change and the imbalance that it leaves."""

import polars as pl
from matplotlib.figure import Figure

from evenkeel.analysis.stats.intervals import Estimate

from ..core.style import COOL, GREY, INK, WARM, WIDTH_INCHES, chart


@chart
def trade_off_chart(rows: pl.DataFrame, measured: Estimate | None) -> Figure:
    """Chart each change's `spread` and `furthest` win rate by its `size`, and the proposal's `measured` spread."""
    figure = Figure(figsize=(WIDTH_INCHES, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.plot(rows["size"], 100 * rows["furthest"], "s--", color=GREY, ms=3, lw=1, label="furthest from fair")
    axes.plot(rows["size"], 100 * rows["spread"], "o-", color=COOL, ms=4, label="spread")
    for size, spread in rows.filter("proposed")["size", "spread"].iter_rows():
        axes.plot(size, 100 * spread, "o", color=INK, mfc="none", ms=13, mew=1.8, clip_on=False, label="the proposal")
        if measured:
            axes.vlines(size, 100 * measured.low, 100 * measured.high, color=WARM, linewidth=2)
            axes.plot(
                size, 100 * measured.value, "D", color=WARM, ms=5, clip_on=False, label="its spread on fresh seeds"
            )
    axes.set(xlabel="Size of the change", ylabel="Imbalance left, in points", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=4, frameon=False, fontsize=9, columnspacing=1.2)
    return figure
