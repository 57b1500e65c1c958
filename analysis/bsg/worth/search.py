"""Improves a deck by hill climbing, in rounds.

A round first explores by Thompson sampling (Thompson, 1933): each deck that it plays has the swaps that are best under
one draw from the card model's posterior. So a game tests several cards, and a card that does badly is soon dropped.
Then it races the most promising swaps against the current deck on new deals, and takes them only if they win.
Where the base may change, some rounds end with a race of the bases.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.data.components import DeckTable
from evenkeel.simcore.bsg.decks import cards_of

from ...stats.intervals import Floats, Ints
from .card_model import CardModel
from .card_sums import CardUsage, Pairs, blocks_of
from .choices import Choices
from .deck_trials import DeckTrials, Played, Version
from .races import games_until, leaders

OPENING_SHARE = 0.01
FIRST_DEALS = 32
ROUND_GAMES, MIN_ROUNDS, MAX_ROUNDS = 25_000, 3, 10
RACE_SHARE = 0.3
BATCH_GAMES, MAX_BATCHES = 3000, 12
BATCH_DECKS, MIN_DEALS = 48, 8
TRIED_SWAPS = 10
RACED_SWAPS = (2, 6, 12)
MIN_Z = 1.5
"""A deck must win a race by this many standard errors."""
IDLE_DRAWS, IDLE_SHARE = 15, 0.02
"""A card is idle if it was drawn in that many games, and played in less than that share of them."""
BASE_ROUNDS, BASE_SHARE = 4, 0.5
"""The bases race after the last round and after every fourth before it, with this share of a round's games."""
OTHER_BOTS = 0.25
"""The games so far keep this weight when the search goes on with other bots."""


def _winner(deals: range, results: Sequence[Played], errors: float) -> tuple[int, float] | None:
    """Return the place among the rivals, and the win rate, of the one that most surely leads the first deck."""
    pairs = Pairs([str(number) for number in range(len(results) - 1)])
    for number, played in enumerate(results[1:]):
        pairs.add(str(number), blocks_of(deals), results[0].wins, played.wins)
    gains = pairs.gains
    margins = np.nan_to_num(gains.values - errors * np.sqrt(gains.variances), nan=-np.inf)
    return (int(margins.argmax()), float(pairs.after.means[margins.argmax()])) if margins.max() > 0 else None


