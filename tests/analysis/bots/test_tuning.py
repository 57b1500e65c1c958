import shlex
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from click.testing import CliRunner

from evenkeel.analysis.bots import tuning
from evenkeel.analysis.bots.claims import check_claim
from evenkeel.analysis.bots.duels import open_table
from evenkeel.analysis.bots.evolution_strategy import Trials
from evenkeel.analysis.bots.space import Space
from evenkeel.analysis.bots.tuning import MIN_GAMES, tune
from evenkeel.cli import main
from evenkeel.simcore import InputError, Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.play.engine import Engine
from evenkeel.simcore.study.bots import find_bot
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.students import without_student

TIMID = "challenge = -4\nbuild = -2\n"
SETTINGS = {"games": MIN_GAMES, "step": 0.5, "lock": ["build", "text"], "workers": 1}


def weights_of(game, bot):
    return Space(find_game(game)).vector(without_student(find_bot(find_game(game), str(bot)).weights))


@pytest.fixture(scope="module")
def timid(tmp_path_factory):
    (file := tmp_path_factory.mktemp("tuning") / "timid.toml").write_text(TIMID)
    return Study("bsg", bots=str(file), decks=["rush", "vipers"], seed=5)


@pytest.fixture(scope="module")
def tuned(timid, tmp_path_factory):
    return tune(timid, tmp_path_factory.mktemp("tuning") / "tuned.toml", **SETTINGS)


@pytest.mark.parametrize("name", built_in_games())
def test_weights_survive_the_vector_and_the_file(name, tmp_path):
    space = Space(find_game(name))
    vector = np.random.default_rng(1).standard_normal(space.size)
    (tmp_path / "bot.toml").write_text(space.text(vector, ["a name\nwith = two lines"]))
    assert (weights_of(name, tmp_path / "bot.toml") == vector).all()
    assert (space.vector(space.weights(vector)) == vector).all()
    guess = weights_of(name, space.game.data_folder / "bots" / "tuning" / "guess.toml")
    assert (guess >= space.floors).all()
    assert (weights_of(name, "heuristic") >= space.floors).all()
    assert 0.5 < (space.spreads > 0).sum() / (guess != 0).sum() < 2


def test_a_weak_bot_improves_but_not_in_what_is_held(timid, tuned):
    space = Space(find_game("bsg"))
    before, after = weights_of("bsg", timid.bots), weights_of("bsg", tuned.file)
    moved = {name for name, place in space.places.items() if before[place] != after[place]}
    assert tuned.is_improved
    assert tuned.games <= MIN_GAMES
    assert after[space.places["challenge"]] > -4
    assert moved.isdisjoint(["build", "text.draw", "impatience"])
    assert [file.name for file in tuned.file.parent.iterdir()] == ["tuned.toml"]
    duel = Study("bsg", bots=[timid.bots, str(tuned.file)], decks=timid.decks, seed=99)
    assert check_claim(duel, 0.5, games=4000, workers=1)["verdict"].item() == "holds"


def test_weights_are_replaced_only_by_the_same_command_and_only_if_untouched(timid, tuned, monkeypatch):
    before, started = tuned.file.read_bytes(), []
    monkeypatch.setattr("evenkeel.analysis.bots.tuning._Tuner.run", lambda tuner: started.append(tuner))
    monkeypatch.setattr("evenkeel.analysis.bots.tuning.Tuning", lambda *parts: None)
    with pytest.raises(InputError, match=r"from another command.*`force=True`"):
        tune(timid, tuned.file, **SETTINGS | {"step": 0.1})
    tune(timid, tuned.file, **SETTINGS)
    try:
        tuned.file.write_bytes(before + b"# mine")
        with pytest.raises(InputError, match=r"tuned\.toml exists.*`force=True`"):
            tune(timid, tuned.file, **SETTINGS)
        assert len(started) == 1
        tune(timid, tuned.file, **SETTINGS, force=True)
        assert len(started) == 2
    finally:
        tuned.file.write_bytes(before)


