"""Turns played games into the rows of the result set's tables."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..game.arrays import lists_of, masked, named, table_of
from ..jit.records import Packed, concatenated
from ..model.forward_model import Ending, win_shares
from ..model.strategy import MAX_RULES
from ..play.engine import Batch
from ..study.resolved import ResolvedStudy

GAMES, SEATS = "games", "seats"
RULES_FIRED, OPENING_MOVES = "rules_fired", "opening_moves"
HELD_STATE_BYTES = 8_000_000
Tables = dict[str, Any]


def joined(batches: list[Batch]) -> Batch:
    if len(batches) == 1:
        return batches[0]
    states = concatenated([batch.states for batch in batches])
    outcomes = concatenated([batch.outcomes for batch in batches])
    return Batch(batches[0].first, states, outcomes, batches[-1].last_moves)


def stacked(parts: list[Tables]) -> Tables:
    return {name: pa.concat_tables(part[name] for part in parts).combine_chunks() for name in parts[0]}


class RowMaker:
    def __init__(self, study: ResolvedStudy) -> None:
        self._study, self._game = study, study.seated_game()
        self._components = [study.components(scenario) for scenario in range(len(study.scenarios))]

    def _steering(self, outcomes: Packed) -> dict[str, Any]:
        """Return the columns of `seats` that only a study with rules or an opening has."""
        study, players, columns = self._study, self._study.players, dict[str, Any]()
        if rules := study.rules:
            names = list(dict.fromkeys(rule.name for own in rules.values() for rule in own))
            numbers = np.zeros((len(study.roster), MAX_RULES), np.int16)
            for place, bot in enumerate(study.roster):
                numbers[place, : len(rules.get(bot, ()))] = [names.index(rule.name) for rule in rules.get(bot, ())]
            times = outcomes["fired"][:, :players].reshape(-1, MAX_RULES)
            fired = numbers[outcomes["bots"][:, :players]].ravel().repeat(times.ravel())
            columns[RULES_FIRED] = lists_of(named(fired, dict(enumerate(names))), times.sum(axis=1))
        if study.openings:
            has_opening = np.tile(np.isin(np.arange(players), list(study.openings)), len(outcomes))
            columns[OPENING_MOVES] = masked(outcomes["forced"][:, :players].ravel(), has_opening)
        return columns

    def tables(self, scenario: int, batch: Batch) -> Tables:
        study, outcomes, players = self._study, batch.outcomes, self._study.players
        own_games, own_seats = self._game.columns(self._components[scenario], self._components, batch.states, players)
        own_seats |= self._game.recast_columns(self._components[scenario], batch.states, players, study.column_version)
        finished = np.repeat(outcomes["ending"] == Ending.FINISHED, players)
        ranks = outcomes["ranks"][:, :players]
        bot_names = list(study.bot_weights)
        bot_numbers = np.array([bot_names.index(name) for name in study.roster])

        def keys(repeats: int) -> dict[str, Any]:
            return {
                "scenario": named(np.zeros(len(outcomes) * repeats, np.int8), {0: study.scenarios[scenario].name}),
                "game": np.repeat(np.arange(batch.first, batch.first + len(outcomes)), repeats),
                "deal": np.repeat(outcomes["deal"], repeats),
            }

        games: dict[str, Any] = keys(1) | {
            "ending": named(outcomes["ending"], {ending.value: ending.name.lower() for ending in Ending}),
            "decisions": outcomes["decisions"],
        }
        if "ending" in own_games:
            won_by, stopped_by = own_games["ending"].dictionary_decode(), games["ending"].dictionary_decode()
            own_games["ending"] = pc.if_else(masked(finished[::players]), won_by, stopped_by)
        seats = keys(players) | {
            "seat": np.tile(np.arange(1, players + 1, dtype=np.int8), len(outcomes)),
            "bot": named(bot_numbers[outcomes["bots"][:, :players].ravel()], dict(enumerate(bot_names))),
            "win_share": masked(win_shares(outcomes)[:, :players].ravel(), finished),
            "rank": masked(ranks.ravel(), finished),
            "score": outcomes["scores"][:, :players].ravel(),
        }
        return {GAMES: table_of(games | own_games), SEATS: table_of(seats | own_seats | self._steering(outcomes))}


class RowBuffer:
    """Gathers one scenario's consecutive games for a row group.

    A final state can be a hundred times the size of its rows, so states are made into rows a few megabytes at a time.
    """

    def __init__(self, maker: RowMaker, scenario: int) -> None:
        self._maker, self._scenario = maker, scenario
        self._batches: list[Batch] = []
        self._parts: list[Tables] = []
        self.first = self.games = 0

    def add(self, batch: Batch) -> None:
        self.first = self.first if self.games else batch.first
        self.games += len(batch.states)
        self._batches.append(batch)
        if sum(held.states.nbytes for held in self._batches) >= HELD_STATE_BYTES:
            self._convert()

    def _convert(self) -> None:
        if self._batches:
            self._parts.append(self._maker.tables(self._scenario, joined(self._batches)))
            self._batches = []

    @property
    def row_bytes(self) -> int:
        return sum(table.get_total_buffer_size() for part in self._parts for table in part.values())

    def take(self) -> Tables:
        """Return the rows of all the games held, and forget them."""
        self._convert()
        parts, self._parts, self.games = self._parts, [], 0
        return stacked(parts)
