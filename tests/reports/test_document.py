import logging
import re
import xml.etree.ElementTree as ET

import polars as pl
import pytest

from evenkeel.reports.core.document import Chapter, Document, Fact, Finding, Panel, Section, Table
from evenkeel.reports.core.dot_chart import share_chart
from evenkeel.reports.core.writing import check_report, write_document
from evenkeel.simcore.errors import EvenkeelError, InputError

from .test_page import Page

NAME = "<b>&$x$ =1+1 赤デッキ |*"


def chart_of(name):
    return share_chart(pl.DataFrame({"deck": [name], "share": [0.5], "low": [0.4], "high": [0.6]}), "deck", {}, "Share")


def document(text=NAME, panels=1):
    table = Table(text, [text, "n"], [[text, "1"]], [1])
    section = Section(text, text, chart_of(text), [table], [text], [Panel(chart_of(text), text, text)] * panels)
    chapter, fact = Chapter(text, [section], text, [text]), Fact(text, f"`{text}`", is_command=True)
    return Document(text, text, [text], [Finding(text, command=text)], [chapter], [fact], [text], [fact])


def test_text_shows_as_typed_wherever_it_stands_in_a_page(tmp_path):
    typed, plain = (Page(write_document(document(text), tmp_path / "a.html")) for text in (NAME, "xyz"))
    assert typed.tags == plain.tags
    assert typed.text.count(NAME) == plain.text.count("xyz") > 20


def test_markdown_keeps_text_as_text_and_links_each_chart(tmp_path):
    text = write_document(document(), tmp_path / "my report.md", charts="SVG").read_text(encoding="utf-8")
    assert "| \\<b\\>\\&\\$x\\$ =1+1 赤デッキ \\|\\* | 1 |" in text
    assert f"`` `{NAME}` ``" in text
    links = re.findall(r"\]\(my%20report-charts/(.+)\)", text)
    assert links == sorted(file.name for file in (tmp_path / "my report-charts").iterdir())
    assert [NAME in "".join(ET.parse(tmp_path / "my report-charts" / link).getroot().itertext()) for link in links] == [
        True
    ] * 2


@pytest.mark.parametrize("name", ["r.md", "r.html"])
def test_a_changed_chart_is_refused_and_a_chart_of_the_user_stays(tmp_path, name):
    write_document(document(), tmp_path / name, charts="svg")
    first, *_ = sorted((tmp_path / "r-charts").iterdir())
    (cover := first.with_name("01-cover.svg")).write_bytes(first.read_bytes())
    first.write_text("mine")
    with pytest.raises(InputError, match=f"{first.name} exists.*force=True"):
        check_report(tmp_path / name, "svg", False)
    assert first.read_text() == "mine"
    write_document(document(), tmp_path / name, charts="svg", force=True)
    assert first.read_bytes() == cover.read_bytes()


def test_a_new_report_removes_its_old_charts_and_nothing_else(tmp_path):
    write_document(document("a"), tmp_path / "r.md")
    (tmp_path / "r-charts" / "logo.png").write_text("mine")
    write_document(document("a", panels=0), tmp_path / "r.md")
    assert sorted(file.name for file in (tmp_path / "r-charts").iterdir()) == ["01-a.png", "logo.png"]
    assert (tmp_path / "r-charts" / "01-a.png").read_bytes().startswith(b"\x89PNG")


def test_a_png_that_cannot_show_a_name_says_so(caplog):
    with caplog.at_level(logging.WARNING):
        chart_of("a").png()
        assert not caplog.text
        chart_of("\U0010fffd").png()
    assert "SVG charts keep the text" in caplog.text


def test_a_report_that_cannot_be_written_gets_a_clear_error(tmp_path):
    with pytest.raises(InputError, match=r"End its name with \.html or \.md"):
        write_document(Document("a"), tmp_path / "a.pdf")
    (tmp_path / "file").touch()
    with pytest.raises(EvenkeelError, match="Cannot write"):
        write_document(Document("a"), tmp_path / "file" / "a.html")
