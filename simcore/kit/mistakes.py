"""Lists the ways in which an author's declarations do not fit the state, the data or each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import EnumMeta
from typing import Any

from ..errors import InputError, advice
from ..game.game import PLAYERS, SWAP, TEAM, WITHOUT
from ..game.parameters import WILDCARD, Part, parameters_of
from ..jit.records import MAX_SEATS, Nested, Number, fields_of
from ..study.bots import EXPERT, LOOKAHEAD, RANDOM, SEARCH
from ..study.scenarios import OWN_KEYS
from ..study.weights import HEURISTIC
from .columns import NOT_BY_SEAT, columns_of, count_column, uses_of
from .design import Design
from .fields import SEATS, Field, Says, SeenBy, fields_in, find_field, ids_of
from .game import SEAT, KitGame

COMMON_COLUMNS = ("scenario", "game", "deal", "ending", "decisions", SEAT, "bot", "win_share", "rank", "score")
TAKEN = "there is a column called {} already. Give the field another name."


def of_kind(players: Any, functions: Mapping[str, Any], teams: Any, target: Any) -> Iterator[str]:
    """Check that the functions and numbers make one kind of game."""
    if not (isinstance(players, range) and players and 1 <= players[0] <= players[-1] <= MAX_SEATS):
        yield f"`players` must be a range within range(1, {MAX_SEATS + 1}), not {players!r}."
    if "won" in functions:
        if teams or "team_of" in functions or "rank_by" in functions:
            yield "with `won`, all the players are one team. Leave out `teams`, `team_of` and `rank_by`."
        if not (type(target) is int and 0 < target < 100):
            yield "a game with `won` needs a `target`: how often the players ought to win, in percent, such as 50."
    elif players[0] == 1 or target is not None:
        yield "a solo or co-operative game needs `won`, which says whether the players have beaten the game."
    elif "score" not in functions:
        yield "a game needs `score`, or `won` if it is solo or co-operative."
    elif (teams or "team_of" in functions) and not (type(teams) is int and 2 <= teams <= players[0]):
        yield f"`teams` must be the number of teams, from 2 to {players[0]}."
    elif teams and "team_of" not in functions and any(count % teams for count in players):
        yield f"`players` must make equal teams, as range({teams}, 7, {teams}) does. For others, write `team_of`."
    if ("list_choices" in functions) != ("apply_choices" in functions):
        yield "seats that choose at the same time need both `list_choices` and `apply_choices`."
    if not functions.keys() & {"apply", "apply_choices"}:
        yield "a game needs `apply`, which makes a move."


def of_data(baseline: Part, factors: Mapping[str, str]) -> Iterator[str]:
    for one in parameters_of(baseline):
        if any(isinstance(item, float) for item in (one.value if isinstance(one.value, list) else [one.value])):
            yield f"{one.path} is a fraction, which scenarios cannot set. Use whole numbers."
    if taken := OWN_KEYS.keys() & set(type(baseline).model_fields):
        yield f"scenario files have their own use for `{min(taken)}`. Give that field another name."
    for factor, table in factors.items():
        if not isinstance(getattr(baseline, table, None), dict):
            yield f"the factor {factor} needs a dict called {table} in {type(baseline).__name__}."


def _of_marks(field: Field, has_redeal: bool) -> Iterator[str]:
    if strays := [mark for mark in field.marks if not isinstance(mark, SeenBy | Says | EnumMeta)]:
        yield f"has {strays[0]!r} in its annotation, which is not a table, an IntEnum, a SeenBy or a Says."
    for keys in filter(None, (field.keys, *(axis.keys for axis in field.axes))):
        if list(keys) != list(range(len(keys))) and keys is field.keys:
            yield f"holds a {keys.__name__}, which must be an IntEnum that counts from 0."
    if field.is_pile and (not field.keys or field.keys is SEATS):
        yield "is a pile, so it must say what it holds, as in Annotated[Pile, CARDS]."
    if field.seen_by in (SeenBy.OWNER, SeenBy.OTHERS) and field.owner_axis is None:
        yield f"is {field.seen_by}, and has no owner. Put it within a BySeat."
    if field.seen_by is not SeenBy.ALL and not field.is_pile and not has_redeal:
        yield "is hidden and is not a pile, so the game needs a `redeal` that draws it anew."
    try:
        (field.says or "").format(0, seat="", item="", change=0)
    except (KeyError, IndexError, ValueError, AttributeError):
        yield "has a Says that may hold only {}, {seat}, {item} and {change}."


def of_state(state: str, fields: Sequence[Field], has_redeal: bool) -> Iterator[str]:
    return (f"{state}.{field.name} {fault}" for field in fields for fault in _of_marks(field, has_redeal))


def of_stored(
    state: str, fields: Sequence[Field], factors: Iterable[str], columns: Iterable[str], most: int
) -> Iterator[str]:
    for name in (*factors, *columns):
        if name in COMMON_COLUMNS:
            yield TAKEN.format(name)
        elif (field := find_field(fields, name)) is None:
            yield f"{state} has no field {name} to store. {advice(name, [one.name for one in fields])}"
        elif unnamed := [axis for axis in field.axes if not axis.keys]:
            yield f"the array {name} has {unnamed[0].length} items, and the game has {most} seats. {NOT_BY_SEAT}"
        elif name in factors and not (
            isinstance(field.layout, Number)
            and field.layout.kind is int
            and [one.keys for one in field.axes] in ([], [SEATS])
        ):
            yield f"the factor {name} must be an I32, or a BySeat of them."


def of_names(design: Design, length: str | None, sources: Sequence[str]) -> Iterator[str]:
    taken = [*COMMON_COLUMNS, *map(count_column, design.kinds.each), *(use.column for use in uses_of(design).values())]
    taken += [WITHOUT, SWAP] * bool(design.tables) + [PLAYERS if design.is_cooperative else TEAM] * bool(design.teams)
    for name, field in (*design.factors.items(), *design.columns.items()):
        for column in columns_of(name, field):
            if column in taken:
                yield TAKEN.format(column)
            taken.append(column)
    numbers = {name: field for name, field in design.columns.items() if not field.keys}
    if length is not None and (length not in numbers or numbers[length].axes):
        yield f"`length` must be one of `columns` that is a single number, such as the turns, not {length!r}."
    for name in sources:
        if name not in numbers or numbers[name].owner_axis is None:
            yield f"each of `score_sources` must be one of `columns` that is a number by seat, and {name!r} is not."


def _of_bots(game: KitGame[Any]) -> Iterator[str]:
    weights = game.forward_model.weights
    for record in filter(None, (weights, game.design.records.get("Inputs"))):
        if any(isinstance(one.layout, Nested) for one in fields_in(record)):
            yield f"{record.__name__} cannot hold a pile."
    if not all(isinstance(one.layout, Number) and one.layout.kind is float for one in fields_in(weights)):
        yield f"every number of {weights.__name__} must be an F64."
    for name in game.numbered_bots:
        is_free = name == name.casefold() and name not in (RANDOM, HEURISTIC, LOOKAHEAD, SEARCH, EXPERT)
        if not is_free or not isinstance(fields_of(weights).get(name), Number):
            yield f"the bot {name}:N needs a weight called {name}, in lower case and unlike any built-in bot."


def of_game(game: KitGame[Any]) -> Iterator[str]:
    most = game.player_counts[-1]
    try:
        rules = game.pack_rules(game.baseline)
    except InputError as error:
        yield f"{error} Mend the data in {game.data_folder}."
        return
    if not isinstance(rules, game.forward_model.rules):
        yield f"`pack_rules` must return a {game.forward_model.rules.__name__}."
    yield from _of_bots(game)
    for column, pattern in game.handicaps.items():
        if column not in (SEAT, *game.factors) or pattern.count(WILDCARD) != 1:
            yield f"the handicaps of {column} must be of `seat` or a factor, at a path with one *."
    for column, paths in game.handicap_paths(game.baseline, most).items():
        values = ids_of(SEATS)[:most] if column == SEAT else ids_of(game.design.factors[column].keys)
        if missing := [value for value in values if value not in paths]:
            yield f"there is no path {game.handicaps[column].replace(WILDCARD, missing[0])} for a handicap."
