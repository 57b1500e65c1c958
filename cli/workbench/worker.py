"""Runs one job. Its arguments come as a line of input, and its news goes out as lines of JSON."""

import _thread
import io
import json
import os
import signal
import sys
import threading
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import click

from evenkeel.simcore.errors import EvenkeelError, InputError
from evenkeel.simcore.files.confinement import confine_to
from evenkeel.simcore.files.writing import checking_folder
from evenkeel.simcore.runner.progress import shown_by

from .commands import JOB_COMMANDS, message_of
from .news import News
from .stages import STAGED, Teller, play_in_stages

REFUSED = ("scheduler", "force", "out")
"""A job comes from a file in the folder, which may have come from anywhere."""
_channel = sys.stdout


def _tell(news: News) -> None:
    print(news.model_dump_json(exclude_unset=True), file=_channel, flush=True)


def _context(arguments: list[str]) -> click.Context:
    words = tuple(arguments[: 2 if arguments[:1] == ["deck"] else 1])
    if words not in JOB_COMMANDS:
        raise InputError("The workbench does not run this command. Run it in a terminal.")
    context = JOB_COMMANDS[words].make_context(words[-1], arguments[len(words) :])
    if given := [name for name in REFUSED if context.params.get(name)]:
        raise InputError(f"The workbench does not use `{given[0]}=`. Run this command in a terminal.")
    return context


def _run(arguments: list[str]) -> None:
    teller, printed = Teller(_tell), io.StringIO()
    shown_by.set(teller)
    with (
        checking_folder(teller.found),
        redirect_stdout(printed),
        redirect_stderr(printed),
        _context(arguments) as context,
    ):
        if arguments[0] in STAGED:
            play_in_stages(arguments[0], context.params, teller)
        if arguments[0] != "deck":
            _tell(News(activity="Writing the report", share=None, seconds_left=None))
        teller.begin("Checking for the report" if arguments[0] in STAGED else "Playing")
        context.command.invoke(context)
    warnings = [note for note in dict.fromkeys(teller.notes) if note.startswith("Warning")]
    _tell(News(output="\n".join([*warnings, printed.getvalue()]).strip(), is_done=True))


def _stop_at_end_of_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main()


def work() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    confine_to(Path())
    if not (line := sys.stdin.readline()):
        return
    threading.Thread(target=_stop_at_end_of_input, daemon=True).start()
    try:
        _run(json.loads(line))
    except (EvenkeelError, click.ClickException) as error:
        _tell(News(error=message_of(error)))
    except BrokenPipeError:  # The workbench has been killed.
        return
    except Exception as error:
        traceback.print_exc()
        _tell(News(error=f"Evenkeel failed ({type(error).__name__}: {error}). The terminal has the details."))


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        import scipy.special  # noqa: F401 (slow, and best done while there is no job)

        import evenkeel.simcore.jit.compiler  # noqa: F401

        work()
    except KeyboardInterrupt:
        pass
    finally:
        os._exit(0)  # A normal exit can crash while a thread is still inside the compiler.
