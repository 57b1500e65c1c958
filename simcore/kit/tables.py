"""Reads a game's data folder: its TOML files, and a CSV or xlsx sheet for any table of components."""

import os
import re
import typing
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import EnumMeta
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from ..errors import EvenkeelError, InputError, advice, folded, quoted
from ..files.sheets import NOTE_HEADING, SHEET_SUFFIXES, HeadedSheet, Row, read_sheets, whole_number_in
from ..files.text import plain, read_toml
from ..files.values import flag_in, typed_like
from ..game.parameters import Change, P, Part, complaint_of, parameters_of
from .faults import field_fault
from .fields import ids_of, keys_for

T = TypeVar("T")
if TYPE_CHECKING:  # Kernel code sees them so.
    Table: TypeAlias = list[T]
    Id: TypeAlias = Any
else:
    Table = dict[str, T]
    Id = str

MAX_COMPONENTS = 1000
ID, NAME = "id", "name"


@dataclass(frozen=True)
class Cell:
    value: Any
    place: str


def id_for(text: str) -> str:
    """Return a name as it stands in a path: in lower case, with `_` between its words."""
    return "_".join(re.findall(r"[^\W_]+", plain(text).casefold().replace("'", "").replace("’", "")))


def keys_of(field: FieldInfo) -> Any:
    """Return the enum that a field of text names one of, if it does."""
    return next((mark for mark in field.metadata if isinstance(mark, EnumMeta)), None)


def number_in(keys: Any, text: str) -> int:
    ids = ids_of(keys)
    if id_for(text) not in map(id_for, ids):
        raise ValueError(f"{quoted(text)} is not one of the {keys.__name__}. {advice(text, ids)}")
    return [*map(id_for, ids)].index(id_for(text))


def _is_part(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Part)


def tables_of(model: type[Part]) -> dict[str, type[Part]]:
    hints = {name: field.annotation for name, field in model.model_fields.items()}
    tables = {name: typing.get_args(hint)[-1] for name, hint in hints.items() if typing.get_origin(hint) is dict}
    return {name: part for name, part in tables.items() if _is_part(part)}


def _columns_of(part: Any) -> Iterator[tuple[str, FieldInfo]]:
    """A part within a part has a column for each of its own fields, such as `cost.wood`."""
    for name, field in part.model_fields.items():
        if _is_part(field.annotation):
            yield from ((f"{name}.{path}", inner) for path, inner in _columns_of(field.annotation))
        else:
            yield name, field


def _naming_columns(header: Row) -> list[int]:
    headings = [folded(cell) for cell in header.cells]
    return [headings.index(name) for name in (ID, NAME) if name in headings]


def _headed_sheets(path: Path) -> list[HeadedSheet]:
    """A workbook's other sheets may hold notes."""
    headers = ((sheet, next(filter(_naming_columns, sheet.rows), None)) for sheet in read_sheets(path))
    if not (headed := [HeadedSheet(path, sheet, header) for sheet, header in headers if header]):
        raise InputError(f"{path}: no row names the columns. Add one above the components, with `{NAME}` or `{ID}`.")
    return headed


def _rows(sheets: list[HeadedSheet]) -> Iterator[tuple[str, HeadedSheet, Row]]:
    """Yield the row of each component, with its id."""
    seen: dict[str, str] = {}
    for headed in sheets:
        header, naming = headed.header, _naming_columns(headed.header)
        for row in headed.sheet.rows:
            if row.number <= header.number or row.is_comment or row.is_rule_or_total or row.cells == header.cells:
                continue
            place = headed.place(row, naming[0])
            if sum(map(bool, row.cells)) == 1 < sum(map(bool, header.cells)):
                raise InputError(
                    f"{headed.place(row, row.start)}: the row has only {quoted(row.cells[-1])}. If that is a heading, "
                    "put # before it. If it is a component, give it a value, in a cell of its own."
                )
            headed.check_width(row)
            if not (key := next(filter(None, (id_for(headed.text(row, column)) for column in naming)), "")):
                raise InputError(f"{place}: the row has no {ID} or {NAME}. Fill one in.")
            if seen.setdefault(key, place) != place:
                raise InputError(f"{place}: {quoted(key)} is also in {seen[key].rpartition(f'{headed.path}, ')[2]}.")
            if len(seen) > MAX_COMPONENTS:
                raise InputError(f"{place}: a table has at most {MAX_COMPONENTS:,} components.")
            yield key, headed, row


def _fields_by_column(headed: HeadedSheet, part: type[Part]) -> dict[int, tuple[str, FieldInfo]]:
    known, found = {id_for(path): (path, field) for path, field in _columns_of(part)}, dict[int, Any]()
    for column, cell in enumerate(headed.header.cells):
        place = headed.place(headed.header, column)
        if id_for(cell) in known and not cell.startswith("#"):
            if known[id_for(cell)] in found.values():
                raise InputError(f"{place}: an earlier column has that name too. Keep one.")
            found[column] = known[id_for(cell)]
        elif cell and folded(cell) not in (ID, NAME) and not NOTE_HEADING.search(folded(cell)):
            hint = advice(cell, [path for path, _ in known.values()])
            raise InputError(
                f"{place}: {part.__name__} has no such field. {hint} To keep it as a note, call it #{cell}."
            )
    return found


def _value(text: str, field: FieldInfo) -> Any:
    """An empty cell has the field's default, or else is 0, false or empty."""
    hint = field.annotation
    if not text and not field.is_required():
        return field.get_default(call_default_factory=True)
    if hint is bool:
        if (flag := flag_in(text)) is None:
            raise ValueError(f"{quoted(text)} is not yes or no.")
        return flag
    if hint is int:
        if (number := whole_number_in(text or "0")) is None:
            raise ValueError(f"{quoted(text)} is not a whole number.")
        return number
    if keys := keys_of(field):
        return ids_of(keys)[number_in(keys, text)]
    return typed_like([], text) if typing.get_origin(hint) is list else text


