"""How the games go: endings, length, influence and threat by turn, attacks and jumps."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.limits import RECORDED_TURNS
from evenkeel.simcore.bsg.seating import PAIR

from ..stats.blocks import FEW_BLOCKS, BlockSums, block_of
from ..stats.intervals import Floats, Ints
from ..stats.paired import stratified_differences
from ..stats.verdicts import GAP
from ..tables.columns import beside, counts, difference_columns, mean_columns, share_columns, verdict_column
from .deals import LEFT_OUT, LENGTHS, Chunk, Source, codes_of, items_of, length_class, new_sums

INFLUENCE, ELIMINATION, TIE = "influence", "elimination", "tie"
ENDINGS = (INFLUENCE, ELIMINATION, TIE, "unfinished", "fault")
COUNTED = ("turns", "attacks", "jumps")
WINNERS, OTHERS = "winners", "others"
_CALM, _ATTACKED, _JUMPED = range(3)
_GAMES = ["ending", "winners", "attacks", "jumps", "threat_by_turn", "fleet_defence_by_turn"]
_SEATS = ["influence_by_turn", "eliminated_turn", "base_used"]
_TURNS = np.arange(1, RECORDED_TURNS + 1)


class _Histogram:
    """How many games of each block have each value."""

    def __init__(self) -> None:
        self.counts = np.zeros((LEFT_OUT + 1, 1))

    def add(self, block: Ints, values: Ints) -> None:
        self.counts = np.pad(self.counts, [(0, 0), (0, max(0, int(values.max()) + 1 - self.counts.shape[1]))])
        np.add.at(self.counts, (block, values), 1.0)

    def of_all(self, counts: Floats) -> BlockSums:
        return BlockSums(counts, np.broadcast_to(self.counts.sum(axis=1, keepdims=True), counts.shape)).counted()


class Play:
    def __init__(self, source: Source) -> None:
        self._source, decks = source, len(source.decks)
        self._histograms = {column: _Histogram() for column in ("ending", *COUNTED)}
        self._pairs, self._bases = new_sums(decks, decks), new_sums(decks)
        self._ways = new_sums(decks)
        self._influence = new_sums(decks, 2, RECORDED_TURNS)
        self._tests = {name: new_sums(RECORDED_TURNS) for name in ("threat", "defence", "attack")}
        self._events = new_sums(3, decks, decks if source.players == PAIR else 1, LENGTHS)
        self.columns: Sequence[str] = [*_GAMES, *_SEATS]

    def add(self, chunk: Chunk) -> None:
        self._add_games(chunk)
        self._add_seats(chunk)

    def _add_games(self, chunk: Chunk) -> None:
        games, players = chunk.games, self._source.players
        block = chunk.block[::players]
        ending = np.where(games["winners"].to_numpy() > 1, ENDINGS.index(TIE), codes_of(games["ending"], ENDINGS))
        self._histograms["ending"].add(block_of(games["deal"].to_numpy(), FEW_BLOCKS), ending)
        for column in COUNTED:
            self._histograms[column].add(block, games[column].to_numpy())
        alone = np.where(chunk.won == 1, chunk.rated, LEFT_OUT)
        self._ways.add(self._ways.place(alone, chunk.deck), ending.repeat(players) == ENDINGS.index(INFLUENCE))
        (rows, turn, threat), defence = items_of(games["threat_by_turn"]), items_of(games["fleet_defence_by_turn"])[2]
        attack = threat >= defence if self._source.components.options.attack_on_equal else threat > defence
        for sums, values in zip(self._tests.values(), (threat, defence, attack), strict=True):
            sums.add(sums.place(block[rows], turn), values)

    def _add_seats(self, chunk: Chunk) -> None:
        players, seats = self._source.players, chunk.seats
        decks, won = chunk.deck.reshape(-1, players), chunk.won.reshape(-1, players)
        for seat, other in permutations(range(players), 2):
            self._pairs.add(self._pairs.place(chunk.block[::players], decks[:, seat], decks[:, other]), won[:, seat])
        self._bases.add(self._bases.place(chunk.block, chunk.deck), seats["base_used"].to_numpy())

        rows, turn, influence = items_of(seats["influence_by_turn"])
        is_live = turn < seats["eliminated_turn"].fill_null(RECORDED_TURNS).to_numpy()[rows]
        places = self._influence.place(chunk.block, chunk.deck, chunk.won == 0, 0)[rows] + turn
        self._influence.add(places[is_live], influence[is_live].clip(min=0))

        attacks, jumps = (chunk.games[column].to_numpy().repeat(players) for column in ("attacks", "jumps"))
        event = np.select([jumps > 0, attacks > 0], [_JUMPED, _ATTACKED], _CALM)
        opponent = decks[:, ::-1].ravel() if players == PAIR else 0
        places = self._events.place(chunk.rated, event, chunk.deck, opponent, length_class(chunk.turns))
        self._events.add(places, chunk.won)

    @property
    def pair_wins(self) -> Floats:
        """By block: what each deck won at tables with each other one."""
        return self._pairs.counted().w

    def _shares(self, histogram: _Histogram, name: str, values: Any) -> pl.DataFrame:
        sums = histogram.of_all(histogram.counts)
        table = pl.DataFrame(
            {name: values[: sums.w.shape[1]], **share_columns(sums.clustered(self._source.games_in_deal), "share")}
        )
        return table.with_columns(n=pl.Series(sums.w.sum(axis=0), dtype=pl.Int64)).filter(pl.col("n") > 0)

    def endings(self) -> pl.DataFrame:
        table = self._shares(self._histograms["ending"], "ending", ENDINGS)
        return table.sort("n", descending=True, maintain_order=True)

    def distribution(self, column: str) -> pl.DataFrame:
        histogram = self._histograms[column]
        return self._shares(histogram, "value", np.arange(histogram.counts.shape[1]))

    def averages(self) -> pl.DataFrame:
        tables = []
        for column in COUNTED:
            histogram = self._histograms[column]
            values = np.arange(histogram.counts.shape[1])[:, np.newaxis]
            mean, some = (histogram.of_all(histogram.counts @ weights) for weights in (values, values > 0))
            at_all = beside(share_columns(some.clustered(self._source.games_in_deal), "any"))
            tables.append(pl.DataFrame({"measure": [column], **mean_columns(mean.clustered()), **at_all}))
        return pl.concat(tables).with_columns(pl.col("low").clip(0)).filter(pl.col("n") > 0)

    def ways_to_win(self) -> pl.DataFrame:
        found = share_columns(self._ways.counted().clustered(1), "on_influence")
        table = pl.DataFrame({"deck": self._source.decks, **found}).filter(pl.col("n") > 0)
        return table.sort("on_influence", descending=True, maintain_order=True)

    def base_use(self) -> pl.DataFrame:
        source = self._source
        names, groups = np.unique([base.name for base in source.bases.values()], return_inverse=True)
        found = share_columns(
            self._bases.counted().pooled(groups).clustered(source.games_in_deal * source.players), "used"
        )
        return pl.DataFrame({"base": names.tolist(), **found})

    def influence(self, by_deck: bool) -> pl.DataFrame:
        column, names = ("deck", self._source.decks) if by_deck else ("players", [WINNERS, OTHERS])
        keys = {column: [name for name in names for _ in _TURNS], "turn": np.tile(_TURNS, len(names))}
        table = pl.DataFrame(
            keys | mean_columns(self._influence.counted().over(1 if by_deck else 0).clustered(), "influence")
        )
        return table.with_columns(pl.col("low").clip(0)).filter(pl.col("n") > 0)

    def threat(self) -> pl.DataFrame:
        threat, defence, attack = (sums.counted() for sums in self._tests.values())
        columns = beside(mean_columns(threat.clustered(), "threat")) | beside(
            mean_columns(defence.clustered(), "defence")
        )
        columns |= beside(share_columns(attack.clustered(self._source.games_in_deal), "attack"))
        table = pl.DataFrame({"turn": _TURNS, "n": counts(threat.sizes), **columns})
        return table.with_columns(pl.col("threat_low", "defence_low").clip(0)).filter(pl.col("n") > 0)

    def gains(self, from_jumps: bool) -> pl.DataFrame:
        source, events = self._source, self._events.counted()
        given, rest = (
            (events[_JUMPED], events[_ATTACKED]) if from_jumps else (events[_ATTACKED:].over(0), events[_CALM])
        )
        decks = np.arange(len(source.decks)).repeat(given.n[0, 0].size)
        columns: dict[str, Any] = {"deck": source.decks}
        for name, sums in (("with", given), ("without", rest)):
            columns |= beside(share_columns(sums.pooled(decks).clustered(source.rated_in_deal), name), with_n=True)
        gains = stratified_differences(given, rest, decks)
        table = pl.DataFrame(columns | difference_columns(gains, "gain")).with_columns(
            verdict_column(gains, source.band, GAP)
        )
        table = table.filter(pl.col("deck").is_in(source.lineup.contenders))
        return table.sort("gain", descending=True, nulls_last=True, maintain_order=True)
