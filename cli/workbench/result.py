"""The page of one result set or experiment: its report, its tables and its parts."""

import base64
import hashlib
from functools import partial
from pathlib import Path

from nicegui import ui
from starlette.responses import FileResponse, PlainTextResponse, Response

from evenkeel.analysis.session.folders import MARKER
from evenkeel.reports.core.document import Table
from evenkeel.reports.core.writing import render_template
from evenkeel.simcore import ResultSet
from evenkeel.simcore.files.confinement import is_allowed
from evenkeel.simcore.files.text import is_file
from evenkeel.simcore.files.writing import user_path
from evenkeel.simcore.store.manifest import MANIFEST

from ..answers import REPORT
from . import folder
from .frame import POLL_SECONDS, address, open_page, remember_address
from .job_cards import job_list
from .jobs import JOBS, as_argument
from .rates import rates_view
from .widgets import Problem, attempt, box, command_line, heading, note, off_page, panel, table, warning

REPORT_POLICY = (
    "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


def _has_report(path: Path) -> bool:
    return is_allowed(path / REPORT, to_write=True) and is_file(path / REPORT)


def report_file(path: str) -> Response:
    """A file in the folder may have come from anywhere, so it can load nothing, and run only the reports' script."""
    if not _has_report(Path(path)):
        return PlainTextResponse("The workbench's folder has no such report.", 404)
    script = base64.b64encode(hashlib.sha256(f"\n{render_template('report.js')}".encode()).digest()).decode()
    headers = {"Content-Security-Policy": f"{REPORT_POLICY}; script-src 'sha256-{script}'", "Cache-Control": "no-store"}
    return FileResponse(Path(path) / REPORT, headers=headers)


def _opened(typed: str) -> tuple[Path, ResultSet | None, list[folder.Stored]]:
    path = user_path(typed)
    parts = [one for one in folder.stored_results() if path in one.path.parents and one.is_result_set]
    is_experiment = not is_file(path / MANIFEST) and (parts or _has_report(path) or is_file(path / MARKER))
    return path, None if is_experiment else ResultSet(path), parts


def _report(path: Path, results: ResultSet | None) -> None:
    if _has_report(path):
        source = address("report", path=path)
        ui.link("Open the report alone", source, new_tab=True)
        ui.element("iframe").classes("report").props.update(src=source, title="Report")
    elif results is None:
        note("This has no report yet. Run its command again to finish it.")
    else:
        arguments = ["report", as_argument(path)]
        note("This result set has no report yet.")
        with box("line"):
            ui.button("Write the report", on_click=lambda: JOBS.submit(f"Report on {path}", arguments, "result"))
        job_list(lambda job: job.arguments == arguments and job.status != "done")
        ui.timer(4 * POLL_SECONDS, lambda: ui.navigate.to(address("/result", path=path)) if _has_report(path) else None)


def _parts(parts: list[folder.Stored]) -> None:
    rows = [[one.path.name, one.summary, f"{one.games:,}"] for one in parts]
    actions = {"Open": lambda row: ui.navigate.to(address("/result", path=parts[row].path))}
    table(Table("Result sets", ["Folder", "What was played", "Games"], rows, [2]), actions)


async def page(path: str = "", by: str = "", where: str = "") -> None:
    await open_page("Browse", Path(path).name)
    with box("stack page"), panel():
        if not (found := await attempt(Problem(), _opened, path)):
            return
        home, results, parts = found
        has_games = bool(results and results.manifest.shards)
        with box("line spread"):
            heading(str(home), 1)
            with box("line").set_visibility(has_games):
                ui.link("Watch a game", address("/watch", path=home, game=0)).classes("button")
                ui.link("Set beside another", address("/compare", first=home)).classes("button")
        if command := results.command if results else await off_page(folder.command_in_report, home):
            command_line(command)
        if results and not results.is_complete:
            warning("This run is not finished. Its command, with --out and this folder, goes on with it.")
        names = ["Report", *(["Win rates"] if has_games else []), *(["Result sets"] if parts else [])]
        first = "Win rates" if has_games and (by or not _has_report(home)) else "Report"
        with ui.tabs().props("no-caps dense align=left") as tabs:
            for name in names:
                ui.tab(name)
        tabs.set_value(first)
        with ui.tab_panels(tabs, value=first, animated=False):
            with ui.tab_panel("Report"):
                _report(home, results)
            with ui.tab_panel("Result sets"):
                _parts(parts)
            rates = ui.tab_panel("Win rates")

    async def show_rates() -> None:
        if results and tabs.value == "Win rates" and not rates.default_slot.children:
            with rates:
                await rates_view(results, by.split(",") if by else [], where, partial(remember_address, path=path))

    tabs.on_value_change(show_rates)
    await show_rates()
