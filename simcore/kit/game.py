"""`define_game` builds a whole `Game` from what an author declares."""

import os
import re
import tomllib
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from ..errors import EvenkeelError, InputError, advice
from ..game.arrays import named
from ..game.game import Columns, Game, digest_of_files
from ..game.measures import COMMON_MEASURES, Measure, stored
from ..game.parameters import WILDCARD, P, Part, parameters_of
from ..jit.records import MAX_SEATS, Array, Layout, Nested, Number, Packed, Record, fields_of
from ..jit.streams import Stream
from ..model.forward_model import ForwardModel, Moves
from ..study.bots import LOOKAHEAD, RANDOM, SEARCH
from ..study.scenarios import OWN_KEYS
from ..study.weights import HEURISTIC
from .adapter import Plan, forward_model_of
from .code import compile_each, digest_of, records_of
from .log import narrate

KIT_VERSION = 1
"""This must move whenever `adapter.py` would play an author's game differently."""
SEAT = "seat"
COMMON_COLUMNS = ("scenario", "game", "deal", "ending", "decisions", SEAT, "bot", "win_share", "rank", "score")
_NOT_BY_SEAT = "Only an array by seat can be stored: keep anything else in a field for each number."
_NO_WEIGHTS = Path(__file__).parent / "data" / "heuristic.toml"


