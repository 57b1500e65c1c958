"""Words a contender's results against each deck of the field, from the contender's side."""

from evenkeel.analysis.tables.field import DECK, field_matchups
from evenkeel.analysis.tables.rates import selected_rates, strongest_first
from evenkeel.analysis.tables.selection import Selection
from evenkeel.simcore.store.results import ResultSet

from ..core.numbers import RATE, Row

DUEL = 2


def matchup_text(row: Row, players: int) -> str:
    """Only a rate whose interval is clear of an even match is called a win or a loss."""
    rate, rival = RATE.estimate(row), row["opponent"]
    if row["win_rate"] is None:
        return f"finished no game against {rival}"
    if players > DUEL:
        return f"wins {rate} with {rival} at the table"
    if row["low"] > 1 / DUEL:
        return f"beats {rival} {rate}"
    return f"loses to {rival}, winning {rate}" if row["high"] < 1 / DUEL else f"wins {rate} against {rival}"


def contenders(results: ResultSet, scenario: int) -> list[tuple[str, list[str]]]:
    """Return each contender's total with its matchups, the best first."""
    totals = strongest_first(selected_rates(Selection(results, [DECK]), scenario, 0))
    matchups = field_matchups(results, scenario)
    return [
        (
            f"{total[DECK]} wins {RATE.estimate(total)} against the field",
            [matchup_text(row, results.study.players) for row in matchups.filter(deck=total[DECK]).to_dicts()],
        )
        for total in totals.to_dicts()
    ]