class Search:
    """It plays until that `share` of the whole budget is spent. One that `is_quiet` does not say how it is doing."""

    def __init__(
        self, trials: DeckTrials, choices: Choices, name: str, seed: int, share: float, *, is_quiet: bool = False
    ) -> None:
        self._trials, self._choices, self._name, self._share = trials, choices, name, share
        self._rng, self._is_quiet = np.random.default_rng(seed), is_quiet
        self.best, self.base = choices.start, choices.bases[0]
        drawn, played = (column.to_numpy() for column in self._open().select("drawn", "played"))
        self._is_idle = (drawn >= IDLE_DRAWS) & (played < IDLE_SHARE)
        self._card_model = CardModel([choices.components.cards[key] for key in choices.keys], choices.start, played)

    @property
    def worths(self) -> Floats:
        return self._card_model.worths

    @property
    def deck(self) -> DeckTable:
        return self._choices.deck(self.best, self.base)

    @property
    def _left(self) -> int:
        return games_until(self._trials, self._share)

    def _play(self, decks: Sequence[Ints], games: float, watched: Sequence[str] = ()) -> tuple[range, list[Played]]:
        return self._play_decks([self._choices.deck(copies, self.base) for copies in decks], games, watched)

    def _play_decks(
        self, decks: Sequence[DeckTable], games: float, watched: Sequence[str] = ()
    ) -> tuple[range, list[Played]]:
        """Play about this many games in all, on deals that are new to the search."""
        deals, like = self._trials.new_deals(max(2, int(games / len(decks)))), self.deck
        return deals, self._trials.play([Version(deck, like, self._name, watched) for deck in decks], deals)

    def _open(self) -> pl.DataFrame:
        """Measure how often the bot plays each card of the deck. A budget in minutes learns the speed from this."""
        held, usage, done = list(cards_of(self.deck)), CardUsage(self._choices.keys), 0
        while not done or 2 * done < OPENING_SHARE * self._left:
            deals, (played,) = self._play([self.best], max(FIRST_DEALS, done), held)
            usage.add(held, blocks_of(deals), played)
            done += len(deals)
        return usage.table()

    def _explore(self, games: float, ceiling: Ints) -> None:
        batches = int(np.clip(games // BATCH_GAMES, 1, MAX_BATCHES))
        count = int(np.clip(games / batches // MIN_DEALS, 2, BATCH_DECKS))
        for _ in range(batches):
            draws = self._card_model.draws(self._rng, count - 1)
            decks = [self.best, *(self._choices.best_swaps(self.best, row, TRIED_SWAPS, ceiling) for row in draws)]
            decks = list(np.unique(decks, axis=0))
            if len(decks) > 1:
                _, results = self._play(decks, games / batches)
                self._card_model.learn(np.array(decks), np.array([played.wins for played in results]))

    def _race(self, proposed: Sequence[Ints], games: float, errors: float) -> None:
        """The best of these decks takes over, if it is ahead by that many standard errors."""
        rivals = [copies for copies in np.unique(proposed, axis=0) if (copies != self.best).any()]
        if not rivals:
            return
        deals, results = self._play([self.best, *rivals], games)
        self._card_model.learn(np.array([self.best, *rivals]), np.array([played.wins for played in results]))
        if winner := _winner(deals, results, errors):
            self.best = rivals[winner[0]]
            self._take_over(winner[1])

    def _race_bases(self, games: float) -> None:
        """Half the games find the best of the other bases, and the rest race it against the deck's own."""
        others = [base for base in self._choices.bases if base != self.base]
        versions = [Version(self._choices.deck(self.best, base), self.deck, self._name) for base in others]
        (place,) = leaders(self._trials, versions, games / 2, 1)
        if winner := _winner(*self._play_decks([self.deck, versions[place].deck], games / 2), MIN_Z):
            self.base = others[place]
            self._take_over(winner[1])

    def _take_over(self, rate: float) -> None:
        self._card_model.discount()
        name = self._choices.components.bases[self.base].name
        changes = f"{self._choices.changed(self.best)} copies swapped"
        changes += "" if self.base == self._choices.bases[0] else f", with {name} as the base"
        if not self._is_quiet:
            self._trials.note(f"Best so far: {changes}, winning about {rate:.0%}.")

    def _ceiling(self) -> Ints:
        """An idle card that has gone stays out, unless that is the only way to make room for another swap."""
        ceiling, is_full = self._choices.ceiling(self.best), self._choices.changed(self.best) >= self._choices.swaps
        return ceiling if is_full else np.where(self._is_idle, self.best, ceiling)

    def _replace_idle(self, games: float) -> None:
        """A card that is never played still serves as a resource, so its loss is small and hard to prove.

        But any playable card can serve as one too, so here a lead of any size will do.
        """
        if count := int((self.best - self._choices.least)[self._is_idle].sum()):
            worths = np.where(self._is_idle, self.worths.min() - 1, self.worths)
            self._race([self._choices.best_swaps(self.best, worths, count, self._ceiling())], games, 0.0)

    def _swap_cards(self, later: float) -> None:
        """Leave games for so many later rounds."""
        self._explore((1 - RACE_SHARE) * self._left / (later + 1), self._ceiling())
        self._replace_idle(RACE_SHARE * self._left / (later + RACE_SHARE) / len(RACED_SWAPS))
        worths, ceiling = self.worths, self._ceiling()
        proposed = [self._choices.best_swaps(self.best, worths, count, ceiling) for count in RACED_SWAPS]
        self._race(proposed, RACE_SHARE * self._left / (later + RACE_SHARE), MIN_Z)

    def run(self) -> None:
        rounds = int(np.clip(self._left // ROUND_GAMES, MIN_ROUNDS, MAX_ROUNDS)) if self._choices.can_swap else 1
        base_share = BASE_SHARE if len(self._choices.bases) > 1 else 0
        for later in reversed(range(rounds)):
            rest = later + base_share * (later // BASE_ROUNDS + 1)
            if self._choices.can_swap:
                self._swap_cards(rest)
            if base_share and not later % BASE_ROUNDS:
                self._race_bases(self._left * base_share / rest)

    def go_on(self, trials: DeckTrials, share: float, *, is_quiet: bool = False) -> None:
        """Search on from the best deck and all that is known of the cards, until a larger share is spent."""
        if trials is not self._trials:
            self._card_model.discount(OTHER_BOTS)
        self._trials, self._share, self._is_quiet = trials, share, is_quiet
        self.run()
