"""Builds the tables of a search for balance as people read them, on the terminal and in its report."""

import polars as pl

from evenkeel.analysis.balancing.result import PROPOSED, BalanceAnswer
from evenkeel.analysis.experiments.names import component_names

from ..core.document import Table
from ..core.numbers import AMOUNT, GAP, RATE
from ..experiments.tables import MEAN_CHANGES, RATES, Formats, named, table_of

BEFORE_AND_AFTER = {**RATES, "baseline": RATE.text}


def changes_table(answer: BalanceAnswer) -> Table:
    return table_of("The proposal", answer.changes, {}, is_open=True)


def rates_tables(answer: BalanceAnswer) -> list[Table]:
    names, is_changed, tables = component_names([answer.start]), answer.outcome == PROPOSED, []
    for grouping in answer.groupings:
        rates = named(answer.rates_by(grouping), grouping, names).rename({"group": grouping.title})
        title = f"Win rates by {grouping.title}{' under the proposal, on fresh seeds' if is_changed else ''}"
        tables.append(table_of(title, rates if is_changed else rates.drop("baseline"), BEFORE_AND_AFTER, is_open=True))
    return tables


def trade_off_table(answer: BalanceAnswer) -> Table:
    rows = answer.trade_off.with_columns(proposed=pl.when("proposed").then(pl.lit("yes")).otherwise(pl.lit("")))
    formats: Formats = {"size": "{:.2f}".format, **dict.fromkeys(("spread", "furthest"), GAP.text)}
    return table_of("The best change of each size, as the model estimates it, in points", rows, formats)


def kept_table(answer: BalanceAnswer) -> Table:
    return table_of("What must stay as it is", answer.kept, {**MEAN_CHANGES, "tolerance": AMOUNT.text}, is_open=True)
