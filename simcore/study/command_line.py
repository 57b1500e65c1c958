"""Writes a study as the command line that plays it."""

import shlex

from ..files.toml import as_typed
from ..game.game import find_game
from ..game.lineup import seen_from
from ..game.parameters import flatten
from .bots import DEFAULT_BOT
from .resolved import ResolvedStudy
from .roster import bots_of
from .scenarios import BASELINE
from .study import Study, as_list, folder_of


def flags_of(study: Study, resolved: ResolvedStudy) -> str:
    """The arguments of `evenkeel run` that give this study, all but `--games`."""
    game = find_game(resolved.game)
    words = [game.name, "--seed", str(resolved.seed)]
    if resolved.players != game.default_players:
        words += ["--players", str(resolved.players)]
    if resolved.setup != game.setups[0]:
        words += ["--setup", resolved.setup]
    listed, piloted = bots_of(game, study)
    typed = {bot.name: bot.source for bot in (*listed, *piloted.values())}
    if set(bots := [bot.source for bot in listed]) != {DEFAULT_BOT}:
        words += ["--bots", ",".join(bots) if len(set(bots)) > 1 else bots[0]]
    folder, scenarios = folder_of(study), [BASELINE, *game.shipped("scenarios")]
    for flag, sources, built_in in (
        ("--deck", study.decks, game.built_in_decks()),
        ("--against", study.against, game.built_in_decks()),
        ("--baseline", study.baseline or (), scenarios),
        ("--scenario", study.scenarios, scenarios),
    ):
        words += [word for source in as_list(sources) for word in (flag, seen_from(source, folder, built_in))]
    if resolved.lineup:
        pilots = resolved.lineup.pilots
        words += [word for deck, bot in pilots.items() for word in ("--pilot", f"{deck}={typed[bot]}")]
        words += ["--allow-illegal"] * resolved.lineup.allow_illegal
    for change in flatten(study.set, ""):
        words += ["--set", f"{change.path}={as_typed(change.value)}"]
    for column, value in resolved.fix:
        words += ["--fix", f"{column}={value}"]
    return shlex.join(words)
