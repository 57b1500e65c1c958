"""Draws the table: each player's influence, resource stacks and cards in play. Distances are in inches."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from evenkeel.simcore.bsg.output.view import CardView, SeatView, StackView, TableView

from ..core.labels import short_labels, text_width
from ..core.style import COOL, GREY, INK, PALE, SERIES, WARM, WIDTH_INCHES, chart, mark_spot

MARGIN, LEFT, GAP = 0.1, 0.85, 0.06
RIGHT = WIDTH_INCHES - MARGIN
CARDS_ACROSS, CARD_HEIGHT, STACK_HEIGHT = 5, 0.66, 0.24
GAUGE_HEIGHT, HEADING_HEIGHT = 0.62, 0.6
NAME_WIDTH, NAME_LINES = 19, 3
"""A card has room for this many average letters in a line, and this many lines."""
_COLOURS = {
    "personnel": COOL,
    "ship": SERIES[2],
    "mission": SERIES[4],
    "event": SERIES[3],
    "persuasion": SERIES[5],
    "logistics": SERIES[2],
    "security": WARM,
}


def _box(axes: Axes, x: float, y: float, width: float, height: float, colour: str, **style: Any) -> None:
    axes.add_artist(Rectangle((x, y), width, height, **{"facecolor": colour, "linewidth": 0, **style}))


def _text(axes: Axes, x: float, y: float, text: str, size: float = 8.5, **style: Any) -> None:
    axes.text(x, y, text, fontsize=size, **{"va": "center", **style})


def _tile(axes: Axes, x: float, y: float, width: float, height: float, colour: str, is_exhausted: bool) -> None:
    edge = {"edgecolor": colour, "linewidth": 1, "linestyle": "--" if is_exhausted else "-"}
    _box(axes, x, y, width, height, "white" if is_exhausted else f"{colour}22", **edge)


def _bar(axes: Axes, y: float, share: float, colour: str, left: float, right: float = RIGHT) -> None:
    _box(axes, left, y - 0.06, right - left, 0.12, PALE)
    _box(axes, left, y - 0.06, (right - left) * min(1, max(0, share)), 0.12, colour)


def _name_lines(name: str) -> str:
    letters = int(NAME_WIDTH * len(name) / text_width(name))
    return "\n".join(wrap(name, letters, max_lines=NAME_LINES, placeholder="…"))


def _card(axes: Axes, x: float, y: float, width: float, card: CardView) -> None:
    _tile(axes, x, y, width, CARD_HEIGHT, _COLOURS[card.kind], card.is_exhausted)
    _text(axes, x + 0.05, y + 0.05, _name_lines(card.name), 7.5, va="top", linespacing=1.1)
    foot = y + CARD_HEIGHT - 0.1
    if card.power is not None:
        _text(axes, x + 0.05, foot, str(card.power), 10, weight="bold")
    kind = f"stack of {card.beneath + 1}" if card.beneath else card.kind
    _text(axes, x + width / 2, foot, kind, 7, ha="center", color=INK, alpha=0.7)
    _text(axes, x + width - 0.05, foot, str(card.threat), 10, ha="right", color=WARM)


def _stack(axes: Axes, x: float, y: float, width: float, stack: StackView) -> None:
    _tile(axes, x, y, width, STACK_HEIGHT, _COLOURS[stack.resource], stack.is_exhausted)
    label = f"{'Base: ' if stack.is_base else ''}{stack.size} {stack.resource}"
    _text(axes, x + width / 2, y + STACK_HEIGHT / 2, label, 7.5, ha="center")


def _area(axes: Axes, top: float, name: str, items: Sequence[CardView | StackView]) -> float:
    """Draw one area of a player's cards, and return where it ends."""
    width, height = (RIGHT - LEFT + GAP) / CARDS_ACROSS, CARD_HEIGHT if isinstance(items[0], CardView) else STACK_HEIGHT
    _text(axes, MARGIN, top + STACK_HEIGHT / 2, name, color=GREY)
    for place, item in enumerate(items):
        x, y = LEFT + place % CARDS_ACROSS * width, top + place // CARDS_ACROSS * (height + GAP)
        mark_spot(axes, str(item.number), x, y, width - GAP, height)
        if isinstance(item, CardView):
            _card(axes, x, y, width - GAP, item)
        else:
            _stack(axes, x, y, width - GAP, item)
    return top + ceil(len(items) / CARDS_ACROSS) * (height + GAP)


def _seat(axes: Axes, top: float, seat: SeatView, deck: str, goal: int) -> float:
    """Draw one player's part of the table, and return where it ends."""
    axes.plot([MARGIN, RIGHT], [top, top], color=GREY, linewidth=0.8)
    mark_spot(axes, str(seat.number), MARGIN - GAP, top + GAP, RIGHT - MARGIN + 2 * GAP, HEADING_HEIGHT - 2 * GAP)
    deck, base = short_labels([deck, seat.base], {})
    _text(axes, MARGIN, top + 0.18, f"{seat.letter}: {deck}", 10.5, weight="bold")
    outcome = "won, with " if seat.has_won else "eliminated, with " if seat.is_out else ""
    _text(axes, RIGHT, top + 0.18, f"{outcome}{seat.influence} of {goal} influence".capitalize(), 10, ha="right")
    piles = f": {seat.hand} in hand, {seat.deck} in deck, {seat.discards} discarded" if seat.stacks else ""
    _text(axes, MARGIN, top + 0.41, base + piles)
    _bar(axes, top + 0.41, seat.influence / goal, INK, RIGHT - 1.7)
    top += HEADING_HEIGHT
    if seat.stacks:
        top = _area(axes, top, "Stacks", seat.stacks)
    for name, cards in seat.areas.items():
        top = _area(axes, top, name, cards)
    return top + GAP


@chart
def table_picture(table: TableView, decks: Sequence[str]) -> Figure:
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for y, name, level, colour in (
        (0.18, "Cylon threat", table.threat, WARM),
        (0.4, "Fleet defence", table.defence, COOL),
    ):
        _text(axes, MARGIN, y, name, 9.5)
        _text(axes, 1.45, y, str(level), 9.5, ha="right", weight="bold")
        _bar(axes, y, level / max(1, table.threat, table.defence), colour, 1.55)
    top = GAUGE_HEIGHT
    for seat, deck in zip(table.seats, decks, strict=True):
        top = _seat(axes, top, seat, deck, table.winning_influence)
    axes.set(xlim=(0, WIDTH_INCHES), ylim=(top, 0))
    figure.set_size_inches(WIDTH_INCHES, top)
    return figure
