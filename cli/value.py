"""Defines `evenkeel value`."""

from typing import Any

import click

from . import answers, studies
from .options import band_option, format_option
from .output import note, note_limits, played_by, print_table

DEFAULT_GAMES = 4000


@click.command(short_help="Measure what each component of your own game is worth.")
@studies.target_argument
@click.option("--of", metavar="TABLE", help="Only the components of this table, such as cards.")
@click.option("--swap", metavar="ID", help="Put this component in each one's place in the piles, and take none away.")
@click.option("--games", metavar="N", help=f"Games for each component; {DEFAULT_GAMES} by default.")
@studies.table_options
@studies.playing_options
@answers.report_options
@band_option
@format_option
def value(target: str, of: str | None, swap: str | None, band: float, form: str, **flags: Any) -> None:
    """Play a study, then the same deals with one seat going without each component, and print the win rate lost.

    In a co-operative game all the seats go without. The same command finishes a run that was stopped.

    \b
    Examples:
      evenkeel value bazaar
      evenkeel value bazaar --swap shilling --games 10000
    """
    from dataclasses import replace

    from evenkeel import analysis, simcore
    from evenkeel.analysis.experiments.component_values import check_question
    from evenkeel.analysis.tables.rates import checked_band
    from evenkeel.reports import write_report
    from evenkeel.simcore.study.resolved import resolve

    checked_band(band)
    study = studies.study_from(target, flags)
    study = replace(study, games=studies.games_given(study, flags) or DEFAULT_GAMES)
    check_question(resolve(study), of, swap)
    answers.reserve_report(flags)
    machine: dict[str, Any] = {name: flags[name] for name in ("workers", "scheduler", "force")} | {"progress": True}
    results = simcore.run(study, out=flags["out"], **machine)
    values = analysis.component_values(results, of=of, swap=swap, games=results.manifest.games, band=band, **machine)
    print_table(
        values, form, dict.fromkeys(("baseline", "changed"), ".1%") | dict.fromkeys(("value", "low", "high"), "+z.1%")
    )
    how = "without that component" if swap is None else f"with {swap} in its place"
    meaning = f"A value is the usual win rate, baseline, less the one {how}, changed. Intervals are 95%."
    note_limits(f"{meaning} {played_by(results.study)} They have not trained for the change.", ())
    if (report := answers.report_path(flags, results.folder)) and (swap is None or flags["report"]):
        note(f"Report: {write_report(results, path=report, band=band, charts=flags['charts'], force=flags['force'])}")
    else:
        note(f"Results: {results.folder}")
