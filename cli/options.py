"""Options that several commands share."""

from pathlib import Path

import click

from evenkeel.simcore.errors import quoted


def _split_pairs(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = []
    for text in typed:
        name, equals, value = text.partition("=")
        if not (name.strip() and equals and value.strip()):
            raise click.BadParameter(f"write {option.metavar}, not {quoted(text)}.")
        pairs.append((name.strip(), value.strip()))
    return pairs


folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "json", "md"], case_sensitive=False),
    default="text",
    help="How to print the table; text by default. CSV and JSON give rates as fractions.",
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
    callback=_split_pairs,
    help="Change one number, on top of any scenario. `evenkeel rules` lists the paths. Repeatable.",
)
fix_option = click.option(
    "--fix",
    multiple=True,
    metavar="COLUMN=VALUE",
    callback=_split_pairs,
    help="Hold something still in every game, such as pairing=germany+viktor or objective=red_sites. Repeatable.",
)
