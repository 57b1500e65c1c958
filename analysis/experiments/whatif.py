"""Plays a baseline and other scenarios on the same deals, and compares them."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.study.limits import MAX_GAMES
from evenkeel.simcore.study.parameters import differences, flatten
from evenkeel.simcore.study.resolved import ResolvedStudy, bounded, flags_of, resolve, scenarios_of
from evenkeel.simcore.study.runner import Scheduler
from evenkeel.simcore.study.study import Study

from ..rates import DEFAULT_BAND, checked_band
from .arms import By, groupings_for, schema_of
from .comparison import Comparison, cautions_of, contrasts_of
from .playing import Entry, Out, Player, experiment_folder, open_player
from .precision import Look, checked_precision, play_until


def games_or_limit(study: Study, precision: float | None) -> int | None:
    """The games to play. With a precision it is the most, and there is no limit unless the study gives one."""
    if precision is not None:
        checked_precision(precision)
    return None if precision is not None and study.games is None else study.game_count


def command_for(kind: str, flags: str, by: By, games: int, *more: str) -> str:
    columns = [by] if isinstance(by, str) else by or []
    return f"evenkeel {kind} {flags} " + shlex.join([*more, *(["--by", ",".join(columns)] if by else []), "--games", str(games)])


def _one_each(study: Study, whole: ResolvedStudy) -> list[Entry]:
    sources = study.scenarios if isinstance(study.scenarios, list | tuple) else [study.scenarios]
    studies = [replace(study, scenarios=[source]) for source in sources] or [study]
    alone = [whole.model_copy(update={"scenarios": [scenario]}) for scenario in whole.scenarios]
    return [Entry(resolved, flags_of(one, resolved)) for one, resolved in zip(studies, alone, strict=True)]


def _idle_settings(study: Study, baseline: Entry, entries: Sequence[Entry]) -> Iterator[str]:
    """Warnings for the scenarios, and the settings within them, that leave things as the baseline has them."""
    inherited = len(scenarios_of(replace(study, scenarios=(), set={}))[0].changes)
    for entry, scenario in zip(entries, scenarios_of(study), strict=True):
        if not differences(baseline.study.components(0), entry.study.components(0)):
            yield f"Scenario {entry.name} has every value of the baseline, so it changes nothing."
        else:
            game = entry.study.seated_game()
            for change in idle_changes(game, scenario.changes, inherited):
                yield f"{change.origin}: {change.path} already has that value in the baseline."


def whatif(
    study: Study,
    by: By = None,
    *,
    out: Out = None,
    precision: float | None = None,
    band: float = DEFAULT_BAND,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
) -> Comparison:
    """Play the study's `baseline`, and its `scenarios` and `set` on top of that, on the same deals.

    `by` names the columns of the win rates; by default each of the game's factors has rows of its own. With
    `precision`, play goes on until every difference is known to that many points either way, or to the study's `games`.

    >>> whatif(Study("barrage", set={"start.credits": 8}), "officer").rates  # doctest: +SKIP
    """
    if not study.scenarios and not study.set:
        raise InputError("A what-if needs a change. Give --set PATH=VALUE or --scenario FILE.")
    band, limit, whole = checked_band(band), games_or_limit(study, precision), resolve(study)
    baseline, entries = Entry.of(replace(study, scenarios=(), set={})), _one_each(study, whole)
    groupings = groupings_for(whole.seated_game(), schema_of(baseline.study), by)
    idle = list(_idle_settings(study, baseline, entries))
    folder = experiment_folder(out, "whatif", [baseline.study, whole])

    def compared(games: int) -> Comparison:
        first, *others = player.play([baseline, *entries], games)
        named = [(entry.name, arm) for entry, arm in zip(entries, others, strict=True)]
        command = command_for("whatif", flags_of(study, whole), by, games)
        return Comparison(contrasts_of(first, named, groupings), groupings, band, command, folder=folder)

    def look(games: int) -> Look:
        found = compared(games)
        return Look(found.widest, found.baseline.games_a_deal)

    with open_player(folder, whole, workers, scheduler, progress) as player:
        player.share_baseline(baseline, in_default_folder=out is None)
        found = compared(games_to_play(precision, look, limit, player.display.note))
    cautions = [f"Baseline: {caution}" for caution in baseline.study.scenarios[0].cautions]
    return replace(found, warnings=[*idle, *cautions, *(text for one in found.contrasts for text in cautions_of(one))])
