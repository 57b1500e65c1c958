"""The tables of one scenario of a BSG study."""

from functools import cached_property

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.decks import base_of, cards_of
from evenkeel.simcore.bsg.seating import PAIR
from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.store.results import Results, ResultSet, opened, scenario_number

from ..stats.ratings import table_ratings
from ..tables.columns import figure
from ..tables.expert_check import check_for
from ..tables.rates import DEFAULT_BAND, checked_band
from .components import Cards
from .deals import Source
from .equilibrium import equilibrium
from .matchups import WinRates, cycles
from .play import COUNTED, Play
from .unused import unused


class BsgTables:
    """Each method gives a polars frame, in which `low` and `high` are a 95% interval clustered by deal.

    `scenario` is the study's first unless it is named, and `band` is as for `win_rates`. A win rate's verdict is
    corrected for the rows of its table. Tables share one pass over the games, so keep the object to ask for
    several.

    >>> BsgTables("results/decks").cards().head().to_pandas()
    """

    def __init__(
        self,
        results: Results,
        *,
        scenario: str | None = None,
        band: float = DEFAULT_BAND,
    ) -> None:
        results = opened(results)
        self._source = Source(results, scenario_number(results, scenario), checked_band(band), 0)

    @cached_property
    def _sums(self) -> tuple[Cards, Play, WinRates]:
        source = self._source
        sums = _, _, rates = Cards(source), Play(source), WinRates(source)
        source.one_pass(*sums)
        rates.finish()
        if check := check_for(source.results, source.scenario):
            checked = Source(check, source.scenario, source.band, source.comparisons)
            checked.one_pass(experts := WinRates(checked))
            experts.finish()
            rates.set_beside(experts, source.band)
        return sums

    @property
    def _cards(self) -> Cards:
        return self._sums[0]

    @property
    def _course(self) -> Play:
        return self._sums[1]

    @property
    def _rates(self) -> WinRates:
        return self._sums[2]

    def _need_duels(self, table: str) -> None:
        if self._source.players != PAIR or self._source.lineup.field:
            raise InputError(
                f"{table} needs a round robin of two-player games. Run it without `against=` and `players=`."
            )

    def decks(self) -> pl.DataFrame:
        """The win rate of each `--deck`."""
        return self._rates.decks

    def matchups(self) -> pl.DataFrame:
        """The win rate of each `--deck` when each other deck is at the table."""
        return self._rates.matchups

    def cycles(self) -> pl.DataFrame:
        """Threes in which `first` beats `second`, `second` beats `third` and `third` beats `first`, beyond the band."""
        self._need_duels("A table of cycles")
        return cycles(self._rates.matchups)

    def ratings(self) -> pl.DataFrame:
        """Each deck's Bradley-Terry `rating` on the Elo scale, where average is 0. Under 30 deals give no rows."""
        found, decks = table_ratings(self._course.pair_wins), self._source.decks
        figures = (found.values, *found.interval()) if found else np.full((3, len(decks)), np.nan)
        table = pl.DataFrame({"deck": decks, **figure("rating", *figures)}).drop_nulls("rating")
        return table.sort("rating", descending=True, maintain_order=True)

    def equilibrium(self) -> pl.DataFrame:
        """Each deck's `share` of the most even mix that no deck beats, and its win rate `against_mix`.

        `in_mix` is the chance that the deck belongs in it. There are no rows until every pair has met ten times.
        """
        self._need_duels("The equilibrium mix")
        source = self._source
        lists = [(source.components.decks[name], source.lineup.pilots.get(name)) for name in source.decks]
        played = [(base_of(deck), cards_of(deck), pilot) for deck, pilot in lists]
        kinds = np.unique([played.index(deck) for deck in played], return_inverse=True)[1]
        return equilibrium(source.decks, self._course.pair_wins.sum(axis=0), kinds)

    def bases(self) -> pl.DataFrame:
        """Each base's win rate, the `decks` that bring it, and the share of games in which its text was `used`."""
        source = self._source
        brought = pl.DataFrame(
            [(source.bases[deck].name, deck) for deck in source.lineup.contenders], ["base", "decks"], orient="row"
        )
        use = self._course.base_use().select("base", "used", used_low="low", used_high="high")
        extras = brought.group_by("base").agg("decks").join(use, on="base")
        return self._rates.bases.join(extras, on="base", maintain_order="left")

    def going_first(self) -> pl.DataFrame:
        """The win rate of turn 1's first player: in the `games` where a lot chose it, and in all if they differ."""
        return self._rates.going_first

    def endings(self) -> pl.DataFrame:
        """The `share` of all games that had each `ending`."""
        return self._course.endings()

    def ways_to_win(self) -> pl.DataFrame:
        """The share of each deck's outright wins that came `on_influence`. The rest came by elimination."""
        return self._course.ways_to_win()

    def averages(self) -> pl.DataFrame:
        """The `mean` number of turns, attacks and jumps in a finished game, and the share that had `any`."""
        return self._course.averages()

    def distribution(self, measure: str) -> pl.DataFrame:
        """The `share` of finished games with each `value` of `turns`, `attacks` or `jumps`."""
        return self._course.distribution(choose(measure, COUNTED, "measure"))

    def influence(self, *, by_deck: bool = False) -> pl.DataFrame:
        """Mean `influence` after each `turn`, of those who began it: the winners and the others, or each deck."""
        return self._course.influence(by_deck)

    def threat(self) -> pl.DataFrame:
        """Mean `threat` and fleet `defence` at each turn's last test, and the share of tests that bring an `attack`."""
        return self._course.threat()

    def attack_gains(self) -> pl.DataFrame:
        """Each deck's win rate `with` and `without` a Cylon attack, and the `gain` between like games.

        Like games are of the same length and, with two players, against the same deck. It is an association.
        """
        return self._course.gains(from_jumps=False)

    def jump_gains(self) -> pl.DataFrame:
        """As `attack_gains`, for a jump, among the games that had an attack."""
        return self._course.gains(from_jumps=True)

    def cards(self, *, by_deck: bool = False) -> pl.DataFrame:
        """Each card's win rate `in_deck`, in the `opening_hand`, when `drawn` and when `not_drawn`.

        `difference` is drawn less not drawn, within each deck. It leans towards decks that win long games, in which
        more is drawn; `adjusted` compares games of the same length. `played`, `made_resource` and `used` are shares of
        the seats that drew the card. All are associations.
        """
        return self._cards.measures(by_deck)

    def unused(self) -> pl.DataFrame:
        """Cards and bases that were in no deck, or were never played or never did anything in 30 or more `chances`."""
        return unused(self._source, self._cards.counts(), self._course.base_use())


def report_tables(results: ResultSet, scenario: int, band: float, comparisons: int) -> BsgTables:
    """With verdicts corrected for all the `comparisons` of a report. `band` is a fraction."""
    tables = BsgTables.__new__(BsgTables)
    tables._source = Source(results, scenario, band, comparisons)
    return tables
