"""The Automa's names as a bot, and its part of a study's seating plan."""

from collections.abc import Sequence
from itertools import product

from ...errors import InputError
from ...jit.primitives import bit
from ..data.checks import MIN_AT_START
from ..data.components import Components
from ..seating import Plan
from ..terms import Setup
from .terms import MAX_AUTOMAS

PREFIX = "automa:"
STANDARD = f"{PREFIX}medium"
DESCRIPTIONS = {
    f"{PREFIX}easy": "The official solo opponent, without incomes or production bonus.",
    STANDARD: "The official solo opponent at its standard level.",
    f"{PREFIX}hard": "The Automa with its company's ability and the effects of advanced tiles.",
    f"{PREFIX}very-hard": "The Automa with an officer as well.",
}


def _check_start(components: Components, automas: int, has_officer: bool) -> None:
    """An Automa takes handicaps like anyone else, and they must leave it something to start with."""
    officers: Sequence[str | None] = [None, *components.officers] if has_officer else [None]
    for company, officer, seat in product(components.companies, officers, list(components.seats)[:automas]):
        owners = [components.companies[company], components.seats[seat]]
        owners += [components.officers[officer], components.pairings[company][officer]] if officer else []
        for resource, start in components.automa.start:
            total = start + sum(getattr(owner.handicap, resource) for owner in owners)
            if total < MIN_AT_START.get(resource, total):
                raise InputError(
                    f"automa.start.{resource} with the handicaps would start an Automa as {company} on {total} "
                    f"{resource}. The least is {MIN_AT_START[resource]}."
                )


def add_automas(plan: Plan, components: Components, bots: Sequence[str], fix: Sequence[tuple[str, str]]) -> None:
    """Mark which of the study's bots are Automas. Raises `InputError` for a table that the rules do not allow."""
    levels = {place: bot.removeprefix(PREFIX) for place, bot in enumerate(bots) if bot in DESCRIPTIONS}
    if not levels:
        return
    if len(levels) > MAX_AUTOMAS:
        raise InputError(
            f"At most {MAX_AUTOMAS} Automas can play, and bots would seat {len(levels)}. Name a bot for each seat, "
            f"as in heuristic,{bots[0]}, or use `players=1` for the solo game."
        )
    if plan.setup == Setup.INTRODUCTORY:
        raise InputError('The Automa does not play the introductory game. Use `setup="assigned"` or `setup="draft"`.')
    officers = {value.rpartition("+")[2] for column, value in fix if column in ("officer", "pairing")}
    if len(officers) > (others := len(bots) - len(levels)):
        raise InputError(
            f"`fix=` can hold an officer only for a player that is not an Automa. It names {len(officers)}, "
            f"and the table has {others}."
        )
    _check_start(components, len(levels), any(components.automa.levels[level].officer for level in levels.values()))
    for place, level in levels.items():
        plan.automa_bots |= bit(place)
        plan.levels[place] = list(components.automa.levels).index(level)
