"""Builds the section on what got used, and what never did."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.barrage import Tables
from evenkeel.analysis.stats.intervals import MANY_DEALS

from ..core.document import Section, Table
from ..core.numbers import RATE, mean_and_margin
from .play import means_table
from .wording import DisplayNames, listed

ALL_USED = "Every kind of action, ability, tile, contract{} and site in these games was used."
ACTIONS = {"building": "Private building", "work": "External work"}
SELDOM = 0.05


def _seldom(found: Tables, names: DisplayNames) -> list[str]:
    """List what is surely chosen in under one game in twenty of those that allow it, the rarest first."""
    sites = found.sites.filter(pl.col("structure") != "elevation")
    kinds = (
        (found.advanced_tiles, "tile", "bought"),
        (found.contracts, "contract", "taken"),
        (sites, "site", "built"),
        (found.buildings, "building", "built"),
        (found.external_works, "work", "completed"),
    )
    rare = [
        (row[rate], f"{names.name(name, row[name])} in {RATE.estimate(row, rate)}")
        for rows, name, rate in kinds
        for row in rows.filter(pl.col(rate) > 0, pl.col(f"{rate}_high") < SELDOM).iter_rows(named=True)
    ]
    return [text for _, text in sorted(rare)]


def _action(name: str) -> str:
    return ACTIONS.get(name, name.capitalize())


def _unused(kind: str, name: str, names: DisplayNames) -> str:
    owner, _, part = kind.partition(" ")
    if part in ("ability", "action"):
        return f"the {part} of {names.name(owner, name)}"
    if kind == "action" and name in ACTIONS:
        return f"the {ACTIONS[name].lower()} action"
    return names.name(part, name)


def _findings(found: Tables, names: DisplayNames) -> Iterator[str]:
    unused = [_unused(kind, name, names) for kind, name in found.unused.iter_rows()]
    expansion = {"private building": found.buildings, "external work": found.external_works}
    more = "".join(f", {kind}" for kind, rows in expansion.items() if len(rows))
    yield f"Never used: {listed(unused)}." if unused else ALL_USED.format(more)
    if unused and found.deals < MANY_DEALS:
        yield "With so few games, that says little."
    if seldom := _seldom(found, names):
        yield f"Seldom chosen, as a share of the games that allow it: {listed(seldom)}."


def usage_section(found: Tables, names: DisplayNames) -> Section:
    abilities = [[names.of(row), mean_and_margin(row)] for row in found.abilities.iter_rows(named=True)]
    tables = [
        means_table("Turns at each action in a game", found.actions, "action", _action, names),
        Table("Abilities", ["Whose", "Times that it applies in a game"], abilities, [1]),
    ]
    if len(unused := found.unused):
        tables.append(Table("Never used", ["Kind", "Name"], unused.rows(), ()))
    return Section(
        "What got used",
        "What the bots seldom use may be weak, or may be something that they do not understand.",
        tables=tables,
        findings=list(_findings(found, names)),
    )
