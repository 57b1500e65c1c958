"""Barrage as the toolkit sees it."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

from ..game.game import Columns, Game
from ..game.measures import Invention, Measure
from ..game.parameters import Change
from ..jit.records import Packed
from ..play.scripts import Namer
from ..study.bots import SeatBots
from .assembly import FORWARD_MODEL
from .automa.plans import DESCRIPTIONS, STANDARD
from .bots.words import STRATEGY_WORDS
from .data.changes import changed
from .data.components import Components
from .data.expansion import differences_across
from .data.ids import Ids
from .data.kinds import kind_words
from .data.packing import pack_rules
from .data.plans import PAIRING_MARK, SEAT_COLUMNS, make_plan, replacements, tidy_fix
from .data.surplus import surplus_of
from .data.tables import triggers_in
from .data.triggers import trigger_words
from .data.variations import variation
from .limits import MAX_PLAYERS, MIN_PLAYERS
from .output import measures
from .output.columns import (
    expansion_game_columns,
    expansion_seat_columns,
    game_columns,
    opening_column,
    seat_columns,
    trigger_columns,
)
from .output.habits import HABITS
from .output.inventions import inventions
from .output.narration import BarrageNarrator
from .output.openings import move_namer
from .output.usage_conditions import usage_conditions
from .pending import Step
from .rules import Rules
from .seating import Plan
from .state import State
from .terms import Setup

_SHARED_READINGS = {
    "viktor_floor_on_second_production": False,
    "act_with_no_engineers": True,
    "automa_reshuffles_contracts": True,
}
EDITIONS = {
    "default": {"mahiri_extra_credits": 0, **_SHARED_READINGS},
    "published": {"mahiri_extra_credits": 3, **_SHARED_READINGS},
}


@lru_cache(maxsize=8)
def _packed(components: str) -> Rules:
    """A study packs the same components several times: to check them, and for each engine."""
    rules = pack_rules(checked := Components.model_validate_json(components))
    rules.surplus = surplus_of(checked, BARRAGE.baseline)
    return rules


class Barrage(Game[Components], SeatBots):
    name = "barrage"
    title = "Barrage"
    version = 2
    model = Components
    data_folder = Path(__file__).parent / "data"
    player_counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    default_players = MAX_PLAYERS
    setups = tuple(setup.name.lower() for setup in Setup)
    factors = ("company", "officer")
    headline: tuple[str, ...] = factors
    lineup_columns = (*factors, "pairing")
    editions = EDITIONS
    habits = HABITS
    strategy_words = STRATEGY_WORDS
    within_seats = ("opening",)
    forward_model = FORWARD_MODEL
    seat_bots = DESCRIPTIONS
    solo_opponent = STANDARD
    _bots: Sequence[str] = ()
    """The study's bots, if an Automa is among them."""

    def with_bots(self, bots: Sequence[str]) -> "Barrage":
        """Automas do not play on equal terms with the others, so their table is first of all a match of bots."""
        if self.seat_bots.keys().isdisjoint(bots):
            return self
        seated = copy.copy(self)
        seated._bots, seated.headline = bots, ("bot",)
        return seated

    def changed(self, changes: Sequence[Change]) -> Components:
        return changed(self.baseline, changes)

    def differences(self, before: Components, after: Components) -> dict[str, tuple[Any, Any]]:
        return differences_across(self.baseline, before, after)

    def usage_conditions(self, before: Components, after: Components) -> dict[str, pl.Expr]:
        return usage_conditions(before, after)

    def inventions(self, before: Components, after: Components) -> list[Invention]:
        return list(inventions(before, after))

    def words(self) -> Iterator[tuple[str, str, str]]:
        yield from trigger_words()
        yield from kind_words()

    def move_namer(self, components: Components, rules: Rules) -> Namer:
        return move_namer(Ids(components), rules)

    def begins_turn(self, state: State, choices: int) -> bool:
        return state.pending[state.depth - 1].step == Step.ACTION

    def recast_columns(self, components: Components, states: Packed, players: int, version: int) -> Columns:
        stats = states["players"][:, :players].reshape(-1)["stats"] if version == 1 else None
        return {} if stats is None else {"opening": opening_column(Ids(components), stats["opening"], 0)}

    def replacements(self, components: Components) -> dict[str, dict[str, str]]:
        return replacements(components)

    def pack_rules(self, components: Components) -> Rules:
        return _packed(components.model_dump_json(by_alias=True))

    def tidy_fix(self, components: Components, column: str, value: str) -> tuple[str, str]:
        return tidy_fix(components, column, value)

    def fix_warnings(self, fix: Sequence[tuple[str, str]]) -> list[str]:
        return [
            f"{value} always has seat {SEAT_COLUMNS.index(column) + 1}, so the rates of that seat, that company and "
            "that officer cannot be told apart."
            for column, value in fix
            if column in SEAT_COLUMNS
        ]

    def plan(self, components: Components, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Plan:
        return make_plan(components, players, setup, fix, self._bots)

    def columns(
        self, components: Components, study: Sequence[Components], states: Packed, players: int
    ) -> tuple[Columns, Columns]:
        rounds = max(scenario.game.rounds for scenario in study)
        games, seats = (
            game_columns(components, study, rounds, states),
            seat_columns(components, rounds, states, players),
        )
        if any(scenario.leeghwater for scenario in study):
            games |= expansion_game_columns(components, states)
            seats |= expansion_seat_columns(components, states, players)
        if any(map(triggers_in, study)):
            seats |= trigger_columns(components, states, players)
        return games, seats

    def measures(self, columns: list[str]) -> list[Measure]:
        return measures.measures(columns)

    def standings(self, columns: list[str]) -> pl.Expr:
        return measures.standings(columns)

    def setup_columns(self, columns: list[str]) -> list[str]:
        return measures.setup_columns(columns)

    def assigned_columns(self, components: Components, setup: str, columns: list[str]) -> list[str]:
        dealt = ["went_first", "order_1", "national_contracts", *self.lineup_columns, *self.setup_columns(columns)]
        return [column for column in dealt if setup != "draft" or column not in measures.DRAFTED]

    def cause_command(self, column: str) -> str:
        return measures.cause_command(column) or super().cause_command(column)

    def edition_notes(self, options: Mapping[str, Any]) -> dict[str, str]:
        extra = options["mahiri_extra_credits"]
        usual, published = (edition["mahiri_extra_credits"] for edition in EDITIONS.values())
        other = (
            f"the default edition gives her {usual}"
            if extra == published
            else f"the published edition gives her {published}"
        )
        return {"mahiri": f"This holds for Mahiri with {extra} extra starting credits; {other}."}

    def idle_weights(self, components: Components, setup: str) -> list[str]:
        is_read = {"leeghwater": components.leeghwater is not None, "draft": setup == "draft"}
        return [name for name in is_read if not is_read[name]]

    def variation(self, draw: Random) -> dict[str, Any]:
        return variation(draw)

    def handicap_paths(self, components: Components, players: int) -> dict[str, dict[str, str]]:
        return {
            "company": {company: f"companies.{company}.handicap.vp" for company in components.companies},
            "officer": {officer: f"officers.{officer}.handicap.vp" for officer in components.officers},
            "seat": {seat: f"seats.{seat}.handicap.vp" for seat in list(components.seats)[:players]},
        }

    def pairing_handicap_paths(self, components: Components) -> dict[str, str]:
        return {
            f"{company}{PAIRING_MARK}{officer}": f"pairings.{company}.{officer}.handicap.vp"
            for company, officers in components.pairings.items()
            for officer in officers
        }

    def narrator(self, components: Components, rules: Any, state: State, viewer: int | None = None) -> BarrageNarrator:
        return BarrageNarrator(components, rules, state)


BARRAGE = Barrage()
