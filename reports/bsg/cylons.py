"""Reports on threat against fleet defence, and on who gains from attacks and jumps."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.stats.verdicts import HIGHER, LOWER

from ..core.charts import histogram
from ..core.document import Panel, Section
from ..core.dot_chart import effect_chart
from ..core.numbers import MEAN, POINTS, RATE
from ..run.sections import Subject
from .charts import threat_chart
from .play import BARS, SURVIVORS, common_turns, shares_table
from .wording import ASSOCIATION, Columns, named, table, too_few

_EVENTS = {"attacks": "The Cylons attack", "jumps": "The fleet jumps"}


def _tipping_point(threat: pl.DataFrame) -> str:
    likely = threat.filter(pl.col("attack") > 0.5)
    row = (likely if len(likely) else threat.sort("attack", descending=True, maintain_order=True)).row(0, named=True)
    return (
        f"An attack is {'first more likely than not' if len(likely) else 'at its most likely'} in turn {row['turn']}, "
        f"at {RATE.estimate(row, 'attack')}. Threat then averages {MEAN.estimate(row, 'threat')} against a fleet "
        f"defence of {MEAN.estimate(row, 'defence')}."
    )


def attacks_section(tables: BsgTables) -> Section:
    title, averages, threat = "Cylon attacks", tables.averages(), tables.threat()
    if averages.is_empty():
        return too_few(title)
    findings = [
        f"{_EVENTS[row['measure']]} in {RATE.estimate(row, 'any')} of the games."
        + (f" The mean number of {row['measure']} is {MEAN.estimate(row, 'mean')}." if row["any"] else "")
        for row in averages.filter(pl.col("measure").is_in(list(_EVENTS))).iter_rows(named=True)
    ]
    columns: Columns = {
        "Turn": "turn",
        "Games": "n",
        "Threat (95% interval)": MEAN.cell("threat"),
        "Fleet defence": MEAN.cell("defence"),
        "Cylons attack": RATE.cell("attack"),
    }
    numbers = [table("Threat and defence by turn", threat, columns)]
    numbers += [shares_table(event.capitalize(), event.capitalize(), tables.distribution(event)) for event in _EVENTS]
    counts = histogram(tables.distribution("attacks"), "Attacks in the game", "Share of games")
    panels = [Panel(counts, BARS, "Attacks in a game")]
    if len(shown := common_turns(threat)):
        reading = (
            "Above, the mean threat level and fleet defence at each turn's last attack test; below, the share of those "
            f"tests that bring an attack. Shades and lines are 95% intervals. {SURVIVORS}"
        )
        panels.insert(0, Panel(threat_chart(shown), reading, "Threat against fleet defence"))
        findings.insert(0, _tipping_point(shown))
    return Section(title, tables=numbers, findings=findings, panels=panels)


def _gainers(gains: pl.DataFrame, event: str) -> Iterator[str]:
    if gains.is_empty():
        yield f"Too few like games with and without {event} to tell who gains from one."
    elif not gains["verdict"].is_in([HIGHER, LOWER]).any():
        yield f"No deck clearly does better or worse with {event}, by more than the band."
    for verdict, rows, word in ((HIGHER, gains, "Better"), (LOWER, gains.reverse(), "Worse")):
        if len(flagged := rows.filter(verdict=verdict)):
            yield f"{word} with {event}, in points of win rate: {named(flagged, 'deck', POINTS.cell('gain'))}."


def gains_section(subject: Subject, tables: BsgTables) -> Section:
    columns: Columns = {
        "Deck": "deck",
        "Seats with": "with_n",
        "Win rate with": RATE.cell("with"),
        "Seats without": "without_n",
        "Win rate without": RATE.cell("without"),
        "Gain in like games": POINTS.cell("gain"),
        "Verdict": "verdict",
    }
    findings: list[str] = []
    panels, numbers = [], []
    for title, event, among, gains in (
        ("Attacks", "an attack", "games without one", tables.attack_gains()),
        ("Jumps", "a jump", "games that had an attack but no jump", tables.jump_gains()),
    ):
        known = gains.drop_nulls("gain")
        findings += _gainers(known, event)
        numbers.append(table(title, gains, columns))
        if len(known):
            chart = effect_chart(known, "deck", "gain", f"Points of win rate gained with {event}", subject.band)
            reading = (
                f"Each deck's win rate in games with {event}, less that in {among}, and its 95% interval. Only like "
                "games are compared: of the same length and, with two players, against the same deck. Decks with too "
                "few of either kind are left out."
            )
            panels.append(Panel(chart, reading, title))
    if panels:
        findings.append(
            f"{ASSOCIATION}: the cards in play raise the threat, so a deck that is doing well may bring the attack on."
        )
    return Section("Who gains from attacks and jumps", tables=numbers, findings=findings, panels=panels)
