"""Shows the things that several pages have. Whatever text they are given stays text."""

import asyncio
import base64
import html
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from nicegui import Client, ui

from evenkeel.reports.core.document import Table
from evenkeel.simcore.errors import EvenkeelError

from .commands import message_of
from .news import Figure

T = TypeVar("T")
PAGE_ROWS = 15


def heading(text: str, level: int = 2) -> ui.element:
    return ui.html(html.escape(text), sanitize=False, tag=f"h{level}")


def note(text: str = "") -> ui.label:
    return ui.label(text).classes("note")


def warning(text: str) -> ui.label:
    return ui.label(text).classes("caution")


def named(element: ui.element, name: str) -> None:
    """Name an element for a screen reader."""
    element.props["aria-label"] = name


def quiet_button(text: str, on_click: Callable[..., Any], icon: str | None = None) -> ui.button:
    return ui.button(text, icon=icon, on_click=on_click).props("outline")


def icon_button(name: str, icon: str, on_click: Callable[..., Any]) -> ui.button:
    named(button := ui.button(icon=icon, on_click=on_click).props("flat round dense"), name)
    button.props["title"] = name
    return button


def box(classes: str = "") -> ui.element:
    return ui.element("div").classes(classes)


@contextmanager
def panel(title: str = "") -> Iterator[ui.element]:
    with ui.element("section").classes("panel") as section:
        if title:
            heading(title)
        yield section


class Problem(ui.label):
    """Shows an error that belongs to no one field."""

    def __init__(self) -> None:
        super().__init__()
        self.classes("problem").props("role=alert")

    @property
    def error(self) -> str | None:
        return self.text or None

    @error.setter
    def error(self, text: str | None) -> None:
        self.set_text(text or "")


def require_page(client: Client) -> None:
    """Give up a handler whose tab was closed while it waited."""
    if client.id not in Client.instances:
        raise asyncio.CancelledError


async def off_page(work: Callable[..., T], *arguments: Any) -> T:
    """Work on another thread, so that every page goes on answering."""
    client = ui.context.client
    try:
        return await asyncio.to_thread(work, *arguments)
    finally:
        require_page(client)


async def attempt(field: Any, work: Callable[..., T], *arguments: Any) -> T | None:
    """Work off the page's thread. If that is refused, show why at the field, and return None."""
    try:
        found = await off_page(work, *arguments)
    except EvenkeelError as error:
        field.error = message_of(error)
        return None
    field.error = None
    return found


@contextmanager
def waiting(text: str) -> Iterator[None]:
    with box("waiting").props("role=status") as shown:
        ui.spinner()
        ui.label(text)
    try:
        yield
    finally:
        if not shown.is_deleted:
            shown.delete()


async def is_confirmed(question: str, verb: str) -> bool:
    client = ui.context.client
    with client.content, ui.dialog() as dialog, ui.card():
        ui.label(question)
        with box("line"):
            ui.button(verb, on_click=lambda: dialog.submit(True))
            quiet_button("Cancel", dialog.close)
    answer = await dialog
    require_page(client)
    dialog.delete()
    return bool(answer)


def image_source(svg: str) -> str:
    """As an image, a chart can run no script and load nothing, wherever it came from."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def picture(svg: str, description: str) -> ui.element:
    image = ui.element("img").classes("chart")
    image.props.update(src=image_source(svg), alt=description)
    return image


def command_line(command: str) -> None:
    with box("command"):
        ui.html(html.escape(command), sanitize=False, tag="code")

        def copy() -> None:
            ui.clipboard.write(command)
            ui.notify("Copied. Run it in the workbench's folder.")

        icon_button("Copy the command", "content_copy", copy)


_BY_FIRST_NUMBER = """(a, b) => {
  const number = (text) => parseFloat(text.replaceAll(",", "").replaceAll("−", "-")) || 0;
  return number(a) - number(b);
}"""


def table(
    shown: Table, actions: Mapping[str, Callable[[int], Any]] | None = None, rows: int = PAGE_ROWS, about: int = 0
) -> ui.table:
    """Each of `actions` is a button in every row, and is called with that row's place. Column `about` names it."""
    columns: list[dict[str, Any]] = [
        {"name": str(place), "field": str(place), "label": title, "sortable": True, "align": "left"}
        | ({"align": "right", ":sort": _BY_FIRST_NUMBER} if place in shown.numeric else {})
        for place, title in enumerate(shown.headings)
    ]
    columns += [{"name": "actions", "field": "id", "label": ""}] if actions else []
    element = ui.table(columns=columns, rows=rows_of(shown), pagination=rows if len(shown.rows) > rows else None)
    named(element.props("flat dense wrap-cells"), shown.title)
    if actions:
        with element.add_slot("body-cell-actions"), element.cell("actions").classes("actions"):
            for label, act in actions.items():
                button = ui.button(label).props(f'flat dense :title="props.row[{about}]"')
                button.on("click", lambda event, act=act: act(int(event.args)), js_handler="() => emit(props.row.id)")
    return element


def rows_of(shown: Table) -> list[dict[str, Any]]:
    return [{"id": place} | {str(at): cell for at, cell in enumerate(row)} for place, row in enumerate(shown.rows)]


def figure(shown: Figure, *, with_tables: bool = True) -> None:
    with box("figure"):
        heading(shown.title, 3)
        if shown.svg:
            picture(shown.svg, f"{shown.title}. Its numbers are in the table.")
        note(shown.reading)
        for one in shown.tables if with_tables else ():
            with ui.expansion(one.title).props("dense"):
                table(one)
