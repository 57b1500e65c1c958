"""The invariants (B19) over whole seeded games."""

import random

import pytest

from evenkeel.simcore.barrage import invariants, machine
from evenkeel.simcore.barrage.moves import Move, parts_of
from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.terms import Office

from .positions import Seat, new_game, position

PUBLISHED = {"options.mahiri_extra_credits": 3, "options.act_with_no_engineers": True}


def holdings(game):
    """Each player's excavators, mixers and tiles, in the supply and on the wheel together."""
    totals = []
    for player in game.state.players:
        places = [player, *player.wheel]
        totals.append(sum(place.excavators for place in places))
        totals.append(sum(place.mixers for place in places))
        totals.append(sum(place.tiles.bit_count() for place in places))
    return totals


def busy_move(game, chance):
    """A random move that leans to building and producing, which uniform play seldom gets to."""

    def weight(move):
        kind, number, _, _ = parts_of(move)
        if kind == Move.USE_SPACE:
            return {Office.TURBINE: 100, Office.PATENT: 10}.get(game.rules.spaces[number].office, 2)
        return {Move.BANK: 1 / max(number, 1) ** 2, Move.COPY_OFFICER: 10, Move.DECLINE: 0.1}.get(kind, 1)

    moves = game.moves.items[: game.moves.count]
    return chance.choices(moves, [weight(move) for move in moves])[0]


@pytest.mark.parametrize(
    ("players", "mode", "officers", "changes"),
    [
        (4, "assigned", "mahiri anton graziano solomon", None),
        (4, "draft", "mahiri jill viktor wilhelm", PUBLISHED),
        (4, "introductory", "", None),
        (3, "assigned", "anton solomon", PUBLISHED),
        (3, "draft", "graziano", None),
        (2, "assigned", "mahiri solomon", None),
    ],
)
def test_b19_holds_through_a_random_game(players, mode, officers, changes):
    game = new_game(players, mode, fix=[("officer", name) for name in officers.split()], changes=changes)
    state, rules, moves, chance = game.state, game.rules, game.moves, random.Random(19)
    held, productions, waiting_after_phase_3 = holdings(game), [], []
    while state.depth:
        if game.step == Step.SCORE_ROUND:
            waiting_after_phase_3.append(game.waiting)
        moves.count = 0
        machine.run_step(state, rules, moves)
        if moves.count:
            invariants.check(state, rules)
            move = busy_move(game, chance)
            machine.apply(state, rules, move)
            if parts_of(move)[0] == Move.PRODUCE:
                assert game.step == Step.FULFIL
                productions.append(state.pending[state.depth - 1].detail)
        before, held = held, holdings(game)
        assert all(now >= then for now, then in zip(held, before, strict=True)), "B19.3"
    invariants.check(state, rules)
    assert not state.faulted
    assert not moves.overflowed
    assert productions, "the game was too idle to test B19.5"
    assert 1 <= min(productions) <= max(productions) <= 25, "B19.5"
    assert waiting_after_phase_3 == [{}] * 5, "B19.7"


@pytest.mark.parametrize(
    ("officer", "copyable", "most"),
    [("graziano", "", 4), ("mahiri", "graziano", 4), ("mahiri", "jill", 3), ("jill", "graziano", 3)],
)
def test_b19_4_the_check_allows_a_fourth_drop_only_where_it_can_arise(officer, copyable, most):
    full = position(usa=Seat(f"B1L 3:{most}", officer), copyable=copyable)
    invariants.check_water(full.state, full.rules)
    overfull = position(usa=Seat(f"B1L 3:{most + 1}", officer), copyable=copyable)
    with pytest.raises(AssertionError, match="a dam overflows"):
        invariants.check_water(overfull.state, overfull.rules)
