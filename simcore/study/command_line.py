"""Writes command lines, so that each result can say how to repeat it."""

import shlex
from collections.abc import Iterator, Mapping, Sequence

from ..files.toml import as_typed
from ..game.decks import DeckGame
from ..game.game import find_game
from ..game.lineup import seen_from
from ..game.parameters import flatten
from .bots import DEFAULT_BOT
from .resolved import ResolvedStudy
from .roster import bots_of
from .scenarios import BASELINE
from .study import Study, as_list, folder_of


def _flags(options: Mapping[str, object]) -> Iterator[str]:
    """An option that is None or False is left out, True is a bare flag, and a list repeats its flag."""
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                yield f"--{name.replace('_', '-')}"
                if value is not True:
                    yield f"{value:g}" if isinstance(value, float) else str(value)


def command_line(command: str, *arguments: object, flags: str = "", **options: object) -> str:
    """Write an `evenkeel` command. `flags` are those of `flags_of`, and each option is named as in Python."""
    parts = "evenkeel", command, shlex.join(map(str, arguments)), flags, shlex.join(_flags(options))
    return " ".join(filter(None, parts))


def flags_of(study: Study, resolved: ResolvedStudy, **replaced: object) -> str:
    """Write the arguments of `evenkeel run` that give this study, all but `--games`, with some options `replaced`."""
    game, folder, lineup = find_game(resolved.game), folder_of(study), resolved.lineup
    listed, piloted = bots_of(game, study)
    typed, bots = {bot.name: bot.source for bot in (*listed, *piloted.values())}, [bot.source for bot in listed]
    decks, scenarios = (
        game.built_in_decks() if isinstance(game, DeckGame) else [],
        [BASELINE, *game.shipped("scenarios")],
    )

    def located(sources: object, built_in: list[str]) -> list[str]:
        return [seen_from(source, folder, built_in) for source in as_list(sources)]

    options = {
        "seed": resolved.seed,
        "players": resolved.players != game.default_players and resolved.players,
        "setup": resolved.setup != game.setups[0] and resolved.setup,
        "bots": set(bots) != {DEFAULT_BOT} and (",".join(bots) if len(set(bots)) > 1 else bots[0]),
        "target": resolved.target != game.target and resolved.target,
        "deck": located(study.decks, decks),
        "against": located(study.against, decks),
        "baseline": located(study.baseline or (), scenarios),
        "scenario": located(study.scenarios, scenarios),
        "pilot": [f"{deck}={typed[bot]}" for deck, bot in lineup.pilots.items()] if lineup else [],
        "allow_illegal": lineup and lineup.allow_illegal,
        "set": [f"{change.path}={as_typed(change.value)}" for change in flatten(study.set, "")],
        "fix": [f"{column}={value}" for column, value in resolved.fix],
    }
    return shlex.join([game.name, *_flags(options | replaced)])


def with_bots_flag(flags: str, bots: Sequence[str]) -> str:
    """Rewrite what `flags_of` gave for a study with these bots in its seats, and no pilots."""
    words = shlex.split(flags)
    pairs = zip(["", *words], words, strict=False)
    kept = [word for before, word in pairs if {before, word}.isdisjoint(("--bots", "--pilot"))]
    return shlex.join([*kept, "--bots", ",".join(bots) if len(set(bots)) > 1 else bots[0]])
