"""Defines the command group, and how it ends on an error or on Ctrl-C."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from evenkeel.simcore.errors import EvenkeelError, InputError

from .balance import balance
from .bench import bench
from .bots import bots
from .cards import cards
from .compare import compare
from .deck import deck
from .difficulty import difficulty
from .errors import with_flags
from .exploit import exploit
from .handicaps import handicaps
from .openings import openings
from .own_game import check, new
from .replay import replay
from .report import report
from .rules import rules
from .run import run
from .serve import serve
from .sweep import sweep
from .table import table
from .value import value
from .whatif import whatif

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130
COLLECT_EVERY = 200_000
"""The collector runs after this many allocations. At the usual 700, it runs hundreds of times during imports."""


def _prepare_output() -> None:
    """Files and pipes get UTF-8. A console keeps its encoding, and a name that it cannot show must not stop a table."""
    if sys.stdout is None:  # it was closed, so printing must fail as it does on a full disk
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


class _Evenkeel(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        _prepare_output()
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # click has already ended quietly if a pipe's reader, such as `head`, has gone
            action = f"use {error.filename}" if error.filename else "write the output"
            with suppress(OSError):
                click.echo(f"Error: Cannot {action}: {error.strerror or error}.", err=True)
            with suppress(OSError):
                sys.stdout.close()  # or Python would try to flush it again on its way out
            sys.exit(FAILED)

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(COLLECT_EVERY)
        atexit.register(gc.freeze)  # or the last collection would go through every object of every library
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except EvenkeelError as error:
            click.echo(f"Error: {with_flags(str(error), self)}", err=True)
            sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILED)
        except KeyboardInterrupt:
            with suppress(OSError):
                sys.stderr.flush()
                sys.stdout.flush()
            os._exit(INTERRUPTED)  # a normal exit can crash while a thread is still inside the compiler


_QUESTIONS = run, whatif, sweep, balance, handicaps, difficulty, value, openings, exploit, compare


@click.group(
    cls=_Evenkeel,
    commands=[*_QUESTIONS, serve, table, report, replay, rules, deck, cards, bots, new, check, bench],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="evenkeel")
def main() -> None:
    """Monte Carlo balance analysis for tabletop games.

    \b
    Example:
      evenkeel run barrage --games 100000 --out results/first
    """
