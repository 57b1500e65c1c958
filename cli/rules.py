"""`evenkeel rules`."""

import click

from .options import format_option, one_scenario_option, set_option
from .output import print_table


@click.command(short_help="List every number that a scenario can change.")
@click.argument("game")
@click.argument("text", metavar="[FILTER]", default="")
@one_scenario_option
@set_option
@click.option("--blanks", is_flag=True, help="Also list the parts that a reward does not give.")
@format_option
def rules(game: str, text: str, scenario: str | None, settings: list[tuple[str, str]], blanks: bool, form: str) -> None:
    """List each path that --set or a scenario can change, with its value and meaning.

    FILTER keeps the rows whose path or meaning contains it, and may hold *.

    \b
    Examples:
      evenkeel rules barrage solomon
      evenkeel rules barrage options --scenario published
      evenkeel rules bsg cards.BSG1-098
    """
    from evenkeel import simcore

    print_table(simcore.rules(game, text, scenario=scenario, set=dict(settings), blanks=blanks), form)
