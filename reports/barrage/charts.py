"""The charts of Barrage's sections, other than the map."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..core.style import COOL, DIVERGING, GREY, INK, PALE, SERIES, WIDTH_INCHES, chart
from .board import ink_on
from .wording import edges, letters, shortened

LETTER_INCHES = 0.075
"""At 8.5 points."""
LONGEST_SIDE, LONGEST_TOP = 30, 20
MARKERS = "osD^vPX*"
MANY_SEATS = 30
"""A win rate from fewer does not stretch an axis."""
ERROR_BARS: dict[str, Any] = {"markersize": 4.5, "elinewidth": 1.2}


class Cell(NamedTuple):
    text: str
    shade: float | None
    """From -1 for the deepest blue to 1 for the deepest orange. With none the cell is plain, and its text faint."""


def _margin(labels: Sequence[str]) -> float:
    return 0.2 + LETTER_INCHES * max(map(letters, labels))


def _breaks(families: Sequence[object]) -> list[float]:
    return [place - 0.5 for place in range(1, len(families)) if families[place] != families[place - 1]]


@chart
def grid(
    side: Sequence[tuple[str, str]],
    top: Sequence[tuple[str, str]],
    cells: Mapping[tuple[int, int], Cell],
    is_turned: bool = False,
) -> Figure:
    """A coloured table. Each label comes with its family, and `cells` is by row and column.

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


def _figures(rows: pl.DataFrame, name: str) -> tuple[Any, Any]:
    """A figure's values, and how far their intervals reach down and up. A null is not a number."""
    value, low, high = (rows[column].cast(pl.Float64).to_numpy() for column in (name, *edges(name)))
    return value, np.array([value - low, high - value]).clip(0)


def _row_panels(labels: Sequence[str], families: Sequence[object], captions: Sequence[str], step: float) -> list[Axes]:
    """Panels side by side that share their rows, under half an inch for captions."""
    names = [shortened(label, LONGEST_SIDE) for label in labels]
    left, tall = _margin(names), step * len(names) + 0.7
    figure = Figure(figsize=(WIDTH_INCHES, tall))
    edge = {"left": left / WIDTH_INCHES, "right": 0.965, "top": 1 - 0.4 / tall, "bottom": 0.3 / tall, "wspace": 0.27}
    panels = list(figure.subplots(1, len(captions), squeeze=False, gridspec_kw=edge)[0])
    for axes, caption in zip(panels, captions, strict=True):
        axes.set(ylim=(len(names) - 0.5, -0.5), yticks=[])
        axes.set_title(caption, size=9, loc="left")
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(labelsize=8.5)
        across = axes.get_yaxis_transform()
        axes.hlines(range(len(names)), 0, 1, PALE, linewidth=0.7, transform=across, zorder=0)
        axes.hlines(_breaks(families), 0, 1, GREY, linewidth=0.7, transform=across)
    beside = panels[0].get_yaxis_transform()
    for place, name in enumerate(names):
        x = -0.07 / (panels[0].get_position().width * WIDTH_INCHES)
        panels[0].text(x, place, name, size=8.5 if step > 0.18 else 7.5, ha="right", va="center", transform=beside)
    return panels


def _percent_axis(axis: Any, most_ticks: int) -> None:
    axis.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")


@chart
def pick_chart(rows: pl.DataFrame, captions: Mapping[str, str], fair: float, counts: Collection[str] = ()) -> Figure:
    """Rows with a `label` and a `family`: a mark for `win_rate`, and bars for the shares and `counts` of `captions`."""
    step, places = 0.22 if len(rows) <= 20 else 0.15, np.arange(len(rows))
    panels = _row_panels(rows["label"].to_list(), rows["family"].to_list(), list(captions.values()), step)
    for axes, name in zip(panels, captions, strict=True):
        value, reach = _figures(rows, name)
        if name == "win_rate":
            sure = rows.filter(pl.col("n") >= MANY_SEATS)
            shown = [fair - 0.03, fair + 0.03, *sure["low"], *sure["high"]] if len(sure) else [0, 1]
            axes.axvline(fair, color=GREY, linewidth=1)
            axes.errorbar(value, places, xerr=reach, fmt="o", color=INK, markersize=3.5, elinewidth=1.2)
            axes.set_xlim(max(-0.02, min(shown) - 0.02), min(1.02, max(shown) + 0.02))
        else:
            axes.hlines(places, 0, value, COOL, alpha=0.55, linewidth=48 * step)
            axes.hlines(places, value - reach[0], value + reach[1], INK, linewidth=1.2)
            most = float(np.nanmax([0.01, *(value + reach[1])]))
            axes.set_xlim(0, 1 if most > 0.6 and name not in counts else 1.05 * most)
        if name in counts:
            axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        else:
            _percent_axis(axes.xaxis, 4 if name == "win_rate" else 3)
    return panels[0].figure  # type: ignore[return-value]


