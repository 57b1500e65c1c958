"""Defines `evenkeel cards`."""

import click

from .deck import bsg_decks
from .options import format_option, one_scenario_option, set_option
from .output import is_for_people, print_table


@click.command(short_help="Search the Battlestar Galactica cards.")
@click.argument("words", metavar="[FILTER]", nargs=-1)
@one_scenario_option
@set_option
@format_option
def cards(words: tuple[str, ...], scenario: str | None, settings: list[tuple[str, str]], form: str) -> None:
    """List the cards and bases of the Battlestar Galactica CCG.

    FILTER keeps those that hold each of its words in their id, name, traits, keywords or text. The words base,
    personnel, ship, event and mission keep that type. CSV and JSON give each value a column of its own.
    The CSV is a scenario: edit it in a spreadsheet, and give it to --scenario as CSV or xlsx.

    \b
    Examples:
      evenkeel cards starbuck
      evenkeel cards cylon ship security
      evenkeel cards --format csv > cards.csv
      evenkeel cards viper --scenario cards.csv
    """
    from evenkeel.simcore.bsg import decks

    components, _ = bsg_decks([], scenario, settings)
    print_table(decks.card_table(components, " ".join(words), brief=is_for_people(form)), form)
