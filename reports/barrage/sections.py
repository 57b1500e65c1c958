"""Says what Barrage's report shows, in order."""

from dataclasses import replace

from evenkeel.analysis.barrage.tables import components_of, tables_of

from ..core.document import Section
from ..run.sections import Subject, matrix_section, rates_section
from .components import advanced_tiles_section, contracts_section, openings_section
from .leeghwater import buildings_section, works_section
from .maps import map_section
from .play import energy_section, score_section, turn_order_section
from .tile_effects import tile_effects_section
from .usage import usage_section
from .wording import DisplayNames

DEALT = {"company": "Companies", "officer": "Officers", "starting_contract": "Starting contracts"}
CAUTIONS = {
    "introductory": "The introductory game ties each company to one officer, contract and seat, so their effects "
    "cannot be told apart.",
}


def sections(subject: Subject) -> list[Section]:
    study, components = subject.results.study, components_of(subject.results, subject.scenario)
    found, names = tables_of(subject.results, subject.scenario, subject.band), DisplayNames(components)
    if not found.games:
        return [Section("No results", findings=["No game was played to its end, so there is nothing to show."])]
    caution, fair = CAUTIONS.get(study.setup, ""), subject.fair
    return [
        matrix_section(replace(subject, labels=names.labels("company", "officer")), "Pairings", "company", "officer"),
        *(
            rates_section(replace(subject, labels=names.labels(column)), title, column, caution=caution)
            for column, title in DEALT.items()
        ),
        turn_order_section(found, study.players, fair),
        map_section(found, components.map),
        tile_effects_section(found.setup_tiles, names, subject.band),
        score_section(found, names),
        energy_section(found, components, names),
        contracts_section(found, fair),
        *([advanced_tiles_section(found, components, fair)] if len(found.advanced_tiles) else []),
        *([buildings_section(found, names, fair, subject.band)] if len(found.buildings) else []),
        *([works_section(found, fair)] if len(found.external_works) else []),
        openings_section(found, fair),
        usage_section(found, names),
    ]
