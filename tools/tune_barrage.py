"""Tunes the weights of Barrage's heuristic bot by self-play, and writes the file that Evenkeel ships.

    python tools/tune_barrage.py --out simcore/barrage/data/bots/heuristic.toml

It is an evolution strategy. Each generation seats pairs of opposite random changes to the current weights
in the same deals, against the same opponents, and moves the weights toward the changes that scored better.
Lineups are spread evenly, so each company and officer gets the same effort.
"""

import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from evenkeel.simcore.barrage.bots.weights import STAGES, AbilityWeights, StageWeights, Weights
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.limits import MAX_PLAYERS
from evenkeel.simcore.barrage.terms import Ability
from evenkeel.simcore.kernel.engine import Engine
from evenkeel.simcore.kernel.playout import Policy
from evenkeel.simcore.kernel.records import Array, Record, dtype_of, fields_of, pack

PRIOR = Path(__file__).with_name("barrage_prior.toml")
TABLES = (4, 4, 4, 4, 4, 4, 3, 2)
"""Each generation plays these numbers of players, in this mix."""
MATCHES = 512
GAMES_A_MATCH = 4
RIVALRY = 0.75
"""A bot's result is its score less this share of its opponents' mean, plus WIN_VP if it wins."""
WIN_VP = 10.0
DRAFT_GAMES = 20_000
FIRST_STEP, LAST_STEP = 0.5, 0.06
FIRST_SPREAD, LAST_SPREAD = 0.9, 0.55
SHARED_BY_STAGES = 0.7
"""The share of a trial change's variance that all five stages have in common."""

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Prior:
    """Vectors in the order of the packed `Weights`: stage by stage, then ability by ability."""

    start: Vector
    spread: Vector


def slots(record: type[Record]) -> Iterator[tuple[str, str | None]]:
    """The name of each number in a flat record: its field, and its key if the field is an array."""
    for name, layout in fields_of(record).items():
        keys = [key.name.lower() for key in layout.keys] if isinstance(layout, Array) else [None]
        yield from ((name, key) for key in keys)


def read_prior() -> Prior:
    file = tomllib.loads(PRIOR.read_text(encoding="utf-8"))
    starts, spreads = [], []
    for section, record, rows in (
        ("stages", StageWeights, STAGES),
        ("abilities", AbilityWeights, len(Ability)),
    ):
        tables = [(file[section][name], key) for name, key in slots(record)]
        entries = [entry[key] if isinstance(entry, dict) else entry for entry, key in tables]
        starts.append(np.linspace([e[0] for e in entries], [e[-2] for e in entries], rows).ravel())
        spreads.append(np.tile([e[-1] for e in entries], rows))
    return Prior(np.concatenate(starts), np.concatenate(spreads))


def weights_text(vector: Vector, command: str) -> str:
    stage_slots, ability_slots = list(slots(StageWeights)), list(slots(AbilityWeights))
    stages, abilities = np.split(vector.round(3) + 0.0, [STAGES * len(stage_slots)])
    lines = [
        "# The heuristic bot's weights; bots/weights.py declares them. They are made by",
        f"#   {command}",
    ]
    lines += ["", "# One number for each round.", "[stages]"]
    for slot, values in zip(stage_slots, stages.reshape(STAGES, -1).T, strict=True):
        lines.append(f"{'.'.join(filter(None, slot))} = {values.tolist()}")
    for ability, values in zip(Ability, abilities.reshape(len(Ability), -1), strict=True):
        if ability != Ability.NONE:
            lines += ["", f"[abilities.{ability.name.lower()}]"]
            lines += [f"{'.'.join(filter(None, s))} = {v}" for s, v in zip(ability_slots, values.tolist(), strict=True)]
    return "\n".join(lines) + "\n"


