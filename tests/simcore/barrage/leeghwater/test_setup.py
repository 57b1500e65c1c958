"""Set-up with the expansion (L2), and who is dealt what."""

from collections import Counter

import pytest

from evenkeel.simcore.barrage import machine
from evenkeel.simcore.jit.primitives import members

from ..positions import ALL_IDS, LEEGHWATER, names_in, new_game
from .helpers import played

BASIC_TILES = {"base", "elevation", "conduit", "powerhouse", "building"}


def test_each_player_has_five_basic_tiles_and_leslie_her_own():
    game = new_game(changes=LEEGHWATER, fix=[("pairing", "netherlands+leslie"), ("pairing", "usa+tommaso")])
    assert (game.netherlands.tiles, game.usa.tiles) == (BASIC_TILES | {"work"}, BASIC_TILES)
    assert {(one.vp, one.credits, one.excavators, one.mixers, one.engineers) for one in game.players} == {
        (10, 6, 6, 4, 12)
    }


def test_one_tile_of_each_level_is_out_and_the_other_fifteen_come_in_order():
    game = new_game(changes=LEEGHWATER)
    removed = names_in(ALL_IDS.tiles, game.state.expansion_board.removed_patents)
    offers = [game.patents] + [game.next_round().patents for _ in range(4)]
    assert sorted(tile[-1] for tile in removed) == ["1", "2", "3"]
    assert ["".join(tile[-1] for tile in offer) for offer in offers] == ["111", "112", "222", "233", "333"]
    assert removed.union(*offers) == set(ALL_IDS.advanced_tiles.values())


def test_the_order_of_the_works_is_hidden_and_what_is_on_show_is_not():
    game, futures = new_game(changes=LEEGHWATER), set()
    for key in range(8):
        guess = game.fork()
        machine.determinize(guess.state, 0, key)
        assert (guess.works, guess.legal()) == (game.works, game.legal())
        futures.add(tuple(guess.next_round().works))
    assert len(futures) > 2
    assert not set(game.works) & set().union(*futures)


def test_the_draft_offers_the_new_company_and_officers():
    game = new_game(mode="draft", changes=LEEGHWATER, fix=[("pairing", "netherlands+leslie")])
    assert len(game.legal()) == 4
    game.play("draft netherlands+leslie")
    while game.state.round == 0:
        game.play(min(game.legal()))
    assert (game.order[3], "work" in game.netherlands.tiles) == ("netherlands", True)


def test_mahiri_draws_her_choices_from_all_the_officers():
    games = [
        new_game(2, number=2 * deal, changes=LEEGHWATER, fix=[("pairing", "usa+mahiri"), ("pairing", "italy+jill")])
        for deal in range(20)
    ]
    choices = [set(members(game.state.copyable_officers)) for game in games]
    assert {len(officers) for officers in choices} == {3}
    assert {ALL_IDS.officers[number] for number in set().union(*choices)} == set(ALL_IDS.officers.values()) - {"mahiri"}


@pytest.mark.parametrize(("players", "deals"), [(4, 55), (3, 110), (2, 110)])
def test_a_block_of_deals_seats_all_55_pairings_equally_often_in_every_seat(players, deals):
    seats = played({}, deals * players, players=players)
    found = Counter(zip(seats["pairing"], seats["seat"], strict=True))
    assert (len(found), len(set(found.values()))) == (55 * players, 1)


def test_buildings_and_tiles_are_drawn_evenly():
    deals = played({}, 2000, players=2).gather_every(4)
    for column, values, share in (
        ("private_buildings", 10, 1 / 2),
        ("tiles_removed", 18, 1 / 6),
        ("bonus_5", 8, 1 / 8),
    ):
        counts = Counter(deals[column].explode())
        assert len(counts) == values
        assert all(abs(count - 1000 * share) < 4 * (1000 * share * (1 - share)) ** 0.5 for count in counts.values())
