"""Says what BSG's report shows, in order."""

from collections.abc import Iterator

from evenkeel.analysis.bsg.tables import report_tables
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import base_of
from evenkeel.simcore.bsg.seating import PAIR

from ..core.document import Section
from ..run.sections import Subject
from .balance import bases_section, decks_section, going_first_section, matchups_section
from .components import lists_section, played_section, unused_section, win_rates_section
from .cylons import attacks_section, gains_section
from .play import endings_section, influence_section, length_section
from .ratings import equilibrium_section, ratings_section


def _sections(subject: Subject) -> Iterator[Section]:
    results, study = subject.results, subject.results.study
    components, lineup = study.components(subject.scenario), study.lineup
    assert lineup is not None
    assert isinstance(components, Components)
    tables = report_tables(results, subject.scenario, subject.band, subject.comparisons)
    has_decks, has_equilibrium = len(lineup.lists) > 1, study.players == PAIR and not lineup.field
    if has_decks:
        yield decks_section(subject, tables, lineup)
        yield matchups_section(subject, tables, lineup)
        yield ratings_section(tables, has_equilibrium)
        if has_equilibrium:
            yield equilibrium_section(tables)
    if len({base_of(components.decks[name]) for name in lineup.contenders}) > 1:
        yield bases_section(subject, tables, components)
    yield going_first_section(subject, tables)
    yield endings_section(tables, has_decks)
    yield length_section(tables)
    yield influence_section(tables, has_decks)
    yield attacks_section(tables)
    if has_decks:
        yield gains_section(subject, tables)
    cards = tables.cards()
    yield win_rates_section(subject, tables, cards, has_decks)
    yield played_section(cards, components)
    yield unused_section(tables, components, results.manifest.games_stored(subject.scenario))
    yield lists_section(components, lineup)


def sections(subject: Subject) -> list[Section]:
    return list(_sections(subject))
