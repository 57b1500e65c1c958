"""How the games go: their endings, their length, and the Cylon attacks."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.shares import mean_of, shares_of
from evenkeel.simcore.study.results import whole_deals

from ..charts import Labels, histogram, interval_text, label_of, percent, share_chart
from ..sections import TOO_FEW_GAMES, Section, Subject, Table

BARS = "Each bar is a share of the finished games, and its line the 95% interval."
_ENDINGS = {
    "influence": "Won on influence",
    "elimination": "Won by elimination",
    "tie": "Tied",
    "unfinished": "Unfinished",
    "fault": "Fault",
}


def _games(subject: Subject, *columns: str, finished: bool = True) -> Iterator[pl.DataFrame]:
    for seats in whole_deals(subject.results, subject.scenario, ["seat", "win_share", *columns]):
        games = seats.filter(seat=1)
        yield games.drop_nulls("win_share") if finished else games


def share_text(row: dict[str, float]) -> str:
    return f"{percent(row['share'])} ({interval_text(row['low'], row['high'])})"


def _table(title: str, heading: str, shares: pl.DataFrame, labels: Labels) -> Table:
    rows = [
        [label_of(value, labels), f"{count:,}", percent(share), interval_text(low, high)]
        for value, count, share, low, high in shares.iter_rows()
    ]
    return Table(title, [heading, "Games", "Share", "95% interval"], rows, range(1, 4))


def _mean_text(subject: Subject, column: str) -> str:
    mean = mean_of(_games(subject, column), pl.col(column))
    if mean is None:
        return TOO_FEW_GAMES
    return f"A game has {mean.value:.2f} {column} on average ({max(0, mean.low):.2f} to {mean.high:.2f})."


def endings_section(subject: Subject) -> Section:
    ending = pl.when(pl.col("winners") > 1).then(pl.lit("tie")).otherwise("ending")
    shares = shares_of(_games(subject, "ending", "winners", finished=False), ending)
    shares = shares.sort("count", descending=True, maintain_order=True)
    return Section(
        title="Endings",
        reading="Each mark is a share of all the games, and its line the 95% interval.",
        chart=share_chart(shares, "value", _ENDINGS, "Share of games"),
        tables=[_table("The numbers", "Ending", shares, _ENDINGS)],
        findings=[f"{label_of(row['value'], _ENDINGS)}: {share_text(row)}." for row in shares.iter_rows(named=True)],
    )


def length_section(subject: Subject) -> Section:
    shares = shares_of(_games(subject, "turns"), pl.col("turns"))
    if shares.is_empty():
        return Section("Game length", TOO_FEW_GAMES, findings=[TOO_FEW_GAMES])
    return Section(
        title="Game length",
        reading=BARS,
        chart=histogram(shares, "Turn in which the game ended", "Share of games"),
        tables=[_table("The numbers", "Turns", shares, {})],
        findings=[_mean_text(subject, "turns")],
    )


def attacks_section(subject: Subject) -> Section:
    shares = {column: shares_of(_games(subject, column), pl.col(column)) for column in ("attacks", "jumps")}
    if shares["attacks"].is_empty():
        return Section("Cylon attacks", TOO_FEW_GAMES, findings=[TOO_FEW_GAMES])
    findings = []
    for column, event in (("attacks", "The Cylons attack"), ("jumps", "The fleet jumps")):
        found, how_often = shares[column], f"all {shares[column]['count'].sum():,}"
        for none in found.filter(value=0).to_dicts():
            how_often = share_text({"share": 1 - none["share"], "low": 1 - none["high"], "high": 1 - none["low"]})
        mean = f" {_mean_text(subject, column)}" if found["value"].max() else ""
        findings.append(f"{event} in {how_often} of the games.{mean}")
    return Section(
        title="Cylon attacks",
        reading=BARS,
        chart=histogram(shares["attacks"], "Attacks in the game", "Share of games"),
        tables=[_table(column.capitalize(), column.capitalize(), found, {}) for column, found in shares.items()],
        findings=findings,
    )
