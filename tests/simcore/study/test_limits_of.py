import pytest

from evenkeel.simcore import InputError, Study, rules
from evenkeel.simcore.study.resolved import resolve


@pytest.mark.parametrize(
    ("game", "path", "limits"),
    [
        ("barrage", "start.credits", "0 to 99"),
        ("barrage", "construction.base_excavators.hill", "0 to 99"),
        ("barrage", "options.act_with_no_engineers", "true or false"),
        ("barrage", "final_scoring.objective_vp", "a list of at most 4, each 0 to 999"),
        ("bsg", "options.mission_limit", "turn or phase"),
        ("bsg", "cards.BSG1-098.cost.security", "0 to 30"),
    ],
)
def test_a_number_is_listed_with_its_limits(game, path, limits):
    assert rules(game, filter=path).filter(path=path)["limits"].item() == limits


def test_a_cards_numbers_are_found_by_its_name_and_by_words_in_any_order():
    assert rules("bsg", filter="cost stims").select("path", "component").rows() == [
        ("cards.BSG1-046.cost.security", "Stims")
    ]


def test_the_limits_listed_are_those_that_are_enforced_and_a_kind_lists_its_alternatives():
    least, most = map(int, rules("barrage", filter="seats.1.handicap.vp")["limits"].item().split(" to "))
    for value, wrong in ((least, least - 1), (most, most + 1)):
        resolve(Study("barrage", set={"seats.1.handicap.vp": value}))
        with pytest.raises(InputError, match="cannot be"):
            resolve(Study("barrage", set={"seats.1.handicap.vp": wrong}))
    assert {"none", "copy_tile"} < set(rules("barrage", filter="solomon.ability.kind")["limits"].item().split(" or "))
