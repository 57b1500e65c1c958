import sys

import pytest

from evenkeel.analysis.bench import bench, kernels, runs
from evenkeel.cli.bench import WHOLE_RUNS
from evenkeel.simcore import Study
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.test_pinned_play import SIGNATURES


def test_the_bench_gives_the_pinned_signatures_and_runs_without_its_peer(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    rows = bench(seconds=0.1, quick=True).to_dicts()
    signed = {(row["game"], row["bot"], kernels.SIGNATURE_GAMES, row["signature"]) for row in rows}
    assert len(signed & set(SIGNATURES)) == len(rows) == 4
    assert all(row["games_per_second"] > 0 and row["ratio_to_hearts"] is None for row in rows)


def entrant(turns):
    return kernels._Entrant("game", "bot", "code", 2, len, games=sum(games for games, _ in turns), turns=turns)


def test_the_ratio_follows_the_yardstick_through_a_slow_round_and_a_missed_one():
    hearts = entrant([(1000, 1.0), (500, 1.0), (1, 1.0)])
    assert kernels._ratio(entrant([(200, 2.0), (50, 1.0), (0, 0.0)]), hearts) == pytest.approx(0.1)


def test_hearts_has_a_decision_for_each_card_that_is_passed_or_played_by_choice():
    peer = kernels._peer(pytest.importorskip("pyspiel"), "hearts")
    assert 30 < peer.play(range(1)) < 12 + 48


@pytest.mark.slow
def test_whole_runs_are_measured_and_printed(monkeypatch):
    monkeypatch.setattr(runs, "STARTS", 1)
    monkeypatch.setattr(runs, "SCALING_ROUNDS", 1)
    resolve(Study("barrage")).engine(0)
    figures = runs.time_runs("barrage", games_per_second=100, seconds=4)
    assert (figures["short_run_games"], figures["long_run_games"]) == (50, 500)
    assert 0 < figures["outside_kernel"] < 1
    assert 100 < figures["long_run_peak_mb"] < 2000
    assert 100 < figures["bytes_per_game"] < 1000
    assert [*figures, "compile_seconds"] == list(WHOLE_RUNS)
