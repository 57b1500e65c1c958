"""The section on what got used, and what never did."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.barrage import Tables
from evenkeel.analysis.intervals import MANY_DEALS

from ..document import Section, Table
from .play import means_table
from .wording import Cast, listed, mean, share

ALL_USED = "Every kind of action, ability, tile, contract and site in these games was used."
SELDOM = 0.05


def _seldom(found: Tables) -> list[str]:
    """What is surely chosen in under one game in twenty of those that allow it, the rarest first."""
    sites = found.sites.filter(pl.col("structure") != "elevation")
    kinds = ((found.advanced_tiles, "tile", "bought"), (found.contracts, "contract", "taken"), (sites, "site", "built"))
    rare = [
        (row[rate], f"{row[name]} in {share(row, rate)}")
        for rows, name, rate in kinds
        for row in rows.filter(pl.col(rate) > 0, pl.col(f"{rate}_high") < SELDOM).iter_rows(named=True)
    ]
    return [text for _, text in sorted(rare)]


def _findings(found: Tables, cast: Cast) -> Iterator[str]:
    names = [
        f"the ability of {cast.name(kind.removesuffix(' ability'), name)}" if kind.endswith(" ability") else name
        for kind, name in found.unused.iter_rows()
    ]
    yield f"Never used: {listed(names)}." if names else ALL_USED
    if names and found.deals < MANY_DEALS:
        yield "With so few games, that says little."
    if seldom := _seldom(found):
        yield f"Seldom chosen, as a share of the games that allow it: {listed(seldom)}."


def usage_section(found: Tables, cast: Cast) -> Section:
    abilities = [[cast.of(row), mean(row)] for row in found.abilities.iter_rows(named=True)]
    tables = [
        means_table("Turns at each action in a game", found.actions, "action", str.capitalize, cast),
        Table("Abilities", ["Whose", "Times that it applies in a game"], abilities, [1]),
    ]
    if len(unused := found.unused):
        tables.append(Table("Never used", ["Kind", "Name"], unused.rows(), ()))
    return Section(
        "What got used",
        "What the bots seldom use may be weak, or may be something that they do not understand.",
        tables=tables,
        findings=list(_findings(found, cast)),
    )
