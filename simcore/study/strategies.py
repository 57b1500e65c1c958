"""The language of a bot's rules: its words, its model, and the reading of what a designer types."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ..errors import InputError, advice, folded, quoted
from ..files.limits import MAX_NAME_LENGTH
from ..files.values import bounded, typed_like
from ..game.game import Game
from ..game.strategy_words import by_word
from ..model.strategy import MAX_NAMED, MAX_RULES, MAX_TESTS

RULES, KIND = "rules", "kind"
MAX_COUNT = 10**6
KEYS = {
    "prefer": "The bot chooses among the moves that fit, if there are any. Give a kind, or a table of move words",
    "avoid": "The bot chooses among the moves that do not fit, if there are any",
    "at_least": "The rule applies only with at least so many of these counts",
    "at_most": "The rule applies only with at most so many of these counts",
    "holds": "The rule applies only if the player holds all of these",
    "lacks": "The rule applies only if the player holds none of these",
    "name": "What the output calls the rule",
}
_VERBS, _BOUNDS, _HOLDINGS = ("prefer", "avoid"), ("at_least", "at_most"), ("holds", "lacks")
_EXAMPLE = 'a heading [[rules]] with a line such as prefer = "KIND" under it'


class Rule(BaseModel):
    """Components are named as they were typed, since each scenario numbers its own."""

    model_config = ConfigDict(frozen=True)

    name: str
    place: str = ""
    """It says where the rule was written, for messages."""
    verb: Literal["prefer", "avoid"]
    kinds: list[str] = []
    involves: dict[str, list[str]] = {}
    at_least: dict[str, int] = {}
    at_most: dict[str, int] = {}
    holds: dict[str, list[str]] = {}
    lacks: dict[str, list[str]] = {}

    @property
    def text(self) -> str:
        parts = [" or ".join(self.kinds) or "moves"]
        parts += [f"with {family} {' or '.join(names)}" for family, names in self.involves.items()]
        tests = [f"{count} >= {least}" for count, least in self.at_least.items()]
        tests += [f"{count} <= {most}" for count, most in self.at_most.items()]
        for key in _HOLDINGS:
            tests += [f"it {key} {family} {name}" for family, names in getattr(self, key).items() for name in names]
        return f"{self.verb} {' '.join(parts)}" + (f", if {' and '.join(tests)}" if tests else "")


def kinds_of(game: Game[Any]) -> dict[str, Any]:
    return by_word(game.forward_model.actions or ())


def strategy_words(game: Game[Any]) -> Iterator[tuple[str, str, str]]:
    """Yield each word of the language, after where it goes and before what it means."""
    words = game.strategy_words
    has_words = dict.fromkeys(_BOUNDS, bool(words.counts)) | dict.fromkeys(_HOLDINGS, bool(words.held))
    yield from (("rule", key, meaning) for key, meaning in KEYS.items() if has_words.get(key, True))
    yield "move", KIND, "It is of this kind"
    yield from (("move", word, words.in_moves[family]) for word, family in by_word(words.in_moves).items())
    yield from ((KIND, word, words.kinds.get(kind, "A move of this kind")) for word, kind in kinds_of(game).items())
    yield from (("count", word, words.counts[count]) for word, count in by_word(words.counts).items())
    yield from (("held", word, words.held[family]) for word, family in by_word(words.held).items())


class _Reader:
    def __init__(self, game: Game[Any]) -> None:
        self._game, self._words = game, game.strategy_words

    def _word(self, typed: object, words: Iterable[str], path: str, what: str) -> str:
        words, word = list(words), "_".join(folded(str(typed)).replace("-", " ").split())
        if word not in words:
            hint = advice(word, words) if words else f"{self._game.title} has none."
            raise InputError(
                f"{path}: there is no {what} {quoted(typed)}. {hint} "
                f"`evenkeel bots words {self._game.name}` lists the words."
            )
        return word

    def _table(self, value: Any, keys: Iterable[str], path: str, what: str) -> dict[str, Any]:
        if not isinstance(value, Mapping) or not value:
            example = f", such as {{ {key} = ... }}" if (key := next(iter(keys), "")) else ""
            raise InputError(f"{path} must be a table{example}, not {quoted(value)}.")
        table = {self._word(key, keys, path, what): item for key, item in value.items()}
        if len(table) < len(value):
            raise InputError(f"{path} gives a {what} twice. Keep one.")
        return table

    @staticmethod
    def _names(value: Any, path: str) -> list[str]:
        items = value if isinstance(value, list) else [value]
        if not items or not all(type(item) in (str, int) for item in items):
            raise InputError(f"{path} must be a name in quotes, or a list of them, not {quoted(value)}.")
        return list(dict.fromkeys(typed_like("", item) for item in items))

    def _moves(self, value: Any, path: str) -> dict[str, Any]:
        is_short = not isinstance(value, Mapping)
        table = {KIND: value} if is_short else self._table(value, [KIND, *by_word(self._words.in_moves)], path, "key")
        paths = {key: path if is_short else f"{path}.{key}" for key in table}
        named = {key: self._names(item, paths[key]) for key, item in table.items()}
        kinds = [self._word(one, kinds_of(self._game), paths[KIND], "kind of action") for one in named.pop(KIND, [])]
        if sum(map(len, named.values())) > MAX_NAMED:
            raise InputError(f"{path} can name at most {MAX_NAMED} components. Split it into several rules.")
        return {"kinds": kinds, "involves": named}

    def _conditions(self, table: Mapping[str, Any], path: str) -> dict[str, Any]:
        found: dict[str, Any] = {key: {} for key in (*_BOUNDS, *_HOLDINGS)}
        for key in (key for key in found if key in table):
            own, is_bound = f"{path}.{key}", key in _BOUNDS
            words, what = (self._words.counts, "count") if is_bound else (self._words.held, "thing to hold called")
            for word, item in self._table(table[key], by_word(words), own, what).items():
                place = f"{own}.{word}"
                found[key][word] = bounded(item, place, -MAX_COUNT, MAX_COUNT) if is_bound else self._names(item, place)
        for count, most in found["at_most"].items():
            if most < found["at_least"].get(count, most):
                raise InputError(f"{path}.at_most.{count} is below at_least.{count}, so the rule could never fire.")
        held = sum(len(names) for key in _HOLDINGS for names in found[key].values())
        if held + len(found["at_least"] | found["at_most"]) > MAX_TESTS:
            raise InputError(f"{path} can have at most {MAX_TESTS} conditions. Remove some.")
        return found

    def rule(self, value: Any, file: Path, number: int) -> Rule:
        path = f"{RULES}.{number}"
        table = self._table(value, KEYS, path, "key")
        if len(verbs := [verb for verb in _VERBS if verb in table]) != 1:
            raise InputError(f"{path} needs either `prefer` or `avoid`. For both, write two rules.")
        name = table.get("name", f"{file.stem}.{number}")
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
            raise InputError(f"{path}.name must be text in quotes, of 1 to {MAX_NAME_LENGTH} characters.")
        parts = self._moves(table[verbs[0]], f"{path}.{verbs[0]}") | self._conditions(table, path)
        return Rule.model_validate({"name": name.strip(), "place": f"{file.name}: {path}", "verb": verbs[0], **parts})


def read_rules(game: Game[Any], value: Any, file: Path) -> list[Rule]:
    """Read the value of a bot file's `rules`. Raises `InputError` at the first mistake."""
    try:
        if not isinstance(value, list) or not value:
            raise InputError(f"`{RULES}` must be a list of rules. Give each {_EXAMPLE}.")
        return [_Reader(game).rule(item, file, number) for number, item in enumerate(value, 1)]
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def checked_together(rules: Iterable[Rule], bot: str) -> tuple[Rule, ...]:
    """One bot's rules may come from several files."""
    rules = tuple(rules)
    if len(rules) > MAX_RULES:
        raise InputError(f"{bot} has {len(rules)} rules, and a bot can have {MAX_RULES}. Remove some.")
    for place, rule in enumerate(rules):
        if any(rule.name == other.name for other in rules[:place]):
            raise InputError(f"{rule.place}: {bot} already has a rule called {quoted(rule.name)}. Rename or drop one.")
    return rules
