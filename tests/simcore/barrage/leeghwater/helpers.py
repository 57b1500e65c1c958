"""Positions and games with the expansion."""

import polars as pl

from evenkeel.simcore import Study
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.store.rows import GAMES, SEATS, RowMaker
from evenkeel.simcore.study.resolved import resolve

from ..positions import LEEGHWATER, position

SYSTEM = "B9L 2:2, C9R, P12_0"
"""This system has two drops above a conduit of value 3."""
RICH = {"start.excavators": 14, "start.mixers": 12, "start.credits": 30}
"""With this start, even random play gets to every building and work."""


def table(changes=None, **options):
    return position(changes=LEEGHWATER | (changes or {}), **options)


def study_with(settings, **options):
    return resolve(Study("barrage", scenarios="leeghwater", set=settings, **{"bots": "random"} | options))


def played(settings, games, build=Build.FAST, **options):
    """The seats, each with its game's columns."""
    study = study_with(settings, **options)
    tables = RowMaker(study).tables(0, study.engine(0, build).play(0, games))
    seats = pl.DataFrame(tables[SEATS]).join(pl.DataFrame(tables[GAMES]), on="game", maintain_order="left")
    assert set(seats["ending"]) == {"finished"}
    return seats