@pytest.mark.slow
def test_the_command_at_the_top_finishes_an_interrupted_tuning_with_the_same_weights(
    timid, tuned, tmp_path, monkeypatch
):
    out, gradient_estimate = tmp_path / "a name.toml", Trials.gradient_estimate

    def interrupted(trials, pool, centre, generation):
        if generation == 3:
            raise KeyboardInterrupt
        return gradient_estimate(trials, pool, centre, generation)

    with monkeypatch.context() as patch:
        patch.setattr(Trials, "gradient_estimate", interrupted)
        with pytest.raises(KeyboardInterrupt):
            tune(timid, out, **SETTINGS)
    assert "not finished" in out.read_text()
    assert (weights_of("bsg", out) != weights_of("bsg", timid.bots)).any()
    with pytest.raises(InputError, match="other settings"):
        tune(timid, out, **SETTINGS | {"step": 0.1})
    result = CliRunner().invoke(main, [*shlex.split(out.read_text().splitlines()[0])[2:], "--workers", "2"])
    assert "Going on from" in result.stderr
    assert out.read_text().splitlines()[1:-1] == tuned.file.read_text().splitlines()[1:-1]


@pytest.mark.slow
def test_a_worse_change_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(Trials, "gradient_estimate", lambda trials, pool, centre, generation: -centre)
    found = tune(Study("barrage", players=2), tmp_path / "bot.toml", games=MIN_GAMES, step=1)
    assert found.tests["verdict"].to_list() == ["rejected", "rejected"]
    assert (weights_of("barrage", found.file) == weights_of("barrage", "heuristic")).all()


@pytest.mark.slow
def test_a_budget_in_minutes_ends(tmp_path):
    found = tune(Study("barrage"), tmp_path / "bot.toml", minutes=1e-9, players=[2, 3])
    assert found.tests["verdict"].to_list() == ["undecided", "undecided"]


@pytest.mark.slow
def test_every_company_and_officer_gets_the_same_effort(monkeypatch):
    game, play, pairings = find_game("barrage"), Engine.play, Counter()

    def counted(engine, *arguments):
        players = (batch := play(engine, *arguments)).states["players"].ravel()
        pairings.update(zip(players["company"], players["officer"], strict=True))
        return batch

    monkeypatch.setattr(Engine, "play", counted)
    monkeypatch.setattr("evenkeel.analysis.bots.evolution_strategy.MATCHES", 4)
    space = Space(game)
    trials = Trials(space, space.spreads, [open_table(Study("barrage"))], find_bot(game, "heuristic"), lambda *_: None)
    with ThreadPoolExecutor(1) as pool:
        for generation in range(7):
            trials.gradient_estimate(pool, weights_of("barrage", "heuristic"), generation)
    assert len(pairings) == 4 * 7
    assert len(set(pairings.values())) == 1


@pytest.mark.parametrize(
    ("settings", "moving"),
    [({}, set()), ({"setup": "draft"}, {"draft"}), ({"scenarios": "leeghwater"}, {"leeghwater"})],
)
def test_weights_that_the_games_never_read_stay_as_they_are(settings, moving):
    study, space = resolve(Study("barrage", **settings)), Space(find_game("barrage"))
    idle = space.game.idle_weights(study.components(0), study.setup)
    spreads = tuning._spreads(space, find_bot(space.game, "heuristic"), [], idle)
    words = {word for name, place in space.places.items() if spreads[place].any() for word in name.split(".")}
    assert words & {"draft", "leeghwater"} == moving


def test_a_style_holds_its_own_weights_unless_told_otherwise():
    space = Space(find_game("bsg"))
    rush = find_bot(space.game, "heuristic:rush")

    def held(hold):
        spreads = tuning._spreads(space, rush, hold)
        return {name for name, place in space.places.items() if space.spreads[place] and not spreads[place]}

    assert held([]) == held(["Rush"]) == {"challenge", "guard", "risk", "defend", "hope"}
    assert held(["guard*"]) == {"guard", "guard_edge"}


@pytest.mark.parametrize(
    ("study", "settings", "words"),
    [
        ({"bots": "random"}, {}, "Only heuristic"),
        ({"bots": "automa:hard"}, {}, "yardstick"),
        ({"players": 1}, {}, "yardstick"),
        ({"bots": "heuristic,heuristic:builder"}, {}, "one name"),
        ({"scenarios": ["baseline", "published"]}, {}, "one scenario"),
        ({}, {"lock": ["enginer"]}, "Did you mean"),
        ({}, {"lock": ["*"]}, "no weight to tune"),
        ({}, {"games": 10}, "from 6,000"),
        ({}, {"games": 10_000, "minutes": 1}, "not both"),
        ({}, {"minutes": float("nan")}, "`minutes=` must be"),
        ({}, {"step": 0}, "`step=` must be"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(study, settings, words, tmp_path):
    with pytest.raises(InputError, match=words):
        tune(Study("barrage", **study), tmp_path / "bot.toml", **settings)
    assert not list(tmp_path.iterdir())
