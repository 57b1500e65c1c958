"""Plays a stored game again, checks it against its stored rows, and tells it move by move."""

import os

import polars as pl

from ..errors import InputError
from ..kernel.engine import Batch, Engine
from ..kernel.machine import Outcome
from ..kernel.playout import rules_key
from .progress import progress_display
from .results import ResultSet, scan_shard, scenario_number, shards_of
from .rows import RowMaker


def _changed_engine(results: ResultSet, detail: str) -> InputError:
    return InputError(
        f"The games in {results.folder} were played by an engine that plays differently from this one ({detail}). "
        f"Its tables and report still work. To replay or extend it, use Evenkeel {results.manifest.evenkeel_version}, "
        "or run the study into a new folder."
    )


def play_again(results: ResultSet, engine: Engine, scenario: int, number: int) -> Batch:
    """One stored game, played anew. Raises `InputError` unless every stored value comes out the same."""
    shards = [shard for shard in shards_of(results, scenario) if 0 <= number - shard.first < shard.count]
    batch = engine.play(number, 1)
    for name, table in RowMaker(results.manifest.study).tables(scenario, batch).items():
        stored = scan_shard(results, name, shards[0]).filter(pl.col("game") == number).collect()
        for column in set(stored.columns) & set(table.column_names):
            if stored[column].to_list() != table[column].to_pylist():
                raise _changed_engine(results, f"`{column}` differs in game {number}")
    return batch


def replay(
    results: ResultSet | str | os.PathLike[str], game: int, *, scenario: str | None = None, progress: bool = False
) -> str:
    """The log of one stored game, numbered from 0. `scenario` is the study's first unless it is named."""
    results = results if isinstance(results, ResultSet) else ResultSet(results)
    study, which = results.manifest.study, scenario_number(results, scenario)
    rules, name = study.seated_game(), results.scenarios[which]
    if not any(0 <= game - shard.first < shard.count for shard in shards_of(results, which)):
        stored = results.manifest.games_stored(which)
        raise InputError(f"There is no game {game}: scenario {name} has {stored:,} games, numbered from 0.")
    if study.engine_version != rules.version:
        raise _changed_engine(results, f"version {study.engine_version}, not {rules.version}")
    with progress_display(rules.title, progress) as display:
        engine = study.engine(which, compiling=display.compiling)
    batch = play_again(results, engine, which, game)

    state, outcome = rules.machine.state(), Outcome()
    rules.machine.set_up(state, engine.rules, engine.plan, rules_key(study.seed), game, outcome)
    bots = ", ".join(study.roster[bot] for bot in outcome.bots[: study.players])
    heading = [f"{rules.title}, game {game} of scenario {name} (deal {outcome.deal}, seed {study.seed})"]
    heading.append(f"Bots by seat: {bots}")
    return "\n".join([*heading, *rules.narrate(study.components(which), state, batch.last_moves)])
