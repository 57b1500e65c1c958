"""Reports how the games go: their endings, their length, and influence by turn."""

import polars as pl

from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.bsg.play import ELIMINATION, INFLUENCE, OTHERS, TIE, WINNERS
from evenkeel.analysis.stats.intervals import MANY_DEALS

from ..core.charts import histogram
from ..core.document import Panel, Section, Table
from ..core.dot_chart import share_chart
from ..core.numbers import MEAN, RATE
from .charts import deck_influence_chart, influence_chart
from .wording import Columns, named, table, too_few

BARS = "Each bar is a share of the finished games, and its line the 95% interval."
MIN_SHARE = 0.01
SURVIVORS = "A turn counts only the games that reach it, so the late turns describe long games."
_ENDINGS = {
    INFLUENCE: "Won on influence",
    ELIMINATION: "Won by elimination",
    TIE: "Tied",
    "unfinished": "Unfinished",
    "fault": "Fault",
}


def shares_table(title: str, heading: str, shares: pl.DataFrame) -> Table:
    return table(title, shares, {heading: shares.columns[0], "Games": "n", "Share (95% interval)": RATE.cell("share")})


def common_turns(by_turn: pl.DataFrame, *groups: str) -> pl.DataFrame:
    """Return the turns that enough games reach for a chart."""
    most = pl.max("n").over(*groups) if groups else pl.max("n")
    return by_turn.filter(pl.col("n") >= MANY_DEALS, pl.col("n") >= MIN_SHARE * most).drop_nulls()


def endings_section(tables: BsgTables, has_decks: bool) -> Section:
    endings = tables.endings().with_columns(pl.col("ending").replace_strict(_ENDINGS))
    findings = [f"{row['ending']}: {RATE.estimate(row, 'share')}." for row in endings.iter_rows(named=True)]
    numbers, panels, ways = [shares_table("The numbers", "Ending", endings)], [], tables.ways_to_win()
    if has_decks and not ways.is_empty():
        columns: Columns = {"Deck": "deck", "Wins": "n", "On influence (95% interval)": RATE.cell("on_influence")}
        numbers.append(table("How each deck wins", ways, columns))
        if len(known := ways.filter(pl.col("n") >= MANY_DEALS, pl.col("low") > MIN_SHARE)):
            findings.append(
                f"Most often wins on influence: {named(known[0], 'deck', RATE.cell('on_influence'))} of its wins."
            )
            chart = share_chart(ways.rename({"on_influence": "share"}), "deck", {}, "Wins that come on influence")
            reading = "Of each deck's wins, the share on influence, and its 95% interval. The rest are by elimination."
            panels.append(Panel(chart, reading, "How each deck wins"))
    return Section(
        title="Endings",
        reading="Each mark is a share of all the games, and its line the 95% interval.",
        chart=share_chart(endings, "ending", {}, "Share of games"),
        tables=numbers,
        findings=findings,
        panels=panels,
    )


def length_section(tables: BsgTables) -> Section:
    shares = tables.distribution("turns")
    if shares.is_empty():
        return too_few("Game length")
    mean = tables.averages().row(by_predicate=pl.col("measure") == "turns", named=True)
    return Section(
        title="Game length",
        reading=BARS,
        chart=histogram(shares, "Turn in which the game ended", "Share of games"),
        tables=[shares_table("The numbers", "Turns", shares)],
        findings=[f"The mean number of turns is {MEAN.estimate(mean, 'mean')}."],
    )


def influence_section(tables: BsgTables, has_decks: bool) -> Section:
    title, influence = "Influence by turn", tables.influence()
    shown = common_turns(influence, "players")
    if shown["players"].n_unique() < len((WINNERS, OTHERS)):
        return too_few(title)
    winners, others = shown.filter(players=WINNERS), shown.filter(players=OTHERS)
    middle = winners.filter(pl.col("n") >= pl.max("n") / 2).join(others, on="turn", how="semi")["turn"]
    turn = middle[len(middle) // 2]
    ahead, behind = (
        MEAN.estimate(rows.filter(turn=turn).row(0, named=True), "influence") for rows in (winners, others)
    )
    columns: Columns = {"Turn": "turn", "Seats": "n", "Influence (95% interval)": MEAN.cell("influence")}
    numbers, panels = [table("The numbers", influence, {"Players": "players", **columns})], []
    if has_decks and len(by_deck := common_turns(tables.influence(by_deck=True), "deck")):
        numbers.append(table("By deck", by_deck, {"Deck": "deck", **columns}))
        reading = "Each deck's mean influence at the end of each turn, in its 95% interval. The dashes are all decks."
        panels.append(Panel(deck_influence_chart(by_deck), reading, "By deck"))
    return Section(
        title=title,
        reading=f"Mean influence of the players who began each turn, in its 95% interval. {SURVIVORS} The players are "
        "grouped by how the game ended, so the gap shows when games are decided, not what a lead is worth.",
        chart=influence_chart(shown),
        tables=numbers,
        findings=[f"After turn {turn}, those who go on to win have {ahead} influence, and the others {behind}."],
        panels=panels,
    )
