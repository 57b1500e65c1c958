"""Turns a study's players, set-up and `--fix` settings into the kernel's seating plan."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations

from ...errors import InputError, choose, quoted
from ...jit.primitives import bit, first_numbers
from ..automa.plans import add_automas
from ..limits import MAX_COMPANIES, MAX_PLAYERS, MAX_ROUNDS
from ..seating import NOT_FIXED, Plan
from ..terms import Area, Setup
from . import tables
from .components import Components
from .ids import Ids, Names

LINEUP_COLUMNS = ("pairing", "company", "officer")
PAIRING_MARK = "+"
SEAT_COLUMNS = tuple(f"pairing_{seat + 1}" for seat in range(MAX_PLAYERS))
"""Each pins a pairing to a seat."""
_TILE_COLUMNS = {
    "objective": tables.OBJECTIVES,
    "bonus": tables.BONUS_TILES,
    "headstream": tables.HEADSTREAM_TILES,
    "neutral": tables.NEUTRAL_TILES,
}


def headstream_column(headstream: str) -> str:
    return f"headstream_{headstream.lower()}"


def neutral_column(area: Area) -> str:
    return f"neutral_{area.name.lower()}"


def bonus_column(round_index: int) -> str:
    return f"bonus_{round_index + 1}"


def _fixable(components: Components) -> dict[str, list[str]]:
    """The values that each column can be held at."""
    values = {
        "pairing": [f"{c}{PAIRING_MARK}{o}" for c in components.companies for o in components.officers],
        "company": list(components.companies),
        "officer": list(components.officers),
        "objective": list(components.tiles.objective),
    }
    values |= dict.fromkeys(SEAT_COLUMNS, values["pairing"])
    for index in range(components.game.rounds):
        values[bonus_column(index)] = list(components.tiles.bonus)
    for headstream in components.map.headstreams:
        values[headstream_column(headstream)] = list(components.setup.headstream_tiles)
    for area in Area:
        basins = [basin for basin in components.map.basins.values() if basin.area == area.name.lower()]
        sites = [site for basin in basins for site in basin.dams]
        values[neutral_column(area)] = [site for site in sites if site in components.setup.neutral_dam_tiles]
    return values


def replacements(components: Components) -> dict[str, dict[str, str]]:
    """For each column of the lineup, each replacement with the value whose place it takes."""
    companies, officers = tables.COMPANIES.replacements(components), tables.OFFICERS.replacements(components)
    found = {
        "company": companies,
        "officer": officers,
        "pairing": {
            f"{c}{PAIRING_MARK}{o}": f"{companies.get(c, c)}{PAIRING_MARK}{officers.get(o, o)}"
            for c in components.companies
            for o in components.officers
            if c in companies or o in officers
        },
        "starting_contract": tables.STARTING_CONTRACTS.replacements(components),
    }
    return {column: values for column, values in found.items() if values}


def _successors(components: Components, column: str) -> dict[str, str]:
    """The column's values that have been replaced, each with its replacement."""
    column = "pairing" if column in SEAT_COLUMNS else column
    table = _TILE_COLUMNS.get(column.partition("_")[0])
    found = table.replacements(components) if table else replacements(components).get(column, {})
    return {old: new for new, old in found.items()}


def tidy_fix(components: Components, column: str, value: str) -> tuple[str, str]:
    """A `fix=` setting in its proper spelling. A replaced component may be named, and stands for its replacement."""
    values = _fixable(components)
    column = choose(column, values, "column to fix called")
    replaced = [old for old, new in _successors(components, column).items() if new in values[column]]
    return column, choose(re.sub(r"\s", "", value), [*values[column], *replaced], column)


def _refuse_repeats(names: list[str], what: str) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"`fix=` asks for {what} {quoted(name)} twice, and a game has only one. Drop one.")


def _check_lineup(components: Components, players: int, introductory: bool) -> None:
    for key, table in tables.LINEUP.items():
        names = table.entries(components)
        if len(names) < players:
            raise InputError(
                f"{table.path} has {len(names)} left, and each of the {players} players needs one. "
                "Remove fewer, add another, or play with fewer players."
            )
        for seat, dealt in enumerate(components.setup.introductory[:players] if introductory else [], 1):
            if getattr(dealt, key) not in names:
                raise InputError(
                    f"setup.introductory.{seat}.{key} is {getattr(dealt, key)}, which is removed. Set it to another."
                )
    if introductory and len(components.setup.introductory) < players:
        raise InputError(f"setup.introductory needs a seat for each of the {players} players.")


