"""What Barrage's report shows, in order."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from evenkeel.analysis.usage import occurrences, totals, totals_by

from ..sections import Section, Subject, Table, matrix_section, rates_section

DRAFT_CAUTION = "In the draft, players choose their pairs, so this mixes a choice with the seat that it was made from."
FIXED_SEAT_CAUTION = "The introductory game ties each company to one officer, contract and seat."
ALL_USED = "Every kind of action, ability, tile and contract in these games was used."
MOST_NAMED = 8


def _usage_tables(subject: Subject, components: Mapping[str, Any]) -> Iterator[tuple[str, str, Mapping[str, int]]]:
    """For each kind of content: its title, what is counted, and the count of each item that could be used."""
    results, scenario, labels = subject.results, subject.scenario, subject.labels
    has_patents = results.manifest.study.setup != "introductory"
    columns = [name for name in results.seats().collect_schema() if name.startswith("actions_")]
    actions = totals(results, scenario, [name for name in columns if has_patents or name != "actions_patent"])
    yield "Actions", "Times taken", {name.removeprefix("actions_"): count for name, count in actions.items()}
    abilities = totals_by(results, scenario, "company", "company_ability_uses")
    abilities.update(totals_by(results, scenario, "officer", "officer_ability_uses"))
    yield "Abilities", "Times it applied", {labels[name]: abilities[name] for name in labels if name in abilities}
    if has_patents:
        used = occurrences(results, scenario, "tiles_used")
        yield "Advanced tiles", "Games built with", {tile: used[tile] for tile in components["tiles"]["advanced"]}
    fulfilled = occurrences(results, scenario, "contracts_fulfilled")
    contracts = [name for kind in components["contracts"].values() for name in kind]
    yield "Contracts", "Games fulfilled in", {name: fulfilled[name] for name in contracts}


def _usage_section(subject: Subject, components: Mapping[str, Any]) -> Section:
    games, tables, unused = subject.results.manifest.games_stored(subject.scenario), [], []
    for title, counted, counts in _usage_tables(subject, components):
        rows = [[name, f"{count:,}", f"{count / games:.3f}"] for name, count in counts.items()]
        tables.append(Table(title, [title, counted, "A game"], rows, range(1, 3)))
        unused += [name for name, count in counts.items() if count == 0]
    more = f" and {len(unused) - MOST_NAMED} more" if len(unused) > MOST_NAMED else ""
    return Section(
        title="What got used",
        reading="What the bots seldom use may be weak, or may be something that they do not understand.",
        tables=tables,
        findings=[f"Never used: {', '.join(unused[:MOST_NAMED])}{more}." if unused else ALL_USED],
    )


def sections(subject: Subject) -> list[Section]:
    study = subject.results.manifest.study
    components = study.scenarios[subject.scenario].components
    names = {key: owner["name"] for kind in ("companies", "officers") for key, owner in components[kind].items()}
    seats = {str(seat): f"Seat {seat}" for seat in range(1, study.players + 1)}
    subject = replace(subject, labels=names | seats)
    caution = {"draft": DRAFT_CAUTION, "introductory": FIXED_SEAT_CAUTION}.get(study.setup, "")
    return [
        matrix_section(subject, "Pairings", "company", "officer"),
        rates_section(subject, "Companies", "company", caution=caution),
        rates_section(subject, "Officers", "officer", caution=caution),
        rates_section(subject, "Seats", "seat", ranked=False, caution="Seats are the turn order of round 1."),
        rates_section(subject, "Starting contracts", "starting_contract", caution=caution),
        _usage_section(subject, components),
    ]
