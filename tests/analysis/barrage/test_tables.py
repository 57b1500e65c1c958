"""Barrage's tables against plain loops over the stored rows, and against statsmodels."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from polars.testing import assert_frame_equal

from evenkeel.analysis import win_rates
from evenkeel.analysis.barrage import deals, side_by_side, tables
from evenkeel.analysis.barrage.side_by_side import measures_side_by_side, runs_of
from evenkeel.analysis.tables.rates import rates_of
from evenkeel.simcore import ResultSet, Study, run
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.manifest import MANIFEST, Checksum, Shard


def rewritten(results, folder, games=None, seats=None, cuts=()):
    """A result set with these rows in place of its own, and a new shard from each game in `cuts`."""
    frames = {
        "games": results.games().collect() if games is None else games,
        "seats": results.seats().collect() if seats is None else seats,
    }
    count = len(frames["games"])
    shards = [Shard(scenario=0, first=a, count=b - a) for a, b in zip([0, *cuts], [*cuts, count], strict=True)]
    for name, frame in frames.items():
        (folder / name).mkdir(parents=True)
        for shard in shards:
            rows = frame.filter(pl.col("game").is_between(shard.first, shard.first + shard.count - 1))
            rows.write_parquet(shard.path(folder, name), use_pyarrow=True, row_group_size=1500)
            shard.tables[name] = Checksum.of(shard.path(folder, name))
    manifest = results.manifest.model_copy(update={"shards": shards, "games": count})
    (folder / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
    return ResultSet(folder)


@pytest.fixture(scope="module")
def found(barrage_results):
    return tables(barrage_results)


@pytest.fixture(scope="module")
def games(barrage_results):
    return barrage_results.games().collect().to_dicts()


@pytest.fixture(scope="module")
def seats(barrage_results, games):
    return [games[seat["game"]] | seat for seat in barrage_results.seats().collect().to_dicts()]


def average(rows, value):
    return pytest.approx(sum(map(value, rows)) / len(rows)) if rows else None


def wins(rows):
    return average(rows, lambda seat: seat["win_share"])


def clustered(values, design, rows, weights=1.0):
    groups = np.array([row["deal"] for row in rows])
    return sm.WLS(values, design, weights).fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)


def test_sites(found, games, seats):
    assert found.sites["structure"].value_counts(sort=True)["count"].to_list() == [23, 20, 20, 20]
    for row in found.sites.to_dicts():
        site, column = row["site"], f"{row['structure']}_sites"
        builders = [seat for seat in seats if site in seat[column]]
        free = sum(
            site not in (game["neutral_mountain"], game["neutral_hill"], game["neutral_plain"]) for game in games
        )
        assert (row["games"], row["n"], row["built"]) == (free, len(builders), pytest.approx(len(builders) / free))
        assert row["win_rate"] == wins(builders)
    pieces = [seat for seat in seats for _ in seat["conduit_sites"]]
    assert found.sites.filter(site="C1L")["any_site"].item() == wins(pieces)


def test_a_builders_interval_is_that_of_any_other_win_rate(found, barrage_results):
    builders = barrage_results.seats().filter(pl.col("conduit_sites").list.contains("C5R")).collect()
    expected = rates_of([builders], [], 0.25, 0.02).select("n", "win_rate", "low", "high")
    assert_frame_equal(found.sites.filter(site="C5R").select(expected.columns), expected)


def test_water(found, games):
    for row in found.water.to_dicts():
        fit = clustered([game[f"drops_into_{row['basin']}"] for game in games], np.ones(len(games)), games)
        assert [row["mean"], row["low"], row["high"]] == pytest.approx([fit.params[0], *fit.conf_int()[0]])
    assert len(found.water) == 12


def test_contracts(found, games, seats):
    assert len(found.contracts) == 55
    for row in found.contracts.to_dicts():
        name, column = row["contract"], "contracts_fulfilled" if row["kind"] == "national" else "contracts_taken"
        takers = [seat for seat in seats if name in seat[column]]
        shown = sum(name in game["contracts_offered"] or name in game["national_contracts"] for game in games)
        assert (row["offered"], row["n"], row["win_rate"]) == (shown, len(takers), wins(takers))
        assert row["taken"] == (pytest.approx(len(takers) / shown) if shown else None)
        assert row["fulfilled"] == average(takers, lambda seat, name=name: name in seat["contracts_fulfilled"])


def test_advanced_tiles_openings_and_turn_order(found, games, seats):
    assert (len(found.advanced_tiles), found.openings["n"].sum(), len(found.turn_order)) == (15, len(seats), 20)
    for row in found.advanced_tiles.to_dicts():
        buyers = [seat for seat in seats if row["tile"] in seat["tiles_bought"]]
        assert (row["bought"], row["win_rate"]) == (pytest.approx(len(buyers) / len(games)), wins(buyers))
        assert row["used"] == average(buyers, lambda seat, row=row: row["tile"] in seat["tiles_used"])
    for row in found.openings.to_dicts():
        players = [seat for seat in seats if seat["opening"] == row["opening"]]
        assert (row["played"], row["win_rate"]) == (pytest.approx(len(players) / len(seats)), wins(players))
        assert row["by_seat_1"] == pytest.approx(sum(seat["seat"] == 1 for seat in players) / len(games))
    for row in found.turn_order.to_dicts():
        assert row["win_rate"] == wins([seat for seat in seats if seat[f"order_{row['round']}"] == row["place"]])


@pytest.mark.parametrize(
    ("table", "key", "column"),
    [
        ("score_sources", {"by": "company", "who": "france", "source": "contracts"}, "vp_contracts"),
        ("score_sources", {"by": "players", "who": "winners", "source": "total"}, "score"),
        ("energy", {"by": "officer", "who": "viktor", "round": 2}, "energy_2"),
        ("actions", {"by": "players", "who": "everyone", "action": "bank"}, "actions_bank"),
        ("abilities", {"by": "company", "who": "usa"}, "company_ability_uses"),
        ("abilities", {"by": "officer", "who": "mahiri"}, "officer_ability_uses"),
    ],
)
def test_means_agree_with_statsmodels(found, seats, table, key, column):
    def weight(seat):
        return seat["win_share"] if key["who"] == "winners" else key["by"] == "players" or seat[key["by"]] == key["who"]

    rows = list(filter(weight, seats))
    fit = clustered([row[column] for row in rows], np.ones(len(rows)), rows, [float(weight(row)) for row in rows])
    estimate = getattr(found, table).filter(**key).select("mean", "low", "high").row(0)
    assert estimate == pytest.approx((fit.params[0], *fit.conf_int()[0]))


def test_the_sources_add_up_to_the_score(found):
    sums = found.score_sources.group_by("who", is_total=pl.col("source") == "total").agg(pl.sum("mean")).sort("who")
    assert sums.filter("is_total")["mean"].to_list() == pytest.approx(sums.filter(is_total=False)["mean"].to_list())


@pytest.mark.parametrize(
    ("tile", "place", "by", "who", "has_tile"),
    [
        ("red_sites", "", "company", "usa", lambda row: row["objective"] == "red_sites"),
        ("bases", "round 2", "officer", "jill", lambda row: row["bonus_2"] == "bases"),
        ("bases", "left out", "seat", "1", lambda row: all(row[f"bonus_{n}"] != "bases" for n in range(1, 6))),
        ("3", "HB", "company", "italy", lambda row: row["headstream_hb"] == "3"),
        ("B6L", "hill", "officer", "anton", lambda row: row["neutral_hill"] == "B6L"),
    ],
)
def test_a_tiles_shift_agrees_with_a_regression(found, seats, tile, place, by, who, has_tile):
    rows = [seat for seat in seats if str(seat[by]) == who]
    fit = clustered([row["win_share"] for row in rows], [[1.0, has_tile(row)] for row in rows], rows)
    row = found.setup_tiles.filter(tile=tile, place=place, who=who).row(0, named=True)
    assert (row["without"], row["shift"]) == pytest.approx(tuple(fit.params))
    assert (row["high"] - row["low"]) / 2 == pytest.approx(1.96 * fit.bse[1], rel=0.1)


def test_only_a_planted_tile_is_flagged(barrage_results, tmp_path):
    """Winners are drawn by lot, but the USA takes half of the games with one objective."""
    games, seats, chance = (
        barrage_results.games().collect(),
        barrage_results.seats().collect(),
        np.random.default_rng(1),
    )
    lots = chance.random((len(games), 4))
    is_given = (games["objective"] == "red_sites").to_numpy() & (chance.random(len(games)) < 0.5)
    lots += is_given[:, np.newaxis] & (seats["company"] == "usa").to_numpy().reshape(-1, 4)
    seats = seats.with_columns(win_share=(lots == lots.max(axis=1, keepdims=True)).ravel().astype(float))
    shifts = tables(rewritten(barrage_results, tmp_path, seats=seats)).setup_tiles
    favoured = shifts.filter(verdict="favours", by="company", who="usa")
    assert favoured["tile"].to_list() == ["red_sites"]
    assert favoured["shift"].item() == pytest.approx(0.375, abs=0.1)
    assert set(shifts.filter("is_clear").select("kind", "by").rows()) == {("objective", "company")}


def test_shards_and_batches_that_cut_deals_change_nothing(found, barrage_results, tmp_path, monkeypatch):
    monkeypatch.setattr(deals, "GAMES_AT_ONCE", 200)
    again = tables(rewritten(barrage_results, tmp_path, cuts=[1, 2, 1003]))
    assert (again.games, again.deals) == (2240, 560)
    for name, table in vars(found).items():
        if isinstance(table, pl.DataFrame):
            assert_frame_equal(getattr(again, name), table)


def test_unfinished_games_are_left_out_and_no_officer_is_a_group(barrage_results, tmp_path):
    seats = barrage_results.seats().collect()
    seats = seats.with_columns(
        win_share=pl.when(pl.col("game") % 7 > 0, pl.col("deal") != 3).then("win_share"),
        officer=pl.when(pl.col("company") != "usa").then("officer"),
    )
    found, finished = tables(rewritten(barrage_results, tmp_path, seats=seats)), seats.drop_nulls("win_share")
    assert (found.games, found.deals) == (len(finished) // 4, 559)
    assert found.sites.filter(site="C1L")["games"].item() == found.games
    nobody = found.energy.filter(pl.col("who").is_null(), round=5)
    assert nobody["mean"].item() == pytest.approx(finished.filter(company="usa")["energy_5"].mean())
    assert found.abilities["who"].null_count() == 0


def test_what_is_never_used_is_named(barrage_results, tmp_path):
    seats = barrage_results.seats().collect()
    seats = seats.with_columns(
        pl.col("conduit_sites", "tiles_used", "contracts_fulfilled").list.filter(
            ~pl.element().is_in(["C2R", "wild_2", "N3"])
        ),
        actions_shop=0,
        officer_ability_uses=pl.col("officer_ability_uses") * (pl.col("officer") != "jill"),
    )
    assert tables(rewritten(barrage_results, tmp_path, seats=seats)).unused.rows() == [
        ("action", "shop"),
        ("officer ability", "jill"),
        ("advanced tile", "wild_2"),
        ("contract", "N3"),
        ("site", "C2R"),
    ]


def test_an_ability_that_is_switched_off_is_not_called_unused(tmp_path):
    (tmp_path / "off.toml").write_text('companies.usa.ability = "none"')
    found = tables(run(Study("barrage", games=4, scenarios=str(tmp_path / "off.toml")), out=tmp_path / "results"))
    assert found.abilities.filter(by="company")["who"].to_list() == ["france", "germany", "italy"]


def test_runs_side_by_side_keep_their_own_rates(barrage_results, tmp_path):
    two = run(Study("barrage", games=40, players=2), out=tmp_path)
    both = side_by_side([barrage_results, two.folder])
    assert both["run"].unique(maintain_order=True).to_list() == ["2 players", "4 players"]
    for results, players in ((two, 2), (barrage_results, 4)):
        alone = win_rates(results, by="officer").drop("scenario").rename({"officer": "who"})
        assert_frame_equal(both.filter(players=players, by="officer").select(alone.columns), alone)
    winning = measures_side_by_side(runs_of([two])).filter(meaning="The winner's final score")["mean"].item()
    assert winning == pytest.approx(two.seats().filter(rank=1).collect()["score"].mean())


def test_wrong_result_sets_are_refused(barrage_results, bsg_results):
    for given, message in (
        ([barrage_results, bsg_results], "holds games of bsg"),
        ([barrage_results, barrage_results.folder], "given twice"),
        (str(barrage_results.folder), "Give a list"),
        ([], "Give a list"),
    ):
        with pytest.raises(InputError, match=message):
            side_by_side(given)
