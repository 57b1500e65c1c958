"""Draws a deck's cost curve."""

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure

from ..core.style import COOL, chart

INCHES = 4.2, 1.5


@chart
def curve_chart(summary: Mapping[str, Any]) -> Figure:
    """Chart the units and events at each cost, from `deck_summary`."""
    curve = {
        key.removeprefix("cost_").replace("_up", "+"): cards
        for key, cards in summary.items()
        if key.startswith("cost_")
    }
    figure = Figure(figsize=INCHES)
    axes = figure.add_axes((0.02, 0.3, 0.96, 0.66))
    axes.bar_label(axes.bar(list(curve), list(curve.values()), color=COOL, width=0.7), size=9, padding=2)
    axes.set(yticks=[], ylim=(0, 1.25 * max(1, *curve.values())))
    axes.set_xlabel("Units and events, by cost", size=9)
    axes.tick_params(labelsize=9, length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    return figure
