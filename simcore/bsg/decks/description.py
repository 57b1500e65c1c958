"""Describes decks in tables, and writes one as text."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import polars as pl

from ..data.components import Card, Components
from .catalogue import cost_text
from .legality import reasons_illegal
from .lines import meanings, split_comment
from .model import RESOURCES, TYPES, Deck, NamedDeck, base_of, cards_of, resources_paid
from .names import Names

_PLURALS = {"personnel": "personnel", "ship": "ships", "event": "events", "mission": "missions"}
MAX_CURVE_COST = 6
"""The curve's last step also holds the dearer cards."""


def _in_order(components: Components, deck: Deck) -> list[tuple[str, Card, int]]:
    rows = [(key, components.cards[key], copies) for key, copies in cards_of(deck).items()]
    return sorted(rows, key=lambda row: (TYPES.index(row[1].type), row[1].cost.total, row[1].name))


def _mean(values: list[int]) -> float | None:
    return sum(values) / len(values) if values else None


def deck_summary(components: Components, named: NamedDeck) -> dict[str, Any]:
    """A deck's make-up. The mean cost and the cost curve leave out missions, which cost nothing."""
    cards = [card for _, card, copies in _in_order(components, named.deck) for _ in range(copies)]
    costs = [card.cost.total for card in cards if card.type != "mission"]
    curve = Counter(min(cost, MAX_CURVE_COST) for cost in costs)
    paid = {resource: sum(resource in resources_paid(card) for card in cards) for resource in RESOURCES}
    return {
        "deck": named.name,
        "base": components.bases[base_of(named.deck)].name,
        "resources": "+".join(sorted(filter(paid.__getitem__, RESOURCES), key=lambda resource: -paid[resource])),
        "cards": len(cards),
        "legal": not reasons_illegal(components, named.deck),
        **{plural: sum(card.type == kind for card in cards) for kind, plural in _PLURALS.items()},
        "mean_cost": _mean(costs),
        "mean_mystic": _mean([card.mystic for card in cards]),
        "mean_threat": _mean([card.cylon_threat for card in cards]),
        **{f"{resource}_icons": sum(card.resource == resource for card in cards) for resource in RESOURCES},
        **{f"cost_{cost}": curve[cost] for cost in range(MAX_CURVE_COST)},
        f"cost_{MAX_CURVE_COST}_up": curve[MAX_CURVE_COST],
    }


def deck_list(components: Components, decks: Iterable[NamedDeck] | None = None) -> pl.DataFrame:
    """A summary row for each deck; by default, for the built-in ones."""
    if decks is None:
        decks = [NamedDeck(name, deck) for name, deck in components.decks.items()]
    return pl.DataFrame([deck_summary(components, named) for named in decks])


def deck_cards(components: Components, deck: Deck) -> pl.DataFrame:
    """A row for the base and for each card. Saved as CSV, it reads back as the same deck."""
    base = components.bases[base_of(deck)]
    rows: list[tuple[Any, ...]] = [(1, base_of(deck), base.name, "base", "", base.resource, base.power, None, None)]
    for key, card, copies in _in_order(components, deck):
        power = card.power if card.is_unit else None
        rows.append(
            (copies, key, card.name, card.type, cost_text(card), card.resource, power, card.mystic, card.cylon_threat)
        )
    columns = ["copies", "id", "name", "type", "cost", "resource", "power", "mystic", "cylon_threat"]
    return pl.DataFrame(rows, schema=columns, orient="row", infer_schema_length=None)


def _line(names: Names, start: str, key: str, copies: int) -> str:
    """A deck list's line for a card. It has the id only if a scenario gave the card a name that would not read back."""
    line = f"{start} {names.faces[key].name}"
    reads_back = line.isprintable() and list(meanings(names, split_comment(line)[0])) == [(key, copies)]
    return line if reads_back else f"{start} {key}"


def _summary_comments(summary: dict[str, Any]) -> list[str]:
    curve = [(key.removeprefix("cost_"), cards) for key, cards in summary.items() if key.startswith("cost_") and cards]
    means = {"cost": "mean_cost", "mystic value": "mean_mystic", "Cylon threat": "mean_threat"}
    return [
        f"# {' '.join(summary['deck'].split())}: {summary['cards']} cards{'' if summary['legal'] else ', not legal'}",
        "# Icons: " + ", ".join(f"{summary[f'{resource}_icons']} {resource}" for resource in RESOURCES),
        "# Mean " + ", ".join(f"{word} {summary[key]:.2f}" for word, key in means.items() if summary[key] is not None),
        "# Cost curve of units and events:",
        *(f"#   {cost.replace('_up', '+'):<2} {cards:>3} {'*' * cards}" for cost, cards in curve),
    ]


def deck_text(components: Components, named: NamedDeck) -> str:
    """The deck as a typed list that reads back unchanged, with its summary in comments."""
    names, rows = Names(components), _in_order(components, named.deck)
    lines = [*_summary_comments(deck_summary(components, named)), "", _line(names, "Base:", base_of(named.deck), 1)]
    for kind, plural in _PLURALS.items():
        if section := [(key, copies) for key, card, copies in rows if card.type == kind]:
            lines += ["", f"{plural.capitalize()} ({sum(copies for _, copies in section)})"]
            lines += [_line(names, str(copies), key, copies) for key, copies in section]
    return "\n".join(lines) + "\n"
