"""Defines `evenkeel sweep`."""

from typing import Any

import click

from evenkeel.simcore.errors import InputError

from . import answers, studies
from .options import split_pairs
from .output import is_for_people, print_table


@click.command(short_help="Vary one or two numbers, and find where a win rate is fair.")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="PATH=1..6",
    callback=split_pairs,
    help="A path and its values: a range (1..6), one with a step (0..20:5) or a list (1,2,5). Once or twice.",
)
@studies.study_options
@studies.by_option
@studies.precision_option
@answers.experiment_options("rates", "crossings", "balance", "shape")
def sweep(
    target: str, vary: list[tuple[str, str]], by: tuple[str, ...], which: str | None, form: str, **flags: Any
) -> None:
    """Play every value of one path, or every pair of values of two, on the same deals. --games is for each point.

    The report draws curves with bands, or heat maps, and marks where a win rate crosses fair.

    \b
    Examples:
      evenkeel sweep barrage --vary officers.viktor.ability.floor=2..6 --by officer
      evenkeel sweep bsg --vary cards.BSG1-098.power=1..4 --vary general.cards_drawn=2,3 --games 5000
    """
    from evenkeel import analysis
    from evenkeel.reports.experiments import sentences, tables

    if len(dict(vary)) < len(vary):
        raise InputError("--vary gives one path twice. Put its values in one list, as in PATH=1,2,5.")
    study = studies.study_from(target, flags)
    answers.reserve_report(flags)
    found = analysis.sweep(study, dict(vary), by=by, **studies.experiment_settings(study, flags))
    others = {
        "crossings": ("Where a win rate is fair", tables.MEANS),
        "balance": ("The spread, in points", tables.SPREADS),
        "shape": ("How the game plays", tables.MEANS),
    }
    if not is_for_people(form):
        print_table(getattr(found, which or "rates"), form)
    elif which and which in others:
        answers.show(tables.table_of(others[which][0], getattr(found, which), others[which][1]), form)
    else:
        for grouping in found.groupings:
            rates = found.rates_by(grouping).sort(grouping.columns, maintain_order=True)
            answers.show(tables.table_of(f"Win rates by {grouping.title}", rates, tables.RATES), form)
    answers.say([*sentences.sweep_sentences(found), sentences.SPREAD], form)
    answers.close(found, found.points[0].arm, found.folder, flags)
