"""Barrage as the toolkit sees it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..kernel.machine import Machine
from ..kernel.records import Packed
from ..study.game import Columns, Game
from .bots.heuristic import score_moves
from .bots.outlook import Notes
from .bots.weights import Weights
from .data.components import Components
from .data.packing import pack_rules
from .data.plans import make_plan, tidy_fix
from .invariants import check
from .limits import MAX_PLAYERS, MIN_PLAYERS
from .machine import advance, apply, conclude, determinize
from .output.columns import game_columns, seat_columns
from .output.narration import narrate
from .rules import Rules
from .seating import Plan
from .setup import set_up
from .state import State
from .terms import Setup


class Barrage(Game[Components]):
    name = "barrage"
    title = "Barrage"
    version = 1
    model = Components
    data_folder = Path(__file__).parent / "data"
    player_counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    default_players = MAX_PLAYERS
    setups = tuple(setup.name.lower() for setup in Setup)
    headline = ("company", "officer")
    machine = Machine(
        name=name,
        state=State,
        rules=Rules,
        plan=Plan,
        weights=Weights,
        notes=Notes,
        set_up=set_up,
        advance=advance,
        apply=apply,
        conclude=conclude,
        determinize=determinize,
        check=check,
        score_moves=score_moves,
    )

    def pack_rules(self, components: Components) -> Rules:
        return pack_rules(components)

    def tidy_fix(self, components: Components, column: str, value: str) -> tuple[str, str]:
        return tidy_fix(components, column, value)

    def plan(self, components: Components, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Plan:
        return make_plan(components, players, setup, fix)

    def columns(
        self, components: Components, study: Sequence[Components], states: Packed, players: int
    ) -> tuple[Columns, Columns]:
        rounds = max(scenario.game.rounds for scenario in study)
        return game_columns(components, rounds, states), seat_columns(components, rounds, states, players)

    def narrate(self, components: Components, state: State, moves: Sequence[int]) -> Iterator[str]:
        return narrate(components, state, moves)


BARRAGE = Barrage()
