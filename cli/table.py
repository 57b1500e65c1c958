"""`evenkeel table`."""

from pathlib import Path

import click

from .options import band_option, folder_argument, format_option
from .output import print_win_rates


@click.command(short_help="Print win rates by any stored columns.")
@folder_argument
@click.option("--by", multiple=True, metavar="COLUMN[,COLUMN...]", help="By default, the run's headline columns.")
@band_option
@format_option
def table(folder: Path, by: tuple[str, ...], band: float, form: str) -> None:
    """Print the win rates in a result set, grouped by any of its columns.

    \b
    Examples:
      evenkeel table results/first --by officer
      evenkeel table results/first --by company,objective --format csv
    """
    from evenkeel.analysis import win_rates
    from evenkeel.simcore import ResultSet

    results = ResultSet(folder)
    print_win_rates(results, win_rates(results, by or None, band=band), band, form)
