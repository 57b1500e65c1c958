"""What closes the report of any experiment."""

from collections.abc import Sequence

from evenkeel.analysis.experiments.arms import Arm
from evenkeel.analysis.experiments.comparison import value_text

from ..document import Fact


def lead_for(arm: Arm, how_many: str) -> str:
    return (
        f"{how_many} {arm.study.players} players, played by {' and '.join(arm.study.bot_weights)} bots. "
        "The figures describe the bots as well as the game: other players may rank things differently."
    )


def closing_facts(command: str, arms: Sequence[Arm], method: str) -> list[Fact]:
    """The set-up, bots and rule options are the first arm's."""
    study, options = arms[0].study, arms[0].scenario.components.get("options", {})
    return [
        Fact("Command", command, is_command=True),
        Fact("Set-up", "; ".join([study.setup, *(f"{column} held at {value}" for column, value in study.fix)])),
        Fact("Bots", ", ".join(study.bots)),
        Fact("Rule options", ", ".join(f"{name} = {value_text(value)}" for name, value in options.items()) or "none"),
        Fact("Method", f"A tie splits the win. Intervals are 95%, and allow for games that share a deal. {method}"),
        Fact("Made with", f"Evenkeel {arms[0].results.manifest.evenkeel_version}, an unofficial tool"),
    ]
