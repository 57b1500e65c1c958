"""Defines `evenkeel whatif`."""

from typing import Any

import click

from . import answers, studies


@click.command(short_help="Change something, and see what it does to balance.")
@studies.study_options
@studies.by_option
@studies.precision_option
@click.option(
    "--adapt",
    type=float,
    metavar="MINUTES",
    help="Play with expert, and again after this much training under each side's rules.",
)
@answers.experiment_options("rates", "shape", "balance", "changes", "new")
def whatif(target: str, by: tuple[str, ...], which: str | None, form: str, **flags: Any) -> None:
    """Play a baseline and one or more scenarios on the same deals, and print each difference with its interval.

    The changes apply on top of --baseline. Games that are already stored, under results/ or beside --out, are not
    played again. CSV and JSON give the win rates, unless --table names another table.

    \b
    Examples:
      evenkeel whatif barrage --set officers.solomon.ability.credits_per_machine=2 --by officer
      evenkeel whatif barrage --baseline published --scenario dry-year.toml --precision 0.5
      evenkeel whatif barrage --set final_scoring.vp_per_drop=4 --adapt 3
      evenkeel whatif bsg --set options.attack_on_equal=false --table shape --format csv
    """
    from evenkeel import analysis

    study = studies.study_from(target, flags)
    answers.reserve_report(flags)
    found = analysis.whatif(study, by=by, adapt=flags["adapt"], **studies.experiment_settings(study, flags))
    answers.print_comparison(found, which, form)
    answers.close(found, found.baseline, found.folder, flags)
