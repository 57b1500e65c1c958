"""The rules on a deck's size and its copies of a card (G1.1, G1.2)."""

import pytest

from evenkeel.simcore.bsg.decks import NamedDeck, check_deck, reasons_illegal
from evenkeel.simcore.errors import InputError

from .reading import APOLLO, COMPONENTS, GALACTICA, RAPTOR, SHUTTLE, with_card, with_general

SMALL = {"base": GALACTICA, APOLLO: 5, RAPTOR: 6, SHUTTLE: 4}


def test_every_reason_is_given() -> None:
    size, apollo, raptor = reasons_illegal(COMPONENTS, SMALL)
    assert "15 cards" in size
    assert '5 copies of "Apollo, Ace Pilot"' in apollo
    assert '6 copies of "Raptor 101"' in raptor


def test_the_limits_are_the_scenarios() -> None:
    assert reasons_illegal(with_general(min_deck_size=15, max_copies=6), SMALL) == []
    assert len(reasons_illegal(with_general(min_deck_size=16, max_copies=5), SMALL)) == 2


def test_printings_of_one_name_count_together() -> None:
    reasons = reasons_illegal(with_card("reprint"), {"base": GALACTICA, SHUTTLE: 3, "reprint": 2})
    assert '5 copies of "Shuttle"' in reasons[-1]


def test_a_designer_may_waive_size_and_copies() -> None:
    with pytest.raises(InputError, match="`allow_illegal=True`"):
        check_deck(COMPONENTS, NamedDeck("small", SMALL))
    assert len(check_deck(COMPONENTS, NamedDeck("small", SMALL), allow_illegal=True)) == 3


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"base": ""}, "no base"),
        ({"base": APOLLO}, "There is no base"),
        ({GALACTICA: 1}, "is a base"),
        ({"BSG1-999": 1}, "no card"),
        ({APOLLO: "many"}, "not a number"),
        ({APOLLO: 120}, "limit is 120"),
        ({APOLLO: 0, RAPTOR: 0, SHUTTLE: 0}, "no cards"),
    ],
)
def test_what_cannot_be_played_is_never_allowed(change: dict[str, int | str], reason: str) -> None:
    with pytest.raises(InputError, match=reason):
        check_deck(COMPONENTS, NamedDeck("broken", SMALL | change), allow_illegal=True)
