"""Plays the first deals of a stored study again with `expert`, so that its tables and its report show both bots."""

from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.store.results import CHECK_FOLDER, Results, ResultSet, opened
from evenkeel.simcore.study.bots import EXPERT, RANDOM, find_bot, has_expert
from evenkeel.simcore.study.command_line import with_bots_flag
from evenkeel.simcore.study.networks import NETWORK
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.session import Entry, open_session
from ..tables.counted_seats import automas

LEAST_GAMES = 250
"""They take about a second, and fewer would say next to nothing."""


def _is_checkable(study: ResolvedStudy) -> bool:
    """A study that mixes bots or gives them rules is about the bots, and one with a network has no better check."""
    players, game = [study.bot(name) for name in set(study.bots) - set(automas(study))], study.seated_game()
    if len(players) != 1 or study.rules or study.engine_version != game.version:
        return False
    return players[0].manner.policy != RANDOM and NETWORK not in (players[0].weights or {})


def _entry(results: ResultSet) -> Entry:
    """A check that is already there goes on with its own network, even after an upgrade."""
    if results.check:
        return Entry(results.check.study, results.check.manifest.flags)
    study, expert = results.study, find_bot(results.game, EXPERT)
    table = study.with_bots([study.bot(name) if name in automas(study) else expert for name in study.bots])
    return Entry(table, with_bots_flag(results.manifest.flags, table.bots))


def check_with_expert(
    results: Results,
    *,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> ResultSet:
    """Have `expert` play a result set's first deals, for about as long as it took, and open it again.

    Its win rates then have the columns `expert`, `expert_low` and `expert_high`, and a verdict that `expert`
    contradicts becomes `depends on skill`. A study of several bots, of a bot with rules, of `random` or of a network
    is left as it is.
    """
    results = opened(results)
    support = results.game.forward_model.network_support
    if support is None or not has_expert(results.game) or not _is_checkable(results.study):
        return results
    games = max(min(LEAST_GAMES, results.manifest.games), results.manifest.games // support.slowness)
    with open_session(results.study.game, workers, scheduler, progress, force) as session:
        if not (results.check and results.check.is_complete and results.check.manifest.games >= games):
            session.begin_stage(f"Checking with {EXPERT}, on the first {games:,} games.")
            session.store([(_entry(results), results.folder / CHECK_FOLDER)], games)
    return ResultSet(results.folder)
