"""Times games on one core, in turns with a peer so that the ratio survives a busy machine."""

import hashlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.play.engine import Build, Engine
from evenkeel.simcore.runner.chunking import Pace
from evenkeel.simcore.runner.progress import progress_display
from evenkeel.simcore.study.bots import DEFAULT_BOT, DEFAULT_SIMULATIONS, EXPERT, LOOKAHEAD, RANDOM, SEARCH
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

ROUNDS = 10
NEVER_MISSED = (0, 4, 9)
"""An entrant whose one game takes longer than its turn sits out the other rounds until it is even."""
CALL_SECONDS = 0.03
MAX_CALL_GAMES = 200
SIGNATURE_GAMES = 200
COUNTED_PEER_GAMES = 100
QUICK_BOTS = (DEFAULT_BOT, RANDOM)
SLOW_BOTS = (EXPERT, LOOKAHEAD, f"{SEARCH}:{DEFAULT_SIMULATIONS}")
YARDSTICK = "hearts"
PEERS = (YARDSTICK, "backgammon")
COMPILED, UNCOMPILED, PEER = "compiled", "uncompiled", "OpenSpiel C++"


@dataclass
class _Entrant:
    game: str
    bot: str
    code: str
    players: int
    play: Callable[[range], float]
    signature: str | None = None
    games: int = 0
    decisions: float = 0
    turns: list[tuple[int, float]] = field(default_factory=list)
    pace: Pace = field(default_factory=lambda: Pace(CALL_SECONDS, MAX_CALL_GAMES))

    @property
    def seconds(self) -> float:
        return sum(seconds for _, seconds in self.turns)

    def take_turn(self, allowed: float) -> None:
        """Play at least one game, and go on until about so many seconds of CPU time are spent."""
        first, spent = self.games, 0.0
        while not spent or spent < allowed:
            count, start = self.pace.size(MAX_CALL_GAMES, 1), time.thread_time()
            self.decisions += self.play(range(self.games, self.games + count))
            taken = time.thread_time() - start
            self.pace.record(count, taken)
            self.games, spent = self.games + count, spent + taken
        self.turns.append((self.games - first, spent))


def signature(engine: Engine) -> str:
    """Hash the results of the first games. A change that is only a speed-up leaves the hash alone."""
    outcomes = engine.play(0, SIGNATURE_GAMES).outcomes
    results = [outcomes[name].tolist() for name in ("ending", "decisions", "scores", "ranks")]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


def _entrant(game: str, bot: str, build: Build, compiling: Callable[[int, int], None]) -> _Entrant:
    study = resolve(Study(game, bots=bot))
    engine = study.engine(0, build, compiling)

    def play(games: range) -> int:
        return int(engine.play(games.start, len(games)).outcomes["decisions"].sum())

    if build is Build.PLAIN:
        return _Entrant(game, bot, UNCOMPILED, study.players, play)
    return _Entrant(
        game, bot, COMPILED, study.players, play, signature(engine) if bot in (*QUICK_BOTS, EXPERT) else None
    )


def _ours(game: str, quick: bool, progress: bool) -> Iterator[_Entrant]:
    with progress_display(find_game(game).title, progress) as display:
        for bot in QUICK_BOTS:
            yield _entrant(game, bot, Build.FAST, display.compiling)
        if quick:
            return
        for bot in SLOW_BOTS:
            try:
                yield _entrant(game, bot, Build.FAST, display.compiling)
            except InputError as error:
                display.note(f"Leaving out {bot} in {game}: {error}")
        yield _entrant(game, DEFAULT_BOT, Build.PLAIN, display.compiling)


def _peer(pyspiel: Any, name: str) -> _Entrant:
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]
    decisions = 0
    for seed in range(COUNTED_PEER_GAMES):  # apart from the timing, and without forced moves, as ours are counted
        played, state = game.new_initial_state(), game.new_initial_state()
        pyspiel.evaluate_bots(played, bots, seed)
        for action in played.history():
            decisions += not state.is_chance_node() and len(state.legal_actions()) > 1
            state.apply_action(action)

    def play(games: range) -> float:
        for seed in games:
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return len(games) * decisions / COUNTED_PEER_GAMES

    return _Entrant(name, RANDOM, PEER, len(bots), play)


def _peers() -> list[_Entrant]:
    try:
        import pyspiel
    except ImportError:
        return []
    return [_peer(pyspiel, name) for name in PEERS]


def _ratio(entrant: _Entrant, yardstick: _Entrant) -> float:
    """Divide an entrant's games by those that the yardstick would have played in the same seconds of each round."""
    rounds = zip(entrant.turns, yardstick.turns, strict=True)
    return entrant.games / sum(seconds * games / taken for (_, seconds), (games, taken) in rounds)


def time_kernels(seconds: float, quick: bool, progress: bool) -> list[dict[str, Any]]:
    peers = _peers()
    entrants = [entrant for game in built_in_games() for entrant in _ours(game, quick, progress)] + peers
    turn = seconds / ROUNDS / len(entrants)
    for number in range(ROUNDS):
        for entrant in entrants:
            if entrant.code == PEER or number in NEVER_MISSED or entrant.seconds < turn * (number + 1):
                entrant.take_turn(turn)
            else:
                entrant.turns.append((0, 0.0))
    return [
        {
            "game": entrant.game,
            "bot": entrant.bot,
            "code": entrant.code,
            "players": entrant.players,
            "games": entrant.games,
            "games_per_second": entrant.games / entrant.seconds,
            "decisions_per_second": round(entrant.decisions / entrant.seconds),
            "ratio_to_hearts": _ratio(entrant, peers[0]) if peers else None,
            "signature": entrant.signature,
        }
        for entrant in entrants
    ]
