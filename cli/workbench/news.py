"""Defines what a job tells its page."""

from dataclasses import replace

from pydantic import BaseModel

from evenkeel.reports.core.document import Section, Table
from evenkeel.reports.core.style import marks_key


class Figure(BaseModel):
    """This is a report's section with its chart drawn, so that it can be sent and kept."""

    title: str
    reading: str
    svg: str
    tables: list[Table]

    @classmethod
    def of(cls, section: Section, scenario: str = "", *, has_marks: bool = True) -> "Figure":
        tables = [replace(one, numeric=list(one.numeric)) for one in section.tables]
        verdicts = [row[-1] for one in tables if one.headings[-1].casefold() == "verdict" for row in one.rows]
        return cls(
            title=f"{section.title}, in {scenario}" if scenario else section.title,
            reading=f"{section.reading} {marks_key(verdicts) if has_marks else ''}".strip(),
            svg=section.chart.svg() if section.chart else "",
            tables=tables,
        )


class News(BaseModel):
    """A message sets only the fields that have changed."""

    activity: str = ""
    share: float | None = None
    seconds_left: float | None = None
    figures: list[Figure] = []
    figures_note: str = ""
    warnings: list[str] = []
    folder: str = ""
    output: str = ""
    """This is all that the command printed."""
    error: str = ""
    is_done: bool = False
