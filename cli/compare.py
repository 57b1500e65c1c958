"""Defines `evenkeel compare`."""

from pathlib import Path
from typing import Any

import click

from evenkeel.simcore.errors import InputError

from . import answers
from .options import band_option, folder_argument, force_option, format_option
from .output import is_for_people, print_table
from .studies import by_option


@click.command(short_help="Compare two result sets, or one with real playtests.")
@folder_argument
@click.argument("other", metavar="DIR|PLAYTESTS.csv", type=click.Path(path_type=Path, readable=False))
@by_option
@click.option("--baseline", metavar="NAME", help="The scenario of the first result set to measure from; its first.")
@answers.report_options
@force_option
@answers.table_option("rates", "shape", "balance", "changes")
@band_option
@format_option
def compare(
    folder: Path,
    other: Path,
    by: tuple[str, ...],
    baseline: str | None,
    which: str | None,
    band: float,
    form: str,
    **flags: Any,
) -> None:
    """Show how two stored studies differ, and then each difference in their results, with its interval.

    Give one folder twice to compare its scenarios with each other. Or give a CSV or xlsx log of real games, with a row
    for each player: game, seat, company and officer (or deck), score and rank. It is set beside what the simulation
    expects of the same lineups.

    \b
    Examples:
      evenkeel compare results/four results/three --by officer
      evenkeel compare results/four playtests.xlsx --report playtests.html
    """
    from evenkeel import analysis
    from evenkeel.reports.experiments import sentences, tables
    from evenkeel.simcore.files.writing import user_path

    if flags["charts"] and not flags["report"]:
        raise InputError("--charts writes a report's charts. Give --report FILE too.")
    answers.reserve_report(flags)
    other = user_path(other)
    if other.is_dir() or not (other.is_file() or other.suffix):
        found = analysis.compare(folder, other, by=by, baseline=baseline, band=band)
        answers.print_comparison(found, which, form)
        answers.close(found, found.baseline, None, flags)
        return
    if which not in (None, "rates"):
        raise InputError(f"Playtests have a table of rates, and none of {which}. Leave out --table.")
    playtests = analysis.compare_playtests(folder, other, by=by, scenario=baseline)
    if is_for_people(form):
        for table in playtests.tables:
            answers.show(tables.table_of("Win rates in the playtests and the simulation", table, tables.RATES), form)
    else:
        print_table(playtests.rates, form)
    answers.say(sentences.playtest_sentences(playtests), form)
    answers.close(playtests, playtests.arm, None, flags)
