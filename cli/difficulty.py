"""Defines `evenkeel difficulty`."""

from typing import Any

import click

from . import answers, studies
from .options import fix_option
from .output import print_table


@click.command(short_help="Say how hard a solo or co-operative game is.")
@studies.target_argument
@studies.counts_option
@studies.aim_option
@studies.games_option
@studies.seed_option
@studies.bots_option
@studies.scenario_options
@fix_option
@answers.experiment_options("rates", "factors")
def difficulty(target: str, counts: list[str], which: str | None, form: str, **flags: Any) -> None:
    """Judge the win rate against the target, for each number of players, each setting and each role.

    The settings are the scenarios that you name, or else the baseline and the game's built-in scenarios.

    \b
    Examples:
      evenkeel difficulty levee
      evenkeel difficulty levee --players 2,3 --target 70 --table factors
    """
    from evenkeel import analysis
    from evenkeel.analysis.experiments.arms import Arm
    from evenkeel.reports.experiments.difficulty import difficulty_sentences

    study = studies.study_from(target, flags)
    answers.reserve_report(flags)
    settings = {name: flags[name] for name in ("band", "out", "workers", "scheduler", "force")}
    found = analysis.difficulty(study, players=counts, progress=True, **settings)
    print_table(getattr(found, which or "rates"), form)
    answers.say(["", *difficulty_sentences(found)], form)
    answers.close(found, Arm(found.results[0], 0, 0), found.folder, flags)
