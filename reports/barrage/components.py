"""Builds the sections on what players choose: contracts, advanced tiles and openings."""

from collections.abc import Collection, Iterator, Mapping

import polars as pl

from evenkeel.analysis.barrage import Tables
from evenkeel.analysis.stats.intervals import MANY_DEALS
from evenkeel.analysis.tables.columns import widened
from evenkeel.simcore.barrage.data.components import Components

from ..core.document import Section, Table
from ..core.numbers import RATE
from ..core.style import Chart
from ..run.sections import TOO_FEW_GAMES
from .charts import MANY_SEATS, choices_chart

MAX_OPENINGS = 12
MARKS = "Thin lines are 95% intervals, which run off the edge for a rare choice. The upright line is a fair win rate."
CONTRACT_READING = (
    "How often a contract is taken in the games that show it, how often its taker fulfils it, and how the taker fares. "
    f"Its colour and need follow its name. A national contract is taken by fulfilling it. {MARKS} The win rate is an "
    "association, not a cause: only a player with a strong network goes for a large contract. Compare a contract with "
    "others of its colour and need."
)
TILE_READING = (
    f"How often a tile is bought, how often its buyer builds with it, and how the buyer fares. {MARKS} The win rate is "
    "an association, not a cause: the first pick of a round goes to the player who made the least energy in the last, "
    "so a much-wanted late tile tends to go to a player who is behind."
)
LEFT_OUT_READING = (
    " A game that leaves a tile out of the stack does not count for it. A tile that an external work gives counts as "
    "bought."
)
OPENING_READING = (
    f"The commonest first actions, with a patent named by its tile. {MARKS} For seat 1, that is its own overall "
    "rate. The win rate is an association, not a cause: an opening also tells of the officer and the tiles that led a "
    "player to it. `evenkeel openings barrage` measures the cause."
)


def chart_if_enough(
    found: Tables, rows: pl.DataFrame, captions: Mapping[str, str], fair: float, counts: Collection[str] = ()
) -> Chart | None:
    return choices_chart(rows, captions, fair, counts) if found.deals >= MANY_DEALS and len(rows) else None


def best_and_worst(rows: pl.DataFrame, name: str, who: str) -> Iterator[str]:
    """Name the best and worst choice by the near ends of their intervals, so that a rare one does not lead by luck."""
    rows = widened(rows.filter(pl.col("n") >= MANY_SEATS), "win_rate")
    if len(rows) > 1:
        best, worst = rows.sort("low").row(-1, named=True), rows.sort("high").row(0, named=True)
        if best["wide_low"] > worst["wide_high"]:
            yield (
                f"{who} {best[name]} win {RATE.estimate(best)}, and with {worst[name]}, the surest of the low ones, "
                f"{RATE.estimate(worst)}. That need not be the choice's doing."
            )


def most_and_least(rows: pl.DataFrame, name: str, chosen: str, offer: str) -> Iterator[str]:
    """`chosen` is both a column and a verb, and `offer` is what a game does that has the thing."""
    if len(rows) > 1:
        least, most = (rows.sort(chosen).row(place, named=True) for place in (0, -1))
        yield (
            f"{most[name]} is {chosen} in {RATE.estimate(most, chosen)} of the games that {offer} it, and "
            f"{least[name]} in {RATE.estimate(least, chosen)}."
        )


def _contract_findings(contracts: pl.DataFrame) -> Iterator[str]:
    private = contracts.filter(pl.col("offered") >= MANY_SEATS, pl.col("kind") != "national")
    for (kind,), rows in private.partition_by("kind", as_dict=True).items():
        yield from (f"{kind.capitalize()}: {told}" for told in most_and_least(rows, "contract", "taken", "show"))
    yield from best_and_worst(private, "contract", "Of the coloured contracts, players who take")


