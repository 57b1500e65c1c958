"""What BSG's stored columns mean to analyses that know no game."""

import polars as pl

from ...game.measures import Measure, stored

MEASURES = [
    stored("turns", "Turns in a game"),
    stored("decisions", "Decisions in a game"),
    Measure("winning_score", "The winner's final influence", pl.when(pl.col("rank") == 1).then("score")),
    stored("attacks", "Cylon attacks in a game"),
    stored("jumps", "Jumps in a game"),
    stored("challenges", "Challenges that a player makes"),
    stored("missions_resolved", "Missions that a player resolves"),
    Measure("influence_wins", "Share of games won on influence", pl.col("ending") == "influence"),
]
