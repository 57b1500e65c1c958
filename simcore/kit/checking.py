"""`check_game` runs every check on a game, at each of its tables."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..game.game import Game, find_game
from ..play.engine import Build
from ..runner.progress import progress_display
from ..study.bots import DEFAULT_BOT, EXPERT, RANDOM, SEARCH, find_bot, has_expert, known_bots
from ..study.resolved import ResolvedStudy, resolve
from ..study.scenarios import BASELINE
from ..study.study import Study, as_list
from . import conformance as checks
from .conformance import PLAIN_GAMES
from .faults import blaming
from .game import KitGame
from .secrecy import secrets_are_kept

CHECKED_GAMES = 400
SEARCHED_GAMES = 4


class Check(NamedTuple):
    table: Study
    run: Callable[[ResolvedStudy], None]


def _stages(game: Game[Any]) -> Iterator[tuple[str, list[Check]]]:
    """A network is slow uncompiled, so it plays only the compiled games."""
    usual, has_heuristic = (
        Study(game.name, players=game.default_players, scenarios=BASELINE),
        game.forward_model.score_moves,
    )
    own = [
        bot for bot in known_bots(game) if has_heuristic and bot.partition(":")[0] in (DEFAULT_BOT, *game.numbered_bots)
    ]
    tables = [
        replace(usual, players=players, setup=setup, scenarios=scenario, bots=bots)
        for players in game.player_counts
        for setup in game.setups
        for scenario in (BASELINE, *game.shipped("scenarios"))
        for bots in (RANDOM, *own)
    ]

    def among_random(bot: str) -> list[Study]:
        return [replace(usual, players=count, bots=[bot] + [RANDOM] * (count - 1)) for count in game.player_counts]

    def each(studies: list[Study], *runs: Callable[[ResolvedStudy], None]) -> list[Check]:
        return [Check(study, run) for study in studies for run in runs]

    mixed = among_random(DEFAULT_BOT if has_heuristic else RANDOM)
    yield "Games end", each(tables, partial(checks.plain_games_finish, count=PLAIN_GAMES))
    told = (
        partial(check, build=Build.PLAIN) for check in (checks.moves_are_listed_once, checks.games_are_stored_and_told)
    )
    yield "Moves, columns and replays", each(mixed, *told)
    hidden = [partial(checks.nothing_hidden_shows, build=Build.PLAIN, number=number) for number in range(PLAIN_GAMES)]
    hidden += [partial(secrets_are_kept, game.design, games=PLAIN_GAMES)] if isinstance(game, KitGame) else []
    yield "Nothing hidden shows", each(mixed, *hidden)
    alike = partial(checks.games_finish_and_score_alike, count=CHECKED_GAMES)
    yield "Compiled games", each(tables, alike, partial(checks.builds_agree, count=1))
    searched = (
        partial(checks.games_finish_and_score_alike, count=SEARCHED_GAMES),
        partial(checks.games_stand_alone, build=Build.FAST),
    )
    yield (
        "Bots that look ahead or have learned",
        [
            *each(among_random(f"{SEARCH}:20"), *searched),
            *each(among_random(EXPERT) if has_expert(game) else [], *searched),
            Check(replace(usual, bots=RANDOM), partial(checks.seeds_differ, build=Build.FAST)),
        ],
    )


def check_secrets(study: ResolvedStudy) -> None:
    """Raise `EvenkeelError` if a bot that learns a kit game would be shown what its seat cannot see."""
    game = find_game(study.game)
    if isinstance(game, KitGame) and game.design.functions.keys() & {"inputs", "redeal"}:
        with blaming():
            secrets_are_kept(game.design, study.with_bots([find_bot(game, RANDOM)] * study.players), PLAIN_GAMES)


def check_game(name: str, *, progress: bool = True) -> None:
    """Run the conformance suite on an installed game, with each number of players, built-in scenario and bot.

    It raises at the first fault. The uncompiled checks come first, so that most faults have a Python traceback.
    """
    game = find_game(name)
    stages = list(_stages(game))
    with progress_display(game.title, progress) as display:
        for number, (title, stage) in enumerate(stages, 1):
            display.note(f"Checking {game.title}, {number} of {len(stages)}: {title.lower()}.")
            for table, run in stage:
                try:
                    study = resolve(table)
                    for build in (Build.CHECKED, Build.FAST) if title.startswith("Compiled") else ():
                        study.engine(0, build, display.compiling)
                    run(study)
                except Exception as error:
                    bots = ",".join(as_list(table.bots))
                    error.add_note(f"In {name} with {table.players} players, bots {bots}, scenario {table.scenarios}.")
                    raise
