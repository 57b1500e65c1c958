"""Defines options that several commands share."""

import re
from pathlib import Path

import click

from evenkeel.simcore.errors import quoted

_MODIFIER = re.compile(r"\+\s*(?:weights|mistakes|forbid|prefer|rules)\s*=", re.IGNORECASE)


def split_pairs(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = []
    for text in typed:
        name, equals, value = text.partition("=")
        if not (name.strip() and equals and value.strip()):
            raise click.BadParameter(f"write {option.metavar}, not {quoted(text)}.")
        pairs.append((name.strip(), value.strip()))
    return pairs


def _split_pilots(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> list[tuple[str, str]]:
    """Split at the last `=` before any of the bot's modifiers, as a deck's name may hold one."""
    splits = [_MODIFIER.split(text, maxsplit=1)[0].rfind("=") for text in typed]
    pairs = [(text[: max(0, at)].strip(), text[at + 1 :].strip()) for text, at in zip(typed, splits, strict=True)]
    for text, pair in zip(typed, pairs, strict=True):
        if not all(pair):
            raise click.BadParameter(f"write {option.metavar}, not {quoted(text)}.")
        if dict(pairs)[pair[0]] != pair[1]:
            raise click.BadParameter(f"deck {quoted(pair[0])} has two pilots. Keep one.")
    return pairs


folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "json", "md"], case_sensitive=False),
    default="text",
    help="How to print the table; text by default. CSV and JSON give rates as fractions.",
)
force_option = click.option(
    "--force", is_flag=True, help="Replace files that Evenkeel did not write, or that were changed since it did."
)
band_option = click.option(
    "--band",
    type=float,
    default=2.0,
    metavar="POINTS",
    help="A win rate this close to fair counts as balanced; 2 by default.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="PATH=VALUE",
    callback=split_pairs,
    help="Change one value, on top of any scenario. `evenkeel rules` lists the paths. Repeatable.",
)
fix_option = click.option(
    "--fix",
    multiple=True,
    metavar="COLUMN=VALUE",
    callback=split_pairs,
    help="Hold something still in every game, such as pairing=germany+viktor or objective=red_sites. "
    "pairing_1=... pins a pairing to seat 1, and opening_1='MOVE; MOVE' gives it its first moves. Repeatable.",
)
one_scenario_option = click.option(
    "--scenario", metavar="FILE|NAME", help="Show things as this scenario file, or built-in scenario, has them."
)
deck_option = click.option(
    "--deck",
    "decks",
    multiple=True,
    metavar="[NAME=]FILE|NAME",
    help="BSG: a deck file, a built-in deck, `builtin` for all of those, random:7, or random:1..30 for thirty. "
    "None is the built-in decks, one a mirror, several a round robin. Repeatable.",
)
against_option = click.option(
    "--against",
    multiple=True,
    metavar="DECK[:WEIGHT]",
    help="BSG: a deck of the field that each --deck meets on the same deals. Repeatable.",
)
pilot_option = click.option(
    "--pilot",
    "pilots",
    multiple=True,
    metavar="DECK=BOT",
    callback=_split_pilots,
    help="BSG: the bot that always plays this deck. Repeatable.",
)
allow_illegal_option = click.option(
    "--allow-illegal", is_flag=True, help="BSG: accept a deck with too few cards, or too many copies of one."
)
