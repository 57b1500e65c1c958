"""Defines `evenkeel handicaps`."""

from typing import Any

import click

from . import answers, studies
from .budgets import budget_options, check_options
from .options import band_option, fix_option, format_option
from .output import is_for_people, note, print_table


@click.command(short_help="Find the starting points that even out a game, ready to print.")
@studies.target_argument
@studies.counts_option
@budget_options
@check_options
@studies.seed_option
@studies.bots_option
@studies.setup_option
@studies.scenario_options
@fix_option
@studies.playing_options
@band_option
@format_option
def handicaps(target: str, counts: list[str], form: str, **flags: Any) -> None:
    """Find the starting VP that evens out each company, officer and seat, for each number of players.

    Each table is confirmed on fresh seeds, checked with expert, and written as a scenario, DIR/handicaps-N.toml.
    DIR/report.html has them all, ready to print. The budget is shared among the tables, and is 300,000 games each by
    default. After Ctrl-C or a kill, the same command goes on from where it stopped.

    \b
    Examples:
      evenkeel handicaps barrage --out results/handicaps
      evenkeel handicaps barrage --players 3,4 --scenario published --minutes 5 --format csv
    """
    from evenkeel.analysis.balancing.handicaps import handicaps as search
    from evenkeel.reports.balance.handicaps import evidence_sentences, handicap_tables, how_to_use
    from evenkeel.reports.balance.writing import write_handicaps
    from evenkeel.reports.experiments.sentences import SPREAD

    study = studies.study_from(target, flags)
    answers.reserve_report(flags)
    names = ("minutes", "check_with", "check_games", "band", "out", "workers", "scheduler", "force")
    settings = {name: flags[name] for name in names}
    found = search(study, players=counts, games=studies.games_given(study, flags), progress=True, **settings)
    if is_for_people(form):
        for table in handicap_tables(found):
            answers.show(table, form)
    else:
        print_table(found.rows, form)
    answers.say([how_to_use(found), *evidence_sentences(found), SPREAD], form)
    answers.note_search_limits(found.tables[0].answer.start, found.warnings)
    note(f"Scenarios: {', '.join(map(str, found.scenarios))}")
    if report := answers.report_path(flags, found.folder):
        note(f"Page to print: {write_handicaps(found, report, force=flags['force'])}")
