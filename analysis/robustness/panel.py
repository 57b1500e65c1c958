"""Repeats a stored study with other bots, into result sets within its folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, ValidationError

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.atomic_write import write_whole
from evenkeel.simcore.files.writing import Out
from evenkeel.simcore.runner.run import run
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.study.bots import (
    DEFAULT_BOT,
    EXPERT,
    LOOKAHEAD,
    RANDOM,
    SEARCH,
    Bot,
    find_bot,
    find_bots,
    has_expert,
    known_bots,
)
from evenkeel.simcore.study.command_line import command_line
from evenkeel.simcore.study.networks import NETWORK
from evenkeel.simcore.study.study import Study, folder_of

from ..session.session import Entry, open_session
from ..tables.selection import Names, listed

FOLDER, LISTING = "across-bots", "panel.json"
NOVICE = f"{DEFAULT_BOT}+mistakes=0.05"
MIN_SLOW_GAMES = 2000
SLOW_SHARE = {EXPERT: 2, LOOKAHEAD: 10, SEARCH: 100}
"""A slower bot plays one game in this many."""
_SKILLS = (RANDOM, DEFAULT_BOT, LOOKAHEAD, EXPERT, SEARCH)

Role = Literal["skill", "style", "pilot"]


class Member(BaseModel):
    bot: str
    source: str
    """`--bots` finds the bot again by this."""
    role: Role
    """A bot is a level of skill (lowest first), another style, or the best level alone among the study's own bot."""
    folder: str
    """It lies within the panel's folder. The study's own bot has none."""


class _Listing(BaseModel):
    members: list[Member]


@dataclass(frozen=True)
class Panel:
    results: ResultSet
    members: Sequence[tuple[Member, ResultSet]]

    @property
    def own_bot(self) -> str:
        return self.results.study.bots[0]

    @property
    def command(self) -> str:
        manifest = self.results.manifest
        others = [member.source for member, _ in self.members if member.folder and member.role != "pilot"]
        return command_line("run", flags=manifest.flags, games=manifest.games, across_bots=True, panel=",".join(others))


def read_panel(results: ResultSet) -> Panel | None:
    folder = results.folder / FOLDER
    if not (folder / LISTING).exists():
        return None
    try:
        members = _Listing.model_validate_json((folder / LISTING).read_bytes()).members
    except (OSError, ValidationError):
        raise InputError(f"{folder / LISTING} is damaged. Run the study again with `across_bots()`.") from None
    return Panel(results, [(one, ResultSet(folder / one.folder) if one.folder else results) for one in members])


def _skill(bot: Bot) -> tuple[float, ...]:
    return _SKILLS.index(bot.manner.policy), bot.manner.simulations, -bot.manner.mistakes


def _roles(own: Bot, others: Sequence[Bot], usual: Bot) -> list[tuple[Bot, Role]]:
    """Bots with a network, the usual weights or the study's own, and every action, differ in skill; others in style."""
    bots = {bot.name: bot for bot in (own, *others)}.values()
    alike = [bot for bot in bots if bot.weights in (usual.weights, own.weights, None) or NETWORK in (bot.weights or {})]
    plain = [bot for bot in alike if not (bot.manner.forbidden or bot.manner.rules)]
    rungs = {_skill(bot): bot for bot in (*plain, own)}
    skills = [rungs[level] for level in sorted(rungs)]
    return [*((bot, "skill") for bot in skills), *((bot, "style") for bot in bots if bot not in skills)]


def _games_for(bot: Bot, own: Bot, games: int) -> int:
    share = SLOW_SHARE.get(bot.manner.policy, 1) // SLOW_SHARE.get(own.manner.policy, 1)
    return min(games, max(games // max(1, share), MIN_SLOW_GAMES))


def planned(study: Study, bots: Names) -> list[tuple[Bot, Role]]:
    """Return the panel's bots, the study's own among them. Raises `InputError` if the study cannot be repeated so."""
    resolved = Entry.of(study).study
    if len(resolved.bot_weights) > 1:
        raise InputError(
            f"`across_bots()` repeats a study of one bot, and this one has {resolved.played_by}. "
            "Give `bots=` one name, and leave out `pilots=`."
        )
    game, folder = resolved.seated_game(), folder_of(study)
    styles = [name for name in known_bots(game) if name.startswith(f"{DEFAULT_BOT}:")]
    skills = [NOVICE, DEFAULT_BOT, LOOKAHEAD, *([EXPERT] if has_expert(game) else [])]
    others = find_bots(game, listed(bots) or [*skills, *styles])
    roles = _roles(find_bot(game, listed(study.bots)[0], folder), others, find_bot(game, DEFAULT_BOT))
    if len(roles) == 1:
        raise InputError("`panel=` names only the study's own bot. Name at least one other.")
    return roles


def across_bots(
    study: Study,
    *,
    panel: Names = None,
    out: Out = None,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> ResultSet:
    """Play as `run` does, then the same deals with a `panel`: by default a novice, each skill and each style.

    Bots that look ahead play fewer games. `write_report` and `bot_verdicts` then say which findings hold for them all.
    """
    roles = planned(study, panel)
    results = run(study, out=out, workers=workers, scheduler=scheduler, progress=progress, force=force)
    resolved, games, folder = results.study, results.manifest.games, results.folder / FOLDER
    own = next(bot for bot, _ in roles if bot.name == resolved.bots[0])
    best = [bot for bot, role in roles if role == "skill"][-1]
    members = []
    with open_session(resolved.game, workers, scheduler, progress, force) as session:
        for bot, role in [*roles, *([(best, "pilot")] if best != own else [])]:
            if bot == own:
                members.append(Member(bot=bot.name, source=bot.source, role=role, folder=""))
                continue
            is_alone, count = role == "pilot", _games_for(bot, own, games)
            seated = [bot.source, *[own.source] * (resolved.players - 1)] if is_alone else [bot.source]
            count = min(games, count * resolved.players) if is_alone else count
            entry = Entry.of(replace(study, bots=seated))
            members.append(Member(bot=bot.name, source=bot.source, role=role, folder=entry.study.digest()))
            session.begin_stage(f"Playing {count:,} games with {bot.name}{' in one seat' if is_alone else ''}.")
            session.store([(entry, folder / members[-1].folder)], count)
    write_whole(folder / LISTING, _Listing(members=members).model_dump_json().encode())
    return results
