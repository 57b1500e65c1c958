"""Draws each seat's chance of winning as one game goes on, and says where it turned."""

from collections.abc import Iterator, Sequence

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..core.labels import short_labels
from ..core.numbers import RATE
from ..core.style import INK, chart, mark_spot, series_mark

WIDTH_INCHES, HEIGHT_INCHES, LEGEND_INCHES, MARKERS = 3.9, 1.55, 0.19, 8
MOVES = "moves"
READING = (
    "The game's bots play on from each move, with a few slips and with what is hidden dealt anew. Each shade is a "
    "95% interval, and each ring a turning point."
)


@chart
def chances_chart(chances: pl.DataFrame, seats: Sequence[str]) -> Figure:
    """Chart `win_chances`. The spot `MOVES` runs from the first move to the end of the game."""
    rows_of_legend = (len(seats) + 1) // 2
    figure = Figure(figsize=(WIDTH_INCHES, HEIGHT_INCHES + LEGEND_INCHES * rows_of_legend), layout="constrained")
    axes = figure.subplots()
    for place, rows in enumerate(chances.partition_by("seat")):
        colour, marker = series_mark(place)
        axes.fill_between(rows["move"], rows["low"].to_numpy(), rows["high"].to_numpy(), color=colour, alpha=0.18, lw=0)
        every = place % max(1, len(rows) // MARKERS), max(1, len(rows) // MARKERS)
        axes.plot(rows["move"], rows["win_rate"].to_numpy(), color=colour, lw=1.3, marker=marker, ms=4, markevery=every)
    names = short_labels(seats, {})
    figure.legend(list(axes.lines), names, loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    for number, row in enumerate(chances.filter("turning_point").iter_rows(named=True), 1):
        ring = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": INK}
        axes.text(row["move"], row["win_rate"], str(number), size=8, ha="center", va="center_baseline", bbox=ring)
    mark_spot(axes, MOVES, 1, 0, chances["move"][-1] - 1, 1)
    axes.set(ylim=(-0.05, 1.05), yticks=(0, 0.5, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def turning_points(chances: pl.DataFrame, seats: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the move at which each began, and a sentence."""
    with_start = chances.with_columns(
        start=pl.col("move").shift().over("seat"), before=pl.col("win_rate").shift().over("seat")
    )
    for row in with_start.filter("turning_point").iter_rows(named=True):
        first, last, verb = row["start"], row["move"] - 1, "rises" if row["swing"] > 0 else "falls"
        moves = f"Move {first}" if first == last else f"Moves {first} to {last}"
        change = f"{verb} from {RATE.text(row['before'])} to {RATE.text(row['win_rate'])}"
        yield first, f"{moves}: {seats[row['seat'] - 1]} {change}."