def contracts_section(found: Tables, fair: float) -> Section:
    contracts = found.contracts.with_columns(
        pl.when(pl.col("kind") != "national").then(pl.col(name)).alias(name)
        for name in ("fulfilled", "fulfilled_low", "fulfilled_high")
    )
    by_kind = contracts.filter(pl.col("offered") > 0).partition_by("kind")
    shown = pl.concat([contracts.clear(), *(rows.sort("taken", descending=True) for rows in by_kind)])
    shown = shown.with_columns(label=pl.format("{} ({}, {})", "contract", "kind", "need"), family="kind")
    rows = [
        [
            *(row["contract"], row["kind"], str(row["need"]), f"{row['offered']:,}" if row["offered"] else "-"),
            *(RATE.estimate(row, name) for name in ("taken", "fulfilled", "win_rate")),
        ]
        for row in contracts.iter_rows(named=True)
    ]
    headings = ["Contract", "Kind", "Need", "Games shown", "Taken", "Then fulfilled", "Taker wins"]
    return Section(
        "Contracts",
        CONTRACT_READING if found.deals >= MANY_DEALS else TOO_FEW_GAMES,
        chart_if_enough(
            found, shown, {"taken": "Taken, when shown", "fulfilled": "Then fulfilled", "win_rate": "Taker wins"}, fair
        ),
        [Table("Every contract", headings, rows, range(2, 7))],
        list(_contract_findings(contracts)) if found.deals >= MANY_DEALS else [],
    )


def _tile_findings(found: Tables, tiles: pl.DataFrame, components: Components) -> Iterator[str]:
    games = "the games that have it" if components.leeghwater else "games"
    for least in tiles.drop_nulls("bought").sort("bought").head(1).iter_rows(named=True):
        yield f"The least bought is {least['tile']}, in {RATE.estimate(least, 'bought')} of {games}."
    stacked = int(tiles["games"].sum()) // found.games
    if (offers := components.game.patent_offers * components.game.rounds) < stacked:
        yield f"A game offers only {offers} of the {stacked} tiles, which limits how often each is bought."
    yield from best_and_worst(tiles, "tile", "Buyers of")


def advanced_tiles_section(found: Tables, components: Components, fair: float) -> Section:
    tiles = found.advanced_tiles.sort("level", "bought", descending=[False, True], maintain_order=True)
    rows = [
        [row["tile"], str(row["level"]), *(RATE.estimate(row, name) for name in ("bought", "used", "win_rate"))]
        for row in tiles.iter_rows(named=True)
    ]
    captions = {"bought": "Games bought in", "used": "Then built with", "win_rate": "Buyer wins"}
    reading = TILE_READING + (LEFT_OUT_READING if components.leeghwater else "")
    return Section(
        "Advanced tiles",
        reading if found.deals >= MANY_DEALS else TOO_FEW_GAMES,
        chart_if_enough(found, tiles.with_columns(label="tile", family="level"), captions, fair),
        [Table("Every advanced tile", ["Tile", "Level", *captions.values()], rows, range(1, 5))],
        list(_tile_findings(found, tiles, components)) if found.deals >= MANY_DEALS else [],
    )


def _opening_findings(openings: pl.DataFrame, who: str) -> Iterator[str]:
    for most in openings.head(1).iter_rows(named=True):
        first = openings.sort("by_seat_1").row(-1, named=True)
        yield (
            f"The commonest opening is {most['opening']}, by {RATE.estimate(most, 'played')} of players. Seat 1's is "
            f"{first['opening']}, in {RATE.estimate(first, 'by_seat_1')} of games."
        )
    yield from best_and_worst(openings.head(MAX_OPENINGS), "opening", f"Of the commonest, {who} who open with")


def openings_section(found: Tables, fair: float) -> Section:
    """The seats open differently and win differently, so the win rates are seat 1's, unless an Automa has it."""
    openings, captions = found.openings, {"played": "Of all players", "by_seat_1": "Of seat 1", "win_rate": "Win rate"}
    who = "players"
    if seats := openings["seat_1_wins_n"].sum():
        fair = float((openings["seat_1_wins"] * openings["seat_1_wins_n"]).sum()) / float(seats)
        own = {"win_rate": "seat_1_wins", **{end: f"seat_1_wins_{end}" for end in ("low", "high", "n")}}
        openings, captions["win_rate"], who = openings.with_columns(**own), "Win rate in seat 1", "players in seat 1"
    rows = [
        [row["opening"], f"{count:,}", *(RATE.estimate(row, name) for name in captions)]
        for row, count in zip(openings.iter_rows(named=True), found.openings["n"], strict=True)
    ]
    return Section(
        "Openings",
        OPENING_READING if found.deals >= MANY_DEALS else TOO_FEW_GAMES,
        chart_if_enough(found, openings.head(MAX_OPENINGS).with_columns(label="opening", family=0), captions, fair),
        [Table("Every opening", ["Opening", "Seats", *captions.values()], rows, range(1, 5))],
        list(_opening_findings(openings, who)) if found.deals >= MANY_DEALS else [],
    )
