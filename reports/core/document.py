"""Defines what any report is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from evenkeel.analysis.tables.findings import Finding

from .style import Chart

__all__ = ["Chapter", "Document", "Fact", "Finding", "Panel", "Section", "Table"]


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[int]
    """These are the columns that hold numbers. They sort by the first number in each cell."""
    is_open: bool = False
    """This says whether a page shows it without a click."""


@dataclass(frozen=True)
class Panel:
    chart: Chart
    reading: str
    """This is a line on how to read it."""
    title: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    reading: str = ""
    """This is a line on how to read `chart`, or the section if it has none."""
    chart: Chart | None = None
    tables: Sequence[Table] = ()
    findings: Sequence[str | Finding] = ()
    """These sentences say what the section shows, and stand under its title."""
    panels: Sequence[Panel] = ()
    """These charts follow `chart`."""
    is_on_balance: bool = False
    """This says whether it shows the win rates of a lineup or seat. The shared sections follow the last of these."""

    @property
    def all_panels(self) -> list[Panel]:
        return [*([Panel(self.chart, self.reading)] if self.chart else []), *self.panels]


@dataclass(frozen=True)
class Chapter:
    title: str
    sections: Sequence[Section] = ()
    lead: str = ""
    warnings: Sequence[str] = ()
    tables: Sequence[Table] = ()
    """They come before the sections."""


@dataclass(frozen=True)
class Fact:
    """This is one of the closing facts, such as the bots or the command."""

    name: str
    text: str | Sequence[str]
    is_command: bool = False

    @property
    def lines(self) -> Sequence[str]:
        return [self.text] if isinstance(self.text, str) else self.text


@dataclass(frozen=True)
class Document:
    """All its strings are plain text, and are shown as typed."""

    title: str
    lead: str = ""
    warnings: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    """They are shown in this order, so the caller ranks them."""
    chapters: Sequence[Chapter] = ()
    facts: Sequence[Fact] = ()
    summary: Sequence[str] = ()
    """These paragraphs come before the findings."""
    caveats: Sequence[Fact] = ()
    """These say what the findings rest on, and come just after them."""
