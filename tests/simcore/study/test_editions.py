import tomllib

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.resolved import resolve


@pytest.mark.parametrize("name", ["barrage", "bsg"])
def test_the_editions_are_the_shipped_rules_and_the_published_scenario(name):
    game = find_game(name)
    assert dict(game.baseline.options).items() >= game.editions["default"].items()
    assert tomllib.loads(game.shipped("scenarios")["published"].read_text())["options"] == game.editions["published"]


def test_each_scenarios_edition_is_named():
    study = resolve(Study("barrage", scenarios=["published", "leeghwater"], set={"start.credits": 8}))
    assert study.editions == (
        "the published edition of the rules in published; "
        "the default edition of the rules, with mahiri_extra_credits = 0 (published: 3) in leeghwater"
    )
    custom = resolve(Study("barrage", scenarios="published", set={"options.act_with_no_engineers": False}))
    assert custom.editions == "a custom edition of the rules, with act_with_no_engineers = false (published: true)"
