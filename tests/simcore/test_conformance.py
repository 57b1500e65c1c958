"""The conformance suite on the built-in games, with each number of players, set-up and bot."""

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.game.decks import DeckGame
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.kit import conformance
from evenkeel.simcore.kit.checking import CHECKED_GAMES
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

GAMES = [find_game(name) for name in built_in_games()]
TABLES = [(game.name, players, setup) for game in GAMES for players in game.player_counts for setup in game.setups]
every_game = pytest.mark.parametrize("game", built_in_games())
every_table = pytest.mark.parametrize(("game", "players", "setup"), TABLES)


def decks_for(game, players):
    """Random decks, which differ from table to table, if the game has decks."""
    return {"decks": f"random:{20 * players}..{20 * players + 11}"} if isinstance(find_game(game), DeckGame) else {}


@pytest.mark.slow
@every_table
@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize("scenario", ["baseline", "published"])
def test_invariants_and_bounds_hold_after_every_move(game, players, setup, bots, scenario):
    decks = decks_for(game, players) if scenario == "published" else {}
    study = resolve(Study(game, players=players, setup=setup, bots=bots, scenarios=scenario, **decks))
    count = CHECKED_GAMES // players if study.lineup else CHECKED_GAMES  # a game with decks grows with its table
    conformance.games_finish_and_score_alike(study, count)


@pytest.mark.slow
@every_table
def test_plain_checked_and_fast_builds_play_the_same_games(game, players, setup):
    bots = ["heuristic"] * (players - 1) + ["random"]
    study = resolve(Study(game, players=players, setup=setup, bots=bots, **decks_for(game, players)))
    conformance.builds_agree(study, 2)


def tables_with_seat_bots():
    """For each game that has bots with rules of their own: each against the heuristic, and the fullest table."""
    for game in GAMES:
        if own := list(getattr(game, "seat_bots", ())):
            yield from ((game.name, ["heuristic", bot]) for bot in own)
            yield game.name, ["random", *own[1 - game.player_counts[-1] :]]
            yield game.name, ["heuristic", "random", own[-1], own[0]]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "bots"), list(tables_with_seat_bots()), ids=lambda value: "".join(value))
def test_tables_with_a_games_own_bots_keep_the_invariants_and_play_alike_in_every_build(game, bots):
    setup, scenario = find_game(game).setups[len(bots) > 2], "published" if "random" in bots else "baseline"
    study = resolve(Study(game, bots=bots, setup=setup, scenarios=scenario))
    conformance.games_finish_and_score_alike(study, CHECKED_GAMES)
    conformance.builds_agree(study, 1)


@every_game
def test_a_game_does_not_depend_on_the_games_played_before_it(game):
    conformance.games_stand_alone(resolve(Study(game)), Build.FAST)


@every_game
def test_another_seed_plays_other_games(game):
    conformance.seeds_differ(resolve(Study(game)), Build.FAST)


@every_game
def test_no_move_is_listed_twice(game):
    conformance.moves_are_listed_once(resolve(Study(game, bots="random")), Build.FAST)


@every_game
def test_a_game_has_its_rows_and_its_log(game):
    conformance.games_are_stored_and_told(resolve(Study(game)), Build.FAST)


@pytest.mark.parametrize(
    ("game", "players"),
    [(game.name, None) for game in GAMES] + [(game.name, 1) for game in GAMES if game.solo_opponent],
)
def test_the_heuristic_sees_nothing_hidden_and_remembers_nothing(game, players):
    conformance.nothing_hidden_shows(resolve(Study(game, players=players)), Build.FAST, 3)
