"""The heuristic bot is strong, uses the whole game, and notices the changes that a designer makes."""

import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.simcore import Study, run
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.moves import FIRST_EXPANSION_MOVE, Move, parts_of
from evenkeel.simcore.study.resolved import resolve


def test_one_heuristic_beats_three_random_bots(tmp_path):
    results = run(Study("barrage", games=1000, bots="heuristic,random,random,random"), out=tmp_path)
    assert win_rates(results, by="bot").filter(bot="heuristic")["win_rate"].item() >= 0.99


def test_four_heuristic_bots_score_well(barrage_results):
    assert barrage_results.seats().select(pl.mean("score")).collect().item() >= 100


def test_every_contract_and_advanced_tile_is_used(barrage_results):
    seats, components = barrage_results.seats().collect(), BARRAGE.baseline
    contracts = {name for kind in components.contracts.values() for name in kind}
    assert len(contracts) == 55
    assert set(seats["contracts_fulfilled"].explode().drop_nulls()) == contracts
    assert set(seats["tiles_used"].explode().drop_nulls()) == set(components.tiles.advanced)


@pytest.mark.parametrize(("owner", "count"), [("company", 4), ("officer", 7)])
def test_every_ability_is_used_in_a_good_share_of_its_games(barrage_results, owner, count):
    shares = barrage_results.seats().group_by(owner).agg((pl.col(f"{owner}_ability_uses") > 0).mean()).collect()
    assert len(shares) == count
    assert shares[f"{owner}_ability_uses"].min() > 1 / 3


def test_every_kind_of_move_every_row_of_spaces_and_every_copy_is_played():
    engine = resolve(Study("barrage", setup="draft")).engine(0)
    moves = {parts_of(move)[:2] for number in range(400) for move in engine.play(number, 1).last_moves}
    spaces, officers = list(BARRAGE.baseline.actions.spaces), list(BARRAGE.baseline.officers)
    assert {kind for kind, _ in moves} == {kind for kind in Move if kind < FIRST_EXPANSION_MOVE} - {Move.FOLLOW_TILE}
    used = {spaces[number] for kind, number in moves if kind == Move.USE_SPACE}
    assert used >= {space for space in spaces if not space.endswith("_R")}
    assert {officers[number] for kind, number in moves if kind == Move.COPY_OFFICER} == set(officers) - {"mahiri"}


def holds(column, name):
    return pl.col(column).list.contains(name)


@pytest.mark.parametrize(
    ("change", "measure"),
    [
        ({"construction.elevation_mixers.*": 1}, pl.col("elevations")),
        ({"final_scoring.resources_per_vp": 1}, pl.col("actions_bank")),
        ({"final_scoring.objective_vp": [60, 60, 0]}, pl.col("objective_count")),
        ({"tiles.bonus.bases.vp": 15}, pl.col("bases")),
        ({"contracts.green.G04.reward.vp": 20}, holds("contracts_fulfilled", "G04")),
        ({"tiles.advanced.base_2.effect.energy": 5}, holds("tiles_bought", "base_2")),
        ({"map.basins.9.dams.B9U.fee": 30}, ~holds("base_sites", "B9U")),
        (
            {"officers.solomon.ability.credits_per_machine": 1},
            pl.col("officer_ability_uses") * (pl.col("officer") == "solomon"),
        ),
    ],
)
@pytest.mark.parametrize(("bot", "games"), [("heuristic", 4480), ("heuristic:priced", 600)])
def test_the_bot_does_more_of_what_a_scenario_rewards(tmp_path, bot, games, change, measure):
    def by_deal(name, settings):
        results = run(Study("barrage", games=games, bots=bot, set=settings), out=tmp_path / name)
        deals = results.seats().group_by("deal").agg(total=measure.sum())
        return deals.sort("deal").collect()["total"].cast(pl.Float64)

    gain = by_deal("changed", change) - by_deal("usual", {})
    assert gain.mean() > 4 * gain.std() / len(gain) ** 0.5


def test_in_the_draft_the_bot_takes_a_pair_with_a_large_handicap(tmp_path):
    study = Study("barrage", games=50, setup="draft", set={"companies.germany.handicap.vp": 100})
    assert set(run(study, out=tmp_path).seats().filter(seat=4).collect()["company"]) == {"germany"}
