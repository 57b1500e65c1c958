"""Writes a `Document` as HTML or Markdown."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import jinja2

from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.files.writing import check_files, content_of, discard_file, user_path, write_file

from .document import Document, Panel
from .markdown import markdown_code, markdown_text

CHART_FORMATS = ("png", "svg")
MAX_SHOWN = 10
"""Findings after these are folded away in a page."""
_CHART_FILE = re.compile(r"\d{2,}-[a-z0-9-]*\.(?:png|svg)")
_LONGEST_FILE_STEM = 50


def load_template(folder: Path, template: str) -> jinja2.Template:
    """In HTML, whatever is put in is escaped."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=".html" in template,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"text": markdown_text, "code": markdown_code}
    return templates.get_template(template)


def render_template(template: str, **values: object) -> str:
    return load_template(Path(__file__).parent / "templates", template).render(most_shown=MAX_SHOWN, **values)


def _chart_files(document: Document, form: str) -> Iterator[tuple[str, Panel]]:
    """List every chart in the order shown, with a file name that is safe whatever its title."""
    sections = (section for chapter in document.chapters for section in chapter.sections)
    panels = ((section, panel) for section in sections for panel in section.all_panels)
    for number, (section, panel) in enumerate(panels, 1):
        words = re.findall("[a-z0-9]+", f"{section.title} {panel.title}".lower())
        yield f"{number:02}-{'-'.join(words)[:_LONGEST_FILE_STEM]}.{form}", panel


def chart_folder(path: Path) -> Path:
    """Return where the charts of the report at `path` are written."""
    return path.with_name(f"{path.stem}-charts")


def _earlier_charts(path: Path, form: str | None) -> list[Path]:
    """Return the charts of this format that the report now at `path` names. No other file there is its own."""
    names = _CHART_FILE.findall(content_of(path).decode(errors="replace"))
    return [chart_folder(path) / name for name in names if name.endswith(f".{form}")]


def is_markdown(path: Path) -> bool:
    """Raises `InputError` if the name is that of neither kind of report."""
    if path.suffix.lower() not in (".html", ".htm", ".md", ".markdown"):
        raise InputError(f"Cannot tell what kind of report {path} is. End its name with .html or .md.")
    return path.suffix.lower() in (".md", ".markdown")


def chart_format(path: Path, charts: str | None) -> str | None:
    """Return the format of a report's chart files, if it has any. An unknown kind of either raises `InputError`."""
    default = CHART_FORMATS[0] if is_markdown(path) else None
    return default if charts is None else choose(charts, CHART_FORMATS, "chart format")


def check_report(path: str | os.PathLike[str], charts: str | None, force: bool) -> Path:
    """Refuse a report that could not be written, before the work on it starts, and return its path."""
    path = user_path(path)
    check_files([path, *_earlier_charts(path, chart_format(path, charts))], force)
    return path


def write_document(
    document: Document, path: str | os.PathLike[str], *, charts: str | None = None, force: bool = False
) -> Path:
    """Write one HTML file that needs no network, or Markdown if `path` ends in `.md`, and return the path.

    `charts` is `png` or `svg`, and writes each chart as a file in the folder `NAME-charts` too. Markdown always has
    them, by default as PNG.
    """
    path = check_report(path, charts, force)
    form = chart_format(path, charts)
    files = dict(_chart_files(document, form)) if form else {}
    check_files([chart_folder(path) / name for name in files], force)
    pictures = {
        chart_folder(path) / name: panel.chart.png() if form == "png" else panel.chart.svg()
        for name, panel in files.items()
    }
    if is_markdown(path):
        links = [quote(f"{chart_folder(path).name}/{name}") for name in files]
        text = re.sub(r"\n{3,}", "\n\n", render_template("report.md.jinja", document=document, links=links))
    else:
        text = render_template("report.html.jinja", document=document)
        text += f"<!-- Charts: {' '.join(files)} -->\n" if files else ""
    for file, picture in pictures.items():
        write_file(file, picture, force, is_markup=True)
    for file in set(_earlier_charts(path, form)) - pictures.keys():
        discard_file(file)
    return write_file(path, text, force, is_markup=True)
