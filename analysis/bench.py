"""Times our games on one core, interleaved with a peer so that the ratio survives a busy machine."""

import hashlib
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.kernel.engine import Engine
from evenkeel.simcore.study.bots import DEFAULT_BOT, RANDOM
from evenkeel.simcore.study.game import find_game, game_names
from evenkeel.simcore.study.progress import progress_display
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

DEFAULT_SECONDS = 10.0
MAX_SECONDS = 3600
ROUNDS = 10
GAMES_A_CALL = 120
"""About as many as the runner hands a worker at once."""
SIGNATURE_GAMES = 200
PEER = "hearts"
PEER_PLAYERS = 4


@dataclass(frozen=True)
class _Entrant:
    game: str
    bot: str
    players: int
    signature: str | None
    play: Callable[[int], object]
    """Plays GAMES_A_CALL games from this number."""


def signature(engine: Engine) -> str:
    """A hash of how the first games went. A change that is only a speed-up leaves it alone."""
    outcomes = engine.play(0, SIGNATURE_GAMES).outcomes
    results = [outcomes[field].tolist() for field in ("ending", "decisions", "scores", "ranks")]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


def _ours(game: str, bot: str, progress: bool) -> _Entrant:
    study = resolve(Study(game, bots=bot))
    with progress_display(find_game(game).title, progress) as display:
        engine = study.engine(0, compiling=display.compiling)
    return _Entrant(game, bot, study.players, signature(engine), lambda first: engine.play(first, GAMES_A_CALL))


def _peer() -> list[_Entrant]:
    """OpenSpiel's hearts, played by its C++ random bots; nothing if it is not installed."""
    try:
        import pyspiel
    except ImportError:
        return []
    game = pyspiel.load_game(PEER)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(PEER_PLAYERS)]

    def play(first: int) -> None:
        for seed in range(first, first + GAMES_A_CALL):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return [_Entrant(f"{PEER} (OpenSpiel)", RANDOM, PEER_PLAYERS, None, play)]


def _games_per_second(entrant: _Entrant, seconds: float) -> float:
    start, games = time.thread_time(), 0
    while (elapsed := time.thread_time() - start) < seconds:
        entrant.play(games)
        games += GAMES_A_CALL
    return games / elapsed


def bench(*, seconds: float = DEFAULT_SECONDS, progress: bool = False) -> pl.DataFrame:
    """Games a second of CPU time for each game and bot, and their ratio to OpenSpiel's hearts if it is installed.

    The entrants take turns for ten rounds within about `seconds`; each figure is the median over the rounds.
    """
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"seconds must be above 0 and at most {MAX_SECONDS}, not {seconds}.")
    peer = _peer()
    entrants = [_ours(game, bot, progress) for game in game_names() for bot in (DEFAULT_BOT, RANDOM)] + peer
    turn = seconds / ROUNDS / len(entrants)
    rounds = [[_games_per_second(entrant, turn) for entrant in entrants] for _ in range(ROUNDS)]
    rows = [
        {
            "game": entrant.game,
            "bot": entrant.bot,
            "players": entrant.players,
            "games_per_second": round(statistics.median(rates[place] for rates in rounds)),
            "ratio_to_hearts": statistics.median(rates[place] / rates[-1] for rates in rounds) if peer else None,
            "signature": entrant.signature,
        }
        for place, entrant in enumerate(entrants)
    ]
    return pl.DataFrame(rows, schema_overrides={"ratio_to_hearts": pl.Float64})
