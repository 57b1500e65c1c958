"""Each of the twenty tiles, front and back, and the deck (A4)."""

from itertools import count

import pytest

from evenkeel.simcore.barrage import machine
from evenkeel.simcore.barrage.automa.deck import shuffle_deck, turn_tile
from evenkeel.simcore.barrage.automa.terms import Criterion
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.terms import Structure
from evenkeel.simcore.jit.primitives import members

from ..positions import IDS, Seat, rules_with
from .helpers import SYSTEM, TILES, blocked, next_turn, site_for, table, tile_actions, turn

# What each action of each tile does in the base game, with its engineers after the slash. See `outcome`.
FRONTS = {
    1: "produce -2 green/1, water 2 wait/1, build base/2, build elevation/2, workshop 1 for 0/1, "
    "shop 1+0 for 3/1, bank 1/1",
    2: "produce -2 green/1, water 1 flow/1, build base/2, build powerhouse/2, workshop 2 for 2/1, "
    "shop 1+0 for 3/1, bank 1/1",
    3: "produce -1 green/1, clear contracts G +2/1, build base/2, patent base_1 for 2/1, workshop 1 for 0/1, bank 1/1",
    4: "produce -1 green/1, build base/2, shop 1+0 for 2/1, workshop 1 for 0/1, bank 1/1",
    5: "produce +0 green/2, water 2 wait/1, build elevation/2, build conduit/2, workshop 3 for 5/2, "
    "shop 1+0 for 3/1, bank 1/1",
    6: "produce +0 green/2, water 1 flow/1, build elevation/2, build base/2, workshop 1 for 0/1, "
    "shop 1+0 for 3/1, bank 1/1",
    7: "produce +0 yellow/2, clear contracts Y +2/1, build elevation/2, build powerhouse/2, "
    "patent elevation_1 for 2/1, workshop 1 for 0/1, bank 1/1",
    8: "produce +0 yellow/2, clear contracts Y +2/1, build elevation/2, build powerhouse/2, shop 0+1 for 3/1, "
    "workshop 1 for 0/1, bank 1/1",
    9: "produce +0 green/2, water 2 wait/1, build conduit/2, build elevation/2, workshop 2 for 2/1, "
    "shop 1+0 for 3/1, bank 1/1",
    10: "produce +0 green/2, water 1 flow/1, build conduit/2, build powerhouse/2, workshop 3 for 5/2, "
    "shop 1+0 for 3/1, bank 1/1",
    11: "produce +1 green/2, clear contracts G +2/1, build conduit/2, patent conduit_1 for 2/1, "
    "workshop 1 for 0/1, bank 1/1",
    12: "produce +0 red/2, clear contracts R +2/1, build conduit/2, shop 2+0 for 4/2, workshop 1 for 0/1, bank 1/1",
    13: "produce +1 yellow/2, water 2 wait/1, build powerhouse/2, build base/2, workshop 1 for 0/1, "
    "shop 1+0 for 3/1, bank 1/1",
    14: "produce +1 yellow/2, water 1 flow/1, build powerhouse/2, build conduit/2, workshop 2 for 2/1, "
    "shop 1+0 for 3/1, bank 1/1",
    15: "produce +1 green/2, build powerhouse/2, patent powerhouse_1 for 2/1, workshop 1 for 0/1, bank 1/1",
    16: "produce +0 red/2, clear contracts R +2/1, build powerhouse/2, shop 0+1 for 3/1, workshop 1 for 0/1, bank 1/1",
    17: "produce +2 green/2, water 2 wait/1, build base/2, workshop 1 for 0/1, shop 1+0 for 3/1, bank 1/1",
    18: "produce +2 yellow/2, water 2 wait/1, build base/2, shop 1+1 for 5/2, workshop 1 for 0/1, bank 1/1",
    19: "produce +2 yellow/2, build conduit/2, shop 1+1 for 5/2, workshop 1 for 0/1, bank 1/1",
    20: "produce +2 green/2, build powerhouse/2, shop 1+1 for 5/2, workshop 1 for 0/1, bank 1/1",
}
# On an empty map: the base, conduit and powerhouse that each back picks, and its first headstream.
BACKS = {
    1: "B1L C1L P5_0 HA",
    2: "B2U C2R P6_0 HB",
    3: "B3L C2R P7_0 HC",
    4: "B4L C2R P11_0 HD",
    5: "B6L C4R P5_0 HD",
    6: "B7U C4R P6_0 HC",
    7: "B8L C4R P7_0 HB",
    8: "B10L C4R P12_0 HC",
    9: "B1U C1L P8_0 HA",
    10: "B2U C1L P9_0 HB",
    11: "B3L C1L P9_0 HC",
    12: "B4L C1L P10_0 HD",
    13: "B6U C1R P10_0 HD",
    14: "B7U C1R P11_0 HC",
    15: "B9L C1R P11_0 HB",
    16: "B10L C1R P12_0 HC",
    17: "B5U C1R P8_0 HA",
    18: "B10L C1R P11_0 HC",
    19: "B6L C1R P12_0 HC",
    20: "B10L C1R P12_0 HD",
}
PATENTS = {"base": "base_1", "elevation": "elevation_1", "conduit": "conduit_1", "powerhouse": "powerhouse_1"}


