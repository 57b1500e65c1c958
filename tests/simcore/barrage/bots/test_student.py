"""The student plays for `heuristic`: when it does, what it sees, and how it compares with the prices."""

from dataclasses import replace

import numpy as np
import pytest

from evenkeel.analysis import win_rates
from evenkeel.simcore import InputError, Study, run
from evenkeel.simcore.barrage.bots.records import Notes
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.jit.records import unpack, values_of
from evenkeel.simcore.model.forward_model import Moves
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.bots import find_bot, kernel_bot
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.students import STUDENT, student_in

PRICED = "heuristic:priced"
TABLES = [
    Study("barrage", players=2, set={"tiles.bonus.*.vp": 9, "final_scoring.vp_per_drop": 3}),
    Study("barrage", players=3, scenarios="leeghwater", setup="draft", fix={"officer": "mahiri"}),
]


@pytest.mark.parametrize(
    ("name", "has_student"),
    [
        ("heuristic+mistakes=0.1", True),
        ("lookahead", True),
        ("lookahead+weights=heuristic", True),
        ("lookahead+weights=builder", False),
        (PRICED, False),
        ("expert", False),
    ],
)
def test_it_plays_only_where_the_weights_are_the_default_ones(name, has_student):
    assert kernel_bot(BARRAGE, find_bot(BARRAGE, name))[0].has_student == has_student


def test_a_weights_file_that_changes_nothing_plays_as_the_priced_style(tmp_path):
    (file := tmp_path / "same.toml").write_text('extends = "heuristic"')
    same, priced = (resolve(Study("barrage", bots=bot)).engine(0).play(0, 20) for bot in (str(file), PRICED))
    assert np.array_equal(same.outcomes["scores"], priced.outcomes["scores"])


@pytest.mark.parametrize("players", [2, 4])
def test_it_wins_at_least_its_share_against_the_prices(tmp_path, players):
    study = Study("barrage", games=4480, players=players, bots=["heuristic"] + [PRICED] * (players - 1))
    assert win_rates(run(study, out=tmp_path), by="bot").filter(bot="heuristic")["win_rate"].item() >= 1 / players


@pytest.mark.parametrize(
    "change",
    [
        {"final_scoring.objective_vp": [60, 30, 10]},
        {"final_scoring.resources_per_vp": 1},
        {"final_scoring.vp_per_drop": 6},
        {"energy_track.first_vp": 20},
        {"tiles.bonus.*.vp": 10},
        {"actions.bank.credits_per_engineer": 3},
        {"actions.spaces.workshop_1_L.effect.vp": 8},
        {"actions.spaces.shop_both_L.effect.excavators": 5},
        {"contracts.green.*.reward.vp": 6},
    ],
    ids=lambda change: next(iter(change)),
)
def test_it_wins_a_fifth_against_three_priced_bots_even_under_a_large_change(tmp_path, change):
    study = Study("barrage", games=2240, bots=["heuristic"] + [PRICED] * 3, set=change)
    assert win_rates(run(study, out=tmp_path), by="bot").filter(bot="heuristic")["win_rate"].item() >= 0.2


def test_the_default_rules_and_the_expansion_have_no_surplus():
    for scenario in ("baseline", "leeghwater", "published"):
        assert not BARRAGE.pack_rules(resolve(Study("barrage", scenarios=scenario)).components(0)).surplus.is_any


@pytest.mark.parametrize("study", TABLES)
def test_plain_python_plays_the_same_game(study):
    table = resolve(replace(study, bots=["heuristic+mistakes=0.1"] + ["random"] * (study.players - 1)))
    fast, plain = (table.engine(0, build).play(3, 1).last_moves for build in (Build.FAST, Build.PLAIN))
    assert fast == plain


@pytest.mark.parametrize("study", [Study("barrage"), TABLES[-1]])
def test_its_scores_are_the_same_whatever_is_hidden(study):
    engine, bot, rng = resolve(study).engine(0), find_bot(BARRAGE, "heuristic"), np.random.default_rng(1)
    model, weights, student = engine.forward_model, kernel_bot(BARRAGE, bot)[1], student_in(bot.weights)

    def scores(state):
        model.advance(state, engine.rules, moves := Moves())
        given = state, engine.rules, weights, Notes(), student.view(np.recarray)[0], True, moves
        return moves.count > 1 and model.score_by_student(*given) and moves.scores[: moves.count]

    compared = 0
    for game in range(24):
        position, seat = engine.position_at(game, int(rng.integers(len(engine.play(game, 1).last_moves))))
        state = unpack(model.state, position.state)
        seen, before = scores(state), values_of(state)
        model.determinize(state, seat, game + 1)
        assert scores(state) == seen
        compared += bool(seen) and values_of(state) != before
    assert compared >= 8


def test_a_damaged_student_in_a_manifest_is_named():
    with pytest.raises(InputError, match=r"student\.npz in the manifest is damaged"):
        student_in({STUDENT: "AAAA"})
