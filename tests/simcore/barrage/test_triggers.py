"""The triggers that a scenario gives to companies, officers and advanced tiles."""

import random
from pathlib import Path

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, replay, rules, run
from evenkeel.simcore.barrage.data.triggers import COUNT_NAMES, EVENT_NAMES
from evenkeel.simcore.barrage.terms import Source
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

from .positions import Seat, position, rules_with

TWELVE = Path(__file__).parents[3] / "examples" / "twelve-abilities.toml"
PRODUCER = Seat("B4L 2:2, C4R, P12_0", hand="G10 Y01")
PRODUCE = ("turbine_plus2_L", "produce 1 from B4L via C4R")


def giving(*triggers, holder="companies.usa"):
    return {f"{holder}.triggers": f"[{', '.join(f'{{ {trigger} }}' for trigger in triggers)}]"}


def built(game, move):
    game.play(move)
    return game.play(min(game.choices()))


def points(trigger, *moves, usa=PRODUCER, **rest):
    """The VP that the USA gets by this trigger, which gives 1 unless it has a gain."""
    trigger = trigger if "gain" in trigger else f"{trigger}, gain = {{ vp = 1 }}"
    return position(usa=usa, changes=giving(trigger), **rest).play(*moves).usa.vp_from(Source.TRIGGERS)


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        ('when = "produced"', 1),
        ('when = "produced", for_each = "amount"', 7),
        ('when = "produced", for_each = "amount", per = 3', 2),
        ('when = "produced", at_least = { amount = 7 }', 1),
        ('when = "produced", at_least = { amount = 8 }', 0),
        ('when = "produced", at_most = { amount = 6 }', 0),
        ('when = "produced", unlocks = { elevations = 1 }', 1),
        ('when = "produced", unlocks = { elevations = 2 }', 0),
        ('when = "produced", by = "rival"', 0),
        ('when = "contract_fulfilled", gain = { vp = 2 }', 2),
        ('when = "contract_fulfilled", colour = "yellow"', 1),
        ('when = "contract_fulfilled", colour = ["green", "red"]', 0),
        ('when = "contract_fulfilled", for_each = "contracts_in_hand"', 1),
        ('when = "space_used", office = "turbine", for_each = "amount"', 2),
        ('when = "space_used", space = "turbine_plus2_L"', 1),
        ('when = "space_used", space = "turbine_zero_L"', 0),
        ('when = "fee_paid"', 0),
        ('when = "built"', 0),
    ],
)
def test_a_production_and_its_contract(trigger, expected):
    assert points(trigger, *PRODUCE, "fulfil Y01") == expected


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        ('when = "built", structure = "base", area = "mountain"', 1),
        ('when = "built", structure = "conduit"', 0),
        ('when = "built", area = ["hill", "plain"]', 0),
        ('when = "built", for_each = "bases"', 2),
        ('when = "site_fee_paid", for_each = "amount"', 3),
    ],
)
def test_a_construction(trigger, expected):
    game = position(usa=PRODUCER, changes=giving(f"{trigger}, gain = {{ vp = 1 }}"))
    assert built(game, "build base B1U").usa.vp_from(Source.TRIGGERS) == expected


def test_both_sides_of_a_fee_and_a_rival_who_watches():
    changes = giving('when = "fee_paid", for_each = "amount", gain = { vp = 1 }')
    changes |= giving('when = "fee_received", gain = { vp = 5 }', holder="companies.italy")
    changes |= giving('when = "produced", by = "anyone", gain = { vp = 7 }', holder="companies.france")
    game = position(usa=Seat("B4L 2:2, P12_0"), italy=Seat("C4R"), changes=changes)
    game.play("turbine_plus2_L", "produce 2 from B4L via C4R")
    assert [one.vp_from(Source.TRIGGERS) for one in (game.usa, game.italy, game.france, game.germany)] == [2, 5, 7, 0]


def test_the_drops_of_one_flow_arrive_together():
    changes = giving(
        'when = "water_arrived", gain = { vp = 10 }', 'when = "water_arrived", for_each = "amount", gain = { vp = 1 }'
    )
    game = position(usa=Seat("B1U 2:0, B2U 1:0"), waiting={"HA": 3, "HB": 1}, changes=changes).phase_3()
    assert game.usa.vp_from(Source.TRIGGERS) == 13


def test_a_limit_lasts_for_a_round():
    game = position(usa=Seat(), changes=giving('when = "space_used", per_round = 2, gain = { vp = 1 }'))
    assert game.play("bank 1", "bank 1", "bank 1").usa.vp_from(Source.TRIGGERS) == 2
    assert game.next_round().turn_of("usa").play("bank 1").usa.vp_from(Source.TRIGGERS) == 3


@pytest.mark.parametrize(("credits", "choices"), [(1, set()), (2, {"pay for usa.1", "decline"})])
def test_a_cost_is_offered_only_to_a_player_who_can_pay(credits, choices):
    changes = giving('when = "space_used", cost = { credits = 3 }, gain = { mixers = 2 }')
    game = position(usa=Seat(credits=credits), changes=changes).play("bank 1")
    assert game.choices() == choices
    if choices:
        assert game.fork().play("decline").usa.changes == {"engineers": -1, "credits": 1}
        assert game.play("pay for usa.1").usa.changes == {"engineers": -1, "credits": -2, "mixers": 2}


def test_a_tiles_trigger_is_its_owners_and_may_ask_for_that_tile():
    changes = giving('when = "built", with_this_tile = true, gain = { vp = 4 }', holder="tiles.advanced.wild_1")
    game = position(usa=Seat(tiles="wild_1"), changes=changes)
    builds = [move for move in game.legal() if "base B1L" in move]
    gained = {"wild_1" in move: built(game.fork(), move).usa.vp_from(Source.TRIGGERS) for move in builds}
    assert gained == {True: 4, False: 0}


