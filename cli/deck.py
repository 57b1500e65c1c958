"""`evenkeel deck`."""

import json
from typing import TYPE_CHECKING

import click

from .options import format_option
from .output import note, print_table

if TYPE_CHECKING:
    from evenkeel.simcore.bsg.data.components import Components
    from evenkeel.simcore.bsg.decks import NamedDeck

_LISTED_COLUMNS = ["deck", "base", "resources", "cards", "mean_cost", "mean_mystic", "mean_threat"]
"""On a screen. CSV and JSON have them all."""


def bsg_components() -> "Components":
    """The cards that the `deck` and `cards` commands work with."""
    from evenkeel.simcore.bsg.data.components import shipped_components

    return shipped_components()


def _accept(components: "Components", named: "NamedDeck", allow_illegal: bool) -> bool:
    """Tell the user what they should know of a deck, and say whether it is legal."""
    from evenkeel.simcore.bsg import decks

    for message in named.notes:
        note(message)
    reasons = decks.check_deck(components, named, allow_illegal=allow_illegal)
    for reason in reasons:
        note(f"Deck {named.name} is not legal. {reason}")
    return not reasons


@click.group(short_help="Check, list and export Battlestar Galactica decks.")
def deck() -> None:
    """Check, list and export decks of the Battlestar Galactica CCG.

    A deck is a text, CSV, TSV, xlsx or JSON file, the name of a built-in deck, or random:SEED.

    \b
    Examples:
      evenkeel deck show rush > mine.txt
      evenkeel deck check mine.txt
    """


@deck.command(short_help="Read a deck file, and say whether it is legal.")
@click.argument("source", metavar="FILE")
@click.option("--allow-illegal", is_flag=True, help="Accept too few cards, or too many copies of one.")
@format_option
def check(source: str, allow_illegal: bool, form: str) -> None:
    """Print a deck as Evenkeel reads it. For an illegal deck, give every reason and exit with 2.

    The JSON form is {"base": id, "cards": {id: copies}}.

    \b
    Examples:
      evenkeel deck check mine.txt
      evenkeel deck check starter.xlsx --allow-illegal --format json
    """
    from evenkeel.simcore.bsg import decks

    components = bsg_components()
    named = decks.load_deck(components, source)
    is_legal = _accept(components, named, allow_illegal)
    if form == "json":
        click.echo(json.dumps(decks.deck_json(named.deck), indent=2))
    else:
        print_table(decks.deck_cards(components, named.deck), form)
    if is_legal:
        note(f"Deck {named.name} is legal: a base and {sum(decks.cards_of(named.deck).values())} cards.")


@deck.command("list", short_help="List the built-in decks, or compare others.")
@click.argument("sources", metavar="[DECK]...", nargs=-1)
@format_option
def list_decks(sources: tuple[str, ...], form: str) -> None:
    """Print a row for each built-in deck, or for each DECK given.

    CSV and JSON also give each deck's card types, icons and cost curve.

    \b
    Examples:
      evenkeel deck list
      evenkeel deck list mine.txt rush random:7 --format csv
    """
    from evenkeel.simcore.bsg import decks

    components = bsg_components()
    found = decks.load_decks(components, sources)
    for named in found:
        _accept(components, named, allow_illegal=True)
    table = decks.deck_list(components, found)
    print_table(table if form in ("csv", "json") else table.select(_LISTED_COLUMNS), form)


@deck.command(short_help="Describe a deck, or export it.")
@click.argument("source", metavar="DECK")
@format_option
def show(source: str, form: str) -> None:
    """Print a deck's cards. The text form adds its cost curve, icons, and mean mystic value and threat.

    Saved to a file, every form reads back as the same deck.

    \b
    Examples:
      evenkeel deck show rush
      evenkeel deck show random:7 > mine.txt
      evenkeel deck show mine.txt --format csv > mine.csv
    """
    from evenkeel.simcore.bsg import decks

    components = bsg_components()
    named = decks.load_deck(components, source)
    _accept(components, named, allow_illegal=True)
    if form == "text":
        click.echo(decks.deck_text(components, named), nl=False)
    else:
        print_table(decks.deck_cards(components, named.deck), form)
