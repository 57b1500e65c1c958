"""`evenkeel replay --at`."""

import json
import re

import polars as pl
import pytest
from click.testing import CliRunner

from evenkeel.analysis.tables.moves import move_rates
from evenkeel.cli import main
from evenkeel.simcore import Study, replay, run


def invoke(results, *flags):
    return CliRunner().invoke(main, ["replay", str(results.folder), "--game", "1", *flags])


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    return run(
        Study("barrage", games=2, players=2, bots="lookahead,heuristic"), out=tmp_path_factory.mktemp("duel") / "r"
    )


def test_keep_or_mulligan(bsg_results):
    rows = json.loads(invoke(bsg_results, "--at", "1", "--rollouts", "150", "--format", "json").stdout)
    assert sorted(row["move"] for row in rows) == ["keep", "mulligan"]
    assert sum(row["played"] for row in rows) == 1
    assert all(row["n"] == 150 and 0 < row["low"] < row["win_rate"] < row["high"] < 1 for row in rows)
    assert rows[0]["win_rate"] >= rows[1]["win_rate"]


def test_the_move_played_is_the_one_that_the_log_numbers(duel):
    numbered = dict(re.findall(r"^ *(\d+)  (.*)$", replay(duel, 1), re.MULTILINE))
    table = move_rates(duel, 1, 1, rollouts=3)
    assert table["move"].n_unique() == len(table) > 20
    assert table.filter("played")["move"].item() in numbered["1"]

    last = move_rates(duel, 1, len(numbered), rollouts=3).filter("played").row(0, named=True)
    stored = duel.seats().filter(pl.col("game") == 1, pl.col("seat") == last["seat"]).collect().row(0, named=True)
    assert (last["win_rate"], last["score"]) == (stored["win_share"], stored["score"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--at", "0"], "has moves 1 to"),
        (["--at", "9999"], "has moves 1 to"),
        (["--at", "1", "--rollouts", "0"], "from 1 to 100,000"),
        (["--rollouts", "5"], "need --at"),
        (["--format", "csv"], "need --at"),
        (["--at", "1", "--html"], "Give one"),
    ],
)
def test_bad_flags_are_refused(duel, flags, message):
    result = invoke(duel, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
