"""Defines `evenkeel bots list`, `ladder`, `tune` and `train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evenkeel.simcore.errors import InputError, quoted

from . import answers, studies
from .budgets import training_options
from .options import against_option, allow_illegal_option, deck_option, fix_option, force_option, format_option
from .output import is_for_people, note, print_table, table_text

if TYPE_CHECKING:
    import polars as pl

_lineup_options = studies.all_of(
    studies.seed_option,
    studies.setup_option,
    deck_option,
    against_option,
    allow_illegal_option,
    studies.scenario_options,
    fix_option,
    studies.machine_options,
)


@click.group(short_help="List the bots, measure their strength, tune or train them.")
def bots() -> None:
    """List the bots, measure their strength, tune their weights, or train a network.

    \b
    Example:
      evenkeel bots ladder bsg
    """


@bots.command("list", short_help="List the built-in bots.")
@click.argument("game", required=False)
@format_option
def list_(game: str | None, form: str) -> None:
    """List the bots that --bots takes by name, for one game or for all.

    \b
    Example:
      evenkeel bots list barrage
    """
    from evenkeel.analysis.bots.listing import list_bots

    print_table(list_bots(game=game), form)
    note(
        "\nA bot or network file is a bot too. Add +mistakes=0.1, +forbid=KIND or +prefer=KIND; see docs/guide/bots.md."
    )


@bots.command(short_help="List the words of a bot's rules.")
@click.argument("game")
@click.argument("text", metavar="[FILTER]", default="")
@format_option
def words(game: str, text: str, form: str) -> None:
    """List the words in which a bot file gives its rules, and the kinds that +prefer and +forbid take.

    \b
    Examples:
      evenkeel bots words barrage
      evenkeel bots words bsg hand
    """
    from evenkeel.simcore import rule_words

    print_table(rule_words(game, filter=text), form)


def _share(typed: str) -> float:
    from evenkeel.simcore.files.text import plain

    text = plain(typed).strip()
    try:
        return round(float(text.removesuffix("%")) / (100 if text.endswith("%") else 1), 12)
    except ValueError:
        raise InputError(f"--claim is a win rate, such as 55% or 0.55, not {quoted(typed)}.") from None


def _print_ratings(ratings: "pl.DataFrame", form: str) -> None:
    def cells(bot: str, rating: float, low: float | None, high: float | None, games: int, speed: float) -> list[str]:
        points = ["-" if value is None else f"{round(value):+,}" for value in (rating, low, high)]
        return [bot, *points, f"{games:,}", f"{speed:,.0f}" if speed >= 10 else f"{speed:.2g}"]

    rows = [ratings.columns, *(cells(*row) for row in ratings.iter_rows())]
    click.echo(table_text(rows, range(1, ratings.width), form))


@bots.command(short_help="Rate bots against each other, beside their speed.")
@studies.target_argument
@click.option(
    "--bots", metavar="NAME,NAME[,...]", help="Weakest first; random,heuristic,lookahead,expert,search:200 by default."
)
@click.option("--claim", metavar="RATE", help="Test that each bot beats the one before it at least this often.")
@click.option("--games", metavar="N", help="For each pair; by default fewer for slower bots. With --claim, the most.")
@click.option("--minutes", type=float, metavar="M", help="Stop after about this long; with --claim, for each pair.")
@click.option("--cpu-minutes", type=float, metavar="M", help="The same in CPU time. A claim gets 5 by default.")
@click.option("--players", metavar="N", help="2 by default. A pair of bots shares a larger table.")
@_lineup_options
@answers.table_option("ratings", "pairs")
@format_option
def ladder(target: str, claim: str | None, which: str | None, form: str, **flags: Any) -> None:
    """Let each bot meet every other, on the same deals from both sides, and rate them.

    With --claim, neighbours in the list play until the claim is settled. CSV and JSON give the ratings, unless
    --table names the pairs. No games are stored.

    \b
    Examples:
      evenkeel bots ladder barrage
      evenkeel bots ladder bsg --bots heuristic,tuned.toml,heuristic:rush --games 10000
      evenkeel bots ladder bsg --bots heuristic,lookahead --claim 55% --cpu-minutes 2
    """
    from evenkeel import analysis

    study = studies.study_from(target, flags | {"bots": flags["bots"] and [flags["bots"]]})
    settings = {name: flags[name] for name in ("minutes", "cpu_minutes", "workers", "scheduler")}
    settings |= {"games": studies.games_given(study, flags), "progress": True}
    is_read = is_for_people(form)
    if claim is not None:
        if which == "ratings":
            raise InputError("A claim gives no ratings. Leave out --table or --claim.")
        claims = analysis.check_claim(study, _share(claim), **settings)
        shown = [f"{rate:.1%}" for rate in claims["claim"]]
        print_table(claims.drop("claim") if is_read else claims, form)
        note(f"\nThe claim is a win rate of at least {shown[0]}. Intervals are 95%, and allow for stopping early.")
        return
    found = analysis.ladder(study, **settings)
    if which != "pairs":
        (_print_ratings if is_read else print_table)(found.ratings, form)
    if which is None and is_read:
        click.echo()
    if which == "pairs" or (which is None and is_read):
        print_table(found.pairs, form)
    note(
        f"\nRatings are Elo points from {found.anchor}; 35 more wins 55% of games. Intervals are 95%, and have no end "
        "where a bot never won or never lost. Speed is against heuristic, on one core."
    )


@bots.command(short_help="Improve a bot's weights by self-play.")
@studies.target_argument
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="GAME-tuned.toml by default.")
@force_option
@click.option("--bots", metavar="NAME", help="Start from this style or weights file; heuristic by default.")
@click.option("--games", metavar="N", help="The budget, tests included; 200000 by default.")
@click.option("--minutes", type=float, metavar="M", help="A budget in time instead. The result then depends on speed.")
@click.option(
    "--lock",
    multiple=True,
    metavar="WEIGHT|STYLE|FILE",
    help="Leave these alone: a weight, a table of them, or all that a style or file changes. Repeatable. "
    "By default a built-in style keeps its own.",
)
@click.option("--step", type=float, metavar="SIZE", help="0.04 by default; try 0.15 for a bot that is far from good.")
@click.option("--players", metavar="N[,N...]", help="Table sizes to play in turn; by default the game's usual one.")
@_lineup_options
@format_option
def tune(target: str, out: Path | None, players: str | None, step: float | None, form: str, **flags: Any) -> None:
    """Improve a bot's weights by self-play, under any scenario, and write a file that --bots takes.

    A change is kept only if a sequential test on fresh games accepts it. The same seed and --games give the same
    file. After Ctrl-C, the same command goes on. With --scheduler, only the tests are played on the cluster.

    \b
    Examples:
      evenkeel bots tune barrage --scenario dry-year.toml --minutes 10 --out dry-bot.toml
      evenkeel bots tune bsg --bots heuristic:rush --deck mine.txt --against builtin --out my-pilot.toml
    """
    from evenkeel.analysis.bots import tuning
    from evenkeel.simcore.files.text import plain

    study = studies.study_from(target, flags)
    settings = {name: flags[name] for name in ("minutes", "lock", "workers", "scheduler", "force")}
    settings |= {"players": [] if players is None else plain(players).split(","), "progress": True}
    settings |= {"step": tuning.DEFAULT_STEP if step is None else step}
    is_timed = flags["minutes"] is not None and flags["games"] is None
    games = None if is_timed else studies.games_given(study, flags)
    found = tuning.tune(study, out or f"{study.game}-tuned.toml", games=games, **settings)
    print_table(found.tests, form)
    if found.is_improved:
        note(f"\nWrote the improved weights to {found.file}. Play them with --bots {found.file}.")
    else:
        note(f"\nNo change passed the test, so {found.file} holds the starting weights. A larger budget may find one.")


@bots.command(short_help="Train expert's network under your rules, by self-play.")
@studies.target_argument
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE.npz", help="GAME-trained.npz by default.")
@force_option
@training_options
@click.option("--bots", metavar="NAME[,NAME...]", help="expert or a network file learns, and any others do not.")
@click.option("--from-scratch", is_flag=True, help="Start from a blank network, which plays as heuristic does.")
@click.option("--varied", is_flag=True, help="Train on many player counts, lineups and changed numbers.")
@studies.players_option
@_lineup_options
@answers.table_option("curve", "test")
@format_option
def train(target: str, out: Path | None, which: str | None, form: str, **flags: Any) -> None:
    """Train a network by self-play under any scenario and lineup, and write a file that --bots takes.

    It starts from expert, or from nothing in a game without one. It prints the learning curve, and says on fresh games
    whether the result is stronger. After Ctrl-C or a kill, the same command goes on. CSV and JSON give that test,
    unless --table names the curve.

    \b
    Examples:
      evenkeel bots train barrage --scenario dry-year.toml --minutes 10 --out dry-year.npz
      evenkeel bots train bsg --deck mine.txt --against builtin --minutes 5 --out my-pilot.npz
    """
    from evenkeel import analysis
    from evenkeel.analysis.stats.verdicts import UNDECIDED, WEAKER
    from evenkeel.reports.core.numbers import RATE
    from evenkeel.reports.experiments.tables import RATE_CHANGES, table_of
    from evenkeel.simcore.game.game import find_game
    from evenkeel.simcore.game.plugins import built_in_games
    from evenkeel.simcore.study.networks import shipped_network

    study = studies.study_from(target, flags)
    settings = {name: flags[name] for name in ("minutes", "games", "from_scratch", "varied", "workers", "scheduler")}
    found = analysis.train(study, out or f"{study.game}-trained.npz", **settings, progress=True, force=flags["force"])
    if which == "curve" or (which is None and is_for_people(form)):
        print_table(found.curve, form, {"minutes": ".1f"})
    if which is None and is_for_people(form):
        click.echo()
    if which != "curve" and is_for_people(form):
        shown = table_of("", found.test, {**RATE_CHANGES, "before": RATE.text, "after": RATE.text})
        click.echo(table_text([shown.headings, *shown.rows], shown.numeric, form))
    elif which != "curve":
        print_table(found.test, form)
    verdict = "is" if found.test["verdict"][0] != UNDECIDED else "is not shown to be"
    strength = "weaker" if found.test["verdict"][0] == WEAKER else "stronger"
    note(
        "\nEach rate is of one seat, over all the lineups and sides that it takes, while no other seat has trained. "
        "The difference is in points, and intervals are 95%.\n"
        f"The result {verdict} {strength} than {found.start}. Wrote {found.file}; play it with --bots {found.file}."
    )
    place = shipped_network(game := find_game(study.game))
    if game.name not in built_in_games() and found.file.resolve() != place.resolve():
        note(f"To make it the game's expert, copy it to {place}.")
