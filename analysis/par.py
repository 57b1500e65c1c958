"""What a fair win rate is. At a table with an opponent that has rules of its own, it is not 1 / players."""

from collections.abc import Collection

import polars as pl

from evenkeel.simcore.study.bots import SeatBots
from evenkeel.simcore.study.results import ResultSet, whole_deals


def players_only(results: ResultSet, columns: Collection[str]) -> pl.Expr | None:
    """Which seats count towards a rate that is about these columns, if not all do.

    Such an opponent sits apart and has no part in some factors, so the gap between it and the players would show in
    every rate. Unless the rate is by bot, only the players' seats count; with none, those of the first bot.
    """
    study = results.manifest.study
    game = study.seated_game()
    if "bot" in columns or not isinstance(game, SeatBots) or game.seat_bots.keys().isdisjoint(study.bots):
        return None
    return pl.col("bot").is_in([bot for bot in study.bots if bot not in game.seat_bots] or study.bots[:1])


def fair_rate(results: ResultSet, scenario: int, columns: Collection[str] = ()) -> float:
    """The mean win rate of the seats that count."""
    even, counted = 1 / results.manifest.study.players, players_only(results, columns)
    if counted is None:
        return even
    wins = seats = 0.0
    for frame in whole_deals(results, scenario, ["bot", "win_share"]):
        shares = frame.filter(counted)["win_share"]
        wins, seats = wins + float(shares.sum()), seats + shares.count()
    return wins / seats if seats else even
