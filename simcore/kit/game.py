"""A `KitGame` is the whole `Game` that follows from what an author declares."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from ..errors import InputError, choose
from ..files.sheets import SHEET_SUFFIXES
from ..game.game import PLAYERS, SWAP, TEAM, WITHOUT, Columns, Game, digest_of_files
from ..game.measures import COMMON_MEASURES, Habit, Measure, stored
from ..game.parameters import WILDCARD, Change, P, parameters_of
from ..jit.records import Packed, Record
from ..model.forward_model import ForwardModel
from ..study.weights import HEURISTIC
from .code import compile_each
from .columns import columns_of, count_column, stored_columns, uses_of
from .design import Design, names_of
from .faults import blaming
from .log import KitNarrator
from .moves import TARGET
from .tables import sheet_changes
from .trials import barred_kinds, dealt, fixable, plan_for, tidy_value
from .world import Plan

KIT_VERSION = 1
"""This must move whenever `adapter.py` would play an author's game differently."""
SEAT = "seat"
VARIED_PATHS, VARIED_SHARE = 3, 0.3
"""A varied table moves up to so many numbers, each by up to this share of itself, or by 1."""
WITHOUT_SHARE = 0.3
"""At this share of a training's tables one seat goes without a component, so that the bot has another plan."""
MAX_TRAINED_WITHOUT = 40
_NO_WEIGHTS = Path(__file__).parent / "data" / "heuristic.toml"


