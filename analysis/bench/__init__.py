"""Measures how fast Evenkeel is on this machine. docs/reference/methods.md gives the method."""

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.runner.progress import progress_display
from evenkeel.simcore.study.bots import DEFAULT_BOT

from .kernels import COMPILED, time_kernels
from .runs import compile_seconds, time_runs

DEFAULT_SECONDS = 20.0
MAX_SECONDS = 3600


def bench(
    *, seconds: float = DEFAULT_SECONDS, quick: bool = False, cold: bool = False, progress: bool = False
) -> pl.DataFrame:
    """Return a row for each game and bot, and for OpenSpiel's hearts and backgammon if it is installed.

    They take turns on one core for about `seconds`. Unless it is `quick`, the slow bots and the uncompiled code take
    part too, and the row of each game's default bot gains the figures of whole runs, which take three times as long
    again. `cold` adds the time of a first compile.
    """
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"seconds must be above 0 and at most {MAX_SECONDS}, not {seconds}.")
    rows = time_kernels(seconds, quick, progress)
    defaults = {row["game"]: row for row in rows if (row["bot"], row["code"]) == (DEFAULT_BOT, COMPILED)}
    with progress_display("", progress) as display:
        for game in () if quick else built_in_games():
            display.note(f"Timing whole runs of {game}.")
            defaults[game] |= time_runs(game, defaults[game]["games_per_second"], seconds)
        if cold:
            display.note("Compiling each game from nothing.")
            for game, taken in compile_seconds(built_in_games()).items():
                defaults[game]["compile_seconds"] = taken
    return pl.DataFrame(rows, infer_schema_length=None, schema_overrides={"ratio_to_hearts": pl.Float64})
