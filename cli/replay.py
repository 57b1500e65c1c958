"""`evenkeel replay`."""

from pathlib import Path

import click

from .options import folder_argument


@click.command(short_help="Show one stored game, move by move.")
@folder_argument
@click.option("--game", type=int, required=True, metavar="N", help="The game's number, from 0.")
@click.option("--scenario", metavar="NAME", help="By default, the study's first.")
def replay(folder: Path, game: int, scenario: str | None) -> None:
    """Play one stored game again, check it against its stored rows, and print every move.

    \b
    Example:
      evenkeel replay results/first --game 17
    """
    from evenkeel import simcore

    click.echo(simcore.replay(folder, game, scenario=scenario, progress=True))
