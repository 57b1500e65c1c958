"""Says what an experiment found, in plain sentences, for the terminal and for its report."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from evenkeel.analysis.experiments.comparison import ComparisonAnswer, Contrast, value_text
from evenkeel.analysis.experiments.names import component_names, group_name
from evenkeel.analysis.experiments.playtests import ABOVE, BELOW, TELLING_REACH, TOO_FEW, PlaytestAnswer
from evenkeel.analysis.experiments.sweep import SweepAnswer
from evenkeel.analysis.stats.verdicts import ASSOCIATION, NO_CLEAR_CHANGE, STRONGER, WEAKER
from evenkeel.analysis.tables.findings import Finding

from ..core.numbers import AMOUNT, CHANGE, GAP, RATE

SPREAD = "The spread is how far a typical win rate lies from fair, after allowing for luck, so 0 is perfect balance."
ONCE_ADAPTED = "Once players have adapted: "
ADAPTED = (
    "The adapted figures compare the two sides after the same training, each under its own rules. Their intervals "
    "cover the luck of the games, and not that of the training."
)
MAX_MEASURES = 3
MIN_RANKED = 3


def _opening(text: str, row: Mapping[str, Any]) -> str:
    """Give a sentence a capital letter, unless it opens with a name as the user typed it."""
    return text if any(isinstance(value, str) and text.startswith(value) for value in row.values()) else _capital(text)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def names_in(comparison: ComparisonAnswer) -> dict[str, str]:
    return component_names([comparison.baseline, *(contrast.after for contrast in comparison.contrasts)])


def _balance_sentence(row: Mapping[str, Any]) -> str:
    change = f"{CHANGE.text(row['difference'])}, interval {CHANGE.interval(row['low'], row['high'])}"
    spreads = f"the spread went from {GAP.text(row['baseline'])} to {GAP.text(row['changed'])} points ({change})"
    if row["verdict"] == ASSOCIATION:
        return f"By {row['by']}, which the study did not assign, {spreads}."
    if row["verdict"] == NO_CLEAR_CHANGE:
        return f"By {row['by']}, the game is not clearly more or less balanced: {spreads}."
    return f"By {row['by']}, the game became {row['verdict']}: {spreads}."


def balance_sentences(comparison: ComparisonAnswer, contrast: Contrast) -> list[str]:
    """Say how the balance changed by the columns that were asked for, and by any others where it clearly did."""
    if contrast.is_same_study and contrast.played_alike:
        return ["Every game was the same, so the game is exactly as balanced as it was."]
    rows = [(one, contrast.balance(one)) for one in (*comparison.groupings, *comparison.side_groupings)]
    return [
        _balance_sentence(row) if row else f"By {one.title}, there are too few games to tell if the balance changed."
        for one, row in rows
        if one in comparison.groupings or (row and row["verdict"] != NO_CLEAR_CHANGE)
    ]


def movements(comparison: ComparisonAnswer, contrast: Contrast) -> list[Finding]:
    """List each win rate that clearly moved, by any factor, the largest first."""
    names, findings = names_in(comparison), []
    for grouping in (*comparison.groupings, *comparison.side_groupings):
        moved = contrast.rates(grouping, comparison.band).filter(pl.col("verdict").is_in([STRONGER, WEAKER]))
        for row in moved.iter_rows(named=True):
            sentence = (
                f"{group_name(grouping, row, names)} is {row['verdict']}: "
                f"{RATE.text(row['baseline'])} to {RATE.text(row['changed'])} "
                f"({CHANGE.text(row['difference'])} points, interval {CHANGE.interval(row['low'], row['high'])})."
            )
            key = tuple((column, str(row[column])) for column in grouping.columns)
            sentence += contrast.after.study.edition_note(contrast.after.number, dict(key).values())
            findings.append(Finding(_opening(sentence, row), row["difference"], row["verdict"], key))
    return sorted(findings, key=lambda finding: -abs(finding.size))


def adapted_sentences(comparison: ComparisonAnswer, contrast: Contrast, most: int) -> list[str]:
    """Say what holds once the bots of both sides have been trained, if they were, with the `most` largest changes."""
    if contrast.adapted is None:
        return []
    moved = [finding.sentence for finding in movements(comparison, contrast.adapted)]
    found = [
        *(moved[:most] if moved else ["No win rate clearly changed."]),
        *balance_sentences(comparison, contrast.adapted),
    ]
    return [*(ONCE_ADAPTED + sentence for sentence in found), ADAPTED]


def ranking_sentences(comparison: ComparisonAnswer, contrast: Contrast) -> Iterator[str]:
    """Say how far the order moved. It is the order of the estimates, so close neighbours can swap by chance."""
    for grouping in comparison.groupings:
        every = contrast.rates(grouping, comparison.band)
        rates = every.drop_nulls(["baseline", "changed"])
        ranking = (
            f"ranking by {grouping.title}{' of those that both scenarios have' if len(rates) < len(every) else ''}"
        )
        if len(rates) < MIN_RANKED or contrast.played_alike:
            continue
        places = rates.with_columns(pl.col("baseline", "changed").rank("min", descending=True).cast(pl.Int64))
        moves = (places["changed"] - places["baseline"]).abs()
        if not moves.sum():
            yield f"The {ranking} stays as it was."
            continue
        row = places.row(moves.arg_max() or 0, named=True)
        yield (
            f"In the {ranking}, {(moves > 0).sum()} of {len(rates)} change places; furthest "
            f"{group_name(grouping, row, names_in(comparison))}, from place {row['baseline']} to "
            f"{row['changed']}. Close neighbours can swap by chance."
        )


def shape_sentence(contrast: Contrast) -> str:
    moved = contrast.shape().filter(pl.col("verdict") != NO_CLEAR_CHANGE)
    if moved.is_empty():
        return "No measure of how the game plays clearly changed."
    parts = [
        f"{row['meaning'][0].lower()}{row['meaning'][1:]} from {AMOUNT.text(row['baseline'])} to "
        f"{AMOUNT.text(row['changed'])}"
        for row in moved.head(MAX_MEASURES).iter_rows(named=True)
    ]
    return f"The largest side effects on how the game plays: {'; '.join(parts)}."


def sweep_sentences(sweep: SweepAnswer) -> Iterator[str]:
    names, path = component_names(point.arm for point in sweep.points), next(iter(sweep.paths))
    arm = sweep.points[0].arm
    for grouping in filter(arm.is_assigned, sweep.groupings):
        for row in sweep.crossings_by(grouping).iter_rows(named=True):
            note = arm.study.edition_note(arm.number, (row[column] for column in grouping.columns))
            place = f"{path} = {row['fair_at']:.1f} (interval {row['low']:.1f} to {row['high']:.1f})"
            yield _opening(f"{group_name(grouping, row, names)} crosses fair at about {place}.{note}", row)
        spreads = sweep.balance.filter(by=grouping.title).drop_nulls("spread").sort("spread", maintain_order=True)
        if spreads.is_empty() or not sweep.movers(grouping):
            yield f"By {grouping.title}, no win rate clearly moves over this sweep."
            continue
        best, worst = spreads.row(0, named=True), spreads.row(-1, named=True)
        where = " and ".join(f"{path} = {value_text(best[path])}" for path in sweep.paths)
        yield (
            f"By {grouping.title}, the spread is least at {where}: {GAP.text(best['spread'])} points (interval "
            f"{GAP.interval(best['low'], best['high'])}), against {GAP.text(worst['spread'])} at worst."
        )


def playtest_sentences(playtests: PlaytestAnswer) -> Iterator[str]:
    names, verdicts = component_names([playtests.arm]), playtests.rates["verdict"].to_list()
    for grouping, table in zip(playtests.groupings, playtests.tables, strict=True):
        for row in table.filter(pl.col("verdict").is_in([ABOVE, BELOW])).iter_rows(named=True):
            yield _opening(
                f"{group_name(grouping, row, names)} won {row['observed']:.0%} of {row['n']:,} games, where the "
                f"simulation expects {row['expected']:.0%}. That is more of a gap than chance explains.",
                row,
            )
    if TOO_FEW in verdicts:
        games = "1 game is" if playtests.games == 1 else f"{playtests.games:,} games are"
        yield (
            f"{games} too few to tell whether people and bots agree on {verdicts.count(TOO_FEW)} of these "
            f"{len(verdicts)} win rates. Knowing each to ±{100 * TELLING_REACH:g} points takes about "
            f"{max(playtests.games_needed, playtests.games * 3 // 2):,} games."
        )
    elif ABOVE not in verdicts and BELOW not in verdicts:
        yield f"In {playtests.games:,} games, no win rate is further from the simulation's than chance explains."
    if scores := playtests.scores:
        yield (
            f"People scored {AMOUNT.text(scores['observed'])} on average (interval {AMOUNT.text(scores['low'])} to "
            f"{AMOUNT.text(scores['high'])}), and the bots {AMOUNT.text(scores['expected'])}."
        )
