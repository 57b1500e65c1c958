"""`evenkeel report`."""

from pathlib import Path

import click

from .options import band_option, folder_argument
from .output import note


@click.command(short_help="Write a result set's HTML report.")
@folder_argument
@band_option
def report(folder: Path, band: float) -> None:
    """Write DIR/report.html, one file that needs no network.

    \b
    Example:
      evenkeel report results/first --band 3
    """
    from evenkeel.reports import write_report

    note(f"Report: {write_report(folder, band=band)}")
