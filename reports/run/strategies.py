"""Words and sections for a run whose bots have rules, or whose seats are given their first moves."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.experiments.strategies import StrategyAnswer, fills_table, stored_strategies
from evenkeel.analysis.stats.verdicts import NO_CLEAR_CHANGE
from evenkeel.analysis.tables.forced import forced_moves
from evenkeel.analysis.tables.names import words
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..core.document import Panel, Section, Table
from ..core.dot_chart import Plot, Series, dot_chart, effect_chart
from ..core.numbers import AMOUNT, AMOUNT_CHANGE, CHANGE, GAP, RATE, Row
from ..core.style import VALUE_MARKS
from .sections import Subject

FIRING = "A rule fires when it takes some moves from a choice, whether or not the bot would have made one of them."
MAX_MEASURES = 4
STRATEGIES, FORCED = "Strategies", "Forced openings"


def rules_table(rules: pl.DataFrame) -> Table:
    rows = [
        [row["bot"], row["rule"], row["says"], AMOUNT.estimate(row, "per_game"), RATE.estimate(row, "share")]
        for row in rules.to_dicts()
    ]
    return Table(
        "How often each rule fired", ["Bot", "Rule", "It says", "Times a game", "In games"], rows, (3, 4), True
    )


def _worth(row: Row, study: ResolvedStudy) -> str:
    if row["low"] is None:
        return f"Too few games were finished to tell what the rules of {row['bot']} are worth."
    if row["low"] <= 0 <= row["high"]:
        change = f"change its win rate by {CHANGE.estimate(row, 'difference')} points, which may be no change"
    else:
        ends = GAP.interval(*sorted(abs(row[end]) for end in ("low", "high")))
        verb = "gain" if row["difference"] > 0 else "cost"
        change = f"{verb} {GAP.text(abs(row['difference']))} points of win rate ({ends})"
    where = "in one seat against rivals that have none, " if fills_table(study) else ""
    return (
        f"The rules of {row['bot']} {change}: {where}it wins {RATE.text(row['changed'])} with them, and "
        f"{RATE.text(row['baseline'])} without them on the same deals."
    )


def worth_sentences(found: StrategyAnswer, study: ResolvedStudy) -> Iterator[str]:
    """`found` has one scenario."""
    for row in found.worth.to_dicts():
        yield _worth(row, study)
        moved = found.measures.filter(pl.col("verdict") != NO_CLEAR_CHANGE, bot=row["bot"])
        share = pl.col("difference").abs() / pl.max_horizontal(pl.col("baseline").abs(), pl.col("changed").abs())
        kinds = [kind for rule in study.rules[row["bot"]] for kind in rule.kinds]
        parts = [
            f"{words(one['measure'])} from {AMOUNT.text(one['baseline'])} to {AMOUNT.text(one['changed'])}"
            for one in moved.sort(pl.col("measure").is_in(kinds), share, descending=True).head(MAX_MEASURES).to_dicts()
        ]
        if parts:
            yield f"They move its {joined(parts)}."
    if study.has_field and any(bot in study.rules for bot in study.bots):
        yield "The field's decks follow those rules too. To give them to your deck alone, use --pilot DECK=BOT."
    yield from found.warnings


def _measures_table(measures: pl.DataFrame) -> Table:
    rows = [
        [
            row["bot"],
            words(row["measure"]),
            AMOUNT.text(row["baseline"]),
            AMOUNT.text(row["changed"]),
            AMOUNT_CHANGE.estimate(row, "difference"),
            row["verdict"],
        ]
        for row in measures.to_dicts()
    ]
    headings = ["Bot", "Measure", "Without its rules", "With them", "Change", "Verdict"]
    return Table("What else the rules change", headings, rows, range(2, 5))


def strategies_section(subject: Subject) -> Section:
    found, study = stored_strategies(subject.results, subject.scenario, subject.band), subject.results.study
    rules, worth = found.rules, found.worth
    figures = [AMOUNT.text(times) for times in rules["per_game"]]
    plot = Plot([Series(rules, "per_game")], AMOUNT, "Times that it fires in a game", figures=figures, has_bars=True)
    panels = [Panel(dot_chart(rules["rule"], plot, families=rules["bot"].to_list()), FIRING)]
    findings, tables = list(worth_sentences(found, study)), [rules_table(rules)]
    if len(worth):
        caption = "Points of win rate that the rules add"
        chart = effect_chart(worth, "bot", "difference", caption, subject.band, marks=VALUE_MARKS)
        panels.insert(0, Panel(chart, "Each mark compares the same deals, and its line is the 95% interval."))
        tables.append(_measures_table(found.measures))
    else:
        findings.append("What the rules are worth has not been measured. `evenkeel run` on this folder does that.")
    return Section(STRATEGIES, tables=tables, findings=findings, panels=panels)


def forced_sentences(moves: pl.DataFrame) -> Iterator[str]:
    for (seat,), own in moves.partition_by("seat", as_dict=True).items():
        last, reached = own.row(-1, named=True), 1.0
        games = "every game" if last["made"] == 1 else f"{RATE.text(last['made'])} of games"
        won = f", and won {RATE.estimate(last)} of those" if last["n"] else ""
        yield f"Seat {seat} made its whole opening in {games}{won}."
        for row in own.to_dicts():
            if row["made"] < reached:
                yield (
                    f"Its move {row['number']}, {row['move']}, was not legal in {RATE.text(reached - row['made'])} "
                    "of games, and the bot played on from there."
                )
            reached = row["made"]


def forced_section(subject: Subject) -> Section:
    moves = forced_moves(subject.results, subject.scenario)
    rows = [
        [str(row["seat"]), f"{row['number']}. {row['move']}", RATE.estimate(row, "made"), RATE.estimate(row)]
        for row in moves.to_dicts()
    ]
    table = Table("The moves", ["Seat", "Move", "Made in games", "Win rate in those"], rows, (2, 3), True)
    reading = "`evenkeel openings` compares an opening with the bot's own choice on the same deals."
    return Section(FORCED, reading, tables=[table], findings=list(forced_sentences(moves)))
