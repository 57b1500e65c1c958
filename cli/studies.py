"""Defines the options that say what to play, and makes a study from them."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from .options import (
    against_option,
    allow_illegal_option,
    deck_option,
    fix_option,
    force_option,
    pilot_option,
    set_option,
)

if TYPE_CHECKING:
    from evenkeel.simcore import ResultSet, Study

F = TypeVar("F", bound=Callable[..., Any])
_UNSET: tuple[object, ...] = (None, False, (), [])


def all_of(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Combine several options into one, in the order in which help lists them."""

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


target_argument = click.argument("target", metavar="GAME|STUDY.toml")
games_option = click.option("--games", metavar="N", help="Games in each scenario; 20000 by default.")
seed_option = click.option("--seed", metavar="S", help="The same seed gives the same games; 1 by default.")
players_option = click.option(
    "--players", metavar="N", help="By default 4 in Barrage, 2 in BSG. In Barrage, 1 meets the Automa."
)
bots_option = click.option(
    "--bots", metavar="NAME[,NAME...]", help="One bot, or one a player; heuristic by default. See `evenkeel bots list`."
)
setup_option = click.option("--setup", metavar="NAME", help="Barrage: assigned (the default), draft or introductory.")
aim_option = click.option(
    "--target", "aim", metavar="PERCENT", help="Solo and co-operative games: how often the players ought to win."
)
counts_option = click.option(
    "--players",
    "counts",
    multiple=True,
    metavar="N[,N...]",
    callback=lambda context, option, typed: [
        count for text in typed for count in re.split(r"[,\s]+", text.strip(", "))
    ],
    help="By default, a table for each number.",
)
scenario_options = all_of(
    click.option(
        "--baseline", metavar="FILE|NAME", help="A scenario that --scenario and --set apply on top of; by default none."
    ),
    click.option(
        "--scenario",
        "scenarios",
        multiple=True,
        metavar="[NAME=]FILE|NAME",
        help="Play this scenario file or card sheet, or a built-in scenario such as published. Repeatable.",
    ),
    set_option,
)
table_options = all_of(
    seed_option,
    players_option,
    bots_option,
    setup_option,
    deck_option,
    against_option,
    pilot_option,
    allow_illegal_option,
    scenario_options,
    fix_option,
    aim_option,
)
study_options = all_of(target_argument, games_option, table_options)
out_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="By default a folder under results/."
)
machine_options = all_of(
    click.option("--workers", type=int, metavar="N", help="Threads; by default one for each core."),
    click.option(
        "--scheduler", metavar="ADDRESS|local", help="Play on this Dask cluster, or start one on this machine."
    ),
)
precision_option = click.option(
    "--precision",
    type=float,
    metavar="POINTS",
    help="Play until every interval is within this many points either way. --games is then the most to play.",
)
by_option = click.option(
    "--by", multiple=True, metavar="COLUMN[,COLUMN...]", help="Win rates by these columns, such as officer or deck."
)
no_report_option = click.option("--no-report", is_flag=True, help="Do not write DIR/report.html.")
playing_options = all_of(out_option, machine_options, no_report_option, force_option)


def stored_study(target: str, flags: dict[str, Any]) -> "ResultSet | None":
    """Open the result set that stands in place of a game, if one does. It takes no flag that would change its study."""
    from evenkeel.simcore import InputError, ResultSet
    from evenkeel.simcore.errors import folded
    from evenkeel.simcore.game.plugins import game_names

    if folded(target) in game_names() or not os.path.isdir(target):  # noqa: PTH112 (never raises)
        return None
    results, options = ResultSet(target), click.get_current_context().command.params
    free = ("games", "no_report", "report", "charts", "force")
    if given := [one.opts[0] for one in options if one.name not in free and flags.get(one.name or "") not in _UNSET]:
        raise InputError(
            f"{target} stores its own study, so leave out {given[0]}. To change it, name the game instead."
        )
    return results


def study_from(target: str, flags: dict[str, Any]) -> "Study":
    """Flags override a study file, except that --set, --fix and --pilot add to it."""
    from evenkeel.simcore import Study
    from evenkeel.simcore.game.lineup import seen_from

    is_file = Path(target).suffix != "" or Path(target).name != target
    study = Study.from_file(target) if is_file else Study(target)
    changes, fix = dict(study.set), flags.get("fix", ())
    for path, value in flags.get("settings", ()):
        changes.pop(path, None)  # so that a path given twice takes its later place
        changes[path] = value
    fixed = {column: [value for named, value in fix if named == column] for column, _ in fix}
    given = {name: flags[name] for name in ("games", "seed", "players", "bots", "setup") if flags.get(name) is not None}
    given |= {"target": flags["aim"]} if flags.get("aim") is not None else {}

    def located(source: str) -> str:
        """A file named by a flag is relative to the working folder, not to the study file."""
        return seen_from(source, Path.cwd()) if study.file else source

    given |= {name: list(map(located, flags[name])) for name in ("decks", "against", "scenarios") if flags.get(name)}
    given |= {"baseline": located(flags["baseline"])} if flags.get("baseline") else {}
    given["pilots"] = {**study.pilots, **dict(flags.get("pilots", ()))}
    given["allow_illegal"] = flags.get("allow_illegal") or study.allow_illegal
    return replace(study, set=changes, fix={**study.fix, **fixed}, **given)


def games_given(study: "Study", flags: dict[str, Any]) -> int | None:
    """Return the number of games, if a flag or the study's file gave one."""
    from evenkeel.simcore.study.study import DEFAULT_GAMES

    return study.games if flags.get("games") is not None or study.games != DEFAULT_GAMES else None


def experiment_settings(study: "Study", flags: dict[str, Any]) -> dict[str, Any]:
    """Return the keyword arguments that `whatif` and `sweep` share."""
    settings = {name: flags[name] for name in ("out", "precision", "band", "workers", "scheduler", "force")}
    return settings | {"max_games": games_given(study, flags), "progress": True}
