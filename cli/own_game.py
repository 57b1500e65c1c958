"""Defines `evenkeel new` and `evenkeel check`."""

import shlex
import sys
from pathlib import Path

import click

from evenkeel.simcore.errors import EvenkeelError

from .output import note


@click.command(short_help="Write a small working game, for you to turn into your own.")
@click.argument("name")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="A new or empty folder; NAME by default.")
def new(name: str, out: Path | None) -> None:
    """Write a package with a small card game, its sheet of cards and its test.

    \b
    Example:
      evenkeel new harbour
    """
    from evenkeel.simcore.kit import new_game

    folder = new_game(name, out=out)
    install = shlex.join([sys.executable, "-m", "pip", "install", "--editable", str(folder.absolute())])
    note(f"Wrote {folder}. Its README.md says what to do next. First install it:")
    click.echo(install)


@click.command(short_help="Test your own game's code.")
@click.argument("game")
def check(game: str) -> None:
    """Play a game of your own with every number of players, and stop at the first fault in its code.

    \b
    Example:
      evenkeel check pig
    """
    from evenkeel.simcore.kit import check_game
    from evenkeel.simcore.kit.faults import placed

    try:
        check_game(game)
    except EvenkeelError:
        raise
    except Exception as error:
        raise EvenkeelError("\n".join([placed(error), *getattr(error, "__notes__", ())])) from error
    click.echo("Every check passed. They cannot tell that the rules are the ones you mean, so read a few replays.")