def _cells(sheets: list[HeadedSheet], part: type[Part]) -> dict[str, dict[str, Cell]]:
    """Return each component's values, by its id and their paths. A dash is 0, but "n/a" may be a number not known."""
    columns = {headed.sheet.name: _fields_by_column(headed, part) for headed in sheets}
    found: dict[str, dict[str, Cell]] = {}
    for key, headed, row in _rows(sheets):
        found[key] = {"": Cell(key, headed.place(row, _naming_columns(headed.header)[0]))}
        for column, (path, field) in columns[headed.sheet.name].items():
            try:
                is_unknown = field.annotation is int and field.is_required() and re.search(r"\w", row.cell(column))
                text = headed.text(row, column) or (row.cell(column) if is_unknown else "")
                found[key][path] = Cell(_value(text, field), headed.place(row, column))
            except ValueError as error:
                raise InputError(f"{headed.place(row, column)}: {error}") from None
    return found


def _sheet_for(folder: Path, name: str) -> Path | None:
    files = [file for file in sorted(folder.glob("*")) if folded(file.stem) == folded(name)]
    if len(files := [file for file in files if file.suffix.lower() in SHEET_SUFFIXES]) > 1:
        raise InputError(f"{files[0]} and {files[1].name} both hold the {name}. Move one out of that folder.")
    return files[0] if files else None


def _settings(folder: Path) -> dict[str, Cell]:
    files = sorted(folder.glob("*.toml"))
    return {key: Cell(value, str(file)) for file in files for key, value in read_toml(file).items()}


def table(data: str | os.PathLike[str], name: str) -> Any:
    """Return an enum that numbers the components of one table in a game's data folder, in the order of its rows."""
    if sheet := _sheet_for(Path(data), name):
        ids = [key for key, _, _ in _rows(_headed_sheets(sheet))]
    else:
        setting = _settings(Path(data)).get(name)
        ids = list(setting.value) if setting and isinstance(setting.value, dict) else []
    if not ids:
        raise EvenkeelError(
            f"there are no {name} in {data}. Put them in {name}.csv, {name}.xlsx, or [{name}] in a TOML file."
        )
    keys = keys_for(name, ids)
    keys.is_table = True
    return keys


def _nested(cells: Mapping[str, Cell]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path, cell in cells.items():
        *parents, last = path.split(".")
        inner = values
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner |= {last: cell.value} if last else {}
    return values


def _check_enums(part: Any) -> None:
    for name, field in part.model_fields.items():
        for hint in (field.annotation, *typing.get_args(field.annotation)):
            if isinstance(hint, EnumMeta):
                raise field_fault(part, name, f"is a word in the data, so annotate it Annotated[Id, {hint.__name__}].")
            if hint and hint is not part and _is_part(hint):
                _check_enums(hint)


def read_components(model: type[P], folder: Path) -> P:
    """Raises `InputError`, with the file and for a sheet the cell, if the data does not fit the model."""
    _check_enums(model)
    settings = _settings(folder)
    data, places = (
        {key: cell.value for key, cell in settings.items()},
        {key: one.place for key, one in settings.items()},
    )
    for name, part in tables_of(model).items():
        if sheet := _sheet_for(folder, name):
            if name in data:
                raise InputError(f"{sheet} and {places[name]} both hold the {name}. Keep one.")
            rows = _cells(_headed_sheets(sheet), part)
            data[name], places[name] = {key: _nested(cells) for key, cells in rows.items()}, str(sheet)
            places |= {f"{name}.{key}.{path}": one.place for key, cells in rows.items() for path, one in cells.items()}
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join(map(str, first["loc"]))
        place = places.get(path) or places.get(path.partition(".")[0], str(folder))
        faults = {
            "missing": "is missing. Add it.",
            "extra_forbidden": f"is not in {model.__name__}. Add it there, or remove it.",
        }
        raise InputError(f"{place}: {path} {faults.get(first['type']) or complaint_of(first)}") from None


def sheet_changes(components: Part, path: Path) -> Iterator[Change]:
    """Yield what a scenario's sheet sets. Each of its tabs is about the table with the most of its ids and columns."""
    tables, values = tables_of(type(components)), {one.path for one in parameters_of(components)}
    if not tables:
        raise InputError(f"{path}: this game has no table of components to read from a sheet. Write it in TOML.")
    for headed in _headed_sheets(path):
        listed = {*(key for key, _, _ in _rows([headed])), *map(id_for, headed.header.cells)}
        words = {one: map(id_for, [*getattr(components, one), *dict(_columns_of(tables[one]))]) for one in tables}
        name = max(tables, key=lambda one: len(listed.intersection(words[one])))
        parts = getattr(components, name)
        known = {id_for(getattr(part, NAME, "")): key for key, part in parts.items()} | {
            id_for(key): key for key in parts
        }
        for key, cells in _cells([headed], tables[name]).items():
            row = cells.pop("")
            if key not in known:
                raise InputError(
                    f"{row.place}: {quoted(key)} is not one of the {name}. {advice(key, parts)} "
                    "A new component goes in the game's own data folder."
                )
            for field, cell in cells.items():
                if (target := f"{name}.{known[key]}.{field}") in values:
                    yield Change(target, cell.value, cell.place)
                elif field != NAME and cell.value != attrgetter(field)(parts[known[key]]):
                    raise InputError(f"{cell.place}: {field} is not a `parameter`, so a scenario cannot change it.")
