"""How stored columns and values are named in sentences."""

from collections.abc import Iterable

from evenkeel.simcore.game.game import PLAYERS
from evenkeel.simcore.store.results import ResultSet

Key = tuple[tuple[str, str], ...]
_ORDER = {"true": "Going first", "false": "Not going first"}


def words(column: str) -> str:
    return column.replace("_", " ")


def plural(column: str) -> str:
    if column == PLAYERS:
        return "player counts"
    return f"{column[:-1]}ies" if column.endswith("y") else f"{column}s"


def names_in(tables: Iterable[object]) -> dict[str, str]:
    """By id, the name of each component in these tables of rule data that has one. The first of an id counts."""
    names: dict[str, str] = {}
    for table in tables:
        for key, part in table.items() if isinstance(table, dict) else ():
            if isinstance(part, dict) and isinstance(part.get("name"), str) and part["name"]:
                names.setdefault(key, part["name"])
    return names


def display_names(results: ResultSet, scenario: int) -> dict[str, str]:
    """The names that the component files give to the values of columns, by id."""
    components = results.study.scenarios[scenario].components
    return names_in(components.get(table) for table in results.game.named_tables or map(plural, results.game.factors))


def name_of(column: str, value: object, names: dict[str, str]) -> str:
    """To start a sentence. A value with no name of its own comes after its column's."""
    if column == "went_first":
        return _ORDER[str(value).lower()]
    if column == PLAYERS:
        return f"{value} player{'' if str(value) == '1' else 's'}"
    return names.get(str(value), f"{words(column).capitalize()} {value}")
