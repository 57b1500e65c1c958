"""Finds the packages that register games, and explains what is wrong with a faulty one."""

import logging
import re
import traceback
from importlib.metadata import EntryPoint, entry_points

from ..errors import EvenkeelError, InputError, choose, folded

GAMES_GROUP = "evenkeel.games"
OWN_PACKAGE = "evenkeel"
_PLACED = re.compile(r", (line|row) \d")


def package_of(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def game_names() -> list[str]:
    return sorted({folded(entry.name) for entry in entry_points(group=GAMES_GROUP)})


def built_in_games() -> list[str]:
    return sorted(entry.name for entry in entry_points(group=GAMES_GROUP) if package_of(entry) == OWN_PACKAGE)


def entry_of(typed: str) -> EntryPoint:
    """No package can take a built-in game's name from it, and of two others with one name neither is preferred."""
    try:
        name = choose(typed, game_names(), "game")
    except InputError as error:
        raise InputError(f"{error} Any other game needs its package installed.") from None
    entries = [entry for entry in entry_points(group=GAMES_GROUP) if folded(entry.name) == name]
    entries.sort(key=lambda entry: (package_of(entry) != OWN_PACKAGE, package_of(entry)))
    if len(entries) > 1:
        packages = " and ".join(map(package_of, entries))
        clash = f"The packages {packages} each have a game called {name}. Rename or uninstall one."
        if package_of(entries[0]) != OWN_PACKAGE:
            raise EvenkeelError(clash)
        logging.getLogger(__name__).warning("%s Until then, the built-in game is played.", clash)
    return entries[0]


def load_fault(entry: EntryPoint, problem: str) -> EvenkeelError:
    return EvenkeelError(
        f"The game {entry.name} of the package {package_of(entry)} cannot be loaded: {problem}\n"
        "Mend or uninstall that package. Other games are not affected."
    )


def loaded(entry: EntryPoint) -> object:
    """Raises `EvenkeelError`, with the line at fault, if the package cannot be imported."""
    try:
        return entry.load()
    except (Exception, SystemExit) as error:
        package, place = entry.module.partition(".")[0], ""
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals.get("__name__", "").partition(".")[0] == package:
                place = f"{frame.f_code.co_filename}, line {line}: "
        if isinstance(error, EvenkeelError):
            raise load_fault(entry, str(error) if _PLACED.search(str(error)) else f"{place}{error}") from error
        raise load_fault(entry, f"{place}{type(error).__name__}: {error}") from error
