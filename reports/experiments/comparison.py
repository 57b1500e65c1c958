"""Builds the report of a what-if, or of a comparison of stored results."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import entry_points

import polars as pl

from evenkeel.analysis.experiments.comparison import ComparisonAnswer, Contrast
from evenkeel.analysis.tables.group_sums import Grouping

from ..core.document import Chapter, Document, Panel, Section
from ..core.dot_chart import Plot, Series, dot_chart, effect_chart
from ..core.numbers import AMOUNT, POINTS, RATE
from ..core.style import series_mark
from .charts import before_and_after
from .facts import experiment_facts, lead_for
from .inventions import invention_sentences, inventions_section
from .sentences import (
    ADAPTED,
    ONCE_ADAPTED,
    SPREAD,
    adapted_sentences,
    balance_sentences,
    movements,
    names_in,
    ranking_sentences,
    shape_sentence,
)
from .tables import RATE_CHANGES, SPREAD_CHANGES, changes_table, named, shape_table, studies_table, table_of

SECTIONS_GROUP = "evenkeel.comparison_sections"
"""Each entry is a function from a `Contrast` to the game's own sections on it."""
MAX_CHARTED = 40
METHOD = (
    "A win rate is little changed when its whole interval lies within the grey band, which is {band:g} points either "
    "way. Otherwise it is stronger or weaker when the interval leaves out zero. Both need a margin for flukes, which "
    "grows with the number of rows in the table."
)


def rates_section(comparison: ComparisonAnswer, contrast: Contrast, grouping: Grouping) -> Section:
    rates = named(contrast.rates(grouping, comparison.band).drop("scenario"), grouping, names_in(comparison))
    title, shown = f"Win rates by {grouping.title}", rates.head(MAX_CHARTED)
    if rates.is_empty():
        return Section(title, "No game counts towards these rates.")
    texts = [f"{RATE.text(before)} → {RATE.text(after)}" for before, after in shown["baseline", "changed"].iter_rows()]
    shown = shown.with_columns(text=pl.Series(texts))
    left_out = f" These are the {MAX_CHARTED} largest changes; the table has all." if len(rates) > MAX_CHARTED else ""
    levels = before_and_after(
        shown.sort("changed", descending=True, nulls_last=True), contrast.later.rates(grouping).fair, comparison.band
    )
    return Section(
        title,
        f"Each mark is a change, and its line the 95% interval. A change within the grey band is small.{left_out}",
        effect_chart(shown, "group", "difference", "Change in win rate, in points", comparison.band),
        [table_of("The numbers, with changes in points", rates.rename({"group": grouping.title}), RATE_CHANGES)],
        panels=[
            Panel(levels, "Where each win rate was, and where it is. The grey band around fair counts as balanced.")
        ]
        if contrast.before.even == contrast.after.even and grouping in comparison.groupings
        else [],
    )


def _shape_section(contrast: Contrast) -> Section:
    shape = contrast.shape().filter(pl.col("baseline") != 0)
    if shape.is_empty():
        return Section("How the game plays", "There are too few games to tell.")
    texts = [
        f"{AMOUNT.text(before)} → {AMOUNT.text(after)}" for before, after in shape["baseline", "changed"].iter_rows()
    ]
    relative = shape.with_columns(
        pl.col("difference", "low", "high") / pl.col("baseline").abs(),
        group=pl.col("measure").str.replace_all("_", " "),
        text=pl.Series(texts),
    )
    return Section(
        "How the game plays",
        "Each mark is the change in a mean, as a percentage of the baseline's, and its line the 95% interval.",
        effect_chart(relative, "group", "difference", "Change, in percent"),
        [shape_table(contrast)],
        [shape_sentence(contrast)],
    )


