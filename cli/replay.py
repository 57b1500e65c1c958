"""Defines `evenkeel replay`."""

from pathlib import Path

import click

from .options import folder_argument, force_option, format_option
from .output import note, print_table


@click.command(short_help="Show one stored game, move by move.")
@folder_argument
@click.option("--game", type=int, required=True, metavar="N", help="The game's number, from 0.")
@click.option("--scenario", metavar="NAME", help="By default, the study's first.")
@click.option(
    "--html",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Write a page with the log beside pictures of the table; by default, DIR/replay-N.html.",
)
@click.option("--at", type=int, metavar="MOVE", help="Print each legal move's win rate at this move of the log.")
@click.option("--rollouts", type=int, metavar="N", help="With --at: the games played for each move; 1,000 by default.")
@force_option
@format_option
def replay(
    folder: Path,
    game: int,
    scenario: str | None,
    html: str | None,
    at: int | None,
    rollouts: int | None,
    form: str,
    force: bool,
) -> None:
    """Play one stored game again, check it against its stored rows, and print every move.

    With --at, play on from one move instead, seeing only what the seat to move sees.

    \b
    Examples:
      evenkeel replay results/first --game 17
      evenkeel replay results/first --game 17 --html
      evenkeel replay results/first --game 17 --at 1 --rollouts 500
    """
    if at is None and (rollouts is not None or form != "text"):
        raise click.UsageError("--rollouts and --format need --at MOVE. The log shows each move's number.")
    if at is not None and html is not None:
        raise click.UsageError("--at prints a table, and --html writes a page. Give one of them.")
    if at is not None:
        from evenkeel.analysis.tables.moves import DEFAULT_ROLLOUTS, move_rates

        rollouts = DEFAULT_ROLLOUTS if rollouts is None else rollouts
        print_table(move_rates(folder, game, at, rollouts=rollouts, scenario=scenario, progress=True), form)
        note(
            "\nThe study's bots played on, with heuristic in place of one that looks ahead. Intervals are 95%. "
            "The best of many moves is partly lucky, so trust a lead only where the intervals part."
        )
        return
    if html is not None:
        from evenkeel.reports.run.replay import write_replay

        note(f"Replay: {write_replay(folder, game, scenario=scenario, path=html or None, progress=True, force=force)}")
        return
    from evenkeel import simcore

    click.echo(simcore.replay(folder, game, scenario=scenario, progress=True))
