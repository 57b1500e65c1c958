"""Defines `evenkeel bench`."""

import sys
from typing import TYPE_CHECKING

import click

from .options import format_option
from .output import is_for_people, note, print_table

if TYPE_CHECKING:
    import polars as pl

WHOLE_RUNS = {
    "start_seconds": ("A warm run of 100 games", "{:.2f} s"),
    "short_run_games": ("Short run: games", "{:,}"),
    "short_run_seconds": ("Short run: time", "{:.1f} s"),
    "short_run_peak_mb": ("Short run: peak memory", "{:,} MB"),
    "long_run_games": ("Long run: games", "{:,}"),
    "long_run_seconds": ("Long run: time", "{:.1f} s"),
    "long_run_peak_mb": ("Long run: peak memory", "{:,} MB"),
    "outside_kernel": ("CPU time outside the kernel: all of the long run", "{:.1%}"),
    "outside_kernel_once_started": ("CPU time outside the kernel: its second half", "{:.1%}"),
    "gain_two_threads": ("Gain from two threads", "{:.2f}"),
    "gain_two_processes": ("Gain from two processes", "{:.2f}"),
    "bytes_per_game": ("Bytes on disk for a game", "{:,}"),
    "stored_per_second": ("Games that one core can store a second", "{:,}"),
    "cores_sending_rows": ("Cores for one result set, on paper: workers send rows", "{:,}"),
    "commit_ms": ("CPU time to hand out and commit a worker's shard", "{:.1f} ms"),
    "cores_sharing_a_folder": ("Cores for one result set, on paper: workers share its folder", "{:,}"),
    "compile_seconds": ("First compile", "{:.0f} s"),
}


def _rounded(number: float) -> str:
    """Round a large number whole, and any other to three digits, as the entrants differ a millionfold."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}" if number >= 0.001 else f"1/{1 / number:,.0f}"


def _print_for_reading(timings: "pl.DataFrame", form: str) -> None:
    import polars as pl

    figures = [column for column in WHOLE_RUNS if column in timings.columns]
    rates = pl.col("games_per_second", "ratio_to_hearts").map_elements(_rounded, pl.String)
    print_table(timings.drop(figures).with_columns(rates), form)
    if figures:
        table: dict[str, list[str | None]] = {"whole runs": [WHOLE_RUNS[column][0] for column in figures]}
        for row in timings.drop_nulls(figures[0]).iter_rows(named=True):
            table[row["game"]] = [None if row[key] is None else WHOLE_RUNS[key][1].format(row[key]) for key in figures]
        click.echo()
        print_table(pl.DataFrame(table), form)


@click.command(short_help="Time the games beside OpenSpiel's, and whole runs.")
@click.option("--seconds", type=float, default=20.0, help="About how long to time the games; 20 by default.")
@click.option("--quick", is_flag=True, help="Only heuristic and random, compiled, and no whole runs.")
@click.option("--cold", is_flag=True, help="Also time a first compile of each game.")
@format_option
def bench(seconds: float, quick: bool, cold: bool, form: str) -> None:
    """Time each game and bot on one core, in turns with OpenSpiel's C++ hearts and backgammon and with Evenkeel's own
    code uncompiled. Then time whole runs: start-up, memory, time outside the kernel, and the gain from a second core.

    It takes about two minutes. The signature is a hash of how the first games went: a speed-up must leave it unchanged.

    \b
    Examples:
      evenkeel bench --quick --seconds 5
      evenkeel bench --cold --format md
    """
    from evenkeel.analysis.bench import bench as measure

    timings = measure(seconds=seconds, quick=quick, cold=cold, progress=True)
    (_print_for_reading if is_for_people(form) else print_table)(timings, form)
    if timings["ratio_to_hearts"].null_count():
        note(
            "\nThe comparison with hearts needs the extra evenkeel[bench]. "
            f"To add it, run: {sys.executable} -m pip install open-spiel"
        )
    else:
        note("\nOpenSpiel plays other games than Evenkeel does. They are only a yardstick for this machine.")