def _style(place: int) -> dict[str, Any]:
    return {"color": SERIES[place % len(SERIES)], "marker": MARKERS[place % len(MARKERS)], **ERROR_BARS}


def _legend(figure: Figure, axes: Axes, most_columns: int) -> None:
    """Labels are handed over, as matplotlib would skip one that starts with an underscore."""
    labels = [shortened(str(series.get_label()).strip(), 80 / most_columns) for series in axes.containers]
    handles: list[Any] = axes.containers
    figure.legend(handles, labels, loc="outside lower center", ncols=most_columns, frameon=False, fontsize=8.5)


@chart
def rounds_chart(
    series: Sequence[tuple[str, pl.DataFrame]], name: str, caption: str, guide: Sequence[float], guide_label: str
) -> Figure:
    """A line for each series over its rounds, with intervals, and a dashed `guide` for reference."""
    figure = Figure(figsize=(WIDTH_INCHES, 3.1), layout="constrained")
    axes, rounds = figure.subplots(), np.arange(1, len(guide) + 1)
    for place, (label, rows) in enumerate(series):
        value, reach = _figures(rows, name)
        nudge = 0.025 * (place - (len(series) - 1) / 2)
        axes.errorbar(rows["round"].to_numpy() + nudge, value, reach, label=f" {label}", **_style(place))
    across, level = ([0.7, 1.3], [*guide, *guide]) if len(guide) == 1 else (rounds, guide)
    axes.errorbar(across, level, color=GREY, linestyle="--", linewidth=1, zorder=0, label=guide_label)
    axes.set(xticks=rounds, xticklabels=[f"Round {number}" for number in rounds], ylabel=caption)
    axes.set(xlim=(0.6, len(guide) + 0.4), ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    if name == "win_rate":
        _percent_axis(axes.yaxis, 6)
    _legend(figure, axes, len(series) + 1)
    return figure


@chart
def series_rows(
    labels: Sequence[str],
    series: Sequence[tuple[str, pl.DataFrame]],
    name: str,
    caption: str,
    band: float | None = None,
) -> Figure:
    """A mark in each row for each series, whose frame has a `row` number. `band` shades either side of 0."""
    step, columns = 0.1 + 0.09 * len(series), 4 if max(letters(label) for label, _ in series) <= 20 else 2
    tall = step * len(labels) + 0.85 + 0.2 * ((len(series) - 1) // columns)
    figure = Figure(figsize=(WIDTH_INCHES, tall), layout="constrained")
    axes = figure.subplots()
    for place, (label, rows) in enumerate(series):
        value, reach = _figures(rows, name)
        nudge = 0.7 * (place - (len(series) - 1) / 2) / len(series)
        axes.errorbar(value, rows["row"].to_numpy() + nudge, xerr=reach, ls="", label=f" {label}", **_style(place))
    axes.set(ylim=(len(labels) - 0.5, -0.5), xlabel=caption)
    axes.set_yticks(range(len(labels)), [shortened(label, LONGEST_SIDE) for label in labels], size=9)
    axes.hlines(np.arange(len(labels) - 1) + 0.5, 0, 1, PALE, linewidth=0.8, transform=axes.get_yaxis_transform())
    axes.axvline(0, color=GREY, linewidth=1, zorder=1)
    if band is not None:
        axes.axvspan(-band, band, color=PALE, linewidth=0, zorder=0)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    _legend(figure, axes, columns)
    return figure
