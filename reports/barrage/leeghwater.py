"""Builds the sections on the expansion's board: private buildings and external works."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.barrage import Tables
from evenkeel.analysis.stats.intervals import MANY_DEALS

from ..core.document import Section, Table
from ..core.numbers import RATE, mean_and_margin
from ..run.sections import TOO_FEW_GAMES
from .charts import MANY_SEATS
from .components import MARKS, best_and_worst, chart_if_enough, most_and_least
from .tile_effects import building_effects
from .wording import DisplayNames

BUILDING_READING = (
    "How often anybody builds at a private building in the games that draw it, how many times a builder then uses "
    f"its action, and how the builder fares. {MARKS} The win rate is an association, not a cause: a player may "
    "build for having machines to spare, or no good site left, and several builders cannot all win. A late building "
    "has few rounds left to be used in, and an Automa never uses one."
)
WORK_READING = (
    "How often an external work is completed in the games that show it, with machines or through a private building, "
    f"and how its taker fares. {MARKS} The win rate is an association, not a cause: only a "
    "player with machines to spare gives them up, and the first to act in a round has the first pick. Compare a work "
    "with others of its pile."
)


def _building_findings(buildings: pl.DataFrame) -> Iterator[str]:
    yield from most_and_least(buildings.filter(pl.col("drawn") >= MANY_SEATS), "label", "built", "draw")
    used = buildings.filter(pl.col("n") >= MANY_SEATS).drop_nulls("uses").sort("uses", maintain_order=True)
    if len(used) > 1:
        least, most = used.row(0, named=True), used.row(-1, named=True)
        who = "A" if len(used) == len(buildings.drop_nulls("uses")) else f"Of those built {MANY_SEATS} times or more, a"
        yield (
            f"{who} builder uses {most['label']} most, {mean_and_margin(most, 'uses')} times, and {least['label']} "
            f"least, {mean_and_margin(least, 'uses')} times."
        )
    yield from best_and_worst(buildings, "label", "Builders of")


def buildings_section(found: Tables, names: DisplayNames, fair: float, band: float) -> Section:
    buildings = found.buildings.sort("built", descending=True, nulls_last=True, maintain_order=True)
    buildings = buildings.with_columns(label=pl.col("building").replace(names.labels("building")), family=0)
    rows = [
        [
            *(
                row["label"],
                f"{row['drawn']:,}",
                RATE.estimate(row, "built"),
                mean_and_margin(row, "builders"),
                mean_and_margin(row, "round"),
            ),
            *(RATE.estimate(row, "used"), mean_and_margin(row, "uses"), RATE.estimate(row)),
        ]
        for row in buildings.iter_rows(named=True)
    ]
    headings = ["Building", "Games drawn", "Built", "Builders", "In round", "Then used", "Uses", "Builder wins"]
    captions = {"built": "Built, when drawn", "uses": "Uses by a builder", "win_rate": "Builder wins"}
    effects, is_enough = building_effects(found.setup_tiles, names, band), found.deals >= MANY_DEALS
    return Section(
        "Private buildings",
        BUILDING_READING if is_enough else TOO_FEW_GAMES,
        chart_if_enough(found, buildings.filter(pl.col("drawn") > 0), captions, fair, counts=["uses"]),
        [Table("Every private building", headings, rows, range(1, len(headings))), *effects.tables],
        [*_building_findings(buildings), *effects.findings] if is_enough else [],
        effects.panels,
    )


def _work_findings(works: pl.DataFrame) -> Iterator[str]:
    for (pile,), rows in works.filter(pl.col("offered") >= MANY_SEATS).partition_by("pile", as_dict=True).items():
        yield from (f"Pile {pile}: {told}" for told in most_and_least(rows, "work", "completed", "show"))
    yield from best_and_worst(works, "work", "Players who complete")


def works_section(found: Tables, fair: float) -> Section:
    works = found.external_works.sort(
        "pile", "completed", descending=[False, True], nulls_last=True, maintain_order=True
    )
    rows = [
        [row["work"], row["pile"], f"{row['offered']:,}", RATE.estimate(row, "completed"), RATE.estimate(row)]
        for row in works.iter_rows(named=True)
    ]
    shown = works.filter(pl.col("offered") > 0).with_columns(
        label=pl.format("{} (pile {})", "work", "pile"), family="pile"
    )
    return Section(
        "External works",
        WORK_READING if found.deals >= MANY_DEALS else TOO_FEW_GAMES,
        chart_if_enough(found, shown, {"completed": "Completed, when shown", "win_rate": "Taker wins"}, fair),
        [Table("Every external work", ["Work", "Pile", "Games shown", "Completed", "Taker wins"], rows, range(2, 5))],
        list(_work_findings(works)) if found.deals >= MANY_DEALS else [],
    )
