"""Builds the report of `difficulty`."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.experiments.arms import Arm
from evenkeel.analysis.experiments.difficulty import DifficultyAnswer
from evenkeel.analysis.experiments.names import component_names
from evenkeel.analysis.tables.names import name_of, plural, words
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.game.game import PLAYERS

from ..core.document import Chapter, Document, Section
from ..core.dot_chart import Plot, Series, dot_chart
from ..core.numbers import RATE
from ..core.style import MARKS, Chart
from .facts import experiment_facts
from .tables import RATES, table_of

READING = "Each mark is the players' win rate, and its line the 95% interval. The grey band counts as on target."
METHOD = (
    "A verdict needs the whole interval outside or inside the band, with a margin for flukes among its table's rows."
)


def _with_players(count: int) -> str:
    return name_of(PLAYERS, count, {})


def difficulty_sentences(answer: DifficultyAnswer) -> Iterator[str]:
    for (scenario,), rows in answer.rates.partition_by("scenario", as_dict=True).items():
        rates: dict[str, list[str]] = {}
        for row in rows.to_dicts():
            rates.setdefault(row["verdict"], []).append(f"{_with_players(row[PLAYERS])} ({RATE.text(row['win_rate'])})")
        parts = [f"{verdict} with {joined(own)}" for verdict, own in rates.items()]
        yield f"Scenario {scenario} is {'; '.join(parts)}."


def _chart(rates: pl.DataFrame, names: list[str], family: str, band: float) -> Chart:
    figures = [RATE.text(rate) for rate in rates["win_rate"]]
    plot = Plot([Series(rates, "win_rate", mark=MARKS)], RATE, "Win rate", rates["fair"][0], band, figures)
    return dot_chart(names, plot, families=rates[family].to_list())


def _factor_sections(answer: DifficultyAnswer, names: dict[str, str]) -> Iterator[Section]:
    groups = answer.factors.partition_by("scenario", "factor", as_dict=True) if len(answer.factors) else {}
    for (scenario, factor), rows in groups.items():
        rows = rows.sort(PLAYERS, -pl.col("win_rate"), nulls_last=True).with_columns(pl.col("value").replace(names))
        labels = [f"{value}, {_with_players(count)}" for value, count in rows.select("value", PLAYERS).rows()]
        table = table_of("The numbers", rows.drop("scenario", "factor", "unfinished").rename({"value": factor}), RATES)
        reading = f"{READING} A rate is of the games that have that {words(factor)} in them."
        title = f"{words(plural(factor)).capitalize()} in scenario {scenario}"
        yield Section(title, reading, _chart(rows, labels, PLAYERS, answer.band), [table])


def difficulty_document(answer: DifficultyAnswer) -> Document:
    arm, rates = Arm(answer.results[0], 0, answer.results[0].manifest.games), answer.rates
    labels = [f"{scenario}, {_with_players(count)}" for scenario, count in rates.select("scenario", PLAYERS).rows()]
    table = table_of("The numbers", rates, {**RATES, "unfinished": RATE.text})
    overall = Section("Settings and players", READING, _chart(rates, labels, "scenario", answer.band), [table])
    return Document(
        title=f"How hard {arm.game.title} is",
        lead=f"{arm.games:,} games for each scenario and number of players, played by {arm.study.played_by} bots. The "
        f"players ought to win {RATE.text(arm.study.fair)} of games, give or take {100 * answer.band:g} points. "
        "People who are new to the game will win less often than a bot that has learned it.",
        warnings=answer.warnings,
        summary=list(difficulty_sentences(answer)),
        chapters=[Chapter("The evidence", [overall, *_factor_sections(answer, component_names([arm]))])],
        facts=experiment_facts(answer.command, arm, METHOD),
    )
