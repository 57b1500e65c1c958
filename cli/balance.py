"""Defines `evenkeel balance`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from evenkeel.simcore.errors import InputError

from . import answers, studies
from .budgets import budget_options, check_options
from .options import split_pairs
from .output import is_for_people, note, print_table

if TYPE_CHECKING:
    from evenkeel.analysis.balancing.result import BalanceAnswer
    from evenkeel.simcore import Study


def _print(answer: "BalanceAnswer", which: str | None, form: str) -> None:
    from evenkeel.reports.balance import sentences, tables
    from evenkeel.reports.experiments.sentences import SPREAD

    if not is_for_people(form):
        print_table(getattr(answer, (which or "changes").replace("-", "_")), form)
    else:
        shown = {
            "changes": [tables.changes_table(answer)],
            "rates": tables.rates_tables(answer),
            "trade-off": [tables.trade_off_table(answer)],
        }
        for table in shown[which] if which else [*shown["changes"], *shown["rates"]]:
            if table.rows:
                answers.show(table, form)
    answers.say(sentences.outcome_sentences(answer), form)
    if answer.proposal and answer.fresh:
        answers.say([*sentences.side_effect_sentences(answer.fresh), *sentences.check_sentences(answer), SPREAD], form)


def _search(
    study: "Study", by: tuple[str, ...], tune: dict[str, str], which: str | None, form: str, flags: dict[str, Any]
) -> None:
    from evenkeel.analysis.balancing.balance import balance as search
    from evenkeel.reports.balance.writing import write_balance

    answers.reserve_report(flags)
    names = ("keep", "minutes", "check_with", "check_games", "band", "out", "workers", "scheduler", "force")
    settings = {name: flags[name] for name in names}
    only = {column: [value for named, value in flags["only"] if named == column] for column, _ in flags["only"]}
    answer = search(study, tune, by=by, only=only, games=studies.games_given(study, flags), progress=True, **settings)
    _print(answer, which, form)
    answers.note_search_limits(answer.start, answer.warnings)
    if answer.proposal:
        note(f"Proposal: {answer.proposal}")
    if report := answers.report_path(flags, answer.folder):
        note(f"Report: {write_balance(answer, report, charts=flags['charts'], force=flags['force'])}")


@click.command(short_help="Search for the smallest change that makes a game fair.")
@studies.target_argument
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN[,COLUMN...]",
    help="What should be fair, such as company, officer, pairing, seat, deck or base; by default the game's factors.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="COLUMN=VALUE",
    callback=split_pairs,
    help="Judge just this group's win rate, such as company=netherlands, and bring it to fair. Repeatable.",
)
@click.option(
    "--tune",
    multiple=True,
    required=True,
    metavar="PATH=-10..10",
    callback=split_pairs,
    help="A path that may move, and the values that it may take. A * moves each id on its own. Repeatable.",
)
@click.option(
    "--keep",
    multiple=True,
    metavar="MEASURE[:TOLERANCE]",
    help="A mean that must stay as it is, such as score, score:1.5 or turns:5%; within 2% by default. Repeatable.",
)
@budget_options
@check_options
@studies.table_options
@answers.experiment_options("changes", "rates", "trade-off")
def balance(
    target: str, by: tuple[str, ...], tune: list[tuple[str, str]], which: str | None, form: str, **flags: Any
) -> None:
    """Search whole-number changes for the smallest that evens out some win rates, and confirm it on fresh seeds.

    It writes DIR/proposal.toml, a scenario that includes the one that it starts from. If the game is fair already, or
    nothing helps, it says so and proposes nothing. The budget is 400,000 games by default. After Ctrl-C or a kill, the
    same command goes on from where it stopped. In a solo or co-operative game it aims at the target. With several
    numbers of players, as in --players 2,3,4, each has a search of its own, with the whole budget.

    \b
    Examples:
      evenkeel balance barrage --by officer --tune "officers.*.handicap.vp=-10..10" --keep score
      evenkeel balance bsg --by deck --tune "bases.*.starting_influence=7..14" --keep turns:5% --minutes 3
    """
    from evenkeel.analysis.experiments.ranges import player_counts
    from evenkeel.analysis.tables.names import name_of
    from evenkeel.analysis.tables.selection import listed

    if len(dict(tune)) < len(tune):
        raise InputError("--tune gives one path two ranges. Give it one.")
    counts = listed(flags["players"]) if flags["players"] else []
    if len(counts) < 2:
        _search(studies.study_from(target, flags), by, dict(tune), which, form, flags)
        return
    if flags["report"] or not is_for_people(form):
        raise InputError("Each number of players has its own table and report. For --report or --format, give one.")
    study = studies.study_from(target, flags)
    for count in player_counts(study, counts):
        answers.say([f"\nFor {name_of('players', count, {})}\n"], form)
        own = flags | {"out": flags["out"] and flags["out"] / f"{count}-players"}
        _search(replace(study, players=count), by, dict(tune), which, form, own)
