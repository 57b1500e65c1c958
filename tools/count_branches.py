"""Counts how often each branch of a built-in game's kernel is taken, and writes its `data/branch_counts.json`.

    .venv/bin/python -m tools.count_branches barrage

Run it after a large change to kernel code. A function that has changed since is compiled without counts, and is slower.
"""

import json
import sys
from typing import Any
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.jit.branch_counts import counting
from evenkeel.simcore.jit.compiler import compile_rewritten
from evenkeel.simcore.play import engine
from evenkeel.simcore.play.loop import entry_point
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

STUDIES: dict[str, list[tuple[int, dict[str, Any]]]] = {
    "barrage": [
        (2000, {}),
        (500, {"bots": "random"}),
        (200, {"bots": "expert"}),
        (100, {"scenarios": "leeghwater"}),
        (10, {"bots": "expert", "scenarios": "leeghwater"}),
        (100, {"bots": ["heuristic", "automa:hard"]}),
        (200, {"set": {"final_scoring.vp_per_drop": 2}}),
        (2, {"bots": "lookahead"}),
    ],
    "bsg": [
        (1000, {}),
        (1000, {"bots": "random"}),
        (500, {"decks": ["random:1..30"]}),
        (100, {"players": 4}),
        (200, {"bots": "expert"}),
        (2, {"bots": "lookahead"}),
    ],
}
"""So many games of each study are played. Code that none of them reaches is compiled for size."""
DIGITS = 2


def main(name: str) -> None:
    model, counters = find_game(name).forward_model, dict[str, NDArray[np.int64]]()
    entry = compile_rewritten(entry_point(model, checked=False), counting(counters))
    with patch.object(engine, "_load", return_value=entry):
        for games, settings in STUDIES[name]:
            resolve(Study(name, **settings)).engine(0).play(0, games)
    rounded = {key: [round(count, DIGITS - len(str(count))) for count in row.tolist()] for key, row in counters.items()}
    rows = [f"{json.dumps(key)}:{json.dumps(rounded[key], separators=(',', ':'))}" for key in sorted(rounded)]
    assert model.branch_counts
    model.branch_counts.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
