"""What BSG's report shows, in order."""

from evenkeel.simcore.bsg.data.components import Components

from ..sections import Section, Subject
from .balance import balance_sections
from .cards import cards_section, lists_section
from .shape import attacks_section, endings_section, length_section


def sections(subject: Subject) -> list[Section]:
    study = subject.results.manifest.study
    components = study.components(subject.scenario)
    assert study.lineup is not None
    assert isinstance(components, Components)
    return [
        *balance_sections(subject, components, study.lineup),
        endings_section(subject),
        length_section(subject),
        attacks_section(subject),
        cards_section(subject, components),
        lists_section(components, study.lineup),
    ]
