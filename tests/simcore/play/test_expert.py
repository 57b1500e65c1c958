"""`expert` in the kernel: what it sees, that every build agrees, and that it is the stronger bot."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from evenkeel.simcore import Study, replay, run
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.jit.records import unpack, values_of
from evenkeel.simcore.model.forward_model import Moves
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.bots import kernel_bot
from evenkeel.simcore.study.networks import shipped_network
from evenkeel.simcore.study.resolved import resolve

TABLES = [
    Study("barrage", players=2),
    Study("barrage", players=3, scenarios="leeghwater", setup="draft", fix={"officer": "mahiri"}),
    Study("bsg", decks="random:1..6", players=3),
]


@pytest.mark.parametrize("study", TABLES)
def test_plain_python_plays_the_same_game(study):
    table = resolve(replace(study, bots=["expert"] + ["random"] * (study.players - 1)))
    fast, plain = (table.engine(0, build).play(3, 1).last_moves for build in (Build.FAST, Build.PLAIN))
    assert fast == plain


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        *TABLES,
        Study("barrage", scenarios="leeghwater"),
        Study("barrage", players=1, scenarios="leeghwater"),
        Study("barrage", set={"game.wheel_segments": 8, "start.engineers": 30, "start.credits": 99}),
        Study("bsg", decks="random:1..40", players=6),
        Study("bsg", decks="random:41..80"),
    ],
)
def test_it_reads_nothing_out_of_bounds(study):
    table = resolve(replace(study, bots="expert"))
    fast, checked = (table.engine(0, build).play(0, 60).outcomes for build in (Build.FAST, Build.CHECKED))
    assert np.array_equal(fast["scores"], checked["scores"])


def _inputs(model, engine, weights, state):
    """All that the network would be shown at this decision, with fresh notes."""
    support, notes, moves = model.network_support, model.notes(), Moves()
    model.advance(state, engine.rules, moves)
    if moves.count < 2:
        return None
    model.score_moves(state, engine.rules, weights, notes, moves)
    if not support.prepare_moves(state, engine.rules, weights, notes, moves):
        return None
    support.observe(state, engine.rules, weights, notes, moves.seat)
    described = []
    for move, score in zip(moves.items[: moves.count], moves.scores, strict=False):
        notes.move_inputs = type(notes.move_inputs)()
        support.describe_move(state, engine.rules, weights, notes, move)
        described.append((score, values_of(notes.move_inputs)))
    return values_of(notes.observation), described


@pytest.mark.parametrize("study", [Study("barrage"), Study("bsg"), TABLES[-1]])
def test_its_inputs_are_the_same_whatever_is_hidden(study):
    table, rng, compared = resolve(replace(study, bots="expert")), np.random.default_rng(1), 0
    engine, (_, weights) = table.engine(0), kernel_bot(table.seated_game(), table.bot("expert"))
    model = engine.forward_model
    for game in range(24):
        position, seat = engine.position_at(game, int(rng.integers(len(engine.play(game, 1).last_moves))))
        state = unpack(model.state, position.state)
        if hasattr(state, "result"):  # BSG marks a game that was stopped
            state.result = 0
        seen, before = _inputs(model, engine, weights, state), values_of(state)
        model.determinize(state, seat, game + 1)
        assert _inputs(model, engine, weights, state) == seen
        compared += seen is not None and values_of(state) != before
    assert compared >= 8


def test_a_result_set_stands_without_its_network_file_and_any_number_of_workers_agree(tmp_path):
    (file := tmp_path / "mine.npz").write_bytes(shipped_network(find_game("barrage")).read_bytes())
    study = Study("barrage", games=40, bots=str(file))
    one, three = (run(study, out=tmp_path / str(workers), workers=workers) for workers in (1, 3))
    file.unlink()
    assert one.seats().collect().equals(three.seats().collect())
    assert "Bots by seat: mine.npz" in replay(one.folder, 39)


@pytest.mark.parametrize(
    ("study", "least"),
    [
        (Study("barrage", games=400, bots="expert,heuristic,heuristic,heuristic"), 0.42),
        (Study("barrage", games=300, bots="expert,heuristic", players=2, scenarios="leeghwater"), 0.62),
        (Study("bsg", games=3120, bots="expert,heuristic", decks="random:1..40"), 0.58),
    ],
)
def test_it_beats_the_heuristic(tmp_path, study, least):
    seats = run(study, out=tmp_path / "results").seats()
    assert seats.filter(bot="expert").select(pl.mean("win_share")).collect().item() > least
