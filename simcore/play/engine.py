"""The engine plays batches of games from Python: compiled, bounds-checked or plain, with the same results."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from ..jit.records import MAX_SEATS, Packed, Record, View, blanks, concatenated, pack, unpack, values_of
from ..model.forward_model import Ending, ForwardModel, Outcome
from ..model.strategy import Strategy
from ..network.records import Network, Sample, Workspace
from ..network.student import Student
from ..search.state import Node
from ..search.tree import slots_for
from .context import MAX_GAME_MOVES, NOBODY, BotConfig, PlayContext, Policy, Start
from .loop import NotesFor, StateFor, entry_point, rules_key
from .scripts import Script, Sighting

POLL_SECONDS = 0.1
SIMULATIONS_PER_CALL = 200
"""The kernel returns after this many simulations, which gives Python a chance to stop it."""
SAMPLES_PER_CALL = 4096


class StoppedError(Exception):
    """A batch was given up because its caller asked for that."""


class Build(Enum):
    FAST = "fast"
    CHECKED = "checked"
    """This build is compiled with bounds checks, and asserts the game's invariants after every move."""
    PLAIN = "plain"
    """This build is not compiled. It checks the invariants, and every index and store."""


@dataclass(frozen=True)
class Batch:
    """A batch holds the outcomes of consecutive games, and their final states as `ForwardModel.stored` has them."""

    first: int
    states: Packed
    outcomes: Packed
    last_moves: list[int]
    """These are all the moves of the last game, even those that had no alternative."""
    samples: Packed | None = None
    """The bots that are learning left these."""


@dataclass(frozen=True)
class Position:
    """A game under way is its packed state, and its packed outcome as the set-up left it."""

    state: np.void
    outcome: np.void

    @classmethod
    def of(cls, state: Record, outcome: Outcome) -> "Position":
        return cls(pack(state)[0], pack(outcome)[0])


_entries: dict[tuple[ForwardModel, Build], Future[Callable[..., None]]] = {}
_entries_lock = threading.Lock()


def _load(model: ForwardModel, build: Build, compiling: Callable[[int, int], None]) -> Callable[..., None]:
    """Return the compiled entry point. It is built on a thread of its own, as LLVM would hold up Ctrl-C."""
    from ..jit.compiler import compile_entry  # numba is slow to import, and most commands never need it

    def work() -> None:
        checked = build is Build.CHECKED
        try:
            entry.set_result(
                compile_entry(entry_point(model, checked), model.name, checked, compiling, model.branch_counts)
            )
        except Exception as error:
            entry.set_exception(error)

    with _entries_lock:
        is_new = (model, build) not in _entries
        entry = _entries.setdefault((model, build), Future())
    if is_new:
        threading.Thread(target=work, daemon=True).start()
    while True:
        try:
            return entry.result(POLL_SECONDS)
        except TimeoutError:
            continue


