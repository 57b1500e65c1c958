"""`evenkeel deck` and `evenkeel cards`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner, Result

from evenkeel.cli import main


def evenkeel(*arguments: str | Path) -> Result:
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def illegal(tmp_path: Path) -> Path:
    (tmp_path / "starter.txt").write_text("My starter\n\nColonial One\n5 Apollo, Ace Pilot\n")
    return tmp_path / "starter.txt"


def test_an_illegal_deck_exits_with_every_reason(illegal: Path) -> None:
    result = evenkeel("deck", "check", illegal)
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(part in result.stderr for part in ("at least 60", "5 copies", "--allow-illegal", "taken for a title"))


def test_an_illegal_deck_can_be_allowed(illegal: Path) -> None:
    result = evenkeel("deck", "check", illegal, "--allow-illegal", "--format", "json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {"base": "BSG1-004", "cards": {"BSG1-098": 5}}
    assert "not legal" in result.stderr


@pytest.mark.parametrize("form", ["text", "csv", "json", "md"])
@pytest.mark.parametrize("deck", ["rush", "politics", "random:40"])
def test_an_export_reads_back_unchanged(tmp_path: Path, deck: str, form: str) -> None:
    (tmp_path / "saved").write_text(evenkeel("deck", "show", deck, "--format", form).stdout, encoding="utf-8")
    original, saved = (evenkeel("deck", "check", one, "--format", "json") for one in (deck, tmp_path / "saved"))
    assert saved.exit_code == 0, saved.stderr
    assert saved.stdout == original.stdout


def test_the_built_in_decks_are_listed() -> None:
    rows = json.loads(evenkeel("deck", "list", "--format", "json").stdout)
    assert len(rows) >= 8
    assert all(row["legal"] for row in rows)
    assert {"persuasion", "logistics", "security"} <= {row["resources"] for row in rows}
    assert "rush" in evenkeel("deck", "list").stdout


@pytest.mark.parametrize(
    ("words", "count"),
    [([], 343), (["base"], 17), (["STARBUCK", "personnel"], 6), (["apollo - ace"], 1), (["-098"], 2)],
)
def test_cards_are_searched(words: list[str], count: int) -> None:
    assert len(json.loads(evenkeel("cards", "--format", "json", "--", *words).stdout)) == count


def test_a_search_that_finds_nothing_offers_names() -> None:
    result = evenkeel("cards", "starbuk")
    assert result.exit_code == 2
    assert "Starbuck, Maverick" in result.stderr


def test_the_card_sheet_becomes_a_deck_with_a_column_of_copies(tmp_path: Path) -> None:
    header, *rows = evenkeel("cards", "--format", "csv").stdout.splitlines()
    counted = [f"{int(row.startswith(('BSG1-007', 'BSG2-149')))},{row}" for row in rows]
    (tmp_path / "mine.csv").write_text("\n".join([f"copies,{header}", *counted]))
    result = evenkeel("deck", "check", tmp_path / "mine.csv", "--allow-illegal", "--format", "json")
    assert json.loads(result.stdout) == {"base": "BSG1-007", "cards": {"BSG2-149": 1}}
