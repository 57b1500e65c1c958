"""Draws the map. The caller says how each site looks, so the same drawing serves statistics and single games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path

from evenkeel.simcore.barrage.data.components import Map
from evenkeel.simcore.barrage.terms import OFF_MAP, Structure

from ..core.labels import shortened
from ..core.style import COOL, GREY, INK, WIDTH_INCHES, mark_spot
from .layout import CARD_WIDTH, OUTFLOW, Card, Layout, Point

RIVER, FEE, SOFT, WHITE = "#B4D8EE", "#B3122E", "#52606D", "#FFFFFF"
GROUND = {"mountain": "#E7E5E4", "hill": "#F1EADA", "plain": "#E6F0E0"}
RIVER_POINTS, MAX_RIVER_POINTS = 4.0, 15.0
SPRING_INCHES, SPOT_MARGIN = 0.7, 0.01
SHAPES: dict[int, Any] = {
    Structure.BASE: np.array([(-0.16, -0.1), (0.16, -0.1), (0.23, 0.1), (-0.23, 0.1)]),
    Structure.POWERHOUSE: np.array([(-0.14, -0.07), (0, -0.16), (0.14, -0.07), (0.14, 0.12), (-0.14, 0.12)]),
    Structure.CONDUIT: 0.13 * np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 24, False)]),
}
BADGE = 0.05 * np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
_RIVERS, _CARDS, _TRUNKS, _PIPES, _SITES = range(5)


@dataclass(frozen=True)
class SiteStyle:
    colour: Any = WHITE
    text: str = ""
    note: str = ""
    """This is written beside a dam."""
    pipe: float = 0.0
    """This is a conduit's thickness in points. With none it is dotted."""
    is_new: bool = False


SiteStyles = Mapping[tuple[int, str], SiteStyle]
"""The keys are a structure and a site. A site that is not there is drawn empty."""


def site_spot(structure: int, site: str) -> str:
    """Name a site's place in the picture. An elevation goes on a dam's."""
    return f"{Structure.BASE if structure == Structure.ELEVATION else structure:d} {site}"


def headstream_spot(name: str) -> str:
    return f"headstream {name}"


def ink_on(colour: Any) -> str:
    return WHITE if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) < 0.53 else INK


