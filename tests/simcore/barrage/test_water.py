"""Water (B4)."""

import random
from dataclasses import dataclass

import pytest

from evenkeel.simcore.barrage.water import flow, release_headstreams

from .positions import COMPANIES, Seat, position


def test_bc04_a_cascade_down_one_river():
    game = position(
        germany=Seat("B2U 1:0"), italy=Seat("B9U 1:0"), neutral="B2L 1:1, B5L 2:1, B9L 3:1", waiting={"HB": 4}
    )
    game.phase_3()
    assert game.dams == "B2U 1:1, B2L 1:1, B5L 2:2, B9U 1:1, B9L 3:2"
    assert game.waiting == {}


def test_bc05_two_rivers_meet_and_water_leaves_the_map():
    game = position(
        france=Seat("B3L 2:1"),
        germany=Seat("B7U 1:0"),
        italy=Seat("B10U 2:0"),
        neutral="B1L 1:1, B6L 2:1, B10L 3:1",
        waiting={"HA": 1, "HC": 4, "HD": 4},
    )
    game.phase_3()
    assert game.dams == "B1L 1:1, B3L 2:2, B6L 2:2, B7U 1:1, B10U 2:2, B10L 3:3"
    assert game.waiting == {}
    assert [game.state.drops_entered[basin] for basin in (8, 10, 11, 12)] == [1, 5, 1, 1]


@pytest.mark.parametrize(
    ("round_number", "drops"),
    [
        (1, {"HC": 1, "HD": 2}),
        (2, {"HA": 1}),
        (3, {"HA": 2, "HB": 1, "HC": 2, "HD": 2}),
        (4, {"HA": 1, "HB": 3, "HC": 2}),
        (5, {}),
    ],
)
def test_bc06a_headstream_tiles_round_by_round(round_number, drops):
    game = position(round=round_number, phase=1, headstream_tiles="8 2 7 3")
    assert game.play("bank 1").waiting == drops


def test_bc06b_drops_flow_in_round_5_too():
    game = position(italy=Seat("B7L 2:1"), neutral="B4L 1:1", round=5, headstream_tiles="8 2 7 3")
    game.play("water_wait_L", "drop HD", "drop HD").phase_3()
    assert game.dams == "B4L 1:1, B7L 2:2"
    assert game.waiting == {}


@pytest.fixture
def bc07():
    return position(france=Seat(), usa=Seat("B8U 2:0"), neutral="B1L 1:1", waiting={"HA": 2})


def test_bc07a_a_flowing_drop_leaves_the_waiting_ones(bc07):
    bc07.play("water_flow_L", "drop HA")
    assert (bc07.dams, bc07.waiting) == ("B1L 1:1, B8U 2:1", {"HA": 2})
    bc07.phase_3()
    assert (bc07.dams, bc07.waiting) == ("B1L 1:1, B8U 2:2", {})


def test_bc07b_fourteen_ways_to_place_waiting_drops(bc07):
    outcomes = bc07.play("water_wait_L").outcomes("drop")
    placements = {tuple(game.state.waiting) for game in outcomes}
    assert sorted(sum(waiting) - 2 for waiting in placements) == [1] * 4 + [2] * 10
    assert {game.dams for game in outcomes} == {"B1L 1:1, B8U 2:0"}


@pytest.mark.parametrize("space", ["water_flow_L", "water_wait_L"])
def test_bc07_a_water_space_must_place_a_drop(bc07, space):
    assert bc07.play(space).choices() == {"drop HA", "drop HB", "drop HC", "drop HD"}


@pytest.mark.parametrize(
    ("drops", "energy", "dams"),
    [
        pytest.param(3, 9, "B2L 3:0, B5L 2:0, B6U 1:1, B6L 1:1, B10L 3:2", id="a"),
        pytest.param(2, 6, "B2L 3:1, B5L 2:0, B6U 1:1, B6L 1:1, B10L 3:1", id="b"),
    ],
)
def test_bc08_where_turbined_water_goes(drops, energy, dams):
    game = position(germany=Seat("B2L 3:3, B6L 1:0, C2L, P6_0"), france=Seat("B6U 1:0"), neutral="B5L 2:0, B10L 3:1")
    game.play("turbine_zero_L", f"produce {drops} from B2L via C2L")
    assert (game.germany.energy, game.dams) == (energy, dams)


