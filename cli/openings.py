"""Defines `evenkeel openings`."""

from typing import Any

import click

from . import answers, studies
from .budgets import budget_options
from .output import is_for_people, note, note_limits, played_by, print_table


@click.command(short_help="Rank a seat's first moves, or keeping against a mulligan.")
@studies.target_argument
@click.option("--seat", type=int, metavar="N", help="Whose moves; by default the first seat that is no Automa's.")
@click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="'MOVE[; MOVE...]'",
    help="Try only this, as `evenkeel replay` writes it; by default every legal move. Repeatable.",
)
@budget_options
@studies.table_options
@answers.experiment_options("moves", "hands")
def openings(target: str, seat: int | None, moves: tuple[str, ...], which: str | None, form: str, **flags: Any) -> None:
    """Play each of a seat's first moves on the same deals, and compare it with the bot's own choice.

    In BSG the first choice is to keep or mulligan, which is also compared by what the hand holds. With
    --fix opening_1=MOVE, the choice after that move is ranked. The budget is 200,000 games by default. The same
    command goes on after Ctrl-C, or with a larger budget.

    \b
    Examples:
      evenkeel openings barrage --fix pairing_1=germany+viktor
      evenkeel openings barrage --seat 2 --move "build base B9L" --move "bank 1"
      evenkeel openings bsg --deck rush --against builtin
    """
    from evenkeel import analysis
    from evenkeel.analysis.experiments.openings import FINAL
    from evenkeel.reports.experiments import openings as words
    from evenkeel.reports.experiments.writing import write_experiment

    study = studies.study_from(target, flags)
    answers.reserve_report(flags)
    settings = {name: flags[name] for name in ("minutes", "band", "out", "workers", "scheduler", "force")}
    games = studies.games_given(study, flags)
    found = analysis.openings(study, seat=seat, moves=moves, games=games, progress=True, **settings)
    if which == "hands" and found.hands.is_empty():
        note("There is no table of hands: only BSG's choice between keep and mulligan has one.")
    elif not is_for_people(form):
        print_table(getattr(found, which or "moves"), form)
    elif which == "hands":
        answers.show(words.hands_table(found, found.hands), form)
    else:
        shown = found.moves if which else found.moves.filter(stage=FINAL)
        answers.show(words.moves_table(shown, f"Seat {found.seat}'s moves, with differences in points"), form)
        if len(found.hands) and not which:
            answers.show(words.hands_table(found, found.hands.remove(hand=words.CARD)), form)
        if len(shown) < len(found.moves):
            note(f"These are the best of {len(found.moves)}, played again on fresh deals. --table moves has them all.")
    answers.say(words.opening_sentences(found), form)
    note_limits(f"{words.MEANING}\n{played_by(found.study)} {words.METHOD}", found.warnings)
    if report := answers.report_path(flags, found.folder):
        note(f"Report: {write_experiment(found, report, charts=flags['charts'], force=flags['force'])}")
