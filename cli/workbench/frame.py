"""Draws what every page has: the header with its links and the running job, and the styles."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from nicegui import ui

from evenkeel.reports.core.style import COOL, WARM
from evenkeel.simcore.errors import EvenkeelError

from .commands import message_of
from .jobs import JOBS
from .widgets import require_page

ASSETS = Path(__file__).parent / "assets"
PARTS = {"Ask": "/", "Browse": "/browse", "Decks": "/decks", "Watch": "/watch", "Play": "/play"}
ICON = (
    f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><rect width='32' height='32' rx='7' fill='{COOL}'/>"
    "<path d='M5 16h22' stroke='#fff' stroke-width='3'/><circle cx='16' cy='16' r='5.5' fill='#fff'/></svg>"
)
POLL_SECONDS = 0.25


def address(page: str, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return f"{page}?{given}" if given else page


def remember_address(**query: object) -> None:
    """Have a reload come back to what is shown now."""
    ui.navigate.history.replace(address("", **query) or "?")


def add_assets() -> None:
    ui.add_head_html(f"<style>{(ASSETS / 'workbench.css').read_text(encoding='utf-8')}</style>", shared=True)
    ui.add_head_html(f"<script>{(ASSETS / 'workbench.js').read_text(encoding='utf-8')}</script>", shared=True)
    for field in (ui.input, ui.select, ui.textarea):
        field.default_props("outlined dense stack-label no-error-icon hide-bottom-space bg-color=white")
    ui.select.default_props("options-dense")
    ui.button.default_props("no-caps unelevated")


def report_fault(error: Exception) -> None:
    """NiceGUI calls this for whatever a page did not catch, and logs it too."""
    is_known = isinstance(error, EvenkeelError)
    text = message_of(error) if is_known else "Evenkeel failed at that. The terminal has the details."
    with suppress(RuntimeError):  # It has no page, or that is gone.
        ui.notify(text, type="negative", multi_line=True, close_button=True, timeout=0)


def _activity() -> None:
    link = ui.link("", "/browse").classes("activity")

    def update() -> None:
        active = [job for job in JOBS.all.values() if job.is_active]
        waiting = f", {len(active) - 1} queued" if len(active) > 1 else ""
        link.set_text(f"{active[0].title}: {active[0].news.share or 0:.0%}{waiting}" if active else "")
        link.set_visibility(bool(active))

    ui.timer(4 * POLL_SECONDS, update)


async def open_page(part: str, title: str = "") -> None:
    """Draw the header, and wait until the browser has it. What follows may then take its time."""
    ui.colors(primary=COOL, negative="#B3122E", warning=WARM)
    ui.page_title(f"{title or part} · Evenkeel")
    with ui.header(fixed=False).classes("top"):
        ui.label("Evenkeel").classes("brand")
        with ui.element("nav").props("aria-label=Workbench"):
            for name, path in PARTS.items():
                ui.link(name, path).props("aria-current=page" if name == part else "")
        _activity()
        ui.label(Path.cwd().name).classes("folder")
    await (client := ui.context.client).connected()
    require_page(client)
