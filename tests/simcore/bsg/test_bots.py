"""The heuristic bot: its targets over many seeded games, and its choices in positions made for them."""

import math
from functools import cache

import numpy as np
import pytest

from evenkeel.simcore.bsg.bots.heuristic import score_moves
from evenkeel.simcore.bsg.bots.notes import Notes
from evenkeel.simcore.bsg.data.ids import ids_of
from evenkeel.simcore.bsg.data.plans import Entry, make_plan
from evenkeel.simcore.bsg.decks import random_deck
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.limits import MAX_DECKS, MAX_FACES
from evenkeel.simcore.bsg.output.notation import move_text
from evenkeel.simcore.bsg.terms import History
from evenkeel.simcore.jit.primitives import copy_into
from evenkeel.simcore.model.forward_model import Ending, Moves, Outcome
from evenkeel.simcore.play.engine import Build, Engine
from evenkeel.simcore.play.loop import rules_key
from evenkeel.simcore.study.bots import find_bot, kernel_bot

from .positions import RICH, Position, Seat

COMPONENTS = BSG.baseline
BUILT_IN = [Entry(name, deck) for name, deck in COMPONENTS.decks.items()]
HEURISTIC, RANDOM = (kernel_bot(BSG, find_bot(BSG, name)) for name in ("heuristic", "random"))
BATCH = 50
ERRORS = 4
SELDOM_CHOSEN = {"BSG2-053", "BSG2-070", "BSG2-074", "BSG2-116", "BSG2-127"}
"""Text that so few games may not show in use; docs/bsg/guide.md gives the reasons."""


@cache
def random_decks(group):
    return [Entry("random", random_deck(COMPONENTS, group * MAX_DECKS + place)) for place in range(MAX_DECKS)]


def engine_for(decks, players=2, bots=(HEURISTIC,), build=Build.FAST):
    plan = make_plan(COMPONENTS, players, decks, bots=range(len(bots)))
    return Engine(BSG.forward_model, BSG.pack_rules(COMPONENTS), plan, bots, 1, build)


def batches(engine, games):
    return (engine.play(first, BATCH) for first in range(0, games, BATCH))


def outcomes_of(engine, games):
    return np.concatenate([batch.outcomes for batch in batches(engine, games)])


def error_of(share, games):
    return math.sqrt(share * (1 - share) / games)


def decks_of(kind):
    return BUILT_IN if kind == "built-in" else random_decks(0)


@pytest.mark.parametrize("decks", ["built-in", "random"])
def test_it_beats_random_play(decks):
    outcomes = outcomes_of(engine_for(decks_of(decks), bots=(HEURISTIC, RANDOM)), 2000)
    assert (outcomes["ranks"][:, 1] > 1).mean() >= 0.95


@pytest.mark.parametrize(
    ("decks", "players", "games"), [("built-in", 2, 10_000), ("random", 2, 4000), ("random", 6, 200)]
)
def test_it_finishes_its_games(decks, players, games):
    assert (outcomes_of(engine_for(decks_of(decks), players), games)["ending"] == Ending.FINISHED).all()


@pytest.mark.parametrize(("players", "games"), [(2, 5000), pytest.param(6, 600, marks=pytest.mark.slow)])
def test_mirror_matches_are_even_across_seats(players, games):
    won = (
        outcomes_of(engine_for([Entry("mirror", COMPONENTS.decks["cylon_swarm"])], players), games)["ranks"][
            :, :players
        ]
        == 1
    )
    shares = (won / won.sum(axis=1, keepdims=True)).mean(axis=0)
    assert np.abs(shares - 1 / players).max() < ERRORS * error_of(1 / players, games)


def test_no_built_in_deck_is_hopeless():
    wins, games = np.zeros(len(BUILT_IN)), np.zeros(len(BUILT_IN))
    for batch in batches(engine_for(BUILT_IN), 3600):
        decks = batch.states["players"]["deck_list"][:, :2]
        np.add.at(games, decks, 1)
        np.add.at(wins, decks, batch.outcomes["ranks"][:, :2] == 1)
    assert (wins / games).min() > 0.3 - ERRORS * error_of(0.3, games.min())


@pytest.mark.slow
def test_over_random_decks_every_card_is_played_and_its_text_used():
    history = np.zeros(MAX_FACES, np.int8)
    for group in range(8):
        for batch in batches(engine_for(random_decks(group), players=3), 1000):
            players = batch.states["players"]
            np.bitwise_or.at(history, players["faces"], players["histories"])
            np.bitwise_or.at(history, players["base"], players["base_history"])
    done = {key: history[face] for key, face in ids_of(COMPONENTS).faces.items()}
    assert {key for key in COMPONENTS.cards if not done[key] & History.PLAYED} <= SELDOM_CHOSEN
    with_text = [key for key, card in (COMPONENTS.bases | COMPONENTS.cards).items() if card.effect]
    assert {key for key in with_text if not done[key] & History.USED} <= SELDOM_CHOSEN


