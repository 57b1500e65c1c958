"""What any report is made of."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from evenkeel.analysis.tables.findings import Finding

from .style import Chart

__all__ = ["Chapter", "Document", "Fact", "Finding", "Panel", "Section", "Table"]


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Collection[int]
    """The columns that hold numbers. They sort by the first number in each cell."""
    is_open: bool = False
    """Whether a page shows it without a click."""


@dataclass(frozen=True)
class Panel:
    chart: Chart
    reading: str
    """A line on how to read it."""
    title: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    reading: str = ""
    """A line on how to read `chart`, or the section if it has none."""
    chart: Chart | None = None
    tables: Sequence[Table] = ()
    findings: Sequence[str | Finding] = ()
    """What the section shows, in sentences. They stand under its title."""
    panels: Sequence[Panel] = ()
    """Further charts."""
    is_on_balance: bool = False
    """Whether it shows the win rates of a lineup or seat. The shared sections follow the last of these."""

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
    """One of the closing facts, such as the bots or the command."""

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
    """In the order shown; see `analysis.findings.ranked`."""
    chapters: Sequence[Chapter] = ()
    facts: Sequence[Fact] = ()
    summary: Sequence[str] = ()
    """Paragraphs before the findings."""
    caveats: Sequence[Fact] = ()
    """What the findings rest on, just after them."""
