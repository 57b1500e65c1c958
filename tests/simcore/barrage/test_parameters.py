"""Each family of parameters changes play, so no kernel or bot holds a copy of a number."""

from collections import defaultdict
from functools import cache

import pytest

from evenkeel.simcore import InputError, Study
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.game.parameters import parameters_of
from evenkeel.simcore.study.resolved import resolve

LABELS = ("The name that reports show",)
GAMES = (28, 280)
"""Most changes show in the first few games."""
# Random bots use the rules alone; the heuristic one reaches the positions that they never do.
PLAYERS = "heuristic,heuristic,heuristic,random"
TABLES = {
    "assigned": {"bots": PLAYERS},
    "introductory": {"bots": PLAYERS, "setup": "introductory"},
    "automa": {"bots": "heuristic,automa:easy,automa:very-hard,automa:very-hard"},
    # A shop entry after a workshop one is reached only with an empty wheel and nothing to build with.
    "poor automa": {"bots": "heuristic,automa:easy", "set": {"automa.start.excavators": 0, "automa.start.mixers": 0}},
    "expansion automa": {"bots": "heuristic,automa:very-hard", "set": {"game.expansion": "leeghwater"}},
}


def families():
    """What `evenkeel rules barrage` lists, and the handicaps, by table and meaning."""
    found = defaultdict(list)
    for one in parameters_of(BARRAGE.baseline):
        if not one.is_blank and one.meaning not in LABELS:
            found[one.path.split(".")[0], one.meaning].append(one)
    return found


FAMILIES = families()


def other_values(one, family):
    if isinstance(one.value, bool):
        return [not one.value]
    if isinstance(one.value, int):
        return [one.value + 3, one.value + 1, one.value - 1]
    others = [other.value for other in family if other.value != one.value]
    if isinstance(one.value, str):
        return ["none", *others, "anton", "down"]
    return [[item + 1 if isinstance(item, int) else item for item in one.value], one.value[1:], *others]


def outcomes(settings, table, games):
    study = resolve(Study("barrage", **TABLES[table] | {"set": TABLES[table].get("set", {}) | settings}))
    return study.engine(0).play(0, games).outcomes.tobytes()


@cache
def baseline(table, games):
    return outcomes({}, table, games)


def trials(family):
    for one in family[:3] + family[3:][-1:]:
        for value in other_values(one, family):
            yield {one.path: value}
    if len(family) > 1:  # where each value must be used once, two can only swap
        first, second = family[:2]
        yield {first.path: second.value, second.path: first.value}


def changes_play(settings, table):
    try:
        return any(outcomes(settings, table, games) != baseline(table, games) for games in GAMES)
    except InputError:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("key", FAMILIES, ids=lambda key: FAMILIES[key][0].path)
def test_a_change_in_each_family_changes_play(key):
    table = (
        "automa" if "automa" in FAMILIES[key][0].path else "introductory" if "introductory" in key[1] else "assigned"
    )
    tables = ["expansion automa", table, "poor automa"] if table == "automa" else [table]
    assert any(changes_play(settings, table) for table in tables for settings in trials(FAMILIES[key]))
