"""What a game gets from the kit."""

import ast
import re

import numpy as np
import pytest

from evenkeel.analysis import handicaps, win_rates
from evenkeel.reports import write_report
from evenkeel.simcore import InputError, Study, kit, replay, run
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.jit.cache_key import fingerprint
from evenkeel.simcore.model.forward_model import Outcome
from evenkeel.simcore.play.context import NOBODY, Start
from evenkeel.simcore.play.engine import Position
from evenkeel.simcore.play.loop import entry_point
from evenkeel.simcore.runner import worker
from evenkeel.simcore.study.bots import find_bot
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.kit.conftest import CLANS, EXAMPLES, evenkeel, plain


def test_the_examples_use_only_public_names_and_the_guide_has_them_all():
    guide = "".join(page.read_text("utf-8") for page in (EXAMPLES.parent / "docs" / "guide").glob("own-game*.md"))
    sources = {file.parent.name: file.read_text("utf-8") for file in EXAMPLES.glob("*/evenkeel_*/__init__.py")}
    assert len(sources) == 4
    for source in sources.values():
        [found] = [node for node in ast.parse(source).body if "evenkeel" in getattr(node, "module", "")]
        assert found.module == kit.__name__
        assert {name.name for name in found.names} <= set(kit.__all__)
    assert [name for name in (*kit.__all__, *kit.define_game.__annotations__) if f"`{name}" not in guide] == ["return"]
    for package, excerpt in re.findall(r"```python\n# (evenkeel_\w+)/__init__.py\n(.*?)```", guide, re.S):
        assert all(part in sources[package] for part in excerpt.split("\n\n\n"))


def test_a_numbered_bot_is_the_heuristic_with_one_weight_set(site):
    site.pig()
    bot = find_bot(find_game("pig"), " HOLD : 25 +mistakes=10%")
    assert (bot.name, bot.weights) == ("hold:25+mistakes=0.1", {"hold": 25})
    assert plain("pig", bots="hold:20").play(0, 1).last_moves == plain("pig").play(0, 1).last_moves
    for typed in ("hold", "hold:-1", "hold:x", "hold:1e9"):
        with pytest.raises(InputError, match="In hold:N, N must be a whole number from 0"):
            find_bot(find_game("pig"), typed)


def test_search_does_not_see_the_dice_to_come(site):
    site.pig()
    engine, found, rolled = plain("pig", bots="search:8+weights=heuristic", set={"goal": 30}), [], set()
    for key in range(4):
        world, outcome = engine.forward_model.state(), Outcome()
        engine.forward_model.set_up(world, engine.rules, engine.plan, key, 0, outcome)
        world.state.total, outcome.bots = 15, []
        position = Position.of(world, outcome)
        _, context, _ = engine._play(0, 1, {"start": Start(is_given=True, viewer=NOBODY), "max_moves": 1}, position)
        found.append(context["search"]["candidates"][:2].tolist())
        rolled.add(int(engine.play_on(position, 0, 1, opening=0, moves=1).states["state"]["total"][0]))
    assert len(rolled) > 1
    assert any(candidate[2] for candidate in found[0])
    assert found == [found[0]] * 4


def test_search_overrules_a_heuristic_that_is_wrong(site):
    site.redraw()
    batch = plain("redraw", bots="search:200,keep:0").play(0, 30)
    kept = plain("redraw", bots="keep:0").play(0, 30)
    searched = batch.outcomes["bots"][:, :2] == 0
    before, after = (one.states["state"]["card"][:, :2][searched] for one in (kept, batch))
    assert (after != before).any()
    assert (after == before)[before == 5].all()


def test_each_bot_sits_in_each_seat_and_a_tie_is_broken_or_shared(site):
    site.redraw()
    outcomes = plain("redraw", players=3, bots="random,heuristic,keep:3").play(0, 60).outcomes
    assert (np.sort(outcomes["bots"][:, :3].reshape(20, 3, 3), axis=1) == np.arange(3)[:, None]).all()
    is_tied = outcomes["scores"][:, 0] == outcomes["scores"][:, 1]
    assert is_tied.any()
    assert (outcomes["ranks"][is_tied, 1] < outcomes["ranks"][is_tied, 0]).all()
    site.redraw("    rank_by=rank_by,\n", "")
    ranks = plain("redraw", players=3, bots="random,heuristic,keep:3").play(0, 60).outcomes["ranks"]
    assert (ranks[is_tied, 1] == ranks[is_tied, 0]).all()


def test_a_game_without_a_heuristic_says_that_it_is_played_at_random(site):
    site.redraw('    heuristic=heuristic,\n    bots={"keep": "Keeps a card that is at least this high."},\n', "")
    [caution] = resolve(Study("redraw")).scenarios[0].cautions
    assert re.fullmatch("Redraw has no .* plays at random. .* evenkeel bots train redraw --out .*expert.npz", caution)
    assert resolve(Study("redraw", bots="random")).scenarios[0].cautions == []
    assert "has no expert yet. To have a bot learn" in evenkeel("run redraw --bots expert", 2)
    assert len({tuple(plain("redraw").play(number, 1).last_moves) for number in range(12)}) == 4


def test_an_edit_to_the_code_is_a_new_kernel_and_version_and_one_to_the_data_only_another_worker(site):
    def marks(*edit, **data):
        site.redraw(*edit, **data)
        game = find_game("redraw")
        return fingerprint(entry_point(game.forward_model, False), None), game.version, worker.identity("redraw")

    usual = marks()
    assert marks() == usual
    for edit in (("turn += 1", "turn += 2"), ("= 6, 3, 3", "= 7, 3, 3"), ("turn: I32", "turn: I32\n    more: I32")):
        assert set(marks(*edit)).isdisjoint(usual)
    retuned = marks(data=CLANS.replace("2", "1"))
    assert retuned[:2] == usual[:2]
    assert retuned[2] != usual[2]


@pytest.mark.slow
def test_factors_reach_the_tables_and_the_report_and_an_edit_is_compiled_anew(site, tmp_path):
    site.redraw()
    study = Study("redraw", games=3000)
    results = run(study, out=tmp_path / "out")
    rates = win_rates(results)
    assert dict(rates.select("clan", "verdict").iter_rows())["bear"] == "too strong"
    assert results.games().collect()["turn"].unique().to_list() == [2]
    assert results.seats().collect()["card"].max() == 5
    page = write_report(results, path=tmp_path / "report.md").read_text(encoding="utf-8")
    assert "### Clans" in page
    assert "Too strong: The Bears" in page
    assert "2. Seat 2: move 0.\n      The turn rises by 1 to 2." in replay(results, 0)
    table = handicaps(study, players=[2], games=40_000, out=tmp_path / "even").rows
    assert table["handicap"].to_list() == [0, 0, 0]  # the Bears lose their 2, in a game whose scores run from 0 to 7

    site.redraw("= 6, 3, 3", "= 9, 3, 3")
    with pytest.raises(InputError, match="engine version"):
        run(study, out=tmp_path / "out")
    with pytest.raises(InputError, match="the game's code as it was"):
        replay(results, 0)
    assert run(study, out=tmp_path / "edited").seats().collect()["card"].max() == 8