class Engine:
    """An engine joins a game's kernel to its rules, plan, bots and seed. Any number of threads may play at once."""

    def __init__(
        self,
        model: ForwardModel,
        rules: Record,
        plan: Record,
        bots: Sequence[tuple[Policy | BotConfig, Record]],
        seed: int,
        build: Build = Build.FAST,
        compiling: Callable[[int, int], None] = lambda done, total: None,
        networks: Sequence[Packed | None] = (),
        students: Sequence[Packed | None] = (),
        strategies: Sequence[Strategy | None] = (),
        script: Script | None = None,
    ) -> None:
        self.forward_model, self.rules, self.plan, self.seed = model, rules, plan, seed
        self._build = build
        configs = [bot if isinstance(bot, BotConfig) else BotConfig(policy=bot) for bot, _ in bots]
        self._students = blanks(Student, len(configs))
        for config, student in zip(configs, students, strict=False):
            if student is not None:  # Bots with one student share it, which spares the processor's cache.
                config.student = [other is student for other in students].index(True)
                self._students[config.student] = student[0]
        self._strategies, self._script = blanks(Strategy, len(configs)), script
        for number, strategy in enumerate(strategies):
            if strategy is not None:
                configs[number].has_strategy, self._strategies[number] = True, pack(strategy)[0]
        self._networks = blanks(Network, len(configs))
        for number, network in enumerate(networks):
            if network is not None:
                self._networks[number] = network[0]
        self._slots = slots_for(max(bot.search.simulations for bot in configs))
        self._settings: dict[str, Any] = {"seed": seed, "bots": configs, "max_moves": MAX_GAME_MOVES}
        if script:
            self._settings["with_script"] = sum(1 << seat for seat in script.moves)
        if model.search_support:
            self._settings["evaluation"] = model.search_support.evaluation
        if model.network_support:
            self._settings["objective"] = model.network_support.objective
        self._learners = [number for number, bot in enumerate(configs) if bot.is_learning]
        self._scratch = threading.local()
        self._weights = [weights for _, weights in bots]
        if build is not Build.PLAIN:
            self._entry = _load(model, build, compiling)
            self._packed = pack(PlayContext(**self._settings)), pack(rules), pack(plan), pack(*self._weights)

    def play(self, first: int, count: int, weights: Packed | None = None, stop: threading.Event | None = None) -> Batch:
        """Play `count` games from number `first`. `weights` replaces the bots' own in a compiled build.

        A bot that looks ahead can take long over one game. If `stop` is set meanwhile, this raises `StoppedError`.
        """
        return self._play(first, count, {}, None, weights, stop)[0]

    def sample(self, games: range, network: Packed) -> Packed:
        """Play games with this network in place of each learning bot's own, and return the samples that they leave."""
        networks = self._networks.copy()
        networks[self._learners] = network[0]
        samples = self._play(games.start, len(games), {}, None, networks=networks)[0].samples
        assert samples is not None
        return samples

    def play_on(
        self,
        position: Position,
        first: int,
        count: int,
        *,
        viewer: int = NOBODY,
        opening: int | None = None,
        moves: int = MAX_GAME_MOVES,
    ) -> Batch:
        """Go on from one position `count` times, for at most this many `moves`, of which the first is the `opening`.

        Each time, all that the seat `viewer` cannot know is drawn anew. The games' numbers decide those draws.
        """
        start = Start(is_given=True, viewer=viewer, has_opening=opening is not None, opening=opening or 0)
        return self._play(first, count, {"start": start, "max_moves": moves}, position)[0]

    def set_ups(self, first: int, count: int) -> Batch:
        """Return games as they stand before their first move."""
        return self._play(first, count, {"max_moves": 0}, None)[0]

    def decide(self, position: Position, draw: int) -> tuple[int, list[float]]:
        """Return the move of the bot whose turn it is, and its last scores. `draw` picks the bot's random stream."""
        batch, context, _ = self._play(
            draw, 1, {"start": Start(is_given=True, viewer=NOBODY), "max_moves": 1}, position
        )
        return batch.last_moves[0], context["moves"]["scores"].tolist()

    def position_at(self, game: int, moves: int) -> tuple[Position, int]:
        """Return a game after so many of its moves, and the seat that is to move."""
        batch, context, state = self._play(game, 1, {"max_moves": moves}, None)
        batch.outcomes["ending"] = Ending.FINISHED
        return Position(state, batch.outcomes[0]), int(context["moves"]["seat"])

    def features_at(self, game: int, clock: int) -> np.void:
        """Return a game's packed `Features` when its clock comes to this. They are blank if it ends before."""
        features: np.void = self._play(game, 1, {"stop_clock": clock}, None)[1]["search"]["features"]
        return features

    def sight(self, game: int, sighting: Sighting) -> list[int]:
        """Play a game as far as the sighting needs, and return its moves."""
        settings = {"with_script": sum(1 << seat for seat in sighting.seats)}
        return self._play(game, 1, settings, None, script=sighting)[0].last_moves

    def _play(
        self,
        first: int,
        count: int,
        settings: dict[str, Any],
        position: Position | None,
        weights: Packed | None = None,
        stop: threading.Event | None = None,
        networks: Packed | None = None,
        script: Script | Sighting | None = None,
    ) -> tuple[Batch, np.void, np.void]:
        """Return the games, and the packed `PlayContext` and state as they left them."""
        script = script or self._script
        if self._build is Build.PLAIN:
            return self._play_plain(first, count, settings, position, script)
        blank_context, rules, plan, own_weights = self._packed
        context, model = blank_context.view(np.uint8).copy().view(blank_context.dtype)[0], self.forward_model
        for name, value in settings.items():
            context[name] = values_of(value)
        states, summaries, outcomes = (
            blanks(model.state, len(StateFor)),
            blanks(model.stored, count),
            blanks(Outcome, count),
        )
        if position:
            states[StateFor.START], outcomes[:] = position.state, position.outcome
        weights = own_weights if weights is None else weights
        if not vars(self._scratch):
            self._scratch.arrays = (
                blanks(Node, self._slots),
                blanks(model.notes, len(NotesFor)),
                blanks(Workspace, 1)[0],
            )
        nodes, notes, work = self._scratch.arrays
        networks, parts = self._networks if networks is None else networks, []
        while context["finished"] < count:
            if context["in_game"] and stop and stop.is_set():
                raise StoppedError
            context["simulations_left"] = SIMULATIONS_PER_CALL
            samples, work["recorded"] = blanks(Sample, SAMPLES_PER_CALL if self._learners else MAX_SEATS + 1), 0
            scratch = notes, states, self._strategies, self._students, networks, work, samples
            was_at = context["finished"], context["logged"], context["is_asking"]
            try:
                self._entry(context, nodes, rules[0], plan[0], weights, *scratch, first, summaries, outcomes)
            except (AssertionError, ArithmeticError, IndexError, ValueError) as error:
                made = context["log"][: context["logged"] if context["in_game"] and not position else 0].tolist()
                model.explain(
                    self.rules, self.plan, rules_key(self.seed), first + int(context["finished"]), made, error
                )
                raise
            parts += [samples[: work["recorded"]]] if self._learners else []
            if script and context["is_asking"] and was_at != (context["finished"], context["logged"], True):
                script.answer(View(context), View(states[StateFor.GAME]), View(outcomes[context["finished"]]))
        moves = context["log"][: context["logged"]].tolist()
        return (
            Batch(first, summaries, outcomes, moves, concatenated(parts) if parts else None),
            context,
            states[StateFor.GAME],
        )

    def _play_plain(
        self,
        first: int,
        count: int,
        settings: dict[str, Any],
        position: Position | None,
        script: Script | Sighting | None,
    ) -> tuple[Batch, np.void, np.void]:
        context, model = PlayContext(**self._settings | settings), self.forward_model
        states, summaries = [model.state() for _ in StateFor], [model.stored() for _ in range(count)]
        if position:
            states[StateFor.START] = unpack(model.state, position.state)
        outcomes = [unpack(Outcome, position.outcome) if position else Outcome() for _ in range(count)]
        nodes, notes = [Node() for _ in range(self._slots)], [model.notes() for _ in NotesFor]
        play = entry_point(model, checked=True)
        work, samples = blanks(Workspace, 1).view(np.recarray)[0], [None] * (MAX_SEATS + 1)
        students, networks = self._students.view(np.recarray), self._networks.view(np.recarray)
        scratch = notes, states, View(self._strategies), students, networks, work, samples
        while context.finished < count:
            context.simulations_left = SIMULATIONS_PER_CALL
            was_at = context.finished, context.logged, context.is_asking
            play(context, nodes, self.rules, self.plan, self._weights, *scratch, first, summaries, outcomes)
            if script and context.is_asking and was_at != (context.finished, context.logged, True):
                script.answer(context, states[StateFor.GAME], outcomes[context.finished])
        batch = Batch(first, pack(*summaries), pack(*outcomes), context.log[: context.logged])
        return batch, pack(context)[0], pack(states[StateFor.GAME])[0]
