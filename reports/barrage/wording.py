"""How Barrage's sections name things, and write a figure with its interval."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from evenkeel.analysis.tables.names import joined, words
from evenkeel.simcore.barrage.data.components import Components

from ..core.charts import Labels, interval_text, percent

Row = Mapping[str, Any]
MAX_LISTED = 8


class Cast:
    """The display names of a scenario's companies, officers and private buildings, which may share an id."""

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
        """For the shared sections, which take one name for each id. An id that has two stands for itself."""
        named = [pair for column in columns for pair in self._names.get(column, {}).items()]
        ids = [key for key, _ in named]
        return {str(None): self.name(columns[-1], None), **{key: name for key, name in named if ids.count(key) == 1}}


def letters(text: str) -> float:
    """Its width, in average letters."""
    return sum(1.7 if unicodedata.east_asian_width(one) in "WF" or one in "MWm@%…" else 1 for one in text)


def shortened(text: str, room: float) -> str:
    """A long name loses its middle, as names of a family tend to differ at their ends."""
    short, kept = text, min(len(text), int(room))
    while letters(short) > room and kept > 1:
        kept -= 1
        short = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return short


def listed(names: list[str]) -> str:
    more = [f"{len(names) - MAX_LISTED} more"] if len(names) > MAX_LISTED else []
    return joined([*names[:MAX_LISTED], *more])


def edges(name: str) -> tuple[str, str]:
    """The columns of a figure's interval."""
    return ("low", "high") if name in ("win_rate", "mean", "shift") else (f"{name}_low", f"{name}_high")


def share(row: Row, name: str = "win_rate") -> str:
    return "-" if row[name] is None else f"{percent(row[name])} ({interval_text(*(row[edge] for edge in edges(name)))})"


def mean(row: Row, name: str = "mean") -> str:
    """With a second decimal only where the interval is narrow enough to need it. A margin is never rounded to 0."""
    value, high = row[name], row[edges(name)[1]]
    if high is None:
        return "-" if value is None else f"{value:.1f}"
    margin = high - value
    decimals = 1 if margin >= 0.1 else 2
    return f"{value:z.{decimals}f} ± {max(margin, 0.01) if margin > 1e-9 else 0:.{decimals}f}"


def points(fraction: float) -> str:
    return f"{100 * fraction:+z.1f}".replace("-", "−")


def shift(row: Row) -> str:
    return f"{points(row['shift'])} ({points(row['low'])} to {points(row['high'])})"