@dataclass(eq=False, kw_only=True)
class KitGame(Game[P]):
    """The fields are `define_game`'s arguments, as `Game` names them."""

    name: str
    title: str
    forward_model: ForwardModel
    model: type[P]
    data_folder: Path
    player_counts: range
    functions: Sequence[Any]
    code_digest: str
    state: type[Record]
    packer: Callable[[P], Record]
    bots: Mapping[str, str]
    meanings: Mapping[str, str]
    factor_tables: Mapping[str, str]
    handicaps: Mapping[str, str]

    def __post_init__(self) -> None:
        # An author changes the rules all day, and must never be shown the stored games of an earlier draft.
        self.version = zlib.crc32(f"{KIT_VERSION} {self.code_digest}".encode())
        self.default_players, self.setups = self.player_counts[0], ("standard",)
        self.factors, self.numbered_bots = tuple(self.factor_tables), self.bots
        self.headline = self.factors or (SEAT,)

    def source_digest(self) -> str:
        return self.code_digest + digest_of_files(self.data_folder, "*.toml")

    def explain_compile_failure(self) -> None:
        compile_each(self.functions, self.forward_model.name)

    def shipped(self, folder: str) -> dict[str, Path]:
        return ({HEURISTIC: _NO_WEIGHTS} if folder == "bots" else {}) | super().shipped(folder)

    def warnings(self, components: P) -> list[str]:
        return [] if self.forward_model.score_moves else [f"{self.title} has no heuristic: that bot plays at random."]

    def measures(self, columns: list[str]) -> list[Measure]:
        return [*COMMON_MEASURES, *(stored(name, text) for name, text in self.meanings.items() if name in columns)]

    def handicap_paths(self, components: P, players: int) -> dict[str, dict[str, str]]:
        paths, found = [one.path for one in parameters_of(components)], {}
        for column, pattern in self.handicaps.items():
            wanted = re.compile("([^.]+)".join(map(re.escape, pattern.split(WILDCARD))))
            own = [(match[1], path) for path in paths if (match := wanted.fullmatch(path))]
            found[column] = dict(own[:players] if column == SEAT else own)
        return found

    def pack_rules(self, components: P) -> Record:
        try:
            return self.packer(components)
        except (ValueError, OverflowError, IndexError) as error:
            raise InputError(f"{self.title} cannot be played with these values: {str(error).rstrip('.')}.") from error

    def tidy_fix(self, components: P, column: str, value: str) -> tuple[str, str]:
        raise InputError(f"{self.title} has nothing for `fix=` to hold still. Select games in a table with `where=`.")

    def plan(self, components: P, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Plan:
        return Plan(players=players)

    def _by_seat(self, name: str, values: NDArray[Any], players: int) -> NDArray[Any]:
        """An array of `MAX_SEATS` items may be of something else, which shows in the items past the last seat."""
        most = self.player_counts[-1]
        if len(np.unique(values[:, most:])) > 1:
            raise EvenkeelError(f"{self.title} fills {name} past its {most} seats. {_NOT_BY_SEAT}")
        return values[:, :players].ravel()

    def columns(self, components: P, study: Sequence[P], states: Packed, players: int) -> tuple[Columns, Columns]:
        fields = {name: states["state"][name] for name in (*self.factors, *self.meanings)}
        games = {name: np.ascontiguousarray(values) for name, values in fields.items() if values.ndim == 1}
        seats = {name: self._by_seat(name, values, players) for name, values in fields.items() if values.ndim > 1}
        for factor, table in self.factor_tables.items():
            seats[factor] = named(seats[factor].clip(min=-1), dict(enumerate(getattr(components, table))))
        return games, seats

    def narrate(self, components: P, state: Any, moves: Sequence[int]) -> Iterator[str]:
        return narrate(self.forward_model, self.pack_rules(components), state, moves)


def _is_all_floats(layout: Layout) -> bool:
    if isinstance(layout, Nested):
        return all(map(_is_all_floats, fields_of(layout.record).values()))
    return _is_all_floats(layout.item) if isinstance(layout, Array) else layout.kind is float


def _data_faults(game: KitGame[Any]) -> Iterator[str]:
    try:
        baseline = game.baseline
    except tomllib.TOMLDecodeError as error:
        yield f"a file in {game.data_folder} is not TOML: {error}."
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        yield f"the files in {game.data_folder} do not fit {game.model.__name__}: {place}: {first['msg']}."
    else:
        if not isinstance(game.pack_rules(baseline), game.forward_model.rules):
            yield f"`pack_rules` must return a {game.forward_model.rules.__name__}."
        for one in parameters_of(baseline):
            if any(isinstance(item, float) for item in (one.value if isinstance(one.value, list) else [one.value])):
                yield f"{one.path} is a fraction, which scenarios cannot set. Use whole numbers."
        if taken := OWN_KEYS.keys() & set(game.model.model_fields):
            yield f"scenario files have their own use for `{min(taken)}`. Give that field another name."
        if not isinstance(getattr(baseline, "options", {}), Part | dict):
            yield "reports list `options` as the rule options, so it must be a Part."
        for factor, table in game.factor_tables.items():
            if not isinstance(getattr(baseline, table, None), dict):
                yield f"the factor {factor} needs a dict called {table} in {game.model.__name__}."


def _column_faults(game: KitGame[Any]) -> Iterator[str]:
    fields, most = fields_of(game.state), game.player_counts[-1]
    for name in (*game.factors, *game.meanings):
        field = fields.get(name)
        by_seat = field.item if isinstance(field, Array) and field.length in (most, MAX_SEATS) else None
        if name in COMMON_COLUMNS or (name in game.factors and name in game.meanings):
            yield f"there is a column called {name} already. Give the field another name."
        elif field is None:
            yield f"{game.state.__name__} has no field {name} to store. {advice(name, fields)}"
        elif isinstance(field, Array) and (field.keys or not by_seat):
            items = f"is indexed by {field.keys.__name__}" if field.keys else f"has {field.length} items"
            yield f"the array {name} {items}, and the game has {most} seats. {_NOT_BY_SEAT}"
        elif name in game.factors and not (isinstance(by_seat, Number) and by_seat.kind is int):
            yield f"the factor {name} must be an array with an I32 for each of {most} seats."
        elif not isinstance(by_seat or field, Number):
            yield f"the column {name} must be a number, or an array with one for each of {most} seats."


def _bot_faults(game: KitGame[Any]) -> Iterator[str]:
    weights = game.forward_model.weights
    if not _is_all_floats(Nested(weights)):
        yield f"every number of {weights.__name__} must be an F64."
    for name in game.numbered_bots:
        is_free = name == name.casefold() and name not in (RANDOM, HEURISTIC, LOOKAHEAD, SEARCH)
        if not is_free or not isinstance(fields_of(weights).get(name), Number):
            yield f"the bot {name}:N needs a weight called {name}, in lower case and unlike any built-in bot."


def _handicap_faults(game: KitGame[Any]) -> Iterator[str]:
    most = game.player_counts[-1]
    for column, pattern in game.handicaps.items():
        if column not in (SEAT, *game.factors) or pattern.count(WILDCARD) != 1:
            yield f"the handicaps of {column} must be of `seat` or a factor, at a path with one *."
    for column, paths in game.handicap_paths(game.baseline, most).items():
        values = range(1, most + 1) if column == SEAT else getattr(game.baseline, game.factor_tables[column])
        if missing := [str(value) for value in values if str(value) not in paths]:
            yield f"there is no path {game.handicaps[column].replace(WILDCARD, missing[0])} for a handicap."


def define_game(
    *,
    name: str,
    title: str,
    players: range,
    components: type[P],
    data: str | os.PathLike[str],
    pack_rules: Callable[[P], Record],
    set_up: Callable[[Any, Any, int, Stream], None],
    list_moves: Callable[[Any, Any, Moves], int],
    apply: Callable[[Any, Any, int, Stream], None],
    score: Callable[[Any, Any, int], int],
    rank_by: Callable[[Any, Any, int], int] | None = None,
    redeal: Callable[[Any, int, Stream], None] | None = None,
    check: Callable[[Any, Any], None] | None = None,
    heuristic: Callable[[Any, Any, Any, int], float] | None = None,
    move_text: Callable[[Any, Any, int], str] = lambda state, rules, move: f"move {move}",
    bots: Mapping[str, str] | None = None,
    columns: Mapping[str, str] | None = None,
    factors: Mapping[str, str] | None = None,
    handicaps: Mapping[str, str] | None = None,
) -> object:
    """Return the object that an `evenkeel.games` entry point names. docs/guide/own-game.md describes each argument.

    Raises `EvenkeelError` if the parts do not fit together.
    """
    if not re.fullmatch("[a-z][a-z0-9_-]*", name):
        raise EvenkeelError(f"a game's name is lower-case letters, digits, _ and -, not {name!r}.")
    if not (isinstance(players, range) and players.step == 1 and 2 <= players.start < players.stop <= MAX_SEATS + 1):
        raise EvenkeelError(f"`players` must be a range within range(2, {MAX_SEATS + 1}), not {players!r}.")
    optional = {"rank_by": rank_by, "redeal": redeal, "check": check, "heuristic": heuristic}
    functions: dict[str, Any] = {"set_up": set_up, "list_moves": list_moves, "apply": apply, "score": score}
    functions |= {role: function for role, function in optional.items() if function}
    records, digest = records_of(functions), digest_of(functions.values(), (components, pack_rules))
    game = KitGame(
        name=name,
        title=title,
        # The cache hashes the files as they are when it compiles. This hash is of the files as they were imported.
        forward_model=forward_model_of(f"{name}_{digest[:8]}", functions, records, move_text),
        model=components,
        data_folder=Path(data),
        player_counts=players,
        functions=list(functions.values()),
        code_digest=digest,
        state=records["State"],
        packer=pack_rules,
        bots=bots or {},
        meanings=columns or {},
        factor_tables=factors or {},
        handicaps=handicaps or {},
    )
    for faults in (_data_faults, _column_faults, _bot_faults, _handicap_faults):
        if fault := next(faults(game), None):
            raise EvenkeelError(fault)
    return game
