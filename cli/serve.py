"""Defines `evenkeel serve`."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from evenkeel.simcore.errors import EvenkeelError


@click.command(short_help="Open the workbench in a browser: ask, browse, build decks, watch and play.")
@click.argument("folder", default=".", type=click.Path(path_type=Path, file_okay=False))
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def serve(folder: Path, port: int, no_browser: bool) -> None:
    """Serve the workbench on FOLDER, by default this one, to this machine alone. It needs no network.

    It reads and writes only inside FOLDER, which is made if need be. The address holds a new secret each time. Ctrl-C
    stops it, and the next start takes up its studies and games where they were.

    \b
    Examples:
      evenkeel serve
      evenkeel serve studies --port 8750 --no-browser
    """
    if find_spec("nicegui") is None:
        raise EvenkeelError(
            "The workbench needs the extra `web`. In Evenkeel's folder, run `python3 bootstrap.py serve`, "
            "or install it with `pip install '.[web]'`."
        )
    from .workbench import server

    server.serve(folder, port, opens_browser=not no_browser and sys.stdout.isatty())
