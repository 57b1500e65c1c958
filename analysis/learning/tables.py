"""Seats the bot that learns: at the tables where it trains, and in the one seat where it is measured."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.game import Game, find_game
from evenkeel.simcore.jit.vectors import WEIGHT_SCALE
from evenkeel.simcore.study.bots import DEFAULT_BOT, EXPERT, RANDOM, Bot, Manner, find_bot, usual_weights
from evenkeel.simcore.study.networks import (
    Layers,
    NetworkFile,
    input_names,
    layer_shapes,
    network_in,
    weights_with_network,
)
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from evenkeel.simcore.study.study import Study

from ..session.session import seed_for
from ..tables.counted_seats import automas
from ..tables.selection import listed

FIRST_PRIOR_WEIGHT = 1.5
"""A blank network plays by the usual weights, and explores a move e to this power less for each unit of its gap."""
VARIED_TABLES = 60
MIXED_SHARE = 0.25
"""At this share of the varied tables, every other seat is the heuristic's, so the bot meets play unlike its own."""


def has_prior(game: Game[Any]) -> bool:
    return bool((support := game.forward_model.network_support) and support.has_prior)


def blank_network(game: Game[Any]) -> NetworkFile:
    shapes = layer_shapes(*(len(input_names(game, record)) for record in ("observation", "move_inputs")))
    layers: Layers = {name: np.zeros(shape, np.int16) for name, shape in shapes.items()}
    layers["prior_weights"][0] = FIRST_PRIOR_WEIGHT * WEIGHT_SCALE
    return NetworkFile(layers, usual_weights(game) if has_prior(game) else {})


def network_bot(game: Game[Any], name: str, network: NetworkFile, *, is_learning: bool = False) -> Bot:
    weights = weights_with_network(game, network.content(game), name)
    return Bot(name, name, Manner(policy="expert", is_learning=is_learning), weights)


def with_experts(study: Study) -> Study:
    """Put `expert` in the default bot's place, unless the study already has a bot with a network."""
    table = resolve(study)
    if any(table.bot(name).manner.policy == EXPERT for name in table.bot_weights):
        return study
    if set(table.bots) - set(automas(table)) != {DEFAULT_BOT}:
        raise InputError(f"Only expert or a network file can learn, not {table.played_by}. Name one in `bots=`.")
    bots = [EXPERT if name == DEFAULT_BOT else name for name in table.bots]
    return replace(study, bots=EXPERT if len(set(bots)) == 1 else bots, players=table.players)


def learner_of(table: ResolvedStudy) -> tuple[str, NetworkFile]:
    """Return the name and the network of the table's one bot that can learn."""
    names = [name for name in table.bot_weights if table.bot(name).manner.policy == EXPERT]
    if (
        len(names) > 1
        or table.bot(names[0]).manner != Manner(policy="expert")
        or (table.lineup and table.lineup.pilots)
    ):
        raise InputError("One network learns, with no modifier and no `pilots=`. Give `bots=` one such name.")
    network = network_in(find_game(table.game), table.bot(names[0]).weights)
    assert network is not None
    return names[0], network


def in_place_of(table: ResolvedStudy, name: str, bot: Bot, *, only_once: bool = False) -> ResolvedStudy:
    """Give the bot every seat of the named one, or only its first."""
    places = [place for place, seated in enumerate(table.bots) if seated == name][: 1 if only_once else None]
    return table.with_bots([bot if place in places else table.bot(one) for place, one in enumerate(table.bots)])


def varied_tables(game: Game[Any], seed: int, learner: Bot) -> Iterator[ResolvedStudy]:
    draw, usual = Random(seed), DEFAULT_BOT if game.forward_model.score_moves else RANDOM
    for number in range(VARIED_TABLES):
        fields: dict[str, Any] = {"bots": usual, **game.variation(draw)}
        table = resolve(Study(game.name, seed=seed_for(seed, "varied", number), **fields))
        table = in_place_of(table, usual, learner)
        if draw.random() < MIXED_SHARE and not automas(table) and usual != RANDOM:
            table = table.with_bots([(learner, find_bot(game, usual))[place % 2] for place in range(table.players)])
        yield table


def usual_tables(study: Study, home: ResolvedStudy, name: str, learner: Bot) -> Iterator[ResolvedStudy]:
    """Seat the learner at the study's own table, or at those round it that a bot of this game should know."""
    is_open = study.players is None and len(home.bot_weights) == 1
    variations = home.seated_game().usual_variations(home.components(0), None if is_open else home.players)
    if study.fix or len(home.bot_weights) > 1 or len(variations) == 1:
        yield in_place_of(home, name, learner)
        return
    for changes in variations:
        yield in_place_of(resolve(replace(study, bots=RANDOM, **changes)), RANDOM, learner)


def can_go_on(study: Study) -> bool:
    """Tell whether the study names a network to train further, or leaves that to an `expert` which fits the game."""
    if set(listed(study.bots)) - {DEFAULT_BOT, EXPERT}:
        return True
    try:
        return bool(find_bot(find_game(study.game), EXPERT))
    except InputError:
        return False
