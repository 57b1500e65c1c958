"""What must hold for every game, with each number of players, set-up and bot."""

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.kernel.engine import Build
from evenkeel.simcore.kernel.machine import Ending, Moves, Outcome
from evenkeel.simcore.kernel.playout import rules_key
from evenkeel.simcore.kernel.primitives import copy_into
from evenkeel.simcore.kernel.records import unpack, values_of
from evenkeel.simcore.study.bots import kernel_bot
from evenkeel.simcore.study.game import find_game, game_names
from evenkeel.simcore.study.resolved import resolve

GAMES = [find_game(name) for name in game_names()]
TABLES = [(game.name, players, setup) for game in GAMES for players in game.player_counts for setup in game.setups]
GAMES_CHECKED = 400
every_game = pytest.mark.parametrize("game", game_names())
every_table = pytest.mark.parametrize(("game", "players", "setup"), TABLES)


def decks_for(game, players):
    """Random decks, which differ from table to table, if the game has decks."""
    return {"decks": f"random:{20 * players}..{20 * players + 11}"} if find_game(game).built_in_decks() else {}


def results_of(engine, first, count):
    batch = engine.play(first, count)
    return [
        (values_of(unpack(engine.machine.state, state)), values_of(unpack(Outcome, outcome)))
        for state, outcome in zip(batch.states, batch.outcomes, strict=True)
    ]


def decisions_of(study, number):
    """The plain state and the legal moves at each decision of one game."""
    engine = study.engine(0)
    machine, state, moves = engine.machine, engine.machine.state(), Moves()
    machine.set_up(state, engine.rules, engine.plan, rules_key(study.seed), number, Outcome())
    for move in engine.play(number, 1).last_moves:
        machine.advance(state, engine.rules, moves)
        assert move in moves.items[: moves.count]
        if moves.count > 1:
            yield engine, state, moves
        machine.apply(state, engine.rules, move)


@pytest.mark.slow
@every_table
@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize("scenario", ["baseline", "published"])
def test_invariants_and_bounds_hold_after_every_move(game, players, setup, bots, scenario):
    decks = decks_for(game, players) if scenario == "published" else {}
    study = resolve(Study(game, players=players, setup=setup, bots=bots, scenarios=scenario, **decks))
    count = GAMES_CHECKED // players if study.lineup else GAMES_CHECKED  # a game with decks grows with its table
    outcomes = study.engine(0, Build.CHECKED).play(0, count).outcomes
    assert (outcomes["ending"] == Ending.FINISHED).all()
    assert (outcomes["ranks"][:, :players].min(axis=1) == 1).all()
    assert outcomes["scores"].tolist() == study.engine(0).play(0, count).outcomes["scores"].tolist()


@pytest.mark.slow
@every_table
def test_plain_checked_and_fast_builds_play_the_same_games(game, players, setup):
    bots = ["heuristic"] * (players - 1) + ["random"]
    study = resolve(Study(game, players=players, setup=setup, bots=bots, **decks_for(game, players)))
    plain, checked, fast = (results_of(study.engine(0, build), 7, 2) for build in reversed(Build))
    assert plain == checked == fast


def tables_with_seat_bots():
    """For each game that has bots with rules of their own: each against the heuristic, and the fullest table."""
    for game in GAMES:
        if own := list(getattr(game, "seat_bots", ())):
            yield from ((game.name, ["heuristic", bot]) for bot in own)
            yield game.name, ["random", *own[1 - game.player_counts[-1] :]]
            yield game.name, ["heuristic", "random", own[-1], own[0]]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "bots"), list(tables_with_seat_bots()), ids=lambda value: "".join(value))
def test_tables_with_a_games_own_bots_keep_the_invariants_and_play_alike_in_every_build(game, bots):
    setup, scenario = find_game(game).setups[len(bots) > 2], "published" if "random" in bots else "baseline"
    study = resolve(Study(game, bots=bots, setup=setup, scenarios=scenario))
    plain, checked, fast = (study.engine(0, build) for build in reversed(Build))
    outcomes = checked.play(0, GAMES_CHECKED).outcomes
    assert (outcomes["ending"] == Ending.FINISHED).all()
    assert outcomes["scores"].tolist() == fast.play(0, GAMES_CHECKED).outcomes["scores"].tolist()
    assert results_of(plain, 7, 1) == results_of(checked, 7, 1) == results_of(fast, 7, 1)


@every_game
def test_a_game_does_not_depend_on_the_games_played_before_it(game):
    engine = resolve(Study(game)).engine(0)
    assert results_of(engine, 0, 9)[5:] == [results_of(engine, number, 1)[0] for number in range(5, 9)]


@every_game
def test_another_seed_plays_other_games(game):
    first, second = (resolve(Study(game, seed=seed)).engine(0).play(0, 1).last_moves for seed in (1, 2))
    assert first != second


@every_game
def test_no_move_is_listed_twice(game):
    for number in range(4):
        for _, _, moves in decisions_of(resolve(Study(game, bots="random")), number):
            assert len(set(moves.items[: moves.count])) == moves.count


@pytest.mark.parametrize(
    ("game", "players"),
    [(game.name, None) for game in GAMES] + [(game.name, 1) for game in GAMES if game.solo_opponent],
)
def test_the_heuristic_sees_nothing_hidden_and_remembers_nothing(game, players):
    study = resolve(Study(game, players=players))
    machine = find_game(game).machine
    _, weights = kernel_bot(find_game(game), study.bot("heuristic"))
    notes, guess, guess_moves, changed = machine.notes(), machine.state(), Moves(), 0
    for key, (engine, state, moves) in enumerate(decisions_of(study, 3)):
        machine.score_moves(state, engine.rules, weights, notes, moves)
        copy_into(guess, state)
        machine.determinize(guess, moves.seat, key)
        changed += values_of(guess) != values_of(state)
        machine.advance(guess, engine.rules, guess_moves)
        machine.score_moves(guess, engine.rules, weights, machine.notes(), guess_moves)
        assert guess_moves.items[: guess_moves.count] == moves.items[: moves.count]
        assert guess_moves.scores[: moves.count] == moves.scores[: moves.count]
    assert changed
