"""Defines `evenkeel run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .answers import report_options, report_path, reserve_report
from .headlines import print_headlines
from .options import band_option, format_option
from .output import note, table_text
from .studies import (
    by_option,
    games_given,
    playing_options,
    precision_option,
    stored_study,
    study_from,
    study_options,
)

if TYPE_CHECKING:
    import polars as pl

MAX_MARKS = 20


def _print_marks(marks: "pl.DataFrame") -> None:
    """Print the findings' marks as a note, since standard output has one table."""
    from evenkeel.reports.core.numbers import CHANGE

    if marks.is_empty():
        note("\nThere is no finding to check across bots.")
        return
    rows = [
        [cell if isinstance(cell, str) else CHANGE.text(cell) for cell in row] for row in marks.head(MAX_MARKS).rows()
    ]
    numeric = [place for place, series in enumerate(marks) if series.dtype.is_numeric()]
    note(f"\nFindings across bots, in points from fair\n{table_text([marks.columns, *rows], numeric)}")
    if len(marks) > MAX_MARKS:
        note(f"The report has {len(marks) - MAX_MARKS} more.")


@click.command(short_help="Play a study, store it, and report its win rates.")
@study_options
@by_option
@precision_option
@click.option(
    "--across-bots", is_flag=True, help="Repeat the study with other skills and styles, to check its findings."
)
@click.option(
    "--panel", metavar="BOT[,BOT...]", help="The bots for that; by default a novice, lookahead, expert and each style."
)
@playing_options
@report_options
@band_option
@format_option
def run(
    target: str,
    by: tuple[str, ...],
    precision: float | None,
    across_bots: bool,
    panel: str | None,
    out: Path | None,
    workers: int | None,
    scheduler: str | None,
    band: float,
    form: str,
    **flags: Any,
) -> None:
    """Play a study, store its games, print the headline table and write DIR/report.html.

    For the report, the stronger bot expert checks the findings, which takes at most as long again.
    The same command finishes a run that was stopped, and a larger --games extends one. Flags override a study
    file, except that --set, --fix and --pilot add to it. A result folder in place of the game goes on with the study
    that it stores, whatever has become of its files.

    \b
    Examples:
      evenkeel run barrage --games 100000 --out results/first
      evenkeel run results/first --games 200000
      evenkeel run barrage --by officer --precision 0.5
      evenkeel run barrage --across-bots
      evenkeel run barrage --players 3 --setup draft --fix objective=red_sites
      evenkeel run bsg --deck mine.txt --against rush:2 --against control
      evenkeel run bsg --deck random:1..30 --players 4
    """
    from dataclasses import replace

    from evenkeel import analysis, simcore
    from evenkeel.analysis.experiments.component_values import play_trials
    from evenkeel.analysis.tables.rates import checked_band

    checked_band(band)
    stored = stored_study(
        target, flags | {"out": out, "precision": precision, "across_bots": across_bots, "panel": panel}
    )
    study = study_from(stored.study.game if stored else target, flags)
    reserve_report(flags)
    machine: dict[str, Any] = {"workers": workers, "scheduler": scheduler, "progress": True, "force": flags["force"]}
    across_bots = across_bots or panel is not None
    if across_bots:
        from evenkeel.analysis.robustness.panel import planned

        planned(study, panel)  # so that a wrong bot is refused before any game
    if precision is not None:
        results = analysis.run_until(study, precision, by=by, out=out, max_games=games_given(study, flags), **machine)
        study = replace(study, games=results.manifest.games)
    if stored:
        results = simcore.extend(stored, games=flags["games"], **machine)
    elif across_bots:
        results = analysis.across_bots(study, panel=panel, out=out, **machine)
    elif precision is None:
        results = simcore.run(study, out=out, **machine)
    if report := report_path(flags, results.folder):
        results = analysis.check_with_expert(results, **machine)
        play_trials(results, **machine)
    strategies = analysis.strategies(results, band=band, **machine) if results.study.rules else None
    print_headlines(results, by, band, form, strategies)
    if across_bots:
        _print_marks(analysis.bot_verdicts(results, band=band))
    if report:
        from evenkeel.reports import write_report

        report = write_report(results, path=report, band=band, charts=flags["charts"], force=flags["force"])
        note(f"Report: {report}")
    if not report or report.parent != results.folder:
        note(f"Results: {results.folder}")
