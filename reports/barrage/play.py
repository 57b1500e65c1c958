"""Builds the sections on how games go: the turn order, where points come from, and energy."""

from collections.abc import Callable, Iterator

import polars as pl

from evenkeel.analysis.barrage import Tables
from evenkeel.analysis.barrage.play import EVERYONE, WINNERS
from evenkeel.analysis.stats.intervals import MANY_DEALS
from evenkeel.analysis.tables.columns import widened
from evenkeel.analysis.tables.names import words
from evenkeel.simcore.barrage.data.components import Components

from ..core.document import Panel, Section, Table
from ..core.numbers import MEAN, RATE, mean_and_margin
from ..run.sections import TOO_FEW_GAMES
from .charts import MANY_SEATS, Cell, grid, rounds_chart, series_chart
from .wording import DisplayNames

ORDINALS = ("First", "Second", "Third", "Fourth")
SOURCES = {"start": "Starting VP", "water": "Water left", "total": "Total"}
MIN_REACH = 2.0
"""The colours of a grid of means span at least this much either side."""
ORDER_READING = (
    "Each line is the win rate of whoever holds that place in a round, with its 95% interval. From round 2 this is an "
    "association, not a cause: the order runs from the least energy to the most, so a late place marks a player who is "
    "doing well, and says nothing of what going late is worth."
)
GRID_READING = (
    "Each cell is a mean. Orange is more than the average player's and blue less; a cell is plain if, among so "
    "many cells, its difference could be chance."
)


def turn_order_section(found: Tables, players: int, fair: float) -> Section:
    order = found.turn_order
    places = [(ORDINALS[place - 1], rows) for (place,), rows in order.partition_by("place", as_dict=True).items()]
    rounds = order.partition_by("round")
    rows = [[str(one["round"][0]), *map(RATE.estimate, one.iter_rows(named=True))] for one in rounds]
    first, last = rounds[-1].row(0, named=True), rounds[-1].row(-1, named=True)
    told = (
        f"Whoever starts round {first['round']} wins {RATE.estimate(first)}, and whoever is last in it "
        f"{RATE.estimate(last)}. The order follows the energy of the round before, so that is no measure of what a "
        "place is worth."
    )
    is_enough = found.deals >= MANY_DEALS
    return Section(
        "Turn order",
        ORDER_READING if is_enough else TOO_FEW_GAMES,
        rounds_chart(places, "win_rate", "Win rate", [fair] * len(rounds), "Fair") if is_enough else None,
        [Table("Win rate by place", ["Round", *ORDINALS[:players]], rows, range(players + 1))],
        [told] if len(rounds) > 1 and is_enough else [],
    )


def _of(means: pl.DataFrame, who: str) -> pl.DataFrame:
    return means.filter(by="players", who=who)


def means_table(
    title: str, means: pl.DataFrame, column: str, heading: Callable[[str], str], names: DisplayNames
) -> Table:
    headings = ["Who", *(heading(str(value)) for value in _of(means, EVERYONE)[column])]
    groups = [list(group.iter_rows(named=True)) for group in means.partition_by("by", "who")]
    rows = [[names.of(group[0]), *map(mean_and_margin, group)] for group in groups]
    return Table(f"{title}, with 95% intervals", headings, rows, range(1, len(headings)))


def _against_everyone(means: pl.DataFrame, column: str) -> pl.DataFrame:
    """Add each mean's `lead` over the average player's, and whether its interval `is_apart` from that."""
    usual = _of(means, EVERYONE).select(column, usual="mean")
    return (
        widened(means, "mean")
        .join(usual, on=column, maintain_order="left")
        .with_columns(
            lead=pl.col("mean") - pl.col("usual"),
            is_apart=(~pl.col("usual").is_between("wide_low", "wide_high") & (pl.col("n") >= MANY_SEATS)).fill_null(
                False
            ),
        )
    )


