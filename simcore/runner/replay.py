"""Plays a stored game again, checks it against its stored rows, and tells it move by move."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl

from ..errors import InputError
from ..game.game import Game
from ..game.plugins import built_in_games
from ..model.forward_model import Outcome
from ..play.engine import Batch, Engine
from ..play.loop import rules_key
from ..store.manifest import Manifest, Shard
from ..store.results import Results, ResultSet, opened, scenario_number, shards_of
from ..store.rows import RowMaker
from .progress import progress_display


def _changed_engine(folder: Path, manifest: Manifest, detail: str) -> InputError:
    is_edited = manifest.study.game not in built_in_games() or manifest.evenkeel_version == version("evenkeel")
    own = " and the game's code as it was" if is_edited else ""
    return InputError(
        f"The games in {folder} were played by an engine that plays differently from this one ({detail}). "
        f"Its tables and report still work. To replay or extend it, use Evenkeel {manifest.evenkeel_version}{own}, "
        "or run the study into a new folder."
    )


def require_same_engine(results: ResultSet) -> None:
    if (stored := results.study.engine_version) != results.game.version:
        raise _changed_engine(results.folder, results.manifest, f"version {stored}, not {results.game.version}")


def play_again(folder: Path, manifest: Manifest, engine: Engine, shard: Shard, first: int, count: int = 1) -> Batch:
    """Play games of a shard again. Raises `InputError` unless every stored value comes out the same."""
    batch = engine.play(first, count)
    for name, table in RowMaker(manifest.study).tables(shard.scenario, batch).items():
        stored = pl.scan_parquet(shard.path(folder, name), glob=False, hive_partitioning=False)
        rows = stored.filter(pl.col("game").is_between(first, first + count, closed="left")).collect()
        for column in set(rows.columns) & set(table.column_names):
            if rows[column].to_list() != table[column].to_pylist():
                raise _changed_engine(folder, manifest, f"`{column}` differs from game {first} on")
    return batch


@dataclass(frozen=True)
class Replay:
    """Holds a stored game, checked and set up again. It can be told once, as telling it plays it."""

    game: Game[Any]
    components: Any
    rules: Any
    heading: list[str]
    state: Any
    """It is a plain state: just after set-up at first, and then as far as the log has been read."""
    moves: list[int]

    def lines(self) -> Iterator[str]:
        return self.game.narrator(self.components, self.rules, self.state).whole_game(self.moves)

    def stretches(self) -> Iterator[list[str]]:
        """Yield the log cut at its blank lines: set-up, each round or turn, and the result.

        As each is handed over, `state` is the position at its end.
        """
        stretch: list[str] = []
        for line in self.lines():
            if line:
                stretch.append(line)
            elif stretch:
                yield stretch
                stretch = []
        if stretch:
            yield stretch


def stored_game(results: ResultSet, game: int, scenario: int, progress: bool) -> tuple[Engine, list[int]]:
    """Return the engine that played a stored game, and all its moves."""
    shard = next((shard for shard in shards_of(results, scenario) if 0 <= game - shard.first < shard.count), None)
    if shard is None:
        name, stored = results.scenarios[scenario], results.manifest.games_stored(scenario)
        raise InputError(f"There is no game {game}: scenario {name} has {stored:,} games, numbered from 0.")
    require_same_engine(results)
    with progress_display(results.game.title, progress) as display:
        engine = results.study.engine(scenario, compiling=display.compiling)
    return engine, play_again(results.folder, results.manifest, engine, shard, game).last_moves


def open_replay(results: ResultSet, game: int, scenario: str | None = None, progress: bool = False) -> Replay:
    study, which = results.study, scenario_number(results, scenario)
    rules, name = study.seated_game(), results.scenarios[which]
    engine, moves = stored_game(results, game, which, progress)
    state, outcome = rules.forward_model.state(), Outcome()
    rules.forward_model.set_up(state, engine.rules, engine.plan, rules_key(study.seed), game, outcome)
    bots = ", ".join(study.roster[bot] for bot in outcome.bots[: study.players])
    heading = [f"{rules.title}, game {game} of scenario {name} (deal {outcome.deal}, seed {study.seed})"]
    heading.append(f"Bots by seat: {bots}")
    return Replay(rules, study.components(which), engine.rules, heading, state, moves)


def replay(results: Results, game: int, *, scenario: str | None = None, progress: bool = False) -> str:
    """Return the log of one stored game, numbered from 0. `scenario` is the study's first unless it is named."""
    again = open_replay(opened(results), game, scenario, progress)
    return "\n".join([*again.heading, *again.lines()])
