import sys

from evenkeel.analysis import bench
from evenkeel.simcore.study.game import find_game

# If a signature moves, play has changed: move that game's `version` too, so that old result sets are not extended.
SIGNATURES = {
    ("barrage", 1, "heuristic"): "ec096498824d",
    ("barrage", 1, "random"): "ca1112ea65ff",
    ("bsg", 1, "heuristic"): "48a880305da5",
    ("bsg", 1, "random"): "d5e0838efa77",
}


def test_play_is_unchanged_and_the_bench_runs_without_its_peer(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    rows = bench(seconds=0.1, quick=True).to_dicts()
    assert {(row["game"], find_game(row["game"]).version, row["bot"]): row["signature"] for row in rows} == SIGNATURES
    assert all(row["games_per_second"] > 0 and row["ratio_to_hearts"] is None for row in rows)
