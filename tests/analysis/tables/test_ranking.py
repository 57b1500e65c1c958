import numpy as np
import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.analysis.tables.balance_tables import balance_tables
from evenkeel.analysis.tables.ranking import IS_FLAGGED, findings_of, ranked_findings

from ..synthetic import holds, lineups, play, store


def test_just_the_planted_effects_are_flagged_and_the_largest_comes_first(tmp_path):
    """The pairings' gains and losses cancel, so that no company or officer is better overall."""
    rng = np.random.default_rng(4)
    pairs = {("usa", "jill"): 1, ("italy", "anton"): 1, ("usa", "anton"): -1, ("italy", "jill"): -1}
    strength = sum(0.5 * sign * holds(company=one, officer=other) for (one, other), sign in pairs.items())
    seats = play(rng, lineups(rng, 6000), strength + 0.3 * (holds(seat=1) - holds(seat=4)))
    results = store(tmp_path / "my results", seats)
    found = ranked_findings(results)
    expected = {("seat", "1"): "too strong", ("seat", "4"): "too weak"}
    for pair, sign in pairs.items():
        for columns in ("company,officer", "company,officer,synergy"):
            expected[columns, "+".join(pair)] = "too strong" if sign > 0 else "too weak"
    assert {(row["columns"], row["values"]): row["verdict"] for row in found.to_dicts()} == expected
    assert found["size"].abs().is_sorted(descending=True)
    first = found.filter(values="1").row(0, named=True)
    rate = seats.filter(seat=1)["win_share"].mean()
    assert first["finding"].startswith(f"Seat 1 is too strong, winning {rate:.1%} of games (95% interval ")
    assert first["command"].startswith(f"evenkeel replay '{results.folder}' --game ")
    for row in found.filter(columns="company,officer").to_dicts():
        company, officer = row["values"].split("+")
        seat = seats.filter(game=int(row["command"].split()[-1]), company=company, officer=officer)
        assert seat["win_share"].item() == (row["verdict"] == "too strong")


@pytest.mark.slow
def test_a_strong_officers_pairings_come_after_the_officer_but_for_the_strongest(tmp_path):
    rng = np.random.default_rng(5)
    found = ranked_findings(store(tmp_path, play(rng, lineups(rng, 2000), 0.6 * holds(officer="jill"))))
    kinds = found.filter(verdict="too strong")["columns"].to_list()
    assert kinds == ["company,officer", "officer", *["company,officer"] * 3]


@pytest.mark.slow
def test_a_circle_of_matchups_is_found_though_every_win_rate_is_fair(tmp_path):
    rng = np.random.default_rng(6)
    beats = {"usa": "italy", "italy": "france", "france": "usa"}
    seats = lineups(rng, 6000, players=2).with_columns(other=pl.col("company").reverse().over("game"))
    is_prey = pl.col("company").replace_strict(beats, default="") == pl.col("other")
    found = ranked_findings(store(tmp_path, play(rng, seats, is_prey.cast(pl.Float64))))
    assert set(found["values"]) == {"+".join(pair) for pair in beats.items()}
    assert set(found["columns"]) == {"company,against"}


def test_verdicts_are_corrected_for_the_whole_report_and_not_one_table(tmp_path):
    rng = np.random.default_rng(7)
    results = store(tmp_path, play(rng, lineups(rng, 1000), 0.5 * holds(seat=1)))
    row = win_rates(results, by="seat").row(0, named=True)
    band = row["win_rate"] - 0.25 - 3 * (row["win_rate"] - row["low"]) / 1.96
    assert win_rates(results, by="seat", band=100 * band)["verdict"][0] == "too strong"
    (balance,) = balance_tables(results, band)
    assert balance.comparisons == 2 * (28 + 4 + 7 + 4 + 4) + 6 + 21
    assert balance.rates["seat",]["verdict"][0] == "undecided"


@pytest.mark.slow
def test_with_every_effect_at_the_bands_edge_nothing_is_flagged_in_95_percent_of_repeats(tmp_path):
    """In turn, every seat, every contract, and every company with all its pairings is two points from fair."""
    rng, repeats, alarms = np.random.default_rng(8), 60, 0
    favoured = {"seat": [1, 2], "starting_contract": ["S1", "S2"], "company": ["usa", "italy"]}
    for repeat in range(repeats):
        column = list(favoured)[repeat % len(favoured)]
        seats = play(
            rng, lineups(rng, 1000), pl.when(pl.col(column).is_in(favoured[column])).then(0.27).otherwise(0.23).log()
        )
        (balance,) = balance_tables(store(tmp_path, seats), 0.02)
        assert (seats["chance"] - 0.25).abs().to_numpy() == pytest.approx(0.02)
        alarms += bool(findings_of(balance) or len(balance.adjusted.filter(IS_FLAGGED)))
    assert alarms <= 0.05 * repeats
