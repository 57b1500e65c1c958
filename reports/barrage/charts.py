"""Draws the charts of Barrage's sections, other than the map."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..core.dot_chart import Plot, Series, dot_chart
from ..core.labels import shortened, text_width
from ..core.numbers import MEAN, RATE, Unit
from ..core.style import DIVERGING, GREY, INK, WIDTH_INCHES, Chart, chart, series_mark
from .board import ink_on

LETTER_INCHES = 0.075
"""An average letter is this wide at 8.5 points."""
LONGEST_SIDE, LONGEST_TOP = 30, 20
MANY_SEATS = 30
"""A win rate from fewer seats than this does not stretch an axis."""


class Cell(NamedTuple):
    text: str
    shade: float | None
    """It runs from -1, the deepest blue, to 1, the deepest orange. With none the cell is plain, and its text faint."""


def _margin(labels: Sequence[str]) -> float:
    return 0.2 + LETTER_INCHES * max(map(text_width, labels))


def _breaks(families: Sequence[object]) -> list[float]:
    return [place - 0.5 for place in range(1, len(families)) if families[place] != families[place - 1]]


@chart
def grid(
    side: Sequence[tuple[str, str]],
    top: Sequence[tuple[str, str]],
    cells: Mapping[tuple[int, int], Cell],
    is_turned: bool = False,
) -> Figure:
    """Draw a coloured table. Each label comes with its family, and `cells` is by row and column.

    If it `is_turned`, the rows are drawn as columns.
    """
    if is_turned:
        side, top, cells = top, side, {(x, y): cell for (y, x), cell in cells.items()}
    rows = [shortened(label, LONGEST_SIDE) for _, label in side]
    columns = [shortened(label, LONGEST_SIDE if is_turned else LONGEST_TOP) for _, label in top]
    left, longest = _margin(rows), _margin(columns) - 0.15
    is_slanted = longest > (WIDTH_INCHES - left) / len(columns)
    heading, right = (0.72 * longest + 0.2, 0.62 * longest) if is_slanted else (0.3, 0.05)
    wide, tall = WIDTH_INCHES - left - right, 0.26 * len(rows)
    figure = Figure(figsize=(WIDTH_INCHES, heading + tall + 0.05))
    axes = figure.add_axes(
        (left / WIDTH_INCHES, 0.05 / figure.get_figheight(), wide / WIDTH_INCHES, tall / figure.get_figheight())
    )
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set_axis_off()
    colours = np.full((len(rows), len(columns), 4), (0.97, 0.97, 0.97, 1))
    size = min(8.5, 100 * wide / len(columns) / max(len(cell.text) for cell in cells.values()))
    for (y, x), cell in cells.items():
        if cell.shade is not None:
            colours[y, x] = DIVERGING(0.5 + 0.45 * np.clip(cell.shade, -1, 1))
        ink = GREY if cell.shade is None else ink_on(colours[y, x])
        axes.text(x, y, cell.text, size=size, color=ink, ha="center", va="center_baseline")
    lines = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    axes.pcolormesh(*lines, colours, edgecolors="white", linewidth=1)
    axes.hlines(_breaks([family for family, _ in side]), -0.5, len(columns) - 0.5, INK, linewidth=0.7)
    axes.vlines(_breaks([family for family, _ in top]), -0.5, len(rows) - 0.5, INK, linewidth=0.7)
    for y, label in enumerate(rows):
        axes.text(-0.5 - 0.07 * len(columns) / wide, y, label, size=8.5, ha="right", va="center_baseline")
    slant: dict[str, Any] = {"rotation": 45, "rotation_mode": "anchor"} if is_slanted else {"ha": "center"}
    for x, label in enumerate(columns):
        axes.text(x, -0.75, label, size=min(8.5, 42 * wide / len(columns)), **slant)
    return figure


def _choice_plot(rows: pl.DataFrame, name: str, caption: str, fair: float, is_count: bool) -> Plot:
    if name == "win_rate":
        sure = rows.filter(pl.col("n") >= MANY_SEATS)
        shown = [fair - 0.03, fair + 0.03, *sure["low"], *sure["high"]] if len(sure) else [0, 1]
        return Plot([Series(rows, name)], RATE, caption, fair, limits=(min(shown) - 0.02, max(shown) + 0.02))
    most = max([0.01, *rows[f"{name}_high"].drop_nulls()])
    limits = 0, 1 if most > 0.6 and not is_count else 1.05 * most
    return Plot([Series(rows, name)], MEAN if is_count else RATE, caption, limits=limits, has_bars=True)


def choices_chart(rows: pl.DataFrame, captions: Mapping[str, str], fair: float, counts: Collection[str] = ()) -> Chart:
    """Chart rows that have a `label` and a `family`: marks for `win_rate`, and bars for the other `captions`."""
    plots = [_choice_plot(rows, name, caption, fair, name in counts) for name, caption in captions.items()]
    return dot_chart(rows["label"], *plots, families=rows["family"].to_list())


@chart
def rounds_chart(
    series: Sequence[tuple[str, pl.DataFrame]], name: str, caption: str, guide: Sequence[float], guide_label: str
) -> Figure:
    """Draw a line for each series over its rounds, with intervals, and a dashed `guide` for reference."""
    figure = Figure(figsize=(WIDTH_INCHES, 3.1), layout="constrained")
    axes, rounds = figure.subplots(), np.arange(1, len(guide) + 1)
    for place, (label, rows) in enumerate(series):
        value, low, high = (rows[column].cast(pl.Float64).to_numpy() for column in (name, "low", "high"))
        reach, (colour, marker) = np.array([value - low, high - value]).clip(0), series_mark(place)
        nudge = 0.025 * (place - (len(series) - 1) / 2)
        axes.errorbar(
            rows["round"].to_numpy() + nudge,
            value,
            reach,
            label=label,
            color=colour,
            marker=marker,
            ms=4.5,
            elinewidth=1.2,
        )
    across, level = ([0.7, 1.3], [*guide, *guide]) if len(guide) == 1 else (rounds, guide)
    axes.errorbar(across, level, color=GREY, linestyle="--", linewidth=1, zorder=0, label=guide_label)
    axes.set(xticks=rounds, xticklabels=[f"Round {number}" for number in rounds], ylabel=caption)
    axes.set(xlim=(0.6, len(guide) + 0.4), ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    if name == "win_rate":
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(RATE.tick)
    figure.legend(loc="outside lower center", ncols=len(series) + 1, frameon=False, fontsize=8.5)
    return figure


def series_chart(
    labels: Sequence[str],
    tables: Sequence[tuple[str, pl.DataFrame]],
    name: str,
    unit: Unit,
    caption: str,
    band: float = 0,
) -> Chart:
    """Chart a mark in each row for each named table, whose column `row` places it."""
    series = [Series(rows, name, label, series_mark(place)) for place, (label, rows) in enumerate(tables)]
    return dot_chart(labels, Plot(series, unit, caption, 0, band))
