"""Lets a metagame settle, by the double oracle method (McMahan and others, 2003).

Each round solves the matchup table for its equilibrium, builds the best answer to that mix, and adds it to the table.
"""

from collections.abc import Sequence
from itertools import count
from math import comb

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.data.components import DeckTable
from evenkeel.simcore.bsg.decks import NamedDeck
from evenkeel.simcore.errors import InputError

from ...session.session import seed_for
from ...stats.intervals import Floats
from ..equilibrium import MIN_MEETINGS, equilibrium, solved
from .checks import win_rates
from .construction import Construction
from .deck_trials import DeckTrials, Version
from .judges import Judges
from .limits import limits_to_build
from .races import deals_for, share_spent
from .setting import Setting

EVEN = 0.5
MIN_PAIR_DEALS = 2 * MIN_MEETINGS
# Shares of one metagame's games
TABLE_SHARE, CLOSE_SHARE, ANSWER_SHARE = 0.07, 0.03, 0.01
CLOSE = 0.45
"""The decks that win this often against the last mix decide its shares, so they meet for more games."""
MIN_SHARE = 1e-6
ANSWER = "answer"


class Metagame:
    """The search, the table and the tests of the answers each have their own seed, so no answer flatters itself."""

    def __init__(self, judges: Judges, setting: Setting) -> None:
        self._setting, self._limits = setting, limits_to_build(setting)
        self._search, self._table, self._tests = (judges.trials(setting, one) for one in ("", "table", "answers"))
        self._reserves: list[DeckTable] = []
        """These lost the last round's heats. They go on from there, so that other kinds of deck can catch up."""
        self._wins: dict[tuple[int, int], Floats] = {}
        """For each pair of places, the lower first, it has the first deck's wins."""
        self._rounds: list[pl.DataFrame] = []
        self.decks: list[NamedDeck] = []

    def _meet(self, places: Sequence[int], opponent: int, deals: int) -> None:
        self._table.face([(self.decks[opponent], 1.0)])
        versions = [Version(self.decks[place].deck, self.decks[place].deck) for place in places]
        for place, played in zip(places, self._table.play(versions, self._table.new_deals(deals)), strict=True):
            self._wins[place, opponent] = np.append(self._wins.get((place, opponent), []), played.wins)
            if np.isfinite(self._wins[place, opponent]).sum() < MIN_MEETINGS:
                raise InputError(
                    f"Decks {self.decks[place].name} and {self.decks[opponent].name} finished under {MIN_MEETINGS} of "
                    f"{deals:,} games, so the mix cannot be found. `evenkeel run` shows how this scenario's games end."
                )

    def _add(self, named: NamedDeck, deals: int) -> None:
        self.decks.append(named)
        self._meet(range(len(self.decks) - 1), len(self.decks) - 1, deals)

    @property
    def _won(self) -> Floats:
        won = np.zeros((len(self.decks), len(self.decks)))
        for (first, second), wins in self._wins.items():
            won[first, second], won[second, first] = np.nansum(wins), np.nansum(1 - wins)
        return won

    def _solved(self) -> Floats:
        won = self._won
        return solved(won / np.maximum(won + won.T, 1))

    @property
    def field(self) -> list[tuple[NamedDeck, float]]:
        """Return the decks of the present mix, with their shares."""
        shares = self._solved()[0].round(9).tolist()
        return [(named, share) for named, share in zip(self.decks, shares, strict=True) if share > MIN_SHARE]

    def _answer(self, number: int, until: float) -> DeckTable:
        self._search.face(self.field)
        seed = seed_for(self._setting.study.seed, ANSWER, number)
        construction = Construction(self._search, self._setting.components, self._limits, seed)
        construction.run(until, [*(named.deck for named in self.decks), *self._reserves], is_quiet=True)
        self._reserves = [stage.deck for stage in construction.stages if stage.name == "heat"]
        return construction.deck

    def _named(self, deck: DeckTable) -> NamedDeck:
        taken = {named.name for named in self.decks}
        name = next(name for number in count(1) if (name := f"{ANSWER}-{number}") not in taken)
        return next((named for named in self.decks if named.deck == deck), NamedDeck(name, deck))

    def _test(self, number: int, named: NamedDeck, deals: int) -> None:
        self._tests.face(field := self.field)
        (played,) = self._tests.play([Version(named.deck, named.deck)], self._tests.new_deals(deals))
        mix = ", ".join(f"{one.name} {share:.0%}" for one, share in sorted(field, key=lambda entry: -entry[1]))
        row = pl.DataFrame({"round": [number], "deck": [named.name], "against": [mix]})
        self._rounds.append(row.hstack(win_rates(played.wins[np.newaxis], EVEN)))
        if (rate := self._rounds[-1]["win_rate"][0]) is not None:
            self._tests.note(f"Round {number}: {named.name} wins {rate:.0%} against {mix}.")

    def settle(self, rounds: int, until: float) -> None:
        """Play until that share of the whole budget is spent."""
        trials, starts = self._table, self._setting.decks
        span, pairs = max(0.0, until - share_spent(trials)), comb(len(starts) + rounds, 2)
        deals = max(MIN_PAIR_DEALS, deals_for(trials, TABLE_SHARE * span, pairs))
        for named in starts:
            self._add(named, deals)
        for number in range(1, rounds + 1):
            later = rounds - number + 1
            unplayed = (comb(len(self.decks) + later, 2) - comb(len(self.decks), 2)) / pairs
            kept = span * (TABLE_SHARE * unplayed + CLOSE_SHARE + ANSWER_SHARE * later / rounds)
            now = share_spent(trials)
            named = self._named(self._answer(number, now + (until - kept - now) / later))
            self._test(number, named, deals_for(trials, ANSWER_SHARE * span, rounds))
            if named not in self.decks:
                self._add(named, deals)
        close = np.flatnonzero(self._solved()[1] >= CLOSE).tolist()
        for place, opponent in enumerate(close):
            self._meet(close[:place], opponent, deals_for(trials, CLOSE_SHARE * span, max(1, comb(len(close), 2))))

    def against_mix(self, trials: DeckTrials, decks: Sequence[NamedDeck], deals: int) -> pl.DataFrame:
        """Give the mix's win rate against each of these decks."""
        trials.face(self.field)
        results = trials.play([Version(named.deck, named.deck) for named in decks], trials.new_deals(deals))
        rates = win_rates(1 - np.array([played.wins for played in results]), EVEN)
        return pl.DataFrame({"against": [named.name for named in decks]}).hstack(rates)

    def mix(self) -> pl.DataFrame:
        return equilibrium([named.name for named in self.decks], self._won, np.arange(len(self.decks)))

    def rounds(self) -> pl.DataFrame:
        return pl.concat(self._rounds)

    def matchups(self) -> pl.DataFrame:
        """Each pair has a row from either side."""
        names = [
            (self.decks[one].name, self.decks[other].name) for pair in self._wins for one, other in (pair, pair[::-1])
        ]
        rates = [win_rates(np.array([wins, 1 - wins]), EVEN) for wins in self._wins.values()]
        pairs = pl.DataFrame(names, dict.fromkeys(("deck", "opponent"), pl.String), orient="row")
        return pairs.hstack(pl.concat(rates or [win_rates(np.zeros((0, 1)), EVEN)]))
