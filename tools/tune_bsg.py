"""Tunes the weights of the Battlestar Galactica heuristic bot by self-play, and writes the file that Evenkeel ships.

    python tools/tune_bsg.py --out simcore/bsg/data/bots/heuristic.toml

It is an evolution strategy. Each match sets two opposite random changes to the current weights against each
other, in the same deals from both sides, and the weights move toward the changes that won more. Half of the
matches use the built-in decks and half random ones, so that the weights suit cards that no built-in deck has.
"""

import tomllib
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from evenkeel.simcore.bsg.bots.weights import Weights
from evenkeel.simcore.bsg.data.plans import Entry, make_plan
from evenkeel.simcore.bsg.decks import random_deck
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.limits import MAX_DECKS
from evenkeel.simcore.kernel.engine import Engine
from evenkeel.simcore.kernel.playout import Policy
from evenkeel.simcore.kernel.records import Array, dtype_of, fields_of

PRIOR = Path(__file__).with_name("bsg_prior.toml")
TABLES = (2, 2, 2, 2, 2, 2, 2, 4)
"""Each generation plays these numbers of players, in this mix."""
MATCHES = 512
DEALS_A_MATCH = 2
FIRST_STEP, LAST_STEP = 4.0, 0.8
FLOORS = {"timing.act": 0.0, "text.exhaust": 1.8}
"""Self-play alone prices activated abilities so low that some cards would never be played."""

Vector = NDArray[np.float64]


def weight_names() -> Iterator[str]:
    """In the order of the packed `Weights`."""
    for name, layout in fields_of(Weights).items():
        yield from [f"{name}.{key.name.lower()}" for key in layout.keys] if isinstance(layout, Array) else [name]


def read_prior() -> tuple[Vector, Vector]:
    """Each weight's first value and spread; both are 0 for one that the file leaves out."""
    file = tomllib.loads(PRIOR.read_text(encoding="utf-8"))
    paths = [name.partition(".") for name in weight_names()]
    start, spread = np.transpose([file[name].get(key, [0, 0]) if key else file[name] for name, _, key in paths])
    return start, spread


def weights_text(vector: Vector, command: str) -> str:
    values = zip(weight_names(), (vector.round(3) + 0.0).tolist(), strict=True)
    lines = [f"{name} = {value}" for name, value in values if value or "." not in name]
    heading = "# The heuristic bot's weights; bots/weights.py says what each means. They are made by"
    return "\n".join([heading, f"#   {command}", "", *lines, ""])


def make_engines(seed: int) -> list[Engine]:
    """One for each entry of `TABLES` with the built-in decks, and one with random decks of its own."""
    components, engines = BSG.baseline, []
    rules, bots = BSG.pack_rules(components), [(Policy.HEURISTIC, Weights())] * 2
    built_in = [Entry(name, deck) for name, deck in components.decks.items()]
    for table, players in enumerate(TABLES):
        first = (seed * len(TABLES) + table) * MAX_DECKS
        drawn = [Entry("random", random_deck(components, first + place)) for place in range(MAX_DECKS)]
        plans = [make_plan(components, players, decks, bots=(0, 1)) for decks in (built_in, drawn)]
        engines += [Engine(BSG.machine, rules, plan, bots, seed) for plan in plans]
    return engines


def lead(engine: Engine, first: int, bots: Vector) -> float:
    """How many more games the first bot wins than the second, as a share of those played."""
    weights: Any = bots.view(dtype_of(Weights)).ravel()
    outcomes = engine.play(first, DEALS_A_MATCH, weights).outcomes
    return float(((outcomes["ranks"] == 1) * (1 - 2 * outcomes["bots"])).sum()) / DEALS_A_MATCH


def gradient(engine: Engine, mean: Vector, spread: Vector, match: int) -> Vector:
    """One match's estimate of the way up, in units of the spread."""
    random = np.random.default_rng([engine.seed, match])
    change, first = random.standard_normal(len(mean)), int(random.integers(1 << 30))
    up, down = mean + spread * change, mean - spread * change
    return change * (lead(engine, first, np.stack([up, down])) - lead(engine, first, np.stack([down, up]))) / 2


@click.command(help=__doc__)
@click.option("--generations", default=250, show_default=True)
@click.option("--seed", default=1001, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), required=True)
def main(generations: int, seed: int, out: Path) -> None:
    (mean, spread), engines = read_prior(), make_engines(seed)
    for generation in range(generations):
        matches = enumerate(islice(cycle(engines), MATCHES), generation * MATCHES)
        step = np.mean([gradient(engine, mean, spread, match) for match, engine in matches], axis=0)
        mean = mean + spread * step * FIRST_STEP * (LAST_STEP / FIRST_STEP) ** (generation / generations)
        if generation % 10 == 0:
            click.echo(f"generation {generation} of {generations}", err=True)
    mean = np.maximum(mean, [FLOORS.get(name, -np.inf) for name in weight_names()])
    command = f"python tools/tune_bsg.py --generations {generations} --seed {seed} --out FILE"
    out.write_text(weights_text(mean, command), encoding="utf-8")


if __name__ == "__main__":
    main()
