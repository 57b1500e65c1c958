"""Edits one deck: its list as text, beside the table of cards that adds to it."""

import asyncio
from collections.abc import Callable
from typing import Any

from nicegui import events, ui

from evenkeel.reports.core.document import Table
from evenkeel.simcore.bsg import decks
from evenkeel.simcore.files.limits import MAX_FILE_BYTES

from .deck_lists import DECK_DRAFTS, DeckDraft, DeckLists, Reading
from .limits import MAX_PASTED
from .study_form import TYPING_MILLISECONDS, typed_select
from .widgets import (
    Problem,
    attempt,
    box,
    is_confirmed,
    note,
    off_page,
    panel,
    picture,
    quiet_button,
    rows_of,
    table,
    warning,
)

DRAFT = "draft"
HEADINGS = ["Copies", "Card", "Cost", "Power", "Mystic", "Threat", "Text"]


class DeckEditor:
    def __init__(self, lists: DeckLists, sources: list[str]) -> None:
        self.lists, self.draft = lists, DECK_DRAFTS.draft(DRAFT) or DeckDraft()
        self.reading: Reading | None = None
        """It is None while the list cannot be read."""
        self._cards, self._busy = list[dict[str, Any]](), asyncio.Lock()
        with box("columns decking"):
            with panel("The deck"):
                self._fields(sources)
            self.beside = box("stack")
            with self.beside, panel("The cards"):
                self._search = ui.input("Search the cards", placeholder="A name, a trait, a type or a word of its text")
                self._search.props(f"clearable debounce={TYPING_MILLISECONDS} maxlength=300").on_value_change(
                    self.search
                )
                actions = {"−": lambda row: self._add(row, -1), "+": lambda row: self._add(row, 1)}
                self._table = table(Table("Cards", HEADINGS, [], (0, 3, 4, 5)), actions, about=1).classes("cards")
                self._table.pagination = {"rowsPerPage": 10}
                self._table.props["hide-pagination"] = False
                note(
                    "A cost such as 2L+1S is 2 logistics and 1 security. The words of a card are made from its effect."
                )

    def _fields(self, sources: list[str]) -> None:
        with box("fields"):
            self.name = (
                ui.input("Deck name", value=self.draft.name).props("maxlength=200").on_value_change(lambda: self.keep())
            )
            self._source = typed_select("Start from", sources, None, "Another deck", False)
            self._source.on_value_change(lambda: self._source.value and self.open(self._source.value))
        with box("line"):
            upload = ui.upload(auto_upload=True, max_file_size=MAX_FILE_BYTES, on_upload=self._upload).classes("gone")
            upload.on_rejected(
                lambda: self._problem.set_text(f"That file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
            )
            self._uploader = upload
            picker = f"() => getElement({upload.id}).$refs.qRef.pickFiles()"
            ui.button("Upload a list", icon="upload").props("outline").on("click", js_handler=picker)
            quiet_button("Clear", lambda: self._replace(self._problem, lambda: (self.name.value, "", [])))
        self._problem: Problem = Problem()
        self._remarks = box("stack")
        self.text = ui.textarea("Deck list", value=self.draft.text, placeholder="Base: Galactica\n4 Apollo, Ace Pilot")
        self.text.props(f"rows=11 spellcheck=false debounce={TYPING_MILLISECONDS} maxlength={MAX_PASTED}").classes(
            "list"
        )
        self.text.on_value_change(self.read)
        self._verdict = box("stack").props("role=status")

    def keep(self, file: str = "") -> None:
        """Save the draft. A `file` is where the list has just been saved."""
        if file:
            self.draft.file, self.draft.kept = file, self.text.value
        self.draft.name, self.draft.text = self.name.value, self.text.value
        DECK_DRAFTS.keep_draft(DRAFT, self.draft)

    async def _replace(self, field: Any, work: Callable[[], tuple[str, str, list[str]]]) -> None:
        if not (found := await attempt(field, work)):
            return
        name, text, remarks = found
        is_lost = self.text.value.strip() not in ("", text.strip(), self.draft.kept.strip())
        if is_lost and not await is_confirmed("The list that is open has not been saved. Discard it?", "Discard"):
            return
        self.draft.kept, self.draft.file = text, ""
        self.name.value, self.text.value = name, text
        await self.read()
        with self._remarks.clear():
            for remark in remarks:
                warning(remark)

    async def open(self, source: str, name: str = "") -> None:
        await self._replace(self._source, lambda: self.lists.opened(source, name))

    async def _upload(self, event: events.UploadEventArguments) -> None:
        raw = await event.file.read()
        self._uploader.reset()
        if len(raw) > MAX_FILE_BYTES:
            self._problem.set_text(f"{event.file.name} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        else:
            await self._replace(self._problem, lambda: self.lists.uploaded(event.file.name, raw))

    async def read(self) -> None:
        text = self.text.value
        self.keep()
        reading = await attempt(self.text, self.lists.read, text)
        if text != self.text.value:
            return
        self.reading = reading
        with self._verdict.clear():
            if reading and reading.deck:
                ui.label("✗ Not legal" if reading.reasons else "✓ Legal").classes("verdict")
                for reason in (*reading.reasons, *reading.remarks):
                    warning(reason)
                note(reading.summary)
                if reading.curve:
                    picture(reading.curve, "The cost curve").classes("small")
        self._show_cards()

    async def _add(self, row: int, more: int) -> None:
        key = self._cards[row]["id"]
        async with self._busy:
            if not (reading := await attempt(self.text, self.lists.read, text := self.text.value)):
                return
            if (deck := self.lists.with_card(reading.deck, key, more)) == reading.deck:
                if key == decks.base_of(deck) and more < 0:
                    ui.notify("A deck needs a base. Press + on another to change it.")
                return
            edited = await off_page(self.lists.edited, text, reading.deck, deck, key)
            if edited or await is_confirmed("This writes the list anew, without any comments or spare cards.", "Go on"):
                self.text.value = edited or self.lists.text_of(deck)
            if not reading.deck and key not in self.lists.components.bases:
                ui.notify("A base has been put in for a start. Search for “base”, and + chooses another.")

    async def search(self) -> None:
        words = self._search.value or ""
        found = await attempt(self._search, lambda: decks.card_table(self.lists.components, words, brief=True))
        if words == (self._search.value or ""):
            self._cards = [] if found is None else found.to_dicts()
            self._cards.sort(key=lambda card: not card["name"].casefold().startswith(words.strip().casefold()))
            self._table.pagination = self._table.pagination | {"page": 1}
            self._show_cards()

    def _show_cards(self) -> None:
        deck = self.reading.deck if self.reading else {}
        copies, rows = decks.cards_of(deck) | {decks.base_of(deck): 1}, []
        for card in self._cards:
            text = " · ".join(
                filter(
                    None,
                    [
                        card["type"].capitalize(),
                        card["traits"],
                        card["icon"] and f"Icon {card['icon']}",
                        self.lists.card_text(card["id"]),
                    ],
                )
            )
            numbers = ("" if card[name] is None else str(card[name]) for name in ("cost", "power", "mystic", "threat"))
            rows.append([str(copies.get(card["id"], "")), card["name"], *numbers, text])
        self._table.rows = rows_of(Table("", HEADINGS, rows, ()))
