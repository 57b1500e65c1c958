"""Adds a finished match to a playtest log that `compare` reads."""

import csv
import io
import os
from datetime import date
from pathlib import Path

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.seals import unsealed
from evenkeel.simcore.files.sheets import inert
from evenkeel.simcore.files.writing import check_files, content_of, user_path, write_file
from evenkeel.simcore.runner.match import Match

from .playtest_columns import AIDS, BOT_NAME, GAME, RANK, SCENARIO, SCORE, SEAT, WENT_FIRST


def log_playtest(match: Match, path: str | os.PathLike[str]) -> Path:
    """Add a row for each seat to a CSV log, or begin one, and return its path.

    A bot's row has its `bot_name`. A person's says how many `undos` and `hints` the game had, and after how many moves
    it was `taken_over`. A log that has been edited is refused, and so is one of a game with other columns.
    """
    if not match.is_over or not match.people:
        raise InputError("Only a game that a person has finished can be logged. Take a seat, and play it to its end.")
    path, seats = user_path(path), match.seats()
    check_files([path], force=False)
    columns = [SEAT, *match.game.factors, *([WENT_FIRST] if WENT_FIRST in seats.columns else []), SCORE, RANK]
    headings = [GAME, "date", BOT_NAME, *columns, *AIDS, "abandoned", SCENARIO]
    rows = list(csv.reader(io.StringIO(unsealed(content_of(path)).decode("utf-8-sig", "replace"), newline=""))) or [
        headings
    ]
    if rows[0] != headings:
        raise InputError(f"{path} is not a playtest log of {match.game.title}. Name another file.")
    number, scenario = len({row[0] for row in rows}), match.study.scenarios[match.scenario].name
    for seat in seats.iter_rows(named=True):
        aids = [one if seat["bot"] is None else "" for one in (match.undos, match.hints, match.taken_over_at)]
        cells = [number, date.today(), seat["bot"], *(seat[column] for column in columns), *aids]
        rows.append([inert(cell) for cell in (*cells, "yes" if seat[RANK] is None else "", scenario)])
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return write_file(path, text.getvalue().rstrip("\n").encode("utf-8-sig"), force=False)
