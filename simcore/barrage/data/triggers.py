"""The language of triggers: its words, its model, and the reading of what a designer types."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import Field, ValidationError

from ...errors import InputError, advice, folded, quoted
from ...files.values import inline_value, typed_like
from ...game.parameters import Part, complaint_of, parameter
from ..limits import MAX_TRIGGERS
from ..terms import Count, Event
from .powers import Amount, AreaName, Points, Positive, Reward, StructureName

EVENTS = {
    Event.BUILT: "The player builds a piece. Amount: a conduit's value, a dam's new level, or else 1",
    Event.PRODUCED: "The player produces. Amount: the energy",
    Event.CONTRACT_FULFILLED: "The player fulfils a contract. Amount: its need",
    Event.CONTRACT_TAKEN: "The player takes a contract from the display. Amount: its need",
    Event.TILE_BOUGHT: "The player gets an advanced tile",
    Event.WATER_ARRIVED: "Water stops in the player's dams. Amount: the drops",
    Event.FEE_PAID: "The player produces through another's conduit. Amount: the credits paid",
    Event.FEE_RECEIVED: "Another produces through the player's conduit. Amount: the credits paid",
    Event.SITE_FEE_PAID: "The player pays to build on a red site. Amount: the credits",
    Event.SPACE_USED: "The player takes a shared action space or the bank. Amount: the engineers",
    Event.BUILDING_USED: "With the expansion, the player uses a private building",
    Event.WORK_COMPLETED: "With the expansion, the player completes an external work",
    Event.GAME_START: "The game begins, before all else",
    Event.ROUND_START: "A round begins, after its incomes",
    Event.ROUND_END: "A round has been scored",
    Event.GAME_END: "The last round has ended, before the final scoring",
}
COUNTS = {
    Count.AMOUNT: "The event's amount",
    Count.VP: "The player's VP",
    Count.CREDITS: "Credits",
    Count.EXCAVATORS: "Excavators in the supply",
    Count.MIXERS: "Mixers in the supply",
    Count.ENGINEERS: "Engineers not yet placed this round",
    Count.ENERGY: "This round's energy on the track",
    Count.STORED_DROPS: "Drops in the player's dams",
    Count.CONTRACTS_IN_HAND: "Unfulfilled contracts",
    Count.ROUND: "The round's number",
    Count.CONTRACTS: "Contracts fulfilled",
    Count.PRODUCTIONS: "Productions in this game",
    Count.ADVANCED_TILES: "Advanced tiles owned",
    Count.BUILDINGS: "Buildings built, with the expansion",
    Count.WORKS: "External works completed, with the expansion",
    Count.BASES: "Bases built",
    Count.ELEVATIONS: "Elevations built",
    Count.CONDUITS: "Conduits built",
    Count.POWERHOUSES: "Powerhouses built",
}
EVENT_NAMES, COUNT_NAMES = ([one.name.lower() for one in words] for words in (EVENTS, COUNTS))
LASTING = COUNT_NAMES[Count.ROUND :]
"""These never fall, so what they unlock stays unlocked."""
CHOICES: dict[str, list[str]] = {
    "when": EVENT_NAMES,
    "by": ["self", "rival", "anyone"],
    "structure": [*get_args(StructureName), "building"],
    "area": [*get_args(AreaName)],
    "colour": ["starting", "green", "yellow", "red", "national"],
    "office": ["turbine", "water", "bank", "workshop", "shop", "contract", "patent"],
    "for_each": COUNT_NAMES,
}
_KEYS = {"at_least": COUNT_NAMES, "at_most": COUNT_NAMES, "unlocks": LASTING}


def _one_of(names: Iterable[str]) -> Any:
    return Literal[tuple(names)]


class TriggerGain(Reward):
    engineers: Amount = parameter("Engineers taken back from the board", default=0)


class TriggerCost(Part):
    vp: Points = parameter("VP paid", default=0)
    credits: Amount = parameter("Credits paid", default=0)
    excavators: Amount = parameter("Excavators paid", default=0)
    mixers: Amount = parameter("Mixers paid", default=0)
    engineers: Amount = parameter("Engineers given up for the round", default=0)


if TYPE_CHECKING:
    When = str
    By = str
    Built = str
    Colour = str
    OfficeName = str
    ForEach = str
    Counted = str
    Lasting = str
else:
    When, By, Built, Colour, OfficeName = (
        _one_of(CHOICES[key]) for key in ("when", "by", "structure", "colour", "office")
    )
    ForEach, Counted, Lasting = _one_of(["", *COUNT_NAMES]), _one_of(COUNT_NAMES), _one_of(LASTING)


class Trigger(Part):
    when: When = parameter("The event that sets it off")
    by: By = parameter("Whose event that is", default="self")
    structure: list[Built] = parameter("For built: only these structures", default=[])
    area: list[AreaName] = parameter("For built: only in these areas", default=[])
    with_this_tile: bool = parameter("For built, on an advanced tile: only when that tile builds", default=False)
    colour: list[Colour] = parameter("For a contract: only these colours", default=[])
    office: list[OfficeName] = parameter("For space_used: only in these offices", default=[])
    space: list[str] = parameter("For space_used: only these action spaces, by id", default=[])
    at_least: dict[Counted, Points] = parameter("It fires only with at least so many of these", default={})
    at_most: dict[Counted, Points] = parameter("It fires only with at most so many of these", default={})
    unlocks: dict[Lasting, Points] = parameter("It is off until the player has so many of these", default={})
    gain: TriggerGain
    for_each: ForEach = parameter("The gain comes once for each of these", default="")
    per: Positive = parameter("With for_each: once for so many of them, rounded down", default=1)
    cost: TriggerCost = TriggerCost()
    per_round: Amount = parameter("It fires at most this often in a round; 0 is no limit", default=0)


Triggers = Annotated[list[Trigger], Field(max_length=MAX_TRIGGERS)]
_PARTS: dict[str, type[Part]] = {"gain": TriggerGain, "cost": TriggerCost}


def _word(typed: object, words: Iterable[str], path: str, what: str) -> str:
    words, word = list(words), "_".join(folded(str(typed)).replace("-", " ").split())
    if word not in words:
        raise InputError(f"{path}: there is no {what} {quoted(typed)}. {advice(word, words)} {_HELP}")
    return word


_HELP = "`evenkeel rules barrage --kinds` lists the words."


def _table(value: Any, keys: Iterable[str], path: str, what: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, Mapping):
        raise InputError(f"{path} must be a table, such as {{ {next(iter(keys))} = ... }}, not {quoted(value)}.")
    return ((_word(key, keys, path, what), item) for key, item in value.items())


def _typed(model: Any, value: Any, path: str) -> Any:
    try:
        return typed_like(model, value)
    except ValueError as error:
        raise InputError(f"{path} {error}, not {quoted(value)}.") from None


def _value(key: str, value: Any, path: str) -> Any:
    if key in _PARTS:
        fields = _PARTS[key].model_fields
        parts = _table(value, fields, path, f"part of a {key} called")
        return {name: _typed(fields[name].default, item, f"{path}.{name}") for name, item in parts}
    if key in _KEYS:
        return {name: _typed(0, item, f"{path}.{name}") for name, item in _table(value, _KEYS[key], path, "count")}
    default = Trigger.model_fields[key].default
    value = _typed([""] if isinstance(default, list) else default if isinstance(default, int) else "", value, path)
    if key not in CHOICES:
        return value
    what = {"when": "event", "for_each": "count", "by": "player called"}.get(key, key)
    return (
        [_word(one, CHOICES[key], path, what) for one in value]
        if isinstance(value, list)
        else _word(value, CHOICES[key], path, what)
    )


def read_triggers(value: Any, path: str) -> list[dict[str, Any]]:
    """Return a list as it was typed in the model's own words. Raises `InputError` at the first that is not one."""
    try:
        value = inline_value(value) if isinstance(value, str) else value
    except ValueError as error:
        raise InputError(f"{path} {error}.") from None
    if not isinstance(value, list) or len(value) > MAX_TRIGGERS:
        raise InputError(
            f'{path} must be a list of at most {MAX_TRIGGERS}, such as [{{ when = "produced", gain = {{ vp = 1 }} }}].'
        )
    triggers = []
    for place, typed in enumerate(value, 1):
        own = f"{path}.{place}"
        trigger = {
            key: _value(key, item, f"{own}.{key}") for key, item in _table(typed, Trigger.model_fields, own, "key")
        }
        if missing := [key for key in ("when", "gain") if key not in trigger]:
            raise InputError(f"{own} also needs `{missing[0]}`. {_HELP}")
        if not trigger["gain"]:
            raise InputError(f"{own}.gain must give something, such as {{ vp = 1 }}.")
        try:
            triggers.append(Trigger.model_validate(trigger).model_dump())
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{own}.{'.'.join(map(str, first['loc']))} {complaint_of(first)}") from None
    return triggers


def trigger_words() -> Iterator[tuple[str, str, str]]:
    """Yield each word of the language, after where it goes and before what it means."""
    own = {"gain": "What the player gets", "cost": "What the player may pay, once, to get that"}
    for key, field in Trigger.model_fields.items():
        choices = f": {', '.join(CHOICES[key])}" if key in CHOICES and key not in ("when", "for_each") else ""
        yield "trigger", key, f"{field.description or own[key]}{choices}"
    yield from (("when", event.name.lower(), meaning) for event, meaning in EVENTS.items())
    for count, meaning in COUNTS.items():
        yield "count", count.name.lower(), meaning + ("; it can unlock" if count.name.lower() in LASTING else "")
    for key, part in _PARTS.items():
        yield from ((key, name, str(field.description)) for name, field in part.model_fields.items())
