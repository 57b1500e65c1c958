"""Rules, forced openings and their ranking, in real games."""

import json
import re
from pathlib import Path

import polars as pl
import pytest

from evenkeel import analysis
from evenkeel.simcore import InputError, ResultSet, Study, extend, replay, run
from evenkeel.simcore.jit.records import unpack, values_of
from evenkeel.simcore.model.forward_model import Outcome
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study import resolved
from tests.simcore.kit.conftest import site  # noqa: F401 (a fixture)

PLAN = """
[[rules]]
name = "<b>first</b>"
at_most = { round = 1, bases = 0 }
prefer = { kind = "bases", area = "plain" }

[[rules]]
holds = { company = "usa" }
avoid = { tile = ["wild_1", "conduit_1"] }

[[rules]]
avoid = { site = "C1L" }

[[rules]]
at_least = { round = 9 }
avoid = "bank"
"""


def seats_of(folder, **where):
    seats = ResultSet(folder).seats().collect()
    return seats.filter(**where) if where else seats


def test_a_preferred_kind_is_made_more_often_and_the_run_says_what_that_costs(evenkeel):
    bots = "heuristic+prefer=elevations,heuristic,heuristic,heuristic"
    printed = evenkeel(f"run barrage --bots {bots} --games 400 --out out --no-report").stdout
    assert printed.split()[:2] == ["scenario", "bot"]
    assert re.search(r"prefer=elevations cost [\d.]+ points of win rate \([\d.]+ to [\d.]+\)", printed)
    found = analysis.strategies("out")
    built = found.measures.row(by_predicate=pl.col("measure") == "elevations", named=True)
    assert built["low"] > 0.3
    own = seats_of("out", bot="heuristic+prefer=elevations")
    assert found.rules["per_game"].item() == pytest.approx(own["rules_fired"].list.len().mean())
    assert found.worth["changed"].item() == pytest.approx(own["win_share"].mean())
    plain = run(Study("barrage", games=400), out="plain").seats().collect().join(own, ["game", "seat"], "semi")
    assert found.worth["baseline"].item() == pytest.approx(plain["win_share"].mean())
    assert len(json.loads(evenkeel("run out --format json --no-report").stdout)) == 28


def test_rules_hold_where_their_conditions_do_and_outlive_their_file(evenkeel):
    Path("plan.toml").write_text(PLAN)
    printed = evenkeel("run barrage --bots plan.toml --games 80 --out out --report out.html").stdout
    assert "Rule plan.4 of plan.toml never fired" in printed
    assert "in one seat against rivals that have none" in printed
    assert "<b>first</b>" not in Path("out.html").read_text(encoding="utf-8")
    seats = seats_of("out")
    assert seats.filter(seat=1)["opening"].str.contains(r"^build base B(8|9|10)[UL]").all()
    assert not seats["conduit_sites"].list.contains("C1L").any()
    buyers = seats.filter(pl.col("tiles_bought").list.contains("wild_1"))["company"]
    assert set(buyers) == {"france", "germany", "italy"}

    Path("plan.toml").write_text(PLAN.replace("plain", "hill"))
    assert "the bots' rules" in evenkeel("run barrage --bots plan.toml --games 96 --out out", 2).stderr
    Path("plan.toml").write_text(PLAN)
    whole = run(Study("barrage", bots="plan.toml", games=96), out="whole")
    Path("plan.toml").unlink()
    assert "leave out --seed" in evenkeel("run out --seed 2", 2).stderr
    evenkeel("run out --games 96 --no-report")
    assert seats_of("out").equals(whole.seats().collect())
    assert replay("out", 90) == replay(whole, 90)


@pytest.mark.parametrize("bot", ["heuristic", "expert", "random", "search:4"])
def test_any_bot_follows_rules_about_cards(evenkeel, bot):
    Path("plan.toml").write_text(
        '[[rules]]\nlacks.card = "raptor 168"\nprefer = "mulligans"\n[[rules]]\navoid = "mulligans"\n'
        '[[rules]]\navoid = { kind = "ships", card = "Raptor 168" }'
    )
    seats = run(Study("bsg", decks="rush", bots=f"{bot}+rules=plan.toml", games=40), out="out").seats().collect()
    kept = seats.filter(mulligan=False)
    assert len(kept) > 5
    assert kept["cards_in_opening_hand"].list.contains("Raptor 168").all()
    assert not seats["cards_played"].list.contains("Raptor 168").any()


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("barrage", {"players": 2, "fix": {"opening_2": "bank 1; build base B9L", "pairing_2": "usa+jill"}}),
        ("bsg", {"fix": {"opening_1": "mulligan; decline; pass"}}),
    ],
)
def test_the_plain_build_follows_rules_and_openings_as_the_fast_one_does(evenkeel, game, settings):
    rule = 'at_least.round = 2\nprefer.area = "hill"' if game == "barrage" else 'at_most.lead = 1\navoid = "challenges"'
    Path("plan.toml").write_text(f"[[rules]]\n{rule}")
    study = resolved.resolve(Study(game, bots="random+rules=plan.toml", **settings))
    fast, plain = (study.engine(0, build).play(0, 2).outcomes for build in (Build.FAST, Build.PLAIN))
    assert [values_of(unpack(Outcome, one)) for one in fast] == [values_of(unpack(Outcome, one)) for one in plain]
    assert fast["fired"].any()
    assert fast["forced"].any()


