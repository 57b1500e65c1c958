"""The course of the games, and cards: on planted results, and against plain polars on real ones."""

import numpy as np
import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.analysis.bsg import BsgTables
from evenkeel.simcore import Study, run
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.manifest import MANIFEST, Manifest
from evenkeel.simcore.study.resolved import resolve

from .planted import by, is_near, planted
from .test_strength import DECKS

GAMES = 8000
PAIRS = np.tile([0, 1], (GAMES, 1))
GOOD, IDLE, SHARED = "Stims", "Fire Support", "Raptor 168"
"""The first deck has all three, and the second has the last."""


def lists(**flags):
    return [[name for name, flag in zip(flags, row, strict=True) if flag] for row in zip(*flags.values(), strict=True)]


def test_a_planted_card_is_found_and_game_length_and_a_strong_deck_fool_no_other(tmp_path):
    rng = np.random.default_rng(1)
    is_long, is_first = rng.random(GAMES) < 0.5, np.tile([True, False], GAMES)
    good, idle = (is_first & (rng.random(2 * GAMES) < 0.2 + 0.6 * is_long.repeat(2)) for _ in range(2))
    shared = rng.random(2 * GAMES) < np.where(is_first, 0.8, 0.2)
    winner = (rng.random(GAMES) > 0.5 + 0.3 * is_long + 0.15 * good[::2]).astype(int)
    seats = {"cards_drawn": lists(**{GOOD: good, IDLE: idle, SHARED: shared}), "cards_played": lists(**{GOOD: good})}
    tables = BsgTables(planted(tmp_path, DECKS, PAIRS, winner, {"turns": np.where(is_long, 9, 4)}, seats))
    cards = by(tables.cards(), "card")
    assert is_near(cards[GOOD], "adjusted", 0.15)
    assert cards[IDLE]["difference_low"] > 0.15
    assert cards[SHARED]["drawn"] - cards[SHARED]["not_drawn"] > 0.2
    assert is_near(cards[IDLE], "adjusted", 0)
    assert is_near(cards[SHARED], "difference", 0)
    assert {name: row["verdict"] for name, row in cards.items() if row["verdict"] in ("higher", "lower")} == {
        GOOD: "higher"
    }
    unused = tables.unused().filter(pl.col("chances") > 0)
    assert set(unused.select("name", "reason", "chances").iter_rows()) == {
        (GOOD, "text never used", good.sum()),
        (IDLE, "never played", idle.sum()),
        (SHARED, "never played", shared.sum()),
    }


def test_a_card_gets_no_credit_for_the_draws_that_an_eliminated_player_misses(tmp_path):
    rng, seated = np.random.default_rng(3), np.tile([0, 1, 2], (GAMES, 1))
    winner = rng.integers(3, size=GAMES)
    is_out = ((winner[:, np.newaxis] + 1) % 3 == seated).ravel()
    drawn = (seated.ravel() == 0) & (rng.random(3 * GAMES) < np.where(is_out, 0.2, 0.8))
    seats = {"cards_drawn": lists(**{IDLE: drawn}), "eliminated_turn": [2 if out else None for out in is_out]}
    card = by(BsgTables(planted(tmp_path, DECKS, seated, winner, seats=seats)).cards(), "card")[IDLE]
    assert card["difference_low"] > 0.15
    assert is_near(card, "adjusted", 0)


def test_a_planted_gain_from_attacks_is_told_from_one_in_long_games(tmp_path):
    rng = np.random.default_rng(2)
    is_long = rng.random(GAMES) < 0.5
    attacked = rng.random(GAMES) < 0.2 + 0.6 * is_long
    jumped = attacked & (rng.random(GAMES) < 0.3)
    winner = (rng.random(GAMES) > 0.3 + 0.4 * is_long - 0.1 * attacked).astype(int)
    games = {"turns": np.where(is_long, 9, 4), "attacks": 2 * attacked, "jumps": 1 * jumped}
    tables = BsgTables(planted(tmp_path, DECKS, PAIRS, winner, games))
    attacks, jumps = by(tables.attack_gains(), "deck"), by(tables.jump_gains(), "deck")
    assert attacks["rock"]["with_low"] > attacks["rock"]["without_high"]
    assert is_near(attacks["rock"], "gain", -0.1)
    assert [attacks[deck]["verdict"] for deck in ("rock", "paper", "dud")] == ["lower", "higher", "undecided"]
    assert is_near(jumps["rock"], "gain", 0)
    assert (jumps["rock"]["with_n"], jumps["rock"]["without_n"]) == (jumped.sum(), (attacked & ~jumped).sum())


@pytest.fixture(scope="module", params=["round robin", "against", "pods"])
def results(request, tmp_path_factory):
    if request.param == "round robin":
        return request.getfixturevalue("bsg_results")
    against = {"decks": ["rush", "fleet"], "against": ["rush", "politics:2"], "set": {"general.max_turns": 6}}
    pods = {"decks": ["rush", "fleet"], "players": 3, "set": {"options.attack_on_equal": False}}
    return run(
        Study("bsg", games=80, **(against if request.param == "against" else pods)), out=tmp_path_factory.mktemp("r")
    )


def finished_seats(results):
    return results.seats().join(results.games(), on="game").drop_nulls("win_share").collect()


