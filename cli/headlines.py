"""Prints what stands around a run's headline table. With CSV or JSON it goes to the notes, to leave one table."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from .answers import say
from .output import is_for_people, note, print_table, print_win_rates, table_text

if TYPE_CHECKING:
    from evenkeel.analysis import StrategyAnswer
    from evenkeel.simcore import ResultSet


def _prefix(results: "ResultSet", name: str) -> str:
    return f"In {name}: " if len(results.scenarios) > 1 else ""


def _print_bots(results: "ResultSet", band: float, form: str) -> None:
    from evenkeel.analysis.tables.rates import strongest_first, win_rates
    from evenkeel.reports.core.numbers import RATE

    rates = strongest_first(win_rates(results, by="bot", band=band))
    if is_for_people(form):
        print_table(rates, form)
        click.echo()
    else:
        say(
            (f"{_prefix(results, row['scenario'])}{row['bot']} wins {RATE.estimate(row)}." for row in rates.to_dicts()),
            form,
        )


def _matchups(results: "ResultSet") -> list[str]:
    from evenkeel.analysis.tables.selection import played
    from evenkeel.reports.run.matchups import contenders

    lines = []
    for number, name in played(results):
        for total, matchups in contenders(results, number):
            lines += [_prefix(results, name) + total, *(f"  {one}" for one in matchups)]
    return lines


def _openings(results: "ResultSet") -> list[str]:
    from evenkeel.analysis.tables.forced import forced_moves
    from evenkeel.analysis.tables.selection import played
    from evenkeel.reports.run.strategies import forced_sentences

    told = ((name, forced_sentences(forced_moves(results, number))) for number, name in played(results))
    return [_prefix(results, name) + sentence for name, sentences in told for sentence in sentences]


def _strategies(results: "ResultSet", found: "StrategyAnswer", form: str) -> None:
    from evenkeel.reports.run.strategies import FIRING, rules_table, worth_sentences

    for name in found.rules["scenario"].unique(maintain_order=True):
        own = replace(
            found, **{part: getattr(found, part).filter(scenario=name) for part in ("rules", "worth", "measures")}
        )
        table = rules_table(own.rules)
        text = table_text([table.headings, *table.rows], table.numeric, form)
        say(["", _prefix(results, name) + table.title], form)
        click.echo(f"{text}\n", err=not is_for_people(form))
        say(worth_sentences(own, results.study), form)
    note(FIRING)


def print_headlines(
    results: "ResultSet", by: tuple[str, ...], band: float, form: str, strategies: "StrategyAnswer | None"
) -> None:
    """Without `by`, mixed bots come first, and a field's matchups follow the totals."""
    from evenkeel.analysis.tables.rates import strongest_first, win_rates
    from evenkeel.analysis.tables.selection import Selection

    study, chosen = results.study, Selection.of(results, by or None, None)
    if not by and len(set(study.bots)) > 1 and "bot" not in chosen.columns:
        _print_bots(results, band, form)

    def beneath() -> None:
        if study.has_field and not by:
            say(["", *_matchups(results)], form)
        if study.openings:
            say(["", *_openings(results)], form)
        if strategies:
            _strategies(results, strategies, form)

    print_win_rates(chosen, strongest_first(win_rates(results, by=by or None, band=band)), band, form, beneath)