def _adapted_section(comparison: ComparisonAnswer, contrast: Contrast) -> Section:
    panels = []
    for grouping in comparison.groupings:
        rates = named(contrast.rates(grouping, comparison.band), grouping, names_in(comparison)).head(MAX_CHARTED)
        series = [
            Series(
                rates.select(pl.col(f"{prefix}{end}").alias(end) for end in ("difference", "low", "high")),
                "difference",
                label,
                series_mark(place),
            )
            for place, (prefix, label) in enumerate((("", "At once"), ("adapted_", "Once players have adapted")))
        ]
        plot = Plot(series, POINTS, "Change in win rate, in points", 0, comparison.band)
        reading = "Each mark is a change, and its line the 95% interval."
        panels += [Panel(dot_chart(rates["group"], plot), reading, f"By {grouping.title}")] if len(rates) else []
    return Section("Once players have adapted", findings=[ADAPTED], panels=panels)


def game_sections(contrast: Contrast) -> list[Section]:
    makers = entry_points(group=SECTIONS_GROUP, name=contrast.after.game.name)
    return [section for entry in makers for section in entry.load()(contrast)]


def _chapter(comparison: ComparisonAnswer, contrast: Contrast, own: Sequence[Section]) -> Chapter:
    spreads = comparison.balance.filter(scenario=contrast.name).drop("scenario")
    balance = table_of("The spread, in points", spreads, SPREAD_CHANGES, is_open=True)
    ranking = list(ranking_sentences(comparison, contrast))
    new = comparison.new_in(contrast)
    sections = [
        *([inventions_section(new, comparison.band)] if len(new) else []),
        *own,
        Section("Balance", SPREAD, tables=[balance], findings=ranking),
        *(rates_section(comparison, contrast, one) for one in (*comparison.groupings, *comparison.side_groupings)),
        _shape_section(contrast),
        *([_adapted_section(comparison, contrast)] if contrast.adapted else []),
    ]
    tables = [changes_table(contrast)] if contrast.changes else []
    return Chapter(f"Scenario: {contrast.name}", sections, contrast.after.scenario.description, tables=tables)


def comparison_document(comparison: ComparisonAnswer) -> Document:
    baseline, contrasts, summary, findings = comparison.baseline, comparison.contrasts, [], []
    leading: list[str] = []
    owns = [game_sections(contrast) for contrast in contrasts]
    for contrast, own in zip(contrasts, owns, strict=True):
        name = f"{contrast.name}: " if len(contrasts) > 1 else ""
        leading += [name + sentence for sentence in invention_sentences(comparison.new_in(contrast))]
        leading += [name + " ".join(map(str, section.findings)) for section in own]
        summary += [name + sentence for sentence in balance_sentences(comparison, contrast)]
        summary += [name + sentence for sentence in adapted_sentences(comparison, contrast, 0)]
        adapted = movements(comparison, contrast.adapted) if contrast.adapted else []
        findings += [replace(one, sentence=name + ONCE_ADAPTED + one.sentence) for one in adapted]
        findings += [replace(one, sentence=name + one.sentence) for one in movements(comparison, contrast)]
    studies = [Chapter("The two studies", tables=[studies_table(comparison)])] if comparison.study_differences else []
    sizes = sorted({baseline.games, *(contrast.after.games for contrast in contrasts)})
    changed = (
        []
        if len(comparison.new)
        else [f"{path} from {before} to {after}" for path, before, after in changes_table(contrasts[0]).rows]
    )
    what = f"What changes is {' and '.join(changed)}. " if len(contrasts) == 1 and 0 < len(changed) <= 2 else ""
    how_many = f"{what}Measured from scenario {baseline.scenario.name}, over {' and '.join(map('{:,}'.format, sizes))}"
    return Document(
        title=f"{baseline.game.title}: {'what if?' if comparison.folder else 'two studies compared'}",
        lead=lead_for(baseline, f"{how_many} games of each scenario. The baseline has"),
        warnings=comparison.warnings,
        summary=[*leading, *summary, SPREAD, *([] if findings else ["No win rate clearly changed."])],
        findings=sorted(findings, key=lambda finding: -abs(finding.size)),
        chapters=[*studies, *(_chapter(comparison, *pair) for pair in zip(contrasts, owns, strict=True))],
        facts=experiment_facts(comparison.command, baseline, METHOD.format(band=100 * comparison.band)),
    )
