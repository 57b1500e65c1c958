"""The section on which objective, bonus, headstream and neutral dam tiles favour whom."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.barrage.favours import FAVOURS, HURTS, LEFT_OUT, NO_MATTER
from evenkeel.analysis.intervals import UNDECIDED

from ..document import Panel, Section, Table
from .charts import Cell, grid
from .wording import Cast, Row, points, share, shift

TITLE = "Set-up tiles: who gains"
MOST_ROWS, MOST_TOLD = 10, 4
LEAST_REACH, WIDEST_SHOWN = 0.04, 0.1
READING = (
    "Each cell is the change in a win rate, in points, between the games without a tile and those with it. Tiles are "
    "dealt at random, so this is the tile's doing. Orange gains and blue loses. A cell is coloured only if its "
    "interval, widened for all {count:,} comparisons, leaves out 0; a grey figure could be chance."
)


def _label(row: Row) -> str:
    if row["kind"] == "headstream":
        return f"Tile {row['tile']} on {row['place']}"
    return f"{row['tile']}, {row['place']}" if row["kind"] == "bonus" else str(row["tile"])


def _when(row: Row) -> str:
    tile, place = row["tile"], row["place"]
    return {
        "objective": f"the objective is {tile}",
        "bonus": f"the {tile} bonus is {LEFT_OUT if place == LEFT_OUT else f'in {place}'}",
        "headstream": f"headstream tile {tile} is on {place}",
        "neutral dam": f"a neutral dam stands on {tile}",
    }[row["kind"]]


def _findings(shifts: pl.DataFrame, cast: Cast, band: float) -> Iterator[str]:
    """The surest shift of each kind of tile."""
    surest = shifts.filter("is_clear").sort(pl.min_horizontal(pl.col("low", "high").abs()), descending=True)
    for row in surest.unique("kind", keep="first", maintain_order=True).head(MOST_TOLD).iter_rows(named=True):
        yield (
            f"When {_when(row)}, {cast.of(row)} wins {share(row, 'with_tile')}, against {share(row, 'without')} "
            f"otherwise: {shift(row)} points."
        )
    if surest.is_empty():
        yield "No tile has an effect that these games can tell from chance."
    verdicts = shifts["verdict"]
    flagged = verdicts.is_in([FAVOURS, HURTS]).sum()
    yield (
        f"Of {len(shifts):,} pairs of a tile and a company, officer or seat, {flagged:,} "
        f"surely shift a win rate by more than {100 * band:g} points, {(verdicts == NO_MATTER).sum():,} surely do not, "
        f"and {(verdicts == UNDECIDED).sum():,} are undecided."
    )


def _by_tile(shifts: pl.DataFrame) -> list[list[Row]]:
    return [list(tile.iter_rows(named=True)) for tile in shifts.partition_by("tile", "place")]


def _panel(kind: str, shifts: pl.DataFrame, everyone: pl.DataFrame, cast: Cast, reach: float) -> Iterator[Panel]:
    """The tiles with the largest clear effects; or every objective, unless their figures are mostly noise."""
    tiles, title, reading = _by_tile(shifts), f"{kind.capitalize()} tiles", READING.format(count=len(everyone))
    is_noise = shifts.select((pl.col("high") - pl.col("low")).median() > WIDEST_SHOWN).item()
    if kind != "objective" or is_noise:
        tiles = [tile for tile in tiles if any(row["is_clear"] for row in tile)]
        tiles.sort(key=lambda tile: -max(abs(row["shift"]) for row in tile if row["is_clear"]))
        tiles, title = tiles[:MOST_ROWS], f"{title} with the largest clear effects"
        reading = "Each cell is the change in a win rate with that tile, in points. A grey figure could be chance."
    members = shifts.select("by", "who").unique(maintain_order=True).rows()
    cells = {
        (y, members.index((row["by"], row["who"]))): Cell(
            points(row["shift"]), row["shift"] / reach if row["is_clear"] else None
        )
        for y, tile in enumerate(tiles)
        for row in tile
    }
    if cells:
        top = [(by, cast.name(by, who)) for by, who in members]
        yield Panel(grid([(kind, _label(tile[0])) for tile in tiles], top, cells), reading, title)


def _table(kind: str, shifts: pl.DataFrame, cast: Cast) -> Table:
    members, rows = shifts.select("by", "who").unique(maintain_order=True).rows(), []
    for tile in _by_tile(shifts):
        cells = {(row["by"], row["who"]): shift(row) for row in tile}
        rows.append([_label(tile[0]), *(cells.get(member, "-") for member in members)])
    headings = ["Tile", *(cast.name(*member) for member in members)]
    return Table(f"{kind.capitalize()} tiles, with 95% intervals", headings, rows, range(1, len(headings)))


def favours_section(shifts: pl.DataFrame, cast: Cast, band: float) -> Section:
    if shifts.is_empty():
        return Section(TITLE, findings=["No tile was both in and out of enough games to compare."])
    kinds = {kind: rows for (kind,), rows in shifts.partition_by("kind", as_dict=True).items()}
    reach = max([LEAST_REACH, *shifts.filter("is_clear")["shift"].abs()])
    return Section(
        TITLE,
        findings=list(_findings(shifts, cast, band)),
        panels=[panel for kind, rows in kinds.items() for panel in _panel(kind, rows, shifts, cast, reach)],
        tables=[_table(kind, rows, cast) for kind, rows in kinds.items()],
    )
