"""`evenkeel replay`."""

from pathlib import Path

import click

from .options import folder_argument
from .output import note


@click.command(short_help="Show one stored game, move by move.")
@folder_argument
@click.option("--game", type=int, required=True, metavar="N", help="The game's number, from 0.")
@click.option("--scenario", metavar="NAME", help="By default, the study's first.")
@click.option(
    "--html",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Write a page with the log beside pictures of the table; by default, DIR/replay-N.html.",
)
def replay(folder: Path, game: int, scenario: str | None, html: str | None) -> None:
    """Play one stored game again, check it against its stored rows, and print every move.

    \b
    Examples:
      evenkeel replay results/first --game 17
      evenkeel replay results/first --game 17 --html
    """
    if html is not None:
        from evenkeel.reports.replay import write_replay

        note(f"Replay: {write_replay(folder, game, scenario=scenario, file=html or None, progress=True)}")
        return
    from evenkeel import simcore

    click.echo(simcore.replay(folder, game, scenario=scenario, progress=True))
