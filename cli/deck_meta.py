"""Defines `evenkeel deck meta`."""

from typing import Any

import click

from . import answers
from .budgets import check_options
from .deck_searches import close, search_options, settings_of, study_of
from .output import is_for_people, note, print_table


@click.command(short_help="Find the decks that players would settle on.")
@click.argument("sources", metavar="[DECK]...", nargs=-1)
@click.option("--rounds", metavar="N", help="Build this many answers; by default 2 to 12, as the budget allows.")
@check_options
@search_options()
@answers.table_option("mix", "rounds", "rates", "cards", "matchups")
def meta(sources: tuple[str, ...], which: str | None, form: str, **flags: Any) -> None:
    """Build the best answer to the present mix of decks, add it, find the new equilibrium, and repeat.

    It starts from each DECK, or from the built-in decks. With --scenario or --set it does so before and after the
    change, and compares the two. CSV and JSON give the mix, unless --table names another table.

    The default budget is 3,000,000 games, and twice that with a scenario. Run a stopped command again to go on.

    \b
    Examples:
      evenkeel deck meta --out meta
      evenkeel deck meta --set "cards.Centurion Assassin.banned=true" --minutes 20
      evenkeel deck meta mine.txt builtin --rounds 4 --table cards --format csv
    """
    from evenkeel.analysis.bsg.worth import deck_meta
    from evenkeel.reports.bsg.worth.meta_words import meta_sentences, meta_table

    limits = {name: flags[name] for name in ("rounds", "check_with", "check_games")}
    answers.reserve_report(flags)
    found = deck_meta(study_of(sources, flags), **limits, **settings_of(flags))
    if is_for_people(form):
        for settled in found.settled:
            for name in [which] if which else ["rounds", "mix"]:
                answers.show(meta_table(settled, name, is_named=len(found.settled) > 1), form)
    else:
        print_table(getattr(found, which or "mix"), form)
    answers.say(meta_sentences(found), form)
    close(found, flags)
    note(f"Decks: {found.folder}")
