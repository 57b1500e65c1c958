"""Typed deck lists."""

from pathlib import Path

import pytest

from evenkeel.simcore.bsg.decks.files import parse_deck
from evenkeel.simcore.bsg.decks.names import Names

from .reading import APOLLO, COLONIAL_ONE, GALACTICA, LAUNCH_PLATFORM, NAMES, RAPTOR, SHUTTLE, read, refusal, with_card

DECK = {"base": COLONIAL_ONE, APOLLO: 4}
FULL_WIDTH_FOUR, WIDE_SPACE = "\uff14", "\u3000"


@pytest.mark.parametrize(
    "line",
    [
        "4 Apollo, Ace Pilot",
        "4x Apollo, Ace Pilot",
        "4 × apollo - ace pilot",
        "x4 APOLLO: ACE PILOT",
        "4\tApollo — Ace Pilot",
        "Apollo, Ace Pilot x4",
        "Apollo (Ace Pilot) (4)",
        "Apollo, Ace Pilot 4",
        "Apollo, Ace Pilot, 4",
        '"4";"Apollo, Ace Pilot";;',
        "- 4 “Apollo, Ace Pilot”  # the best",
        "4 bsg1-098 // by id",
        "4 Apollo, Ace Pilot (BSG1-098)",
        "4 [BSG1-098] Apollo",
        "4,Apollo, Ace Pilot,personnel",
        f"{FULL_WIDTH_FOUR}{WIDE_SPACE}Apollo、Ace Pilot",
        "4 Apollo, Ace Pilot\0",
        "Apollo, Ace Pilot\n" * 4,
        "3 Apollo, Ace Pilot\n0 Shuttle\nBSG1-098",
    ],
)
def test_ways_to_write_four_copies(line: str) -> None:
    assert read(f"Base: Colonial One\n{line}") == DECK


@pytest.mark.parametrize(
    "base",
    [
        "Colonial One",
        "1 Colonial One",
        "BSG1-004",
        "base - colonial one",
        "Colonial One (Base)",
        "[Base]\nColonial One",
    ],
)
def test_the_base_may_come_first_or_last_with_or_without_a_label(base: str) -> None:
    assert read(f"{base}\n4 Apollo, Ace Pilot") == read(f"4 Apollo, Ace Pilot\n{base}") == DECK


def test_every_name_reads_as_itself() -> None:
    for key, face in NAMES.faces.items():
        if key in NAMES.components.bases:
            assert read(f"{face.name}\nShuttle") == {"base": key, SHUTTLE: 1}
        else:
            lines = f"{face.name}\nGalactica\n2 {face.name}\n{face.name} x3\n{face.name} 4"
            assert read(lines) == {"base": GALACTICA, key: 10}


def test_headings_comments_and_totals_are_not_cards() -> None:
    text = """Deck: Rush
        Author: Kara
        // version 2
        Base:
        Colonial One
        == Personnel (4) ==
        4 Apollo, Ace Pilot
        Early plays:
        # 4 Shuttle
        Ships - 0 cards
        Sideboard:
        Total: 4 cards"""
    assert read(text) == DECK


@pytest.mark.parametrize("title", ["Kara's pilots", "2006 Nationals", "Colonial One rush", "60 card deck"])
def test_a_title_is_skipped_with_a_note(title: str, capsys: pytest.CaptureFixture[str]) -> None:
    found = parse_deck(NAMES, f"{title}\nColonial One\n4 Apollo, Ace Pilot".encode(), Path("mine.txt"))
    assert found.deck == DECK
    assert "line 1" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252", "mac-roman"])
def test_encodings(encoding: str) -> None:
    text = "Galactica\r\n2 Green: You’re A Normal Human\r\n1 Unexpected…\r\n"
    assert read(text.encode(encoding)) == {"base": GALACTICA, "BSG1-072": 2, "BSG2-041": 1}


def test_shift_jis() -> None:
    assert read(f"# 週末の大会で使うデッキ\nColonial One\n{FULL_WIDTH_FOUR} Apollo, Ace Pilot".encode("cp932")) == DECK


@pytest.mark.parametrize(
    ("line", "likely"),
    [
        ("4 Apolo, Ace Pilot", APOLLO),
        ("4 Apollo", "Apollo, Distant Son"),
        ("Gideon", "Gideon, Rebellious Transport"),
        ("2 Freighter", "Supply Freighter"),
        ("Raptor 102", RAPTOR),
        ("Colonial Viper 110 4", "Colonial Viper 1104"),
        ("4 Galactica", LAUNCH_PLATFORM),
        ("1 Galactica", LAUNCH_PLATFORM),
        ("4 BSG1-098 Shuttle", "Apollo, Ace Pilot"),
        ("-2 Shuttle", SHUTTLE),
        ("2.5 Shuttle", SHUTTLE),
        ("2. Shuttle", SHUTTLE),
        ("2 Shuttle x3", SHUTTLE),
        ("4,,ship", "no card"),
        ("Base: Shuttle", "not a base"),
    ],
)
def test_a_doubtful_line_is_named_with_the_likely_cards(line: str, likely: str) -> None:
    message = refusal(f"Base: Colonial One\n4 Raptor 101\n{line}")
    assert "line 3" in message
    assert likely in message


@pytest.mark.parametrize("first", ["Apolo, Ace Pilot", "Starbuck", "Apollo Ace", "Helo, Hero", "3 Zorblax", "Zorblax"])
def test_an_unknown_first_card_is_not_taken_for_a_title(first: str) -> None:
    assert "line 1" in refusal(f"{first}\nShuttle\nShuttle\nGalactica")


def test_a_base_name_among_the_ships_is_ambiguous() -> None:
    assert LAUNCH_PLATFORM in refusal("Ships:\n4 Shuttle\n1 Galactica")


def test_every_mistake_is_listed_at_once() -> None:
    message = refusal("Galactica\n4 Shutle\n4 Raptor 101\n2 Helo")
    assert "line 2" in message
    assert "line 4" in message


def test_a_missing_base_comes_with_the_other_reasons() -> None:
    message = refusal("Galactika\n\n5 Shuttle")
    assert all(part in message for part in ("no base", GALACTICA, "at least 60", "5 copies"))


def test_a_line_with_two_meanings_is_refused() -> None:
    names = Names(with_card("new", title="Shuttle 2"))
    assert "could be" in refusal("Galactica\nShuttle 2", names)
    assert read("Galactica\n3 Shuttle 2", names) == {"base": GALACTICA, "new": 3}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "lists no cards"),
        ("Galactica\n999999999 Shuttle", "the limit is 120"),
        ("Galactica\n" + "Shuttle\n" * 121, "line 122"),
        ("My deck\n" * 1500, "too many lines above"),
        ("#\n" * 3000, "the limit for a deck file"),
        ("Galactica\n" + "x" * 900_000, "too long"),
        ("Galactica\n" + "x" * 301, "The limit is 300 characters"),
        ("Galactica\n" + "4 Nothing\n" * 1500, "Reading stopped"),
        ('<deck version="0.8">\n<card></deck>', "line 2: this is not valid XML"),
    ],
    ids=lambda value: value[:24],
)
def test_limits(text: str, reason: str) -> None:
    assert reason in refusal(text)
