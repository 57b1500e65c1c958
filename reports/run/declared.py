"""Builds the sections of a game that has none of its own, from what it declares."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from evenkeel.analysis.experiments.component_values import MOST_WORTH, stored_values
from evenkeel.analysis.stats.verdicts import HELPS, HURTS, SELDOM_CHOSEN, TOO_STRONG
from evenkeel.analysis.tables.declared import ITEM, Means, Occurrences
from evenkeel.analysis.tables.names import display_names, name_of, plural, words
from evenkeel.analysis.tables.selection import stored_columns
from evenkeel.simcore.game.game import PLAYERS, TEAM, WITHOUT
from evenkeel.simcore.game.measures import Use
from evenkeel.simcore.store.deals import one_pass
from evenkeel.simcore.study.command_line import command_line

from ..core.charts import histogram
from ..core.document import Finding, Section, Table
from ..core.dot_chart import Plot, Series, dot_chart, effect_chart, share_chart
from ..core.labels import label_of
from ..core.numbers import MEAN, POINTS, RATE, Row
from ..core.style import GREY, VALUE_MARKS, WARM
from .closeness import body_of, shares_table
from .sections import MAX_NAMED, Subject, rates_section

MAX_CHARTED = 40
SELDOM = 0.01


def _named(names: list[str], most: int = 2 * MAX_NAMED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _rates_sections(subject: Subject) -> Iterator[Section]:
    assert subject.balance is not None
    for column, *others in sorted(subject.balance.rates, key=lambda columns: columns[0] not in (PLAYERS, TEAM)):
        if not others and column not in ("seat", "bot"):
            counted = {str(count): name_of(column, count, {}) for count in range(1, subject.results.study.players + 1)}
            own = replace(subject, labels=counted) if column in (PLAYERS, TEAM) else subject
            title = "Difficulty" if column == PLAYERS else words(plural(column)).capitalize()
            yield replace(rates_section(own, title, column, ranked=column != TEAM), is_on_balance=True)


def _too_strong(row: Row) -> Finding:
    sentence = (
        f"{row['component']} is too strong: a seat that goes without it wins {RATE.text(row['changed'])} of games in "
        f"place of {RATE.text(row['baseline'])}, so it is worth {100 * row['value']:.1f} points (95% interval "
        f"{100 * row['low']:.1f} to {100 * row['high']:.1f})."
    )
    return Finding(sentence, row["value"], TOO_STRONG, ((WITHOUT, row["id"]),))


def _values_findings(subject: Subject, values: pl.DataFrame, limit: float) -> Iterator[str | Finding]:
    flagged = values.filter(verdict=TOO_STRONG).to_dicts()
    yield from map(_too_strong, flagged)
    for verdict, claim in ((HELPS, "Worth having"), (HURTS, "Better gone")):
        if rows := values.filter(verdict=verdict).sort("value", descending=verdict == HELPS).to_dicts():
            names = [f"{row['component']} ({POINTS.text(row['value'])})" for row in rows]
            yield f"{claim}: {_named(names)}."
    if unused := values.filter(verdict=SELDOM_CHOSEN)["component"].to_list():
        yield f"The bot seldom chooses these, so either they are weak or it has not found their use: {_named(unused)}."
    if flagged:
        options = {"fix": f"{WITHOUT}={flagged[0]['id']}", "by": WITHOUT, "band": limit, "tune": "PATH=LOW..HIGH"}
        command = command_line("balance", flags=subject.results.manifest.flags, **options)
        yield f"To find a number that mends {flagged[0]['component']}: {command}"


def _values_section(subject: Subject, table: str, values: pl.DataFrame) -> Section:
    study, limit = subject.results.study, round(100 * MOST_WORTH * subject.results.study.fair, 1)
    whose = "the players lose when they all go" if study.target is not None else "one seat loses when it alone goes"
    reading = (
        f"Each mark is the points of win rate that {whose} without that one, on the same deals, and its line the 95% "
        "interval."
    )
    if study.target is None:
        reading += f" One that is surely worth over {limit:g} is too strong, unless you mean every player to need it."
    rows = [
        [
            row["component"],
            f"{row['n']:,}",
            *(RATE.text(row[side]) for side in ("baseline", "changed")),
            POINTS.estimate(row, "value"),
            row["verdict"],
        ]
        for row in values.to_dicts()
    ]
    ends = pl.concat([values.head(MAX_CHARTED // 2), values.tail(MAX_CHARTED // 2)]).unique("id", maintain_order=True)
    return Section(
        f"What the {words(table.lower())} are worth",
        reading,
        effect_chart(ends, "component", "value", "Points of win rate", subject.band, marks=VALUE_MARKS),
        [Table("The numbers", ["Name", "Games", "With it", "Without it", "Points", "Verdict"], rows, range(1, 5))],
        list(_values_findings(subject, values, limit)) or ["None is shown to matter."],
        is_on_balance=True,
    )


def _use_section(subject: Subject, use: Use, used: pl.DataFrame) -> Section:
    used = used.sort("share", "times", descending=True, maintain_order=True)
    named = [(label_of(row[ITEM], subject.labels), row) for row in used.to_dicts()]
    often = [f"{name} ({RATE.text(row['share'])})" for name, row in named[:MAX_NAMED] if row["share"] >= SELDOM]
    seldom = [name for name, row in named if row["share"] < SELDOM]
    findings = [f"By the most players: {_named(often)}."] if often else []
    findings += [f"By under {SELDOM:.0%} of players: {_named(seldom, MAX_CHARTED)}."] if seldom else []
    rows = [[name, RATE.estimate(row, "share"), MEAN.estimate(row, "times"), RATE.estimate(row)] for name, row in named]
    return Section(
        f"{words(use.table).capitalize()} by move: {words(use.kind)}",
        "Each mark is the share of players who make this move with that one in a game, and its line the 95% interval. "
        "Their win rate, in the table, is an association: it does not show that the move made them win.",
        share_chart(used.head(MAX_CHARTED), ITEM, subject.labels, "Players") if often else None,
        [Table("The numbers", ["Name", "Players", "Times a game, each", "Their win rate"], rows, range(1, 4))],
        findings,
    )


def _length_section(meaning: str, lengths: pl.DataFrame, mean: Row) -> Section:
    if len(lengths) == 1:
        return Section("Length", findings=[f"{meaning}: always {lengths[ITEM][0]}."])
    body = body_of(lengths)
    usual = f"nearly always from {body[ITEM][0]} to {body[ITEM][-1]}"
    return Section(
        "Length",
        "Each bar is a share of games, and its line the 95% interval. The rarest are only in the table.",
        histogram(body, meaning, "Games"),
        [shares_table("The numbers", ["Length", "Games", "Share"], lengths, {})],
        [f"{meaning}: {MEAN.estimate(mean, 'mean')} on average, and {usual}."],
    )


def _sources_section(subject: Subject, sources: pl.DataFrame) -> Section:
    title, sources = "Where the points come from", sources.filter(pl.col("mean") != 0).sort("mean", descending=True)
    if sources.is_empty():
        return Section(title, findings=["Nobody scored."])
    names, rows = [subject.results.game.score_sources[column] for column in sources["column"]], sources.to_dicts()
    findings = [f"The largest source is “{names[0]}”: {MEAN.estimate(rows[0], 'mean')} points a player."]
    gaps = (sources["winners"] - sources["others"]).fill_null(0)
    if gaps[widest := gaps.arg_max() or 0] > 0:
        findings.append(
            f"Winners differ from the others most in “{names[widest]}”, by {MEAN.text(gaps[widest])} points."
        )
    shown = sources.head(MAX_CHARTED)
    series = [Series(shown, "winners", "Winners", (WARM, "^")), Series(shown, "others", "The others", (GREY, "o"))]
    cells = [
        [name, *(MEAN.estimate(row, side) for side in ("mean", "winners", "others"))]
        for name, row in zip(names, rows, strict=True)
    ]
    return Section(
        title,
        "Each mark is a player's mean points from one source, and its line the 95% interval.",
        dot_chart(names[:MAX_CHARTED], Plot(series, MEAN, "Points")),
        [Table("The numbers", ["Source", "All players", "Winners", "The others"], cells, range(1, 4))],
        findings,
    )


def declared_sections(subject: Subject) -> list[Section]:
    """Games that were stored from an earlier draft may lack a column, and then its section."""
    results, game, stored = subject.results, subject.results.game, stored_columns(subject.results)
    subject = replace(subject, labels=display_names(results, subject.scenario))
    sections, values = list(_rates_sections(subject)), stored_values(results, subject.scenario, subject.band)
    by_table = {} if values is None else values.drop_nulls("value").partition_by("table", as_dict=True)
    sections += [_values_section(subject, table, rows) for (table,), rows in by_table.items()]

    components = results.study.scenarios[subject.scenario].components
    uses = {
        use: Occurrences(use.column, list(components.get(use.table, ()))) for use in game.uses if use.column in stored
    }
    length, sources = (
        game.length if game.length in stored else "decisions",
        [one for one in game.score_sources if one in stored],
    )
    lengths, means = Occurrences(length, is_of_game=True), Means([length, *sources])
    one_pass(results, subject.scenario, [*uses.values(), lengths, means])
    if not means.finished_seats:
        return sections
    meaning, averages = {one.name: one.meaning for one in game.measures(list(stored))}[length], means.table()
    sections += [_use_section(subject, use, table) for use, used in uses.items() if len(table := used.table())]
    sections.append(_length_section(meaning, lengths.table(), averages.row(0, named=True)))
    return [*sections, *([_sources_section(subject, averages[1:])] if sources else [])]
