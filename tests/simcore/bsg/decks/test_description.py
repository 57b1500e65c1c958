"""Summaries and exports."""

import pytest

from evenkeel.simcore.bsg.decks import NamedDeck, deck_summary, deck_text
from evenkeel.simcore.bsg.decks.names import Names

from .reading import APOLLO, COMPONENTS, GALACTICA, LAUNCH_PLATFORM, SHUTTLE, read, with_card

PRESS_JUNKET = "BSG1-087"


def test_summary() -> None:
    deck = {"base": GALACTICA, APOLLO: 2, LAUNCH_PLATFORM: 1, PRESS_JUNKET: 1}
    summary = deck_summary(COMPONENTS, NamedDeck("mine", deck))
    assert {key: value for key, value in summary.items() if value} == {
        "deck": "mine",
        "base": "Galactica",
        "resources": "logistics+security",
        "cards": 4,
        "personnel": 2,
        "ships": 1,
        "missions": 1,
        "mean_cost": (3 + 3 + 6) / 3,
        "mean_mystic": (1 + 1 + 2 + 3) / 4,
        "mean_threat": (2 + 2 + 3 + 0) / 4,
        "logistics_icons": 2,
        "security_icons": 1,
        "cost_3": 2,
        "cost_6_up": 1,
    }


@pytest.mark.parametrize(
    "title", ["Shuttle", "shuttle!", "Viper # 2", "???", "Galactica", "二号機", "A\nB", "Name, Id"]
)
def test_an_export_reads_back_whatever_a_new_card_is_called(title: str) -> None:
    components, deck = with_card("new", title=title), {"base": GALACTICA, SHUTTLE: 2, "new": 1}
    assert read(deck_text(components, NamedDeck("my\ndeck", deck)), Names(components)) == deck
