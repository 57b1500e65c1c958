"""Plays batches of games from Python: compiled, bounds-checked or plain, with the same results."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .machine import Machine, Outcome
from .playout import Policy, Table, entry_point
from .records import Packed, Record, blanks, pack

POLL_SECONDS = 0.1


class Build(Enum):
    FAST = "fast"
    CHECKED = "checked"
    """Compiled with bounds checks, and the game's invariants after every move."""
    PLAIN = "plain"
    """Uncompiled, with the invariants and every index and store checked."""


@dataclass(frozen=True)
class Batch:
    """Consecutive games, as their final states and outcomes."""

    first: int
    states: Packed
    outcomes: Packed
    last_moves: list[int]
    """Every move of the last game, the forced ones too."""


_entries: dict[tuple[Machine, Build], Future[Callable[..., None]]] = {}
_entries_lock = threading.Lock()


def _load(machine: Machine, build: Build, compiling: Callable[[int, int], None]) -> Callable[..., None]:
    """The compiled entry point. It is built on a thread of its own, as LLVM would hold up Ctrl-C."""
    from .compiler import compile_entry  # numba is slow to import, and most commands never need it

    def work() -> None:
        checked = build is Build.CHECKED
        try:
            entry.set_result(compile_entry(entry_point(machine, checked), machine.name, checked, compiling))
        except Exception as error:
            entry.set_exception(error)

    with _entries_lock:
        is_new = (machine, build) not in _entries
        entry = _entries.setdefault((machine, build), Future())
    if is_new:
        threading.Thread(target=work, daemon=True).start()
    while True:
        try:
            return entry.result(POLL_SECONDS)
        except TimeoutError:
            continue


class Engine:
    """A game's kernel with its rules, plan, bots and seed. Any number of threads may play at once."""

    def __init__(
        self,
        machine: Machine,
        rules: Record,
        plan: Record,
        bots: Sequence[tuple[Policy, Record]],
        seed: int,
        build: Build = Build.FAST,
        compiling: Callable[[int, int], None] = lambda done, total: None,
    ) -> None:
        self.machine, self.rules, self.plan, self.seed = machine, rules, plan, seed
        self._build = build
        self._table = Table(seed=seed, policies=[policy for policy, _ in bots])
        self._weights = [weights for _, weights in bots]
        if build is not Build.PLAIN:
            self._entry = _load(machine, build, compiling)
            self._packed = pack(self._table), pack(rules), pack(plan), pack(*self._weights)

    def play(self, first: int, count: int, weights: Packed | None = None) -> Batch:
        """Play `count` games from number `first`. `weights` replaces the bots' own in a compiled build."""
        if self._build is Build.PLAIN:
            return self._play_plain(first, count)
        blank_table, rules, plan, own_weights = self._packed
        table, notes = blank_table.copy()[0], blanks(self.machine.notes, 1)[0]
        states, outcomes = blanks(self.machine.state, count), blanks(Outcome, count)
        weights = own_weights if weights is None else weights
        self._entry(table, rules[0], plan[0], weights, notes, first, states, outcomes)
        return Batch(first, states, outcomes, table["log"][: table["logged"]].tolist())

    def _play_plain(self, first: int, count: int) -> Batch:
        table = Table(seed=self.seed, policies=self._table.policies)
        states: list[Any] = [self.machine.state() for _ in range(count)]
        outcomes = [Outcome() for _ in range(count)]
        play = entry_point(self.machine, checked=True)
        play(table, self.rules, self.plan, self._weights, self.machine.notes(), first, states, outcomes)
        return Batch(first, pack(*states), pack(*outcomes), table.log[: table.logged])
