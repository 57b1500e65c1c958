"""Plays games for tests without storing them."""

import polars as pl

from evenkeel.simcore.runner.in_memory import play_seats
from evenkeel.simcore.study.resolved import resolve


def played_seats(executor, study, games, scenario=0):
    """The seats of these games, with the columns of their games."""
    return pl.concat(play_seats(executor.job(resolve(study), scenario, lambda *_: None), games))
