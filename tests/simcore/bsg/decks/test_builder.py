"""Random and built-in decks."""

import zlib

import pytest

from evenkeel.simcore.bsg.decks import Deck, base_of, cards_of, random_deck, reasons_illegal
from evenkeel.simcore.bsg.decks.model import resources_paid
from evenkeel.simcore.bsg.decks.needs import Need, needs_of
from evenkeel.simcore.errors import InputError

from .reading import APOLLO, COMPONENTS, NAMES, with_card, with_general


@pytest.fixture(scope="module")
def decks() -> list[Deck]:
    return [random_deck(COMPONENTS, seed) for seed in range(len(COMPONENTS.cards))]


def _assert_sensible(deck: Deck) -> None:
    cards = [COMPONENTS.cards[key] for key, copies in cards_of(deck).items() for _ in range(copies)]
    paid = {resource for card in cards for resource in resources_paid(card)}
    assert reasons_illegal(COMPONENTS, deck) == []
    assert COMPONENTS.bases[base_of(deck)].resource in paid
    assert len(paid) <= 2
    assert all(sum(card.resource == resource for card in cards) >= 10 for resource in paid)
    assert sum(card.is_unit for card in cards) >= 30
    for key in (base_of(deck), *cards_of(deck)):
        assert all(need.is_met(COMPONENTS, cards_of(deck)) for need in needs_of(NAMES.faces[key])), key


def test_random_decks_can_pay_for_and_use_their_cards(decks: list[Deck]) -> None:
    for deck in decks:
        _assert_sensible(deck)


def test_random_decks_use_every_card_and_base(decks: list[Deck]) -> None:
    assert {key for deck in decks for key in (base_of(deck), *cards_of(deck))} == set(NAMES.faces)


def test_a_seed_gives_the_same_deck_everywhere(decks: list[Deck]) -> None:
    assert zlib.crc32(repr(decks[:20]).encode()) == 4074957085


@pytest.mark.parametrize("name", COMPONENTS.decks)
def test_built_in_decks_can_pay_for_and_use_their_cards(name: str) -> None:
    _assert_sensible(COMPONENTS.decks[name])


@pytest.mark.parametrize(
    ("name", "needs"),
    [
        ("Based On Scriptures", [Need("unit", (("Politician",),), units=3)]),
        ("Boomer, Human-Lover", [Need("unit", title="Helo")]),
        ("Swearing In", [Need("unit", (("Politician",),))]),
        ("Deck Crew", [Need("unit", (("Enlisted",),)), Need("ship")]),
        ("Like a Ghost Town", []),
        ("Helo, Raptor ECO", []),
    ],
)
def test_needs(name: str, needs: list[Need]) -> None:
    assert needs_of(NAMES.faces[NAMES.find(name)[0]]) == needs


def test_units_that_stack_fill_one_slot() -> None:
    apollos = {APOLLO: 4, "BSG1-099": 4, "BSG2-085": 4}
    assert Need("unit", (("Pilot",),)).is_met(COMPONENTS, apollos)
    assert not Need("unit", (("Pilot",),), units=2).is_met(COMPONENTS, apollos)


@pytest.mark.parametrize("rules", [{"min_deck_size": 120, "max_copies": 1}, {"min_deck_size": 0}, {"max_copies": 2}])
def test_the_builder_follows_changed_rules(rules: dict[str, int]) -> None:
    components = with_general(**rules)
    assert [reasons_illegal(components, random_deck(components, seed)) for seed in (1, 60, 200)] == [[], [], []]


def test_a_new_card_is_used_even_if_nothing_supports_it() -> None:
    components = with_card("A-new", title="Oracle", type="mission", resolve="2 unit[Prophet]")
    assert random_deck(components, 0)["A-new"] == 4


def test_too_small_a_pool_is_refused() -> None:
    with pytest.raises(InputError, match="too few cards"):
        random_deck(COMPONENTS.model_copy(update={"cards": {APOLLO: COMPONENTS.cards[APOLLO]}}), 1)


def test_banned_cards_and_bases_are_left_out() -> None:
    usual = random_deck(COMPONENTS, 7)
    tables = {
        table: {
            key: face.model_copy(update={"banned": key in usual}) for key, face in getattr(COMPONENTS, table).items()
        }
        for table in ("bases", "cards")
    }
    components = COMPONENTS.model_copy(update=tables)
    assert [reasons_illegal(components, random_deck(components, seed)) for seed in range(5, 10)] == [[]] * 5
