"""`define_game` looks up what an author declares, refuses what does not fit, and builds the game."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import EvenkeelError
from ..game.parameters import P
from ..jit.records import Record
from ..jit.streams import Stream
from ..model.forward_model import Moves
from . import mistakes
from .adapter import forward_model_of
from .code import SIGNATURES, digest_of, records_of
from .design import Design
from .fields import Field, as_declared, fields_in, find_field, ids_of, keys_for
from .game import KitGame
from .log import move_words
from .moves import Chosen, Declared, Kinds
from .packing import RuleRecords
from .tables import read_components


def _refuse(faults: Iterable[str]) -> None:
    for fault in faults:
        raise EvenkeelError(fault)


def _found(fields: Sequence[Field], names: Iterable[str]) -> dict[str, Field]:
    return {name: field for name in names if (field := find_field(fields, name))}


def _with_tables(digest: str, design: Design) -> str:
    """A component that is added or moved changes what the same number means, though no code has changed."""
    named = [keys for field in design.fields for keys in (field.keys, *(axis.keys for axis in field.axes))]
    ids = [ids_of(keys) for keys in (*named, *design.tables) if hasattr(keys, "is_table")]
    return hashlib.sha256(repr((digest, ids)).encode()).hexdigest() if ids else digest


def define_game(
    *,
    name: str,
    title: str,
    players: range,
    components: type[P],
    data: str | os.PathLike[str],
    pack_rules: Callable[[P], Record] | None = None,
    set_up: Callable[[Any, Any, int, Stream], None],
    list_moves: Callable[[Any, Any, Moves], int],
    apply: Callable[[Any, Any, int, Stream], None] | None = None,
    score: Callable[[Any, Any, int], int] | None = None,
    rank_by: Callable[[Any, Any, int], int] | None = None,
    won: Callable[[Any, Any], bool] | None = None,
    target: int | None = None,
    teams: int = 0,
    team_of: Callable[[Any, Any, int], int] | None = None,
    list_choices: Callable[[Any, Any, int, Moves], None] | None = None,
    apply_choices: Callable[[Any, Any, Chosen, Stream], None] | None = None,
    redeal: Callable[[Any, int, Stream], None] | None = None,
    check: Callable[[Any, Any], None] | None = None,
    check_rules: Callable[[Any], None] = lambda rules: None,
    heuristic: Callable[[Any, Any, Any, int], float] | None = None,
    inputs: Callable[[Any, Any, int, Any], None] | None = None,
    moves: Declared | None = None,
    move_text: Callable[[Any, Any, int], str] | None = None,
    bots: Mapping[str, str] | None = None,
    columns: Mapping[str, str] | None = None,
    factors: Mapping[str, str] | None = None,
    handicaps: Mapping[str, str] | None = None,
    length: str | None = None,
    score_sources: Sequence[str] = (),
) -> object:
    """Return the object that an `evenkeel.games` entry point names. docs/guide/own-game.md describes each argument.

    Raises `EvenkeelError` if the parts do not fit together.
    """
    functions = {role: function for role, function in locals().items() if role in SIGNATURES and function}
    if not re.fullmatch("[a-z][a-z0-9_-]*", name):
        raise EvenkeelError(f"a game's name is lower-case letters, digits, _ and -, not {name!r}.")
    _refuse(mistakes.of_kind(players, functions, teams, target))
    baseline, columns, factors, most = (
        read_components(components, Path(data)),
        columns or {},
        factors or {},
        players[-1],
    )
    _refuse(mistakes.of_data(baseline, factors))
    derived = None if pack_rules else RuleRecords(baseline)
    records = records_of(functions, derived.by_part if derived else {})

    tables = {factor: keys_for(table, getattr(baseline, table)) for factor, table in factors.items()}
    state, fields = records["State"].__name__, as_declared(fields_in(records["State"]), columns, tables, most)
    _refuse(mistakes.of_state(state, fields, redeal is not None))
    _refuse(mistakes.of_stored(state, fields, factors, columns, most))
    stored, sources = (_found(fields, factors), _found(fields, columns)), list(score_sources)
    design = Design(functions, records, fields, Kinds.of(moves or {}), most, 1 if won else teams, *stored, move_text)
    _refuse(mistakes.of_names(design, length, sources))

    def pack(changed: P) -> Record:
        check_rules(rules := derived.pack(changed) if derived else pack_rules(changed))  # type: ignore[misc]
        return rules

    def words(changed: P, rules: Any, world: Any, seat: int, move: int) -> str:
        return move_words(design, changed, rules, world.state, move)

    # The cache hashes the files as they are when it compiles. This hash is of the files as they were imported.
    digest = _with_tables(digest_of(functions.values(), filter(None, (components, pack_rules))), design)
    game = KitGame(
        name=name,
        title=title,
        forward_model=forward_model_of(f"{name}_{digest[:8]}", design, words),
        data_folder=Path(data),
        player_counts=players,
        design=design,
        components=baseline,
        code_digest=digest,
        packer=pack,
        bots=bots or {},
        meanings=columns,
        handicaps=handicaps or {},
        target=target,
        length=length,
        sources=sources,
    )
    _refuse(mistakes.of_game(game))
    return game
