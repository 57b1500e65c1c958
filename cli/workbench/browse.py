"""The page that lists the folder's results, its study files and the jobs under way."""

from pathlib import Path

from nicegui import ui

from evenkeel.reports.core.document import Table

from . import folder
from .frame import address, open_page
from .job_cards import job_list
from .jobs import JOBS, as_argument
from .widgets import box, heading, note, off_page, panel, table

HEADINGS = ["Folder", "Kind", "What was played", "Games", "Changed"]


def _row(one: folder.Stored) -> list[str]:
    summary = " · ".join(filter(None, [one.game, one.summary])) or "It has no report yet."
    return [str(one.path), one.kind, summary, f"{one.games:,}" if one.games else "", f"{one.changed:%Y-%m-%d %H:%M}"]


def _results(found: list[folder.Stored]) -> None:
    holders = {one.path for one in found if one.kind != "report"}
    listed = [one for one in found if holders.isdisjoint(one.path.parents)]
    with panel():
        with box("line spread"):
            heading("Results", 1)
            ui.link("Set two side by side", "/compare").classes("button")
        if not listed:
            note("This folder holds no results yet. Ask a question, or run a command in it.")
            return
        search = ui.input("Search the results").props("clearable")
        rows = list(map(_row, listed))
        actions = {"Open": lambda row: ui.navigate.to(address("/result", path=listed[row].path))}
        table(Table("Results", HEADINGS, rows, [3]), actions).bind_filter_from(search, "value")


def _studies(files: dict[str, str]) -> None:
    paths = list(files)

    def run(row: int) -> None:
        path = as_argument(paths[row])
        JOBS.submit(f"Study {Path(path).name}", ["run", path], "browse")

    with panel("Study files"):
        table(Table("Study files", ["File", "Game"], list(files.items()), ()), {"Run": run})


async def page() -> None:
    await open_page("Browse")
    found, studies = await off_page(lambda: (folder.stored_results(), folder.study_files()))
    with box("stack page"):
        _results(found)
        if studies:
            _studies(studies)
        under_way = [job for job in JOBS.all.values() if job.is_active]
        job_list(lambda job: job.page == "browse" or any(job is other for other in under_way))
