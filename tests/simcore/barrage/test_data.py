"""Components that make no game are refused, and any that are accepted can be played safely."""

import random

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, run
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.game.parameters import Change, parameters_of, with_changes
from evenkeel.simcore.jit.records import values_of
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

PARAMETERS = list(parameters_of(BARRAGE.baseline))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("construction.base_excavators.hill", -1, "cannot be -1: it must be greater than or equal to 0"),
        ("start.credits", 100_000, "less than or equal to 99"),
        ("start.vp", 10**25, "less than or equal to 999"),
        ("map.basins.9.river_to", 5, "does not come back"),
        ("map.basins.9.river_to", 9, "does not come back"),
        ("map.basins.9.river_to", 13, r"not on the map"),
        ("map.basins.1.conduits.C1L.to", 2, "a basin with powerhouses"),
        ("map.headstreams.HA.river_to", 13, r"Use a basin: \[1, .* 12\]"),
        ("map.basins.1.area", "hills", "'mountain', 'hill' or 'plain'"),
        ("officers.solomon.handicap.credits", -7, "would start a player on -1 credits"),
        ("seats.2.handicap.engineers", -12, "would start a player on 0 engineers"),
        ("officers.solomon.ability.credits_per_machine", 0, "greater than or equal to 1"),
        ("officers.graziano.ability.capacity", 2, "cannot be below"),
        ("construction.powerhouse_mixers", [2, 3], "each of the 4 powerhouses"),
        ("powerhouse_row.production_bonus", [0, 1], "needs 5 numbers"),
        ("setup.neutral_dam_tiles.B1L.drops", 2, "above the dam's level"),
        ("setup.introductory.2.company", "usa", "another seat has it"),
        ("setup.introductory.2.officer", "jil", "Did you mean jill"),
        ("energy_track.section_starts", [6, 5, 18, 24, 30], "must rise"),
        ("game.rounds", 6, "needs an entry for each of the 6 rounds"),
        ("game.patent_offers", 4, "no action space takes slot 4"),
        ("tiles.advanced.conduit_1.builds", "base", "must be conduit"),
        ("start.tiles_standard", ["base", "base"], "only once"),
    ],
)
def test_an_impossible_value_is_refused_by_its_path(path, value, message):
    with pytest.raises(InputError, match=message) as refusal:
        resolve(Study("barrage", set={path: value}))
    assert path in str(refusal.value)


@pytest.mark.slow
def test_every_kind_of_number_reaches_the_rules_record():
    baseline, seen = values_of(BARRAGE.pack_rules(BARRAGE.baseline)), set()
    for parameter in PARAMETERS:
        kind = (parameter.path.split(".")[0], parameter.meaning)
        if isinstance(parameter.value, int) and kind not in seen:
            for value in (
                (not parameter.value,)
                if isinstance(parameter.value, bool)
                else (parameter.value + 1, parameter.value - 1)
            ):
                try:
                    rules = BARRAGE.pack_rules(with_changes(BARRAGE.baseline, [Change(parameter.path, value, "")]))
                except InputError:
                    continue
                assert values_of(rules) != baseline, parameter.path
                seen.add(kind)
                break
    assert len(seen) > 100


@pytest.mark.slow
def test_scenarios_at_the_limits_never_break_an_invariant_or_a_bound():
    chance, played = random.Random(5), 0
    numbers = [one for one in PARAMETERS if type(one.value) is int and not one.is_blank and "handicap" not in one.path]
    families = sorted({one.path.split(".")[0] for one in numbers})
    for _ in range(150):
        picks = [
            chance.choice([one for one in numbers if one.path.startswith(family)])
            for family in chance.sample(families, 3)
        ]
        changes = {one.path: chance.choice([0, 1, 2, 4, 6, 8, 20, 99]) for one in picks}
        try:
            study = resolve(Study("barrage", set=changes, bots="heuristic,heuristic,random,random"))
        except InputError:
            continue
        played += 1
        assert Ending.UNFINISHED not in study.engine(0, Build.CHECKED).play(0, 24).outcomes["ending"], changes
    assert played > 30


def test_handicaps_add_up_for_just_the_seats_that_they_name(tmp_path):
    handicaps = {
        "companies.usa.handicap.vp": 1,
        "officers.viktor.handicap.vp": 2,
        "pairings.usa.viktor.handicap.vp": 4,
        "seats.1.handicap.vp": -8,
    }
    for setup in ("assigned", "draft", "introductory"):
        seats = run(Study("barrage", games=56, bots="random", setup=setup, set=handicaps), out=tmp_path / setup).seats()
        usa, viktor = pl.col("company") == "usa", pl.col("officer") == "viktor"
        expected = 10 + 1 * usa + 2 * viktor + 4 * (usa & viktor) - 8 * (pl.col("seat") == 1)
        assert seats.select((pl.col("vp_start") == expected).all()).collect().item()
