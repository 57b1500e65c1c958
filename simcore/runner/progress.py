"""Shows progress on standard error: a live bar on a terminal, and an occasional plain line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta

import rich.console
import rich.progress

LOG_LINE_SECONDS = 10.0
SLOW_GAMES_A_SECOND = 2
FUNCTIONS_SHARE = 0.75
"""The functions take this share of a compile, and the machine code takes the rest."""


def _speed(games_a_second: float) -> str:
    is_slow = games_a_second < SLOW_GAMES_A_SECOND
    return f"{1 / games_a_second:,.1f} s each" if is_slow else f"{games_a_second:,.0f} a second"


class Progress:
    """Shows nothing. The displays below override it."""

    def note(self, message: str) -> None:
        """Say something that should stay on the screen."""

    def compiling(self, done: int, total: int) -> None:
        """So many of the kernel's functions are compiled. A total of 0 means that another process is compiling them."""

    def playing(self, done: int, total: int) -> None:
        """So many games are played. The first call starts the clock."""

    def restart(self) -> None:
        """The next games are played at a speed of their own."""


class Log(Progress):
    def __init__(self, title: str) -> None:
        self._title, self._has_compiled = title, False
        self._start: tuple[float, int] | None = None
        self._last_line = 0.0

    def note(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def compiling(self, done: int, total: int) -> None:
        if not total:
            self.note(f"Waiting for another process that is compiling {self._title}. It takes under a minute.")
            return
        if not self._has_compiled:
            self._has_compiled, self._last_line = True, time.monotonic()
            self.note(f"Compiling {self._title} for this machine. It takes under a minute, the first time only.")
        if done == total:
            self._last_line = 0.0  # No news comes until the end.
        status = f"{done} of {total} functions" if done < total else "making the machine code"
        self._show(f"Compiling {self._title}", done, round(total / FUNCTIONS_SHARE), status)

    def playing(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self._start is None:
            self._start, self._last_line = (now, done), now
        seconds, played = now - self._start[0], done - self._start[1]
        status = f"{done:,} of {total:,} games"
        if played and seconds:
            left = timedelta(seconds=round((total - done) * seconds / played))
            status += f", {_speed(played / seconds)}, {left} left"
        self._show("Playing", done, total, status)

    def restart(self) -> None:
        self._start = None

    def _show(self, task: str, done: int, total: int, status: str) -> None:
        if time.monotonic() - self._last_line > LOG_LINE_SECONDS:
            self._last_line = time.monotonic()
            self.note(f"{task}: {status}")


class _Bar(Log):
    def __init__(self, title: str, bar: rich.progress.Progress) -> None:
        super().__init__(title)
        self._bar, self._task = bar, bar.add_task("", visible=False, status="")

    def note(self, message: str) -> None:
        self._bar.console.print(message, markup=False, highlight=False, emoji=False, soft_wrap=True)

    def _show(self, task: str, done: int, total: int, status: str) -> None:
        self._bar.update(self._task, description=task, completed=done, total=total, status=status, visible=True)


shown_by: ContextVar[Progress | None] = ContextVar("shown_by", default=None)
"""A program that shows progress in its own way sets this, and standard error is then left alone."""


@contextmanager
def progress_display(title: str, shown: bool) -> Iterator[Progress]:
    console = rich.console.Console(stderr=True)
    if not shown:
        yield Progress()
    elif own := shown_by.get():
        yield own
    elif not console.is_terminal and not console.is_jupyter:
        yield Log(title)
    else:
        columns = "{task.description}", rich.progress.BarColumn(24), "{task.fields[status]}"
        with rich.progress.Progress(*columns, console=console, transient=True) as bar:
            yield _Bar(title, bar)
