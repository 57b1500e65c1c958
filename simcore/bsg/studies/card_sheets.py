"""Reads a designer's sheet of cards and bases as a scenario's changes, by the names of its columns."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import InputError, advice, folded, quoted
from ...files.sheets import NOTE_HEADING, SEPARATORS, HeadedSheet, Row, Sheet, read_sheets, whole_number_in
from ...files.text import plain
from ...game.parameters import Change
from ..data.components import Components
from ..decks.draft import MAX_ENTRY_LENGTH
from ..decks.model import RESOURCES
from ..decks.names import Names, key_of
from ..limits import MAX_EFFECT_LENGTH, MAX_FACES
from .paths import BASES, CARDS, LIKE, MODELS, REPLACED_BY, REPLACES, REQUIRED

_SPELLINGS = {
    "id": "cardid code cardcode",
    "name": "card cardname fullname カード名 名前",
    "title": "cardtitle",
    "subtitle": "cardsubtitle",
    "type": "cardtype kind 種類",
    "rarity": "",
    "cost": "コスト",
    **{f"cost.{resource}": f"{resource} {resource}cost" for resource in RESOURCES},
    "resource": "icon resourceicon",
    "power": "パワー",
    "mystic": "mysticvalue",
    "cylon_threat": "threat threatvalue",
    "starting_influence": "influence",
    "hand_size": "hand",
    "traits": "trait",
    "keywords": "keyword",
    "resolve": "requirement",
    "effect": "effects ability 効果",
    "red_effect": "redtext",
    "banned": "ban removed",
    LIKE: "",
    REPLACED_BY: "replacement",
    REPLACES: "",
}
_FIELDS = {spelling: field for field, others in _SPELLINGS.items() for spelling in (key_of(field), *others.split())}
_NAMING = {"id", "name", "title"}
_OF_NEW = {"type", "hand_size", LIKE}
"""A row with one of these may be adding a card or base."""
_COSTS = {f"cost.{resource}" for resource in RESOURCES}
_NUMBERS = {*_COSTS, "power", "mystic", "cylon_threat", "starting_influence", "hand_size"}
_CLEARED: dict[str, Any] = {
    **dict.fromkeys([*_COSTS, "cost", "power"], 0),
    **dict.fromkeys(["subtitle", "resource", "traits", "keywords", "resolve", "effect", "red_effect"], ""),
}
"""What an empty cell means in a row that describes a whole card."""


def _fields_of(row: Row) -> set[str]:
    """The columns that a row names, if it could be the header."""
    fields = {_FIELDS[key] for cell in row.cells if not cell.startswith("#") and (key := key_of(cell)) in _FIELDS}
    return fields if fields & _NAMING and sum(map(bool, row.cells)) > 1 else set()


class _CardSheet:
    def __init__(self, names: Names, path: Path, sheet: Sheet, header: Row) -> None:
        self._names, self._path, self._sheet, self._header = names, path, sheet, header
        self._headed, self._columns = HeadedSheet(path, sheet, header), dict[str, int]()
        for column, cell in enumerate(header.cells):
            field, place = _FIELDS.get(key_of(cell)), self._headed.place(header, column)
            if not cell or NOTE_HEADING.search(folded(cell)):
                continue
            if not field:
                hint = advice(cell, [name.replace(".", "_") for name in _SPELLINGS])
                raise InputError(f"{place}: cards have no such value. {hint} To keep it as a note, call it #{cell}.")
            if self._columns.setdefault(field, column) != column:
                raise InputError(f"{place}: an earlier column holds the {field} too. Keep one.")
        if "cost" in self._columns and _COSTS & self._columns.keys():
            raise InputError(f"{self._origin(header, 'cost')}: other columns hold the cost too. Keep it or them.")

    def _origin(self, row: Row, *fields: str) -> str:
        """The place of the first of these cells that the sheet has."""
        return self._headed.place(row, next(self._columns[field] for field in fields if field in self._columns))

    def _is_layout(self, row: Row) -> bool:
        """Whether a row is a heading, a comment, a ruled line, a total or a repeated header."""
        first, *others = (cell for cell in row.cells if cell)
        is_comment = row.is_comment and not self._named_in(row)
        is_heading = not others and whole_number_in(first) is None and not self._is_run_together(first)
        return is_heading or is_comment or row.is_rule_or_total or row.cells == self._header.cells

    def _is_run_together(self, cell: str) -> bool:
        """Whether a cell is a card and its values, typed with another separator than the rest."""
        cell = cell[:MAX_ENTRY_LENGTH]
        name, *values = re.split(f"[{SEPARATORS}]", cell)
        return bool(any(values) and self._names.find(name) and not self._names.find(cell))

    def _named_in(self, row: Row) -> bool:
        return any(self._names.find(row.cell(self._columns.get(field))[:MAX_ENTRY_LENGTH]) for field in _NAMING)

    def _cells(self, row: Row) -> dict[str, str]:
        """The cells of a row that are filled in, by field."""
        self._headed.check_width(row)
        for field, column in self._columns.items():
            if len(row.cell(column)) > MAX_EFFECT_LENGTH:
                raise InputError(f"{self._origin(row, field)}: the limit is {MAX_EFFECT_LENGTH:,} characters.")
        return {field: text for field, column in self._columns.items() if (text := self._headed.text(row, column))}

    def _identify(self, row: Row, cells: dict[str, str]) -> str:
        """The row's id, or the name to look for. Leaves a title in `cells` only if it may be a new one."""
        key, name = cells.pop("id", ""), cells.pop("name", "")
        if name and "title" not in cells:
            title, comma, subtitle = name.partition(", ")
            has_both = comma and cells.get("subtitle", subtitle) == subtitle
            cells |= {"title": title, "subtitle": subtitle} if has_both else {"title": name}
            if "subtitle" not in self._columns:
                cells.setdefault("subtitle", "")
        full = ", ".join(cells[field] for field in ("title", "subtitle") if cells.get(field))
        if name and key_of(name) not in (key_of(full), key_of(cells["title"])):
            raise InputError(f"{self._origin(row, 'name')}: by its title it is {quoted(full)}. Correct one.")
        if not (key or full):
            raise InputError(f"{self._origin(row, 'id', 'name', 'title')}: the row has no id or name. Fill one in.")
        found = self._names.find(key or full)
        if len(found) != 1:
            new_id = " ".join(re.sub(r"[^\w ,'-]", " ", plain(full)).split()).strip(" ,'-")
            return key or (new_id if new_id and cells.keys() & _OF_NEW else full)
        face = self._names.faces[found[0]]
        if not key or (name and self._names.is_called(found[0], full)):
            cells |= {"title": face.title, "subtitle": getattr(face, "subtitle", "")}
        return found[0]

    def _table_for(self, key: str, cells: dict[str, str]) -> str:
        kind = folded(cells.get("type", ""))
        if kind == "base":
            del cells["type"]
            return BASES
        if kind or key in self._names.components.cards:
            return CARDS
        is_base = {key, *self._names.find(cells.get(LIKE, ""))} & self._names.components.bases.keys()
        return BASES if is_base or cells.keys() & {"starting_influence", "hand_size"} else CARDS

    def _value(self, row: Row, field: str, cell: str) -> Any:
        if field == "banned" and folded(cell) in ("x", "y", "n"):
            return folded(cell) != "n"
        if field in _NUMBERS and (number := whole_number_in(cell)) is None:
            raise InputError(f"{self._origin(row, field)}: {quoted(cell)} is not a whole number.")
        return number if field in _NUMBERS else cell

    def _changes(self, row: Row, key: str, cells: dict[str, str]) -> Iterator[Change]:
        table = self._table_for(key, cells)
        values = {field: self._value(row, field, cell) for field, cell in cells.items()}
        is_whole = REQUIRED[table].keys() <= values.keys()
        is_unknown = not is_whole and LIKE not in values and key not in self._names.faces
        if is_whole:
            values |= {field: _CLEARED[field] for field in self._columns if field in _CLEARED and field not in values}
        elif is_unknown and not row.cell(self._columns.get("id")) and "type" not in values:
            values = {field: value for field, value in values.items() if field not in ("title", "subtitle")}
        for field, value in values.items():
            origin = self._origin(row, field, "name", "title", "id")
            if is_unknown:
                origin += f" and {self._origin(row, 'id', 'name', 'title').rpartition(', column ')[2]}"
            if field in (LIKE, REPLACES) or field.partition(".")[0] in MODELS[table].model_fields:
                yield Change(f"{table}.{key}.{field}", value, origin)
            elif value:
                raise InputError(f"{origin}: a {table.removesuffix('s')} has no {field}. Empty the cell.")

    def read(self, seen: dict[str, tuple[str, Row]]) -> Iterator[Change]:
        """Yield the changes of each row. `seen` has the rows read so far, from any sheet of the file."""
        for row in self._sheet.rows:
            origin = self._origin(row, "id", "name", "title")
            if self._is_layout(row):
                continue
            if row.number < self._header.number:
                if self._named_in(row):
                    raise InputError(f"{origin}: this card is above the names of the columns. Move it below them.")
                continue
            if self._is_run_together(row.cells[-1]) and len(row.cells) == row.start + 1:
                place = self._headed.place(row, row.start)
                raise InputError(f"{place}: the whole row is in one cell. Separate it as the others are.")
            cells = self._cells(row)
            key = self._identify(row, cells)
            place, first = seen.setdefault(key_of(key), (origin.removeprefix(f"{self._path}, "), row))
            if first.cells != row.cells:
                raise InputError(f"{origin}: {quoted(key)} is also in {place}. Keep one row for it.")
            if len(seen) >= MAX_FACES:
                raise InputError(f"{origin}: the game can have at most {MAX_FACES - 1} cards and bases.")
            if first is row:
                yield from self._changes(row, key, cells)


def read_card_sheet(baseline: Components, path: Path) -> list[Change]:
    """Every value that the file gives, changed or not. A workbook's sheets that name no card may hold notes."""
    names, seen, changes = Names(baseline), dict[str, tuple[str, Row]](), list[Change]()
    columns = "Name the columns as `evenkeel cards --format csv` does: id or title, and the values to set."
    has_header = False
    for sheet in read_sheets(path):
        header = max(sheet.rows, key=lambda row: len(_fields_of(row)), default=None)
        if header and _fields_of(header):
            changes += _CardSheet(names, path, sheet, header).read(seen)
            has_header = True
        elif sheet.name and any(
            len(row.cells) > row.start + 1 and names.find(row.cells[row.start][:MAX_ENTRY_LENGTH]) for row in sheet.rows
        ):
            raise InputError(f"{path}, sheet {sheet.name}: no row names the columns. {columns} Or hide the sheet.")
    if not has_header:
        raise InputError(f"{path}: no row names the columns. {columns}")
    return changes
