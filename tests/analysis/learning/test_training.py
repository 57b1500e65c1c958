from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from evenkeel.analysis import exploit, train, whatif
from evenkeel.analysis.learning import gradients, lessons, self_play
from evenkeel.analysis.learning.experience import advantages_of
from evenkeel.analysis.learning.tables import learner_of, network_bot
from evenkeel.simcore import Study, replay
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.jit.records import blanks
from evenkeel.simcore.network.records import GAME_OVER, Sample
from evenkeel.simcore.study.networks import packed_network
from evenkeel.simcore.study.resolved import resolve

DUEL = Study("bsg", decks="rush")


def test_advantages_follow_each_seat_through_its_own_game():
    samples = blanks(Sample, 7)
    samples["game"], samples["seat"] = [0, 0, 0, 0, 0, 1, 1], [0, 1, 0, 0, 1, 0, 0]
    samples["value"], samples["move_count"] = [1, 5, 3, 7, 4, 10, 12], [2, 2, 0, GAME_OVER, GAME_OVER, 2, GAME_OVER]
    assert advantages_of(samples, 0.5) == pytest.approx([2 + 0.5 * 4, -1, 4, 0, 0, 2, 0])


@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_the_trainer_and_the_kernel_work_out_the_same_network(game):
    table = resolve(Study(game, bots="expert"))
    name, start = learner_of(table)
    table = table.with_bots([network_bot(table.seated_game(), name, start, is_learning=True)] * table.players)
    samples = table.engine(0).sample(range(6), packed_network(start.layers))
    learner = gradients.new_learner(start.layers, samples, np.random.default_rng(1))
    rounded = gradients.layers_of(learner.weights, learner.scales)
    assert all(np.array_equal(rounded[name], layer) for name, layer in start.layers.items())

    pairs = samples[samples["move_count"] == 2]
    inputs, move_inputs = len(start.layers["hidden_weights"]), len(start.layers["move_weights"])
    seen, moves = pairs["observation"][:, :inputs], pairs["moves"][:, :2, :move_inputs]
    gains, logits = gradients.outputs(learner.weights, learner.scales, seen, moves)
    assert np.abs(gains + pairs["standing"] - pairs["value"]).max() < 0.03
    assert np.abs(1 / (1 + np.exp(logits[:, 1] - logits[:, 0])) - pairs["chances"][:, 0]).max() < 0.06


def test_a_killed_training_goes_on_and_its_file_plays(tmp_path, monkeypatch, capsys):
    out, improve = tmp_path / "mine.npz", self_play.SelfPlay.improve

    def killed(play, used):
        if used > 0.5:
            raise KeyboardInterrupt
        improve(play, used)

    monkeypatch.setattr(lessons, "SAVE_SECONDS", 0)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(self_play.SelfPlay, "improve", killed) or train(DUEL, out, games=1500)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.npz.progress"]
    with pytest.raises(InputError, match="other settings"):
        train(DUEL, out, games=2000)
    found = train(DUEL, out, games=1500, progress=True)
    assert "Going on from" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["mine.npz"]
    assert found.curve["after_games"].is_sorted()
    assert (found.curve["after_games"][0] < 1000, found.games >= 1500, found.test["before"][0]) == (True, True, 0.5)
    assert resolve(replace(DUEL, bots=str(out))).engine(0).play(0, 2).outcomes["decisions"].all()
    with pytest.raises(InputError, match="from another command"):
        train(DUEL, out, games=2000)


@pytest.mark.parametrize(
    ("study", "options", "words"),
    [
        (replace(DUEL, bots="random"), {}, "Only expert or a network file"),
        (replace(DUEL, bots="expert+mistakes=0.1"), {}, "no modifier"),
        (replace(DUEL, scenarios=["baseline", "published"]), {}, "one scenario at a time"),
        (DUEL, {"varied": True}, "chooses its own tables"),
        (DUEL, {"minutes": 0}, "must be above 0"),
        (DUEL, {"minutes": 1, "games": 5000}, "not both"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, study, options, words):
    with pytest.raises(InputError, match=words):
        train(study, tmp_path / "mine.npz", **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_blank_network_learns_to_beat_the_heuristic_on_a_cluster(tmp_path):
    found = train(DUEL, tmp_path / "mine.npz", games=8000, from_scratch=True, scheduler="local", workers=1)
    assert found.is_improved


@pytest.mark.slow
def test_the_same_games_and_seed_give_the_same_file_against_the_automa_too(tmp_path):
    study = Study("barrage", players=1)
    one, other = (
        train(study, tmp_path / str(workers) / "a.npz", games=1000, workers=workers)
        for workers in (1, 2)
        if not (tmp_path / str(workers)).mkdir()
    )
    assert one.file.read_bytes() == other.file.read_bytes()
    assert one.test["before"][0] > 0.7


@pytest.mark.slow
def test_exploit_names_a_loophole_that_the_heuristic_passes_over(tmp_path):
    study = Study(
        "barrage", set={"actions.spaces.water_flow_L.effect.vp": 5, "actions.spaces.water_flow_R.effect.vp": 9}
    )
    found = exploit(study, games=1000, out=tmp_path / "work")
    assert found.rates["bot"].to_list() == ["expert", "exploiter.npz"]
    assert found.rates["low"].min() > 0.4
    assert any("action spaces" in sentence or "water management" in sentence for sentence in found.sentences[:2])
    assert "exploiter.npz" in replay(found.results, int(found.replay.split()[-1]))


@pytest.mark.slow
def test_a_solo_exploiter_is_not_compared_with_the_automa(tmp_path):
    habits = exploit(Study("barrage", players=1), games=1000, out=tmp_path / "work").habits
    assert habits.filter(habit="vp_actions")["table"].item() == 0


@pytest.mark.slow
def test_a_what_if_shows_the_effect_at_once_and_after_the_same_training(tmp_path, monkeypatch):
    study = Study("bsg", games=400, decks=["rush", "control"], set={"general.cards_drawn": 3})
    steps, improve = {}, self_play.SelfPlay.improve
    monkeypatch.setattr(
        self_play.SelfPlay, "improve", lambda play, used: steps.setdefault(play, []).append(used) or improve(play, used)
    )
    found = whatif(study, adapt=0.03, out=tmp_path / "work")
    first, second = steps.values()
    assert first == second
    at_once = whatif(replace(study, bots="expert"), out=tmp_path / "plain").rates
    assert found.rates.select(at_once.columns).equals(at_once)
    assert (
        found.rates.select(
            (pl.col("adapted_changed") - pl.col("adapted_baseline") - pl.col("adapted_difference")).abs().max()
        ).item()
        < 1e-9
    )
    assert not found.shape["adapted_changed"].equals(found.shape["changed"], check_names=False)
    assert whatif(study, adapt=0.03, out=tmp_path / "work").rates.equals(found.rates)
    assert len(steps) == 2