def test_a_seat_makes_its_opening_where_it_can_with_the_pairing_pinned_to_it(evenkeel):
    line = "run barrage --fix pairing_2=usa+solomon --fix 'opening_2=Build Base B9L; bank 1' --games 200 --no-report"
    printed = evenkeel(f"{line} --out out").stdout
    own = seats_of("out", seat=2)
    assert set(own["pairing"]) == {"usa+solomon"}
    assert seats_of("out", seat=1)["company"].n_unique() == 3
    made = own["opening_moves"] == 2
    assert 0 < made.mean() < 1
    assert (made == (own["opening"] == "build base B9L")).all()
    assert f"Its move 1, Build Base B9L, was not legal in {1 - made.mean():.1%} of games" in printed
    moves = re.findall(r"^ +\d+  usa {6}(\S.*?)(?:  \[.*)?$", replay("out", own.filter(made)["game"][0]), re.M)
    assert moves[:2] == ["build base B9L", "bank 1"]


def test_a_move_that_is_never_legal_is_refused_with_the_nearest(evenkeel):
    refusal = evenkeel("run barrage --fix 'opening_1=bank 1; build bass B9L' --out out", 2).stderr
    assert "move 2, 'build bass B9L', is not legal for seat 1 after 'bank 1'" in refusal
    assert "Did you mean build base B9L" in refusal
    assert not Path("out/manifest.json").exists()


def test_openings_are_tabled_within_seats_and_by_their_tiles(barrage_results):
    rates, by_seat = (analysis.win_rates(barrage_results, by=by) for by in ("opening", "seat"))
    assert rates.select("seat", "fair").unique().sort("seat")["fair"].to_list() == pytest.approx(by_seat["win_rate"])
    bought = barrage_results.seats().filter(pl.col("opening").str.starts_with("patent")).collect()
    tile = pl.col("opening").str.strip_prefix("patent ")
    assert len(bought) > 100
    assert bought.select(pl.col("tiles_bought").list.contains(tile).all()).item()


def test_a_result_set_that_names_slots_is_replayed_and_extended_with_slots(evenkeel, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(resolved, "COLUMN_VERSION", 1)
        run(Study("barrage", games=20), out="out")
    run(Study("barrage", games=30), out="out")
    openings = extend("out", games=40).seats().filter(pl.col("game") >= 20).collect()["opening"]
    assert openings.str.contains("patent_").any()
    assert not openings.str.contains("patent ").any()
    assert "patent_" in replay("out", 0)


def test_first_moves_are_screened_and_the_best_played_again(evenkeel):
    study = Study("barrage", players=2, fix={"pairing_1": "usa+jill"})
    tried = [f"bank {engineers}" for engineers in range(1, 13)] + ["patent wild_1", "bank 1; build base B9L"]
    found = analysis.openings(study, moves=tried, games=3000, out="out")
    assert found.games <= 3000
    assert found.moves["stage"].to_list() == ["final"] * 12 + ["screening"] * 2
    rows = {row["move"]: row for row in found.moves.to_dicts()}
    assert rows["bank 12"]["high"] < 0
    assert 0.2 < rows["patent wild_1"]["legal"] < rows["bank 1"]["legal"] == 1
    assert 0 < rows[tried[-1]]["whole"] < rows[tried[-1]]["legal"] == rows["bank 1"]["whole"] == 1
    with pytest.raises(InputError, match=r"With \d\d+ moves to try, games must be"):
        analysis.openings(study, games=100, out="all")


def test_keep_and_mulligan_are_compared_by_hand_and_a_second_run_plays_nothing(evenkeel, monkeypatch):
    line = "openings bsg --deck rush --games 3600 --out out --format json"
    first = evenkeel(f"{line} --table hands").stdout
    hands = pl.DataFrame(json.loads(first))
    cheap = hands.filter(hand="cheap_units_in_hand")
    assert cheap["n"].sum() == 1200
    assert cheap.filter(value="0")["low"].item() > 0 > cheap.filter(value="1")["high"].item()
    assert Path("out/report.html").read_text(encoding="utf-8").count("<svg") >= 3

    kept = run(Study("bsg", decks="rush", games=1200, fix={"opening_1": "keep"}), out="kept").seats().filter(seat=1)
    held = kept.filter(pl.col("cards_in_opening_hand").list.contains("Raptor 168")).collect()["win_share"]
    assert hands.filter(value="Raptor 168").select("n", "keep").row(0) == pytest.approx((len(held), held.mean()))

    monkeypatch.setattr("evenkeel.analysis.session.session.play_seats", lambda *_: pytest.fail("It played again."))
    assert evenkeel(f"{line} --table hands --no-report").stdout == first


def test_against_a_field_only_the_contenders_moves_are_ranked(evenkeel):
    study = Study("bsg", decks="rush", against="control", fix={"opening_1": "keep"})
    moves = analysis.openings(study, games=2400, out="out").moves["move"]
    assert "asset Raptor 168" in moves
    assert not moves.str.contains("Angry").any()


def test_each_matchup_is_told_from_the_contenders_side(evenkeel):
    printed = evenkeel("run bsg --deck rush --against control --against cylon_swarm --games 400 --out out --no-report")
    rates = dict(analysis.win_rates("out", by="opponent").select("opponent", "win_rate").rows())
    assert f"against the field\n  beats control {rates['control']:.1%} (" in printed.stdout
    assert f"\n  loses to cylon_swarm, winning {rates['cylon_swarm']:.1%} (" in printed.stdout


def test_a_game_of_the_kit_takes_a_preference_and_an_opening(site):  # noqa: F811
    site.example("pig")
    study = Study("pig", games=40, bots="random,random+prefer=hold", fix={"opening_1": "rolls."})
    batch = resolved.resolve(study).engine(0, Build.PLAIN).play(0, 4)
    has_rule = batch.outcomes["bots"][:, :2] == 1
    assert ((batch.outcomes["fired"][:, :2, 0] > 0) == has_rule).all()
    assert (batch.outcomes["forced"][:, :2] == [1, 0]).all()
