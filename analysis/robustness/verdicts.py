"""Marks each finding by how it fares with other bots, and measures what a better pilot gains."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.results import Results, opened

from ..experiments.arms import Arm
from ..experiments.comparison import key_columns
from ..stats.paired import differences
from ..stats.verdicts import Gap
from ..tables.adjusted import SYNERGY
from ..tables.balance_tables import BalanceTables, balance_tables
from ..tables.columns import numbers
from ..tables.findings import Finding
from ..tables.group_sums import Grouping
from ..tables.head_to_head import AGAINST, EVEN
from ..tables.names import Key
from ..tables.ranking import findings_of
from ..tables.rates import DEFAULT_BAND, checked_band
from .panel import Member, Panel, read_panel

HOLDS, GROWS, FADES = "holds for all bots", "grows with skill", "fades with skill"
DEPENDS, UNSETTLED = "depends on the bot", "not settled for all bots"
UNCHECKED = "not checked"


UNKNOWN = Gap(0.0, math.inf)


def mark(own: Gap, skills: Sequence[Gap], styles: Sequence[Gap], band: float) -> str:
    """`skills` runs from the weakest bot to the strongest, and has the study's `own` in it."""
    steps = [(lower, higher) for place, lower in enumerate(skills) for higher in skills[place + 1 :]]
    rises = any(higher.exceeds(lower, band) for lower, higher in steps)
    falls = any(lower.exceeds(higher, band) for lower, higher in steps)
    if any(own.is_gone_in(gap, band) for gap in styles):
        return DEPENDS
    if falls and not rises:
        return FADES
    if rises and not falls and skills[-1].is_sure:
        return GROWS
    if any(own.is_gone_in(gap, band) for gap in skills):
        return DEPENDS
    return HOLDS if all(gap.is_sure for gap in (*skills, *styles)) else UNSETTLED


def _rows(balance: BalanceTables, key: Key) -> tuple[pl.DataFrame, str, float]:
    """Return the row that a finding is about, the column of its estimate, and what would be fair."""
    values = dict(key)
    if SYNERGY in values:
        parts = [value for column, value in key if column != SYNERGY]
        synergies = balance.adjusted.filter(term=SYNERGY)
        return synergies.filter([found == parts for found in synergies["parts"].to_list()]), "effect", 0
    table = balance.meetings.get(key[0][0]) if AGAINST in values else balance.rates.get(tuple(values))
    fair = table["fair"][0] if table is not None and len(table) else EVEN
    tests = [pl.col(column).cast(pl.String) == value for column, value in key]
    return pl.DataFrame() if table is None else table.filter(tests), "win_rate", fair


def gap_of(balance: BalanceTables | None, finding: Finding) -> Gap:
    rows, column, fair = _rows(balance, finding.key) if balance else (pl.DataFrame(), "", 0)
    if rows.is_empty() or None in (found := rows.select(column, "low", "high").row(0)):
        return UNKNOWN
    return Gap(math.copysign(1, finding.size) * (found[0] - fair), (found[2] - found[1]) / 2)


@dataclass(frozen=True)
class Robustness:
    panel: Panel
    own: BalanceTables
    others: Mapping[str, BalanceTables]

    @cached_property
    def members(self) -> list[Member]:
        return [member for member, _ in self.panel.members if member.role != "pilot"]

    def balance(self, member: Member) -> BalanceTables | None:
        return self.others.get(member.bot) if member.folder else self.own

    def gaps(self, finding: Finding) -> list[Gap]:
        return [gap_of(self.balance(member), finding) for member in self.members]

    def mark(self, finding: Finding) -> str:
        if gap_of(self.own, finding) == UNKNOWN:  # a game's own section found it, and not the balance tables
            return UNCHECKED
        gaps = list(zip(self.members, self.gaps(finding), strict=True))
        skills, styles = ([gap for member, gap in gaps if member.role == role] for role in ("skill", "style"))
        return mark(gap_of(self.own, finding), skills, styles, self.own.band)

    def rates(self, factor: str) -> pl.DataFrame:
        found = [(member.bot, self.balance(member)) for member in self.members]
        tables = [(bot, balance.rates.get((factor,))) for bot, balance in found if balance]
        named = (table.with_columns(bot=pl.lit(bot)) for bot, table in tables if table is not None)
        return pl.concat(named, how="diagonal")

    def rank_correlations(self, factor: str) -> dict[str, float | None]:
        """Return Spearman's correlation between each bot's ranking and that of the study's own."""
        rates = self.rates(factor).drop_nulls("win_rate")
        both = rates.join(rates.filter(bot=self.panel.own_bot).select(factor, own="win_rate"), on=factor)
        found = both.group_by("bot", maintain_order=True).agg(
            pl.corr("win_rate", "own", method="spearman").fill_nan(None)
        )
        return dict(found.iter_rows())

    def gains(self, factor: str) -> pl.DataFrame | None:
        """Return each value's win rate with the `usual` bot, and with the `better` one alone at a table of those."""
        pilots = [(member, results) for member, results in self.panel.members if member.role == "pilot"]
        if not pilots:
            return None
        (member, results), number = pilots[0], self.own.scenario
        games = min(one.manifest.games_stored(number) for one in (results, self.panel.results))
        usual, better = Arm(self.panel.results, number, games), Arm(results, number, games)
        everyone, piloted = Grouping((factor,)), Grouping((factor,), (("bot", member.bot),))
        before = usual.accumulate([everyone]).rates(everyone)
        after = better.accumulate([piloted]).rates(piloted).of(before.keys)
        found = differences(before, after, is_rate=True)
        figures = {"usual": before.means, "better": after.means, "gain": found.values}
        figures |= dict(zip(("low", "high"), found.interval(), strict=True))
        columns = key_columns(everyone, before.keys, usual) | {name: numbers(one) for name, one in figures.items()}
        return pl.DataFrame(columns).with_columns(bot=pl.lit(member.bot)).sort("gain", descending=True, nulls_last=True)


def robustness_of(panel: Panel, own: Sequence[BalanceTables]) -> Iterator[Robustness]:
    others = [(member.bot, results) for member, results in panel.members if member.folder and member.role != "pilot"]
    tables = (
        [(bot, balance) for bot, results in others for balance in balance_tables(results, own[0].band)] if own else []
    )
    for balance in own:
        yield Robustness(panel, balance, {bot: one for bot, one in tables if one.scenario == balance.scenario})


def bot_verdicts(results: Results, *, band: float = DEFAULT_BAND) -> pl.DataFrame:
    """List each finding of a study that `across_bots` played, with its `mark` and each bot's distance from fair."""
    results = opened(results)
    if not (panel := read_panel(results)):
        raise InputError(f"Only one bot has played {results.folder}. Run its study again with `across_bots()`.")
    rows, bots = [], [member.bot for member, _ in panel.members if member.role != "pilot"]
    for found in robustness_of(panel, balance_tables(results, checked_band(band))):
        for finding in findings_of(found.own):
            sign, about = (
                math.copysign(1, finding.size),
                " ".join(f"{column}={value}".rstrip("=") for column, value in finding.key),
            )
            sizes = [None if gap == UNKNOWN else sign * gap.size for gap in found.gaps(finding)]
            rows.append((finding.scenario, about, finding.verdict, found.mark(finding), *sizes))
    schema = dict.fromkeys(("scenario", "finding", "verdict", "mark"), pl.String) | dict.fromkeys(bots, pl.Float64)
    return pl.DataFrame(rows, schema, orient="row")