@dataclass(eq=False, kw_only=True)
class KitGame(Game[P]):
    """The fields are `define_game`'s arguments, as `Game` names them."""

    name: str
    title: str
    forward_model: ForwardModel
    data_folder: Path
    player_counts: range
    design: Design
    components: P
    code_digest: str
    packer: Callable[[P], Record]
    bots: Mapping[str, str]
    meanings: Mapping[str, str]
    handicaps: Mapping[str, str]
    target: float | None
    length: str | None
    sources: Sequence[str]

    def __post_init__(self) -> None:
        design = self.design
        # An author changes the rules all day, and must never be shown the stored games of an earlier draft.
        self.version = zlib.crc32(f"{KIT_VERSION} {self.code_digest}".encode())
        self.model, self.baseline = type(self.components), self.components
        self.default_players, self.setups = self.player_counts[0], ("standard",)
        self.factors = tuple(name for name, field in design.factors.items() if field.owner_axis is not None)
        self.teams, self.numbered_bots, self.uses = design.teams, self.bots, list(uses_of(design).values())
        self.headline = (PLAYERS,) if design.is_cooperative else self.factors or (TEAM if self.teams else SEAT,)
        self.score_sources = {column: label for name in self.sources for column, label in self._labels(name).items()}
        self.named_tables = [keys.__name__ for keys in (*(one.keys for one in design.factors.values()), *design.tables)]
        self.habits = list(self._habits())

    def _labels(self, name: str) -> dict[str, str]:
        """Say what each of a stored field's columns is of: its component, or else its meaning."""
        field = self.design.columns[name]
        axes = [names_of(one.keys, self.baseline) for depth, one in enumerate(field.axes) if depth != field.owner_axis]
        return {
            column: ", ".join(names[index] for names, index in zip(axes, place, strict=True)) or self.meanings[name]
            for column, place in columns_of(name, field).items()
        }

    def _numbers(self) -> Iterator[tuple[str, str, bool]]:
        """Yield each stored number's column and meaning, and whether it is of a seat."""
        for name, meaning in self.meanings.items():
            if not (field := self.design.columns[name]).keys:
                for column, label in self._labels(name).items():
                    yield column, meaning if label == meaning else f"{meaning}: {label}", field.owner_axis is not None
        yield from ((count_column(kind), f"A player's {kind.name} moves", True) for kind in self.design.kinds.each)

    def _habits(self) -> Iterator[Habit]:
        def literal(text: str) -> str:
            return text.replace("{", "{{").replace("}", "}}")

        yield Habit("score", "scores {amount} a game")
        for column, meaning, is_of_seat in self._numbers():
            if is_of_seat:
                yield Habit(column, f"averages {{amount}} for “{literal(meaning)}”")
        for number, use in uses_of(self.design).items():
            words = "{item}".join(map(literal, self.design.kinds.each[number].words.split(TARGET)))
            yield Habit(use.column, f"{words} in {{amount}} of its games")

    def source_digest(self) -> str:
        return self.code_digest + digest_of_files(self.data_folder, "*.toml", *(f"*{end}" for end in SHEET_SUFFIXES))

    def explain_compile_failure(self) -> None:
        compile_each(self.design.functions.values(), self.forward_model.name)

    def shipped(self, folder: str) -> dict[str, Path]:
        return ({HEURISTIC: _NO_WEIGHTS} if folder == "bots" else {}) | super().shipped(folder)

    def sheet_changes(self, path: Path) -> list[Change]:
        return list(sheet_changes(self.baseline, path))

    def measures(self, columns: list[str]) -> list[Measure]:
        return [*COMMON_MEASURES, *(stored(name, text) for name, text, _ in self._numbers() if name in columns)]

    def setup_columns(self, columns: list[str]) -> list[str]:
        return [name for name in self.design.factors if name not in self.factors and name in columns]

    def assigned_columns(self, components: P, setup: str, columns: list[str]) -> list[str]:
        given = [WITHOUT, SWAP] * bool(self.design.tables) + [PLAYERS if self.teams == 1 else TEAM] * bool(self.teams)
        return [*super().assigned_columns(components, setup, columns), *given]

    def cause_command(self, column: str) -> str:
        is_use = any(use.column == column for use in self.uses)
        return f"evenkeel value {self.name}" if is_use else super().cause_command(column)

    def removable(self, components: P, players: int, *, in_piles: bool = False) -> dict[str, tuple[str, str]]:
        design = self.design
        held = dealt(design, self.forward_model, self.pack_rules(components), players)
        return {
            design.trial_names[table, card]: (keys.__name__, name)
            for table, keys in enumerate(design.tables)
            for card, name in enumerate(names_of(keys, components))
            if (table, card) in held or (barred_kinds(design, table) and not in_piles)
        }

    def usual_variations(self, components: P, players: int | None) -> list[dict[str, Any]]:
        counts, draw = [players] if players else self.player_counts, Random(0)
        names = list(self.removable(components, counts[0]))
        names = draw.sample(names, min(len(names), MAX_TRAINED_WITHOUT))
        plain = len(counts) * max(1, round(len(names) * (1 / WITHOUT_SHARE - 1) / len(counts)))
        tables: list[dict[str, Any]] = [{}] * plain + [{"fix": {WITHOUT: name}} for name in names]
        tables = [one | {PLAYERS: counts[place % len(counts)]} for place, one in enumerate(tables)]
        return draw.sample(tables, len(tables))

    def variation(self, draw: Random) -> dict[str, Any]:
        numbers = [one for one in parameters_of(self.baseline) if type(one.value) is int and one.value]
        players, changes = draw.choice(self.player_counts), list[Change]()
        for one in draw.sample(numbers, min(len(numbers), draw.randint(0, VARIED_PATHS))):
            reach = max(1, round(VARIED_SHARE * abs(one.value)))
            with suppress(InputError):
                change = Change(one.path, one.value + draw.randint(-reach, reach), "")
                self.pack_rules(self.changed([*changes, change]))
                changes.append(change)
        names = list(self.removable(self.changed(changes), players)) if draw.random() < WITHOUT_SHARE else []
        fix = {WITHOUT: draw.choice(names)} if names else {}
        return {PLAYERS: players, "set": {change.path: change.value for change in changes}, "fix": fix}

    def handicap_paths(self, components: P, players: int) -> dict[str, dict[str, str]]:
        paths, found = [one.path for one in parameters_of(components)], {}
        for column, pattern in self.handicaps.items():
            wanted = re.compile("([^.]+)".join(map(re.escape, pattern.split(WILDCARD))))
            own = [(match[1], path) for path in paths if (match := wanted.fullmatch(path))]
            found[column] = dict(own[:players] if column == SEAT else own)
        return found

    def pack_rules(self, components: P) -> Record:
        with blaming():
            try:
                return self.packer(components)
            except (ValueError, OverflowError, IndexError) as error:
                reason = str(error) if str(error).endswith((".", "?")) else f"{error}."
                raise InputError(f"{self.title} cannot be played with these values: {reason}") from error

    def tidy_fix(self, components: P, column: str, value: str) -> tuple[str, str]:
        if not (columns := fixable(self.design)):
            raise InputError(
                f"{self.title} has no factor or component for `fix=`. Select games in a table with `where=`."
            )
        column = choose(column, columns, "column to fix called")
        return column, tidy_value(self.design, components, column, value)

    def plan(self, components: P, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Plan:
        if players not in self.player_counts:
            counts = " or ".join(map(str, self.player_counts))
            raise InputError(f"{self.title} is for {counts} players, not {players}. Give `players=` one of those.")
        return plan_for(self.design, self.forward_model, components, self.pack_rules(components), players, fix)

    def columns(self, components: P, study: Sequence[P], states: Packed, players: int) -> tuple[Columns, Columns]:
        return stored_columns(self.design, states, players)

    def narrator(self, components: P, rules: Any, state: Any, viewer: int | None = None) -> KitNarrator:
        return KitNarrator(self.design, self.forward_model, components, rules, state, viewer)