@pytest.mark.parametrize("game", range(6))
def test_with_random_decks_it_sees_nothing_hidden(game):
    engine, model = engine_for(random_decks(0), build=Build.PLAIN), BSG.forward_model
    state, guess, moves, guess_moves, notes = model.state(), model.state(), Moves(), Moves(), Notes()
    model.set_up(state, engine.rules, engine.plan, rules_key(engine.seed), game, Outcome())
    for key, move in enumerate(engine.play(game, 1).last_moves):
        model.advance(state, engine.rules, moves)
        if moves.count > 1 and key % 2 == 0:
            score_moves(state, engine.rules, HEURISTIC[1], notes, moves)
            copy_into(guess, state)
            model.determinize(guess, moves.seat, key)
            model.advance(guess, engine.rules, guess_moves)
            score_moves(guess, engine.rules, HEURISTIC[1], Notes(), guess_moves)
            assert guess_moves.scores[: moves.count] == moves.scores[: moves.count]
        model.apply(state, engine.rules, move)


def best(game):
    """The texts of the moves with the highest score."""
    moves = game.listed
    score_moves(game.state, game.rules, HEURISTIC[1], Notes(), moves)
    scores = moves.scores[: moves.count]
    chosen = [move for move, score in zip(moves.items, scores, strict=False) if score == max(scores)]
    return [move_text(game.ids, game.rules, game.state, moves.seat, move) for move in chosen]


def chooses(game, *words):
    return all(word in text for text in best(game) for word in words)


PLAIN_BASE = "Operations Room"


def seat(**described):
    return Seat(base=PLAIN_BASE, **described)


def test_equal_opponents_get_equal_scores():
    game = Position(seat(alert="Colonial Viper 442"), seat(), seat(), seat())
    assert len(best(game)) == 3


def test_it_attacks_the_opponent_whom_it_can_eliminate():
    game = Position(seat(alert="Colonial Viper 442"), seat(), seat(influence=3))
    assert chooses(game, "challenge C")


def test_it_weighs_a_challenge_by_the_mystic_values_of_the_deck_lists():
    def choice(own, other):
        own_side = seat(alert="Colonial Viper 113", deck=f"10 {own}", filler=0)
        return best(Position(own_side, seat(alert="Colonial Viper 113", deck=f"10 {other}", filler=0)))

    assert choice("BSG1-066", "BSG1-123")[0].startswith("challenge")
    assert choice("BSG1-123", "BSG1-066") == ["pass"]


def test_it_defends_with_anything_against_its_last_loss():
    game = Position(seat(alert="Colonial Viper 442"), seat(alert="Raptor 168", influence=3))
    assert chooses(game.start("challenge B"), "defend")


def test_it_keeps_a_boost_for_the_challenge_and_gives_it_to_its_own_unit():
    game = Position(seat(alert="Raptor 168", hand="Fire Support", stacks=RICH), seat(alert="Colonial Viper 113"))
    assert not chooses(game, "Fire Support")
    assert chooses(game.start("challenge B", "defend"), "play Fire Support")
    assert chooses(game.start("play Fire Support"), "Raptor 168")


def test_it_removes_the_opponents_best_unit():
    game = Position(seat(alert="BSG1-123", hand="Under Arrest", stacks=RICH), seat(alert="BSG1-109; BSG1-138"))
    assert chooses(game.start("play Under Arrest"), "Starbuck")


def test_it_plays_a_rewritten_card_by_its_new_text():
    changes = {"cards.BSG1-027.effect": "play: gain(target(player),4)"}
    game = Position(seat(hand="Fire Support", stacks=RICH), seat(), changes=changes)
    assert chooses(game, "play Fire Support")
    assert best(game.start("play Fire Support")) == ["choose A"]


def test_it_resolves_a_mission_before_its_units_challenge():
    game = Position(seat(alert="Shuttle Diplomacy; BSG1-123; Raptor 168"), seat())
    assert chooses(game, "resolve")


def test_it_builds_a_second_resource_for_a_cost_of_two():
    own = seat(stacks="base+1; S1", hand="BSG1-112; BSG1-020", deck="BSG1-020; BSG1-020")
    assert chooses(Position(own, seat(), phase="ready", first="A"), "supply", "S1")


def test_it_challenges_a_threat_that_it_can_beat():
    own = seat(alert="BSG1-155", reserve="3 Squadron 800", deck="Raptor 168")
    assert chooses(Position(own, seat(), phase="cylon", first="A"), "challenge")
