"""Defines `evenkeel deck value` and `evenkeel deck improve`."""

from typing import Any

import click

from . import answers
from .budgets import check_options
from .deck_searches import close, field_options, search_options, settings_of, study_of
from .output import is_for_people, note, print_table

_shared_options = search_options(field_options("the built-in decks, or random ones for the pool"))


@click.command(short_help="Measure what each card of a deck, or of the whole pool, is worth.")
@click.argument("sources", metavar="[DECK]...", nargs=-1)
@click.option("--deck", "decks", multiple=True, metavar="[NAME=]FILE|NAME", help="The same as DECK. Repeatable.")
@_shared_options
@click.option(
    "--band",
    type=float,
    default=0.5,
    metavar="POINTS",
    help="A value must be clear by this much for one copy to get a verdict; 0.5 by default.",
)
def value(sources: tuple[str, ...], decks: tuple[str, ...], band: float, form: str, **flags: Any) -> None:
    """Swap each card of a deck for a blank, replay the same deals against the field, and print what is lost.

    A blank keeps only the card's icon, mystic value and threat. With several decks, a card's results are pooled. With
    none, every card is ranked in random decks, and the report plots value against cost.

    The default budget is 200,000 games, or 600,000 for the pool. Run a stopped command again to go on.

    \b
    Examples:
      evenkeel deck value mine.txt
      evenkeel deck value mine.txt --against vipers:2 --against control --minutes 1
      evenkeel deck value --scenario new_cards.toml --format csv > pool.csv
    """
    from evenkeel.analysis.bsg.worth import deck_value
    from evenkeel.reports.bsg.worth.values import MEANING, OBSERVED, column_key, value_sentences, values_table

    answers.reserve_report(flags)
    found = deck_value(study_of((*sources, *decks), flags), band=band, **settings_of(flags))
    if is_for_people(form):
        answers.show(table := values_table(found), form)
        answers.say([f"{column_key(table)}\n"], form)
    else:
        print_table(found.cards, form)
    answers.say([*value_sentences(found), f"{MEANING} {OBSERVED}"], form)
    close(found, flags)


@click.command(short_help="Search for swaps that make a deck win more.")
@click.argument("source", metavar="DECK")
@click.option(
    "--lock",
    multiple=True,
    metavar="CARD",
    help="Keep every copy of this card, or so many, as in '2 Stims'. Repeatable.",
)
@click.option("--owned", metavar="FILE", help="Add only these cards: a list or sheet, written as a deck is.")
@click.option(
    "--base",
    multiple=True,
    metavar="BASE|any",
    help="It may change to this base; by default it keeps its own. Repeatable.",
)
@click.option("--swaps", metavar="N", help="Change at most this many copies; by default any number.")
@check_options
@_shared_options
@answers.table_option("swaps", "gain")
def improve(source: str, which: str | None, form: str, **flags: Any) -> None:
    """Search legal swaps against a field, confirm the gain on fresh deals, and write DIR/deck.txt.

    The deck's size stays as it is, and so does its base without --base. If nothing helps, deck.txt is the starting
    deck. CSV and JSON give the swaps, each with the total gain, unless --table names the other table.

    The default budget is 500,000 games. Run a stopped command again to go on.

    \b
    Examples:
      evenkeel deck improve mine.txt --base any --out better
      evenkeel deck improve mine.txt --lock "Apollo, Ace Pilot" --owned binder.xlsx --swaps 8 --minutes 2
    """
    import polars as pl

    from evenkeel.analysis.bsg.worth import improve_deck
    from evenkeel.reports.bsg.worth.improvement import SWAPS, gains_table, improvement_sentences, swaps_table

    limits = {name: flags[name] for name in ("lock", "owned", "base", "swaps", "check_with", "check_games")}
    answers.reserve_report(flags)
    found = improve_deck(study_of((source,), flags), **limits, **settings_of(flags))
    if not is_for_people(form):
        total = found.gains.head(1).select(pl.col("difference").alias("total_gain"), "low", "high")
        print_table(found.gains if which == "gain" else found.swaps.join(total, how="cross"), form)
    else:
        if len(found.swaps) and which != "gain":
            answers.show(swaps_table(found), form)
            answers.say([f"{SWAPS}\n"], form)
        if found.checks and which != "swaps":
            answers.show(gains_table(found), form)
    answers.say(improvement_sentences(found), form)
    close(found, flags)
    note(f"Deck: {found.file}")
