"""Measures what each component is worth: one seat plays a result set's deals again without it, or with another instead.

The trials are result sets of their own, in a folder of that result set.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.game.game import SWAP, WITHOUT
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.store.deals import one_pass
from evenkeel.simcore.store.manifest import MANIFEST
from evenkeel.simcore.store.results import Results, ResultSet, opened
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.session import Entry, open_session
from ..stats.blocks import BLOCKS, BlockSums, block_of
from ..stats.paired import differences
from ..stats.verdicts import CARD_VALUE, HELPS, HURTS, SELDOM_CHOSEN, TOO_STRONG
from ..tables.columns import counts, difference_columns, numbers, verdict_column
from ..tables.declared import ITEM, Occurrences
from ..tables.rates import DEFAULT_BAND, checked_band
from ..tables.selection import by_scenario, played
from .arms import Arm

FOLDER = "trials"
LEAST_GAMES = 200
"""Each trial plays this many games, if the result set has them, however many components there are."""
MOST_WORTH = 0.2
"""A component is too strong if a seat that goes without it loses more than this share of a fair win rate."""
SELDOM = 0.05
"""If fewer players than this use a component, its value says more of the bot than of the component."""

Fix = tuple[str, str]
Trial = tuple[Fix, str, str]
"""It is what is fixed, and the table and the name of the component."""


def _trials(study: ResolvedStudy, of: str | None, swap: str | None) -> list[Trial]:
    """A study that already takes a component away has none, and nor has an earlier draft of the game."""
    game = study.seated_game()
    if study.engine_version != game.version or any(column in (WITHOUT, SWAP) for column, _ in study.fix):
        return []
    components = study.components(0)
    known = game.removable(components, study.players, in_piles=swap is not None)
    if of is not None and known:
        of = choose(of, dict.fromkeys(table for table, _ in known.values()), "table of components called")
    known = {key: one for key, one in known.items() if of in (None, one[0])}
    if swap is None or not known:
        return [((WITHOUT, key), *one) for key, one in known.items()]
    other, every = game.tidy_fix(components, WITHOUT, swap)[1], game.removable(components, study.players)
    table = every[other][0] if other in every else None
    return [((SWAP, f"{key}:{other}"), *one) for key, one in known.items() if key != other and table in (None, one[0])]


def _study(results: ResultSet, fix: Fix) -> ResolvedStudy:
    return results.study.model_copy(update={"fix": sorted([*results.study.fix, fix])})


def _folder_name(fix: Fix) -> str:
    return re.sub(r"[^\w-]", "_", "-".join(fix).replace(":", "-for-"))


def play_trials(
    results: ResultSet, *, of: str | None = None, swap: str | None = None, games: int | None = None, **machine: Any
) -> None:
    """By default the trials together play as many games as the result set has. `machine` is for `open_session`."""
    if not (trials := _trials(results.study, of, swap)):
        return
    stored = results.manifest.games
    games = min(stored, max(LEAST_GAMES, stored // len(trials)) if games is None else games)
    homes = [
        (
            Entry(_study(results, fix), f"{results.manifest.flags} {shlex.join(['--fix', '='.join(fix)])}"),
            results.folder / FOLDER / _folder_name(fix),
        )
        for fix, _, _ in trials
    ]
    with open_session(results.study.game, **machine) as session:
        how = "without each" if swap is None else f"with {swap} in place of each"
        session.begin_stage(f"Playing the first {games:,} games again {how} of {len(trials)} components.")
        session.store(homes, games)


def _tried_wins(arm: Arm) -> BlockSums:
    """The seat on trial moves one on in each game. Where all play together, it stands for them all."""
    sums = BlockSums.zeros(BLOCKS, 1)
    for seats in arm.seats(["seat", "win_share"]):
        own = seats.filter(pl.col("seat") == pl.col("game") % arm.study.players + 1).drop_nulls("win_share")
        sums.add(block_of(own["deal"].to_numpy()), own["win_share"].to_numpy())
    return sums


def _pairs(results: ResultSet, scenario: int, trials: Sequence[Trial]) -> Iterator[tuple[Trial, BlockSums, BlockSums]]:
    usual: dict[int, BlockSums] = {}
    for trial in trials:
        folder = results.folder / FOLDER / _folder_name(trial[0])
        if (folder / MANIFEST).exists() and (tried := ResultSet(folder)).study == _study(results, trial[0]):
            games = min(one.manifest.games_stored(scenario) for one in (results, tried))
            if games and games not in usual:
                usual[games] = _tried_wins(Arm(results, scenario, games))
            if games:
                yield trial, usual[games], _tried_wins(Arm(tried, scenario, games))


def _seldom_chosen(results: ResultSet, scenario: int, trials: Sequence[Trial]) -> list[bool]:
    """Tell for each component whether moves name it, and hardly any player makes one of those."""
    uses = {use: Occurrences(use.column) for use in results.game.uses}
    one_pass(results, scenario, list(uses.values()))
    shares: dict[tuple[str, str], float] = {}
    for use, used in uses.items():
        for item, share in used.table().select(ITEM, "share").iter_rows():
            shares[use.table, item] = max(share or 0, shares.get((use.table, item), 0))
    named = {use.table for use in uses}
    return [
        column == WITHOUT and table in named and shares.get((table, key.rpartition(".")[2]), 0) < SELDOM
        for (column, key), table, _ in trials
    ]


def stored_values(
    results: ResultSet, scenario: int, band: float, of: str | None = None, swap: str | None = None
) -> pl.DataFrame | None:
    """Return the table of `component_values` from the trials that have been played, if any has."""
    if not (results.folder / FOLDER).is_dir() or not (
        pairs := list(_pairs(results, scenario, _trials(results.study, of, swap)))
    ):
        return None
    trials, *sides = zip(*pairs, strict=True)
    usual, tried = (BlockSums(np.hstack([one.w for one in side]), np.hstack([one.n for one in side])) for side in sides)
    found = differences(tried, usual, is_rate=True)
    is_too_strong = (found.interval(len(pairs))[0] > MOST_WORTH * results.study.fair) & (results.study.target is None)
    verdicts = verdict_column(found, band, CARD_VALUE).to_numpy()
    is_untried = np.array(_seldom_chosen(results, scenario, trials)) & ~np.isin(verdicts, (HELPS, HURTS))
    return pl.DataFrame(
        {
            "table": [table for _, table, _ in trials],
            "component": [name for _, _, name in trials],
            "id": [fix[1].partition(":")[0] for fix, _, _ in trials],
            "n": counts(tried.sizes),
            "baseline": numbers(usual.means),
            "changed": numbers(tried.means),
            **difference_columns(found, "value"),
            "verdict": pl.Series(
                np.select([is_too_strong, is_untried], [TOO_STRONG, SELDOM_CHOSEN], verdicts), dtype=pl.String
            ),
        }
    ).sort("value", descending=True, nulls_last=True, maintain_order=True)


def check_question(study: ResolvedStudy, of: str | None, swap: str | None) -> None:
    if not _trials(study, of, swap):
        what = "take away" if swap is None else "swap in a seat's piles"
        raise InputError(
            f"{study.seated_game().title} has no component to {what} here. That needs a game of your own whose moves "
            "name components or whose set-up deals them, a study of its present draft, and no `without` or `swap` in "
            "`fix=`. For BSG's cards, use `evenkeel deck value`."
        )


def component_values(
    results: Results,
    *,
    of: str | None = None,
    swap: str | None = None,
    games: int | None = None,
    band: float = DEFAULT_BAND,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> pl.DataFrame:
    """Measure each component of a kit game, or of its table `of`, by playing a result set's first `games` again.

    One seat wins `baseline` as usual, and `changed` when it goes without the component, or has the component `swap` in
    its place. The `value` is the difference. In a co-operative game, all the seats go without.
    """
    results, band = opened(results), checked_band(band)
    check_question(results.study, of, swap)
    games = None if games is None else bounded(games, "games", 1, MAX_GAMES)
    play_trials(
        results, of=of, swap=swap, games=games, workers=workers, scheduler=scheduler, progress=progress, force=force
    )
    tables = {name: stored_values(results, number, band, of, swap) for number, name in played(results)}
    return by_scenario({name: table for name, table in tables.items() if table is not None})
