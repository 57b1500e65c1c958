"""`evenkeel run`."""

from pathlib import Path
from typing import Any

import click

from .options import band_option, format_option
from .output import note, print_win_rates
from .studies import (
    by_option,
    games_given,
    machine_options,
    no_report_option,
    out_option,
    precision_option,
    study_from,
    study_options,
)


@click.command(short_help="Play a study, store it, and report its win rates.")
@study_options
@by_option
@precision_option
@out_option
@machine_options
@no_report_option
@band_option
@format_option
def run(
    target: str,
    by: tuple[str, ...],
    precision: float | None,
    out: Path | None,
    workers: int | None,
    scheduler: str | None,
    no_report: bool,
    band: float,
    form: str,
    **flags: Any,
) -> None:
    """Play a study, store its games, print the headline table and write DIR/report.html.

    The same command finishes a run that was stopped, and a larger --games extends one. Flags override a study
    file, except that --set, --fix and --pilot add to it.

    \b
    Examples:
      evenkeel run barrage --games 100000 --out results/first
      evenkeel run barrage --by officer --precision 0.5
      evenkeel run barrage --players 3 --setup draft --fix objective=red_sites
      evenkeel run bsg --deck mine.txt --against rush:2 --against control
      evenkeel run bsg --deck random:1..30 --players 4
    """
    from evenkeel import simcore
    from evenkeel.analysis.rates import checked_band, strongest_first, win_rates

    checked_band(band)
    study = study_from(target, flags)
    machine: dict[str, Any] = {"workers": workers, "scheduler": scheduler, "progress": True}
    if precision is None:
        results = simcore.run(study, out, **machine)
    else:
        from evenkeel.analysis.experiments.until import run_until

        results = run_until(study, precision, by, out=out, max_games=games_given(study, flags), **machine)
    print_win_rates(results, strongest_first(win_rates(results, by or None, band=band)), band, form)
    if no_report:
        note(f"Results: {results.folder}")
    else:
        from evenkeel.reports import write_report

        note(f"Report: {write_report(results, band=band)}")
