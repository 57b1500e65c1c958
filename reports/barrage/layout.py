"""Places the map's basins, sites, rivers and conduits on the page. It follows the rule data, whatever that says.

Lengths are in inches, and y runs down the page. Basins are cards in rows. A river or conduit that passes a row takes
a lane in a gap between its cards, so that no line crosses a card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from matplotlib.path import Path

from evenkeel.simcore.barrage.data.components import Basin, Map
from evenkeel.simcore.barrage.terms import OFF_MAP

from ..core.style import WIDTH_INCHES

CARD_WIDTH, GUTTER, TOP, OUTFLOW = 1.42, 0.66, 0.42, 0.2
HEADER, POWERHOUSE_ROW, DAM_ROW, CONDUIT_ROW, FOOTER = 0.22, 0.42, 0.27, 0.36, 0.03
POWERHOUSE_STEP, CONDUIT_STEP, LANE_STEP, INLET_STEP = 0.34, 0.24, 0.11, 0.15
USUAL_ROW, FULL_ROW = 3, 4

Point = tuple[float, float]


@dataclass(frozen=True)
class Card:
    number: int
    basin: Basin
    row: int
    x: float
    """This is the centre, where the river runs."""
    top: float
    bottom: float

    def powerhouses(self) -> Iterator[tuple[str, Point]]:
        names = list(self.basin.powerhouses)
        for name, x in zip(names, _spread(self.x, len(names), POWERHOUSE_STEP), strict=True):
            yield name, (x, self.top + HEADER + 0.15)

    def dams(self) -> Iterator[tuple[str, Point]]:
        first = self.top + HEADER + POWERHOUSE_ROW * bool(self.basin.powerhouses)
        for place, name in enumerate(self.basin.dams):
            yield name, (self.x, first + (place + 0.5) * DAM_ROW)

    def conduits(self) -> Iterator[tuple[str, Point]]:
        """Place the conduits left and right of the river in turn."""
        for place, name in enumerate(self.basin.conduits):
            rows_below = (len(self.basin.conduits) - 1) // 2 - place // 2
            x = self.x + (1 if place % 2 else -1) * CONDUIT_STEP
            yield name, (x, self.bottom - FOOTER - (rows_below + 0.5) * CONDUIT_ROW)


@dataclass
class _Line:
    """This is a river or a conduit, while its way is being found."""

    name: str
    source: Card
    target: Card
    start: Point
    is_river: bool
    lanes: dict[int, float] = field(default_factory=dict)
    """This gives its x in each row that it passes."""
    end: float = 0.0

    def x_before(self, row: int) -> float:
        return self.lanes.get(row - 1, self.start[0])


def _spread(centre: float, count: int, step: float) -> list[float]:
    return [centre + (place - (count - 1) / 2) * step for place in range(count)]


def _height(basin: Basin) -> float:
    sites = POWERHOUSE_ROW * bool(basin.powerhouses) + DAM_ROW * len(basin.dams)
    return HEADER + sites + CONDUIT_ROW * ((len(basin.conduits) + 1) // 2) + FOOTER


def _rows(board: Map) -> list[list[int]]:
    """Order the basins downhill. A new row starts below a river, and never for a conduit."""
    sources = {headstream.river_to for headstream in board.headstreams.values()}
    rows: list[list[int]] = [[]]
    for number in board.downhill():
        room = FULL_ROW if number in sources or len(rows) == 1 else USUAL_ROW
        if len(rows[-1]) >= room or any(board.basins[str(other)].river_to == number for other in rows[-1]):
            rows.append([])
        rows[-1].append(number)
    return rows


class _Pen:
    def __init__(self, start: Point) -> None:
        self.points, self.codes = [start], [Path.MOVETO]

    def line(self, *point: float) -> None:
        self.points.append((point[0], point[1]))
        self.codes.append(Path.LINETO)

    def curve(self, *points: Point) -> None:
        self.points += points
        self.codes += [Path.CURVE4] * len(points)

    def bend(self, x: float, y: float) -> None:
        """Curve down to a point, leaving and arriving upright."""
        from_x, from_y = self.points[-1]
        pull = 0.62 * (y - from_y)
        self.curve((from_x, from_y + pull), (x, y - pull), (x, y))


class Layout:
    def __init__(self, board: Map) -> None:
        self.cards: dict[int, Card] = {}
        self._rows: list[list[Card]] = []
        top = TOP
        for row, numbers in enumerate(_rows(board)):
            bottom = top + max(_height(board.basins[str(number)]) for number in numbers)
            xs = _spread(WIDTH_INCHES / 2, len(numbers), (WIDTH_INCHES - 0.3) / max(len(numbers), 2))
            cards = [Card(n, board.basins[str(n)], row, x, top, bottom) for n, x in zip(numbers, xs, strict=True)]
            self._rows.append(cards)
            self.cards |= {card.number: card for card in cards}
            top = bottom + GUTTER
        self.height = top - GUTTER + OUTFLOW

        lines = list(self._lines())
        for row in range(len(self._rows)):
            self._choose_lanes(row, lines)
        for card in self.cards.values():
            self._choose_inlets(card, lines)
        self.rivers = [self._path(line) for line in lines if line.is_river]
        self.conduits = {line.name: self._path(line) for line in lines if not line.is_river}

    def _lines(self) -> Iterator[_Line]:
        for card in self.cards.values():
            if card.basin.river_to != OFF_MAP:
                yield _Line("", card, self.cards[card.basin.river_to], (card.x, card.bottom), is_river=True)
            for name, point in card.conduits():
                yield _Line(name, card, self.cards[card.basin.conduits[name].to], point, is_river=False)

    def _choose_lanes(self, row: int, lines: Sequence[_Line]) -> None:
        """A conduit to a basin in its own row climbs the gap on that basin's left."""
        cards = self._rows[row]
        edges = [0.0, *(card.x + side * CARD_WIDTH / 2 for card in cards for side in (-1, 1)), WIDTH_INCHES]
        gaps = list(pairwise(edges))[::2]
        users: dict[tuple[float, float], list[tuple[float, _Line]]] = {gap: [] for gap in gaps}
        for line in lines:
            if line.source.row == row == line.target.row:
                users[gaps[cards.index(line.target)]].append((WIDTH_INCHES, line))
            elif line.source.row < row < line.target.row:
                x = line.x_before(row)
                wanted = x + (line.target.x - x) / (line.target.row - row + 1)
                if not cards[0].x <= x <= cards[-1].x and abs(line.target.x - x) < CARD_WIDTH:
                    wanted = 0 if x < cards[0].x else WIDTH_INCHES  # it stays outside, and crosses no river
                users[min(gaps, key=lambda gap: abs(sum(gap) / 2 - wanted))].append((x, line))
        for (left, right), passing in users.items():
            lanes = _spread((left + right) / 2, len(passing), min(LANE_STEP, (right - left) / (len(passing) + 1)))
            for x, (_, line) in zip(lanes, sorted(passing, key=lambda user: user[0]), strict=True):
                line.lanes[row] = x

    def _choose_inlets(self, card: Card, lines: Sequence[_Line]) -> None:
        """Rivers meet in the middle. Conduits come in beside them, on the side that they come from."""
        arriving = [line for line in lines if line.target is card and line.source.row < card.row]
        for line in arriving:
            line.end = card.x
        for side in (-1, 1):
            pipes = [
                line for line in arriving if not line.is_river and (line.x_before(card.row) > card.x) == (side > 0)
            ]
            step = min(INLET_STEP, (CARD_WIDTH / 2 - 0.25) / max(1, len(pipes)))
            for place, line in enumerate(sorted(pipes, key=lambda line: side * line.x_before(card.row))):
                line.end = card.x + side * (0.24 + place * step)

    def _path(self, line: _Line) -> Path:
        source, target, pen = line.source, line.target, _Pen(line.start)
        pen.line(line.start[0], source.bottom)
        if source.row == target.row:
            lane, dip, level = line.lanes[source.row], source.bottom + 0.3, target.top + HEADER + 0.15
            side = target.x - CARD_WIDTH / 2
            pen.curve((line.start[0], dip), (lane, dip), (lane, source.bottom))
            pen.line(lane, level + 0.12)
            pen.curve((lane, level), (lane, level), (min(lane + 0.12, side - 0.01), level))
            pen.line(side, level)
        else:
            for row, x in line.lanes.items():
                pen.bend(x, self._rows[row][0].top)
                pen.line(x, self._rows[row][0].bottom)
            pen.bend(line.end, target.top - 0.08)
            pen.line(line.end, target.top)
        return Path(pen.points, pen.codes)
