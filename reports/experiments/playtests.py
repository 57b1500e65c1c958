"""Builds the report that sets playtests beside a simulation."""

from evenkeel.analysis.experiments.names import component_names
from evenkeel.analysis.experiments.playtests import PlaytestAnswer

from ..core.document import Chapter, Document, Section
from .charts import playtest_chart
from .facts import experiment_facts, lead_for
from .sentences import playtest_sentences
from .tables import RATES, named, table_of

READING = (
    "Each dot is a playtest win rate, and its line the 95% interval. The bar is the simulation's in those lineups."
)
METHOD = "A gap counts when an exact test, corrected for the number of rows, puts it beyond chance."


def playtests_document(playtests: PlaytestAnswer) -> Document:
    arm, sections = playtests.arm, []
    for grouping, table in zip(playtests.groupings, playtests.tables, strict=True):
        rates = named(table, grouping, component_names([arm]))
        numbers = table_of("The numbers", rates.rename({"group": grouping.title}), RATES)
        sections.append(Section(f"Win rates by {grouping.title}", READING, playtest_chart(rates), [numbers]))
    return Document(
        title=f"{arm.game.title}: playtests beside the simulation",
        lead=lead_for(arm, f"{playtests.games:,} real games and {arm.games:,} simulated ones."),
        warnings=playtests.warnings,
        summary=list(playtest_sentences(playtests)),
        chapters=[Chapter("The evidence", sections)],
        facts=experiment_facts(playtests.command, arm, METHOD),
    )
