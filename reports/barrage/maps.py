"""Builds the map's section: where players build, how they fare, and where the water goes."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.colors import Colormap, ListedColormap
from matplotlib.figure import Figure

from evenkeel.analysis.barrage import Tables
from evenkeel.analysis.stats.intervals import MANY_DEALS
from evenkeel.analysis.tables.columns import widened
from evenkeel.simcore.barrage.data.components import Map
from evenkeel.simcore.barrage.terms import Structure

from ..core.document import Panel, Section, Table
from ..core.numbers import RATE, Row, mean_and_margin
from ..core.style import DIVERGING, WIDTH_INCHES, chart
from .board import WHITE, Board, SiteStyle
from .charts import MANY_SEATS

HOW_OFTEN = ListedColormap(colormaps["YlOrBr"](np.linspace(0.02, 0.72, 100)))
KEY_INCHES, SCALE_INCHES, SCALE_STEPS = 0.95, 3.0, 20
MIN_REACH = 0.04
"""The colours of win rates span at least this much either side, so that small differences look small."""

BUILT_READING = (
    "Each site shows the percentage of games in which a player built there, of those in which no neutral dam stood on "
    "it. Darker sites and thicker conduits are built more often. Inside each basin, the river's width and the blue "
    "figure are the drops that enter it by river in a game. The drawing is a diagram of this scenario's rule data."
)
RESULT_READING = (
    "Each site shows its builder's win rate. Orange is above the rate of the average builder of that kind of "
    "structure, and blue below; a site is white if, among so many sites, its difference could be chance. "
    f"One built fewer than {MANY_SEATS} times is blank. "
    "This is an association, not a cause: a player who is already ahead can afford the dear sites, and an early seat "
    "gets first choice. To learn what a site is worth, change it in a what-if."
)


def _drawn(sites: pl.DataFrame) -> Iterator[tuple[tuple[int, str], Row]]:
    for row in sites.filter(pl.col("structure") != "elevation").iter_rows(named=True):
        yield (Structure[row["structure"].upper()], row["site"]), row


def colour_scale(board: Board, colours: Colormap, title: str, ticks: Sequence[str]) -> None:
    left, top, step = (WIDTH_INCHES - SCALE_INCHES) / 2 + 1.2, board.foot + 0.45, SCALE_INCHES / SCALE_STEPS
    block = np.array([(0, 0), (step, 0), (step, 0.13), (0, 0.13)])
    shades = colours((np.arange(SCALE_STEPS) + 0.5) / SCALE_STEPS)
    board.shapes([block + np.array((left + place * step, top)) for place in range(SCALE_STEPS)], shades, shades)
    board.write(left - 0.2, top + 0.065, title, 8, ha="right")
    for x, tick in zip(np.linspace(left, left + SCALE_INCHES, len(ticks)), ticks, strict=True):
        board.write(float(x), top + 0.25, tick, 7.5, ha="center")
    board.key(board.foot + 0.15)


def _whole_percent(rate: float) -> str:
    """Round a rate, but never to 0 or 100 unless it is exactly that."""
    return "<1" if 0 < rate < 0.005 else ">99" if 0.995 <= rate < 1 else f"{100 * rate:.0f}"


@chart
def built_map(rules: Map, sites: pl.DataFrame, water: pl.DataFrame) -> Figure:
    board = Board(rules, KEY_INCHES)
    styles = {
        site: SiteStyle(HOW_OFTEN(row["built"]), _whole_percent(row["built"]), pipe=0.8 + 2.8 * row["built"])
        for site, row in _drawn(sites)
        if row["games"]
    }
    board.draw(styles, dict(water.select("basin", "mean").iter_rows()))
    colour_scale(board, HOW_OFTEN, "Games in which it is built", ["0%", "25%", "50%", "75%", "100%"])
    return board.figure


def _standing_out(sites: pl.DataFrame) -> pl.DataFrame:
    """Return the sites whose builders surely differ from the average builder's rate, with their `lead` over it."""
    built = widened(sites.filter(pl.col("structure") != "elevation", pl.col("n") >= MANY_SEATS), "win_rate")
    apart = built.filter(~pl.col("any_site").is_between("wide_low", "wide_high"))
    return apart.with_columns(lead=pl.col("win_rate") - pl.col("any_site"))


@chart
def result_map(rules: Map, sites: pl.DataFrame) -> Figure:
    leads = {site: row["lead"] for site, row in _drawn(_standing_out(sites))}
    reach = np.ceil(100 * max([MIN_REACH, *map(abs, leads.values())])) / 100
    styles = {
        site: SiteStyle(
            DIVERGING(0.5 + leads[site] / reach / 2) if site in leads else WHITE, f"{100 * row['win_rate']:.0f}", pipe=2
        )
        for site, row in _drawn(sites)
        if row["n"] >= MANY_SEATS
    }
    board = Board(rules, KEY_INCHES)
    board.draw(styles)
    ticks = [f"−{100 * reach:.0f} points", "the same", f"+{100 * reach:.0f} points"]
    colour_scale(board, DIVERGING, "Win rate, against the average builder's", ticks)
    return board.figure


def _findings(found: Tables) -> Iterator[str]:
    for structure in ("base", "conduit", "powerhouse"):
        sites = found.sites.filter(pl.col("games") > 0, structure=structure).sort("built", maintain_order=True)
        if len(sites) > 1:
            least, most = sites.row(0, named=True), sites.row(-1, named=True)
            yield (
                f"{structure.capitalize()}s: {most['site']} is built most, in {RATE.estimate(most, 'built')} of "
                f"games, and {least['site']} least, in {RATE.estimate(least, 'built')}."
            )
    ahead = _standing_out(found.sites).filter(pl.col("lead") > 0).sort(pl.col("low") - pl.col("any_site"))
    for best in ahead.tail(1).iter_rows(named=True):
        yield (
            f"The site most surely tied to winning is {best['site']}: its builders win {RATE.estimate(best)}, and the "
            f"builders of any {best['structure']} {RATE.estimate(best, 'any_site')}. That need not be the site's doing."
        )


def _tables(found: Tables) -> list[Table]:
    sites = [
        [
            *(row["site"], row["structure"], str(row["basin"]), f"{row['games']:,}"),
            *(RATE.estimate(row, name) for name in ("built", "win_rate")),
        ]
        for row in found.sites.iter_rows(named=True)
    ]
    water = [[str(row["basin"]), mean_and_margin(row)] for row in found.water.iter_rows(named=True)]
    return [
        Table("Every site", ["Site", "Structure", "Basin", "Games open", "Built", "Builder wins"], sites, range(2, 6)),
        Table("Water", ["Basin", "Drops that enter by river in a game"], water, range(2)),
    ]


def map_section(found: Tables, rules: Map) -> Section:
    panels = [Panel(built_map(rules, found.sites, found.water), BUILT_READING, "Where players build")]
    if found.deals < MANY_DEALS:
        findings = ["There are too few games to say which sites players prefer, or how their builders fare."]
    else:
        findings = list(_findings(found))
        panels.append(Panel(result_map(rules, found.sites), RESULT_READING, "How the builder fares"))
    return Section("The map", findings=findings, panels=panels, tables=_tables(found))
