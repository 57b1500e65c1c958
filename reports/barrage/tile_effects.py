"""Reports which objective, bonus, headstream and neutral dam tiles favour whom, and which private buildings."""

from collections.abc import Iterable, Iterator

import polars as pl

from evenkeel.analysis.barrage.leeghwater import DRAWN
from evenkeel.analysis.barrage.tile_effects import BUILDING, LEFT_OUT
from evenkeel.analysis.stats.verdicts import FAVOURS, HURTS, NO_MATTER, TOO_STRONG, TOO_WEAK, UNDECIDED

from ..core.document import Finding, Panel, Section, Table
from ..core.numbers import POINTS, RATE, Row
from .charts import Cell, grid
from .wording import DisplayNames

TITLE = "Set-up tiles: who gains"
MAX_ROWS, MAX_TOLD = 10, 4
MAX_ACROSS = 16
"""With more companies, officers and seats the figures would be too small, so those go down the side."""
ALL_SHOWN = ("objective", BUILDING)
RANKED_AS = {FAVOURS: TOO_STRONG, HURTS: TOO_WEAK}
MIN_REACH, WIDEST_SHOWN = 0.04, 0.1
READING = (
    "Each cell is the change in a win rate, in points, between the games without a tile and those with it. Tiles are "
    "dealt at random, so this is the tile's doing. Orange gains and blue loses. A cell is coloured only if it "
    "is too large to be a fluke among all {count:,} comparisons; a grey figure could be chance."
)


def _label(row: Row, names: DisplayNames) -> str:
    if row["kind"] == BUILDING:
        return names.name("building", row["tile"])
    if row["kind"] == "headstream":
        return f"Tile {row['tile']} on {row['place']}"
    return f"{row['tile']}, {row['place']}" if row["kind"] == "bonus" else str(row["tile"])


def _when(row: Row, names: DisplayNames) -> str:
    tile, place = row["tile"], row["place"]
    return {
        "objective": f"the objective is {tile}",
        "bonus": f"the {tile} bonus is {LEFT_OUT if place == LEFT_OUT else f'in {place}'}",
        "headstream": f"headstream tile {tile} is on {place}",
        "neutral dam": f"a neutral dam stands on {tile}",
        BUILDING: f"{_label(row, names)} is drawn",
    }[row["kind"]]


def _sentence(row: Row, names: DisplayNames) -> str:
    return (
        f"When {_when(row, names)}, {names.of(row)} wins {RATE.estimate(row, 'with_tile')}, against "
        f"{RATE.estimate(row, 'without')} otherwise: {POINTS.estimate(row, 'shift')} points."
    )


def _surest(shifts: pl.DataFrame) -> pl.DataFrame:
    return shifts.filter("is_clear").sort(pl.min_horizontal(pl.col("low", "high").abs()), descending=True)


def _tally(shifts: pl.DataFrame, noun: str, band: float) -> str:
    verdicts = shifts["verdict"]
    flagged = verdicts.is_in([FAVOURS, HURTS]).sum()
    return (
        f"Of {len(shifts):,} pairs of a {noun} and a company, officer or seat, {flagged:,} "
        f"surely shift a win rate by more than {100 * band:g} points, {(verdicts == NO_MATTER).sum():,} surely do not, "
        f"and {(verdicts == UNDECIDED).sum():,} are undecided."
    )


def _findings(shifts: pl.DataFrame, names: DisplayNames, band: float) -> Iterator[str]:
    """List the surest shift of each kind of tile."""
    surest = _surest(shifts)
    for row in surest.unique("kind", keep="first", maintain_order=True).head(MAX_TOLD).iter_rows(named=True):
        yield _sentence(row, names)
    if surest.is_empty():
        yield "No tile has an effect that these games can tell from chance."
    yield _tally(shifts, "tile", band)


def _building_findings(shifts: pl.DataFrame, names: DisplayNames, band: float) -> Iterator[str | Finding]:
    """Yield the surest shifts outside the band as ranked findings, or failing those, the surest of all."""
    surest = _surest(shifts)
    flagged = surest.filter(pl.col("verdict").is_in(list(RANKED_AS))).drop_nulls("who")
    for row in flagged.head(MAX_TOLD).iter_rows(named=True):
        key = ((row["by"], row["who"]), (DRAWN, row["tile"]))
        yield Finding(_sentence(row, names), row["shift"], RANKED_AS[row["verdict"]], key)
    if surest.is_empty():
        yield "These games cannot tell from chance whom the draw of a building favours."
    elif flagged.is_empty():
        yield _sentence(surest.row(0, named=True), names)
    yield _tally(shifts, "building", band)


