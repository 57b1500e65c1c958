"""Builds every game's sections on how games go: closeness, what decides them, and those that stop."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.stats.intervals import MANY_DEALS
from evenkeel.analysis.tables.balance_tables import BalanceTables
from evenkeel.analysis.tables.closeness import MEANS, Closeness
from evenkeel.analysis.tables.names import plural, words
from evenkeel.analysis.tables.selection import stored_columns
from evenkeel.analysis.tables.unfinished import stopped_shares
from evenkeel.analysis.tables.variance_shares import sources_of

from ..core.charts import histogram
from ..core.document import Panel, Section, Table
from ..core.dot_chart import share_chart
from ..core.labels import Labels, label_of
from ..core.numbers import MEAN, RATE, Row
from .sections import TOO_FEW_GAMES, Subject

MAX_STAGES, MAX_CHARTED = 12, 20
RARE = 0.002
"""A histogram leaves out the tails that hold less than this share of games."""
_MEASURES = {
    "margin": "Margin of victory",
    "lead_changes": "Changes of lead",
    "shared_win": "The win is shared",
    "wire_to_wire": "The lead never changes",
    "comeback": "The leader at halfway does not win",
    "from_last": "The player who is last at halfway wins",
}


def shares_table(title: str, headings: list[str], shares: pl.DataFrame, labels: Labels) -> Table:
    """The first two columns of `shares` are a name and a count."""
    rows = [
        [label_of(name, labels), f"{count:,}", RATE.text(share), RATE.interval(low, high)]
        for name, count, share, low, high in shares.select(pl.nth(0, 1), "share", "low", "high").iter_rows()
    ]
    return Table(title, [*headings, "95% interval"], rows, range(1, 4))


def _figure(row: Row) -> tuple[str, str]:
    unit = MEAN if row["measure"] in MEANS else RATE
    return unit.text(row["mean"]), unit.interval(row["low"], row["high"])


def body_of(shares: pl.DataFrame) -> pl.DataFrame:
    return shares.filter(pl.col("share").cum_sum() > RARE, pl.col("share").cum_sum(reverse=True) > RARE)


def _closeness_panels(closeness: Closeness) -> Iterator[Panel]:
    bars = "Each bar is a share of games, and its line the 95% interval. The rarest are only in the table."
    margins = histogram(body_of(closeness.margins), "The winner's score less the best of the others'", "Games")
    level = " At 0, a tie-break decided, or the win was shared." if 0 in body_of(closeness.margins)["value"] else ""
    yield Panel(margins, bars + level, "Margins" if len(closeness.lead_changes) else "")
    if len(closeness.lead_changes):
        changes = histogram(body_of(closeness.lead_changes), "Changes of lead", "Games")
        yield Panel(changes, f"{bars} The lead is read after each round or turn, and at the end.", "Changes of lead")
    if len(leaders := closeness.leaders.filter(pl.col("count") >= MANY_DEALS).head(MAX_STAGES)):
        yield Panel(
            histogram(leaders, "After round or turn", "The leader wins"),
            "Each bar is how often the sole leader at that point wins, among games that go on, and its line the 95% "
            "interval. Bars that are high early mean that games are settled early.",
            "How safe a lead is",
        )


def closeness_section(subject: Subject, closeness: Closeness) -> Section:
    standings = subject.results.game.standings(list(stored_columns(subject.results)))
    title = "Margins" if standings is None else "Margins and comebacks"
    rows = {row["measure"]: row for row in closeness.summary.drop_nulls().to_dicts()}
    if "margin" not in rows or rows["margin"]["n"] < MANY_DEALS:
        return Section(title, findings=[TOO_FEW_GAMES])
    claims = {
        "margin": "The winner is ahead by {} ({}) on average.",
        "lead_changes": "The lead changes {} times a game ({}).",
        "comeback": "The leader at halfway fails to win {} of games ({}).",
    }
    if subject.results.study.players > 2:
        claims["from_last"] = "The player who is last at halfway wins {} ({})."
    summary = [[_MEASURES[name], f"{row['n']:,}", *_figure(row)] for name, row in rows.items()]
    tables = [
        Table("The numbers", ["Measure", "Games", "Mean or share", "95% interval"], summary, range(1, 4)),
        shares_table("Margins", ["Margin", "Games", "Share"], closeness.margins, {}),
        shares_table("Changes of lead", ["Changes", "Games", "Share"], closeness.lead_changes, {}),
        shares_table("How safe a lead is", ["After round or turn", "Games", "The leader wins"], closeness.leaders, {}),
    ]
    return Section(
        title,
        findings=[" ".join(claim.format(*_figure(rows[name])) for name, claim in claims.items() if name in rows)],
        panels=list(_closeness_panels(closeness)),
        tables=[table for table in tables if table.rows],
    )


def variance_section(balance: BalanceTables) -> Section:
    title, sources = "What decides a game", sources_of(balance.model)
    if sources.is_empty():
        return Section(title, findings=["There are too few games to tell, or the lineup is tied to the seats."])
    lineup, setup, play = map(RATE.cell("share"), sources.to_dicts())
    shares = f"The lineup accounts for {lineup} of the result, the set-up for {setup}, and play for {play}."
    lineup_is = "The lineup is who sits at the table. "
    if not balance.model.factors and "bot" not in balance.model.values:
        sources, lineup_is = sources[1:], ""
        shares = f"The set-up accounts for {setup} of the result, and play for {play}."
    labels = {source: source.capitalize() for source in sources["source"]}
    return Section(
        title,
        f"Each mark is a share of the variance in who wins, and its line the 95% interval. {lineup_is}"
        "The set-up is the seats, and the draws before the first move that are recorded. Play is the rest, "
        "luck during the game included. One game is mostly play even where the lineup is clearly unfair.",
        share_chart(sources, "source", labels, "Share of the result"),
        [shares_table("The numbers", ["Source", "Games used", "Share"], sources, labels)],
        [shares],
    )


def unfinished_section(subject: Subject, stopped: dict[str, int]) -> Section:
    results, panels, tables = subject.results, [], []
    whole = stopped_shares(results, subject.scenario, []).row(0, named=True)
    for factor in results.game.factors:
        shares, title = stopped_shares(results, subject.scenario, [factor]), words(plural(factor)).capitalize()
        chart = share_chart(shares.head(MAX_CHARTED), factor, subject.labels, "Games that stopped")
        reading = (
            f"Each mark is the share of one {factor}'s games that stopped, the highest first, and its line the 95% "
            "interval. Those games could move its win rate by up to that many points."
        )
        panels.append(Panel(chart, reading, title))
        tables.append(shares_table(title, [factor.capitalize(), "Seats", "Stopped"], shares, subject.labels))
    finding = (
        f"{RATE.estimate(whole, 'share')} of games have no result: {stopped['unfinished']:,} reached a cap on their "
        f"length, and {stopped['fault']:,} filled one of the engine's tables."
    )
    return Section("Unfinished games", findings=[finding], panels=panels, tables=tables)
