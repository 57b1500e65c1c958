import tomllib

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import softmax

from evenkeel.analysis.bots.fit_evaluation import fit, main
from evenkeel.simcore.game.game import find_game

TRUTH = np.array([0.8, -0.3, 0.0])


def positions(count):
    random = np.random.default_rng(1)
    tables = (random.normal(size=(2 + number % 3, 3)) * [1, 4, 1] for number in range(count))
    return [(rows, random.multinomial(1, softmax(rows @ TRUTH)).astype(float)) for rows in tables]


def test_the_fit_finds_planted_coefficients():
    coefficients, explained = fit(positions(6000), np.zeros(3), range(3))
    assert coefficients == pytest.approx(TRUTH, abs=0.06)
    assert 0.2 < explained < 0.5


def test_coefficients_that_are_not_free_are_kept():
    coefficients, _ = fit(positions(6000), np.array([0, -0.3, 0.05]), [0])
    assert coefficients.tolist() == [pytest.approx(0.8, abs=0.06), -0.3, 0.05]


def test_the_command_writes_a_file_like_the_shipped_one(tmp_path):
    out = tmp_path / "evaluation.toml"
    result = CliRunner().invoke(main, ["barrage", "--games", "60", "--by-score", "--out", str(out)])
    assert result.exit_code == 0, result.output
    shipped = find_game("barrage").data_folder.parent / "bots" / "evaluation.toml"
    written, usual = (tomllib.loads(file.read_text(encoding="utf-8")) for file in (out, shipped))
    assert {name: len(row) for name, row in written.items()} == {name: len(row) for name, row in usual.items()}
    assert sum(written[structure][2] for structure in ("bases", "elevations", "conduits", "powerhouses")) > 0
