"""Charts of adjusted effects, which are points of win rate either side of zero."""

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .charts import Labels, short_labels
from .style import GREY, MARKS, PALE, WIDTH_INCHES, chart


def points(effect: float | None) -> str:
    return "-" if effect is None else f"{100 * effect:+z.1f}".replace("-", "−")


@chart
def effect_chart(effects: pl.DataFrame, labels: Labels, band: float) -> Figure:
    """One row for each `label`: its `effect` and interval, over the band around zero. A gap parts each `term`."""
    places = (pl.int_range(len(effects), eager=True) + 0.7 * effects["term"].rle_id()).to_list()
    figure = Figure(figsize=(WIDTH_INCHES, 0.8 + 0.24 * (places[-1] + 1)), layout="constrained")
    axes = figure.subplots()
    axes.axvspan(-band, band, color=PALE, linewidth=0, zorder=0)
    axes.axvline(0, color=GREY, linewidth=1, zorder=1)
    for verdict, (colour, marker) in MARKS.items():
        rows = effects.with_columns(place=pl.Series(places)).filter(verdict=verdict)
        axes.hlines(rows["place"], rows["low"], rows["high"], color=colour, linewidth=2)
        axes.plot(rows["effect"], rows["place"], marker=marker, color=colour, markersize=6, linestyle="none")
    reach = 1.08 * max(*effects["high"], *-effects["low"], band)
    axes.set(xlim=(-reach, reach), ylim=(places[-1] + 0.6, -0.6), xlabel="Points of win rate")
    axes.set_yticks(places, short_labels(effects["label"], labels))
    figures = axes.secondary_yaxis("right")
    figures.set_yticks(places, [points(effect) for effect in effects["effect"]])
    figures.tick_params(length=0)
    figures.spines["right"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda x, _: f"{round(100 * x, 6):+g}".replace("-", "−") if round(x, 9) else "0")
    )
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    return figure
