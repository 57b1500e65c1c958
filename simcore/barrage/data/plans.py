"""Turns a study's players, set-up and `--fix` settings into the kernel's seating plan."""

import re
from collections.abc import Sequence
from itertools import combinations

from ...errors import InputError, choose, quoted
from ..limits import MAX_COMPANIES, MAX_HEADSTREAMS, MAX_ROUNDS
from ..seating import NOT_FIXED, Plan
from ..terms import AREAS, Area, Setup
from .components import Components
from .ids import Ids

LINEUP_COLUMNS = ("pairing", "company", "officer")
PAIRING_MARK = "+"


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
    for index in range(components.game.rounds):
        values[bonus_column(index)] = list(components.tiles.bonus)
    for headstream in components.map.headstreams:
        values[headstream_column(headstream)] = list(components.setup.headstream_tiles)
    for area in Area:
        basins = [basin for basin in components.map.basins.values() if basin.area == area.name.lower()]
        sites = [site for basin in basins for site in basin.dams]
        values[neutral_column(area)] = [site for site in sites if site in components.setup.neutral_dam_tiles]
    return values


def tidy_fix(components: Components, column: str, value: str) -> tuple[str, str]:
    values = _fixable(components)
    column = choose(column, values, "column to fix called")
    return column, choose(re.sub(r"\s", "", value), values[column], column)


def _refuse_repeats(names: list[str], what: str) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"--fix asks for {what} {quoted(name)} twice, and a game has only one. Drop one.")


def _fix_lineup(plan: Plan, ids: Ids, fix: Sequence[tuple[str, str]]) -> None:
    pairs = [value.split(PAIRING_MARK) for column, value in fix if column == "pairing"]
    _refuse_repeats([company for company, _ in pairs], "the company")
    _refuse_repeats([officer for _, officer in pairs], "the officer")
    companies = {company for company, _ in pairs} | {value for column, value in fix if column == "company"}
    officers = {officer for _, officer in pairs} | {value for column, value in fix if column == "officer"}
    if max(len(companies), len(officers)) > plan.player_count:
        raise InputError(f"--fix names more companies or officers than the {plan.player_count} players can take.")
    plan.fixed_officers = [NOT_FIXED] * MAX_COMPANIES
    for company, officer in pairs:
        plan.fixed_officers[ids.companies.number(company)] = ids.officers.number(officer)
    plan.required_officers = ids.officers.mask(officers - {officer for _, officer in pairs})
    plan.other_officers = ids.officers.mask(set(ids.officers.values()) - officers)
    sets = [chosen for chosen in combinations(ids.companies.values(), plan.player_count) if companies <= set(chosen)]
    plan.company_set_count, plan.company_sets = len(sets), [ids.companies.mask(chosen) for chosen in sets]


def _fix_tiles(plan: Plan, ids: Ids, fix: Sequence[tuple[str, str]], bonus_tiles: list[str]) -> None:
    fix = [(column, value) for column, value in fix if column not in LINEUP_COLUMNS]
    _refuse_repeats([column for column, _ in fix], "a value of")
    fixed = dict(fix)
    plan.objective = ids.objectives.number(fixed["objective"]) if "objective" in fixed else NOT_FIXED
    plan.headstream_tiles, plan.bonus_tiles = [NOT_FIXED] * MAX_HEADSTREAMS, [NOT_FIXED] * MAX_ROUNDS
    plan.neutral_tiles = [NOT_FIXED] * AREAS
    for what, slots, columns, names in (
        ("the headstream tile", plan.headstream_tiles, map(headstream_column, ids.headstreams.values()), ids.headstream_tiles),
        ("the bonus tile", plan.bonus_tiles, map(bonus_column, range(MAX_ROUNDS)), ids.bonus_tiles),
        ("the neutral dam", plan.neutral_tiles, map(neutral_column, Area), ids.neutral_tiles),
    ):  # fmt: skip
        chosen = {slot: fixed[column] for slot, column in enumerate(columns) if column in fixed}
        _refuse_repeats(list(chosen.values()), what)
        for slot, name in chosen.items():
            if names is ids.bonus_tiles and name not in bonus_tiles:
                raise InputError(f"--fix asks for the bonus tile {name}, which the introductory game leaves out.")
            slots[slot] = names.number(name)


def make_plan(components: Components, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Plan:
    plan, ids = Plan(player_count=players, setup=Setup[setup.upper()]), Ids(components)
    introductory = plan.setup == Setup.INTRODUCTORY
    if introductory and any(column in LINEUP_COLUMNS for column, _ in fix):
        raise InputError("The introductory game has fixed seats, so --fix can hold only its tiles still.")
    bonus_tiles = [name for name, tile in components.tiles.bonus.items() if tile.introductory or not introductory]
    if len(bonus_tiles) < components.game.rounds:
        raise InputError(
            f"game.rounds is {components.game.rounds}, but the {setup} set-up has only {len(bonus_tiles)} "
            "bonus tiles, and each round needs one."
        )
    fix = [tidy_fix(components, column, value) for column, value in fix]
    _fix_lineup(plan, ids, fix)
    _fix_tiles(plan, ids, fix, bonus_tiles)
    return plan
