"""Prints what an experiment found. CSV and JSON get one table on standard output, and the rest as notes."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evenkeel.reports.core.markdown import markdown_text

from .options import band_option, format_option
from .output import is_for_people, note, note_limits, played_by, print_table, table_text
from .studies import F, all_of, playing_options

if TYPE_CHECKING:
    from evenkeel.analysis import ComparisonAnswer, DifficultyAnswer, PlaytestAnswer, SweepAnswer
    from evenkeel.analysis.experiments.arms import Arm
    from evenkeel.reports.core.document import Table

REPORT = "report.html"
MAX_MOVEMENTS = 5
MAX_CHANGES = 30


report_options = all_of(
    click.option(
        "--report",
        type=click.Path(path_type=Path, dir_okay=False),
        metavar="FILE",
        help="Write the report here, as HTML or, if the name ends in .md, as Markdown.",
    ),
    click.option("--charts", type=click.Choice(["png", "svg"], case_sensitive=False), help="Write its charts too."),
)


def table_option(*names: str) -> Callable[[F], F]:
    return click.option(
        "--table", "which", type=click.Choice(names, case_sensitive=False), help="Print just this table."
    )


def experiment_options(*tables: str) -> Callable[[F], F]:
    """Say where an experiment plays and writes, and which of its `tables` it prints."""
    return all_of(playing_options, report_options, table_option(*tables), band_option, format_option)


def report_path(flags: dict[str, Any], folder: Path | None) -> Path | None:
    """Return where the flags ask for the report of an answer that is stored in `folder`, if anywhere."""
    default = folder / REPORT if folder and not flags["no_report"] else None
    return flags.get("report") or default


def reserve_report(flags: dict[str, Any]) -> None:
    """Refuse the report that the flags ask for before any game is played, if it could not be written afterwards."""
    from evenkeel.simcore.files.writing import checking_folder

    def check(folder: Path | None) -> None:
        if path := report_path(flags, folder):
            from evenkeel.reports.core.writing import check_report

            check_report(path, flags.get("charts"), flags["force"])

    check(None)
    click.get_current_context().with_resource(checking_folder(check))


def show(table: "Table", form: str) -> None:
    click.echo(f"{table.title}\n" if form == "md" else table.title)
    click.echo(table_text([table.headings, *table.rows], table.numeric, form) + "\n")


def say(sentences: Iterable[str], form: str) -> None:
    for sentence in sentences:
        if form == "md":
            sentence = f"{markdown_text(sentence)}\n"
        click.echo(sentence, err=not is_for_people(form))


def note_search_limits(start: "Arm", warnings: Iterable[str]) -> None:
    note_limits(f"{played_by(start.study)} Other players may need other numbers.", warnings)


def close(
    answer: "ComparisonAnswer | SweepAnswer | PlaytestAnswer | DifficultyAnswer",
    arm: "Arm",
    folder: Path | None,
    flags: dict[str, Any],
) -> None:
    """Print what a reader must know to trust an answer, and write its report."""
    limits = (
        f"{played_by(arm.study)} Other players may rank these differently.\n"
        "Intervals are 95%. A verdict also needs a margin for flukes, which grows with the number of rows."
    )
    note_limits(limits, answer.warnings)
    if report := report_path(flags, folder):
        from evenkeel.reports.experiments.writing import write_experiment

        note(f"Report: {write_experiment(answer, report, charts=flags['charts'], force=flags['force'])}")


def print_comparison(found: "ComparisonAnswer", which: str | None, form: str) -> None:
    from dataclasses import replace

    from evenkeel.reports.experiments import inventions, sentences, tables
    from evenkeel.reports.experiments.comparison import game_sections

    def wanted(name: str) -> bool:
        return is_for_people(form) and which in (None, name)

    if found.study_differences and wanted("changes"):
        show(tables.studies_table(found), form)
    elif not is_for_people(form):
        say(
            (f"{name}: {old} in the first study, {new} in the second." for name, old, new in found.study_differences),
            form,
        )
        print_table(getattr(found, which or "rates"), form)
    for place, contrast in enumerate(found.contrasts):
        if is_for_people(form):
            if place:
                click.echo()
            say([f"Scenario {contrast.name} against {found.baseline.scenario.name}\n"], form)
        if len(new := found.new_in(contrast)):
            for table in inventions.inventions_tables(new) if wanted("new") else ():
                show(table, form)
            say([*inventions.invention_sentences(new), f"{inventions.WORTH}\n"], form)
        changes = tables.changes_table(contrast)
        if which is None and len(changes.rows) > MAX_CHANGES:
            more = [f"and {len(changes.rows) - MAX_CHANGES} more; see --table changes", "", ""]
            changes = replace(changes, rows=[*changes.rows[:MAX_CHANGES], more])
        if changes.rows and wanted("changes"):
            show(changes, form)
        elif not is_for_people(form):
            say((f"Scenario {contrast.name}: {path} from {old} to {new}." for path, old, new in changes.rows), form)
        for grouping in found.groupings if wanted("rates") else ():
            rates = contrast.rates(grouping, found.band).drop("scenario")
            show(tables.table_of("Win rates, with changes in points", rates, tables.RATE_CHANGES), form)
        if wanted("shape"):
            shape = contrast.shape().drop("scenario", "meaning")
            show(tables.table_of("How the game plays", shape, tables.MEAN_CHANGES), form)
        if which and wanted("balance"):
            spreads = found.balance.filter(scenario=contrast.name).drop("scenario")
            show(tables.table_of("The spread, in points", spreads, tables.SPREAD_CHANGES), form)
        say((str(finding) for section in game_sections(contrast) for finding in section.findings), form)
        moved = [finding.sentence for finding in sentences.movements(found, contrast)[:MAX_MOVEMENTS]]
        say([*(moved or ["No win rate clearly changed."]), *sentences.ranking_sentences(found, contrast)], form)
        say(sentences.balance_sentences(found, contrast), form)
        say(sentences.adapted_sentences(found, contrast, MAX_MOVEMENTS), form)
    say([sentences.SPREAD], form)
