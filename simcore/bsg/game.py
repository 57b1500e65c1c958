"""The Battlestar Galactica CCG as the toolkit sees it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

from ..errors import InputError
from ..game.decks import DeckGame
from ..game.game import Columns
from ..game.lineup import DeckRequest, Lineup
from ..game.measures import Measure
from ..game.parameters import Change
from ..jit.records import Packed
from ..play.scripts import Namer
from ..study.bots import DEFAULT_BOT
from .assembly import FORWARD_MODEL
from .bots.words import STRATEGY_WORDS, hand_reader
from .data.components import DATA_FOLDER, Components, shipped_components
from .data.ids import ids_of
from .data.packing import pack_rules
from .data.plans import Entry, make_plan
from .decks import NamedDeck, base_of
from .limits import MAX_PLAYERS, MIN_PLAYERS
from .output import measures
from .output.columns import game_columns, seat_columns
from .output.habits import HABITS
from .output.narration import BsgNarrator
from .output.notation import move_text
from .pending import Step
from .rules import Rules
from .seating import Plan
from .state import State
from .studies.card_changes import checked_card_changes
from .studies.card_sheets import read_card_sheet
from .studies.deck_changes import decks_meant, with_deck_changes
from .studies.lineups import ALL_BUILT_IN, DeckReader, choose_lineup, deck_warnings
from .studies.paths import is_deck_change
from .studies.usage_conditions import replacements, usage_conditions
from .studies.variations import variation

RULES_CACHE_SIZE = 16
SHARED_DEALS_VERSION = 2
"""The engine version of the studies in which several contenders play each deal. It moves apart from the others'."""
EDITIONS = {
    "default": {"attack_on_equal": True, "base_counts_as_asset": True},
    "published": {"attack_on_equal": False, "base_counts_as_asset": False},
}
"""An edition sets the options whose published wording is known (G17)."""


@lru_cache(RULES_CACHE_SIZE)
def _packed(components: str) -> Rules:
    """Compiling the effects takes a third of a second, and a study asks for the same rules several times."""
    return pack_rules(Components.model_validate_json(components))


_KINDS_OF_ACTION = {"mulligan": "mulligans", "challenges": "challenges", "threat": "threats", "missions": "missions"}
"""The kind of action that a column counts, by the first word of its name."""


