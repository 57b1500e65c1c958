"""Searches a game's numbers, and holds the changes to them."""

from contextlib import suppress

from nicegui import ui

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.parameters import Part
from evenkeel.simcore.study.listing import parameter_table
from evenkeel.simcore.study.resolved import resolve

from .study_form import TYPING_MILLISECONDS, StudyForm
from .widgets import Problem, attempt, box, icon_button, named, note

MOST_FOUND = 40
Row = dict[str, str]


def _describe(row: Row) -> None:
    ui.label(row["path"]).classes("path")
    note(": ".join(filter(None, [row.get("component"), row["meaning"]])))
    if row["limits"]:
        note(f"Now {row['value'] or 'empty'}. Limits: {row['limits']}.")


class Numbers:
    def __init__(self, form: StudyForm) -> None:
        self._form, self._question = form, form.question
        self._before: tuple[list[str], Part] | None = None
        self._changes = box("stack changes")
        form.fields["changes"] = Problem()
        self._search = ui.input("Search the numbers", placeholder="A word, such as credits, or a card's name")
        self._search.props(f"clearable debounce={TYPING_MILLISECONDS} maxlength=300").on_value_change(self.search)
        self._found = box("found")

    def _components(self) -> Part:
        """Return the numbers that the changes start from. While a field is wrong, they are the last that were right."""
        unchanged = self._question.model_copy(update={"changes": {}, "vary": {}, "bots": [], "games": "", "seed": ""})
        if not self._before or self._before[0] != unchanged.arguments():
            with suppress(InputError):
                self._before = unchanged.arguments(), resolve(unchanged.study()).components(0)
        return self._before[1] if self._before else self._form.game.baseline

    def _rows(self, words: str) -> list[Row]:
        return parameter_table(self._components(), words, blanks=False).to_dicts()

    async def search(self) -> None:
        words = self._search.value or ""
        rows = await attempt(self._search, self._rows, words) or []
        if words != (self._search.value or ""):
            return
        with self._found.clear():
            for place, row in enumerate(rows[:MOST_FOUND]):
                button = ui.element("button").classes("number").props(f"tabindex={-bool(place)}")
                with button.on("click", lambda row=row: self._add(row)):
                    _describe(row)
            if len(rows) > MOST_FOUND:
                note(f"{len(rows) - MOST_FOUND:,} more. Add a word to find them.")

    async def _add(self, row: Row) -> None:
        path, question = row["path"], self._question
        if path not in question.changes and path not in question.varied:
            is_varied = question.kind == "sweep" and not question.vary
            (question.vary if is_varied else question.changes)[path] = row["value"]
            await self.show_changes()
        self._form.fields[path].run_method("select")
        await self._form.change()

    async def _set(self, path: str, text: str | None, is_varied: bool) -> None:
        """With no text, the path is left as it was."""
        own, other = (self._question.vary, self._question.changes)[:: 1 if is_varied else -1]
        is_moved = other.pop(path, None) is not None
        if text is None:
            own.pop(path, None)
        else:
            own[path] = text.strip()
        if text is None or is_moved:
            await self.show_changes()
        await self._form.change()

    def _known(self) -> dict[str, Row]:
        return {row["path"]: row for row in parameter_table(self._components(), "", blanks=True).iter_rows(named=True)}

    async def show_changes(self) -> None:
        question, fields = self._question, self._form.fields
        with self._form.page:
            known = await attempt(fields["changes"], self._known) or {} if question.changes or question.varied else {}
        for path in [path for path in fields if "." in path or path in known]:
            del fields[path]
        with self._changes.clear():
            for path, text in sorted((question.changes | question.varied).items()):
                self._change(
                    known.get(path, {"path": path, "meaning": "", "limits": ""}), text, path in question.varied
                )
            if not question.changes and not question.varied:
                note("Nothing is changed yet. Choose a number below.")
            if question.vary and not question.varied:
                note(f"The values of {' and '.join(question.vary)} are kept for the sweep.")

    def _change(self, row: Row, text: str, is_varied: bool) -> None:
        path = row["path"]
        with box("change"):
            with box("line spread"):
                with box():
                    _describe(row)
                icon_button(f"Remove {path}", "close", lambda: self._set(path, None, is_varied))
            field = self._form.fields[path] = ui.input(
                "Values, such as 1..6 or 2,4,8" if is_varied else "New value", value=text
            )
            named(field.props(f"debounce={TYPING_MILLISECONDS} maxlength=10000"), path)
            field.on_value_change(lambda: self._set(path, field.value, is_varied))
            if self._question.kind == "sweep":
                ui.checkbox(
                    "Vary it", value=is_varied, on_change=lambda: self._set(path, field.value, not is_varied)
                ).props("dense")
