"""Plays a baseline and other scenarios on the same deals, and compares them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import Out
from evenkeel.simcore.game.parameters import differences
from evenkeel.simcore.runner.run import default_folder
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve, scenarios_of
from evenkeel.simcore.study.scenarios import idle_settings
from evenkeel.simcore.study.study import Study

from ..learning.adapting import adaptable, adapted_entries
from ..session.folders import claim, experiment_folder
from ..session.session import Entry, open_session
from ..tables.rates import DEFAULT_BAND, checked_band
from .arms import Arm, By, by_text, groupings_for, play_arms
from .baseline import stored_baselines
from .comparison import ComparisonAnswer, contrasts_of, warnings_of
from .inventions import judged_inventions
from .precision import Goal


def _one_each(study: Study, whole: ResolvedStudy) -> list[Entry]:
    sources = study.scenarios if isinstance(study.scenarios, list | tuple) else [study.scenarios]
    studies = [replace(study, scenarios=[str(source)]) for source in sources] or [study]
    alone = [whole.model_copy(update={"scenarios": [scenario]}) for scenario in whole.scenarios]
    return [Entry(resolved, flags_of(one, resolved)) for one, resolved in zip(studies, alone, strict=True)]


def _idle_settings(study: Study, baseline: Entry, entries: Sequence[Entry]) -> Iterator[str]:
    """Warn of the scenarios, and the settings within them, that leave things as the baseline has them."""
    inherited = scenarios_of(replace(study, scenarios=(), set={}))[0].changes
    game, before = baseline.study.seated_game(), baseline.study.components(0)
    for entry, scenario in zip(entries, scenarios_of(study), strict=True):
        changed = differences(before, entry.study.components(0))
        if not changed:
            yield f"Scenario {entry.name} has every value of the baseline, so it changes nothing."
        else:
            yield from idle_settings(game, inherited, scenario.changes, changed)


def require_change(study: Study) -> None:
    if not study.scenarios and not study.set:
        raise InputError("A what-if needs a change. Give `set=` a path and its value, or `scenarios=` a file.")


def whatif(
    study: Study,
    *,
    by: By = None,
    out: Out = None,
    precision: float | None = None,
    max_games: int | None = None,
    band: float = DEFAULT_BAND,
    adapt: float | None = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> ComparisonAnswer:
    """Play the study's `baseline`, and its `scenarios` and `set` on top of that, on the same deals.

    `by` names the columns of the win rates; by default each of the game's factors has rows of its own. With
    `precision`, play goes on until every difference is known to that many points either way, or to `max_games`.
    With `adapt`, `expert` plays, and plays again after so many minutes of training under each side's rules.

    >>> whatif(Study("barrage", set={"start.credits": 8}), by="officer").rates
    """
    require_change(study)
    if adapt is not None:
        study = adaptable(study, adapt)
    band, goal, whole = checked_band(band), Goal.of(study, precision, max_games), resolve(study)
    baseline, entries = Entry.of(replace(study, scenarios=(), set={})), _one_each(study, whole)
    idle = list(_idle_settings(study, baseline, entries))
    folder = experiment_folder(out, "whatif", [baseline.study, whole], adapt, force)
    homes = [(entry, folder / entry.folder_name) for entry in (baseline, *entries)]
    if out is None:  # where `run` would put it, and so where the next experiment finds it
        homes[0] = baseline, default_folder(baseline.study)

    def compared(games: int) -> ComparisonAnswer:
        kept = next((replace(arm, games=games) for arm in stored if arm.games >= games), None)
        arms = [Arm(results, 0, games) for results in session.store(homes[1:] if kept else homes, games)]
        named = [(entry.name, arm) for entry, arm in zip(entries, arms[-len(entries) :], strict=True)]
        command = command_line("whatif", flags=flags_of(study, whole), by=by_text(by), games=games, adapt=adapt)
        return ComparisonAnswer(
            contrasts_of(kept or arms[0], named, groupings), groupings, band, command, folder=folder
        )

    with open_session(whole.game, workers, scheduler, progress, force) as session:
        groupings = groupings_for(baseline.study.seated_game(), session.sample(baseline.study).schema, by)
        claim(folder, "whatif")
        stored = list(stored_baselines(session, baseline, folder.parent))
        found = compared(goal.reach(lambda games: compared(games).interim, session.note))
        if (source := found.baseline.results) in [arm.results for arm in stored]:
            session.note(f"Reusing the baseline's games in {source.folder}.")
        each = zip(found.contrasts, entries, scenarios_of(study), strict=True)
        new = [
            row for one, entry, own in each for row in judged_inventions(session, folder, one, entry, own.changes, band)
        ]
        found = replace(found, new=pl.concat(new)) if new else found
        if adapt is not None:
            before, *after = play_arms(
                session, folder, adapted_entries(session, [baseline, *entries], adapt, folder), found.baseline.games
            )
            later = contrasts_of(before, [(one.name, arm) for one, arm in zip(entries, after, strict=True)], groupings)
            pairs = zip(found.contrasts, later, strict=True)
            found = replace(found, contrasts=[replace(contrast, adapted=adapted) for contrast, adapted in pairs])
    warnings = [f"Baseline: {warning}" for warning in baseline.study.scenarios[0].cautions]
    warnings += [text for one in found.contrasts for text in warnings_of(one)]
    warnings += found.baseline.association_notes(groupings)
    return replace(found, warnings=[*idle, *warnings])
