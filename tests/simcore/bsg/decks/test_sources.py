"""What follows `--deck`."""

from pathlib import Path

import pytest

from evenkeel.simcore.bsg.decks import load_deck, random_deck
from evenkeel.simcore.errors import InputError

from .reading import COMPONENTS, GALACTICA, SHUTTLE


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    for name in ("mine.txt", "mine.csv", "cost=3.txt", "rush"):
        (tmp_path / name).write_text("Galactica\n4 Shuttle")
    return tmp_path


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("mine.txt", "mine"),
        ("速攻=mine.txt", "速攻"),
        ("cost=3.txt", "cost=3"),
        ("a=cost=3.txt", "a"),
        ("./rush", "rush"),
    ],
)
def test_files(folder: Path, source: str, name: str) -> None:
    found = load_deck(COMPONENTS, source, folder)
    assert (found.name, found.deck) == (name, {"base": GALACTICA, SHUTTLE: 4})


def test_a_built_in_deck_says_when_it_hides_a_file(folder: Path, capsys: pytest.CaptureFixture[str]) -> None:
    found = load_deck(COMPONENTS, "rush", folder)
    assert found.deck == COMPONENTS.decks["rush"]
    assert "./rush" in capsys.readouterr().err


def test_random_decks() -> None:
    found = load_deck(COMPONENTS, "Random:007")
    assert (found.name, found.deck) == ("random:7", random_deck(COMPONENTS, 7))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("russh", "Did you mean rush"),
        ("mien.txt", "mine.txt"),
        ("random:-1", "needs a seed"),
        ("random", "random:7"),
        ("x" * 5000, "There is no"),
        ("a=", "There is no"),
        ("a\nb=rush", "one line"),
    ],
)
def test_mistakes(folder: Path, source: str, reason: str) -> None:
    with pytest.raises(InputError, match=reason):
        load_deck(COMPONENTS, source, folder)
