"""`evenkeel bench`."""

import click

from .options import format_option
from .output import note, print_table


@click.command(short_help="Time the games beside OpenSpiel's hearts.")
@click.option("--seconds", type=float, default=10.0, help="About how long to spend timing; 10 by default.")
@format_option
def bench(seconds: float, form: str) -> None:
    """Time each game and bot on one core, in turns with OpenSpiel's C++ random play of hearts.

    The signature is a hash of how the first games went: a speed-up must leave it unchanged.

    \b
    Example:
      evenkeel bench --seconds 30
    """
    from evenkeel import analysis

    timings = analysis.bench(seconds=seconds, progress=True)
    print_table(timings, form)
    if timings["ratio_to_hearts"].null_count():
        note("\nFor the comparison with hearts, install OpenSpiel: pip install open-spiel")