class Bsg(DeckGame[Components]):
    name = "bsg"
    title = "Battlestar Galactica CCG"
    version = 1
    model = Components
    data_folder = DATA_FOLDER
    player_counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    default_players = MIN_PLAYERS
    setups = ("standard",)
    factors = ("deck",)
    lineup_columns = ("deck", "base", "role", "opponent", "opponent_base", "mirror")
    editions = EDITIONS
    habits = HABITS
    strategy_words = STRATEGY_WORDS
    forward_model = FORWARD_MODEL

    def __init__(self, lineup: Lineup | None = None, bots: Sequence[str] = (DEFAULT_BOT,)) -> None:
        """Without a lineup, the built-in decks meet each other."""
        self._given, self._bots = lineup, bots
        self.headline = ("deck", "went_first") if lineup and len(lineup.lists) == 1 else ("deck",)
        if lineup and lineup.field and len(lineup.contenders) > 1:
            self.version = SHARED_DEALS_VERSION

    @cached_property
    def _lineup(self) -> Lineup:
        return self._given or Lineup(contenders=list(decks := shipped_components().decks), lists=decks)

    @cached_property
    def baseline(self) -> Components:
        shipped = shipped_components()
        return shipped.model_copy(update={"decks": shipped.decks | self._lineup.lists})

    def changed(self, changes: Sequence[Change]) -> Components:
        components = checked_card_changes(self.baseline, changes, self.pack_rules)
        return with_deck_changes(self.baseline, components, changes, list(self._lineup.lists))

    def sheet_changes(self, path: Path) -> list[Change]:
        return read_card_sheet(self.baseline, path)

    def usage_conditions(self, before: Components, after: Components) -> dict[str, pl.Expr]:
        return usage_conditions(before, after)

    def move_namer(self, components: Components, rules: Rules) -> Namer:
        ids = ids_of(components)
        return lambda state, seat, move: [move_text(ids, rules, state, seat, move)]

    def begins_turn(self, state: State, choices: int) -> bool:
        return state.pending[state.depth - 1].step == Step.ACTION

    def hand_reader(self, components: Components, rules: Rules) -> Callable[[Any, int], list[tuple[str, str]]]:
        return hand_reader(components, rules)

    def replacements(self, components: Components) -> dict[str, dict[str, str]]:
        return replacements(self.baseline, components, list(self._lineup.lists))

    def warnings(self, components: Components) -> list[str]:
        return deck_warnings(self.baseline, components, self._lineup)

    def built_in_decks(self) -> list[str]:
        return [ALL_BUILT_IN, *shipped_components().decks]

    def choose_lineup(self, request: DeckRequest, scenarios: Sequence[Sequence[Change]]) -> Lineup:
        return choose_lineup(shipped_components(), request, scenarios)

    def with_lineup(self, lineup: Lineup, bots: Sequence[str]) -> "Bsg":
        return Bsg(lineup, bots)

    def decks_under(self, sources: Sequence[str], changes: Sequence[Change]) -> tuple[Components, list[NamedDeck]]:
        """The components and some decks under a scenario, less its changes to decks that only a study would bring."""
        found = DeckReader(self.baseline, [changes], Path()).read_all(sources)
        game = Bsg(Lineup(contenders=[], lists={named.name: named.deck for named in found}))
        known = list(game.baseline.decks)
        components = game.changed([one for one in changes if not is_deck_change(one) or decks_meant(known, one)[0]])
        return components, [replace(named, deck=components.decks[named.name]) for named in found]

    def variation(self, draw: Random) -> dict[str, Any]:
        return variation(draw)

    def pack_rules(self, components: Components) -> Rules:
        return _packed(components.model_copy(update={"decks": {}, "swaps": {}}).model_dump_json())

    def tidy_fix(self, components: Components, column: str, value: str) -> tuple[str, str]:
        raise InputError(
            f"{self.title} has nothing for `fix=` to hold still but an opening, such as opening_1=mulligan. "
            "Choose decks with `decks=` and `against=`."
        )

    def plan(self, components: Components, players: int, setup: str, fix: Sequence[tuple[str, str]]) -> Plan:
        lineup, roster = self._lineup, self._lineup.roster(self._bots)

        def entry(name: str, weight: float = 1.0) -> Entry:
            pilot = roster.index(lineup.pilots[name]) if name in lineup.pilots else None
            return Entry(name, components.decks[name], pilot, weight, lineup.lists[name], components.swaps.get(name))

        decks, field = [entry(name) for name in lineup.contenders], [entry(*one) for one in lineup.field]
        return make_plan(components, players, decks, field, [roster.index(bot) for bot in self._bots])

    def columns(
        self, components: Components, study: Sequence[Components], states: Packed, players: int
    ) -> tuple[Columns, Columns]:
        return game_columns(self._lineup, states, players), seat_columns(components, self._lineup, states, players)

    def measures(self, columns: list[str]) -> list[Measure]:
        return measures.MEASURES

    def standings(self, columns: list[str]) -> pl.Expr:
        return pl.col("influence_by_turn")

    def setup_columns(self, columns: list[str]) -> list[str]:
        return ["went_first"]

    def assigned_columns(self, components: Components, setup: str, columns: list[str]) -> list[str]:
        """A base comes with its deck, and going first follows from the base, unless all the bases start level."""
        starts = {components.bases[base_of(components.decks[name])].starting_influence for name in self._lineup.lists}
        brought = [base for base, deck in (("base", "deck"), ("opponent_base", "opponent")) if deck not in columns]
        assigned = [column for column in self.lineup_columns if column not in brought]
        return [*assigned, "went_first"] if len(starts) == 1 else assigned

    def cause_command(self, column: str) -> str:
        if column == "went_first":
            return "evenkeel run bsg --deck rush"
        if column.endswith("base"):
            return "evenkeel whatif bsg --deck rush --against builtin --set decks.rush.base=Celestra"
        if kind := _KINDS_OF_ACTION.get(column.partition("_")[0]):
            return f"evenkeel bots ladder bsg --bots heuristic+forbid={kind},heuristic"
        return "evenkeel deck value DECK" if column.startswith("cards_") else super().cause_command(column)

    def narrator(self, components: Components, rules: Rules, state: State, viewer: int | None = None) -> BsgNarrator:
        return BsgNarrator(components, rules, self._lineup.seated, state, viewer)


BSG = Bsg()
