"""Plays a run, a what-if or a sweep in growing stages, so that its rates can be shown while it plays.

A result set is extended game by game, so the stages store just the games that the command alone would.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from evenkeel import analysis, simcore
from evenkeel.analysis.tables.rates import DEFAULT_BAND
from evenkeel.reports.core.document import Section
from evenkeel.reports.core.numbers import GAP
from evenkeel.reports.experiments import comparison, sweep
from evenkeel.reports.run.rates import rates_section
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.runner.progress import Progress

from ..studies import study_from
from .news import Figure, News

FIRST_GAMES, MOST_GROWTH = 40, 25
STAGE_SECONDS, STAGE_SHARE = 1.5, 0.25
"""A stage takes about so long, or this share of the time so far. Each reads all the games again."""
TELL_SECONDS = 0.25
MOVERS = "The groups that move most are charted, or one if none clearly does. The table has all."
MATCHUP = ("deck", "opponent")


@dataclass(frozen=True)
class Stage:
    games: int
    rates: list[pl.DataFrame]
    figures: list[Figure]
    warnings: list[str]


def _run(study: simcore.Study, flags: dict[str, Any]) -> Stage:
    results = simcore.run(study, progress=True)
    has_matchups = results.study.has_field and results.study.players == 2 and not flags["by"]
    tables = {by: analysis.win_rates(results, by=by) for by in (flags["by"] or None, *[MATCHUP] * has_matchups)}
    figures = [Figure.of(rates_section(results, rates, by, DEFAULT_BAND)) for by, rates in tables.items()]
    warnings = [caution for scenario in results.study.scenarios for caution in scenario.cautions]
    return Stage(results.manifest.games, list(tables.values()), figures, warnings)


def _whatif(study: simcore.Study, flags: dict[str, Any]) -> Stage:
    found = analysis.whatif(study, by=flags["by"], progress=True)
    sections = [
        comparison.rates_section(found, one, grouping) for one in found.contrasts for grouping in found.groupings
    ]
    return Stage(study.games, [found.rates], list(map(Figure.of, sections)), list(found.warnings))


def _sweep(study: simcore.Study, flags: dict[str, Any]) -> Stage:
    """With two numbers, each group that clearly moves has a chart of its own."""
    found, figures = analysis.sweep(study, dict(flags["vary"]), by=flags["by"], progress=True), []
    for section in (sweep.rates_section(found, one) for one in found.groupings):
        grids = [
            Section(f"{section.title}: {one.title}", f"{one.reading} {MOVERS}", one.chart, section.tables)
            for one in section.panels
        ]
        figures += [Figure.of(one, has_marks=False) for one in grids or [section]]
    return Stage(study.games, [found.rates], figures, list(found.warnings))


STAGED = {"run": _run, "whatif": _whatif, "sweep": _sweep}


class Teller(Progress):
    """Tells the page how far the work has come. Within a stage, that is of all the stages together."""

    def __init__(self, tell: Callable[[News], None]) -> None:
        self.tell, self._told = tell, 0.0
        self.notes: list[str] = []
        self._first, self._played, self._seconds = 0, 0.0, 0.0
        self.begin("Playing")

    def begin(self, activity: str, games: tuple[int, int, int] | None = None) -> None:
        """`games` are those before this stage, after it, and in the end."""
        self._activity, self._games, self._has_folder = activity, games, False
        self._last: tuple[float, int] | None = None
        if games is None:
            self.restart()

    def restart(self) -> None:
        self._last, self._played, self._seconds = None, 0.0, 0.0

    def found(self, folder: Path) -> None:
        """A command names its own folder first. That changes if a file is edited between two stages."""
        if not self._has_folder:
            self._has_folder = True
            self.tell(News(folder=str(folder)))

    def note(self, message: str) -> None:
        self.notes.append(message)

    def compiling(self, done: int, total: int) -> None:
        self.tell(
            News(
                activity="Compiling the game. It takes under a minute, the first time only.",
                share=None,
                seconds_left=None,
            )
        )

    def playing(self, done: int, total: int) -> None:
        now, last = time.monotonic(), self._last
        self._last = now, done
        if last is None or done < last[1] or total <= self._first:
            self._first = done
            return
        before, after, end = self._games or (self._first, total, total)
        scale = (after - before) / (total - self._first)
        self._played, self._seconds = self._played + scale * (done - last[1]), self._seconds + now - last[0]
        if now - self._told >= TELL_SECONDS and self._played:
            self._told, played = now, before + scale * (done - self._first)
            left = (end - played) * self._seconds / self._played if self._seconds > TELL_SECONDS else None
            self.tell(
                News(
                    activity=f"{self._activity}: {played:,.0f} of {end:,} games", share=played / end, seconds_left=left
                )
            )


def _sizes(total: int, teller: Teller, play: Callable[[int], Stage]) -> Iterator[Stage]:
    start, done, games = time.monotonic(), 0, min(FIRST_GAMES, total)
    while done < total:
        teller.begin("Playing", (done, games, total))
        began = time.monotonic()
        yield (stage := play(games))
        now, added, done = time.monotonic(), games - done, stage.games
        seconds = max(STAGE_SECONDS, STAGE_SHARE * (now - start))
        more = max(FIRST_GAMES, added * max(1 + STAGE_SHARE, seconds / (now - began)))
        games = min(total, max(done + done // 10, int(float(f"{min(MOST_GROWTH * done, done + more):.2g}"))))


def play_in_stages(command: str, flags: dict[str, Any], teller: Teller) -> None:
    study = study_from(flags["target"], flags)
    total = bounded(study.games, "games", 1, MAX_GAMES)
    for stage in _sizes(total, teller, lambda games: STAGED[command](replace(study, games=games), flags)):
        reaches = (rates.select((pl.col("high") - pl.col("low")).max() / 2).item() for rates in stage.rates)
        widest = max((reach for reach in reaches if reach is not None), default=None)
        note = f"After {stage.games:,} games{'' if command == 'run' else ' of each scenario'}"
        note += f", the widest interval is ±{GAP.text(widest)} points." if widest is not None else "."
        is_last = stage.games >= total
        note += "" if is_last else " These are not the final figures, and one that looks good now may be luck."
        teller.tell(News(figures=stage.figures, figures_note=note, warnings=stage.warnings if is_last else []))
