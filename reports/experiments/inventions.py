"""Says what a what-if found of the things that its scenario invents."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.stats.verdicts import ASSOCIATION, TOO_STRONG, TOO_WEAK, UNDECIDED

from ..core.document import Panel, Section, Table
from ..core.dot_chart import Plot, Series, dot_chart
from ..core.numbers import AMOUNT, AMOUNT_CHANGE, CHANGE, POINTS, RATE, Row
from ..core.style import MARKS

MAX_TOLD = 3
WORTH = (
    "A worth is what the seats that held it gain by it: the same seats play the same deals again with only that thing "
    "undone. The win rate of something that players choose is an association, as those who are ahead choose more."
)


def _sentence(row: Row) -> str:
    subject = f"The {row['kind']} {row['name']}"
    if not row["n"]:
        return f"{subject} was held by nobody in these games."
    rate = f"{RATE.estimate(row)}, where {RATE.text(row['fair'])} is fair"
    if not row["used"]:
        return f"{subject} wins {rate}. Nobody used what is new in it, so that rate says nothing about it."
    if row["verdict"] == ASSOCIATION:
        opening = f"{subject} is taken in {RATE.text(row['taken'])} of games, and its holder wins {rate}."
    else:
        verdict = "is not shown to be fair or unfair" if row["verdict"] == UNDECIDED else f"is {row['verdict']}"
        opening = f"{subject} {verdict}: it wins {rate}. It is in {RATE.text(row['taken'])} of games."
    use = f"{RATE.text(row['used'])} of its holders use it, {AMOUNT.text(row['uses'])} times a game on average."
    if row["worth"] is None:
        return f"{opening} {use} Too few held it to measure its worth."
    worth = f"{CHANGE.estimate(row, 'worth')} points of win rate and {AMOUNT_CHANGE.estimate(row, 'points')} of score"
    return f"{opening} {use} With {row['against']} those seats win {RATE.text(row['without'])}, so it is worth {worth}."


def invention_sentences(new: pl.DataFrame) -> Iterator[str]:
    """Of many, name only those that are out of balance: the table has the rest."""
    if len(new) <= MAX_TOLD:
        yield from map(_sentence, new.to_dicts())
        return
    worthiest = new.sort("points", descending=True, nulls_last=True).row(0, named=True)
    yield f"There are {len(new)} new things, of which {worthiest['name']} is worth the most. {_sentence(worthiest)}"
    for verdict in (TOO_STRONG, TOO_WEAK):
        if rows := new.filter(verdict=verdict).to_dicts():
            named = (f"{row['name']} ({RATE.text(row['win_rate'])})" for row in rows)
            yield f"{verdict.capitalize()}: {', '.join(named)}."


def inventions_tables(new: pl.DataFrame) -> list[Table]:
    rates = [
        [
            row["name"],
            RATE.estimate(row) if row["n"] else "-",
            row["verdict"],
            *(RATE.text(row[name]) for name in ("taken", "used")),
            AMOUNT.text(row["uses"]),
        ]
        for row in new.to_dicts()
    ]
    worths = [
        [row["name"], RATE.text(row["without"]), CHANGE.estimate(row, "worth"), AMOUNT_CHANGE.estimate(row, "points")]
        for row in new.to_dicts()
    ]
    return [
        Table("What is new", ["new", "win rate", "verdict", "in games", "used by", "uses"], rates, (1, 3, 4, 5), True),
        Table("What it is worth", ["new", "win rate without", "in points", "in score"], worths, (1, 2, 3), True),
    ]


def inventions_section(new: pl.DataFrame, band: float) -> Section:
    held = new.filter(pl.col("n") > 0)
    plots = (
        Plot([Series(held, "win_rate", mark=MARKS)], RATE, "Its holder's win rate", new["fair"][0], band),
        Plot([Series(held, "worth")], POINTS, "Its worth, in points of win rate", 0, band),
    )
    reading = "Each line is a 95% interval. On the left the grey band counts as balanced, and on the right as small."
    panels = [Panel(dot_chart(held["name"], *plots), reading)] if len(held) else []
    return Section("What is new", findings=[WORTH], panels=panels, tables=inventions_tables(new))
