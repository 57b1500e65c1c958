"""`evenkeel whatif`."""

from pathlib import Path
from typing import Any

import click

from . import answers, studies
from .options import band_option, format_option


@click.command(short_help="Change something, and see what it does to balance.")
@studies.study_options
@studies.by_option
@studies.precision_option
@studies.out_option
@studies.machine_options
@studies.no_report_option
@answers.report_options
@answers.table_option("rates", "shape", "balance", "changes")
@band_option
@format_option
def whatif(
    target: str,
    by: tuple[str, ...],
    no_report: bool,
    report: Path | None,
    charts: str | None,
    which: str | None,
    form: str,
    **flags: Any,
) -> None:
    """Play a baseline and one or more scenarios on the same deals, and print each difference with its interval.

    The changes apply on top of --baseline. Games that are already stored, under results/ or beside --out, are not
    played again. CSV and JSON give the win rates, unless --table names another table.

    \b
    Examples:
      evenkeel whatif barrage --set officers.solomon.ability.credits_per_machine=2 --by officer
      evenkeel whatif barrage --baseline published --scenario dry-year.toml --precision 0.5
      evenkeel whatif bsg --set options.attack_on_equal=false --table shape --format csv
    """
    from evenkeel import analysis
    from evenkeel.analysis.answers import workings_of

    study = studies.study_from(target, flags)
    answer = analysis.whatif(study, by=by, **studies.experiment_settings(study, flags))
    found = workings_of(answer)
    answers.print_comparison(found, which, form)
    default = None if no_report or not found.folder else found.folder / answers.REPORT
    answers.close(answer, found.baseline, report or default, charts)
