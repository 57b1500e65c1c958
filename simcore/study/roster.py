"""Turns a study's `bots` and `players` into a bot for each player."""

from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..files.values import bounded, whole_number
from ..game.game import Game
from .bots import DEFAULT_BOT, Bot, find_bot, seat_bots_of
from .study import Study, as_list, folder_of

SOLO = 1


def _solo_table(game: Game[Any], opponent: str, listed: list[Bot]) -> list[Bot]:
    """Seat one bot and the game's own opponent. Either may be left unnamed."""
    own = [bot for bot in listed if bot.name in seat_bots_of(game)] or [find_bot(game, opponent)]
    others = [bot for bot in listed if bot.name not in seat_bots_of(game)] or [find_bot(game, DEFAULT_BOT)]
    if len(own) > 1 or len(others) > 1:
        raise InputError(
            f"The solo game seats one bot and one opponent, as in {DEFAULT_BOT},{opponent}, but bots names "
            f"{', '.join(bot.name for bot in listed)}. Name fewer, or play with {len(listed)} players."
        )
    return others + own


def _fill_table(game: Game[Any], listed: list[Bot], players: Any) -> list[Bot]:
    """Choose a bot for each seat. A list with one of the game's own opponents in it sets the number of players too."""
    if players is None:
        has_opponent = len(listed) > 1 and any(bot.name in seat_bots_of(game) for bot in listed)
        players = len(listed) if has_opponent else game.default_players
    with suppress(ValueError):
        if game.solo_opponent and whole_number(players) == SOLO:
            return _solo_table(game, game.solo_opponent, listed)
    try:
        seats = bounded(players, f"players in {game.title}", game.player_counts[0], game.player_counts[-1])
    except InputError as error:
        raise InputError(f"{error} For the solo game, give {SOLO}." if game.solo_opponent else str(error)) from None
    if len(listed) not in (1, seats, game.teams):
        by_team = f" one for each of the {game.teams} teams," if 1 < game.teams < seats else ""
        raise InputError(f"bots names {len(listed)} bots for {seats} players. Give one name,{by_team} or {seats}.")
    return [listed[seat % len(listed)] for seat in range(seats)]


def bots_of(game: Game[Any], study: Study) -> tuple[list[Bot], dict[str, Bot]]:
    folder = folder_of(study)
    listed = [find_bot(game, name, folder) for names in as_list(study.bots) for name in names.split(",")]
    return _fill_table(game, listed, study.players), {
        deck: find_bot(game, str(bot), folder) for deck, bot in study.pilots.items()
    }
