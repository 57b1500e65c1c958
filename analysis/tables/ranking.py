"""What is out of balance, by how much and how surely, in plain sentences."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.game.game import PLAYERS
from evenkeel.simcore.game.lineup import ROLE
from evenkeel.simcore.store.results import Results, opened

from ..stats.verdicts import DEPENDS_ON_SKILL, OUTSIDE_BAND, TOO_STRONG, TOO_WEAK
from .adjusted import SYNERGY
from .balance_tables import BalanceTables, Columns, balance_tables
from .counted_seats import automas, counted_seats
from .expert_check import check_for
from .findings import Finding, ranked
from .head_to_head import AGAINST, EVEN
from .names import Key, display_names, name_of
from .rates import DEFAULT_BAND, checked_band
from .selection import by_scenario, stored_columns
from .typical import TypicalGames

IS_FLAGGED = pl.col("verdict").is_in(OUTSIDE_BAND)
IS_DISPUTED = pl.col("verdict") == DEPENDS_ON_SKILL
MAX_MATCHUPS = 5
"""Where several decks are out of balance, so are most matchups. The matrix has them all."""
OWN_PART = 0.5
"""A finding says so if less than this part of it is left after adjustment."""

Row = dict[str, Any]


def balance_rates(balance: BalanceTables) -> dict[Columns, pl.DataFrame]:
    """The win rates that speak of the game, as those of bots, and of seats that lack the thing, do not."""
    return {columns: rates.drop_nulls(columns) for columns, rates in balance.rates.items() if columns != ("bot",)}


def _range(row: Row) -> str:
    return f"95% interval {100 * row['low']:.1f} to {100 * row['high']:.1f}"


def _with_expert(row: Row) -> str:
    if row.get("expert") is None:
        return ""
    return f" With expert it is {row['expert']:.1%} ({100 * row['expert_low']:.1f} to {100 * row['expert_high']:.1f})."


def _key(columns: Columns, row: Row) -> Key:
    return tuple(
        (column, str(row[column]).lower() if type(row[column]) is bool else str(row[column])) for column in columns
    )


def _adjustment(balance: BalanceTables, key: Key, size: float) -> str:
    """A warning, if the rest of the table accounts for its win rate."""
    (column, value), adjusted = key[0], balance.adjusted.drop_nulls("effect")
    for row in adjusted.filter(term=column, value=value).to_dicts() if len(key) == 1 else ():
        if row["effect"] / size < OWN_PART:
            return f" Allowing for everything else at the table, its own effect is {100 * row['effect']:+.1f} points."
    return ""


def _rate_findings(balance: BalanceTables, names: dict[str, str]) -> Iterator[Finding]:
    tables = balance_rates(balance)
    flagged = [(_key(columns, row), row) for columns in tables for row in tables[columns].filter(IS_FLAGGED).to_dicts()]
    verdicts = {key: row["verdict"] for key, row in flagged}
    for key, row in flagged:
        size, rates = row["win_rate"] - row["fair"], tables[tuple(dict(key))]["win_rate"]
        is_explained = len(key) > 1 and any(verdicts.get((part,)) == row["verdict"] for part in key)
        sentence = (
            f"{' with '.join(name_of(*part, names) for part in key)} is {row['verdict']}, winning "
            f"{row['win_rate']:.1%} of games ({_range(row)}): {100 * abs(size):.1f} points "
            f"{'above' if size > 0 else 'below'} fair."
        )
        if balance.results.study.target is not None:
            sentence = (
                f"With {name_of(*key[0], names)} the game is {row['verdict']}: the players win {row['win_rate']:.1%} "
                f"of games ({_range(row)}), {100 * abs(size):.1f} points {'above' if size > 0 else 'below'} the target."
            )
        follows = is_explained and row["win_rate"] not in (rates.min(), rates.max())
        follows |= key[0][0] != PLAYERS and any(
            one[0][0] == PLAYERS and verdicts[one] == row["verdict"] for one in verdicts
        )
        follows |= key == (("went_first", "false"),) and (("went_first", "true"),) in verdicts
        yield Finding(
            sentence + _with_expert(row) + _adjustment(balance, key, size), size, row["verdict"], key, follows=follows
        )


def _synergy_findings(balance: BalanceTables, names: dict[str, str]) -> Iterator[Finding]:
    for row in balance.adjusted.filter(IS_FLAGGED, term=SYNERGY).to_dicts():
        key, is_good = tuple(zip(balance.model.factors, row["parts"], strict=True)), row["effect"] > 0
        sentence = (
            f"{joined(name_of(*part, names) for part in key)} {'suit' if is_good else 'hamper'} each other: together "
            f"they win {100 * abs(row['effect']):.1f} points {'more' if is_good else 'less'} than their separate "
            f"strengths predict (95% interval {100 * row['low']:+.1f} to {100 * row['high']:+.1f})."
        )
        yield Finding(sentence, row["effect"], row["verdict"], (*key, (SYNERGY, "")))


def _matchup_findings(balance: BalanceTables, names: dict[str, str], others: list[Finding]) -> Iterator[Finding]:
    """Only between two players is finishing ahead the same as winning."""
    verdicts = {finding.key: finding.verdict for finding in others}
    for factor, meetings in balance.meetings.items() if balance.results.study.players == 2 else ():
        found = []
        has_field = counted_seats(balance.results.study, [factor]).column == ROLE
        for row in meetings.filter(IS_FLAGGED if has_field else pl.col("verdict") == TOO_STRONG).to_dicts():
            one, other, is_ahead = (factor, row[factor]), (factor, row[AGAINST]), row["verdict"] == TOO_STRONG
            sentence = (
                f"{name_of(*one, names)} beats {names.get(row[AGAINST], row[AGAINST])} in {'' if is_ahead else 'only '}"
                f"{row['win_rate']:.1%} of their games ({_range(row)}).{_with_expert(row)}"
            )
            follows = verdicts.get((one,)) == row["verdict"] or (is_ahead and verdicts.get((other,)) == TOO_WEAK)
            key = (one, (AGAINST, row[AGAINST]))
            found.append(Finding(sentence, row["win_rate"] - EVEN, row["verdict"], key, follows=follows))
        yield from sorted(found, key=lambda finding: -abs(finding.size))[:MAX_MATCHUPS]


def _disputed(balance: BalanceTables, subject: str, key: Key, row: Row, follows: bool) -> Finding:
    own = next(name for name in balance.results.study.bots if name not in automas(balance.results.study))
    sentence = (
        f"{subject} depends on skill. With {own} it wins {row['win_rate']:.1%} of games ({_range(row)})."
        f"{_with_expert(row)} Fair is {row['fair']:.1%}."
    )
    size = max(row["win_rate"] - row["fair"], row["expert"] - row["fair"], key=abs)
    return Finding(sentence, size, DEPENDS_ON_SKILL, key, follows=follows)


def _disputed_findings(balance: BalanceTables, names: dict[str, str]) -> Iterator[Finding]:
    """A pairing or a matchup comes after the findings on single things, which mostly account for it."""
    for columns, rates in balance_rates(balance).items():
        for row in rates.filter(IS_DISPUTED).to_dicts():
            key = _key(columns, row)
            subject = " with ".join(name_of(*part, names) for part in key)
            yield _disputed(balance, subject, key, row, len(key) > 1 or key == (("went_first", "false"),))
    is_duel = balance.results.study.players == 2 and check_for(balance.results, balance.scenario)
    for factor, meetings in balance.meetings.items() if is_duel else ():
        ahead = meetings.filter(IS_DISPUTED, pl.col("win_rate") > pl.col("expert"))
        for row in ahead.sort(pl.col("expert") - pl.col("win_rate")).head(MAX_MATCHUPS).to_dicts():
            key = (factor, row[factor]), (AGAINST, row[AGAINST])
            subject = f"{name_of(*key[0], names)} against {names.get(row[AGAINST], row[AGAINST])}"
            yield _disputed(balance, subject, key, row, True)


def findings_of(balance: BalanceTables, more: list[Finding] | None = None) -> list[Finding]:
    """A scenario's flagged findings, ranked, each with a typical game. `more` are ranked among them."""
    results, names = balance.results, display_names(balance.results, balance.scenario)
    found = [*_rate_findings(balance, names), *_synergy_findings(balance, names)]
    found += [*_matchup_findings(balance, names, found), *_disputed_findings(balance, names)]
    found += [finding for finding in more or [] if finding.key not in {one.key for one in found}]
    if not found:
        return []
    keys = [tuple(part for part in finding.key if part[0] != SYNERGY) for finding in found]
    stored = stored_columns(results).keys() | {AGAINST}
    keys = [key if dict(key).keys() <= stored else () for key in keys]
    typical = TypicalGames(results, balance.scenario, sorted({column for key in keys for column, _ in key} - {AGAINST}))
    scenario = results.scenarios[balance.scenario]
    return ranked(
        replace(
            finding,
            sentence=finding.sentence + results.study.edition_note(balance.scenario, dict(key).values()),
            scenario=scenario,
            command=typical.command(key, wins=finding.size > 0) if key else "",
        )
        for finding, key in zip(found, keys, strict=True)
    )


def ranked_findings(results: Results, *, band: float = DEFAULT_BAND) -> pl.DataFrame:
    """What is out of balance in each scenario, the largest first, as a report's opening lists it.

    The report may add findings from the game's own sections, such as whom a private building favours.

    `columns` and `values` say what a `finding` is about, `size` is its distance from fair, and `command` replays a
    typical game. Verdicts are corrected for all the comparisons of the report.
    """
    results, tables = opened(results), {}
    schema = dict.fromkeys(["finding", "columns", "values", "size", "verdict", "command"], pl.String) | {
        "size": pl.Float64
    }
    for balance in balance_tables(results, checked_band(band)):
        rows = [
            (
                one.sentence,
                ",".join(dict(one.key)),
                "+".join(filter(None, dict(one.key).values())),
                one.size,
                one.verdict,
                one.command,
            )
            for one in findings_of(balance)
        ]
        tables[results.scenarios[balance.scenario]] = pl.DataFrame(rows, schema=schema, orient="row")
    return by_scenario(tables)
