"""Defines `evenkeel deck`."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from evenkeel.simcore.errors import InputError, quoted

from .deck_build import build
from .deck_meta import meta
from .deck_worth import improve, value
from .options import format_option, one_scenario_option, set_option
from .output import is_for_people, note, print_table

if TYPE_CHECKING:
    from evenkeel.simcore.bsg.data.components import Components
    from evenkeel.simcore.bsg.decks import NamedDeck

_LISTED_COLUMNS = ["deck", "base", "resources", "cards", "mean_cost", "mean_mystic", "mean_threat"]
"""A screen shows only these columns. CSV and JSON have them all."""


def bsg_decks(
    sources: Sequence[str], scenario: str | None, settings: list[tuple[str, str]]
) -> tuple["Components", list["NamedDeck"]]:
    """Return the cards and some decks, as a run with this scenario and these settings would have them."""
    from evenkeel.simcore import Study
    from evenkeel.simcore.bsg.game import BSG
    from evenkeel.simcore.study.resolved import scenarios_of

    (chosen,) = scenarios_of(Study(BSG.name, scenarios=[scenario] if scenario else [], set=dict(settings)))
    return BSG.decks_under(sources, chosen.changes)


def _one_deck(source: str, scenario: str | None, settings: list[tuple[str, str]]) -> tuple["Components", "NamedDeck"]:
    components, found = bsg_decks([source], scenario, settings)
    if len(found) > 1:
        raise InputError(f"{quoted(source)} is {len(found)} decks. Name one, or use `evenkeel deck list`.")
    return components, found[0]


def _accept(components: "Components", named: "NamedDeck", allow_illegal: bool) -> bool:
    """Return whether a deck is legal, and tell the user each reason why it is not."""
    from evenkeel.simcore.bsg import decks

    reasons = decks.check_deck(components, named, allow_illegal=allow_illegal)
    for reason in reasons:
        note(f"Deck {named.name} is not legal. {reason}")
    return not reasons


@click.group(
    commands=[value, improve, build, meta], short_help="Check, value, improve and build Battlestar Galactica decks."
)
def deck() -> None:
    """Check, list, export, value, improve and build decks of the Battlestar Galactica CCG, and find their metagame.

    A deck is a text, CSV, TSV, xlsx, JSON or XML file, the name of a built-in deck, or random:SEED.

    \b
    Examples:
      evenkeel deck show rush > mine.txt
      evenkeel deck check mine.txt
      evenkeel deck improve mine.txt --out better
      evenkeel deck build --against cylon_swarm --out built
    """


@deck.command(short_help="Read a deck file, and say whether it is legal.")
@click.argument("source", metavar="DECK")
@click.option("--allow-illegal", is_flag=True, help="Accept too few cards, or too many copies of one.")
@one_scenario_option
@set_option
@format_option
def check(source: str, allow_illegal: bool, scenario: str | None, settings: list[tuple[str, str]], form: str) -> None:
    """Print a deck as Evenkeel reads it. For an illegal deck, give every reason and exit with 2.

    The JSON form is {"base": id, "cards": {id: copies}}.

    \b
    Examples:
      evenkeel deck check mine.txt
      evenkeel deck check starter.xlsx --allow-illegal --format json
      evenkeel deck check mine.txt --scenario new_cards.toml
    """
    from evenkeel.simcore.bsg import decks

    components, named = _one_deck(source, scenario, settings)
    is_legal = _accept(components, named, allow_illegal)
    if form == "json":
        click.echo(json.dumps(decks.deck_json(named.deck), indent=2))
    else:
        print_table(decks.deck_cards(components, named.deck), form)
    if is_legal:
        note(f"Deck {named.name} is legal: a base and {sum(decks.cards_of(named.deck).values())} cards.")


@deck.command("list", short_help="List the built-in decks, or compare others.")
@click.argument("sources", metavar="[DECK]...", nargs=-1)
@one_scenario_option
@set_option
@format_option
def list_decks(sources: tuple[str, ...], scenario: str | None, settings: list[tuple[str, str]], form: str) -> None:
    """Print a row for each built-in deck, or for each DECK given.

    CSV and JSON also give each deck's card types, icons and cost curve.

    \b
    Examples:
      evenkeel deck list
      evenkeel deck list mine.txt rush random:7 --format csv
    """
    from evenkeel.simcore.bsg import decks

    components, found = bsg_decks(sources, scenario, settings)
    for named in found:
        _accept(components, named, allow_illegal=True)
    table = decks.deck_list(components, found)
    print_table(table.select(_LISTED_COLUMNS) if is_for_people(form) else table, form)


@deck.command(short_help="Describe a deck, or export it.")
@click.argument("source", metavar="DECK")
@one_scenario_option
@set_option
@format_option
def show(source: str, scenario: str | None, settings: list[tuple[str, str]], form: str) -> None:
    """Print a deck's cards. The text form adds its cost curve, icons, and mean mystic value and threat.

    Saved to a file, every form reads back as the same deck.

    \b
    Examples:
      evenkeel deck show rush
      evenkeel deck show random:7 > mine.txt
      evenkeel deck show mine.txt --format csv > mine.csv
    """
    from evenkeel.simcore.bsg import decks

    components, named = _one_deck(source, scenario, settings)
    _accept(components, named, allow_illegal=True)
    if form == "text":
        click.echo(decks.deck_text(components, named), nl=False)
    else:
        print_table(decks.deck_cards(components, named.deck), form)
