"""Defines what a game declares about itself, and finds a game by its name."""

import hashlib
import inspect
import logging
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic

import polars as pl

from ..errors import EvenkeelError, InputError, folded
from ..files.confinement import allow_reading, unconfined
from ..jit.records import Packed, Record
from ..model.forward_model import ForwardModel
from ..play.scripts import Namer
from .measures import COMMON_MEASURES, Habit, Invention, Measure, Use
from .narrator import Narrator
from .parameters import Change, P, differences, with_changes
from .plugins import entry_of, game_names, load_fault, loaded
from .strategy_words import StrategyWords

Columns = dict[str, Any]
WITHOUT, SWAP = "without", "swap"
"""`fix=` takes a component from one seat by these, and the column of that name says which seat."""
PLAYERS, TEAM = "players", "team"


class Game(ABC, Generic[P]):
    """Declares everything about a game that is not compiled. `P` is the model of its components."""

    name: str
    title: str
    version: int
    """It moves whenever a game with the same rule data, bots and seed would be played differently."""
    forward_model: ForwardModel
    model: type[P]
    data_folder: Path
    """It holds the component files, `scenarios/` and `bots/`."""
    player_counts: range
    default_players: int
    solo_opponent: str | None = None
    """This one of the `seat_bots` fills the second seat of a solo game, if the game has one."""
    setups: tuple[str, ...]
    """The first is the default."""
    headline: tuple[str, ...]
    """A run prints its win rates by these columns."""
    factors: tuple[str, ...] = ()
    """These columns of `seats` say what a player brings to the table, and so ought to be fair."""
    lineup_columns: tuple[str, ...] = ()
    """The lineup decides these columns of `seats`: the factors, and any that follow from them."""
    editions: Mapping[str, Mapping[str, Any]] = {}
    """It gives the value of every rule option in the `default` edition of the rules, and in the `published` one."""
    habits: Sequence[Habit] = ()
    """`exploit` says in which of these its seat differs from the others."""
    strategy_words: StrategyWords = StrategyWords()
    """A bot's rules may use these, beside the names of the kinds of action."""
    within_seats: Sequence[str] = ()
    """A seat's turn decides so much of these columns that a table by one is by `seat` too."""
    numbered_bots: Mapping[str, str] = {}
    """It describes the weights that name a bot: `NAME:N` is the heuristic with that weight set to N."""
    named_tables: Sequence[str] = ()
    """These tables of components name the values of columns. By default each factor has one, called by its plural."""
    teams: int = 0
    """The players make up this many teams. With 0 each plays alone, and with 1 all win or lose together."""
    target: float | None = None
    """Players who are all one team ought to win this often, in percent."""
    uses: Sequence[Use] = ()
    length: str | None = None
    score_sources: Mapping[str, str] = {}
    """A game with no report sections of its own gets some from these three. `length` is a column of `games`, and the
    sources are columns of `seats` that add up to the score, each with its name."""

    @cached_property
    def baseline(self) -> P:
        data: dict[str, Any] = {}
        for file in sorted(self.data_folder.glob("*.toml")):
            data |= tomllib.loads(file.read_text(encoding="utf-8"))
        return self.model.model_validate(data)

    def shipped(self, folder: str) -> dict[str, Path]:
        return {file.stem: file for file in sorted((self.data_folder / folder).glob("*.toml"))}

    def source_digest(self) -> str:
        return digest_of_files(Path(inspect.getfile(type(self))).parent, "*.py", "*.toml")

    def require_rivals(self, what: str) -> None:
        """Refuse what rates one player against another, if players win and lose together."""
        if self.teams:
            raise InputError(
                f"{what} needs players who each play for themselves, and {self.title} is "
                f"{'played in teams' if self.target is None else 'solo or co-operative'}. "
                "`evenkeel run` and `evenkeel table` give its win rates by any column, such as `bot`."
            )

    def explain_compile_failure(self) -> None:
        """Raise `EvenkeelError` if the fault is in code that the user wrote."""

    def changed(self, changes: Sequence[Change]) -> P:
        """Return the changed components. Raises `InputError`, with its origin, for a change that makes no sense."""
        return with_changes(self.baseline, list(changes))

    def differences(self, before: P, after: P) -> dict[str, tuple[Any, Any]]:
        """Return what a reader is told that a scenario changes: each path, with its value before and after."""
        return differences(before, after)

    def sheet_changes(self, path: Path) -> list[Change]:
        """Return what a CSV or xlsx sheet of components sets. Each change's origin names its cell."""
        raise InputError(f"{path}: {self.title} has no cards to read from a sheet. Write the scenario in TOML.")

    def warnings(self, components: P) -> list[str]:
        """Return what a reader of a scenario's results must know. Raises `InputError` if it may not be played."""
        return []

    def fix_warnings(self, fix: Sequence[tuple[str, str]]) -> list[str]:
        """Return what a reader must know of results with these columns held still."""
        return []

    def usage_conditions(self, before: P, after: P) -> dict[str, pl.Expr]:
        """Map the name of each changed component to a test of whether it came into play in a row of seats and games."""
        return {}

    def inventions(self, before: P, after: P) -> list[Invention]:
        """List what a scenario adds that a player can hold."""
        return []

    def words(self) -> Iterator[tuple[str, str, str]]:
        """Yield the words in which a scenario writes new abilities, each after where it goes and before its meaning."""
        return iter(())

    def move_namer(self, components: P, rules: Any) -> Namer:
        """Return the function that names the moves of an opening."""
        return lambda state, seat, move: [self.forward_model.move_text(components, rules, state, seat, move)]

    def begins_turn(self, state: Any, choices: int) -> bool:
        """Tell whether a seat is taking a turn, at which an opening's next move must be legal."""
        return choices > 1

    def hand_reader(self, components: P, rules: Any) -> Callable[[Any, int], list[tuple[str, str]]] | None:
        """Return the function that says what a seat holds at its first choice, as a rule's words with their values."""
        return None

    def recast_columns(self, components: P, states: Packed, players: int, version: int) -> Columns:
        """Return the columns of `seats` that a study's `column_version` writes otherwise than `columns` does."""
        return {}

    def replacements(self, components: P) -> dict[str, dict[str, str]]:
        """For each column, map each value that a scenario puts in another's place in the same deals to that other."""
        return {}

    def measures(self, columns: list[str]) -> list[Measure]:
        """List the measures that describe the game, given the names of the stored columns."""
        return list(COMMON_MEASURES)

    def standings(self, columns: list[str]) -> pl.Expr | None:
        """Return an expression for the list of a seat's scores after each round or turn, if they are stored."""
        return None

    def setup_columns(self, columns: list[str]) -> list[str]:
        """Return the stored columns that chance decides before the first move, other than the factors and the seat."""
        return []

    def assigned_columns(self, components: P, setup: str, columns: list[str]) -> list[str]:
        """Select the stored columns that the study or chance hands out, and no player chooses or achieves."""
        return [*self.factors, *self.lineup_columns, *self.setup_columns(columns)]

    def cause_command(self, column: str) -> str:
        """Return the command that tests whether what a column records makes a player win."""
        return f"evenkeel whatif {self.name} --set PATH=VALUE, with a path from evenkeel rules {self.name}"

    def edition_notes(self, options: Mapping[str, Any]) -> dict[str, str]:
        """Map the id of each component whose strength depends on the edition to the reading that these options give."""
        return {}

    def idle_weights(self, components: P, setup: str) -> list[str]:
        """Name the heuristic's weights that no decision of such games reads. Tuning would only make them drift."""
        return []

    def variation(self, draw: Random) -> dict[str, Any]:
        """Draw the fields of a `Study`, for a network that should learn the whole game and not one table by heart."""
        return {}

    def usual_variations(self, components: P, players: int | None) -> list[dict[str, Any]]:
        """List the changes to a `Study` that a network trains on by default, if it names these `players` or none."""
        return [{}]

    def removable(self, components: P, players: int, *, in_piles: bool = False) -> dict[str, tuple[str, str]]:
        """Map each value of `fix={WITHOUT: ...}`, or if `in_piles` of `SWAP`, to its table and its name."""
        return {}

    def handicap_paths(self, components: P, players: int) -> dict[str, dict[str, str]]:
        """For each column of `seats`, map each value as text to the path of what it adds to a starting score."""
        return {}

    def pairing_handicap_paths(self, components: P) -> dict[str, str]:
        """Do the same for each value of the `pairing` column, in a game that the highest final score wins."""
        return {}

    @abstractmethod
    def pack_rules(self, components: P) -> Record:
        """Return the kernel's rules record. Raises `InputError` if the components do not make a playable game."""

    @abstractmethod
    def tidy_fix(self, components: P, column: str, value: str) -> tuple[str, str]:
        """Return a `--fix` setting as it is stored. Raises `InputError` if there is no such column or value."""

    @abstractmethod
    def plan(self, components: P, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Record:
        """Return the seating plan. Raises `InputError` if it cannot be met."""

    @abstractmethod
    def columns(self, components: P, study: Sequence[P], states: Packed, players: int) -> tuple[Columns, Columns]:
        """Return the game's own columns of `games` and of `seats`, from final states.

        They must be the same columns for each scenario of the `study`. An `ending` among those of `games` says
        how each finished game was won.
        """

    @abstractmethod
    def narrator(self, components: P, rules: Any, state: Any, viewer: int | None = None) -> Narrator:
        """Return what tells the game from this plain state on. The `viewer` is a seat, numbered from 0."""


def digest_of_files(folder: Path, *patterns: str) -> str:
    """Hash the files at any depth, whatever their line endings."""
    digest = hashlib.sha256()
    for file in sorted((file for pattern in patterns for file in folder.rglob(pattern)), key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@cache
def find_game(name: str) -> Game[Any]:
    """Raises `InputError` if there is no such game, and `EvenkeelError` if its package is broken."""
    entry = entry_of(name)
    if name != (usual := folded(entry.name)):
        return find_game(usual)
    with unconfined():
        game = loaded(entry)
    if not isinstance(game, Game):
        raise load_fault(entry, f"{entry.value} is of type {type(game).__name__}, not what `define_game` returns.")
    if game.name != name:
        raise load_fault(entry, f"it calls itself {game.name}. Give its entry point the same name.")
    allow_reading(game.data_folder)
    return game


def usable_games() -> Iterator[Game[Any]]:
    """Yield every game, and log a warning in place of one that is broken."""
    for name in game_names():
        try:
            yield find_game(name)
        except EvenkeelError as error:
            logging.getLogger(__name__).warning("%s", error)
