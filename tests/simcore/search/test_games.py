"""The bots that look ahead, in every game."""

import threading

import numpy as np
import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.jit.records import pack, unpack
from evenkeel.simcore.model.forward_model import Ending, Moves, Outcome
from evenkeel.simcore.play import engine as engine_module
from evenkeel.simcore.play.context import NOBODY, Start
from evenkeel.simcore.play.engine import Build, Position, StoppedError
from evenkeel.simcore.play.loop import rules_key
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.strategies import kinds_of

every_game = pytest.mark.parametrize("game", built_in_games())


def engine_for(game, bots, build=Build.FAST, players=2, **settings):
    return resolve(Study(game, players=players, bots=bots, **settings)).engine(0, build)


def positions(engine, number, step):
    """Every so many moves of a game, with the seat to move."""
    model, state, outcome, moves = engine.forward_model, engine.forward_model.state(), Outcome(), Moves()
    model.set_up(state, engine.rules, engine.plan, rules_key(engine.seed), number, outcome)
    for index, move in enumerate(engine.play(number, 1).last_moves):
        model.advance(state, engine.rules, moves)
        if index % step == 0:
            yield Position.of(state, outcome), moves.seat
        model.apply(state, engine.rules, move)


def decision_of(engine, position, moves):
    """The next moves, and what the last search found of each candidate: any leak would show there first."""
    batch, context, _ = engine._play(0, 1, {"start": Start(is_given=True, viewer=NOBODY), "max_moves": moves}, position)
    return batch.last_moves, context["search"]["candidates"][: context["search"]["candidate_count"]].tolist()


def first_bots_wins(engine, games):
    outcomes = np.concatenate([engine.play(first, 20).outcomes for first in range(0, games, 20)])
    won = outcomes["ranks"][:, :2] == 1
    assert (outcomes["ending"] == Ending.FINISHED).all()
    return (won / won.sum(axis=1, keepdims=True))[outcomes["bots"][:, :2] == 0].mean()


@every_game
def test_no_move_depends_on_hidden_cards_or_future_chance(game):
    heuristic = engine_for(game, "heuristic")
    engines = [engine_for(game, bot) for bot in ("random", "heuristic+mistakes=0.5", "lookahead", "search:30")]
    for key, (position, seat) in enumerate(positions(heuristic, 3, 6)):
        shuffled = unpack(heuristic.forward_model.state, position.state)
        heuristic.forward_model.determinize(shuffled, seat, key)
        guess = Position(pack(shuffled)[0], position.outcome)
        assert guess.state.tobytes() != position.state.tobytes()
        for engine in engines:
            assert decision_of(engine, guess, 1) == decision_of(engine, position, 1)


@every_game
@pytest.mark.parametrize("bots", ["search:30", "lookahead+mistakes=0.2"])
def test_a_game_depends_neither_on_its_batch_nor_on_its_pauses(game, bots, monkeypatch):
    engine = engine_for(game, bots)
    moves = engine.play(0, 2).last_moves
    monkeypatch.setattr(engine_module, "SIMULATIONS_PER_CALL", 7)
    assert engine.play(1, 1).last_moves == moves


@every_game
def test_a_long_search_can_be_stopped(game):
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        engine_for(game, "search:100000").play(0, 1, stop=stop)


@every_game
def test_one_simulation_leaves_the_prior_as_it_is(game):
    weights = {"barrage": "heuristic:priced", "bsg": "heuristic"}[game]
    search, heuristic = (engine_for(game, bot) for bot in (f"search:1+weights={weights}", weights))
    assert search.play(0, 5).last_moves == heuristic.play(0, 5).last_moves


@pytest.mark.slow
@every_game
def test_every_kind_of_action_can_be_forbidden(game):
    whole = {"scenarios": ["leeghwater"]} if game == "barrage" else {}
    usual = engine_for(game, "heuristic", **whole).play(0, 60).outcomes["decisions"].tolist()
    for action in kinds_of(find_game(game)):
        batch = engine_for(game, f"heuristic+forbid={action},heuristic", **whole).play(0, 60)
        assert (batch.outcomes["ending"] == Ending.FINISHED).all()
        assert batch.outcomes["decisions"].tolist() != usual, action


@pytest.mark.parametrize(
    ("game", "action", "count"),
    [
        ("barrage", "patents", lambda players: players["advanced_tiles"]),
        ("barrage", "conduits", lambda players: players["built"][..., 2]),
        ("barrage", "production", lambda players: players["stats"]["productions"]),
        ("bsg", "missions", lambda players: players["stats"]["missions_resolved"]),
        ("bsg", "challenges", lambda players: players["stats"]["challenges"]),
        ("bsg", "threats", lambda players: players["stats"]["threat_challenges"]),
    ],
)
def test_only_the_forbidden_bot_goes_without(game, action, count):
    batch = engine_for(game, f"heuristic+forbid={action},heuristic").play(0, 100)
    counts, bots = count(batch.states["players"][:, :2]), batch.outcomes["bots"][:, :2]
    assert not counts[bots == 0].any()
    assert counts[bots == 1].any()


@pytest.mark.slow
@every_game
def test_compiled_and_plain_searches_agree(game):
    fast, plain = (engine_for(game, "search:6", build) for build in (Build.FAST, Build.PLAIN))
    searched = 0
    for position, _ in list(positions(engine_for(game, "heuristic"), 3, 15))[-3:]:
        moves, candidates = decision_of(fast, position, 2)
        assert decision_of(plain, position, 2) == (moves, candidates)
        searched += len(candidates)
    assert searched


@pytest.mark.slow
@every_game
def test_searches_keep_within_their_tables_at_a_full_table(game):
    bots = ["search:40", "lookahead", "search:9+mistakes=0.1", "random"]
    checked, fast = (engine_for(game, bots, build, players=4).play(0, 3) for build in (Build.CHECKED, Build.FAST))
    assert checked.last_moves == fast.last_moves


@pytest.mark.slow
@every_game
def test_lookahead_beats_the_heuristic(game):
    games = 400
    assert first_bots_wins(engine_for(game, "lookahead,heuristic"), games) > 0.55 - 4 * 0.5 / games**0.5
