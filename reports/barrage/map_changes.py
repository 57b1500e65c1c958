"""Builds the section of a what-if that has changed the map: how the use of its sites and water moved."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from evenkeel.analysis.barrage.map_changes import components_in, site_changes, water_changes
from evenkeel.analysis.experiments.comparison import Contrast
from evenkeel.analysis.stats.verdicts import DOWN, NO_CLEAR_CHANGE, UP
from evenkeel.simcore.barrage.data.components import Map
from evenkeel.simcore.barrage.terms import Structure

from ..core.document import Panel, Section
from ..core.numbers import AMOUNT, RATE
from ..core.style import DIVERGING, chart
from ..experiments.tables import MEAN_CHANGES, RATE_CHANGES, table_of
from .board import WHITE, Board, SiteStyle
from .maps import KEY_INCHES, MIN_REACH, colour_scale

MAX_NAMED = 4
READING = (
    "This is the changed map. Each site shows the change in the percentage of games in which a player builds there. "
    "Orange is more and blue less; a site is white if, among so many, its change could be chance. A new site is marked "
    "with a star. In each basin, the blue figure is the drops that now enter it by river in a game, and their change."
)


@chart
def changes_map(rules: Map, sites: pl.DataFrame, water: pl.DataFrame) -> Figure:
    sites, water = sites.drop_nulls(["changed", "difference"]), water.drop_nulls(["changed", "difference"])
    reach = np.ceil(100 * max([MIN_REACH, *sites.drop_nulls("baseline")["difference"].abs()])) / 100
    styles = {
        (int(Structure[row["structure"].upper()]), row["name"]): SiteStyle(
            WHITE if row["verdict"] == NO_CLEAR_CHANGE else DIVERGING(min(1.0, 0.5 + row["difference"] / reach / 2)),
            f"{100 * row['difference']:+z.0f}".replace("-", "−").replace("+0", "0"),
            pipe=0.8 + 2.8 * row["changed"],
            is_new=row["baseline"] is None,
        )
        for row in sites.to_dicts()
    }
    notes = {
        row["name"]: f"{row['changed']:.1f} ({row['difference']:+z.1f})".replace("-", "−") for row in water.to_dicts()
    }
    board = Board(rules, KEY_INCHES)
    board.draw(styles, dict(water.select("name", "changed").iter_rows()), water_notes=notes)
    ticks = [f"−{100 * reach:.0f} points", "the same", f"+{100 * reach:.0f} points"]
    colour_scale(board, DIVERGING, "Change in how often it is built", ticks)
    return board.figure


def _findings(sites: pl.DataFrame, water: pl.DataFrame) -> Iterator[str]:
    for lacking, side, claim in (("baseline", "changed", "new site is"), ("changed", "baseline", "removed site was")):
        if rows := sites.filter(pl.col(lacking).is_null(), pl.col(side).is_not_null()).select("name", side).rows():
            shares = ", ".join(f"{name} {RATE.text(share)}" for name, share in rows)
            yield f"The games in which each {claim} built: {shares}."
    for table, unit, claims, noun in (
        (sites, RATE, ("Built more often", "Built less often"), ""),
        (water, AMOUNT, ("More drops enter", "Fewer drops enter"), "basin "),
    ):
        for verdict, claim in zip((UP, DOWN), claims, strict=True):
            moved = table.drop_nulls().filter(verdict=verdict).sort(pl.col("difference").abs(), descending=True)
            named = [
                f"{noun}{row['name']} ({unit.text(row['baseline'])} to {unit.text(row['changed'])})"
                for row in moved.head(MAX_NAMED).to_dicts()
            ]
            if named:
                yield f"{claim}: {', '.join(named)}{f' and {len(moved) - MAX_NAMED} more' * (len(moved) > MAX_NAMED)}."


def sections(contrast: Contrast) -> list[Section]:
    before, after = (components_in(arm).map for arm in (contrast.before, contrast.after))
    if before == after or not (contrast.earlier.finished_seats and contrast.later.finished_seats):
        return []
    sites, water = site_changes(contrast.before, contrast.after), water_changes(contrast.before, contrast.after)
    tables = [
        table_of(
            "Games in which each site is built, with changes in points", sites.rename({"name": "site"}), RATE_CHANGES
        ),
        table_of("Drops that enter each basin by river in a game", water.rename({"name": "basin"}), MEAN_CHANGES),
    ]
    findings = list(_findings(sites, water)) or ["The use of the sites and the water did not clearly change."]
    return [
        Section("The map", findings=findings, panels=[Panel(changes_map(after, sites, water), READING)], tables=tables)
    ]
