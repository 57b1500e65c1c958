"""Runs commands one at a time, each in a process of its own, and takes them up again after a restart."""

import json
import shlex
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from evenkeel.simcore.errors import EvenkeelError

from .news import News
from .records import Records, new_name

STOP_SECONDS = 15
"""A worker that has not saved its games and ended by then is killed, which loses only the last few seconds'."""


def as_argument(path: Path | str) -> str:
    """Write a path so that a command cannot take it for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


class Job(BaseModel):
    title: str
    arguments: list[str]
    page: str
    """It is shown on the page that asked for it."""
    status: Literal["queued", "running", "stopped", "failed", "done"] = "queued"
    news: News = News()

    @property
    def command(self) -> str:
        return shlex.join(["evenkeel", *self.arguments])

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")


def _worker() -> "subprocess.Popen[str]":
    """It imports the library and waits for its job. It stops when its input is closed, as by this process's end."""
    command, pipe = [sys.executable, "-P", "-m", f"{__package__}.worker"], subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, encoding="utf-8", errors="replace", start_new_session=True
    )


def _end(worker: "subprocess.Popen[str]") -> None:
    assert worker.stdin
    with suppress(OSError):
        worker.stdin.close()
    try:
        worker.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        worker.kill()


class Jobs:
    def __init__(self) -> None:
        self.all: dict[str, Job] = {}
        self._records, self._changed = Records("jobs", Job), threading.Condition()
        self._running: tuple[str, subprocess.Popen[str]] | None = None
        self._is_closing = False

    def start(self) -> None:
        self.all = self._records.read_all()
        for job in self.all.values():
            job.status = "queued" if job.is_active else job.status
        threading.Thread(target=self._work, daemon=True).start()

    def close(self) -> None:
        """The running job saves its games, and is still on record as running."""
        with self._changed:
            self._is_closing, running = True, self._running
        if running:
            _end(running[1])

    def submit(self, title: str, arguments: list[str], page: str) -> None:
        """Queue a command. It takes the place of an earlier job of that very command."""
        with self._changed:
            for name, job in list(self.all.items()):
                if job.arguments == arguments and job.is_active:
                    return
                if job.arguments == arguments:
                    self.forget(name)
            self._records.write(name := new_name(), job := Job(title=title, arguments=arguments, page=page))
            self.all = self.all | {name: job}
            self._changed.notify()

    def stop(self, name: str) -> None:
        with self._changed:
            if name in self.all and self.all[name].is_active:
                self.all[name].status = "stopped"
                if self._running and self._running[0] == name:
                    threading.Thread(target=_end, args=[self._running[1]], daemon=True).start()
                self._records.write(name, self.all[name])

    def resume(self, name: str) -> None:
        with self._changed:
            if name in self.all and not self.all[name].is_active:
                self.all[name].status = "queued"
                self._records.write(name, self.all[name])
                self._changed.notify()

    def forget(self, name: str) -> None:
        """Take a job that has ended off the list. Its results stay."""
        with self._changed:
            self._records.delete(name)
            self.all = {other: job for other, job in self.all.items() if other != name}

    def _next(self) -> str | None:
        queued = (name for name, job in self.all.items() if job.status == "queued")
        return None if self._is_closing else next(queued, None)

    def _work(self) -> None:
        while True:
            with _worker() as worker:
                with self._changed:
                    name = self._changed.wait_for(self._next)
                    assert name
                    job, self._running = self.all[name], (name, worker)
                    job.status, job.news = "running", job.news.model_copy(update={"error": "", "activity": "Starting"})
                    with suppress(OSError):
                        print(json.dumps(job.arguments), file=worker.stdin, flush=True)
                self._follow(job, worker)
                with self._changed:
                    self._running = None
                    self._finish(name, job)
                _end(worker)

    def _follow(self, job: Job, worker: "subprocess.Popen[str]") -> None:
        for line in worker.stdout or ():
            with suppress(ValidationError):  # A game's own code may print.
                news = News.model_validate_json(line)
                job.news = job.news.model_copy(update={name: getattr(news, name) for name in news.model_fields_set})
                if news.is_done or news.error:
                    return

    def _finish(self, name: str, job: Job) -> None:
        if job.news.is_done:
            job.status = "done"
        elif job.status == "running" and not self._is_closing:
            error = job.news.error or "Its process ended early. The finished games are saved, so it can go on."
            job.status, job.news = "failed", job.news.model_copy(update={"error": error})
        try:
            if name in self.all:
                self._records.write(name, job)
        except EvenkeelError as error:
            job.status, job.news = "failed", job.news.model_copy(update={"error": job.news.error or str(error)})


JOBS = Jobs()
