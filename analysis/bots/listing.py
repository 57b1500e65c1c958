"""The bots that come with each game."""

import polars as pl

from evenkeel.simcore.study.bots import known_bots
from evenkeel.simcore.study.game import find_game, game_names


def list_bots(*, game: str | None = None) -> pl.DataFrame:
    """Each built-in bot of one game or of all, by the name that `--bots` takes."""
    games = [find_game(name) for name in (game_names() if game is None else [game])]
    rows = [(one.name, name, description) for one in games for name, description in known_bots(one).items()]
    return pl.DataFrame(rows, ["game", "bot", "description"], orient="row")
