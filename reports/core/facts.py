"""Builds the facts that close every report."""

from collections.abc import Sequence

from evenkeel.analysis.experiments.comparison import value_text
from evenkeel.analysis.tables.names import name_of
from evenkeel.simcore.game.game import PLAYERS
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.study.resolved import ResolvedScenario, ResolvedStudy

from .document import Fact


def _options(scenario: ResolvedScenario) -> str:
    options = scenario.components.get("options", {})
    return ", ".join(f"{name} = {value_text(value)}" for name, value in options.items()) or "none"


def setup_words(study: ResolvedStudy) -> list[str]:
    return [study.setup, *(f"{column} held at {value}" for column, value in study.fix)]


def closing_facts(
    command: str,
    setting: Sequence[Fact],
    study: ResolvedStudy,
    scenarios: Sequence[ResolvedScenario],
    method: str | None,
    version: str,
) -> list[Fact]:
    """`setting` says what was played, and `version` is that of the Evenkeel that played it."""
    pilots = [f"{bot} plays {deck}" for deck, bot in study.lineup.pilots.items()] if study.lineup else []
    return [
        Fact("Command", command, is_command=True),
        *setting,
        Fact("Bots", "; ".join([", ".join(study.bots), *pilots])),
        Fact(
            "Rule options",
            [f"{one.name}: {_options(one)}" if len(scenarios) > 1 else _options(one) for one in scenarios],
        ),
        *([Fact("Method", f"A tie splits the win. {method}")] if method else []),
        Fact("Made with", f"Evenkeel {version}, an unofficial tool"),
    ]


def study_facts(results: ResultSet, command: str | None = None, method: str | None = None) -> list[Fact]:
    """List the facts of any report on these games. `command` reproduces it, if `evenkeel run` does not."""
    study, version = results.study, results.manifest.evenkeel_version
    setup = Fact("Set-up", "; ".join([name_of(PLAYERS, study.players, {}), *setup_words(study), f"seed {study.seed}"]))
    return closing_facts(command or results.command, [setup], study, study.scenarios, method, version)
