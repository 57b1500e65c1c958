"""Every card's text has a test that passes only because the text ran."""

import importlib
import pkgutil
from collections import defaultdict
from functools import partial
from pathlib import Path

import pytest

from evenkeel.simcore.bsg.data.ids import ids_of

from .. import positions
from .tables import PRINTED

FACE_FIELDS = {
    "effect": ("hooks", "hand_hooks", "first_ability", "end_ability", "main_ability"),
    "red_effect": ("red_ability",),
}
"""With these fields of its face at 0, a card is played without that text."""
TEXTS = [(key, field) for key, card in PRINTED.items() for field in FACE_FIELDS if getattr(card, field, "")]


@pytest.fixture(scope="module")
def cases():
    """Return the calls of tests that claim to cover each text."""
    found = defaultdict(list)
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        for test in vars(importlib.import_module(f".{module.name}", __package__)).values():
            for field, (key, *arguments) in getattr(test, "covers", ()):
                found[key, field].append(partial(test, key, *arguments))
    return dict(found)


def test_every_text_and_nothing_else_is_claimed_by_a_test(cases):
    assert set(cases) == set(TEXTS)


@pytest.mark.parametrize(("key", "field"), TEXTS)
def test_a_cards_tests_fail_without_its_text(cases, monkeypatch, key, field):
    rules_with = positions.rules_with

    def rules_without_text(changes):
        components, rules = rules_with(changes)
        for name in FACE_FIELDS[field]:
            monkeypatch.setattr(rules.faces[ids_of(components).faces[key]], name, 0)
        return components, rules

    def run_cases():
        for case in cases[key, field]:
            case()

    monkeypatch.setattr(positions, "rules_with", rules_without_text)
    with pytest.raises(AssertionError):
        run_cases()
