"""The table behind `evenkeel cards`."""

from typing import Any

import polars as pl

from ...errors import InputError, quoted
from ...files.text import plain
from ..data.components import Base, Card, Components
from ..effects.english import effect_in_english, requirement_in_english
from .model import RESOURCES, TYPES
from .names import Names, key_of

_COLUMNS = {
    **dict.fromkeys(["id", "title", "subtitle", "type", "rarity"], pl.String),
    **{f"cost_{resource}": pl.Int64 for resource in RESOURCES},
    "resource": pl.String,
    **dict.fromkeys(["power", "mystic", "cylon_threat", "starting_influence", "hand_size"], pl.Int64),
    **dict.fromkeys(["traits", "keywords", "resolve", "effect", "red_effect"], pl.String),
    "banned": pl.Boolean,
    "replaced_by": pl.String,
}
KEYWORDS = {
    "Vision": "cannot challenge or defend",
    "Scramble": "may defend against both ships and personnel",
    "Sniper": "if its challenge is defended, its player picks the defender",
    "Manipulate": "if undefended, you may gain its power in influence in place of the other's loss",
    "Expedite": "may be played with the excess of another payment",
    "Persistent": "stays in force once resolved",
    "Vulnerable": "both ships and personnel may defend against it",
    "Strafe": "may challenge as a ship or as personnel",
    "Link": "once resolved, it is attached to such a unit",
}
"""These are reminders of G15."""
_BAN_COLUMNS = ("banned", "replaced_by")
"""These columns are shown only if a scenario uses them."""


def cost_text(card: Card) -> str:
    """A card's cost in short form, such as `2L+1S`."""
    amounts = ((getattr(card.cost, resource), resource[0].upper()) for resource in RESOURCES)
    return "+".join(f"{amount}{letter}" for amount, letter in amounts if amount) or "0"


def text_in_english(face: Base | Card) -> list[str]:
    """A card's requirement and abilities, a sentence for each."""
    if isinstance(face, Base):
        return list(effect_in_english(face.effect))
    needs = [requirement_in_english(face.resolve)] if face.resolve else []
    return [*needs, *effect_in_english(face.effect), *effect_in_english(face.red_effect)]


def face_text(face: Base | Card) -> list[str]:
    """All that there is to know of a card or base, a line for each part."""
    if isinstance(face, Base):
        return [f"Base: power {face.power}, yields {face.resource}", *text_in_english(face)]
    numbers = [
        "" if face.type == "mission" else f"cost {cost_text(face)}",
        f"power {face.power}" if face.is_unit else "",
        f"mystic {face.mystic}, threat {face.cylon_threat}",
        face.resource and f"{face.resource} icon",
    ]
    kind = " ".join([*face.traits, face.type if face.traits else face.type.capitalize()])
    keywords = [
        f"{one}: {KEYWORDS.get(one.partition('(')[0].strip().capitalize(), 'a keyword')}." for one in face.keywords
    ]
    return [f"{kind}: {', '.join(filter(None, numbers))}", *keywords, *text_in_english(face)]


def _full_row(key: str, face: Base | Card) -> dict[str, Any]:
    row = {"id": key, "type": "base", **face.model_dump()}
    if isinstance(face, Card):
        row |= {f"cost_{resource}": amount for resource, amount in row["cost"].items()}
        row |= {"traits": ";".join(face.traits), "keywords": ";".join(face.keywords)}
        row["power"] = face.power if face.is_unit else None
    return {column: row.get(column) for column in _COLUMNS}


def _brief_row(key: str, face: Base | Card) -> dict[str, Any]:
    full = _full_row(key, face)
    if isinstance(face, Card):
        cost, traits = cost_text(face), " ".join(face.traits)
        text = [*face.keywords, face.resolve and f"needs {face.resolve}", face.effect, face.red_effect]
    else:
        cost, traits, text = "", "", [f"influence {face.starting_influence}, hand {face.hand_size}", face.effect]
    ban = f"replaced by {face.replaced_by}" if face.replaced_by else "banned" if face.banned else ""
    return {
        "id": key,
        "name": face.name,
        "type": full["type"],
        "cost": cost,
        "icon": face.resource[:1].upper(),
        "power": full["power"],
        "mystic": full["mystic"],
        "threat": full["cylon_threat"],
        "traits": traits,
        "text": " | ".join(filter(None, [ban, *text])),
    }


def _has_word(row: dict[str, Any], word: str) -> bool:
    if word in ("base", *TYPES):
        return bool(row["type"] == word)
    text = " ".join(value for value in row.values() if isinstance(value, str))
    return word in plain(text).casefold() or (word in RESOURCES and bool(row[f"cost_{word}"]))


def card_table(components: Components, filter: str = "", *, brief: bool = False) -> pl.DataFrame:
    """The bases and cards, with a column for each of their values; or, if `brief`, in fewer columns for reading.

    `filter` keeps those that hold each of its words in their id, name, traits, keywords or text, and those whose
    name holds it whole. A word that is a type, such as `ship` or `base`, keeps that type.
    """
    names, words = Names(components), plain(filter).casefold().replace(",", " ").split()
    whole = "" if len(words) == 1 and words[0] in ("base", *TYPES) else key_of(filter)
    found = {
        key: face
        for key, face in sorted(names.faces.items())
        if (whole and whole in key_of(face.name)) or all(_has_word(_full_row(key, face), word) for word in words)
    }
    if not found:
        likely = names.likely(filter)
        hint = f"Did you mean {names.listed(likely)}?" if likely else "Try fewer words."
        raise InputError(f"No card matches {quoted(filter)}. {hint}")
    if brief:
        return pl.DataFrame([_brief_row(key, face) for key, face in found.items()], infer_schema_length=None)
    table = pl.DataFrame([_full_row(key, face) for key, face in found.items()], schema=_COLUMNS)
    return table.drop(column for column in _BAN_COLUMNS if not any(table[column]))
