"""Lists the kinds of decision that cost the heuristic bot most, by what `expert` would do in its place.

    .venv/bin/python -m tools.mistakes barrage 3000

It stops each of so many heuristic games at several moves. Where `expert` would choose another move, both are played out
by heuristic bots in the same worlds. A kind's cost is its share of the points, or in BSG of the wins, lost in a game.
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.jit.records import Packed
from evenkeel.simcore.play.engine import Engine
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

STOPS, WORLDS, SHOWN = 8, 6, 30


class _Fields:
    """Reads a packed state as a plain one, without the time that unpacking all of it would take."""

    def __init__(self, packed: Any) -> None:
        self._packed = packed

    def __getitem__(self, key: Any) -> Any:
        part = self._packed[key]
        return _Fields(part) if isinstance(part, np.void | np.ndarray) else part.item()

    __getattr__ = __getitem__


def _kind(engine: Engine, state: _Fields, move: int) -> str:
    model = engine.forward_model
    assert model.actions_of
    mask = model.actions_of(state, engine.rules, move)
    return (
        "+".join(action.name.lower() for action in model.actions or () if mask >> action & 1) or f"move {move & 0xFF}"
    )


def _worth(engine: Engine, outcomes: Packed, seat: int) -> float:
    support, seats = engine.forward_model.network_support, int((outcomes["ranks"][0] > 0).sum())
    scores = outcomes["scores"][:, :seats]
    lead = (seats * scores[:, seat] - scores.sum(axis=1)) / (seats - 1)
    return float(lead.mean() if support and support.objective.point else (outcomes["ranks"][:, seat] == 1).mean())


def _disagreements(game: str, games: int) -> Iterator[dict[str, Any]]:
    heuristic, expert = (resolve(Study(game, bots=bot)).engine(0) for bot in ("heuristic", "expert"))
    model, rng = heuristic.forward_model, np.random.default_rng(1)
    assert model.search_support
    for number in range(games):
        length = len(heuristic.play(number, 1).last_moves)
        for stop in rng.integers(length, size=STOPS):
            position, seat = heuristic.position_at(number, int(stop))
            if "result" in (position.state.dtype.names or ()):  # BSG marks a game that is stopped as unfinished
                position.state["result"] = 0
            moves = [one.play_on(position, 0, 1, moves=1).last_moves[0] for one in (heuristic, expert)]
            if moves[0] != moves[1]:
                played = (heuristic.play_on(position, 0, WORLDS, viewer=seat, opening=move) for move in moves)
                own, better = (_worth(heuristic, batch.outcomes, seat) for batch in played)
                clock = model.search_support.clock(state := _Fields(position.state))
                kinds = (_kind(heuristic, state, move) for move in moves)
                times = length / STOPS / games / int((position.outcome["ranks"] > 0).sum())
                yield dict(
                    zip(("plays", "expert"), kinds, strict=True), clock=int(clock), times=times, gain=better - own
                )


def main(game: str, games: str) -> None:
    found = pl.DataFrame(list(_disagreements(game, int(games)))).with_columns(cost=pl.col("times") * pl.col("gain"))
    figures = {"times": pl.sum("times"), "cost": pl.sum("cost"), "error": (pl.col("cost") ** 2).sum().sqrt()}
    with pl.Config(tbl_rows=SHOWN, float_precision=3, fmt_str_lengths=40):
        for keys in (["plays"], ["clock", "plays"], ["plays", "expert"]):
            print(found.group_by(keys).agg(**figures).sort("cost", descending=True).head(SHOWN))


if __name__ == "__main__":
    main(*sys.argv[1:])
