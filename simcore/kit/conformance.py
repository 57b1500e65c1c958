"""These checks must hold for every game. `check_game` runs them all, and the built-in games' tests run each alone."""

from collections.abc import Iterator
from typing import Any

from ..game.game import TEAM
from ..jit.primitives import copy_into
from ..jit.records import Packed, unpack, values_of
from ..model.forward_model import MAX_MOVES, Ending, Moves, Outcome
from ..play.context import MAX_GAME_MOVES
from ..play.engine import Build, Engine
from ..play.loop import rules_key
from ..store.rows import GAMES, SEATS, RowMaker
from ..study.bots import kernel_bot
from ..study.resolved import ResolvedStudy

PLAIN_GAMES = 4
SEEDED_GAMES = 30
"""These are enough that a game of one choice between two moves does not go the same way by chance."""
COMPARED_FROM = 7
"""The builds are compared from this game on, so that a batch does not start at 0."""
_ENDINGS = {
    Ending.UNFINISHED: f"was not over after {MAX_GAME_MOVES:,} moves",
    Ending.FAULT: f"listed more than {MAX_MOVES:,} moves, named a seat that is not playing, or filled a table",
}


def require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def _results(engine: Engine, first: int, count: int) -> list[Any]:
    batch = engine.play(first, count)
    return [
        (values_of(unpack(engine.forward_model.stored, state)), values_of(unpack(Outcome, outcome)))
        for state, outcome in zip(batch.states, batch.outcomes, strict=True)
    ]


def _start(engine: Engine, number: int) -> Any:
    state = engine.forward_model.state()
    engine.forward_model.set_up(state, engine.rules, engine.plan, rules_key(engine.seed), number, Outcome())
    return state


def _listed(moves: Moves) -> tuple[int, list[int]]:
    return moves.seat, moves.items[: moves.count]


def decisions_of(engine: Engine, number: int) -> Iterator[tuple[Any, Moves]]:
    """Yield the plain state and the legal moves at each decision of one game."""
    model, state, moves = engine.forward_model, _start(engine, number), Moves()
    for move in engine.play(number, 1).last_moves:
        model.advance(state, engine.rules, moves)
        require(move in moves.items[: moves.count], f"Game {number} goes differently when it is played again.")
        if moves.count > 1:
            yield state, moves
        model.apply(state, engine.rules, move)


def _finished(study: ResolvedStudy, engine: Engine, count: int) -> Packed:
    outcomes = engine.play(0, count).outcomes
    for number, outcome in enumerate(outcomes):
        require(outcome["ending"] == Ending.FINISHED, f"Game {number} {_ENDINGS.get(Ending(outcome['ending']))}.")
        best, may_all_lose = outcome["ranks"][: study.players].min(), study.target is not None
        require(best == 1 or (best > 1 and may_all_lose), f"Game {number} has no winner, or a seat has no rank.")
    return outcomes


def plain_games_finish(study: ResolvedStudy, count: int) -> None:
    """Every store, index and invariant is checked on the way."""
    engine = study.engine(0, Build.PLAIN)
    rules = values_of(engine.rules)
    _finished(study, engine, count)
    require(values_of(engine.rules) == rules, "A game changed its rules record, which all games share.")


def games_finish_and_score_alike(study: ResolvedStudy, count: int) -> None:
    """Play first with every index and invariant checked, and then without."""
    checked, fast = (_finished(study, study.engine(0, build), count) for build in (Build.CHECKED, Build.FAST))
    require(checked["scores"].tolist() == fast["scores"].tolist(), "The checked and fast builds score differently.")


def builds_agree(study: ResolvedStudy, count: int) -> None:
    plain, checked, fast = (_results(study.engine(0, build), COMPARED_FROM, count) for build in reversed(Build))
    require(plain == checked == fast, "Compiled games end differently from uncompiled ones. Does a number overflow?")


def games_stand_alone(study: ResolvedStudy, build: Build) -> None:
    engine = study.engine(0, build)
    alone = [_results(engine, number, 1)[0] for number in range(5, 9)]
    require(_results(engine, 0, 9)[5:] == alone, "A game depends on the games played before it.")


def seeds_differ(study: ResolvedStudy, build: Build) -> None:
    engines = [study.model_copy(update={"seed": seed}).engine(0, build) for seed in (1, 2)]
    first, second = ([engine.play(number, 1).last_moves for number in range(SEEDED_GAMES)] for engine in engines)
    require(first != second, "Another seed plays the same games.")


def moves_are_listed_once(study: ResolvedStudy, build: Build) -> None:
    engine, again = study.engine(0, build), Moves()
    for number in range(PLAIN_GAMES):
        for state, moves in decisions_of(engine, number):
            require(
                len(set(_listed(moves)[1])) == moves.count, f"Game {number} lists a move twice: {_listed(moves)[1]}."
            )
            if number == 0:
                before = values_of(state)
                engine.forward_model.advance(state, engine.rules, again)
                is_same = _listed(again) == _listed(moves) and values_of(state) == before
                require(is_same, "Listing the moves again changes them, or the state.")


def nothing_hidden_shows(study: ResolvedStudy, build: Build, number: int) -> None:
    """When all that a seat cannot know is drawn anew, it has the same moves, and a fresh heuristic likes them alike."""
    engine = study.engine(0, build)
    model, (_, weights) = engine.forward_model, kernel_bot(study.seated_game(), study.bot(study.bots[0]))
    notes, guess, guessed = model.notes(), model.state(), Moves()
    changed = []
    for key, (state, moves) in enumerate(decisions_of(engine, number)):
        before = values_of(state)
        copy_into(guess, state)
        model.determinize(guess, moves.seat, key)
        changed.append(values_of(guess) != before)
        model.advance(guess, engine.rules, guessed)
        require(_listed(guessed) == _listed(moves), "A seat's moves change when what it cannot know is dealt anew.")
        model.check(guess, engine.rules)
        if model.score_moves:
            model.score_moves(state, engine.rules, weights, notes, moves)
            require(values_of(state) == before, "The heuristic changes the state.")
            model.score_moves(guess, engine.rules, weights, model.notes(), guessed)
            is_blind = guessed.scores[: moves.count] == moves.scores[: moves.count]
            require(is_blind, "The heuristic's scores depend on something hidden, or on an earlier decision.")
    require(any(changed) or not changed, "Nothing is ever drawn anew, not even the chance to come.")


def games_are_stored_and_told(study: ResolvedStudy, build: Build) -> None:
    engine, game = study.engine(0, build), study.seated_game()
    batch, maker = engine.play(0, 2), RowMaker(study)
    tables = maker.tables(0, batch)
    require((len(tables[GAMES]), len(tables[SEATS])) == (2, 2 * study.players), "A game or a seat has no row.")
    seats = tables[SEATS].to_pylist() if game.score_sources else []
    for seat in seats:
        mates = [one for one in seats if (one["game"], one.get(TEAM)) == (seat["game"], seat.get(TEAM)) and game.teams]
        own, team = (sum(one[column] for one in side for column in game.score_sources) for side in ([seat], mates))
        require(
            seat["score"] in (own, team if game.teams else own),
            f"A seat's `score_sources` add up to {own}, and its score is {seat['score']}. Add what is missing.",
        )
    log = list(game.narrator(study.components(0), engine.rules, _start(engine, 1)).whole_game(batch.last_moves))
    require(log and all(isinstance(line, str) for line in log), "A game's log is not lines of text.")