class Board:
    """This is a figure with the map at the top, and `below` inches free under it."""

    def __init__(self, board: Map, below: float) -> None:
        self._map, self._layout = board, Layout(board)
        self.foot = self._layout.height
        self.figure = Figure(figsize=(WIDTH_INCHES, self.foot + below))
        self._axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH_INCHES), ylim=(self.foot + below, 0))
        self._axes.set_axis_off()

    def write(self, x: float, y: float, text: str, size: float, colour: str = INK, **style: Any) -> None:
        if text:
            self._axes.text(
                x, y, text, size=size, color=colour, zorder=_SITES + 1, **{"va": "center_baseline", **style}
            )

    def _paths(self, paths: Sequence[Path], layer: float, **style: Any) -> None:
        style = {"facecolors": "none", "edgecolors": "none", "joinstyle": "round", **style}
        if paths:
            self._axes.add_collection(PathCollection(paths, zorder=layer, **style), autolim=False)

    def shapes(self, outlines: Sequence[Any], fills: Any, edges: Any = "none", widths: Any = 0.6) -> None:
        paths = [Path([*outline, outline[0]], closed=True) for outline in outlines]
        self._paths(paths, _SITES, facecolors=fills, edgecolors=edges, linewidths=widths)

    def draw(
        self,
        styles: SiteStyles,
        water: Mapping[int, float] | None = None,
        headstreams: Mapping[str, str] | None = None,
        water_notes: Mapping[int, str] | None = None,
    ) -> None:
        """`water` is the drops that enter each basin by river, and the notes are for each headstream and basin."""
        self._rivers(water or {})
        self._headstreams(headstreams or {})
        self._basins(water_notes or {basin: f"{drops:.1f} drops" for basin, drops in (water or {}).items()})
        self._pipes(styles, is_whole=True)
        self._sites(styles, is_whole=True)

    def draw_pieces(self, styles: SiteStyles, headstreams: Mapping[str, str]) -> None:
        """Draw only what differs from the empty map, on a clear ground, to be laid over it."""
        self.figure.patch.set_visible(False)
        self._headstreams(headstreams)
        self._pipes(styles, is_whole=False)
        self._sites(styles, is_whole=False)

    def _rivers(self, water: Mapping[int, float]) -> None:
        cards, most = list(self._layout.cards.values()), max([1, *water.values()])
        trunks = [Path([(card.x, card.top), (card.x, card.bottom)]) for card in cards]
        widths = [max(1, MAX_RIVER_POINTS * water[card.number] / most) if water else RIVER_POINTS for card in cards]
        ends = [(card.x, card.bottom) for card in cards if card.basin.river_to == OFF_MAP]
        outflows = [Path([(x, y), (x, y + OUTFLOW * 0.7)]) for x, y in ends]
        self._paths([*self._layout.rivers, *outflows], _RIVERS, edgecolors=RIVER, linewidths=RIVER_POINTS)
        self._paths(trunks, _TRUNKS, edgecolors=RIVER, linewidths=widths)

    def _headstreams(self, headstreams: Mapping[str, str]) -> None:
        for card in self._layout.cards.values():
            names = [name for name, spring in self._map.headstreams.items() if spring.river_to == card.number]
            if names:
                text = ", ".join(
                    f"{shortened(name, 18 // len(names))} {headstreams.get(name, '')}".strip() for name in names
                )
                box = {"boxstyle": "round,pad=0.3,rounding_size=0.7", "facecolor": RIVER, "linewidth": 0}
                self.write(card.x, card.top - 0.24, text, 8, ha="center", bbox=box)
                for place, name in enumerate(names):
                    left = card.x + SPRING_INCHES * (place - len(names) / 2)
                    mark_spot(self._axes, headstream_spot(name), left, card.top - 0.38, SPRING_INCHES, 0.28)
                spring = Path([(card.x, card.top - 0.2), (card.x, card.top)])
                self._paths([spring], _RIVERS, edgecolors=RIVER, linewidths=RIVER_POINTS)

    def _basins(self, water: Mapping[int, str]) -> None:
        cards, half, outlines = self._layout.cards.values(), CARD_WIDTH / 2, []
        for card in cards:
            left, right, top, bottom = card.x - half, card.x + half, card.top + 0.04, card.bottom - 0.04
            corners = [(left + 0.04, top), (right - 0.04, top), (right - 0.04, bottom), (left + 0.04, bottom)]
            outlines.append(Path([*corners, corners[0]], closed=True))
            self.write(left + 0.05, card.top + 0.11, f"Basin {card.number}", 7, weight="bold")
            if water:
                self.write(right - 0.05, card.top + 0.11, water[card.number], 6.5, COOL, ha="right")
        grounds = [GROUND[card.basin.area] for card in cards]
        self._paths(outlines, _CARDS, facecolors=grounds, edgecolors=grounds, linewidths=0.08 * 72)

    def _pipes(self, styles: SiteStyles, *, is_whole: bool) -> None:
        pipes = [
            (path, styles.get((Structure.CONDUIT, name), SiteStyle())) for name, path in self._layout.conduits.items()
        ]
        pipes = [(path, style) for path, style in pipes if is_whole or style.pipe]
        self._paths([path for path, style in pipes if not style.pipe], _PIPES, edgecolors=GREY, linestyles=":", lw=0.8)
        built = sorted(((path, style) for path, style in pipes if style.pipe), key=lambda pipe: -pipe[1].pipe)
        strokes = [
            (colour, style.pipe + more) for _, style in built for colour, more in ((SOFT, 0.9), (style.colour, 0))
        ]
        if strokes:
            colours, widths = zip(*strokes, strict=True)
            self._paths([path for path, _ in built for _ in "ab"], _PIPES, edgecolors=colours, linewidths=widths)
        heads = []
        for path, style in pipes:
            before, tip = np.asarray(path.vertices)[-2:]
            along = (tip - before) / np.hypot(*(tip - before)) * (0.055 if style.pipe else 0.035)
            across = along[::-1] * (1, -1)
            heads.append([tip + along * 0.6, tip - along + across, tip - along - across])
        self.shapes(heads, [style.colour if style.pipe else GREY for _, style in pipes], SOFT, 0.45)

    def _name(self, structure: int, site: str, point: Point, card: Card) -> None:
        x, y = point
        if structure == Structure.POWERHOUSE:
            self.write(x, y + 0.19, shortened(site, 6), 6, SOFT, ha="center")
        elif structure == Structure.BASE:
            self.write(x - 0.27, y, shortened(site, 7), 6.5, SOFT, ha="right")
        else:
            x, side = (x - 0.16, "right") if x < card.x else (x + 0.16, "left")
            conduit = card.basin.conduits[site]
            self.write(x, y - 0.11, shortened(site, 5), 6.5, SOFT, ha=side)
            self.write(x, y, f"×{conduit.value}", 7, ha=side, weight="bold")
            self.write(x, y + 0.11, f"to {conduit.to}", 6, SOFT, ha=side)

    def _sites(self, styles: SiteStyles, *, is_whole: bool) -> None:
        outlines, fills, fees = [], [], []
        for card in self._layout.cards.values():
            basin = card.basin
            for structure, sites, red in (
                (Structure.POWERHOUSE, card.powerhouses(), basin.powerhouses),
                (Structure.BASE, card.dams(), basin.dams),
                (Structure.CONDUIT, card.conduits(), {}),
            ):
                for site, point in (one for one in sites if is_whole or (structure, one[0]) in styles):
                    style = styles.get((structure, site), SiteStyle())
                    outlines.append(SHAPES[structure] + point)
                    corner, size = (
                        outlines[-1].min(axis=0) - SPOT_MARGIN,
                        np.ptp(outlines[-1], axis=0) + 2 * SPOT_MARGIN,
                    )
                    mark_spot(self._axes, site_spot(structure, site), *corner, *size)
                    fills.append(style.colour)
                    fees.append(site in red and red[site].fee > 0)
                    size = 7.5 if len(style.text) < 3 or structure == Structure.BASE else 6.5
                    self.write(*point, style.text, size, ink_on(style.colour), ha="center", weight="bold")
                    self.write(point[0] - 0.14, point[1] - 0.13, "★" * style.is_new, 9, ha="center")
                    self.write(point[0] + 0.26, point[1], style.note if structure == Structure.BASE else "", 7, COOL)
                    if is_whole:
                        self._name(structure, site, point, card)
        self.shapes(outlines, fills, [FEE if fee else SOFT for fee in fees], [1.2 if fee else 0.6 for fee in fees])
        self._badges([outline for outline, fee in zip(outlines, fees, strict=True) if fee])

    def _badges(self, outlines: Sequence[Any]) -> None:
        """A fee shows whatever the site's colour, and in grey print."""
        self.shapes([BADGE + outline[1] for outline in outlines], FEE, WHITE)

    def key(self, y: float) -> None:
        """Draw one line that explains the shapes and the ground."""
        square = np.array([(-0.13, -0.11), (0.13, -0.11), (0.13, 0.11), (-0.13, 0.11)])
        entries = [
            ("Dam", SHAPES[Structure.BASE], WHITE, SOFT, 0.75),
            ("Powerhouse", SHAPES[Structure.POWERHOUSE], WHITE, SOFT, 1.1),
            ("Conduit, × its value", SHAPES[Structure.CONDUIT], WHITE, SOFT, 1.5),
            ("Has a fee", square, WHITE, FEE, 1.0),
            *((area.capitalize(), square, colour, colour, 0.45 + 0.06 * len(area)) for area, colour in GROUND.items()),
        ]
        x = 0.45
        for label, outline, fill, edge, room in entries:
            self.shapes([outline * 0.65 + (x, y)], fill, edge, 1.2 if edge == FEE else 0.6)
            self._badges([outline * 0.65 + (x, y)] if edge == FEE else [])
            self.write(x + 0.65 * outline[:, 0].max() + 0.08, y, label, 7.5)
            x += room
