"""The vocabulary of the effect notation, and what each word compiles to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ...errors import advice
from ..terms import Destination, Duration, Phase, Resource, Tag, Zone
from .code import ANYWHERE, Hook, Op, Source
from .parser import Term

T = TypeVar("T")

KEYWORDS = {tag.name.capitalize(): int(tag) for tag in Tag if Tag.EXPEDITE <= tag <= Tag.VULNERABLE}
BANS = {tag.name.removeprefix("NO_").lower(): int(tag) for tag in Tag if tag.name.startswith("NO_")}
PLAYER_BANS = Tag.NO_DECLARE_CHALLENGE | Tag.NO_INFLUENCE_GAIN | Tag.NO_INFLUENCE_LOSS | Tag.NO_TARGETING
UNIT_BANS = Tag.NO_DECLARE_CHALLENGE | Tag.NO_DEFEND | Tag.NO_TARGETING | Tag.NO_POWER_TARGETING
RESOURCES = {resource.name.lower(): resource for resource in Resource if resource != Resource.ANY}
PHASES = {f"{phase.name.lower()}_phase": phase for phase in Phase if phase != Phase.SET_UP}
DURATIONS = {duration.name.lower(): duration for duration in Duration}
DESTINATIONS = {destination.name.lower(): destination for destination in Destination}
REFERENCES = {"self": Source.SELF, "host": Source.HOST, "that": Source.THAT, "you": Source.YOU}
SELECTORS = {"target": Op.TARGET, "pick": Op.PICK, "some": Op.SOME}
SET_REGISTERS = ("A", "B")
NUMBER_REGISTER = "X"

KINDS = {
    "unit": (Zone.PLAY, Tag.UNIT),
    "personnel": (Zone.PLAY, Tag.PERSONNEL),
    "ship": (Zone.PLAY, Tag.SHIP),
    "mission": (Zone.PLAY, Tag.MISSION),
    "card": (Zone.PLAY, 0),
    "threat": (Zone.THREAT, 0),
    "stack": (Zone.STACK, 0),
    "asset": (Zone.STACK, 0),
    "base": (Zone.STACK, Tag.BASE),
    "player": (Zone.PLAYER, 0),
    "opponent": (Zone.PLAYER, 0),
}
ZONE_FILTERS = {"hand": Zone.HAND, "deck": Zone.DECK, "discard_pile": Zone.DISCARD_PILE, "supply": Zone.SUPPLY}
STATE_FILTERS = {
    name: int(Tag[name.upper()])
    for name in (
        *("alert", "reserve", "exhausted", "resolved", "bare"),
        *("challenging", "defending", "beaten", "singular"),
    )
}
ZONE_STATES: dict[int, int] = {
    **dict.fromkeys((Zone.PLAYER, Zone.HAND, Zone.DECK, Zone.DISCARD_PILE, Zone.SUPPLY), 0),
    Zone.STACK: Tag.EXHAUSTED | Tag.BARE,
    Zone.THREAT: Tag.DEFENDING | Tag.BEATEN,
}
"""The only states that a card or player can be in, anywhere but in play."""
ARGUMENT_FILTERS = ("of", "is", "vs", "title", "max_power")

TIMINGS = {"play": Hook.PLAY, "resolve": Hook.RESOLVE, "act": Hook.ACT, "red": Hook.RED}
TRIGGERS = {
    timing: {hook.name.removeprefix(prefix).lower(): hook for hook in Hook if hook.name.startswith(prefix)} | extra
    for timing, prefix, extra in (
        ("on", "ON_", {"spends": Hook.PAYING}),
        ("would", "WOULD_", {"resolves": Hook.FULFILLING}),
    )
}
PLAYER_EVENTS = ("challenged", "challenge_flip", "loses", "draws", "plays_event", "spends")
EVENT_ZONES = {
    "defeated": (Zone.PLAY, Zone.THREAT, Zone.STACK, Zone.SUPPLY),
    "wins": (Zone.PLAY, Zone.THREAT),
    "flipped": (Zone.PLAY, Zone.DISCARD_PILE),
}
"""Where the cards that an event happens to can be, if not only in play."""
UNIT_EVENTS = ("challenges", "undefended", "wins")
ADJUSTABLE = (Hook.WOULD_LOSES, Hook.ON_CHALLENGE_FLIP, Hook.ON_FLIPPED)
CANCELLABLE = (Hook.WOULD_DEFEATED, Hook.WOULD_LOSES, Hook.WOULD_CHALLENGE_FLIP)
LAYERS = {
    Op.GRANT: Hook.STATIC_TRAITS,
    Op.STRIP: Hook.STATIC_TRAITS,
    Op.POWER: Hook.STATIC_POWER,
    Op.THREAT_VALUE: Hook.STATIC_POWER,
    Op.FLEET_DEFENSE: Hook.STATIC_POWER,
    Op.CHALLENGE_TOLL: Hook.STATIC_BANS,
    Op.TWO_SLOTS: Hook.TWO_SLOTS,
}


@dataclass(frozen=True)
class Operation:
    op: Op
    zones: tuple[int, ...]
    """The zones in which its subject can be."""
    arguments: int = 1
    present: int = 0
    absent: int = 0
    """The tags that a card has, and lacks, if the operation does something to it (G14.6)."""
    lasts: bool = False


_IN_PLAY = (Zone.PLAY, ANYWHERE)
_ON_TABLE = (*_IN_PLAY, Zone.STACK)
_LOSABLE = (*_ON_TABLE, Zone.SUPPLY, Zone.THREAT)
CARD_ZONES = (*_LOSABLE, Zone.HAND, Zone.DECK, Zone.DISCARD_PILE)
PLAYERS = (Zone.PLAYER,)
OPERATIONS = {
    "commit": Operation(Op.COMMIT, _IN_PLAY, present=Tag.ALERT, absent=Tag.RESOLVED),
    "ready": Operation(Op.READY, _IN_PLAY, present=Tag.RESERVE, absent=Tag.RESOLVED | Tag.EXHAUSTED),
    "exhaust": Operation(Op.EXHAUST, _ON_TABLE, absent=Tag.EXHAUSTED),
    "commit_exhaust": Operation(Op.COMMIT_EXHAUST, _IN_PLAY),
    "restore": Operation(Op.RESTORE, _ON_TABLE, present=Tag.EXHAUSTED),
    "defeat": Operation(Op.DEFEAT, _LOSABLE, absent=Tag.BASE),
    "sacrifice": Operation(Op.SACRIFICE, _LOSABLE, absent=Tag.BASE),
    "move": Operation(Op.MOVE, CARD_ZONES, 2, absent=Tag.BASE),
    "show": Operation(Op.SHOW, CARD_ZONES),
    "look": Operation(Op.LOOK, CARD_ZONES),
    "draw": Operation(Op.DRAW, PLAYERS, 2),
    "gain": Operation(Op.GAIN, PLAYERS, 2, absent=Tag.NO_INFLUENCE_GAIN),
    "lose": Operation(Op.LOSE, PLAYERS, 2, absent=Tag.NO_INFLUENCE_LOSS),
    "power": Operation(Op.POWER, (*_IN_PLAY, Zone.THREAT), 2, lasts=True),
    "threat_value": Operation(Op.THREAT_VALUE, _IN_PLAY, 2, lasts=True),
    "grant": Operation(Op.GRANT, (*_IN_PLAY, Zone.THREAT), 2, lasts=True),
    "strip": Operation(Op.STRIP, (*_IN_PLAY, Zone.THREAT), 2, lasts=True),
    "forbid": Operation(Op.GRANT, (*_IN_PLAY, Zone.PLAYER), 2, lasts=True),
}
COSTS = ("commit", "exhaust", "commit_exhaust", "sacrifice", "move")


def look_up(term: Term, table: Mapping[str, T], what: str) -> T:
    """The meaning of a bare word."""
    if term.word not in table:
        refuse_word(term, table, what)
    if term.arguments or term.filters or term.negated:
        term.refuse(f"`{term.word}` stands alone here")
    return table[term.word]


def refuse_word(term: Term, known: Iterable[str], what: str) -> None:
    if not term.word:
        term.refuse(f"expected {what}")
    term.refuse(f"`{term.word}` is not {what}. {advice(term.word, known)}")


def arguments_of(term: Term, low: int, high: int | None = None) -> tuple[Term, ...]:
    high = low if high is None else high
    if not low <= len(term.arguments) <= high:
        count = str(low) if low == high else f"{low} or {high}"
        term.refuse(f"`{term.word}` takes {count} argument{'' if count == '1' else 's'}")
    return term.arguments


def constant(term: Term, low: int, high: int) -> int:
    if term.number is None or term.arguments or not low <= term.number <= high:
        term.refuse(f"expected a number from {low} to {high}")
    return term.number