def test_bc09_building_moves_no_water():
    game = position(france=Seat(), neutral="B6L 2:1", waiting={"HC": 2})
    game.play("build base B6U", "pay 4 excavators")
    assert game.france.changes == {"engineers": -1, "excavators": -4, "credits": -3}
    assert game.dams == "B6U 1:0, B6L 2:1"
    assert game.phase_3().dams == "B6U 1:1, B6L 2:2"


# The engine moves water in bulk (B4.7). What follows moves it as the rulebook does, a drop at a time.

BELOW = {1: 8, 2: 5, 3: 6, 4: 7, 5: 9, 6: 10, 7: 10, 8: 11, 9: 11, 10: 12, 11: None, 12: None}
HEADSTREAMS = {"HA": 1, "HB": 2, "HC": 3, "HD": 4}


@dataclass
class PlainDam:
    owner: str
    level: int
    capacity: int
    drops: int


class PlainRivers:
    """A random map of dams and of the USA's powerhouses."""

    def __init__(self, chance):
        self.officers = dict(zip(COMPANIES, chance.sample(["graziano", "mahiri", None, None], 4), strict=True))
        self.powerhouses = chance.sample(range(5, 13), chance.choice([0, 2, 3, 3, 4, 4]))
        self.energy, self.dams = 0, {}
        bases, elevations = dict.fromkeys(COMPANIES, 5), dict.fromkeys(COMPANIES, 5)
        for basin in range(1, 11):
            for side, owner in zip("UL", chance.sample([*COMPANIES, "neutral", None, None], 2), strict=True):
                level = chance.randint(1, 3)
                if owner in COMPANIES and bases[owner]:
                    level = min(level, 1 + elevations[owner])
                    bases[owner] -= 1
                    elevations[owner] -= level - 1
                elif owner != "neutral":
                    continue
                officer = self.officers.get(owner) if level == 3 else None
                capacity = 4 if officer == "graziano" else level
                drops = chance.randint(0, 4 if officer else level)  # B12.7: Mahiri's can be overfull
                self.dams[f"B{basin}{side}"] = PlainDam(owner, level, capacity, drops)

    def text(self, *owners):
        dams = [(name, dam) for name, dam in self.dams.items() if dam.owner in owners or not owners]
        return ", ".join(f"{name} {dam.level}:{dam.drops}" for name, dam in dams)

    def position(self, waiting=None):
        seats = {company: Seat(self.text(company), officer) for company, officer in self.officers.items()}
        seats["usa"].pieces += "".join(f", P{basin}_0" for basin in self.powerhouses)
        return position(**seats, neutral=self.text("neutral"), waiting=waiting)

    def run_one_drop(self, basin, by_river):
        while basin:
            if by_river and basin in self.powerhouses and len(self.powerhouses) >= 3:
                self.energy += 1
            for side in "UL":
                dam = self.dams.get(f"B{basin}{side}")
                if dam and dam.drops < dam.capacity:
                    dam.drops += 1
                    return
            basin, by_river = BELOW[basin], True


def test_phase_3_agrees_with_drops_moved_one_by_one_in_any_order():
    chance = random.Random(47)
    for _ in range(150):
        rivers, waiting = PlainRivers(chance), {name: chance.randint(0, 8) for name in HEADSTREAMS}
        game = rivers.position(waiting)
        release_headstreams(game.state, game.rules)
        drops = [HEADSTREAMS[name] for name, number in waiting.items() for _ in range(number)]
        chance.shuffle(drops)
        for basin in drops:
            rivers.run_one_drop(basin, by_river=True)
        assert (game.dams, game.waiting) == (rivers.text(), {})
        assert [player.energy for player in game.players] == [rivers.energy, 0, 0, 0]


def test_flows_from_any_basin_agree_with_drops_moved_one_by_one_in_any_order():
    chance = random.Random(44)
    for _ in range(150):
        rivers, drops = PlainRivers(chance), []
        game = rivers.position()
        for _ in range(chance.randint(1, 4)):
            basin, number = chance.randint(1, 12), chance.randint(0, 5)
            by_river = basin <= 4  # No conduit leads to the mountains, and no headstream anywhere else.
            flow(game.state, game.rules, basin, number, by_river)
            drops += [(basin, by_river)] * number
        chance.shuffle(drops)
        for basin, by_river in drops:
            rivers.run_one_drop(basin, by_river)
        assert game.dams == rivers.text()
        assert [player.energy for player in game.players] == [rivers.energy, 0, 0, 0]
