"""Presents a built deck as tables, sentences and a report."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.bsg.worth.build import BuildAnswer
from evenkeel.analysis.bsg.worth.checks import AHEAD, BEHIND, CANNOT_TELL

from ...core.document import Chapter, Document, Section, Table
from ...core.numbers import RATE
from ...experiments.tables import RATES, Formats, table_of
from ..wording import listed, named
from .charts import opponents_chart, rates_chart
from .facts import lead_for, worth_facts
from .values import SELDOM

METHOD = (
    "Random drafts raced within each choice of resources, the best few were improved by swaps of cards and bases, and "
    "the best of those was improved further. Every win rate here comes from deals that the search never saw."
)
CARDS = "The last column is how often the bot played a card, in the games in which it drew it."
STAGES = (
    "A draft is the best random deck of its resources, and a heat is that deck after a short search. The search goes "
    "on from the best heat. Tuning is for the second bot, and may cost a little with this one. Each line is a 95% "
    "interval."
)
_STANDINGS = {AHEAD: "That is more than", BEHIND: "That is less than", CANNOT_TELL: "These games cannot tell that from"}
_CARD_FORMATS: Formats = {"played": RATE.text, "resource": lambda resource: resource}


def cards_table(found: BuildAnswer) -> Table:
    cards = found.cards.select("copies", "name", "type", "cost", "resource", "played")
    return table_of("The deck", cards, _CARD_FORMATS, is_open=True)


def rates_table(found: BuildAnswer) -> Table:
    return table_of("Win rates on fresh deals", found.rates, RATES, is_open=True)


def stages_table(found: BuildAnswer) -> Table:
    return table_of(f"The search's stages, with {found.setting.bots} bots", found.stages, RATES)


def build_sentences(found: BuildAnswer) -> Iterator[str]:
    base, fair = found.cards["name"][0], 1 / found.setting.study.players
    yield f"The deck has {base} as its base, and {found.cards['copies'][1:].sum()} cards."
    for rates in found.rates.partition_by("bots", maintain_order=True):
        row = rates.row(0, named=True)
        yield (
            f"With {row['bots']} bots it wins {RATE.estimate(row)} against {row['against']}, in {row['n']:,} fresh "
            f"deals. {_STANDINGS[row['verdict']]} a fair share of {fair:.0%}."
        )
        if len(behind := rates[1:].filter(verdict=BEHIND).sort("win_rate", maintain_order=True)):
            yield f"It is behind against: {named(behind, 'against', RATE.cell('win_rate'))}."
    if found.tuned_with:
        yield f"The search also played with {found.tuned_with} bots, so other players may get less from the deck."
    elif found.rates["bots"].n_unique() == 1:
        yield "No other bot checked it. A deck that is built with one bot learns to exploit that bot's habits."
    if len(seldom := found.cards.filter(pl.col("played") < SELDOM)["name"]):
        yield (
            f"The bot plays these in under {SELDOM:.0%} of the games in which it draws them, so they serve mostly as "
            f"resources: {listed(seldom.to_list())}."
        )


def build_document(found: BuildAnswer) -> Document:
    setting, stages, fair = found.setting, found.stages, 1 / found.setting.study.players
    names = [
        f"{resources.replace(' and ', '+')} {stage}" for stage, resources in stages.select("stage", "resources").rows()
    ]
    sections = [
        Section(
            "Win rates",
            f"Each line is a 95% interval, and the upright line is a fair share. The deals' seed is {found.seed}.",
            opponents_chart(found.rates, "The deck's win rate", fair),
            [rates_table(found)],
        ),
        Section(
            "How it was found",
            STAGES,
            rates_chart(names, stages, f"Win rate with {setting.bots} bots", fair, stages["resources"].to_list()),
            [stages_table(found)],
        ),
    ]
    cards, limits = setting.components.cards, found.limits
    locked = "; ".join(f"{copies} {cards[key].name}" for key, copies in limits.locked.items()) or "none"
    choice = f"Different cards to choose from: {len(limits.stock)}. Bases: {len(limits.bases)}. Locked: {locked}."
    return Document(
        title="A new deck",
        lead=lead_for(setting, found.games),
        warnings=found.warnings,
        summary=list(build_sentences(found)),
        chapters=[Chapter("Deck list", lead=CARDS, tables=[cards_table(found)]), Chapter("The evidence", sections)],
        facts=worth_facts(setting, found.command, f"{METHOD} {choice}"),
    )
