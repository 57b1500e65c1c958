"""Defines `evenkeel deck build`."""

from typing import Any

import click

from . import answers
from .budgets import check_options
from .deck_searches import close, field_options, search_options, settings_of, study_of
from .output import is_for_people, note, print_table


@click.command(short_help="Build a deck from nothing, or around some cards.")
@click.option(
    "--lock",
    multiple=True,
    metavar="CARD",
    help="Put in all copies of this card, or so many, as in '2 Stims'. Repeatable.",
)
@click.option("--owned", metavar="FILE", help="Use only these cards: a list or sheet, written as a deck is.")
@click.option("--base", multiple=True, metavar="BASE|any", help="A base to choose from; by default any. Repeatable.")
@check_options
@search_options(field_options("the built-in decks"))
@answers.table_option("cards", "rates", "stages")
def build(which: str | None, form: str, **flags: Any) -> None:
    """Build a legal deck against a field, measure it on fresh deals, and write DIR/deck.txt.

    It chooses the base and the resources too. The last part of the search plays with the --check-with bot, so that the
    deck suits both bots. CSV and JSON give the cards, unless --table names another table.

    The default budget is 2,000,000 games. Run a stopped command again to go on.

    \b
    Examples:
      evenkeel deck build --against cylon_swarm --out built
      evenkeel deck build --lock "Apollo, Ace Pilot" --owned binder.xlsx --minutes 5
    """
    from evenkeel.analysis.bsg.worth import build_deck
    from evenkeel.reports.bsg.worth.building import build_sentences, cards_table, rates_table, stages_table

    limits = {name: flags[name] for name in ("lock", "owned", "base", "check_with", "check_games")}
    answers.reserve_report(flags)
    found = build_deck(study_of((), flags), **limits, **settings_of(flags))
    if is_for_people(form):
        tables = {"cards": cards_table, "rates": rates_table, "stages": stages_table}
        for name in [which] if which else ["cards", "rates"]:
            answers.show(tables[name](found), form)
    else:
        print_table(getattr(found, which or "cards"), form)
    answers.say(build_sentences(found), form)
    close(found, flags)
    note(f"Deck: {found.file}")
