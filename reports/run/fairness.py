"""Builds the sections on who wins that every game's report has: seats, adjusted effects and head to head."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from evenkeel.analysis.stats.verdicts import ASSOCIATION, BALANCED, TOO_STRONG, UNDECIDED
from evenkeel.analysis.tables.adjusted import SYNERGY
from evenkeel.analysis.tables.balance_tables import BalanceTables
from evenkeel.analysis.tables.counted_seats import association_note
from evenkeel.analysis.tables.head_to_head import AGAINST
from evenkeel.analysis.tables.names import name_of, plural, words
from evenkeel.analysis.tables.ranking import IS_DISPUTED, IS_FLAGGED
from evenkeel.analysis.tables.rates import strongest_first
from evenkeel.analysis.tables.selection import stored_columns
from evenkeel.simcore.files.notices import joined

from ..core.charts import heat_map
from ..core.document import Panel, Section, Table
from ..core.dot_chart import effect_chart
from ..core.labels import label_of
from ..core.numbers import POINTS, RATE
from .sections import MAX_NAMED, TOO_FEW_GAMES, Subject, rates_section, rates_table

ADJUSTED = "Adjusted effects"
MAX_CHARTED = 40
"""A chart has at most this many rows, and a matrix this many in each direction."""
MAX_TABLED = 2000


def seats_section(subject: Subject) -> Section:
    seats = {str(seat): f"Seat {seat}" for seat in range(1, subject.results.study.players + 1)}
    by_chance = subject.results.game.setup_columns(list(stored_columns(subject.results)))
    caution = "A seat is a place at the table: it does not say who goes first." if "went_first" in by_chance else ""
    return rates_section(replace(subject, labels=seats), "Seats", "seat", ranked=False, caution=caution)


def _effects_table(title: str, effects: pl.DataFrame) -> Table:
    rows = [
        [
            words(row["term"]).capitalize(),
            row["label"],
            f"{row['n']:,}",
            POINTS.text(row["effect"]),
            "-" if row["effect"] is None else POINTS.interval(row["low"], row["high"]),
            row["verdict"],
        ]
        for row in effects.to_dicts()
    ]
    return Table(title, ["Kind", "Name", "Seats", "Points", "95% interval", "Verdict"], rows, range(2, 5))


def _ranges(effects: pl.DataFrame) -> Iterator[str]:
    for (term,), rows in effects.partition_by("term", as_dict=True).items():
        best, worst = (
            f"{row['label']}, {POINTS.estimate(row, 'effect')}"
            for row in (rows.row(0, named=True), rows.row(-1, named=True))
        )
        yield f"{words(plural(term)).capitalize()}, in points: from {best}, down to {worst}."


def _synergy_sentence(synergies: pl.DataFrame) -> str:
    counts = {"outside the band": len(synergies.filter(IS_FLAGGED))}
    counts |= {
        "depending on skill": len(synergies.filter(IS_DISPUTED)),
        "inside it": len(synergies.filter(verdict=BALANCED)),
        UNDECIDED: len(synergies.filter(verdict=UNDECIDED)),
        "only associations, as players chose them": len(synergies.filter(verdict=ASSOCIATION)),
    }
    tally = joined(f"{count} {what}" for what, count in counts.items() if count)
    return f"The synergies of {len(synergies)} pairings: {tally}."


def _synergy_panel(balance: BalanceTables, subject: Subject, synergies: pl.DataFrame) -> Panel:
    across, down = balance.model.factors[:2]
    parts = {factor: pl.col("parts").list.get(place) for place, factor in enumerate((across, down))}
    cells = synergies.with_columns(**parts, win_rate="effect", fair=0.0)
    return Panel(
        heat_map(cells, down, across, subject.labels, subject.band, signed=True),
        f"Each cell is the points that a pairing wins beyond what its {across} and {down} predict, over its 95% "
        "interval. Orange is more and blue less; ▲ and ▼ mark a synergy outside the band.",
        "Synergy",
    )


def adjusted_section(balance: BalanceTables, subject: Subject) -> Section:
    if not balance.model.has_enough_games:
        return Section(ADJUSTED, findings=[TOO_FEW_GAMES])
    names = dict(subject.labels)
    labels = [
        " with ".join(label_of(part, names) for part in parts)
        if term in (SYNERGY, *balance.model.factors)
        else name_of(term, parts[0], {})
        for term, parts in balance.adjusted.select("term", "parts").iter_rows()
    ]
    effects = balance.adjusted.with_columns(label=pl.Series(labels, dtype=pl.String))
    effects = effects.sort(pl.col("term").rle_id(), -pl.col("effect"), nulls_last=True, maintain_order=True)
    known, is_synergy = effects.drop_nulls("effect"), pl.col("term") == SYNERGY
    mains, synergies, panels = known.filter(~is_synergy), known.filter(is_synergy), []
    findings = list(_ranges(mains))
    if len(mains):
        place = pl.int_range(pl.len()).over("term")
        shown = mains.filter((place < MAX_CHARTED / 2) | (place >= pl.len().over("term") - MAX_CHARTED / 2))
        reading = (
            "Each mark is what one thing adds to a fair win rate against the others of its kind, all else equal, and "
            "its line the 95% interval. The grey band counts as balanced."
        )
        if len(shown) < len(mains):
            reading += " The chart has the strongest and weakest; the table has all."
        panels.append(Panel(effect_chart(shown, "label", "effect", "Points of win rate", subject.band), reading))
    if len(synergies):
        findings.append(_synergy_sentence(synergies))
        panels.append(_synergy_panel(balance, subject, synergies))
    if tied := effects.filter(pl.col("effect").is_null())["term"].unique(maintain_order=True).to_list():
        findings.append(
            f"The effects of {joined(words(plural(term)) for term in tied)} cannot all be told apart here, as some "
            "always come together in these games."
        )
    return Section(ADJUSTED, findings=findings, panels=panels, tables=[_effects_table("The numbers", effects)])


def head_to_head_section(balance: BalanceTables, subject: Subject) -> Section:
    """A game's own section on matchups takes its place."""
    is_duel = subject.results.study.players == 2
    verb, findings, panels, tables = "beats" if is_duel else "finishes ahead of", [], [], []
    for factor, meetings in balance.meetings.items():
        if meetings.is_empty():
            continue
        meetings, title = strongest_first(meetings), words(plural(factor)).capitalize()
        lopsided = meetings.filter(verdict=TOO_STRONG)
        named = [
            f"{label_of(row[factor], subject.labels)} {verb} {label_of(row[AGAINST], subject.labels)} in "
            f"{RATE.estimate(row)}"
            for row in lopsided.head(MAX_NAMED).to_dicts()
        ]
        findings.append(
            association_note(subject.results.study, subject.scenario, [factor])
            or f"{title}: {len(lopsided)} of {len(meetings) // 2} meetings are shown to be lopsided"
            + (f", most of all where {'; '.join(named)}." if named else ".")
        )
        if meetings[factor].n_unique() <= MAX_CHARTED:
            reading = (
                f"Each cell is how often the row's {factor} {verb} the column's, over its 95% interval. A tie counts "
                "half, so 50% is even. Orange is above that and blue below; ▲ and ▼, or in a large matrix bold, mark "
                "a rate outside the band."
            )
            panels.append(Panel(heat_map(meetings, factor, AGAINST, subject.labels, subject.band), reading, title))
        table = rates_table(meetings.head(MAX_TABLED), [factor, AGAINST], subject.labels)
        cut = f": the {MAX_TABLED:,} most lopsided" if len(meetings) > MAX_TABLED else ""
        headings = [*table.headings[:2], "Meetings", "Ahead", *table.headings[4:]]
        tables.append(replace(table, title=title + cut, headings=headings))
    title = "Matchups" if is_duel else "Head to head"
    return Section(title, findings=findings or [TOO_FEW_GAMES], panels=panels, tables=tables)