def test_card_rates_are_those_of_the_stored_rows(results):
    seats = finished_seats(results).filter(role="contender").with_columns(card="cards_in_deck")
    drawn, won = pl.col("cards_drawn").list.contains(pl.col("card")), pl.col("win_share")
    for keys in (["card"], ["deck", "card"]):
        expected = (
            seats.explode("card")
            .group_by(keys)
            .agg(
                in_deck_n=pl.len(),
                in_deck=won.mean(),
                opening_hand=won.filter(pl.col("cards_in_opening_hand").list.contains(pl.col("card"))).mean(),
                drawn=won.filter(drawn).mean(),
                not_drawn=won.filter(~drawn).mean(),
                **{
                    fate: pl.col(f"cards_{fate}").list.contains(pl.col("card")).filter(drawn).mean()
                    for fate in ("played", "made_resource", "used")
                },
            )
        )
        found = BsgTables(results).cards(by_deck="deck" in keys).select(expected.columns)
        assert found.sort(keys).to_dicts() == [pytest.approx(row) for row in expected.sort(keys).to_dicts()]


def test_the_course_of_the_games_is_that_of_the_stored_rows(results):
    tables, games, seats = BsgTables(results), results.games().collect(), finished_seats(results)
    ending = pl.when(pl.col("winners") > 1).then(pl.lit("tie")).otherwise("ending").alias("ending")
    assert dict(tables.endings().select("ending", "n").iter_rows()) == dict(games.group_by(ending).len().iter_rows())
    games = games.filter(pl.col("winners") > 0)
    for measure, row in by(tables.averages(), "measure").items():
        assert (row["mean"], row["any"]) == pytest.approx((games[measure].mean(), (games[measure] > 0).mean()))
        assert (
            tables.distribution(measure).select("value", "n").rows()
            == games.group_by(measure).len().sort(measure).rows()
        )
    tests = games.select(
        threat=pl.col("threat_by_turn").list.get(2, null_on_oob=True),
        defence=pl.col("fleet_defence_by_turn").list.get(2, null_on_oob=True),
    ).drop_nulls()
    margin = 0 if results.study.components(0).options.attack_on_equal else 1
    expected = tests.with_columns(attack=pl.col("threat") >= pl.col("defence") + margin).mean()
    assert tables.threat().filter(turn=3).select(expected.columns).row(0) == pytest.approx(expected.row(0))
    live = seats.filter(pl.col("turns") >= 6, pl.col("eliminated_turn").fill_null(6) >= 6)
    live = live.with_columns(influence=pl.col("influence_by_turn").list.get(5).clip(0))
    for found, rows in (
        (tables.influence().filter(players="others"), live.filter(win_share=0)),
        (tables.influence(by_deck=True).filter(deck="fleet"), live.filter(deck="fleet")),
    ):
        assert found.filter(turn=6).select("n", "influence").row(0) == pytest.approx(
            (len(rows), rows["influence"].mean())
        )


def test_deck_rates_are_those_of_the_headline_table_with_deals_across_shards(results, monkeypatch):
    monkeypatch.setattr("evenkeel.analysis.bsg.deals.GAMES_AT_ONCE", 5)
    tables, expected = BsgTables(results), win_rates(results).drop("scenario").sort("deck")
    assert tables.decks().sort("deck").to_dicts() == [pytest.approx(row) for row in expected.to_dicts()]
    seats = finished_seats(results).filter(deck="fleet")
    met = tables.matchups().row(by_predicate=(pl.col("deck") == "fleet") & (pl.col("opponent") == "rush"), named=True)
    seats = seats.join(results.seats().filter(deck="rush").collect(), on="game", how="semi")
    assert (met["n"], met["win_rate"]) == pytest.approx((len(seats), seats["win_share"].mean()))


def test_win_rates_are_the_ones_that_a_table_gives(bsg_results):
    tables, seats = BsgTables(bsg_results), finished_seats(bsg_results)
    for found, keys in (
        (tables.decks(), ["deck"]),
        (tables.matchups(), ["deck", "opponent"]),
        (tables.bases(), ["base"]),
    ):
        expected = win_rates(bsg_results, by=keys).select(*keys, "n", "win_rate", "low", "high", "verdict")
        assert found.select(expected.columns).sort(keys).equals(expected.sort(keys))
    influence = {base.name: base.starting_influence for base in BSG.baseline.bases.values()}
    is_level = pl.col("base").replace_strict(influence) == pl.col("opponent_base").replace_strict(influence)
    first = seats.filter("went_first")
    assert dict(tables.going_first().select("games", "win_rate").iter_rows()) == pytest.approx(
        {"all games": first["win_share"].mean(), "chosen by lot": first.filter(is_level)["win_share"].mean()}
    )
    wins = seats.filter(deck="politics", win_share=1)
    assert by(tables.ways_to_win(), "deck")["politics"]["on_influence"] == (wins["ending"] == "influence").mean()


def test_another_game_or_an_unknown_name_is_refused(tmp_path, bsg_results):
    manifest = Manifest(evenkeel_version="0", games=1, flags="barrage", study=resolve(Study("barrage")))
    (tmp_path / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
    with pytest.raises(InputError, match="holds games of barrage"):
        BsgTables(tmp_path)
    with pytest.raises(InputError, match="baseline"):
        BsgTables(bsg_results, scenario="baselin")
    with pytest.raises(InputError, match="turns"):
        BsgTables(bsg_results).distribution("turnz")