def test_triggers_that_set_each_other_off_end_with_the_pieces():
    changes = giving('when = "built", gain = { build_powerhouse = 1 }')
    game = position(usa=Seat(), changes=changes)
    built(game, "build base B1L")
    while free := [move for move in game.choices() if move.startswith("free")]:
        game.play(min(free))
    assert game.usa.built[3] == game.rules.pieces[3]


@pytest.mark.parametrize(
    ("trigger", "message"),
    [
        ('when = "contract_fulfiled", gain = { vp = 1 }', r"triggers\.1\.when: .* Did you mean contract_fulfilled"),
        ('when = "built", gain = { points = 1 }', r"triggers\.1\.gain: there is no part of a gain called 'points'"),
        ('when = "built", gian = { vp = 1 }', r"Did you mean gain\?"),
        ('when = "built"', "also needs `gain`"),
        ('when = "built", gain = {}', "must give something"),
        ('when = "built", gain = { vp = "two" }', r"triggers\.1\.gain\.vp must be"),
        ('when = "produced", area = "hill", gain = { vp = 1 }', "area is only for built"),
        ('when = "space_used", gain = { engineers = 1 }', "could let a player act for ever"),
        ('when = "space_used", space = "turbine_plus2", gain = { vp = 1 }', "Did you mean turbine_plus2_"),
        ('when = "round_end", for_each = "amount", gain = { vp = 1 }', "has no amount"),
        ('when = "built", structure = "powerhouse", area = "mountain", gain = { vp = 1 }', "no site for a powerhouse"),
        ('when = "round_end", at_least = { round = 6 }, gain = { vp = 1 }', "past round 5"),
        ('when = "game_end", gain = { energy = 1 }', "too late"),
        ('when = "work_completed", gain = { vp = 1 }', "needs the expansion"),
        ('when = "built", at_least = { vp = 5 }, at_most = { vp = 4 }, gain = { vp = 1 }', "could never fire"),
    ],
)
def test_a_mistake_is_refused_at_its_place(trigger, message):
    with pytest.raises(InputError, match=message):
        rules_with(giving(trigger))


def test_every_word_is_listed():
    assert {*EVENT_NAMES, *COUNT_NAMES, "per_round", "round_reward"} <= set(rules("barrage", kinds=True)["word"])


def test_solomon_plays_toward_a_reward_for_contracts(tmp_path):
    def solomon(name, changes):
        study = Study("barrage", games=3000, fix={"officer": "solomon"}, set=changes)
        return run(study, out=tmp_path / name).seats().filter(officer="solomon").collect()

    before = solomon("before", {})
    after = solomon("after", giving('when = "contract_fulfilled", gain = { vp = 2 }', holder="officers.solomon"))
    assert after["vp_triggers"].to_list() == (2 * after["contracts"]).to_list()
    more = after["contracts"] - before["contracts"]
    assert more.mean() > 3 * more.std() / len(more) ** 0.5
    assert after["score"].mean() > before["score"].mean() + 2 * before["contracts"].mean()
    assert "(trigger solomon.1)" in replay(tmp_path / "after", 0)


@pytest.mark.parametrize("bot", ["heuristic", "heuristic:priced", "expert"])
def test_a_trigger_that_no_move_affects_makes_its_holder_play_no_differently(bot):
    gift = giving('when = "game_end", gain = { vp = 1 }', holder="companies.*")
    usual, gifted = (resolve(Study("barrage", bots=bot, set=one)).engine(0).play(0, 4).outcomes for one in ({}, gift))
    assert (gifted["scores"] - usual["scores"])[:, :4].tolist() == [[1] * 4] * 4


def test_each_of_the_twelve_abilities_fires(tmp_path):
    seats = run(Study("barrage", games=400, scenarios=TWELVE), out=tmp_path / "out").seats()
    fired = seats.select(pl.col("triggers_fired").explode().drop_nulls().cast(pl.String).unique()).collect()
    assert len(fired) == TWELVE.read_text("utf-8").count("when =")
    assert fired["triggers_fired"].str.split(".").list.first().n_unique() == 12


def any_trigger(draw):
    gains = ["vp", "credits", "excavators", "mixers", "machines", "rotate", "drops_flow", "drops_wait", "energy"]
    gains += ["engineers", "build_elevation", "build_powerhouse", "build_conduit"]
    trigger = {"when": draw.choice(EVENT_NAMES), "gain": dict.fromkeys(draw.sample(gains, 2), 1)}
    extras = {
        "by": draw.choice(["rival", "anyone"]),
        "for_each": draw.choice(COUNT_NAMES),
        "per_round": draw.randint(1, 3),
        "cost": {draw.choice(["vp", "credits", "mixers", "engineers"]): 1},
    }
    return trigger | {key: value for key, value in extras.items() if draw.random() < 0.3}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_triggers_that_are_accepted_break_no_invariant(seed):
    draw, changes = random.Random(seed), {"game.expansion": "leeghwater"}
    holders = ["companies.usa", "companies.italy", "officers.mahiri", "officers.jill", "tiles.advanced.wild_1"]
    for holder in holders * 8:
        tried = changes | {f"{holder}.triggers": [*changes.get(f"{holder}.triggers", []), any_trigger(draw)]}
        try:
            resolve(Study("barrage", set=tried))
            changes = tried
        except InputError:
            continue
    bots = "random,heuristic,expert,automa:very-hard" if seed % 2 else "random,heuristic,heuristic:priced,random"
    outcomes = resolve(Study("barrage", bots=bots, set=changes)).engine(0, Build.CHECKED).play(0, 30).outcomes
    assert (outcomes["ending"] == Ending.FINISHED).all()
