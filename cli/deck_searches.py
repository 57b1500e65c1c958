"""Holds what the deck commands that play games share: their options, their study and their last words."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from . import answers, options, studies
from .budgets import budget_options
from .output import note, note_limits, played_by
from .studies import F

if TYPE_CHECKING:
    from evenkeel.analysis.bsg.worth import BuildAnswer, DeckValueAnswer, ImprovementAnswer, MetaAnswer
    from evenkeel.simcore import Study


def field_options(default: str) -> Callable[[F], F]:
    return studies.all_of(
        click.option(
            "--against",
            multiple=True,
            metavar="DECK[:WEIGHT]",
            help=f"A deck of the field; by default {default}. Repeatable.",
        ),
        studies.players_option,
        options.pilot_option,
        options.allow_illegal_option,
    )


def search_options(*own: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return studies.all_of(
        budget_options,
        *own,
        studies.seed_option,
        studies.bots_option,
        studies.scenario_options,
        studies.playing_options,
        answers.report_options,
        options.format_option,
    )


def study_of(decks: tuple[str, ...], flags: dict[str, Any]) -> "Study":
    return studies.study_from("bsg", flags | {"decks": decks, "games": None})


def settings_of(flags: dict[str, Any]) -> dict[str, Any]:
    names = ("games", "minutes", "out", "workers", "scheduler", "force")
    return {name: flags[name] for name in names} | {"progress": True}


def close(answer: "DeckValueAnswer | ImprovementAnswer | BuildAnswer | MetaAnswer", flags: dict[str, Any]) -> None:
    from evenkeel.reports.bsg.worth import write_deck_report

    limits = f"{played_by(answer.setting.study)} A card that the bots play badly will look weak. Intervals are 95%."
    note_limits(limits, answer.warnings)
    if report := answers.report_path(flags, answer.folder):
        note(f"Report: {write_deck_report(answer, report, charts=flags['charts'], force=flags['force'])}")
