"""Gives the lead and the closing facts of any experiment's report."""

from evenkeel.analysis.experiments.arms import Arm
from evenkeel.analysis.tables.names import name_of
from evenkeel.simcore.game.game import PLAYERS

from ..core.document import Fact
from ..core.facts import closing_facts, setup_words


def lead_for(arm: Arm, how_many: str) -> str:
    return (
        f"{how_many} {name_of(PLAYERS, arm.study.players, {})}, played by {arm.study.played_by} bots "
        f"under {arm.study.edition(arm.number)}. "
        "The figures describe the bots as well as the game: other players may rank things differently."
    )


def experiment_facts(command: str, arm: Arm, method: str) -> list[Fact]:
    """The set-up, bots and rule options are the arm's."""
    setup, version = Fact("Set-up", "; ".join(setup_words(arm.study))), arm.results.manifest.evenkeel_version
    method = f"Intervals are 95%, and allow for games that share a deal. {method}"
    return closing_facts(command, [setup], arm.study, [arm.scenario], method, version)
