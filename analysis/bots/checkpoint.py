"""Saves what a tuning has done so far, so that it can go on after an interruption."""

from pydantic import BaseModel


class Test(BaseModel):
    """Records one sequential test of a change against the best weights before it."""

    after_games: int
    n: int
    win_rate: float | None
    low: float
    high: float
    verdict: str


class Checkpoint(BaseModel):
    identity: str
    best: list[float]
    centre: list[float]
    """It is the current mean of the evolution strategy's samples."""
    average: list[float]
    """It averages the centres, with more weight on the later ones, and is what gets tested."""
    generations: int = 0
    games: int = 0
    seconds: float = 0.0
    tests: list[Test] = []
