"""Looks at how a study's games begin, without playing them to the end."""

from collections.abc import Callable, Iterable, Iterator

from ..errors import InputError, advice, quoted
from ..play.scripts import Sighting
from ..study.openings import opening_column
from ..study.resolved import ResolvedStudy

SIGHTED_GAMES = 500
"""A move that is legal in none of so many games is refused."""


def sightings(
    study: ResolvedStudy,
    scenario: int,
    seat: int,
    games: Iterable[int],
    compiling: Callable[[int, int], None],
    *,
    lets_choose: bool = False,
) -> Iterator[tuple[Sighting, str | None]]:
    """Follow each game to the seat's first free choice. If it `lets_choose`, the bot's move there comes with it."""
    engine, script = study.engine(scenario, compiling=compiling), study.script(scenario)
    for game in games:
        moves = engine.sight(game, sighting := Sighting(script, seat, lets_choose))
        yield sighting, sighting.legal[moves[-1]] if lets_choose and sighting.legal else None


def check_opening(study: ResolvedStudy, scenario: int, seat: int, compiling: Callable[[int, int], None]) -> None:
    """Raise `InputError` if the seat never gets to make all of its moves, as when one is misspelt."""
    moves, furthest, legal = study.openings[seat], 0, dict[str, None]()
    for sighting, _ in sightings(study, scenario, seat, range(SIGHTED_GAMES), compiling):
        if sighting.made == len(moves):
            return
        if sighting.made > furthest:
            furthest, legal = sighting.made, {}
        legal |= dict.fromkeys(sighting.passed if sighting.made == furthest else ())
    where = f"Scenario {study.scenarios[scenario].name}: " if len(study.scenarios) > 1 else ""
    after = f" after {quoted(moves[furthest - 1])}" if furthest else ""
    hint = advice(moves[furthest], legal) if legal else "The seat has no move then."
    hint += " Put a semicolon between two moves." * ("," in moves[furthest])
    raise InputError(
        f"{where}{opening_column(seat)}: move {furthest + 1}, {quoted(moves[furthest])}, is not legal for seat "
        f"{seat + 1}{after} in any of the first {SIGHTED_GAMES} games. {hint}"
    )


def check_openings(study: ResolvedStudy, compiling: Callable[[int, int], None]) -> None:
    for scenario in range(len(study.scenarios)):
        for seat in study.openings:
            check_opening(study, scenario, seat, compiling)
