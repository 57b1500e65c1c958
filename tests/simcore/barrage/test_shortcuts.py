"""The move lists come from tables and shortcuts. They must agree with the rules read the slow way."""

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.barrage.board import legal_sites
from evenkeel.simcore.barrage.construction import tiles_to_copy
from evenkeel.simcore.barrage.costs import is_engineer_free, list_payments, site_fee, space_cost
from evenkeel.simcore.barrage.moves import Move, parts_of
from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.production import linked_conduits, list_productions
from evenkeel.simcore.jit.primitives import members
from evenkeel.simcore.kit.conformance import decisions_of
from evenkeel.simcore.model.forward_model import Moves
from evenkeel.simcore.study.resolved import resolve


def slow_constructions(state, rules, seat, scratch):
    player = state.players[seat]
    for number in members(player.tiles | tiles_to_copy(player, rules)):
        tile = rules.tiles[number]
        if not is_engineer_free(tile) and player.constructions == rules.construction_space_count:
            continue
        engineers, fee = space_cost(player, rules, tile)
        for structure in members(tile.builds):
            for site in members(legal_sites(state, rules, seat, structure)):
                if engineers <= player.engineers and fee + site_fee(rules, structure, site, tile) <= player.credits:
                    scratch.count = 0
                    list_payments(player, rules, structure, site, tile, scratch)
                    if scratch.count:
                        yield structure, site, number


def slow_turbines(state, rules, seat, scratch):
    player = state.players[seat]
    for number in members(state.free_spaces):
        space = rules.spaces[number]
        if space.produces and space.engineers <= player.engineers and space.credits <= player.credits:
            scratch.count = 0
            player.credits -= space.credits
            list_productions(state, rules, seat, linked_conduits(state, seat), space.modifier, False, scratch)
            player.credits += space.credits
            if scratch.count:
                yield number


@pytest.mark.parametrize(
    "changes", [{}, {"start.credits": 30, "start.excavators": 29, "foreign_conduit.credits_to_owner": 9}]
)
def test_a_construction_or_turbine_is_offered_just_when_it_can_be_completed(changes):
    study, scratch, seen = resolve(Study("barrage", set=changes)), Moves(), set()
    engine = study.engine(0)
    for number in range(0, 16, 4):
        for state, moves in decisions_of(engine, number):
            if state.pending[state.depth - 1].step == Step.ACTION:
                rules, listed = engine.rules, [parts_of(move) for move in moves.items[: moves.count]]
                builds = {move[1:] for move in listed if move[0] in (Move.BUILD, Move.BUILD_BY_COPY)}
                turbines = {move[1] for move in listed if move[0] == Move.USE_SPACE and rules.spaces[move[1]].produces}
                assert builds == set(slow_constructions(state, rules, moves.seat, scratch))
                assert turbines == set(slow_turbines(state, rules, moves.seat, scratch))
                seen.add((bool(builds), bool(turbines)))
    assert len(seen) == 4
