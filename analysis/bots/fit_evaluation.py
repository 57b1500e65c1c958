"""Fits a game's evaluation to the results of self-play, and writes its `bots/evaluation.toml`.

python -m evenkeel.analysis.bots.fit_evaluation barrage --by-score --out simcore/barrage/bots/evaluation.toml
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from evenkeel.simcore import Study
from evenkeel.simcore.game.decks import DeckGame
from evenkeel.simcore.game.game import Game, find_game
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.model.search_support import MAX_STAGES
from evenkeel.simcore.study.resolved import resolve

from ..stats.intervals import Floats

BOT = "heuristic+mistakes=0.03"
"""A few mistakes bring positions that a search meets and the heuristic alone would not."""
TABLES = {2: 0.7, 3: 0.15, 4: 0.15}
LAST_CLOCK = 9
RIDGE = 2.0

Sample = tuple[Floats, Floats]


def studies(game: Game[Any], games: int, seed: int, scenarios: Sequence[str]) -> Iterator[Study]:
    pools: list[Any] = [(), "random:0..39"] if isinstance(game, DeckGame) else [()]
    for players, share in TABLES.items():
        for decks in pools:
            count = round(games * share / len(pools))
            yield Study(game.name, games=count, players=players, seed=seed, bots=BOT, decks=decks, scenarios=scenarios)


def samples(study: Study, features: int, point: float | None) -> Iterator[tuple[int, Sample]]:
    engine = resolve(study).engine(0)
    for number in range(int(study.games)):
        outcome = engine.play(number, 1).outcomes[0]
        won, scores = outcome["ranks"][: study.players] == 1, outcome["scores"][: study.players]
        shares = won / won.sum() if point is None else softmax(point * scores)
        for clock in range(1, LAST_CLOCK + 1 if outcome["ending"] == Ending.FINISHED else 0):
            described = engine.features_at(number, clock)
            if described["seats"] == 0:
                break
            yield int(described["stage"]), (described["rows"][: study.players, :features].copy(), shares)


def fit(stage: list[Sample], kept: Floats, free: Sequence[int]) -> tuple[Floats, float]:
    """Fit a conditional logit (McFadden, 1974) with a ridge penalty. Return its coefficients and pseudo R-squared.

    Only the `free` features are fitted, on top of the coefficients that are `kept`.
    """
    tables = [[sample for sample in stage if len(sample[1]) == players] for players in TABLES]
    groups = [(np.array([x for x, _ in table]), np.array([y for _, y in table])) for table in tables if table]
    centred = [(rows - rows.mean(axis=1, keepdims=True), shares) for rows, shares in groups]
    scale = np.concatenate([rows.reshape(-1, rows.shape[2]) for rows, _ in centred]).std(axis=0)
    scale[(scale < 1e-9) | ~np.isin(np.arange(len(scale)), free)] = np.inf

    def loss(scaled: Floats) -> tuple[float, Floats]:
        total, slope = RIDGE * scaled @ scaled, 2 * RIDGE * scaled
        for rows, shares in centred:
            chances = log_softmax(rows @ (kept + scaled / scale), axis=1)
            total -= (shares * chances).sum()
            slope += np.einsum("gs,gst->t", np.exp(chances) - shares, rows) / scale
        return float(total), slope

    start = np.zeros(len(scale))
    best = minimize(loss, start, jac=True, method="L-BFGS-B")
    return kept + best.x / scale, 1 - best.fun / loss(start)[0]


@click.command(help=__doc__)
@click.argument("name", metavar="GAME")
@click.option("--games", default=20_000, show_default=True)
@click.option("--seed", default=1001, show_default=True)
@click.option("--by-score", is_flag=True, help="Learn from the final scores, where they say more than who won.")
@click.option("--scenario", "scenarios", multiple=True, help="Play this scenario.")
@click.option("--only", multiple=True, help="Fit this feature, and keep the others' coefficients.")
@click.option("--out", type=click.Path(path_type=Path), required=True)
def main(
    name: str, games: int, seed: int, by_score: bool, scenarios: Sequence[str], only: Sequence[str], out: Path
) -> None:
    game = find_game(name)
    support = game.forward_model.search_support
    if support is None:
        raise click.UsageError(f"{game.title} has no evaluation.")
    features = {feature.name.lower(): feature for feature in support.features}
    if unknown := set(only) - set(features):
        raise click.UsageError(f"There is no feature {min(unknown)}. Choose from {', '.join(features)}.")
    free = [features[feature] for feature in only or features]
    stages = defaultdict(list)
    for study in studies(game, games, seed, scenarios):
        for stage, sample in samples(
            study, len(support.features), support.evaluation.strength_per_point if by_score else None
        ):
            stages[stage].append(sample)
    columns = []
    for stage in range(max(stages) + 1):
        kept = np.array(support.evaluation.coefficients[stage][: len(features)])
        kept[free] = 0
        coefficients, explained = fit(stages[stage], kept, free)
        columns.append(coefficients)
        print(f"stage {stage}: {len(stages[stage]):,} positions, {explained:.0%} explained", file=sys.stderr)
    columns += columns[-1:] * (MAX_STAGES - len(columns))
    flags = "".join([*(f" --scenario {one}" for one in scenarios), *(f" --only {one}" for one in only)])
    command = f"{name} --games {games} --seed {seed}{' --by-score' if by_score else ''}{flags} --out FILE"
    lines = ["# The evaluation's coefficients, one for each stage; features.py declares the features. They are made by"]
    if only and out.exists():  # the commands that made the other coefficients still hold
        lines = [line for line in out.read_text(encoding="utf-8").splitlines() if line.startswith("#")]
    lines += [f"#   python -m evenkeel.analysis.bots.fit_evaluation {command}", ""]
    for feature in support.features:
        lines.append(f"{feature.name.lower()} = {[round(float(column[feature]), 4) + 0.0 for column in columns]}")
    out.write_text("\n".join([*lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
