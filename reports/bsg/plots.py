"""Charts with a row for each deck or card."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from matplotlib.transforms import ScaledTranslation

from evenkeel.analysis.stats.verdicts import BALANCED, HIGHER, LOWER, SMALL, TOO_STRONG, TOO_WEAK, UNDECIDED

from ..core.charts import short_labels, text_width
from ..core.style import COOL, GREY, INK, MARKS, PALE, SERIES, WARM, WIDTH_INCHES, chart
from .wording import RATE, Unit, ends_of

_MARKS = {HIGHER: MARKS[TOO_STRONG], LOWER: MARKS[TOO_WEAK], SMALL: MARKS[BALANCED], UNDECIDED: MARKS[UNDECIDED]}
_CARD_RATES = {
    "in_deck": ("In deck", INK, "|"),
    "opening_hand": ("Opening hand", SERIES[2], "s"),
    "drawn": ("Drawn", WARM, "o"),
    "not_drawn": ("Not drawn", COOL, "X"),
}
LEGEND_INCHES, AXIS_INCHES, FIGURES_INCHES, PANEL_GAP, LETTER_INCHES = 0.32, 0.55, 0.68, 0.2, 0.078


def _beside(axes: Axes, text: str, edge: int, place: int, points: float) -> None:
    """Text that ends so many points from the panel's left edge (0) or right edge (1)."""
    shift = axes.get_yaxis_transform() + ScaledTranslation(points / 72, 0, axes.figure.dpi_scale_trans)
    axes.text(edge, place, text, transform=shift, ha="right", va="center")


def _rows(names: pl.Series, panels: int = 1, extra: float = 0, row: float = 0) -> tuple[Figure, list[Axes]]:
    """Panels side by side that share a row for each name. `extra` and `row` are heights in inches."""
    row = row or (0.33 if len(names) <= 12 else 0.25)
    labels, rows = short_labels(names, {}), row * (len(names) + 0.2)
    left, tall = 0.25 + LETTER_INCHES * max(map(text_width, labels)), AXIS_INCHES + rows + extra + 0.05
    figure, step = Figure(figsize=(WIDTH_INCHES, tall)), (WIDTH_INCHES - left + PANEL_GAP) / panels
    wide = (step - PANEL_GAP - FIGURES_INCHES) / WIDTH_INCHES
    every = [
        figure.add_axes(((left + place * step) / WIDTH_INCHES, AXIS_INCHES / tall, wide, rows / tall))
        for place in range(panels)
    ]
    for axes in every:
        axes.set(ylim=(len(names) - 0.4, -0.6), yticks=[])
        axes.spines[["top", "right", "left"]].set_visible(False)
    for place, label in enumerate(labels):
        _beside(every[0], label, 0, place, -6)
    return figure, every


def _figures(axes: Axes, texts: Sequence[str]) -> None:
    """A column of figures to the right of a panel."""
    for place, text in enumerate(texts):
        _beside(axes, text, 1, place, 44)


def _marks(axes: Axes, values: Sequence[pl.Series], places: Any, colour: str, marker: str, **style: Any) -> None:
    value, low, high = (column.to_numpy() for column in values)
    axes.hlines(places, low, high, color=colour, linewidth=style.pop("linewidth", 2))
    axes.plot(value, places, linestyle="", marker=marker, color=colour, **style)


def _estimate(table: pl.DataFrame, name: str) -> list[pl.Series]:
    return table.select(name, *ends_of(name, table.columns)).get_columns()


def _scale(axes: Axes, unit: Unit, caption: str, ticks: int = 7) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    if unit == RATE:
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0 if np.ptp(axes.get_xlim()) > 0.1 else 1))
    else:
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda tick, _: f"{unit.scale * tick:+.4g}".replace("-", "−") if tick else "0")
        )
    axes.set_xlabel(caption)


@chart
def effects_chart(table: pl.DataFrame, names: str, value: str, unit: Unit, caption: str, band: float = 0) -> Figure:
    """Values either side of 0. A table of cards also shows its unadjusted `difference`, as a ring."""
    has_rings = "difference" in table.columns
    figure, (axes,) = _rows(table[names], extra=LEGEND_INCHES * has_rings)
    axes.axvspan(-band, band, color=PALE, linewidth=0, zorder=0)
    axes.axvline(0, color=GREY, linewidth=1, zorder=1)
    table = table if "verdict" in table.columns else table.with_columns(verdict=pl.lit(SMALL))
    for (verdict,), rows in table.with_row_index().group_by("verdict", maintain_order=True):
        _marks(axes, _estimate(rows, value), rows["index"].to_numpy(), *_MARKS[str(verdict)])
    if has_rings:
        rings: dict[str, Any] = {
            "linestyle": "",
            "marker": "o",
            "color": INK,
            "fillstyle": "none",
            "markeredgewidth": 0.8,
        }
        axes.plot(table["difference"].to_numpy(), range(len(table)), label="Before allowing for game length", **rings)
        figure.legend(loc="upper right", frameon=False, fontsize=9, handletextpad=0.2)
    axes.use_sticky_edges = False
    _scale(axes, unit, caption)
    _figures(axes, [unit.text(found) for found in table[value]])
    return figure


@chart
def equilibrium_chart(mix: pl.DataFrame) -> Figure:
    figure, (left, right) = _rows(mix["deck"], 2)
    places = np.arange(len(mix))
    left.barh(places, mix["share"], 0.7, color=COOL, alpha=0.55)
    left.hlines(places, mix["low"], mix["high"], color=INK, linewidth=1.2)
    left.set_xlim(0, min(1.01, 1.1 * max(mix["high"])))
    right.axvline(0.5, color=GREY, linewidth=1, zorder=1)
    _marks(right, _estimate(mix, "against_mix"), places, INK, "o", markersize=5)
    right.set_xlim(min(0.45, *mix["against_mix_low"]) - 0.02, 0.53)
    for axes, column, caption in ((left, "share", "Share of the mix"), (right, "against_mix", "Win rate against it")):
        _scale(axes, RATE, caption, 3)
        _figures(axes, [RATE.text(value) for value in mix[column]])
    return figure


@chart
def card_rates_chart(cards: pl.DataFrame) -> Figure:
    figure, (axes,) = _rows(cards["card"], extra=LEGEND_INCHES, row=0.36)
    for place in range(0, len(cards), 2):
        axes.axhspan(place - 0.5, place + 0.5, color=PALE, alpha=0.6, linewidth=0, zorder=0)
    for step, (name, (label, colour, marker)) in enumerate(_CARD_RATES.items()):
        places = np.arange(len(cards)) + 0.2 * (step - 1.5)
        _marks(axes, _estimate(cards, name), places, colour, marker, linewidth=1, markersize=5, label=label)
    figure.legend(loc="upper right", ncols=len(_CARD_RATES), frameon=False, fontsize=9, handletextpad=0.2)
    axes.set_xlim(max(-0.02, axes.get_xlim()[0]), min(1.02, axes.get_xlim()[1]))
    _scale(axes, RATE, "Win rate")
    return figure
