"""Defines the one style of every chart, and how a chart becomes SVG or PNG."""

import io
import logging
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial, wraps
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.patches import Rectangle

from evenkeel.analysis.stats import verdicts

# From Okabe and Ito's palette, which colour-blind readers can tell apart. Markers differ too, for print.
WARM, COOL, INK, GREY, PALE = "#D55E00", "#0072B2", "#1F2933", "#7B8794", "#E9EDF1"
Mark = tuple[str, str]
"""A mark is a colour and a matplotlib marker."""
PLAIN_MARK = GREY, "o"
MARKS: dict[str, Mark] = {
    **dict.fromkeys(
        (verdicts.TOO_STRONG, verdicts.TOO_EASY, verdicts.STRONGER, verdicts.UP, verdicts.HIGHER), (WARM, "^")
    ),
    **dict.fromkeys(
        (verdicts.TOO_WEAK, verdicts.TOO_HARD, verdicts.WEAKER, verdicts.DOWN, verdicts.LOWER), (COOL, "v")
    ),
    **dict.fromkeys((*verdicts.WITHIN_BAND, verdicts.LITTLE_CHANGE, verdicts.SMALL), (INK, "o")),
    **dict.fromkeys((verdicts.UNDECIDED, verdicts.NO_CLEAR_CHANGE), (GREY, "D")),
    verdicts.DEPENDS_ON_SKILL: ("#CC79A7", "P"),
}
VALUE_MARKS = MARKS | {verdicts.HELPS: (INK, "o"), verdicts.HURTS: (COOL, "v"), verdicts.SELDOM_CHOSEN: (GREY, "x")}
_GLYPHS = {"^": "▲", "v": "▼", "o": "●", "D": "◆", "P": "✚"}
ARROWS = {verdicts.TOO_STRONG: "▲ ", verdicts.TOO_WEAK: "▼ "}
DIVERGING = LinearSegmentedColormap.from_list("fairness", [COOL, "#F7F7F7", WARM])
WIDTH_INCHES = 7.2
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "evenkeel",
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans"],
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "xtick.color": INK,
    "ytick.color": INK,
}
SERIES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#1F2933", "#7B8794")
PNG_DOTS_PER_INCH = 200
FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans JP", "IPAexGothic", "IPAGothic", "Droid Sans Fallback"),
    *("Hiragino Sans", "Arial Unicode MS", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic"),
)
MISSING_LETTERS = "No installed font has every letter of a name, so a PNG chart shows boxes. SVG charts keep the text."

Box = tuple[float, float, float, float]
"""These are the left, top, width and height of a place in a picture, as shares of the whole."""
_P = ParamSpec("_P")
_drawing = threading.RLock()
"""matplotlib's settings are shared by every thread."""


def marks_key(shown: Iterable[str]) -> str:
    """Say what the mark of each of these verdicts means."""
    return " ".join(f"{_GLYPHS[MARKS[one][1]]} {one.capitalize()}." for one in dict.fromkeys(shown) if one in MARKS)


def series_mark(place: int) -> Mark:
    """Return the mark of one of several groups that share a chart. The markers differ too, for print."""
    return SERIES[place % len(SERIES)], "os^Dv<>P"[place % len(SERIES)]


def mark_spot(axes: Axes, name: str, x: float, y: float, width: float, height: float) -> None:
    """Name a place in a picture that a page may let people click. Nothing is drawn."""
    axes.add_artist(Rectangle((x, y), width, height, gid=name, visible=False))


def _spots(figure: Figure) -> Iterator[tuple[str, Box]]:
    for artist in (artist for axes in figure.axes for artist in axes.patches):
        if name := artist.get_gid():
            box = artist.get_window_extent().transformed(figure.transFigure.inverted())
            yield name, (box.xmin, 1 - box.ymax, abs(box.width), abs(box.height))


@cache
def _fonts() -> list[str]:
    """List DejaVu, which matplotlib brings, and then installed fonts for the scripts that it lacks."""
    installed = {font.name for font in fontManager.ttflist}
    return ["sans-serif", *(name for name in FALLBACK_FONTS if name in installed)]


@contextmanager
def _styled() -> Iterator[None]:
    with _drawing, mpl.rc_context(STYLE | {"font.family": _fonts()}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser supplies the font
        yield


@dataclass(frozen=True)
class Chart:
    """This is a figure that is drawn when a format is asked for."""

    draw: Callable[[], Figure]

    def svg(self) -> str:
        """Return the chart for use inside a page. Its text stays text."""
        return self.with_spots()[0]

    def with_spots(self) -> tuple[str, dict[str, Box]]:
        """Return its SVG, and where each place is that `mark_spot` named."""
        text = io.StringIO()
        with _styled():
            figure = self.draw()
            figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"]))
        svg = text.getvalue()
        svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])  # ids would repeat from chart to chart
        if figure.patch.get_visible():
            svg = svg.replace("</defs>", '</defs><rect width="100%" height="100%" fill="#fff"/>', 1)
        return svg, dict(_spots(figure))

    def png(self) -> bytes:
        picture = io.BytesIO()
        with _styled(), warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "Glyph .* missing")
            self.draw().savefig(picture, format="png", dpi=PNG_DOTS_PER_INCH)
        if any("Glyph" in str(warning.message) for warning in caught):
            logging.getLogger(__name__).warning(MISSING_LETTERS)
        return picture.getvalue()


def chart(draw: Callable[_P, Figure]) -> Callable[_P, Chart]:
    """Makes a function that draws a matplotlib figure return a `Chart`."""

    @wraps(draw)
    def deferred(*args: _P.args, **kwargs: _P.kwargs) -> Chart:
        return Chart(partial(draw, *args, **kwargs))

    return deferred
