"""Which set-up tiles favour whom: a win rate in the games with a tile, less that in the games without it.

Tiles are dealt at random, so the difference is the tile's doing. All the games of a deal have the same tiles, so the
two rates come from different deals, and their variances add.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from evenkeel.simcore.barrage.data.components import Components
from evenkeel.simcore.barrage.data.plans import bonus_column, headstream_column, neutral_column
from evenkeel.simcore.barrage.terms import Area

from ..stats.intervals import MANY_DEALS, UNDECIDED, DealSums, Floats, corrected_confidence, t_quantile
from .deals import Deals, Held, Names
from .leeghwater import DRAWN
from .ratios import estimate

FAVOURS, HURTS, NO_MATTER = "favours", "hurts", "no matter"
LEFT_OUT, BUILDING = "left out", "private building"


class _Slot(NamedTuple):
    """Where a tile of some kind is laid."""

    kind: str
    place: str
    column: str
    tiles: list[str]


def _slots(components: Components) -> Iterator[_Slot]:
    tiles, setup = components.tiles, components.setup
    yield _Slot("objective", "", "objective", list(tiles.objective))
    for index in range(components.game.rounds):
        yield _Slot("bonus", f"round {index + 1}", bonus_column(index), list(tiles.bonus))
    for headstream in components.map.headstreams:
        yield _Slot("headstream", headstream, headstream_column(headstream), list(setup.headstream_tiles))
    for area in Area:
        yield _Slot("neutral dam", area.name.lower(), neutral_column(area), list(setup.neutral_dam_tiles))
    if components.buildings:
        yield _Slot(BUILDING, "", DRAWN, list(components.buildings))


def _variance(sums: DealSums) -> Floats:
    """Of a win rate. Wilson's centre stands in for the rate, so that a few lost games do not look like certainty."""
    with np.errstate(divide="ignore", invalid="ignore"):
        size, reach = sums.effective_size(), t_quantile(sums.deals) ** 2
        centre = (sums.rate * size + reach / 2) / (size + reach)
        return np.asarray(centre * (1 - centre) / size)


class FavourTally:
    def __init__(self, components: Components, groups: Mapping[str, Names], players: int) -> None:
        self._slots, self._groups, self._players = list(_slots(components)), groups, players
        self._tiles = [(slot.kind, tile, slot.place) for slot in self._slots for tile in slot.tiles]
        self._tiles += [("bonus", tile, LEFT_OUT) for tile in components.tiles.bonus]
        self._members = [(by, name) for by, names in groups.items() for name in names]
        self._members += [("seat", str(seat + 1)) for seat in range(players)]
        self._totals = np.zeros((1 + len(self._tiles), 6 * len(self._members)))
        """The first row is for every deal."""

    def add(self, deals: Deals) -> None:
        seats = deals.seats
        held = [seats.held(by, names) for by, names in self._groups.items()]
        held.append(Held.one_each(seats.numbers("seat") - 1, self._players))
        w, n = map(np.hstack, zip(*map(deals.wins_and_seats, held), strict=True))
        laid = [deals.games.counts(slot.column, slot.tiles) > 0 for slot in self._slots]
        left_out = ~np.any([found for slot, found in zip(self._slots, laid, strict=True) if slot.kind == "bonus"], 0)
        has_tile = sparse.csr_array(np.hstack([np.full((seats.deal_count, 1), True), *laid, left_out]))
        self._totals += has_tile.T @ np.hstack([n > 0, w, n, w * w, w * n, n * n])

    def table(self, band: float) -> pl.DataFrame:
        """A tile that is in every game, or in none, has no rows."""
        totals = self._totals.reshape(len(self._totals), 6, -1).transpose(1, 0, 2)
        having, lacking = totals[:, 1:].reshape(6, -1), (totals[:, :1] - totals[:, 1:]).reshape(6, -1)
        is_known = (having[0] > 1) & (lacking[0] > 1)
        present, absent = DealSums(*having[:, is_known]), DealSums(*lacking[:, is_known])
        shift, error = present.rate - absent.rate, np.sqrt(_variance(present) + _variance(absent))
        deals = np.minimum(present.deals, absent.deals)
        half = t_quantile(deals) * error
        wide = t_quantile(deals, corrected_confidence(len(shift))) * error
        wide[deals < MANY_DEALS] = np.inf
        verdicts = np.select(
            [shift - wide > band, shift + wide < -band, abs(shift) + wide <= band],
            [FAVOURS, HURTS, NO_MATTER],
            UNDECIDED,
        )
        keys = [(*tile, *member) for tile in self._tiles for member in self._members]
        table = pl.DataFrame(keys, dict.fromkeys(["kind", "tile", "place", "by", "who"], pl.String), orient="row")
        return table.filter(is_known).with_columns(
            n=pl.Series(present.n.astype(np.int64)),
            **estimate("with_tile", present.rate, *present.interval()),
            **estimate("without", absent.rate, *absent.interval()),
            **estimate("shift", shift, (shift - half).clip(-1), (shift + half).clip(None, 1), bare=True),
            is_clear=pl.Series(abs(shift) > wide),
            verdict=pl.Series(verdicts, dtype=pl.String),
        )