def outcome(tile, place):
    """Describe in a few words one action, taken where everything is possible and with no engineer left after it."""
    action = BARRAGE.baseline.automa.tiles[str(tile)].actions[place - 1]
    seat = Seat("B2L 2:2, B1L 2:0, C2R, P10_0", engineers=action.engineers, wheel={1: "1 mixer"})
    patent = PATENTS[getattr(action, "structure", "base")]
    game = table("easy", actions=tile, italy=seat, patents=f"wild_1 {patent} wild_2", face_up="G01 G02 Y01 Y02 R01 R02")
    before, automa = game.face_up, game.italy
    moves = [move for move in turn(game, place) if move != "pass"]
    (action_name,), changes = tile_actions(moves), automa.changes
    assert automa.engineers == 0
    words = {
        "produce": lambda: f"{automa.energy - 10:+} {action.contract}",
        "water": lambda: f"{len(moves) - 1} {'wait' if game.waiting else 'flow'}",
        "clear contracts": lambda: f"{min(before - game.face_up)[0]} +{changes['energy']}",
        "workshop": lambda: f"{min(automa.wheel) - 1} for {-changes.get('vp', 0)}",
        "shop": lambda: f"{changes.get('excavators', 0)}+{changes.get('mixers', 0)} for {-changes['vp']}",
        "patent": lambda: f"{min(automa.tiles - set(PATENTS))} for {-changes['vp']}",
        "bank": lambda: f"{changes['vp']}",
    }
    if action_name == "produce":
        assert moves[1] == "produce 2 from B2L via C2R"
        assert automa.fulfilled == {"R02"}
    return (
        " ".join([action_name, *([words[action_name]()] if action_name in words else [])]) + f"/{-changes['engineers']}"
    )


@pytest.mark.parametrize("tile", TILES)
def test_each_action_of_a_tile_does_what_it_shows(tile):
    places = [place + 1 for place in members(rules_with().automa.tiles[tile - 1].places)]
    assert ", ".join(outcome(tile, place) for place in places) == FRONTS[tile]


@pytest.mark.parametrize("tile", TILES)
def test_a_tile_is_read_to_the_bank_when_nothing_else_is_possible(tile):
    game = table(actions=tile, round=5, italy=Seat(excavators=0, mixers=0))
    game.state.patent_pile, game.state.patents = 0, [-1] * 3
    assert tile_actions(turn(game)) == (["clear contracts", "bank"] if "clear" in FRONTS[tile] else ["bank"])


@pytest.mark.parametrize("tile", TILES)
def test_the_back_of_a_tile_picks_the_sites(tile):
    game, back = table(criteria=tile), BARRAGE.baseline.automa.tiles[str(tile)].criteria
    packed = game.rules.automa.tiles[tile - 1]
    sites = [site_for(game, structure) for structure in ("base", "conduit", "powerhouse")]
    assert " ".join([*sites, IDS.headstreams[packed.headstreams[0]]]) == BACKS[tile]
    for structure, kind in zip(Structure, ("dam", "dam", "conduit", "powerhouse"), strict=True):
        names = [Criterion(number).name.lower() for number in packed.criteria[structure].filters]
        assert names == [f"{kind}_{name}" for name in getattr(back, kind)]


