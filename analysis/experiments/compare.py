"""Compares stored result sets."""

from collections.abc import Iterator
from dataclasses import replace

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.store.results import Results, ResultSet, opened, scenario_number
from evenkeel.simcore.study.command_line import command_line
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..tables.rates import DEFAULT_BAND, checked_band
from .arms import Arm, By, by_text, groupings_for
from .comparison import ComparisonAnswer, contrasts_of, warnings_of


def whole_arm(results: ResultSet, number: int) -> Arm:
    if not (games := results.manifest.games_stored(number)):
        name = results.scenarios[number]
        raise InputError(f"{results.folder} holds no games of scenario {name}. Finish it with `{results.command}`.")
    return Arm(results, number, games)


def _settings(study: ResolvedStudy) -> dict[str, object]:
    lineup = study.lineup
    return {
        "Players": study.players,
        "Set-up": study.setup,
        "Held still": ", ".join(f"{column}={value}" for column, value in study.fix),
        "Bots": ", ".join(study.bots if len(set(study.bots)) > 1 else study.bots[:1]),
        "Decks": ", ".join(lineup.contenders) if lineup else "",
        "Field": ", ".join(f"{name}:{weight:g}" for name, weight in lineup.field) if lineup else "",
        "Pilots": ", ".join(f"{deck}={bot}" for deck, bot in lineup.pilots.items()) if lineup else "",
        "Seed": study.seed,
        "Engine version": study.engine_version,
    }


def _study_differences(first: Arm, second: Arm) -> Iterator[tuple[str, str, str]]:
    before, after = _settings(first.study), _settings(second.study)
    for name in before:
        if before[name] != after[name]:
            yield name, str(before[name]) or "none", str(after[name]) or "none"
    if before["Bots"] == after["Bots"] and first.study.bot_weights != second.study.bot_weights:
        yield "The bots' weights", "one set", "another"
    if first.games != second.games:
        yield "Games", f"{first.games:,}", f"{second.games:,}"


def _share_deals(first: Arm, second: Arm) -> bool:
    return all(getattr(first.study, key) == getattr(second.study, key) for key in ("seed", "players", "setup"))


def compare(
    first: Results, second: Results, *, by: By = None, baseline: str | None = None, band: float = DEFAULT_BAND
) -> ComparisonAnswer:
    """Compare each scenario of the `second` result set with the first of the `first`, or the one that `baseline` names.

    Sets with the same seed, players and set-up are compared on the deals that both have; others on all their games.
    """
    first, second = opened(first), opened(second)
    if (games := (first.study.game, second.study.game))[0] != games[1]:
        raise InputError(f"{first.folder} holds {games[0]} and {second.folder} holds {games[1]}. Give two of one game.")
    before = whole_arm(first, scenario_number(first, baseline))
    is_one_set = first.folder.resolve() == second.folder.resolve() and len(first.scenarios) > 1
    numbers = [number for number in range(len(second.scenarios)) if not (is_one_set and number == before.number)]
    others = [whole_arm(second, number) for number in numbers]
    unlike, warnings = list(_study_differences(before, others[0])), []
    if not _share_deals(before, others[0]):
        warnings.append("The studies do not share their deals, so the intervals are wider than a what-if's would be.")
    elif len(sizes := {arm.games for arm in (before, *others)}) > 1:
        before, *others = (replace(arm, games=min(sizes)) for arm in (before, *others))
        warnings.append(f"Only the {min(sizes):,} games that both studies have are compared.")
    if before.even != others[0].even:
        warnings.append(
            f"A fair win rate is {before.even:.1%} in the first study and {others[0].even:.1%} in the second, so each "
            "difference is the change in the distance from fair. The same edge is worth more points with fewer players."
        )
    groupings = groupings_for(before.game, before.schema, by)
    wanted = {name for one in groupings for name in one.columns}
    if lacking := wanted - set(others[0].schema):
        raise InputError(f"{second.folder} has no column {quoted(min(lacking))}. Choose one that both have with `by=`.")
    contrasts = contrasts_of(before, [(arm.scenario.name, arm) for arm in others], groupings)
    warnings += [warning for contrast in contrasts for warning in warnings_of(contrast)]
    warnings += before.association_notes(groupings) or others[0].association_notes(groupings)
    command = command_line("compare", first.folder, second.folder, baseline=baseline, by=by_text(by))
    return ComparisonAnswer(contrasts, groupings, checked_band(band), command, warnings, unlike)
