"""Defines the options that say how long a search may go on."""

import click

from evenkeel.simcore.errors import folded

from .studies import all_of

budget_options = all_of(
    click.option(
        "--games", metavar="N", help="Play about this many games in all. The same seed then gives the same answer."
    ),
    click.option("--minutes", type=float, metavar="M", help="Or play for about this long."),
)
"""These replace `studies.games_option`. `Budget.of` takes `studies.games_given` and the `minutes` flag."""
check_options = all_of(
    click.option(
        "--check-with",
        default="expert",
        metavar="BOT|none",
        callback=lambda context, option, bot: None if folded(bot) == "none" else bot,
        help="The bot that gives a second opinion; expert by default, or lookahead in a game without one.",
    ),
    click.option("--check-games", metavar="N", help="Its games before and after; by default as budgeted."),
)
training_options = all_of(
    click.option("--minutes", type=float, metavar="M", help="Take about this long, once started; 10 by default."),
    click.option("--games", metavar="N", help="Or train on this many games, at least 1000."),
)
