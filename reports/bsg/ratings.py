"""Reports how strong each deck is: its rating, and its place in the equilibrium mix."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.bsg.equilibrium import DRAWS, MIN_MEETINGS
from evenkeel.analysis.stats.intervals import CONFIDENCE, MANY_DEALS

from ..core.document import Section
from ..core.dot_chart import effect_chart
from ..core.numbers import ELO, RATE
from .charts import equilibrium_chart
from .wording import Columns, listed, named, table, too_few

MAX_IN_MIX = 6


def ratings_section(tables: BsgTables, has_equilibrium: bool) -> Section:
    title, ratings = "Deck ratings", tables.ratings()
    if ratings.is_empty():
        return too_few(title, f"Ratings need {MANY_DEALS} finished deals between different decks.")
    best, worst = (named(end, "deck", ELO.cell("rating")) for end in (ratings.head(1), ratings.tail(1)))
    return Section(
        title=title,
        reading="Each mark is a rating on the Elo scale, which allows for the opponents that a deck met, and its line "
        "the 95% interval. Average is 0. A deck rated 100 above another takes about 64% of the games that one of the "
        "two wins. One number cannot show a deck that beats some and loses to others: the matchups do."
        + ("" if has_equilibrium else " For the equilibrium mix of decks, run a round robin with two players."),
        chart=effect_chart(ratings, "deck", "rating", "Rating", unit=ELO),
        tables=[table("The numbers", ratings, {"Deck": "deck", "Rating (95% interval)": ELO.cell("rating")})],
        findings=[f"Highest: {best}. Lowest: {worst}."],
    )


def _mix_findings(mix: pl.DataFrame) -> Iterator[str]:
    played, chance = mix.filter(pl.col("share") > 0), pl.col("in_mix")
    unsure = mix.filter(chance.is_between(1 - CONFIDENCE, CONFIDENCE, closed="none"))["deck"].to_list()
    if len(played) == 1 and not unsure:
        runner_up = named(mix[1], "deck", RATE.cell("against_mix"))
        yield f"Players who choose decks to win would all bring {played['deck'][0]}. Closest against it: {runner_up}."
        return
    opening = (
        "The mix is not settled. The best estimate has" if unsure else "Players who choose decks to win would bring"
    )
    yield f"{opening} {len(played)} of the {len(mix)} decks: {named(played, 'deck', RATE.cell('share'), MAX_IN_MIX)}."
    if out := len(mix.filter(chance <= 1 - CONFIDENCE)):
        yield f"Clearly not worth bringing: {out} of {len(mix)}."
    if unsure:
        yield f"More games could move these into or out of the mix: {listed(unsure, MAX_IN_MIX)}."


def equilibrium_section(tables: BsgTables) -> Section:
    return mix_section(tables.equilibrium())


def mix_section(mix: pl.DataFrame) -> Section:
    title = "Equilibrium mix"
    if mix.is_empty():
        return too_few(title, f"The mix needs {MIN_MEETINGS} finished games between every pair of decks.")
    columns: Columns = {
        "Deck": "deck",
        "Share (95% interval)": RATE.cell("share"),
        "Chance that it is in the mix": lambda row: f"{row['in_mix']:.0%}",
        "Win rate against the mix": RATE.cell("against_mix"),
    }
    return Section(
        title=title,
        reading="The bars are the most even mix of decks that no deck beats, and the marks each deck's win rate "
        "against it (Nash averaging). Unlike a plain win rate, that stays the same when a weak deck or copy joins the "
        f"study. A healthy game has many decks in the mix. The lines hold 95% of the answers for {DRAWS} matchup "
        "tables that these games make plausible.",
        chart=equilibrium_chart(mix),
        tables=[table("The numbers", mix, columns)],
        findings=list(_mix_findings(mix)),
    )
