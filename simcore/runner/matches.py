"""Begins a match: a new game of a study, or a stored one."""

from collections.abc import Mapping
from random import Random

import polars as pl

from ..errors import InputError, advice, choose, folded, quoted
from ..game.lineup import CONTENDER, ROLE
from ..play.engine import Engine
from ..store.results import Results, opened, scenario_number
from ..store.rows import SEATS, RowMaker
from ..store.writer import as_stored
from ..study.bots import seat_bots_of
from ..study.resolved import ResolvedStudy, resolve
from ..study.study import Study
from .match import Match
from .progress import progress_display
from .replay import stored_game

SET_UPS_AT_ONCE, MAX_SET_UPS = 250, 10_000


def _open_seat(study: ResolvedStudy, engine: Engine, where: Mapping[str, object]) -> tuple[int, int]:
    """Draw a game and a seat that a person could have, in place of the first bot, with these values."""
    game, maker = study.seated_game(), RowMaker(study)
    own = [bot for bot in study.bots if bot not in seat_bots_of(game)]
    if not own:
        raise InputError(f"{study.played_by} plays by rules of its own. List another bot, whose seat you will take.")
    pilots = study.lineup.pilots.values() if study.lineup else ()
    is_open = pl.col("bot").is_in([own[0], *pilots]) & (pl.col(ROLE) == CONTENDER if study.has_field else True)
    met: dict[str, set[str]] = {}
    for first in range(0, MAX_SET_UPS, SET_UPS_AT_ONCE):
        seats = as_stored(maker.tables(0, engine.set_ups(first, SET_UPS_AT_ONCE))[SEATS]).filter(is_open)
        columns = ["seat", *game.assigned_columns(study.components(0), study.setup, seats.columns)]
        is_wanted = pl.lit(True)
        for typed, value in where.items():
            column = choose(typed, set(columns) & set(seats.columns), "column that the set-up decides called")
            texts = seats[column].cast(pl.String).fill_null("")
            met.setdefault(typed, set()).update(texts)
            is_wanted &= pl.lit(texts.is_in([text for text in met[typed] if folded(text) == folded(str(value))]))
        if len(found := seats.filter(is_wanted)):
            row = Random(study.seed).randrange(len(found))
            return found["game"][row], found["seat"][row]
    for column, value in where.items():
        if folded(str(value)) not in map(folded, met[column]):
            raise InputError(f"No open seat has {column} {quoted(value)}. {advice(str(value), sorted(met[column]))}")
    raise InputError(f"No open seat has that {' with that '.join(where)}. Leave one of them to chance.")


def start_match(study: Study, *, where: Mapping[str, object] | None = None, progress: bool = False) -> Match:
    """Sit down at a game of the study, in place of its first bot. Against a field, the person plays `decks`.

    `where` asks for a seat with these values in its columns. The study's `seed` decides the deal.

    >>> match = start_match(Study("barrage", bots="expert"), where={"seat": 1, "company": "germany"})
    >>> match.play(match.hint())
    """
    resolved = resolve(study)
    if len(resolved.scenarios) > 1:
        raise InputError(f"A match is played under one scenario, not {len(resolved.scenarios)}. Keep one.")
    if resolved.openings:
        raise InputError("A match has no forced openings. Leave them out of `fix=`, and make those moves by hand.")
    with progress_display(resolved.seated_game().title, progress) as display:
        engine = resolved.engine(0, compiling=display.compiling)
    number, seat = _open_seat(resolved, engine, where or {})
    match = Match(resolved, 0, number, engine, ())
    match.take_over(seat)
    return match


def open_match(results: Results, game: int, *, scenario: str | None = None, progress: bool = False) -> Match:
    """Return a stored game at its end, checked as `replay` checks it. `Match.at` goes back to any move."""
    results = opened(results)
    which = scenario_number(results, scenario)
    return Match(results.study, which, game, *stored_game(results, game, which, progress))