@pytest.mark.parametrize(
    ("tile", "place", "excavators", "built"),
    [
        (2, 3, 9, "build base B5L"),
        (4, 2, 9, "build base B1L"),
        (9, 3, 6, "build conduit C2L"),
        (12, 3, 8, "build conduit C1R"),
    ],
)
def test_a_restricted_build_is_made_within_its_limit_or_not_at_all(tile, place, excavators, built):
    assert turn(table(actions=tile, italy=Seat(excavators=excavators)), place)[1] == built
    short = {2: 3, 4: 4, 9: 5, 12: 7}[tile]
    assert not turn(table(actions=tile, italy=Seat(excavators=short)), place)[0].startswith(f"action {place}")


def stacked_deck(game, *tiles):
    """Leave these under the top tile. The pile is drawn lazily, so search for a key that gives their order."""
    state, deck = game.state, game.state.deck
    for state.shuffle_key in count():
        deck.pile, top, drawn = sum(1 << tile - 1 for tile in tiles), deck.actions, []
        for _ in tiles:
            turn_tile(state, game.rules, 0)
            drawn.append(deck.actions + 1)
        deck.pile, deck.actions = sum(1 << tile - 1 for tile in tiles), top
        if drawn == list(tiles):
            return


@pytest.mark.parametrize(
    ("greens", "patents", "third_turn", "energy", "engineers"),
    [
        ("G03 G10", "conduit_1 elevation_1 powerhouse_1", ["produce"], 4, 6),
        ("G11 G10", "conduit_1 base_1 wild_1", ["clear contracts", "patent"], 4, 5),
        ("G11 G10", "conduit_1 elevation_1 powerhouse_1", ["clear contracts", "workshop"], 4, 5),
    ],
)
def test_the_worked_example(greens, patents, third_turn, energy, engineers):
    seat = Seat(vp=16, excavators=6, mixers=4)
    game = table(actions=10, italy=seat, neutral="B2L 1:1, B6L 2:1, B9L 3:1", face_up=greens, patents=patents)
    stacked_deck(game, 16, 3)
    game.state.deck.criteria, automa = 0, game.italy
    assert turn(game) == ["action 3: build conduit", "build conduit C2L", "pay 6 excavators"]
    assert (automa.engineers, automa.excavators) == (10, 0)

    reds = {name for name in game.face_up if name[0] == "R"}
    assert next_turn(game) == [
        "action 2: clear contracts",
        "action 3: build powerhouse",
        "build powerhouse P6_0",
        "pay 2 mixers",
    ]
    assert (automa.energy, automa.engineers, reds & game.face_up) == (2, 7, set())

    assert tile_actions(next_turn(game)) == third_turn
    assert (automa.energy, automa.engineers) == (energy, engineers)
    if third_turn == ["produce"]:
        assert (game.dams, automa.fulfilled) == ("B2L 1:0, B6L 2:2, B9L 3:1", {"G03"})
        assert blocked(game) == {"contract_one_L", "turbine_plus2_L"}


def turned(game, turns):
    """The criteria and action tiles of some turns."""
    deck = game.state.deck
    return [turn_tile(game.state, game.rules, 0) or (deck.criteria, deck.actions) for _ in range(turns)]


def test_a4_1_and_a4_2_a_shuffle_lasts_nineteen_turns_and_each_action_tile_gives_the_next_criteria():
    game = table()
    shuffle_deck(game.state, game.rules)
    turns = turned(game, 38)
    orders = [[run[0][0]] + [actions for _, actions in run] for run in (turns[:19], turns[19:])]
    assert [sorted(order) for order in orders] == [list(range(20))] * 2
    assert orders[0] != orders[1]
    assert [criteria for criteria, _ in turns] == orders[0][:-1] + orders[1][:-1]


def test_a_guess_redraws_the_tiles_under_the_top_one_and_keeps_those_that_show():
    game, futures = table(actions=7, criteria=3), set()
    for key in range(5):
        guess = game.fork()
        machine.determinize(guess.state, 1, key)
        assert (guess.state.deck.criteria, guess.state.deck.actions) == (2, 6)
        future = [actions for _, actions in turned(guess, 18)]
        assert sorted(future) == sorted(set(range(20)) - {2, 6})
        futures.add(tuple(future))
    assert len(futures) == 5


def test_the_deck_does_not_depend_on_the_contracts_drawn():
    one, other = table(), table(actions=1, face_up="G01 Y03", italy=Seat(SYSTEM, fulfilled="G02 G03"))
    assert turned(one, 25) == turned(other, 25)
