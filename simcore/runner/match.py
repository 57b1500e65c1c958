"""Steps through one game by hand, with people in some seats and bots in the others."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from ..errors import InputError, advice, quoted
from ..files.values import bounded
from ..jit.records import unpack
from ..model.forward_model import Moves, Outcome
from ..play.context import MAX_GAME_MOVES
from ..play.engine import Engine, Position
from ..play.loop import rules_key
from ..play.scripts import key_of
from ..store.rows import SEATS, RowMaker
from ..store.writer import as_stored
from ..study.bots import seat_bots_of
from ..study.resolved import ResolvedStudy
from .advisers import Adviser
from .match_log import MatchLog


@dataclass(frozen=True)
class Decision:
    """This is a position at which somebody must move, or at which the game is over if no move is legal."""

    position: Position
    seat: int
    """Seats are numbered from 0 here."""
    legal: Sequence[int]


class Match:
    """A game that is played one move at a time. `start_match` and `open_match` return one.

    Seats and moves are numbered from 1, as in a replay. The bots move whenever it is not the turn of one of the
    `people`. With no people, each call of `play` or `play_bot` makes one move.
    """

    def __init__(self, study: ResolvedStudy, scenario: int, number: int, engine: Engine, moves: Iterable[int]) -> None:
        self.study, self.scenario, self.number, self.engine = study, scenario, number, engine
        self.game = study.seated_game()
        self.components: Any = study.components(scenario)
        self.rules: Any = engine.rules
        self.people: tuple[int, ...] = ()
        self.undos = self.hints = self.taken_over_at = 0
        """The people took their seats after `taken_over_at` moves."""
        self.moves: list[int] = []
        self.decisions: list[Decision] = []
        """Each comes before the move at its place, and the last is the present one."""
        self.adviser = Adviser(self.game, engine)
        self._state, self._outcome, self._logs = self.game.forward_model.state(), Outcome(), dict[Any, MatchLog]()
        self.game.forward_model.set_up(
            self._state, engine.rules, engine.plan, rules_key(study.seed), number, self._outcome
        )
        self._set_up = Position.of(self._state, self._outcome)
        self._advance()
        for move in moves:
            if move not in self.decisions[-1].legal:
                raise InputError(f"Move {len(self.moves) + 1} of this game is not legal by the present rules.")
            self._apply(move)

    def __repr__(self) -> str:
        return (
            f"<{self.game.title} after {len(self.moves)} moves: {f'seat {self.seat} to move' if self.seat else 'over'}>"
        )

    def _advance(self) -> None:
        self.game.forward_model.advance(self._state, self.rules, listed := Moves())
        is_stopped = listed.overflowed or len(self.moves) == MAX_GAME_MOVES
        legal = [] if is_stopped else listed.items[: listed.count]
        self.decisions.append(Decision(Position.of(self._state, self._outcome), listed.seat, legal))

    def _apply(self, move: int) -> None:
        self.game.forward_model.apply(self._state, self.rules, move)
        self.moves.append(move)
        self._advance()

    def _bots_move(self) -> int:
        decision = self.decisions[-1]
        if len(decision.legal) == 1:
            return decision.legal[0]
        return self.engine.decide(decision.position, self.number * MAX_GAME_MOVES + len(self.moves))[0]

    def _is_for_people(self, decision: Decision) -> bool:
        return len(decision.legal) > 1 and (not self.people or decision.seat + 1 in self.people)

    def _play_on(self) -> None:
        while self.people and not self.is_over and not self._is_for_people(self.decisions[-1]):
            self._apply(self._bots_move())

    def _cut(self, kept: int) -> None:
        self.moves, self.decisions, self._state = self.moves[:kept], self.decisions[: kept + 1], self.state(kept)
        self._logs = {viewer: log.cut(kept) for viewer, log in self._logs.items()}

    def _require_move(self) -> Decision:
        if self.is_over:
            raise InputError("The game is over, so there is no move to make.")
        return self.decisions[-1]

    def state(self, made: int = -1) -> Any:
        """Return a plain copy of the state after so many moves; by default, the present one. It hides nothing."""
        return unpack(self.game.forward_model.state, self.decisions[made].position.state)

    @property
    def is_over(self) -> bool:
        return not self.decisions[-1].legal

    @property
    def seat(self) -> int | None:
        """This seat is to move. It is None once the game is over."""
        return None if self.is_over else self.decisions[-1].seat + 1

    @property
    def bots(self) -> list[str]:
        """The study has these bots in the seats, even where a person has taken one's place."""
        return [self.study.roster[bot] for bot in self._outcome.bots[: self.study.players]]

    @property
    def legal_moves(self) -> list[str]:
        """These are written as a replay writes them."""
        text, decision = self.game.forward_model.move_text, self.decisions[-1]
        return [text(self.components, self.rules, self._state, decision.seat, move) for move in decision.legal]

    def play(self, move: str | int) -> None:
        """Make a move, given by its text or its index in `legal_moves`, which counts from 0."""
        legal = self._require_move().legal
        if isinstance(move, str):
            keys = [key_of(text) for text in self.legal_moves]
            if key_of(move) not in keys:
                raise InputError(f"{quoted(move)} is not a legal move. {advice(move, self.legal_moves)}")
            move = keys.index(key_of(move))
        if not isinstance(move, int | np.integer) or isinstance(move, bool) or not 0 <= move < len(legal):
            raise InputError(
                f"There is no legal move {quoted(move)}. Give its text, or its index from 0 to {len(legal) - 1}."
            )
        self._apply(legal[move])
        self._play_on()

    def play_bot(self) -> None:
        """Have the study's bot for this seat make the move."""
        self.play(self._require_move().legal.index(self._bots_move()))

    def _last_choice(self) -> int | None:
        made = range(len(self.moves) - 1, self.taken_over_at - 1, -1)
        return next((place for place in made if self._is_for_people(self.decisions[place])), None)

    @property
    def can_undo(self) -> bool:
        return self._last_choice() is not None

    def undo(self) -> None:
        """Go back to a person's last choice. This is counted in `undos`."""
        if (kept := self._last_choice()) is None:
            raise InputError("There is no move to undo.")
        self._cut(kept)
        self.undos += 1

    def advice(self) -> pl.DataFrame:
        """What `expert` thinks of each legal `move`, from what the seat can see, with its own choice first.

        `index` is the move's place in `legal_moves`, and `preference` the share that expert's network gives it. In a
        game with no expert, `lookahead` chooses, and there are no preferences.
        """
        decision = self._require_move()
        choice, shares = self.adviser.opinion(decision.position, decision.legal, len(self.moves))
        is_choice = np.array(decision.legal) == choice
        table = pl.DataFrame({"move": self.legal_moves, "preference": shares, "is_choice": is_choice})
        table = table.with_row_index().with_columns(pl.col("preference").fill_nan(None))
        return table.sort("is_choice", "preference", descending=True, maintain_order=True)

    def hint(self) -> str:
        """Return the move that `advice` puts first. This is counted in `hints`."""
        move: str = self.advice()["move"][0]
        self.hints += 1
        return move

    def at(self, move: int) -> "Match":
        """Return a copy of the game as it stood just before this move, with no people in it."""
        if not isinstance(move, int | np.integer) or not 1 <= move <= len(self.decisions):
            raise InputError(
                f"There is no move {move}: this game has moves 1 to {len(self.moves):,}, as its log shows."
            )
        earlier = copy(self)
        earlier.people, earlier.taken_over_at = (), 0
        earlier._cut(move - 1)
        return earlier

    def take_over(self, *seats: int) -> None:
        """Seat people from here on: by default, one in the seat that is to move."""
        seats = seats or (self._require_move().seat + 1,)
        for seat in seats:
            bounded(seat, "seat", 1, self.study.players)
            if self.bots[seat - 1] in seat_bots_of(self.game):
                raise InputError(f"{self.bots[seat - 1]} plays seat {seat} by rules of its own. Take another seat.")
        self.people, self.taken_over_at = seats, len(self.moves)
        self._play_on()

    def entries(self, seat: int | None = None) -> list[list[str]]:
        """Return the log's lines for the set-up, and then for each move with all that followed from it."""
        viewer = None if seat is None else bounded(seat, "seat", 1, self.study.players) - 1
        log = self._logs.setdefault(viewer, MatchLog())

        def narrator(made: int | None) -> Any:
            state = unpack(self.game.forward_model.state, self._set_up.state) if made is None else self.state(made)
            return self.game.narrator(self.components, self.rules, state, viewer)

        return log.extended(self.moves, narrator, self.is_over)

    def log(self, *, seat: int | None = None) -> str:
        """Return the game so far as text. It shows hidden cards too, unless it is told to one `seat`."""
        return "\n".join(line for entry in self.entries(seat) for line in entry)

    def seats(self) -> pl.DataFrame:
        """Return the game's rows of `seats`, as a result set would store them. A person's `bot` is null."""
        batch = self.engine.play_on(self.decisions[-1].position, self.number, 1, moves=0)
        rows = as_stored(RowMaker(self.study).tables(self.scenario, batch)[SEATS])
        return rows.with_columns(bot=pl.when(~pl.col("seat").is_in(self.people)).then("bot"))
