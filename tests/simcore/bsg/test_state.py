"""A game of two keeps to a small part of the state, and what is worked out lazily is never out of date."""

import numpy as np
import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.bsg import copying
from evenkeel.simcore.bsg.effects.continuous import refresh
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.machine import advance, apply
from evenkeel.simcore.bsg.state import State
from evenkeel.simcore.jit.records import dtype_of, fields_of, pack, unpack
from evenkeel.simcore.model.forward_model import Moves
from evenkeel.simcore.study.resolved import resolve

from .random_games import decisions

LIMIT, CACHE_LINE = 8 * 1024, 64
RULES = BSG.pack_rules(BSG.baseline)


def positions(game, every=1):
    engine = resolve(Study("bsg")).engine(0)
    stops = range(0, len(engine.play(game, 1).last_moves), every)
    return [engine.position_at(game, stop)[0].state for stop in stops]


@pytest.mark.parametrize("game", range(0, 72, 9))
def test_a_game_of_two_writes_to_under_8_kb_of_cache_lines(game):
    written = np.any([np.frombuffer(state.tobytes(), np.uint8) for state in positions(game)], axis=0)
    assert 0 < CACHE_LINE * len(np.unique(np.flatnonzero(written) // CACHE_LINE)) < LIMIT


def test_a_copy_of_a_game_of_two_takes_under_8_kb(monkeypatch):
    sizes, layout = [], dtype_of(State)
    monkeypatch.setattr(copying, "copy_into", lambda target, _: sizes.append(dtype_of(type(target)).itemsize))
    monkeypatch.setattr(
        copying, "copy_fields", lambda *given: sizes.append(layout.fields[list(fields_of(State))[given[-1]]][1])
    )
    for state in positions(0, every=20):
        sizes.clear()
        copying.copy_state(State(), unpack(State, state))
        assert 0 < sum(sizes) < LIMIT


def test_a_copy_over_a_larger_game_plays_on_as_the_original_does():
    *_, (copy, _) = decisions(BSG.baseline, RULES, 3, 1)
    copied = Moves()
    for number, (state, moves) in enumerate(decisions(BSG.baseline, RULES, 2, 2)):
        if number % 10 == 0 and moves.count:
            original = unpack(State, pack(state)[0])
            copying.copy_state(copy, state)
            for one in (original, copy):
                for _ in range(8):
                    advance(one, RULES, copied)
                    if copied.count:
                        apply(one, RULES, copied.items[copied.count - 1])
            assert all(pack(original)[part].tobytes() == pack(copy)[part].tobytes() for part in ("cards", "players"))


@pytest.mark.parametrize("seed", range(6))
def test_working_out_the_text_in_force_afresh_changes_nothing(seed):
    def derived(state):
        cards = [(card.tags, card.power, card.threat) for card in state.cards]
        return (
            cards,
            state.fleet_bonus,
            [list(group.words) for group in state.active],
            [one.toll for one in state.players],
        )

    for state, moves in decisions(BSG.baseline, RULES, 2 + seed % 2, seed):
        if moves.count:
            kept = derived(state)
            refresh(state, RULES)
            assert derived(state) == kept
