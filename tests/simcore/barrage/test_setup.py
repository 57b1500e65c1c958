"""Set-up and the draft (B2)."""

from itertools import product

import pytest

from evenkeel.simcore.barrage.terms import ContractKind
from evenkeel.simcore.jit.primitives import size

from .positions import IDS, names_in, new_game

BASIC_TILES = {"base", "elevation", "conduit", "powerhouse"}


def drafted(game):
    """Finish the draft, and return the seats in the order in which they chose."""
    choosers = []
    while pairs := game.legal("draft"):
        choosers.append(game.moves.seat)
        game.play(min(pairs))
        assert game.moves.seat == choosers[-1]
        game.play(min(game.legal("draft S")))
    return choosers


def officers_of(game):
    return [IDS.officers[player.officer] for player in game.players]


@pytest.mark.parametrize(("mode", "number"), list(product(["draft", "assigned", "introductory"], [0, 4, 8])))
def test_bc01_the_start_of_any_game(mode, number):
    game = new_game(3, mode, number)
    drafted(game)
    for player in game.players:
        assert (player.vp, player.credits, player.energy) == (10, 6, 0)
        assert (player.excavators, player.mixers, player.engineers) == (6, 4, 12)
        assert [name[0] for name in player.hand] == ["S"]
        assert player.wheel == {}
    assert len({name for player in game.players for name in player.hand}) == 3
    assert sorted(name[0] for name in game.face_up) == list("GGNNRRYY")
    for colour in (ContractKind.GREEN, ContractKind.YELLOW, ContractKind.RED):
        assert size(game.state.piles[colour]) == 13
    mountain, hill, plain = game.dams.split(", ")
    assert mountain in {f"B{basin}L 1:1" for basin in (1, 2, 3, 4)}
    assert hill in {f"B{basin}L 2:1" for basin in (5, 6, 7)}
    assert plain in {f"B{basin}L 3:1" for basin in (8, 9, 10)}
    assert len(set(game.state.headstream_tiles[:4])) == 4
    assert len(set(game.state.bonus_tiles[:5])) == 5


def test_bc01a_the_standard_game():
    game = new_game(3, "draft", fix=[("officer", "anton")])
    choosers = drafted(game)
    assert game.state.order[:3] == choosers[::-1]
    assert game.moves.seat == choosers[-1]
    assert "anton" in officers_of(game)
    for player, officer in zip(game.players, officers_of(game), strict=True):
        assert player.tiles == BASIC_TILES | ({"copy"} if officer == "anton" else set())
    assert len(set(game.patents)) == 3
    assert all(tile.endswith("_1") for tile in game.patents)


@pytest.mark.parametrize("number", range(4))
def test_bc01b_the_introductory_game(number):
    game = new_game(3, "introductory", number)
    assert game.order == ["usa", "germany", "italy"]
    assert officers_of(game) == ["wilhelm", "jill", "solomon"]
    assert [player.hand for player in game.players] == [{"S1"}, {"S2"}, {"S3"}]
    assert [player.tiles for player in game.players] == [BASIC_TILES | {"wild"}] * 3
    assert not any(name.startswith("patent") for name in names_in(IDS.spaces, game.state.open_spaces))
    assert game.patents == [None] * 3
    bonus_tiles = {IDS.bonus_tiles[tile] for tile in game.state.bonus_tiles[:5]}
    assert bonus_tiles == {"contracts", "bases", "elevations", "conduits", "powerhouses"}


def test_the_basic_wild_tile_builds_any_structure():
    game = new_game(4, "introductory")
    assert game.sites("build conduit", "with wild") == game.sites("build conduit") != set()
    assert game.sites("build powerhouse", "with wild") == game.sites("build powerhouse") != set()
    game.play("build base B8U with wild", "pay 3 excavators")
    assert game.usa.wheel == {1: "wild, 3 excavators"}
    assert game.usa.tiles == BASIC_TILES


@pytest.mark.parametrize(("players", "nationals"), [(2, 1), (3, 2), (4, 3)])
def test_one_national_contract_fewer_than_players(players, nationals):
    assert sum(name.startswith("N") for name in new_game(players).face_up) == nationals


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_draft_hands_out_whole_pairs_and_any_contract(players):
    game = new_game(players, "draft", number=3)
    assert game.waiting == {}
    pairs, contracts, taken = game.legal(), None, {}
    assert len({name for pair in pairs for name in pair.removeprefix("draft ").split("+")}) == 2 * players
    for left in range(players, 0, -1):
        assert game.legal() == pairs
        seat, pair = game.moves.seat, max(pairs)
        game.play(pair)
        contracts = contracts or game.legal()
        assert game.legal() == contracts
        assert len(pairs) == len(contracts) == left
        contract = min(contracts)
        game.play(contract)
        taken[seat] = (pair, contract)
        pairs, contracts = pairs - {pair}, contracts - {contract}
    for player in game.players:
        pair = f"{IDS.companies[player.company]}+{IDS.officers[player.officer]}"
        assert taken[player.seat] == (f"draft {pair}", f"draft {min(player.hand)}")
    assert game.state.round == 1
    assert game.state.order[:players] == list(taken)[::-1]


@pytest.mark.parametrize(("players", "mode"), list(product([2, 3, 4], ["assigned", "draft"])))
def test_bc43_mahiri_chooses_among_her_opponents_officers_made_up_to_three(players, mode):
    spares = set()
    for number in range(0, 24, 4):
        game = new_game(players, mode, number, fix=[("pairing", "italy+mahiri")])
        drafted(game)
        opponents = set(officers_of(game)) - {"mahiri"}
        choices = {text.split()[1] for text in game.turn_of("italy").legal("copy")}
        assert len(choices) == 3
        assert choices >= opponents
        assert "mahiri" not in choices
        spares |= choices - opponents
    assert len(spares) > 4 - players or players == 4


def test_only_mahiri_may_copy():
    game = new_game(fix=[("pairing", "italy+mahiri")])
    for company in ("usa", "germany", "france"):
        assert game.fork().turn_of(company).legal("copy") == set()


def test_a_tile_that_is_held_still_is_not_drawn_again():
    for number in range(0, 40, 4):
        state = new_game(number=number, fix=[("headstream_hd", "3"), ("bonus_5", "bases")]).state
        assert IDS.headstream_tiles[state.headstream_tiles[3]] == "3"
        assert IDS.bonus_tiles[state.bonus_tiles[4]] == "bases"
        assert (len(set(state.headstream_tiles[:4])), len(set(state.bonus_tiles[:5]))) == (4, 5)
