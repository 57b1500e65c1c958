"""Charts each card's value against its cost and its observed win rate, and the win rates of decks."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from evenkeel.analysis.bsg.worth.checks import CONFIRMED, CONTRADICTED
from evenkeel.analysis.bsg.worth.values import LEANS_CHEAP, LEANS_DEAR
from evenkeel.analysis.stats.verdicts import HELPS, HURTS, TOO_CHEAP, TOO_DEAR
from evenkeel.simcore.bsg.decks.model import TYPES

from ...core.dot_chart import Plot, Series, dot_chart
from ...core.labels import short_labels
from ...core.numbers import RATE
from ...core.style import COOL, GREY, INK, PALE, PLAIN_MARK, WARM, WIDTH_INCHES, Chart, chart, series_mark

VALUE_AXIS = "Points of win rate for one copy"
NAMED_ABOVE, NAMED_BELOW = 4, 3
"""Each panel names this many of its highest and lowest cards."""
CARD_MARKS = {
    **dict.fromkeys((HELPS, TOO_CHEAP, CONFIRMED), (WARM, "^")),
    **dict.fromkeys((HURTS, TOO_DEAR, CONTRADICTED), (COOL, "v")),
    LEANS_CHEAP: (WARM, "o"),
    LEANS_DEAR: (COOL, "s"),
}
_PANEL_TITLES = {"personnel": "Personnel", "ship": "Ships", "event": "Events", "mission": "Missions"}


def _dots(axes: Axes, cards: pl.DataFrame) -> None:
    for (verdict,), alike in cards.group_by("verdict", maintain_order=True):
        colour, marker = CARD_MARKS.get(verdict, PLAIN_MARK)
        axes.scatter(
            alike["x"],
            100 * alike["value"],
            36 if verdict in CARD_MARKS else 18,
            colour,
            marker=marker,
            alpha=0.8,
            linewidths=0,
            zorder=3,
        )


def _name_in_margin(axes: Axes, cards: pl.DataFrame) -> None:
    """Names stand to the right of the axes, each as near its dot's height as the others allow."""
    least, most = axes.get_ylim()
    cards, gap = cards.sort("value"), min(0.085, 1 / max(1, len(cards)))
    steps = gap * np.arange(len(cards))
    heights = np.maximum.accumulate((100 * cards["value"].to_numpy() - least) / (most - least) - steps)
    heights = np.minimum(heights, 1 - gap * len(cards)) + steps
    for label, x, value, height in zip(
        short_labels(cards["card"], {}), cards["x"], cards["value"], heights, strict=True
    ):
        line = {"arrowstyle": "-", "color": GREY, "alpha": 0.45, "linewidth": 0.6, "relpos": (0, 0.5), "shrinkB": 3}
        axes.annotate(
            label,
            (x, 100 * value),
            (1.02, height),
            textcoords="axes fraction",
            arrowprops=line,
            fontsize=8,
            va="center",
        )


def _key(figure: Figure, verdicts: Sequence[str]) -> None:
    shown = {verdict: CARD_MARKS[verdict] for verdict in CARD_MARKS if verdict in verdicts} | {
        "other cards": PLAIN_MARK
    }
    marks = [Line2D([], [], color=colour, marker=marker, linestyle="") for colour, marker in shown.values()]
    figure.legend(marks, list(shown), loc="outside upper right", ncols=len(shown), frameon=False, fontsize=9)


@chart
def value_against_cost(cards: pl.DataFrame, band: float) -> Figure:
    """Draw a panel for each type, with its median and band. Cards of one cost are set a little apart."""
    cards = cards.drop_nulls("value").sort("id")
    spread = (pl.int_range(pl.len()) + 0.5) / pl.len() - 0.5
    cards = cards.with_columns(x=pl.col("total_cost") + 0.6 * spread.over("type", "total_cost"))
    kinds = [kind for kind in TYPES if kind in cards["type"]]
    figure = Figure(figsize=(WIDTH_INCHES, 0.7 + 2.3 * len(kinds)), layout="constrained")
    panels = figure.subplots(len(kinds), sharey=True, squeeze=False)[:, 0]
    groups = [cards.filter(type=kind).sort("value") for kind in kinds]
    for axes, kind, group in zip(panels, kinds, groups, strict=True):
        typical, costs = 100 * group["typical"][0], group["total_cost"].to_numpy()
        axes.axhspan(typical - band, typical + band, color=PALE, linewidth=0, zorder=0)
        axes.axhline(typical, color=GREY, linewidth=1, zorder=1)
        means = group.group_by("total_cost").agg(pl.mean("value") * 100)
        axes.hlines(
            means["value"], means["total_cost"] - 0.35, means["total_cost"] + 0.35, INK, linewidth=1.5, zorder=4
        )
        _dots(axes, group)
        axes.set(xlim=(costs.min() - 0.6, costs.max() + 0.6), xlabel="Cost")
        axes.set_title(_PANEL_TITLES[kind], loc="left", fontsize=10, weight="bold")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.spines[["top", "right"]].set_visible(False)
    for axes, group in zip(panels, groups, strict=True):
        _name_in_margin(
            axes, pl.concat([group.head(NAMED_BELOW), group.tail(NAMED_ABOVE)]).unique("id", maintain_order=True)
        )
    figure.supylabel(VALUE_AXIS, fontsize=10)
    _key(figure, cards["verdict"].to_list())
    return figure


@chart
def value_against_observed(cards: pl.DataFrame) -> Figure:
    """The cards that the two measures rank most differently are named."""
    cards = cards.with_columns(x=100 * (pl.col("when_drawn") - pl.col("deck_win_rate"))).drop_nulls(["x", "value"])
    figure = Figure(figsize=(WIDTH_INCHES, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color=GREY, linewidth=1)
    axes.axvline(0, color=GREY, linewidth=1)
    _dots(axes, cards)
    axes.set(xlabel="Win rate when drawn less the deck's, in points", ylabel=VALUE_AXIS)
    axes.spines[["top", "right"]].set_visible(False)
    apart = (pl.col("x").rank("ordinal").cast(pl.Int64) - pl.col("value").rank("ordinal").cast(pl.Int64)).abs()
    _name_in_margin(axes, cards.sort(apart, maintain_order=True).tail(NAMED_ABOVE + NAMED_BELOW))
    _key(figure, cards["verdict"].to_list())
    return figure


def rates_chart(
    names: Iterable[str], rates: pl.DataFrame, caption: str, fair: float, groups: Sequence[object] = ()
) -> Chart:
    """Chart one win rate in each row, with a rule wherever `groups` changes."""
    figures = [RATE.text(rate) for rate in rates["win_rate"]]
    return dot_chart(names, Plot([Series(rates, "win_rate")], RATE, caption, fair, figures=figures), families=groups)


def opponents_chart(rates: pl.DataFrame, caption: str, fair: float) -> Chart:
    """Chart the win rates `against` each opponent, with a mark for each of the `bots`."""
    by_bots = rates.partition_by("bots", maintain_order=True)
    series = [Series(rows, "win_rate", rows["bots"][0], series_mark(place)) for place, rows in enumerate(by_bots)]
    return dot_chart(by_bots[0]["against"], Plot(series, RATE, caption, fair))