def _title(kind: str) -> str:
    return "Buildings and whom they favour" if kind == BUILDING else f"{kind.capitalize()} tiles"


def _by_tile(shifts: pl.DataFrame) -> list[list[Row]]:
    return [list(tile.iter_rows(named=True)) for tile in shifts.partition_by("tile", "place")]


def _panel(
    kind: str, shifts: pl.DataFrame, everyone: pl.DataFrame, names: DisplayNames, reach: float
) -> Iterator[Panel]:
    """Chart the tiles with the largest clear effects, or all of a small kind unless its figures are mostly noise."""
    tiles, title, reading = _by_tile(shifts), _title(kind), READING.format(count=len(everyone))
    if kind == BUILDING:
        reading += " A building is drawn in place of another, so its figures are against the average of the rest."
    is_noise = shifts.select((pl.col("high") - pl.col("low")).median() > WIDEST_SHOWN).item()
    if kind not in ALL_SHOWN or is_noise:
        tiles = [tile for tile in tiles if any(row["is_clear"] for row in tile)]
        tiles.sort(key=lambda tile: -max(abs(row["shift"]) for row in tile if row["is_clear"]))
        tiles, title = tiles[:MAX_ROWS], f"{kind.capitalize()} tiles with the largest clear effects"
        reading = "Each cell is the change in a win rate with that tile, in points. A grey figure could be chance."
    members = shifts.select("by", "who").unique(maintain_order=True).rows()
    cells = {
        (y, members.index((row["by"], row["who"]))): Cell(
            POINTS.text(row["shift"]), row["shift"] / reach if row["is_clear"] else None
        )
        for y, tile in enumerate(tiles)
        for row in tile
    }
    if cells:
        top = [(by, names.name(by, who)) for by, who in members]
        side = [(kind, _label(tile[0], names)) for tile in tiles]
        yield Panel(grid(side, top, cells, is_turned=len(top) > max(MAX_ACROSS, len(side))), reading, title)


def _table(kind: str, shifts: pl.DataFrame, names: DisplayNames) -> Table:
    members, rows = shifts.select("by", "who").unique(maintain_order=True).rows(), []
    for tile in _by_tile(shifts):
        cells = {(row["by"], row["who"]): POINTS.estimate(row, "shift") for row in tile}
        rows.append([_label(tile[0], names), *(cells.get(member, "-") for member in members)])
    headings = ["Tile", *(names.name(*member) for member in members)]
    return Table(f"{_title(kind)}, with 95% intervals", headings, rows, range(1, len(headings)))


def _section(
    shifts: pl.DataFrame, everyone: pl.DataFrame, names: DisplayNames, findings: Iterable[str | Finding]
) -> Section:
    kinds = {kind: rows for (kind,), rows in shifts.partition_by("kind", as_dict=True).items()}
    reach = max([MIN_REACH, *shifts.filter("is_clear")["shift"].abs()])
    return Section(
        TITLE,
        findings=list(findings),
        panels=[panel for kind, rows in kinds.items() for panel in _panel(kind, rows, everyone, names, reach)],
        tables=[_table(kind, rows, names) for kind, rows in kinds.items()],
    )


def tile_effects_section(everyone: pl.DataFrame, names: DisplayNames, band: float) -> Section:
    shifts = everyone.filter(pl.col("kind") != BUILDING)
    if shifts.is_empty():
        return Section(TITLE, findings=["No tile was both in and out of enough games to compare."])
    return _section(shifts, everyone, names, _findings(shifts, names, band))


def building_effects(everyone: pl.DataFrame, names: DisplayNames, band: float) -> Section:
    """Build part of the section on private buildings. It is empty if every game draws the same ones."""
    shifts = everyone.filter(kind=BUILDING)
    return _section(shifts, everyone, names, _building_findings(shifts, names, band) if len(shifts) else ())
