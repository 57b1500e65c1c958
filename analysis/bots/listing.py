"""Lists the bots that come with each game."""

import polars as pl

from evenkeel.simcore.game.game import find_game, usable_games
from evenkeel.simcore.study.bots import known_bots


def list_bots(*, game: str | None = None) -> pl.DataFrame:
    """List the built-in bots of one game or of all, by the names that `--bots` takes."""
    games = usable_games() if game is None else [find_game(game)]
    rows = [(one.name, name, description) for one in games for name, description in known_bots(one).items()]
    return pl.DataFrame(rows, ["game", "bot", "description"], orient="row")
