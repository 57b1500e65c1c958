"""Decks in JSON."""

import pytest

from .reading import APOLLO, COLONIAL_ONE, read, refusal


@pytest.mark.parametrize(
    "text",
    [
        '{"baseId": "BSG1-004", "deckCardIds": ["BSG1-098", "BSG1-098"]}',
        '{"type": "submitDeck", "deckCardIds": ["BSG1-098", "bsg1-098"], "baseId": "BSG1-004"}',
        '{"base": "Colonial One", "mainboard": {"Apollo, Ace Pilot": {"quantity": 2}}}',
        '{"base": "Colonial One", "cards": {"BSG1-098": 2}}',
        '{"base": "BSG1-004", "cards": {"BSG1-098": 1, "BSG1-098": 1}}',
    ],
)
def test_forms(text: str) -> None:
    assert read(text) == {"base": COLONIAL_ONE, APOLLO: 2}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"baseId": "BSG1-004",\n"deckCardIds": ["BSG1-098",\n"BSG1-998"]}', "line 3, item 2"),
        ('{"baseId": "BSG1-098", "deckCardIds": ["BSG1-098"]}', "not a base"),
        ('{"baseId": "BSG1-004", "deckCardIds": ["BSG1-098", "BSG1-007"]}', "second base"),
        ('{"baseId": null, "deckCardIds": ["BSG1-098"]}', "id in quotes"),
        ('{"baseId": "BSG1-004", "deckCardIds": [98]}', "id in quotes"),
        ('{"baseId": "BSG1-004", "deckCardIds": "BSG1-098"}', "must be a list"),
        ('{"baseId": "BSG1-004", "deckCardIds": [], "deckCardIds": []}', "one list"),
        ('{"base": "BSG1-004", "cards": {"BSG1-098": true}}', "whole number"),
        ('{"baseId": "BSG1-004",\n"deckCardIds": ["BSG1-098"', "line 2"),
        ('{"a":' * 50_000, "nested more than 12 deep"),
        ("[" * 13 + "]" * 13, "nested more than 12 deep"),
        ('{"baseId": "BSG1-004",\n"deckCardIds": ["BSG1-098",]}', "line 2: this is not valid JSON"),
        ('{"baseId": "BSG1-004",\n“deckCardIds”: ["BSG1-098"]}', "line 2: this is not valid JSON"),
        ('// mine\n{"baseId": "BSG1-004", "deckCardIds": ["BSG1-098"]}', "line 1: this is not valid JSON"),
        ('```json\n{"baseId": "BSG1-004", "deckCardIds": ["BSG1-098"]}\n```', "line 1: this is not valid JSON"),
    ],
    ids=lambda value: value[-24:],
)
def test_mistakes(text: str, reason: str) -> None:
    assert reason in refusal(text)
