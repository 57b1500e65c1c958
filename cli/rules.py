"""Defines `evenkeel rules`."""

import json

import click

from .options import format_option, one_scenario_option, set_option
from .output import is_for_people, print_json, print_table

LONGEST_LIMITS = 60


@click.command(short_help="List every number that a scenario can change.")
@click.argument("game")
@click.argument("text", metavar="[FILTER]", default="")
@one_scenario_option
@set_option
@click.option("--blanks", is_flag=True, help="Also list the parts that a reward does not give.")
@click.option("--kinds", is_flag=True, help="Barrage: list the words of triggers, and the kinds of ability, instead.")
@format_option
def rules(
    game: str, text: str, scenario: str | None, settings: list[tuple[str, str]], blanks: bool, kinds: bool, form: str
) -> None:
    """List each path that --set or a scenario can change, with its value, meaning and limits.

    FILTER keeps the rows whose path, meaning or component's name contains it, and may hold *.

    \b
    Examples:
      evenkeel rules barrage solomon
      evenkeel rules barrage options --scenario published
      evenkeel rules barrage viktor --set officers.viktor.ability=none
      evenkeel rules barrage --kinds
      evenkeel rules bsg cards.BSG1-098
    """
    from evenkeel import simcore

    listing = simcore.rules(game, filter=text, scenario=scenario, set=dict(settings), blanks=blanks, kinds=kinds)
    if form == "json" and not kinds:
        print_json([row | {"value": _as_json(row["value"])} for row in listing.to_dicts()])
    else:
        if is_for_people(form) and not kinds:
            listing = listing.with_columns(listing["limits"].str.replace(f"^(.{{{LONGEST_LIMITS}}}\\S*) .+", "$1 ..."))
        print_table(listing, form)


def _as_json(value: str) -> object:
    """Read numbers, truth values and lists as themselves, and anything else as text."""
    try:
        return json.loads(value)
    except ValueError:
        return value
