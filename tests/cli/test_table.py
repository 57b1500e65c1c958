import json
import shlex

import polars as pl
import pytest
from click.testing import CliRunner
from statsmodels.regression.linear_model import OLS

from evenkeel.analysis import win_rates
from evenkeel.analysis.tables.adjusted import adjusted_effects
from evenkeel.analysis.tables.closeness import closeness
from evenkeel.analysis.tables.head_to_head import head_to_head
from evenkeel.analysis.tables.means import means
from evenkeel.analysis.tables.ranking import ranked_findings
from evenkeel.analysis.tables.variance_shares import result_sources
from evenkeel.cli import main
from evenkeel.simcore import Study, run


def table(results, line):
    return CliRunner().invoke(main, ["table", str(results.folder), *shlex.split(line)])


def rows(results, line):
    result = table(results, f"{line} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("where", "test"),
    [
        ("'Officer = Viktor'", pl.col("officer") == "viktor"),
        ("officer==\\'viktor\\'", pl.col("officer") == "viktor"),
        ("officer\uff1dviktor", pl.col("officer") == "viktor"),
        ("'officer!=viktor, jill'", ~pl.col("officer").is_in(["viktor", "jill"])),
        ("score>=100.5 --where seat=1,2", (pl.col("score") > 100) & (pl.col("seat") <= 2)),
        ("'decisions<260 and went_first=TRUE'", (pl.col("decisions") < 260) & pl.col("went_first")),
        ("objective=red_sites", pl.col("objective") == "red_sites"),
        ("contracts_taken=S1", pl.col("contracts_taken").list.contains("S1")),
    ],
)
def test_where_keeps_the_seats_that_meet_it(barrage_results, where, test):
    seats = barrage_results.seats().join(barrage_results.games(), on="game").filter(test, company="usa").collect()
    usa = rows(barrage_results, f"--by company --where {where}")[-1]
    assert (usa["n"], usa["win_rate"]) == (len(seats), pytest.approx(seats["win_share"].mean()))


def test_a_seat_counts_once_under_each_item_of_a_list(bsg_results):
    held = bsg_results.seats().filter(pl.col("cards_played").list.contains("Centurion Slayer")).collect()
    (row,) = win_rates(bsg_results, by="cards_played").filter(cards_played="Centurion Slayer").to_dicts()
    assert (row["n"], row["win_rate"]) == (len(held), pytest.approx(held["win_share"].mean()))


def test_a_name_in_a_condition_is_only_ever_text(tmp_path):
    names = ["<b>&$x$", "=1+1", "赤デッキ", "a, b and c<2", "^.*$", "x' OR '1'='1"]
    results = run(Study("bsg", decks=[f"d{n}=rush" for n in range(len(names))], games=30, bots="random"), out=tmp_path)
    renamed = pl.col("deck").replace({f"d{n}": name for n, name in enumerate(names)})
    path = results.manifest.shards[0].path(tmp_path, "seats")
    pl.read_parquet(path).with_columns(renamed).write_parquet(path)
    for name in names:
        assert win_rates(results, by="deck", where=f"deck={name}").select("deck", "n").rows() == [(name, 10)]


def test_a_mean_and_its_interval_agree_with_statsmodels(barrage_results):
    seats = barrage_results.seats().filter(officer="jill").select("deal", "score").collect()
    fit = OLS(seats["score"].to_numpy(), [1] * len(seats)).fit(
        cov_type="cluster", cov_kwds={"groups": seats["deal"].to_numpy()}, use_t=True
    )
    score, energy = rows(barrage_results, "--by officer --where officer=jill --mean score,Energy")
    assert (score["mean"], score["low"], score["high"]) == pytest.approx((fit.params[0], *fit.conf_int()[0]))
    assert energy["measure"] == "energy"
    assert f"{score['low']:.3f}" in table(barrage_results, "--by officer --mean all").stdout


@pytest.mark.parametrize(
    ("line", "analysis"),
    [("--adjusted", adjusted_effects), ("--head-to-head", head_to_head), ("--findings", ranked_findings)],
)
def test_the_other_tables_are_those_of_the_library(bsg_results, line, analysis):
    assert rows(bsg_results, line) == analysis(bsg_results).to_dicts() != []
    assert "cylon_swarm" in table(bsg_results, line).stdout


@pytest.mark.parametrize(
    "analysis", [win_rates, means, adjusted_effects, head_to_head, ranked_findings, closeness, result_sources]
)
def test_every_table_is_also_pandas(bsg_results, analysis):
    found = analysis(bsg_results)
    assert found.to_pandas().shape == found.shape
    assert found["scenario"][0] == "baseline"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--where officer", "Write one like officer=viktor"),
        ("--where officer=", "Write one like"),
        ("--where officer=,", "Write one like"),
        ("--where oficer=jill", "Did you mean officer"),
        ("--where officer=vikter", "Did you mean viktor"),
        ("--where 'officer>jill'", "compare it with = or !="),
        ("--where score=high", "holds numbers"),
        ("--where 'score<nan'", "holds numbers"),
        ("--where game=1,000", "write 1,000 as 1000"),
        ("--where 'score>9999'", "No seat"),
        ("--by base_sites,tiles_used", "hold lists"),
        ("--mean officer", "has no mean"),
        ("--mean enrgy", "Did you mean energy"),
        ("--mean score --adjusted", "one at a time"),
        ("--adjusted --where seat=1", "--where does not apply"),
        ("--head-to-head --by objective", "one column"),
    ],
)
def test_a_bad_question_exits_with_2(barrage_results, line, message):
    result = table(barrage_results, line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
