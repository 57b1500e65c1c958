"""docs/reference/limits.md states the limits that the code has."""

from tools.pages import PAGES, render


def test_the_page_has_the_figures_of_the_code():
    assert PAGES["limits"].read_text(encoding="utf-8") == render("limits"), "Run: python3 bootstrap.py limits"
