"""The command group, and how it ends on an error or on Ctrl-C."""

import atexit
import gc
import io
import os
import sys
from typing import Any

import click

from evenkeel.simcore.errors import EvenkeelError, InputError

from .balance import balance
from .bench import bench
from .bots import bots
from .cards import cards
from .compare import compare
from .deck import deck
from .handicaps import handicaps
from .replay import replay
from .report import report
from .rules import rules
from .run import run
from .sweep import sweep
from .table import table
from .whatif import whatif

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130
COLLECT_EVERY = 200_000
"""Allocations. At the usual 700, the collector runs hundreds of times while the libraries are imported."""


class _Evenkeel(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(COLLECT_EVERY)
        atexit.register(gc.freeze)  # or the last collection would go through every object of every library
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the console cannot show must not stop a table
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except EvenkeelError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILED)
        except KeyboardInterrupt:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(INTERRUPTED)  # a normal exit can crash while a thread is still inside the compiler


@click.group(
    cls=_Evenkeel,
    commands=[run, whatif, sweep, balance, handicaps, compare, table, report, replay, rules, deck, cards, bots, bench],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="evenkeel")
def main() -> None:
    """Monte Carlo balance analysis for tabletop games.

    \b
    Example:
      evenkeel run barrage --games 100000 --out results/first
    """
