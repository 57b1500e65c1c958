"""Defines what a job tells its page."""

from dataclasses import replace

from pydantic import BaseModel

from evenkeel.reports.core.document import Section, Table


class Figure(BaseModel):
    """This is a report's section with its chart drawn, so that it can be sent and kept."""

    title: str
    reading: str
    svg: str
    tables: list[Table]

    @classmethod
    def of(cls, section: Section) -> "Figure":
        svg, tables = (
            section.chart or next((panel.chart for panel in section.panels), None),
            [replace(one, numeric=list(one.numeric)) for one in section.tables],
        )
        reading = section.reading or next((panel.reading for panel in section.panels), "")
        title = section.title if section.chart or not section.panels else f"{section.title}: {section.panels[0].title}"
        return cls(title=title, reading=reading, svg=svg.svg() if svg else "", tables=tables)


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
