"""Gives the names that Barrage's sections show."""

from evenkeel.analysis.tables.names import words
from evenkeel.simcore.barrage.data.components import Components
from evenkeel.simcore.files.notices import joined

from ..core.labels import Labels
from ..core.numbers import Row

MAX_LISTED = 8


class DisplayNames:
    """This holds the display names of a scenario's companies, officers and private buildings, which may share an id."""

    def __init__(self, *scenarios: Components) -> None:
        self._names = {
            "company": {key: one.name for components in scenarios for key, one in components.companies.items()},
            "officer": {key: one.name for components in scenarios for key, one in components.officers.items()},
            "building": {key: one.name for components in scenarios for key, one in components.buildings.items()},
        }

    def name(self, by: str, who: str | None) -> str:
        if who is None:
            return f"No {words(by)}"
        if by == "seat":
            return f"Seat {who}"
        return who.capitalize() if by == "players" else self._names.get(by, {}).get(who, who)

    def of(self, row: Row) -> str:
        return self.name(row["by"], row["who"])

    def labels(self, *columns: str) -> Labels:
        """Return one name for each id, as the shared sections need. An id that has two stands for itself."""
        named = [pair for column in columns for pair in self._names.get(column, {}).items()]
        ids = [key for key, _ in named]
        return {str(None): self.name(columns[-1], None), **{key: name for key, name in named if ids.count(key) == 1}}


def listed(names: list[str]) -> str:
    more = [f"{len(names) - MAX_LISTED} more"] if len(names) > MAX_LISTED else []
    return joined([*names[:MAX_LISTED], *more])