def _fix_lineup(plan: Plan, components: Components, ids: Ids, fix: Sequence[tuple[str, str]]) -> None:
    pairs = [value.split(PAIRING_MARK) for column, value in fix if column == "pairing"]
    _refuse_repeats([company for company, _ in pairs], "the company")
    _refuse_repeats([officer for _, officer in pairs], "the officer")
    companies = {company for company, _ in pairs} | {value for column, value in fix if column == "company"}
    officers = {officer for _, officer in pairs} | {value for column, value in fix if column == "officer"}
    if max(len(companies), len(officers)) > plan.player_count:
        raise InputError(f"`fix=` names more companies or officers than the {plan.player_count} players can take.")
    plan.fixed_officers = [NOT_FIXED] * MAX_COMPANIES
    for company, officer in pairs:
        plan.fixed_officers[ids.companies.number(company)] = ids.officers.number(officer)
    plan.required_officers = ids.officers.mask(officers - {officer for _, officer in pairs})
    plan.other_officers = first_numbers(len(tables.OFFICERS.places(components))) & ~ids.officers.mask(officers)
    plan.starting_contract_count = len(tables.STARTING_CONTRACTS.places(components))
    places, required = range(len(tables.COMPANIES.places(components))), ids.companies.mask(companies)
    sets = [sum(map(bit, chosen)) for chosen in combinations(places, plan.player_count)]
    sets = [chosen for chosen in sets if chosen & required == required]
    plan.company_set_count, plan.company_sets, plan.required_companies = len(sets), sets, required


def _pin_seats(plan: Plan, ids: Ids, pins: Sequence[tuple[str, str]]) -> None:
    _refuse_repeats([column for column, _ in pins], "a value of")
    _refuse_repeats([value for _, value in pins], "the pairing")
    seats = SEAT_COLUMNS[plan.automa_bots.bit_count() : plan.player_count]
    for column, value in pins:
        if plan.setup == Setup.DRAFT:
            raise InputError(f'In a draft the players choose, so `fix=` cannot hold {column}. Use `setup="assigned"`.')
        if column not in seats:
            raise InputError(f"`fix=` has {column}, which is no player's seat. Choose from: {', '.join(seats)}.")
        plan.pinned_seats |= bit(seat := SEAT_COLUMNS.index(column))
        plan.seat_companies[seat] = ids.companies.number(value.partition(PAIRING_MARK)[0])


def _fixed_slots(fixed: dict[str, str], columns: Iterable[str], names: Names, what: str) -> list[int]:
    chosen = [fixed.get(column) for column in columns]
    _refuse_repeats([name for name in chosen if name], what)
    return [names.number(name) if name else NOT_FIXED for name in chosen]


def _fix_tiles(plan: Plan, ids: Ids, fix: Sequence[tuple[str, str]], bonus_tiles: list[str]) -> None:
    _refuse_repeats([column for column, _ in fix if column not in LINEUP_COLUMNS], "a value of")
    fixed, bonus_columns = dict(fix), [bonus_column(index) for index in range(MAX_ROUNDS)]
    for column in set(bonus_columns) & set(fixed):
        if fixed[column] not in bonus_tiles:
            raise InputError(f"`fix=` asks for the bonus tile {fixed[column]}, which the introductory game leaves out.")
    headstreams = map(headstream_column, ids.headstreams.values())
    plan.headstream_tiles = _fixed_slots(fixed, headstreams, ids.headstream_tiles, "the headstream tile")
    plan.bonus_tiles = _fixed_slots(fixed, bonus_columns, ids.bonus_tiles, "the bonus tile")
    plan.neutral_tiles = _fixed_slots(fixed, map(neutral_column, Area), ids.neutral_tiles, "the neutral dam")
    (plan.objective,) = _fixed_slots(fixed, ["objective"], ids.objectives, "the objective")


def make_plan(
    components: Components, players: int, setup: str, fix: Sequence[tuple[str, str]], bots: Sequence[str] = ()
) -> Plan:
    plan, ids = Plan(player_count=players, setup=Setup[setup.upper()]), Ids(components)
    introductory = plan.setup == Setup.INTRODUCTORY
    if introductory and components.leeghwater:
        raise InputError(
            'The expansion is not played with the introductory game. Use `setup="assigned"` or `setup="draft"`.'
        )
    if introductory and any(column in LINEUP_COLUMNS + SEAT_COLUMNS for column, _ in fix):
        raise InputError("The introductory game has fixed seats, so `fix=` can hold only its tiles still.")
    bonus_tiles = [name for name, tile in components.tiles.bonus.items() if tile.introductory or not introductory]
    if len(bonus_tiles) < components.game.rounds:
        raise InputError(
            f"game.rounds is {components.game.rounds}, but the {setup} set-up has only {len(bonus_tiles)} "
            "bonus tiles, and each round needs one."
        )
    _check_lineup(components, players, introductory)
    fix = [tidy_fix(components, column, value) for column, value in fix]
    fix = [(column, _successors(components, column).get(value, value)) for column, value in fix]
    pins = [one for one in fix if one[0] in SEAT_COLUMNS]
    pairings = dict.fromkeys(("pairing", value) for _, value in pins)
    fix = [one for one in fix if one not in pins and one not in pairings] + list(pairings)
    _fix_lineup(plan, components, ids, fix)
    _fix_tiles(plan, ids, fix, bonus_tiles)
    add_automas(plan, components, bots, fix)
    _pin_seats(plan, ids, pins)
    return plan
