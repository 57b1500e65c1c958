"""Shows jobs as they run: how far each has come, its rates so far, and where its results are."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from nicegui import ui

from evenkeel.simcore.store.manifest import MANIFEST

from ..answers import REPORT
from .frame import POLL_SECONDS, address
from .jobs import JOBS, Job
from .widgets import box, command_line, figure, heading, icon_button, note, quiet_button, warning

MOST_SHOWN = 8
_STATES = {
    "queued": "Queued",
    "stopped": "Stopped. Its finished games are saved.",
    "failed": "Failed",
    "done": "Finished",
}


def _state(job: Job) -> str:
    if job.status != "running":
        return _STATES[job.status]
    left = job.news.seconds_left
    return job.news.activity + ("" if left is None else f", {timedelta(seconds=round(left))} left")


class JobCard(ui.element):
    def __init__(self, name: str, job: Job, is_open: bool) -> None:
        super().__init__("section")
        self._name, self._job = name, job
        self._shown: tuple[object, object] = (None, None)
        with self.classes("panel job"):
            with box("line spread"):
                heading(job.title)
                self._buttons = box("line")
            self._state = note().props("role=status")
            self._bar = ui.linear_progress(show_value=False).props("rounded aria-label=Progress")
            self._ending = box("stack")
            with ui.expansion("Results", value=is_open).props("dense").classes("results") as self._fold:
                self._figures = box("stack")
                self._output = box("stack")
            command_line(job.command)

    def refresh(self) -> None:
        job, news = self._job, self._job.news
        self._state.set_text(_state(job))
        self._bar.set_visibility(job.status == "running")
        self._bar.set_value(news.share or 0)
        self._fold.set_visibility(bool(news.figures or news.output))
        if self._shown[0] != job.status:
            self._show_ending()
        if self._shown[1] is not news.figures:
            with self._figures.clear():
                note(news.figures_note).classes("so-far")
                for text in news.warnings:
                    warning(text)
                for one in news.figures:
                    figure(one)
        self._shown = job.status, news.figures

    def _show_ending(self) -> None:
        job, name, folder = self._job, self._name, Path(self._job.news.folder)
        with self._buttons.clear():
            if job.is_active:
                quiet_button("Stop", lambda: JOBS.stop(name), "stop")
            elif job.status != "done":
                quiet_button(
                    "Go on" if job.status == "stopped" else "Try again", lambda: JOBS.resume(name), "play_arrow"
                )
            if not job.is_active and job.news.folder and any((folder / one).exists() for one in (REPORT, MANIFEST)):
                ui.link(
                    "Open the report" if job.status == "done" else "Open its games", address("/result", path=folder)
                ).classes("button")
            if job.status == "done" and job.arguments[0] == "deck":
                ui.link(
                    "Open the improved deck",
                    address(
                        "/decks", source=folder / "deck.txt", name=f"{job.arguments[2].partition('=')[0]} improved"
                    ),
                ).classes("button")
            if not job.is_active:
                icon_button("Take off this list", "close", lambda: JOBS.forget(name))
        with self._ending.clear():
            if job.status == "failed":
                ui.label(job.news.error).classes("problem").props("role=alert")
        with self._output.clear():
            if job.news.output:
                with ui.expansion("What the command printed", value=not job.news.figures).props("dense"):
                    ui.label(job.news.output).classes("printed")


def job_list(is_wanted: Callable[[Job], bool], empty: str = "") -> None:
    """Show the latest jobs, the newest first, and keep them up to date."""
    nothing, holder, cards = note(empty).classes("empty"), box("stack"), dict[str, JobCard]()

    def update() -> None:
        wanted = [(name, job) for name, job in JOBS.all.items() if is_wanted(job)]
        jobs = {
            name: job for place, (name, job) in enumerate(wanted) if job.is_active or place >= len(wanted) - MOST_SHOWN
        }
        for name in cards.keys() - jobs.keys():
            cards.pop(name).delete()
        for name, job in jobs.items():
            if name not in cards:
                with holder:
                    cards[name] = JobCard(name, job, job.is_active or name == wanted[-1][0])
                cards[name].move(holder, sum(other > name for other in cards))
            cards[name].refresh()
        nothing.set_visibility(bool(empty) and not jobs)

    update()
    ui.timer(POLL_SECONDS, update)