def trial_changes(random: np.random.Generator, size: int, bots: int) -> Vector:
    """Unit normal changes, in which a weight's five stages mostly move together."""
    changes = random.standard_normal((bots, size))
    per_stage = len(list(slots(StageWeights)))
    shared = np.tile(random.standard_normal((bots, per_stage)), STAGES)
    staged = changes[:, : STAGES * per_stage]
    staged[:] = SHARED_BY_STAGES**0.5 * shared + (1 - SHARED_BY_STAGES) ** 0.5 * staged
    return changes


def play_match(engine: Engine, first: int, bots: Vector) -> tuple[Vector, float]:
    """Each bot's mean result over a few games, and the mean score."""
    players = len(bots)
    weights: Any = np.ascontiguousarray(bots).view(dtype_of(Weights)).ravel()
    outcomes = engine.play(first, GAMES_A_MATCH, weights).outcomes
    scores = outcomes["scores"][:, :players].astype(float)
    opponents = (scores.sum(axis=1, keepdims=True) - scores) / (players - 1)
    results = scores - RIVALRY * opponents + WIN_VP * (outcomes["ranks"][:, :players] == 1)
    return np.bincount(outcomes["bots"][:, :players].ravel(), results.ravel()) / GAMES_A_MATCH, scores.mean()


def gradient(engine: Engine, players: int, mean: Vector, spread: Vector, match: int) -> tuple[Vector, float]:
    """One match's estimate of the way up, in units of the spread."""
    changes = trial_changes(np.random.default_rng([engine.seed, match]), len(mean), players)
    first = match * GAMES_A_MATCH * players
    (up, score), (down, _) = (play_match(engine, first, mean + sign * spread * changes) for sign in (1, -1))
    return (up - down) @ changes / (2 * players), score


def with_draft_worths(engine: Engine, mean: Vector) -> Vector:
    """Set each ability's draft weight to the mean lead in VP of the players who have it."""
    weights: Any = mean.copy().view(dtype_of(Weights))
    players = engine.play(0, DRAFT_GAMES, np.repeat(weights, MAX_PLAYERS)).states["players"]
    leads = players["vp"] - players["vp"].mean(axis=1, keepdims=True)
    rules = pack(engine.rules)[0]
    for owners, owner in (("companies", "company"), ("officers", "officer")):
        abilities = rules[owners]["ability"][players[owner]]
        for ability in np.unique(abilities):
            weights["abilities"]["draft"][0, ability] = leads[abilities == ability].mean()
    return np.asarray(weights.view(np.float64))


@click.command(help=__doc__)
@click.option("--generations", default=400, show_default=True)
@click.option("--seed", default=1001, show_default=True)
@click.option("--workers", default=2, show_default=True, help="The result does not depend on it.")
@click.option("--out", type=click.Path(path_type=Path), required=True)
def main(generations: int, seed: int, workers: int, out: Path) -> None:
    prior, components = read_prior(), BARRAGE.baseline
    mean, rules, bot = prior.start, BARRAGE.pack_rules(components), (Policy.HEURISTIC, Weights())
    engines = {
        n: Engine(BARRAGE.machine, rules, BARRAGE.plan(components, n, "assigned", []), [bot] * n, seed) for n in TABLES
    }
    with ThreadPoolExecutor(workers) as pool:
        for generation in range(generations):
            done = generation / generations
            spread = prior.spread * (FIRST_SPREAD + done * (LAST_SPREAD - FIRST_SPREAD))
            matches = enumerate(islice(cycle(TABLES), MATCHES), generation * MATCHES)
            jobs = [pool.submit(gradient, engines[n], n, mean, spread, match) for match, n in matches]
            steps, scores = zip(*(job.result() for job in jobs), strict=True)
            mean = mean + spread * np.mean(steps, axis=0) * FIRST_STEP * (LAST_STEP / FIRST_STEP) ** done
            if generation % 10 == 0:
                click.echo(f"generation {generation}: mean score {np.mean(scores):.1f}", err=True)
    command = f"python tools/tune_barrage.py --generations {generations} --seed {seed} --out FILE"
    out.write_text(weights_text(with_draft_worths(engines[MAX_PLAYERS], mean), command), encoding="utf-8")


if __name__ == "__main__":
    main()