def means_grid(
    title: str, means: pl.DataFrame, column: str, heading: Callable[[str], str], names: DisplayNames
) -> Panel:
    means = _against_everyone(means, column)
    is_total = pl.col(column).cast(pl.String) == "total"
    reach = max([MIN_REACH, *means.filter("is_apart", ~is_total, pl.col("by") != "players")["lead"].abs()])
    groups = [list(group.iter_rows(named=True)) for group in means.partition_by("by", "who")]
    cells = {
        (y, x): Cell(f"{row['mean']:z.1f}", row["lead"] / reach if row["is_apart"] else 0)
        for y, group in enumerate(groups)
        for x, row in enumerate(group)
    }
    top = [(str(row[column] == "total"), heading(str(row[column]))) for row in groups[0]]
    return Panel(grid([(group[0]["by"], names.of(group[0])) for group in groups], top, cells), GRID_READING, title)


def _source(name: str) -> str:
    return SOURCES.get(name, words(name).capitalize())


def _score_findings(sources: pl.DataFrame, names: DisplayNames) -> Iterator[str]:
    usual = {row["source"]: row for row in _of(sources, EVERYONE).iter_rows(named=True)}
    total = _of(sources, WINNERS).row(by_predicate=pl.col("source") == "total", named=True)
    yield f"The average player scores {mean_and_margin(usual['total'])} VP, and the winner {mean_and_margin(total)}."
    apart = _against_everyone(sources, "source").filter("is_apart", pl.col("source") != "total")
    for row in _of(apart, WINNERS).sort("lead").tail(1).iter_rows(named=True):
        yield (
            f"Winners pull ahead most in {_source(row['source']).lower()}, with {mean_and_margin(row)} VP against the "
            f"average player's {mean_and_margin(usual[row['source']])}."
        )
    for row in apart.filter(pl.col("by") != "players").sort(pl.col("lead").abs()).tail(1).iter_rows(named=True):
        yield (
            f"Of the companies and officers, {names.of(row)} stands out most, with {mean_and_margin(row)} VP from "
            f"{_source(row['source']).lower()} against {mean_and_margin(usual[row['source']])}."
        )


def score_section(found: Tables, names: DisplayNames) -> Section:
    is_used = (pl.col("mean") != 0).any().over("source") | (pl.col("source") == "total")
    sources = found.score_sources.filter(is_used)
    order = _of(sources, EVERYONE).filter(pl.col("source") != "total").sort("mean", descending=True)
    places = order.with_row_index("row").select("source", "row")
    series = [(who.capitalize(), _of(sources, who).join(places, on="source")) for who in (EVERYONE, WINNERS)]
    is_enough = found.deals >= MANY_DEALS
    return Section(
        "Score by source",
        "Each mark is the mean VP from a source, and its line the 95% interval. Winners are picked by their score, so "
        "they lead nearly everywhere: the gap shows where games are decided, and not what a player should aim for.",
        series_chart([_source(name) for name in order["source"]], series, "mean", MEAN, "VP in a game"),
        [means_table("VP by source", sources, "source", _source, names)],
        list(_score_findings(sources, names)) if is_enough else [],
        [means_grid("VP by company and officer", sources, "source", _source, names)] if is_enough else [],
    )


def energy_section(found: Tables, components: Components, names: DisplayNames) -> Section:
    energy, heading = found.energy, "Round {}".format
    needed = components.energy_track.section_starts[: components.game.rounds]
    series = [(who.capitalize(), _of(energy, who)) for who in (EVERYONE, WINNERS)]
    usual, winners = (list(rows.iter_rows(named=True)) for _, rows in series)
    start = f"{mean_and_margin(usual[0])} energy in round 1 and " if len(usual) > 1 else ""
    told = (
        f"The average player makes {start}{mean_and_margin(usual[-1])}{'' if start else ' energy'} in round "
        f"{len(usual)}, when the winner makes {mean_and_margin(winners[-1])} and the full bonus needs {needed[-1]}."
    )
    is_enough = found.deals >= MANY_DEALS
    return Section(
        "Energy by round",
        "Each mark is the mean energy on the track at the end of a round, and its line the 95% interval. The dashed "
        "line is the energy that the round's full bonus needs.",
        rounds_chart(series, "mean", "Energy", needed, "Needed for the bonus"),
        [means_table("Energy", energy, "round", heading, names)],
        [told] if is_enough else [],
        [means_grid("Energy by company and officer", energy, "round", heading, names)] if is_enough else [],
    )
